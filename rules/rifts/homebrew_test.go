package rifts

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

func TestArmourTakesBlowsButNotCutsAtTheNeck(t *testing.T) {
	victim := mike()
	victim.Armor = Armor{Name: "Plate", MaxMDC: 12, MDC: 12}
	b := begin(t, duel.Death, mike(), victim)
	b.play(0, MoveNeck, 15, 2, 7)
	require.Equal(t, []int{43, 12}, []int{victim.MDC, victim.Armor.MDC})
	b.play(1, MoveStrike, 1)
	b.dodges(duel.Never)
	require.NoError(t, b.Answer(b.Pending()[0], duel.Move{Name: MoveStrike, Target: 1}, dice.Fixed(15, 2, 20, 1)))
	require.Equal(t, []int{35, 0}, []int{victim.MDC, victim.Armor.MDC})
}

func TestChangingWeaponsCostsAnAttackAndTheCharge(t *testing.T) {
	s := mike()
	s.Stowed = []Weapon{PlainSword}
	b := begin(t, duel.Death, s, mike())
	require.NoError(t, s.Charge(1, Site{}))
	b.c.Fighters[0].Disarmed = true
	b.play(0, MoveDraw)
	require.Equal(t, Fighter{Attacks: 1}, b.c.Fighters[0])
	require.Equal(t, []string{"Longsword", "Sword"}, []string{s.Weapon.Name, s.Stowed[0].Name})
	require.False(t, s.Has(Charged))
}

func TestFleeingCostsAnUnparriedStrikeAndAChase(t *testing.T) {
	for chase, want := range map[int]duel.Exit{8: "", 9: duel.Fled} {
		runner := mike()
		runner.Attributes[Spd] = 14
		b := begin(t, duel.Death, runner, mike())
		b.play(0, MoveFlee, 5, 13, chase)
		require.Equal(t, 37, runner.MDC)
		require.Equal(t, want, b.Seats[0].Exit, "4 more Spd takes 2 from the 11 needed")
	}
}

func TestTrainingAddsUpAndGrows(t *testing.T) {
	s := mike()
	s.Level, s.Learned = 7, effect.Entries{
		{Kind: effect.KindSkill, Name: "Boxing", Modifiers: effect.Modifiers{{Stat: StatAttacks, N: 1}, {Stat: StatDodge, N: 2}}},
		{Kind: effect.KindSkill, Name: "W.P. Sword", Modifiers: effect.Modifiers{{Stat: effect.Attack, N: 1}},
			Traits: []effect.Trait{{Name: TraitEvery, N: 3}}},
	}
	require.Equal(t, Training{Attacks: 3 + 1, Strike: 1 + 3, Parry: 2, Dodge: 2 + 2}, s.Totals())
}

func TestAConditionCountsForTheBlowThatEndsIt(t *testing.T) {
	s, victim := mike(), mike()
	s.Conditions = effect.Conditions{{Name: "raging", Rounds: 1, Modifiers: effect.Modifiers{{Stat: effect.Damage, N: 5}}}}
	b := begin(t, duel.Death, s, victim)
	b.dodges(duel.Ask)
	b.play(0, MoveStrike, 15)
	require.Empty(t, s.Conditions)
	b.play(1, MoveTake, 4)
	require.Equal(t, 41, victim.MDC)
}

func TestMortalsHealFourPointsADay(t *testing.T) {
	s, _ := Extra("soldier")
	s.Hurt(28)
	require.False(t, s.Pass(12*Hour, Resting, dice.Fixed()).Woke)
	require.True(t, s.Pass(12*Hour, Resting, dice.Fixed()).Woke)
	require.Equal(t, 1, s.MDC)
}

func TestForecastOfAParriedStrike(t *testing.T) {
	b := begin(t, duel.Death, mike(), mike())
	forecast := b.Forecast(b.Pending()[0], duel.Move{Name: MoveStrike, Target: 1})
	// A strike of 5 to 19 beats from 4 to 18 parries, 165 in all, and a 20 beats 19.
	require.InDelta(t, (165+19)/400.0, forecast.Chance, 1e-9)
	require.InDelta(t, (165*10.5+19*21)/(165+19), forecast.Damage, 1e-9)
}

func TestOrdersBraceAgainstAFoeWithPowerToSpare(t *testing.T) {
	s, foe := Specimen(15), Specimen(15)
	b := begin(t, duel.Spar, s, foe)
	require.Equal(t, string(Bull), b.Ordered(b.Pending()[0]).Name)
	foe.PPE = 0
	require.NotEqual(t, string(Bull), b.Ordered(b.Pending()[0]).Name)
}

func TestTheUsualSwordsAreAnEvenMatch(t *testing.T) {
	if testing.Short() {
		t.Skip("plays thousands of duels")
	}
	lineup := Lineup()
	for _, name := range append(lineup.Builds[1:], "1d4 sword", "1d6 sword", "1d6 psi-sword") {
		for _, level := range lineup.Levels {
			require.InDelta(t, 0.5, lineup.Versus(level, name, lineup.Builds[0], 1000, dice.New(1, 1)), 0.12,
				"%s at level %d", name, level)
		}
	}
	require.False(t, Weapon{Damage: dice.D(1, 4).Add(20)}.Ordinary(), "it never passes 24, but averages 22.5")
}
