package rifts

import (
	"cmp"

	"quickening/rules/dice"
)

// Reward says which winners gain from a head. The book can be read three ways.
type Reward string

// The readings. The zero Reward is Anyone.
const (
	Anyone       Reward = "anyone"
	HigherWinner Reward = "higher-winner"
	HigherLoser  Reward = "higher-loser"
)

func (w Reward) admits(winner, loser *Sheet) bool {
	switch w {
	case HigherWinner:
		return winner.Level > loser.Level
	case HigherLoser:
		return loser.Level > winner.Level
	}
	return true
}

// AncientAge is the age from which an extreme alignment outlives its owner.
const AncientAge = 1000

// Scene is where, when and under which reading a head is taken.
type Scene struct {
	Site   Site
	Year   int
	Reward Reward
}

// Worth is what the sums of a Quickening start from.
type Worth struct{ PPE, XP int }

// Quickening is all that comes of an Immortal's beheading.
type Quickening struct {
	Blackout      Range // electronics fail within it
	Wasted        bool  // no Immortal took the head
	Holy          bool  // Gain is a loss
	Barred        bool  // the Reward gives this winner nothing
	Winner, Loser Worth // as they were before
	Gain          Worth
	Advances      []Advance
	Struggle      *Save     // against an ancient's alignment
	Ancient       Alignment // which that is
}

// Behead kills the loser, an Immortal, for good and gives the winner what follows.
func Behead(winner, loser *Sheet, scene Scene, r *dice.Roller) Quickening {
	loser.Dead = true
	q := Quickening{
		Blackout: NearRange(r),
		Winner:   Worth{PPE: winner.MaxPPE, XP: winner.XP},
		Loser:    Worth{PPE: loser.MaxPPE, XP: loser.XP},
	}
	switch {
	case winner.Mortal:
		q.Wasted = true
		return q
	case scene.Site.Holy:
		q.Holy, q.Gain = true, Worth{PPE: -winner.MaxPPE / 10, XP: -winner.XP / 10}
	case scene.Reward.admits(winner, loser):
		q.Gain = Worth{PPE: max(0, 2*loser.MaxPPE-winner.MaxPPE) / 4, XP: max(0, loser.XP-winner.XP) / 5}
	default:
		q.Barred = true
	}
	winner.GrowPPE(q.Gain.PPE)
	q.Advances = winner.GainXP(q.Gain.XP, r)
	if loser.Age(scene.Year) >= AncientAge && loser.Alignment.Extreme() && loser.Alignment != winner.Alignment {
		q.Struggle, q.Ancient = new(winner.struggle(loser.Alignment, r)), loser.Alignment
	}
	return q
}

// struggle saves against an ancient's alignment, which takes hold on a failure.
func (s *Sheet) struggle(ancient Alignment, r *dice.Roller) Save {
	save := s.Save(Possession, 0, 0, r)
	if !save.Made() {
		s.Original, s.Alignment = cmp.Or(s.Original, s.Alignment), ancient
		if s.Original == ancient {
			s.Original = ""
		}
	}
	return save
}
