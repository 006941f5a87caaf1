package highlander

import (
	"fmt"
	"slices"
	"strings"

	"quickening/bot"
	rules "quickening/rules/highlander"
)

// names returns a name for each item.
func names[T any](items []T, name func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = name(item)
	}
	return all
}

// pick returns the item whose name was typed; see [bot.Pick].
func pick[T any](what, typed string, items []T, name func(T) string) (item T, err error) {
	all := names(items, name)
	found, err := bot.Pick(what, typed, all)
	if err == nil {
		item = items[slices.Index(all, found)]
	}
	return item, err
}

func text[S ~string](s S) string { return string(s) }

// join puts a separator between the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(compact(parts), separator)
}

// compact returns the texts that are not empty.
func compact(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

// when returns words if they apply.
func when(applies bool, words string) string {
	if applies {
		return words
	}
	return ""
}

// labelled returns a line that lists items, or nothing if there are none.
func labelled(label string, items []string) string {
	return when(len(items) > 0, "**"+label+":** "+strings.Join(items, ", "))
}

var abilities = []rules.Stat{rules.Str, rules.Dex, rules.Con, rules.Int, rules.Wis, rules.Cha}

var saves = []rules.Stat{rules.Fortitude, rules.Reflex, rules.Will}

func abilityNames() []string { return names(abilities, rules.Stat.String) }

func skillNames() []string {
	return names(rules.Skills[:], func(k rules.Skill) string { return k.Name })
}

func abbreviation(ability rules.Stat) string { return ability.String()[:3] }

func lasting(length rules.Rounds) string {
	if length <= 3*rules.Minute {
		return bot.Count(length, "round")
	}
	return bot.Minutes((length + rules.Minute - 1) / rules.Minute).Span()
}

func rounds(span bot.Minutes) rules.Rounds { return rules.Rounds(span) * rules.Minute }

// gifts words what something adds to each stat.
func gifts(gives func(rules.Stat) int) []string {
	var parts []string
	for stat := range rules.Stat(len(rules.Gifts{})) {
		switch n := gives(stat); {
		case n == 0 || stat == rules.Finesse || stat == rules.PoisonProof:
		case stat == rules.EnergyDice:
			parts = append(parts, fmt.Sprintf("+%dd6 energy damage", n))
		default:
			parts = append(parts, fmt.Sprintf("%+d %s", n, stat))
		}
	}
	return parts
}

var effectNotes = map[rules.EffectKind]string{
	rules.Dazed:         "no action",
	rules.Distracted:    "no Dexterity or dodge against the next blow",
	rules.BeastTongued:  "speaks with one kind of animal",
	rules.Airless:       "cannot suffocate",
	rules.SpiritSighted: "sees and speaks to the dead",
	rules.Fleet:         "ten times the speed",
	rules.Exhausted:     "half speed",
}

// effectWords says what an effect does, and for how long.
func effectWords(e rules.Effect) string {
	parts := append(gifts(e.Gives), effectNotes[e.Kind])
	if e.Kind == rules.Remembering {
		parts = []string{bot.Count(e.N, "rank") + " in " + bot.Escape(e.On)}
	}
	return join(" ", join(", ", parts...), timeLeft(e))
}

func timeLeft(e rules.Effect) string {
	if e.Kind.Rule().Rest {
		return "until rested for " + lasting(e.Left)
	}
	return when(e.Left > 0, "for "+lasting(e.Left))
}

func needsWords(n rules.Needs) string {
	parts := []string{when(n.QL > 0, fmt.Sprintf("Quickening Level %d", n.QL)), when(n.Dark > 0, fmt.Sprintf("%d Dark Quickening", n.Dark))}
	for ability, score := range n.Scores {
		parts = append(parts, when(score > 0, fmt.Sprintf("%s %d", abbreviation(rules.Stat(ability)), score)))
	}
	return join(", ", append(parts,
		when(n.BaseAttack > 0, fmt.Sprintf("base attack +%d", n.BaseAttack)), n.Feat.String(),
		when(n.AnotherFeat, "another Quickening feat"),
		when(n.Rank.Ranks > 0, fmt.Sprintf("%d ranks in %s", n.Rank.Ranks, n.Rank.Skill)),
		when(n.Caster, "spells and a metamagic feat"), when(n.Psionic, "psionics and a metapsionic feat"))...)
}

// barWords follow a character's name in a refusal.
var barWords = map[rules.Bar]string{
	rules.Known:           "has that already. Pick another from the list that appears as you type.",
	rules.NoSlot:          "has no free feat slot. One comes with every third level and every third Quickening Level.",
	rules.Unlearned:       "has not learned that feat. `/power list` shows what is known and what is within reach.",
	rules.Helpless:        "is down, and can do nothing until time passes. Try `/rest`.",
	rules.Enraged:         "is in a rage, and has no patience for that until it ends.",
	rules.NoActionPoint:   "has no action point to spend. More come with each level.",
	rules.Running:         "has that at work already.",
	rules.TooSoon:         "cannot try that again so soon. `/power list` shows how long is left.",
	rules.Immune:          "can never frighten that one again: they have embraced the dark.",
	rules.NeedsTarget:     "needs a `target` of this book for that.",
	rules.NeedsMetal:      "needs a metal melee weapon for that.",
	rules.NeedsGift:       "has given that `target` no gift. Use Dream Control `with:craft gift` first.",
	rules.NothingPrepared: "has no such spell prepared. Use Quickening Magic `with:prepare` first.",
	rules.NotAfraid:       "is under no Fear, so has nothing to embrace.",
	rules.NoLimb:          "has no limb that can be put back. Only an Immortal can, and only within a day.",
	rules.Untainted:       "has no Dark Quickening that this would shed.",
	rules.Inapplicable:    "is an Immortal already.",
}
