package rifts

import (
	"fmt"
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/effect"
	rules "quickening/rules/rifts"
)

// sheet serves the shared commands from the rules' sheet.
type sheet struct {
	rules.Sheet
	game.Rests
}

func sheetOf(c *game.Character) *sheet { return c.Sheet.(*sheet) }

func (s *sheet) Summary() text.Text {
	return text.Format("level %d, %d MDC%s",
		s.Level, s.MaxMDC, text.Either(s.Mortal, ", mortal", fmt.Sprintf(", %d PPE", s.MaxPPE)))
}

func (s *sheet) Life() game.Life {
	switch s.Sheet.Life() {
	case rules.Awake:
		return game.Alive
	case rules.Gone:
		return game.Dead
	}
	return game.Down
}

func (s *sheet) Redate(years int) { s.Born += years }

// Validate escapes the rules' complaint, which may quote a file.
func (s *sheet) Validate() error {
	if err := s.Sheet.Validate(); err != nil {
		return card.Refuse("%s.", text.Shorten(text.Clean(err.Error(), false), 200))
	}
	return nil
}

func (s *sheet) Lines(tx *engine.Tx, _ *game.Character) []text.Text {
	lines := []text.Text{
		s.person(tx), s.experience(), s.scores(),
		text.Dotted(s.health(), s.energy(siteHere(tx))), s.arms(), s.kit(), s.training(), s.saves(),
		text.Labelled("Powers", text.Join(", ", text.EscapeEach(text.Names(s.learnedPowers(), power.String))...)),
		text.Labelled("Under", text.Join(", ", text.Names(s.Conditions, terms().ConditionText)...)),
		text.Dotted(append(s.visibleConditions(), s.runningPowers()...)...),
	}
	return text.Filled(slices.Concat(lines, s.skillLines(), []text.Text{s.slots()})...)
}

func (s *sheet) person(tx *engine.Tx) text.Text {
	alignment := text.Capital(text.Escape(string(s.Alignment)))
	if s.Original != "" {
		alignment += text.Format(" (an ancient's; %s at heart)", s.Original)
	}
	age := text.Count(s.Age(year(tx)), "year") + " old" + text.If(!s.Mortal, text.Format(", looks %d", s.ApparentAge))
	who := text.Join(" ", text.Format("Level %d", s.Level), text.Escape(s.Species), text.Escape(s.OCC))
	return text.Dotted(who, text.If(s.Mortal, "mortal"), alignment, age)
}

func (s *sheet) experience() text.Text {
	if s.Level == rules.MaxLevel {
		return text.Number(s.XP) + " XP"
	}
	return text.Format("%s XP; level %d at %s", text.Number(s.XP), s.Level+1, text.Number(rules.XPFor(s.Level+1)))
}

func (s *sheet) scores() text.Text {
	var scores []text.Text
	for a := range s.Attributes {
		score := s.Score(rules.Attribute(a))
		scores = append(scores,
			text.Format("%s **%d**%s", rules.Attribute(a), score, text.If(s.Doubled(rules.Attribute(a)), " (doubled)")))
	}
	return text.Dotted(scores...)
}

func (s *sheet) health() text.Text {
	return text.Dotted(text.Format("**%d/%d MDC**", s.MDC, s.MaxMDC), s.armour(), s.neck())
}

func (s *sheet) armour() text.Text {
	return text.If(s.Armor.MaxMDC > 0, text.Format("armour %d/%d", s.Armor.MDC, s.Armor.MaxMDC))
}

func (s *sheet) neck() text.Text {
	return text.If(s.Neck > 0 && !s.Dead, text.Format("neck %d/%d", s.Neck, s.NeckLimit()))
}

func (s *sheet) energy(at rules.Site) text.Text {
	lent := s.LeyPPE(at)
	return text.If(!s.Mortal || s.Learned.Of(effect.KindPower) != nil, text.Format("%d/%d PPE%s",
		s.PPE, s.MaxPPE, text.If(lent > 0, text.Format(" + %d ley", lent))))
}

