package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/storage"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the current format's database and export; never change those of a release")

const fixtures = "testdata/formats"

func fixture(format int, kind string) string {
	path, _ := filepath.Abs(filepath.Join(fixtures, fmt.Sprint(format, ".", kind)))
	return path
}

func writeFixture(t *testing.T) {
	dir := t.TempDir()
	p := launchWith(t, dir, string(content(t, fixtures+"/game.txt")), nil, "play", "--db", "quickening.db", "--files", "files", "--seed", "1")
	require.NoError(t, p.wait())
	succeed(t, dir, nil, "backup", "compact.db")
	exports, err := filepath.Glob(filepath.Join(dir, "files", "*.json*"))
	require.NoError(t, err)
	require.Len(t, exports, 1)
	for kind, made := range map[string]string{"sqlite": filepath.Join(dir, "compact.db"), "export": exports[0]} {
		require.NoError(t, os.WriteFile(fixture(storage.Format(), kind), content(t, made), 0o644))
	}
}

// requireGame reads every book's sheet and the journal, and plays on.
func requireGame(t *testing.T, dir string) {
	for _, step := range [][2]string{
		{"/character sheet character:Isolde", "Isolde · Highlander"},
		{"/character sheet character:Wren", "Wren · Rifts"},
		{"/character sheet character:Sable", "Sable · Collective"},
		{"/character sheet character:Quill", "Quill · Project Infinity"},
		{"/character sheet character:Odrun", "Odrun · Mystara"},
		{"/congregation status name:Lantern", "Devotion"},
		{"/log character:Isolde", "The tide is out."},
		{"/gm award character:Wren amount:5", "has 125 XP"},
		{"/gm end character:Isolde", "Isolde against Brannoch (a spar) is over"},
		{"/year advance", "The year is 1987"},
	} {
		require.Contains(t, play(t, dir, "quickening.db", step[0]), step[1], "until its release, -write-fixtures remakes a format's files")
	}
}

func TestEveryFormatOpensAndPlaysOn(t *testing.T) {
	t.Parallel()
	if *writeFixtures {
		writeFixture(t)
	}
	for format := 1; format <= storage.Format(); format++ {
		restored, imported := t.TempDir(), t.TempDir()
		succeed(t, restored, nil, "restore", fixture(format, "sqlite"))
		requireGame(t, restored)
		play(t, imported, "quickening.db", "/campaign import file:"+fixture(format, "export"))
		requireGame(t, imported)
	}
}
