package game

import (
	"cmp"
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/text"
	"quickening/rules/dice"
)

// The limits on possessions.
const (
	MaxPossessions = 100 // open things of different names that one holder has, and as many secret ones
	MaxAmount      = 1_000_000_000
)

// Holder is a record that can have possessions: a character or a congregation.
type Holder interface {
	engine.Record
	engine.Indexed
	Label() text.Text
}

// Possession is a named thing, or a counter such as money.
type Possession struct {
	Name   string        `json:"name"`
	Amount int           `json:"amount"`
	About  text.Erasable `json:"about,omitempty"`
	Secret bool          `json:"secret,omitempty"` // known only to its holder's player and the GMs
	Heads  []engine.ID   `json:"heads,omitempty"`  // the characters whose heads it has taken
	// Stowed keeps the numbers of a weapon or armour while its holder has no sheet that can use them.
	Stowed *Gear `json:"stowed,omitempty"`
}

// Inventory is what one holder has, in the order in which it came. It has the holder's ID.
// A sheet keeps its own [Gear]; a possession of the same name adds to that what has no numbers.
type Inventory struct {
	engine.Meta
	Things []Possession `json:"things,omitempty"`
}

var inventories = engine.NewKind[Inventory]("inventory", engine.PrivateChanges, engine.KeepKnownValues)

// InventoryOf returns what a holder has, secrets included. It is blank until it is saved.
func InventoryOf(tx *engine.Tx, holder engine.ID) *Inventory { return inventories.Keyed(tx, holder) }

// AsKnownHere returns the inventory without what it gained in private places that those here know nothing of.
func (inv *Inventory) AsKnownHere(tx *engine.Tx) *Inventory {
	return cmp.Or(inventories.KnownHere(tx, inv), &Inventory{})
}

// Index implements [engine.Indexed].
func (inv *Inventory) Index() engine.Index { return engine.Index{Parent: inv.ID} }

// Validate implements [engine.Validator].
func (inv *Inventory) Validate() error {
	if max(inv.count(false), inv.count(true)) > MaxPossessions {
		return card.Refuse("Nobody can hold more than %d different things. `/item drop` makes room.", MaxPossessions)
	}
	for _, p := range inv.Things {
		if err := engine.ValidateName(p.Name); err != nil {
			return err
		}
		if p.Amount < 1 || p.Amount > MaxAmount {
			return card.Refuse("The amount of %s must stay between 1 and %s.", text.Quote(p.Name), text.Number(MaxAmount))
		}
	}
	return nil
}

// Is reports whether the possession has a name, whatever its case or accents, and is as secret as that.
// An open and a secret one are never heaped together, since the sum would betray the secret.
func (p Possession) Is(name string, secret bool) bool {
	return p.Secret == secret && text.Fold(p.Name) == text.Fold(name)
}

// Describes reports whether the possession is what the holder's inventory adds to some gear on their sheet.
func (p Possession) Describes(g Gear) bool {
	return p.Is(g.Name, false) && p.Stowed == nil && p.Amount == 1
}

// Find returns the open possession that has a name, or nil.
func (inv *Inventory) Find(name string) *Possession { return inv.Heap(name, false) }

// Heap returns the open or the secret possession that has a name, or nil.
func (inv *Inventory) Heap(name string, secret bool) *Possession {
	if i := slices.IndexFunc(inv.Things, func(p Possession) bool { return p.Is(name, secret) }); i >= 0 {
		return &inv.Things[i]
	}
	return nil
}

// count returns how many of the possessions are secret, or how many are open.
func (inv *Inventory) count(secret bool) (n int) {
	for _, p := range inv.Things {
		n += text.Either(p.Secret == secret, 1, 0)
	}
	return n
}

// counters returns what a holder has as values for a roll. Of two with one name it takes the open one.
func counters(tx *engine.Tx, holder engine.ID) (values []dice.Mod) {
	inv := InventoryOf(tx, holder)
	for _, p := range inv.Things {
		if !p.Secret || inv.Find(p.Name) == nil {
			values = append(values, dice.Mod{N: p.Amount, Why: p.Name})
		}
	}
	return values
}

// LiesHere reports whether a character, who may be dead, was last seen here or is in the scene's cast.
func (c *Character) LiesHere(tx *engine.Tx) bool { return slices.Contains(presentIDs(tx, nil), c.ID) }

// Give adds a possession to what a holder has, and saves that. If the holder has some of
// that name already, the amounts add up. The caller tells the table.
func Give(tx *engine.Tx, to Holder, p Possession) error {
	inv := InventoryOf(tx, engine.ID(to.Ref().ID))
	if held := inv.Heap(p.Name, p.Secret); held != nil {
		held.Amount += p.Amount
		held.Heads = append(held.Heads, p.Heads...)
		if p.About != "" {
			held.About = p.About
		}
	} else {
		inv.Things = append(inv.Things, p)
	}
	tx.Save(inv)
	return inv.Validate()
}

// Label returns the name, and the amount unless it is one: "gold × 250".
func (p Possession) Label() text.Text {
	return text.Escape(p.Name) + text.If(p.Amount != 1, " × "+text.Number(p.Amount))
}

// Holdings lists a holder's possessions on one line, or is "". A secret one is there only
// for the holder's player and the GMs. The caller veils the line if the holder is veiled.
func Holdings(tx *engine.Tx, h Holder) text.Text {
	var open, all []text.Text
	for _, p := range InventoryOf(tx, engine.ID(h.Ref().ID)).Things {
		all = append(all, p.Label()+text.If(p.Secret, " (secret)"))
		if !p.Secret {
			open = append(open, p.Label())
		}
	}
	if len(open) == len(all) {
		return text.Join(", ", open...)
	}
	return text.Secret(text.Join(", ", all...), text.Join(", ", open...), h.Index().Owner)
}
