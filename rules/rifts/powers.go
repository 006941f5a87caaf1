package rifts

import (
	"cmp"
	"errors"
	"fmt"

	"quickening/rules/dice"
)

// What powers cost, in P.P.E.
const (
	ChargeCost       = 10 // for each die
	ManipulationCost = 10
	RegenerationCost = 20
	AnimalCost       = 15
	ReattachCost     = 10
)

// The other figures of powers.
const (
	MaxChargeDice     = 6
	ChargeMelees      = 4
	SecondChargeLevel = 9
	RegenerationCycle = 2 * Minute
	Dawn              = 6 * Hour // after midnight
)

// The dice of powers.
var (
	RegenerationDice    = dice.D(4, 6)
	ManipulationMinutes = dice.D(4, 4)
)

// Why a power cannot be used.
var (
	ErrMortal   = errors.New("rifts: a mortal has no such power")
	ErrHelpless = errors.New("rifts: the character cannot act")
	ErrNoSteel  = errors.New("rifts: only a physical sword takes a charge")
	ErrCharged  = errors.New("rifts: the sword is charged already")
	ErrSparking = errors.New("rifts: the sword's spark gives as much as that charge")
	ErrNoCharge = errors.New("rifts: the day's charges are spent")
	ErrUnhurt   = errors.New("rifts: there is nothing to heal")
	ErrTooSoon  = errors.New("rifts: Bio-Regeneration works every other minute")
	ErrNoArms   = errors.New("rifts: the character has no hand")
	ErrNoLegs   = errors.New("rifts: the character has no leg")
	ErrNoLimbs  = errors.New("rifts: the character has no hand and no leg")
	ErrDisarmed = errors.New("rifts: the character is disarmed")
	ErrHeld     = errors.New("rifts: the character is restrained")
	ErrRunning  = errors.New("rifts: that power has its whole time still to run")
	ErrNoPPE    = errors.New("rifts: the character has too little PPE")
	ErrWeapon   = errors.New("rifts: the weapon in hand cannot do that")
	ErrNoSpare  = errors.New("rifts: the character carries no other weapon")
	ErrNoLimb   = errors.New("rifts: no limb can be reattached")
)

// ShortError says that a power costs more P.P.E. than there is.
type ShortError struct{ Cost, Available int }

func (e ShortError) Error() string {
	return fmt.Sprintf("rifts: that costs %d PPE, of %d available", e.Cost, e.Available)
}

// Ready returns what keeps the character from using any power, if anything does.
func (s *Sheet) Ready() error {
	switch {
	case s.Mortal:
		return ErrMortal
	case s.Life() != Awake || s.Has(Paralysed):
		return ErrHelpless
	}
	return nil
}

// pay spends the cost of a power, unless the character or an obstacle forbids it.
func (s *Sheet) pay(cost int, at Site, obstacle error) error {
	if err := cmp.Or(s.Ready(), obstacle); err != nil {
		return err
	}
	if s.Available(at) < cost {
		return ShortError{Cost: cost, Available: s.Available(at)}
	}
	s.spend(cost, at)
	return nil
}

// ChargesLeft returns how many more times the sword can be charged today.
func (s *Sheet) ChargesLeft() int {
	left := 1 + s.reached(SecondChargeLevel)
	for _, e := range s.Effects {
		if e.Kind == FirstCharge || e.Kind == SecondCharge {
			left--
		}
	}
	return max(0, left)
}

func (s *Sheet) chargeObstacle(d6 int) error {
	switch {
	case s.Weapon.Kind != Sword:
		return ErrNoSteel
	case s.Arms() == 0:
		return ErrNoArms
	case s.Restrained:
		return ErrHeld
	case s.Has(Charged):
		return ErrCharged
	case s.ChargesLeft() == 0:
		return ErrNoCharge
	case d6 <= s.SparkDice():
		return ErrSparking
	}
	return nil
}

