package highlander

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The moves that need no feat.
const (
	MoveAttack      = "attack"
	MoveDefensively = "fight-defensively"
	MoveHeroic      = "heroic-attack"
	MoveDefend      = "defend"
	MoveFlee        = "flee"
)

// What caution costs and gives.
const (
	DefensivePenalty = 4 // to attack, when fighting defensively
	DefensiveBonus   = 2 // to Defense; total defense gives twice as much
	TumblerRanks     = 5 // in Tumble add 1 to DefensiveBonus
)

// Choices implements [duel.Combat].
func (c *Combat) Choices(t *duel.Table, p duel.Prompt) []duel.Choice {
	c.t = t
	switch {
	case p.Kind == duel.Reaction:
		return c.reactionChoices(p)
	case p.Kind == duel.Fate && c.Sheets[p.Seat].Handless():
		return nil
	case p.Kind == duel.Fate && c.Sheets[p.Foe].Immortal():
		return c.meetings(p.Seat, "Take the head", "Behead and dissipate", "Behead and dodge (half gain)")
	case p.Kind == duel.Fate:
		return []duel.Choice{{Name: MoveBehead, Label: "Kill", Hint: "a coup de grace", Main: true}}
	}
	return slices.DeleteFunc(c.turnChoices(p.Seat), func(choice duel.Choice) bool {
		return c.moveBar(p.Seat, choice.Name) != Clear
	})
}

// moveBar says why a seat cannot make one of the moves that need none of the book's feats.
func (c *Combat) moveBar(seat int, move string) Bar {
	s := c.Sheets[seat]
	switch move {
	case MoveAttack, MoveDefensively, MoveHeroic, MovePickUp, MoveDraw:
		return barIf(s.Handless(), NoHands)
	case MoveDisarm:
		armed := slices.ContainsFunc(c.foes(seat), func(foe int) bool { return !c.Sheets[foe].InHand().Bare() })
		return cmp.Or(barIf(s.Handless(), NoHands), barIf(s.InHand().Ranged, NeedsMelee), barIf(!armed, NoneArmed))
	case MoveTrip:
		upright := slices.ContainsFunc(c.foes(seat), func(foe int) bool { return !c.Fighters[foe].Prone })
		return cmp.Or(barIf(s.Handless(), NoHands), barIf(s.InHand().Ranged, NeedsMelee), barIf(!upright, NoneUpright))
	case MoveFlee:
		return s.RunBar()
	}
	if e := s.Learned.ForMove(move); e != nil {
		return s.OwnBar(e)
	}
	return Clear
}

// Barred is a move that a seat cannot make now.
type Barred struct {
	duel.Choice
	Why Bar
}

// Barred lists the answers that a prompt lacks, but for hastened moves.
func (c *Combat) Barred(t *duel.Table, p duel.Prompt) []Barred {
	c.t = t
	switch {
	case p.Kind == duel.Turn:
		return c.barredInTurn(p.Seat)
	case p.Kind == duel.Fate && c.Sheets[p.Seat].Handless():
		return []Barred{
			{duel.Choice{Name: MoveBehead, Label: "Take the head"}, NoHands},
			{duel.Choice{Name: MoveBehead, Label: "Kill"}, NoHands},
		}
	}
	return nil
}

func (c *Combat) barredInTurn(seat int) (barred []Barred) {
	s := c.Sheets[seat]
	for _, choice := range c.turnChoices(seat) {
		if bar := c.moveBar(seat, choice.Name); bar != Clear {
			barred = append(barred, Barred{choice, bar})
		}
	}
	for _, feat := range s.Feats {
		for _, p := range feat.Powers() {
			choice := duel.Choice{Name: p.Rule().Move, Label: p.Label()}
			if p == SendThought {
				choice.Name += "-friendly" // so that the feat's bare name finds the use that is open
			}
			if bar := c.turnBar(seat, p, Plainly); bar != Clear && choice.Name != "" {
				barred = append(barred, Barred{choice, bar})
			}
		}
	}
	return append(barred, s.unlearnedMoves()...)
}

// unlearnedMoves lists the moves of the feats that the character lacks, but for
// any whose name could mean one of the campaign's own powers that they have.
func (s *Sheet) unlearnedMoves() (barred []Barred) {
	for p := NoPowerUsed + 1; p < powerCount; p++ {
		rule := p.Rule()
		namesake := func(e effect.Entry) bool { return strings.Contains(strings.ToLower(e.Name), rule.Move) }
		if rule.Move != "" && s.FeatBar(rule.Feat) == Unlearned && !slices.ContainsFunc(s.Learned, namesake) {
			barred = append(barred, Barred{duel.Choice{Name: rule.Move, Label: p.Label()}, Unlearned})
		}
	}
	return barred
}

