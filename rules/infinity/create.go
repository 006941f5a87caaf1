package infinity

import (
	"math"
	"slices"

	"quickening/rules/dice"
	"quickening/rules/effect"
)

// Role is a ready way to fill a sheet. The book has one class, so a role only
// makes the choices that a player leaves open.
type Role struct {
	Name        string
	Purpose     string    // what it is for, if that is not fighting
	Best        []Ability // where the best rolls go
	Skills      []Skill   // bought in turn
	Armor       Armor
	Shield      bool
	Weapon, Gun Weapon
}

// Roles lists the ready roles. The first is the default. Those with no Purpose
// are tuned to be an even match for it; docs/infinity.md has the figures.
var Roles = []Role{
	{
		Name: "scout", Best: []Ability{Constitution, Dexterity, Wisdom, Strength},
		Skills: []Skill{RangedCombat, Survival, RangedCombat, Medical, SenseTrap, "Perception", "Stealth"},
		Armor:  BallisticVest, Weapon: machete, Gun: lightRifle,
	},
	{
		Name: "soldier", Best: []Ability{Constitution, Dexterity, Strength, Wisdom},
		Skills: []Skill{RangedCombat, HandToHand, RangedCombat, Medical, SenseTrap, Athletics},
		Armor:  BallisticVest, Weapon: knife, Gun: lightPistol.Automatic(),
	},
	{
		Name: "brawler", Best: []Ability{Constitution, Strength, Dexterity, Charisma},
		Skills: []Skill{HandToHand, Athletics, HandToHand, Medical, HandToHand, SenseTrap, "Intimidation"},
		Armor:  BallisticVest, Shield: true, Weapon: sword,
	},
	{
		Name: "medic", Purpose: "healing", Best: []Ability{MedicalApp, Constitution, Dexterity, Wisdom},
		Skills: []Skill{Medical, RangedCombat, "Insight", Survival, "Nature"},
		Armor:  HeavyClothes, Weapon: knife, Gun: mediumPistol,
	},
	{
		Name: "engineer", Purpose: "machines and locks",
		Best:   []Ability{TechnologyApp, Constitution, Dexterity, Intelligence},
		Skills: []Skill{Technology, RangedCombat, "Pilot Vehicle", SenseTrap, "Sleight of Hand"},
		Armor:  Leather, Weapon: club, Gun: mediumPistol,
	},
	{
		Name: "scholar", Purpose: "knowledge", Best: []Ability{Intelligence, Constitution, ScienceApp, Dexterity},
		Skills: []Skill{Science, "History", "Investigation", RangedCombat, "Paranormal"},
		Armor:  HeavyClothes, Weapon: knife, Gun: lightPistol,
	},
	{
		Name: "envoy", Purpose: "talk", Best: []Ability{Charisma, Constitution, Wisdom, Dexterity},
		Skills: []Skill{"Persuasion", "Insight", "Deception", RangedCombat, "Performance"},
		Armor:  HeavyClothes, Weapon: knife, Gun: lightPistol,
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
	s := &Sheet{Scores: scores, Outfit: Outfit{Armor: role.Armor}, Shield: role.Shield, Weapon: role.Weapon, Gun: role.Gun}
	s.Specialise(role.Skills[0])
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
	if role.Purpose == "" {
		s.harden(role)
	}
	s.trainInTurn(role.Skills)
}

// trainInTurn spends every point on the skills, a rank at a time.
func (s *Sheet) trainInTurn(skills []Skill) {
	for i := 0; s.Points > 0; i++ {
		if s.Train(skills[i%len(skills)], 1) != nil {
			return
		}
	}
}

// hardiness is the power to which a shortfall in damage is raised to give the
// hit points that make up for it. It is above 1 because hit points past the
// first hit count for less. It was found by simulation.
const hardiness = 1.3

// harden makes up for weapons that are lighter than the best ordinary one. It
// buys Constitution with the points that the role would have spent on skills
// other than its first.
func (s *Sheet) harden(role Role) {
	relied := *s.mainWeapon(role.Skills[0])
	relied.Damage = relied.Damage.Add(s.FinesseBonus(&relied))
	// Constitution above what a good roll and the free raises give was bought for this purpose before.
	const goodRoll = 16
	unhardened := *s
	unhardened.SetScore(Constitution, min(s.Scores.Constitution, goodRoll+s.Level/3))
	wanted := float64(unhardened.MaxHP) * math.Pow(ordinaryFirepower/max(1, relied.firepower()), hardiness)
	trained := *s
	trained.Skills = nil
	trained.trainInTurn(role.Skills)
	main := role.Skills[0]
	for float64(s.MaxHP)+float64(len(s.HitDice))/2 < wanted {
		by := 1
		for Modifier(s.Scores.Constitution+by) == Modifier(s.Scores.Constitution) {
			by++
		}
		if s.Points-s.RaiseCost(by) < trained.Rank(main) || s.Raise(Constitution, by) != nil {
			break
		}
	}
	if s.Train(main, trained.Rank(main)) == nil {
		s.trainInTurn(slices.DeleteFunc(slices.Clone(role.Skills), func(k Skill) bool { return k == main }))
	}
}

// firepower is the mean damage of a round in which every attack hits, with the
// rounds spent reloading counted in.
func (w *Weapon) firepower() float64 {
	if !w.IsGun() {
		return effect.Mean(w.Damage)
	}
	hits, spent := float64(w.Shots()), w.Shots()
	if w.Action == BurstOnly {
		hits = effect.Mean(dice.D(1, BurstHitDie))
		spent, _ = w.Burst()
	}
	rounds := float64(w.Capacity) / float64(spent)
	return hits * effect.Mean(w.Damage) * rounds / (rounds + 1)
}

// ordinaryFirepower is that of the best weapon that a player may take without a GM's say.
var ordinaryFirepower = lightRifle.firepower()

// Ordinary reports whether a player may take w without a GM's say. Dice that
// can total less than 0 never are, since they deal more than their mean suggests.
func (w *Weapon) Ordinary() bool {
	return w.firepower() <= ordinaryFirepower && w.Damage.Count+w.Damage.Plus >= 0 && !w.Energy && w.Modifiers == nil
}
