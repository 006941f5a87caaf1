package highlander

import (
	"fmt"

	"quickening/bot"
	"quickening/bot/game"
	rules "quickening/rules/highlander"
)

// award is something that a GM gives or marks.
type award struct {
	name string
	give func(tx *bot.Tx, c *game.Character, amount int) ([]string, error)
}

func sin(name string, reaches rules.Taint) award {
	return deed(name, func(scene *rules.Scene, times int) rules.Bar {
		scene.Sin(reaches, times)
		return rules.Clear
	})
}

func deed(name string, act func(scene *rules.Scene, amount int) rules.Bar) award {
	return award{name, func(tx *bot.Tx, c *game.Character, amount int) ([]string, error) {
		lines, err := playAlone(tx, c, func(scene *rules.Scene) rules.Bar { return act(scene, amount) })
		return append([]string{fmt.Sprintf("**%s** · %s", c.Label(), c.Veiled(name, "the GM takes note"))}, lines...), err
	}}
}

func points(name string, of func(*sheet) *int) award {
	return award{name + "s", func(_ *bot.Tx, c *game.Character, amount int) ([]string, error) {
		held := of(sheetOf(c))
		*held += min(amount, rules.MaxPoints+1)
		return []string{"**" + c.Label() + "** " + c.Veiled(fmt.Sprintf("gains %s, and has **%s**.", bot.Count(amount, name), bot.Number(*held)), "is rewarded.")}, nil
	}}
}

func awardResonance(tx *bot.Tx, c *game.Character, amount int) ([]string, error) {
	s := sheetOf(c)
	if !s.Immortal() {
		return nil, bot.Refuse("%s is not an Immortal, so has no Resonance. `what:first death` would change that.", c.Label())
	}
	defer watch(tx, c)()
	return []string{c.Veiled(teller{c}.resonated(s.Resonate(min(amount, rules.MaxResonance))), "**"+c.Label()+"** is rewarded.")}, nil
}

var awards = []award{
	{"resonance", awardResonance},
	points("action point", func(s *sheet) *int { return &s.ActionPoints }),
	points("skill point", func(s *sheet) *int { return &s.SkillPoints }),
	sin("evil act", rules.Normal), sin("truly evil act", rules.Tainted), sin("atrocity", rules.Corrupted),
	deed("selfless act", func(scene *rules.Scene, _ int) rules.Bar { return scene.Atone(false) }),
	deed("heroic act", func(scene *rules.Scene, _ int) rules.Bar { return scene.Atone(true) }),
	deed("first death", func(scene *rules.Scene, _ int) rules.Bar { return scene.FirstDeath() }),
}

func (a award) String() string { return a.name }

// Awards implements [game.Rewarded].
func (*sheet) Awards() []string { return bot.Names(awards, award.String) }

// Award implements [game.Rewarded].
func (*sheet) Award(tx *bot.Tx, c *game.Character, what string, amount int) ([]string, error) {
	a, err := bot.PickFrom("reward", what, awards, award.String)
	if err != nil {
		return nil, err
	}
	return a.give(tx, c, amount)
}
