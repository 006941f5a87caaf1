package year

import (
	"cmp"
	"slices"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/bot/mystara/congregation"
	"quickening/bot/mystara/faith"
)

type statusArgs struct {
	Name     faith.Mine `is:"gm" help:"GM: read one congregation's responses in full, and rule event by event"`
	Response string     `is:"gm,hidden"`
}

func status(tx *bot.Tx, a statusArgs) error {
	if a.Name != "" {
		f, err := a.Name.Find(tx)
		if err == nil {
			review(tx, f)
		}
		return err
	}
	if a.Response != "" {
		found, err := findAnswer(awaited(tx), a.Response)
		if err == nil {
			showAnswer(tx, found)
		}
		return err
	}
	card := bot.Card{Title: "The year is " + bot.YearName(tx.Calendar().Now.Year())}
	card.Add(schedules.One(tx).describe(tx))
	if len(faith.Congregations.List(tx, bot.Query{States: []string{faith.Living}, Limit: 1})) > 0 {
		card.Add("-# " + outlook(tx))
	}
	if tx.GM {
		overview(tx, card)
	} else {
		ownYear(tx, card)
	}
	return nil
}

func section(card *bot.Card, title string, lines []string) {
	if len(lines) > 0 {
		card.Add("**" + title + "**")
		card.Add(lines...)
	}
}

// listed is the most patrons or congregations in one section of a GM's overview.
const listed = 40

// meddling returns the events that Immortals are behind, for a GM.
func meddling(tx *bot.Tx) (lines []string) {
	q := bot.Query{Marks: faith.MarkMeddled, Limit: listed}
	for _, f := range faith.SomeLiving(tx, q) {
		lines = append(lines, f.MeddlingLines(tx)...)
	}
	if more := faith.Congregations.Count(tx, q) - listed; more > 0 {
		lines = append(lines, "🎭 And at "+bot.Count(more, "more congregation")+": `/year status name:…` shows each.")
	}
	return lines
}

// plots returns the lines about plots that the caller may read.
func plots(tx *bot.Tx) (lines []string) {
	for _, f := range faith.SomeLiving(tx, bot.Query{Marks: faith.MarkPlotted}) {
		lines = append(lines, f.PlotLines(tx)...)
	}
	return slices.DeleteFunc(lines, func(line string) bool { return tx.Viewer().Read(line) == "" })
}

// ownYear shows a player their plots, and their patrons' events with the means to answer.
func ownYear(tx *bot.Tx, card bot.Card) {
	section(&card, "Your plots", append(plots(tx), congregation.OwnPetitions(tx)...))
	flocks := faith.SomeLiving(tx, bot.Query{Owner: tx.Member().ID})
	flocks = slices.DeleteFunc(flocks, func(f faith.Flock) bool { return !tx.Owns(f.Owner) || len(f.Now.Events) == 0 })
	if unanswered(flocks) == 0 {
		card.Add("No event waits on you.")
	}
	tx.Whisper(card)
	for _, group := range faith.ByPatron(flocks) {
		card := bot.Card{Title: group[0].Patron.Label()}
		for _, f := range group {
			card.Add("**" + f.Label() + "** · " + f.Score())
			card.Add(f.YearLines(tx)...)
		}
		faith.OfferResponses(tx, &card, group)
		tx.Whisper(card)
	}
}

// silent lists the patrons who have events to answer, the players' first.
func silent(tx *bot.Tx) []string {
	var patrons []bot.Listing
	events := map[bot.ID]int{}
	for _, c := range faith.Congregations.List(tx, bot.Query{Marks: faith.MarkUnanswered}) {
		if events[c.Parent] == 0 {
			patrons = append(patrons, c)
		}
		events[c.Parent] += c.Score
	}
	slices.SortStableFunc(patrons, func(a, b bot.Listing) int {
		return cmp.Compare(bot.Either(a.Owner == "", 1, 0), bot.Either(b.Owner == "", 1, 0))
	})
	var lines []string
	for i, c := range patrons {
		if len(lines) == listed {
			return append(lines, "- and "+bot.Count(len(patrons)-i, "more patron"))
		}
		if p := game.Characters.Get(tx, c.Parent); p != nil && p.State() == game.StateActive {
			lines = append(lines, "- "+p.Label()+" ("+tx.NameOf(p.Owner)+"): "+bot.Count(events[p.ID], "event"))
		}
	}
	return lines
}

// overview shows a GM all that the year waits for.
func overview(tx *bot.Tx, card bot.Card) {
	section(&card, "Not yet answered", silent(tx))
	section(&card, "Secrets", append(meddling(tx), plots(tx)...))
	if waiting := answersOf(awaited(tx)); len(waiting) > 0 {
		card.Add("**Awaiting your ruling**")
		listAnswers(tx, &card, waiting)
		card.Buttons = faith.RulingButtons("All: ", bot.With("seen", fingerprint(waiting)))
	} else {
		card.Add("No response awaits a ruling.")
	}
	card.Buttons = append(card.Buttons, advanceButton(tx, bot.Secondary))
	if slices.ContainsFunc(tx.Waits(), func(w bot.Pending) bool { return w.Sort == bot.Approval }) {
		card.Add("Something waits for your approval.")
		card.Buttons = append(card.Buttons, bot.Press("Approvals", bot.Primary, "gm approve"))
	}
	tx.Whisper(card)
	for _, petition := range congregation.Petitions(tx) {
		tx.Whisper(petition)
	}
}

// showAnswer shows one response whole.
func showAnswer(tx *bot.Tx, a answer) {
	card := bot.Card{Title: a.patron().Label() + " responds", Lines: a.lines, MenuHint: "Rule event by event…"}
	card.Add(faith.Quoted(a.text(tx)))
	card.Buttons = faith.RulingButtons("", bot.With("response", a.prose))
	for _, c := range a.claims {
		card.Menu = append(card.Menu, c.Button(c.Label(), "year status"))
	}
	tx.Whisper(card)
}

// review shows one congregation's year, with a ruling to pick for each open event.
func review(tx *bot.Tx, f faith.Flock) {
	card := bot.Card{Title: f.Label() + " · " + f.Patron.Label(), MenuHint: "Rule on one event…"}
	card.Add(f.Score())
	card.Add(f.YearLines(tx)...)
	card.Add(f.MeddlingLines(tx)...)
	for _, a := range answersOf([]faith.Flock{f}) {
		card.Add(a.lines[0], faith.Quoted(a.text(tx)))
	}
	for _, i := range f.Now.OpenEvents() {
		card.Menu = append(card.Menu, faith.RulingButtons(f.EventTitle(i)+": ", bot.With("name", f.Handle()), bot.With("event", i+1), faith.ThisYear(tx))...)
	}
	tx.Whisper(card)
}
