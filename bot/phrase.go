package bot

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// If returns the text if it applies, and otherwise "", which [Card.Add],
// [Filled] and [Join] all leave out.
func If(applies bool, text string) string { return Either(applies, text, "") }

// Either returns yes or no. Both are worked out first.
func Either[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}

// Filled returns the texts that are not empty.
func Filled(texts ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

// Join puts a separator between the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(Filled(parts...), separator)
}

// Dotted writes "a · b · c" of the parts that are not empty.
func Dotted(parts ...string) string { return Join(" · ", parts...) }

// Labelled starts a line with a bold label, unless there is nothing to say.
func Labelled(label, text string) string { return If(text != "", "**"+label+":** "+text) }

// Capital starts a text with a capital letter.
func Capital[S ~string](text S) string {
	_, size := utf8.DecodeRuneInString(string(text))
	return strings.ToUpper(string(text[:size])) + string(text[size:])
}

// Names returns what name says of each item.
func Names[T any, S ~string](items []T, name func(T) S) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = string(name(item))
	}
	return names
}

// Strings returns values of a string type as plain strings.
func Strings[S ~string](values []S) []string { return Names(values, func(s S) S { return s }) }
