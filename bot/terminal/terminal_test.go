package terminal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot/bottest"
)

func TestLinesAsPeopleTypeThem(t *testing.T) {
	g := bottest.New(t, 1)
	require.Contains(t, g.Do("/Campaign  start Chapter one: dawn  YEAR: 1536"), "Chapter one: dawn begins\nHighlander d20 · the year is 1536")
	require.Contains(t, g.Do("dice 11", `/roll "1d20 -5"`), "= 6")
	require.Contains(t, g.Refused("/challenge opponent:Morag stake:death"), `no option "stake"`)
	require.Contains(t, g.Refused("/duel"), "/duel accept")
	require.Contains(t, g.Refused("/dance"), "/help lists them")
	require.Contains(t, g.Refused("roll 1d6"), "begin with a slash")
	require.Contains(t, g.Refused("wait forever"), "49h")
	require.Contains(t, g.Refused("press Nothing"), "No button")
}

func TestAScriptGoesOnAfterARefusal(t *testing.T) {
	g := bottest.New(t, 1)
	out, err := g.Watch(func() error {
		return g.Table.Script(t.Context(), strings.NewReader("\ufeff# a comment\r\n/turn\r\n\r\n/campaign start name:A\r\n"))
	})
	require.NoError(t, err)
	require.Contains(t, out, "gm> /turn\n── only gm sees this\nThere is no campaign")
	require.Contains(t, out, "A begins")
}

func TestASeedFixesTheDice(t *testing.T) {
	roll := func(seed uint64) string { return bottest.New(t, seed).Do("/campaign start name:A", "/roll dice:20d20") }
	require.Equal(t, roll(7), roll(7))
	require.NotEqual(t, roll(7), roll(8))
}
