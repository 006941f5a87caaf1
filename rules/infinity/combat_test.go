package infinity

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/rules/dice"
	"quickening/rules/duel"
	"quickening/rules/effect"
)

// seated puts the first sheet against the rest.
func seated(stakes duel.Stakes, sheets ...*Sheet) *duel.Fight {
	f := &duel.Fight{Table: duel.Table{Stakes: stakes}, Combat: &Combat{Sheets: sheets}}
	for i := range sheets {
		f.Seats = append(f.Seats, duel.Seat{Side: duel.Side(min(i, 1))})
		f.Controls = append(f.Controls, duel.Control{})
	}
	return f
}

// begun starts a fight in which the first sheet leads.
func begun(stakes duel.Stakes, sheets ...*Sheet) *duel.Fight {
	f := seated(stakes, sheets...)
	f.Start(dice.Fixed(append([]int{20}, slices.Repeat([]int{1}, 2*len(sheets)-1)...)...))
	return f
}

// play answers the first prompt, and requires that exactly these dice are rolled.
func play(t *testing.T, f *duel.Fight, m duel.Move, faces ...int) {
	t.Helper()
	r := dice.Fixed(append(faces, 1)...)
	require.NoError(t, f.Answer(f.Pending()[0], m, r))
	require.Len(t, r.Unused(), 1)
}

func at(name string) duel.Move { return duel.Move{Name: name, Target: 1} }

func armed(gun Weapon) *Sheet {
	s := plain()
	s.Gun = gun
	return s
}

var pass = duel.Move{Name: MoveOther}

func TestInitiative(t *testing.T) {
	quick := plain()
	quick.Scores.Dexterity = 11
	f := seated(duel.Battle, plain(), quick)
	f.Start(dice.Fixed(9, 1, 9, 1))
	require.Equal(t, 1, f.Pending()[0].Seat, "Dexterity breaks the tie")

	f = seated(duel.Battle, plain(), plain())
	f.Seats[1].Surprised = true
	f.Start(dice.Fixed(20, 14, 2, 15))
	var order []int
	for range 4 {
		order = append(order, f.Pending()[0].Seat)
		play(t, f, pass)
	}
	require.Equal(t, []int{1, 0, 0, 1}, order, "Sense Trap wins the first round only")
}

func TestOneAttack(t *testing.T) {
	for name, c := range map[string]struct {
		move        string
		field, lost int
		faces       []int
	}{
		"a tie hits":            {MoveShoot, 0, 4, []int{10, 3, 50}},
		"a miss":                {MoveShoot, 0, 0, []int{9}},
		"moving costs 1":        {MoveRunAndGun, 0, 0, []int{10}},
		"a charge":              {MoveCharge, 0, 2, []int{11, 2, 50}},
		"a critical is maximum": {MoveShoot, 10, 9, []int{20, 50}},
		"a 20 can miss":         {MoveShoot, 11, 0, []int{20}},
	} {
		t.Run(name, func(t *testing.T) {
			foe := plain()
			foe.ForceField = c.field
			play(t, begun(duel.Battle, armed(heavyPistol), foe), at(c.move), c.faces...)
			require.Equal(t, 20-c.lost, foe.HP)
		})
	}
}

func TestFumbleCostsTheNextAttack(t *testing.T) {
	s, foe := plain(), plain()
	s.SetRank(HandToHand, 30)
	f := begun(duel.Battle, s, foe)
	play(t, f, at(MoveStrike), 1)
	play(t, f, pass)
	require.Equal(t, []int{20, 2, 1}, []int{foe.HP, f.Round, f.Pending()[0].Seat})

	s = armed(submachinegun)
	f = begun(duel.Battle, s, foe)
	play(t, f, at(MoveVolley), 1, 1) // the second shot is lost, and the third fumbles too
	play(t, f, pass)
	require.ErrorIs(t, f.Check(f.Pending()[0], at(MoveBurst)), duel.ErrMove)
	play(t, f, at(MoveVolley), 10, 11) // the first is lost; the others are at -1 and -2
	require.Equal(t, []int{20, 28}, []int{foe.HP, s.Gun.Loaded})
}

func TestAutomaticsAndAmmunition(t *testing.T) {
	s, foe := armed(lightPistol.Automatic()), plain()
	s.Gun.Loaded, s.Rationed, s.Spare = 2, true, 4
	f := begun(duel.Battle, s, foe)
	play(t, f, at(MoveVolley), 10, 4, 50, 11, 4, 50)
	require.True(t, foe.Serious, "two hits in one fight cost half")
	require.Equal(t, 2, foe.Wounds)
	play(t, f, pass)
	require.ErrorIs(t, f.Check(f.Pending()[0], at(MoveShoot)), duel.ErrMove)
	play(t, f, duel.Move{Name: MoveReload})
	require.Equal(t, []int{4, 0}, []int{s.Gun.Loaded, s.Spare})
}