func (s *sheet) arms() text.Text {
	bonus := func(move string, total int) text.Text {
		if !s.Can(move) {
			return text.Format("no %s", move)
		}
		limb := s.Maiming(move)
		return text.Format("%s %+d", move, total+limb.N) + text.If(limb.N != 0, text.Format(" (%s)", limb.Why))
	}
	t := s.Totals()
	return text.Dotted(
		text.Format("%s, %s MD", text.Escape(s.Weapon.Name), s.RestingDice())+text.If(s.SparkDice() > 0, ", spark +1d6"),
		text.Count(t.Attacks, "attack")+" a melee",
		text.Join(", ", bonus(rules.MoveStrike, t.Strike), bonus(rules.MoveParry, t.Parry),
			bonus(rules.MoveDodge, t.Dodge)),
		text.If(s.StrengthDamage() > 0, text.Format("%+d to SDC damage", s.StrengthDamage())))
}

func (s *sheet) saves() text.Text {
	var saves []text.Text
	for _, threat := range rules.Threats {
		if bonus := s.SaveBonus(threat); bonus != 0 {
			saves = append(saves, text.Format("%+d against %s", bonus, threat))
		}
	}
	return text.If(saves != nil, "Saves: "+text.Join(", ", saves...))
}

// visibleConditions lists what anyone can see is wrong.
func (s *sheet) visibleConditions() []text.Text {
	notes := []text.Text{lifeText(s.Sheet.Life(), s.Mortal), text.If(s.Restrained, "restrained")}
	if affliction, ok := s.Affliction(); ok && !s.Dead {
		notes = append(notes, text.Escape(string(affliction))+penaltyText(affliction))
	}
	return text.Filled(slices.Concat(notes, s.limbs(), s.limbPenalties())...)
}

// limbPenalties says what the missing limbs cost.
func (s *sheet) limbPenalties() []text.Text {
	if s.Dead {
		return nil
	}
	arms := []text.Text{"cannot strike or parry", text.Format("-%d to strike and parry", rules.LimbPenalty), ""}
	legs := []text.Text{"cannot walk or dodge", text.Format("-%d to dodge, half Spd", rules.LimbPenalty), ""}
	return []text.Text{arms[s.Arms()], legs[s.Legs()]}
}

func (s *sheet) limbs() []text.Text {
	var notes []text.Text
	for _, limb := range s.Limbs {
		notes = append(notes, text.Escape(limb.Name)+
			text.Either(limb.Left > 0, " cut off ("+spanText(limb.Left)+" to reattach)", " lost"))
	}
	return notes
}

// runningPowers lists the powers that are running.
func (s *sheet) runningPowers() []text.Text {
	var notes []text.Text
	for _, e := range s.Effects {
		switch {
		case e.Kind == rules.Charged:
			notes = append(notes, text.Format("sword +%dd6, %s", e.Dice, spanText(e.Left)))
		case e.Kind == rules.Mending:
			notes = append(notes, "regenerates in "+spanText(e.Left))
		case slices.Contains(rules.Animals, e.Kind):
			notes = append(notes, text.Capital(text.Escape(string(e.Kind)))+", "+spanText(e.Left))
		}
	}
	return notes
}

func damageText(w rules.Weapon) text.Text {
	return text.Escape(w.Dice())
}

func lifeText(life rules.Life, mortal bool) text.Text {
	switch life {
	case rules.Unconscious:
		return "unconscious"
	case rules.Lifeless:
		return text.IfElse(mortal, "at death's door", "dead, for now")
	case rules.Gone:
		return "dead"
	}
	return ""
}

func penaltyText(affliction rules.EffectKind) text.Text {
	return text.If(affliction.Penalty() > 0, text.Format(" (-%d)", affliction.Penalty()))
}