func (c *Combat) turnChoices(seat int) []duel.Choice {
	s, guard := c.Sheets[seat], c.Sheets[seat].guard()
	blows := "one blow"
	if n := c.blows(seat); n > 1 {
		blows = fmt.Sprintf("a full attack of %d blows", n)
	}
	choices := []duel.Choice{
		{Name: MoveAttack, Label: "Attack", Hint: blows, Aim: duel.Foe, Main: true},
		{Name: MoveDefend, Label: "Defend", Hint: fmt.Sprintf("no attack, +%d Defense", 2*guard), Main: true},
	}
	choices = append(append(choices, c.powerChoices(seat)...), s.ownChoices()...)
	choices = append(choices, duel.Choice{
		Name: MoveDefensively, Label: "Fight defensively", Aim: duel.Foe,
		Hint: fmt.Sprintf("attack at -%d, +%d Defense", DefensivePenalty, guard),
	})
	if s.ActionPoints > 0 && !c.Fighters[seat].Boosted {
		choices = append(choices, duel.Choice{
			Name: MoveHeroic, Label: "Heroic attack", Hint: "spends an action point on a near miss", Aim: duel.Foe,
		})
	}
	risk := func(feat Feat) string {
		if s.Knows(feat) {
			return "for the first blow"
		}
		return "for the first blow; the foe strikes a free one, and tries the same if you fail"
	}
	choices = append(choices, duel.Choice{Name: MoveDisarm, Label: "Disarm", Hint: risk(ImprovedDisarm), Aim: duel.Foe},
		duel.Choice{Name: MoveTrip, Label: "Trip", Hint: risk(ImprovedTrip), Aim: duel.Foe})
	choices = append(choices, s.weaponChoices()...)
	if !c.Fighters[seat].Moved {
		choices = append(choices,
			duel.Choice{Name: MoveFlee, Label: "Flee", Hint: "foes strike a free blow, and give chase"})
	}
	return choices
}

// weaponChoices lists the moves that put a weapon in the character's hand.
func (s *Sheet) weaponChoices() (choices []duel.Choice) {
	if s.Weapon.Dropped {
		choices = append(choices, // a veiled fighter's card shows the label, so it names no weapon
			duel.Choice{Name: MovePickUp, Label: "Pick it up", Hint: drawHint(&s.Weapon), Main: true})
	}
	if len(s.Carried) == 0 {
		return choices
	}
	w := &s.Carried[0]
	draw := duel.Choice{Name: MoveDraw, Label: "Draw " + w.Name, Hint: drawHint(w)}
	if len(s.Carried) > 1 {
		draw.Label, draw.Hint = "Draw a weapon", w.Name+", unless you choose another; "+draw.Hint
	}
	return append(choices, draw)
}

// ownChoices lists the campaign's own powers that the character knows and that do something in a fight.
func (s *Sheet) ownChoices() (choices []duel.Choice) {
	for i := range s.Learned {
		e := &s.Learned[i]
		if idle := e.Damage == (dice.Spec{}) && e.Healing == (dice.Spec{}) && e.Condition.IsZero(); idle ||
			e.Kind != effect.KindPower {
			continue
		}
		choices = append(choices, duel.PowerChoice(e))
	}
	return choices
}

func (c *Combat) powerChoices(seat int) []duel.Choice {
	var plain, hastened []duel.Choice
	s := c.Sheets[seat]
	for p := NoPowerUsed + 1; p < powerCount; p++ {
		rule := p.Rule()
		choice := duel.Choice{Name: rule.Move, Label: p.Label(), Aim: rule.Aim, Taints: p == Embrace || s.darkenedBy(rule.Feat)}
		hint := func(action Action, way Way) string {
			cost := fmt.Sprint(s.affordable(Use{Power: p}, way).price(way))
			if rule.size != nil {
				cost = "from " + fmt.Sprint(s.leastPrice(Use{Power: p}, way))
			}
			if s.darkenedBy(rule.Feat) {
				return fmt.Sprintf("%s PP and a Dark Quickening point, %s: %s", cost, action, rule.Gist)
			}
			return fmt.Sprintf("%s PP, %s: %s", cost, action, rule.Gist)
		}
		if c.turnBar(seat, p, Plainly) == Clear {
			choice.Hint = hint(rule.Action, Plainly)
			plain = append(plain, choice)
		}
		if c.turnBar(seat, p, Hastened) == Clear {
			choice.Name, choice.Label, choice.Hint = rule.hastyMove, "Hastened "+choice.Label,
				hint(rule.Action.hastened(), Hastened)
			hastened = append(hastened, choice)
		}
	}
	return append(plain, hastened...)
}

