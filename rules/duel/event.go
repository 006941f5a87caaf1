package duel

// Event is something that happened in a fight. Each book declares its own, as
// structs that embed Act.
type Event interface{ Actor() int }

// Act names the seat that an event is about.
type Act struct{ Seat int }

// Actor returns the seat.
func (a Act) Actor() int { return a.Seat }

// Note logs an event. In a simulation it costs nothing.
func Note[E Event](t *Table, event E) {
	if !t.quiet {
		t.Log = append(t.Log, event)
	}
}

// RoundBegan opens a round. It is about no seat.
type RoundBegan struct {
	Act
	Round int
}

// Left says that a seat is out of the fight.
type Left struct {
	Act
	How Exit
}

// PlanFailed says that a seat's planned move was no longer legal at its turn.
type PlanFailed struct{ Act }

// StintEnded says why a seat that was fighting on is asked again.
type StintEnded struct {
	Act
	Why Pause
}

// Pause is a reason for a Stint to end.
type Pause int

// The reasons.
const (
	RoundsGone Pause = iota
	Hurt
	FoeDown
)
