package bot_test

import (
	"database/sql"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAReadThatALargeChangeOvertakesBeginsAgain(t *testing.T) {
	g := newGuilds(t)
	*g.meanwhile = sync.OnceFunc(func() { require.False(t, g.run("busy", "all").Refused) })
	said := g.run("busy", "ends").Private
	require.Len(t, said, 1)
	require.Equal(t, "Toy! 1 1", strings.TrimSpace(said[0].Text))
}

func TestALargeChangeThatIsCutShortIsHiddenUntilItIsFinished(t *testing.T) {
	g := newGuilds(t)
	close(g.release)
	file, err := sql.Open("sqlite", g.path)
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	_, err = file.Exec(`CREATE TRIGGER fault BEFORE INSERT ON records WHEN new.id = '500' BEGIN SELECT raise(ABORT, 'on purpose'); END`)
	require.NoError(t, err)

	out := g.run("busy", "all")
	require.Equal(t, "counting", out.Public.Text)
	out.Delivered()
	for _, path := range []string{"sum", "study", "count"} {
		require.True(t, g.run("busy", path).Refused, path)
		require.False(t, g.run("quiet", path).Refused, path)
	}

	_, err = file.Exec(`DROP TRIGGER fault`)
	require.NoError(t, err)
	require.NoError(t, g.Heartbeat())
	news, err := g.db.NextPost("news")
	require.NoError(t, err)
	require.Contains(t, string(news.Body), "counted", "though nobody has played since")
	reply, err := g.db.NextPost("busy")
	require.NoError(t, err)
	require.Nil(t, reply, "it has been shown")
	require.Equal(t, fmt.Sprint(crowd), g.run("busy", "sum").Private[0].Text)
}
