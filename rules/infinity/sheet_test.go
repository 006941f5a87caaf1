package infinity

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

var none dice.Mod

// plain is a level 1 explorer with no modifiers, a knife and 20 hit points.
func plain() *Sheet {
	s := Extras[0].Sheet()
	s.Skills, s.Weapon = nil, knife
	s.SetMaxHP(20)
	return s
}

func TestBestRollsGoWhereAsked(t *testing.T) {
	r := dice.Fixed(1, 1, 1, 6, 6, 6, 2, 2, 2, 5, 5, 5, 3, 3, 3, 4, 4, 4, 1, 1, 2, 1, 2, 2, 2, 2, 3)
	scores, rolls := RollScores([]Ability{ScienceApp, Dexterity, ScienceApp}, r)
	require.Equal(t, []int{3, 18, 6, 15, 9, 12, 4, 5, 7}, rolls)
	require.Equal(t, Scores{12, 9, 7, 6, 15, 5, 4, 3, 18}, scores)
}

func TestEveryRoleAndExtraIsValid(t *testing.T) {
	r := dice.New(1, 2)
	for _, role := range Roles {
		for level := 1; level <= MaxLevel; level++ {
			scores, _ := RollScores(role.Best, r)
			s, _ := New(scores, role, level, r)
			require.Equal(t, level/3, s.Raises)
			s.Follow(role)
			require.NoError(t, s.Validate())
			require.Zero(t, s.Points+s.Raises)
			require.Equal(t, s.MaxHP, s.HP)
		}
	}
	for _, extra := range Extras {
		require.NoError(t, extra.Sheet().Validate())
	}
}

func TestHitPointsNeverFallWithALevel(t *testing.T) {
	scores := plain().Scores
	scores.Constitution = 7
	s, _ := New(scores, Roles[0], 7, dice.Fixed(1, 1, 4, 1, 4, 1, 4, 1, 4, 1, 1, 1))
	require.Equal(t, 1+3*4+2, s.MaxHP, "a die gives at least 1, and level 7 adds 2")
	require.Equal(t, 3+2+2+3+2+2+3, s.Points)
	require.Zero(t, s.LevelUp(dice.Fixed(1, 1)).HP, "6 dice would give 14")
	require.Equal(t, 43000, s.XP)
	s.SetScore(Constitution, 14)
	require.Equal(t, 3+6*4+3, s.MaxHP)
	require.Equal(t, s.MaxHP, s.HP)
	s.DropTo(2)
	require.Equal(t, []int{3 + 6, 1799}, []int{s.MaxHP, s.XP})
	require.NoError(t, s.Validate())
}

func TestSpendingPoints(t *testing.T) {
	s := plain()
	s.Points, s.Raises = 5, 1
	require.ErrorIs(t, s.Raise(Strength, 3), ErrPoints)
	require.NoError(t, s.Raise(Strength, 2))
	require.Equal(t, []int{12, 2, 0}, []int{s.Scores.Strength, s.Points, s.Raises})
	require.ErrorIs(t, s.Raise(Strength, 19), ErrCapped)
	require.ErrorIs(t, s.Train(Rappelling, 3), ErrPoints)
	require.NoError(t, s.Train(Rappelling, 2))
	require.Equal(t, 10, s.RollSkill(Rappelling, none, dice.Fixed(7)).Total)
}

func TestPickedUpAbilities(t *testing.T) {
	for level, want := range map[int]int{1: 0, 2: 1, 4: 1, 5: 2, 7: 2, 8: 3, 20: 7} {
		require.Equal(t, want, Slots(level))
	}
	s := plain()
	require.ErrorIs(t, s.PickUp("Telepathy"), ErrNoSlot)
	require.True(t, s.LevelUp(dice.Fixed()).Slot)
	require.NoError(t, s.PickUp("Telepathy"))
	require.ErrorIs(t, s.PickUp("telepathy"), ErrKnown)
	require.ErrorIs(t, s.PickUp("Flight"), ErrNoSlot)
}

func TestAptitudeStandsInWhenBetter(t *testing.T) {
	s := plain()
	s.Scores.Wisdom, s.Scores.MedicalApp, s.Scores.TechnologyApp, s.Scores.ScienceApp = 12, 16, 3, 14
	require.Equal(t, []int{3, 1, 2, 1}, []int{s.Bonus(Medical), s.Bonus(Technology), s.Bonus(Science), s.Bonus(Survival)})
}

