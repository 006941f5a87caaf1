package bot_test

import (
	"context"
	"database/sql"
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

// heavy has a change that is stored in pieces, and a slow read that guild "busy" must be let out of.
type heavy struct{ reading, release chan struct{} }

func (h heavy) Commands() []*bot.Command {
	return append(toy{}.Commands(),
		bot.Define(bot.Command{Path: "all"}, func(tx *bot.Tx, _ bot.None) error {
			for i := range crowd {
				t := tallies.Keyed(tx, bot.ID(fmt.Sprint(i)))
				t.N++
				tx.Save(t)
			}
			tx.Announce(bot.Say("counted"))
			return nil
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
	g := guilds{T: t, heavy: heavy{make(chan struct{}, 100), make(chan struct{})}, path: filepath.Join(t.TempDir(), "game.db")}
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

func TestNobodySeesHalfOfALargeChange(t *testing.T) {
	g := newGuilds(t)
	close(g.release)
	file, err := sql.Open("sqlite", g.path)
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	_, err = file.Exec(`CREATE TRIGGER fault BEFORE INSERT ON records WHEN new.id = '500' BEGIN SELECT raise(ABORT, 'on purpose'); END`)
	require.NoError(t, err)

	require.False(t, g.run("busy", "all").Refused)
	for _, path := range []string{"sum", "study", "count"} {
		require.True(t, g.run("busy", path).Refused, path)
		require.False(t, g.run("quiet", path).Refused, path)
	}

	_, err = file.Exec(`DROP TRIGGER fault`)
	require.NoError(t, err)
	require.NoError(t, g.Heartbeat())
	post, err := g.db.NextPost("news")
	require.NoError(t, err)
	require.Contains(t, string(post.Body), "counted", "though nobody has played since")
	require.Equal(t, fmt.Sprint(crowd), g.run("busy", "sum").Private[0].Text)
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
