package rifts

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/effect"
	rules "quickening/rules/rifts"
)

// power is one thing that `/power use` does.
type power struct {
	name     string
	about    text.Text // its cost and effect
	variants []string
	aimed    bool
	learned  bool // from the catalogue, so that a mortal can have it
	use      func(casting) ([]text.Text, error)
}

// casting is a power being used outside a fight.
type casting struct {
	*sheet
	game.PowerUse
	tx *engine.Tx
	c  *game.Character
	at rules.Site
}

// Why a character cannot act, in words that follow their name.
const (
	helpless   text.Text = "cannot act until some time has passed. Try `/rest`."
	restrained text.Text = "is restrained, and cannot do that until a GM frees them with `/gm set field:restrained`."
	limbCure   text.Text = " A GM gives one back with `/gm set field:restore`."
)

const bioManipulation = "Bio-Manipulation"

// manipulations names the uses of Bio-Manipulation, in the order of [rules.Afflictions].
var manipulations = []string{"paralysis", "blindness", "pain", "stun"}

// manipulationNamed returns the one of manipulations that a word means, or "".
// It takes the names of the moves too: "paralyse", "inflict pain".
func manipulationNamed(word string) string {
	const stem = 4
	word = strings.TrimPrefix(text.Fold(word), "inflict ")
	for _, name := range manipulations {
		if strings.HasPrefix(word, name[:stem]) {
			return name
		}
	}
	return ""
}

func powers() []power { return slices.Concat(quickeningPowers(), animalPowers(), sensePowers()) }

func quickeningPowers() []power {
	var charges []string
	for d6 := 1; d6 <= rules.MaxChargeDice; d6++ {
		charges = append(charges, strconv.Itoa(d6*rules.ChargeCost)+" PPE")
	}
	return []power{
		{name: "Charge Sword", variants: charges, use: casting.charge, about: text.Format(
			"%d PPE for each +1d6, up to +%dd6, for %d melees. Once a day; twice from level %d",
			rules.ChargeCost, rules.MaxChargeDice, rules.ChargeMelees, rules.SecondChargeLevel)},
		{name: bioManipulation, variants: manipulations, aimed: true, use: casting.manipulate, about: text.Format(
			"%d PPE. Paralysis, blindness%s, pain%s or stun%s for %s minutes, unless the victim saves",
			rules.ManipulationCost,
			penaltyText(rules.Blind), penaltyText(rules.Pain), penaltyText(rules.Stunned), rules.ManipulationMinutes)},
		{name: "Bio-Regeneration", use: casting.regenerate, about: text.Format(
			"%d PPE. Heals %s after a minute; free and automatic below 0 MDC",
			rules.RegenerationCost, rules.RegenerationDice)},
		{name: "Reattach Limb", use: casting.reattach,
			about: text.Format("%d PPE, within 1d6 hours of losing it", rules.ReattachCost)},
	}
}

func animalPowers() []power {
	var list []power
	for _, animal := range rules.Animals {
		list = append(list, power{name: animal.Title(), about: text.Escape(animal.Gift()),
			use: func(u casting) ([]text.Text, error) {
				lasts, err := u.Invoke(animal, u.at, seconds(u.tx.Calendar().Now))
				return animalLines(u.c, animal, lasts, rules.FarRange(u.tx.Dice)), err
			}})
	}
	return list
}

func (s *sheet) Powers(tx *engine.Tx, _ *game.Character) []text.Text {
	learned := powerLines(s.learnedPowers())
	switch {
	case s.Mortal && len(learned) == 0:
		return []text.Text{"A mortal has no powers."}
	case s.Mortal:
		return append([]text.Text{s.energy(siteHere(tx))}, learned...)
	}
	lines := []text.Text{text.Dotted(append([]text.Text{s.energy(siteHere(tx)), s.charges()}, s.runningPowers()...)...)}
	lines = slices.Concat(lines, powerLines(quickeningPowers()), learned)
	lines = append(lines, text.Format("**Animals**, %d PPE for an hour (the Cat until dawn):", rules.AnimalCost))
	for _, p := range animalPowers() {
		lines = append(lines, "- "+text.Escape(p.name)+": "+p.about)
	}
	return text.Filled(append(lines, "**Senses**, free: "+s.senses(),
		"-# `/power use` works outside a fight. In one, all but the senses are moves of `/duel act`.")...)
}

func powerLines(list []power) []text.Text {
	return text.Names(list, func(p power) text.Text { return "**" + text.Escape(p.name) + ":** " + p.about + "." })
}

