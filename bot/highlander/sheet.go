package highlander

import (
	"fmt"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/highlander"
)

type sheet struct{ rules.Sheet }

var _ interface {
	game.Sheet
	game.Checker
	game.Powered
	game.Aspiring
	game.Leveller
	game.Spender
	game.Rewarded
	game.Mortal
	game.Rester
	game.Fighter
	game.Immortal
	game.Valued
} = (*sheet)(nil)

func sheetOf(c *game.Character) *sheet { return c.Sheet.(*sheet) }

// Life implements [game.Sheet].
func (s *sheet) Life() game.Life {
	switch {
	case s.State == rules.Dead:
		return game.Dead
	case s.Down():
		return game.Down
	}
	return game.Alive
}

// Summary implements [game.Sheet].
func (s *sheet) Summary() string {
	if !s.Immortal() {
		return fmt.Sprintf("level %d %s", s.Level, s.Nature)
	}
	return fmt.Sprintf("level %d, Quickening Level %d", s.Level, s.QL())
}

// Lines implements [game.Sheet].
func (s *sheet) Lines(tx *bot.Tx, _ *game.Character) []string {
	lines := []string{s.identity(), s.vitals(), s.stateLine()}
	if s.Immortal() {
		lines = append(lines, fmt.Sprintf("Resonance **%s** · Quickening Level **%d** · heals %d a round · senses %d ft",
			bot.Number(s.Resonance), s.QL(), rules.FastHealing(s.QL()), rules.SenseRange(s.QL())))
	}
	lines = append(lines, when(s.Dark > 0, s.darkLine()), s.scoreLine(), s.weaponLine(),
		fmt.Sprintf("Defense **%d** (%d flat-footed) · Initiative %+d · massive damage above %d",
			s.Defense(false), s.Defense(true), s.InitiativeBonus(), s.MassiveAbove()),
		strings.Join(names(saves, func(save rules.Stat) string { return fmt.Sprintf("%s %+d", save, s.SaveBonus(save)) }), " · "),
		s.featLine(),
		labelled("Skills", names(s.Skills, func(r rules.Rank) string {
			return fmt.Sprintf("%s %+d", r.Skill, s.SkillBonus(rules.SkillNamed(r.Skill)))
		})),
		labelled("Occupations", s.Occupations), labelled("Lost", names(s.Limbs, s.limbWords)), labelled("Scars", names(s.Scars, text)))
	lines = append(lines, s.effectLines(tx)...)
	return append(lines, when(s.unspent() != "" && s.State != rules.Dead, "-# "+s.unspent()),
		"-# "+join(" · ", fmt.Sprintf("Speed %d ft · base attack %+d · CR %d", s.Speed(), s.BaseAttack(), s.ChallengeRating()),
			when(s.Immortal(), fmt.Sprintf("level adjustment +%d", rules.LevelAdjustment))))
}

func (s *sheet) identity() string {
	age := fmt.Sprintf("%s, aged %d", s.Nature, s.ApparentAge())
	if s.Immortal() {
		age = fmt.Sprintf("Immortal for %s, looks %d", bot.Count(s.Years, "year"), s.ApparentAge())
	}
	if s.Immortal() && s.Years == 0 {
		age = fmt.Sprintf("newly Immortal at %d", s.ApparentAge())
	}
	if band := rules.BandOf(s.ApparentAge()); band.Change != (rules.Scores{}) {
		age += " (" + band.Name + ")"
	}
	return join(" · ", fmt.Sprintf("Level %d %s", s.Level, s.Build), age, bot.Escape(s.Alignment))
}

func (s *sheet) health() string { return fmt.Sprintf("%d/%d HP", s.HP(), s.MaxHP()) }

func (s *sheet) power() string {
	return when(s.Immortal(), fmt.Sprintf("%d/%d PP", s.PP(), s.MaxPP())) + when(s.Locked > 0, fmt.Sprintf(" (%d in prepared spells)", s.Locked))
}

func (s *sheet) vitals() string {
	return "**" + join(" · ", s.health(), s.power()) + "** · " + bot.Count(s.ActionPoints, "action point")
}

func (s *sheet) stateLine() string {
	switch {
	case s.State == rules.Dead:
		return "**Dead.**"
	case s.State == rules.Rising:
		return "**In First Death:** rises in " + lasting(s.Delay) + "."
	case s.State == rules.Corpse:
		return "**Dead for now:** " + when(s.Delay > 0, "healing begins in "+lasting(s.Delay)+", and ") + "wakes when whole."
	case s.Down():
		return "**Unconscious.**"
	}
	return ""
}

func (s *sheet) darkLine() string {
	wisdom := s.Lasting(rules.Wis)
	return fmt.Sprintf("Dark Quickening **%d**: %s (tainted at %d, corrupted at %d)", s.Dark, s.Taint(), (wisdom+1)/2, wisdom)
}

func (s *sheet) scoreLine() string {
	return strings.Join(names(abilities, func(a rules.Stat) string {
		return fmt.Sprintf("%s %d", abbreviation(a), s.Score(a)) + when(s.Score(a) != s.Lasting(a), fmt.Sprintf(" (of %d)", s.Lasting(a)))
	}), " · ")
}

func (s *sheet) weaponLine() string {
	blows := make([]string, s.Attacks())
	for i := range blows {
		blows[i] = fmt.Sprintf("%+d", s.AttackBonus()-5*i)
	}
	return fmt.Sprintf("%s %s, %s %s, %s", bot.Escape(s.Weapon.Name), strings.Join(blows, "/"),
		s.Weapon.Damage.Add(s.DamageBonus()), s.Weapon.Edge, threatWords(s.ThreatFrom()))
}

func threatWords(from int) string {
	return "critical " + when(from < 20, fmt.Sprintf("%d-", from)) + "20"
}

func (s *sheet) featLine() string {
	known := names(s.Feats, func(f rules.Feat) string { return f.String() + when(s.Dormant(f), " (dormant)") })
	known = append(known, names(s.Focus, focusName)...)
	return labelled("Feats", append(known, names(s.OtherFeats, bot.Escape)...))
}

func (s *sheet) limbWords(l rules.Limb) string {
	notes := join("; ", when(l.Crippled, "crippled"), when(s.Immortal() && l.Loose(), "can be reattached"),
		when(s.Immortal(), "grows back in "+bot.Count((l.Left()+rules.Year-1)/rules.Year, "year")))
	return string(l.Part) + when(notes != "", " ("+notes+")")
}

func (s *sheet) effectLines(tx *bot.Tx) []string {
	return names(s.Effects, func(e rules.Effect) string {
		name := e.Kind.String()
		if e.Kind.Rule().Sort == rules.Memo {
			if other := game.Characters.Get(tx, bot.ID(e.On)); other != nil {
				name += " (" + other.Label() + ")"
			}
		}
		return "✦ " + join(": ", name, effectWords(e))
	})
}

// unspent says what is left to choose, and how.
func (s *sheet) unspent() string {
	points := join(", ", when(s.SkillPoints > 0, bot.Count(s.SkillPoints, "skill point")),
		when(s.ScorePoints > 0, bot.Count(s.ScorePoints, "ability point")), when(s.FreeLives() > 0, bot.Count(s.FreeLives(), "occupation")))
	return join(" ", when(s.FreeSlots() > 0, "`/power learn` has "+bot.Count(s.FreeSlots(), "feat")+" to choose."),
		when(points != "", "`/character spend` has "+points+"."))
}
