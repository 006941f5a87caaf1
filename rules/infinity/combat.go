package infinity

import (
	"cmp"
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Combat is a fight by this book's rules.
type Combat struct {
	Sheets   []*Sheet  `json:"-"`
	Fighters []Fighter `json:"fighters"`
	First    duel.Side `json:"first,omitempty"` // won the initiative
}

// Fighter is what a fight remembers of one seat.
type Fighter struct {
	Initiative int  `json:"initiative"`
	Sensed     bool `json:"sensed,omitempty"`  // saw the fight coming
	Fumbled    bool `json:"fumbled,omitempty"` // loses the next attack
	Running    bool `json:"running,omitempty"`
	Lost       int  `json:"lost,omitempty"` // hit points, towards a serious wound
}

// Enter rolls initiative. An explorer who senses the attack is not surprised by it.
func (c *Combat) Enter(t *duel.Table, seat int, r *dice.Roller) {
	s := c.Sheets[seat]
	entered := Entered{Act: duel.Act{Seat: seat}, Initiative: r.D20(s.AbilityMod(Dexterity))}
	if !t.Seats[seat].Extra && t.Round == 0 {
		entered.Sense = Check{Roll: s.RollSkill(SenseTrap, dice.Mod{}, r), DC: Difficult}
		entered.Sensed = entered.Sense.Passed()
	}
	s.Alert = false
	s.breakRest()
	if entered.Sensed {
		t.Seats[seat].Surprised = false
	}
	c.Fighters = append(c.Fighters, Fighter{Initiative: entered.Initiative.Total, Sensed: entered.Sensed})
	duel.Note(t, entered)
}

// OpenRound gives the lead to the side with the best initiative. In the first
// round, a side that alone sensed the attack takes it.
func (c *Combat) OpenRound(t *duel.Table, r *dice.Roller) duel.Side {
	if t.Round > 1 {
		return c.First
	}
	c.First = t.Seats[c.quickest(r)].Side
	var sensed [2]bool
	for seat, f := range c.Fighters {
		side := t.Seats[seat].Side
		sensed[side] = sensed[side] || f.Sensed
	}
	if sensed[c.First.Other()] && !sensed[c.First] {
		return c.First.Other()
	}
	return c.First
}

// quickest returns the seat with the best initiative. Dexterity breaks a tie, then chance.
func (c *Combat) quickest(r *dice.Roller) int {
	best, tied := 0, 1
	for seat := 1; seat < len(c.Fighters); seat++ {
		switch cmp.Or(
			cmp.Compare(c.Fighters[seat].Initiative, c.Fighters[best].Initiative),
			cmp.Compare(c.Sheets[seat].Scores.Dexterity, c.Sheets[best].Scores.Dexterity),
		) {
		case 1:
			best, tied = seat, 1
		case 0:
			if tied++; r.Pick(tied) == 0 {
				best = seat
			}
		}
	}
	return best
}

// OpenTurn lets a runner escape, and passes the turn of one whose only attack
// is lost to a fumble. They reload meanwhile if their gun is spent.
func (c *Combat) OpenTurn(t *duel.Table, seat int, _ *dice.Roller) bool {
	s, f := c.Sheets[seat], &c.Fighters[seat]
	switch {
	case s.Down():
		f.Running, f.Fumbled = false, false
	case f.Running:
		t.Leave(seat, duel.Fled)
	case f.Fumbled && s.shots() < 2:
		c.payFumble(t, seat)
		if s.spent() {
			c.reload(t, seat)
		}
	default:
		return true
	}
	return false
}

// Asking reports no reaction: this book's saves roll themselves.
func (c *Combat) Asking() (duel.Prompt, bool) { return duel.Prompt{}, false }

// Apply plays a legal move.
func (c *Combat) Apply(t *duel.Table, p duel.Prompt, m duel.Move, r *dice.Roller) {
	seat, act := p.Seat, duel.Act{Seat: p.Seat}
	switch m.Name {
	case MoveFinish:
		c.Sheets[p.Foe].HP = DeadAt
		duel.Note(t, Finished{Act: act, Target: p.Foe})
		t.Slay(p.Foe, seat)
		return
	case MoveAid:
		if !c.treat(t, seat, m.Target, r) {
			return
		}
	case MoveReload:
		c.reload(t, seat)
	case MoveOther:
		duel.Note(t, Moved{Act: act})
	case MoveFlee:
		c.Fighters[seat].Running = true
		duel.Note(t, Ran{Act: act})
	case MoveBurst:
		c.burst(t, seat, m, r)
	default:
		c.attack(t, seat, m, r)
		t.EndTurn(seat)
		return
	}
	c.Fighters[seat].Fumbled = false // the turn's attack was given up anyway
	t.EndTurn(seat)
}

func (c *Combat) reload(t *duel.Table, seat int) {
	s := c.Sheets[seat]
	s.Reload()
	duel.Note(t, Reloaded{Act: duel.Act{Seat: seat}, Weapon: s.Gun.Name})
}

// treat gives first aid, and reports whether there was a wound to treat.
func (c *Combat) treat(t *duel.Table, seat, patient int, r *dice.Roller) bool {
	aid, err := c.Sheets[seat].FirstAid(c.Sheets[patient], r)
	if err != nil {
		duel.Note(t, NothingToTreat{Act: duel.Act{Seat: seat}, Target: patient})
		return false
	}
	duel.Note(t, Treated{Act: duel.Act{Seat: seat}, Target: patient, Aid: aid})
	return true
}

// Condition says how a seat fares.
func (c *Combat) Condition(seat int) duel.Condition {
	vigour := c.Sheets[seat].Vigour()
	return duel.Condition{Vigour: vigour, Down: vigour == 0}
}

// Clone copies the combat and its sheets. No fight changes a sheet's lists.
func (c *Combat) Clone() duel.Combat {
	clone := &Combat{Sheets: make([]*Sheet, len(c.Sheets)), Fighters: slices.Clone(c.Fighters), First: c.First}
	sheets := make([]Sheet, len(c.Sheets))
	for i, s := range c.Sheets {
		sheets[i] = *s
		clone.Sheets[i] = &sheets[i]
	}
	return clone
}
