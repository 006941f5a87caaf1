package rifts

import "quickening/rules/dice"

// Site is the ground that a character stands on.
type Site struct {
	Holy, Line, Nexus bool
}

// Factor returns what the site multiplies P.P.E. and the Buzz by.
func (at Site) Factor() int {
	switch {
	case at.Nexus:
		return 4
	case at.Line:
		return 2
	}
	return 1
}

// LeyPPE returns what the site still lends the character.
func (s *Sheet) LeyPPE(at Site) int { return max(0, s.MaxPPE*(at.Factor()-1)-s.LeySpent) }

// Available returns all the P.P.E. that the character can spend at a site.
func (s *Sheet) Available(at Site) int { return s.PPE + s.LeyPPE(at) }

// spend pays an affordable cost, from the ley line first.
func (s *Sheet) spend(cost int, at Site) {
	lent := min(cost, s.LeyPPE(at))
	s.LeySpent += lent
	s.PPE -= cost - lent
}

// GrowPPE changes the maximum for good. A gain is ready to spend.
func (s *Sheet) GrowPPE(points int) {
	s.MaxPPE = min(s.MaxPPE+points, MaxPPE)
	s.PPE = min(s.PPE+max(0, points), s.MaxPPE)
}

// Range is a rolled distance.
type Range struct {
	Roll  dice.Roll
	Times int
}

// Yards returns the distance.
func (g Range) Yards() int { return g.Roll.Total * g.Times }

// NearRange rolls 2D6x10 yards: how far off an Immortal feels holy ground or a
// mage, and how far a Quickening shorts out electronics.
func NearRange(r *dice.Roller) Range { return Range{Roll: r.Roll(dice.D(2, 6)), Times: 10} }

// FarRange rolls 2D8x50 yards: how far off an Immortal feels an animal.
func FarRange(r *dice.Roller) Range { return Range{Roll: r.Roll(dice.D(2, 8)), Times: 50} }

// Buzz rolls how far off one Immortal feels another.
func Buzz(at Site, r *dice.Roller) Range {
	roll := NearRange
	if at.Holy {
		roll = FarRange
	}
	reach := roll(r)
	reach.Times *= at.Factor()
	return reach
}

// Senses are an Immortal's feel for magic. They cost nothing.
type Senses struct {
	LineMiles, RiftMiles, MagicFeet int
	LinePercent, NexusPercent       int // to locate one; a nexus only from a ley line
}

// Senses returns the character's feel for magic.
func (s *Sheet) Senses() Senses {
	growth := SkillPerLevel * (s.Level - 1)
	return Senses{
		LineMiles: 10 * s.Level, RiftMiles: 50 * s.Level, MagicFeet: 100 * s.Level,
		LinePercent: min(30+growth, SkillCap), NexusPercent: min(40+growth, SkillCap),
	}
}
