package faith

import (
	"fmt"
	"strings"

	"quickening/bot"
	rules "quickening/rules/mystara"
)

// Signed writes a change: "+7", "−7" or "0".
func Signed(n int) string {
	switch {
	case n > 0:
		return "+" + bot.Number(n)
	case n < 0:
		return "−" + bot.Number(-n)
	}
	return "0"
}

// Amount writes "200 gp and 5 Power", or "" for nothing.
func Amount(o rules.Offer) string {
	var parts []string
	if o.Gold > 0 {
		parts = append(parts, bot.Number(o.Gold)+" gp")
	}
	if o.Power > 0 {
		parts = append(parts, bot.Number(o.Power)+" Power")
	}
	return bot.List(parts, "and")
}

// Quoted sets a member's prose off on a card.
func Quoted(prose string) string {
	lines := strings.FieldsFunc(prose, func(r rune) bool { return r == '\n' })
	for i, line := range lines {
		lines[i] = "> " + bot.Escape(line)
	}
	return strings.Join(lines, "\n")
}

// Rank writes "level 8 Temporal", and what Strokes have taken.
func Rank(level, lost int) string {
	now := max(1, level-lost)
	text := fmt.Sprintf("level %d %s", now, rules.RankOf(now).Name)
	if lost > 0 {
		text += fmt.Sprintf(" (%d, less %d for Strokes)", level, lost)
	}
	return text
}

// Rank is [Rank] for the patron.
func (p Patron) Rank() string { return Rank(p.Standing.Level, p.Standing.Lost()) }

// Whereabouts writes "12,000 members in Karsk (city, barony or county)".
func (c *Congregation) Whereabouts() string {
	text := bot.Count(c.Members, "member")
	if c.Area != "" {
		text += " in " + bot.Escape(c.Area)
	}
	if c.Plane != "" {
		text += " on " + bot.Escape(c.Plane)
	}
	scope, _ := rules.ScopeOf(c.Scope)
	return text + " (" + scope.Name + ")"
}

// Score writes "Devotion **412**, Content".
func (c *Congregation) Score() string {
	return "Devotion **" + bot.Number(c.Devotion) + "**, " + c.Tier().Name
}

// Move writes a change in Devotion, and the tier that it ends in.
func Move(from, to int) string {
	tier := rules.TierOf(to)
	switch {
	case from == to:
		return fmt.Sprintf("Devotion **%s**, %s", bot.Number(to), tier.Name)
	case tier != rules.TierOf(from):
		return fmt.Sprintf("Devotion %s → **%s**, now **%s**", bot.Number(from), bot.Number(to), tier.Name)
	}
	return fmt.Sprintf("Devotion %s → **%s**, %s", bot.Number(from), bot.Number(to), tier.Name)
}

// IncomeLine says what the present tier yields, and when.
func (f Flock) IncomeLine() string {
	amount := Amount(rules.Offer{Gold: f.Tier().Gold(f.Members), Power: f.Tier().Power})
	switch every := f.Rules().IncomeYears(); {
	case amount == "":
		return "It yields no gold or Power."
	case every > 1:
		return fmt.Sprintf("It yields %s every %d years, next in %s.", amount, every, bot.Count(f.Until(every), "year"))
	}
	return "It yields " + amount + " a year."
}

// ChampionsLine describes the Champions of the Faith.
func (c *Congregation) ChampionsLine() string {
	tier := c.Tier()
	if tier.ChampionLevel == 0 {
		return "It has no champions at this tier."
	}
	text := fmt.Sprintf("%s in %s, up to level %d", bot.Count(c.Champions, "champion"), bot.Count(c.Groups, "band"), tier.ChampionLevel)
	if tier.TypicalLevels != "" {
		text += ", most " + tier.TypicalLevels
	}
	if tier.AttackRank == "any" {
		return text + "; demihumans of any Attack Rank."
	}
	return text + "; demihumans to Attack Rank " + tier.AttackRank + "."
}

