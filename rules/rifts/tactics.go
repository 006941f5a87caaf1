package rifts

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// option is a move and its worth, in points of damage.
type option struct {
	duel.Move
	worth float64
}

// or returns the better of two options, and the earlier of two equals.
func (o option) or(other option) option {
	if other.worth > o.worth {
		return other
	}
	return o
}

// These figures correct the rough sums. They were found by setting orders against each other.
const (
	chargeWeight = 1.25
	blindWeight  = 4   // times the chance that the foe fails to save
	coverWeight  = 1.5 // for an affliction that would give time to charge the sword
	lastBlows    = 1.5 // a foe who needs no more blows than this to win tries no Bio-Manipulation
	likelyTries  = 3   // the Bio-Manipulations that a foe with enough P.P.E. makes in a duel
	overkill     = 0.5 // the share of the last blow that is wasted
)

// exchange is the rough sums by which orders weigh a move against a blow.
type exchange struct {
	c           *Combat
	own, theirs footing
}

// footing is how one fighter stands against another.
type footing struct {
	*Sheet
	seat   int
	lands  float64 // the chance of a strike
	deals  float64 // its mean damage, with the misses counted in
	health float64 // the damage that would fell them
}

func (c *Combat) exchange(seat, foe int) exchange {
	footingOf := func(seat, foe int) footing {
		const least = 0.1 // so that nothing is divided by 0
		s := c.Sheets[seat]
		lands, damage := c.prospect(seat, foe, MoveStrike)
		if s.Arms() == 0 {
			lands = 0
		}
		return footing{s, seat, lands, max(least, lands*damage), float64(s.MDC + s.Armor.MDC + 1)}
	}
	return exchange{c, footingOf(seat, foe), footingOf(foe, seat)}
}

// reversed returns the exchange as the foe sees it.
func (e exchange) reversed() exchange { return exchange{e.c, e.theirs, e.own} }

// attacksToFell is about how many attacks it takes to fell the foe with blows of some mean damage.
func (e exchange) attacksToFell(blow float64) float64 {
	const least = 0.01
	return max(1, e.theirs.health/max(least, blow)+overkill) / max(least, e.own.lands)
}

// upgrading is the worth of spending an attack to make each blow deal more.
func (e exchange) upgrading(more float64) float64 {
	blow := e.own.meanBlow()
	return e.own.deals * (e.attacksToFell(blow) - e.attacksToFell(blow+more))
}

func (e exchange) charging(ppe int) option {
	d6 := e.c.chargeDice(e.own.seat, ppe)
	if d6 == 0 {
		return option{}
	}
	return option{duel.Move{Name: chargeMoves[d6-1]}, chargeWeight * e.upgrading(effect.Mean(dice.D(d6-e.own.SparkDice(), 6)))}
}

// drawing changes to a weapon that deals more, but never from a blade to a gun, which bares its bearer.
func (e exchange) drawing() (best option) {
	for _, w := range e.own.Stowed {
		if more := w.Mean() + float64(w.Modifiers.Sum(effect.Damage)) - e.own.meanBlow(); e.own.Arms() > 0 &&
			w.Mean() > e.own.Weapon.Mean() && (w.Kind != Gun || !e.own.Weapon.Blade()) {
			best = best.or(option{duel.Move{Name: MoveDraw, With: w.Name}, e.upgrading(more)})
		}
	}
	return best
}

// manipulating paralyses or blinds a foe who has no affliction yet.
func (e exchange) manipulating(ppe int) option {
	if _, afflicted := e.theirs.Affliction(); afflicted || ppe < ManipulationCost {
		return option{}
	}
	best := e.manipulation(1 - e.theirs.saveChance(Psionics, 0))
	later := e.charging(ppe - ManipulationCost).worth
	if later > 0 {
		best.worth *= coverWeight
	}
	best.worth -= e.charging(ppe).worth - later
	return best
}

// manipulation returns the better affliction for a foe who fails a save with some chance.
func (e exchange) manipulation(fails float64) option {
	unparried := e.own.meanBlow() * chance(e.theirs.hitOn()-e.own.CombatBonus(MoveStrike))
	swing := e.theirs.deals + max(0, unparried-e.own.deals)
	left := e.theirs.health/max(1, unparried) + overkill // the attacks for which it could matter
	if e.theirs.Mortal {
		return option{duel.Move{Name: moveParalyse, Target: e.theirs.seat}, fails * left * e.own.deals}
	}
	saves := max(0.05, 1-fails)
	paralysed := min(1/saves, left)
	blind := min(float64(e.c.Fighters[e.own.seat].Attacks-1)+float64(e.own.Totals().Attacks)*fails/saves, left)
	return option{duel.Move{Name: moveParalyse, Target: e.theirs.seat}, fails * paralysed * swing}.or(
		option{duel.Move{Name: moveBlind, Target: e.theirs.seat}, blindWeight * fails * fails * blind * swing})
}

// bracing calls on the Bull against a foe who has the P.P.E. for Bio-Manipulation.
func (e exchange) bracing(ppe int) option {
	if ppe < AnimalCost || e.own.Has(Bull) {
		return option{}
	}
	// A foe who is about to win by blows, or has little P.P.E. besides that for a charge, will try few.
	theirPPE := e.c.spendable(e.theirs.seat, 0)
	charge := e.c.chargeDice(e.theirs.seat, theirPPE)
	blow := e.theirs.meanBlow() + effect.Mean(dice.D(max(0, charge-e.theirs.SparkDice()), 6))
	if _, afflicted := e.own.Affliction(); !afflicted {
		theirPPE -= charge * ChargeCost
	}
	tries := min(likelyTries, 2*(e.own.health/max(1, blow)-lastBlows), float64(theirPPE/ManipulationCost)-lastBlows)
	fails := 1 - e.own.saveChance(Psionics, 0)
	gain := float64(attributeBonus(2*e.own.Attributes[ME])-attributeBonus(e.own.Attributes[ME])) / 20
	threat := func(fails float64) float64 { return max(e.theirs.deals, e.reversed().manipulation(fails).worth) }
	lessCharge := e.charging(ppe).worth - e.charging(ppe-AnimalCost).worth
	return option{duel.Move{Name: string(Bull)}, max(0, tries)*(threat(fails)-threat(max(0, fails-gain))) - lessCharge}
}

// casting returns the best use of the catalogue's powers that some P.P.E. can pay for.
func (e exchange) casting(t *duel.Table, ppe int) (best option) {
	for i := range e.own.Learned {
		power := &e.own.Learned[i]
		if power.Kind != effect.KindPower || power.Cost.N > max(0, ppe) {
			continue
		}
		move, worth := t.BestUse(e.c, e.own.seat, power, func(target int) effect.Outlook {
			s, its := e.c.Sheets[target], e.c.exchange(target, t.Weakest(e.c, target))
			return effect.Outlook{Health: max(0, s.MDC+s.Armor.MDC), Full: s.MaxMDC + s.Armor.MDC,
				Conditions: s.Conditions, Saves: s.resists(power), Deals: its.own.deals, Takes: its.theirs.deals, Point: 0.1}
		})
		best = best.or(option{move, worth})
	}
	return best
}
