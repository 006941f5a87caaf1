package gm

import (
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/features/fight"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/dice"
)

type (
	awardName string
	harmName  string
)

func (awardName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	who, _ := game.Names(tx.Arg("character")).Find(tx)
	var names []string
	for _, c := range who {
		if sheet := c.Parts().Rewards; sheet != nil {
			names = append(names, slices.DeleteFunc(sheet.Awards(), func(name string) bool { return slices.Contains(names, name) })...)
		}
	}
	return text.Matching(typed, names)
}

func (harmName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	if extra, _ := fight.FindExtra(tx, tx.Arg("character")); extra != nil {
		return text.Matching(typed, extra.Character().Parts().Health.Harms())
	}
	return game.Offer(tx, typed, func(c *game.Character) []string {
		if sheet := c.Parts().Health; sheet != nil {
			return sheet.Harms()
		}
		return nil
	})
}

// pickOrFirst is [text.Pick] with the first name as the default.
func pickOrFirst(what, typed string, names []string) (string, error) {
	if typed == "" && len(names) > 0 {
		return names[0], nil
	}
	return text.Pick(what, typed, names)
}

func withReason(tx *engine.Tx, c *game.Character, lines []text.Text, reason string) []text.Text {
	if reason == "" {
		return lines
	}
	return append(lines, c.Veiled(tx.ErasableNote("-# %s", reason), ""))
}

type awardArgs struct {
	Character game.Names `is:"required" max:"1000" help:"Who is rewarded, with commas between, or everyone"`
	Amount    int        `min:"1" help:"How much; one if left out"`
	What      awardName  `help:"What to give; the book's usual reward if left out"`
	Reason    string     `help:"Why, for the log"`
}

// usualAwards returns the usual reward of each character's book, once each.
func usualAwards(who []*game.Character) (names []string) {
	for _, c := range who {
		if sheet := c.Parts().Rewards; sheet != nil && !slices.Contains(names, sheet.Awards()[0]) {
			names = append(names, sheet.Awards()[0])
		}
	}
	return names
}

func award(tx *engine.Tx, a awardArgs) error {
	who, err := game.ToReward(tx, a.Character)
	if err != nil {
		return err
	}
	if usual := usualAwards(who); a.What == "" && len(usual) > 1 {
		return card.Refuse("Their books have different rewards, so say `what`: %s.", text.List(usual, "or"))
	}
	return game.Reward(tx, who, func(c *game.Character) ([]text.Text, error) {
		sheet := c.Parts().Rewards
		if sheet == nil {
			return nil, c.Lacks("rewards; try `/gm set`")
		}
		if err := c.InPlay(); err != nil {
			return nil, err
		}
		what, err := pickOrFirst("reward", string(a.What), sheet.Awards())
		if err != nil {
			return nil, err
		}
		lines, err := sheet.Award(tx, c, what, max(a.Amount, 1))
		return withReason(tx, c, lines, a.Reason), err
	})
}

type damageArgs struct {
	Character victim   `is:"required" help:"Who is hurt: a character, or an extra of the fight here"`
	Amount    string   `is:"required" help:"A number, or dice such as 3d6; a negative number heals"`
	Kind      harmName `help:"The kind of harm; plain damage if left out"`
	Reason    string   `help:"Why, for the log"`
}

// victim is an option that names a character or an extra.
type victim string

func (victim) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	return append(fight.SuggestExtras(tx, typed), game.Mine("").Suggest(tx, typed)...)
}

func damage(tx *engine.Tx, a damageArgs) error {
	hurt := func(c *game.Character) ([]text.Text, error) { return a.apply(tx, c) }
	switch extra, err := fight.FindExtra(tx, string(a.Character)); {
	case err != nil:
		return err
	case extra != nil && extra.Character().State() == game.StateDead:
		return card.Refuse("%s is dead. `/gm set field:life value:alive` brings an extra back.", extra.Character().Label())
	case extra != nil:
		return extra.Change(hurt)
	}
	return game.Act(tx, game.Mine(a.Character), engine.TopicCharacter, hurt)
}

func (a damageArgs) apply(tx *engine.Tx, c *game.Character) ([]text.Text, error) {
	sheet := c.Parts().Health
	if sheet == nil {
		return nil, c.Lacks("hit points; try `/gm set`")
	}
	if err := c.InPlay(); err != nil {
		return nil, err
	}
	kind, err := pickOrFirst("kind of harm", string(a.Kind), sheet.Harms())
	if err != nil {
		return nil, err
	}
	amount, rolled, err := rollAmount(tx, a.Amount)
	if err != nil {
		return nil, err
	}
	lines, err := sheet.Damage(tx, c, kind, amount)
	return withReason(tx, c, append(rolled, lines...), a.Reason), err
}

// rollAmount reads a number, or rolls dice and returns a line that shows them.
func rollAmount(tx *engine.Tx, typed string) (amount int, rolled []text.Text, err error) {
	const most = 1_000_000
	if spec, err := dice.ParseSpec(typed); err == nil {
		roll := tx.Dice.Roll(spec)
		return max(roll.Total, 0), []text.Text{"The GM rolls " + text.Roll(roll) + "."}, nil
	}
	if dice.HasDice(typed) {
		return 0, nil, card.Refuse("`amount` rolls one kind of dice, such as `3d6+2`: at most 99 dice of 999 sides, " +
			"plus or minus 9,999. For any other roll, use `/roll` and give its total, with a minus to heal.")
	}
	if amount, err = text.ParseNumber("amount", typed, -most, most); err != nil {
		return 0, nil, card.Refuse("`amount` must be a whole number from -%[1]s to %[1]s, or dice such as `3d6+2`.",
			text.Number(most))
	}
	return amount, nil, nil
}

type assignArgs struct {
	Character game.Mine   `is:"required" help:"The character"`
	Player    engine.User `help:"Their new player; the GMs if left out"`
}

func assign(tx *engine.Tx, a assignArgs) error {
	c, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	var owner engine.ID
	if a.Player.ID != "" {
		m := tx.Enrol(a.Player)
		owner = m.ID
		if m.Active == "" {
			m.Active = c.ID
		}
	}
	if owner == c.Owner {
		return card.Refuse("%s is played by %s already.", c.Label(), tx.NameOf(owner))
	}
	if state := c.State(); state == game.StateActive || state == game.StatePending {
		if err := game.CheckPlayerRoom(tx, owner, 1); err != nil {
			return err
		}
	}
	c.Owner, c.Automatic = owner, false
	out := card.Say()
	if c.NPC() {
		out.Addf("**%s** is now played by the GMs.", c.Label())
	} else {
		out.Addf("**%s** is now played by %s.", c.Label(), tx.Ping(&out, owner))
	}
	c.TellOpenly(tx, engine.TopicCharacter, out)
	return c.Changed(tx)
}
