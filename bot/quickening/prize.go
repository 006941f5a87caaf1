package quickening

import (
	"quickening/bot"
	"quickening/bot/game"
)

type prizeName string

func nameOfPrize(p game.Prize) string { return p.Name }

func (prizeName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	book, err := quickened(tx, game.BookName(tx.Arg("book")))
	if err != nil {
		return nil
	}
	return bot.Matching(typed, bot.Names(book.Prizes(), nameOfPrize))
}

type prizeArgs struct {
	Form prizeName     `help:"The form that it takes; leave it out to see them"`
	Book game.BookName `help:"Whose Game; the campaign's book if left out"`
}

// lastImmortal returns the one to whom the Prize is owed.
func lastImmortal(tx *bot.Tx, book game.Quickened) (*game.Character, error) {
	g, last := gatheringOf(tx, book), survivor(tx, book)
	switch {
	case g.Winner != "":
		return nil, bot.Refuse("%s", g.news(tx))
	case g.Called == nil:
		return nil, bot.Refuse("The Prize comes at the end of the Gathering. Call that first, with `/gm gathering`.")
	case last == nil:
		return nil, bot.Refuse("The Prize goes to the last Immortal, and there are %d in play. `/quickening ranking` lists them.",
			game.Characters.Count(tx, remaining(book)))
	}
	return last, last.Free()
}

func (f Feature) prize(tx *bot.Tx, a prizeArgs) error {
	book, err := quickened(tx, a.Book)
	if err != nil {
		return err
	}
	c, err := lastImmortal(tx, book)
	if err != nil {
		return err
	}
	if a.Form == "" {
		offerPrizes(tx, book, c)
		return nil
	}
	form, err := bot.PickFrom("Prize", string(a.Form), book.Prizes(), nameOfPrize)
	if err != nil {
		return err
	}
	g := gatheringOf(tx, book)
	g.Winner, g.Form = c.ID, form.Name
	tx.Save(g, c)
	card := bot.Card{Title: "🏆 " + c.Label() + " wins the Prize: " + form.Name}
	card.Add(book.WinPrize(tx, c, form.Name)...)
	if form.Patron {
		lines, err := f.Ordain(tx, c)
		if err != nil {
			return err
		}
		card.Add(lines...)
	}
	proclaim(tx, card, c.Ref())
	return nil
}

func offerPrizes(tx *bot.Tx, book game.Quickened, c *game.Character) {
	card := bot.Card{Title: "What does " + c.Label() + " win?"}
	for _, prize := range book.Prizes() {
		card.Addf("**%s.** %s", prize.Name, prize.Help)
		card.Buttons = append(card.Buttons, bot.Press(prize.Name, bot.Primary, "gm prize", bot.With("form", prize.Name), bot.With("book", book.Key())))
	}
	tx.Whisper(card)
}
