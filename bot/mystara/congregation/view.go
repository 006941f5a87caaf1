package congregation

import (
	"fmt"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/bot/mystara/chart"
	"quickening/bot/mystara/faith"
)

type nameArgs struct {
	Name faith.Name `help:"Which congregation; your own if left out"`
}

// shown returns the named congregation. If none is named and there is a choice
// to make, it lists them instead.
func (a nameArgs) shown(tx *bot.Tx, path string) (f faith.Flock, ok bool, err error) {
	f, err = a.Name.Find(tx)
	if err != nil && a.Name == "" {
		if p, err := faith.FindPatron(tx, ""); err == nil {
			if own := p.Flocks(tx); len(own) == 1 && !own[0].Pending { // disbanded or dormant
				return own[0], true, nil
			}
		}
		showList(tx, 1, path)
		return f, false, nil
	}
	if err == nil && f.Pending {
		err = f.Alive()
	}
	return f, err == nil, err
}

func status(tx *bot.Tx, a nameArgs) error {
	f, ok, err := a.shown(tx, "congregation status")
	if !ok {
		return err
	}
	card := bot.Card{Title: f.Label() + " · " + f.Patron.Label()}
	if !f.Patron.Readable(tx) {
		card.Add(Summary(tx, f) + ". The rest is veiled.")
		card.Add(f.PlotLines(tx)...)
		tx.Whisper(card)
		return nil
	}
	card.Addf("-# %s · founded %s", f.Whereabouts(), bot.YearName(f.Founded))
	if f.Disbanded {
		card.Addf("It disbanded in %s. Its area is barred to its patron until %s.", bot.YearName(f.Ended), bot.YearName(f.BarredUntil()))
	} else {
		describe(tx, &card, f)
	}
	card.Buttons = append(card.Buttons, f.Button("History", "congregation history"))
	tx.Whisper(card)
	return nil
}

func describe(tx *bot.Tx, card *bot.Card, f faith.Flock) {
	card.Add(Summary(tx, f))
	card.Add(f.WarningLines()...)
	card.Addf("Treasury **%s gp** · **%s Power** this year", bot.Number(f.Gold), bot.Number(f.Power))
	if held := faith.Amount(f.Held()); held != "" {
		card.Addf("-# %s of that is offered, and held until the ruling.", held)
	}
	card.Add(f.IncomeLine(), f.ChampionsLine())
	if lines := f.YearLines(tx); len(lines) > 0 {
		card.Add("\n**In " + bot.YearName(f.Now.Year) + "**")
		card.Add(lines...)
	} else {
		card.Addf("Its next events come in %s.", bot.Count(f.Until(f.EventYears()), "year"))
	}
	if tx.GM {
		card.Add(f.MeddlingLines(tx)...)
	}
	card.Add(f.PlotLines(tx)...)
	if tx.Owns(f.Owner) && f.State() == faith.Living {
		faith.OfferResponses(tx, card, []faith.Flock{f})
	}
}

// Summary gives the state in a few words. Of a veiled patron's congregation,
// others learn the tier alone.
func Summary(tx *bot.Tx, f faith.Flock) string {
	text := f.Tier().Name
	if f.Patron.Readable(tx) {
		text = f.Score()
	}
	switch f.State() {
	case faith.Pending:
		return "Awaiting approval"
	case faith.Disbanded:
		return "Disbanded in " + bot.YearName(f.Ended)
	case faith.Dormant:
		return text + " · dormant"
	}
	return text
}

type listArgs struct {
	Page int `min:"1" max:"10000" help:"Which page"`
}

func list(tx *bot.Tx, a listArgs) error {
	showList(tx, max(a.Page, 1), "congregation status")
	return nil
}

// showList lists one page, with a menu that runs a command on any of it.
func showList(tx *bot.Tx, page int, path string) {
	const size = 10
	found := faith.Flocks(tx, bot.Query{Visible: true, Limit: size + 1, Offset: (page - 1) * size})
	card := bot.Card{Title: "Congregations", MenuHint: "Look at…"}
	for _, f := range found[:min(len(found), size)] {
		card.Addf("**%s** · %s · %s", f.Label(), f.Patron.Label(), Summary(tx, f))
		card.Menu = append(card.Menu, f.Button(f.Label(), path))
	}
	if len(found) == 0 {
		card.Add("None. A patron begins one with `/congregation found`.")
	}
	card.Buttons = game.PageButtons(page, len(found) > size, "congregation list")
	tx.TurnPage(card)
}

func history(tx *bot.Tx, a nameArgs) error {
	f, ok, err := a.shown(tx, "congregation history")
	if !ok {
		return err
	}
	if !f.Patron.Readable(tx) {
		return bot.Refuse("The fortunes of %s are veiled. `/congregation list` shows what is known.", f.Label())
	}
	d := Chart(f)
	picture, err := d.PNG()
	card := bot.Card{Title: f.Label(), Files: []bot.File{{Name: "devotion.png", Data: picture}}}
	card.Add(Caption(d))
	tx.Whisper(card)
	return err
}

// Chart gathers what a congregation's chart shows.
func Chart(f faith.Flock) chart.Devotion {
	d := chart.Devotion{Title: f.Name, Subtitle: "Devotion to " + f.Patron.Name, Course: f.Course()}
	for _, s := range f.Patron.Standing.Strokes {
		if s.Congregation == f.Key {
			d.Strokes = append(d.Strokes, s)
		}
	}
	return d
}

// Caption says in plain words what a chart shows.
func Caption(d chart.Devotion) string {
	first, last := d.Course[0], d.Course[len(d.Course)-1]
	text := fmt.Sprintf("Devotion stood at %s in %s, and at %s in %s", bot.Number(first.Devotion()), bot.YearName(first.Year()),
		bot.Number(last.Devotion()), bot.YearName(last.Year()-1))
	if len(d.Strokes) > 0 {
		text += ", after " + bot.Count(len(d.Strokes), "Stroke")
	}
	return text + "."
}
