// Package roll rolls dice notation and works out its odds.
package roll

import (
	"quickening/bot"
	"quickening/bot/game"
)

// Feature is /roll and /odds.
type Feature struct{}

// Commands implements [bot.Feature].
func (Feature) Commands() []*bot.Command {
	return []*bot.Command{
		bot.Define(bot.Command{
			Path: "roll", Help: "Roll dice, in the open or in secret", Example: "/roll dice:d20+5 reason:Perception",
		}, roll),
		bot.Define(bot.Command{
			Path: "odds", Help: "The exact chances of a roll", Reads: true, Loose: true, Example: "/odds dice:4d6kh3 target:15",
		}, odds),
	}
}

type rollArgs struct {
	Dice       string    `is:"required" max:"300" help:"Such as d20+5, d20+dex adv, 6#4d6kh3, 2D6x10, 3d6!, 6d10>=8 or d20+5 >= 14"`
	Reason     string    `help:"What the roll is for"`
	Visibility string    `choices:"public,secret,blind" help:"Secret is for you and the GMs; blind is for the GMs alone"`
	Character  game.Mine `help:"Who rolls, and whose sheet the dice may name; else your active character's sheet"`
}

// notation reads no character unless the dice name a value.
func notation(tx *bot.Tx, who game.Mine) *game.Notation {
	return &game.Notation{Find: func() (*game.Character, error) {
		if tx.Campaign == nil {
			return nil, bot.Refuse("There is no campaign here.")
		}
		return who.Find(tx)
	}}
}

func roll(tx *bot.Tx, a rollArgs) error {
	n := notation(tx, a.Character)
	expr, err := n.Parse(a.Dice)
	if err != nil {
		return err
	}
	c := n.Used
	if a.Character != "" {
		if c, err = n.Find(); err != nil {
			return err
		}
	}
	roller := "🎲 " + tx.Mention(tx.Member().ID)
	heading, about := roller, []bot.Ref(nil)
	if c != nil {
		heading, about = heading+c.Concealed(" as **"+bot.Escape(c.Name)+"**"), []bot.Ref{c.Ref()}
	}
	heading += tx.Remark(" · %s", a.Reason) + tx.Remark(" · %s", expr.Comment)
	result := expr.Roll(tx.Dice)
	const spare = 50 // for what a hidden roll adds
	sums := n.Sums(tx, result, bot.MaxText-bot.Length(heading)-spare)
	if a.Visibility == "secret" || a.Visibility == "blind" {
		hide(tx, roller, heading+"\n"+sums, a.Visibility)
	} else {
		tx.Tell(bot.TopicRoll, bot.Say(heading, n.Veiled(sums, result)), about...)
	}
	return nil
}

// hide shows the table only that a roll was made. Its entry is filed under no
// character, since that would tell who rolled.
func hide(tx *bot.Tx, roller, roll, visibility string) {
	var reader bot.ID
	stub := roller + " makes a blind roll, which only the GMs see."
	if visibility == "secret" {
		reader, stub = tx.Member().ID, roller+" makes a secret roll, which only they and the GMs see."
	}
	roll += "\n-# A " + visibility + " roll"
	tx.Log(bot.TopicRoll, bot.Secret(roll, stub, reader))
	tx.Reply(bot.Card{
		Lines:   []string{stub},
		Buttons: []bot.Button{bot.Press("Look", bot.Secondary, "log", bot.With("entry", tx.EntryID()))},
	})
	if tx.Owns(reader) {
		tx.Whisper(bot.Say(roll))
	}
	if channel := tx.Campaign.GMChannel; channel != "" {
		tx.Send(bot.Post{Where: bot.Where{Channel: channel}, Card: bot.Say(bot.Viewer{GM: true}.Read(roll) + " in " + bot.Link(tx.Channel))})
	}
}
