// Package game holds what the features share: characters, places and time, and
// the interfaces through which a book serves the common commands.
//
// Methods that return []string return lines of a card. They pass every number
// of a character through [Character.Veiled], and the caller saves the character.
package game

import (
	"slices"

	"quickening/bot"
)

// Book is the feature of one rulebook. It may also be [Fighting], [Quickened],
// [Stocked], [Explained] and [bot.Tunable].
type Book interface {
	bot.Feature
	Key() string   // as in "/character create KEY"
	Title() string // "Highlander d20"
	// NewSheet returns a pointer to a blank sheet, for stored JSON to fill.
	NewSheet() Sheet
}

// Life says whether a character lives.
type Life string

// The states of life.
const (
	Alive Life = "alive"
	Down  Life = "down" // unconscious, or dead only for a while
	Dead  Life = "dead"
)

// Sheet is a character in the terms of its book, stored as JSON. It may also be
// a [Checker], [Powered], [Leveller], [Spender], [Rewarded], [Mortal],
// [Rester], [Fighter] and [Immortal].
type Sheet interface {
	// Summary is a few words for a list: "level 8, Quickening Level 6". It and
	// Lines are shown only to those who may see the sheet.
	Summary() string
	Lines(tx *bot.Tx, c *Character) []string
	Life() Life
	// Validate refuses, in words for a user, a sheet that the rules cannot run.
	Validate() error
	// Fields are for `/gm set`, and those marked ForPlayer for `/character edit`.
	// A `life` field, where a book has death, takes `alive` and `dead`.
	Fields(tx *bot.Tx, c *Character) bot.Fields
	// TimePasses returns only what is worth telling. The calendar already shows
	// the end of a span that moves it.
	TimePasses(tx *bot.Tx, c *Character, span Span) []string
}

// Check is a roll from a sheet.
type Check struct {
	Name  string // one of Checks
	DC    *int
	Bonus int
	With  string // as typed; usually one of CheckVariants
}

// Checker is a sheet that serves `/check` and `/gm call`.
type Checker interface {
	Checks(tx *bot.Tx, c *Character) []string
	// CheckVariants suggests values for Check.With, such as "action point".
	CheckVariants(name string) []string
	Check(tx *bot.Tx, c *Character, check Check) ([]string, error)
}

// PowerUse is a power used outside a fight.
type PowerUse struct {
	Name   string     // as typed; see [bot.Pick]
	Target *Character // nil if none was named. It may be of another book, and is saved too
	With   string     // as typed; usually one of PowerVariants
}

// Powered is a sheet that serves `/power`.
type Powered interface {
	// Powers lists what is known and running, for its owner.
	Powers(tx *bot.Tx, c *Character) []string
	Learnable(tx *bot.Tx, c *Character) []string
	// Learn takes the name as typed, and explains one that is out of reach.
	Learn(tx *bot.Tx, c *Character, name string) ([]string, error)
	Usable(tx *bot.Tx, c *Character) []string
	PowerVariants(tx *bot.Tx, c *Character, name string) []string
	Use(tx *bot.Tx, c *Character, use PowerUse) ([]string, error)
}

// Aspiring is a [Powered] sheet with much that it could learn.
type Aspiring interface {
	// Prospects lists what is within reach, and what the rest needs.
	Prospects() []string
}

// Leveller is a sheet whose levels a GM grants with `/character level`.
type Leveller interface {
	GainLevels(tx *bot.Tx, c *Character, levels int) ([]string, error)
}

// Spender is a sheet whose player spends earned points with `/character spend`.
type Spender interface {
	Spendable(tx *bot.Tx, c *Character) []string
	// Spend takes what to buy as typed; see [bot.Pick].
	Spend(tx *bot.Tx, c *Character, on string, amount int) ([]string, error)
}

// Rewarded is a sheet that serves `/gm award`.
type Rewarded interface {
	// Awards names what can be given, the usual one first: "resonance", "xp".
	Awards() []string
	Award(tx *bot.Tx, c *Character, what string, amount int) ([]string, error)
}

// Mortal is a sheet that serves `/gm damage`.
type Mortal interface {
	// Harms names the kinds of damage, the plain one first.
	Harms() []string
	// Damage heals if amount is negative.
	Damage(tx *bot.Tx, c *Character, kind string, amount int) ([]string, error)
}

