package infinity

import (
	"cmp"
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Combat is a fight by this book's rules.
type Combat struct {
	Sheets   []*Sheet  `json:"-"`
	Fighters []Fighter `json:"fighters"`
	First    duel.Side `json:"first,omitempty"` // wins the ties that Dexterity does not break
}

var _ interface {
	duel.Forecaster
	duel.Varied
	duel.Stunter
} = (*Combat)(nil)

// Fighter is what a fight remembers of one seat.
type Fighter struct {
	Initiative int  `json:"initiative"`
	Sensed     bool `json:"sensed,omitempty"`  // saw the fight coming
	Fumbled    bool `json:"fumbled,omitempty"` // loses the next attack
	Running    bool `json:"running,omitempty"`
	Mistaken   bool `json:"mistaken,omitempty"` // has offered needless first aid this turn
	Drew       bool `json:"drew,omitempty"`     // has changed weapons this turn
	Bandaged   bool `json:"bandaged,omitempty"` // has given themself first aid in this fight
	Tended     bool `json:"tended,omitempty"`   // has had first aid from an ally in this fight
	Lost       int  `json:"lost,omitempty"`     // hit points, towards a serious wound
}

// Enter rolls initiative. An explorer who senses the attack is not surprised by it.
func (c *Combat) Enter(t *duel.Table, seat int, r *dice.Roller) {
	s := c.Sheets[seat]
	if !t.Prepared {
		s.Effects = s.Effects.Unprepared()
	}
	entered := Entered{
		Act: duel.Act{Seat: seat}, Initiative: r.D20(s.AbilityMod(Dexterity), s.modifierMod(effect.Initiative)),
	}
	if !t.Seats[seat].Extra && t.Round == 0 {
		entered.Sense, entered.Sensed = s.senseAttack(r)
	}
	s.breakRest()
	if entered.Sensed {
		t.Seats[seat].Surprised = false
	}
	c.Fighters = append(c.Fighters, Fighter{Initiative: entered.Initiative.Total, Sensed: entered.Sensed})
	duel.Note(t, entered)
}

// compareRolls is negative if seat a is quicker than b, by initiative and then by Dexterity.
func (c *Combat) compareRolls(a, b int) int {
	return cmp.Or(
		cmp.Compare(c.Fighters[b].Initiative, c.Fighters[a].Initiative),
		cmp.Compare(c.Sheets[b].Scores.Dexterity, c.Sheets[a].Scores.Dexterity),
	)
}

// OpenRound queues the seats from the highest initiative to the lowest. In the
// first round, those who sensed the attack go before all who did not.
func (c *Combat) OpenRound(t *duel.Table, r *dice.Roller) duel.Side {
	if t.Round == 1 && c.sidesTie(t) {
		c.First = duel.Side(r.Pick(2))
	}
	order := make([]int, len(c.Fighters))
	for seat := range order {
		order[seat] = seat
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(
			trueFirst(t.Round == 1 && c.Fighters[a].Sensed, t.Round == 1 && c.Fighters[b].Sensed),
			c.compareRolls(a, b),
			trueFirst(t.Seats[a].Side == c.First, t.Seats[b].Side == c.First),
		)
	})
	for place, seat := range order {
		t.Seats[seat].Queued = place + 1
	}
	return t.Seats[order[0]].Side
}

// sidesTie reports whether any two foes are equally quick.
func (c *Combat) sidesTie(t *duel.Table) bool {
	for a := range c.Fighters {
		for b := range a {
			if t.Seats[a].Side != t.Seats[b].Side && c.compareRolls(a, b) == 0 {
				return true
			}
		}
	}
	return false
}

