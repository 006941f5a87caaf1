package fight

import (
	"slices"

	"quickening/bot/card"
	"quickening/bot/text"
	"quickening/rules/duel"
)

// tale is what a duel remembers for the news of its end. It holds only what everyone could see.
type tale struct {
	Odds  [2]int  `json:"odds,omitzero"` // each side's chance at the outset, in percent; zero if unknown
	Blows [2]blow `json:"blows,omitzero"`
}

// blow is the move by which a side last took the lead, or else its heaviest.
type blow struct {
	Round    int    `json:"round,omitempty"`
	Seat     int    `json:"seat,omitempty"`
	Foe      int    `json:"foe,omitempty"`
	Move     string `json:"move,omitempty"`
	Damage   int    `json:"damage,omitempty"` // with what armour took; zero if the foe is veiled, or fell
	Felled   bool   `json:"felled,omitempty"`
	Swing    int    `json:"swing,omitempty"`
	Comeback bool   `json:"comeback,omitempty"`
}

// rememberOdds works out the odds of a duel between open characters that is about to start.
func (b *bout) rememberOdds() {
	if b.Stakes == duel.Battle || b.tx.Rehearsal || !(view{bout: b}).knowsAll() {
		return
	}
	tally := prospects(b.tx, b.book, b.cast.Fighters, b.Table)
	for side, wins := range tally.Wins {
		b.Tale.Odds[side] = wholePercent(share(wins, tally))
	}
}

// lead returns how much healthier a side looks than the other, from -100 to 100.
func (b *bout) lead(side duel.Side, states []state) int {
	var sum, count [2]int
	for seat, s := range states {
		vigour, of := s.Vigour, b.Seats[seat].Side
		if b.cast.Fighters[seat].IsVeiled() {
			vigour = [...]int{down: 0, badlyHurt: 17, hurt: 50, lightlyHurt: 83, unhurt: 100}[healthOf(s.Condition)]
		}
		sum[of], count[of] = sum[of]+vigour, count[of]+1
	}
	return sum[side]/count[side] - sum[side.Other()]/count[side.Other()]
}

// farBehind is the least lead of the other side's from which a win is told as a comeback.
const farBehind = 20

// rememberBlows looks for turning points among the moves that have just been played.
func (b *bout) rememberBlows() {
	if b.Stakes == duel.Battle || len(b.beats) == 0 {
		return
	}
	beats := append(slices.Clip(b.beats), beat{before: b.measure()})
	for i, bt := range b.beats {
		if bt.prompt.Kind != duel.Turn {
			continue
		}
		seat, after := bt.prompt.Seat, beats[i+1].before
		side := b.Seats[seat].Side
		was, now := b.lead(side, bt.before), b.lead(side, after)
		next, kept := blow{Round: bt.round, Seat: seat, Foe: bt.target, Swing: now - was}, &b.Tale.Blows[side]
		next.Comeback = was <= -farBehind && (now > 0 || (now > was && after[bt.target].Down))
		if !next.Comeback && (kept.Comeback || next.Swing <= kept.Swing) {
			continue
		}
		if bt.choice.Main || !b.cast.Fighters[seat].IsVeiled() {
			next.Move = bt.choice.Label
		}
		// A fall can take more health than the blow dealt, so it is told without a number.
		next.Felled = bt.choice.Aim != duel.Nobody && !bt.before[bt.target].Down && after[bt.target].Down
		if bt.choice.Aim != duel.Nobody && !next.Felled && !b.cast.Fighters[bt.target].IsVeiled() {
			from, to := bt.before[bt.target], after[bt.target]
			next.Damage = max(0, from.Health+from.Armour-to.Health-to.Armour)
		}
		*kept = next
	}
}

// beheaded returns the seats of the Immortals whose heads are about to make news of their own.
func (b *bout) beheaded() (seats []int) {
	for seat, s := range b.Seats {
		immortal := b.cast.Fighters[seat].Parts().Immortal
		if b.real() && s.Exit == duel.Slain && !s.Extra && !b.Seats[s.Killer].Extra && s.Killer != seat &&
			immortal != nil && immortal.InTheGame() {
			seats = append(seats, seat)
		}
	}
	return seats
}

// endNews tells of a fight's end: who won and, for a duel, how.
func (b *bout) endNews(beheaded []int) card.Card {
	out := card.Say(text.Format("⚔️ %s (%s) is over. %s", b.Title(b.tx), b.Sort(), b.outcomeBut(b.tx, beheaded)))
	if b.Stakes == duel.Battle || b.Result == nil || b.Result.Draw {
		return out
	}
	out.Add(b.turningPoint(b.Tale.Blows[b.Result.Winner]))
	if len(b.Seats) == 2 {
		winner := int(b.Result.Winner)
		out.Add(text.Join(" ", b.oddsBeaten(winner), text.If(beheaded == nil,
			b.cast.Name(winner)+" ends it "+wounds(b.Combat.Condition(winner))+".")))
	}
	return out
}

func (b *bout) turningPoint(bl blow) text.Text {
	if bl.Round == 0 {
		return ""
	}
	how := text.Join(", for ", text.Escape(bl.Move),
		text.If(bl.Damage > 0 && !b.cast.Fighters[bl.Foe].IsVeiled(), text.Number(bl.Damage)+" damage"))
	how = text.If(how != "", ": "+how) + text.If(bl.Felled, ", and "+b.cast.Name(bl.Foe)+" fell")
	if bl.Comeback {
		return text.Format("It turned in round %d, when %s came from behind%s.", bl.Round, b.cast.Name(bl.Seat), how)
	}
	return text.Format("%s struck the telling blow in round %d%s.", b.cast.Name(bl.Seat), bl.Round, how)
}

func (b *bout) oddsBeaten(winner int) text.Text {
	const even = 10 // points between the two sides
	own, other := b.Tale.Odds[winner], b.Tale.Odds[1-winner]
	switch {
	case own+other == 0 || !(view{bout: b}).knows(0, 1):
		return ""
	case own < other-even:
		return text.Format("%s beat the odds, with a chance of %d%% at the outset.", b.cast.Name(winner), own)
	case own > other+even:
		return text.Format("The odds were with %s, at %d%%.", b.cast.Name(winner), own)
	}
	return "The odds were even."
}

// announceGains says what those who took heads have become.
func (b *bout) announceGains(beheaded []int) {
	var told []int
	for _, seat := range beheaded {
		killer := b.Seats[seat].Killer
		c := b.cast.Fighters[killer]
		if immortal := c.Parts().Immortal; immortal.InTheGame() && !c.IsVeiled() && !slices.Contains(told, killer) {
			told = append(told, killer)
			b.announce(card.Say(c.Label() + " now stands at " + immortal.Measure() + "."))
		}
	}
}
