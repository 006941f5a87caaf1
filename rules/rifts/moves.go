package rifts

import (
	"cmp"
	"fmt"
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// The moves, besides those of Charge Sword, Bio-Manipulation and Animals.
const (
	MoveStrike     = "strike"
	MoveNeck       = "neck"
	MoveDisarm     = "disarm"
	MoveRearm      = "rearm"
	MoveRegenerate = "regenerate"
	MoveReattach   = "reattach"
	MoveDraw       = "draw"
	MoveFlee       = "flee"
	MoveWait       = "wait"
	MoveParry      = "parry"
	MoveDodge      = "dodge" // also the name of the reaction
	MoveTake       = "take"
	MoveBehead     = "behead"
)

var (
	chargeMoves = [MaxChargeDice]string{"charge-10", "charge-20", "charge-30", "charge-40", "charge-50", "charge-60"}
	// The moves of Bio-Manipulation and their labels, in the order of Afflictions.
	manipulationMoves  = [...]string{moveParalyse, moveBlind, "pain", "stun"}
	manipulationLabels = [...]string{"Paralyse", "Blind", "Inflict pain", "Stun"}
)

const (
	moveParalyse = "paralyse"
	moveBlind    = "blind"
)

// Choices lists the legal answers to a prompt.
func (c *Combat) Choices(_ *duel.Table, p duel.Prompt) []duel.Choice {
	switch {
	case p.Kind == duel.Fate && c.Sheets[p.Seat].blowObstacle() != nil:
		return nil
	case p.Kind == duel.Fate && c.Sheets[p.Foe].Mortal:
		return []duel.Choice{{Name: MoveBehead, Label: "Kill", Main: true}}
	case p.Kind == duel.Fate:
		return []duel.Choice{{Name: MoveBehead, Label: "Take the head", Main: true}}
	case p.Kind == duel.Reaction:
		return c.defences()
	case c.Sheets[p.Seat].Helpless():
		return []duel.Choice{{Name: MoveWait, Label: "Wait", Hint: "you cannot move", Main: true}}
	}
	return slices.Concat(c.weaponChoices(p.Seat), c.learnedChoices(p.Seat), c.powerChoices(p.Seat),
		c.otherChoices(p.Seat), c.animalChoices(p.Seat))
}

func (c *Combat) otherChoices(seat int) (choices []duel.Choice) {
	s := c.Sheets[seat]
	if len(s.Stowed) > 0 && s.Arms() > 0 {
		choices = append(choices, duel.Choice{Name: MoveDraw, Label: "Change weapon", Hint: "costs this attack"})
	}
	if s.Legs() > 0 {
		choices = append(choices, duel.Choice{Name: MoveFlee, Label: "Flee",
			Hint: "a foe has a free strike at your back, and you must outrun them"})
	}
	return choices
}

// Variants lists the weapons that MoveDraw can take in hand.
func (c *Combat) Variants(_ *duel.Table, p duel.Prompt, move string) (variants []duel.Variant) {
	if move != MoveDraw {
		return nil
	}
	for _, w := range c.Sheets[p.Seat].Stowed {
		variants = append(variants, duel.Variant{With: w.Name, Label: w.Name, Hint: w.Dice() + " MD"})
	}
	return variants
}

// Allows implements [duel.Varied].
func (c *Combat) Allows(t *duel.Table, p duel.Prompt, m duel.Move) bool {
	return duel.Listed(c, t, p, m)
}

// blowObstacle returns what keeps the character from swinging any weapon, even at a beaten foe.
func (s *Sheet) blowObstacle() error {
	switch {
	case s.Arms() == 0:
		return ErrNoArms
	case s.Restrained:
		return ErrHeld
	case s.Helpless():
		return ErrHelpless
	}
	return nil
}

// Barred is a move that a seat knows and cannot make now.
type Barred struct {
	duel.Choice
	Why error
}

// Barred lists the answers that a prompt lacks because of the seat's body, weapon or P.P.E.
func (c *Combat) Barred(p duel.Prompt) (barred []Barred) {
	s := c.Sheets[p.Seat]
	add := func(name, label string, why error) {
		if why != nil {
			barred = append(barred, Barred{duel.Choice{Name: name, Label: label}, why})
		}
	}
	switch p.Kind {
	case duel.Fate:
		add(MoveBehead, "Take the head", s.blowObstacle())
		add(MoveBehead, "Kill", s.blowObstacle())
	case duel.Turn:
		why := s.blowObstacle()
		if why == nil && c.Fighters[p.Seat].Disarmed {
			why = ErrDisarmed
		}
		add(MoveStrike, "Strike", why)
		add(MoveNeck, "Neck shot", cmp.Or(why, when(!s.Weapon.Blade(), ErrWeapon)))
		add(MoveDisarm, "Disarm", cmp.Or(why, when(s.Weapon.Kind == Gun, ErrWeapon)))
		add(MoveDraw, "Change weapon", cmp.Or(when(s.Arms() == 0, ErrNoArms), when(len(s.Stowed) == 0, ErrNoSpare)))
		if s.Legs() == 0 {
			add(MoveFlee, "Flee", ErrNoLegs)
		}
		for _, e := range s.Learned.Of(effect.KindPower) {
			if e.Cost.N > s.Available(c.Site) {
				add(e.Move(), e.Name, ErrNoPPE)
			}
		}
		power := func(name, label string, cost int, obstacle error) {
			add(name, label, cmp.Or(when(s.Mortal, ErrMortal), obstacle, when(cost > s.Available(c.Site), ErrNoPPE)))
		}
		for i, name := range chargeMoves {
			power(name, chargeLabel(i+1), (i+1)*ChargeCost, cmp.Or(why, s.chargeObstacle(i+1)))
		}
		for i, name := range manipulationMoves {
			power(name, manipulationLabels[i], ManipulationCost, nil)
		}
		power(MoveRegenerate, "Bio-Regeneration", RegenerationCost, s.regenerationObstacle())
		_, severed := s.UrgentLimb()
		power(MoveReattach, "Reattach Limb", ReattachCost, when(!severed, ErrNoLimb))
		for _, animal := range Animals {
			power(string(animal), animal.Title(), AnimalCost, cmp.Or(s.animalObstacle(animal), when(s.Has(animal), ErrRunning)))
		}
	}
	return barred
}

// when returns an error if it applies, and otherwise nil.
func when(applies bool, err error) error {
	if applies {
		return err
	}
	return nil
}

func chargeLabel(d6 int) string { return fmt.Sprintf("Charge Sword +%dd6", d6) }

func (c *Combat) defences() []duel.Choice {
	var choices []duel.Choice
	if c.canParry() {
		choices = append(choices, duel.Choice{Name: MoveParry, Label: "Parry", Hint: "free", Main: true})
	}
	if c.canDodge() {
		choices = append(choices, duel.Choice{Name: MoveDodge, Label: "Dodge", Hint: "costs an attack", Main: true})
	}
	return append(choices, duel.Choice{Name: MoveTake, Label: "Take the blow", Main: true})
}

func (c *Combat) weaponChoices(seat int) []duel.Choice {
	if c.Sheets[seat].Arms() == 0 {
		return []duel.Choice{{Name: MoveWait, Label: "Wait", Hint: "you have no hand to fight with", Main: true}}
	}
	if c.Fighters[seat].Disarmed {
		return []duel.Choice{{Name: MoveRearm, Label: "Rearm", Hint: "costs this attack", Main: true}}
	}
	weapon := c.Sheets[seat].Weapon
	choices := []duel.Choice{{Name: MoveStrike, Label: "Strike", Aim: duel.Foe, Main: true}}
	if weapon.Blade() {
		hint := fmt.Sprintf("-%d to strike; can behead a vulnerable foe", NeckPenalty)
		choices = append(choices,
			duel.Choice{Name: MoveNeck, Label: "Neck shot", Hint: hint, Aim: duel.Foe, Main: true})
	}
	if weapon.Kind != Gun {
		choices = append(choices,
			duel.Choice{Name: MoveDisarm, Label: "Disarm", Hint: "no damage; bares the neck until they rearm",
				Aim: duel.Foe, Main: true})
	}
	return choices
}

func (c *Combat) powerChoices(seat int) []duel.Choice {
	var choices []duel.Choice
	ppe := c.spendable(seat, 0)
	for d6 := 1 + c.Sheets[seat].SparkDice(); d6 <= c.chargeDice(seat, ppe); d6++ {
		choices = append(choices, duel.Choice{
			Name: chargeMoves[d6-1], Label: chargeLabel(d6),
			Hint: fmt.Sprintf("%d PPE; lasts %d melees", d6*ChargeCost, ChargeMelees),
		})
	}
	for i := 0; i < len(Afflictions) && ppe >= ManipulationCost; i++ {
		hint := fmt.Sprintf("%d PPE; helpless unless they save", ManipulationCost)
		if penalty := Afflictions[i].Penalty(); penalty > 0 {
			hint = fmt.Sprintf("%d PPE; -%d in combat unless they save", ManipulationCost, penalty)
		}
		choices = append(choices,
			duel.Choice{Name: manipulationMoves[i], Label: manipulationLabels[i], Hint: hint, Aim: duel.Foe})
	}
	if c.canRegenerate(seat, ppe) {
		hint := fmt.Sprintf("%d PPE; heals %s after %d melees", RegenerationCost, RegenerationDice, Minute/Melee)
		choices = append(choices, duel.Choice{Name: MoveRegenerate, Label: "Bio-Regeneration", Hint: hint})
	}
	if limb, ok := c.Sheets[seat].UrgentLimb(); ok && ppe >= ReattachCost {
		hint := fmt.Sprintf("%d PPE; the %s", ReattachCost, limb.Name)
		choices = append(choices, duel.Choice{Name: MoveReattach, Label: "Reattach Limb", Hint: hint})
	}
	return choices
}

// animalChoices lists the animal powers that are of use and not running. Each move has its animal's name.
func (c *Combat) animalChoices(seat int) []duel.Choice {
	if c.spendable(seat, 0) < AnimalCost {
		return nil
	}
	var choices []duel.Choice
	for _, animal := range Animals {
		if s := c.Sheets[seat]; !s.Has(animal) && s.animalObstacle(animal) == nil {
			use := "changes no blow"
			switch animal {
			case Bull:
				use = "helps against psionics"
			case Stag:
				use = "helps in a chase"
			}
			hint := fmt.Sprintf("%d PPE; %s; %s", AnimalCost, animal.Gift(), use)
			choices = append(choices, duel.Choice{Name: string(animal), Label: animal.Title(), Hint: hint,
				Idle: animal != Bull && animal != Stag})
		}
	}
	return choices
}

// spendable returns the P.P.E. that a seat can put into powers above a reserve.
func (c *Combat) spendable(seat, reserve int) int {
	if c.Sheets[seat].Mortal {
		return 0
	}
	return max(0, c.Sheets[seat].Available(c.Site)-max(0, reserve))
}

// chargeDice returns the largest charge that a seat can buy, if any.
func (c *Combat) chargeDice(seat, ppe int) int {
	d6 := min(ppe/ChargeCost, MaxChargeDice)
	if c.Fighters[seat].Disarmed || c.Sheets[seat].chargeObstacle(d6) != nil {
		return 0
	}
	return d6
}

func (c *Combat) canRegenerate(seat, ppe int) bool {
	return ppe >= RegenerationCost && c.Sheets[seat].regenerationObstacle() == nil
}

// Apply plays a legal move. Each move of a turn costs one attack.
func (c *Combat) Apply(t *duel.Table, p duel.Prompt, m duel.Move, r *dice.Roller) {
	switch p.Kind {
	case duel.Fate:
		c.slay(t, p.Foe, p.Seat)
	case duel.Reaction:
		c.defend(t, m.Name, r)
	default:
		if m.Name == MoveStrike || m.Name == MoveNeck || m.Name == MoveDisarm {
			c.strike(t, p.Seat, m, r)
			c.Spend(t, p.Seat, r)
			return
		}
		c.Spend(t, p.Seat, r) // first, so that a condition which they lay on themself lasts its whole time
		c.act(t, p.Seat, m, r)
	}
}

func (c *Combat) act(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	s, act, at := c.Sheets[seat], duel.Act{Seat: seat}, c.Site
	switch m.Name {
	case MoveDraw:
		s.Equip(cmp.Or(m.With, s.Stowed[0].Name))
		c.Fighters[seat].Disarmed = false
		duel.Note(t, Drew{Act: act, Weapon: s.Weapon.Name})
	case MoveFlee:
		c.flee(t, seat, r)
	case MoveWait:
		duel.Note(t, TurnLost{Act: act, Armless: !s.Helpless()})
	case MoveRearm:
		c.Fighters[seat].Disarmed = false
		duel.Note(t, Rearmed{Act: act})
	case MoveRegenerate:
		if s.Regenerate(at) == nil {
			duel.Note(t, RegenerationBegun{Act: act})
		}
	case MoveReattach:
		if limb, err := s.Reattach(at); err == nil {
			duel.Note(t, Reattached{Act: act, Limb: limb})
		}
	default:
		c.useVariant(t, seat, m, r)
	}
}

// useVariant plays a move of one of the powers that have several.
func (c *Combat) useVariant(t *duel.Table, seat int, m duel.Move, r *dice.Roller) {
	s, act, at := c.Sheets[seat], duel.Act{Seat: seat}, c.Site
	if power := s.Learned.ForMove(m.Name); power != nil {
		c.usePower(t, seat, power, m, r)
	}
	if i := slices.Index(manipulationMoves[:], m.Name); i >= 0 {
		if done, err := s.Manipulate(c.Sheets[m.Target], Afflictions[i], at, r); err == nil {
			duel.Note(t, Manipulated{Act: act, Target: m.Target, Manipulation: done})
		}
	}
	if d6 := slices.Index(chargeMoves[:], m.Name) + 1; d6 > 0 && s.Charge(d6, at) == nil {
		duel.Note(t, SwordCharged{Act: act, Dice: d6})
	}
	if animal := EffectKind(m.Name); slices.Contains(Animals, animal) {
		if lasts, err := s.Invoke(animal, at, c.Now); err == nil {
			duel.Note(t, Invoked{Act: act, Animal: animal, Lasts: lasts, Range: FarRange(r)})
		}
	}
}
