package collective

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// Unless a test says otherwise, each god has 20 ihp, a Godly attack of 0 to 4,
// and saves at -2, which fail 60% of the time against spell level 11 and 65% against 12.
func equals(t *testing.T) (s, foe *Sheet) { return god(t, "Imm0", 10), god(t, "Imm0", 10) }

// ordered returns the move of the default orders of the first god, who alone has powers.
// The second god is the foe, and any others are allies.
func ordered(powers []Power, sheets ...*Sheet) duel.Move {
	seats := make([]duel.Seat, len(sheets))
	seats[1] = duel.Seat{Side: 1}
	c := &Combat{Sheets: sheets, powers: make([][]Power, len(sheets))}
	c.powers[0] = powers
	return c.Choose(&duel.Table{Seats: seats}, duel.Prompt{Kind: duel.Turn}, duel.Orders{})
}

func lasting(name string, rounds int, stat effect.Stat, n int) effect.Condition {
	return effect.Condition{Name: name, Rounds: rounds, Modifiers: effect.Modifiers{{Stat: stat, N: n}}}
}

// flat returns dice that always come to n.
func flat(n int) dice.Spec { return dice.Spec{Plus: n} }

func TestOrdersGambleOnlyWhenTheNextBlowWouldFellThem(t *testing.T) {
	// Ember deals 8 or 4, and so fells a foe of 10 ihp in two turns nearly nine
	// times in ten. Only Bolt's 2d6 can do it in one. The foe's blow takes 10 to 14.
	ember := power(6, "Ember", Wiz, 12, effect.Entry{Damage: flat(8), Save: effect.Save{Half: true}})
	s, foe := equals(t)
	foe.IHP, foe.Weapon.Damage = 10, flat(10)
	require.Equal(t, ember.Move(), ordered([]Power{bolt, ember}, s, foe).Name, "two turns are left")
	s.IHP = 5
	require.Equal(t, bolt.Move(), ordered([]Power{bolt, ember}, s, foe).Name, "one turn is left")
}

func TestOrdersStunAFoeWhoWouldFellThemNext(t *testing.T) {
	// A blow of 5 to 9 cannot take 10 ihp, but the two that Chain buys always do.
	s, foe := equals(t)
	s.IHP, s.Weapon.Damage = 1, flat(5)
	foe.IHP, foe.Weapon.Damage = 10, flat(5)
	require.Equal(t, chain.Move(), ordered([]Power{chain}, s, foe).Name)
}

func TestOrdersRenewACurseThatIsAboutToEnd(t *testing.T) {
	// The foe saves at +4, so Bolt does 2.5 a turn, or 6 under Hex. Hex lands 80%
	// of the time while the old one holds, and 30% afterwards. Renewed now, it takes
	// 20 ihp in about five turns, where Bolt alone needs six or seven.
	hex := power(6, "Hex", Wiz, 11, effect.Entry{Condition: lasting("Hexed", 6, effect.Saves, -10)})
	s, foe := equals(t)
	foe.ItemMSave = 6
	foe.Conditions = foe.Conditions.With(lasting("Hexed", 1, effect.Saves, -10))
	require.Equal(t, hex.Move(), ordered([]Power{bolt, hex}, s, foe).Name)
	foe.Conditions = foe.Conditions.With(hex.Condition)
	require.Equal(t, bolt.Move(), ordered([]Power{bolt, hex}, s, foe).Name, "a fresh one would add nothing")
}

