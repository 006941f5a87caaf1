package rifts

import (
	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/rifts"
)

func articles() []game.Article {
	articles := append(combatArticles(), immortalArticles()...)
	for _, p := range quickeningPowers() {
		articles = append(articles, game.NewArticle(p.name, p.about+"."))
	}
	animals := game.NewArticle("Animal powers",
		text.Format("Each costs %d PPE, needs such an animal within 2d8×50 yards, and lasts an hour; "+
			"the Cat's lasts until dawn.", rules.AnimalCost))
	animals.Lines = append(animals.Lines, powerLines(animalPowers())...)
	return append(articles, animals, experienceArticle(), skillsArticle())
}

func combatArticles() []game.Article {
	return []game.Article{
		game.NewArticle("Melees",
			"A melee is 15 seconds. Each side rolls a d20 for initiative, and then the sides trade attacks, one "+
				"each a round, until nobody has one left.",
			text.Format("A strike lands on %d or more, unless a parry or dodge ties or beats it. "+
				"A natural 20 doubles damage, and only another stops it.", rules.HitsOn),
			"Parries are free and unlimited, but need a weapon in hand and stop no shot. "+
				"A dodge costs an attack, as does any power."),
		game.NewArticle("Swords and armour",
			text.Format("A new sword deals %s. A lighter one adds to strike and parry, and a heavier one takes from "+
				"them. One that averages over %d or can deal over %d needs a GM.", rules.PlainSword.Damage,
				rules.OrdinaryMean, rules.OrdinaryDamage),
			"A new psi-sword takes no charge, but gains 1d6 at each of levels "+growthText()+".",
			"A new blade of 2d6 or less holds a spark of Quickening: a free 1d6 on each blow, "+
				"until a greater charge or a psi-sword's first growth takes its place.",
			"Changing weapons costs an attack, rearms the disarmed, and ends a charge.",
			"Armour takes damage until its MDC is gone, but does not cover the neck. Only a GM mends it."),
		game.NewArticle("Fleeing",
			"The foe who hits hardest has a free strike, with no parry or dodge. A runner who still stands is gone "+
				"on winning a contest of Spd with the swiftest foe.",
			text.Format("A contest is a d20 against %d, plus half of what the foe's score is higher, "+
				"%d at most either way. A stunt is rolled likewise.", rules.EvenTarget, rules.ContestReach)),
		game.NewArticle("Disarming",
			text.Format("A disarm is a strike that deals no damage. "+
				"A parry with a natural %d or 20 disarms the attacker too.", rules.DisarmsOn),
			"The disarmed cannot parry and can be beheaded. "+
				"Rearming costs an attack, so disarm a foe who has none left."),
		game.NewArticle("Neck shots",
			text.Format("A neck shot is at -%d. Its damage comes off MDC as usual, and also adds up on the neck.",
				rules.NeckPenalty),
			"At half of full MDC the head comes off, if its owner is disarmed, armless, down, paralysed or "+
				"restrained, or failed that parry with a natural 1. Otherwise the neck holds, one point short."),
		game.NewArticle("Lost limbs",
			text.Format("With one arm or hand, strike and parry are at -%d. "+
				"With none there is no striking, parrying, beheading or climbing, and the neck is bare.",
				rules.LimbPenalty),
			text.Format("With one leg or foot, dodge is at -%d and Spd is halved. "+
				"With none there is no dodging, and Spd is 0.", rules.LimbPenalty),
			text.Format("Each missing limb takes %d%% from a skill that uses it.", rules.LimbSkillPenalty),
			text.Format("Reattach Limb puts one back for %d PPE within 1d6 hours. In a fight it costs an attack.",
				rules.ReattachCost)),
		game.NewArticle("Dying and healing",
			text.Format("Below 0 MDC an Immortal is unconscious, and at %d dead. "+
				"Either way they regain %s every two minutes, and wake at 0.", rules.DeathAt, rules.RegenerationDice),
			text.Format("Awake and out of a fight they regain %d MDC and %d PPE an hour, or %d PPE in a `/rest`. "+
				"The neck heals with the rest.", rules.HealingPerHour, rules.Resting, rules.Meditating),
			"A mortal regains 1 MDC in "+spanText(rules.MortalHealing)+".",
			"An Immortal cannot drown or suffocate, does not age, and has no children."),
	}
}

