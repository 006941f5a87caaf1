package rifts

import (
	"errors"
	"fmt"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/rifts"
)

func (s *sheet) TimePasses(tx *bot.Tx, c *game.Character, span game.Span) []string {
	if span.InFight {
		return nil
	}
	s.Rested = false
	return passageLines(c, s.Pass(seconds(span.Length), rules.Resting, tx.Dice))
}

// Rest is spent in meditation. One who has had their rest but cannot act
// only comes round.
func (s *sheet) Rest(tx *bot.Tx, c *game.Character, span bot.Minutes) ([]string, error) {
	if s.Rested && !tx.GM {
		if errors.Is(s.Ready(), rules.ErrHelpless) {
			return append(passageLines(c, s.Recover(tx.Dice)), fmt.Sprintf("**%s** can act again, but has had their rest for now.", c.Label())), nil
		}
		return nil, bot.Refuse("%s has rested already. The next rest comes after a fight, or when a GM lets time pass.", c.Label())
	}
	s.Rested = true
	lines := []string{fmt.Sprintf("**%s** rests and meditates for %s.", c.Label(), span.Span())}
	lines = append(lines, passageLines(c, s.Pass(seconds(span), rules.Meditating, tx.Dice))...)
	return append(lines, c.Veiled(bot.Dotted(s.health(), s.energy(siteHere(tx))), "")), nil
}

const (
	harmNeck = "neck"
	harmSDC  = "sdc"
)

func (*sheet) Harms() []string { return []string{"mega-damage", harmNeck, harmSDC} }

func (s *sheet) Damage(_ *bot.Tx, c *game.Character, kind string, amount int) ([]string, error) {
	var note, what string
	if kind == harmSDC {
		note = fmt.Sprintf("-# It takes %d SDC to make one point of mega-damage.", rules.SDCPerMD)
		amount /= rules.SDCPerMD
	}
	switch {
	case amount < 0:
		what = "heals" + c.Veiled(fmt.Sprintf(" %d MDC", s.Heal(-amount)), "")
	case kind == harmNeck:
		what = fmt.Sprintf("takes %s MD to the neck", bot.Number(amount))
		note = bot.If(s.HurtNeck(amount), c.Veiled("-# That would sever a vulnerable neck. `/gm behead` takes the head.", ""))
	default:
		what = fmt.Sprintf("takes %s MD", bot.Number(amount))
		s.Hurt(amount)
	}
	state := lifeText(s.Sheet.Life(), s.Mortal)
	return []string{fmt.Sprintf("**%s** %s%s.", c.Label(), what, bot.If(state != "", ", and is **"+state+"**")), c.Veiled(s.health(), ""), note}, nil
}

func seconds(m bot.Minutes) rules.Span { return rules.Span(m) * rules.Minute }

// spanText writes a span in melees up to a minute, and otherwise rounded up to minutes.
func spanText(span rules.Span) string {
	if span <= rules.Minute {
		return bot.Count((span+rules.Melee-1)/rules.Melee, "melee")
	}
	return bot.Minutes((span + rules.Minute - 1) / rules.Minute).Span()
}

// passageLines tells what time did to a character.
func passageLines(c *game.Character, p rules.Passage) []string {
	var lines []string
	if gains := bot.Filled(bot.If(p.MDC > 0, bot.Number(p.MDC)+" MDC"), bot.If(p.PPE > 0, bot.Number(p.PPE)+" PPE")); len(gains) > 0 {
		line := fmt.Sprintf("%s regains %s%s.", c.Label(), bot.List(gains, "and"), regenerationText(p))
		lines = append(lines, c.Veiled(line, bot.If(p.MDC > 0, c.Label()+" heals.")))
	}
	if p.Woke {
		lines = append(lines, fmt.Sprintf("**%s** gasps and wakes.", c.Label()))
	}
	for _, kind := range p.Ended {
		switch {
		case kind == rules.Charged:
			lines = append(lines, fmt.Sprintf("The sparks die on the blade of %s.", c.Label()))
		case kind.Afflicts():
			lines = append(lines, fmt.Sprintf("%s is no longer %s.", c.Label(), kind))
		default:
			lines = append(lines, c.Veiled(fmt.Sprintf("The %s's power leaves %s.", bot.Capital(kind), c.Label()), ""))
		}
	}
	for _, limb := range p.Lost {
		lines = append(lines, fmt.Sprintf("It is too late for %s to reattach the %s.", c.Label(), bot.Escape(limb)))
	}
	return lines
}

func regenerationText(p rules.Passage) string {
	switch n := len(p.Regenerated); n {
	case 0:
		return ""
	case 1:
		return "; regeneration rolled " + p.Regenerated[0].String()
	default:
		total := 0
		for _, roll := range p.Regenerated {
			total += roll.Total
		}
		return fmt.Sprintf("; regeneration rolled %dd6 = **%d**", n*rules.RegenerationDice.Count, total)
	}
}
