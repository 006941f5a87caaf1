package fight

import (
	"quickening/bot"
	"quickening/bot/game"
	"quickening/rules/duel"
)

type yieldArgs struct {
	Character game.Mine `help:"Who yields, if you play several"`
	Prompt    bot.ID    `is:"hidden"`
	Sure      bool      `is:"hidden"`
}

func yield(tx *bot.Tx, a yieldArgs) error {
	if a.Prompt == "" {
		b, p, err := loadPart(tx, a.Character)
		if err != nil {
			return err
		}
		return b.yield(p.seat, true)
	}
	f, asked, err := findPrompt(tx, a.Prompt)
	if err != nil {
		return err
	}
	b, err := f.load(tx)
	if err != nil {
		return err
	}
	return b.yield(asked.Seat, a.Sure)
}

// yield takes a seat out. A slip of the thumb must not cost a life, so the
// button of a death duel asks again.
func (b *bout) yield(seat int, sure bool) error {
	name := b.cast.Name(seat)
	switch asked, _ := (part{b.Fight, seat}).asked(); {
	case !b.Standing(b.Combat, seat):
		return bot.Refuse("%s is beaten already. %s", name, b.waitingFor(b.tx))
	case b.Beaten():
		return bot.Refuse("%s has won, and has nobody to yield to. %s", name, b.waitingFor(b.tx))
	case !sure && b.real() && b.Stakes == duel.Death:
		card := bot.Say("This is a duel to the death: if " + name + " yields, the winner may kill them.")
		card.Buttons = []bot.Button{bot.Press("Yield anyway", bot.Danger, "duel yield", bot.With("prompt", asked.ID), bot.With("sure", true))}
		b.tx.Whisper(card)
		return nil
	}
	b.Yield(seat, b.tx.Dice)
	return b.publish()
}
