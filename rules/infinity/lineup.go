package infinity

import (
	"slices"
	"strings"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Ready returns an explorer as a role makes one when nothing else is chosen.
func (role Role) Ready(level int, r *dice.Roller) *Sheet {
	scores, _ := RollScores(role.Best, r)
	s, _ := New(scores, role, level, r)
	s.Follow(role)
	return s
}

// Specimen returns a middling explorer of the default build, the same every time.
func Specimen(level int) *Sheet {
	scores := Scores{Strength: 11, Intelligence: 10, Wisdom: 12, Constitution: 14, Dexterity: 13, Charisma: 10,
		MedicalApp: 9, TechnologyApp: 8, ScienceApp: 7}
	s, _ := New(scores, Roles[0], level, dice.New(1, 1))
	s.Follow(Roles[0])
	return s
}

// Lineup returns the fighting builds and the free weapons, for cmd/balance.
func Lineup() duel.Lineup {
	lineup, roles := duel.Lineup{Levels: []int{1, 5, 10, 15}}, map[string]Role{}
	for _, role := range Roles {
		if role.Purpose == "" {
			lineup.Builds, roles[role.Name] = append(lineup.Builds, role.Name), role
		}
	}
	// The default tries every weapon, and each other build those of the sort that it fights with.
	for i, build := range lineup.Builds {
		for _, w := range slices.Concat(AllGuns(), HandWeapons) {
			role, name := roles[build], build+" with "+strings.ToLower(w.Name)
			hand := &role.Weapon
			if w.IsGun() {
				hand = &role.Gun
			}
			if w.Ordinary() && w.Name != hand.Name && (i == 0 || w.Skill() == role.Skills[0]) {
				*hand = w
				lineup.Kits, roles[name] = append(lineup.Kits, name), role
			}
		}
	}
	lineup.Duel = func(level int, a, b string, r *dice.Roller) duel.Combat {
		return &Combat{Sheets: []*Sheet{roles[a].Ready(level, r), roles[b].Ready(level, r)}}
	}
	return lineup
}
