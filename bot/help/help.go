// Package help explains the commands and the books.
package help

import (
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
)

// Feature is /help and /rules.
type Feature struct{}

// Commands implements [bot.Feature].
func (Feature) Commands() []*bot.Command {
	return []*bot.Command{
		bot.Define(bot.Command{
			Path: "help", Help: "Your next step, or how a command works", Reads: true, Loose: true, Example: "/help command:challenge",
		}, help),
		bot.Define(bot.Command{
			Path: "rules", Help: "Look up a rule, feat or table in any of the books", Reads: true, Loose: true, Example: "/rules topic:Battlemind",
		}, rules),
	}
}

func slashCommands(tx *bot.Tx) []*bot.Command {
	return slices.DeleteFunc(tx.Commands(), func(c *bot.Command) bool { return c.Menu != "" })
}

// groups returns the first word of every command's path, once each.
func groups(commands []*bot.Command) []string {
	var words []string
	for _, c := range commands {
		word, _, _ := strings.Cut(c.Path, " ")
		words = append(words, word)
	}
	return slices.Compact(words)
}

func topics(tx *bot.Tx) []string {
	commands := slashCommands(tx)
	names := groups(commands)
	for _, c := range commands {
		if !slices.Contains(names, c.Path) {
			names = append(names, c.Path)
		}
	}
	return names
}

type commandName string

func (commandName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	return bot.Matching(strings.TrimPrefix(typed, "/"), topics(tx))
}

type helpArgs struct {
	Command commandName `help:"A command, or a family of them such as duel"`
}

func help(tx *bot.Tx, a helpArgs) error {
	card := nextStep(tx)
	if a.Command != "" {
		path, err := bot.Pick("command", strings.TrimPrefix(string(a.Command), "/"), topics(tx))
		if err != nil {
			return err
		}
		card = explain(tx, path)
	}
	card.MenuHint = "Every command…"
	for _, group := range groups(slashCommands(tx)) {
		card.Menu = append(card.Menu, bot.Press("/"+group, bot.Secondary, "help", bot.With("command", group)))
	}
	tx.TurnPage(card)
	return nil
}

// explain describes a command, or lists a family.
func explain(tx *bot.Tx, path string) bot.Card {
	card := bot.Card{Title: "/" + path}
	for _, c := range slashCommands(tx) {
		if strings.HasPrefix(c.Path, path+" ") {
			card.Addf("`%s` %s%s", strings.TrimPrefix(c.Path, path+" "), c.Help, suffix(c, path))
		}
		if c.Path != path {
			continue
		}
		card.Add(c.Help + "." + suffix(c, ""))
		for _, option := range visible(c) {
			card.Addf("- `%s` %s", optionName(option), optionHelp(option))
		}
		card.Addf("For example: `%s`", c.Example)
		return card
	}
	card.Addf("-# `/help command:%s …` explains each.", path)
	return card
}

func suffix(c *bot.Command, family string) string {
	if who := rights(c); who != "" && family != "gm" {
		return " (" + who + ")"
	}
	return ""
}

// nextStep leads the caller on from wherever they stand.
func nextStep(tx *bot.Tx) bot.Card {
	card := bot.Card{Title: "Quickening"}
	if tx.Campaign == nil {
		card.Add("I run play-by-post games about Immortals, and do all the sums. There is no campaign here yet.",
			"**Next:** someone who can manage the server runs `/campaign start name:…`, and becomes the GM.")
		card.Addf("-# The books: %s.", bot.List(game.BookKeys(tx), "and"))
		return card
	}
	card.Buttons = []bot.Button{bot.Press("What waits on me?", bot.Primary, "turn")}
	book := game.BookOf(tx, tx.Settings().Book)
	_, fights := book.(game.Fighting)
	if tx.GM {
		guideGM(tx, &card, fights)
	} else {
		guidePlayer(tx, &card, fights)
	}
	if guided, ok := book.(game.Guided); ok {
		card.Add(guided.Guide(tx.GM))
	}
	card.Add("`/rules` looks up a rule, and `/log` and `/chronicle` tell the story so far.")
	return card
}

func guideGM(tx *bot.Tx, card *bot.Card, fights bool) {
	book := tx.Settings().Book
	switch {
	case game.Characters.Count(tx, bot.Query{States: []string{game.StatePending}}) > 0:
		card.Add("**Next:** new characters wait for your tap in `/gm approve`.")
	case len(game.Characters.List(tx, bot.Query{Limit: 1})) == 0:
		card.Addf("**Next:** have your players run `/character create %s name:…`, and add `npc:true` for your own.", book)
	default:
		card.Add("**Next:** `/turn` shows what waits on you, and who holds up what.")
	}
	card.Add("**Scenes:** `/say` speaks as a character, `/gm call` asks for rolls on the clock, `/gm place` marks holy or private ground.",
		"**Time:** `/gm time` for hours and days, `/year advance` for years and congregations.",
		"**Mistakes:** `/gm undo` reverses an action, and `/gm set` corrects any number.")
	if fights {
		card.Add("**Fights:** `/challenge` for a duel, `/gm fight` for a brawl, `/duel odds` to weigh a villain.")
	}
}

func guidePlayer(tx *bot.Tx, card *bot.Card, fights bool) {
	own := game.Characters.List(tx, bot.Query{Owner: tx.Member().ID, States: []string{game.StateActive, game.StatePending}})
	switch {
	case len(own) == 0:
		card.Addf("**Next:** make a character with `/character create %s name:…` A name is all it needs.", tx.Settings().Book)
	case !slices.ContainsFunc(own, func(l bot.Listing) bool { return l.State == game.StateActive }):
		card.Add("**Next:** a GM approves your character. Meanwhile, look over `/character sheet`.")
	default:
		card.Add("**Next:** `/turn` shows what waits on you.")
	}
	card.Add("**Play:** `/say` speaks as your character, `/roll` rolls anything, and `/away` stops your deadlines when life gets busy.")
	if fights {
		card.Add("**Act:** `/check` rolls from the sheet, and `/power list` shows what else you can do.",
			"**Fight:** `/challenge` someone; the buttons do the rest. `/duel orders` says how you fight when you are not there.")
	}
}
