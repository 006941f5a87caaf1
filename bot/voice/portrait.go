package voice

import (
	"net/http"
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
)

type portraitArgs struct {
	Image     bot.Upload `max:"8388608" help:"A PNG, JPEG, GIF or WebP picture; a square one fits best"`
	Remove    bool       `help:"Take the portrait away"`
	Character game.Mine  `help:"Whose; your active character's if left out"`
}

// portrait posts the picture, because Discord keeps a command's upload only for
// a while, and a message's file for as long as the message.
func portrait(tx *bot.Tx, a portraitArgs) error {
	c, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	if a.Remove == (a.Image.Data != nil) {
		return bot.Refuse("Either attach a picture as `image`, or set `remove`.")
	}
	if a.Remove {
		c.Portrait = ""
		c.Tell(tx, bot.TopicCharacter, bot.Say("**"+c.Label()+"** no longer has a portrait."))
		return nil
	}
	format, _ := strings.CutPrefix(http.DetectContentType(a.Image.Data), "image/")
	if !slices.Contains([]string{"png", "jpeg", "gif", "webp"}, format) {
		return bot.Refuse("%s is not a PNG, JPEG, GIF or WebP picture. Save it as one, or take a screenshot of it.", bot.Quote(a.Image.Name))
	}
	where, err := gallery(tx, c)
	if err != nil {
		return err
	}
	c.Portrait = game.PortraitsBy(tx.Member().ID) + string(bot.NewID())
	tx.Save(c)
	tx.Log(bot.TopicCharacter, c.Concealed("**"+c.Label()+"** has a new portrait."), c.Ref())
	tx.Send(bot.Post{Where: where, Key: c.Portrait, Card: bot.Card{
		Lines: []string{"The portrait of **" + bot.Escape(c.Name) + "**.", "-# Keep this message: their posts take the picture from it."},
		Files: []bot.File{{Name: "portrait." + format, Data: a.Image.Data}},
	}})
	tx.Whisper(bot.Say("That is the portrait of **" + c.Label() + "** from their next `/say` on."))
	return nil
}

// gallery returns where a character's portrait may be posted.
func gallery(tx *bot.Tx, c *game.Character) (bot.Where, error) {
	switch hidden := c.Veil == game.Hidden; {
	case hidden && tx.Campaign.GMChannel == "":
		return bot.Where{}, bot.Refuse("%s is hidden, and I must post a portrait to keep it. "+
			"A GM can name a private channel for that with `/campaign channel use:gm-notes`.", c.Label())
	case hidden:
		return bot.Where{Channel: tx.Campaign.GMChannel}, nil
	case slices.Contains(tx.Lacks, bot.AttachFiles):
		return bot.Where{}, bot.Refuse("I must post a portrait to keep it, and I lack the Attach Files permission here. Try another channel, or ask a GM.")
	}
	return tx.Where, nil
}
