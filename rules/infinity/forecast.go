package infinity

import (
	"fmt"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Forecast implements [duel.Forecaster].
func (c *Combat) Forecast(t *duel.Table, p duel.Prompt, m duel.Move) duel.Forecast {
	s, target := c.Sheets[p.Seat], c.Sheets[m.Target]
	if sw := c.swingOf(p.Seat, m.Name); sw.weapon != nil {
		f := duel.Forecast{To: "hit",
			Own: fmt.Sprintf("%+d to hit, %s damage", s.ToHit(sw.weapon)+sw.penalty, s.wholeDamage(sw.weapon))}
		var damage float64
		if f.Chance, damage = s.prospect(sw, c.Fighters[p.Seat].Fumbled, target); f.Chance > 0 {
			f.Damage = damage / f.Chance
		}
		return f
	}
	if power := s.Learned.ForMove(m.Name); power != nil {
		return duel.PowerForecast(power, target.saves(power.Save), target.MaxHP-target.HP)
	}
	switch m.Name {
	case MoveBurst:
		return duel.Forecast{To: "hit", Chance: target.caught(), Damage: s.burstDamage(&s.Gun, target),
			Own: fmt.Sprintf("1d%d hits of %s unless they dodge", BurstHitDie, s.wholeDamage(&s.Gun))}
	case MoveAid:
		return c.forecastAid(p.Seat, m.Target)
	case MoveFlee:
		f := duel.Forecast{To: "outrun them", Chance: 1, Own: fmt.Sprintf("%s %+d", Athletics, s.Bonus(Athletics))}
		if foe := c.pursuer(t, p.Seat); foe >= 0 {
			f.Chance = chance(c.chaseDC(p.Seat, foe) - s.Bonus(Athletics))
		}
		return f
	}
	return duel.Forecast{}
}

func (c *Combat) forecastAid(seat, patient int) duel.Forecast {
	aid, target := c.Sheets[seat].AidDice(), c.Sheets[patient]
	f := duel.Forecast{Own: fmt.Sprintf("heals %s", aid)}
	switch {
	case seat == patient && c.Fighters[seat].Bandaged:
		f.Futile = "can treat themself only once in a fight."
	case target.Treatable():
		f.Healing = min(effect.Mean(aid), float64(target.Injury()))
	case target.HP == target.MaxHP:
		f.Futile = duel.Unhurt
	default:
		f.Futile = "has no untreated wound."
	}
	return f
}

// prospect returns the chance that a swing hits at least once, and its mean
// damage with the misses counted in. Each fumble costs the next attack.
func (s *Sheet) prospect(sw swing, fumbled bool, foe *Sheet) (hits, damage float64) {
	const face = 1.0 / 20
	need := foe.AC(sw.weapon.Harm()) - s.ToHit(sw.weapon) - sw.penalty
	spec := s.wholeDamage(sw.weapon).Add(-foe.modifier(effect.Soak))
	// These are the chances that the next attack is made at all, that it is made with
	// nothing hit so far, and that it is lost with nothing hit so far.
	made, missed, lost := 1.0, 1.0, 0.0
	if fumbled {
		made, missed, lost = 0, 0, 1
	}
	for i := range sw.attacks {
		p := chance(max(2, need+i))
		if p > 0 {
			damage += made * ((p-face)*effect.Mean(spec) + face*float64(max(0, spec.Max())))
		}
		made, missed, lost = 1-made*face, missed*(1-p-face)+lost, missed*face
	}
	return max(0, 1-missed-lost), damage
}

// promise is the mean damage of a swing.
func (s *Sheet) promise(sw swing, foe *Sheet) float64 {
	_, damage := s.prospect(sw, false, foe)
	return damage
}

// burstDamage is the mean damage to one who fails to dodge a burst.
func (s *Sheet) burstDamage(gun *Weapon, foe *Sheet) float64 {
	rounds, _ := gun.Burst()
	return min(float64(rounds), effect.Mean(dice.D(1, BurstHitDie))) * effect.Mean(s.wholeDamage(gun).Add(-foe.modifier(effect.Soak)))
}

// caught is the chance of failing to dodge a burst.
func (s *Sheet) caught() float64 {
	if s.Effects.Helpless() {
		return 1
	}
	return 1 - s.saves(effect.Save{Name: string(Dexterity), DC: BurstDC})
}

// chance is that of a d20 showing need or more.
func chance(need int) float64 { return float64(min(20, max(0, 21-need))) / 20 }
