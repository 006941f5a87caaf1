package discordtest

import (
	"cmp"
	"encoding/json"
)

// This file holds the objects that Discord sends, as they are on the wire.

const (
	botName = "Quickening"
	longAgo = "2020-01-01T00:00:00.000000+00:00"

	flagEphemeral = 1 << 6
	flagLoading   = 1 << 7
)

// object is for JSON that is written once and off the hot path.
type object = map[string]any

func marshal(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // only the package's own types come here
	}
	return data
}

// orEmpty makes a nil list encode as [], as Discord's do.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

type wireUser struct {
	ID            string `json:"id"`
	Username      string `json:"username"`
	Discriminator string `json:"discriminator"`
	Bot           bool   `json:"bot,omitempty"`
}

var botUser = wireUser{ID: BotID, Username: botName, Discriminator: "0", Bot: true}

type wireMember struct {
	User        wireUser    `json:"user,omitzero"`
	Roles       []string    `json:"roles"`
	JoinedAt    string      `json:"joined_at"`
	Permissions Permissions `json:"permissions,omitzero"`
}

func (m *Member) user() wireUser {
	return wireUser{ID: m.ID, Username: m.Name, Discriminator: "0", Bot: m.ID == BotID}
}

func (m *Member) wire() wireMember {
	w := wireMember{User: m.user(), Roles: []string{}, JoinedAt: longAgo}
	for _, role := range m.roles {
		w.Roles = append(w.Roles, role.ID)
	}
	return w
}

type wireChannel struct {
	ID         string          `json:"id"`
	Type       int             `json:"type"`
	GuildID    string          `json:"guild_id,omitempty"`
	Name       string          `json:"name,omitempty"`
	ParentID   *string         `json:"parent_id"`
	Overwrites []wireOverwrite `json:"permission_overwrites,omitzero"`
	Thread     *wireThread     `json:"thread_metadata,omitempty"`
}

type wireOverwrite struct {
	ID    string      `json:"id"`
	Type  int         `json:"type"`
	Allow Permissions `json:"allow"`
	Deny  Permissions `json:"deny"`
}

type wireThread struct {
	Archived    bool   `json:"archived"`
	Locked      bool   `json:"locked"`
	AutoArchive int    `json:"auto_archive_duration"`
	Since       string `json:"archive_timestamp"`
}

func (c *Channel) wire() wireChannel {
	w := wireChannel{ID: c.ID, Type: c.kind, Name: c.Name}
	if c.guild != nil {
		w.GuildID = c.guild.ID
	}
	if c.parent != nil {
		w.ParentID = &c.parent.ID
	}
	switch {
	case c.isThread():
		w.Thread = &wireThread{Archived: c.archived, Locked: c.locked, AutoArchive: 10080, Since: longAgo}
	case c.denied != 0:
		w.Overwrites = []wireOverwrite{{ID: BotID, Type: 1, Deny: c.denied}}
	default:
		w.Overwrites = []wireOverwrite{}
	}
	return w
}

type wireEmoji struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Available bool   `json:"available"`
}

type wireGuildStub struct {
	ID          string `json:"id"`
	Unavailable bool   `json:"unavailable,omitempty"`
}

func (g *Guild) wire() object {
	channels, threads := []wireChannel{}, []wireChannel{}
	for _, c := range g.channels {
		switch {
		case c.gone() || c.archived:
		case c.isThread():
			threads = append(threads, c.wire())
		default:
			channels = append(channels, c.wire())
		}
	}
	return object{
		"id": g.ID, "name": g.Name, "unavailable": false, "joined_at": longAgo, "owner_id": "1",
		"member_count": len(g.members), "members": []wireMember{g.bot.wire()}, "features": []string{},
		"roles": g.roles, "emojis": orEmpty(g.emoji), "channels": channels, "threads": threads,
	}
}

type wireMessage struct {
	ID          string       `json:"id"`
	ChannelID   string       `json:"channel_id"`
	Author      wireUser     `json:"author"`
	WebhookID   string       `json:"webhook_id,omitempty"`
	Content     string       `json:"content"`
	Embeds      []Embed      `json:"embeds"`
	Components  []Component  `json:"components"`
	Attachments []Attachment `json:"attachments"`
	Flags       int          `json:"flags"`
	Timestamp   string       `json:"timestamp"`
}

func (m *Message) wire() *wireMessage {
	w := &wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, WebhookID: m.WebhookID, Timestamp: longAgo,
		Author:  wireUser{ID: cmp.Or(m.WebhookID, m.authorID), Username: m.Author, Discriminator: "0", Bot: true},
		Content: m.Content, Embeds: orEmpty(m.Embeds), Components: orEmpty(m.Rows), Attachments: []Attachment{},
	}
	for _, a := range m.Attachments {
		w.Attachments = append(w.Attachments, m.channel.s.signed(a))
	}
	if m.Ephemeral() {
		w.Flags |= flagEphemeral
	}
	if m.Loading {
		w.Flags |= flagLoading
	}
	return w
}
