package fight

import (
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// conditions returns the named conditions that a seat is under.
func (b *bout) conditions(seat int) effect.Conditions {
	return *b.cast.Fighters[seat].Parts().Conditions
}

// conditionNotes words a seat's conditions for its line of the card: "behind cover, 2 rounds".
func (b *bout) conditionNotes(seat int) []text.Text {
	return text.Names(b.conditions(seat), func(c effect.Condition) text.Text {
		return text.Escape(c.Name) + text.If(c.Rounds > 0, b.cast.Veiled(seat, ", "+text.Count(c.Rounds, "round"), ""))
	})
}

func (b *bout) lay(seat int, c effect.Condition) {
	conditions := b.cast.Fighters[seat].Parts().Conditions
	*conditions = conditions.With(c)
	duel.Note(&b.Table, duel.ConditionLaid{Act: duel.Act{Seat: seat}, Condition: c})
}

func (b *bout) laidText(on *game.Character, c effect.Condition) text.Text {
	return "**" + on.Label() + ":** " + on.Veiled(b.book.Homebrew.ConditionText(c), text.Escape(c.Name)) + "."
}

func (b *bout) readCondition(typed string) (effect.Condition, error) {
	return b.book.Homebrew.ParseCondition(typed, "", game.Entries(b.tx, b.book.Key, effect.KindCondition))
}

// conditionName is an option that describes a condition, or names one that is defined or laid.
type conditionName string

// Suggest implements [engine.Suggester].
func (conditionName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	b, seats, err := fighterNames(tx.Arg("who")).find(tx)
	if err != nil {
		return nil
	}
	names := text.Names(b.conditions(seats[0]), func(c effect.Condition) string { return c.Name })
	for _, e := range game.Entries(tx, b.book.Key, effect.KindCondition) {
		names = append(names, e.Name)
	}
	return text.Matching(typed, append(names, "behind cover, +4 defense, 2 rounds", "shaken, -2 attack, -2 saves, 3 rounds",
		"stunned, helpless, 1 round"))
}

type conditionArgs struct {
	Who       fighterNames  `is:"required" help:"Characters or extras in the fight, with commas between"`
	Condition conditionName `is:"required" help:"Its name, then any modifiers and rounds: behind cover, +4 defense, 2 rounds"`
	End       bool          `help:"End that condition instead"`
}

func layCondition(tx *engine.Tx, a conditionArgs) error {
	b, seats, err := a.Who.find(tx)
	if err != nil {
		return err
	}
	condition, err := b.readCondition(string(a.Condition))
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if !a.End {
			b.lay(seat, condition)
			b.loseTurn(seat)
		} else if err := b.endCondition(seat, condition.Name); err != nil {
			return err
		}
	}
	if !a.End && forGood(condition) && !b.anyoneToAsk() {
		return card.Refuse("With no end to that, nobody would be left to take a turn, and the fight would play itself out. " +
			"Say how long it lasts, as in `pinned, helpless, 2 rounds`.")
	}
	b.Run(tx.Dice)
	return b.publish()
}

// forGood reports whether a condition costs its bearer every turn until a GM ends it.
func forGood(c effect.Condition) bool { return c.Helpless && c.Rounds == 0 }

// anyoneToAsk reports whether a fighter whom a person plays still has turns to come.
func (b *bout) anyoneToAsk() bool {
	for seat, control := range b.Controls {
		if !control.Automatic && b.Standing(b.Combat, seat) && !slices.ContainsFunc(b.conditions(seat), forGood) {
			return true
		}
	}
	return false
}

// loseTurn ends the turn of a seat that has become helpless in the middle of it.
func (b *bout) loseTurn(seat int) {
	if _, asking := b.Combat.Asking(); !asking && b.Seats[seat].Owed && b.Helpless(seat, b.conditions(seat)) {
		b.Combat.Spend(&b.Table, seat, b.tx.Dice)
	}
}

func (b *bout) endCondition(seat int, typed string) error {
	conditions := b.cast.Fighters[seat].Parts().Conditions
	if len(*conditions) == 0 {
		return card.Refuse("%s is under no named condition. `/gm set` corrects the book's own.", b.cast.Name(seat))
	}
	c, err := text.PickFrom("condition", typed, *conditions, func(c effect.Condition) string { return c.Name })
	if err != nil {
		return err
	}
	*conditions = conditions.Without(c.Name)
	duel.Note(&b.Table, duel.ConditionEnded{Act: duel.Act{Seat: seat}, Name: c.Name})
	return nil
}
