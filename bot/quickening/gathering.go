package quickening

import (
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
	last := survivor(tx, book)
	if last == nil {
		return nil
	}
	g.Last = true
	tx.Save(g)
	return []string{"**" + last.Label() + " is the last Immortal.** The GM chooses the Prize with `/gm prize`."}
}
