package bot_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot"
	"quickening/storage"
)

const crowd = 1000 // tallies

// heavy has a change that is stored in pieces, a slow read that guild "busy"
// must be let out of, and commands in the midst of which a test can act.
type heavy struct {
	reading, release chan struct{}
	meanwhile        *func()
}

func (h heavy) Commands() []*bot.Command {
	return append(toy{}.Commands(),
		bot.Define(bot.Command{Path: "all"}, func(tx *bot.Tx, _ bot.None) error {
			for i := range crowd {
				t := tallies.Keyed(tx, bot.ID(fmt.Sprint(i)))
				t.N++
				tx.Save(t)
			}
			tx.Campaign.Name += "!"
			tx.Save(tx.Campaign)
			tx.Reply(bot.Say("counting"))
			tx.Announce(bot.Say("counted"))
			return nil
		}),
		bot.Define(bot.Command{Path: "ends", Reads: true}, func(tx *bot.Tx, _ bot.None) error {
			first := tallies.Keyed(tx, "0").N
			(*h.meanwhile)()
			tx.Whisper(bot.Say(fmt.Sprintln(tx.Campaign.Name, first, tallies.Keyed(tx, bot.ID(fmt.Sprint(crowd-1))).N)))
			return nil
		}),
		bot.Define(bot.Command{Path: "leave", Reads: true}, func(tx *bot.Tx, _ bot.None) error {
			return tx.Erase(tx.Campaign.ID, func(*bot.Tx, bot.ID) error {
				(*h.meanwhile)()
				return nil
			})
		}),
		bot.Define(bot.Command{Path: "broadcast"}, func(tx *bot.Tx, _ bot.None) error {
			for i := range 100 {
				tx.Send(bot.Post{Where: bot.Where{Channel: fmt.Sprint(tx.Guild, i)}, Card: bot.Say("hear ye")})
			}
			return nil
		}),
		bot.Define(bot.Command{Path: "sum", Reads: true}, sum),
		bot.Define(bot.Command{Path: "study", Reads: true, Slow: true}, func(tx *bot.Tx, _ bot.None) error {
			if tx.Guild == "busy" {
				h.reading <- struct{}{}
				<-h.release
			}
			return sum(tx, bot.None{})
		}))
}

func sum(tx *bot.Tx, _ bot.None) error {
	total := 0
	for _, t := range tallies.All(tx, bot.Query{}) {
		total += t.N
	}
	tx.Whisper(bot.Say(fmt.Sprint(total)))
	return nil
}

// guilds has a campaign in each of the guilds "busy" and "quiet".
type guilds struct {
	*testing.T
	heavy
	*bot.Engine
	db   *storage.DB
	path string
}

func newGuilds(t *testing.T) guilds {
	g := guilds{T: t, heavy: heavy{make(chan struct{}, 100), make(chan struct{}), new(func())}, path: filepath.Join(t.TempDir(), "game.db")}
	var err error
	g.db, err = storage.Open(t.Context(), g.path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, g.db.Close()) })
	g.Engine = bot.New(bot.Config{DB: g.db, Features: []bot.Feature{g.heavy}})
	require.False(t, g.run("busy", "start").Refused || g.run("quiet", "start").Refused)
	return g
}

func (g guilds) run(guild, path string) bot.Outcome {
	return g.Do(g.Context(), &bot.Request{Guild: guild, Where: bot.Where{Channel: guild}, User: bot.User{ID: "gm", Name: "gm"}, Path: path})
}

func TestAGuildsSlowReadsHoldUpNoOtherGuild(t *testing.T) {
	g := newGuilds(t)
	var busy sync.WaitGroup
	for range 20 {
		busy.Go(func() { g.run("busy", "study") })
	}
	<-g.reading
	require.False(t, g.run("quiet", "count").Refused)
	require.Equal(t, "1", g.run("quiet", "study").Private[0].Text)
	require.Equal(t, "0", g.run("busy", "sum").Private[0].Text, "nor its own other commands")
	require.Empty(t, g.reading, "they run one at a time")
	close(g.release)
	busy.Wait()
	require.Len(t, g.reading, 19)
}

func TestAnErasureHoldsUpNoOtherCampaigns(t *testing.T) {
	g, erased := newGuilds(t), 0
	*g.meanwhile = func() {
		if erased++; erased == 1 {
			require.False(t, g.run("quiet", "leave").Refused)
		}
	}
	require.False(t, g.run("busy", "leave").Refused)
	require.Equal(t, 2, erased)
}

// jammed is a courier that never gets through to the busy guild.
type jammed struct {
	bot.Courier
	delivered chan string
}

func (j jammed) Deliver(ctx context.Context, d bot.Delivery) (bot.Receipt, error) {
	if strings.HasPrefix(d.Channel, "busy") {
		<-ctx.Done()
		return bot.Receipt{}, ctx.Err()
	}
	j.delivered <- d.Channel
	return bot.Receipt{}, nil
}

func TestAGuildsManyPostsHoldUpNoOtherGuilds(t *testing.T) {
	g, courier := newGuilds(t), jammed{delivered: make(chan string, 1)}
	require.False(t, g.run("busy", "broadcast").Refused)
	ctx, stop := context.WithCancel(t.Context())
	wait, err := g.Serve(ctx, courier)
	require.NoError(t, err)
	defer wait()
	defer stop()

	out := g.run("quiet", "count")
	out.Release()
	require.Equal(t, "quiet", <-courier.delivered)
}
