package fight

import (
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/dice"
	"quickening/rules/duel"
)

const (
	adviceMoves   = 8      // the most that are shown
	adviceTrials  = 12     // the most that are compared
	adviceTargets = 2      // the most against whom one move is compared
	roughPlayouts = 100    // a chance from fewer may well be 10 points out
	adviceEffort  = 60_000 // of comparing them; see [duel.Fight.Search]
)

// steadyDice returns dice that roll the same every time, so that asking again
// gives the same figures and the game's own dice are left alone.
func steadyDice() *dice.Roller { return dice.New(1, 1) }

type adviceArgs struct {
	Character game.Mine `help:"Who is advised, if you play several"`
	Prompt    engine.ID `is:"hidden"`
}

// challenge returns the challenge that the caller asks about, or nil if they mean a fight.
func (a adviceArgs) challenge(tx *engine.Tx) *challenge {
	if _, err := findPart(tx, a.Character); err == nil && a.Prompt == "" {
		return nil
	}
	ch, _ := WhichChallenge{Character: a.Character, Prompt: a.Prompt}.find(tx, awaitsCaller(tx))
	return ch
}

func advise(tx *engine.Tx, a adviceArgs) error {
	if ch := a.challenge(tx); ch != nil {
		return ch.advise(tx)
	}
	b, asked, err := actArgs{Character: a.Character, Prompt: a.Prompt}.load(tx)
	if err != nil {
		return err
	}
	o := b.optionsFor(asked, tx.Viewer())
	switch {
	case o.decidesFate():
		return card.Refuse("The fighting is over, and a life is not a matter of odds. `/duel act` lists your choices.")
	case tx.Rehearsal:
		return nil
	}
	advice := o.veiledAdvice
	if o.knowsAll() {
		advice = o.ranking
	}
	out, err := advice()
	out.Title = "Advice for " + b.cast.Name(asked.Seat)
	tx.TurnPage(out)
	return err
}

// worthAdvising reports whether advice would tell the one who is asked more than their card does.
func (b *bout) worthAdvising(a ask) bool {
	mover := view{b, text.Viewer{GM: a.Member == "", Member: a.Member}}
	return (a.Kind == duel.Turn || a.Kind == duel.Reaction) && (mover.knowsAll() || campaignSettings.One(b.tx).DangerHints)
}

// shortlist returns the moves that are worth comparing, with only the best amount
// of each. The highlighted move is first, and then come the card's other buttons,
// since a player wants their figures however poor they are.
func (o options) shortlist() ([]duel.Move, error) {
	p := o.ask.Prompt
	ratings, err := o.ranked(p)
	if err != nil {
		return nil, err
	}
	moves := []duel.Move{ratings[o.recommended(p, ratings)].Move}
	buttons := filter(ratings, func(r duel.Rating) bool {
		choice := o.choice(p, r.Move)
		return choice.Main && r.Move.Target == o.aimed(p, choice).Target
	})
	for _, r := range append(buttons, ratings...) {
		aimed := filter(moves, func(m duel.Move) bool { return m.Name == r.Move.Name })
		aim := o.choice(p, r.Move).Aim
		listed := slices.ContainsFunc(aimed, func(m duel.Move) bool {
			return m.Target == r.Move.Target || aim == duel.Nobody || aim == duel.Foes
		})
		if !listed && len(aimed) < adviceTargets && len(moves) < adviceTrials {
			moves = append(moves, r.Move)
		}
	}
	return moves, nil
}

// compare rates some moves closely; see [duel.Fight.Compare]. It does not use the
// steady dice, since on those the move that the search chose looks better than it is.
func (o options) compare(moves []duel.Move, effort int) ([]duel.Rating, error) {
	f, err := o.trial()
	if err != nil {
		return nil, err
	}
	return f.Compare(o.ask.Prompt, moves, o.affordable(o.ask.Prompt, effort), dice.New(2, 2)), nil
}

// ranking lists the moves by the chance of winning.
func (o options) ranking() (out card.Card, err error) {
	p := o.ask.Prompt
	moves, err := o.shortlist()
	if err != nil {
		return out, err
	}
	ratings, err := o.compare(moves, adviceEffort)
	if err != nil {
		return out, err
	}
	best := o.recommended(p, ratings)
	for i, r := range ratings[:min(len(ratings), max(adviceMoves, best+1))] {
		choice := o.choice(p, r.Move)
		m, aim := o.describe(choice, r.Move), []card.Arg(nil)
		if targets := o.Targets(p, choice.Aim); choice.Aim == duel.Foes && len(targets) > 1 {
			aim = append(aim, card.With("target", everyFoe))
		} else if choice.Aim != duel.Nobody && len(targets) > 1 {
			m.label, aim = m.label+": "+o.cast.Name(r.Move.Target), append(aim, card.With("target", handle(r.Move.Target)))
		}
		button := o.button(m.label, r.Move, aim...)
		button.Style = text.Either(i == best, card.Primary, card.Secondary)
		out.Addf("**%s** %s%s", percent(r.Chance()), m.label, text.If(m.about != "", "\n-# "+m.about))
		out.Buttons = append(out.Buttons, button)
	}
	if move := ratings[best].Move; move.Name != moves[0].Name || move.Target != moves[0].Target {
		out.Addf("A longer look puts %s ahead of the move that your card highlights.", o.describe(o.choice(p, move), move).label)
	}
	out.Buttons = append(out.Buttons, o.press("‹ All moves"))
	out.Addf("-# Your chance of winning after each move, from %s each, played out by default orders on both sides. %s",
		text.Count(ratings[0].Playouts, "fight"), text.Either[text.Text](ratings[0].Playouts < roughPlayouts,
			"So few give only rough figures.", "Moves within a few points of each other are about equal."))
	return out, nil
}

// veiledAdvice gives the mover's own side of each move, and a word for the danger if the GM allows it.
func (o options) veiledAdvice() (card.Card, error) {
	out := o.list()
	lead := []text.Text{"Someone here is veiled, so there are no odds. The highlighted move suits a foe like yourself."}
	if campaignSettings.One(o.tx).DangerHints {
		ratings, err := o.search(o.ask.Prompt)
		if err == nil {
			ratings, err = o.compare([]duel.Move{ratings[0].Move}, adviceEffort/adviceMoves)
		}
		if err != nil {
			return out, err
		}
		lead = append(lead, dangerText(o.cast.Name(o.ask.Seat), ratings[0].Chance()))
	}
	out.Lines = append(lead, out.Lines[1:]...)
	return out, nil
}

// dangerText is all that is told of the odds against a veiled foe.
func dangerText(name text.Text, chance float64) text.Text {
	word := text.Text("even")
	switch {
	case chance < 0.1:
		word = "deadly"
	case chance < 0.35:
		word = "grave"
	case chance > 0.65:
		word = "slight"
	}
	return "The danger to " + name + " looks **" + word + "**."
}