func TestArmorClassByHarm(t *testing.T) {
	for armor, want := range map[Armor][3]int{
		"": {14, 12, 12}, HeavyClothes: {15, 13, 12}, "Plate Mail": {21, 14, 12}, BallisticVest: {19, 17, 12},
	} {
		s := plain()
		s.Armor, s.Shield, s.Scores.Dexterity = armor, true, 14
		require.Equal(t, want, [3]int{s.AC(Blow), s.AC(Bullet), s.AC(Energy)}, armor)
		s.ForceField = 3
		require.Equal(t, 15, s.AC(Energy))
	}
}

func TestSensedTrapHelpsOneSave(t *testing.T) {
	s := plain()
	require.False(t, s.Sense(Difficult, none, dice.Fixed(14)).Passed())
	require.Equal(t, 5, s.RollSave(Dexterity, none, dice.Fixed(5)).Total)
	require.True(t, s.Sense(Difficult, none, dice.Fixed(15)).Passed())
	require.Equal(t, 9, s.RollSave(Dexterity, none, dice.Fixed(5)).Total)
	require.Equal(t, 5, s.RollSave(Dexterity, none, dice.Fixed(5)).Total)
}

func TestFailedDeviceMustWait(t *testing.T) {
	s, r := plain(), dice.Fixed(2, 14, 1, 2, 3, 4, 15)
	try, err := s.Tinker("Gate", Difficult, none, r)
	require.NoError(t, err)
	require.False(t, try.Check.Passed())
	s.Pass(59, false, r)
	_, err = s.Tinker("gate", Difficult, none, r)
	require.ErrorIs(t, err, ErrPuzzled)
	s.Pass(1, false, r)
	try, err = s.Tinker("gate", Difficult, none, r)
	require.NoError(t, err)
	require.True(t, try.Check.Passed())
	require.Equal(t, 4, try.Turns.Total)
}

func TestFirstAidOncePerWound(t *testing.T) {
	medic, _ := New(plain().Scores, Roles[0], 6, dice.Fixed())
	require.Equal(t, "1d4", medic.AidDice().String())
	medic.SetRank(Medical, 1)
	s := plain()
	require.False(t, s.Hurt(9))
	require.True(t, s.Hurt(11))
	aid, err := medic.FirstAid(s, dice.Fixed(1, 2, 3))
	require.NoError(t, err)
	require.True(t, aid.Stabilized && aid.Woke)
	_, err = medic.FirstAid(s, dice.Fixed(1, 1, 1))
	require.NoError(t, err)
	require.Equal(t, 9, s.HP)
	_, err = medic.FirstAid(s, dice.Fixed())
	require.ErrorIs(t, err, ErrUntreatable)
}

func TestFalling(t *testing.T) {
	s := plain()
	fall := s.Fall(39, dice.Fixed(9, 10, 1, 6, 4))
	require.Len(t, fall.Saves, 3)
	require.True(t, fall.Serious)
	require.Equal(t, []int{10, 1}, []int{s.HP, s.Wounds})
	require.Zero(t, plain().Fall(9, dice.Fixed()).Damage.Total)
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*Sheet){
		"level must be":     func(s *Sheet) { s.Level = 21 },
		"hit dice":          func(s *Sheet) { s.Level = 2 },
		"Science App":       func(s *Sheet) { s.Scores.ScienceApp = 0 },
		"not a skill":       func(s *Sheet) { s.SetRank("Hit Points", 1) },
		"twice":             func(s *Sheet) { s.Skills = []Training{{Medical, 1}, {Medical, 2}} },
		"hit points must":   func(s *Sheet) { s.HP = 21 },
		"not armour":        func(s *Sheet) { s.Armor = "Tinfoil" },
		"cannot be a gun":   func(s *Sheet) { s.Weapon = lightPistol },
		"capacity":          func(s *Sheet) { s.Gun = knife },
		"number of dice":    func(s *Sheet) { s.Weapon.Damage = dice.Spec{} },
		"lost to hardship":  func(s *Sheet) { s.Exposure.HP = 1 },
		"not a climate":     func(s *Sheet) { s.Conditions.Climate = "damp" },
		"minutes of rest":   func(s *Sheet) { s.Clocks.Rested = RestTime },
		"picked-up":         func(s *Sheet) { s.PickedUp = []string{"Flight"} },
		"wait for a device": func(s *Sheet) { s.Puzzles = []Puzzle{{Name: "Gate"}} },
	} {
		s := plain()
		spoil(s)
		require.ErrorContains(t, s.Validate(), want)
	}
}
