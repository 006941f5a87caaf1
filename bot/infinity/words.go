package infinity

import (
	"fmt"
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/infinity"
)

// namesOf lists what name says of each item.
func namesOf[T any, S ~string](items []T, name func(T) S) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = string(name(item))
	}
	return names
}

func itself[T any](item T) T { return item }

// pickFrom is [bot.Pick] among items that have names.
func pickFrom[T any, S ~string](what, typed string, items []T, name func(T) S) (found T, err error) {
	names := namesOf(items, name)
	picked, err := bot.Pick(what, typed, names)
	if err != nil {
		return found, err
	}
	return items[slices.Index(names, picked)], nil
}

// when returns the text if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// filled drops the empty texts.
func filled(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func dotted(parts ...string) string { return strings.Join(filled(parts...), " · ") }

// labelled starts a line with a bold label, unless there is nothing to say.
func labelled(label, text string) string { return when(text != "", "**"+label+":** "+text) }

// sums shows a character's roll after a colon, to those who may see their numbers.
func sums(c *game.Character, text string) string { return c.Veiled(": "+text, "") }

func checkText(check rules.Check) string { return fmt.Sprintf("%s against %d", check.Roll, check.DC) }

func verdict(check rules.Check) string {
	if check.Passed() {
		return "**Success.**"
	}
	return "**Failure.**"
}

func turnsText(turns int) string { return (bot.Minutes(turns) * bot.Minutes(rules.Turn)).Span() }

func spanText(m rules.Minutes) string { return bot.Minutes(m).Span() }

// aidText tells the treatment of one wound.
func aidText(medic, patient *game.Character, aid rules.Aid) string {
	return medic.Veiled(aid.Roll.String()+". ", "") +
		patient.Veiled(fmt.Sprintf("%s regains %d HP.", patient.Label(), aid.Healed), patient.Label()+" looks better.") +
		when(aid.Stabilized, " The bleeding stops.") + when(aid.Woke, " **They come round.**")
}

func whom(medic, patient *game.Character) string {
	if medic == patient {
		return "themself"
	}
	return patient.Label()
}
