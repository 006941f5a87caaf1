package highlander

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

func risen(d Design) *Sheet {
	d.Nature, d.BodyAge = Immortal, 30
	s, _ := New(d, dice.New(1, 1))
	return s
}

// The book's Quickening Level 8 begins at a Resonance of 100, and brings the second die of a charge.
func TestAnAncientKitComesWithTheSecondDie(t *testing.T) {
	require.Equal(t, []int{1, 2}, []int{ChargeDice(AncientQL - 1), ChargeDice(AncientQL)})
	// At level 15 every Defense starts from 10 + 5. Then come the build, Dexterity, armour, and any dodge and weapon.
	for name, c := range map[string]struct {
		Design
		younger, ancient int
	}{
		"swordsman": {Design{}, 15 + 2 + 2 + 0 + 2, 15 + 2 + 2 + 0 + 2},
		"reaver":    {Design{Build: Reaver}, 15 + 0 + 0 + 5 - 4, 15 + 0 + 0 + 8 - 4},
		"mystic":    {Design{Build: Mystic}, 15 + 5 + 0 + 1, 15 + 5 + 0 + 4},
		"katana":    {Design{Weapon: "katana"}, 15 + 2 + 2 + 0 + 2 - 4, 15 + 2 + 2 + 1 + 2 - 4},
	} {
		for resonance, want := range map[int]int{99: c.younger, 100: c.ancient} {
			c.Level, c.Resonance = 15, resonance
			s := risen(c.Design)
			require.Equal(t, want, s.Defense(false), "%s, Resonance %d", name, resonance)
			require.GreaterOrEqual(t, s.FreeSlots(), OpenSlots, name)
			require.NoError(t, s.Validate())
		}
	}
}

func TestAnAncientReaverKeepsPlateWithAnyBlade(t *testing.T) {
	s := risen(Design{Build: Reaver, Weapon: "claymore", Level: 5, Years: 2000})
	require.Equal(t, "plate mail", s.Armour.Name)
	require.True(t, s.Knows(ArmourProficiency))
}

// A level 1 swordsman has 12 hit points, and a plain blow deals 7.5 on average. A newly
// risen foe heals 1 of that. One of 2,000 years heals 5, but falls to a charged blow of 14.5.
func TestOrdersChargeAgainstAFoeWhoHealsAPlainBlow(t *testing.T) {
	for years, charges := range map[int]bool{0: false, 2000: true} {
		d := Design{Level: 1, Years: years}
		s := risen(d)
		s.Resonance = max(s.Resonance, Ladder[2].Resonance) // Charge Weapon needs Quickening Level 3
		s.Grant(ChargeWeapon)
		b := begin(t, s, risen(d))
		require.True(t, b.offers("charge-weapon"))
		require.Equal(t, charges, b.Ordered(b.Pending()[0]).Name == "charge-weapon", "%d years", years)
	}
}

// The grip deals 12, and a Will save of 12 + 1 misses its DC of 15 by 2. The d6 shows 2.
func TestOrdersSpendAnActionPointOnASaveThatKeepsThemStanding(t *testing.T) {
	for hp, want := range map[int]struct {
		rolled         faces
		damage, points int
	}{
		11: {faces{4, 4, 4, 12, 2}, 6, 0},
		12: {faces{4, 4, 4, 12}, 12, 1},
	} {
		target := with(plain(), func(s *Sheet) { s.ActionPoints, s.HitDice = 1, hp })
		b := begin(t, plain(Telekinesis), target)
		b.do("grip", want.rolled...)
		require.Equal(t, want.damage, only[Hurt](t, b.Log).Amount)
		require.Equal(t, want.points, target.ActionPoints)
	}
}
