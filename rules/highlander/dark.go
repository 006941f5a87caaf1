package highlander

import "quickening/rules/duel"

// Taint is how far the Dark Quickening has taken a character.
type Taint uint8

// The stages.
const (
	Normal Taint = iota
	Tainted
	Corrupted
)

func (t Taint) String() string { return [...]string{"untainted", "tainted", "corrupted"}[t] }

// SelflessDC is the Will save that a selfless act takes.
const SelflessDC = 20

// Taint returns the character's stage: tainted at half their Wisdom, corrupted at all of it.
func (s *Sheet) Taint() Taint {
	switch wisdom := s.Lasting(Wis); {
	case s.Dark >= wisdom:
		return Corrupted
	case 2*s.Dark >= wisdom:
		return Tainted
	}
	return Normal
}

// darkenedBy reports whether a use of a feat would add a point of Dark Quickening.
func (s *Sheet) darkenedBy(f Feat) bool { return f.Rule().Sort == DarkFeat && s.Taint() == Normal }

// redeemed returns the Dark Quickening that a great redemption leaves.
func (s *Sheet) redeemed() int { return min(s.Dark, max(0, s.Lasting(Wis)/2-1)) }

// darken sets a seat's Dark Quickening.
func (c *Combat) darken(seat, dark int) {
	s := c.Sheets[seat]
	was, from := s.Dark, s.Taint()
	s.Dark = min(dark, MaxPoints)
	duel.Note(c.t, Darkened{at(seat), was, s.Dark, from, s.Taint()})
}

// TaintDC returns the Will save against the darkness in a head, or 0 if there is none to make.
func TaintDC(winner, loser *Sheet) int {
	switch own, other := winner.Taint(), loser.Taint(); {
	case own == Normal && loser.Dark > 0:
		return 10 + 5*int(other)
	case own == Tainted && other == Corrupted:
		return 10
	case own == Corrupted && loser.Dark > winner.Dark:
		return 5
	}
	return 0
}

// weighHead lets a head darken its taker, or an honourable one redeem them.
func (sc *Scene) weighHead() {
	winner, loser := sc.c.Sheets[winnerSeat], sc.c.Sheets[loserSeat]
	if winner.Taint() != Normal && loser.Taint() == Normal {
		if !sc.try(winnerSeat, Test{Trial: TrialRemorse, Foe: loserSeat, Stat: Will, DC: loser.SaveBonus(Will)}) {
			sc.c.darken(winnerSeat, winner.redeemed())
		}
		return
	}
	if dc := TaintDC(winner, loser); dc > 0 &&
		!sc.try(winnerSeat, Test{Trial: TrialTaint, Foe: loserSeat, Stat: Will, DC: dc}) {
		sc.c.darken(winnerSeat, winner.Dark+1)
	}
}

// Sin marks evil acts by the first actor. Each darkens only one who is no
// further gone than reaches: a plain evil act reaches the Normal, an atrocity the Corrupted.
func (sc *Scene) Sin(reaches Taint, times int) {
	s := sc.c.Sheets[0]
	after := *s
	for ; times > 0 && after.Taint() <= reaches && after.Dark < MaxPoints; times-- {
		after.Dark++
	}
	if after.Dark == s.Dark {
		sc.c.did(0, Unshaken, 0)
		return
	}
	sc.c.darken(0, after.Dark)
}

// Atone marks a selfless act by the first actor. It sheds one point, for a Will
// save and an action point; a great one redeems at a stroke.
func (sc *Scene) Atone(great bool) Bar {
	s := sc.c.Sheets[0]
	switch {
	case s.Dark == 0 || (great && s.Dark == s.redeemed()):
		return Untainted
	case great:
		sc.c.darken(0, s.redeemed())
	case s.ActionPoints == 0:
		return NoActionPoint
	default:
		sc.orders[0] = duel.Orders{} // so that no order spends the action point on the roll
		if sc.try(0, Test{Trial: TrialSelfless, Foe: Nobody, Stat: Will, DC: SelflessDC}) {
			sc.c.spendActionPoint(0)
			sc.c.darken(0, s.Dark-1)
		}
	}
	return Clear
}
