package highlander

import "quickening/rules/effect"

// Build is a ready way of fighting, which stands in for a class.
type Build uint8

// The builds.
const (
	Swordsman Build = iota
	Duellist
	Reaver
	Mystic
	buildCount
)

// BuildRule is what a build gives by level, and what it chooses by default.
type BuildRule struct {
	Name        string   `json:"name"`
	HitDie      int      `json:"hit_die"`
	Quarters    int      `json:"quarters"` // of base attack a level
	Guard       int      `json:"guard"`    // Defense, which also rises by 1 every three levels
	GoodSave    Stat     `json:"good_save"`
	SkillPoints int      `json:"skill_points"`     // a level, before Intelligence
	Skills      []string `json:"skills,omitempty"` // its class skills, the most wanted first

	Modifiers effect.Modifiers `json:"modifiers,omitempty"`

	// What only a new character needs is not stored.
	Scores     Scores `json:"-"` // a full point buy
	Prime      Stat   `json:"-"`
	Weapon     string `json:"-"`
	Armour     string `json:"-"`
	Occupation string `json:"-"`
	Feats      []Feat `json:"-"` // the most wanted first
	ancient    kit    // in place of Armour and Feats, for an ancient Immortal
}

// Builds holds the rules of each Build.
var Builds = [buildCount]BuildRule{
	Swordsman: {
		Name: "swordsman", HitDie: 10, Quarters: 4, Guard: 2, GoodSave: Fortitude, SkillPoints: 3,
		Skills: []string{"Spot", "Intimidate", "Climb", "Jump", "Ride", "Swim", "Knowledge (tactics)"},
		Scores: Scores{16, 14, 14, 10, 14, 10}, Prime: Str, Weapon: "longsword", Occupation: "soldier",
		Feats: []Feat{WeaponFocus, Battlemind, ChargeWeapon, SwordsmanDefense, QuickeningDefense, EnhanceAbility,
			ImprovedCritical, ImprovedDamageThreshold},
	},
	Duellist: {
		Name: "duellist", HitDie: 10, Quarters: 4, Guard: 5, GoodSave: Reflex, SkillPoints: 4,
		Skills: []string{"Tumble", "Spot", "Bluff", "Balance", "Hide", "Move Silently", "Drive", "Escape Artist"},
		Scores: Scores{15, 16, 14, 13, 10, 9}, Prime: Dex, Weapon: "sabre", Occupation: "courtier",
		Feats: []Feat{Battlemind, WeaponFocus, QuickeningDefense, ChargeWeapon, WeaponSpecialization, ImprovedDamageThreshold,
			EnhanceAbility, ImprovedInitiative, SwordsmanDefense, GreatFortitude, ImprovedCritical, Toughness},
		ancient: kit{feats: []Feat{Battlemind, WeaponFocus, QuickeningDefense, ChargeWeapon, WeaponSpecialization,
			ImprovedDamageThreshold, GreatFortitude, ImprovedInitiative, SwordsmanDefense, ImprovedCritical,
			EnhanceAbility, Toughness}},
	},
	Reaver: {
		Name: "reaver", HitDie: 10, Quarters: 3, Guard: 0, GoodSave: Fortitude, SkillPoints: 3,
		Skills: []string{"Intimidate", "Survival", "Climb", "Handle Animal", "Ride", "Swim", "Listen"},
		Scores: Scores{16, 10, 16, 10, 12, 12}, Prime: Str, Weapon: "greataxe", Armour: "mail shirt", Occupation: "hunter",
		Feats: []Feat{Battlemind, GreatFortitude, ChargeWeapon, WeaponSpecialization, ArmourProficiency, Toughness,
			EnhanceAbility, ImprovedDamageThreshold, QuickeningDefense, ImprovedCritical, SpeedOfTheStag},
		ancient: kit{armour: "plate mail", feats: []Feat{Battlemind, ChargeWeapon, ArmourProficiency, WeaponSpecialization,
			ImprovedDamageThreshold, ImprovedInitiative, QuickeningDefense, EnhanceAbility, ImprovedCritical,
			GreatFortitude, Toughness, SpeedOfTheStag}},
	},
	Mystic: {
		Name: "mystic", HitDie: 10, Quarters: 3, Guard: 5, GoodSave: Will, SkillPoints: 5,
		Skills: []string{"Sense Motive", "Spot", "Listen", "Diplomacy", "Concentration", "Knowledge (arcane lore)",
			"Treat Injury", "Research"},
		Scores: Scores{16, 10, 14, 15, 14, 8}, Prime: Str, Weapon: "longsword", Armour: "leather jacket", Occupation: "priest",
		Feats: []Feat{Battlemind, WeaponFocus, ChargeWeapon, WeaponSpecialization, ImprovedDamageThreshold,
			EnhanceAbility, Toughness, GreatFortitude, QuickeningDefense, ImprovedCritical, QuickeningEmpathy},
		ancient: kit{armour: "concealable vest", feats: []Feat{Battlemind, WeaponFocus, ChargeWeapon, WeaponSpecialization,
			ImprovedDamageThreshold, ImprovedInitiative, GreatFortitude, EnhanceAbility, Telekinesis, ArmourProficiency,
			QuickeningDefense, ImprovedCritical, Toughness, QuickeningEmpathy}},
	},
}

// Rule returns what the build gives.
func (b Build) Rule() *BuildRule { return &Builds[b] }

func (b Build) String() string { return b.Rule().Name }

// MarshalText stores a build by name.
func (b Build) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (b *Build) UnmarshalText(text []byte) error { return named(b, buildCount, "build", text) }

// Class returns the rules of the character's build, be it a ready one or the campaign's own.
func (s *Sheet) Class() *BuildRule {
	if s.OwnBuild != nil {
		return s.OwnBuild
	}
	return s.Build.Rule()
}
