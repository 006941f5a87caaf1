package dice

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Lookup finds a sheet value by a name as the player typed it, and returns it
// with its proper name.
type Lookup func(name string) (value Mod, found bool)

// UnknownNameError is a word where a number belongs that the Lookup did not
// know.
type UnknownNameError struct{ Name string }

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("“%s” is not dice, a number or a value on the sheet", e.Name)
}

// Parse reads dice notation, as docs/dice.md describes it. It calls lookup,
// which may be nil, only for text that names a value. Its errors are written
// for players and quote what they typed, so escape them as users' text.
func Parse(text string, lookup Lookup) (*Expr, error) {
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		return nil, fmt.Errorf("that is too long: the limit is %d characters", MaxLength)
	}
	p := parser{scanner: newScanner(text), lookup: lookup, expr: &Expr{Repeats: 1}}
	p.input()
	if p.err == nil {
		p.err = p.expr.check()
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.expr, nil
}

// ParseTarget reads a target on its own: "15", which means 15 or more, or a
// comparison such as "<=12".
func ParseTarget(text string) (Test, error) {
	s := newScanner(text)
	s.skipSpace()
	t := Test{Relation: s.relation()}
	if t.Relation == "" {
		t.Relation = AtLeast
		s.take("dc")
	}
	s.skipSpace()
	negative := s.take("-")
	n, found := s.digits()
	if t.N = n; negative {
		t.N = -n
	}
	if t.Relation == AtLeast {
		s.take("+")
	}
	if s.skipSpace(); !found || s.rest() != "" {
		return t, errors.New("a target is a whole number, such as 15, or a comparison, such as <=12")
	}
	if n > MaxTotal {
		return t, errTooLarge
	}
	return t, nil
}

// parser descends through the notation. The first failure is kept and skips
// the rest of the text, so that every loop ends without checking for it.
type parser struct {
	scanner
	lookup Lookup
	expr   *Expr
	terms  int // read so far
	err    error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.pos = len(p.plain)
}

// unreadable fails on whatever comes next.
func (p *parser) unreadable() {
	const shown = 24
	if p.skipSpace(); p.rest() == "" {
		p.fail(errors.New("the dice stop short; write them like d20+5, 2d6+3 or 4d6kh3"))
		return
	}
	next := p.text(p.pos, min(p.pos+shown, len(p.plain)))
	p.fail(fmt.Errorf("“%s” is not dice notation; write it like d20+5 or 4d6kh3, with any comment after a #", next))
}

func (p *parser) input() {
	p.skipSpace()
	p.repeats()
	edge := p.leadingEdge()
	p.expr.root = p.sum()
	edge = p.edge(edge)
	p.target()
	edge = p.comment(p.edge(edge))
	if edge != level && p.err == nil {
		p.giveEdge(p.expr.edgeDie(), edge)
	}
}

// repeats reads the 6 of 6#4d6, 6x4d6 or "6 4d6".
func (p *parser) repeats() {
	start := p.pos
	n, found := p.digits()
	if !found {
		return
	}
	times, spaced := p.take("x"), p.at(0) == ' '
	p.skipSpace()
	switch {
	case times && p.at(0) == '(':
		p.fail(fmt.Errorf("%dx could repeat or multiply; write %[1]d# to repeat, or %[1]d* to multiply", n))
	case spaced && !times && p.at(0) == 'd' && p.atDice():
		p.pos = start // "2 d6" is two dice
	case !times && p.take("#"), (times || spaced) && p.atDice():
		if p.expr.Repeats = n; n < 1 || n > MaxRepeats {
			p.fail(fmt.Errorf("a roll can be repeated from 1 to %d times", MaxRepeats))
		}
	default:
		p.pos = start
	}
}

func (p *parser) sum() *node {
	n := p.product()
	for {
		start := p.pos
		switch p.skipSpace(); {
		case p.take("+"):
			n = &node{kind: add, left: n, right: p.product()}
		case !p.atDashedComment() && p.take("-"):
			n = &node{kind: subtract, left: n, right: p.product()}
		default:
			p.pos = start
			return n
		}
	}
}

func (p *parser) product() *node {
	n := p.signed()
	for {
		start := p.pos
		switch p.skipSpace(); {
		case p.take("*"), p.takeTimes():
			n = &node{kind: multiply, left: n, right: p.signed()}
		case p.at(1) != '/' && p.take("/"):
			n = &node{kind: divide, left: n, right: p.signed()}
		default:
			p.pos = start
			return n
		}
	}
}

