package rifts

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
)

const year = 365 * Day

func TestChargeLimit(t *testing.T) {
	for level, uses := range map[int]int{8: 1, 9: 2} {
		s := mike()
		s.Level = level
		for range uses {
			require.NoError(t, s.Charge(1, Site{}))
			s.Pass(3*Melee, Fighting, nil)
			require.ErrorIs(t, s.Charge(1, Site{}), ErrCharged)
			require.Equal(t, []EffectKind{Charged}, s.Pass(Melee, Fighting, nil).Ended)
		}
		s.Pass(23*Hour, Resting, nil)
		require.ErrorIs(t, s.Charge(1, Site{}), ErrNoCharge)
		s.Pass(Hour, Resting, nil)
		require.Equal(t, uses, s.ChargesLeft())
	}
	s := mike()
	require.Equal(t, ShortError{Cost: 50, Available: 40}, s.Charge(5, Site{}))
	s.Weapon.Kind = PsiSword
	require.ErrorIs(t, s.Charge(1, Site{}), ErrNoSteel)
	require.Equal(t, 40, s.PPE)
}

func TestLeyPPEIsSpentFirst(t *testing.T) {
	s, line := mike(), Site{Line: true}
	require.Equal(t, []int{40, 80, 160}, []int{s.Available(Site{}), s.Available(line), s.Available(Site{Nexus: true})})
	require.NoError(t, s.Charge(5, line))
	require.Equal(t, []int{30, 30, 30}, []int{s.PPE, s.Available(line), s.Available(Site{})})
	s.Pass(2*Hour, Resting, nil)
	require.Equal(t, []int{40, 50}, []int{s.PPE, s.Available(line)})
}

func TestRanges(t *testing.T) {
	for at, want := range map[Site]int{
		{}: 70, {Holy: true}: 350, {Line: true}: 140, {Nexus: true}: 280, {Holy: true, Nexus: true}: 1400,
	} {
		require.Equal(t, want, Buzz(at, dice.Fixed(3, 4)).Yards())
	}
	require.Equal(t, 800, Buzz(Site{Holy: true}, dice.Fixed(8, 8)).Yards())
	s := mike()
	require.Equal(t, Senses{10, 50, 100, 30, 40}, s.Senses())
	s.Level = 14
	require.Equal(t, Senses{140, 700, 1400, 95, 98}, s.Senses())
}

func TestAnimalPowers(t *testing.T) {
	for animal, want := range map[EffectKind]Attributes{
		Stag: {10, 12, 10, 10, 10, 10, 10, 20}, Bear: {10, 12, 10, 20, 10, 20, 10, 10},
		Eagle: {10, 12, 20, 10, 10, 10, 10, 10}, Bull: {10, 24, 10, 10, 10, 10, 10, 10},
		Fish: mike().Attributes, Monkey: mike().Attributes,
	} {
		s := mike()
		_, err := s.Invoke(animal, Site{}, 0)
		require.NoError(t, err)
		require.Equal(t, []int{25, 50}, []int{s.PPE, s.MaxMDC})
		s.Pass(59*Minute, Resting, nil)
		for a, score := range want {
			require.Equal(t, score, s.Score(Attribute(a)))
		}
		_, swims := s.Assured("swimming")
		_, climbs := s.Assured("climbing")
		require.Equal(t, []bool{animal == Fish, animal == Monkey}, []bool{swims, climbs})
		require.Equal(t, animal == Bear, s.StrengthDamage() == 5)
		require.Equal(t, []EffectKind{animal}, s.Pass(Minute, Resting, nil).Ended)
	}
	for clock, want := range map[Span]Span{0: 6 * Hour, 22 * Hour: 8 * Hour, 6 * Hour: Day} {
		lasts, err := mike().Invoke(Cat, Site{}, clock)
		require.NoError(t, err)
		require.Equal(t, want, lasts)
	}
}

func TestRegeneration(t *testing.T) {
	s := mike()
	require.ErrorIs(t, s.Regenerate(Site{}), ErrUnhurt)
	s.HurtNeck(20)
	require.NoError(t, s.Regenerate(Site{}))
	s.Pass(Minute, Fighting, dice.Fixed(1, 2, 3, 4))
	require.Equal(t, []int{40, 10, 20}, []int{s.MDC, s.Neck, s.PPE})
	require.ErrorIs(t, s.Regenerate(Site{}), ErrTooSoon)
	s.Pass(Minute, Fighting, nil)
	require.NoError(t, s.Regenerate(Site{}))
}

func TestDeathAndWaking(t *testing.T) {
	s := mike()
	for mdc, want := range map[int]Life{0: Awake, -1: Unconscious, -9: Unconscious, -10: Lifeless} {
		s.MDC = mdc
		require.Equal(t, want, s.Life())
	}
	s.MDC, s.PPE = -14, 0
	r := dice.Fixed(1, 2, 3, 4, 1, 1, 1, 1)
	require.False(t, s.Pass(3*Minute, Fighting, r).Woke)
	require.Equal(t, -4, s.MDC)
	require.True(t, s.Pass(Hour, Fighting, r).Woke)
	require.Equal(t, 0, s.MDC)
}

