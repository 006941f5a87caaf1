package year

import (
	"cmp"
	"fmt"
	"slices"

	"quickening/bot"
	"quickening/bot/mystara/faith"
	rules "quickening/rules/mystara"
)

const (
	forecastYears = 100_000 // imagined under each policy, over all congregations
	forecastLines = 3
)

// prospect is what a skip is likely to do to one congregation.
type prospect struct {
	label                            string
	struck, disbanded, levels, score float64
	trials                           int
}

// askPolicy shows the likely Strokes under each policy, and asks which to use,
// or whether the congregations stand still.
func (a advanceArgs) askPolicy(tx *bot.Tx, flocks []faith.Flock, waiting []answer) {
	card := bot.Card{Title: "Skip " + bot.Count(a.Years, "year") + "?"}
	card.Add("Nobody answers events during a skip, and most events are bad. This is what is likely.")
	trials := a.forecast(tx, &card, flocks, byTheBook, "By the book")
	trials = min(trials, a.forecast(tx, &card, flocks, tended, "Patrons tend their flocks"))
	card.Add("\n**They stand still** (one year's turn, and no more)", "The years between bring no events and no gold.")
	card.Addf("-# The odds are from at least %d trial runs of each. Nothing has changed yet.", trials)
	if len(waiting) > 0 {
		a.Seen = fingerprint(waiting)
	}
	a.Unanswered = byTheBook
	card.Buttons = append(card.Buttons, a.button(tx, "By the book", bot.Danger))
	a.Unanswered = tended
	card.Buttons = append(card.Buttons, a.button(tx, "Patrons tend their flocks", bot.Primary))
	a.Unanswered = held
	card.Buttons = append(card.Buttons, a.button(tx, "They stand still", bot.Secondary))
	tx.TurnPage(card)
}

// forecast adds one policy's part, the worst hit first, and returns the fewest
// trials behind any line of it.
func (a advanceArgs) forecast(tx *bot.Tx, card *bot.Card, flocks []faith.Flock, unanswered policy, title string) int {
	var all []prospect
	var sum prospect
	for _, f := range flocks {
		p := a.imagine(tx, f, unanswered, forecastYears/len(flocks))
		sum.struck, sum.disbanded, sum.levels = sum.struck+p.struck, sum.disbanded+p.disbanded, sum.levels+p.levels
		all = append(all, p)
	}
	slices.SortStableFunc(all, func(x, y prospect) int { return cmp.Compare(y.levels, x.levels) })
	card.Addf("\n**%s** (%s)", title, unanswered.effect())
	if len(all) > 1 {
		card.Addf("Of %d congregations, on average **%.1f** bring Strokes and **%.1f** disband, for **%.1f** levels.",
			len(all), sum.struck, sum.disbanded, sum.levels)
	}
	for _, p := range all[:min(len(all), forecastLines)] {
		card.Add(p.String())
	}
	if len(all) > forecastLines {
		card.Addf("- and %d that fare no worse", len(all)-forecastLines)
	}
	return slices.MinFunc(all, func(x, y prospect) int { return x.trials - y.trials }).trials
}

func (a advanceArgs) imagine(tx *bot.Tx, f faith.Flock, unanswered policy, budget int) prospect {
	trial := rules.Flock{Congregation: f.Clone(), Patron: f.Patron.Standing.Clone()}
	if a.Ruling != discard {
		_, _ = trial.Rule(trial.Now.Awaiting(), rules.Ruling(a.Ruling)) // with none awaiting it does nothing
	}
	o := trial.Forecast(tx.Dice, a.Years, unanswered.ruling(), budget)
	mean := func(sum int) float64 { return float64(sum) / float64(o.Trials) }
	return prospect{f.Label(), mean(o.Struck), mean(o.Disbanded), max(0, mean(o.Levels)), mean(o.Devotion), o.Trials}
}

func (p prospect) String() string {
	text := fmt.Sprintf("- %s: Devotion near %.0f", p.label, p.score)
	if p.struck == 0 {
		return text + ", no Stroke"
	}
	text += fmt.Sprintf(", a Stroke %.0f%%", 100*p.struck)
	if p.disbanded > 0 {
		text += fmt.Sprintf(", disbands %.0f%%", 100*p.disbanded)
	}
	return text + fmt.Sprintf(", %.1f levels lost", p.levels)
}
