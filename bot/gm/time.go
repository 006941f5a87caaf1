package gm

import (
	"quickening/bot"
	"quickening/bot/game"
)

type timeArgs struct {
	Days    int `min:"0" max:"365" help:"Days; for years use /year advance"`
	Hours   int `min:"0" max:"1000" help:"Hours"`
	Minutes int `min:"0" max:"10000" help:"Minutes"`
	game.Wary
	Moves *int `is:"hidden" min:"0" max:"1000000000"` // of the calendar, when a button was offered
}

func passTime(tx *bot.Tx, a timeArgs) error {
	span := bot.Minutes(a.Days)*bot.Day + bot.Minutes(a.Hours)*bot.Hour + bot.Minutes(a.Minutes)
	calendar := tx.Calendar()
	if span == 0 {
		return bot.Refuse("It is %s. Say how many `days`, `hours` or `minutes` pass.", calendar.Now.Date())
	}
	if a.Moves != nil && *a.Moves != calendar.Moves {
		return bot.Refuse("The calendar has moved since then, so nothing was done. It is %s.", calendar.Now.Date())
	}
	if a.Asks(tx, span, func(label string, style bot.Style, risk game.Risk) bot.Button {
		return bot.Press(label, style, "gm time", bot.With("days", a.Days), bot.With("hours", a.Hours), bot.With("minutes", a.Minutes),
			bot.With("risk", risk), bot.With("moves", calendar.Moves))
	}) {
		return nil
	}
	from := calendar.Now.Year()
	tidings, err := game.PassTime(tx, span, a.Risk)
	if err != nil {
		return err
	}
	card := bot.Card{Title: span.Span() + " later: " + calendar.Now.Date()}
	tidings.Tell(tx, &card)
	tx.Reply(card)
	return game.TurnYears(tx, from)
}
