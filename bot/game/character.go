package game

import (
	"encoding/json"
	"fmt"

	"quickening/bot"
	"quickening/rules/duel"
)

// Veil is how much others see of a character.
type Veil string

// The veils.
const (
	Open   Veil = "open"
	Veiled Veil = "veiled" // others see a name, and words for wounds
	Hidden Veil = "hidden" // listed nowhere
)

// The states by which characters are indexed.
const (
	StateActive  = "active"
	StatePending = "pending"
	StateRetired = "retired"
	StateDead    = "dead"
)

// Character is someone in the game, of one book.
type Character struct {
	bot.Meta
	Name      string      `json:"name"`
	Book      string      `json:"book"`
	Owner     bot.ID      `json:"owner,omitempty"` // a member; empty for an NPC
	Veil      Veil        `json:"veil"`
	About     string      `json:"about,omitempty"`
	Portrait  string      `json:"portrait,omitempty"`   // see [bot.Speaker]
	PendingIn string      `json:"pending_in,omitempty"` // the channel where it awaits approval
	Retired   bool        `json:"retired,omitempty"`
	Fight     bot.ID      `json:"fight,omitempty"`     // the fight that it is in
	Automatic bool        `json:"automatic,omitempty"` // an NPC that plays itself
	Orders    duel.Orders `json:"orders,omitzero"`
	Sheet     Sheet       `json:"sheet"`
}

// Characters keeps a campaign's characters. Their Tag is the book's key.
var Characters = bot.NewKind[Character]("character", bot.Discreet)

// Index implements [bot.Indexed].
func (c *Character) Index() bot.Index {
	return bot.Index{Name: c.Name, Owner: c.Owner, Tag: c.Book, State: c.State(), Secret: c.Veil == Hidden}
}

// State returns one of the states by which characters are indexed.
func (c *Character) State() string {
	switch {
	case c.PendingIn != "":
		return StatePending
	case c.Sheet.Life() == Dead:
		return StateDead
	case c.Retired:
		return StateRetired
	}
	return StateActive
}

// Guard implements [bot.Guarded].
func (c *Character) Guard(truth bot.Record) {
	now := truth.(*Character)
	if c.Owner = now.Owner; c.Veil == Open || now.Veil == Hidden {
		c.Veil = now.Veil
	}
}

// Prepare implements [bot.Preparer].
func (c *Character) Prepare(tx *bot.Tx, book string) error {
	b := BookOf(tx, book)
	if b == nil {
		return fmt.Errorf("there is no book called %q", book)
	}
	c.Sheet = b.NewSheet()
	return nil
}

// Validate implements [bot.Validator].
func (c *Character) Validate() error {
	switch {
	case c.Sheet == nil:
		return bot.Refuse("%s has no sheet.", bot.Quote(c.Name))
	case c.Name == "" || c.Name != bot.Clean(c.Name, false) || len([]rune(c.Name)) > bot.MaxName:
		return bot.Refuse("%s is not a name of 1 to %d plain characters.", bot.Quote(c.Name), bot.MaxName)
	case c.Veil != Open && c.Veil != Veiled && c.Veil != Hidden:
		return bot.Refuse("The veil of %s must be open, veiled or hidden.", bot.Quote(c.Name))
	}
	if err := c.Sheet.Validate(); err != nil {
		return bot.Refuse("That would not be a legal sheet for %s: %s", c.Label(), err)
	}
	return nil
}

// Copy returns a character that shares nothing with c and cannot be saved.
func (c *Character) Copy(tx *bot.Tx) (*Character, error) {
	data, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	twin := &Character{}
	twin.ID = c.ID
	if err := twin.Prepare(tx, c.Book); err != nil {
		return nil, err
	}
	return twin, json.Unmarshal(data, twin)
}

// Subject names the character for the journal. Unlike Ref it also serves a copy.
func (c *Character) Subject() bot.Ref { return Characters.Ref(c.ID) }

// NPC reports whether the GMs own the character.
func (c *Character) NPC() bool { return c.Owner == "" }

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

// Concealed marks text that shows that the character exists.
func (c *Character) Concealed(text string) string {
	if c.Veil != Hidden || text == "" {
		return text
	}
	return bot.Secret(text, "", c.Owner)
}

// Readable reports whether the caller may see the sheet.
func (c *Character) Readable(tx *bot.Tx) bool { return c.Veil == Open || tx.Owns(c.Owner) }

// InPlay refuses a character that is unapproved, retired or dead.
func (c *Character) InPlay() error {
	switch c.State() {
	case StatePending:
		return bot.Refuse("%s is waiting for a GM's approval. A GM gives it with `/gm approve`.", c.Label())
	case StateDead:
		return bot.Refuse("%s is dead. `/character create` makes someone new.", c.Label())
	case StateRetired:
		return bot.Refuse("%s has retired. A GM can bring them back with `/gm set field:retired value:off`.", c.Label())
	}
	return nil
}

// Free refuses a character that is not in play, or is in a fight.
func (c *Character) Free() error {
	if c.Fight != "" {
		return bot.Refuse("%s is in a fight, which must end first. `/duel status` shows it.", c.Label())
	}
	return c.InPlay()
}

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

// Changed checks and saves a character changed outside a fight's moves, and lets a fight
// that it is in take note. Call it after replying.
func (c *Character) Changed(tx *bot.Tx) error {
	if err := c.Validate(); err != nil {
		return err
	}
	tx.Save(c)
	for _, watcher := range bot.Each[Watcher](tx) {
		if err := watcher.CharacterChanged(tx, c); err != nil {
			return err
		}
	}
	return nil
}

// Fields returns all that can be set on the character.
func (c *Character) Fields(tx *bot.Tx) bot.Fields {
	const maxAbout = 500
	name := bot.Field{Name: "name", Help: "What they are called", Get: func() string { return c.Name }}
	name.Set = func(text string) error {
		c.Name = text
		return Characters.CheckName(tx, text, c.ID)
	}
	fields := append(c.Sheet.Fields(tx, c),
		name.ForPlayer(),
		bot.TextField("about", "A few words of description", &c.About, maxAbout).ForPlayer(),
		bot.ChoiceField("veil", "How much others see", &c.Veil, Open, Veiled, Hidden),
		bot.FlagField("retired", "Out of play", &c.Retired).Then(func() error {
			if c.Retired && c.Fight != "" {
				return c.Free()
			}
			return nil
		}))
	if c.NPC() {
		fields = append(fields, bot.FlagField("automatic", "Plays its own fights", &c.Automatic))
	}
	for _, annotator := range bot.Each[Annotator](tx) {
		fields = append(fields, annotator.SheetFields(tx, c)...)
	}
	return fields
}

// As returns the character's sheet as a T. It refuses, saying what the book
// lacks, if it is not one.
func As[T any](tx *bot.Tx, c *Character, lacks string) (T, error) {
	sheet, ok := c.Sheet.(T)
	if !ok {
		return sheet, bot.Refuse("%s is played under %s, which has no %s.", c.Label(), BookOf(tx, c.Book).Title(), lacks)
	}
	return sheet, nil
}
