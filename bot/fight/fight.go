// Package fight runs challenges, duels and the GM's fights, for every
// [game.Fighting] book alike.
package fight

import "quickening/bot"

// Feature is /challenge, /duel, /gm fight and /gm end.
type Feature struct{}

// Commands implements [bot.Feature].
func (Feature) Commands() []*bot.Command {
	return []*bot.Command{
		bot.Define(bot.Command{
			Path: "challenge", Help: "Challenge a character to a spar, or to a duel to the death",
			Example: "/challenge opponent:Morag stakes:death",
		}, issue),
		bot.Define(bot.Command{Path: "duel accept", Help: "Accept a challenge and its stakes", Example: "/duel accept"}, accept),
		bot.Define(bot.Command{Path: "duel decline", Help: "Decline a challenge, or withdraw your own", Example: "/duel decline"}, decline),
		bot.Define(bot.Command{
			Path: "duel act", Help: "Make your move, fight on by your orders, or decide a fate", Example: "/duel act move:fight-on",
		}, act),
		bot.Define(bot.Command{Path: "duel status", Help: "Post the fight's card again", Example: "/duel status"}, status),
		bot.Define(bot.Command{
			Path: "duel plan", Help: "Secretly queue your next move while you wait", Example: "/duel plan move:fight-on",
		}, plan),
		bot.Define(bot.Command{
			Path: "duel orders", Help: "See or change how your character fights when you do not choose",
			Example: "/duel orders stance:defensive yield_at:20",
		}, orders),
		bot.Define(bot.Command{
			Path: "duel yield", Help: "Give up the fight; in a death duel the winner then decides your fate", Example: "/duel yield",
		}, yield),
		bot.Define(bot.Command{
			Path: "duel interfere", Help: "Join a fight between others, and accept its stakes", Example: "/duel interfere against:Morag",
		}, interfere),
		bot.Define(bot.Command{
			Path: "duel odds", Help: "Simulate 10,000 duels between two characters", Reads: true, Example: "/duel odds opponent:Morag",
		}, odds),
		bot.Define(bot.Command{
			Path: "duel prepare", Help: "Let both sides of a challenge carry in the powers they have readied", Who: bot.GM,
			Example: "/duel prepare character:Morag",
		}, prepare),
		bot.Define(bot.Command{
			Path: "duel flashback", Help: "Set what a character was in this flashback's year, such as a lower level", Who: bot.GM,
			Example: "/duel flashback character:Morag field:level value:3",
		}, recall),
		bot.Define(bot.Command{
			Path: "gm fight", Help: "Start a fight between two sides, with extras that need no sheet", Who: bot.GM,
			Example: "/gm fight side:Morag, Isolde against:4 gunman",
		}, battle),
		bot.Define(bot.Command{Path: "gm end", Help: "End a fight where it stands", Who: bot.GM, Example: "/gm end"}, end),
	}
}
