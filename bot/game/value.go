package game

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"quickening/bot"
	"quickening/rules/dice"
)

// Valued is a sheet whose numbers can be named in dice, as in "d20+str".
type Valued interface {
	// Values gives each name the number that the book would add to a roll.
	// Its player may read them all.
	Values() []dice.Mod
}

// Notation reads dice that may name the values of one character, who is not
// looked for until they do.
type Notation struct {
	// Find returns the character.
	Find func() (*Character, error)
	// Used is that character, once a value of theirs has been read.
	Used *Character

	values []dice.Mod
	err    error
}

// Parse reads dice notation, or refuses it.
func (n *Notation) Parse(text string) (*dice.Expr, error) {
	expr, err := dice.Parse(text, n.lookup)
	if err == nil {
		return expr, nil
	}
	why := bot.Escape(err.Error()) + "."
	if unknown, ok := errors.AsType[*dice.UnknownNameError](err); ok {
		why += " " + n.advice(unknown.Name)
	}
	return nil, bot.Refuse("I cannot roll %s: %s", bot.Quote(text), why)
}

// Sums is [dice.Result.Markdown], with the labels as the caller's own words.
func (n *Notation) Sums(tx *bot.Tx, result dice.Result, room int) string {
	return result.Markdown(func(text string) string {
		if slices.ContainsFunc(n.values, func(value dice.Mod) bool { return value.Why == text }) {
			return bot.Escape(text)
		}
		return tx.Authored(tx.Member().ID, bot.Escape(text), "…")
	}, room)
}

// Veiled marks a roll's sums as [Character.Veiled] does, if they show a sheet's values.
func (n *Notation) Veiled(sums string, result dice.Result) string {
	if n.Used == nil {
		return sums
	}
	return n.Used.Veiled(sums, result.Markdown(bot.Escape, 0))
}

// lookup takes a whole name, or the beginning of only one.
func (n *Notation) lookup(name string) (dice.Mod, bool) {
	var c *Character
	if c, n.err = n.Find(); n.err != nil {
		return dice.Mod{}, false
	}
	if sheet, ok := c.Sheet.(Valued); ok && n.values == nil {
		n.values = sheet.Values()
	}
	const shortest = 3
	found := n.matches(name)
	if len(found) != 1 || (len(name) < shortest && valueKey(found[0].Why) != valueKey(name)) {
		return dice.Mod{}, false
	}
	n.Used = c
	return found[0], true
}

func (n *Notation) matches(name string) (found []dice.Mod) {
	want := valueKey(name)
	for _, value := range n.values {
		if key := valueKey(value.Why); key == want {
			return []dice.Mod{value}
		} else if strings.HasPrefix(key, want) {
			found = append(found, value)
		}
	}
	return found
}

// valueKey reduces a name to its letters and digits, so that "move_silently"
// and "MoveSilently" are one.
func valueKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, bot.Fold(name))
}

func (n *Notation) advice(name string) string {
	const most = 12
	usage := "Write dice like `d20+5` or `4d6kh3`, with any comment after a `#`."
	if refusal, ok := errors.AsType[*bot.Refusal](n.err); ok {
		return usage + " For a value on a sheet: " + refusal.Text
	}
	values := n.matches(name)
	if len(values) == 0 {
		values = n.values
	}
	if len(values) == 0 {
		return usage
	}
	var names []string
	for _, value := range values[:min(len(values), most)] {
		names = append(names, bot.Escape(value.Why))
	}
	return usage + " The sheet's values include " + bot.List(names, "and") + "."
}
