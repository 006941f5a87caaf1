package highlander

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quickening/rules/duel"
)

var _ duel.Varied = (*Combat)(nil)

// Sibling is another use of a feat that a fight reaches through the move of the usual one.
type Sibling struct {
	Word  string // that names it in a move's With
	Power Power
}

// DeepWord names the use of a power that takes two minutes and 60 Power Points.
const DeepWord = "deep"

var siblings = map[Power][]Sibling{
	EnhanceStrength:  {{DeepWord, DeepStrength}},
	EnhanceDexterity: {{DeepWord, DeepDexterity}},
	SendThought:      {{DeepWord, DeepThought}},
	ForceThought:     {{DeepWord, DeepForce}},
	Thrust:           {{"soft", ThrustSoft}, {"weapon", ThrustWeapon}},
}

// Siblings lists the other uses that the power's move can make.
func (p Power) Siblings() []Sibling { return siblings[p] }

// PowerOfMove returns the power that a move uses and how, or NoPowerUsed.
func PowerOfMove(move string) (Power, Way) {
	for p := NoPowerUsed + 1; p < powerCount; p++ {
		switch rule := p.Rule(); {
		case rule.Move == "":
		case move == rule.Move:
			return p, Plainly
		case move == rule.hastyMove:
			return p, Hastened
		}
	}
	return NoPowerUsed, Plainly
}

