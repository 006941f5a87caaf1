package rifts

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

// mike is the book's example: 50 M.D.C. and no bonus to anything.
func mike() *Sheet {
	return &Sheet{
		Attributes: Attributes{10, 12, 10, 10, 10, 10, 10, 10}, Alignment: Scrupulous, Level: 1,
		Weapon: Weapon{Name: "Sword", Kind: Sword, Damage: dice.D(1, 20)},
		MaxMDC: 50, MDC: 50, MaxPPE: 40, PPE: 40,
	}
}

func asJSON[T any](t require.TestingT, v T) string {
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

func TestExperienceTable(t *testing.T) {
	tops := []int{3000, 5000, 10000, 20000, 30000, 50000, 80000, 120000, 170000, 230000, 300000, 380000, 470000, 600000}
	for i, top := range tops {
		require.Equal(t, i+1, LevelFor(top))
		require.Equal(t, i+2, LevelFor(top+1))
	}
	require.Equal(t, 1, LevelFor(0))
	require.Equal(t, 15, LevelFor(5_000_000))
}

func TestLevelsAreRolledAndNeverLost(t *testing.T) {
	s := mike()
	require.Len(t, s.GainXP(5001, dice.Fixed(4, 1, 2, 3, 6, 6, 6, 6)), 2)
	require.Equal(t, []int{3, 60, 60, 64, 64}, []int{s.Level, s.MaxMDC, s.MDC, s.MaxPPE, s.PPE})
	require.Empty(t, s.GainXP(-9000, dice.Fixed()))
	require.Equal(t, []int{3, 0}, []int{s.Level, s.XP})
	require.NoError(t, s.Validate())
}

func TestLowerTo(t *testing.T) {
	s := mike()
	s.Level, s.XP = 4, 15_000
	require.NoError(t, s.learnFirstSkills(CommonSkills()[:16], CommonSkills()[16:18]))
	s.LowerTo(2)
	require.Equal(t, []int{3001, 43, 19, 14}, []int{s.XP, s.MaxMDC, s.MaxPPE, len(s.Skills)})
	require.NoError(t, s.Validate())
}

func TestExceptionalAttributes(t *testing.T) {
	for want, faces := range map[int][]int{15: {5, 5, 5}, 19: {5, 5, 6, 3}, 30: {6, 6, 6, 6, 6}} {
		r := dice.Fixed(append(faces, 1)...)
		require.Equal(t, want, rollAttribute(r))
		require.Len(t, r.Unused(), 1)
	}
	for score, want := range map[int]int{15: 0, 16: 1, 17: 1, 18: 2, 30: 8, 48: 8} {
		require.Equal(t, want, attributeBonus(score), score)
	}
}

func TestBasicTraining(t *testing.T) {
	for level, want := range map[int]Training{
		1: {2, 0, 0, 0}, 2: {2, 0, 2, 2}, 3: {2, 0, 2, 2}, 4: {3, 0, 2, 2}, 5: {3, 1, 2, 2}, 8: {3, 1, 2, 2},
		9: {4, 1, 2, 2}, 11: {4, 1, 2, 2}, 12: {4, 2, 2, 2}, 14: {4, 2, 2, 2}, 15: {5, 2, 2, 2},
	} {
		s := mike()
		s.Level = level
		require.Equal(t, want, s.Totals(), level)
	}
	s := mike()
	s.Attributes[PP], s.Training = 20, Training{1, 1, 2, 0}
	require.Equal(t, Training{3, 4, 5, 3}, s.Totals())
}

func TestNewFromNothing(t *testing.T) {
	r := dice.New(1, 2)
	for i := range 150 {
		level := i%MaxLevel + 1
		s, origin, err := New(Draft{Year: 2400, Level: level}, r)
		require.NoError(t, err)
		require.GreaterOrEqual(t, s.Attributes[ME], 12)
		require.Equal(t, level, s.Level)
		require.Len(t, origin.Advances, level-1)
		require.Greater(t, s.Age(2400), s.ApparentAge)
		var back Sheet
		require.NoError(t, json.Unmarshal([]byte(asJSON(t, s)), &back))
		require.Equal(t, s, &back)
	}
}

func TestNewByHand(t *testing.T) {
	d := Draft{Year: 2400, Age: 400, ApparentAge: 30, Attributes: Attributes{10, 12, 10, 10, 10, 14, 10, 10}}
	s, _, err := New(d, dice.Fixed(6, 1, 2, 3, 4, 5))
	require.NoError(t, err)
	require.Equal(t, []int{50, 15, 2000}, []int{s.MaxMDC, s.MaxPPE, s.Born})

	for want, change := range map[string]func(*Draft){
		"ME of 12":     func(d *Draft) { d.Attributes[ME] = 11 },
		"Juicer":       func(d *Draft) { d.OCC = "Mega-JUICER" },
		"only 20":      func(d *Draft) { d.Age = 20 },
		"from 1 to 15": func(d *Draft) { d.Level = 16 },
		"allows 12":    func(d *Draft) { d.Related = CommonSkills()[:13] },
		"allows 10":    func(d *Draft) { d.Secondary = CommonSkills()[:11] },
		"twice":        func(d *Draft) { d.Proficiency = "sword" },
	} {
		bad := d
		change(&bad)
		_, _, err := New(bad, dice.Fixed())
		require.ErrorContains(t, err, want)
	}
}

func TestValidate(t *testing.T) {
	require.NoError(t, mike().Validate())
	for want, spoil := range map[string]func(*Sheet){
		"maximum MDC":    func(s *Sheet) { s.MaxMDC = 0 },
		"MDC must":       func(s *Sheet) { s.MDC = 51 },
		"neck":           func(s *Sheet) { s.Neck = 25 },
		"PPE must":       func(s *Sheet) { s.PPE = -1 },
		"from 2 to 15":   func(s *Sheet) { s.XP = 3001 },
		"alignment":      func(s *Sheet) { s.Alignment = "lawful" },
		"kind of weapon": func(s *Sheet) { s.Weapon.Kind = "" },
		"damage dice":    func(s *Sheet) { s.Weapon.Damage.Count = 0 },
		"attacks":        func(s *Sheet) { s.Training.Attacks = -2 },
		"unknown":        func(s *Sheet) { s.Effects = []Effect{{Kind: "", Left: 1}} },
		"must last":      func(s *Sheet) { s.Effects = []Effect{{Kind: Cat}} },
		"needs a name":   func(s *Sheet) { s.Limbs = []Limb{{}} },
		"one line":       func(s *Sheet) { s.Species = "a\nb" },
		"category":       func(s *Sheet) { s.Skills = []Skill{{Name: "x"}} },
	} {
		s := mike()
		spoil(s)
		require.ErrorContains(t, s.Validate(), want)
	}
	for _, kind := range ExtraKinds {
		s, ok := Extra(kind)
		require.True(t, ok)
		require.NoError(t, s.Validate())
	}
}

func TestSkillSlots(t *testing.T) {
	s := mike()
	for level, want := range map[int]int{1: 12, 2: 12, 3: 14, 15: 38} {
		s.Level = level
		require.Equal(t, want, s.Slots(Related))
	}
	s.Level = 1
	skills := CommonSkills()
	for i, k := range skills[:22] {
		learned, err := s.Learn(k)
		require.NoError(t, err)
		require.Equal(t, i >= 12, learned.Slot == Secondary)
	}
	_, err := s.Learn(skills[22])
	require.ErrorIs(t, err, ErrNoSlot)
	_, err = s.Learn(skills[0])
	require.ErrorIs(t, err, ErrKnown)
}

func TestSkillPercentages(t *testing.T) {
	s := mike()
	s.Level = 3
	for name, want := range map[string]int{
		"cooking": 35, "disguise": 40, "first aid": 35, "holistic medicine": 35, "paramedic": 30,
		"climbing": 35, "pick locks": 40, "computer hacking": 30, "hunting": 35, "radio": 30,
	} {
		k, ok := FindSkill(name)
		require.True(t, ok, name)
		k, err := s.Learn(k)
		require.NoError(t, err)
		require.Equal(t, want, s.Percent(k), name)
		k.Slot = Secondary
		require.Equal(t, 30, s.Percent(k), name)
	}
	s.Skills = classSkills("Faeries", "Knife")
	require.Equal(t, []int{50, 55}, []int{s.Percent(s.Skills[0]), s.Percent(s.Skills[1])})
	s.SetPercent(0, 90)
	s.Level = 4
	require.Equal(t, 95, s.Percent(s.Skills[0]))
	s.Level = 5
	require.Equal(t, 98, s.Percent(s.Skills[0]))
}

func TestSaves(t *testing.T) {
	s := mike()
	s.Attributes[ME], s.Attributes[PE], s.Level = 18, 20, 4
	for threat, want := range map[Threat]int{Psionics: 2, Magic: 3, Theft: 4, Horror: 0, Possession: 0} {
		require.Equal(t, want, s.SaveBonus(threat), threat)
	}
	s.Level = 5
	require.Equal(t, 4, s.SaveBonus(Horror))
	require.True(t, s.Save(Psionics, 0, 0, dice.Fixed(10)).Made())
	require.False(t, s.Save(Psionics, 0, 0, dice.Fixed(9)).Made())
	s.Mortal = true
	require.False(t, s.Save(Psionics, 0, 0, dice.Fixed(12)).Made())
	require.True(t, Percentile(120, dice.Fixed(98)).Made())
	require.False(t, Percentile(120, dice.Fixed(99)).Made())
}
