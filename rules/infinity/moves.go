package infinity

import (
	"fmt"
	"slices"
	"strings"

	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The moves of a fight.
const (
	MoveShoot     = "shoot"
	MoveVolley    = "volley" // every shot that an automatic allows
	MoveBurst     = "burst"
	MoveStrike    = "strike"
	MoveRunAndGun = "move-and-shoot"
	MoveCharge    = "move-and-strike"
	MoveReload    = "reload"
	MoveDraw      = "draw"
	MoveAid       = "first-aid"
	MoveOther     = "move"
	MoveFlee      = "flee"
	MoveFinish    = "finish"
)

// Choices lists the legal answers to a prompt.
func (c *Combat) Choices(t *duel.Table, p duel.Prompt) []duel.Choice {
	if p.Kind == duel.Fate {
		return []duel.Choice{{Name: MoveFinish, Label: "Finish them", Hint: "kills for good", Main: true}}
	}
	s, f := c.Sheets[p.Seat], &c.Fighters[p.Seat]
	choices := s.attacks(f)
	if s.Reloadable() > 0 {
		choices = append(choices, duel.Choice{Name: MoveReload,
			Label: "Reload", Hint: "takes the round", Main: s.spent()})
	}
	if len(s.Stowed) > 0 && !f.Drew {
		choices = append(choices, duel.Choice{Name: MoveDraw,
			Label: "Change weapon", Hint: fmt.Sprintf("a half move: %d to hit this round", MovingPenalty)})
	}
	if c.canTreat(t, p.Seat) {
		choices = append(choices, duel.Choice{Name: MoveAid,
			Label: "First aid", Hint: "treats one wound; your own once a fight", Aim: duel.Ally})
	}
	return append(append(choices, s.abilityChoices()...),
		duel.Choice{Name: MoveOther, Label: "Move", Hint: "a full move, or a deed for the GM to judge", Idle: true},
		duel.Choice{Name: MoveFlee, Label: "Flee", Hint: "a foe has a free attack, and you must outrun them",
			Idle: c.foesRun(t, p.Seat)},
	)
}

// Barred lists the book's moves that a turn lacks. The hint of each says why, in words that follow a name.
func (c *Combat) Barred(t *duel.Table, p duel.Prompt) (barred []duel.Choice) {
	if p.Kind != duel.Turn {
		return nil
	}
	f, open := &c.Fighters[p.Seat], c.Choices(t, p)
	add := func(name, label, why string) {
		if !slices.ContainsFunc(open, func(choice duel.Choice) bool { return choice.Name == name }) {
			barred = append(barred, duel.Choice{Name: name, Label: label, Hint: why})
		}
	}
	if !f.Fumbled {
		const unfit = "has no gun that can fire that way, or too few rounds in it."
		add(MoveShoot, "Shoot", unfit)
		add(MoveVolley, "Rapid fire", unfit)
		add(MoveBurst, "Burst", unfit)
	}
	add(MoveReload, "Reload", "has no gun that needs rounds, or none to spare.")
	add(MoveAid, "First aid", "can treat no wound on their side now.")
	if f.Drew {
		add(MoveDraw, "Change weapon", "has changed weapons once in this turn.")
	} else {
		add(MoveDraw, "Change weapon", "carries no other weapon.")
	}
	return barred
}

// abilityChoices lists the catalogue's powers that can be paid for, and then
// the picked-up abilities that it does not define.
func (s *Sheet) abilityChoices() (choices []duel.Choice) {
	for i := range s.Learned {
		if e := &s.Learned[i]; e.Kind == effect.KindPower && s.PowerObstacle(e) == nil {
			choice := duel.PowerChoice(e)
			if left, limited := s.UsesLeft(e); limited {
				choice.Hint = strings.TrimPrefix(fmt.Sprintf("%s; %d left", choice.Hint, left), "; ")
			}
			choices = append(choices, choice)
		}
	}
	for i, name := range s.PickedUp {
		if s.Learned.Find(effect.KindPower, name) == nil {
			choices = append(choices, duel.Choice{Name: abilityMove(i), Label: name,
				Hint: "takes the round; the GM says what it does", Idle: true})
		}
	}
	return choices
}

// Variants lists the weapons that MoveDraw can take in hand.
func (c *Combat) Variants(_ *duel.Table, p duel.Prompt, move string) (variants []duel.Variant) {
	if move != MoveDraw {
		return nil
	}
	for _, w := range c.Sheets[p.Seat].Stowed {
		variant := duel.Variant{With: w.Name, Label: w.Name, Hint: w.Damage.String()}
		if w.IsGun() {
			variant.Hint += fmt.Sprintf(", %d/%d rounds", w.Loaded, w.Capacity)
		}
		variants = append(variants, variant)
	}
	return variants
}

// Allows implements [duel.Varied].
func (c *Combat) Allows(t *duel.Table, p duel.Prompt, m duel.Move) bool {
	return duel.Listed(c, t, p, m)
}

// abilityMove names the move that uses the i'th picked-up ability.
func abilityMove(i int) string { return fmt.Sprint("ability-", i+1) }

// abilityOf returns the picked-up ability that a move uses.
func (s *Sheet) abilityOf(move string) string {
	for i, name := range s.PickedUp {
		if abilityMove(i) == move {
			return name
		}
	}
	return ""
}

// attacks lists the attacks on offer. After a fumble only a volley has one left.
func (s *Sheet) attacks(f *Fighter) []duel.Choice {
	var choices []duel.Choice
	add := func(offered bool, name, label, hint string, aim duel.Aim, main bool) {
		if offered && (!f.Fumbled || name == MoveVolley) {
			choices = append(choices, duel.Choice{Name: name, Label: label, Hint: hint, Aim: aim, Main: main,
				Idle: name == MoveRunAndGun || name == MoveCharge}) // a fight has no distances
		}
	}
	shots := s.shots()
	rounds, feet := s.Gun.Burst()
	moving := fmt.Sprintf("a half move, and %d to hit", MovingPenalty)
	add(shots > 1, MoveVolley, "Rapid fire", fmt.Sprintf("%d shots, each at 1 less", shots), duel.Foe, true)
	add(shots > 0, MoveShoot, "Shoot", "one shot", duel.Foe, shots == 1)
	add(s.canBurst(), MoveBurst, "Burst",
		fmt.Sprintf("%d bullets; up to %d foes in a %d ft square", rounds, s.Gun.BurstRoom(), feet), duel.Foes, true)
	add(true, MoveStrike, "Strike", "hand to hand", duel.Foe, true)
	add(shots > 0 && !f.Drew, MoveRunAndGun, "Move and shoot", moving, duel.Foe, false)
	add(!f.Drew, MoveCharge, "Move and strike", moving, duel.Foe, false)
	return choices
}

// tends reports whether seat could give first aid to patient. Extras are not
// trained in it, and nobody treats themself twice in a fight.
func (c *Combat) tends(t *duel.Table, seat, patient int) bool {
	if seat == patient && c.Fighters[seat].Bandaged {
		return false
	}
	medic, other := &t.Seats[seat], &t.Seats[patient]
	return !medic.Extra && other.Side == medic.Side && other.Exit == "" && c.Sheets[patient].Treatable()
}

func (c *Combat) canTreat(t *duel.Table, seat int) bool {
	for patient := range t.Seats {
		if c.tends(t, seat, patient) {
			return true
		}
	}
	return false
}