// With writes a use as a [duel.Move] carries it: "3", "deep", "Drive 5", "soft 100 x2".
// A Count needs an Amount before it, if the power has one.
func (u Use) With() string {
	parts := []string{u.Skill}
	for _, others := range siblings {
		if i := slices.IndexFunc(others, func(s Sibling) bool { return s.Power == u.Power }); i >= 0 {
			parts[0] = others[i].Word
		}
	}
	if u.Amount > 0 {
		parts = append(parts, strconv.Itoa(u.Amount))
	}
	if u.Count > 0 {
		parts = append(parts, "x"+strconv.Itoa(u.Count))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// readUse reads what [Use.With] wrote for the move of a power.
func readUse(p Power, with string) (u Use, ok bool) {
	u.Power = p
	var words []string
	for field := range strings.FieldsSeq(with) {
		switch n, err := strconv.Atoi(strings.TrimPrefix(field, "x")); {
		case err != nil:
			words = append(words, field)
		case field[0] == 'x':
			u.Count = n
		default:
			u.Amount = n
		}
	}
	word := strings.Join(words, " ")
	if i := slices.IndexFunc(siblings[p], func(s Sibling) bool { return s.Word == word }); i >= 0 {
		u.Power = siblings[p][i].Power
	} else if p == Recall && SkillNamed(word) != nil {
		u.Skill = word
	}
	return u, u.With() == with
}

// useIn returns the use that a legal move makes, with its amounts filled in.
func (c *Combat) useIn(seat int, m duel.Move) (Use, Way) {
	p, way := PowerOfMove(m.Name)
	u, _ := readUse(p, m.With)
	return c.Sheets[seat].affordable(u, way), way
}

// affordable fills a use. An amount that was left out is the usual one, or less if that is too dear.
func (s *Sheet) affordable(u Use, way Way) Use {
	chosen, rule := u.Amount > 0, u.Power.Rule()
	u = s.filled(u)
	for !chosen && rule.usual != nil && u.Amount > 1 && u.price(way) > s.PP() {
		if rule.Amount.Unit == Pounds {
			u.Amount = lighter(u.Amount)
		} else {
			u.Amount--
		}
	}
	return u
}

// PriceIn returns the least that a use costs in a fight.
func (s *Sheet) PriceIn(u Use, way Way) int { return s.leastPrice(s.affordable(u, way), way) }

// lighter returns the greatest weight that is easier to lift than one of so many pounds.
func lighter(pounds int) int {
	limit := 1
	for 10*limit < pounds {
		limit *= 10
	}
	return limit
}

// VariantBar says why a seat cannot make the move of a power with the use given.
func (c *Combat) VariantBar(t *duel.Table, seat int, u Use, way Way) Bar {
	c.t = t
	amount, count := c.Sheets[seat].Measures(u.Power)
	switch {
	case min(u.Amount, u.Count) < 0 || u.Amount > amount.Most || u.Count > count.Most:
		return AtLimit
	case u.Power == Lift && u.Amount > 0 && u.Amount < PersonWeighs:
		return TooLight
	case u.Power.Rule().Action == Long && way == Hastened:
		return NoAction
	}
	return c.aimedBar(seat, u, way)
}

// Allows implements [duel.Varied].
func (c *Combat) Allows(t *duel.Table, p duel.Prompt, m duel.Move) bool {
	power, way := PowerOfMove(m.Name)
	if power == NoPowerUsed {
		return (m.Name == MoveDraw && m.With == "1") || duel.Listed(c, t, p, m)
	}
	u, ok := readUse(power, m.With)
	return ok && c.VariantBar(t, p.Seat, u, way) == Clear
}

// Variants implements [duel.Varied].
func (c *Combat) Variants(t *duel.Table, p duel.Prompt, move string) (variants []duel.Variant) {
	s := c.Sheets[p.Seat]
	if move == MoveDraw && len(s.Carried) > 1 {
		for i, w := range s.Carried {
			variants = append(variants, duel.Variant{With: strconv.Itoa(i + 1), Label: w.Name, Hint: drawHint(&w)})
		}
		return variants
	}
	power, way := PowerOfMove(move)
	for _, u := range s.otherUses(power) {
		if c.VariantBar(t, p.Seat, u, way) == Clear {
			filled := s.affordable(u, way)
			hint := fmt.Sprintf("%d PP", filled.price(way))
			if rule := u.Power.Rule(); rule.Action == Long {
				hint += fmt.Sprintf(", after %d rounds unhurt", rule.Takes)
			} else {
				hint += ": " + rule.Gist
			}
			variants = append(variants, duel.Variant{With: u.With(), Label: filled.label(), Hint: hint})
		}
	}
	return variants
}

// otherUses lists the ways to use a power in a fight that are worth a menu.
func (s *Sheet) otherUses(p Power) (uses []Use) {
	amount, _ := s.Measures(p)
	switch p {
	case FocusMind, ChargeBlade:
		for n := 1; n < amount.Usual; n++ {
			uses = append(uses, Use{Power: p, Amount: n})
		}
	case Recall:
		uses = append(uses, Use{Power: p, Amount: TumblerRanks, Skill: tumble},
			Use{Power: p, Skill: "Bluff"}, Use{Power: p, Skill: "Intimidate"})
	case Thrust:
		const light = 4 * PoundsADie // the most at the lowest DC that does full damage
		for count := 1; count <= 4 && (count-1)*light < amount.Usual; count++ {
			uses = append(uses, Use{Power: p, Amount: light, Count: count})
		}
		uses = append(uses, Use{Power: ThrustWeapon, Count: 3})
	}
	for _, other := range siblings[p] {
		uses = append(uses, Use{Power: other.Power})
	}
	return uses
}

// label names a filled use among the others of its move.
func (u Use) label() string {
	switch rule := u.Power.Rule(); {
	case rule.Action == Long:
		return rule.Gist
	case u.Power == FocusMind:
		return fmt.Sprintf("+%d at most", u.Amount)
	case u.Power == ChargeBlade:
		return fmt.Sprintf("%dd6", u.Amount)
	case u.Power == Recall:
		return fmt.Sprintf("%s %d", u.Skill, u.Amount)
	case u.Power == ThrustWeapon:
		return fmt.Sprintf("%d × a weapon", u.Count)
	case u.Power == ThrustSoft:
		return fmt.Sprintf("%d × %d lb, soft", u.Count, u.Amount)
	}
	return fmt.Sprintf("%d × %d lb", u.Count, u.Amount)
}
