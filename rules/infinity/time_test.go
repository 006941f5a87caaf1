package infinity

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

const ages = 100_000 * 365 * Day

func stored(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

func TestRestMendsAQuarterOfTheFirstLoss(t *testing.T) {
	s := plain()
	s.Hurt(9)
	s.Pass(RestTime-1, true, nil)
	require.Equal(t, 11, s.HP)
	s.Pass(1, true, nil)
	require.Equal(t, 14, s.HP)
	s.Pass(2*RestTime, true, nil)
	require.Equal(t, stored(t, plain()), stored(t, s))
}

func TestMarchingIsNoRest(t *testing.T) {
	s := plain()
	s.Hurt(4)
	s.Endure(Conditions{Active: true})
	require.Empty(t, s.Pass(Day, false, nil))
	s.Pass(RestTime, true, nil)
	require.Equal(t, 17, s.HP)
}

func TestSeriousWoundBleedsUntilDeath(t *testing.T) {
	s := plain()
	s.Hurt(10)
	s.Pass(10*Hour, true, nil)
	require.True(t, s.Down())
	require.False(t, s.Dead())
	changes := s.Pass(ages, true, nil)
	require.True(t, s.Dead())
	require.Equal(t, 10*Hour, changes[len(changes)-1].At)
	s.Revive()
	require.False(t, s.Down() || s.Serious)
}

func TestWeather(t *testing.T) {
	for _, c := range []struct {
		climate      Climate
		armor        Armor
		every        Minutes
		passes, drop int
	}{
		{Hot, "", Hour, 15, 1}, {Hot, HeavyClothes, Hour, 19, 1}, {Cold, ChainMail, Hour, 11, 1},
		{ExtremeCold, "", 15, 15, 2}, {ExtremeHeat, Leather, 15, 19, 2},
	} {
		s, r := plain(), dice.Fixed(c.passes, c.passes-1, 3)
		s.Armor = c.armor
		s.Endure(Conditions{Climate: c.climate})
		changes := s.Pass(3*c.every-1, true, r)
		require.Len(t, changes, 2)
		require.Equal(t, 2+2*c.drop, changes[1].Damage.Spec.Sides)
		require.Equal(t, []int{17, 10 - c.drop}, []int{s.HP, s.Score(Constitution)})
		require.False(t, s.Treatable())

		s.Endure(Conditions{Climate: c.climate, Equipped: true})
		require.Empty(t, s.Pass(8*Hour-1, true, r))
		s.Pass(1, true, r)
		require.Equal(t, []int{20, 10}, []int{s.HP, s.Score(Constitution)})
	}
}

func TestThirstAndHungerBeginAfterTheirGrace(t *testing.T) {
	for conditions, first := range map[Conditions]Minutes{{NoWater: true}: 35 * Hour, {NoFood: true}: 73 * Hour} {
		s, r := plain(), dice.Fixed(10, 9, 6)
		s.Endure(conditions)
		require.Empty(t, s.Pass(first-1, false, r))
		require.Len(t, s.Pass(Hour+1, false, r), 2)
		require.Equal(t, []int{14, 9}, []int{s.HP, s.Score(Constitution)})
	}
}

func TestNoConstitutionIsDeath(t *testing.T) {
	s := plain()
	s.SetMaxHP(500)
	s.Endure(Conditions{Climate: ExtremeCold})
	s.Pass(ages, false, dice.Fixed())
	require.True(t, s.Dead())
	require.Positive(t, s.HP)
}

func TestAgesPassAtOnce(t *testing.T) {
	s := plain()
	require.Empty(t, s.Pass(ages, false, nil))
	require.Equal(t, stored(t, plain()), stored(t, s))
	s.SetRank(Survival, 14)
	s.Endure(Conditions{Climate: ExtremeCold, NoFood: true, NoWater: true})
	require.Empty(t, s.Pass(ages, false, nil))
}

func TestSmallSpansEqualOneLarge(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	flip := func() bool { return rng.IntN(3) == 0 }
	for seed := range uint64(300) {
		whole, parts := plain(), plain()
		wholeDice, partDice := dice.New(seed, 1), dice.New(seed, 1)
		for range 4 {
			c := Conditions{Climates[rng.IntN(len(Climates))], flip(), flip(), flip(), flip()}
			damage, rank, span := rng.IntN(12), rng.IntN(16), Minutes(rng.IntN(6000))
			for _, s := range []*Sheet{whole, parts} {
				s.Endure(c)
				s.Hurt(damage)
				s.SetRank(Survival, rank)
			}
			whole.Pass(span, false, wholeDice)
			for span > 0 {
				step := min(span, Minutes(1+rng.IntN(200)))
				parts.Pass(step, false, partDice)
				span -= step
			}
			require.Equal(t, stored(t, whole), stored(t, parts))
			require.NoError(t, whole.Validate())
		}
	}
}
