package rifts

import (
	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The figures of a strike.
const (
	HitsOn      = 5
	NeckPenalty = 3
	DisarmsOn   = 19 // the natural roll from which a parry disarms
)

// Blow is a strike on its way.
type Blow struct {
	Move   string    `json:"move"` // MoveStrike, MoveNeck or MoveDisarm
	By     int       `json:"by"`
	Target int       `json:"target"`
	Roll   dice.Roll `json:"roll"`
	Extra  int       `json:"extra,omitempty"` // what modifiers added to its damage as it was struck
}

// Critical reports whether the blow is a natural 20.
func (b Blow) Critical() bool { return b.Roll.Natural() == 20 }

// stoppedBy reports whether a defence ties or beats the blow. A natural 20
// beats all but another.
func (b Blow) stoppedBy(defence dice.Roll) bool {
	return defence.Natural() == 20 || (!b.Critical() && defence.Total >= b.Roll.Total)
}

// strike rolls a blow. Its target is asked only when a dodge is possible.
func (c *Combat) strike(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	blow, onTarget := c.swing(t, seat, m, r)
	if !onTarget {
		return
	}
	c.Blow = new(blow)
	if !c.canDodge() {
		c.defend(t, c.freeDefence(), r)
	}
}

// swing rolls to strike, and reports whether the blow will land unless it is stopped.
func (c *Combat) swing(t *duel.Table, seat int, m duel.Move, r *dice.Roller) (Blow, bool) {
	s := c.Sheets[seat]
	blow := Blow{Move: m.Name, By: seat, Target: m.Target, Roll: s.CombatRoll(MoveStrike, calledShot(m.Name), r),
		Extra: s.Modifier(effect.Damage)}
	wide := blow.Roll.Total < c.Sheets[m.Target].hitOn() && !blow.Critical()
	duel.Note(t, Struck{Act: duel.Act{Seat: seat}, Blow: blow, Wide: wide, Shot: s.Weapon.Kind == Gun})
	return blow, !wide
}

func calledShot(move string) dice.Mod {
	if move == MoveNeck {
		return dice.Mod{N: -NeckPenalty, Why: "neck"}
	}
	return dice.Mod{}
}

// hitOn returns the least strike that lands on the character.
func (s *Sheet) hitOn() int { return HitsOn + s.Modifier(effect.Defense) }

func (c *Combat) canParry() bool { return c.parries(c.Blow.Target, c.Blow.By) }

// parries reports whether a seat can parry the weapon of another.
func (c *Combat) parries(seat, by int) bool {
	return !c.Vulnerable(seat) && c.Sheets[seat].Weapon.Kind != Gun && c.Sheets[by].Weapon.Kind != Gun
}

func (c *Combat) canDodge() bool {
	s := c.Sheets[c.Blow.Target]
	return c.Fighters[c.Blow.Target].Attacks > 0 && !s.Helpless() && s.Can(MoveDodge)
}

// freeDefence returns the best answer to the blow that costs no attack.
func (c *Combat) freeDefence() string {
	if c.canParry() {
		return MoveParry
	}
	return MoveTake
}

// defend settles the waiting blow.
func (c *Combat) defend(t *duel.Table, move string, r *dice.Roller) {
	b := *c.Blow
	c.Blow = nil
	if t.Seats[b.Target].Exit != "" || t.Seats[b.By].Exit != "" {
		return
	}
	d := c.rollDefence(b, move, r)
	duel.Note(t, d)
	switch {
	case d.Stopped && move == MoveParry && d.Roll.Natural() >= DisarmsOn:
		c.disarm(t, b.By)
	case d.Stopped:
	case b.Move == MoveDisarm:
		c.disarm(t, b.Target)
	default:
		c.wound(t, b, d.Slipped, r)
	}
}

func (c *Combat) rollDefence(b Blow, move string, r *dice.Roller) Defended {
	s, d := c.Sheets[b.Target], Defended{Act: duel.Act{Seat: b.Target}, Move: move}
	switch move {
	case MoveParry:
		d.Roll = s.CombatRoll(MoveParry, dice.Mod{}, r)
		d.Slipped = d.Roll.Natural() == 1 && b.Move == MoveNeck
	case MoveDodge:
		c.Fighters[b.Target].Attacks--
		d.Roll = s.CombatRoll(MoveDodge, dice.Mod{}, r)
	default:
		return d
	}
	d.Stopped = b.stoppedBy(d.Roll)
	d.Slipped = d.Slipped && !d.Stopped
	return d
}

func (c *Combat) disarm(t *duel.Table, seat int) {
	if s := c.Sheets[seat]; !s.Weapon.Innate() && s.Arms() > 0 {
		c.Fighters[seat].Disarmed = true
		duel.Note(t, Disarmed{Act: duel.Act{Seat: seat}})
	}
}

// wound deals the damage of a blow that has landed.
func (c *Combat) wound(t *duel.Table, b Blow, slipped bool, r *dice.Roller) {
	victim, d := c.Sheets[b.Target], c.rollDamage(b, r)
	if d.Neck {
		vulnerable := slipped || c.Vulnerable(b.Target)
		enough := victim.HurtNeck(d.Total)
		d.Severs, d.Held = enough && vulnerable, enough && !vulnerable
	} else {
		d.Absorbed = victim.Absorb(d.Total)
		d.Breaks = d.Absorbed > 0 && victim.Armor.MDC == 0
	}
	d.Life = victim.Life()
	duel.Note(t, d)
	switch protected := t.Seats[b.Target].Protected; {
	case d.Severs && protected:
		victim.MDC = min(victim.MDC, -1)
		duel.Note(t, AtMercy{Act: duel.Act{Seat: b.Target}})
	case d.Severs:
		c.slay(t, b.Target, b.By)
	default:
		c.bury(t, b.Target, b.By)
	}
}

// bury slays a mortal whose body has died, unless their seat is protected.
func (c *Combat) bury(t *duel.Table, seat, killer int) {
	if s := c.Sheets[seat]; s.Mortal && s.Life() == Lifeless && !t.Seats[seat].Protected {
		c.slay(t, seat, killer)
	}
}

func (c *Combat) rollDamage(b Blow, r *dice.Roller) Damaged {
	s := c.Sheets[b.By]
	d := Damaged{
		Act: duel.Act{Seat: b.By}, Target: b.Target, Neck: b.Move == MoveNeck, Critical: b.Critical(),
		Weapon: r.Roll(s.Weapon.Damage), Tenfold: s.Weapon.Tenfold, Grown: s.Weapon.Grows, Spark: s.SparkDice() > 0,
	}
	if d6 := s.addedDice(); d6 > 0 {
		d.Charge = r.Roll(dice.D(d6, 6))
	}
	d.Extra, d.Soaked = b.Extra, c.Sheets[b.Target].Modifier(effect.Soak)
	d.Total = s.Weapon.scale(d.Weapon.Total) + d.Charge.Total + d.Extra
	if d.Critical {
		d.Total *= 2
	}
	d.Total = max(0, d.Total-d.Soaked)
	return d
}

// slay kills a seat for good. An Immortal's Quickening follows the fight: see Behead.
func (c *Combat) slay(t *duel.Table, seat, killer int) {
	c.Sheets[seat].Dead = true
	t.Slay(seat, killer)
}