// trueFirst compares two facts so that the one which holds sorts first.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// OpenTurn lets a runner try to escape, and passes the turn of one whose only
// attack is lost to a fumble. They reload meanwhile if their gun is spent.
func (c *Combat) OpenTurn(t *duel.Table, seat int, r *dice.Roller) bool {
	s, f := c.Sheets[seat], &c.Fighters[seat]
	running := f.Running
	f.Mistaken, f.Drew, f.Running = false, false, false
	switch {
	case s.Down(), t.Helpless(seat, s.Effects):
		f.Fumbled = false
	case running && c.outrun(t, seat, r):
		t.Leave(seat, duel.Fled)
	case f.Fumbled && s.shots() < 2:
		c.payFumble(t, seat)
		if s.spent() {
			c.reload(t, seat)
		}
	default:
		return true
	}
	t.PassConditions(seat, &s.Effects)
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
	case MoveDraw:
		c.draw(t, seat, m.With)
		return
	case MoveReload:
		c.reload(t, seat)
	case MoveOther:
		duel.Note(t, Moved{Act: act})
	case MoveFlee:
		c.flee(t, seat, r)
	case MoveBurst:
		c.burst(t, seat, m, r)
	case MoveShoot, MoveVolley, MoveStrike, MoveRunAndGun, MoveCharge:
		c.attack(t, seat, m, r)
		c.endTurn(t, seat)
		return
	default:
		if power := c.Sheets[seat].Learned.ForMove(m.Name); power != nil {
			c.Spend(t, seat, r) // first, so that a condition which they lay on themself lasts its whole time
			c.usePower(t, seat, power, m, r)
			return
		}
		duel.Note(t, AbilityUsed{Act: act, Name: c.Sheets[seat].abilityOf(m.Name)})
	}
	c.Spend(t, seat, r)
}

// Spend ends a turn that had no attack in it. That pays for a fumble too.
func (c *Combat) Spend(t *duel.Table, seat int, _ *dice.Roller) {
	c.Fighters[seat].Fumbled = false
	c.endTurn(t, seat)
}

func (c *Combat) endTurn(t *duel.Table, seat int) {
	c.Fighters[seat].Drew = false
	t.PassConditions(seat, &c.Sheets[seat].Effects)
	t.EndTurn(seat)
}

// draw changes weapons, as the half move that may go before an attack.
func (c *Combat) draw(t *duel.Table, seat int, name string) {
	s := c.Sheets[seat]
	name = cmp.Or(name, s.Stowed[0].Name)
	s.Equip(name)
	c.Fighters[seat].Drew = true
	duel.Note(t, Drew{Act: duel.Act{Seat: seat}, Weapon: name})
}

func (c *Combat) reload(t *duel.Table, seat int) {
	s := c.Sheets[seat]
	s.Reload()
	duel.Note(t, Reloaded{Act: duel.Act{Seat: seat}, Weapon: s.Gun.Name})
}

// treat gives first aid, and reports whether that took the turn. Choosing a
// patient with no wound to treat is forgiven once in a turn.
func (c *Combat) treat(t *duel.Table, seat, patient int, r *dice.Roller) bool {
	f := &c.Fighters[seat]
	if !c.tends(t, seat, patient) {
		again := f.Mistaken
		f.Mistaken = true
		duel.Note(t, NothingToTreat{Act: duel.Act{Seat: seat}, Target: patient, Again: again,
			Bandaged: seat == patient && f.Bandaged})
		return again
	}
	aid := c.Sheets[seat].treat(c.Sheets[patient], r)
	if seat == patient {
		f.Bandaged = true
	} else {
		c.Fighters[patient].Tended = true
	}
	duel.Note(t, Treated{Act: duel.Act{Seat: seat}, Target: patient, Aid: aid})
	return true
}

// Condition says how a seat fares.
func (c *Combat) Condition(seat int) duel.Condition {
	vigour := c.Sheets[seat].Vigour()
	return duel.Condition{Vigour: vigour, Down: vigour == 0}
}

// Clone copies the combat and its sheets. No fight changes a sheet's lists in place.
func (c *Combat) Clone() duel.Combat {
	clone := &Combat{Sheets: make([]*Sheet, len(c.Sheets)), Fighters: slices.Clone(c.Fighters), First: c.First}
	sheets := make([]Sheet, len(c.Sheets))
	for i, s := range c.Sheets {
		sheets[i] = *s
		clone.Sheets[i] = &sheets[i]
	}
	return clone
}
