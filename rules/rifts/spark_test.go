package rifts

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// fencer has a 1D6 blade as creation gives it.
func fencer(kind WeaponKind) *Sheet {
	s := mike()
	s.Weapon = Weapon{Name: "Rapier", Kind: kind, Damage: dice.D(1, 6)}.Balanced()
	return s
}

func TestDiceDecideBalanceAndSpark(t *testing.T) {
	for typed, want := range map[string]struct {
		balance int
		spark   bool
	}{
		"1d4": {3, true}, "1d4+1": {2, true}, "1d10": {2, true}, "2d4+1": {1, true}, "2d6": {1, true},
		"3d4": {1, false}, "2d8": {1, false}, "1d12+3": {0, false}, "2d6+5": {0, false},
		"5d4": {-1, false}, "4d6": {-1, false}, "6d4": {0, false},
	} {
		damage, err := dice.ParseSpec(typed)
		require.NoError(t, err)
		for _, kind := range []WeaponKind{Sword, PsiSword} {
			w := Weapon{Kind: kind, Damage: damage}.Balanced()
			require.Equal(t, typed, w.Dice())
			require.Equal(t, want.balance, w.Balance, typed)
			require.Equal(t, want.spark, w.Sparks(), typed)
		}
	}
}

func TestAChargeTakesThePlaceOfTheSpark(t *testing.T) {
	s, foe := fencer(Sword), mike()
	b := begin(t, duel.Death, s, foe)
	b.dodges(duel.Never)
	b.play(0, MoveStrike, 15, 2, 3, 4)
	require.Equal(t, 50-3-4, foe.MDC)

	require.ErrorIs(t, s.Charge(1, Site{}), ErrSparking)
	require.Equal(t, 40, s.PPE)
	require.NoError(t, s.Charge(2, Site{}))
	b.play(1, MoveStrike, 2)
	b.play(0, MoveStrike, 15, 2, 1, 5, 6)
	require.Equal(t, 43-1-5-6, foe.MDC)
}

func TestASparkStaysWithALightBladeInAnImmortalsHand(t *testing.T) {
	for name, change := range map[string]func(*Sheet){
		"another sword is drawn":  func(s *Sheet) { s.Carry(PlainSword); s.Equip(PlainSword.Name) },
		"a GM makes it heavier":   func(s *Sheet) { s.Weapon.Damage = dice.D(3, 6) },
		"a GM makes it a gun":     func(s *Sheet) { s.Weapon.Kind = Gun },
		"a mortal holds it":       func(s *Sheet) { s.Mortal = true },
		"it was stored with none": func(s *Sheet) { s.Weapon.Spark = false },
	} {
		s := fencer(Sword)
		change(s)
		require.Zero(t, s.addedDice(), name)
	}
	for level, d6 := range map[int]int{1: 1, 2: 1, 3: 1, 5: 2, 10: 4} {
		s := fencer(PsiSword)
		s.Level = level
		require.Equal(t, d6, s.addedDice(), "a psi-sword at level %d", level)
	}
}
