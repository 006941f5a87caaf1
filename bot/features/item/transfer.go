package item

import (
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
)

type giveArgs struct {
	Name      thingName  `is:"required" help:"The possession"`
	To        holderName `is:"required" help:"The character or congregation that gets it"`
	Amount    int        `is:"ask" min:"1" help:"How many; needed if there are several"`
	Character ownName    `help:"Who gives it; your active character if left out"`
}

func give(tx *engine.Tx, a giveArgs) error {
	from, t, err := named(tx, a.Character, a.Name)
	if err != nil {
		return err
	}
	to, err := a.To.find(tx)
	switch {
	case err != nil:
		return err
	case t.personal():
		return t.refuseTransfer()
	case to.Ref() == from.Ref():
		return card.Refuse("%s has that already. Name someone else in `to`.", to.name())
	case to.approved() != nil:
		return to.approved()
	case to.isCharacter() && !tx.GM && to.keeper.AsKnownHere(tx).InPlay() != nil:
		return to.keeper.AsKnownHere(tx).InPlay()
	}
	p, err := from.part(t, a.Amount)
	if err != nil {
		return err
	}
	if _, err := to.receive(tx, p); err != nil {
		return err
	}
	return tell(tx, from.name()+" gives "+p.Label()+" to "+to.name()+".", p.Secret, from, to)
}

func (t thing) refuseTransfer() error {
	return card.Refuse("%s is part of who has it, and cannot change hands.", text.Quote(t.Name))
}

// bodyName is an option that names a dead character.
type bodyName string

// Suggest implements [engine.Suggester].
func (bodyName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	return game.Characters.Suggest(tx, typed, engine.Query{States: []string{game.StateDead}})
}

// spoilName is an option that names something on the body in the option "from".
type spoilName string

// Suggest implements [engine.Suggester].
func (spoilName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	_, body, err := lootArgs{From: bodyName(tx.Arg("from")), Character: ownName(tx.Arg("character"))}.parties(tx)
	if err != nil {
		return nil
	}
	return text.Matching(typed, text.Names(body.lootable(tx), thing.choice))
}

// spoils returns what anyone here would find on a body. That is nothing secret,
// and no more of a thing than the body had before it went to a private place.
func (h *holder) spoils(tx *engine.Tx) (found []thing) {
	seen := (&holder{arms: h.keeper.AsKnownHere(tx).Parts().Arms, inv: h.inv.AsKnownHere(tx)}).things()
	for _, t := range h.things() {
		i := slices.IndexFunc(seen, func(s thing) bool { return s.Is(t.Name, false) })
		if i >= 0 && !t.Secret && !t.personal() {
			t.Amount = min(t.Amount, seen[i].Amount)
			found = append(found, t)
		}
	}
	return found
}

// lootable returns the things that the caller may take from a body by name.
func (h *holder) lootable(tx *engine.Tx) []thing {
	if !tx.Owns(h.keeper.Owner) {
		return h.spoils(tx)
	}
	return slices.DeleteFunc(h.things(), thing.personal)
}

type lootArgs struct {
	From      bodyName  `is:"required" help:"Who has fallen"`
	Name      spoilName `help:"One thing to take; all that is no secret if left out"`
	Character ownName   `help:"Who takes it; your active character if left out"`
}

// parties returns who loots, and whom. A player's character must have taken the head, or be where the body lies.
func (a lootArgs) parties(tx *engine.Tx) (looter, body *holder, err error) {
	if looter, err = a.Character.find(tx); err != nil {
		return nil, nil, err
	}
	c, err := game.Name(a.From).Find(tx)
	if err != nil {
		return nil, nil, err
	}
	slew := game.Heads.Count(tx, engine.Query{Parent: looter.keeper.ID, Name: string(c.ID)}) > 0
	switch {
	case c.State() != game.StateDead || (!tx.GM && !slew && c.AsKnownHere(tx).State() != game.StateDead):
		return nil, nil, card.Refuse("%s is not dead. What the living have changes hands by `/item give`.", c.Label())
	case c.Fight != "":
		return nil, nil, card.Refuse("The fight in which %s fell must end first.", c.Label())
	case looter.Ref() == c.Ref():
		return nil, nil, card.Refuse("%s cannot loot themselves. Say who does with `character`.", c.Label())
	case !tx.GM && !slew && !c.LiesHere(tx):
		return nil, nil, card.Refuse("The body of %s is not here. Loot it where they were last seen, or ask a GM.", c.Label())
	}
	return looter, characterHolder(tx, c), nil
}

func loot(tx *engine.Tx, a lootArgs) error {
	looter, body, err := a.parties(tx)
	if err != nil {
		return err
	}
	spoils := body.spoils(tx)
	if len(spoils) == 0 && (a.Name == "" || len(body.lootable(tx)) == 0) {
		return card.Refuse("There is nothing to be found on %s.", body.name())
	}
	if a.Name != "" {
		if t, err := body.pick(tx, string(a.Name)); err == nil && t.personal() {
			return t.refuseTransfer()
		}
		t, err := pickThing(body.lootable(tx), string(a.Name))
		if err != nil {
			return err
		}
		spoils = []thing{t}
	}
	var labels []text.Text
	for _, t := range spoils {
		p, err := body.remove(t, t.Amount)
		if err != nil {
			return err
		}
		if p.Name, err = looter.receive(tx, p); err != nil {
			return err
		}
		labels = append(labels, p.Label())
	}
	return tell(tx, looter.name()+" takes "+text.List(labels, "and")+" from "+body.name()+".", spoils[0].Secret, looter, body)
}
