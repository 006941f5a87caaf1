package faith

import (
	"quickening/bot"
)

// Approve implements [game.Approvable]. Only now is Devotion rolled.
func (c *Congregation) Approve(tx *bot.Tx, _ bot.ID) error {
	f, err := c.Flock(tx)
	if err != nil {
		return err
	}
	if err := f.Patron.InPlay(); err != nil {
		return err
	}
	roll := f.Rules().Found(tx.Dice, tx.Calendar().Now.Year())
	c.Pending = false
	f.Save(tx)

	card := bot.Card{Title: c.Label() + " is founded"}
	card.Addf("%s worship **%s**.", c.Whereabouts(), f.Patron.Label())
	card.Addf("Devotion, for a patron of %s rank: %s, **%s**.", f.Patron.Standing.Rank().Name, roll, c.Tier().Name)
	card.Add(f.IncomeLine(), c.ChampionsLine())
	card.Add("-# Gold, Power and events come as the GM turns the years with `/year advance`.")
	card.Buttons = []bot.Button{c.Button("Status", "congregation status")}
	f.Patron.Tell(tx, c.Heard, card, 0)
	return nil
}

// Reject implements [game.Approvable].
func (c *Congregation) Reject(tx *bot.Tx, _ bot.ID) error {
	f, err := c.Flock(tx)
	if err != nil {
		return err
	}
	var card bot.Card
	card.Addf("%s, the founding of **%s** was not approved. Talk it over with the GM, then `/congregation found` again.", tx.Ping(&card, c.Owner), c.Label())
	f.Patron.Tell(tx, c.Heard, card, 1)
	tx.Delete(c)
	return nil
}

// Button runs a command on the congregation.
func (c *Congregation) Button(label, path string) bot.Button {
	return bot.Press(label, bot.Secondary, path, bot.With("name", c.Handle()))
}
