package rifts

import (
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Combat is a fight in melees. One round of its duel.Fight is one exchange, in
// which each fighter who has an attack left uses it; a melee ends when nobody has.
type Combat struct {
	Sheets []*Sheet `json:"-"`
	Site   Site     `json:"-"`
	Now    Span     `json:"-"` // the calendar's time, as [Sheet.Invoke] takes it

	Melee    int       `json:"melee,omitempty"`
	First    duel.Side `json:"first,omitempty"` // who has this melee's initiative
	Fighters []Fighter `json:"fighters,omitempty"`
	Blow     *Blow     `json:"blow,omitempty"` // waits for its target's defence
}

var _ interface {
	duel.Forecaster
	duel.Varied
	duel.Stunter
} = (*Combat)(nil)

// Fighter is what a seat has only while it fights.
type Fighter struct {
	Attacks  int  `json:"attacks,omitempty"` // left in this melee
	Disarmed bool `json:"disarmed,omitempty"`
}

// Enter ends what was cast before the fight, unless it was Prepared for. An
// affliction stays, unless a challenger could have laid it on an NPC beforehand.
func (c *Combat) Enter(t *duel.Table, seat int, _ *dice.Roller) {
	s := c.Sheets[seat]
	if !t.Prepared {
		s.End(Charged, Mending)
		s.Conditions = s.Conditions.Unprepared()
	}
	if !t.Prepared && t.Stakes != duel.Battle && t.Seats[seat].NPC {
		s.End(Afflictions...)
	}
	c.Fighters = append(c.Fighters, Fighter{})
	if c.Melee > 0 {
		c.Fighters[seat].Attacks = s.Totals().Attacks
	}
}

// Mirror implements [duel.Secretive].
func (c *Combat) Mirror(seat, model int) { c.Fighters[seat].Attacks = c.Fighters[model].Attacks }

// OpenRound starts an exchange, and a new melee if the last one is spent.
func (c *Combat) OpenRound(t *duel.Table, r *dice.Roller) duel.Side {
	for seat, f := range c.Fighters {
		if f.Attacks > 0 && t.Standing(c, seat) {
			return c.First
		}
	}
	c.Melee++
	c.rollInitiative(t, r)
	for seat, s := range c.Sheets {
		if t.Seats[seat].Exit != "" {
			continue
		}
		c.Fighters[seat].Attacks = s.Totals().Attacks
		if c.Melee > 1 {
			c.passMelee(t, seat, r)
		} else if t.Seats[seat].Surprised {
			c.Fighters[seat].Attacks--
		}
	}
	return c.First
}

func (c *Combat) rollInitiative(t *duel.Table, r *dice.Roller) {
	var rolls [2]int
	bonus := [2]int{c.initiative(t, 0), c.initiative(t, 1)}
	for rolls[0] == rolls[1] {
		rolls = [2]int{r.Die(20) + bonus[0], r.Die(20) + bonus[1]}
	}
	c.First = 0
	if rolls[1] > rolls[0] {
		c.First = 1
	}
	duel.Note(t, MeleeBegan{Melee: c.Melee, Initiative: rolls, First: c.First})
}

// initiative returns the best bonus to initiative on a side.
func (c *Combat) initiative(t *duel.Table, side duel.Side) (best int) {
	found := false
	for seat, s := range c.Sheets {
		if bonus := s.Modifier(effect.Initiative); t.Seats[seat].Side == side && t.Standing(c, seat) &&
			(!found || bonus > best) {
			best, found = bonus, true
		}
	}
	return best
}

// passMelee lets a melee's time go by, and an Immortal fight off an affliction.
func (c *Combat) passMelee(t *duel.Table, seat int, r *dice.Roller) {
	if p := c.Sheets[seat].Pass(Melee, Fighting, r); p.Eventful() {
		duel.Note(t, TimePassed{Act: duel.Act{Seat: seat}, Passage: p})
	}
	if !c.Sheets[seat].Has(Paralysed) {
		c.resist(t, seat, r)
	}
}

// resist gives an Immortal a fresh save against the worst affliction: at each
// new melee, or for paralysis after each attack that it has cost.
func (c *Combat) resist(t *duel.Table, seat int, r *dice.Roller) {
	s := c.Sheets[seat]
	if affliction, ok := s.Affliction(); ok && !s.Mortal && s.Life() == Awake {
		save := s.Save(Psionics, 0, 0, r)
		if save.Made() {
			s.End(affliction)
		}
		duel.Note(t, Resisted{Act: duel.Act{Seat: seat}, Affliction: affliction, Save: save})
	}
}

// OpenTurn reports whether a seat has an attack and can use it. One who has
// none left has no turn, so no round is counted off their conditions.
func (c *Combat) OpenTurn(t *duel.Table, seat int, r *dice.Roller) bool {
	s := c.Sheets[seat]
	switch {
	case c.Fighters[seat].Attacks == 0:
		return false
	case !s.Helpless():
		return true
	case !c.Condition(seat).Down && !t.Helpless(seat, s.Conditions):
		duel.Note(t, TurnLost{Act: duel.Act{Seat: seat}})
	}
	if s.Has(Paralysed) {
		c.resist(t, seat, r)
	}
	c.Spend(t, seat, r)
	return false
}

// Spend uses up one attack, and ends the seat's turn.
func (c *Combat) Spend(t *duel.Table, seat int, _ *dice.Roller) {
	c.Fighters[seat].Attacks = max(0, c.Fighters[seat].Attacks-1)
	t.PassConditions(seat, &c.Sheets[seat].Conditions)
	t.EndTurn(seat)
}

// Asking returns the defence that a blow waits for.
func (c *Combat) Asking() (duel.Prompt, bool) {
	if c.Blow == nil {
		return duel.Prompt{}, false
	}
	return duel.Prompt{Kind: duel.Reaction, Name: MoveDodge, Seat: c.Blow.Target, Foe: c.Blow.By}, true
}

// Condition says how a seat fares. A paralysed mortal is beaten; an Immortal
// may yet shake it off.
func (c *Combat) Condition(seat int) duel.Condition {
	s := c.Sheets[seat]
	return duel.Condition{Vigour: s.Vigour(), Down: s.Life() != Awake || (s.Mortal && s.Has(Paralysed))}
}

// Vulnerable reports whether a seat's neck can be severed.
func (c *Combat) Vulnerable(seat int) bool {
	s := c.Sheets[seat]
	return c.Fighters[seat].Disarmed || s.Weapon.Kind == Fists || s.Helpless() || s.Arms() == 0
}

// Clone copies the combat and its sheets.
func (c *Combat) Clone() duel.Combat {
	clone := *c
	clone.Fighters = slices.Clone(c.Fighters)
	if c.Blow != nil {
		clone.Blow = new(*c.Blow)
	}
	sheets := make([]Sheet, len(c.Sheets))
	clone.Sheets = make([]*Sheet, len(c.Sheets))
	for i, s := range c.Sheets {
		sheets[i] = s.fork()
		clone.Sheets[i] = &sheets[i]
	}
	return &clone
}
