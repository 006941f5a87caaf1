package collective

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The moves besides powers.
const (
	MoveAttack = "attack"
	MoveDraw   = "draw"
	MoveHold   = "hold"
	MoveSlay   = "slay"
)

// Combat is a fight between gods: each side in turn, one Godly action each.
type Combat struct {
	Sheets []*Sheet `json:"-"`
	Roles  []Role   `json:"-"` // by seat, as the campaign stands at each move

	// Catalogue has the powers that are open to every god, and Private those of
	// each seat alone. They are stored, so that a fight keeps those it began with.
	Catalogue effect.Entries   `json:"catalogue"`
	Private   []effect.Entries `json:"private,omitempty"`

	First   duel.Side `json:"first,omitempty"`
	LastHit []int     `json:"last_hit"`        // for each seat, who answers for its bleeding
	Drawn   []int     `json:"drawn,omitempty"` // the seats that have changed weapons this round

	powers [][]Power // by seat, once worked out
}

// Role is what the campaign, rather than the sheet, says of a god.
type Role struct {
	Private effect.Entries // the powers that they alone have
	NPC     bool           // here as well as in the seat, since it bears on simulated duels too
}

// Powers returns all that a seat has, within reach or not. The caller must not change them.
func (c *Combat) Powers(seat int) []Power {
	for next := len(c.powers); next < len(c.Sheets); next++ {
		private := c.Roles[next].Private
		if next < len(c.Private) {
			private = c.Private[next]
		}
		c.powers = append(slices.Clip(c.powers), c.Sheets[next].Powers(c.Catalogue, private))
	}
	return c.powers[seat]
}

// Mirror implements [duel.Secretive].
func (c *Combat) Mirror(seat, model int) {
	if len(c.Private) == len(c.Sheets) { // a fight stored in format 1 has none
		c.Private[seat], c.powers = c.Private[model], nil
	}
}

func (c *Combat) power(seat int, move string) *Power {
	powers := c.Powers(seat)
	digits, isPower := strings.CutPrefix(move, "power-")
	id, _ := strconv.Atoi(digits)
	for i := range powers {
		if isPower && powers[i].ID == id {
			return &powers[i]
		}
	}
	return nil
}

// Enter implements [duel.Combat]. Short effects end unless the fight was
// Prepared for. One that hinders stays, unless a challenger could have laid it
// on an NPC beforehand.
func (c *Combat) Enter(t *duel.Table, seat int, _ *dice.Roller) {
	c.LastHit = append(c.LastHit, seat)
	if len(c.Private) == seat {
		c.Private = append(slices.Clip(c.Private), c.Roles[seat].Private)
	}
	if t.Prepared {
		return
	}
	s := c.Sheets[seat]
	before := s.Conditions
	s.Lull()
	for _, condition := range before {
		if condition.Hinders() && (t.Stakes == duel.Battle || !t.Seats[seat].NPC) {
			s.Conditions = s.Conditions.With(condition)
		}
	}
}

// OpenRound implements [duel.Combat]. Players go before the GM's side; where
// that settles nothing, the sides roll off once.
func (c *Combat) OpenRound(t *duel.Table, r *dice.Roller) duel.Side {
	c.Drawn = nil
	if t.Round > 1 {
		return c.First
	}
	var players [2]bool
	for i, seat := range t.Seats {
		players[seat.Side] = players[seat.Side] || !c.Roles[i].NPC
	}
	var rolls [2]int
	for players[0] == players[1] && rolls[0] == rolls[1] {
		rolls = [2]int{r.Die(20), r.Die(20)}
	}
	if rolls[1] > rolls[0] || (players[1] && !players[0]) {
		c.First = 1
	}
	leader := slices.IndexFunc(t.Seats, func(s duel.Seat) bool { return s.Side == c.First })
	duel.Note(t, Opened{Act: duel.Act{Seat: leader}, Won: rolls[c.First], Lost: rolls[c.First.Other()]})
	return c.First
}

// OpenTurn implements [duel.Combat].
func (c *Combat) OpenTurn(t *duel.Table, seat int, _ *dice.Roller) bool {
	s := c.Sheets[seat]
	if s.State() == Able && !t.Helpless(seat, s.Conditions) {
		return true
	}
	c.passRound(t, seat)
	return false
}

