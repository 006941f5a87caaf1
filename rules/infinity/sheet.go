package infinity

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quickening/rules/effect"
	"quickening/rules/valid"
)

// Sheet is one explorer.
type Sheet struct {
	Homeworld string `json:"homeworld,omitempty"`
	Era       string `json:"era,omitempty"`

	Level    int        `json:"level"`
	XP       int        `json:"xp,omitempty"`
	Scores   Scores     `json:"scores"`
	Skills   []Training `json:"skills,omitempty"`
	Finesse  Skill      `json:"finesse,omitempty"` // the combat skill whose light weapons deal more
	Points   int        `json:"points,omitempty"`  // character points not yet spent
	Raises   int        `json:"raises,omitempty"`  // free score points not yet spent
	PickedUp []string   `json:"picked_up,omitempty"`

	HitDice []int `json:"hit_dice"` // the faces rolled
	MaxHP   int   `json:"max_hp"`
	HP      int   `json:"hp"`
	Wounds  int   `json:"wounds,omitempty"`  // hits that have had no first aid
	Serious bool  `json:"serious,omitempty"` // bleeding, and not mending, until treated

	Outfit
	Shield     bool   `json:"shield,omitempty"`
	ShieldName string `json:"shield_name,omitempty"` // if it has a name of its own
	ForceField int    `json:"force_field,omitempty"` // added to every armour class
	Weapon     Weapon `json:"weapon"`
	Gun        Weapon `json:"gun,omitzero"`
	Rationed   bool   `json:"rationed,omitempty"` // reloads come out of Spare
	Spare      int    `json:"spare,omitempty"`

	Stowed []Weapon `json:"stowed,omitempty"` // carried, and not in hand
	Packed []Outfit `json:"packed,omitempty"` // carried, and not worn

	Learned effect.Entries    `json:"learned,omitempty"` // the catalogue's powers and skills
	Used    []int             `json:"used,omitempty"`    // a power's ID for each limited use since the last rest
	Nature  effect.Modifiers  `json:"nature,omitempty"`  // those of the catalogue's extra that this is
	Effects effect.Conditions `json:"effects,omitempty"`

	Alert   bool     `json:"alert,omitempty"`  // has sensed a danger, and not yet met it
	Unwary  bool     `json:"unwary,omitempty"` // has failed to sense one
	Puzzles []Puzzle `json:"puzzles,omitempty"`

	Conditions Conditions `json:"conditions,omitzero"`
	Exposure   Toll       `json:"exposure,omitzero"`  // of heat and cold
	Privation  Toll       `json:"privation,omitzero"` // of thirst and hunger
	Clocks     Clocks     `json:"clocks,omitzero"`
}

// The bounds of a valid sheet.
const (
	MaxText       = 60 // characters in a name
	MaxHitPoints  = 9999
	MaxXP         = 99_999_999
	MaxPoints     = 9999
	MaxForceField = 20
	MaxRounds     = 9999 // in a gun, or spare
	MaxCarried    = 10   // spare weapons, and spare suits
	maxClock      = 1 << 60
)

// Validate reports the first thing that no explorer's sheet could say.
func (s *Sheet) Validate() error {
	if err := valid.Within("level", s.Level, 1, MaxLevel); err != nil {
		return err
	}
	return cmp.Or(s.validateTraining(), s.validateHealth(), s.validateGear(), s.validateNames(), s.validateClocks(),
		s.Learned.Validate(), s.Effects.Validate(), s.Nature.Validate(),
		valid.Within("the uses of powers", len(s.Used), 0, effect.MaxEntries*MaxUses))
}

func (s *Sheet) validateTraining() error {
	err := cmp.Or(
		valid.Within("XP", s.XP, 0, MaxXP), valid.Within("character points", s.Points, 0, MaxPoints),
		valid.Within("free raises", s.Raises, 0, MaxPoints),
		valid.Within("the number of picked-up abilities", len(s.PickedUp), 0, Slots(s.Level)),
	)
	for _, a := range Abilities {
		err = cmp.Or(err, valid.Within(string(a), *s.Scores.Of(a), 1, MaxScore))
	}
	if !slices.Contains([]Skill{"", HandToHand, RangedCombat}, s.Finesse) {
		return fmt.Errorf("%.60q is not a skill that has finesse", s.Finesse)
	}
	for i, t := range s.Skills {
		if t.Skill.Ability() == "" {
			return fmt.Errorf("%.60q is not a skill", t.Skill)
		}
		if slices.ContainsFunc(s.Skills[:i], func(u Training) bool { return u.Skill == t.Skill }) {
			return fmt.Errorf("%s is listed twice", t.Skill)
		}
		err = cmp.Or(err, valid.Within(string(t.Skill), t.Rank, 0, MaxRank))
	}
	return err
}

