package rifts

import (
	"errors"
	"fmt"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/rifts"
)

func (s *sheet) TimePasses(tx *bot.Tx, c *game.Character, span game.Span) []string {
	if span.InFight {
		return nil
	}
	s.Rested = false
	return passageLines(c, s.Pass(seconds(span.Length), rules.Resting, tx.Dice))
}

// Rest is spent in meditation. One who has had their rest but cannot act
// only comes round.
func (s *sheet) Rest(tx *bot.Tx, c *game.Character, span bot.Minutes) ([]string, error) {
	if s.Rested && !tx.GM {
		if errors.Is(s.Ready(), rules.ErrHelpless) {
			return append(passageLines(c, s.Recover(tx.Dice)), fmt.Sprintf("**%s** can act again, but has had their rest for now.", c.Label())), nil
		}
		return nil, bot.Refuse("%s has rested already. The next rest comes after a fight, or when a GM lets time pass.", c.Label())
	}
	s.Rested = true
	lines := []string{fmt.Sprintf("**%s** rests and meditates for %s.", c.Label(), span.Span())}
	lines = append(lines, passageLines(c, s.Pass(seconds(span), rules.Meditating, tx.Dice))...)
	return append(lines, c.Veiled(dotted(s.health(), s.energy(siteHere(tx))), "")), nil
}

func (s *sheet) GainLevels(tx *bot.Tx, c *game.Character, levels int) ([]string, error) {
	if s.Level+levels > rules.MaxLevel {
		return nil, bot.Refuse("%s is level %d, and the table ends at %d.", c.Label(), s.Level, rules.MaxLevel)
	}
	return s.advanceLines(c, s.RaiseTo(s.Level+levels, tx.Dice)), nil
}

func levelNews(c *game.Character) string {
	return fmt.Sprintf("**%s** reaches level %d.", c.Label(), sheetOf(c).Level)
}

func (s *sheet) advanceLines(c *game.Character, advances []rules.Advance) []string {
	if len(advances) == 0 {
		return nil
	}
	lines := []string{c.Veiled(levelNews(c), fmt.Sprintf("**%s** grows stronger.", c.Label()))}
	for _, a := range advances {
		gains := dotted("MDC + "+a.MDC.String(), when(!s.Mortal, "PPE + "+a.PPE.String()))
		lines = append(lines, c.Veiled(when(len(advances) > 1, fmt.Sprintf("Level %d: ", a.Level))+gains, ""))
		if a.Retry != nil {
			end := verdict(a.Retry.Made(), "**Free:** their own alignment returns.", "It holds.")
			lines = append(lines, c.Veiled(fmt.Sprintf("%s fights the ancient's hold%s. %s", c.Label(), saveText(c, *a.Retry), end), ""))
		}
	}
	return filled(append(lines, when(s.Level > 2 && s.slots() != "", c.Veiled(s.slots(), "")))...)
}

const (
	awardXP  = "xp"
	awardPPE = "ppe"
)

func (*sheet) Awards() []string { return []string{awardXP, awardPPE} }

func (s *sheet) Award(tx *bot.Tx, c *game.Character, what string, amount int) ([]string, error) {
	room := rules.MaxXP - s.XP
	if what == awardPPE {
		room = rules.MaxPPE - s.MaxPPE
	}
	if amount > room {
		return nil, bot.Refuse("The sheet has room for %s more at most.", bot.Number(room))
	}
	gains := func(text string) string {
		return c.Veiled(fmt.Sprintf("**%s** gains %s %s.", c.Label(), bot.Number(amount), text), fmt.Sprintf("**%s** is rewarded.", c.Label()))
	}
	if what == awardPPE {
		s.GrowPPE(amount)
		return []string{gains("PPE for good: " + s.energy(rules.Site{}))}, nil
	}
	advances := s.GainXP(amount, tx.Dice)
	return append([]string{gains("XP, and has " + s.experience())}, s.advanceLines(c, advances)...), nil
}

const (
	harmNeck = "neck"
	harmSDC  = "sdc"
)

func (*sheet) Harms() []string { return []string{"mega-damage", harmNeck, harmSDC} }

func (s *sheet) Damage(_ *bot.Tx, c *game.Character, kind string, amount int) ([]string, error) {
	var note, what string
	if kind == harmSDC {
		note = fmt.Sprintf("-# It takes %d SDC to make one point of mega-damage.", rules.SDCPerMD)
		amount /= rules.SDCPerMD
	}
	switch {
	case amount < 0:
		what = "heals" + c.Veiled(fmt.Sprintf(" %d MDC", s.Heal(-amount)), "")
	case kind == harmNeck:
		what = fmt.Sprintf("takes %s MD to the neck", bot.Number(amount))
		note = when(s.HurtNeck(amount), c.Veiled("-# That would sever a vulnerable neck. `/gm behead` takes the head.", ""))
	default:
		what = fmt.Sprintf("takes %s MD", bot.Number(amount))
		s.Hurt(amount)
	}
	state := lifeText(s.Sheet.Life(), s.Mortal)
	return []string{fmt.Sprintf("**%s** %s%s.", c.Label(), what, when(state != "", ", and is **"+state+"**")), c.Veiled(s.health(), ""), note}, nil
}