// Apply implements [duel.Combat].
func (c *Combat) Apply(t *duel.Table, p duel.Prompt, m duel.Move, r *dice.Roller) {
	c.bind(t, r)
	switch p.Kind {
	case duel.Reaction:
		c.react(m.Name)
		c.run()
	case duel.Fate:
		c.coup(p.Seat, p.Foe, meetingOf(m.Name))
		c.run()
	default:
		c.takeTurn(p.Seat, m)
	}
}

func (c *Combat) takeTurn(seat int, m duel.Move) {
	disabled, action := c.Sheets[seat].HP() == 0, Standard
	switch m.Name {
	case MoveAttack, MoveHeroic:
		c.attack(seat, m, dice.Mod{})
	case MoveDefensively:
		c.takeGuard(seat, 1)
		c.attack(seat, m, dice.Mod{N: -DefensivePenalty, Why: "defensive"})
	case MoveDefend:
		c.takeGuard(seat, 2)
		disabled = false
	case MoveFlee:
		c.flee(seat)
	case MoveDisarm, MoveTrip:
		c.manoeuvre(seat, m)
	case MovePickUp, MoveDraw:
		c.draw(seat, m)
		action, disabled = Move, false
	default:
		action = c.usePower(seat, m)
	}
	c.run()
	switch {
	case action == Free:
	case action == Move && !c.Fighters[seat].Moved: // a second one takes the standard action
		c.Fighters[seat].Moved = true
	default:
		c.endTurn(seat, disabled)
	}
}

// endTurn ends a seat's turn. One who exerted themselves at 0 hit points loses another.
func (c *Combat) endTurn(seat int, exerted bool) {
	c.t.EndTurn(seat)
	if exerted && c.t.Seats[seat].Exit == "" {
		c.did(seat, Exerted, 1)
		c.lose(seat, 1)
	}
	if len(c.Sheets[seat].Conditions) > 0 {
		c.Steps = slices.Insert(c.Steps, 0, Step{Seat: seat, Deed: DeedEndTurn, Test: Test{Foe: Nobody}})
		c.run()
	}
}

func (s *Sheet) guard() int {
	if s.recalled(tumble) >= TumblerRanks {
		return DefensiveBonus + 1
	}
	return DefensiveBonus
}

func (c *Combat) takeGuard(seat, times int) {
	c.Fighters[seat].Guard = times * c.Sheets[seat].guard()
	c.did(seat, Guarded, c.Fighters[seat].Guard)
}

// foes returns the standing foes of a seat.
func (c *Combat) foes(seat int) (foes []int) {
	for i := range c.t.Seats {
		if c.t.Seats[i].Side != c.t.Seats[seat].Side && c.t.Standing(c, i) {
			foes = append(foes, i)
		}
	}
	return foes
}

// otherFoes returns the standing foes of a seat but one.
func (c *Combat) otherFoes(seat, foe int) []int {
	return slices.DeleteFunc(c.foes(seat), func(other int) bool { return other == foe })
}

// usePower plays the power that a move names, and returns the action that it took.
func (c *Combat) usePower(seat int, m duel.Move) Action {
	if e := c.Sheets[seat].Learned.ForMove(m.Name); e != nil {
		c.useOwn(seat, e, append([]int{m.Target}, m.Also...))
		return Standard
	}
	u, way := c.useIn(seat, m)
	rule := u.Power.Rule()
	action := rule.Action
	if way == Hastened {
		action, c.Fighters[seat].Hastened = action.hastened(), true
	}
	if rule.Aim == duel.Nobody {
		m.Target, m.Also = Nobody, nil
	}
	if rule.Amount.Unit == Targets {
		u = c.affordableTargets(seat, u.Power, way, &m)
	}
	if action == Long {
		c.enterTrance(seat, u, m.Target)
	} else {
		c.cast(seat, u, way, m.Target, m.Also)
	}
	return action
}
