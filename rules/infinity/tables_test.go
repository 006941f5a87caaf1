package infinity

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

// printed reads the rows of one of the book's tables.
func printed(t *testing.T, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".csv")
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func number(t *testing.T, text string) int {
	t.Helper()
	n, err := strconv.Atoi(text)
	require.NoError(t, err)
	return n
}

func TestModifierTable(t *testing.T) {
	for _, row := range printed(t, "modifiers") {
		for score := number(t, row[0]); score <= number(t, row[1]); score++ {
			require.Equal(t, number(t, row[2]), Modifier(score), "score %d", score)
		}
	}
}

func TestExperienceChart(t *testing.T) {
	for _, row := range printed(t, "levels") {
		xp, level := number(t, row[0]), number(t, row[1])
		require.Equal(t, level, LevelFor(xp))
		require.Equal(t, max(1, level-1), LevelFor(xp-1))
		require.Equal(t, row[2], strings.Replace(Levels[level-1].HitDice.String(), "d8", "", 1))
		require.Equal(t, "1"+row[3], Levels[level-1].Points.String())
	}
	require.Equal(t, 20, LevelFor(MaxXP))
}

func TestLadder(t *testing.T) {
	for _, row := range printed(t, "difficulty") {
		dc := number(t, row[1])
		rung, ok := Reached(dc)
		require.True(t, ok)
		require.Equal(t, Difficulty{row[0], dc}, rung)
		below, _ := Reached(dc - 1)
		require.Less(t, below.DC, dc)
	}
}

func TestHitLocations(t *testing.T) {
	ours := strings.NewReplacer(" or tail", "", "genitals", "groin")
	for _, row := range printed(t, "hit_locations") {
		for face := number(t, row[0]); face <= number(t, row[1]); face++ {
			require.Equal(t, ours.Replace(strings.ToLower(row[2])), RollLocation(dice.Fixed(face)).String())
		}
	}
}

func TestSkillList(t *testing.T) {
	var want []Skill
	for _, row := range printed(t, "skills") {
		if row[2] == "yes" {
			want = append(want, Skill(row[1]))
			require.Equal(t, Ability(row[0]), Skill(row[1]).Ability())
		}
	}
	require.Equal(t, want, Skills())
}

func TestArmorTable(t *testing.T) {
	want := map[string]int{}
	for _, row := range printed(t, "armor") {
		want[strings.ToLower(row[0])] = number(t, row[1])
	}
	got := map[string]int{"no armor": Armor("").AC(), "shield": ShieldBonus}
	for _, suit := range Suits {
		got[strings.ToLower(string(suit.Armor))] = suit.Armor.AC()
	}
	require.Equal(t, want, got)
}

func TestWeaponTable(t *testing.T) {
	var got [][]string
	for _, w := range Guns {
		rate := map[Action]string{"": "1", Selective: "1/3", BurstOnly: "burst"}[w.Action]
		got = append(got, []string{w.Name, w.Damage.String(), rate, strconv.Itoa(w.Capacity), pounds(w)})
	}
	for _, w := range HandWeapons {
		got = append(got, []string{w.Name, w.Damage.String(), "", "", pounds(w)})
	}
	require.Equal(t, printed(t, "weapons"), got)
}

func pounds(w Weapon) string {
	return strings.TrimPrefix(strconv.FormatFloat(w.Pounds, 'g', -1, 64), "0")
}
