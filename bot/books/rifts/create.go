package rifts

import (
	"cmp"
	"regexp"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/dice"
	"quickening/rules/effect"
	rules "quickening/rules/rifts"
)

type createArgs struct {
	game.Creation
	Level       int       `min:"1" max:"15" help:"Their level; 1 if left out"`
	Attributes  string    `max:"500" help:"Eight scores: IQ ME MA PS PP PE PB Spd; rolled if left out"`
	Alignment   string    `choices:"principled,scrupulous,unprincipled,anarchist,miscreant,aberrant,diabolic" help:"Scrupulous if left out"`
	Age         int       `is:"ask" min:"1" max:"100000" help:"Their real age in years"`
	ApparentAge int       `min:"1" max:"9999" help:"Their age at first death"`
	Species     string    `max:"40" help:"Any with one head; human if left out"`
	OCC         string    `name:"occ" max:"40" help:"Their occupation; any but Juicer"`
	Sword       string    `max:"40" help:"What their sword is called"`
	Damage      swordDice `is:"ask" max:"40" help:"The sword's mega-damage; 3d6 if left out. 2d6 is quicker, and 4d6 slower"`
	PsiSword    bool      `help:"The sword is a psi-sword, which cannot be charged"`
	Mortal      bool      `help:"A mortal or a monster, with none of an Immortal's powers"`
	Lore        string    `max:"34" help:"The subject of their Lore skill"`
	Proficiency string    `max:"35" help:"A weapon proficiency besides the sword"`
	Skills      string    `max:"1500" help:"Related skills, with commas: Prowl, Juggling (domestic); a wanderer's if left out"`
	Secondary   string    `max:"500" help:"Up to ten secondary skills, with commas; or learn them later"`
}

type swordDice string

func (swordDice) Suggest(_ *engine.Tx, typed string) []text.Suggestion {
	sword := func(d6 int, about text.Text) text.Suggestion {
		w := rules.Weapon{Kind: rules.Sword, Damage: dice.D(d6, 6)}.Balanced()
		return text.Suggestion{Value: w.Dice(), Hint: text.Plain(text.Join(": ", about,
			text.Join(", ", balanceText(w), text.If(w.Sparks(), "and a spark"))))}
	}
	return text.Explained(typed, sword(3, "The usual sword"), sword(2, "Light and quick"), sword(4, "Heavy and slow"))
}

func create(tx *engine.Tx, a createArgs) error {
	draft, err := a.draft(tx)
	if err != nil {
		return err
	}
	made, origin, err := rules.New(draft, tx.Dice)
	if err != nil {
		return card.Refuse("That Immortal cannot be made: %s.", text.Escape(err.Error()))
	}
	mighty := !made.Weapon.Ordinary()
	if mighty && !tx.GM && !game.NeedsApproval(tx) {
		return card.Refuse("A sword that can deal more than %d, or more than %d on average, needs a GM. "+
			"Choose a lesser one, and ask them for `/gm set field:damage`.", rules.OrdinaryDamage, rules.OrdinaryMean)
	}
	s := &sheet{Sheet: *made}
	c, err := a.Begin(tx, game.BookOf(tx, key), s)
	if err != nil {
		return err
	}
	c.FollowCatalogue(tx)
	lines := append([]text.Text{s.person(tx), s.scores()}, s.rolled(origin)...)
	lines = append(lines, s.arms(), s.swordNote(), s.training(), s.slots())
	if mighty && !tx.GM {
		lines = append(lines, "⚠️ That sword is beyond the ordinary. GM, mind it before you approve.")
	}
	return c.Introduce(tx, "`/power list` shows the powers. `/challenge` starts a duel.", lines...)
}

// swordNote says what a new sword's dice have cost or bought.
func (s *sheet) swordNote() text.Text {
	w := s.Weapon
	weight := text.IfElse(w.Balance > 0, "A light sword is quick: ", "A heavy sword is slow: ")
	return text.Join("\n",
		text.If(w.Balance != 0, "-# "+weight+balanceText(w)+", counted above."),
		text.If(w.Grows, "-# A psi-sword takes no charge, but gains 1d6 at each of levels "+growthText()+"."),
		text.If(s.SparkDice() > 0, "-# A blade this light holds a spark of Quickening: a free 1d6 on each blow, until "+
			text.IfElse(w.Grows, "its first growth", "a greater charge")+" takes its place."),
		text.If(w.Mean() < rules.DuellingMean, "-# A blade lighter than 1d4 is not meant for duels."))
}

func growthText() text.Text {
	return text.List(text.Names(rules.GrowthLevels, text.Number[int]), "and")
}

// rolled shows the dice behind the two pools.
func (s *sheet) rolled(o rules.Origin) []text.Text {
	mdc, ppe := "MDC: "+text.Roll(o.MDC), "PPE: "+text.Roll(o.PPE)
	if n := len(o.Advances); n > 0 {
		const later = ", and %dd6 (%d) for levels: **%d**"
		mdc += text.Format(later, n*rules.LevelMDC.Count, s.MaxMDC-o.MDC.Total, s.MaxMDC)
		ppe += text.Format(later, n*rules.LevelPPE.Count, s.MaxPPE-o.PPE.Total, s.MaxPPE)
	}
	return []text.Text{mdc, ppe}
}

func (a createArgs) draft(tx *engine.Tx) (rules.Draft, error) {
	d := rules.Draft{
		Year: year(tx), Level: a.Level, Age: a.Age, ApparentAge: a.ApparentAge, Species: a.Species, OCC: a.OCC,
		Alignment: rules.Alignment(a.Alignment), Weapon: rules.PlainSword, Mortal: a.Mortal,
		Lore: subject(lorePrefix, a.Lore), Proficiency: subject(proficiencyPrefix, a.Proficiency),
	}
	_, d.MaxAge = game.Limits(tx)
	if a.PsiSword {
		d.Weapon.Kind, d.Weapon.Name = rules.PsiSword, "Psi-sword"
	}
	d.Weapon.Name = cmp.Or(a.Sword, d.Weapon.Name)
	var errs [4]error
	if a.Damage != "" {
		errs[0] = setDamage(&d.Weapon, string(a.Damage))
	}
	if a.Attributes != "" {
		d.Attributes, errs[1] = parseAttributes(a.Attributes, tx.GM)
	}
	d.Weapon = d.Weapon.Balanced()
	defined := game.Entries(tx, key, effect.KindSkill)
	d.Related, errs[2] = parseSkills(a.Skills, defined)
	d.Secondary, errs[3] = parseSkills(a.Secondary, defined)
	return d, cmp.Or(errs[:]...)
}

// damagePattern splits damage into its dice, a "x10" and an "M.D."
var damagePattern = regexp.MustCompile(`(?is)^(.*?)[\s\pZ]*([x×*][\s\pZ]*10)?[\s\pZ]*(m\.?d\.?c?\.?)?[\s\pZ]*$`)

// setDamage reads dice as Rifts prints them: "3D6", "2D6x10 M.D."
func setDamage(w *rules.Weapon, words string) error {
	parts := damagePattern.FindStringSubmatch(words)
	spec, err := dice.ParseSpec(parts[1])
	if err != nil {
		return card.Refuse("%s is not damage that I can read. Give dice such as `3d6`, `2d8+2` or `2d6x10`.",
			text.Quote(words))
	}
	w.Damage, w.Tenfold = spec, parts[2] != ""
	return nil
}
