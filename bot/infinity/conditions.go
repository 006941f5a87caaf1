package infinity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/infinity"
)

const mild = "mild"

type partyNames string

func (partyNames) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	return game.SuggestLast(tx, typed)
}

type conditionsArgs struct {
	Climate  string     `choices:"mild,hot,extreme heat,cold,extreme cold" help:"The weather"`
	Equipped *bool      `help:"Whether they have the gear or shelter that the climate calls for"`
	Water    *bool      `help:"Whether they have enough to drink"`
	Food     *bool      `help:"Whether they have enough to eat"`
	Marching *bool      `help:"Whether they are on the move, so that passing time is not rest"`
	Who      partyNames `max:"500" help:"Explorers, with commas between; every player's explorer if left out"`
}

// over returns the conditions with the given options changed. A new climate
// finds nobody equipped for it, unless the GM says so.
func (a conditionsArgs) over(c rules.Conditions) rules.Conditions {
	if climate := rules.Climate(bot.If(a.Climate != mild, a.Climate)); a.Climate != "" && climate != c.Climate {
		c.Climate, c.Equipped = climate, false
	}
	c.Equipped = *cmp.Or(a.Equipped, &c.Equipped)
	c.Active = *cmp.Or(a.Marching, &c.Active)
	c.NoWater = !*cmp.Or(a.Water, new(!c.NoWater))
	c.NoFood = !*cmp.Or(a.Food, new(!c.NoFood))
	return c
}

func setConditions(tx *bot.Tx, a conditionsArgs) error {
	party, err := findParty(tx, string(a.Who))
	if err != nil {
		return err
	}
	card := bot.Card{Title: "Conditions"}
	var notes []string
	var about []bot.Ref
	for _, c := range party {
		s := sheetOf(c)
		s.Endure(a.over(s.Conditions))
		tx.Save(c)
		about = append(about, c.Ref())
		card.Add(c.Concealed(bot.Labelled(c.Label(), conditionsText(s.Conditions))))
		for _, note := range warnings(s.Conditions) {
			if note = c.Concealed("-# " + note); !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	card.Add(notes...)
	if a == (conditionsArgs{Who: a.Who}) {
		tx.Whisper(card)
		return nil
	}
	if !slices.ContainsFunc(party, func(c *game.Character) bool { return c.Veil != game.Hidden }) {
		card = card.Only()
	}
	tx.Tell(bot.TopicGM, card, about...)
	return nil
}

// findParty returns the named explorers, or else all of the players'.
func findParty(tx *bot.Tx, who string) ([]*game.Character, error) {
	names := game.SplitNames(tx, who)
	if len(names) == 0 {
		all := game.Characters.All(tx, bot.Query{Tag: Book{}.Key(), States: []string{game.StateActive}})
		if all = slices.DeleteFunc(all, (*game.Character).NPC); len(all) > 0 {
			return all, nil
		}
		return nil, bot.Refuse("No player has a Project Infinity explorer in play. To set an NPC's conditions, name them in `who`.")
	}
	var party []*game.Character
	for _, name := range names {
		c, err := game.Characters.Find(tx, name)
		if err != nil {
			return nil, err
		}
		if _, err := game.As[*sheet](tx, c, "rules for heat, cold, thirst or hunger"); err != nil {
			return nil, err
		}
		party = append(party, c)
	}
	return party, nil
}

func conditionsText(c rules.Conditions) string {
	return bot.Join(", ",
		cmp.Or(string(c.Climate), mild)+bot.If(c.Climate != "" && c.Equipped, " but equipped for it"),
		bot.If(c.NoWater, "no water"), bot.If(c.NoFood, "no food"), bot.If(c.Active, "marching"),
	)
}

// warnings say what passing time will do under some conditions.
func warnings(c rules.Conditions) []string {
	return bot.Filled(
		bot.If(c.Exposed(), "Exposure: "+hazardText(c.Climate.Hazard())+"."),
		bot.If(c.NoWater, "Thirst: after a day plus Constitution in hours, "+hazardText(rules.Want)+"."),
		bot.If(c.NoFood, "Hunger: after "+spanText(rules.HungerGrace)+", "+hazardText(rules.Want)+"."),
		bot.If(!c.NoWater && c.Climate.Water() > rules.Climate("").Water(), fmt.Sprintf("Water needed, in gallons a day each: %g.", c.Climate.Water())),
		bot.If(c.Exposed() || c.Deprived(), "`/gm time` rolls these checks. They can kill within hours, so I ask before any step that could."),
	)
}

func hazardText(h rules.Hazard) string {
	return fmt.Sprintf("Survival against %d every %s, or lose %s HP and %d Con", h.DC, strings.TrimPrefix(spanText(h.Every), "1 "), h.Damage, h.Con)
}
