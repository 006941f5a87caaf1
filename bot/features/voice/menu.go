package voice

import (
	"slices"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
)

const (
	editPath   = "post edit"
	deletePath = "post delete"
)

// message is the ID of a message, from its menu, or the handle of a post, from a button.
type message string

func (m message) post(tx *engine.Tx) (*post, error) {
	if id, pressed := strings.CutPrefix(string(m), "#"); pressed {
		if p := posts.Get(tx, engine.ID(id)); p != nil {
			return p, nil
		}
		return nil, card.Refuse("That post has been deleted.")
	}
	if p := postShownBy(tx, string(m)); p != nil {
		return p, nil
	}
	return nil, card.Refuse("That is not a post in this campaign's story. Rolls and my own cards cannot be changed.")
}

type messageArgs struct {
	Message message `is:"required,hidden"`
}

type editArgs struct {
	Message message `is:"required,hidden"`
	Text    string  `is:"prose,hidden"`
}

// own returns the post and its prose, if the caller wrote it.
func (a editArgs) own(tx *engine.Tx) (*post, *engine.Prose, error) {
	p, err := a.Message.post(tx)
	if err != nil {
		return nil, nil, err
	}
	if p.Author != tx.Member().ID {
		return nil, nil, card.Refuse("Only %s, who wrote that post, can edit it.", p.authorName(tx))
	}
	if p.standsAsTyped(tx) {
		return nil, nil, card.Refuse("I did not post that message, so I cannot change it. Edit the message itself, and %s.",
			text.IfElse(tx.ReadsMessages, "the story follows", "then use **Add to the story** again"))
	}
	prose := engine.Writings.Get(tx, p.ID)
	if prose == nil {
		return nil, nil, card.Refuse("The text of that post has been erased. `/say` makes a new one.")
	}
	return p, prose, nil
}

var _ engine.FormProvider = editArgs{}

// Form implements [engine.FormProvider].
func (a editArgs) Form(tx *engine.Tx) (*card.Form, error) {
	p, prose, err := a.own(tx)
	if err != nil {
		return nil, err
	}
	if text.Length(prose.Text) > card.MaxFormText {
		return nil, card.Refuse("That post is too long for Discord's editor, which would cut off its end. " +
			"To change it, use **Delete post** in its menu, and post it again in two parts.")
	}
	form := editor("Edit your post", prose.Text, p.arg())
	form.Fields[0].Hint = "To delete the post, use Delete post in its menu."
	return form, nil
}

func edit(tx *engine.Tx, a editArgs) error {
	p, prose, err := a.own(tx)
	if err != nil {
		return err
	}
	if a.Text == "" {
		return card.Refuse("A post cannot be empty. To be rid of it, use **Delete post** in its menu.")
	}
	if rolled := p.typedRolls(prose.Text); !slices.Equal(p.typedRolls(a.Text), rolled) {
		return &card.Refusal{Text: rollsStand(rolled), Buttons: []card.Button{p.editButton("Edit again")}}
	}
	prose.Text = a.Text
	tx.Save(prose)
	had := slices.Clone(p.Pages)
	if !p.isWhisper() {
		p.publish(tx, p.speaker(tx), a.Text, trimmings{})
	}
	switch {
	case p.isWhisper():
		tx.Whisper(card.Say("Edited."))
	case len(had) == 0 || had[0] != p.Pages[0]:
		tx.Whisper(card.Say("Posted again."))
	case len(had) < len(p.Pages):
		tx.Whisper(card.Say("Edited. The post outgrew its place, so the rest of it follows the latest message."))
	default:
		tx.Whisper(card.Say("Edited."))
	}
	return nil
}

func rollsStand(rolled []string) text.Text {
	if len(rolled) == 0 {
		return "An edit cannot add a roll, so the post is as it was. Roll in a new post, or with `/roll`."
	}
	return "An edit cannot add, change or remove a roll, so the post is as it was. Keep " + text.List(rolled, "and then") + "."
}

type deleteArgs struct {
	Message message `is:"required,hidden"`
	Sure    bool    `is:"hidden"`
}

func remove(tx *engine.Tx, a deleteArgs) error {
	p, err := a.Message.post(tx)
	if err != nil {
		return err
	}
	if !tx.Owns(p.Author) {
		return card.Refuse("Only %s, who wrote that post, or a GM can delete it.", p.authorName(tx))
	}
	if !a.Sure {
		question := text.IfElse(p.standsAsTyped(tx),
			"Delete that post from the log and the chronicle? The message itself stays here, and any rolls in it stand.",
			"Delete that post for good, from the log and the chronicle too? Any rolls in it stand.")
		tx.Whisper(card.Card{
			Lines:   []text.Text{question},
			Buttons: []card.Button{card.Press("Delete it", card.Danger, deletePath, p.arg(), card.With("sure", true))},
		})
		return nil
	}
	p.delete(tx)
	if p.Author != tx.Member().ID && p.Author != "" {
		tx.Log(engine.TopicGM, "A GM deletes a post by "+tx.Mention(p.Author)+".")
	}
	tx.TurnPage(card.Say("Deleted."))
	return nil
}

func author(tx *engine.Tx, a messageArgs) error {
	p, err := a.Message.post(tx)
	if err != nil {
		return err
	}
	if p.Author == "" {
		return card.Refuse("Another bot posted that while I was not listening, so I do not know who wrote it.")
	}
	words := "Written by " + tx.Mention(p.Author)
	if c := game.Characters.Get(tx, p.Character); c != nil {
		words += c.Concealed(", as **" + text.Escape(c.Name) + "**")
	}
	tx.Whisper(card.Say(words + "."))
	return nil
}

func (p *post) authorName(tx *engine.Tx) text.Text {
	return text.IfElse(p.Author == "", "its author", tx.NameOf(p.Author))
}
