package rifts

import (
	"slices"

	"quickening/rules/dice"
	"quickening/rules/effect"
)

// WeaponKind says how a weapon fights.
type WeaponKind string

// The kinds of weapon.
const (
	Sword    WeaponKind = "sword"
	PsiSword WeaponKind = "psi-sword" // cannot be charged
	Gun      WeaponKind = "gun"       // cannot parry or be parried
	Claws    WeaponKind = "claws"     // cannot be dropped
	Fists    WeaponKind = "fists"     // cannot parry, and leave the neck bare
)

// WeaponKinds lists the kinds of weapon.
var WeaponKinds = []WeaponKind{Sword, PsiSword, Gun, Claws, Fists}

// Weapon is what a character fights with. Its dice are mega-damage: those of
// any sword are, in an Immortal's hands.
type Weapon struct {
	Name      string           `json:"name"`
	Kind      WeaponKind       `json:"kind"`
	Damage    dice.Spec        `json:"damage"`
	Tenfold   bool             `json:"tenfold,omitempty"`   // as in 2D6x10
	Balance   int              `json:"balance,omitempty"`   // added to strike and parry
	Grows     bool             `json:"grows,omitempty"`     // gains dice with its bearer's level
	Spark     bool             `json:"spark,omitempty"`     // adds 1D6 while it has no charge and has not grown
	Modifiers effect.Modifiers `json:"modifiers,omitempty"` // while it is in hand
}

// BareHands is the weapon of one who has none.
var BareHands = Weapon{Name: "Bare hands", Kind: Fists, Damage: dice.D(1, 2)}

// Blade reports whether w can take a head.
func (w Weapon) Blade() bool { return w.Kind == Sword || w.Kind == PsiSword }

// Innate reports whether w is part of its bearer.
func (w Weapon) Innate() bool { return w.Kind == Claws || w.Kind == Fists }

// Dice writes w's damage as the game prints it: "2d6×10".
func (w Weapon) Dice() string {
	if w.Tenfold {
		return w.Damage.String() + "×10"
	}
	return w.Damage.String()
}

// Max returns the most that w's own dice deal.
func (w Weapon) Max() int { return w.scale(w.Damage.Max()) }

// Mean returns what w's own dice deal on average.
func (w Weapon) Mean() float64 { return effect.Mean(w.Damage) * float64(w.scale(1)) }

func (w Weapon) scale(total int) int {
	if w.Tenfold {
		return total * 10
	}
	return total
}

// GrowthLevels are those at which a weapon that Grows gains 1D6.
var GrowthLevels = []int{3, 5, 7, 10}

// GrownDice returns the D6 that the character's level adds to the weapon in hand.
func (s *Sheet) GrownDice() (d6 int) {
	if s.Weapon.Grows {
		for _, level := range GrowthLevels {
			d6 += s.reached(level)
		}
	}
	return d6
}

// Sparks reports whether w holds a spark. One that a GM has made heavier, or into no blade, has lost it.
func (w Weapon) Sparks() bool { return w.Spark && w.Blade() && w.Mean() <= SparkMean }

// SparkDice returns the D6 that the spark of the weapon in hand adds. A charge or
// growth takes its place, and a mortal has no Quickening to feed it.
func (s *Sheet) SparkDice() int {
	if !s.Weapon.Sparks() || s.Mortal || s.Has(Charged) || s.GrownDice() > 0 {
		return 0
	}
	return 1
}

// addedDice returns the D6 that a charge, a spark or the character's level adds to each blow.
func (s *Sheet) addedDice() int { return s.Effect(Charged).Dice + s.GrownDice() + s.SparkDice() }

// Armor takes damage in its wearer's place until it has no M.D.C. left. It does
// not cover the neck, and does not mend. The zero Armor is none.
type Armor struct {
	Name      string           `json:"name"`
	MaxMDC    int              `json:"max_mdc,omitempty"`
	MDC       int              `json:"mdc,omitempty"`
	Modifiers effect.Modifiers `json:"modifiers,omitempty"` // while it is worn
}

// Carry adds a weapon. It is taken in hand only if the hands are bare.
func (s *Sheet) Carry(w Weapon) {
	if s.Weapon.Kind == Fists {
		s.Weapon = w
		return
	}
	s.Stowed = append(slices.Clip(s.Stowed), w)
}

// Pack adds armour. It is put on only if none is worn.
func (s *Sheet) Pack(a Armor) {
	if s.Armor.Name == "" {
		s.Armor = a
		return
	}
	s.Packed = append(slices.Clip(s.Packed), a)
}

// Equip puts the stowed weapon or packed armour of a name into use, and puts
// away what was. A sword that is put away loses its charge.
func (s *Sheet) Equip(name string) {
	if i := slices.IndexFunc(s.Stowed, func(w Weapon) bool { return w.Name == name }); i >= 0 {
		held := s.Weapon
		s.Weapon, s.Stowed = s.Stowed[i], slices.Concat(s.Stowed[:i], s.Stowed[i+1:])
		s.End(Charged)
		if held.Kind != Fists {
			s.Stowed = append(s.Stowed, held)
		}
	} else if i := slices.IndexFunc(s.Packed, func(a Armor) bool { return a.Name == name }); i >= 0 {
		worn := s.Armor
		s.Armor, s.Packed = s.Packed[i], slices.Concat(s.Packed[:i], s.Packed[i+1:])
		if worn.Name != "" {
			s.Pack(worn)
		}
	}
}

// Drop removes the weapon or armour of a name. The next weapon, if there is one, is taken in hand.
func (s *Sheet) Drop(name string) {
	switch name {
	case s.Weapon.Name:
		s.Weapon = BareHands
		s.End(Charged)
		if len(s.Stowed) > 0 {
			s.Equip(s.Stowed[0].Name)
		}
	case s.Armor.Name:
		s.Armor = Armor{}
	default:
		s.Stowed = slices.DeleteFunc(slices.Clone(s.Stowed), func(w Weapon) bool { return w.Name == name })
		s.Packed = slices.DeleteFunc(slices.Clone(s.Packed), func(a Armor) bool { return a.Name == name })
	}
}
