package dice

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// pool reads dice and their operators, or returns nil if none come next.
func (p *parser) pool() *pool {
	if edge := p.edgeWord(); edge != level {
		d := &pool{count: 1, sides: 20}
		p.giveEdge(d, edge)
		return d
	}
	start := p.pos
	count, counted := p.digits()
	if p.skipSpace(); p.at(0) != 'd' || !p.atDice() {
		p.pos = start
		return nil
	}
	if p.take("d"); !counted {
		count = 1
	}
	d := &pool{count: count}
	switch {
	case p.take("%"):
		d.sides = 100
	case p.take("f"):
		d.sides, d.fate = 3, true
	default:
		d.sides, _ = p.digits()
	}
	for p.operator(d) {
	}
	return d
}

// spacedOperator tells an operator after a space from the start of a comment.
var spacedOperator = regexp.MustCompile(`^([kdp][hl]\b|(k|[kdp][hl]|r[ro]?|e|m[ia]|min|max|cs|f)[<>=]*\d)`)

// operator reads one operator into d, and reports whether there was one.
func (p *parser) operator(d *pool) bool {
	start := p.pos
	p.skipSpace()
	attached := p.pos == start
	if !isLetter(p.at(0)) && (!attached || strings.IndexByte("!<>=", p.at(0)) < 0) {
		p.pos = start
		return false
	}
	if edge := p.edgeWord(); edge != level {
		if d.count == 1 || attached {
			p.giveEdge(d, edge)
			return true
		}
	} else if (attached || spacedOperator.MatchString(p.rest())) &&
		(p.rankOperator(d) || p.faceOperator(d) || p.bareCount(d)) {
		return true
	}
	if p.err == nil {
		p.pos = start
	}
	return false
}

// rankOperator reads the operators that keep and drop dice.
func (p *parser) rankOperator(d *pool) bool {
	var r rank
	switch letter, next := p.at(0), p.at(1); {
	case letter != 'k' && letter != 'd' && letter != 'p':
		return false
	case next == 'h' || next == 'l':
		r = rank{keep: letter == 'k', high: next == 'h'}
		p.pos += 2
	case next == '<' || next == '>' || next == '=', letter == 'p' && isDigit(next):
		if p.pos++; letter == 'k' {
			d.keepIf = append(d.keepIf, p.requiredSelector())
		} else {
			d.dropIf = append(d.dropIf, p.requiredSelector())
		}
		return true
	case letter == 'k', isDigit(next):
		r = rank{keep: letter == 'k', high: letter == 'k'}
		p.pos++
	default:
		return false
	}
	n, found := p.digits()
	if r.n = n; !found {
		r.n = 1
	}
	d.ranks = append(d.ranks, r)
	return true
}

// faceOperator reads the operators that look at one die at a time.
func (p *parser) faceOperator(d *pool) bool {
	switch {
	case p.take("ro"):
		d.rerollOnce = append(d.rerollOnce, p.selector(d.lowest()))
	case p.take("rr", "r"):
		d.reroll = append(d.reroll, p.selector(d.lowest()))
	case p.take("!", "e"):
		d.compound = p.take("!") || d.compound
		d.explode = append(d.explode, p.selector(d.highest()))
	case p.take("min", "mi"):
		d.floor = p.bound()
	case p.take("max", "ma"):
		d.ceiling = p.bound()
	case p.take("cs"):
		d.success = append(d.success, p.requiredSelector())
	case p.take("f"):
		d.failure = append(d.failure, p.requiredSelector())
	default:
		return false
	}
	return true
}

// bareCount reads the >=8 of 6d10>=8, which counts successes, and leaves the
// >=7 of 2d6>=7, which no one die could meet, to be the total's target. So is
// the comparison after a single die, or after other terms that are summed.
func (p *parser) bareCount(d *pool) bool {
	relation := p.relation()
	n, found := p.digits()
	t := Test{relation, n}
	from, to := d.window(d.count)
	splits := t.passesAny(d.lowest(), d.highest()) && !t.passesAll(d.lowest(), d.highest())
	counting := slices.ContainsFunc(p.expr.pools, (*pool).counts)
	if relation == "" || !found || !splits || d.counts() || !counting && (to-from < 2 || p.terms > 0) {
		return false
	}
	d.success = append(d.success, t)
	return true
}

// selector reads 6, >4 or <=2, or else selects the given face.
func (p *parser) selector(otherwise int) Test {
	if c := p.at(0); isDigit(c) || c == '<' || c == '>' || c == '=' {
		return p.requiredSelector()
	}
	return Test{Equal, otherwise}
}

func (p *parser) requiredSelector() Test {
	relation := p.relation()
	if relation == "" {
		relation = Equal
	}
	return Test{relation, p.operand()}
}

func (p *parser) bound() int {
	n := p.operand()
	if n < 1 || n > MaxSides {
		p.fail(fmt.Errorf("mi and ma take a face from 1 to %d", MaxSides))
	}
	return n
}

// operand reads the number that an operator needs.
func (p *parser) operand() int {
	n, found := p.digits()
	if !found {
		word := strings.LastIndexAny(p.plain[:p.pos], " +-*/(") + 1
		p.fail(fmt.Errorf("a number must follow “%s”; put a space before any comment", p.text(word, p.pos)))
	}
	return n
}

// edge is advantage or disadvantage.
type edge int

const (
	level edge = iota
	advantage
	disadvantage
)

func (p *parser) edgeWord() edge {
	if !isLetter(p.at(0)) || !isLetter(p.at(2)) {
		return level
	}
	switch {
	case p.takeWord("adv", "advantage", "with adv", "with advantage"):
		return advantage
	case p.takeWord("dis", "disadv", "disadvantage", "with dis", "with disadvantage"):
		return disadvantage
	}
	return level
}

// leadingEdge reads the adv of "adv d20+5", but not that of "adv+5", which
// stands for the dice themselves.
func (p *parser) leadingEdge() edge {
	start := p.pos
	p.skipSpace()
	e := p.edgeWord()
	if p.skipSpace(); e == level || !p.atDice() {
		p.pos = start
		return level
	}
	return e
}

// edge returns the edge that comes next, or else the one already read.
func (p *parser) edge(already edge) edge {
	start := p.pos
	p.skipSpace()
	e := p.edgeWord()
	switch {
	case e == level:
		p.pos = start
		return already
	case already != level:
		p.fail(errEdge)
	}
	return e
}

var errEdge = errors.New("adv or dis goes once, with a single die: d20+5 adv; for more dice write 3d6kh2 or 3d6kl2")

// edgeDie returns the die that an edge on the whole roll belongs to: its first
// d20, or else its first dice.
func (e *Expr) edgeDie() *pool {
	if len(e.pools) == 0 {
		return nil
	}
	return e.pools[max(0, slices.IndexFunc(e.pools, func(d *pool) bool { return d.sides == 20 }))]
}

func (p *parser) giveEdge(d *pool, e edge) {
	if d == nil || d.count != 1 || len(d.ranks) > 0 {
		p.fail(errEdge)
		return
	}
	d.count, d.ranks = 2, []rank{{keep: true, high: e == advantage, n: 1}}
	d.compound = len(d.explode) > 0 // each of the two tries keeps its own explosions
}