func TestBurstAgainstACrowd(t *testing.T) {
	s, crowd := armed(lightRifle.Automatic()), []*Sheet{plain(), plain(), plain(), plain()}
	f := begun(duel.Battle, append([]*Sheet{s}, crowd...)...)
	ordered := f.Ordered(f.Pending()[0])
	require.Equal(t, duel.Move{Name: MoveBurst, Target: 1, Also: []int{2, 3, 4}}, ordered)
	play(t, f, ordered, 15, 14, 2, 3, 4, 50, 2, 4, 10, 50, 2)
	require.Equal(t, []int{20, 11, 9, 20}, []int{crowd[0].HP, crowd[1].HP, crowd[2].HP, crowd[3].HP}, "three bullets in all")
	require.Equal(t, 3, s.Gun.Loaded)

	for gun, left := range map[*Weapon]int{&submachinegun: 16, &machineGun: 80} {
		s = armed(*gun)
		play(t, begun(duel.Battle, s, plain()), at(MoveBurst), 15)
		require.Equal(t, left, s.Gun.Loaded)
	}
}

func TestOnlyTheUnprotectedDie(t *testing.T) {
	for stakes, want := range map[duel.Stakes]int{duel.Battle: -9, duel.Death: -10} {
		foe := plain()
		f := begun(stakes, armed(machineGun), foe)
		play(t, f, at(MoveBurst), 2, 2, 12, 12, 12, 12, 50)
		require.Equal(t, want, foe.HP)
		require.Equal(t, foe.Dead(), f.Seats[1].Exit == duel.Slain)
	}
	foe := plain()
	foe.HP = 1
	f := begun(duel.Death, plain(), foe)
	play(t, f, at(MoveStrike), 10, 1, 50)
	play(t, f, duel.Move{Name: MoveFinish})
	require.True(t, foe.Dead())
}

func TestFleeingCostsAFreeAttackAndAChase(t *testing.T) {
	for chase, want := range map[int]duel.Exit{10: "", 11: duel.Fled} {
		runner := plain()
		f := begun(duel.Death, runner, armed(heavyPistol))
		play(t, f, duel.Move{Name: MoveFlee}, 10, 5, 50)
		require.Equal(t, 14, runner.HP, "the parting shot deals 5 + 1")
		play(t, f, pass, chase)
		require.Equal(t, want, f.Seats[0].Exit)
	}
}

func TestOrdersWakeAFallenAlly(t *testing.T) {
	fallen := plain()
	fallen.Hurt(20)
	f := begun(duel.Battle, plain(), plain(), fallen)
	play(t, f, pass)
	play(t, f, at(MoveAid))
	require.Equal(t, 1, f.Pending()[0].Seat, "aid for the unhurt costs no turn")
	play(t, f, f.Ordered(f.Pending()[0]), 3)
	require.Equal(t, 3, fallen.HP)
}

// From level 10 first aid heals more than a rifle deals, so medics who woke every fallen ally would never finish.
func TestBattlesOfVeteransEnd(t *testing.T) {
	r, lineup := dice.New(1, 1), Lineup()
	for range 20 {
		c := &Combat{}
		f := &duel.Fight{Table: duel.Table{Stakes: duel.Spar}, Combat: c}
		for range 3 {
			pair, ok := lineup.Duel(15, lineup.Builds[0], lineup.Builds[0], r).(*Combat)
			require.True(t, ok)
			c.Sheets = append(c.Sheets, pair.Sheets...)
			f.Seats = append(f.Seats, duel.Seat{Side: 0}, duel.Seat{Side: 1})
			f.Controls = append(f.Controls, duel.Control{Automatic: true}, duel.Control{Automatic: true})
		}
		f.Start(r)
		require.False(t, f.Result.Draw, "the fight was called off in round %d", f.Round)
	}
}

func randomSheet(r *dice.Roller) *Sheet {
	role := Roles[r.Pick(len(Roles))]
	scores, _ := RollScores(role.Best, r)
	s, _ := New(scores, role, r.Die(MaxLevel), r)
	s.Follow(role)
	if gun := Guns[r.Pick(len(Guns))]; r.Pick(2) == 0 {
		s.Gun, s.Rationed, s.Spare = gun.Automatic(), r.Pick(2) == 0, r.Pick(20)
	}
	return s
}

// reloaded is the fight as it would come back from storage.
func reloaded(t *testing.T, f *duel.Fight) *duel.Fight {
	combat := &Combat{}
	again := &duel.Fight{Combat: combat}
	require.NoError(t, json.Unmarshal([]byte(stored(t, f)), again))
	require.NoError(t, json.Unmarshal([]byte(stored(t, f.Combat)), combat))
	require.NoError(t, json.Unmarshal([]byte(stored(t, f.Combat.(*Combat).Sheets)), &combat.Sheets))
	return again
}

