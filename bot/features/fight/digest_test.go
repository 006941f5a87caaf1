package fight_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot/bottest"
)

// Heralds who can heal fight a god who fells them. Whoever a digest shows down
// does nothing more until it has shown them up again.
func TestADigestSaysWhoRaisedTheFallen(t *testing.T) {
	raised := 0
	for seed := range uint64(6) {
		g := bottest.New(t, seed)
		g.Do("/campaign start name:T book:collective", "/character create collective name:Vex player:bob class:Lich 24",
			"/power define name:Starfall group:wizard level:13 damage:2d6 targets:foes",
			"/power define name:Mend group:priest level:12 healing:2d8",
			"/gm fight side:Vex against:3 herald", "as bob", "/duel act move:fight-on")
		down := map[string]bool{}
		for _, line := range regexp.MustCompile(`(?m)^\d+ (.*)$`).FindAllStringSubmatch(g.Public(), -1) {
			for move := range strings.SplitSeq(line[1], " · ") {
				actor, _, _ := strings.Cut(move, ": ")
				require.False(t, down[actor], g.Public())
				for _, change := range regexp.MustCompile(`(Herald \d) \(?(?:[\w ]+ and )?(down|up again)`).FindAllStringSubmatch(move, -1) {
					if down[change[1]] = change[2] == "down"; !down[change[1]] {
						raised++
						require.Regexp(t, `^Herald \d: .*heals `+change[1], move)
					}
				}
			}
		}
	}
	require.Positive(t, raised, "no herald was ever raised, so the test proves nothing")
}

// Two Immortals who heal each round fight on. What the card says of Bob must add up to where he stands.
func TestADigestAddsUp(t *testing.T) {
	g := bottest.New(t, 1)
	g.Do("/campaign start name:T", "/character create highlander name:Ann level:8 age:400 player:@ann",
		"/character create highlander name:Bob level:8 age:400 player:@bob")
	number := func(words string) int {
		n, err := strconv.Atoi(words)
		require.NoError(t, err)
		return n
	}
	g.Do("as ann", "/challenge opponent:Bob", "as bob", "dice 20 1", "press Accept", "/duel plan move:fight-on")
	health := number(regexp.MustCompile(`Bob \S+ (\d+)/`).FindStringSubmatch(g.Do("/duel status"))[1])
	g.Do("as ann", "press Fight on")
	rounds := regexp.MustCompile(`(?m)^(\d+) (.*)$`).FindAllStringSubmatch(g.Public(), -1)
	require.Greater(t, len(rounds), 2)
	log := g.Do("press Every roll")
	for _, round := range rounds[:len(rounds)-1] { // the last may be told in part
		for _, m := range regexp.MustCompile(`Ann: [^·]*?(\d+) damage|Bob heals (\d+)`).FindAllStringSubmatch(round[2], -1) {
			health += number("0"+m[2]) - number("0"+m[1])
		}
		standings := regexp.MustCompile(`· Bob (\d+)/`).FindAllStringSubmatch(log, -1)
		require.Equal(t, number(standings[number(round[1])-1][1]), health, "round %s", round[1])
	}
}

// The end of a condition changes the blows that follow, so a digest gives it.
func TestADigestSaysWhenAConditionEnds(t *testing.T) {
	g := bottest.New(t, 1)
	g.Do("/campaign start name:T", "/character create highlander name:Ann level:8 player:@ann",
		"/character create highlander name:Bob level:8 player:@bob",
		"/gm set target:Ann field:max-hp value:200", "/gm set target:Ann field:hp value:200",
		"/gm set target:Bob field:max-hp value:200", "/gm set target:Bob field:hp value:200",
		"dice 20 1", "/gm fight side:Ann against:Bob", "/duel condition who:Bob condition:dazzled, -4 attack, 1 round",
		"as bob", "/duel plan move:fight-on", "as ann", "/duel act move:fight-on")
	require.Regexp(t, `(?m)^1 .*Bob: [^·]*no longer dazzled`, g.Public())
}

// The time left to reattach an arm runs down as the fight goes on, but the arm is no less cut off.
func TestADigestTakesNoCountdownForAChange(t *testing.T) {
	g := bottest.New(t, 1)
	g.Do("/campaign start name:T book:rifts")
	for _, name := range []string{"Ann", "Bob"} {
		g.Do("/character create rifts level:8 name:"+name+" player:@"+strings.ToLower(name),
			"/gm set target:"+name+" field:max-mdc value:900", "/gm set target:"+name+" field:mdc value:900")
	}
	g.Do("/gm set target:Ann field:ppe value:0", "dice 1", "/gm set target:Ann field:sever value:left leg", "dice 20 1",
		"/gm fight side:Ann against:Bob", "as bob", "/duel plan move:fight-on", "as ann", "/duel act move:fight-on")
	require.Contains(t, g.Public(), "left leg cut off")
	require.NotRegexp(t, `(?m)^\d+ .*cut off`, g.Public())
}
