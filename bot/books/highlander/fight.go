package highlander

import (
	"cmp"
	"slices"
	"time"

	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
	rules "quickening/rules/highlander"
)

// Combat implements [game.Fighting].
func (fighting) Combat(tx *engine.Tx, fighters []*game.Character) duel.Combat {
	combat := &rules.Combat{Severing: campaignSettings.One(tx).Severing, Holy: game.PlaceHere(tx).Holy}
	for _, c := range fighters {
		combat.Sheets = append(combat.Sheets, &sheetOf(c).Sheet)
		combat.Keys = append(combat.Keys, string(c.ID))
		combat.Mended = append(combat.Mended, sheetOf(c).mended(tx))
	}
	return combat
}

// Narrate implements [game.Fighting].
func (fighting) Narrate(b *game.Bout, event duel.Event) text.Text {
	if e, ok := event.(rules.Died); ok && e.State == rules.Dead && !e.Beheaded {
		return "" // the fight itself says who is slain
	}
	return narrator(b.Fighters).tell(event)
}

// Gauge implements [game.Fighting].
func (fighting) Gauge(b *game.Bout, seat int) game.Gauge {
	s := sheetOf(b.Fighters[seat])
	g := game.Gauge{Health: s.HP(), Full: s.MaxHP(), Unit: "HP"}
	if s.State == rules.Dead {
		return g
	}
	g.Barred = func() []duel.Choice { return barredMoves(b, seat) }
	if s.Immortal() {
		g.Notes = append(g.Notes, s.power())
	}
	for _, e := range s.Effects {
		switch sort := e.Kind.Rule().Sort; {
		case sort == rules.Boon && !s.Down():
			g.Notes = append(g.Notes, text.Escape(e.Kind.String())+", "+lasting(e.Left))
		case sort == rules.Condition:
			g.Plain = append(g.Plain, text.Escape(e.Kind.String()))
		}
	}
	if fighters := b.Combat.(*rules.Combat).Fighters; seat < len(fighters) && !s.Down() {
		f := fighters[seat]
		g.Plain = text.Filled(append(g.Plain, text.If(f.Prone, "prone"), text.If(f.Guard > 0, "on guard"),
			text.If(s.Weapon.Dropped, "disarmed"), text.If(f.Trance.Left > 0, "concentrating"))...)
		g.Notes = append(g.Notes, text.If(len(s.Carried) > 0 && !s.Weapon.Dropped, text.Escape(s.Weapon.Name)))
		if f.Trance.Left > 0 {
			g.Notes = append(g.Notes, text.Escape(f.Trance.Use.Power.Label())+" in "+text.Count(int(f.Trance.Left), "round"))
		}
		g.Notes = append(g.Notes, text.If(s.Handless(), "cannot strike"),
			text.If(s.RunBar() != rules.Clear, "cannot run"))
		g.Notes = text.Filled(append(g.Notes, text.If(f.Moved && b.Seats[seat].Owed, "one action left"))...)
	}
	g.Plain = append(g.Plain, text.Names(s.Limbs, func(l rules.Limb) text.Text {
		return "no " + text.Escape(string(l.Part))
	})...)
	return g
}

// turnBarWords are the barWords that differ in a fight.
var turnBarWords = map[rules.Bar]text.Text{
	rules.NoAction:    "has used a move action, and has no full round left.",
	rules.NoPower:     "has too few Power Points for that.",
	rules.Dormant:     "lacks the Quickening that this feat needs.",
	rules.Weary:       "is too weary to run.",
	rules.NeedsAlly:   "has no ally standing.",
	rules.NeedsMelee:  "cannot do that with a ranged weapon in hand.",
	rules.NoneArmed:   "has no foe who holds a weapon.",
	rules.NoneUpright: "has no foe who is on their feet.",
	rules.Running:     "has that at work already, or the foe is under it.",
}