func TestRandomFights(t *testing.T) {
	for seed := range uint64(150) {
		r := dice.New(seed, 3)
		sheets := make([]*Sheet, 1+r.Die(4))
		for i := range sheets {
			sheets[i] = randomSheet(r)
		}
		f := seated([]duel.Stakes{duel.Spar, duel.Death, duel.Battle}[seed%3], sheets...)
		for i := range f.Controls {
			f.Controls[i].Orders.Stance = []duel.Stance{"", duel.Aggressive, duel.Defensive}[r.Pick(3)]
		}
		for f.Start(r); f.Result == nil; {
			p := f.Pending()[0]
			m, choices := f.Ordered(p), f.Choices(p)
			require.NoError(t, f.Check(p, m))
			if wild := (duel.Move{Name: choices[r.Pick(len(choices))].Name, Target: r.Pick(len(sheets))}); f.Check(p, wild) == nil {
				m = wild
			}
			again, roll := reloaded(t, f), uint64(r.Pick(1<<30))
			require.NoError(t, f.Answer(p, m, dice.New(roll, 0)))
			require.NoError(t, again.Answer(p, m, dice.New(roll, 0)))
			require.Equal(t, f.Combat, again.Combat)
			for i, s := range sheets {
				require.NoError(t, s.Validate())
				require.Equal(t, s.Dead(), f.Seats[i].Exit == duel.Slain)
			}
		}
	}
}

func twins() *Combat {
	r := dice.New(4, 4)
	scores, _ := RollScores(Roles[0].Best, r)
	s, _ := New(scores, Roles[0], 8, r)
	s.Follow(Roles[0])
	return &Combat{Sheets: []*Sheet{s, s}}
}

func TestTwinsAreEvenAndUntouched(t *testing.T) {
	c := twins()
	before := stored(t, c.Sheets)
	require.InDelta(t, 2000, duel.Simulate(c, 4000, dice.New(5, 5)).Wins[0], 130)
	require.Equal(t, before, stored(t, c.Sheets))
}

func BenchmarkDuel(b *testing.B) {
	c, r := twins(), dice.New(5, 5)
	b.ReportAllocs()
	duel.Simulate(c, b.N, r)
}

// turnsOf passes the turns of one round, and returns the seats that were asked together at each wait.
func turnsOf(t *testing.T, f *duel.Fight) (waits [][]int) {
	for round := f.Round; f.Round == round; {
		var asked []int
		for _, p := range f.Pending() {
			asked = append(asked, p.Seat)
		}
		for range asked {
			play(t, f, pass)
		}
		waits = append(waits, asked)
	}
	return waits
}

func TestEachActsAtTheirOwnInitiative(t *testing.T) {
	f := seated(duel.Battle, plain(), plain(), plain(), plain(), plain())
	f.Seats[1].Side = 0
	// Initiative and Sense Trap for each seat. Only seat 1, the slowest, senses the attack.
	f.Start(dice.Fixed(12, 1, 3, 15, 20, 1, 7, 1, 9, 1))
	require.Equal(t, [][]int{{1}, {2}, {0}, {3, 4}}, turnsOf(t, f))
	require.Equal(t, [][]int{{2}, {0}, {3, 4}, {1}}, turnsOf(t, f))

	for _, fallen := range f.Combat.(*Combat).Sheets[3:] {
		fallen.HP = 0
	}
	require.Equal(t, [][]int{{2}, {0, 1}}, turnsOf(t, f), "fallen foes do not come between allies")
}

func TestARoundStoredBySidesIsFinishedBySides(t *testing.T) {
	c := &Combat{Sheets: []*Sheet{plain(), plain(), plain()}}
	require.NoError(t, json.Unmarshal([]byte(`{"fighters":[{"initiative":10},{"initiative":20},{"initiative":2}],"first":1}`), c))
	f := &duel.Fight{Combat: c}
	require.NoError(t, json.Unmarshal([]byte(`{"stakes":"battle","round":2,"acting":1,"controls":[{},{},{}],
		"seats":[{"side":0},{"side":1,"owed":true},{"side":1,"owed":true}]}`), f))
	require.Equal(t, [][]int{{1, 2}, {0}}, turnsOf(t, f))
	require.Equal(t, [][]int{{1}, {0}, {2}}, turnsOf(t, f))
}

func TestNeedlessFirstAidIsForgivenOnce(t *testing.T) {
	medic, whole := plain(), plain()
	medic.Hurt(1)
	f := seated(duel.Battle, medic, plain(), whole)
	f.Seats[2].Side = 0
	f.Start(dice.Fixed(20, 1, 10, 1, 2, 1))
	needless := duel.Move{Name: MoveAid, Target: 2}
	play(t, f, needless)
	require.Equal(t, 0, f.Pending()[0].Seat)
	play(t, f, needless)
	require.Equal(t, 1, f.Pending()[0].Seat)
}

func TestTheHelplessNeitherDuckNorDive(t *testing.T) {
	bound := plain()
	bound.Scores.Dexterity = 18
	require.Equal(t, BareAC+Modifier(18), bound.AC(Blow))
	bound.Effects = effect.Conditions{{Name: "bound", Helpless: true}}
	require.Equal(t, BareAC, bound.AC(Blow))

	f := begun(duel.Battle, armed(lightRifle.Automatic()), bound)
	require.InDelta(t, 1, f.Forecast(f.Pending()[0], at(MoveBurst)).Chance, 0)
	play(t, f, at(MoveBurst), 1, 4, 50) // one bullet, its damage and where it lands, with no save before them
	require.Less(t, bound.HP, 20)
}
