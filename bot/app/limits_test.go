package app_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot/bottest"
)

// The manual's limits: the last within one is taken, and the next is refused with the number.
func TestLimits(t *testing.T) {
	for name, limit := range map[string]struct {
		had, most int
		setup     []string
		add       []string // N is the count
	}{
		"campaigns":              {1, 25, nil, []string{"in roomN", "/campaign start name:Game N"}},
		"GMs":                    {1, 20, nil, []string{"/campaign gm user:@gmN"}},
		"characters of a player": {0, 25, []string{"as ann"}, []string{"/character create mystara name:God N"}},
		"challenges": {
			0, 5, []string{"/character create rifts name:Wren player:@ann"},
			[]string{"/character create rifts name:Foe N player:@bob", "/challenge character:Wren opponent:Foe N"},
		},
		"combatants": {
			19, 20, []string{"/character create highlander name:Wren player:@ann", "/gm fight side:Wren against:18 gunman surprised:against"},
			[]string{"/character create highlander name:Ally N player:@bob", "/duel interfere character:Ally N help:Wren"},
		},
		"plots": {
			0, 12, []string{
				"/character create mystara name:Vorn player:@ann", "/character create mystara name:Ysolde npc:true",
				"/congregation found name:Choir members:500 character:Ysolde", "as ann",
			}, []string{"/congregation meddle target:Choir event:Fire"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := bottest.New(t, 1)
			g.Do("/campaign start name:Crowded")
			g.Do(limit.setup...)
			for n := limit.had + 1; n <= limit.most+1; n++ {
				for i, line := range limit.add {
					if line = strings.ReplaceAll(line, "N", strconv.Itoa(n)); n > limit.most && i == len(limit.add)-1 {
						require.Contains(t, g.Refused(line), strconv.Itoa(limit.most))
					} else {
						g.Do(line)
					}
				}
			}
		})
	}
}
