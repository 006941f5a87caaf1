package highlander

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheLightning(t *testing.T) {
	blast := faces{1, 2, 3, 4} // a loser of Quickening Level 8: DC 13, and a share of 20
	for _, c := range []struct {
		meeting       Meeting
		saves         faces
		hp, resonance int
		weariness     EffectKind
	}{
		{Endure, faces{9}, 40, 220, Fatigued},
		{Endure, faces{8}, 40, 220, Exhausted},
		{Evade, faces{12, 9}, 50, 210, Fatigued},
		{Evade, faces{11, 9}, 40, 210, Fatigued},
		{Dissipate, faces{16, 9}, 50, 220, Fatigued},
		{Dissipate, faces{15, 9}, 40, 220, Fatigued},
	} {
		winner, loser := with(plain(DissipateEnergy), func(s *Sheet) { s.Adjust.Threshold = -5 }), resonating(100)
		winner.Lay(Focused.New())
		behead(t, Beheading{Meeting: c.meeting}, append(blast, c.saves...), winner, loser)
		require.Equal(t, []int{c.hp, c.resonance}, []int{winner.HP(), winner.Resonance}, c)
		require.Equal(t, []Effect{c.weariness.New()}, winner.Effects)
		require.True(t, winner.Drained)
		require.Equal(t, Dead, loser.State)
	}
}

func TestExhaustionLiftsByStages(t *testing.T) {
	s := plain()
	s.Lay(Exhausted.New())
	s.Pass(Span{Length: Day})
	require.Equal(t, []int{4, 4, 15}, []int{s.Score(Str), s.Score(Dex), s.Speed()}, "only rest helps")
	s.Pass(Span{Length: 9*Hour - 1, Rest: true})
	require.Equal(t, 8, s.Score(Str))
	s.Pass(Span{Length: 1, Rest: true})
	require.Empty(t, s.Effects)
}

func TestThoseWhoStandBy(t *testing.T) {
	meddler, watcher, passer := plain(), plain(), with(mortal(), func(s *Sheet) { s.Wounds = 58 })
	behead(t, Beheading{Interferers: 1}, faces{4, 5, 4, 10}, plain(), resonating(1), meddler, watcher, passer)
	require.Equal(t, []int{160, 50, 200, 46, -9}, []int{meddler.Resonance, meddler.HP(), watcher.Resonance, watcher.HP(), passer.HP()})
}

func TestAMortalGainsNothing(t *testing.T) {
	winner := mortal()
	behead(t, Beheading{}, faces{4, 4}, winner, resonating(1))
	require.Equal(t, []int{0, 46, 0}, []int{winner.Resonance, winner.HP(), len(winner.Effects)})
}

func TestHolyGround(t *testing.T) {
	winner, watcher, priest := with(plain(), func(s *Sheet) { s.Adjust.Fortitude = 6 }), plain(), mortal()
	behead(t, Beheading{Holy: true}, faces{15, 19}, winner, plain(), watcher, priest)
	require.Equal(t, []int{160, 160}, []int{winner.Resonance, watcher.Resonance})
	require.Equal(t, []State{Living, Dead, Living}, []State{winner.State, watcher.State, priest.State})
}

func dark(wisdom, points int) *Sheet {
	return with(resonating(1), func(s *Sheet) { s.Scores[Wis], s.Dark = wisdom, points })
}

func TestTaint(t *testing.T) {
	require.Equal(t, []Taint{Normal, Tainted, Normal, Tainted, Tainted, Corrupted},
		[]Taint{dark(14, 6).Taint(), dark(14, 7).Taint(), dark(15, 7).Taint(), dark(15, 8).Taint(), dark(14, 13).Taint(), dark(14, 14).Taint()})
	for points, want := range map[[2]int]int{{0, 0}: 0, {0, 1}: 10, {4, 5}: 15, {0, 10}: 20, {5, 9}: 0, {5, 10}: 10, {10, 10}: 0, {10, 11}: 5} {
		require.Equal(t, want, TaintDC(dark(10, points[0]), dark(10, points[1])), points)
	}
	for face, want := range map[int]int{13: 1, 14: 0} {
		winner := dark(10, 0)
		behead(t, Beheading{}, faces{1, face, 10}, winner, dark(10, 5))
		require.Equal(t, want, winner.Dark)
	}
}

