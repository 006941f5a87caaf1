package highlander

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/effect"
	rules "quickening/rules/highlander"
)

const usualBodyAge = 30

type (
	buildName  string
	weaponName string
)

// buildHints says in a line what each ready build is for.
var buildHints = map[string]string{
	"swordsman": "The all-rounder: a longsword, and hard to fell",
	"duellist":  "Quick and hard to hit: a sabre, and more skills",
	"reaver":    "A greataxe and mail: few blows, and each may be the last",
	"mystic":    "Strong of will, with the most skills; can learn Telekinesis with age",
}

func buildSuggestions(tx *engine.Tx) []text.Suggestion {
	var ready []text.Suggestion
	for _, b := range rules.Builds {
		ready = append(ready, text.Suggestion{Value: b.Name, Hint: buildHints[b.Name]})
	}
	own := func(e *effect.Entry) text.Suggestion {
		return text.Suggestion{Value: e.Name, Hint: text.Plain(terms().EntryText(*e))}
	}
	return withOwn(tx, effect.KindBuild, own, ready, func(s text.Suggestion) string { return s.Value })
}

func buildNames(tx *engine.Tx) []string {
	return text.Names(buildSuggestions(tx), func(s text.Suggestion) string { return s.Value })
}

func (buildName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	return text.Explained(typed, buildSuggestions(tx)...)
}

func (weaponName) Suggest(tx *engine.Tx, typed string) []text.Suggestion {
	var all []text.Suggestion
	for _, w := range weaponChoices(tx) {
		hint := text.If(!w.ForDuels(), "not for duels: ") + weaponTerms(w)
		all = append(all, text.Suggestion{Value: w.Name, Hint: text.Plain(hint)})
	}
	return text.Explained(typed, all...)
}

// weaponChoices lists what a new character may fight with. Only a GM hands out the campaign's own weapons.
func weaponChoices(tx *engine.Tx) []rules.Weapon {
	if tx.GM {
		return allWeapons(tx)
	}
	return rules.Weapons[:]
}

// pickBuild returns a ready build, or else one of the campaign's own.
func pickBuild(tx *engine.Tx, typed string) (rules.Build, *rules.BuildRule, error) {
	own := game.Entries(tx, key, effect.KindBuild)
	if own.Find(effect.KindBuild, typed) == nil {
		typed = strings.Replace(text.Fold(typed), "duelist", "duellist", 1)
	}
	name, err := text.Pick("build", typed, buildNames(tx))
	if e := own.Find(effect.KindBuild, name); e != nil {
		return rules.Swordsman, rules.BuildOf(e), nil
	}
	ready := slices.IndexFunc(rules.Builds[:], func(b rules.BuildRule) bool { return b.Name == name })
	return rules.Build(max(0, ready)), nil, err
}

type createArgs struct {
	game.Creation
	Level      int        `min:"1" max:"40" help:"Character level; 1 if left out"`
	Age        int        `is:"ask" min:"0" max:"100000" help:"Years as an Immortal; newly risen if left out"`
	Abilities  string     `max:"500" help:"Six scores from Strength to Charisma, such as 15 14 14 10 12 8; or roll"`
	Build      buildName  `is:"ask" help:"How they fight; swordsman if left out"`
	Weapon     weaponName `help:"What they fight with; the build's own if left out"`
	FirstDeath *int       `min:"1" max:"120" help:"Age of the body, which First Death fixed; 30 if left out"`
	Nature     string     `choices:"immortal,pre-immortal,mortal" help:"Immortal if left out. To all but the GMs, a pre-Immortal reads as a mortal"`
	Method     string     `choices:"point-buy,typed,rolled" help:"Where the scores come from; a player's are checked as a 32-point buy if left out"`
	ByHand     bool       `help:"Choose every feat, skill and occupation yourself afterwards"`
	Resonance  int        `is:"gm" min:"1" max:"1000000000" help:"GM: a known Resonance, in place of the roll"`
}

func (a createArgs) design(tx *engine.Tx) (d rules.Design, err error) {
	d = rules.Design{
		Nature: rules.Nature(cmp.Or(a.Nature, string(rules.Immortal))), Level: max(1, a.Level),
		BodyAge: usualBodyAge, Years: a.Age, Resonance: a.Resonance, ByHand: a.ByHand,
	}
	if a.FirstDeath != nil {
		d.BodyAge = *a.FirstDeath
	}
	if d.Nature != rules.Immortal && a.Age+a.Resonance > 0 {
		return d, card.Refuse("Only an Immortal has `age` or `resonance`. Give anyone else's age as `first_death`.")
	}
	if a.Build != "" {
		if d.Build, d.OwnBuild, err = pickBuild(tx, string(a.Build)); err != nil {
			return d, err
		}
	}
	if a.Weapon == "" {
		return d, nil
	}
	w, err := text.PickFrom("weapon", string(a.Weapon), weaponChoices(tx), nameOfWeapon)
	d.Weapon = w.Name
	if tx.GM && game.Entries(tx, key, effect.KindWeapon).Find(effect.KindWeapon, w.Name) != nil {
		d.OwnWeapon = &w
	}
	return d, err
}