// passRound spends a seat's round. Each god's clock ticks on their own turn,
// so a condition of one round costs one action whichever side laid it.
func (c *Combat) passRound(t *duel.Table, seat int) {
	if p := c.Sheets[seat].Pass(1, t.Seats[seat].Protected); p.Bled > 0 || len(p.Ended) > 0 {
		duel.Note(t, RoundPassed{Act: duel.Act{Seat: seat}, Passage: p, IHP: c.Sheets[seat].IHP})
	}
	c.bury(t, seat)
}

// bury takes a seat out if its god has died.
func (c *Combat) bury(t *duel.Table, seat int) {
	if c.Sheets[seat].State() == Dead && !t.Seats[seat].Protected {
		t.Slay(seat, c.LastHit[seat])
	}
}

// Asking implements [duel.Combat]. GR and saves need no decision.
func (*Combat) Asking() (duel.Prompt, bool) { return duel.Prompt{}, false }

// Choices implements [duel.Combat].
func (c *Combat) Choices(t *duel.Table, p duel.Prompt) []duel.Choice {
	if p.Kind == duel.Fate {
		return []duel.Choice{{Name: MoveSlay, Label: "Slay", Hint: "dead on this plane for a year or more", Main: true}}
	}
	s, hold := c.Sheets[p.Seat], duel.Choice{Name: MoveHold, Label: "Hold", Hint: "pass the turn", Idle: true}
	if s.Conditions.Helpless() { // a GM's doing, since the turn opened
		return []duel.Choice{hold}
	}
	choices := []duel.Choice{{Name: MoveAttack, Label: "Godly attack", Hint: "no save", Aim: duel.Foe, Main: true}}
	powers := c.Powers(p.Seat)
	for i := range powers {
		if power := &powers[i]; c.CanUse(t, p.Seat, power) == nil {
			choice := duel.PowerChoice(&power.Entry)
			choice.Hint, choice.Main = s.hint(power), power.Artifact && len(choices) == 1
			choices = append(choices, choice)
		}
	}
	if c.canDraw(p.Seat) {
		choices = append(choices, duel.Choice{Name: MoveDraw, Label: "Change weapons", Hint: "free, once a turn"})
	}
	return append(choices, hold)
}

// ErrNobodyHurt says why a healing power is not on offer.
var ErrNobodyHurt = errors.New("nobody on their side has lost any ihp")

// CanUse is [Sheet.CanUse] in a fight, where healing needs someone to heal.
func (c *Combat) CanUse(t *duel.Table, seat int, p *Power) error {
	if err := c.Sheets[seat].CanUse(p); err != nil {
		return err
	}
	for ally := range t.Seats {
		if t.Seats[ally].Side == t.Seats[seat].Side && t.Seats[ally].Exit == "" && !p.Wasted(c.Sheets[ally]) {
			return nil
		}
	}
	return ErrNobodyHurt
}

// Source says where a power comes from: its group and spell level, or an artifact.
func (p *Power) Source() string {
	if p.Artifact {
		return "artifact"
	}
	return p.Slot.String()
}

func (s *Sheet) hint(p *Power) string {
	hint := p.Source()
	if p.lasts() {
		hint = p.Condition.Gist() + " · " + hint
	}
	if left := s.Left(p); left < Countless {
		hint += ", " + strconv.Itoa(left) + " left"
	}
	if p.Cost.N > 0 {
		hint += ", costs " + strconv.Itoa(p.Cost.N) + " ihp"
	}
	return hint
}

func (c *Combat) canDraw(seat int) bool {
	return len(c.Sheets[seat].SpareWeapons) > 0 && !slices.Contains(c.Drawn, seat)
}

// Variants implements [duel.Varied]. Only a change of weapons has any.
func (c *Combat) Variants(_ *duel.Table, p duel.Prompt, move string) (variants []duel.Variant) {
	for _, w := range c.Sheets[p.Seat].SpareWeapons {
		if move == MoveDraw {
			variants = append(variants, duel.Variant{With: w.Name, Label: w.Name})
		}
	}
	return variants
}

