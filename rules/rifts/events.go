package rifts

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// MeleeBegan opens a melee with each side's initiative. It is about no seat.
type MeleeBegan struct {
	duel.Act
	Melee      int
	Initiative [2]int
	First      duel.Side
}

// TimePassed is what the last melee's seconds did to a seat.
type TimePassed struct {
	duel.Act
	Passage
}

// Resisted is an Immortal's fresh save against an affliction.
type Resisted struct {
	duel.Act
	Affliction EffectKind
	Save       Save
}

// TurnLost says that a seat could not use an attack.
type TurnLost struct {
	duel.Act
	Armless bool // and not helpless
}

// Struck is a roll to strike. Unless it is Wide, a Defended follows.
type Struck struct {
	duel.Act
	Blow
	Wide bool
	Shot bool // from a gun
}

// Defended is a seat's answer to a strike.
type Defended struct {
	duel.Act
	Move    string    // MoveParry, MoveDodge or MoveTake
	Roll    dice.Roll // none for MoveTake
	Stopped bool
	Slipped bool // a natural 1 to parry a neck shot
}

// Damaged is the harm that a seat deals.
type Damaged struct {
	duel.Act
	Target         int
	Weapon, Charge dice.Roll
	Tenfold        bool
	Grown          bool // Charge is what a psi-sword has gained with level
	Spark          bool // Charge is a light sword's spark
	Critical       bool
	Extra, Soaked  int // by modifiers
	Total          int
	Absorbed       int  // the part of Total that armour took
	Breaks         bool // and that was the last of the armour
	Neck           bool
	Severs         bool // the neck is through
	Held           bool // enough to sever, had the target been vulnerable
	Life           Life // the target's, afterwards
}

// Disarmed says that a seat has lost its weapon.
type Disarmed struct{ duel.Act }

// Rearmed says that a seat has its weapon again.
type Rearmed struct{ duel.Act }

// Drew is a change of weapons.
type Drew struct {
	duel.Act
	Weapon string
}

// Ran is the start of a flight. A foe's strike and a Contested chase may follow.
type Ran struct{ duel.Act }

// Contested is a seat's attribute set against that of a foe, in a chase or a stunt.
type Contested struct {
	duel.Act
	Foe       int
	Attribute Attribute
	Save      Save
	Chase     bool
}

// SwordCharged is a use of Charge Sword.
type SwordCharged struct {
	duel.Act
	Dice int
}

// Manipulated is a use of Bio-Manipulation.
type Manipulated struct {
	duel.Act
	Target int
	Manipulation
}

// RegenerationBegun is a use of Bio-Regeneration.
type RegenerationBegun struct{ duel.Act }

// Invoked is a use of an animal power.
type Invoked struct {
	duel.Act
	Animal EffectKind
	Lasts  Span
	Range  Range // within which such an animal must be
}

// Reattached is a use of Reattach Limb.
type Reattached struct {
	duel.Act
	Limb string
}

// AtMercy says that a blow would have beheaded a protected seat, and felled it instead.
type AtMercy struct{ duel.Act }
