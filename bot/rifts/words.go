package rifts

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/rifts"
)

func texts[S ~string](values []S) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = string(v)
	}
	return names
}

// capital starts a word with a capital letter.
func capital[S ~string](word S) string {
	_, size := utf8.DecodeRuneInString(string(word))
	return strings.ToUpper(string(word[:size])) + string(word[size:])
}

// filled drops the empty texts.
func filled(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func dotted(parts ...string) string { return strings.Join(filled(parts...), " · ") }

// when returns the text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func seconds(m bot.Minutes) rules.Span { return rules.Span(m) * rules.Minute }

// spanText writes a span in melees up to a minute, and otherwise rounded up to minutes.
func spanText(span rules.Span) string {
	if span <= rules.Minute {
		return bot.Count((span+rules.Melee-1)/rules.Melee, "melee")
	}
	return bot.Minutes((span + rules.Minute - 1) / rules.Minute).Span()
}

func damageText(w rules.Weapon) string { return w.Damage.String() + when(w.Tenfold, "×10") }

func rangeText(g rules.Range) string {
	return fmt.Sprintf("**%s yards** (%s: %d + %d, × %d)", bot.Number(g.Yards()), g.Roll.Spec, g.Roll.Faces[0], g.Roll.Faces[1], g.Times)
}

// sum shows a character's roll after a colon, to those who may see their numbers.
func sum(c *game.Character, roll string) string { return c.Veiled(": "+roll, "") }

func saveText(c *game.Character, save rules.Save) string {
	return sum(c, fmt.Sprintf("%s, needing %d", save.Roll, save.Target))
}

func verdict(made bool, yes, no string) string {
	if made {
		return yes
	}
	return no
}

func lifeText(life rules.Life, mortal bool) string {
	switch life {
	case rules.Unconscious:
		return "unconscious"
	case rules.Lifeless:
		return verdict(mortal, "at death's door", "dead, for now")
	case rules.Gone:
		return "dead"
	}
	return ""
}

func chargeText(c *game.Character, d6 int) string {
	return fmt.Sprintf("⚡ Sparks run along the blade of **%s**%s.", c.Label(),
		sum(c, fmt.Sprintf("+%dd6 for %d melees, for %d PPE", d6, rules.ChargeMelees, d6*rules.ChargeCost)))
}

func manipulationText(c, victim *game.Character, m rules.Manipulation) string {
	text := fmt.Sprintf("**%s** uses Bio-Manipulation%s.\n%s tries to resist%s. ",
		c.Label(), c.Veiled(fmt.Sprintf(" (%d PPE)", rules.ManipulationCost), ""), victim.Label(), saveText(victim, m.Save))
	if m.Save.Made() {
		return text + "Resisted."
	}
	return text + fmt.Sprintf("**%s**%s, for up to %s minutes.", capital(m.Affliction), penaltyText(m.Affliction), m.Minutes)
}

func penaltyText(affliction rules.EffectKind) string {
	return when(affliction.Penalty() > 0, fmt.Sprintf(" (-%d)", affliction.Penalty()))
}

// passageLines tells what time did to a character.
func passageLines(c *game.Character, p rules.Passage) []string {
	var lines []string
	if gains := filled(when(p.MDC > 0, bot.Number(p.MDC)+" MDC"), when(p.PPE > 0, bot.Number(p.PPE)+" PPE")); len(gains) > 0 {
		line := fmt.Sprintf("%s regains %s%s.", c.Label(), bot.List(gains, "and"), regenerationText(p))
		lines = append(lines, c.Veiled(line, when(p.MDC > 0, c.Label()+" heals.")))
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
			lines = append(lines, c.Veiled(fmt.Sprintf("The %s's power leaves %s.", capital(kind), c.Label()), ""))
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
