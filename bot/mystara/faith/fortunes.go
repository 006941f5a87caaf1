package faith

import (
	"fmt"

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
