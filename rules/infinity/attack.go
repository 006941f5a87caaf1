package infinity

import (
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The measures of an attack.
const (
	MovingPenalty = -1 // for attacking after a half move
	BurstDC       = Difficult
	BurstHitDie   = 4 // bullets that find one who fails to dodge
)

// shots is the most aimed shots that the explorer could fire now.
func (s *Sheet) shots() int { return min(s.Gun.Shots(), s.Gun.Loaded) }

func (s *Sheet) canBurst() bool {
	rounds, _ := s.Gun.Burst()
	return rounds > 0 && s.Gun.Loaded >= rounds
}

// spent reports whether the gun cannot fire until it is reloaded, and can be.
func (s *Sheet) spent() bool { return s.shots() == 0 && !s.canBurst() && s.Reloadable() > 0 }

// attackMods are what an explorer adds to hit with a weapon.
func (s *Sheet) attackMods(w *Weapon) (ability, rank, other dice.Mod) {
	score, skill := Strength, w.Skill()
	if w.IsGun() {
		score = Dexterity
	}
	other = dice.Mod{N: s.modifierWith(w, effect.Attack) + s.modifierWith(w, effect.Stat(skill)), Why: whyModifiers}
	return s.AbilityMod(score), dice.Mod{N: s.Rank(skill), Why: "skill"}, other
}

// ToHit is the whole of what an explorer adds to hit with a weapon.
func (s *Sheet) ToHit(w *Weapon) int {
	ability, rank, other := s.attackMods(w)
	return ability.N + rank.N + other.N
}

// DamageDice is the dice of an explorer's hit with a weapon, before finesse.
func (s *Sheet) DamageDice(w *Weapon) dice.Spec {
	return w.Damage.Add(s.modifierWith(w, effect.Damage))
}

// wholeDamage is DamageDice with finesse counted in.
func (s *Sheet) wholeDamage(w *Weapon) dice.Spec { return s.DamageDice(w).Add(s.FinesseBonus(w)) }

// swing is what a move of blows or aimed shots comes to.
type swing struct {
	weapon  *Weapon
	attacks int
	penalty int // for a half move
}

// swingOf returns the swing of a seat's move. It has no weapon if the move is of another sort.
func (c *Combat) swingOf(seat int, move string) swing {
	s, sw := c.Sheets[seat], swing{attacks: 1}
	switch move {
	case MoveStrike, MoveCharge:
		sw.weapon = &s.Weapon
	case MoveShoot, MoveRunAndGun:
		sw.weapon = &s.Gun
	case MoveVolley:
		sw.weapon, sw.attacks = &s.Gun, s.shots()
	}
	if move == MoveCharge || move == MoveRunAndGun || c.Fighters[seat].Drew {
		sw.penalty = MovingPenalty
	}
	return sw
}

// attack strikes a blow or fires aimed shots. A volley stops when its target falls.
func (c *Combat) attack(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	sw := c.swingOf(seat, m.Name)
	for i := 0; i < sw.attacks && !c.Sheets[m.Target].Down(); i++ {
		if c.Fighters[seat].Fumbled {
			c.payFumble(t, seat)
			continue
		}
		ability, rank, other := c.Sheets[seat].attackMods(sw.weapon)
		roll := r.D20(ability, rank, other, dice.Mod{N: sw.penalty, Why: "moving"}, dice.Mod{N: -i, Why: "extra shot"})
		c.resolve(t, seat, m.Target, sw.weapon, roll, r)
	}
}

func (c *Combat) payFumble(t *duel.Table, seat int) {
	c.Fighters[seat].Fumbled = false
	duel.Note(t, AttackLost{Act: duel.Act{Seat: seat}})
}

// resolve settles one attack roll. A natural 20 must still reach the armour class.
func (c *Combat) resolve(t *duel.Table, seat, target int, w *Weapon, roll dice.Roll, r *dice.Roller) {
	a := Attacked{
		Act: duel.Act{Seat: seat}, Target: target, Weapon: w.Name, Shot: w.IsGun(),
		Check: Check{Roll: roll, DC: c.Sheets[target].AC(w.Harm())}, Fumble: roll.Natural() == 1,
	}
	a.Hit = !a.Fumble && a.Check.Passed()
	a.Critical = a.Hit && roll.Natural() == 20
	c.Fighters[seat].Fumbled = a.Fumble
	if a.Shot {
		w.Loaded--
	}
	finesse := dice.Mod{N: c.Sheets[seat].FinesseBonus(w), Why: "finesse"}
	switch damage := c.Sheets[seat].DamageDice(w); {
	case a.Critical:
		a.Wound = c.wound(t, target, maximum(damage).With(finesse), 1, r)
	case a.Hit:
		a.Wound = c.wound(t, target, r.Roll(damage).With(finesse), 1, r)
	}
	duel.Note(t, a)
	c.bury(t, target, seat)
}

func maximum(s dice.Spec) dice.Roll {
	return dice.Roll{Spec: s, Faces: slices.Repeat([]int{s.Sides}, s.Count), Total: s.Max()}
}

// burst sprays the first of its targets, as many as fit in its square. Armour
// is no help, and no more bullets hit than were fired.
func (c *Combat) burst(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	gun := &c.Sheets[seat].Gun
	rounds, feet := gun.Burst()
	gun.Loaded -= rounds
	within := min(len(m.Also), gun.BurstRoom()-1)
	duel.Note(t, BurstFired{Act: duel.Act{Seat: seat}, Weapon: gun.Name, Rounds: rounds, Feet: feet,
		Beyond: len(m.Also) - within})
	rounds -= c.spray(t, seat, m.Target, rounds, r)
	for _, target := range m.Also[:within] {
		rounds -= c.spray(t, seat, target, rounds, r)
	}
}

// spray settles a burst for one target, and returns the bullets that hit. The helpless roll no dodge.
func (c *Combat) spray(t *duel.Table, seat, target, rounds int, r *dice.Roller) int {
	e := Sprayed{Act: duel.Act{Seat: seat}, Target: target, Save: Check{DC: BurstDC}}
	if !c.Sheets[target].Effects.Helpless() {
		e.Save.Roll = c.Sheets[target].RollSave(Dexterity, dice.Mod{}, r)
	}
	if !e.Save.Passed() && rounds > 0 {
		e.Bullets = min(rounds, r.Die(BurstHitDie))
		each := c.Sheets[seat].wholeDamage(&c.Sheets[seat].Gun)
		e.Wound = c.wound(t, target, r.Roll(dice.D(each.Count*e.Bullets, each.Sides).Add(each.Plus*e.Bullets)),
			e.Bullets, r)
	}
	duel.Note(t, e)
	c.bury(t, target, seat)
	return e.Bullets
}

// wound deals the damage of some hits to a standing seat, less what it soaks of each.
func (c *Combat) wound(t *duel.Table, seat int, damage dice.Roll, hits int, r *dice.Roller) Wound {
	damage = damage.With(dice.Mod{N: -hits * c.Sheets[seat].modifier(effect.Soak), Why: "soaked"})
	damage.Total = max(0, damage.Total)
	serious := c.hurt(t, seat, damage.Total, hits)
	return Wound{Damage: damage, Location: RollLocation(r), Serious: serious, Felled: c.Sheets[seat].Down()}
}

// hurt takes hit points from a seat, and reports whether that made its wounds
// serious. A protected seat is left just short of death.
func (c *Combat) hurt(t *duel.Table, seat, damage, hits int) bool {
	s, f, floor := c.Sheets[seat], &c.Fighters[seat], DeadAt
	if t.Seats[seat].Protected {
		floor++
	}
	f.Lost += s.wound(damage, hits, floor)
	return s.worsen(f.Lost)
}

func (c *Combat) bury(t *duel.Table, seat, killer int) {
	if c.Sheets[seat].Dead() {
		t.Slay(seat, killer)
	}
}
