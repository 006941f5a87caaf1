package infinity

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

func TestChangingGunsIsAHalfMove(t *testing.T) {
	for roll, left := range map[int]int{10: 20, 11: 16} {
		s, foe := armed(lightPistol), plain()
		s.Gun.Loaded, s.Stowed = 0, []Weapon{club, heavyPistol}
		f := begun(duel.Spar, s, foe)
		ordered := f.Ordered(f.Pending()[0])
		require.Equal(t, duel.Move{Name: MoveDraw, With: "Heavy Pistol"}, ordered)
		play(t, f, ordered)
		require.ErrorIs(t, f.Check(f.Pending()[0], ordered), duel.ErrMove, "one change in a turn")
		require.NoError(t, f.Answer(f.Pending()[0], at(MoveShoot), dice.Fixed(roll, 3)))
		require.Equal(t, left, foe.HP, "at -1 against AC 10")
		require.Equal(t, "Light Pistol", s.Stowed[1].Name)
	}
}

func TestACloneSharesNoWeaponsOrUses(t *testing.T) {
	s := armed(lightPistol)
	s.Stowed, s.Used = append(make([]Weapon, 0, 4), heavyPistol), make([]int, 0, 4)
	twin := (&Combat{Sheets: []*Sheet{s}}).Clone().(*Combat).Sheets[0]
	twin.Equip("Heavy Pistol")
	twin.Pay(&effect.Entry{ID: 7, Traits: []effect.Trait{{Name: TraitUses, N: 1}}})
	require.Equal(t, "Heavy Pistol", s.Stowed[0].Name)
	require.Zero(t, s.Used[:1][0])
}

func TestOwnFirstAidWorksOnceInAFight(t *testing.T) {
	s := plain()
	s.Hurt(4)
	s.Hurt(4)
	f := begun(duel.Spar, s, plain())
	play(t, f, duel.Move{Name: MoveAid}, 3)
	play(t, f, pass)
	require.Equal(t, 15, s.HP)
	require.ErrorIs(t, f.Check(f.Pending()[0], duel.Move{Name: MoveAid}), duel.ErrMove)
}

func TestAPowerIsPaidForSavedAgainstAndUsedUp(t *testing.T) {
	fire := effect.Entry{ID: 1, Kind: effect.KindPower, Name: "Fire", Reach: effect.AllFoes, Damage: dice.D(2, 6),
		Cost: effect.Cost{Pool: PoolHP, N: 2}, Save: effect.Save{Name: "Dexterity", Half: true},
		Traits: []effect.Trait{{Name: TraitUses, N: 1}}}
	s, slow, quick := plain(), plain(), plain()
	s.Learned = effect.Entries{fire}
	f := begun(duel.Battle, s, slow, quick)
	ordered := f.Ordered(f.Pending()[0])
	require.Equal(t, duel.Move{Name: "power-1", Target: 1, Also: []int{2}}, ordered)
	play(t, f, ordered, 14, 4, 5, 15, 4, 5)
	require.Equal(t, []int{18, 11, 16}, []int{s.HP, slow.HP, quick.HP})
	require.ErrorIs(t, s.PowerObstacle(&fire), ErrUsedUp)
}

func TestConditionsChangeTheSumsAndRunOut(t *testing.T) {
	s, foe := plain(), plain()
	s.Effects = effect.Conditions{{Name: "raging", Rounds: 1,
		Modifiers: effect.Modifiers{{Stat: effect.Attack, N: 2}, {Stat: effect.Damage, N: 3}}}}
	foe.Effects = effect.Conditions{{Name: "pinned in cover", Rounds: 1, Helpless: true,
		Modifiers: effect.Modifiers{{Stat: effect.Defense, N: 4}, {Stat: effect.Soak, N: 1}}}}
	f := begun(duel.Spar, s, foe)
	play(t, f, at(MoveStrike), 12, 2, 50)
	require.Equal(t, 16, foe.HP, "12 + 2 meets AC 14, for 2 + 3 - 1")
	require.Equal(t, 0, f.Pending()[0].Seat, "the foe has lost a turn")
	require.Empty(t, append(s.Effects, foe.Effects...))
}

func TestAVolleysForecastCountsFumbles(t *testing.T) {
	f := begun(duel.Spar, armed(lightPistol.Automatic()), plain())
	forecast := f.Forecast(f.Pending()[0], at(MoveVolley))
	// The shots need 10 and 11. A 1 on the first loses the second, and a 20 deals 5.
	const hits = 0.55 + 0.40*0.50
	require.InDelta(t, hits, forecast.Chance, 1e-9)
	require.InDelta(t, (0.50*3.5+0.05*5+0.95*(0.45*3.5+0.05*5))/hits, forecast.Damage, 1e-9)
}

func TestAnExtraCanHaveAnyLevel(t *testing.T) {
	for _, extra := range Extras {
		for level := 1; level <= MaxLevel; level++ {
			require.NoError(t, extra.AtLevel(level).Sheet().Validate())
		}
	}
	s := Extras[1].AtLevel(10).Sheet()
	require.Equal(t, []int{40, 10}, []int{s.MaxHP, s.Bonus(HandToHand)}, "eight hit dice of 5")
}

func TestFightingBuildsAreAnEvenMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("plays thousands of duels")
	}
	lineup := Lineup()
	for _, name := range append(lineup.Builds[1:], "scout with heavy pistol", "scout with light pistol",
		"soldier with light pistol", "brawler with knife", "brawler with fist") {
		for _, level := range lineup.Levels {
			require.InDelta(t, 0.5, lineup.Versus(level, name, lineup.Builds[0], 1000, dice.New(1, 1)), 0.12,
				"%s at level %d", name, level)
		}
	}
}

func TestALightWeaponIsMadeUpForOnlyOnce(t *testing.T) {
	s := Roles[2].Ready(10, dice.New(1, 1))
	s.Points = 60
	s.Follow(Roles[2])
	before := s.Scores.Constitution
	require.Less(t, before, MaxScore)
	s.Points = 60
	s.Follow(Roles[2])
	require.Equal(t, before, s.Scores.Constitution)
}
