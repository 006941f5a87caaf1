package bot_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot"
)

func TestPhrasesLeaveOutWhatIsEmpty(t *testing.T) {
	parts := []string{"", "prone", bot.If(false, "dazed"), "armed"}
	require.Equal(t, "prone · armed", bot.Dotted(parts...))
	require.Equal(t, []string{"", "prone", "", "armed"}, parts, "the caller's list is untouched")
	require.Equal(t, "**Feats:** Fear", bot.Labelled("Feats", "Fear"))
	require.Empty(t, bot.Labelled("Feats", ""))
	require.Equal(t, "Éclair", bot.Capital("éclair"))
	require.Empty(t, bot.Capital(""))
}
