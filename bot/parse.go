package bot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A number is plain digits, or digits in groups of three: 12000, 12,000, 12 000.
var (
	numberPattern = regexp.MustCompile(`^[+-]? ?(\d+|\d{1,3}([, _']\d{3})+)$`)
	ungrouper     = strings.NewReplacer(",", "", " ", "", "_", "", "'", "")
)

// ParseNumber reads a whole number as people type it, or refuses it by name.
func ParseNumber(name, text string, least, most int) (int, error) {
	folded := Fold(text)
	if !numberPattern.MatchString(folded) {
		return 0, Refuse("`%s` must be a whole number, and %s is not one.", name, Quote(text))
	}
	n, err := strconv.Atoi(ungrouper.Replace(folded))
	if err != nil || n < least || n > most {
		return 0, Refuse("`%s` must be from %s to %s, and %s is not.", name, Number(least), Number(most), Quote(text))
	}
	return n, nil
}

// ParseFlag reads yes or no as people type it, or refuses it by name.
func ParseFlag(name, text string) (bool, error) {
	switch Fold(text) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	}
	return false, Refuse("`%s` must be yes or no, and %s is neither.", name, Quote(text))
}

var joiners = strings.NewReplacer("_", " ", "-", " ")

// Pick returns the one of choices that typed means: an exact match, or else the
// only one that begins with it, or else the only one that holds it. what names
// the sort of thing for a refusal.
func Pick[S ~string](what, typed string, choices []S) (S, error) {
	names := Strings(choices)
	found := closest(typed, names)
	switch {
	case len(found) == 1:
		return S(found[0]), nil
	case len(found) > 1:
		return "", Refuse("%s could mean %s. Which %s?", Quote(typed), someOf(found), what)
	case len(names) == 0:
		return "", Refuse("There is no %s to choose here.", what)
	}
	return "", Refuse("I know no %s called %s. Choose %s.", what, Quote(typed), someOf(names))
}

// PickFrom is [Pick] among items that have names.
func PickFrom[T any](what, typed string, items []T, name func(T) string) (found T, err error) {
	names := Names(items, name)
	picked, err := Pick(what, typed, names)
	if err != nil {
		return found, err
	}
	return items[slices.Index(names, picked)], nil
}

func closest(typed string, names []string) []string {
	want := joiners.Replace(Fold(typed))
	var exact, begin, hold []string
	for _, name := range names {
		switch key := joiners.Replace(Fold(name)); {
		case name == typed:
			return []string{name}
		case key == want:
			exact = append(exact, name)
		case strings.HasPrefix(key, want):
			begin = append(begin, name)
		case strings.Contains(key, want):
			hold = append(hold, name)
		}
	}
	if exact != nil {
		return exact
	}
	if begin != nil {
		return begin
	}
	return hold
}

// someOf lists the first few names.
func someOf(names []string) string {
	const most = 15
	var shown []string
	for _, name := range names[:min(most, len(names))] {
		shown = append(shown, Escape(name))
	}
	if len(names) > most {
		shown = append(shown, "another from the list that appears as you type")
	}
	return List(shown, "or")
}

// Matching suggests the names that hold what is typed, those that begin with it first.
func Matching(typed string, names []string) []Suggestion {
	want := joiners.Replace(Fold(typed))
	var begin, hold []Suggestion
	for _, name := range names {
		switch at := strings.Index(joiners.Replace(Fold(name)), want); {
		case at == 0:
			begin = append(begin, Suggestion{Value: name})
		case at > 0:
			hold = append(hold, Suggestion{Value: name})
		}
	}
	return slices.Concat(begin, hold)
}
