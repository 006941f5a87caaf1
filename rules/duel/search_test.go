package duel_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Seat 0 has 1 HP and seat 1 has 2, so any answering blow is fatal. A hit wins
// unless it rolls 1, which is 5 times in 6. Waiting and a blast of 1 never win.
func TestSearchFindsTheExactChances(t *testing.T) {
	m := started(t, duel.Death, 0, 1)
	m.HP[0], m.HP[1] = 1, 2
	chances := map[string]float64{}
	for _, r := range m.Search(turn(0), 60_000, dice.New(1, 2)) {
		chances[r.Move.Name] = r.Chance()
	}
	require.InDelta(t, 5.0/6, chances["hit"], 0.02)
	require.Zero(t, chances["wait"])
	require.Zero(t, chances["blast"])
	require.Equal(t, []int{1, 2}, m.HP, "the fight itself is untouched")
}

// After a heal to 12 HP, a foe with 2 HP gets two blows at most, and both must roll 6.
func TestSearchPrefersABetterMoveToTheOrders(t *testing.T) {
	m := started(t, duel.Death, 0, 1)
	m.HP[0], m.HP[1] = 1, 2
	best := m.Search(turn(0), 20_000, dice.New(1, 2))[0]
	require.Equal(t, "heal", best.Move.Name)
	require.False(t, best.Ordered)
	require.InDelta(t, 1-1.0/6/36, best.Chance(), 0.01)
}

// The chances are those of the two tests above.
func TestCompareOverrulesAFavouriteThatIsClearlyWorse(t *testing.T) {
	m := started(t, duel.Death, 0, 1)
	m.HP[0], m.HP[1] = 1, 2
	ratings := m.Compare(turn(0), []duel.Move{{Name: "wait"}, {Name: "hit", Target: 1}, {Name: "heal"}}, 40_000, dice.New(1, 2))
	for i, want := range []struct {
		name   string
		chance float64
	}{{"heal", 1 - 1.0/6/36}, {"hit", 5.0 / 6}, {"wait", 0}} {
		require.Equal(t, want.name, ratings[i].Move.Name)
		require.InDelta(t, want.chance, ratings[i].Chance(), 0.02)
		require.Equal(t, ratings[0].Playouts, ratings[i].Playouts)
	}
}

// A hit trails a heal by one fight in six, and a handful of fights cannot show that.
func TestCompareKeepsAFavouriteThatLuckMayHaveFailed(t *testing.T) {
	m := started(t, duel.Death, 0, 1)
	m.HP[0], m.HP[1] = 1, 2
	shared := 0
	for seed := range uint64(10) {
		ratings := m.Compare(turn(0), []duel.Move{{Name: "hit", Target: 1}, {Name: "heal"}}, 30, dice.New(seed, 2))
		require.Equal(t, "hit", ratings[0].Move.Name)
		require.GreaterOrEqual(t, ratings[0].Chance(), ratings[1].Chance())
		if ratings[1].Chance() < 1 {
			shared++
		}
	}
	require.Positive(t, shared)
}

// toys has a build of 2 HP and one of 1 HP.
var toys = duel.Lineup{Builds: []string{"sound", "frail"}, Duel: func(_ int, a, b string, _ *dice.Roller) duel.Combat {
	hp := map[string]int{"sound": 2, "frail": 1}
	return &toy{HP: []int{hp[a], hp[b]}}
}}

// The frail toy wins 5 times in 6 when it leads, and never otherwise.
func TestVersusChangesSeats(t *testing.T) {
	require.InDelta(t, 5.0/12, toys.Versus(1, "frail", "sound", 8000, dice.New(1, 2)), 0.015)
}

func TestMirrorAgreesWithItsOwnCount(t *testing.T) {
	const duels = 300
	match := toys.Mirror(1, "sound", duels, 600, dice.New(1, 2))
	share, margin := match.Share()
	require.Less(t, share+3*margin, 0.5, "a searcher who heals beats orders that never do")
	require.InDelta(t, match.Score/duels, share, 0.06)
	require.Positive(t, match.Lessons[duel.Lesson{Searched: "heal", Ordered: "hit"}])
	require.Equal(t, "heal", toys.Opening(1, "frail", "sound", 3, 4000, dice.New(1, 2)))
}

// The second seat falls to the first blow 5 times in 6, and the first seat always has a turn.
func TestSimulateCountsThoseWhoNeverMoved(t *testing.T) {
	tally := duel.Simulate(&toy{HP: []int{2, 2}}, 6000, dice.New(1, 2))
	require.Zero(t, tally.Unplayed[0])
	require.InDelta(t, 5000, tally.Unplayed[1], 100)
}

func TestAVariantThatIsNotOnOfferIsRefused(t *testing.T) {
	m := started(t, duel.Spar, 0, 1)
	require.ErrorIs(t, m.Check(turn(0), duel.Move{Name: "hit", Target: 1, With: "2"}), duel.ErrVariant)
}
