package collective

import (
	"math"

	"quickening/rules/dice"
	"quickening/rules/effect"
)

// hit is the damage of one action. It lands with some chance, and then has a mean and a variance.
type hit struct{ chance, mean, variance float64 }

func hitOf(s dice.Spec) hit {
	return hit{1, effect.Mean(s), float64(s.Count*(s.Sides*s.Sides-1)) / 12}
}

// average returns the mean with the misses counted in.
func (h hit) average() float64 { return h.chance * h.mean }

// spread returns the variance with the misses counted in.
func (h hit) spread() float64 { return h.chance * (h.variance + (1-h.chance)*h.mean*h.mean) }

// against returns what a power's damage comes to, given the chances that it
// passes GR and that the foe then saves. Rounding a half down costs a quarter of a point.
func (h hit) against(passes, saves float64, half bool) hit {
	if !half {
		return hit{passes * (1 - saves), h.mean, h.variance}
	}
	lost := h.mean/2 + 0.25
	return hit{passes, h.mean - saves*lost, h.variance*(1-0.75*saves) + saves*(1-saves)*lost*lost}
}

// blow returns about what a Godly attack does to a foe. Rounding down costs half a point.
func (f *figures) blow(foe *figures) hit {
	weapon, factor := hitOf(f.sheet.Weapon.Damage), float64(f.attackFactor)
	rolled := max(0, (50.5+float64(f.attack-foe.defense))*factor/100-0.5)
	mean := rolled + weapon.mean + float64(f.damage-foe.soak)
	if mean <= 0 || f.cannotHarm(foe) {
		return hit{}
	}
	return hit{1, mean, factor*factor/12 + weapon.variance}
}

// slight is added to a variance, so that a fixed amount has one to divide by.
const slight = 0.05

// horizon is how many rounds orders look ahead.
const horizon = 9

// course is the hit that a god makes in each round.
type course [horizon]hit

// falls holds, for each round, the chance that a god has fallen by its end.
type falls [horizon]float64

// fells works out when a course fells a god of some health. Each hit lands or
// misses, and the sum of those before it is taken to be normal.
func (c *course) fells(health float64, f *falls) {
	const (
		sure     = 0.97 // a chance that needs only one more round to be certain
		farShort = 7    // the square of the standard deviations at which a hit cannot fell
	)
	excess, variance, fallen := 0.5-health, slight, 0.0
	for round := range c {
		if h := &c[round]; fallen < sure {
			if e, v := excess+h.mean, variance+h.variance; e > 0 || e*e < farShort*v {
				if more := normal(e/math.Sqrt(v)) - fallen; more > 0 {
					fallen += h.chance * more
				}
			}
			excess, variance = excess+h.average(), variance+h.spread()
		} else {
			fallen = 1
		}
		f[round] = fallen
	}
}

// normal is close to the chance that a standard normal number is below z, and quicker than [math.Erf].
func normal(z float64) float64 {
	x := z * z
	x = 1 + 0.196854*math.Abs(z) + x*(0.115194+x*0.019527)
	x *= x
	return 0.5 + math.Copysign(0.5-0.5/(x*x), z)
}