// Rester is a sheet that serves `/rest`, which is refused in a fight.
type Rester interface {
	// Rest refuses a rest that is not earned, and otherwise passes its time.
	Rest(tx *bot.Tx, c *Character, span bot.Minutes) ([]string, error)
}

// Dated is a sheet that holds years of the campaign's calendar.
type Dated interface {
	// Redate moves them to a calendar that is so many years ahead.
	Redate(years int)
}

// ReadyMade is a character that a book offers to a new GM.
type ReadyMade struct {
	Name, About string
	Sheet       Sheet
}

// Stocked is a book that offers two ready-made NPCs.
type Stocked interface {
	ReadyMade(tx *bot.Tx) []ReadyMade
}

// Article explains one rule, feat or table for `/rules`.
type Article struct {
	Title string
	Lines []string
}

// Explained is a book with articles. It builds them when asked.
type Explained interface {
	Book
	Articles() []Article
}

// Guided is a book that is played with commands of its own, which `/help` names.
type Guided interface {
	Guide(gm bool) string
}

// Annotator is a feature that keeps something of its own about characters of
// any book, such as patronage.
type Annotator interface {
	// SheetLines adds to the sheet.
	SheetLines(tx *bot.Tx, c *Character) []string
	// SheetFields adds to `/gm set`. Each field saves its own record.
	SheetFields(tx *bot.Tx, c *Character) bot.Fields
}

// Watcher is a feature that must act on [Character.Changed], as a fight must.
type Watcher interface {
	CharacterChanged(tx *bot.Tx, c *Character) error
}

// Editable is a record that `/gm set` corrects.
type Editable interface {
	bot.Record
	bot.Indexed
	Fields(tx *bot.Tx) bot.Fields
}

// Correctable is an Editable other than a character.
type Correctable interface {
	Editable
	// Corrected checks and saves the record, and tells those who may know of
	// the change in line and of all that follows from it.
	Corrected(tx *bot.Tx, line string) error
}

// Editor is a feature with Correctable records.
type Editor interface {
	// MatchTargets is [bot.Kind.Match], and Target reads one of its results.
	MatchTargets(tx *bot.Tx, typed string) []bot.Listing
	Target(tx *bot.Tx, id bot.ID) Correctable
	SuggestTargets(tx *bot.Tx, typed string) []bot.Suggestion
}

// Approvable is a record that lists a [bot.Approval] among its waits. Each
// method ends that wait, saves or deletes the record, and says and logs so.
type Approvable interface {
	Approve(tx *bot.Tx, wait bot.ID) error
	Reject(tx *bot.Tx, wait bot.ID) error
}

// ApprovalButtons returns the GM's two answers to a [bot.Approval].
func ApprovalButtons(wait bot.ID) []bot.Button {
	what := bot.With("what", "#"+wait)
	return []bot.Button{
		bot.Press("Approve", bot.Primary, "gm approve", what),
		bot.Press("Reject", bot.Secondary, "gm approve", what, bot.With("reject", true)),
	}
}

// NeedsApproval reports whether what the caller makes must wait for a GM.
func NeedsApproval(tx *bot.Tx) bool { return !tx.GM && !tx.Settings().NoApproval }

// BookKeys lists the keys of the books, the default one first.
func BookKeys(tx *bot.Tx) []string {
	var keys []string
	for _, book := range bot.Each[Book](tx) {
		keys = append(keys, book.Key())
	}
	return keys
}

// BookOf returns the book with a key, or nil.
func BookOf(tx *bot.Tx, key string) Book {
	books := bot.Each[Book](tx)
	if i := slices.IndexFunc(books, func(b Book) bool { return b.Key() == key }); i >= 0 {
		return books[i]
	}
	return nil
}

// BookName is an option that names a book.
type BookName string

// Suggest implements [bot.Suggester].
func (BookName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	return bot.Matching(typed, BookKeys(tx))
}

// Book returns the named book, or else the campaign's, or else the first.
func (n BookName) Book(tx *bot.Tx) (Book, error) {
	if n == "" && tx.Campaign != nil {
		n = BookName(tx.Settings().Book)
	}
	books := bot.Each[Book](tx)
	for _, book := range books {
		if n == "" || bot.Fold(book.Title()) == bot.Fold(string(n)) {
			return book, nil
		}
	}
	key, err := bot.Pick("book", string(n), BookKeys(tx))
	return BookOf(tx, key), err
}
