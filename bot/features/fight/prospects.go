package fight

import (
	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
)

// How many simulated duels give the odds of a duel to the death, and of a spar.
const (
	deathDuels = 500
	sparDuels  = 200
)

// prospects simulates a duel between two characters as they stand.
func prospects(tx *engine.Tx, book *game.Book, pair []*game.Character, terms duel.Table) duel.Tally {
	duels := text.Either(terms.Stakes == duel.Death, deathDuels, sparDuels)
	return duel.SimulateAs(book.Fighting.Combat(tx, apparent(pair)), terms.Prepared, duels, steadyDice())
}

func share(n int, of duel.Tally) float64 { return float64(n) / float64(of.Duels) }

// atRisk returns the two characters of a challenge as the caller knows them. It
// returns nil if no life is at stake, or if the duel cannot be fought.
func (ch *challenge) atRisk(tx *engine.Tx) []*game.Character {
	if ch.Stakes != duel.Death || ch.Flashback || tx.Rehearsal {
		return nil
	}
	var pair []*game.Character
	for _, id := range []engine.ID{ch.From, ch.To} {
		c := game.Characters.Get(tx, id)
		if c == nil || c.Rules().Fighting == nil {
			return nil
		}
		twin := *game.Characters.Known(tx, c)
		if game.Characters.Known(tx, c) == c {
			twin.VeilPrivateChanges(tx)
		}
		pair = append(pair, &twin)
	}
	return text.Either(pair[0].Book == pair[1].Book, pair, nil)
}

func (ch *challenge) prospects(tx *engine.Tx, pair []*game.Character) duel.Tally {
	return prospects(tx, pair[0].Rules(), pair, duel.Table{Stakes: ch.Stakes, Prepared: ch.Prepared})
}

// odds tells a viewer what a duel to the death would risk. It reports whether a veil kept the figures back.
func (ch *challenge) odds(tx *engine.Tx, viewer text.Viewer) (lines []text.Text, veiled bool) {
	pair := ch.atRisk(tx)
	if pair == nil {
		return nil, false
	}
	if mayRead(viewer, pair[0]) && mayRead(viewer, pair[1]) {
		tally := ch.prospects(tx, pair)
		for side, c := range pair {
			lines = append(lines, text.Format("%s **%s** to win: %s · %s to fall before their first turn",
				bar(tally.Wins[side], tally.Duels), percent(share(tally.Wins[side], tally)), c.Label(),
				percent(share(tally.Unplayed[side], tally))))
		}
		return append(lines, text.Format("-# From %s between them as they stand, on default orders. %s",
			text.Count(tally.Duels, "simulated duel"), margin(tally))), false
	}
	for side, c := range pair {
		if !mayRead(viewer, c) {
			continue
		}
		lines = append(lines, ownSide(tx, c.Rules(), c))
		if campaignSettings.One(tx).DangerHints {
			tally := ch.prospects(tx, pair)
			lines = append(lines, dangerText(c.Label(), 1-share(tally.Wins[1-side], tally)))
		}
	}
	return append(lines, "-# No odds are given against a veiled foe."), true
}

// risk is the challenger's side of [challenge.odds], short enough for a suggestion.
func (ch *challenge) risk(tx *engine.Tx) text.Text {
	pair := ch.atRisk(tx)
	switch {
	case pair == nil || !mayRead(tx.Viewer(), pair[0]):
		return ""
	case mayRead(tx.Viewer(), pair[1]):
		tally := ch.prospects(tx, pair)
		return text.Format("%s to win, %s to fall before your first turn: %s against %s",
			percent(share(tally.Wins[0], tally)), percent(share(tally.Unplayed[0], tally)), pair[0].Label(), pair[1].Label())
	case campaignSettings.One(tx).DangerHints:
		tally := ch.prospects(tx, pair)
		return dangerText(pair[0].Label(), 1-share(tally.Wins[1], tally))
	}
	return "no odds are given against a veiled foe"
}

// ownSide is "Isolde brings 54/54 HP · Attack: +11 to hit, 1d8+4 damage".
func ownSide(tx *engine.Tx, book *game.Book, c *game.Character) text.Text {
	pair := apparent([]*game.Character{c, c})
	for i := range pair {
		var err error
		if pair[i], err = pair[i].Copy(tx); err != nil {
			return ""
		}
	}
	f := &duel.Fight{
		Table:    duel.Table{Stakes: duel.Spar, Seats: []duel.Seat{{Side: 0}, {Side: 1}}},
		Controls: make([]duel.Control, len(pair)), Combat: book.Fighting.Combat(tx, pair),
	}
	if f.Start(steadyDice()); f.Result != nil {
		return ""
	}
	turn := f.Pending()[0]
	g := book.Fighting.Gauge(&game.Bout{Fight: f, Fighters: pair}, turn.Seat)
	line := text.Format("%s brings %s/%s %s", c.Label(), text.Number(g.Health), text.Number(g.Full), g.Unit)
	if attack, ok := f.PlainAttack(turn, 1-turn.Seat); ok {
		line = text.Dotted(line, text.Escape(f.Forecast(turn, attack).Own))
	}
	return line + "."
}

// advise shows one side of a challenge, or a GM, what they may know of its odds.
func (ch *challenge) advise(tx *engine.Tx) error {
	if !tx.Owns(game.OwnerOf(tx, ch.From)) && !tx.Owns(game.OwnerOf(tx, ch.To)) {
		return card.Refuse("That advice is for the two sides of the challenge.")
	}
	if ch.Stakes != duel.Death || ch.Flashback {
		return card.Refuse("That challenge risks nothing. `/duel odds` compares two characters.")
	}
	lines, _ := ch.odds(tx, tx.Viewer())
	tx.Whisper(card.Card{Title: ch.title(tx), Lines: lines})
	return nil
}
