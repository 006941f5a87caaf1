package highlander

import (
	"cmp"
	"slices"

	"quickening/rules/dice"
)

// Design is the choices behind a new character.
type Design struct {
	Nature    Nature
	Build     Build
	OwnBuild  *BuildRule // in place of Build
	Level     int
	BodyAge   int
	Years     int
	Scores    Scores  // zero for the build's own
	Resonance int     // zero to roll it
	Weapon    string  // one of Weapons; "" for the build's own
	OwnWeapon *Weapon // in place of Weapon
	ByHand    bool    // choose no feat, skill or occupation
}

// Birth is what was rolled for a new character.
type Birth struct {
	Resonance dice.Roll // has no faces unless it was rolled
	HitDice   dice.Roll // those after the first, which is full
}

// OpenSlots is how many feats are left for the player of a ready character to choose.
const OpenSlots = 2

// New makes a character, and what d leaves open is rolled or taken from the build.
func New(d Design, r *dice.Roller) (*Sheet, Birth) {
	build := cmp.Or(d.OwnBuild, d.Build.Rule())
	if d.Weapon == "" {
		d.Weapon = build.Weapon
	}
	s := &Sheet{
		Nature: d.Nature, Build: d.Build, OwnBuild: d.OwnBuild, Level: d.Level, Scores: d.Scores, BodyAge: d.BodyAge,
		Weapon: WeaponNamed(d.Weapon), ActionPoints: actionPoints(d.Level), ScorePoints: d.Level / 4,
	}
	if d.OwnWeapon != nil {
		s.Weapon = *d.OwnWeapon
	}
	var birth Birth
	if s.Immortal() {
		s.Years, s.Resonance = d.Years, d.Resonance
		if d.Resonance == 0 {
			birth.Resonance = RollResonance(d.Level, d.Years, r)
			s.Resonance = birth.Resonance.Total
		}
	}
	k := kitFor(build, &d, s.QL() >= AncientQL)
	s.Armour = ArmourNamed(k.armour)
	birth.HitDice = r.Roll(dice.D(d.Level-1, build.HitDie))
	s.HitDice = build.HitDie + birth.HitDice.Total
	if d.Scores == (Scores{}) {
		s.Scores = build.Scores
		if !d.ByHand {
			s.Scores[build.Prime] += s.ScorePoints
			s.ScorePoints = 0
		}
	}
	s.SkillPoints = s.skillPointsALevel() * (d.Level + 3)
	if !d.ByHand {
		s.outfit(build, k)
	}
	return s, birth
}

// AncientQL is the Quickening Level from which a new character gets an ancient's kit. A charged
// blade then has a second die, which favours the swordsman, who lands the most blows.
const AncientQL = 8

// kit is what a new character is given, so that no choice of build or blade decides a duel.
type kit struct {
	armour     string
	occupation string
	feats      []Feat // the most wanted first
}

// kitFor returns the kit of a build. A weapon that is chosen in place of the build's own
// brings its occupation, its armour unless the build has some, and its feats for the swordsman.
func kitFor(build *BuildRule, d *Design, ancient bool) kit {
	k := kit{build.Armour, build.Occupation, build.Feats}
	if ancient && build.ancient.feats != nil {
		k.armour, k.feats = build.ancient.armour, build.ancient.feats
	}
	if d.OwnWeapon != nil || d.Weapon == build.Weapon {
		return k
	}
	blade := kitOf(WeaponNamed(d.Weapon), ancient)
	k.armour, k.occupation = cmp.Or(k.armour, blade.armour), cmp.Or(blade.occupation, k.occupation)
	if blade.feats != nil && build == Swordsman.Rule() {
		k.feats = blade.feats
	}
	return k
}

func kitOf(w Weapon, ancient bool) kit {
	switch {
	case w.TwoHanded && ancient:
		return kit{armour: "leather jacket", feats: []Feat{Battlemind, ChargeWeapon, WeaponFocus, ImprovedDamageThreshold,
			SwordsmanDefense, QuickeningDefense, ImprovedInitiative, WeaponSpecialization, EnhanceAbility, ImprovedCritical}}
	case w.TwoHanded:
		k := kit{feats: []Feat{Battlemind, ChargeWeapon, ImprovedDamageThreshold, WeaponFocus, SwordsmanDefense,
			QuickeningDefense, EnhanceAbility, ImprovedCritical}}
		if !w.Exotic {
			k.armour = "leather jacket"
		}
		return k
	case w.Name == "knife":
		return kit{armour: "concealable vest", occupation: "detective", feats: []Feat{WeaponFocus, Battlemind,
			ChargeWeapon, WeaponSpecialization, QuickeningDefense, EnhanceAbility, IronWill, ImprovedCritical}}
	case w.Light && !w.Bare():
		return kit{armour: "leather jacket"}
	}
	return kit{}
}

// outfit makes the build's usual choices, and leaves a few to the player.
func (s *Sheet) outfit(build *BuildRule, k kit) {
	s.Live(k.occupation)
	if s.Weapon.Exotic {
		s.Grant(ExoticProficiency)
	}
	for _, f := range k.feats {
		if s.FreeSlots() > OpenSlots && s.Qualifies(f) {
			s.Grant(f)
		}
	}
	for _, skill := range build.Skills {
		if _, most := s.RankTerms(skill); s.SkillPoints >= 2*most {
			s.SetRanks(skill, most)
			s.SkillPoints -= most
		}
	}
}

// RollScores rolls 4d6 for each ability and keeps the best three.
func RollScores(r *dice.Roller) (scores Scores, rolls [6]dice.Roll) {
	for i := range scores {
		rolls[i] = r.Roll(dice.D(4, 6))
		scores[i] = rolls[i].Total - slices.Min(rolls[i].Faces)
	}
	return scores, rolls
}

// ExtraKind is a kind of nameless mortal foe.
type ExtraKind struct {
	Name, Weapon     string
	Level, HitPoints int
}

// Extras lists the kinds of nameless foe.
var Extras = [...]ExtraKind{
	{"thug", "club", 1, 7},
	{"gunman", "pistol", 2, 11},
	{"swordsman", "longsword", 3, 17},
	{"soldier", "rifle", 4, 22},
	{"hunter", "greataxe", 6, 33},
}

// Sheet returns a fresh sheet for the kind.
func (k ExtraKind) Sheet() *Sheet {
	weapon := WeaponNamed(k.Weapon)
	weapon.Exotic, weapon.Slow, weapon.Defense, weapon.Modifiers = false, false, 0, nil // its numbers allow for the weapon
	return &Sheet{
		Nature: Mortal, Build: Reaver, Level: k.Level, Scores: Scores{13, 13, 11, 10, 10, 10},
		BodyAge: 30, HitDice: k.HitPoints, Weapon: weapon,
	}
}
