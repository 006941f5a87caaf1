package collective

import (
	"fmt"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// figures are the numbers of a god that a condition can change, summed once so
// that orders can weigh many moves quickly.
type figures struct {
	sheet                         *Sheet
	attack, damage, defense, soak int
	gr, multiplier, attackFactor  int
	saves                         [2]int
}

func figuresOf(s *Sheet) figures {
	return figures{
		sheet: s, attack: s.ToHitBonus(), damage: s.Bonus(effect.Damage), defense: s.Bonus(effect.Defense),
		soak: s.Bonus(effect.Soak), gr: s.GR + s.Bonus(StatGR), multiplier: s.Multiplier(),
		attackFactor: s.AttackMultiplier() * s.Score(Str), saves: [2]int{s.SaveBonus(Physical), s.SaveBonus(Mental)},
	}
}

// add puts the figures under more modifiers, or takes those away if sign is -1.
func (f *figures) add(modifiers effect.Modifiers, sign int) {
	for _, m := range modifiers {
		switch n := sign * m.N; m.Stat {
		case effect.Attack:
			f.attack += n
		case effect.Damage:
			f.damage += n
		case effect.Defense:
			f.defense += n
		case effect.Soak:
			f.soak += n
		case effect.Saves:
			f.saves = [2]int{f.saves[Physical] + n, f.saves[Mental] + n}
		case StatPSave:
			f.saves[Physical] += n
		case StatMSave:
			f.saves[Mental] += n
		case StatGR:
			f.gr += n
		}
	}
}

// chances returns how likely a power is to get past a foe's immunity and GR, and
// how likely the foe then is to save.
func (f *figures) chances(p *Power, foe *figures) (passes, saves float64) {
	if p.Level <= HarmlessLevel && foe.multiplier >= Concordant {
		return 0, 0
	}
	return f.passes(foe), foe.saving(p.save())
}

// passes returns how likely a power is to get past a foe's GR.
func (f *figures) passes(foe *figures) float64 {
	if foe.gr <= 0 {
		return 1
	}
	return float64(100-foe.sheet.resistance(foe.gr, f.multiplier)) / 100
}

// saving returns how likely a save is to reach a number.
func (f *figures) saving(save Save, level int) float64 {
	return float64(min(max(21-level+f.saves[save], 1), 19)) / 20
}

// cannotHarm reports whether a foe is immune to the Godly attack.
func (f *figures) cannotHarm(foe *figures) bool {
	return foe.multiplier >= Concordant && f.multiplier < Concordant && f.sheet.Weapon.Multiplier < Concordant
}

// Forecast implements [duel.Forecaster].
func (c *Combat) Forecast(_ *duel.Table, p duel.Prompt, m duel.Move) duel.Forecast {
	s := c.Sheets[p.Seat]
	if m.Name == MoveAttack {
		return s.forecastAttack(c.Sheets[m.Target])
	}
	power := c.power(p.Seat, m.Name)
	if power == nil {
		return duel.Forecast{}
	}
	if power.Reach == effect.OneAlly {
		return duel.PowerForecast(&power.Entry, 0, c.Sheets[m.Target].MaxIHP()-c.Sheets[m.Target].IHP)
	}
	own, foe := figuresOf(s), figuresOf(c.Sheets[m.Target])
	passes, saves := own.chances(power, &foe)
	f := duel.PowerForecast(&power.Entry, saves, 0)
	if passes == 0 {
		f.Futile = "cannot be touched by that power."
	}
	if f.To == "" {
		f.Chance = 1
	}
	if f.Chance *= passes; f.Chance < 1 {
		f.To = "work"
	}
	return f
}

// forecastAttack counts every face of the d100 with every total of the weapon's dice.
func (s *Sheet) forecastAttack(target *Sheet) duel.Forecast {
	own, foe, extra := figuresOf(s), figuresOf(target), s.ExtraDamage()
	least, most := s.DamageRange()
	f := duel.Forecast{To: "hit", Own: fmt.Sprintf("%d to %d damage", least, most)}
	if own.cannotHarm(&foe) {
		return f
	}
	lowest, chances := totals(extra)
	for i, chance := range chances {
		for face := 1; face <= 100; face++ {
			if damage := max(0, (face+own.attack-foe.defense)*own.attackFactor/100) + lowest + i - foe.soak; damage > 0 {
				f.Chance += chance / 100
				f.Damage += chance / 100 * float64(damage)
			}
		}
	}
	if f.Chance > 0 {
		f.Damage /= f.Chance
	}
	f.Chance = min(f.Chance, 1)
	return f
}

// totals returns the lowest total of some dice, and the chance of each from
// there up. It takes a great many dice at their mean.
func totals(s dice.Spec) (lowest int, chances []float64) {
	const mostFaces = 200
	if s.Count*s.Sides > mostFaces {
		return int(effect.Mean(s)), []float64{1}
	}
	chances = []float64{1}
	for range s.Count {
		next := make([]float64, len(chances)+s.Sides-1)
		for i, chance := range chances {
			for face := range s.Sides {
				next[i+face] += chance / float64(s.Sides)
			}
		}
		chances = next
	}
	return s.Count + s.Plus, chances
}