// stake says what an event did or may do to Devotion.
func (c *Congregation) stake(i int) string {
	e := c.Now.Events[i]
	switch {
	case e.Shrugged:
		return "their faith shrugs it off"
	case e.Portent:
		return "a Portent, " + Signed(e.Change("")) + " at the year's end whatever you do"
	case e.Ruling != "":
		return "ruled " + string(e.Ruling) + ", " + Signed(e.Change(e.Ruling))
	case e.Good:
		return Signed(e.Change(rules.Full)) + " to be earned"
	}
	return Signed(e.Change(rules.None)) + " unless countered"
}

// YearLines tells this year's news and events, and nothing of who is behind them.
func (c *Congregation) YearLines(tx *bot.Tx) []string {
	var lines []string
	if c.Now.News {
		lines = append(lines, news)
	}
	for i, e := range c.Now.Events {
		sign, sum := "🔻", e.Size.String()
		if e.Good {
			sign = "🌱"
		}
		if e.Portent {
			sign, sum = "⚡", sum+", halved"
		}
		if e.Open() && c.Now.ResponseTo(i) != nil {
			sum += " · answered"
		}
		lines = append(lines, sign+" **"+c.EventTitle(i)+".** "+Story(tx, e), "-# "+c.stake(i)+" · "+sum)
	}
	return lines
}

// ResponseLine says which events a response answers, and what it offers.
func (c *Congregation) ResponseLine(response *rules.Response) string {
	var events []string
	for _, i := range c.Now.Covered(response) {
		e := c.Now.Events[i]
		events = append(events, e.Kind+" "+Signed(e.Change(rules.Full)+e.Change(rules.None)))
	}
	line := "**" + c.Label() + ":** " + strings.Join(events, ", ")
	if offer := Amount(response.Offer); offer != "" {
		line += " · offering " + offer
	}
	return line
}

// WarningLines tell of the clocks that are running down.
func (c *Congregation) WarningLines() []string {
	var lines []string
	for i, clock := range rules.Clocks {
		if left := rules.ClockYears - c.LowYears[i]; c.Devotion <= clock.UpTo && left > 0 && !c.Disbanded {
			threat := "A " + clock.Grade.String() + " falls"
			if clock.Cause == rules.Disbanding {
				threat = "It disbands"
			}
			lines = append(lines, fmt.Sprintf("⏳ %s in %s, unless Devotion rises above %d.", threat, bot.Count(left, "year"), clock.UpTo))
		}
	}
	return lines
}

// Cause says what brought a Stroke about, and what heals it.
func Cause(s rules.Stroke) string {
	if s.Cause == rules.Plotting {
		return "a rival's plot; it heals once Devotion is back where it stood before the plot"
	}
	above, heals := s.Cause.RegainAbove()
	switch {
	case !heals:
		return "the disbanding; it replaces the congregation's other Strokes and does not heal"
	case s.Cause == rules.Heresy:
		return fmt.Sprintf("the fall into heresy; it heals above %d Devotion", above)
	}
	return fmt.Sprintf("%d years of %s; it heals above %d Devotion", rules.ClockYears, s.Cause, above)
}

// StrokeLines tells of levels lost and regained, and of a disbanding.
func (f Flock) StrokeLines(out rules.Outcome) []string {
	var lines []string
	for _, s := range out.Struck {
		lines = append(lines, fmt.Sprintf("💥 **%s** in %s: %s lost to %s.", s.Grade, bot.YearName(s.Year), bot.Count(s.Levels, "level"), Cause(s)))
	}
	for _, s := range out.Regained {
		lines = append(lines, fmt.Sprintf("✨ The %s of %s heals: %s regained.", s.Grade, bot.YearName(s.Year), bot.Count(s.Levels, "level")))
	}
	if out.Disbanded {
		lines = append(lines, fmt.Sprintf("🕯️ **%s has disbanded.** No other can be founded there before %s.", f.Label(), bot.YearName(f.BarredUntil())))
	}
	if lines != nil {
		lines = append(lines, f.Patron.Label()+" is now "+f.Patron.Rank()+".")
	}
	return lines
}