func TestEvilActs(t *testing.T) {
	s := dark(10, 0)
	for _, c := range []struct {
		reaches Taint
		want    int
	}{{Normal, 5}, {Normal, 5}, {Tainted, 10}, {Corrupted, 17}} {
		stage(t, nil, func(sc *Scene) { sc.Sin(c.reaches, 7) }, s)
		require.Equal(t, c.want, s.Dark)
	}
}

func TestRedemption(t *testing.T) {
	holyMan := func() *Sheet { return with(dark(10, 0), func(s *Sheet) { s.Adjust.Will = 10 }) }
	for face, want := range map[int]int{7: 6, 8: 15} { // Darius has Will +3, against DC 11
		darius := dark(14, 15)
		behead(t, Beheading{}, faces{1, face, 10}, darius, holyMan())
		require.Equal(t, want, darius.Dark)
	}
	s := dark(14, 15)
	atone := func(great bool, want Bar, rolled ...int) {
		stage(t, rolled, func(sc *Scene) { require.Equal(t, want, sc.Atone(great)) }, s)
	}
	atone(false, NoActionPoint)
	s.ActionPoints = 2
	atone(false, Clear, 16)
	atone(false, Clear, 17)
	require.Equal(t, []int{14, 1}, []int{s.Dark, s.ActionPoints})
	atone(true, Clear)
	require.Equal(t, 6, s.Dark)
	s.Dark = 2
	atone(true, Untainted)
}

func TestFirstDeath(t *testing.T) {
	s := mortal()
	stage(t, faces{3}, func(sc *Scene) { sc.FirstDeath() }, s)
	s.Pass(Span{Length: 4*Minute - 1})
	require.True(t, s.Down())
	require.True(t, s.Pass(Span{Length: 1}).Revived)
	require.Equal(t, []int{1, 1}, []int{s.HP(), s.Resonance})
}

func TestLaterDeaths(t *testing.T) {
	s := plain()
	harm(t, s, Blow, 500, 1)
	s.Pass(Span{Length: 2 * Hour})
	require.Equal(t, -10, s.HP())
	s.Pass(Span{Length: 11})
	require.True(t, s.Down(), "at 45 of 50")
	require.True(t, s.Pass(Span{Length: 1}).Revived)

	harm(t, s, Destruction, 1)
	s.Pass(Span{Length: Year, Birthdays: 10})
	require.Equal(t, Dead, s.State)
	require.Equal(t, 200, s.Resonance)
}

func TestAilments(t *testing.T) {
	s, m := plain(), mortal()
	for _, sheet := range []*Sheet{s, m} {
		harm(t, sheet, Disease, 6)
		harm(t, sheet, Ageing, 35)
		stage(t, nil, func(sc *Scene) { sc.Sap(Dex, 3); sc.Sap(Int, 3) }, sheet)
	}
	require.Equal(t, []int{0, 6, 65}, []int{s.Wounds, m.Wounds, s.ApparentAge()})
	s.Pass(Span{Length: 2})
	require.Equal(t, Scores{Dex: 1, Int: 3}, s.Sapped)
	s.Pass(Span{Length: 10 * Day})
	m.Pass(Span{Length: FullRest, Rest: true})
	require.Equal(t, []int{55, 65, 2}, []int{s.ApparentAge(), m.ApparentAge(), m.Wounds})
	require.Equal(t, Scores{Dex: 2, Int: 2}, m.Sapped)

	stage(t, nil, func(sc *Scene) { sc.Sap(Con, 10) }, m)
	require.Equal(t, Dead, m.State)
}
