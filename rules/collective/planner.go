package collective

import (
	"math"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// asideWeight raises the worth of damage to the other foes in a battle. They are
// further from falling than the weakest, so haste counts against them, yet they
// too must be felled. It was found by playing orders against orders.
const asideWeight = 2

// planner weighs one seat's moves in a contest with one foe. In a battle, what
// a move does to anyone else is weighed in a contest of their own.
type planner struct {
	c         *Combat
	t         *duel.Table
	seat, foe int
	stance    duel.Stance
	main      contest
	asides    []*contest // by seat, once begun
}

func (p *planner) isFoe(seat int) bool {
	return p.t.Seats[seat].Side != p.t.Seats[p.seat].Side && p.t.Standing(p.c, seat)
}

// aside returns the mover's contest with another foe, or an ally's with the mover's foe.
func (p *planner) aside(seat int) *contest {
	if p.asides == nil {
		p.asides = make([]*contest, len(p.t.Seats))
	}
	if p.asides[seat] == nil {
		p.asides[seat] = new(contest)
		if p.isFoe(seat) {
			p.asides[seat].begin(p.c, p.seat, seat)
		} else {
			p.asides[seat].begin(p.c, seat, p.foe)
		}
	}
	return p.asides[seat]
}

// weigh returns what a power is worth, and its best target.
func (p *planner) weigh(power *Power) (worth float64, target int) {
	main := &p.main
	if power.Cost.N > 0 {
		main = main.paying(power.Cost.N)
	}
	if power.Reach != effect.OneAlly {
		worth = main.harm(power)
		for seat := range p.t.Seats {
			if power.Reach == effect.AllFoes && seat != p.foe && p.isFoe(seat) {
				worth += asideWeight * max(0, p.aside(seat).harm(power))
			}
		}
		return worth, p.foe
	}
	for seat, other := range p.t.Seats {
		if other.Side == p.t.Seats[p.seat].Side && other.Exit == "" {
			if help := p.help(main, power, seat); help > worth {
				worth, target = help, seat
			}
		}
	}
	return worth, target
}

// help returns what a power is worth if it is used on an ally, or on oneself.
func (p *planner) help(main *contest, power *Power, seat int) float64 {
	ally := p.c.Sheets[seat]
	if ally.ImmuneTo(power.Level) || ally.State() == Dead {
		return 0
	}
	var healing float64
	if power.Healing != (dice.Spec{}) && p.stance != duel.Aggressive && p.c.Condition(seat).Vigour <= 2*duel.BadlyHurt {
		healing = min(effect.Mean(power.Healing), float64(ally.MaxIHP()-ally.IHP))
		if p.stance == duel.Defensive {
			healing *= 2
		}
	}
	switch {
	case healing == 0 && (!power.lasts() || ally.IHP <= 0):
		return 0
	case seat == p.seat:
		return main.help(power, healing, &power.Condition)
	}
	// An ally takes blows that the mover would, so their health counts as the mover's
	// own. One who gets up takes a whole blow, however little they have, and counts
	// double, since they strike as well.
	if ally.IHP <= 0 {
		left := healing + float64(ally.IHP)
		rises := normal((left - 0.5) / math.Sqrt(hitOf(power.Healing).variance+slight))
		return rises * main.help(power, 2*max(left, main.theirs[0].average()), new(effect.Condition))
	}
	worth := main.help(power, healing, new(effect.Condition))
	if power.lasts() {
		worth += p.aside(seat).help(power, 0, &power.Condition)
	}
	return worth
}
