package collective

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/collective"
)

func (*sheet) Awards() []string { return []string{"mxp", "xp"} }

func (s *sheet) Award(_ *bot.Tx, c *game.Character, what string, amount int) ([]string, error) {
	const mostMXP = 99_999 // two levels of the highest class; more is surely meant as XP
	xp := int64(amount)
	earned := bot.Number(amount) + " " + strings.ToUpper(what)
	if what == "mxp" {
		if amount > mostMXP {
			return nil, bot.Refuse("Gods count experience in millions, %s at most in one award. For %s plain XP, add `what:xp`.", bot.Number(mostMXP), bot.Number(amount))
		}
		xp *= rules.MXP
	}
	if d := divisor(s.Race); d != "1" {
		earned += ", ÷ " + d + " for their race"
	}
	headline := fmt.Sprintf("**%s** earns %s.", c.Label(), c.Veiled(earned, "experience"))
	return append([]string{headline}, s.gainLines(c, s.Sheet.Award(xp)...)...), nil
}

func (s *sheet) GainLevels(_ *bot.Tx, c *game.Character, levels int) ([]string, error) {
	gain, ok := s.Advance(levels)
	if !ok {
		return nil, bot.Refuse("%s is level %d, the highest, in every class. `/character class` takes another, or ascends.", c.Label(), rules.MaxLevel)
	}
	return append([]string{"**" + c.Label() + "** grows in power."}, s.gainLines(c, gain)...), nil
}

func (s *sheet) gainLines(c *game.Character, gains ...rules.Gain) []string {
	var lines []string
	levelled := false
	for _, gain := range gains {
		line := fmt.Sprintf("%s %d", gain.Class, gain.From)
		if gain.To > gain.From {
			line, levelled = fmt.Sprintf("%s → **%d**", line, gain.To), true
		}
		line += " · " + mxp(s.Career(gain.Class).XP) + " MXP"
		if gain.To < rules.MaxLevel {
			line += ", next level at " + mxp(gain.Class.XP(gain.To+1))
		}
		lines = append(lines, line)
	}
	if levelled {
		lines = append(append(lines, fmt.Sprintf("**ihp** %d/%d", s.IHP, s.MaxIHP())), s.advice()...)
	}
	return veiledLines(c, lines)
}

func veiledLines(c *game.Character, lines []string) []string {
	for i, line := range lines {
		lines[i] = c.Veiled(line, "")
	}
	return lines
}

func (*sheet) Spendable(*bot.Tx, *game.Character) []string { return statNames }

func (s *sheet) Spend(tx *bot.Tx, c *game.Character, on string, amount int) ([]string, error) {
	stat, err := parseStat(on)
	if err != nil {
		return nil, err
	}
	to, points := s.Bought, s.Points()
	to[stat] += amount
	if err := s.trade(tx, c, to); err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("**%s** raises %s.", c.Label(), c.Veiled(
		fmt.Sprintf("%s to **x%d** for %s, with %d left", statNames[stat], s.Score(stat), bot.Count(points-s.Points(), "point"), s.Points()), "a score"))}, nil
}

func (s *sheet) trade(tx *bot.Tx, c *game.Character, to rules.Scores) error {
	wayOut := fmt.Sprintf("Every %d levels earn a point, and a GM can set any score with `/gm set`.", rules.LevelsPerPoint)
	return refusal(c, s.Trade(to, game.PlaceHere(tx).Ultraplanes), wayOut)
}

type className string

// Suggest offers the classes within reach, an ascension first, or those held if one is to be dropped.
func (className) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	drop, _ := bot.ParseFlag("drop", tx.Arg("drop"))
	return game.Offer(tx, typed, func(_ *game.Character, s *sheet) []string {
		open := slices.DeleteFunc(rules.Classes(), func(class rules.Class) bool {
			if drop {
				return s.Career(class) == nil
			}
			return s.CanJoin(class) != nil
		})
		slices.SortStableFunc(open, func(a, b rules.Class) int { return cmp.Compare(b.Multiplier(), a.Multiplier()) })
		return names(open)
	})
}

type classArgs struct {
	Name      className `is:"required" help:"The class"`
	Drop      bool      `help:"Give it up, with its XP"`
	Character game.Mine `help:"Who; your active character if left out"`
	Sure      bool      `help:"Ascend without being asked"`
}

func changeClass(tx *bot.Tx, a classArgs) error {
	c, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	s, err := game.As[*sheet](tx, c, "classes to take or drop")
	if err != nil {
		return err
	}
	class, err := parseClass(string(a.Name))
	if err = cmp.Or(err, c.Preparing()); err != nil {
		return err
	}
	switch {
	case class.Multiplier() > s.Multiplier() && !a.Drop:
		return s.ascend(tx, c, class, a.Sure)
	case game.NeedsApproval(tx) && c.State() != game.StatePending:
		return bot.Refuse("Once a god is in play, only an ascension is the player's to make. Ask a GM to run this for %s.", c.Label())
	case a.Drop && s.Career(class) == nil:
		return bot.Refuse("%s is no %s. `/character sheet` lists their classes.", c.Label(), class)
	case a.Drop:
		return s.tellClass(tx, c, s.Abandon(class), "gives up "+c.Veiled(class.String(), "a class"))
	}
	return s.tellClass(tx, c, s.Join(class), "takes up "+c.Veiled(class.String(), "a class"))
}

func (s *sheet) tellClass(tx *bot.Tx, c *game.Character, err error, deed string) error {
	if err != nil {
		return refusal(c, err, "`/rules topic:"+classesArticle+"` lists what each needs.")
	}
	card := bot.Say("**" + c.Label() + "** " + deed + ".")
	card.Add(veiledLines(c, append(s.outline(), s.careerLines()...))...)
	c.Tell(tx, bot.TopicCharacter, card)
	return c.Changed(tx)
}

// ascend asks first, since the god starts the new multiplier frail.
func (s *sheet) ascend(tx *bot.Tx, c *game.Character, class rules.Class, sure bool) error {
	if s.State() != rules.Able {
		return bot.Refuse("%s is %s, and cannot ascend until restored.", c.Label(), s.plight())
	}
	risen := s.Clone()
	if err := risen.Join(class); err != nil {
		return s.tellClass(tx, c, err, "")
	}
	if !sure {
		card := bot.Say(fmt.Sprintf("As a level 1 %s, %s starts afresh: every score at x%d before race, and **%d ihp** in place of %d. Earlier classes keep their powers.",
			class, c.Label(), class.Multiplier(), risen.MaxIHP(), s.MaxIHP()))
		card.Buttons = []bot.Button{bot.Press("Ascend", bot.Primary, "character class",
			bot.With("name", fmt.Sprint("x", class.Multiplier())), bot.With("character", c.Handle()), bot.With("sure", true))}
		tx.Whisper(card)
		return nil
	}
	s.Sheet = *risen
	c.Announce(tx, "✨ **"+c.Label()+"** has ascended"+c.Veiled(", and is now "+class.String(), "")+".")
	return s.tellClass(tx, c, nil, "ascends")
}
