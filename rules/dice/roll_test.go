package dice_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

func TestRollShowsItsSum(t *testing.T) {
	r := dice.Fixed(17, 5, 4, 3)
	attack := r.D20(dice.Mod{N: 8}, dice.Mod{Why: "nothing"}, dice.Mod{N: 2, Why: "Battlemind"})
	require.Equal(t, "d20 (**17**) + 8 + 2 Battlemind = **27**", attack.String())
	damage := r.Roll(dice.D(2, 6).Add(4)).With(dice.Mod{N: -1, Why: "shaken"})
	require.Equal(t, "2d6 (5, 4) + 4 - 1 shaken = **12**", damage.String())
	require.Equal(t, 9, damage.Natural())
	require.Equal(t, "d20 (**3**)", r.D20().String())
}

func TestRollsShareNoMemory(t *testing.T) {
	r := dice.Fixed(1, 2)
	first, second := r.D20(dice.Mod{N: 1}, dice.Mod{}), r.D20(dice.Mod{N: 2})
	a, b := first.With(dice.Mod{N: 10}), first.With(dice.Mod{N: 20})
	require.Equal(t, []dice.Mod{{N: 1}, {N: 10}}, a.Mods)
	require.Equal(t, []dice.Mod{{N: 1}, {N: 20}}, b.Mods)
	require.Equal(t, dice.Roll{Spec: dice.D(1, 20), Faces: []int{2}, Mods: []dice.Mod{{N: 2}}, Total: 4}, second)
}

func TestSeedsDecideTheRolls(t *testing.T) {
	many := dice.D(99, 20)
	require.Equal(t, dice.New(1, 2).Roll(many), dice.New(1, 2).Roll(many))
	require.NotEqual(t, dice.New(1, 2).Roll(many), dice.New(1, 3).Roll(many))
	require.NotEqual(t, dice.New(1, 2).Roll(many), dice.New(1, 2).Fork().Roll(many))
}

func TestScriptIsForDiceAlone(t *testing.T) {
	r := dice.Fixed(7)
	r.Pick(3)
	r.Fork().Die(6)
	require.Equal(t, []int{7}, r.Unused())
	require.Panics(t, func() { r.Die(6) })
}

func TestSpecIsStoredAsText(t *testing.T) {
	specs := []dice.Spec{dice.D(2, 6).Add(-1), dice.D(1, 8), {}}
	stored, err := json.Marshal(specs)
	require.NoError(t, err)
	require.JSONEq(t, `["2d6-1", "1d8", ""]`, string(stored))
	var read []dice.Spec
	require.NoError(t, json.Unmarshal(stored, &read))
	require.Equal(t, specs, read)
}

func TestParseSpec(t *testing.T) {
	for text, want := range map[string]dice.Spec{"D8": dice.D(1, 8), " 2d6 + 1": dice.D(2, 6).Add(1), "2d6\u00a0−1": dice.D(2, 6).Add(-1)} {
		got, err := dice.ParseSpec(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got)
	}
	for _, text := range []string{"", "d0", "100d6", "4d6kh3", "5"} {
		_, err := dice.ParseSpec(text)
		require.Error(t, err, text)
	}
	require.Equal(t, 13, dice.D(2, 6).Add(1).Max())
}
