package infinity

import (
	"slices"

	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/infinity"
)

func articles() []game.Article {
	return slices.Concat(explorerArticles(), combatArticles(), healthArticles())
}

func explorerArticles() []game.Article {
	return []game.Article{
		game.NewArticle("Scores and modifiers",
			text.Format("Nine scores, each rolled on %s and placed as you like: %s.", rules.ScoreDice,
				text.List(text.Strings(rules.Abilities[:]), "and")),
			modifierTable(),
			"Medical, Technology and Science use the matching App score when it is the better one."),
		game.NewArticle("Checks and difficulty",
			"Roll d20 + the score's modifier + ranks in the skill. Meeting the difficulty succeeds.",
			text.Dotted(text.Names(rules.Ladder, func(d rules.Difficulty) text.Text {
				return text.Format("%s **%d**", d.Name, d.DC)
			})...),
			text.Format("A save is d20 + the modifier, against %d unless the GM says otherwise. "+
				"Rappelling is against %d.", rules.Difficult, rules.Average)),
		game.NewArticle("Skills", append(text.Names(rules.SkillGroups, func(g rules.SkillGroup) text.Text {
			return text.Labelled(text.Escape(string(g.Ability)), text.Join(", ", text.EscapeEach(g.Skills)...))
		}), text.Format("A rank costs 1 character point, and a point of a score costs %d: `/character spend`.",
			rules.ScoreCost))...),
		game.NewArticle("Levels and experience", append(levelTable(),
			"Each hit die adds the Constitution modifier and gives at least 1. "+
				"Every third level brings a free score point.")...),
		game.NewArticle("Explorer builds",
			append(text.Names(rules.Roles, roleText), "A build only fills in what you leave open at creation. "+
				"A fighter with a lighter weapon than a light rifle spends points on Constitution to make up for it.",
				"An explorer made with a light main weapon has finesse with weapons of its sort. It adds to their damage "+
					"until a gun deals as much in a round as a medium pistol, or a hand weapon as much as a sword.",
				"A player's weapon that outdoes a light rifle, or the campaign's own gear with a bonus, needs a GM's approval.")...),
		game.NewArticle("Picked-up abilities",
			"At level 2, and every third level after it, an explorer can take on something met on another world: "+
				"a spell, a psychic gift, a strange science.",
			"`/power learn` records it, and `/power use` calls on it. If a GM has defined a power of that name with "+
				"`/homebrew define`, it does that, and is a move in a fight. Otherwise the GM says what it does."),
		game.NewArticle("Sense Trap",
			text.Format("A check against %d. Before a trap, success gives +%d on the next save.", rules.Difficult,
				rules.AlertBonus),
			"Before a fight, one who succeeds is not surprised, and acts in round 1 before all who did not. "+
				"It rolls itself as the fight begins, unless it has just been rolled."),
		game.NewArticle("New technology and locks",
			text.Format("Working out a device or bypassing security takes %s turns of %s, "+
				"and a Technology check against %d.",
				rules.TinkerTurns, spanText(rules.Turn), rules.Difficult),
			text.Format("After a failure, the next try at the same thing is %s turns away.", rules.RetryTurns)),
	}
}

func modifierTable() text.Text {
	var bands []text.Text
	from := 1
	for score := 1; score <= rules.MaxScore; score++ {
		if score == rules.MaxScore || rules.Modifier(score+1) != rules.Modifier(score) {
			bands = append(bands, text.Format("%s%d (**%+d**)", text.If(from < score, text.Format("%d-", from)), score,
				rules.Modifier(score)))
			from = score + 1
		}
	}
	return text.Dotted(bands...)
}

func levelTable() []text.Text {
	var lines []text.Text
	for i, level := range rules.Levels {
		lines = append(lines, text.Format("**%d** · %s XP · %s HP · %s points", i+1, text.Number(level.XP),
			level.HitDice, level.Points))
	}
	return lines
}

func roleText(r rules.Role) text.Text {
	return text.Labelled(text.Escape(r.Name),
		text.Dotted(purposeText(r), text.Escape(string(r.Skills[0])),
			text.Join(", ", text.Escape(string(r.Armor)), text.Escape(r.Weapon.Name), text.Escape(r.Gun.Name))))
}

