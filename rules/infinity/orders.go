package infinity

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Choose picks first aid if the stance calls for it, and otherwise the attack
// that promises the most damage to the weakest foe.
func (c *Combat) Choose(t *duel.Table, p duel.Prompt, o duel.Orders) duel.Move {
	if p.Kind == duel.Fate {
		return duel.Move{Name: MoveFinish}
	}
	if patient, ok := c.patient(t, p.Seat, o.Stance); ok {
		return duel.Move{Name: MoveAid, Target: patient}
	}
	s, target := c.Sheets[p.Seat], t.Weakest(c, p.Seat)
	if c.Fighters[p.Seat].Fumbled {
		if s.shots() > 1 {
			return duel.Move{Name: MoveVolley, Target: target}
		}
		return duel.Move{Name: MoveOther}
	}
	return c.bestAttack(t, p.Seat, target)
}

// patient finds whom orders would treat: a fallen ally whom an average roll
// would wake or, for a defensive fighter, anyone on their side at half health.
func (c *Combat) patient(t *duel.Table, seat int, stance duel.Stance) (int, bool) {
	if stance == duel.Aggressive {
		return 0, false
	}
	for i, s := range c.Sheets {
		wakes := s.Down() && float64(s.HP)+mean(c.Sheets[seat].AidDice()) >= 1
		if (wakes || (stance == duel.Defensive && s.Vigour() <= 50)) && c.tends(t, seat, i) {
			return i, true
		}
	}
	return 0, false
}

func (c *Combat) bestAttack(t *duel.Table, seat, target int) duel.Move {
	s, foe := c.Sheets[seat], c.Sheets[target]
	best, most := duel.Move{Name: MoveStrike, Target: target}, s.promise(&s.Weapon, 1, foe)
	consider := func(m duel.Move, damage float64) {
		if damage >= most {
			best, most = m, damage
		}
	}
	if shots := s.shots(); shots > 1 {
		consider(duel.Move{Name: MoveVolley, Target: target}, s.promise(&s.Gun, shots, foe))
	} else if shots == 1 {
		consider(duel.Move{Name: MoveShoot, Target: target}, s.promise(&s.Gun, 1, foe))
	}
	if s.canBurst() {
		consider(c.bestBurst(t, seat, target))
	}
	if s.spent() {
		// A reload costs a round, so it must beat the hand weapon by a margin.
		const discount = 0.75
		_, burst := c.bestBurst(t, seat, target)
		consider(duel.Move{Name: MoveReload}, discount*max(burst, s.promise(&s.Gun, s.Gun.Shots(), foe)))
	}
	return best
}

// bestBurst aims at as many foes as could stand in the burst's square, and
// returns the damage that it promises.
func (c *Combat) bestBurst(t *duel.Table, seat, target int) (duel.Move, float64) {
	gun := &c.Sheets[seat].Gun
	rounds, _ := gun.Burst()
	room := gun.BurstRoom()
	m, caught := duel.Move{Name: MoveBurst, Target: target}, c.Sheets[target].caught()
	for i := range t.Seats {
		if len(m.Also)+1 < room && i != target && t.Seats[i].Side != t.Seats[seat].Side && t.Standing(c, i) {
			m.Also, caught = append(m.Also, i), caught+c.Sheets[i].caught()
		}
	}
	return m, min(float64(rounds), caught*mean(dice.D(1, BurstHitDie))) * mean(gun.Damage)
}

// caught is the chance of failing to dodge a burst.
func (s *Sheet) caught() float64 { return 1 - chance(BurstDC-Modifier(s.Scores.Dexterity)) }

// promise is the mean damage of some attacks with a weapon, criticals aside.
func (s *Sheet) promise(w *Weapon, attacks int, foe *Sheet) float64 {
	ability, rank := s.attackMods(w)
	need, hits := foe.AC(w.Harm())-ability.N-rank.N, 0.0
	for i := range attacks {
		hits += chance(max(2, need+i))
	}
	return hits * mean(w.Damage)
}

// chance is that of a d20 showing need or more.
func chance(need int) float64 { return float64(min(20, max(0, 21-need))) / 20 }

func mean(s dice.Spec) float64 { return float64(s.Count*(s.Sides+1))/2 + float64(s.Plus) }
