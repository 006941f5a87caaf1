package faith

import (
	"cmp"
	"strconv"
	"time"

	"quickening/bot"
)

// Turning is the latest turn of the year.
type Turning struct {
	bot.Meta
	Mark string    `json:"mark,omitempty"` // new with each turn
	Year int       `json:"year"`
	At   time.Time `json:"at,omitzero"`
	By   bot.ID    `json:"by,omitempty"` // a member; empty for the schedule
}

// Turnings keeps a campaign's one Turning.
var Turnings = bot.NewKind[Turning]("turn of the year")

// NoteTurn records that the congregations have entered the calendar's year,
// which makes the last year's buttons stale.
func NoteTurn(tx *bot.Tx) {
	const markLength = 6 // a button has little room
	t := Turnings.One(tx)
	t.Mark, t.Year, t.At, t.By = string(bot.NewID()[:markLength]), tx.Calendar().Now.Year(), tx.Now, tx.Member().ID
	tx.Save(t)
}

// Dated is the option by which a button or a form belongs to one year.
type Dated struct {
	Turn string `is:"hidden"`
}

// ThisYear fills in [Dated].
func ThisYear(tx *bot.Tx) bot.Arg { return bot.With("turn", cmp.Or(Turnings.One(tx).Mark, "first")) }

// Current refuses what was offered in another year.
func (d Dated) Current(tx *bot.Tx) error {
	if d.Turn == "" || d.Turn == ThisYear(tx).Value {
		return nil
	}
	return &bot.Refusal{
		Text:    "The year has turned since then, so nothing was done. It is now " + bot.YearName(tx.Calendar().Now.Year()) + ".",
		Buttons: []bot.Button{StatusButton()},
	}
}

// StatusButton shows whoever presses it what the year waits for.
func StatusButton() bot.Button { return bot.Press("What is waiting?", bot.Secondary, "year status") }

// OfferResponses adds the controls with which one patron answers the open
// events of these congregations.
func OfferResponses(tx *bot.Tx, card *bot.Card, flocks []Flock) {
	year, offered := ThisYear(tx), false
	for _, f := range flocks {
		name, open := bot.With("name", f.Handle()), f.Now.OpenEvents()
		line := func(label, hint string, args ...bot.Arg) {
			button := bot.Press(f.Patron.Veiled(label, ""), bot.Secondary, "congregation respond", args...)
			button.Hint = f.Patron.Veiled(hint, "")
			card.Menu = append(card.Menu, button)
		}
		if len(flocks) > 1 && len(open) > 1 {
			line("All at "+f.Label(), bot.Count(len(open), "event"), name, year)
		}
		for _, i := range open {
			line(f.EventTitle(i)+": "+f.stake(i), f.Label(), name, bot.With("event", strconv.Itoa(i+1)), year)
			offered = true
		}
	}
	if offered {
		card.MenuHint = "Respond to one event…"
		card.Buttons = append(card.Buttons, bot.Press("Respond to the year", bot.Primary, "congregation respond",
			bot.With("character", flocks[0].Patron.Handle()), year))
	}
}

// RulingButtons returns a GM's three answers, as `/year rule` takes them.
func RulingButtons(prefix string, args ...bot.Arg) []bot.Button {
	rule := func(label, ruling string, style bot.Style) bot.Button {
		return bot.Press(prefix+label, style, "year rule", append([]bot.Arg{bot.With("ruling", ruling)}, args...)...)
	}
	return []bot.Button{rule("Full", "full", bot.Primary), rule("Half", "half", bot.Secondary), rule("None", "none", bot.Secondary)}
}
