package infinity

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// A sword averages 4.5. A medium pistol fires 4.5 in eight rounds of nine, which is 4,
// and a light pistol 3.5 in six of seven, which is 3, or 3.9 with +1 and 4.7 with +2.
func TestFinesseMakesUpForALightMainWeapon(t *testing.T) {
	for _, c := range []struct {
		weapon Weapon
		bonus  int
	}{
		{fist, 3}, {knife, 2}, {club, 1}, {sword, 0},
		{lightPistol, 2}, {mediumPistol, 0}, {lightPistol.Automatic(), 0}, {lightRifle, 0},
	} {
		s := plain()
		s.Weapon = fist
		s.Carry(c.weapon)
		s.Specialise(c.weapon.Skill())
		require.Equal(t, c.bonus, s.FinesseBonus(&c.weapon), c.weapon.Name)
		require.Equal(t, c.bonus > 0, s.Finesse != "", c.weapon.Name)
	}
}

func TestTheBetterSkillNamesTheMainWeapon(t *testing.T) {
	s := armed(lightRifle)
	s.Specialise(RangedCombat)
	require.Zero(t, s.FinesseBonus(&s.Weapon))
	s.SetRank(HandToHand, 1)
	s.Specialise(RangedCombat)
	require.Equal(t, 2, s.FinesseBonus(&s.Weapon))
}

func TestFinesseAddsOnlyToALightWeaponOfItsSort(t *testing.T) {
	for name, c := range map[string]struct {
		finesse Skill
		gun     Weapon
		lost    int
	}{
		"a light pistol":       {RangedCombat, lightPistol, 3 + 1 + 2},
		"a rifle":              {RangedCombat, lightRifle, 3 + 1},
		"finesse with a knife": {HandToHand, lightPistol, 3 + 1},
		"a sheet without any":  {"", lightPistol, 3 + 1},
	} {
		s, foe := armed(c.gun), plain()
		s.Finesse = c.finesse
		play(t, begun(duel.Battle, s, foe), at(MoveShoot), 15, 3, 50)
		require.Equal(t, 20-c.lost, foe.HP, name)
	}
}

func TestOrdersReloadRatherThanKeepALastRound(t *testing.T) {
	s, foe := armed(lightPistol.Automatic()), plain()
	s.Weapon, s.Gun.Loaded = club, 1
	s.SetMaxHP(100)
	foe.SetMaxHP(100)
	f := begun(duel.Battle, s, foe)
	require.Equal(t, MoveReload, f.Ordered(f.Pending()[0]).Name, "three rounds of 7 in four beat 3.5 in each")
}

func TestDiceThatCanFallBelowZeroNeedAGM(t *testing.T) {
	require.False(t, (&Weapon{Damage: dice.D(1, 50).Add(-20)}).Ordinary(), "its mean is 5.5, but it deals 9.3")
	require.True(t, (&Weapon{Damage: dice.D(1, 10).Add(-1)}).Ordinary())
}
