package rifts

import (
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
	rules "quickening/rules/rifts"
)

// Narrate implements [game.Fighting].
func (fighting) Narrate(b *game.Bout, event duel.Event) text.Text {
	c := b.Fighters[event.Actor()]
	switch e := event.(type) {
	case rules.MeleeBegan:
		return meleeText(b, e)
	case rules.TimePassed:
		return text.JoinLines(passageLines(c, e.Passage))
	case rules.Resisted:
		return text.Format("%s fights the Bio-Manipulation%s. %s %s.",
			c.Label(), saveText(c, e.Save), text.Either(e.Save.Made(), "No longer", "Still"), e.Affliction)
	case rules.TurnLost:
		return c.Label() + text.IfElse(e.Armless, " has no hand to fight with", " cannot move") +
			", and loses an attack."
	case rules.Struck:
		return strikeText(b, e)
	case rules.Defended:
		return defenceText(c, e)
	case rules.Damaged:
		return woundText(c, b.Fighters[e.Target], e)
	case rules.Disarmed:
		return c.Label() + " is **disarmed**."
	case rules.Rearmed:
		return "**" + c.Label() + "** snatches up their weapon."
	case rules.Drew:
		return text.Format("**%s** takes up the %s.", c.Label(), e.Weapon)
	case rules.Ran:
		return "**" + c.Label() + "** turns to run."
	case rules.Contested:
		return contestText(c, b.Fighters[e.Foe], e)
	case rules.SwordCharged:
		return chargeText(c, e.Dice)
	case rules.Manipulated:
		return manipulationText(c, b.Fighters[e.Target], e.Manipulation)
	case rules.RegenerationBegun:
		return "**" + c.Label() + "** begins to regenerate" +
			c.Veiled(text.Format(" (%d PPE)", rules.RegenerationCost), "") + "."
	case rules.Invoked:
		return text.Join("\n", animalLines(c, e.Animal, e.Lasts, e.Range)...)
	case rules.Reattached:
		return reattachText(c, e.Limb)
	case rules.AtMercy:
		return "The blade stops a hair short of the head, and " + c.Label() + " **falls**."
	}
	return terms().Narrate(b, event)
}

// contestText tells a chase or the check for a stunt. What it needs follows from both sheets.
func contestText(c, foe *game.Character, e rules.Contested) text.Text {
	sums := c.Sums(text.Roll(e.Save.Roll) + foe.Veiled(text.Format(", needing %d", e.Save.Target), ""))
	if e.Chase {
		return text.Format("%s runs from %s%s.", c.Label(), foe.Label(), sums) +
			text.If(!e.Save.Made(), " **Cut off**, and still in the fight.")
	}
	return text.Format("**%s** pits %s against %s%s%s", c.Label(), e.Attribute, foe.Label(), sums, outcome(e.Save.Made()))
}

func meleeText(b *game.Bout, e rules.MeleeBegan) text.Text {
	var first []text.Text
	for seat := range b.Seats {
		if b.Seats[seat].Side == e.First {
			first = append(first, b.Name(seat))
		}
	}
	return text.Format("-# Melee %d: initiative to %s%s, %d against %d.",
		e.Melee, first[0], text.If(len(first) > 1, "'s side"),
		e.Initiative[e.First], e.Initiative[e.First.Other()])
}

func strikeText(b *game.Bout, e rules.Struck) text.Text {
	c, foe := b.Fighters[e.By], b.Name(e.Target)
	var what text.Text
	switch e.Move {
	case rules.MoveNeck:
		what = "cuts at the neck of " + foe
	case rules.MoveDisarm:
		what = "tries to disarm " + foe
	default:
		what = text.IfElse(e.Shot, "fires", "strikes") +
			text.If(len(b.Seats) > 2, " at "+foe)
	}
	return text.Format("**%s** %s%s.%s",
		c.Label(), what, c.Sums(text.Roll(e.Roll)), text.If(e.Wide, " Wide.")+text.If(e.Critical(), " **Critical!**"))
}

