package dice

import (
	"fmt"
	"regexp"
	"strings"
)

// strayNotation finds, in a comment that no # marks, what was probably meant
// to be rolled. Leaving that out would give a wrong total without a word.
var strayNotation = regexp.MustCompile(strings.Join([]string{
	`^(\d+\b|[)\]}<>=!%^.,&|]|[(\[] *[-+]?\d*d?\d+ *[-+)\]])`, // d20 5, d20 (2d6)
	`^(and |or |then )?\d*d(\d|%)`,                            // d20 d6
	`([-+*/,;]|\bplus|\bminus|\band) *\d*d(\d|%)`,             // d6 fire + d8 cold
	`[-+*] +\d+\b|(^|[ +])[-+*]\d+ *$|\+\d+ *$`,               // d6 fire + 2, d20 attack +5
	`[<>]=? *\d+ *$`,                        // d20 attack >= 15
	`\b(dis)?adv\b|advantage\)? *$|\(dis\)`, // d20 stealth (adv)
	`^(plus|minus|times) +\d`,
	`^(keep|drop) +(the +)?(high|low|best|worst|top|\d)|^reroll(ing)? +(\d|ones)|^explod(e|ing) *$`,
	spacedOperator.String(), // 2d20+5 kh1
}, "|"))

var closingEdge = regexp.MustCompile(` (adv|dis|with (dis)?advantage) *$`)

// comment reads whatever follows the dice, and returns the roll's edge, which
// may be the comment's last word.
func (p *parser) comment(e edge) edge {
	start, end := p.pos, len(p.plain)
	if p.skipSpace(); p.rest() == "" {
		return e
	}
	spaced := p.pos > start || p.plain[start-1] == ']'
	if p.take("#", "//") || spaced && p.take("! ") {
		p.expr.Comment = p.text(p.pos, end)
		return e
	}
	if !p.take(", ", ": ", "; ") && !spaced {
		p.unreadable()
		return e
	}
	if p.skipSpace(); p.atDashedComment() {
		p.take("--", "-")
		p.skipSpace()
	}
	start = p.pos
	if at := closingEdge.FindStringIndex(p.rest()); at != nil {
		end = start + at[0]
		p.pos = end
		e = p.edge(e)
	}
	p.expr.Comment = p.text(start, end)
	if strayNotation.MatchString(tag.ReplaceAllString(p.plain[start:end], "tag")) {
		p.fail(fmt.Errorf("“%s” looks like part of the roll, but is not where it can be rolled; "+
			"write it like 4d6kh3, d20+5 adv or d6[fire] + d8[cold] + 2, or put a # before it if it is a comment", p.expr.Comment))
	}
	return e
}

// atDashedComment tells the dash of "d20+5 - stealth check" from a minus. A
// dash before one word is a minus, so that a misspelt sheet value is refused.
func (p *parser) atDashedComment() bool {
	if p.at(0) != '-' || p.pos == 0 || p.plain[p.pos-1] != ' ' {
		return false
	}
	ahead := *p
	ahead.take("--", "-")
	if !ahead.take(" ") || ahead.atDice() || len(ahead.wordEnds()) < 2 {
		return false
	}
	ahead.name()
	return ahead.err != nil
}

// tag matches a comment that opens with a chat mention or emoji, whose < is
// no comparison.
var tag = regexp.MustCompile(`^<[@#:a][^ ]*>`)

func (p *parser) atTaggedComment() bool { return p.at(0) == '<' && tag.MatchString(p.rest()) }
