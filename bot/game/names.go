package game

import (
	"regexp"
	"strings"

	"quickening/bot"
)

var separators = regexp.MustCompile(`(?i)\s*[,;&+]\s*(?:and\s+)?|\s+and\s+|$`)

// SplitNames splits a list as people type it. A character's name that has a
// comma or an "and" in it stays whole.
func SplitNames(tx *bot.Tx, list string) []string {
	const mostParts = 3 // of one name
	var names []string
	cuts := separators.FindAllStringIndex(list, -1)
	for start := 0; len(cuts) > 0; {
		last := min(mostParts, len(cuts)) - 1
		for last > 0 && len(Characters.List(tx, bot.Query{Name: list[start:cuts[last][0]], Visible: true, Limit: 1})) == 0 {
			last--
		}
		if name := list[start:cuts[last][0]]; name != "" {
			names = append(names, name)
		}
		start, cuts = cuts[last][1], cuts[last+1:]
	}
	return names
}

// SuggestLast completes the last item of a list, from the characters in play
// and any other words.
func SuggestLast(tx *bot.Tx, typed string, others ...string) []bot.Suggestion {
	done := typed[:strings.LastIndexByte(typed, ',')+1]
	last := typed[len(done):]
	found := append(Characters.Suggest(tx, last, bot.Query{States: []string{StateActive}}), bot.Matching(last, others)...)
	for i := range found {
		found[i].Value = strings.TrimSpace(done + " " + found[i].Value)
	}
	return found
}