func combatArticles() []game.Article {
	return []game.Article{
		game.NewArticle("Combat",
			"Initiative is d20 + Dexterity, rolled once. Each six-second round runs from the highest to the lowest, "+
				"and allies in a row act in any order.",
			text.Format("An attack is d20 + Strength + HTH Combat, or Dexterity + Ranged Combat, "+
				"and hits if it meets the armour class. After a half move it is at %d.", rules.MovingPenalty),
			"A natural 1 is a fumble: it misses, and the next attack is lost. A natural 20 that hits is a critical, "+
				"and deals the most that it can.",
			"Reloading, first aid, a picked-up ability and a full move each take the round. "+
				"Changing weapons is a half move. An explorer can give themself first aid once in a fight.",
			"One who flees suffers a free attack from a foe, and at their next turn must beat the best pursuer "+
				"at Athletics.",
			"Each hit rolls a hit location on d100, for the story only."),
		game.NewArticle("Armour",
			text.Dotted(text.Names(rules.Suits, func(s rules.Suit) text.Text {
				return text.Format("%s **%d**", s.Armor, s.AC)
			})...),
			text.Format("Without any it is %d. Dexterity always adds, and a shield adds %d against blows.",
				rules.BareAC, rules.ShieldBonus),
			text.Format("Against bullets only a ballistic vest counts for more than %d. "+
				"Against energy weapons only a force field counts.", rules.LeatherAC)),
		game.NewArticle("Weapons", text.Names(slices.Concat(rules.Guns, rules.HandWeapons),
			func(w rules.Weapon) text.Text {
				return text.Labelled(text.Escape(w.Name), text.Dotted(text.Escape(w.Damage.String()),
					text.If(w.IsGun(), text.Count(w.Capacity, "round")), rateText(&w),
					text.If(w.Pounds > 0, text.Format("%g lb", w.Pounds))))
			})...),
		game.NewArticle("Automatic fire and bursts",
			"An automatic pistol fires up to two shots a round, and a submachine gun or automatic rifle up to three. "+
				"Each is at 1 less than the last.",
			text.Format("A burst spends half of the gun's capacity on a 10 ft square. "+
				"A machine gun fires only bursts, of %d rounds, into a 20 ft square.", rules.MachineGunBurst),
			text.Format("Everyone there makes a Dexterity save against %d or is hit by d%d bullets, "+
				"whatever their armour. It holds 4 foes at most, or 16 for a machine gun, "+
				"and the GM says who stands together.", rules.BurstDC, rules.BurstHitDie)),
		game.NewArticle("Extras", text.Names(rules.Extras, func(e rules.Extra) text.Text {
			s := &sheet{Sheet: *e.Sheet()}
			return text.Labelled(text.Escape(e.Name),
				text.Dotted(text.Format("%d HP", s.MaxHP), text.Format("AC %d", s.AC(rules.Blow)),
					text.Format("%+d to hit", s.Bonus(rules.HandToHand)), text.Escape(s.Gun.Name),
					text.Escape(s.Weapon.Name)))
		})...),
	}
}

func healthArticles() []game.Article {
	return []game.Article{
		game.NewArticle("Wounds and death",
			text.Format("An explorer is unconscious at 0 hit points, and dead at %d or with no Constitution left.",
				rules.DeadAt),
			"Losing half of the maximum in one fight or event is a serious wound. It costs a hit point an hour, "+
				"and nothing mends, until it has first aid."),
		game.NewArticle("First aid and rest",
			"First aid heals 1d4, once for each wound. With a rank in Medical it heals 1d4 more for every "+
				"three levels.",
			text.Format("Every %s of rest mends a quarter of what was missing when the rest began, rounded up.",
				spanText(rules.RestTime)),
			"A player has one `/rest` after each move of the calendar and each fight with a GM's characters, "+
				"and none on the march. Short rests add up to 8 hours."),
		game.NewArticle("Falling",
			text.Format("Every %d feet calls for a Dexterity save against %d, and each failure deals d%d.",
				rules.FallStep, rules.Average, rules.FallDie),
			"A GM runs it with `/gm damage kind:fall`, giving the feet as the amount."),
		game.NewArticle("Heat and cold",
			"Without the right gear: "+hazardText(rules.Cold.Hazard())+".",
			"In extremes: "+hazardText(rules.ExtremeCold.Hazard())+".",
			text.Format("Heavy clothes or armour give +%[1]d against cold and -%[1]d against heat.",
				rules.ClothingSway),
			text.Format("All that was lost returns after %s out of the weather. A GM sets it with `/gm conditions`.",
				spanText(rules.ReliefTime))),
		game.NewArticle("Thirst and hunger",
			text.Format("A day takes a quarter pound of food and %g gallons of water: %g in heat, %g in extreme heat.",
				rules.Climate("").Water(), rules.Hot.Water(), rules.ExtremeHeat.Water()),
			text.Format("Thirst begins after a day plus Constitution in hours, and hunger after %s. Each is then %s.",
				spanText(rules.HungerGrace), hazardText(rules.Want)),
			text.Format("All that was lost returns after %s with food and water. A GM sets it with `/gm conditions`.",
				spanText(rules.ReliefTime))),
	}
}
