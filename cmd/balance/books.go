package main

import (
	"quickening/rules/collective"
	"quickening/rules/duel"
	"quickening/rules/highlander"
	"quickening/rules/infinity"
	"quickening/rules/rifts"
)

// books has each fighting book's lineup, by the book's key.
var books = map[string]func() duel.Lineup{
	"collective":        collective.Lineup,
	"highlander":        immortalsAged(0),
	"highlander-100":    immortalsAged(100),
	"highlander-elders": immortalsAged(400),
	"highlander-900":    immortalsAged(900),
	"highlander-2000":   immortalsAged(2000),
	"infinity":          infinity.Lineup,
	"rifts":             rifts.Lineup,
}

// immortalsAged returns the Highlander lineup at some years, since age brings feats and Power Points.
func immortalsAged(years int) func() duel.Lineup {
	return func() duel.Lineup { return highlander.Lineup(years) }
}
