package fight

import (
	"errors"
	"fmt"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/rules/duel"
)

type statusArgs struct {
	Character game.Name `help:"Someone in the fight; yours, or the one here, if left out"`
}

// status posts the card again for a fighter or a GM, and shows it privately to anyone else.
func status(tx *bot.Tx, a statusArgs) error {
	f, err := findFight(tx, a.Character)
	if errors.Is(err, errNoFight) {
		if me := tx.Member(); me.Absent {
			tx.Save(me)
			tx.Whisper(bot.Say("Welcome back. You are in no fight now; `/turn` shows what happened, and what waits on you."))
			return nil
		}
		if ch, none := (WhichChallenge{}).find(tx, awaitsCaller(tx)); none == nil {
			showAgain(tx, ch.card(tx, false), ch.Where.Channel == tx.Channel)
			return nil
		}
	}
	if err != nil {
		return err
	}
	b, err := f.load(tx)
	if err != nil {
		return err
	}
	concerned := tx.GM || len(f.parts(tx)) > 0
	if concerned {
		if me := tx.Member(); me.Absent {
			tx.Save(me)
			tx.Whisper(bot.Say("Welcome back. You will be asked at your next turn."))
		}
		if published, err := b.catchUp(); published || err != nil {
			return err
		}
	}
	card := b.card(b.story())
	b.addAsks(&card)
	showAgain(tx, card, concerned && f.heldHere(tx))
	return nil
}

func showAgain(tx *bot.Tx, card bot.Card, public bool) {
	if public {
		tx.Reply(card)
	} else {
		tx.Whisper(card)
	}
}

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

type interfereArgs struct {
	Against   game.Name `help:"The fighter to attack; your character joins the other side"`
	Help      game.Name `help:"Or the fighter to stand beside"`
	Character game.Mine `help:"Who joins; your active character if left out"`
	Sure      bool      `help:"Accept the stakes of a duel to the death"`
}

func interfere(tx *bot.Tx, a interfereArgs) error {
	c, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	if (a.Against == "") == (a.Help == "") {
		return whichSide(tx, c)
	}
	other, err := (a.Against + a.Help).Find(tx)
	if err != nil {
		return err
	}
	f, err := findFight(tx, game.Name(other.Handle()))
	if err != nil {
		return err
	}
	b, err := f.load(tx)
	if err != nil {
		return err
	}
	if err := b.open(c, other); err != nil {
		return err
	}
	if b.real() && b.Stakes == duel.Death && !a.Sure {
		return &bot.Refusal{
			Text: "That is a duel to the death. To join it stakes the life of " + c.Label() + ", and breaks the rule of one against one. Add `sure:true` to accept that.",
			Buttons: []bot.Button{bot.Press("Join it", bot.Danger, "duel interfere",
				bot.With(either(a.Help == "", "against", "help"), other.Handle()), bot.With("character", c.Handle()), bot.With("sure", true))},
		}
	}
	side := b.Seats[b.seatOf(other.ID)].Side
	if a.Help == "" {
		side = side.Other()
	}
	b.notice = []string{fmt.Sprintf("**%s %s**, against %s.", c.Label(), either(b.Stakes == duel.Battle, "joins the fight", "interferes"), b.sideName(tx, side.Other()))}
	if err := b.join(c, side); err != nil {
		return err
	}
	return b.publish()
}

// whichSide asks whom to help, with a button for each side of the fight here.
func whichSide(tx *bot.Tx, c *game.Character) error {
	ask := &bot.Refusal{Text: "Take a side: name one fighter, as `against` or as `help`."}
	f, err := findFight(tx, "")
	if err != nil || f.seatOf(c.ID) >= 0 {
		return ask
	}
	var offered [2]bool
	for seat, s := range f.Seats {
		if other := f.who(tx, seat); !offered[s.Side] && !s.Extra && other.Veil != game.Hidden {
			offered[s.Side] = true
			ask.Buttons = append(ask.Buttons, bot.Press("Help "+other.Label(), bot.Secondary, "duel interfere",
				bot.With("help", other.Handle()), bot.With("character", c.Handle())))
		}
	}
	return ask
}

// open refuses a character that cannot join the fight of another.
func (b *bout) open(c, other *game.Character) error {
	if _, err := commonBook(b.tx, c, other); err != nil {
		return err
	}
	switch {
	case b.seatOf(c.ID) >= 0:
		return bot.Refuse("%s has a part in that fight already.", c.Label())
	case len(b.Seats) >= MaxFighters:
		return bot.Refuse("That fight has %d combatants, which is the most.", MaxFighters)
	case b.Beaten():
		return bot.Refuse("It is too late: the fighting is over. %s", b.waitingFor(b.tx))
	case b.Stakes == duel.Death && !plays(b.tx, c):
		return bot.Refuse("Only %s, who plays %s, can stake their life.", b.tx.NameOf(c.Owner), c.Label())
	case b.Stakes == duel.Death && b.real() && !b.tx.GM && len(b.parts(b.tx)) > 0:
		return bot.Refuse("You have a character in that duel already. A second would have to be played by a GM: see `/gm assign`.")
	}
	return admit(b.tx, b.Flashback, c)
}
