// Package gm has the GM's hand on characters, places and time.
package gm

import "quickening/bot"

// Feature is the /gm commands that belong to no other feature.
type Feature struct{}

// Commands implements [bot.Feature].
func (Feature) Commands() []*bot.Command {
	return []*bot.Command{
		bot.Define(bot.Command{
			Path: "gm set", Help: "Correct anything on a character or congregation", Who: bot.GM,
			Example: "/gm set target:Morag field:resonance value:+5",
		}, set),
		bot.Define(bot.Command{
			Path: "gm award", Help: "Give experience, Resonance or another reward, with all that follows", Who: bot.GM,
			Example: "/gm award character:Morag amount:10",
		}, award),
		bot.Define(bot.Command{
			Path: "gm damage", Help: "Hurt or heal a character under their book's rules", Who: bot.GM,
			Example: "/gm damage character:Morag amount:2d6",
		}, damage),
		bot.Define(bot.Command{
			Path: "gm assign", Help: "Hand a character to a player, or to the GMs", Who: bot.GM,
			Example: "/gm assign character:Morag player:@ann",
		}, assign),
		bot.Define(bot.Command{
			Path: "gm approve", Help: "Approve or reject what a player has asked for", Who: bot.GM, Example: "/gm approve",
		}, approve),
		bot.Define(bot.Command{
			Path: "gm place", Help: "Mark this channel or thread as holy ground, private, a flashback and more", Who: bot.GM,
			Example: "/gm place kind:holy",
		}, mark),
		bot.Define(bot.Command{
			Path: "gm release", Help: "Publish the news, and the changes to sheets, held back from private places", Who: bot.GM, Example: "/gm release",
		}, release),
		bot.Define(bot.Command{
			Path: "gm time", Help: "Let minutes, hours or days pass for everyone", Who: bot.GM, Example: "/gm time hours:8",
		}, passTime),
	}
}
