package highlander

import (
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Lineup returns the builds and the blades of Immortals of some years, for cmd/balance to measure.
func Lineup(years int) duel.Lineup {
	l := duel.Lineup{Levels: []int{1, 5, 10, 15}}
	for _, build := range Builds {
		l.Builds = append(l.Builds, build.Name)
	}
	for _, w := range Weapons[1:] {
		if w.ForDuels() {
			l.Kits = append(l.Kits, w.Name)
		}
	}
	ready := func(level int, name string, r *dice.Roller) *Sheet {
		d := Design{Nature: Immortal, Level: level, BodyAge: 30, Years: years, Weapon: name}
		if i := slices.Index(l.Builds, name); i >= 0 {
			d.Build, d.Weapon = Build(i), ""
		}
		s, _ := New(d, r)
		return s
	}
	l.Duel = func(level int, a, b string, r *dice.Roller) duel.Combat {
		return &Combat{Sheets: []*Sheet{ready(level, a, r), ready(level, b, r)}}
	}
	return l
}