func TestRecoverAfterAFight(t *testing.T) {
	s := mike()
	require.NoError(t, s.Charge(1, Site{}))
	s.Afflict(Blind, dice.Fixed())
	s.Hurt(55)
	require.True(t, s.Recover(dice.Fixed(1, 1, 1, 1, 1, 1, 1, 1)).Woke)
	require.Equal(t, []int{3, 30}, []int{s.MDC, s.PPE})
	require.Equal(t, []Effect{{Kind: FirstCharge, Left: Day - 4*Minute}}, s.Effects)
}

func TestRecoveryRates(t *testing.T) {
	for pace, want := range map[Pace][]int{Fighting: {20, 0}, Resting: {26, 10}, Meditating: {26, 20}} {
		s := mike()
		s.MDC, s.PPE = 20, 0
		s.Pass(Hour, pace, nil)
		require.Equal(t, want, []int{s.MDC, s.PPE})
	}
}

func TestLimbs(t *testing.T) {
	s := mike()
	s.Sever("left hand", dice.Fixed(3))
	s.Sever("ear", dice.Fixed(1))
	require.Equal(t, []string{"ear"}, s.Pass(3*Hour-1, Resting, nil).Lost)
	name, err := s.Reattach(Site{})
	require.NoError(t, err)
	require.Equal(t, "left hand", name)
	_, err = s.Reattach(Site{})
	require.ErrorIs(t, err, ErrNoLimb)
	require.Equal(t, 30, s.PPE)
}

func TestSmallSpansAddUp(t *testing.T) {
	r := dice.New(3, 4)
	for seed := range uint64(300) {
		whole := mike()
		whole.Hurt(1 + r.Pick(40))
		require.NoError(t, whole.Regenerate(Site{Line: true}))
		require.NoError(t, whole.Charge(1+r.Pick(6), Site{Line: true}))
		whole.HurtNeck(r.Pick(120))
		whole.Sever("arm", r)
		parts, partDice, total := whole.Clone(), dice.New(seed, 0), Span(0)
		for range 20 {
			span := Span(r.Pick(1 << (4 + seed%10)))
			parts.Pass(span, Resting, partDice)
			total += span
		}
		whole.Pass(total, Resting, dice.New(seed, 0))
		require.Equal(t, asJSON(t, whole), asJSON(t, parts))
		require.NoError(t, whole.Validate())
	}
}

func TestAges(t *testing.T) {
	s := mike()
	require.False(t, s.Pass(year, Resting, nil).Eventful())
	require.Equal(t, asJSON(t, mike()), asJSON(t, s))
	s.Hurt(50_000)
	require.True(t, s.Pass(100_000*year, Resting, dice.Fixed()).Woke)
	require.Equal(t, asJSON(t, mike()), asJSON(t, s))
}

func TestQuickeningReward(t *testing.T) {
	weak, strong := Worth{PPE: 20, XP: 2000}, Worth{PPE: 50, XP: 6004}
	for _, tc := range []struct {
		scene               Scene
		winner, loser, want Worth
	}{
		{Scene{}, weak, strong, Worth{20, 800}},
		{Scene{}, strong, weak, Worth{}},
		{Scene{}, weak, weak, Worth{5, 0}},
		{Scene{Site: Site{Nexus: true}}, weak, strong, Worth{20, 800}},
		{Scene{Reward: HigherWinner}, weak, strong, Worth{}},
		{Scene{Reward: HigherWinner}, strong, Worth{31, 0}, Worth{3, 0}},
		{Scene{Reward: HigherLoser}, weak, strong, Worth{20, 800}},
		{Scene{Reward: HigherLoser}, weak, weak, Worth{}},
		{Scene{Site: Site{Holy: true}}, Worth{59, 5009}, strong, Worth{-5, -500}},
	} {
		worth := func(w Worth) *Sheet {
			s := mike()
			s.MaxPPE, s.PPE, s.XP, s.Level = w.PPE, 1, w.XP, LevelFor(w.XP)
			return s
		}
		winner, loser := worth(tc.winner), worth(tc.loser)
		q := Behead(winner, loser, tc.scene, dice.Fixed(6, 5))
		require.Equal(t, tc.want, Worth{winner.MaxPPE - tc.winner.PPE, winner.XP - tc.winner.XP}, tc)
		require.Equal(t, LevelFor(tc.winner.XP), winner.Level)
		require.Equal(t, 110, q.Blackout.Yards())
		require.Equal(t, Gone, loser.Life())
	}
}

func TestAncientAlignment(t *testing.T) {
	slay := func(age int, alignment Alignment, save int) *Sheet {
		winner, loser := mike(), mike()
		loser.Alignment = alignment
		Behead(winner, loser, Scene{Year: age}, dice.Fixed(1, 1, save))
		return winner
	}
	require.Equal(t, Scrupulous, slay(999, Diabolic, 1).Alignment)
	require.Equal(t, Scrupulous, slay(1000, Miscreant, 1).Alignment)
	require.Equal(t, Scrupulous, slay(1000, Diabolic, 18).Alignment)
	require.Equal(t, Principled, slay(1000, Principled, 17).Alignment)

	s := slay(1000, Diabolic, 17)
	s.RaiseTo(2, dice.Fixed(1, 1, 1, 1, 17))
	require.Equal(t, Diabolic, s.Alignment)
	s.RaiseTo(3, dice.Fixed(1, 1, 1, 1, 18))
	require.Equal(t, []Alignment{Scrupulous, ""}, []Alignment{s.Alignment, s.Original})
}
