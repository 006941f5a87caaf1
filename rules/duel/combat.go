// Package duel runs a fight between two sides: who owes an answer, what they
// may choose, and what their standing orders choose for them. It knows no hit
// points; each book supplies those as a [Combat].
package duel

import "quickening/rules/dice"

// Combat is one book's rules for one fight. It changes its fighters' sheets in
// place and keeps whatever else it needs in exported fields, which are stored
// as JSON between moves. The sheets are stored apart and are not in that JSON;
// a GM may change one between any two moves.
//
// Sides take turns, and the seats of a side act in any order. Yielding,
// sparing, surprise and the end of the fight belong to [Fight]. Named conditions
// are kept on the sheets; see [Table.PassConditions].
type Combat interface {
	Forecaster
	Varied
	Stunter

	// Enter readies a seat, at the start or when it joins late. Seats enter in order.
	Enter(t *Table, seat int, r *dice.Roller)
	// OpenRound starts t.Round and returns the side that acts first in it.
	// A book that orders each combatant sets every [Seat.Queued] here instead.
	OpenRound(t *Table, r *dice.Roller) Side
	// OpenTurn starts the turn of a seat that is in the fight, down or not,
	// and reports whether it can act.
	OpenTurn(t *Table, seat int, r *dice.Roller) bool
	// Asking returns the Reaction that a move in progress waits on, if any.
	Asking() (Prompt, bool)
	// Choices lists the legal answers to p; there is always one. For a Fate
	// they are the ways to kill p.Foe, of which there may be none.
	Choices(t *Table, p Prompt) []Choice
	// Choose returns the one of Choices, with its target, that orders pick.
	Choose(t *Table, p Prompt, o Orders) Move
	// Apply plays a legal move. It calls t.EndTurn once the acting seat has
	// nothing left to do, and t.Slay or t.Leave when a seat is out for good.
	Apply(t *Table, p Prompt, m Move, r *dice.Roller)
	// Condition says how a seat fares.
	Condition(seat int) Condition
	// Clone copies the combat and its sheets, sharing nothing that a fight changes.
	Clone() Combat
}

// Secretive is a Combat that remembers something of a seat which a veil hides.
type Secretive interface {
	// Mirror replaces that with what it remembers of the model seat.
	Mirror(seat, model int)
}

// Condition is all that a fight knows of a combatant's health.
type Condition struct {
	Vigour int  // health left, 0 to 100
	Down   bool // beaten: unconscious, dead or otherwise unable to fight on
}

// Kind is the sort of answer that a prompt asks for.
type Kind string

// The kinds of prompt.
const (
	Turn     Kind = "turn"     // an action
	Reaction Kind = "reaction" // an answer in the middle of a move
	Fate     Kind = "fate"     // spare or kill a beaten foe
	Ruling   Kind = "ruling"   // a GM allows or forbids the killing that Seat chose
	Verdict  Kind = "verdict"  // a GM spares a foe downed in a Battle, or names who kills them
)

// ForGM reports whether only a GM can give this kind of answer. No orders do.
func (k Kind) ForGM() bool { return k == Ruling || k == Verdict }

// Prompt is an answer that the fight waits for.
type Prompt struct {
	Kind Kind   `json:"kind"`
	Seat int    `json:"seat"`
	Name string `json:"name,omitempty"` // which reaction, as Orders name it
	Foe  int    `json:"foe,omitempty"`  // whose fate, or whose move is reacted to
}

// Move is an answer to a prompt.
type Move struct {
	Name   string `json:"name"`
	Target int    `json:"target,omitempty"` // a seat, if the choice has an Aim
	Also   []int  `json:"also,omitempty"`   // the other seats under a move aimed at Foes
	With   string `json:"with,omitempty"`   // an amount or a way, if not the usual one; see [Varied]
}

// Aim says whom a move is made against.
type Aim int

// The aims of a choice.
const (
	Nobody Aim = iota
	Foe
	Foes // an area: Target and Also
	Ally // a seat of one's own side, oneself included
)

// Choice is a move on offer.
type Choice struct {
	Name  string // lower-case letters, digits and hyphens, 32 at most
	Label string // for a button
	Hint  string // cost and effect, in a few words
	Aim   Aim
	Main  bool // common enough for a button of its own; three at most
	// Idle is for a move that is legal if it is typed, but can gain nothing here, and so is not offered.
	Idle bool
	// Taints is for a move that changes its maker for good. It is never recommended, since winning is all that a search weighs.
	Taints bool
}

// The moves that a fight adds to those of its book.
const (
	MoveSpare = "spare"
	MoveAllow = "allow"
)
