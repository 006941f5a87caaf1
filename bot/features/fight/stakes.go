package fight

import (
	"cmp"

	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
)

// stakesOption is what a challenge is for. To choose death is the challenger's
// consent, so the odds are shown with the choice, whether it is typed or tapped.
type stakesOption duel.Stakes

var _ engine.Briefer = stakesOption("")

// Suggest implements [engine.Suggester].
func (stakesOption) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	found := text.Matching(typed, text.Strings([]duel.Stakes{duel.Spar, duel.Death}))
	if tx.Rehearsal { // a card is asking, and it has the Brief
		return found
	}
	for i, s := range found {
		about := text.Text("no wound lasts, and nothing is spent")
		if duel.Stakes(s.Value) == duel.Death {
			about = cmp.Or(draftToTheDeath(tx).risk(tx), "the loser's life is in the winner's hands")
		}
		found[i].Label = s.Value + " · " + text.PlainLabel(tx.Viewer().Read(about))
	}
	return found
}

// Brief implements [engine.Briefer].
func (stakesOption) Brief(tx *engine.Tx) []text.Text {
	lines, _ := draftToTheDeath(tx).odds(tx, tx.Viewer())
	if len(lines) == 0 {
		return nil
	}
	return append([]text.Text{"If it is to the death:"}, lines...)
}

// draftToTheDeath returns the challenge that the options given so far would make
// for death. If they would be refused, it returns an empty one, which has no odds.
func draftToTheDeath(tx *engine.Tx) *challenge {
	prepared, _ := text.ParseFlag("prepared", tx.Arg("prepared"))
	ch, _, _, err := challengeArgs{
		Opponent: game.Name(tx.Arg("opponent")), Character: game.Mine(tx.Arg("character")),
		Stakes: stakesOption(duel.Death), Prepared: prepared && tx.GM, Sure: tx.GM,
	}.draft(tx)
	if err != nil || tx.Arg("opponent") == "" {
		return &challenge{}
	}
	return ch
}
