package game

import (
	"strings"

	"quickening/bot"
)

// Speech returns the event of the character saying some prose.
func (c *Character) Speech(prose bot.ID) bot.Event {
	return bot.Event{Topic: bot.TopicPost, Text: "**" + c.Label() + "** speaks.", Prose: prose}
}

// SpeakerOf returns the label that the speaker of a [Character.Speech] had then.
func SpeakerOf(speech bot.Event) string {
	return strings.TrimSuffix(strings.TrimPrefix(speech.Text, "**"), "** speaks.")
}