// Charge adds from 1 to MaxChargeDice dice to the sword's damage.
func (s *Sheet) Charge(d6 int, at Site) error {
	if err := s.pay(d6*ChargeCost, at, s.chargeObstacle(d6)); err != nil {
		return err
	}
	use := FirstCharge
	if s.Has(use) {
		use = SecondCharge
	}
	s.Begin(Effect{Kind: use, Left: Day})
	s.Begin(Effect{Kind: Charged, Left: ChargeMelees * Melee, Dice: d6})
	return nil
}

func (s *Sheet) regenerationObstacle() error {
	switch {
	case s.MDC == s.MaxMDC:
		return ErrUnhurt
	case s.Has(Mended):
		return ErrTooSoon
	}
	return nil
}

// Regenerate starts a Bio-Regeneration, which heals once a minute has passed.
func (s *Sheet) Regenerate(at Site) error {
	if err := s.pay(RegenerationCost, at, s.regenerationObstacle()); err != nil {
		return err
	}
	s.Begin(Effect{Kind: Mending, Left: Minute})
	s.Begin(Effect{Kind: Mended, Left: RegenerationCycle})
	return nil
}

// Manipulation is one use of Bio-Manipulation.
type Manipulation struct {
	Affliction EffectKind
	Save       Save
	Minutes    dice.Roll // if the save failed
}

// Manipulate tries to inflict one of Afflictions on a victim.
func (s *Sheet) Manipulate(victim *Sheet, affliction EffectKind, at Site, r *dice.Roller) (Manipulation, error) {
	if err := s.pay(ManipulationCost, at, nil); err != nil {
		return Manipulation{}, err
	}
	m := Manipulation{Affliction: affliction, Save: victim.Save(Psionics, 0, 0, r)}
	if !m.Save.Made() {
		m.Minutes = victim.Afflict(affliction, r)
	}
	return m, nil
}

// Afflict starts one of Afflictions, and returns the minutes that it lasts.
func (s *Sheet) Afflict(affliction EffectKind, r *dice.Roller) dice.Roll {
	minutes := r.Roll(ManipulationMinutes)
	s.Begin(Effect{Kind: affliction, Left: Span(minutes.Total) * Minute})
	return minutes
}

// animalObstacle returns why the character's body could make no use of an animal's power.
func (s *Sheet) animalObstacle(animal EffectKind) error {
	switch {
	case animal == Monkey:
		return s.SkillObstacle(Climbing)
	case animal == Fish:
		return s.SkillObstacle(Swimming)
	case animal == Stag && s.Legs() == 0:
		return ErrNoLegs
	case animal == Stag && s.Restrained:
		return ErrHeld
	}
	return nil
}

// Invoke takes on the power of one of Animals for an hour, or the Cat's until
// the next Dawn, and returns how long it lasts. now counts from a midnight,
// and may be before it.
func (s *Sheet) Invoke(animal EffectKind, at Site, now Span) (Span, error) {
	lasts := Hour
	if animal == Cat {
		lasts = Day - ((now-Dawn)%Day+Day)%Day
	}
	obstacle := s.animalObstacle(animal)
	if s.Effect(animal).Left >= lasts {
		obstacle = ErrRunning
	}
	if err := s.pay(AnimalCost, at, obstacle); err != nil {
		return 0, err
	}
	s.Begin(Effect{Kind: animal, Left: lasts})
	return lasts, nil
}

// Reattach puts back the UrgentLimb, and names it.
func (s *Sheet) Reattach(at Site) (string, error) {
	var obstacle error
	limb, ok := s.UrgentLimb()
	switch {
	case !ok:
		obstacle = ErrNoLimb
	case s.Restrained:
		obstacle = ErrHeld
	}
	if err := s.pay(ReattachCost, at, obstacle); err != nil {
		return "", err
	}
	s.RestoreLimb(limb.Name)
	return limb.Name, nil
}
