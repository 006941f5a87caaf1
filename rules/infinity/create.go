package infinity

import (
	"slices"

	"quickening/rules/dice"
)

// Role is a ready way to fill a sheet. The book has one class, so a role only
// makes the choices that a player leaves open.
type Role struct {
	Name        string
	Best        []Ability // where the best rolls go
	Skills      []Skill   // bought in turn
	Armor       Armor
	Weapon, Gun Weapon
}

// Roles lists the ready roles. The first is the default.
var Roles = []Role{
	{
		"scout", []Ability{Constitution, Dexterity, Wisdom, Strength},
		[]Skill{RangedCombat, Survival, SenseTrap, Medical, "Perception", "Stealth"}, Leather, machete, heavyPistol,
	},
	{
		"soldier", []Ability{Dexterity, Constitution, Strength, Wisdom},
		[]Skill{RangedCombat, HandToHand, RangedCombat, "Athletics", SenseTrap}, BallisticVest, knife, submachinegun,
	},
	{
		"brawler", []Ability{Strength, Constitution, Dexterity, Charisma},
		[]Skill{HandToHand, "Athletics", HandToHand, "Intimidation", "Endurance"}, ChainMail, sword, Weapon{},
	},
	{
		"medic", []Ability{MedicalApp, Constitution, Dexterity, Wisdom},
		[]Skill{Medical, RangedCombat, "Insight", Survival, "Nature"}, HeavyClothes, knife, mediumPistol,
	},
	{
		"engineer", []Ability{TechnologyApp, Constitution, Dexterity, Intelligence},
		[]Skill{Technology, RangedCombat, "Pilot Vehicle", SenseTrap, "Sleight of Hand"}, Leather, club, mediumPistol,
	},
	{
		"scholar", []Ability{Intelligence, Constitution, ScienceApp, Dexterity},
		[]Skill{Science, "History", "Investigation", RangedCombat, "Paranormal"}, HeavyClothes, knife, lightPistol,
	},
	{
		"envoy", []Ability{Charisma, Constitution, Wisdom, Dexterity},
		[]Skill{"Persuasion", "Insight", "Deception", RangedCombat, "Performance"}, HeavyClothes, knife, lightPistol,
	},
}

// ScoreDice are rolled for each score.
var ScoreDice = dice.D(3, 6)

// RollScores rolls nine scores. The best go to the given abilities in turn, and
// the rest to the others in the book's order. It returns the rolls as they fell.
func RollScores(best []Ability, r *dice.Roller) (Scores, []int) {
	rolls := make([]int, len(Abilities))
	for i := range rolls {
		rolls[i] = r.Roll(ScoreDice).Total
	}
	var scores Scores
	left := slices.Sorted(slices.Values(rolls))
	for _, a := range slices.Concat(best, Abilities[:]) {
		if score := scores.Of(a); *score == 0 {
			*score, left = left[len(left)-1], left[:len(left)-1]
		}
	}
	return scores, rolls
}

// New makes an explorer of a level from 1 to MaxLevel, with a role's kit and
// every point unspent.
func New(scores Scores, role Role, level int, r *dice.Roller) (*Sheet, []Advance) {
	s := &Sheet{Scores: scores, Armor: role.Armor, Weapon: role.Weapon, Gun: role.Gun}
	gains := make([]Advance, level)
	for i := range gains {
		gains[i] = s.LevelUp(r)
	}
	return s, gains
}

// Follow spends every unspent point as a role would.
func (s *Sheet) Follow(role Role) {
	for _, a := range role.Best {
		by := min(s.Raises, MaxScore-*s.Scores.Of(a))
		s.Raises -= by
		s.SetScore(a, *s.Scores.Of(a)+by)
	}
	for i := 0; s.Points > 0; i++ {
		if s.Train(role.Skills[i%len(role.Skills)], 1) != nil {
			return
		}
	}
}

// Extra is a kind of nameless combatant.
type Extra struct {
	Name         string
	level, skill int
	armor        Armor
	weapon, gun  Weapon
	shield       bool
}

// Extras lists the kinds, from the weakest.
var Extras = []Extra{
	{Name: "bystander", level: 1, weapon: fist},
	{Name: "thug", level: 1, skill: 1, armor: HeavyClothes, weapon: club},
	{Name: "gunman", level: 1, skill: 2, weapon: knife, gun: mediumPistol},
	{Name: "warrior", level: 2, skill: 2, armor: Leather, weapon: spear, shield: true},
	{Name: "rifleman", level: 2, skill: 3, armor: HeavyClothes, weapon: knife, gun: lightRifle},
	{Name: "knight", level: 3, skill: 4, armor: ChainMail, weapon: sword, shield: true},
	{Name: "trooper", level: 3, skill: 3, armor: BallisticVest, weapon: knife, gun: submachinegun},
	{Name: "gunner", level: 3, skill: 3, armor: BallisticVest, weapon: knife, gun: machineGun},
}

// Sheet returns a fresh sheet for an extra: average scores and hit dice.
func (e Extra) Sheet() *Sheet {
	const averageScore, averageDie = 10, 5
	s := &Sheet{
		Level: e.level, XP: Levels[e.level-1].XP, HitDice: slices.Repeat([]int{averageDie}, e.level),
		Skills: []Training{{HandToHand, e.skill}, {RangedCombat, e.skill}},
		Armor:  e.armor, Shield: e.shield, Weapon: e.weapon, Gun: e.gun,
	}
	for _, a := range Abilities {
		*s.Scores.Of(a) = averageScore
	}
	s.SetMaxHP(s.rolledHP())
	return s
}