func TestOrdersSpendACurseOnThePowerThatGainsMostByIt(t *testing.T) {
	// The foe saves 35% of the time now, and 85% from the next turn. Spear and
	// then Flood deal 9.1 + 8.1, and Flood and then Spear only 11.6 + 2.1.
	spear := power(6, "Spear", Wiz, 12, effect.Entry{Damage: dice.D(4, 6), Traits: []effect.Trait{once}})
	flood := power(7, "Flood", Wiz, 12, effect.Entry{Damage: dice.D(4, 6), Traits: []effect.Trait{once},
		Save: effect.Save{Half: true}})
	s, foe := god(t, "Imm0", 15), god(t, "Imm0", 15)
	foe.ItemMSave, foe.Weapon.Damage = 10, flat(3)
	foe.Conditions = foe.Conditions.With(lasting("Hexed", 1, effect.Saves, -10))
	require.Equal(t, spear.Move(), ordered([]Power{flood, spear}, s, foe).Name)
}

func TestOrdersHealOnlyIfItBuysATurn(t *testing.T) {
	// The foe's blow takes 6 to 10, and the god's own 5 to 9, which fells a foe of
	// 8 ihp one time in four. Healing 25 outlasts two blows, and two attacks always win.
	balm := power(6, "Balm", Pri, 12, effect.Entry{Reach: effect.OneAlly, Healing: flat(25), Traits: []effect.Trait{once}})
	s, foe := god(t, "Imm0", 15), god(t, "Imm0", 15)
	s.IHP, s.Weapon.Damage = 2, flat(5)
	foe.IHP, foe.Weapon.Damage = 8, flat(6)
	require.Equal(t, balm.Move(), ordered([]Power{balm}, s, foe).Name)
	balm.Healing = flat(3)
	require.Equal(t, MoveAttack, ordered([]Power{balm}, s, foe).Name, "the next blow would fell them anyway")
}

func TestOrdersGuardOnlyAgainstBlowsThatCouldFellThem(t *testing.T) {
	// Skin costs one attack in a race of four rounds. The foe's plain blows need
	// thirteen, so it is wasted on them, but under Wrath they would need only three.
	skin := power(6, "Skin", PPsi, 11, effect.Entry{Reach: effect.OneAlly, Condition: lasting("Hard", 3, effect.Soak, 6)})
	s, foe := equals(t)
	s.Weapon.Damage = flat(4)
	require.Equal(t, MoveAttack, ordered([]Power{skin}, s, foe).Name)
	foe.Conditions = foe.Conditions.With(lasting("Wrathful", 3, effect.Damage, 6))
	require.Equal(t, skin.Move(), ordered([]Power{skin}, s, foe).Name)
}

func TestOrdersHitHardestInLongAndLopsidedRaces(t *testing.T) {
	for _, ihp := range [][2]int{{1, 7200}, {7200, 7200}, {7200, 20}} {
		s, foe := god(t, "Imm0", 36), god(t, "Imm0", 36)
		s.IHP, foe.IHP, foe.Weapon.Damage = ihp[0], ihp[1], flat(5)
		require.Equal(t, bolt.Move(), ordered([]Power{bolt}, s, foe).Name, ihp)
	}
}

func TestOrdersPayIHPOnlyIfTheyCanSpareThem(t *testing.T) {
	// Burn adds 3 to the damage of a turn. That is worth 1 ihp, but not 16, which
	// would leave the god a blow or two from falling.
	burn := power(6, "Burn", Wiz, 12, effect.Entry{Damage: dice.D(2, 6), Cost: effect.Cost{Pool: "ihp", N: 1}})
	s, foe := equals(t)
	foe.IHP, foe.Weapon.Damage = 10, flat(2)
	require.Equal(t, burn.Move(), ordered([]Power{burn}, s, foe).Name)
	burn.Cost.N = 16
	require.Equal(t, MoveAttack, ordered([]Power{burn}, s, foe).Name)
}

func TestOrdersRaiseAFallenAlly(t *testing.T) {
	// The ally could not win alone on 4 or 5 ihp, but that takes the foe three
	// blows, and the ally strikes meanwhile. It costs one attack.
	s, foe := equals(t)
	ally := god(t, "Imm0", 10)
	ally.IHP = 0
	require.Equal(t, duel.Move{Name: mend.Move(), Target: 2}, ordered([]Power{mend}, s, foe, ally))
}