func (s *sheet) charges() text.Text {
	return text.Count(s.ChargesLeft(), "sword charge") + " left today"
}

func (s *sheet) Usable(*engine.Tx, *game.Character) []string {
	if s.Mortal {
		return text.Names(s.learnedPowers(), power.String)
	}
	return text.Names(append(powers(), s.learnedPowers()...), power.String)
}

// ExplainPower implements [game.Powered].
func (s *sheet) ExplainPower(_ *engine.Tx, _ *game.Character, name string) game.PowerNote {
	p, _ := s.findPower(name)
	note := game.PowerNote{Hint: p.about}
	switch e := s.Learned.Find(effect.KindPower, p.name); {
	case p.learned && e != nil:
		note.Doubt = game.PowerDoubt(e, s.MDC < s.MaxMDC)
	case p.aimed:
		note.Doubt = "is for a foe. With no target it is rolled against a nameless mortal."
	case slices.Contains(rules.Animals, rules.EffectKind(strings.ToLower(p.name))):
		note.Hint = text.Format("%d PPE. %s", rules.AnimalCost, text.Capital(p.about))
	}
	return note
}

func (p power) String() string { return p.name }

func (s *sheet) findPower(typed string) (power, error) {
	return text.PickFrom("power", typed, append(powers(), s.learnedPowers()...), power.String)
}

func (s *sheet) PowerVariants(_ *engine.Tx, _ *game.Character, name string) []string {
	p, _ := s.findPower(name)
	return p.variants
}

func (s *sheet) Use(tx *engine.Tx, c *game.Character, use game.PowerUse) ([]text.Text, error) {
	if named := manipulationNamed(use.Name); named != "" && use.With == "" &&
		s.Learned.Find(effect.KindPower, use.Name) == nil {
		use.Name, use.With = bioManipulation, named
	}
	p, err := s.findPower(use.Name)
	switch {
	case err != nil:
		return nil, err
	case s.Ready() != nil && !p.learned:
		return nil, s.refusal(c, s.Ready())
	case use.Target != nil && use.Target != c && !p.aimed:
		return nil, card.Refuse("%s works on its user alone. Leave `target` out.", p.name)
	case use.With != "" && p.variants == nil:
		return nil, card.Refuse("%s has only one use. Leave `with` out.", p.name)
	case use.With == "" && p.variants != nil:
		return nil, p.whichUse(c, use.Target)
	}
	at := siteHere(tx)
	before := s.Available(at)
	lines, err := p.use(casting{sheet: s, PowerUse: use, tx: tx, c: c, at: at})
	if err != nil {
		return nil, s.refusal(c, err)
	}
	return append(lines, text.If(s.Available(at) != before, c.Veiled(text.Dotted(s.health(), s.energy(at)), ""))), nil
}

// whichUse asks for one of the power's variants, with a button for each.
func (p power) whichUse(c, target *game.Character) error {
	ask := &card.Refusal{Text: text.Format("%s: %s. Press one, or say which in `with`: %s.",
		p.name, p.about, text.List(p.variants, "or"))}
	for _, variant := range p.variants {
		args := []card.Arg{card.With("name", p.name), card.With("with", variant), card.With("character", c.Handle())}
		if target != nil {
			args = append(args, card.With("target", target.Handle()))
		}
		ask.Buttons = append(ask.Buttons,
			card.Press(text.Capital(text.Escape(variant)), card.Secondary, "power use", args...))
	}
	return ask
}

// refusal words the rules' reason against a power or a check. It leaves any other error, or nil, as it is.
func (s *sheet) refusal(c *game.Character, err error) error {
	if short, ok := errors.AsType[rules.ShortError](err); ok {
		return refuseCost(c, short, s.morePPE(short.Cost))
	}
	for reason, words := range map[error]text.Text{
		rules.ErrMortal:   "is mortal, and has no powers.",
		rules.ErrHelpless: helpless,
		rules.ErrNoSteel: "needs a physical sword for that, and has " + text.If(!s.Weapon.Innate(), "a ") +
			text.Escape(string(s.Weapon.Kind)) + ".",
		rules.ErrNoArms:   "has no hand to do that with." + limbCure,
		rules.ErrNoLegs:   "has no leg to do that with." + limbCure,
		rules.ErrNoLimbs:  "has no hand or leg to do that with." + limbCure,
		rules.ErrHeld:     restrained,
		rules.ErrRunning:  "has that power already, with all its time still to run.",
		rules.ErrCharged:  "has a charged sword already.",
		rules.ErrSparking: "has that much from the sword's spark. A charge of 20 PPE or more deals more.",
		rules.ErrNoCharge: "has no charge left today. Each returns a day after its use.",
		rules.ErrUnhurt:   "is unhurt.",
		rules.ErrTooSoon: "can regenerate only every other minute, and must wait until " +
			text.IfElse(s.Rested, "a GM lets time pass.", "after a `/rest`."),
		rules.ErrNoLimb: "has no severed limb that can still be reattached.",
	} {
		if errors.Is(err, reason) {
			return card.Refuse("%s %s", c.Label(), words)
		}
	}
	return err
}

