package discordtest

import (
	"fmt"
	"slices"
	"strconv"
)

// Permissions is Discord's permission bit set.
type Permissions uint64

// The permissions that the stand-in acts on.
const (
	Administrator         Permissions = 1 << 3
	ManageGuild           Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	ManageMessages        Permissions = 1 << 13
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	ManageWebhooks        Permissions = 1 << 29
	ManageThreads         Permissions = 1 << 34
	CreatePublicThreads   Permissions = 1 << 35
	CreatePrivateThreads  Permissions = 1 << 36
	SendMessagesInThreads Permissions = 1 << 38

	everyoneMay = ViewChannel | SendMessages | EmbedLinks | AttachFiles | ReadMessageHistory | CreatePublicThreads | SendMessagesInThreads
	// Invited is what the bot holds in a new guild.
	Invited        = everyoneMay | ManageWebhooks
	allPermissions = Permissions(1<<53 - 1)
)

// MarshalText writes the decimal string that Discord uses.
func (p Permissions) MarshalText() ([]byte, error) {
	return strconv.AppendUint(nil, uint64(p), 10), nil
}

// Guild is a server that the bot has been invited to.
type Guild struct {
	ID, Name string
	General  *Channel // its first text channel

	s                    *Server
	shardKey             uint64
	bot                  *Member
	channels             []*Channel
	roles                []*Role
	members              []*Member
	emoji                []wireEmoji
	unavailable, removed bool
}

// Role is a guild's role.
type Role struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Permissions Permissions `json:"permissions"`
}

// Member is a user in a guild.
type Member struct {
	ID, Name string

	guild   *Guild
	roles   []*Role
	uploads map[string]Attachment
}

// AddGuild invites the bot to a new guild with one channel.
func (s *Server) AddGuild(name string) *Guild {
	return s.AddFurnishedGuild(name, Furniture{})
}

// Furniture is how much a guild holds in all, for tests of memory.
type Furniture struct{ Channels, Roles, Emoji int }

// AddFurnishedGuild is AddGuild for a guild of a given size.
func (s *Server) AddFurnishedGuild(name string, f Furniture) *Guild {
	g := &Guild{Name: name, s: s}
	s.change(func() {
		// Each guild is made a millisecond after the last, so that they spread over shards.
		g.shardKey = 1<<37 + uint64(len(s.guilds))
		g.ID = strconv.FormatUint(g.shardKey<<22, 10)
		g.roles = []*Role{{ID: g.ID, Name: "@everyone", Permissions: everyoneMay}}
		g.bot = g.newMember(BotID, botName, Invited)
		g.General = g.newChannel("general", textChannel, nil)
		g.furnish(f)
		s.guilds = append(s.guilds, g)
		g.announce()
	})
	return g
}

func (g *Guild) furnish(f Furniture) {
	for n := len(g.channels); n < f.Channels; n++ {
		g.newChannel(fmt.Sprint("channel-", n), textChannel, nil)
	}
	for n := len(g.roles); n < f.Roles; n++ {
		g.newRole(fmt.Sprint("role ", n), 0)
	}
	for n := range f.Emoji {
		g.emoji = append(g.emoji, wireEmoji{ID: g.s.newID(), Name: fmt.Sprint("emoji", n), Available: true})
	}
}

// AddRole makes a role with no permissions of its own.
func (g *Guild) AddRole(name string) *Role {
	return read(g.s, func() *Role { return g.newRole(name, 0) })
}

func (g *Guild) newRole(name string, p Permissions) *Role {
	role := &Role{ID: g.s.newID(), Name: name, Permissions: p}
	g.roles = append(g.roles, role)
	return role
}

// AddMember makes a user who holds extra beyond what everyone may do.
func (g *Guild) AddMember(name string, extra Permissions) *Member {
	return read(g.s, func() *Member { return g.newMember(g.s.newID(), name, extra) })
}

// Admit lets in a user from another guild.
func (g *Guild) Admit(user *Member, extra Permissions) *Member {
	return read(g.s, func() *Member { return g.newMember(user.ID, user.Name, extra) })
}

func (g *Guild) newMember(id, name string, extra Permissions) *Member {
	m := &Member{ID: id, Name: name, guild: g}
	if extra != 0 {
		m.roles = []*Role{g.newRole(name+"'s role", extra)}
	}
	g.members = append(g.members, m)
	return m
}

// Grant gives the member a role.
func (m *Member) Grant(role *Role) { m.guild.s.change(func() { m.roles = append(m.roles, role) }) }

// permissions is the member's total in a channel.
func (m *Member) permissions(c *Channel) Permissions {
	total := everyoneMay
	for _, role := range m.roles {
		total |= role.Permissions
	}
	if total&Administrator != 0 {
		return allPermissions
	}
	if m.ID == BotID {
		total &^= c.base().denied
	}
	return total
}

// Outage makes the guild unavailable until Restore.
func (g *Guild) Outage() {
	g.s.change(func() {
		g.unavailable = true
		g.dispatch("GUILD_DELETE", wireGuildStub{ID: g.ID, Unavailable: true})
	})
}

// RemoveBot kicks the bot until Restore.
func (g *Guild) RemoveBot() {
	g.s.change(func() {
		g.removed = true
		g.dispatch("GUILD_DELETE", wireGuildStub{ID: g.ID})
	})
}

// Restore ends an outage, or invites the bot back.
func (g *Guild) Restore() {
	g.s.change(func() {
		g.unavailable, g.removed = false, false
		g.announce()
	})
}

func (g *Guild) announce() {
	if len(g.s.gateway.sessions) > 0 {
		g.dispatch("GUILD_CREATE", g.wire())
	}
}

// dispatch sends an event that needs the GUILDS intent.
func (g *Guild) dispatch(event string, data any) {
	for _, session := range g.s.gateway.sessions {
		if session.holds(g.shardKey) && session.intents&intentGuilds != 0 {
			session.dispatch(event, marshal(data))
		}
	}
}

func find[T any](list []T, match func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i], true
	}
	return found, false
}
