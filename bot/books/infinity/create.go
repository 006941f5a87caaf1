package infinity

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/infinity"
)

type origin struct{ homeworld, era string }

// origins are for explorers whose players name none.
var origins = []origin{
	{"Airship Britain", "1891"}, {"Unfallen Rome", "1974"}, {"The Hanseatic Americas", "1928"},
	{"Imperial Mali", "2003"}, {"Drowned Europe", "2041"}, {"An Earth much like ours", "2010"},
}

type createArgs struct {
	game.Creation
	Build     roleName   `is:"ask" help:"Fills in whatever you leave open; scout if left out"`
	Homeworld string     `max:"60" help:"The Earth that they come from"`
	Era       string     `max:"60" help:"When they left it"`
	Level     int        `min:"1" max:"20" help:"Their level; 1 if left out"`
	Best      string     `max:"300" help:"Where the best rolls go, in order: dex, con, tech"`
	Abilities string     `max:"500" help:"Nine scores in place of rolling: Str Int Wis Con Dex Cha Medical Technology Science"`
	Skills    string     `max:"500" help:"Bought in order while points last: stealth 2, medical 1. Or none, to spend them later"`
	Armor     armorName  `help:"What they wear, or none"`
	Shield    *bool      `help:"Whether they carry a shield"`
	Weapon    weaponName `max:"80" help:"A hand weapon from the list, or a name and its dice: Sabre 1d8"`
	Gun       gunName    `max:"80" help:"A gun from the list, a name and its dice, or none"`
}

func create(tx *engine.Tx, a createArgs) error {
	s := &sheet{}
	c, err := a.Begin(tx, game.BookOf(tx, key), s)
	if err != nil {
		return err
	}
	role, err := pickRole(cmp.Or(string(a.Build), rules.Roles[0].Name))
	if err != nil {
		return err
	}
	scores, rolled, err := a.scores(tx, role)
	if err != nil {
		return err
	}
	made, gains := rules.New(scores, role, max(1, a.Level), tx.Dice)
	s.Sheet = *made
	s.Homeworld, s.Era = a.origin(tx)
	if err := a.equip(tx, s); err != nil {
		return err
	}
	shortfall, err := a.train(s, role)
	if err != nil {
		return err
	}
	mighty := !s.ordinaryKit() && !tx.GM
	if mighty {
		c.PendingIn = tx.Where // even where other characters need no approval
	}
	return c.Introduce(tx, "`/check` rolls a skill, `/power list` shows what an explorer can do, "+
		"and `/challenge` starts a fight.", slices.Concat(
		[]text.Text{text.Dotted(text.Format("Level %d %s", s.Level, role.Name), s.origin(),
			text.Format("**%d HP**", s.MaxHP))},
		s.build(), []text.Text{s.finesseNote(), s.fitness(role, mighty), shortfall, s.unspent(),
			"-# " + text.Dotted(rolled, s.firstRolls(gains))},
	)...)
}

func (a createArgs) origin(tx *engine.Tx) (homeworld, era string) {
	from := origin{"Earth", "the present day"}
	if a.Homeworld == "" && a.Era == "" {
		from = origins[tx.Dice.Pick(len(origins))]
	}
	return cmp.Or(a.Homeworld, from.homeworld), cmp.Or(a.Era, from.era)
}

// scores reads or rolls the scores, and says which.
func (a createArgs) scores(tx *engine.Tx, role rules.Role) (rules.Scores, text.Text, error) {
	if a.Abilities != "" && a.Best != "" {
		return rules.Scores{}, "", card.Refuse("`best` places rolled scores, and `abilities` replaces the roll. " +
			"Give one or the other.")
	}
	if a.Abilities != "" {
		scores, err := parseScores(a.Abilities)
		return scores, "Scores chosen", err
	}
	best, err := parseAbilities(a.Best)
	scores, rolls := rules.RollScores(append(best, role.Best...), tx.Dice)
	return scores, text.Format("Scores on %s: %s", rules.ScoreDice, numbers(rolls)), err
}

func (a createArgs) equip(tx *engine.Tx, s *sheet) error {
	if a.Shield != nil {
		s.Shield = *a.Shield
	}
	given := func(typed string, set func(*engine.Tx, string) error) error {
		if typed == "" {
			return nil
		}
		return set(tx, typed)
	}
	return cmp.Or(given(string(a.Armor), s.setArmor), given(string(a.Weapon), s.setWeapon),
		given(string(a.Gun), s.setGun))
}

// ordinaryKit reports whether a player may start with the explorer's gear without a GM's say.
func (s *sheet) ordinaryKit() bool {
	return s.Weapon.Ordinary() && s.Gun.Ordinary() && s.ArmorModifiers == nil
}

// finesseNote says where a new explorer's finesse comes from.
func (s *sheet) finesseNote() text.Text {
	return text.If(s.Finesse != "", "-# One who relies on a light weapon has learned finesse with it. "+
		"It adds nothing to a heavier one.")
}

// fitness warns of a new explorer who would be no even match for the default.
func (s *sheet) fitness(role rules.Role, mighty bool) text.Text {
	switch {
	case mighty:
		return "⚠️ That kit is beyond the ordinary, so it needs a GM's approval. " +
			"Until then `/character edit` can change it."
	case role.Purpose != "":
		return text.Format("-# This build is %s. The scout, soldier and brawler are fighters.", purposeText(role))
	case !s.Gun.IsGun() && s.Rank(rules.RangedCombat) > s.Rank(rules.HandToHand):
		return "-# This explorer is trained for a gun, and is not meant for duels without one. " +
			"The brawler fights hand to hand."
	}
	return ""
}

// train spends the points. They are rolled after the player has chosen, so a
// list that costs too much is cut short: a refusal would be a free reroll.
func (a createArgs) train(s *sheet, role rules.Role) (shortfall text.Text, err error) {
	if a.Skills == "" {
		s.Specialise(role.Skills[0])
		s.Follow(role)
		return "", nil
	}
	wanted, err := parseSkills(a.Skills)
	if err != nil {
		return "", err
	}
	var unpaid []text.Text
	for _, t := range wanted {
		ranks := min(t.Rank, s.Points)
		if err := s.Train(t.Skill, ranks); err != nil {
			return "", err
		}
		if ranks < t.Rank {
			unpaid = append(unpaid, text.Format("%s in %s", text.Count(t.Rank-ranks, "rank"), t.Skill))
		}
	}
	s.Specialise(role.Skills[0])
	return text.If(unpaid != nil, "The points ran out before "+text.List(unpaid, "and")+"."), nil
}

func (s *sheet) firstRolls(gains []rules.Advance) text.Text {
	points := text.Names(gains, func(g rules.Advance) string { return strconv.Itoa(g.Points.Total) })
	return text.Format("Hit dice on d%d: %s · Character points: %s", rules.HitDie, numbers(s.HitDice),
		strings.Join(points, " + "))
}

func numbers(ns []int) string { return strings.Join(text.Names(ns, strconv.Itoa), ", ") }
