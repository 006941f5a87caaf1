package infinity

import (
	"cmp"
	"slices"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/infinity"
)

func (s *sheet) Fields(tx *engine.Tx, c *game.Character) card.Fields {
	pending := c.State() == game.StatePending
	kit := s.kitFields(tx, pending)
	for i := range kit {
		kit[i].Player = pending // once approved, gear is the GM's to give
	}
	return slices.Concat(card.Fields{
		card.TextField("homeworld", "The Earth that they come from", &s.Homeworld, rules.MaxText).ForPlayer(),
		card.TextField("era", "When they left it", &s.Era, rules.MaxText).ForPlayer(),
	}, s.healthFields(), s.advanceFields(tx, c), kit, s.gearFields(), s.trainingFields())
}

func (s *sheet) healthFields() card.Fields {
	life := s.Life()
	lifeField := card.ChoiceField("life", "Alive, down or dead", &life, game.Alive, game.Down, game.Dead)
	lifeField = lifeField.Then(func() error {
		s.setLife(life)
		return nil
	})
	return card.Fields{
		card.DerivedField("hp", "Hit points", func() int { return s.HP }, rules.DeadAt, s.MaxHP, s.SetHP),
		card.DerivedField("max-hp", "Maximum hit points", func() int { return s.MaxHP }, 1, rules.MaxHitPoints,
			s.SetMaxHP),
		card.FlagField("serious", "Seriously wounded: bleeding until treated", &s.Serious),
		card.NumberField("wounds", "Wounds that have had no first aid", &s.Wounds, 0, s.Injury()),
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

func (s *sheet) advanceFields(tx *engine.Tx, c *game.Character) card.Fields {
	rise := func(level int) {
		if lines := s.riseTo(tx, c, level); len(lines) > 0 {
			tx.Log(engine.TopicCharacter, c.Concealed(text.JoinLines(lines)), c.Subject())
		}
	}
	return card.Fields{
		card.DerivedField("level", "Level; new hit dice and points are rolled", func() int { return s.Level }, 1,
			rules.MaxLevel, func(level int) {
				s.DropTo(level)
				rise(level)
			}),
		card.DerivedField("xp", "Experience; levels earned are rolled", func() int { return s.XP }, 0, rules.MaxXP,
			func(xp int) {
				s.XP = xp
				rise(rules.LevelFor(xp))
			}),
		card.NumberField("points", "Character points not yet spent", &s.Points, 0, rules.MaxPoints),
		card.NumberField("score-points", "Free score points not yet spent", &s.Raises, 0, rules.MaxPoints),
		{
			Name: "picked-up", Help: "Picked-up abilities, with commas between, or none",
			Get: func() string { return strings.Join(s.PickedUp, ", ") },
			Set: func(typed string) error {
				s.SetPickedUp(commaList(text.Either(isNone(typed), "", typed)))
				c.FollowCatalogue(tx)
				return nil
			},
		},
	}
}

func commaList(typed string) []string {
	items := strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r == ';' })
	return slices.DeleteFunc(text.Names(items, strings.TrimSpace), func(item string) bool { return item == "" })
}

// kitFields are the choices of gear that creation offers too. Until the
// explorer is approved, finesse follows the choice of weapons as it does there.
func (s *sheet) kitFields(tx *engine.Tx, pending bool) card.Fields {
	describe := func(w *rules.Weapon) func() string {
		return func() string { return text.Either(w.Name == "", "", w.Name+" "+w.Damage.String()) }
	}
	setter := func(set func(*engine.Tx, string) error) func(string) error {
		return func(typed string) error { return cmp.Or(set(tx, typed), game.CheckGearNames(s)) }
	}
	specialise := func() error {
		if pending {
			s.Specialise(s.Finesse)
		}
		return nil
	}
	return card.Fields{
		{Name: "armor", Help: "What they wear", Values: armorNames(tx), Get: func() string { return s.Title() },
			Set: setter(s.setArmor)},
		card.FlagField("shield", "Carries a shield", &s.Shield),
		card.Field{Name: "weapon", Help: "A hand weapon, or a name and its dice", Values: weaponNames(tx),
			Get: describe(&s.Weapon), Set: setter(s.setWeapon)}.Then(specialise),
		card.Field{Name: "gun", Help: "A gun, a name and its dice, or none", Values: gunNames(tx), Get: describe(&s.Gun),
			Set: setter(s.setGun)}.Then(specialise),
	}
}

func (s *sheet) gearFields() card.Fields {
	fields := card.Fields{
		card.NumberField("force-field", "Added to every armour class", &s.ForceField, 0, rules.MaxForceField),
		card.FlagField("weapon-energy", "The hand weapon ignores armour", &s.Weapon.Energy),
	}
	if !s.Gun.IsGun() {
		return fields
	}
	const single = "single"
	return append(fields,
		card.NumberField("ammo", "Rounds in the gun", &s.Gun.Loaded, 0, s.Gun.Capacity),
		s.spareField(),
		card.FlagField("gun-energy", "The gun ignores armour", &s.Gun.Energy),
		card.NumberField("gun-capacity", "Rounds that the gun holds; it is filled", &s.Gun.Capacity, 1,
			rules.MaxRounds).Then(func() error {
			s.Gun.Loaded = s.Gun.Capacity
			return nil
		}),
		card.ChoiceField("gun-action", "How the gun fires", &s.Gun.Action, single, rules.TwoShot, rules.Selective,
			rules.BurstOnly).Then(func() error {
			if s.Gun.Action == single {
				s.Gun.Action = ""
			}
			return nil
		}),
	)
}

func (s *sheet) spareField() card.Field {
	const unlimited = "unlimited"
	count := card.NumberField("spare-ammo", "Rounds left for reloading, or unlimited", &s.Spare, 0, rules.MaxRounds)
	f := count
	f.Values = []string{unlimited}
	f.Get = func() string {
		if !s.Rationed {
			return unlimited
		}
		return count.Get()
	}
	f.Set = func(typed string) error {
		s.Rationed = text.Fold(typed) != unlimited
		if !s.Rationed {
			typed = "0"
		}
		return count.Set(typed)
	}
	return f
}

func (s *sheet) trainingFields() card.Fields {
	name := func(typed string) string { return strings.ReplaceAll(strings.ToLower(typed), " ", "-") }
	var fields card.Fields
	for _, a := range rules.Abilities {
		fields = append(fields, card.DerivedField(name(string(a)), "A score",
			func() int { return *s.Scores.Of(a) }, 1, rules.MaxScore, func(score int) { s.SetScore(a, score) }))
	}
	for _, k := range rules.Skills() {
		fields = append(fields, card.DerivedField(name(string(k)), "Ranks in a skill",
			func() int { return s.Rank(k) }, 0, rules.MaxRank, func(rank int) { s.SetRank(k, rank) }))
	}
	return append(fields, card.ChoiceField("finesse", "The combat skill whose light weapons deal more", &s.Finesse,
		none, rules.RangedCombat, rules.HandToHand).Then(func() error {
		if s.Finesse == none {
			s.Finesse = ""
		}
		return nil
	}))
}