func refuseCost(c *game.Character, short rules.ShortError, advice text.Text) error {
	return card.Refuse("That costs %d PPE, and %s has %d. %s", short.Cost, c.Label(), short.Available, advice)
}

// morePPEForLimb says how the character could afford to reattach a limb before it spoils.
func (u casting) morePPEForLimb() text.Text {
	limb, _ := u.UrgentLimb()
	keeps := text.Format("The %s keeps for %s more", limb.Name, spanText(limb.Left))
	wait, possible := u.TimeToAffordReattaching(u.at)
	if possible && wait < limb.Left && (!u.Rested || u.tx.GM) {
		return keeps + ", and `/rest` stops after " + minutes(wait).Span() + " with enough."
	}
	return keeps + ", and no rest gives enough in time. A ley line lends PPE, or a GM can `/gm set field:ppe`."
}

// morePPE says how the character could come to afford a cost.
func (s *sheet) morePPE(cost int) text.Text {
	switch {
	case cost > s.MaxPPE:
		return "That is more than they can hold, but a ley line lends some."
	case s.Rested:
		return "A ley line lends more, and it returns when a GM lets time pass."
	}
	return text.Format("A ley line lends more, and each hour of `/rest` gives %d.", rules.Meditating)
}

func (u casting) charge() ([]text.Text, error) {
	ppe, err := text.ParseNumber("with", strings.TrimSpace(strings.TrimSuffix(text.Fold(u.With), "ppe")),
		rules.ChargeCost, rules.MaxChargeDice*rules.ChargeCost)
	if err != nil || ppe%rules.ChargeCost != 0 {
		return nil, card.Refuse("`with` is the PPE to spend, in tens from %d to %d.",
			rules.ChargeCost, rules.MaxChargeDice*rules.ChargeCost)
	}
	d6 := ppe / rules.ChargeCost
	return []text.Text{chargeText(u.c, d6), "-# It does not carry into a fight unless the GM allows preparation."},
		u.Charge(d6, u.at)
}

func (u casting) manipulate() ([]text.Text, error) {
	use, err := text.Pick("use of Bio-Manipulation", cmp.Or(manipulationNamed(u.With), u.With), manipulations)
	if err = cmp.Or(err, game.MayHarm(u.tx, u.Target)); err != nil {
		return nil, err
	}
	if u.Target == u.c {
		return nil, game.RefuseOwnUser(bioManipulation)
	}
	victim := u.Target
	if victim == nil {
		victim = game.BookOf(u.tx, key).NewCharacter("A mortal", game.Open, fighting{}.Extra(u.tx, rules.ExtraKinds[0]))
	}
	target, ok := victim.Sheet.(*sheet)
	if !ok {
		return nil, card.Refuse("%s is played under another book, and has no save against psionics. "+
			"Leave `target` out to roll for a mortal.", victim.Label())
	}
	m, err := u.Manipulate(&target.Sheet, rules.Afflictions[slices.Index(manipulations, use)], u.at, u.tx.Dice)
	if err != nil {
		return nil, err
	}
	return []text.Text{manipulationText(u.c, victim, m)}, nil
}

func (u casting) regenerate() ([]text.Text, error) {
	if err := u.Regenerate(u.at); err != nil {
		return nil, err
	}
	return passageLines(u.c, u.Pass(rules.RegenerationCycle, rules.Fighting, u.tx.Dice)), nil
}

func (u casting) reattach() ([]text.Text, error) {
	limb, err := u.Reattach(u.at)
	if short, ok := errors.AsType[rules.ShortError](err); ok {
		return nil, refuseCost(u.c, short, u.morePPEForLimb())
	}
	return []text.Text{reattachText(u.c, limb)}, err
}
