package fight

import (
	"encoding/json"
	"slices"

	"quickening/bot/game"
	"quickening/rules/duel"
)

const (
	// searchEffort bounds the search for the highlighted move. It is as much as a
	// card can afford; see [duel.Fight.Search].
	searchEffort = 8_000
	// With more seats than this, so short a search would overrule the orders by mere luck.
	searchSeats = 4
)

// best returns the move to highlight at a turn or a reaction. There is none at any other prompt.
func (v view) best(p duel.Prompt) duel.Move {
	if (p.Kind != duel.Turn && p.Kind != duel.Reaction) || v.tx.Rehearsal {
		return duel.Move{}
	}
	if v.knowsAll() {
		if ranked, err := v.ranked(p); err == nil {
			return ranked[v.recommended(p, ranked)].Move
		}
	}
	if p.Kind == duel.Reaction {
		return duel.Move{Name: v.Choices(p)[0].Name}
	}
	move := v.guess(p)
	if v.futile(p, v.choice(p, move), move) != "" {
		move, _ = v.PlainAttack(p, v.aimed(p, duel.Choice{Aim: duel.Foe}).Target)
	}
	return move
}

// trial returns a copy of the fight to play out. It has nothing that is kept from a sheet's own player.
func (b *bout) trial() (f *duel.Fight, err error) {
	f = b.Clone()
	f.Combat, err = b.combatOver(apparent(b.cast.Fighters))
	return f, err
}

// affordable cuts an effort down where playouts are slow. At every turn orders
// weigh each move, and they weigh help and area moves for each one whom they reach.
func (b *bout) affordable(p duel.Prompt, effort int) int {
	const usual = 20
	weighed := 0
	for _, choice := range b.Choices(p) {
		if choice.Aim == duel.Ally || choice.Aim == duel.Foes {
			weighed += len(b.Targets(p, choice.Aim))
		} else {
			weighed++
		}
	}
	return effort * usual / max(usual, weighed)
}

// search returns the answers to a prompt, the best first. In a large fight that is the orders' own.
func (b *bout) search(p duel.Prompt) ([]duel.Rating, error) {
	f, err := b.trial()
	switch {
	case err != nil:
		return nil, err
	case len(f.Seats) > searchSeats:
		return f.Candidates(p), nil
	}
	return f.Search(p, b.affordable(p, searchEffort), steadyDice()), nil
}

// ranked is [bout.search] without the moves that are futile, unless all are.
func (v view) ranked(p duel.Prompt) ([]duel.Rating, error) {
	ratings, err := v.search(p)
	useful := filter(ratings, func(r duel.Rating) bool { return v.futile(p, v.choice(p, r.Move), r.Move) == "" })
	if len(useful) == 0 {
		return ratings, err
	}
	return useful, err
}

// recommended returns the index of the best move that does not taint the mover.
func (v view) recommended(p duel.Prompt, ranked []duel.Rating) int {
	return max(0, slices.IndexFunc(ranked, func(r duel.Rating) bool { return !v.choice(p, r.Move).Taints }))
}

// guess returns what the orders would do against foes like the mover, fresh and rested.
// Against a foe who is seen to be failing or hampered it is the plain attack.
func (v view) guess(p duel.Prompt) duel.Move {
	foe := v.aimed(p, duel.Choice{Aim: duel.Foe}).Target
	attack, canAttack := v.PlainAttack(p, foe)
	hampered := len(v.book.Fighting.Gauge(v.cast, foe).Plain)+len(v.conditions(foe)) > 0
	if canAttack && (hampered || healthOf(v.Combat.Condition(foe)) == badlyHurt) {
		return attack
	}
	if imagined, err := v.amongTwins(p.Seat); err == nil {
		ordered := imagined.Combat.Choose(&imagined.Table, p, duel.Orders{})
		move := v.aimed(p, v.choice(p, ordered))
		if move.With = ordered.With; v.Check(p, move) == nil {
			return move
		}
	}
	return attack
}

// amongTwins returns a copy of the fight in which each fighter whom the viewer
// does not know has a rested copy of one seat's sheet.
func (v view) amongTwins(model int) (*duel.Fight, error) {
	twin, err := refreshed(v.tx, v.cast.Fighters[model])
	if err != nil {
		return nil, err
	}
	imagined, fighters := v.Clone(), slices.Clone(v.cast.Fighters)
	for seat := range fighters {
		if !v.knows(seat) {
			fighters[seat] = twin
		}
		if !v.knows(seat) && !v.Standing(v.Combat, seat) {
			imagined.Seats[seat].Exit = duel.Fled
		}
	}
	if imagined.Combat, err = v.combatOver(fighters); err != nil {
		return nil, err
	}
	if combat, ok := imagined.Combat.(duel.Secretive); ok {
		for seat := range fighters {
			if !v.knows(seat) {
				combat.Mirror(seat, model)
			}
		}
	}
	return imagined, nil
}

// combatOver returns the fight's combat as it stands, but over other sheets.
func (b *bout) combatOver(fighters []*game.Character) (duel.Combat, error) {
	state, err := json.Marshal(b.Combat)
	if err != nil {
		return nil, err
	}
	combat := b.book.Fighting.Combat(b.tx, fighters)
	return combat, json.Unmarshal(state, combat)
}

// apparent returns the characters with their sheets as their own players know them.
func apparent(fighters []*game.Character) []*game.Character {
	shown := slices.Clone(fighters)
	for i, c := range fighters {
		if secret := c.Parts().Secret; secret != nil {
			twin := *c
			twin.Sheet = secret.Apparent()
			shown[i] = &twin
		}
	}
	return shown
}
