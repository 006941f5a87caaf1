package quickening

import (
	"cmp"
	"fmt"
	"slices"

	"quickening/bot"
	"quickening/bot/game"
)

const pageSize = 15

// remaining returns a book's living Immortals by name, hidden ones too.
func remaining(tx *bot.Tx, book game.Quickened) []*game.Character {
	all := game.Characters.All(tx, bot.Query{Tag: book.Key(), States: []string{game.StateActive}})
	return slices.DeleteFunc(all, func(c *game.Character) bool {
		return c.State() != game.StateActive || !c.Sheet.(game.Immortal).InTheGame()
	})
}

// trophies names the first few heads that the caller knows a character to have taken.
func trophies(tx *bot.Tx, c *game.Character, most int) string {
	heads := game.Heads.All(tx, bot.Query{Parent: c.ID})
	slices.SortStableFunc(heads, func(a, b *game.Head) int { return cmp.Compare(b.Date, a.Date) })
	var names []string
	for _, head := range heads[:min(len(heads), most)] {
		if loser := game.Characters.Get(tx, head.Loser); loser != nil {
			names = append(names, fmt.Sprintf("%s (%s)", loser.Label(), bot.YearName(head.Date.Year())))
		}
	}
	if len(heads) > most {
		names = append(names, fmt.Sprintf("%d more", len(heads)-most))
	}
	if names == nil {
		return ""
	}
	return "Heads: " + bot.List(names, "and") + "."
}

type rankingArgs struct {
	Book game.BookName `help:"Whose Game; the campaign's book if left out"`
	Page int           `min:"1" max:"10000" help:"Which page"`
}

// rival is a line of the ranking. A veiled Immortal has no might, so that even
// their place in the order says nothing.
type rival struct {
	*game.Character
	might   int
	measure string
}

func rivals(tx *bot.Tx, book game.Quickened) []rival {
	var all []rival
	for _, c := range remaining(tx, book) {
		r := rival{Character: c, might: -1, measure: "strength unknown"}
		if c.Readable(tx) {
			r.might, r.measure = c.Sheet.(game.Immortal).Might()
		} else if c.Veil == game.Hidden {
			continue
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, func(a, b rival) int { return cmp.Compare(b.might, a.might) })
	return all
}

func ranking(tx *bot.Tx, a rankingArgs) error {
	book, err := quickened(tx, a.Book)
	if err != nil {
		return err
	}
	all, page := rivals(tx, book), max(a.Page, 1)
	card := bot.Card{Title: "The Game · " + bot.Count(len(all), "known Immortal")}
	card.Add(gatheringOf(tx, book).news(tx))
	from := min((page-1)*pageSize, len(all))
	for i, r := range all[from:min(from+pageSize, len(all))] {
		place := "?"
		if r.might >= 0 {
			place = bot.Number(from + i + 1)
		}
		card.Addf("`%s` **%s** · %s", place, r.Label(), r.measure)
		if heads := trophies(tx, r.Character, 3); heads != "" {
			card.Add("-# " + heads)
		}
	}
	if len(all) == 0 {
		card.Addf("`/character create %s name:…` makes the first.", book.Key())
	}
	card.Buttons = game.PageButtons(page, from+pageSize < len(all), "quickening ranking", bot.With("book", book.Key()))
	tx.TurnPage(card)
	return nil
}
