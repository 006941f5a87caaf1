package infinity

import (
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// option is a move and its worth, in points of damage.
type option struct {
	duel.Move
	worth float64
}

// or returns the better of two options, and the later of two equals.
func (o option) or(other option) option {
	if other.worth >= o.worth {
		return other
	}
	return o
}

// Choose picks first aid if it is called for, and otherwise the attack on the
// weakest foe, or the power, that is worth most.
func (c *Combat) Choose(t *duel.Table, p duel.Prompt, o duel.Orders) duel.Move {
	if p.Kind == duel.Fate {
		return duel.Move{Name: MoveFinish}
	}
	seat, s, target := p.Seat, c.Sheets[p.Seat], t.Weakest(c, p.Seat)
	if patient, ok := c.patient(t, seat, target, o.Stance); ok {
		return duel.Move{Name: MoveAid, Target: patient}
	}
	best := option{Move: duel.Move{Name: MoveOther}}
	switch {
	case !c.Fighters[seat].Fumbled:
		best = c.bestAttack(t, seat, target)
	case s.shots() > 1:
		best.Move = duel.Move{Name: MoveVolley, Target: target}
	}
	for i := range s.Learned {
		if e := &s.Learned[i]; e.Kind == effect.KindPower && s.PowerObstacle(e) == nil {
			move, worth := t.BestUse(c, seat, e, func(other int) effect.Outlook { return c.outlook(t, other, e) })
			if worth -= float64(e.Cost.N); worth > best.worth {
				best = option{move, worth}
			}
		}
	}
	return best.Move
}

func (c *Combat) outlook(t *duel.Table, seat int, e *effect.Entry) effect.Outlook {
	s, foe := c.Sheets[seat], c.Sheets[t.Weakest(c, seat)]
	return effect.Outlook{Health: s.HP, Full: s.MaxHP, Conditions: s.Effects, Saves: s.saves(e.Save),
		Deals: s.threat(foe), Takes: foe.threat(s), Point: 0.1}
}

// threat is the mean damage that an explorer deals a foe in a round, with the better weapon in hand.
func (s *Sheet) threat(foe *Sheet) float64 {
	return max(s.steady(&s.Weapon, foe), s.steady(&s.Gun, foe))
}

// steady is the mean damage of a round with a weapon that is loaded.
func (s *Sheet) steady(w *Weapon, foe *Sheet) float64 {
	switch {
	case w.Name == "":
		return 0
	case w.Action == BurstOnly:
		return foe.caught() * s.burstDamage(w, foe)
	}
	return s.promise(swing{weapon: w, attacks: w.Shots()}, foe)
}

// patient finds whom orders would treat: a fallen ally whom an average roll
// would wake, themself if that gains time or, for a defensive fighter, anyone
// on their side at half health. They pass over an ally who has been tended once:
// two sides that wake all their fallen would never finish.
func (c *Combat) patient(t *duel.Table, seat, foe int, stance duel.Stance) (int, bool) {
	if stance == duel.Aggressive {
		return 0, false
	}
	heals := effect.Mean(c.Sheets[seat].AidDice())
	for i, s := range c.Sheets {
		if i != seat && c.Fighters[i].Tended {
			continue
		}
		wakes := s.Down() && float64(s.HP)+heals >= 1
		if (wakes || (stance == duel.Defensive && s.Vigour() <= 50)) && c.tends(t, seat, i) {
			return i, true
		}
	}
	return seat, c.tends(t, seat, seat) && c.aidPays(t, seat, foe, heals)
}

// aidPays reports whether a seat would heal more than its foes deal in the
// round that it takes, with little of the roll wasted and no foe about to fall.
func (c *Combat) aidPays(t *duel.Table, seat, weakest int, heals float64) bool {
	s := c.Sheets[seat]
	if float64(s.Injury()) < 1.25*heals || float64(c.Sheets[weakest].HP) <= s.threat(c.Sheets[weakest]) {
		return false
	}
	for foe := range c.Sheets {
		if c.opposes(t, foe, seat) {
			heals -= c.Sheets[foe].threat(s)
		}
	}
	return heals > 0
}

func (c *Combat) bestAttack(t *duel.Table, seat, target int) option {
	s, foe := c.Sheets[seat], c.Sheets[target]
	aimed := func(move string) option {
		return option{duel.Move{Name: move, Target: target}, s.promise(c.swingOf(seat, move), foe)}
	}
	best := aimed(MoveStrike)
	if shots := s.shots(); shots > 1 {
		best = best.or(aimed(MoveVolley))
	} else if shots == 1 {
		best = best.or(aimed(MoveShoot))
	}
	if s.canBurst() {
		best = best.or(c.bestBurst(t, seat, target))
	}
	if s.spent() || (s.shots() < s.Gun.Shots() && s.Reloadable() > 0) { // a last round may never be worth firing
		best = best.or(c.reloading(t, seat, target))
	}
	for i := range s.Stowed {
		// Changing weapons costs a point to hit, so it must gain by a margin.
		const margin = 0.85
		w := &s.Stowed[i]
		rounds, _ := w.Burst()
		ready := !w.IsGun() || w.Loaded >= max(1, w.Shots()) && (w.Action != BurstOnly || w.Loaded >= rounds)
		if worth := margin * s.steady(w, foe); ready && !c.Fighters[seat].Drew && worth > best.worth {
			best = option{duel.Move{Name: MoveDraw, With: w.Name}, worth}
		}
	}
	return best
}

// reloading is worth what the gun would then deal, spread over the round that
// it takes and those that the fight is likely to last.
func (c *Combat) reloading(t *duel.Table, seat, target int) option {
	s, foe := c.Sheets[seat], c.Sheets[target]
	rate := max(s.steady(&s.Gun, foe), c.bestBurst(t, seat, target).worth)
	health := 0
	for i, other := range c.Sheets {
		if t.Seats[i].Side != t.Seats[seat].Side && t.Standing(c, i) {
			health += other.HP
		}
	}
	const tiny = 0.01 // so that nothing is divided by 0
	rounds := min(float64(health)/(rate+tiny), float64(s.HP)/(foe.threat(s)+tiny),
		float64(s.Gun.Capacity)/float64(max(1, s.Gun.Shots())))
	return option{duel.Move{Name: MoveReload}, rate * rounds / (rounds + 1)}
}

// bestBurst aims at as many foes as could stand in the burst's square.
func (c *Combat) bestBurst(t *duel.Table, seat, target int) option {
	s := c.Sheets[seat]
	hurts := func(foe int) float64 { return c.Sheets[foe].caught() * s.burstDamage(&s.Gun, c.Sheets[foe]) }
	burst := option{duel.Move{Name: MoveBurst, Target: target}, hurts(target)}
	for i := range t.Seats {
		if len(burst.Also)+1 < s.Gun.BurstRoom() && i != target && t.Seats[i].Side != t.Seats[seat].Side &&
			t.Standing(c, i) {
			burst.Also, burst.worth = append(burst.Also, i), burst.worth+hurts(i)
		}
	}
	rounds, _ := s.Gun.Burst()
	burst.worth = min(burst.worth, float64(rounds)*effect.Mean(s.wholeDamage(&s.Gun)))
	return burst
}
