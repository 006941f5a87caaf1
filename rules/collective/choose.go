package collective

import (
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Choose implements [duel.Combat]. Orders take the action that does most for
// their chance of felling the foe first. They keep Reserve uses of all that is counted.
func (c *Combat) Choose(t *duel.Table, p duel.Prompt, o duel.Orders) duel.Move {
	s := c.Sheets[p.Seat]
	switch {
	case p.Kind == duel.Fate:
		return duel.Move{Name: MoveSlay}
	case s.Conditions.Helpless():
		return duel.Move{Name: MoveHold}
	}
	move := duel.Move{Name: MoveAttack, Target: t.Weakest(c, p.Seat)}
	if better := c.betterWeapon(p.Seat, move.Target); better != "" {
		return duel.Move{Name: MoveDraw, With: better}
	}
	if len(c.Powers(p.Seat)) == 0 {
		return move
	}
	plan := planner{c: c, t: t, seat: p.Seat, foe: move.Target, stance: o.Stance}
	plan.main.begin(c, plan.seat, plan.foe)
	best := plan.main.attack()
	var chosen *Power
	powers := c.Powers(p.Seat)
	for i := range powers {
		power := &powers[i]
		if s.Left(power) <= min(o.Reserve, Countless-1) {
			continue
		}
		if worth, target := plan.weigh(power); worth > best && s.CanUse(power) == nil {
			best, chosen, move.Target = worth, power, target
		}
	}
	if chosen != nil {
		move.Name = chosen.Move()
		for seat := range t.Seats {
			if chosen.Reach == effect.AllFoes && seat != move.Target && plan.isFoe(seat) {
				move.Also = append(move.Also, seat)
			}
		}
	}
	return move
}

// betterWeapon names the spare weapon that would hurt a foe most, if it beats the one in hand.
func (c *Combat) betterWeapon(seat, foe int) (name string) {
	if !c.canDraw(seat) {
		return ""
	}
	armed, target := *c.Sheets[seat], figuresOf(c.Sheets[foe])
	mean := func() float64 {
		own := figuresOf(&armed)
		return own.blow(&target).mean
	}
	best := mean()
	for _, armed.Weapon = range c.Sheets[seat].SpareWeapons {
		if damage := mean(); damage > best {
			best, name = damage, armed.Weapon.Name
		}
	}
	return name
}
