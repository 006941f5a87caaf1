package rifts

import (
	"fmt"
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Forecast implements [duel.Forecaster]. A blow meets a parry if there can be one, and no dodge.
func (c *Combat) Forecast(t *duel.Table, p duel.Prompt, m duel.Move) duel.Forecast {
	s, target := c.Sheets[p.Seat], c.Sheets[m.Target]
	if power := s.Learned.ForMove(m.Name); power != nil {
		return duel.PowerForecast(power, target.resists(power), target.MaxMDC-target.MDC)
	}
	if i := slices.Index(manipulationMoves[:], m.Name); i >= 0 {
		f := duel.Forecast{To: "work", Chance: 1 - target.saveChance(Psionics, 0)}
		if worst, _ := target.Affliction(); target.Has(Afflictions[i]) {
			f.Futile, f.Evident = fmt.Sprintf("is %s already.", Afflictions[i]), worst == Afflictions[i]
		}
		return f
	}
	own := func() string { return fmt.Sprintf("%+d to strike", s.CombatBonus(MoveStrike)+calledShot(m.Name).N) }
	switch m.Name {
	case MoveStrike, MoveNeck:
		lands, damage := c.prospect(p.Seat, m.Target, m.Name)
		return duel.Forecast{To: "hit", Chance: lands, Damage: damage, Own: own() + ", " + s.blowDice(s.addedDice()) + " MD"}
	case MoveDisarm:
		f := duel.Forecast{To: "disarm", Own: own(), Evident: c.Fighters[m.Target].Disarmed || target.Arms() == 0}
		if f.Evident || target.Weapon.Innate() {
			f.Futile = "holds no weapon."
		} else {
			f.Chance, _ = c.prospect(p.Seat, m.Target, m.Name)
		}
		return f
	case MoveFlee:
		f := duel.Forecast{To: "outrun them", Chance: 1, Own: fmt.Sprintf("Spd %d", s.Score(Spd))}
		if foe := c.pursuer(t, p.Seat); foe >= 0 {
			f.Chance = chance(c.contestTarget(p.Seat, foe, Spd))
		}
		return f
	}
	return duel.Forecast{}
}

// RestingDice writes all the damage of a blow without a charge or a spark: "3d6+2d6+1".
func (s *Sheet) RestingDice() string { return s.blowDice(s.GrownDice()) }

func (s *Sheet) blowDice(d6 int) string {
	all := s.Weapon.Dice()
	if d6 > 0 {
		all += "+" + dice.D(d6, 6).String()
	}
	if extra := s.Modifier(effect.Damage); extra != 0 {
		all += fmt.Sprintf("%+d", extra)
	}
	return all
}

// meanBlow is the mean damage of a blow that is not critical.
func (s *Sheet) meanBlow() float64 {
	return max(0, s.Weapon.Mean()+effect.Mean(dice.D(s.addedDice(), 6))+float64(s.Modifier(effect.Damage)))
}

// prospect returns the chance that a blow lands, and its mean damage when it does.
func (c *Combat) prospect(seat, foe int, move string) (lands, damage float64) {
	const face = 1.0 / 20
	s, target := c.Sheets[seat], c.Sheets[foe]
	bonus, least := s.CombatBonus(MoveStrike)+calledShot(move).N, target.hitOn()
	critical, ordinary := face, 0.0
	if c.parries(foe, seat) {
		critical *= 1 - face
		parry := target.CombatBonus(MoveParry)
		for natural := max(1, least-bonus); natural < 20; natural++ {
			ordinary += face * (1 - max(face, chance(natural+bonus-parry)))
		}
	} else {
		ordinary = max(0, chance(least-bonus)-face)
	}
	blow, soak := s.meanBlow(), float64(target.Modifier(effect.Soak))
	lands = critical + ordinary
	return lands, (critical*max(0, 2*blow-soak) + ordinary*max(0, blow-soak)) / lands
}

// chance is that of a d20 showing need or more.
func chance(need int) float64 { return float64(min(20, max(0, 21-need))) / 20 }