// takeTimes passes an x that multiplies, unlike one that begins a word.
func (p *parser) takeTimes() bool {
	return (!isLetter(p.at(1)) || p.at(1) == 'd' && isDigit(p.at(2))) && p.take("x")
}

func (p *parser) signed() *node {
	switch p.skipSpace(); {
	case p.take("+"):
		return p.signed()
	case p.take("-"):
		return &node{kind: negate, left: p.signed()}
	}
	n := p.term()
	p.terms++
	n.label = p.label()
	return n
}

func (p *parser) term() *node {
	if p.take("(") {
		n := &node{kind: group, left: p.sum()}
		if p.skipSpace(); p.rest() == "" {
			p.fail(errors.New("a ( is never closed; add the )"))
		} else if !p.take(")") {
			p.unreadable()
		}
		return n
	}
	if pool := p.pool(); pool != nil {
		p.expr.pools = append(p.expr.pools, pool)
		return &node{kind: diceTerm, pool: pool}
	}
	n, found := p.digits()
	if !found {
		return &node{value: p.name()}
	}
	if (p.at(0) == '.' || p.at(0) == ',') && isDigit(p.at(1)) {
		p.fail(errors.New("only plain whole numbers can be used; write 1000 for a thousand, and *3/2 for one and a half times"))
	}
	return &node{value: Mod{N: n}}
}

func (p *parser) label() string {
	start := p.pos
	if p.skipSpace(); !p.take("[") {
		p.pos = start
		return ""
	}
	return p.until(']')
}

// until returns the text before the closing character, and passes both.
func (p *parser) until(closing byte) string {
	length := strings.IndexByte(p.rest(), closing)
	if length < 0 {
		p.fail(fmt.Errorf("a %c is never closed; add the %c", p.plain[p.pos-1], closing))
		return ""
	}
	text := p.text(p.pos, p.pos+length)
	p.pos += length + 1
	return text
}

// name reads a sheet value: {any text}, or the longest run of words that the
// lookup knows.
func (p *parser) name() Mod {
	p.take("@", "$")
	if p.take("{") {
		name := p.until('}')
		value, found := p.find(name)
		if !found {
			p.fail(&UnknownNameError{name})
		}
		return value
	}
	ends := p.wordEnds()
	if len(ends) == 0 {
		p.unreadable()
		return Mod{}
	}
	for i := len(ends) - 1; i >= 0; i-- {
		if value, found := p.find(p.text(p.pos, ends[i])); found {
			p.pos = ends[i]
			return value
		}
	}
	p.fail(&UnknownNameError{p.text(p.pos, ends[0])})
	return Mod{}
}

func (p *parser) find(name string) (Mod, bool) {
	if p.lookup == nil || p.err != nil {
		return Mod{}, false
	}
	return p.lookup(name)
}

// wordEnds returns where each of the next few words ends.
func (p *parser) wordEnds() []int {
	const longestName = 4
	var ends []int
	for i := 0; isLetter(p.at(i)) && len(ends) < longestName; i++ {
		for c := p.at(i); isLetter(c) || isDigit(c) || c == '_' || c == '\''; c = p.at(i) {
			i++
		}
		if ends = append(ends, p.pos+i); p.at(i) != ' ' {
			break
		}
	}
	return ends
}

// target reads the ">= 14" or "DC 14" that the total is compared with.
func (p *parser) target() {
	start, pools := p.pos, len(p.expr.pools)
	p.skipSpace()
	if p.atTaggedComment() {
		p.pos = start
		return
	}
	relation := p.relation()
	if relation == "" {
		dc := p.take("dc", "vs dc", "vs. dc")
		if p.skipSpace(); !dc || !isDigit(p.at(0)) {
			p.pos = start
			return
		}
		relation = AtLeast
	}
	target := p.sum()
	if len(p.expr.pools) > pools {
		p.fail(errors.New("a target cannot have dice; for an opposed roll, subtract: d20+5 - (d20+3) > 0"))
		return
	}
	s, err := target.span()
	if err != nil {
		p.fail(err)
	}
	p.expr.Target = &Test{relation, int(s.lo)}
}
