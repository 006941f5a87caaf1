// Package infinity holds the rules of Project Infinity: explorers of alternate
// Earths, their skills, guns and wounds, and the weather that wears them down.
package infinity

// Ability names one of the nine scores.
type Ability string

// The abilities, in the book's order. The last three are aptitudes.
const (
	Strength      Ability = "Strength"
	Intelligence  Ability = "Intelligence"
	Wisdom        Ability = "Wisdom"
	Constitution  Ability = "Constitution"
	Dexterity     Ability = "Dexterity"
	Charisma      Ability = "Charisma"
	MedicalApp    Ability = "Medical App"
	TechnologyApp Ability = "Technology App"
	ScienceApp    Ability = "Science App"
)

// Abilities lists the nine in the book's order.
var Abilities = [...]Ability{
	Strength, Intelligence, Wisdom, Constitution, Dexterity, Charisma, MedicalApp, TechnologyApp, ScienceApp,
}

// MaxScore is the end of the modifier table.
const MaxScore = 30

// Scores are the nine ability scores.
type Scores struct {
	Strength      int `json:"strength"`
	Intelligence  int `json:"intelligence"`
	Wisdom        int `json:"wisdom"`
	Constitution  int `json:"constitution"`
	Dexterity     int `json:"dexterity"`
	Charisma      int `json:"charisma"`
	MedicalApp    int `json:"medical_app"`
	TechnologyApp int `json:"technology_app"`
	ScienceApp    int `json:"science_app"`
}

// Of returns the place of one of Abilities.
func (s *Scores) Of(a Ability) *int {
	switch a {
	case Strength:
		return &s.Strength
	case Intelligence:
		return &s.Intelligence
	case Wisdom:
		return &s.Wisdom
	case Constitution:
		return &s.Constitution
	case Dexterity:
		return &s.Dexterity
	case Charisma:
		return &s.Charisma
	case MedicalApp:
		return &s.MedicalApp
	case TechnologyApp:
		return &s.TechnologyApp
	default:
		return &s.ScienceApp
	}
}

// Modifier reads the book's table, which is kinder than d20's at 3, 5, 7 and 9.
func Modifier(score int) int {
	switch {
	case score <= 1:
		return -5
	case score <= 10:
		return (score+1)/2 - 5
	default:
		return score/2 - 5
	}
}

// Score returns an ability as it stands, less any Constitution lost to hardship.
func (s *Sheet) Score(a Ability) int {
	if a == Constitution {
		return s.con()
	}
	return *s.Scores.Of(a)
}

func (s *Sheet) con() int { return max(0, s.Scores.Constitution-s.Exposure.Con-s.Privation.Con) }

// SetScore changes a score, and the hit points that follow from it.
func (s *Sheet) SetScore(a Ability, score int) {
	before := s.rolledHP()
	*s.Scores.Of(a) = score
	s.SetMaxHP(s.MaxHP + s.rolledHP() - before)
}
