package rifts

import (
	"encoding/json"
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/effect"
	rules "quickening/rules/rifts"
)

// gearNumbers is [game.Gear.Numbers]. One of its fields is set.
type gearNumbers struct {
	Weapon *rules.Weapon `json:"weapon,omitempty"`
	Armor  *rules.Armor  `json:"armor,omitempty"`
}

func (n gearNumbers) encoded() json.RawMessage {
	data, _ := json.Marshal(n) // plain data always encodes
	return data
}

func weaponGear(w rules.Weapon, inUse bool) game.Gear {
	return game.Gear{Name: w.Name, Numbers: gearNumbers{Weapon: &w}.encoded(), InUse: inUse,
		Innate: w.Innate() || w.Kind == rules.PsiSword,
		Summary: text.Join(", ", damageText(w)+" MD "+text.Escape(string(w.Kind)), balanceText(w),
			text.If(w.Sparks(), "holds a spark"), terms().ModifiersText(w.Modifiers))}
}

func balanceText(w rules.Weapon) text.Text {
	return text.If(w.Balance != 0, text.Format("%+d to strike and parry", w.Balance))
}

func armorGear(a rules.Armor, inUse bool) game.Gear {
	return game.Gear{Name: a.Name, Numbers: gearNumbers{Armor: &a}.encoded(), Armour: true, InUse: inUse,
		Summary: text.Join(", ", text.If(a.MaxMDC > 0, text.Format("%d/%d MDC", a.MDC, a.MaxMDC)),
			terms().ModifiersText(a.Modifiers))}
}

// Gear implements [game.Armed].
func (s *sheet) Gear() (gear []game.Gear) {
	if s.Weapon.Kind != rules.Fists {
		gear = append(gear, weaponGear(s.Weapon, true))
	}
	for _, w := range s.Stowed {
		gear = append(gear, weaponGear(w, false))
	}
	if s.Armor.Name != "" {
		gear = append(gear, armorGear(s.Armor, true))
	}
	for _, a := range s.Packed {
		gear = append(gear, armorGear(a, false))
	}
	return gear
}

// Stock implements [game.Armed]. The book prints no gear, so besides the
// campaign's there is only the plain sword and what the extras carry.
func (*sheet) Stock(tx *engine.Tx) (stock []game.Gear) {
	defined := game.Entries(tx, key, effect.KindWeapon)
	weapons := []rules.Weapon{rules.PlainSword}
	for _, kind := range rules.ExtraKinds {
		extra, _ := rules.Extra(kind)
		weapons = append(weapons, extra.Weapon)
	}
	for _, w := range weapons {
		if !w.Innate() && defined.Find(effect.KindWeapon, w.Name) == nil {
			stock = append(stock, weaponGear(w, false))
		}
	}
	for _, e := range defined {
		stock = append(stock, weaponGear(weaponOf(&e), false))
	}
	for _, e := range game.Entries(tx, key, effect.KindArmour) {
		stock = append(stock, armorGear(armorOf(&e), false))
	}
	return stock
}

// Take implements [game.Armed].
func (s *sheet) Take(g game.Gear) error {
	var n gearNumbers
	switch err := json.Unmarshal(g.Numbers, &n); {
	case err != nil, n == gearNumbers{}:
		return card.Refuse("A Rifts character can make no use of %s.", text.Quote(g.Name))
	case n.Weapon != nil:
		n.Weapon.Name = g.Name
		s.Carry(*n.Weapon)
	default:
		n.Armor.Name = g.Name
		s.Pack(*n.Armor)
	}
	if max(len(s.Stowed), len(s.Packed)) > rules.MaxCarried {
		return card.Refuse("A character carries %d spare weapons and as many spare suits of armour at most. "+
			"`/item drop` makes room.", rules.MaxCarried)
	}
	return nil
}

// Lose implements [game.Armed].
func (s *sheet) Lose(name string) { s.Drop(name) }

// Equip implements [game.Armed].
func (s *sheet) Equip(name string) error {
	s.Sheet.Equip(name)
	return nil
}

// kit shows the armour that is worn, and all that is carried and not in use.
func (s *sheet) kit() text.Text {
	describe := func(g game.Gear) text.Text {
		return text.Escape(g.Name) + text.If(g.Summary != "", " ("+g.Summary+")")
	}
	spare := slices.DeleteFunc(s.Gear(), func(g game.Gear) bool { return g.InUse })
	return text.Dotted(text.Labelled("Wears", text.If(s.Armor.Name != "", describe(armorGear(s.Armor, true)))),
		text.Labelled("Also carries", text.Join(", ", text.Names(spare, describe)...)))
}

// armorFields set what the armour has left, and what it has when whole. Either gives armour to one who has none.
func (s *sheet) armorFields() card.Fields {
	set := func(mdc, most int) {
		if s.Armor.Name == "" {
			s.Armor.Name = "Body armour"
		}
		s.Armor.MDC, s.Armor.MaxMDC = mdc, most
		if most == 0 {
			s.Armor = rules.Armor{}
		}
	}
	check := func() error { return game.CheckGearNames(s) }
	return card.Fields{
		card.DerivedField("armor", "The MDC that their armour has left; more than it holds raises that",
			func() int { return s.Armor.MDC }, 0, rules.MaxPool,
			func(n int) { set(n, max(n, s.Armor.MaxMDC)) }).Then(check),
		card.DerivedField("max-armor", "Their armour's MDC when whole, to which it is mended; 0 takes it away",
			func() int { return s.Armor.MaxMDC }, 0, rules.MaxPool, func(n int) { set(n, n) }).Then(check),
	}
}
