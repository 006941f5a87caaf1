// Package dice rolls dice, reads dice notation and works out exact odds.
package dice

import (
	"fmt"
	"math/rand/v2"
)

// Roller is the only source of chance in the rules. It is not safe for
// concurrent use.
type Roller struct {
	pcg    rand.PCG
	rng    *rand.Rand
	script []int

	// Rolls are cut from shared blocks, since a simulation makes millions.
	faces []int
	mods  []Mod
}

// New returns a Roller whose rolls follow from the two seeds.
func New(seed1, seed2 uint64) *Roller {
	r := &Roller{}
	r.pcg.Seed(seed1, seed2)
	r.rng = rand.New(&r.pcg)
	return r
}

// Fixed returns a Roller that shows the given faces in order, and then rolls
// from a constant seed.
func Fixed(faces ...int) *Roller {
	r := New(1, 1)
	r.Script(faces)
	return r
}

// Script sets the faces that the next dice show.
func (r *Roller) Script(faces []int) { r.script = faces }

// Unused returns the scripted faces that no die has shown yet.
func (r *Roller) Unused() []int { return r.script }

// Fork returns an independent, unscripted Roller seeded from r.
func (r *Roller) Fork() *Roller { return New(r.rng.Uint64(), r.rng.Uint64()) }

// Pick returns an index below n without using a scripted face. It is for
// choices that are not dice, such as the wording of an event.
func (r *Roller) Pick(n int) int { return r.rng.IntN(n) }

// Die rolls one die. It panics if a scripted face is not on that die.
func (r *Roller) Die(sides int) int {
	if len(r.script) == 0 {
		return r.rng.IntN(sides) + 1
	}
	face := r.script[0]
	if face < 1 || face > sides {
		panic(fmt.Sprintf("dice: scripted face %d is not on a d%d", face, sides))
	}
	r.script = r.script[1:]
	return face
}

// Roll throws the dice of s and adds the modifiers that are not zero.
func (r *Roller) Roll(s Spec, mods ...Mod) Roll {
	roll := Roll{Spec: s, Faces: cut(&r.faces, s.Count), Total: s.Plus}
	for i := range roll.Faces {
		roll.Faces[i] = r.Die(s.Sides)
		roll.Total += roll.Faces[i]
	}
	if len(mods) > 0 {
		roll.Mods = cut(&r.mods, len(mods))[:0]
		for _, m := range mods {
			if m.N != 0 {
				roll.Mods = append(roll.Mods, m)
				roll.Total += m.N
			}
		}
	}
	return roll
}

// D20 rolls one d20 with modifiers.
func (r *Roller) D20(mods ...Mod) Roll { return r.Roll(D(1, 20), mods...) }

// cut takes n fresh elements from the block, renewing it when it runs short.
func cut[T int | Mod](block *[]T, n int) []T {
	const blockSize = 64
	if len(*block) < n {
		*block = make([]T, max(n, blockSize))
	}
	taken := (*block)[:n:n]
	*block = (*block)[n:]
	return taken
}
