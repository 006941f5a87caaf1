package collective

import (
	"errors"
	"fmt"
	"slices"
)

// MaxXP bounds the experience in one class. It is beyond the last level of any.
const MaxXP = 10_000_000 * MXP

// Why a class cannot be taken or left.
var (
	ErrHasClass  = errors.New("the god has that class already")
	ErrLastClass = errors.New("a god needs at least one class")
	ErrNotAGod   = errors.New("a mortal has no other class")
)

// LadderError says that a godly class lacks a mastered class below it.
type LadderError struct{ Class Class }

func (e LadderError) Error() string {
	return fmt.Sprintf("%s needs level %d in a x%d class", e.Class, MaxLevel, e.Class.Multiplier()-1)
}

// Gain is what one class got from an award.
type Gain struct {
	Class    Class
	XP       int64
	From, To int // levels
}

// Award divides experience by the race's divisor and shares it evenly among
// the classes still short of MaxLevel, or gives it to the lead class if there
// are none. A negative award takes experience back, down to level 1.
func (s *Sheet) Award(xp int64) []Gain {
	learning := s.learning()
	if len(learning) == 0 {
		learning = []Career{s.Lead()}
	}
	share := min(max(xp, -MaxXP), MaxXP) * 10 / int64(s.Race.Traits().XPDivisor*len(learning))
	gains := make([]Gain, len(learning))
	for i, c := range learning {
		gains[i] = s.SetXP(c.Class, c.XP+share)
	}
	s.Settled = s.Settled || share > 0
	return gains
}

// SetXP sets the experience in one of the god's classes, within its bounds.
func (s *Sheet) SetXP(class Class, xp int64) Gain {
	career := s.Career(class)
	before := *career
	s.reshape(func() { career.XP = min(max(xp, class.XP(1)), MaxXP) })
	return Gain{Class: class, XP: career.XP - before.XP, From: before.Level(), To: career.Level()}
}

// CanJoin says why the god cannot take a class, if so.
func (s *Sheet) CanJoin(class Class) error {
	switch {
	case s.Mortal() || class == Mortal:
		return ErrNotAGod
	case s.Career(class) != nil:
		return ErrHasClass
	case !s.supports(class):
		return LadderError{class}
	default:
		return s.qualifies(class)
	}
}

// Join takes a class at level 1. The class of the next multiplier is an
// ascension: scores and points start afresh from it.
func (s *Sheet) Join(class Class) error {
	if err := s.CanJoin(class); err != nil {
		return err
	}
	s.recareer(append(s.Careers, Career{Class: class, XP: class.XP(1)}))
	return nil
}

// Abandon drops a class on which no other stands.
func (s *Sheet) Abandon(class Class) error {
	rest := Sheet{Careers: slices.DeleteFunc(slices.Clone(s.Careers), func(c Career) bool { return c.Class == class })}
	if err := rest.validCareers(); err != nil {
		return err
	}
	s.recareer(rest.Careers)
	return nil
}

func (s *Sheet) recareer(careers []Career) {
	before := s.Multiplier()
	s.reshape(func() {
		s.Careers = careers
		if now := s.Multiplier(); now != before {
			s.Bought, s.Offset, s.Settled = Even(now), 0, false
		}
	})
}

// supports reports whether the god has mastered the multiplier below a class.
func (s *Sheet) supports(class Class) bool {
	below := class.Multiplier() - 1
	return below < Concordant || slices.ContainsFunc(s.Careers, func(c Career) bool {
		return c.Class.Multiplier() == below && c.Level() == MaxLevel
	})
}

// Advance grants levels in the highest class that is short of MaxLevel, if any is.
func (s *Sheet) Advance(levels int) (Gain, bool) {
	learning := Sheet{Careers: s.learning()}
	if len(learning.Careers) == 0 {
		return Gain{}, false
	}
	lead := learning.Lead()
	s.Settled = true
	return s.SetXP(lead.Class, lead.Class.XP(min(lead.Level()+levels, MaxLevel))), true
}

func (s *Sheet) learning() []Career {
	return slices.DeleteFunc(slices.Clone(s.Careers), func(c Career) bool { return c.Level() == MaxLevel })
}
