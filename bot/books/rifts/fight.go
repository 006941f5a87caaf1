package rifts

import (
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
	rules "quickening/rules/rifts"
)

// Combat implements [game.Fighting].
func (fighting) Combat(tx *engine.Tx, fighters []*game.Character) duel.Combat {
	combat := &rules.Combat{Site: siteHere(tx), Now: seconds(tx.Calendar().Now)}
	for _, c := range fighters {
		combat.Sheets = append(combat.Sheets, &sheetOf(c).Sheet)
	}
	return combat
}

// Reactions implements [game.Fighting].
func (fighting) Reactions() []game.Reaction {
	return []game.Reaction{{Name: rules.MoveDodge, Title: "Dodge",
		Question: "how do you meet this blow? A dodge costs an attack."}}
}

// Extras implements [game.Fighting].
func (fighting) Extras() []string { return rules.ExtraKinds }

// Extra implements [game.Fighting].
func (fighting) Extra(_ *engine.Tx, kind string) game.Sheet {
	s, ok := rules.Extra(kind)
	if !ok {
		return nil
	}
	return &sheet{Sheet: *s}
}

// Gauge implements [game.Fighting].
func (fighting) Gauge(b *game.Bout, seat int) game.Gauge {
	s, combat := sheetOf(b.Fighters[seat]), b.Combat.(*rules.Combat)
	g := game.Gauge{Health: s.MDC, Full: s.MaxMDC, Armour: s.Armor.MDC, Unit: "MDC", Plain: s.visibleConditions()}
	if s.Dead {
		return g
	}
	g.Barred = func() []duel.Choice { return barredMoves(b, seat) }
	g.Notes = text.Filled(append([]text.Text{s.armour(), s.neck(), s.energy(combat.Site)}, s.runningPowers()...)...)
	if s.Neck > 0 && s.Neck == s.NeckLimit()-1 {
		g.Plain = append(g.Plain, "neck all but severed")
	}
	if b.Result == nil && seat < len(combat.Fighters) && b.Standing(combat, seat) {
		f := combat.Fighters[seat]
		g.Notes = append(g.Notes, text.Count(f.Attacks, "attack")+" left")
		g.Plain = text.Filled(append(g.Plain, text.If(f.Disarmed, "**disarmed**"))...)
	}
	return g
}

// whyBarred follows a fighter's name in the refusal of a move.
var whyBarred = map[error]string{
	rules.ErrNoArms:   "has no hand to do that with.",
	rules.ErrNoLegs:   "has no leg to do that with.",
	rules.ErrNoLimbs:  "has no hand or leg to do that with.",
	rules.ErrHeld:     "is restrained.",
	rules.ErrHelpless: "cannot move.",
	rules.ErrNoPPE:    "has too little PPE for that.",
	rules.ErrDisarmed: "is disarmed, and must rearm first.",
	rules.ErrWeapon:   "cannot do that with the weapon in hand.",
	rules.ErrNoSpare:  "carries no other weapon.",
	rules.ErrMortal:   "is mortal, and has no such power.",
	rules.ErrNoSteel:  "needs a physical sword for that.",
	rules.ErrCharged:  "has a charged sword already.",
	rules.ErrSparking: "has that much from the sword's spark. A charge of 20 PPE or more deals more.",
	rules.ErrNoCharge: "has no charge left today.",
	rules.ErrUnhurt:   "is unhurt.",
	rules.ErrTooSoon:  "can regenerate only every other minute.",
	rules.ErrNoLimb:   "has no severed limb that can still be reattached.",
	rules.ErrRunning:  "has that power already.",
}

func barredMoves(b *game.Bout, seat int) (moves []duel.Choice) {
	for _, move := range b.Combat.(*rules.Combat).Barred(b.PromptFor(seat)) {
		move.Hint = whyBarred[move.Why]
		moves = append(moves, move.Choice)
	}
	return moves
}

// Settle implements [game.Fighting].
func (fighting) Settle(tx *engine.Tx, b *game.Bout) ([]text.Text, error) {
	var lines []text.Text
	for seat, c := range b.Fighters {
		s, place := sheetOf(c), b.Seats[seat]
		switch {
		case place.Extra:
		case !s.Dead:
			if b.EarnsRest(seat) {
				s.Renew()
			}
			lines = append(lines, passageLines(c, s.Recover(tx.Dice))...)
		case place.Exit == duel.Slain && !s.Mortal:
			head, err := behead(tx, b, seat)
			if err != nil {
				return nil, err
			}
			lines = append(lines, head...)
		}
	}
	return lines, nil
}

// behead looses the Quickening of a slain seat. An extra has no record to enter it in.
func behead(tx *engine.Tx, b *game.Bout, slain int) ([]text.Text, error) {
	killer := b.Seats[slain].Killer
	beheading := game.Beheading{Winner: b.Fighters[killer], Loser: b.Fighters[slain],
		Interferers: interferers(b, slain), Fight: b.ID}
	if b.Seats[killer].Extra {
		return quickening{}.TakeHead(tx, beheading)
	}
	return game.Behead(tx, beheading)
}

// interferers returns those who joined the duel in which a seat was slain, or
// made it more than one on one by standing with its killer against a lone foe.
func interferers(b *game.Bout, slain int) []*game.Character {
	victim, allies := b.Seats[slain], 0
	for seat, place := range b.Seats {
		if place.Side == victim.Side && seat != slain && !sheetOf(b.Fighters[seat]).Mortal {
			allies++
		}
	}
	var joined []*game.Character
	for seat, place := range b.Seats {
		gangedUp := allies == 0 && place.Side != victim.Side && seat != victim.Killer &&
			!sheetOf(b.Fighters[seat]).Mortal
		if (place.Interfered || gangedUp) && !place.Extra && seat != slain {
			joined = append(joined, b.Fighters[seat])
		}
	}
	return joined
}
