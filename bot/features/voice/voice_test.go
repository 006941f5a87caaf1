package voice_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot/bottest"
)

func TestTranscripts(t *testing.T) { bottest.Transcripts(t) }

// An emoji is one of a post's 4,000 characters, but may be two of a form's.
func TestAPostThatTheEditorWouldCutIsNotOpened(t *testing.T) {
	g := bottest.New(t, 1)
	g.Do("/campaign start name:Long", "/character create highlander name:Isolde player:@ann", "as ann",
		"/say text:"+strings.Repeat("ab🔥 ", 999)+"end")
	require.Contains(t, g.Refused("menu Edit"), "would cut off its end")
}
