package mystara

import (
	"slices"

	"quickening/rules/dice"
)

// MaxEvents is the die that counts a year's ordinary events.
const MaxEvents = 6

// PortentPercent is the yearly chance of a Portent.
const PortentPercent = 25

// Ruling is how well a patron dealt with an event.
type Ruling string

// The three rulings. Full averts a loss or earns a gain, and None does neither.
const (
	None Ruling = "none"
	Half Ruling = "half"
	Full Ruling = "full"
)

// Event is one thing that befalls a congregation.
type Event struct {
	Kind     string    `json:"kind"`
	Good     bool      `json:"good,omitempty"`
	Size     dice.Roll `json:"size"`
	Portent  bool      `json:"portent,omitempty"`
	Shrugged bool      `json:"shrugged,omitempty"`
	Telling  int       `json:"telling,omitempty"` // picks among the ways to tell it
	Story    string    `json:"story,omitempty"`   // a GM's own telling
	Meddled  bool      `json:"meddled,omitempty"`
	Rival    string    `json:"rival,omitempty"` // the meddler, where known
	Ruling   Ruling    `json:"ruling,omitempty"`
}

// Open reports whether a patron's response could still change the event.
func (e Event) Open() bool { return e.Ruling == "" && !e.Portent && !e.Shrugged }

// Change returns what the event does to Devotion under a ruling.
func (e Event) Change(ruling Ruling) int {
	size := e.Size.Total
	switch {
	case e.Shrugged:
		return 0
	case e.Portent:
		size = max(1, size/2)
	case ruling == Half:
		size /= 2
	case e.Good != (ruling == Full):
		return 0
	}
	if e.Good {
		return size
	}
	return -size
}

// tellings is a multiple of every likely number of ways to tell an event.
const tellings = 12

func newEvent(r *dice.Roller, kind Kind) Event {
	return Event{Kind: kind.Name, Good: kind.Good, Size: r.Roll(kind.Size), Telling: r.Pick(tellings)}
}

// chance rolls d100 against a percentage, and rolls nothing against 0.
func chance(r *dice.Roller, percent int) bool { return percent > 0 && r.Die(100) <= percent }

// ordinary rolls an event that is not the year's Portent, as the tier meets it.
func ordinary(r *dice.Roller, kind Kind, tier *Tier) Event {
	e := newEvent(r, kind)
	if !e.Good {
		e.Shrugged, e.Portent = chance(r, tier.ShrugPercent), chance(r, tier.DoomPercent)
	}
	return e
}

// rollEvents rolls a year's events. Schemes are shuffled in among them, and
// displace rolled ones past MaxEvents, so that neither the count nor the order
// betrays a plot.
func (c *Congregation) rollEvents(r *dice.Roller, tier *Tier) []Event {
	schemes := c.takeSchemes()
	rolled := min(r.Die(MaxEvents), MaxEvents-len(schemes))
	events := make([]Event, 0, rolled+len(schemes)+1)
	for range rolled {
		kind, meddled := rollKind(r)
		e := ordinary(r, kind, tier)
		e.Meddled = meddled
		events = append(events, e)
	}
	for _, scheme := range schemes {
		kind, _ := KindOf(scheme.Kind)
		e := ordinary(r, kind, tier)
		e.Meddled, e.Rival = true, scheme.Rival
		events = slices.Insert(events, r.Pick(len(events)+1), e)
	}
	if chance(r, PortentPercent) {
		events = append(events, rollPortent(r, tier))
	}
	vary(events)
	return events
}

// vary tells an event that comes again within the year in its next way.
func vary(events []Event) {
	for i := range events {
		for _, earlier := range events[:i] {
			if earlier.Kind == events[i].Kind {
				events[i].Telling = (earlier.Telling + 1) % tellings
			}
		}
	}
}

func rollPortent(r *dice.Roller, tier *Tier) Event {
	kind := rollPortentKind(r)
	for kind.Good && tier.GoodPortents == PortentRerolled {
		kind = rollPortentKind(r)
	}
	e := newEvent(r, kind)
	e.Portent = !kind.Good || tier.GoodPortents == PortentStands
	return e
}
