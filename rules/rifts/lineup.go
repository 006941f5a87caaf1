package rifts

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Specimen returns a middling Immortal with the PlainSword, the same every time.
func Specimen(level int) *Sheet {
	s, _, _ := New(Draft{Level: level, Attributes: Attributes{11, 14, 11, 11, 11, 11, 11, 11}}, dice.New(1, 1))
	return s
}

// otherDice are the damages besides 3D6, 2D6 and 4D6 that the lineup tries, from the lightest.
var otherDice = []dice.Spec{
	dice.D(1, 4), dice.D(1, 6), dice.D(1, 8), dice.D(2, 4), dice.D(1, 10), dice.D(1, 12), dice.D(3, 4),
	dice.D(2, 8), dice.D(4, 4), dice.D(1, 20), dice.D(2, 10), dice.D(2, 8).Add(2), dice.D(5, 4), dice.D(2, 12),
	dice.D(2, 6).Add(6), dice.D(3, 8), dice.D(3, 6).Add(3),
}

// Lineup returns the swords that cost nothing to choose, for cmd/balance. The
// book has no builds, so the four usual swords stand for them.
func Lineup() duel.Lineup {
	byName := map[string]Weapon{}
	blade := func(kind WeaponKind, damage dice.Spec) string {
		name := damage.String() + " " + string(kind)
		byName[name] = Weapon{Name: name, Kind: kind, Damage: damage}.Balanced()
		return name
	}
	light, plain, heavy := dice.D(2, 6), PlainSword.Damage, dice.D(4, 6)
	lineup := duel.Lineup{
		Levels: []int{1, 5, 10, 15},
		Builds: []string{blade(Sword, plain), blade(Sword, light), blade(Sword, heavy), blade(PsiSword, plain)},
		Kits:   []string{blade(PsiSword, light), blade(PsiSword, heavy)},
	}
	for _, damage := range otherDice {
		lineup.Kits = append(lineup.Kits, blade(Sword, damage), blade(PsiSword, damage))
	}
	lineup.Duel = func(level int, a, b string, r *dice.Roller) duel.Combat {
		first, _, _ := New(Draft{Level: level, Weapon: byName[a]}, r)
		second, _, _ := New(Draft{Level: level, Weapon: byName[b]}, r)
		return &Combat{Sheets: []*Sheet{first, second}}
	}
	return lineup
}
