package collective

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/collective"
)

var (
	statNames  = []string{"Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"}
	groupNames = []string{"warrior", "rogue", "physical-psionics", "wizard", "priest", "mental-psionics"}
	saveNames  = []string{"P save", "M save"}
)

func names[T fmt.Stringer](all []T) []string {
	texts := make([]string, len(all))
	for i, one := range all {
		texts[i] = one.String()
	}
	return texts
}

// joined joins the parts that are not empty.
func joined(between string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), between)
}

// signed writes "+2 iTH", or nothing for 0.
func signed(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d %s", n, what)
}

// six writes something for each ability score.
func six(format string, of func(rules.Stat) int) string {
	var parts []string
	for stat := rules.Str; stat <= rules.Chr; stat++ {
		parts = append(parts, fmt.Sprintf("%s "+format, stat, of(stat)))
	}
	return strings.Join(parts, " · ")
}

// mxp writes experience in millions, to the nearest thousand below.
func mxp(xp int64) string {
	fraction := strings.TrimRight(fmt.Sprintf(".%03d", xp%rules.MXP/1000), "0")
	return bot.Number(xp/rules.MXP) + strings.TrimSuffix(fraction, ".")
}

func divisor(race rules.Race) string {
	return strconv.FormatFloat(float64(race.Traits().XPDivisor)/10, 'f', -1, 64)
}

// refusal words an error of the rules for a user.
func refusal(c *game.Character, err error, wayOut string) error {
	if err == nil {
		return nil
	}
	return bot.Refuse("%s", joined(" ", fmt.Sprintf("%s cannot do that: %s.", c.Label(), bot.Escape(err.Error())), wayOut))
}

// conditionText writes "Bound for 2 rounds (helpless, -2 saves)".
func conditionText(c rules.Condition) string {
	text := bot.Escape(c.Name) + " for " + bot.Count(c.Rounds, "round")
	helpless := ""
	if c.Helpless {
		helpless = "helpless"
	}
	if effects := joined(", ", helpless, signed(c.ToHit, "iTH"), signed(c.Saves, "saves"), signed(c.GR, "GR")); effects != "" {
		text += " (" + effects + ")"
	}
	return text
}

func stateText(state rules.State) string {
	return [...]string{"", "spent, and unable to attack", "unconscious and bleeding", "dead on this plane"}[state]
}

// changeText says where a loss or gain of ihp left a god, if that is news.
func changeText(c *game.Character, change rules.Change) string {
	switch {
	case sheetOf(c).Mortal():
	case change.State == rules.Dead:
		return fmt.Sprintf("💀 **%s is dead on this plane**%s.", c.Label(), c.Veiled(" for "+bot.Count(change.Years, "year"), ""))
	case change.State != rules.Able && change.To != change.From:
		return fmt.Sprintf("%s is **%s**.", c.Label(), stateText(change.State))
	case change.From <= 0 && change.To > 0:
		return c.Label() + " **rises**."
	}
	return ""
}

// passageLines tells what time did to a god, who was left with some ihp.
func passageLines(c *game.Character, p rules.Passage, ihp int) []string {
	var lines []string
	for _, name := range p.Ended {
		lines = append(lines, fmt.Sprintf("-# %s wears off %s.", bot.Escape(name), c.Label()))
	}
	switch {
	case p.Died:
		lines = append(lines, fmt.Sprintf("💀 **%s bleeds out**, and is dead on this plane for a year.", c.Label()))
	case p.Bled > 0:
		lines = append(lines, fmt.Sprintf("%s bleeds%s.", c.Label(), c.Veiled(fmt.Sprintf(", down to %d ihp", ihp), "")))
	}
	if p.Returned {
		lines = append(lines, fmt.Sprintf("🌅 **%s returns** to this plane, whole.", c.Label()))
	}
	return lines
}
