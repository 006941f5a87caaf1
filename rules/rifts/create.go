package rifts

import (
	"cmp"
	"fmt"
	"math"

	"quickening/rules/dice"
	"quickening/rules/valid"
)

// Draft holds the choices made for a new Immortal. Whatever is left at its
// zero value is rolled or filled in.
type Draft struct {
	Year        int // today, on the game calendar
	Level       int
	Age         int
	ApparentAge int
	MaxAge      *int // the most that an age is rolled at, if there is a limit
	Species     string
	OCC         string
	Attributes  Attributes
	Alignment   Alignment
	Weapon      Weapon
	Mortal      bool
	Lore        string // the subject of the R.C.C.'s lore
	Proficiency string // the weapon of its free W.P.
	Related     []Skill
	Secondary   []Skill
}

// Origin holds the rolls behind a new sheet.
type Origin struct {
	MDC, PPE dice.Roll
	Advances []Advance
}

// PlainSword is the sword of an Immortal who chose none.
var PlainSword = Weapon{Name: "Longsword", Kind: Sword, Damage: dice.D(3, 6)}

// The most that a sword can deal without a GM's say, at best and on average. Both are those of 4D6.
const (
	OrdinaryDamage = 24
	OrdinaryMean   = 14
)

// Mean damages that mark off the light swords.
const (
	SparkMean    = 7   // that of 2D6, the most for a sword that holds a spark
	DuellingMean = 2.5 // that of 1D4, the least that balance and a spark make up for
)

// Ordinary reports whether a player may take w without a GM's say.
func (w Weapon) Ordinary() bool { return w.Max() <= OrdinaryDamage && w.Mean() <= OrdinaryMean }

// Balanced returns an ordinary sword as creation gives it. One that deals less than
// the PlainSword is quicker, and one that deals more is slower. The lightest hold a
// Spark, since at first their bearer can afford little charge. A psi-sword Grows,
// which makes up for its taking none.
func (w Weapon) Balanced() Weapon {
	if !w.Ordinary() {
		return w
	}
	w.Balance, w.Spark, w.Grows = balanceFor(w.Mean()), w.Mean() <= SparkMean, w.Kind == PsiSword
	return w
}

// balanceFor returns the balance of a sword of some mean damage. The steps were found by simulation.
func balanceFor(mean float64) int {
	switch {
	case mean <= 3:
		return 3
	case mean < 6:
		return 2
	case mean <= 9:
		return 1
	case mean <= 12:
		return 0
	}
	return -1
}

// New makes an Immortal.
func New(d Draft, r *dice.Roller) (*Sheet, Origin, error) {
	level := cmp.Or(d.Level, 1)
	if err := valid.Within("level", level, 1, MaxLevel); err != nil {
		return nil, Origin{}, err
	}
	if d.Attributes == (Attributes{}) {
		d.Attributes = rollAttributes(r)
	}
	if d.Weapon.Name == "" {
		d.Weapon = PlainSword
	}
	d.fillAges(r)
	if d.Age < d.ApparentAge {
		return nil, Origin{}, fmt.Errorf("an Immortal who looks %d cannot be only %d years old", d.ApparentAge, d.Age)
	}
	origin := Origin{
		MDC: r.Roll(LevelMDC, dice.Mod{N: BaseMDC}, dice.Mod{N: d.Attributes[PE], Why: PE.String()}),
		PPE: r.Roll(FirstPPE),
	}
	s := &Sheet{
		Species: cmp.Or(d.Species, "Human"), OCC: d.OCC, Born: d.Year - d.Age, ApparentAge: d.ApparentAge,
		Attributes: d.Attributes, Alignment: cmp.Or(d.Alignment, Scrupulous), Level: 1,
		Weapon: d.Weapon, Mortal: d.Mortal,
		Skills: classSkills(cmp.Or(d.Lore, "Demons and Monsters"), cmp.Or(d.Proficiency, "Knife")),
		MaxMDC: origin.MDC.Total, MDC: origin.MDC.Total, MaxPPE: origin.PPE.Total, PPE: origin.PPE.Total,
	}
	origin.Advances = s.RaiseTo(level, r)
	if err := s.learnFirstSkills(d.Related, d.Secondary); err != nil {
		return nil, Origin{}, err
	}
	return s, origin, s.Validate()
}

// fillAges gives a first death in the prime of life, some decades ago for each level.
func (d *Draft) fillAges(r *dice.Roller) {
	most := math.MaxInt
	if d.MaxAge != nil {
		most = *d.MaxAge
	}
	if d.ApparentAge == 0 {
		d.ApparentAge = min(most, r.Roll(dice.D(3, 6).Add(17)).Total)
		if d.Age > 0 {
			d.ApparentAge = min(d.ApparentAge, d.Age)
		}
	}
	if d.Age == 0 {
		d.Age = max(d.ApparentAge, min(most, d.ApparentAge+r.Roll(dice.D(max(1, d.Level), 60)).Total))
	}
}

// ExtraKinds names the nameless mortals that a GM can field.
var ExtraKinds = []string{"gunman", "soldier", "swordsman", "demon"}

// Extra returns a fresh sheet for one of ExtraKinds. Its pool is its armour or hide.
func Extra(kind string) (*Sheet, bool) {
	mortal := func(level, mdc int, weapon string, kind WeaponKind, d6 int) (*Sheet, bool) {
		return &Sheet{
			Mortal: true, Level: level, XP: XPFor(level), Alignment: Miscreant, MaxMDC: mdc, MDC: mdc,
			Attributes: Attributes{10, 10, 10, 10, 10, 10, 10, 10},
			Weapon:     Weapon{Name: weapon, Kind: kind, Damage: dice.D(d6, 6)},
		}, true
	}
	switch kind {
	case "gunman":
		return mortal(1, 12, "Laser pistol", Gun, 1)
	case "soldier":
		return mortal(2, 25, "Laser rifle", Gun, 2)
	case "swordsman":
		return mortal(2, 20, "Vibro-sword", Sword, 2)
	case "demon":
		return mortal(5, 60, "Claws", Claws, 3)
	}
	return nil, false
}
