package collective

import (
	"math"
	"math/bits"
	"strings"

	"quickening/rules/effect"
)

const (
	fewUses  = 2  // a power with no more uses than this is counted as running out
	mostArms = 16 // the powers that a racer counts on in the rounds to come
)

// racer is one of the two gods of a contest. Its turns are numbered from 0,
// which is the present one, and the two take them alternately.
type racer struct {
	figures     // as they are under no condition
	first   int // their first turn
	health  float64
	spells  []spell
	arms    [mostArms]arm
	armed   int // how many of arms are filled
}

// spell is a condition, with the first and last turns on which it holds.
type spell struct {
	*effect.Condition
	from, until int
}

// arm is a power with which a racer can hurt the foe.
type arm struct {
	power       *Power
	damage      hit
	save        Save
	level, left int
}

func (a *arm) against(foe *figures, passes float64) hit {
	return a.damage.against(passes, foe.saving(a.save, a.level), a.power.Save.Half)
}

func (r *racer) begin(s *Sheet, first int) {
	r.figures, r.first, r.health = figuresOf(s), first, float64(max(0, s.IHP)+s.Ward())
	r.spells = make([]spell, 0, len(s.Conditions)+1)
	for i := range s.Conditions {
		r.add(s.Conditions[i].Modifiers, -1)
		r.lay(&s.Conditions[i], first)
	}
}

// lay adds a condition whose first round is counted off on some turn. One that
// the racer is under already adds only the turns beyond its present end.
func (r *racer) lay(c *effect.Condition, first int) {
	laid := spell{Condition: c, until: first + 2*(c.Rounds-1)}
	if c.Rounds == 0 {
		laid.until = 2 * horizon
	}
	for _, s := range r.spells {
		if strings.EqualFold(s.Name, c.Name) {
			laid.from = s.until + 1
		}
	}
	r.spells = append(r.spells, laid)
}

// lift takes back the last condition that was laid.
func (r *racer) lift() { r.spells = r.spells[:len(r.spells)-1] }

// on sets f to the racer's figures on a turn, and says until which turn they hold.
func (r *racer) on(turn int, f *figures) (helpless bool, until int) {
	*f, until = r.figures, math.MaxInt
	for _, s := range r.spells {
		if turn < s.from {
			until = min(until, s.from-1)
		} else if turn <= s.until {
			f.add(s.Modifiers, 1)
			helpless, until = helpless || s.Helpless, min(until, s.until)
		}
	}
	return helpless, until
}

// arm lists the powers that can hurt a god and cost no ihp. One that makes the
// foe helpless counts as the damage of the free turns that it gives.
func (r *racer) arm(powers []Power, foe *figures) {
	if r.multiplier < Concordant {
		return
	}
	usual, passes := r.blow(foe), r.passes(foe)
	for i := range powers {
		p := &powers[i]
		if p.Reach == effect.OneAlly || p.Cost.N > 0 || p.Level <= HarmlessLevel || r.armed == mostArms {
			continue
		}
		if left := r.sheet.Left(p); left > 0 {
			a := &r.arms[r.armed]
			a.power, a.damage, a.left = p, hitOf(p.Damage), left
			a.save, a.level = p.save()
			r.armed++
			if h := a.against(foe, passes); left > fewUses && h.average() > usual.average() {
				usual = h
			}
		}
	}
	for i := range r.armed {
		if a := &r.arms[i]; a.power.Condition.Helpless {
			turns := float64(min(a.power.Condition.Rounds, horizon))
			a.damage.mean += turns * usual.average()
			a.damage.variance += turns * usual.spread()
		}
	}
}

// plan has the racer make their hardest hit on each of their turns after turn
// 0, on which they may have spent a use of a power.
func (r *racer) plan(foe *racer, spent *Power, c *course) {
	var (
		left   [mostArms]int
		hits   [mostArms]hit
		bursts uint // a bit for each arm that runs out, and whose hit beats the staple
		staple hit  // the best hit that does not run out
		until  int  // the last turn on which all of these hold
	)
	for i := range r.armed {
		if left[i] = r.arms[i].left; r.arms[i].power == spent {
			left[i]--
		}
	}
	for round := 1 - r.first; round < horizon; round++ {
		if turn := r.first + 2*round; turn > until {
			var own, target figures
			helpless, ownUntil := r.on(turn, &own)
			_, foeUntil := foe.on(turn, &target)
			until, staple, bursts = min(ownUntil, foeUntil), hit{}, 0
			if !helpless {
				staple, bursts = r.rate(&own, &target, &left, &hits)
			}
		}
		best, most := -1, staple.average()
		for set := bursts; set != 0; set &= set - 1 {
			if i := bits.TrailingZeros(set); hits[i].average() > most {
				best, most = i, hits[i].average()
			}
		}
		if c[round] = staple; best >= 0 {
			c[round] = hits[best]
			if left[best]--; left[best] == 0 {
				bursts &^= 1 << best
			}
		}
	}
}

// rate returns the best hit that does not run out. It also fills in the hits of
// the arms that do run out and may be better, and returns a bit for each.
func (r *racer) rate(own, foe *figures, left *[mostArms]int, hits *[mostArms]hit) (staple hit, bursts uint) {
	staple = own.blow(foe)
	passes := own.passes(foe)
	for i := range r.armed {
		a := &r.arms[i]
		if h := a.against(foe, passes); left[i] > 0 && h.average() > staple.average() {
			if a.left > fewUses {
				staple = h
			} else {
				hits[i], bursts = h, bursts|1<<i
			}
		}
	}
	return staple, bursts
}
