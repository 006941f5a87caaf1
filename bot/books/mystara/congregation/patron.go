package congregation

import (
	"cmp"
	"errors"
	"slices"

	"quickening/bot/books/mystara/faith"
	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	rules "quickening/rules/mystara"
)

// Station is the options that place a patron among the Immortals.
type Station struct {
	Rank      string `choices:"Initiate,Temporal,Celestial,Empyreal,Eternal,Hierarch" help:"Their rank, at its first level; a new patron is an Initiate if left out"`
	Level     int    `min:"1" max:"36" help:"Their level as an Immortal, six to a rank"`
	HomePlane string `is:"ask" max:"80" help:"The name of their home plane"`
	TP        int    `is:"gm" min:"1" max:"1000000" help:"GM: their temporary power each year; 100 a level if left out"`
}

// Apply makes a character a patron of this station, keeping what it leaves out.
func (s Station) Apply(tx *engine.Tx, c *game.Character) (faith.Patron, error) {
	p, already := faith.PatronOf(tx, c)
	if !already {
		p = faith.Ordain(tx, c, 1, "")
	}
	standing := p.Standing
	standing.Level = cmp.Or(s.Level, standing.Level)
	if rank := rules.RankOf(standing.Level); s.Rank != "" && s.Rank != rank.Name {
		if s.Level != 0 {
			return p, errors.Join(game.ErrLevelSettled,
				card.Refuse("Level %d is of %s rank, not %s. Give `rank` or `level` alone.", s.Level, rank.Name, s.Rank))
		}
		standing.Level = rules.Ranks[slices.IndexFunc(rules.Ranks[:],
			func(r rules.Rank) bool { return r.Name == s.Rank })].FirstLevel
	}
	home, err := p.ReadPlane(tx, cmp.Or(s.HomePlane, standing.HomePlane, "the Realm of "+c.Name))
	if err != nil {
		return p, err
	}
	if home == "" {
		return p, card.Refuse("A home plane lies beyond the Prime. Give it a name of its own.")
	}
	standing.HomePlane, standing.FullTP = home, cmp.Or(s.TP, standing.FullTP)
	p.Save(tx)
	return p, nil
}

// Describe says where a patron stands.
func Describe(p faith.Patron) text.Text {
	return "Patron, " + p.Rank() + " · " + text.Number(p.Standing.TP()) + "/" + text.Number(p.Standing.YearlyTP()) +
		" TP · home plane: " + text.Escape(cmp.Or(p.Standing.HomePlane, "none"))
}

// Ordain is [Station.Apply] with the lines that tell of it.
func (s Station) Ordain(tx *engine.Tx, c *game.Character) ([]text.Text, error) {
	p, err := s.Apply(tx, c)
	if err != nil {
		return nil, err
	}
	return []text.Text{"**" + c.Label() + "** is a patron, and can be worshipped: `/congregation found`.",
		c.Veiled(Describe(p), "")}, nil
}

type patronArgs struct {
	Character game.Mine `is:"required" help:"Who; their own book's levels stay as they are"`
	Station
}

func patron(tx *engine.Tx, a patronArgs) error {
	c, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	if err := c.InPlay(); err != nil {
		return err
	}
	lines, err := a.Ordain(tx, c)
	c.Tell(tx, engine.TopicCharacter, card.Say(lines...))
	return err
}
