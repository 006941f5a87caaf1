package game

import (
	"quickening/bot"
)

// Veil is how much others see of a character.
type Veil string

// The veils.
const (
	Open   Veil = "open"
	Veiled Veil = "veiled" // others see a name, and words for wounds
	Hidden Veil = "hidden" // listed nowhere
)

// Label returns the name for a card. To others, a hidden character is a stranger.
func (c *Character) Label() string {
	if c.Veil == Hidden {
		return bot.Secret(bot.Escape(c.Name), "A stranger", c.Owner)
	}
	return bot.Escape(c.Name)
}

// Veiled marks text that shows the character's numbers. Unless the character
// is open, all but its owner and the GMs read instead.
func (c *Character) Veiled(text, instead string) string {
	if c.Veil == Open {
		return text
	}
	return bot.Secret(text, instead, c.Owner)
}

// Sums shows a roll after a colon, to those who may see the character's numbers.
func (c *Character) Sums(roll string) string { return c.Veiled(": "+roll, "") }

// Concealed marks text that shows that the character exists.
func (c *Character) Concealed(text string) string {
	if c.Veil != Hidden || text == "" {
		return text
	}
	return bot.Secret(text, "", c.Owner)
}

// Readable reports whether the caller may see the sheet.
func (c *Character) Readable(tx *bot.Tx) bool { return c.Veil == Open || tx.Owns(c.Owner) }

// Unavailable passes on a refusal about the character, unless its cause may be
// something done in a private place that the caller knows nothing of.
func (c *Character) Unavailable(tx *bot.Tx, refusal error) error {
	if refusal != nil && tx.Outdated(c) {
		return bot.Refuse("%s cannot be found just now. Ask a GM.", c.Label())
	}
	return refusal
}

// Tell saves the character, and replies with and logs a card about it.
func (c *Character) Tell(tx *bot.Tx, topic bot.Topic, card bot.Card) {
	tx.Save(c)
	if c.Veil == Hidden {
		card = card.Only(c.Owner)
	}
	tx.Tell(topic, card, c.Ref())
}

// Announce posts news of the character, unless it is hidden or a throwaway copy.
func (c *Character) Announce(tx *bot.Tx, lines ...string) {
	if c.Veil != Hidden && Characters.Get(tx, c.ID) == c {
		tx.Announce(bot.Say(lines...))
	}
}

// Guard implements [bot.Guarded].
func (c *Character) Guard(truth bot.Record) {
	now := truth.(*Character)
	if c.Owner = now.Owner; c.Veil == Open || now.Veil == Hidden {
		c.Veil = now.Veil
	}
}
