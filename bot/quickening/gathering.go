package quickening

import (
	"slices"

	"quickening/bot"
	"quickening/bot/game"
)

// gathering is the end of one book's Game. It has the book's key as its ID.
type gathering struct {
	bot.Meta
	Called *bot.Minutes `json:"called,omitempty"`
	Last   bool         `json:"last,omitempty"` // one Immortal remains, and the Prize is owed
	Winner bot.ID       `json:"winner,omitempty"`
	Form   string       `json:"form,omitempty"`
}

var gatherings = bot.NewKind[gathering]("gathering", bot.Discreet)

func gatheringOf(tx *bot.Tx, book game.Book) *gathering {
	return gatherings.Keyed(tx, bot.ID(book.Key()))
}

// Waits implements [bot.Waiter].
func (g *gathering) Waits(*bot.Tx) []bot.Wait {
	if !g.Last || g.Winner != "" {
		return nil
	}
	return []bot.Wait{{ID: "prize-" + g.ID, Sort: bot.Ruling, What: "the form of the Prize (`/gm prize`)"}}
}

func (g *gathering) news(tx *bot.Tx) string {
	if winner := game.Characters.Get(tx, g.Winner); winner != nil {
		return "🏆 " + winner.Label() + " has won the Prize: " + g.Form + "."
	}
	if g.Called != nil {
		return "The Gathering was called in " + bot.YearName(g.Called.Year()) + "."
	}
	return ""
}

type gatherArgs struct {
	Book game.BookName `help:"Whose Game; the campaign's book if left out"`
	Off  bool          `help:"Call it off, or begin a new Game after the Prize"`
}

func gather(tx *bot.Tx, a gatherArgs) error {
	book, err := quickened(tx, a.Book)
	if err != nil {
		return err
	}
	g := gatheringOf(tx, book)
	switch {
	case a.Off && g.Called == nil:
		return bot.Refuse("The Gathering has not been called.")
	case a.Off:
		tx.Delete(g)
		proclaim(tx, bot.Say("**The pull of the Gathering fades,** and the Game goes on."))
		return nil
	case g.Called != nil:
		return bot.Refuse("%s `/gm gathering off:true` starts the Game afresh.", g.news(tx))
	}
	g.Called = new(tx.Calendar().Now)
	tx.Save(g)
	card := bot.Card{Title: "The Gathering is called"}
	card.Add("Every Immortal feels the same pull, and the last one standing gains the Prize. `/quickening ranking` shows who remains.")
	card.Add(Feature{}.HeadTaken(tx, book)...)
	proclaim(tx, card)
	return nil
}

// proclaim tells the table, and the announcement channel if that is elsewhere.
func proclaim(tx *bot.Tx, card bot.Card, about ...bot.Ref) {
	tx.Tell(bot.TopicHead, card, about...)
	if tx.Channel != tx.Campaign.Announcements {
		tx.Announce(card)
	}
}

// HeadTaken implements [game.Tallier]: in a Gathering it notices the last Immortal.
func (Feature) HeadTaken(tx *bot.Tx, book game.Quickened) []string {
	g := gatheringOf(tx, book)
	if g.Called == nil || g.Winner != "" {
		return nil
	}
	left := remaining(tx, book)
	if len(left) != 1 {
		return nil
	}
	g.Last = true
	tx.Save(g)
	return []string{"**" + left[0].Label() + " is the last Immortal.** The GM chooses the Prize with `/gm prize`."}
}

type prizeName string

func prizeNames(book game.Quickened) []string {
	var names []string
	for _, prize := range book.Prizes() {
		names = append(names, prize.Name)
	}
	return names
}

func (prizeName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	book, err := quickened(tx, game.BookName(tx.Arg("book")))
	if err != nil {
		return nil
	}
	return bot.Matching(typed, prizeNames(book))
}

type prizeArgs struct {
	Form prizeName     `help:"The form that it takes; leave it out to see them"`
	Book game.BookName `help:"Whose Game; the campaign's book if left out"`
}

// lastImmortal returns the one to whom the Prize is owed.
func lastImmortal(tx *bot.Tx, book game.Quickened) (*game.Character, error) {
	g, left := gatheringOf(tx, book), remaining(tx, book)
	switch {
	case g.Winner != "":
		return nil, bot.Refuse("%s", g.news(tx))
	case g.Called == nil:
		return nil, bot.Refuse("The Prize comes at the end of the Gathering. Call that first, with `/gm gathering`.")
	case len(left) != 1:
		return nil, bot.Refuse("The Prize goes to the last Immortal, and there are %d in play. `/quickening ranking` lists them.", len(left))
	}
	return left[0], left[0].Free()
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
	form, err := bot.Pick("Prize", string(a.Form), prizeNames(book))
	if err != nil {
		return err
	}
	g := gatheringOf(tx, book)
	g.Winner, g.Form = c.ID, form
	tx.Save(g, c)
	card := bot.Card{Title: "🏆 " + c.Label() + " wins the Prize: " + form}
	card.Add(book.WinPrize(tx, c, form)...)
	if book.Prizes()[slices.Index(prizeNames(book), form)].Patron {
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
