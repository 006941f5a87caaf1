package faith

import (
	"slices"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/mystara"
)

// The states by which congregations are indexed.
const (
	Pending   = "pending"
	Living    = "living"
	Dormant   = "dormant" // no year turns for it
	Disbanded = "disbanded"
)

// MaxPlace is the most characters in the name of an area or a plane.
const MaxPlace = 80

// Congregation is the record of one congregation.
type Congregation struct {
	bot.Meta
	rules.Congregation
	Name     string    `json:"name"`
	Area     string    `json:"area,omitempty"`
	PatronID bot.ID    `json:"patron"`
	Pending  bool      `json:"pending,omitempty"`
	Shelved  bool      `json:"shelved,omitempty"` // by a GM
	Heard    bot.Where `json:"heard,omitzero"`    // where its patron last asked something of the GMs

	// These follow the patron, for queries to select by.
	Owner    bot.ID `json:"owner,omitempty"`
	Hidden   bool   `json:"hidden,omitempty"`
	Orphaned bool   `json:"orphaned,omitempty"` // its patron is out of play

	corrected rules.Outcome // what followed from this command's /gm set
}

// Congregations keeps a campaign's congregations.
var Congregations = bot.NewKind[Congregation]("congregation", bot.Discreet)

// Index implements [bot.Indexed].
func (c *Congregation) Index() bot.Index {
	return bot.Index{Name: c.Name, Owner: c.Owner, Parent: c.PatronID, State: c.State(), Secret: c.Hidden}
}

// State returns one of the states by which congregations are indexed.
func (c *Congregation) State() string {
	switch {
	case c.Pending:
		return Pending
	case c.Disbanded:
		return Disbanded
	case c.Shelved || c.Orphaned:
		return Dormant
	}
	return Living
}

// Follow takes on the patron's player, veil and fate.
func (c *Congregation) Follow(patron *game.Character) {
	c.PatronID, c.Owner = patron.ID, patron.Owner
	c.Hidden, c.Orphaned = patron.Veil == game.Hidden, patron.State() != game.StateActive
}

// Label returns the name for a card.
func (c *Congregation) Label() string { return bot.Escape(c.Name) }

// Validate implements [bot.Validator].
func (c *Congregation) Validate() error {
	if err := bot.ValidateName(c.Name); err != nil {
		return err
	}
	if err := c.Congregation.Validate(); err != nil {
		return bot.Refuse("That would not be a legal congregation: %s.", bot.Escape(err.Error()))
	}
	return nil
}

// Alive refuses a congregation for which no year turns.
func (c *Congregation) Alive() error {
	switch c.State() {
	case Pending:
		return bot.Refuse("%s is waiting for a GM's approval. A GM gives it with `/gm approve`.", c.Label())
	case Disbanded:
		return bot.Refuse("%s disbanded in %s. `/congregation history` tells its story.", c.Label(), bot.YearName(c.Ended))
	case Dormant:
		return bot.Refuse("%s is dormant: its patron is out of play, or a GM has set `dormant`. `/gm set` can change either.", c.Label())
	}
	return nil
}

// Waits implements [bot.Waiter].
func (c *Congregation) Waits(*bot.Tx) []bot.Wait {
	venue := bot.Venue{Where: c.Heard}
	if c.Pending {
		return []bot.Wait{{ID: c.ID, Sort: bot.Approval, What: "the founding of " + c.Label(), Venue: venue}}
	}
	var waits []bot.Wait
	if c.State() == Living && len(c.Now.Awaiting()) > 0 {
		waits = append(waits, bot.Wait{ID: "rule-" + c.ID, Sort: bot.Ruling, What: "a ruling for " + c.Label() + " (`/year status`)", Venue: venue})
	}
	if c.State() == Living && len(c.Now.Unanswered()) > 0 && c.Owner != "" {
		waits = append(waits, bot.Wait{ID: "tend-" + c.ID, Sort: bot.Chance, Member: c.Owner, What: "events at " + c.Label() + " (`/year status`)"})
	}
	return waits
}

// Flock is a congregation together with its patron.
type Flock struct {
	*Congregation
	Patron Patron
}

// Flock finds the congregation's patron.
func (c *Congregation) Flock(tx *bot.Tx) (Flock, error) {
	if character := game.Characters.Get(tx, c.PatronID); character != nil {
		if p, ok := PatronOf(tx, character); ok {
			c.Follow(character)
			return Flock{c, p}, nil
		}
	}
	return Flock{}, bot.Refuse("The patron of %s is no longer in the campaign.", c.Label())
}

// Rules returns the flock as the rules take it. They change it in place.
func (f Flock) Rules() rules.Flock {
	return rules.Flock{Congregation: &f.Congregation.Congregation, Patron: &f.Patron.Standing.Patron}
}

// Save stores the congregation and its patronage.
func (f Flock) Save(tx *bot.Tx) {
	tx.Save(f.Congregation)
	f.Patron.Save(tx)
}

// Flocks returns the congregations that q selects, with their patrons.
func Flocks(tx *bot.Tx, q bot.Query) []Flock {
	var flocks []Flock
	for _, c := range Congregations.All(tx, q) {
		if f, err := c.Flock(tx); err == nil {
			flocks = append(flocks, f)
		}
	}
	return flocks
}

// AllLiving returns every congregation for which the year turns.
func AllLiving(tx *bot.Tx) []Flock {
	Patronages.All(tx, bot.Query{}) // one query in place of one each
	all := Flocks(tx, bot.Query{States: []string{Living, Dormant}})
	return slices.DeleteFunc(all, func(f Flock) bool { return f.State() != Living })
}

// NoteOrphans saves the congregations that [AllLiving] found to have lost their
// patrons, as in a fight, so that they wait for nothing more.
func NoteOrphans(tx *bot.Tx) {
	for _, listed := range Congregations.List(tx, bot.Query{States: []string{Living}}) {
		if c := Congregations.Get(tx, listed.ID); c.Orphaned {
			tx.Save(c)
		}
	}
}

// ByPatron groups flocks by their patrons, in order of first appearance.
func ByPatron(flocks []Flock) [][]Flock {
	var groups [][]Flock
	place := map[bot.ID]int{}
	for _, f := range flocks {
		i, known := place[f.PatronID]
		if !known {
			i, place[f.PatronID], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}
