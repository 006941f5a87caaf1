package game

import (
	"slices"

	"quickening/bot"
)

// PageButtons returns Back and More for a command with the option "page".
func PageButtons(page int, more bool, path string, args ...bot.Arg) []bot.Button {
	var buttons []bot.Button
	turn := func(label string, to int) {
		buttons = append(buttons, bot.Press(label, bot.Secondary, path, append(slices.Clip(args), bot.With("page", to))...))
	}
	if page > 1 {
		turn("Back", page-1)
	}
	if more {
		turn("More", page+1)
	}
	return buttons
}
