package discord

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"quickening/bot"
)

// snowflake is an ID as a number, which takes a fraction of the memory.
type snowflake uint64

func parseID(id string) snowflake {
	n, _ := strconv.ParseUint(id, 10, 64) // zero is no ID
	return snowflake(n)
}

// shardID is a shard's number, and how many there are.
type shardID [2]int

func (s shardID) holds(guild snowflake) bool { return int(uint64(guild>>22)%uint64(s[1])) == s[0] }

type placement struct{ channel, category snowflake }

// guilds is all that the bot keeps of Discord's state: which guilds it is in,
// and the category of each channel that has one.
type guilds struct {
	changed chan struct{} // the bot has joined or left one

	mu      sync.RWMutex
	present map[snowflake][]placement
	listed  []shardID // the shards that have listed their guilds
}

func newGuilds() *guilds {
	return &guilds{present: map[snowflake][]placement{}, changed: make(chan struct{}, 1)}
}

func (g *guilds) notify() {
	select {
	case g.changed <- struct{}{}:
	default:
	}
}

// list takes a shard's complete list, which includes guilds in an outage.
func (g *guilds) list(shard shardID, ids []snowflake) {
	g.mu.Lock()
	defer g.mu.Unlock()
	slices.Sort(ids)
	maps.DeleteFunc(g.present, func(id snowflake, _ []placement) bool {
		_, still := slices.BinarySearch(ids, id)
		return shard.holds(id) && !still
	})
	for _, id := range ids {
		if _, known := g.present[id]; !known {
			g.present[id] = nil
		}
	}
	if !slices.Contains(g.listed, shard) {
		g.listed = append(g.listed, shard)
	}
	g.notify()
}

func (g *guilds) add(guild *discordgo.Guild) {
	placements := make([]placement, 0, len(guild.Channels))
	for _, c := range guild.Channels {
		if c.ParentID != "" {
			placements = append(placements, placement{parseID(c.ID), parseID(c.ParentID)})
		}
	}
	id := parseID(guild.ID)
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, known := g.present[id]; !known {
		g.notify()
	}
	g.present[id] = append([]placement(nil), placements...)
}

func (g *guilds) remove(guild string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.present, parseID(guild))
	g.notify()
}

// place records a channel's category, or that it has none.
func (g *guilds) place(c *discordgo.Channel, category string) {
	guild, id := parseID(c.GuildID), parseID(c.ID)
	g.mu.Lock()
	defer g.mu.Unlock()
	placements, known := g.present[guild]
	if !known {
		return
	}
	placements = slices.DeleteFunc(placements, func(p placement) bool { return p.channel == id })
	if category != "" {
		placements = append(placements, placement{id, parseID(category)})
	}
	g.present[guild] = placements
}

// locate says what a channel lies within. Discord tells only its parent.
func (g *guilds) locate(guild string, c channel) bot.Where {
	if !c.isThread() {
		return bot.Where{Channel: c.ID, Category: c.Parent}
	}
	where, parent := bot.Where{Channel: c.ID, Parent: c.Parent}, parseID(c.Parent)
	g.mu.RLock()
	defer g.mu.RUnlock()
	for _, p := range g.present[parseID(guild)] {
		if p.channel == parent {
			where.Category = strconv.FormatUint(uint64(p.category), 10)
		}
	}
	return where
}

// absent reports whether the bot is out of a guild, and whether that is known yet.
func (g *guilds) absent(guild snowflake) (absent, known bool) {
	g.mu.RLock()
	defer g.mu.RUnlock()
	_, present := g.present[guild]
	return !present, guild != 0 && slices.ContainsFunc(g.listed, func(s shardID) bool { return s.holds(guild) })
}

// trackRemovals keeps storage told of the guilds that the bot has left or
// rejoined, also while it was not running.
func (s *service) trackRemovals(ctx context.Context) error {
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-s.guilds.changed:
		case <-retry:
		}
		if err := s.storeRemovals(ctx); err != nil {
			s.log.Error().Err(err).Msg("cannot record which servers the bot is in")
			retry = time.After(time.Minute)
		}
	}
}

func (s *service) storeRemovals(ctx context.Context) error {
	stored, err := s.engine.Guilds()
	for _, guild := range stored {
		absent, known := s.guilds.absent(parseID(guild.ID))
		if !known || absent != guild.Removed.IsZero() || ctx.Err() != nil {
			continue
		}
		if err := s.engine.SetRemoved(guild.ID, absent); err != nil {
			return err
		}
		s.log.Info().Str("guild", guild.ID).Bool("removed", absent).Msg("the bot's membership of a server changed")
	}
	return err
}