func barredMoves(b *game.Bout, seat int) (moves []duel.Choice) {
	for _, move := range b.Combat.(*rules.Combat).Barred(&b.Table, b.PromptFor(seat)) {
		move.Hint = text.Plain(cmp.Or(turnBarWords[move.Why], barWords[move.Why]))
		if power, _ := rules.PowerOfMove(move.Name); move.Why == rules.Unlearned {
			move.Hint = "has not learned " + power.Rule().Feat.String() + "."
		}
		moves = append(moves, move.Choice)
	}
	return moves
}

// Reactions implements [game.Fighting].
func (fighting) Reactions() []game.Reaction {
	return []game.Reaction{
		{Name: rules.ReactDefense, Title: "Quickening Defense",
			Question: "raise Quickening Defense against this attack?"},
		{Name: rules.ReactDissipate, Title: "Dissipate Energy", Question: "try to dissipate the energy?"},
		{Name: rules.ReactFarseeing, Title: "Farseeing", Question: "use Farseeing to roll that again?"},
		{Name: rules.ReactActionPoint, Title: "Action point", Question: "add an action point to that roll?"},
		{Name: rules.ReactSustain, Title: "Sustaining a power", Question: "a power is running out. Sustain it?"},
		{Name: rules.ReactLightning, Title: "The Lightning after a severing blow",
			Question: "how do you meet the Lightning?"},
	}
}

// Settle implements [game.Fighting].
func (fighting) Settle(tx *engine.Tx, b *game.Bout) ([]text.Text, error) {
	combat := b.Combat.(*rules.Combat)
	for seat, f := range combat.Fighters {
		if !b.Seats[seat].Extra {
			askAlignment(tx, b.Fighters[seat], f.Taint)
		}
	}
	for _, c := range b.Fighters {
		sheetOf(c).hurt(tx) // so that a Lightning meets the wounds of the fight
	}
	var lines []text.Text
	for seat, place := range b.Seats {
		if place.Exit != duel.Slain || place.Extra || b.Seats[place.Killer].Extra || place.Killer == seat {
			continue
		}
		winner, loser := b.Fighters[place.Killer], b.Fighters[seat]
		if !sheetOf(loser).Immortal() {
			askIfEvil(tx, winner, "killed "+loser.Label()+", a mortal")
			continue
		}
		head, err := game.Behead(tx, beheadingIn(b, combat, seat))
		if err != nil {
			return nil, err
		}
		lines = append(lines, head...)
		if combat.Helped(&b.Table, seat) {
			askIfEvil(tx, winner, "took the head of "+loser.Label()+" with help, and not in a fair duel")
		}
	}
	for seat, c := range b.Fighters {
		if s := sheetOf(c); !b.Seats[seat].Extra {
			s.EndBrief()
			s.Conditions = nil
			if b.EarnsRest(seat) {
				s.Renew()
			}
			lines = append(lines, narrator(b.Fighters).elapsed(seat, s.CloseWounds()))
			s.HurtAt = time.Time{}
		}
	}
	return text.Filled(lines...), nil
}

// beheadingIn says who stood where when a seat lost its head.
func beheadingIn(b *game.Bout, combat *rules.Combat, loser int) game.Beheading {
	winner := b.Seats[loser].Killer
	beheading := game.Beheading{
		Winner: b.Fighters[winner], Loser: b.Fighters[loser], Fight: b.ID,
		Choice: string(combat.Fighters[loser].Meeting),
	}
	for seat, place := range b.Seats {
		switch {
		case seat == winner || place.Extra:
		case place.Exit == duel.Fled || place.Exit == duel.TalkedDown || place.Exit == duel.Slain:
		case combat.Interfered(&b.Table, seat, loser):
			beheading.Interferers = append(beheading.Interferers, b.Fighters[seat])
		default:
			beheading.Bystanders = append(beheading.Bystanders, b.Fighters[seat])
		}
	}
	return beheading
}

// Extras implements [game.Fighting].
func (fighting) Extras() []string {
	return text.Names(rules.Extras[:], func(k rules.ExtraKind) string { return k.Name })
}

// Extra implements [game.Fighting].
func (fighting) Extra(_ *engine.Tx, kind string) game.Sheet {
	return &sheet{Sheet: *rules.Extras[max(0, slices.Index(fighting{}.Extras(), kind))].Sheet()}
}
