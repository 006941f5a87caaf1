package infinity

import (
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/infinity"
)

func (s *sheet) Fields(tx *bot.Tx, c *game.Character) bot.Fields {
	kit := s.kitFields()
	for i := range kit {
		kit[i].Player = c.State() == game.StatePending // once approved, gear is the GM's to give
	}
	return slices.Concat(bot.Fields{
		bot.TextField("homeworld", "The Earth that they come from", &s.Homeworld, rules.MaxText).ForPlayer(),
		bot.TextField("era", "When they left it", &s.Era, rules.MaxText).ForPlayer(),
	}, s.healthFields(), s.advanceFields(tx, c), kit, s.gearFields(), s.trainingFields())
}

func (s *sheet) healthFields() bot.Fields {
	life := s.Life()
	lifeField := bot.ChoiceField("life", "Alive, down or dead", &life, game.Alive, game.Down, game.Dead).Then(func() error {
		s.setLife(life)
		return nil
	})
	return bot.Fields{
		bot.DerivedField("hp", "Hit points", func() int { return s.HP }, rules.DeadAt, s.MaxHP, s.SetHP),
		bot.DerivedField("max-hp", "Maximum hit points", func() int { return s.MaxHP }, 1, rules.MaxHitPoints, s.SetMaxHP),
		bot.FlagField("serious", "Seriously wounded: bleeding until treated", &s.Serious),
		bot.NumberField("wounds", "Wounds that have had no first aid", &s.Wounds, 0, s.Injury()),
		lifeField,
	}
}

func (s *sheet) setLife(life game.Life) {
	if life == s.Life() {
		return
	}
	if s.Down() {
		s.Revive()
	}
	switch life {
	case game.Down:
		s.SetHP(0)
	case game.Dead:
		s.SetHP(rules.DeadAt)
	}
}

func (s *sheet) advanceFields(tx *bot.Tx, c *game.Character) bot.Fields {
	rise := func(level int) {
		if lines := s.riseTo(tx, c, level); len(lines) > 0 {
			tx.Log(bot.TopicCharacter, c.Concealed(strings.Join(lines, "\n")), c.Subject())
		}
	}
	return bot.Fields{
		bot.DerivedField("level", "Level; new hit dice and points are rolled", func() int { return s.Level }, 1, rules.MaxLevel, func(level int) {
			s.DropTo(level)
			rise(level)
		}),
		bot.DerivedField("xp", "Experience; levels earned are rolled", func() int { return s.XP }, 0, rules.MaxXP, func(xp int) {
			s.XP = xp
			rise(rules.LevelFor(xp))
		}),
		bot.NumberField("points", "Character points not yet spent", &s.Points, 0, rules.MaxPoints),
		bot.NumberField("score-points", "Free score points not yet spent", &s.Raises, 0, rules.MaxPoints),
		{
			Name: "picked-up", Help: "Picked-up abilities, with commas between, or none",
			Get: func() string { return strings.Join(s.PickedUp, ", ") },
			Set: func(text string) error { s.PickedUp = commaList(bot.If(!isNone(text), text)); return nil },
		},
	}
}

func commaList(text string) []string {
	return bot.Filled(bot.Names(strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' }), strings.TrimSpace)...)
}

// kitFields are the choices of gear that creation offers too.
func (s *sheet) kitFields() bot.Fields {
	describe := func(w *rules.Weapon) func() string {
		return func() string { return bot.If(w.Name != "", w.Name+" "+w.Damage.String()) }
	}
	return bot.Fields{
		{Name: "armor", Help: "What they wear", Values: armorNames(), Get: func() string { return string(s.Armor) }, Set: s.setArmor},
		bot.FlagField("shield", "Carries a shield", &s.Shield),
		{Name: "weapon", Help: "A hand weapon, or a name and its dice", Values: weaponNames(), Get: describe(&s.Weapon), Set: s.setWeapon},
		{Name: "gun", Help: "A gun, a name and its dice, or none", Values: gunNames(), Get: describe(&s.Gun), Set: s.setGun},
	}
}

func (s *sheet) gearFields() bot.Fields {
	fields := bot.Fields{
		bot.NumberField("force-field", "Added to every armour class", &s.ForceField, 0, rules.MaxForceField),
		bot.FlagField("weapon-energy", "The hand weapon ignores armour", &s.Weapon.Energy),
	}
	if !s.Gun.IsGun() {
		return fields
	}
	const single = "single"
	return append(fields,
		bot.NumberField("ammo", "Rounds in the gun", &s.Gun.Loaded, 0, s.Gun.Capacity),
		s.spareField(),
		bot.FlagField("gun-energy", "The gun ignores armour", &s.Gun.Energy),
		bot.NumberField("gun-capacity", "Rounds that the gun holds; it is filled", &s.Gun.Capacity, 1, rules.MaxRounds).Then(func() error {
			s.Gun.Loaded = s.Gun.Capacity
			return nil
		}),
		bot.ChoiceField("gun-action", "How the gun fires", &s.Gun.Action, single, rules.TwoShot, rules.Selective, rules.BurstOnly).Then(func() error {
			if s.Gun.Action == single {
				s.Gun.Action = ""
			}
			return nil
		}),
	)
}

func (s *sheet) spareField() bot.Field {
	const unlimited = "unlimited"
	count := bot.NumberField("spare-ammo", "Rounds left for reloading, or unlimited", &s.Spare, 0, rules.MaxRounds)
	f := count
	f.Values = []string{unlimited}
	f.Get = func() string {
		if !s.Rationed {
			return unlimited
		}
		return count.Get()
	}
	f.Set = func(text string) error {
		if s.Rationed = bot.Fold(text) != unlimited; !s.Rationed {
			text = "0"
		}
		return count.Set(text)
	}
	return f
}

func (s *sheet) trainingFields() bot.Fields {
	name := func(words string) string { return strings.ReplaceAll(strings.ToLower(words), " ", "-") }
	var fields bot.Fields
	for _, a := range rules.Abilities {
		fields = append(fields, bot.DerivedField(name(string(a)), "A score",
			func() int { return *s.Scores.Of(a) }, 1, rules.MaxScore, func(score int) { s.SetScore(a, score) }))
	}
	for _, k := range rules.Skills() {
		fields = append(fields, bot.DerivedField(name(string(k)), "Ranks in a skill",
			func() int { return s.Rank(k) }, 0, rules.MaxRank, func(rank int) { s.SetRank(k, rank) }))
	}
	return fields
}
