package history

import (
	"cmp"
	"fmt"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
)

type undoableEntry string

func (undoableEntry) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	return suggestEntries(tx, typed, bot.Search{Undoable: true})
}

// find returns the named entry, or else the last that did something worth telling.
func (e undoableEntry) find(tx *bot.Tx) (bot.Entry, error) {
	if e != "" {
		return findEntry(tx, string(e))
	}
	for entry := range tx.Journal(bot.Search{Undoable: true}) {
		if len(entry.Events) > 0 {
			return entry, nil
		}
	}
	return bot.Entry{}, bot.Refuse("There is nothing to undo.")
}

type undoArgs struct {
	Entry  undoableEntry `help:"The entry to reverse; the latest game action if left out"`
	Reason string        `help:"Why, for the table and the log"`
}

func undoButton(label string, entry bot.Entry) bot.Button {
	return bot.Press(label, bot.Danger, "gm undo", bot.With("entry", entry.ID))
}

func undo(tx *bot.Tx, a undoArgs) error {
	entry, err := a.Entry.find(tx)
	switch {
	case err != nil:
		return err
	case entry.Undone:
		return bot.Refuse("That has been undone already.")
	case entry.Undoes != "":
		return bot.Refuse("An undo cannot be undone. Do the thing again, or correct it with `/gm set`.")
	case !tx.Undoable(entry):
		return bot.Refuse("That entry changed no sheet, fight or calendar, so there is nothing to put back. Rolls and posts stay in the log.")
	}
	if blockers := tx.Blockers(entry.ID); len(blockers) > 0 {
		return blocked(blockers)
	}
	tell(tx, entry, a.Reason)
	return tx.Undo(entry.ID)
}

// tell says what is undone to those who could see it done, wherever the GM is.
func tell(tx *bot.Tx, entry bot.Entry, reason string) {
	headline, why := tx.Headline(entry.ID, bot.Viewer{}), tx.Remark("\n-# %s", reason)
	card := bot.Say(fmt.Sprintf("↩️ **Undone** by %s: %s%s", tx.Mention(tx.Member().ID), headline, why))
	switch place := (bot.Where{Channel: tx.PlaceOf(entry.Scene)}); {
	case headline == "" || (entry.Scene != "" && place.Channel == ""):
		// The gist is as a GM reads it, so whoever did it is told only what they typed.
		input := tx.Authored(entry.Member, bot.Escape(cmp.Or(entry.Input, "a change")), "a change")
		typed := bot.Secret("↩️ **Undone:** "+input+why, "", entry.Member)
		gist := cmp.Or(tx.Headline(entry.ID, tx.Viewer()), input)
		tx.Tell(bot.TopicGM, bot.Say(bot.Secret("↩️ **Undone:** "+gist+why, typed)))
	case entry.Scene == "":
		tx.HappenAt(place)
		if tx.Tell(bot.TopicGM, card); tx.Channel != tx.Campaign.Announcements {
			tx.Announce(card)
		}
	case entry.Scene == tx.Scene():
		tx.Tell(bot.TopicGM, card)
	default:
		tx.HappenAt(place)
		tx.Log(bot.TopicGM, card.Text())
		tx.Show(bot.Venue{Where: place}, card)
		tx.Whisper(card)
	}
}

func blocked(blockers []bot.Entry) error {
	const listed = 10
	lines := []string{"Later entries build on that one. Undo these first, from the top:"}
	for _, entry := range blockers[:min(len(blockers), listed)] {
		lines = append(lines, fmt.Sprintf("- `%s` %s", entry.ID, bot.Escape(game.Gist(entry))))
	}
	if len(blockers) > listed {
		lines = append(lines, "…and more.")
	}
	lines = append(lines, "Or leave history be, and correct things from today with `/gm set`.")
	return &bot.Refusal{Text: strings.Join(lines, "\n"), Buttons: []bot.Button{undoButton("Undo the top one", blockers[0])}}
}