func immortalArticles() []game.Article {
	first := (&rules.Sheet{Level: 1}).Senses()
	return []game.Article{
		game.NewArticle("The Quickening",
			"A head gives (2 × the loser's PPE - the winner's) / 4 in PPE for good, and (the loser's XP - the "+
				"winner's) / 5 in XP; never less than nothing. Electronics fail within 2d6×10 yards.",
			"The campaign setting `rifts-reward` can limit this to a winner, or a loser, of the higher level."),
		game.NewArticle("Holy ground and the code",
			"Immortals fight one on one, kill only with a sword, and never fight on holy ground.",
			"Whoever takes a head there gains nothing, and loses a tenth of their PPE and XP for good."),
		game.NewArticle("Ancients",
			text.Format("Whoever beheads a Principled or Diabolic Immortal of %s years or more must roll %d on a "+
				"d20, or take that alignment. Each new level brings another roll to be rid of it.",
				text.Number(rules.AncientAge), rules.PossessionTarget)),
		game.NewArticle("The Buzz and ley lines",
			"Immortals feel each other within 2d6×10 yards, or 2d8×50 on holy ground: `/quickening sense`.",
			text.Format("A ley line multiplies that range and their PPE by %d, and a nexus by %d. "+
				"The borrowed PPE is spent first.", rules.Site{Line: true}.Factor(), rules.Site{Nexus: true}.Factor()),
			text.Format("For each level they sense ley lines at %d miles, rifts at %d miles and magic at %d feet. "+
				"They locate a line at %d%%, and a nexus from its line at %d%%, plus %d for each later level.",
				first.LineMiles, first.RiftMiles, first.MagicFeet, first.LinePercent, first.NexusPercent,
				rules.SkillPerLevel)),
		game.NewArticle("Saving throws",
			text.Format("A d20 must reach %d, or the GM's `dc`. A mortal needs %d against psionics. "+
				"A high ME helps against psionics, and a high PE against magic.", rules.UsualTarget,
				rules.MortalPsionics),
			text.Format("An Immortal has +%d against PPE theft, and from level %d against horror factor.",
				rules.ImmortalBonus, rules.HorrorLevel),
			"In a fight an Immortal saves again against Bio-Manipulation at each new melee, and against paralysis "+
				"after each attack that it costs."),
	}
}

func experienceArticle() game.Article {
	a := game.NewArticle("Experience",
		text.Format("An Immortal starts with PE + %d + %s MDC and %s PPE. Each level adds %s MDC and %s PPE.",
			rules.BaseMDC, rules.LevelMDC, rules.FirstPPE, rules.LevelMDC, rules.LevelPPE))
	for level := 1; level <= rules.MaxLevel; level++ {
		t := (&rules.Sheet{Level: level}).Totals()
		a.Lines = append(a.Lines,
			text.Format("**%d** · %s XP · %d attacks, strike %+d, parry %+d",
				level, text.Number(rules.XPFor(level)), t.Attacks, t.Strike, t.Parry))
	}
	return a
}

func skillsArticle() game.Article {
	s := &rules.Sheet{Level: 1}
	a := game.NewArticle("Skills",
		text.Format("An Immortal has %d R.C.C. skills, %d related ones with two more at each level from the third, "+
			"and %d secondary ones. Pick them with `/character spend`.",
			s.Slots(rules.Class), s.Slots(rules.Related), s.Slots(rules.Secondary)),
		text.Format("Each starts at %d%% and gains %d a level, up to %d%%. "+
			"A related skill also has its category's bonus.", rules.SkillBase, rules.SkillPerLevel, rules.SkillCap),
		"A GM gives a skill its bonuses, such as those of Boxing or W.P. Sword, with `/homebrew define kind:skill`.",
		"For a skill not listed, give its category: `Juggling (domestic)`. Add `(secondary)` to save a related slot.")
	for _, category := range rules.Categories {
		var names []text.Text
		for _, k := range rules.CommonSkills() {
			k.Slot = rules.Related
			if k.Category == category {
				names = append(names, text.Escape(k.Name)+text.If(k.Bonus() > 0, text.Format(" +%d", k.Bonus())))
			}
		}
		a.Lines = append(a.Lines, "**"+text.Capital(text.Escape(string(category)))+":** "+text.Join(", ", names...))
	}
	return a
}
