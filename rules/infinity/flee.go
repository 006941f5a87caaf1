package infinity

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// EvenDC is the difficulty of a contest, before the foe's own bonus is added. Equals win half of them.
const EvenDC = 11

// flee starts a flight. The foe who can hurt the runner most has one free blow or shot.
func (c *Combat) flee(t *duel.Table, seat int, r *dice.Roller) {
	c.Fighters[seat].Running = true
	duel.Note(t, Ran{Act: duel.Act{Seat: seat}})
	by, parting, most := -1, duel.Move{Target: seat}, -1.0
	for foe, s := range c.Sheets {
		for _, move := range [...]string{MoveStrike, MoveShoot} {
			if !c.opposes(t, foe, seat) || (move == MoveShoot && s.shots() == 0) {
				continue
			}
			if damage := s.promise(c.swingOf(foe, move), c.Sheets[seat]); damage > most {
				by, parting.Name, most = foe, move, damage
			}
		}
	}
	if by >= 0 {
		c.attack(t, by, parting, r)
	}
}

// opposes reports whether foe is able to hinder a seat's flight.
func (c *Combat) opposes(t *duel.Table, foe, seat int) bool {
	return t.Seats[foe].Side != t.Seats[seat].Side && t.Standing(c, foe) &&
		!c.Sheets[foe].Effects.Helpless() && !c.Fighters[foe].Running
}

// foesRun reports whether every standing foe of a seat is running away.
func (c *Combat) foesRun(t *duel.Table, seat int) bool {
	for foe, f := range c.Fighters {
		if t.Seats[foe].Side != t.Seats[seat].Side && t.Standing(c, foe) && !f.Running {
			return false
		}
	}
	return true
}

// pursuer returns the foe who is best at Athletics, or -1 if none can give chase.
func (c *Combat) pursuer(t *duel.Table, seat int) int {
	best := -1
	for foe, s := range c.Sheets {
		if c.opposes(t, foe, seat) && (best < 0 || s.Bonus(Athletics) > c.Sheets[best].Bonus(Athletics)) {
			best = foe
		}
	}
	return best
}

// chaseDC is the difficulty of outrunning a foe. Skills have no cap, so it is
// held to what leaves the runner between one chance in four and three.
func (c *Combat) chaseDC(seat, foe int) int {
	const reach = 5
	own := c.Sheets[seat].Bonus(Athletics)
	return EvenDC + min(max(c.Sheets[foe].Bonus(Athletics), own-reach), own+reach)
}

// outrun reports whether a runner gets away.
func (c *Combat) outrun(t *duel.Table, seat int, r *dice.Roller) bool {
	foe := c.pursuer(t, seat)
	if foe < 0 {
		return true
	}
	check := Check{Roll: c.Sheets[seat].RollSkill(Athletics, dice.Mod{}, r), DC: c.chaseDC(seat, foe)}
	duel.Note(t, Chased{Act: duel.Act{Seat: seat}, Foe: foe, Check: check})
	return check.Passed()
}
