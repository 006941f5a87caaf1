package archive

import (
	"slices"
	"time"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/storage"
)

func days(d time.Duration) string { return bot.Count(int(d.Hours()/24), "day") }

func backupDays() string { return days(storage.KeepBackups + storage.BackupEvery) }

type privacyArgs struct {
	Erase bool `help:"Erase yourself from every campaign that I run; it asks first"`
	Sure  bool `help:"Do not ask"`
}

func (f Feature) privacy(tx *bot.Tx, a privacyArgs) error {
	switch {
	case a.Erase && a.Sure:
		return erase(tx)
	case a.Erase:
		card := bot.Say("Erase your name, your ID and all that you wrote, from **every** campaign that I run, in every server?",
			"Your characters pass to the GMs, and their deeds and dice stay in the story. Messages already in Discord stay there. This cannot be undone.")
		card.Buttons = []bot.Button{bot.Press("Erase me for good", bot.Danger, "privacy", bot.With("erase", true), bot.With("sure", true))}
		tx.TurnPage(card)
		return nil
	}
	card := bot.Card{Title: "What I store"}
	card.Add("Your Discord ID and display name, the commands that you give me, your characters, and what you write through me. I read no other message.",
		"A campaign's GMs can see and export all of it, and so can whoever hosts me.")
	card.Addf("It is kept until you erase it, the campaign is deleted, or %s after I leave the server. Backups keep it up to %s longer.",
		days(storage.KeepRemoved), backupDays())
	if f.Policy != "" {
		card.Add("The host's policy: <" + f.Policy + ">")
	}
	card.Buttons = []bot.Button{bot.Press("Erase me…", bot.Secondary, "privacy", bot.With("erase", true))}
	tx.Whisper(card)
	return nil
}

func erase(tx *bot.Tx) error {
	db, view := tx.Storage()
	campaigns, err := view.CampaignsWith(bot.Members.Ref("").Kind, bot.Fold(tx.User.ID))
	if err != nil {
		return err
	}
	for _, id := range campaigns {
		err := tx.Elsewhere(bot.ID(id), func(there *bot.Tx) error {
			for _, m := range bot.Members.All(there, bot.Query{Name: tx.User.ID}) {
				if err := db.ForgetInputs(tx.Context(), id, string(m.ID)); err != nil {
					return err
				}
				if err := forget(there, m); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	tx.TurnPage(bot.Say("You are erased from " + bot.Count(len(campaigns), "campaign") + ". Backups forget you within " + backupDays() + "."))
	return nil
}

// forget erases a member from one campaign.
func forget(tx *bot.Tx, m *bot.Member) error {
	*m = bot.Member{Meta: m.Meta}
	tx.Campaign.GMs = slices.DeleteFunc(tx.Campaign.GMs, func(gm bot.ID) bool { return gm == m.ID })
	tx.Save(m, tx.Campaign)
	for _, prose := range bot.Writings.All(tx, bot.Query{Owner: m.ID}) {
		tx.Delete(prose)
	}
	for _, c := range game.Characters.All(tx, bot.Query{Owner: m.ID}) {
		c.Owner, c.About, c.Portrait = "", "", ""
		tx.Log(bot.TopicCharacter, c.Concealed("**"+c.Label()+"** passes to the GMs: their player has left."), c.Ref())
		if err := c.Changed(tx); err != nil {
			return err
		}
	}
	return nil
}