func defenceText(c *game.Character, e rules.Defended) text.Text {
	if e.Move == rules.MoveTake {
		return ""
	}
	end := text.IfElse(e.Stopped, text.IfElse(e.Move == rules.MoveParry, "Turned aside.", "Clear."),
		text.IfElse(e.Slipped, "**A slip** bares the neck!", "Too slow."))
	return text.Format("%s %s%s. %s",
		c.Label(), text.Either(e.Move == rules.MoveParry, "parries", "dodges"), c.Sums(text.Roll(e.Roll)), end)
}

func woundText(c, victim *game.Character, e rules.Damaged) text.Text {
	roll := text.Roll(e.Weapon) + text.If(e.Tenfold, " × 10")
	if e.Charge.Total > 0 {
		roll += text.IfElse(e.Spark, ", plus spark ", text.IfElse(e.Grown, ", plus ", ", plus charge ")) + text.Roll(e.Charge)
	}
	roll += text.If(e.Extra != 0, text.Format(", %+d", e.Extra)) + text.If(e.Critical, ", doubled") +
		victim.Veiled(text.If(e.Soaked != 0, text.Format(", %+d soaked", -e.Soaked)), "")
	total := text.Format("%s takes **%d MD**%s", victim.Label(), e.Total, text.If(e.Neck, " to the neck"))
	if c.Veil != game.Open && victim.Veil != game.Open {
		total = c.Veiled(total, victim.Veiled(total, victim.Label()+" is hit"+text.If(e.Neck, " in the neck")))
	}
	state := lifeText(e.Life, sheetOf(victim).Mortal)
	if dead := sheetOf(victim); dead.Mortal && dead.Dead && e.Life == rules.Lifeless {
		state = "" // the fight itself says who is slain
	}
	return total + c.Sums(roll.Replace("**", "")) + "." +
		text.If(e.Absorbed > 0, " The armour takes "+
			text.Either(e.Absorbed == e.Total, "it", victim.Veiled(text.Number(e.Absorbed), "some"))+
			text.If(e.Breaks, ", and is **ruined**")+".") +
		text.If(state != "" && !e.Severs, " "+victim.Label()+" is **"+state+"**.") +
		text.If(e.Held && state == "", " The neck holds until they are disarmed, helpless or slip.")
}

func chargeText(c *game.Character, d6 int) text.Text {
	return text.Format("⚡ Sparks run along the blade of **%s**%s.", c.Label(),
		c.Sums(text.Format("+%dd6 for %d melees, for %d PPE", d6, rules.ChargeMelees, d6*rules.ChargeCost)))
}

func animalLines(c *game.Character, animal rules.EffectKind, lasts rules.Span, within rules.Range) []text.Text {
	gift := text.Format("**%s** draws on the %s: %s, for %s.",
		c.Label(), text.Capital(animal), animal.Gift(), spanText(lasts))
	return []text.Text{
		c.Veiled(gift, text.Format("**%s** draws on the aura of a beast.", c.Label())),
		c.Veiled("Such a beast must be within "+rangeText(within)+"; the GM says if one is.", ""),
	}
}

func reattachText(c *game.Character, limb string) text.Text {
	return text.Format("**%s** holds the %s in place, and it knits.", c.Label(), text.Escape(limb))
}

func manipulationText(c, victim *game.Character, m rules.Manipulation) text.Text {
	words := text.Format("**%s** uses Bio-Manipulation%s.\n%s tries to resist%s. ",
		c.Label(), c.Veiled(text.Format(" (%d PPE)", rules.ManipulationCost), ""), victim.Label(),
		saveText(victim, m.Save))
	if m.Save.Made() {
		return words + "Resisted."
	}
	return words + text.Format("**%s**%s, for up to %s minutes.",
		text.Capital(m.Affliction), penaltyText(m.Affliction), m.Minutes)
}
