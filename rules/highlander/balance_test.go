package highlander

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// The claymore has the katana's numbers, and the rapier the sabre's.
func TestNoChoiceAtCreationDecidesADuel(t *testing.T) {
	if testing.Short() {
		t.Skip("it fights 100,000 duels")
	}
	const duels, noise = 700, 0.03
	for _, years := range []int{0, 400, 900, 2000} {
		l := Lineup(years)
		for _, name := range slices.Concat(l.Builds[1:], l.Kits) {
			for _, level := range l.Levels {
				if name != "claymore" && name != "rapier" {
					won := l.Versus(level, name, l.Builds[0], duels, dice.New(1, 1))
					require.InDelta(t, 0.5, won, 0.12+noise, "%s, level %d, %d years", name, level, years)
				}
			}
		}
	}
}

// These are the feats that gain most when a player fills one open slot, and the foe none.
func TestTheStrongestFreePicks(t *testing.T) {
	const duels = 2000
	for _, pick := range []struct {
		feat         Feat
		build        Build
		level, years int
		most         float64
	}{
		{Toughness, Swordsman, 1, 0, 0.7},
		{WeaponSpecialization, Swordsman, 15, 0, 0.75},
		{EnhanceAbility, Reaver, 10, 400, 0.7},
		{DissipateEnergy, Duellist, 15, 900, 0.85},
	} {
		l := duel.Lineup{Duel: func(level int, a, _ string, r *dice.Roller) duel.Combat {
			picker, _ := New(Design{Nature: Immortal, Build: pick.build, Level: level, BodyAge: 30, Years: pick.years}, r)
			foe, _ := New(Design{Nature: Immortal, Level: level, BodyAge: 30, Years: pick.years}, r)
			require.Equal(t, Clear, picker.Learn(pick.feat))
			if a == "picker" {
				return &Combat{Sheets: []*Sheet{picker, foe}}
			}
			return &Combat{Sheets: []*Sheet{foe, picker}}
		}}
		won := l.Versus(pick.level, "picker", "foe", duels, dice.New(1, 1))
		t.Logf("a level %d %s of %d years with %s wins %.0f%%", pick.level, pick.build, pick.years, pick.feat, 100*won)
		require.Less(t, won, pick.most, pick.feat)
	}
}

// fallsFleeing returns how often a level 8 swordsman falls to an equal, if they flee from some vigour down.
func fallsFleeing(vigour int) float64 {
	const duels = 2000
	r, fallen := dice.New(1, 1), 0.0
	for range duels {
		c := Lineup(400).Duel(8, "swordsman", "swordsman", r)
		f := &duel.Fight{Table: duel.Table{Stakes: duel.Spar, Seats: []duel.Seat{{}, {Side: 1}}},
			Controls: []duel.Control{{}, {Automatic: true}}, Combat: c}
		for f.Start(r); f.Result == nil; {
			p, flee := f.Pending()[0], duel.Move{Name: MoveFlee}
			if c.Condition(0).Vigour > vigour || f.Answer(p, flee, r) != nil {
				_ = f.Answer(p, f.Ordered(p), r) // the orders' move is always legal
			}
		}
		if c.Condition(0).Down {
			fallen++
		}
	}
	return fallen / duels
}

func TestFleeingHasAPrice(t *testing.T) {
	atOnce, whenHurt := fallsFleeing(100), fallsFleeing(duel.BadlyHurt)
	t.Logf("falls in %.0f%% of duels fleeing at once, and %.0f%% fleeing at a third of their health", 100*atOnce, 100*whenHurt)
	require.Greater(t, atOnce, 0.1)
	require.Greater(t, whenHurt, 0.4)
}
