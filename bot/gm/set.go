package gm

import (
	"quickening/bot"
	"quickening/bot/game"
)

type (
	targetName string
	fieldName  string
	fieldValue string
)

func (targetName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	const share = 15 // of the list, so that characters do not crowd out the rest
	found := game.Characters.Suggest(tx, typed, bot.Query{})
	split := min(share, len(found))
	offered := found[:split:split]
	for _, editor := range bot.Each[game.Editor](tx) {
		offered = append(offered, editor.SuggestTargets(tx, typed)...)
	}
	return append(offered, found[split:]...)
}

// find returns the character or other record that a name means. An exact
// match of any kind wins.
func (n targetName) find(tx *bot.Tx) (game.Editable, error) {
	var all, exact []bot.Listing
	read := map[bot.ID]func() game.Editable{}
	collect := func(found []bot.Listing, get func(bot.ID) game.Editable) {
		for _, l := range found {
			read[l.ID] = func() game.Editable { return get(l.ID) }
			if all = append(all, l); bot.Fold(l.Name) == bot.Fold(string(n)) {
				exact = append(exact, l)
			}
		}
	}
	collect(game.Characters.Match(tx, string(n)), func(id bot.ID) game.Editable { return game.Characters.Get(tx, id) })
	for _, editor := range bot.Each[game.Editor](tx) {
		collect(editor.MatchTargets(tx, string(n)), func(id bot.ID) game.Editable { return editor.Target(tx, id) })
	}
	if exact != nil {
		all = exact
	}
	switch len(all) {
	case 0:
		return nil, bot.Refuse("Nothing here is called %s. Pick from the list that appears as you type.", bot.Quote(string(n)))
	case 1:
		return read[all[0].ID](), nil
	}
	return nil, bot.Ambiguous(string(n), all)
}

func typedFields(tx *bot.Tx) bot.Fields {
	target, err := targetName(tx.Arg("target")).find(tx)
	if err != nil {
		return nil
	}
	return target.Fields(tx)
}

func (fieldName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	return bot.Matching(typed, typedFields(tx).Names())
}

func (fieldValue) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	field, _ := typedFields(tx).Find("field", tx.Arg("field"))
	return bot.Matching(typed, field.Values)
}

type setArgs struct {
	Target targetName `is:"required" help:"The character or congregation"`
	Field  fieldName  `is:"required" help:"What to change"`
	Value  fieldValue `is:"required" max:"500" help:"56 sets a number, +5 or -5 changes it, =-5 sets it below zero; or a word such as alive"`
	Reason string     `help:"Why, for the log"`
}

func set(tx *bot.Tx, a setArgs) error {
	target, err := a.Target.find(tx)
	if err != nil {
		return err
	}
	field, err := target.Fields(tx).Find("field", string(a.Field))
	if err != nil {
		return err
	}
	if c, ok := target.(*game.Character); ok {
		return c.Set(tx, field, string(a.Value), a.Reason)
	}
	line, err := field.Change(string(a.Value))
	if err != nil {
		return err
	}
	return target.(game.Correctable).Corrected(tx, line+tx.Remark(" (%s)", a.Reason))
}
