package game

import "quickening/bot"

// MaxYear bounds the calendar on both sides of year 0.
const MaxYear = 1_000_000

// Span is game time that the GMs have let pass.
type Span struct {
	Length bot.Minutes
	// InFight says that the character is in a fight, which keeps its own time:
	// they grow older, but wounds, powers and hardships stand still.
	InFight bool
}

// Seasonal is a feature that acts when the calendar enters new years.
type Seasonal interface {
	// YearsTurn turns each year after from, up to and including to. It posts
	// and logs for itself, and may refuse.
	YearsTurn(tx *bot.Tx, from, to int) error
}

// PassTime moves the calendar for everyone, and returns what the characters'
// books have to tell of it. If that enters a new year, the caller must also
// [TurnYears].
func PassTime(tx *bot.Tx, length bot.Minutes, risk Risk) ([]string, error) {
	calendar := tx.Calendar()
	if length > 2*MaxYear*bot.Year || (calendar.Now+length).Year() > MaxYear {
		return nil, bot.Refuse("The calendar ends with the year %s.", bot.Number(MaxYear))
	}
	calendar.Now += length
	calendar.Moves++
	tx.Save(calendar)
	var lines []string
	if risk == EndRisk {
		lines = relieve(tx, length)
	}
	for _, c := range Characters.All(tx, bot.Query{}) {
		for _, line := range c.Sheet.TimePasses(tx, c, Span{Length: length, InFight: c.Fight != ""}) {
			lines = append(lines, c.Concealed(line))
		}
		tx.Save(c)
	}
	return lines, nil
}

// TurnYears lets every [Seasonal] feature turn the years after from, up to the present.
func TurnYears(tx *bot.Tx, from int) error {
	to := tx.Calendar().Now.Year()
	for _, feature := range bot.Each[Seasonal](tx) {
		if to == from {
			break
		}
		if err := feature.YearsTurn(tx, from, to); err != nil {
			return err
		}
	}
	return nil
}