func (s *Sheet) validateHealth() error {
	if want := Levels[s.Level-1].HitDice.Count; len(s.HitDice) != want {
		return fmt.Errorf("level %d has %d hit dice, not %d", s.Level, want, len(s.HitDice))
	}
	err := cmp.Or(
		valid.Within("maximum hit points", s.MaxHP, 1, MaxHitPoints), valid.Within("hit points", s.HP, DeadAt, s.MaxHP),
		valid.Within("wounds", s.Wounds, 0, MaxHitPoints-DeadAt),
	)
	for _, face := range s.HitDice {
		err = cmp.Or(err, valid.Within("a hit die", face, 1, HitDie))
	}
	for _, toll := range []Toll{s.Exposure, s.Privation} {
		err = cmp.Or(err,
			valid.Within("hit points lost to hardship", toll.HP, 0, s.MaxHP-s.HP),
			valid.Within("Constitution lost to hardship", toll.Con, 0, MaxScore),
			valid.Within("minutes of relief", toll.Relief, 0, ReliefTime-1),
		)
	}
	return cmp.Or(err, valid.Within("hit points lost to wounds", s.Injury(), 0, s.MaxHP-s.HP))
}

func (s *Sheet) validateGear() error {
	if s.Weapon.IsGun() {
		return errors.New("the hand weapon cannot be a gun")
	}
	err := cmp.Or(
		valid.Within("the force field", s.ForceField, 0, MaxForceField),
		valid.Within("spare rounds", s.Spare, 0, MaxRounds),
		valid.Within("the number of spare weapons", len(s.Stowed), 0, MaxCarried),
		valid.Within("the number of spare suits", len(s.Packed), 0, MaxCarried),
		valid.Within("the length of the shield's name", len([]rune(s.ShieldName)), 0, MaxText),
		s.Weapon.Validate(), s.validate(),
	)
	if s.Gun.Name != "" || s.Gun.Capacity != 0 {
		err = cmp.Or(err, valid.Within("the gun's capacity", s.Gun.Capacity, 1, MaxRounds), s.Gun.Validate())
	}
	for i := range s.Stowed {
		err = cmp.Or(err, s.Stowed[i].Validate())
	}
	for _, outfit := range s.Packed {
		err = cmp.Or(err, outfit.validate())
	}
	return err
}

func (o Outfit) validate() error {
	if o.Armor != "" && o.Armor.AC() == BareAC {
		return fmt.Errorf("%.60q is not armour", o.Armor)
	}
	return cmp.Or(valid.Within("the length of an armour's name", len([]rune(o.ArmorName)), 0, MaxText),
		o.ArmorModifiers.Validate())
}

// Validate reports the first thing that no weapon could have.
func (w *Weapon) Validate() error {
	if w.Action != "" && !w.IsGun() {
		return errors.New("only a gun has a way to fire")
	}
	if !slices.Contains([]Action{"", TwoShot, Selective, BurstOnly}, w.Action) {
		return fmt.Errorf("%.60q is not a way for a gun to fire", w.Action)
	}
	return cmp.Or(
		named("a weapon's name", w.Name),
		valid.Within("a weapon's number of dice", w.Damage.Count, 1, 20),
		valid.Within("the sides of a weapon's dice", w.Damage.Sides, 1, 100),
		valid.Within("a weapon's damage bonus", w.Damage.Plus, -20, 100),
		valid.Within("a weapon's weight", w.Pounds, 0, 9999),
		valid.Within("a gun's capacity", w.Capacity, 0, MaxRounds),
		valid.Within("the rounds loaded", w.Loaded, 0, w.Capacity),
		w.Modifiers.Validate(),
	)
}

func (s *Sheet) validateNames() error {
	err := cmp.Or(
		valid.Within("the homeworld's length", len([]rune(s.Homeworld)), 0, MaxText),
		valid.Within("the era's length", len([]rune(s.Era)), 0, MaxText),
		valid.Within("the number of puzzling devices", len(s.Puzzles), 0, MaxPuzzles),
	)
	for _, name := range s.PickedUp {
		err = cmp.Or(err, named("a picked-up ability's name", name))
	}
	for _, p := range s.Puzzles {
		err = cmp.Or(err, named("a device's name", p.Name), valid.Within("the wait for a device", p.Wait, 1, Day))
	}
	return err
}

func (s *Sheet) validateClocks() error {
	if !slices.Contains(Climates, s.Conditions.Climate) {
		return fmt.Errorf("%.60q is not a climate", s.Conditions.Climate)
	}
	c := s.Clocks
	return cmp.Or(
		valid.Within("minutes of exposure", c.Exposed, 0, maxClock),
		valid.Within("minutes without water", c.Dry, 0, maxClock),
		valid.Within("minutes without food", c.Unfed, 0, maxClock),
		valid.Within("minutes of bleeding", c.Bled, 0, Hour-1),
		valid.Within("minutes of rest", c.Rested, 0, RestTime-1),
		valid.Within("hit points mended by a rest", c.Mending, 0, MaxHitPoints),
	)
}

func named(what, name string) error {
	if strings.TrimSpace(name) == "" || len([]rune(name)) > MaxText {
		return fmt.Errorf("%s must have 1 to %d characters", what, MaxText)
	}
	return nil
}