// twoNumbers tells scores that were rolled elsewhere, as in "Rolled: 15 14 13 12 10 8", from a request to roll.
var twoNumbers = regexp.MustCompile(`\b\d+\b.+\b\d+\b`)

// scores settles the ability scores, and says how. Zero scores are the build's own.
func (a createArgs) scores(tx *engine.Tx) (rules.Scores, text.Text, error) {
	typed := text.Fold(a.Abilities)
	asksRoll := strings.HasPrefix(typed, "roll") && !twoNumbers.MatchString(typed)
	switch {
	case a.Method == "rolled" && typed != "" && !asksRoll:
		return rules.Scores{}, "", card.Refuse("Give `abilities` or `method:rolled`, not both.")
	case a.Method == "rolled" || asksRoll:
		scores, rolls := rules.RollScores(tx.Dice)
		shown := make([]text.Text, len(rolls))
		for i, roll := range rolls {
			shown[i] = text.Format("%s (%s)",
				abbreviation(rules.Stat(i)), strings.Join(text.Names(roll.Faces, strconv.Itoa), ", "))
		}
		return scores, "-# Best three of 4d6: " + text.Dotted(shown...), nil
	case typed == "":
		return rules.Scores{}, "", nil
	}
	scores, err := parseScores(a.Abilities)
	if err != nil {
		return scores, "", err
	}
	cost, buyable := scores.Cost()
	switch {
	case buyable && cost <= rules.BuyPoints:
		return scores, text.Format("-# Point buy: %d of %d points.", cost, rules.BuyPoints), nil
	case a.Method == "typed" || (a.Method == "" && tx.GM):
		return scores, text.Format("-# Scores as typed, beyond a %d-point buy.", rules.BuyPoints), nil
	case buyable:
		return scores, "", card.Refuse("Those scores cost %d points, and the buy allows %d. "+
			"Lower some, or add `method:typed` if your GM allows them.", cost, rules.BuyPoints)
	}
	return scores, "", card.Refuse("A point buy has scores from %d to %d. "+
		"Add `method:typed` if your GM allows others.", rules.BuyLeast, rules.BuyMost)
}

func create(tx *engine.Tx, a createArgs) error {
	d, err := a.design(tx)
	if err != nil {
		return err
	}
	s := &sheet{}
	c, err := a.Begin(tx, game.BookOf(tx, key), s)
	if err != nil {
		return err
	}
	var how text.Text
	if d.Scores, how, err = a.scores(tx); err != nil {
		return err
	}
	made, birth := rules.New(d, tx.Dice)
	s.Sheet = *made
	lines := []text.Text{s.identity()}
	if len(birth.Resonance.Faces) > 0 {
		lines = append(lines, "Resonance: "+text.Roll(birth.Resonance))
	} else if s.Immortal() {
		lines = append(lines, "Resonance: **"+text.Number(s.Resonance)+"**")
	}
	if s.Immortal() {
		lines = append(lines, quickeningLine(s.QL(), s.MaxPP()))
	}
	lines = append(lines, s.scoreLine(), how,
		text.Format("**%d HP** · Defense %d · %s", s.MaxHP(), s.Defense(false), s.weaponLine()),
		s.gearLine(), text.If(d.OwnWeapon == nil, weaponNote(&s.Weapon)))
	if s.Level > 1 {
		lines = append(lines, "-# Hit dice after the first: "+text.Roll(birth.HitDice))
	}
	lines = append(lines, s.featLine())
	if err := c.Introduce(tx, text.TrimSpace(s.unspent()+" `/challenge` starts a duel."), lines...); err != nil {
		return err
	}
	noteNature(tx, c)
	return nil
}

// weaponNote tells of the price of a weapon that has one.
func weaponNote(w *rules.Weapon) text.Text {
	switch {
	case !w.ForDuels():
		return "-# The " + text.Escape(w.Name) + " is not meant for a duel between Immortals, and is not balanced for one."
	case w.Slow:
		return "-# The " + text.Escape(w.Name) + " has its price, counted above: " + weaponTerms(*w) + "."
	}
	return ""
}

func quickeningLine(ql, pp int) text.Text {
	return text.Format("**Quickening Level %d** · %s · heals %d a round · senses %d ft",
		ql, text.Count(pp, "Power Point"), rules.FastHealing(ql), rules.SenseRange(ql))
}

// Stranger implements [game.Quickened].
func (quickening) Stranger(tx *engine.Tx, level, age int) ([]text.Text, error) {
	roll := rules.RollResonance(level, age, tx.Dice)
	ql := rules.LevelOf(roll.Total)
	return []text.Text{
		"Resonance: " + text.Roll(roll), quickeningLine(ql, rules.BasePower(ql)),
		text.Format("%s · the head is worth %s Resonance",
			text.Count(rules.QuickeningFeats(ql), "Quickening feat"), text.Number(rules.Share(roll.Total))),
		"-# A Constitution bonus, squared, adds to the Power Points.",
	}, nil
}