// Allows implements [duel.Varied].
func (c *Combat) Allows(t *duel.Table, p duel.Prompt, m duel.Move) bool {
	return duel.Listed(c, t, p, m)
}

// Apply implements [duel.Combat].
func (c *Combat) Apply(t *duel.Table, p duel.Prompt, m duel.Move, r *dice.Roller) {
	switch m.Name {
	case MoveSlay:
		c.slay(t, p, r)
		return
	case MoveDraw: // it is no Godly action, and the book allows any number of the others
		s := c.Sheets[p.Seat]
		s.Equip(cmp.Or(m.With, s.SpareWeapons[0].Name))
		c.Drawn = append(slices.Clip(c.Drawn), p.Seat)
		duel.Note(t, Drew{Act: duel.Act{Seat: p.Seat}, Weapon: s.Weapon.Name})
		return
	case MoveAttack:
		c.attack(t, p.Seat, m.Target, r)
		c.passRound(t, p.Seat)
	case MoveHold:
		duel.Note(t, Held{Act: duel.Act{Seat: p.Seat}})
		c.passRound(t, p.Seat)
	default:
		c.passRound(t, p.Seat) // first, so that a fresh effect lasts its whole time
		c.use(t, p.Seat, m, r)
	}
	t.EndTurn(p.Seat)
}

func (c *Combat) target(t *duel.Table, seat int) Target {
	return Target{Sheet: c.Sheets[seat], Protected: t.Seats[seat].Protected}
}

func (c *Combat) attack(t *duel.Table, seat, foe int, r *dice.Roller) {
	attack := c.Sheets[seat].Attack(c.target(t, foe), r)
	duel.Note(t, Attacked{Act: duel.Act{Seat: seat}, Target: foe, Attack: attack})
	c.wounded(t, foe, seat, attack.Change)
}

func (c *Combat) wounded(t *duel.Table, seat, by int, change Change) {
	if change.To < change.From {
		c.LastHit[seat] = by
		c.bury(t, seat)
	}
}

func (c *Combat) use(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	power := c.power(seat, m.Name)
	seats := append([]int{m.Target}, m.Also...)
	targets := make([]Target, len(seats))
	for i, target := range seats {
		targets[i] = c.target(t, target)
	}
	impacts := c.Sheets[seat].Use(power, targets, r)
	duel.Note(t, Used{Act: duel.Act{Seat: seat}, Power: *power, Targets: seats, Impacts: impacts})
	for i, target := range seats {
		c.wounded(t, target, seat, impacts[i].Change)
	}
}

// slay finishes a beaten foe with a Godly attack that cannot fail to kill.
func (c *Combat) slay(t *duel.Table, p duel.Prompt, r *dice.Roller) {
	foe, blow := c.Sheets[p.Foe], c.Sheets[p.Seat].Swing(0, r)
	change := foe.Hurt(max(blow.Damage, foe.IHP-LastIHP+1), false)
	duel.Note(t, Attacked{Act: duel.Act{Seat: p.Seat}, Target: p.Foe, Attack: Attack{Blow: blow, Change: change},
		Finishing: true})
	t.Slay(p.Foe, p.Seat)
}

// Condition implements [duel.Combat]. A god at 0 ihp cannot attack, and so is beaten.
func (c *Combat) Condition(seat int) duel.Condition {
	s := c.Sheets[seat]
	if s.IHP <= 0 {
		return duel.Condition{Down: true}
	}
	return duel.Condition{Vigour: max(1, (s.IHP+s.Ward())*100/(s.MaxIHP()+s.Armour.Ward))}
}

// Clone implements [duel.Combat].
func (c *Combat) Clone() duel.Combat {
	clone := *c
	clone.Sheets, clone.LastHit = make([]*Sheet, len(c.Sheets)), slices.Clone(c.LastHit)
	sheets := make([]Sheet, len(c.Sheets))
	for i, s := range c.Sheets {
		sheets[i] = s.fighter()
		clone.Sheets[i] = &sheets[i]
	}
	clone.Powers(0) // so that the clone's own clones share them
	return &clone
}
