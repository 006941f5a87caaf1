package infinity

import (
	"cmp"
	"slices"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/dice"
	"quickening/rules/effect"
	rules "quickening/rules/infinity"
)

// sheet serves the shared commands from an explorer's sheet.
type sheet struct {
	rules.Sheet
	game.Rests
}

func sheetOf(c *game.Character) *sheet { return c.Sheet.(*sheet) }

func (s *sheet) Summary() text.Text { return text.Format("level %d explorer, %s", s.Level, s.health()) }

func (s *sheet) health() text.Text { return text.Format("%d/%d HP", s.HP, s.MaxHP) }

func (s *sheet) Life() game.Life {
	switch {
	case s.Dead():
		return game.Dead
	case s.Down():
		return game.Down
	}
	return game.Alive
}

func (s *sheet) Lines(_ *engine.Tx, c *game.Character) []text.Text {
	return text.Filled(slices.Concat(
		[]text.Text{
			text.Dotted(text.Format("Level %d explorer", s.Level), s.origin()),
			text.Dotted("**"+s.health()+"**", text.If(s.Life() == game.Down, "**unconscious**"),
				text.If(s.Serious, "**seriously wounded**"),
				text.If(s.Wounds > 0, text.Count(s.Wounds, "untreated wound")), s.experience()),
		},
		s.build(),
		[]text.Text{
			text.Labelled("Picked up", text.Escape(strings.Join(s.abilities(), ", "))),
			text.Labelled("Under", text.Join(", ", text.Names(s.Effects, terms().ConditionText)...)),
			text.Labelled("Conditions", text.If(s.Conditions != rules.Conditions{}, conditionsText(s.Conditions))),
			text.Labelled("Lost to hardship", s.tolls()),
			text.If(s.Alert, forewarned),
			s.unspent(), s.bleedingAdvice(c),
		},
	)...)
}

func (s *sheet) origin() text.Text {
	return text.Join(", ", text.Escape(s.Homeworld), text.Escape(s.Era))
}

func (s *sheet) experience() text.Text {
	if s.Level == rules.MaxLevel {
		return text.Number(s.XP) + " XP"
	}
	return text.Number(s.XP) + "/" + text.Number(rules.Levels[s.Level].XP) + " XP"
}

// build shows the scores, skills and gear.
func (s *sheet) build() []text.Text {
	scores := text.Names(rules.Abilities[:], func(a rules.Ability) text.Text {
		return text.Format("%s **%d** (%+d)", short(a), s.Score(a), s.AbilityMod(a).N)
	})
	skills := text.Names(s.Skills, func(t rules.Training) text.Text {
		return text.Format("%s %+d", t.Skill, s.Bonus(t.Skill))
	})
	slices.Sort(skills)
	return []text.Text{
		text.Dotted(scores[:3]...), text.Dotted(scores[3:6]...), text.Dotted(scores[6:]...),
		text.Labelled("Skills", text.Join(", ", skills...)),
		text.Labelled("Training", text.Join(", ", text.Names(s.Learned.Of(effect.KindSkill), trainingText)...)),
		s.defence(), s.gunLine(), s.weaponLine(&s.Weapon), s.spares(),
	}
}

func trainingText(e effect.Entry) text.Text {
	return text.Escape(e.Name) + text.If(e.Modifiers != nil, " ("+terms().ModifiersText(e.Modifiers)+")")
}

// short abbreviates an ability: "Str", "Tech".
func short(a rules.Ability) string {
	if a == rules.TechnologyApp {
		return "Tech"
	}
	return string(a[:3])
}

func (s *sheet) defence() text.Text {
	worn := text.Filled(cmp.Or(text.Escape(s.Title()), "no armour"),
		text.If(s.Shield, text.Escape(cmp.Or(s.ShieldName, "shield"))),
		text.If(s.ForceField > 0, text.Format("force field +%d", s.ForceField)))
	return text.Format("**AC %d**, %d against bullets, %d against energy (%s)",
		s.AC(rules.Blow), s.AC(rules.Bullet), s.AC(rules.Energy), text.Join(", ", worn...))
}

func (s *sheet) weaponLine(w *rules.Weapon) text.Text {
	aimed := text.If(w.Action != rules.BurstOnly, text.Format("%+d to hit, ", s.ToHit(w)))
	finesse := s.FinesseBonus(w)
	return text.Labelled(text.Escape(w.Name), aimed+text.Escape(s.DamageDice(w).String())+text.If(w.Energy, " energy")+
		text.If(finesse > 0, text.Format(", %+d damage for finesse", finesse)))
}

func (s *sheet) gunLine() text.Text {
	if !s.Gun.IsGun() {
		return ""
	}
	return text.Dotted(s.weaponLine(&s.Gun), rateText(&s.Gun), s.ammunition())
}

func rateText(gun *rules.Weapon) text.Text {
	rounds, _ := gun.Burst()
	return text.Join(" or ",
		text.If(gun.Shots() > 1, text.Format("up to %d shots", gun.Shots())),
		text.If(rounds > 0, text.Format("a burst of %d", rounds)),
	)
}

func (s *sheet) ammunition() text.Text {
	return text.If(s.Gun.IsGun(), text.Format("%d/%d rounds", s.Gun.Loaded, s.Gun.Capacity)+
		text.If(s.Rationed, text.Format(", %d spare", s.Spare)))
}

func (s *sheet) tolls() text.Text {
	return pointsText(s.Exposure.HP+s.Privation.HP, s.Exposure.Con+s.Privation.Con)
}

// pointsText writes "7 HP and 2 Con", or less.
func pointsText(hp, con int) text.Text {
	return text.List(text.Filled(text.If(hp != 0, text.Format("%d HP", hp)),
		text.If(con != 0, text.Format("%d Con", con))), "and")
}

// unspent says what the player has yet to choose, and how.
func (s *sheet) unspent() text.Text {
	points := text.List(text.Filled(
		text.If(s.Points > 0, text.Count(s.Points, "character point")),
		text.If(s.Raises > 0, text.Count(s.Raises, "free score point")),
	), "and")
	return text.Labelled("To spend", text.Dotted(
		text.If(points != "", points+" (`/character spend`)"),
		text.If(s.freeSlots() > 0, text.Count(s.freeSlots(), "ability")+" to pick up (`/power learn`)"),
	))
}

func (s *sheet) freeSlots() int { return rules.Slots(s.Level) - len(s.PickedUp) }

// Values names the scores by their abbreviations too, since some skills begin alike.
func (s *sheet) Values() []dice.Mod {
	values := []dice.Mod{{Why: "level", N: s.Level}, {Why: "XP", N: s.XP}}
	for _, a := range rules.Abilities {
		values = append(values, s.AbilityMod(a), dice.Mod{Why: short(a), N: s.AbilityMod(a).N})
	}
	for _, skill := range rules.Skills() {
		values = append(values, dice.Mod{Why: string(skill), N: s.Bonus(skill)})
	}
	return values
}

// awake refuses an explorer who is unconscious.
func (s *sheet) awake(c *game.Character) error {
	if s.Down() {
		return card.Refuse("%s is unconscious. %s", c.Label(),
			text.Either(c.Fight == "", s.Cure(), "They can roll only saves."))
	}
	return nil
}
