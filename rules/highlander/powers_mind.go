package highlander

import "quickening/rules/duel"

// Mile is a mile in feet.
const Mile = 5280

// Attitudes lists how someone can feel, from worst to best.
var Attitudes = [...]string{"combative", "hostile", "unfriendly", "indifferent", "friendly", "helpful"}

// Reach is a distance in feet, and what working at up to that distance adds.
type Reach struct{ Feet, Adds int }

// What distance adds to the cost of an illusion each round, and to the DC of Telepathy.
var (
	IllusionReach  = []Reach{{30, 3}, {6 * Mile, 5}, {60 * Mile, 8}, {600 * Mile, 10}}
	TelepathyReach = []Reach{{30, 0}, {300, 10}, {3000, 20}}
)

func reach(table []Reach, feet int) int {
	for _, row := range table {
		if feet <= row.Feet {
			return row.Adds
		}
	}
	return table[len(table)-1].Adds
}

func mindPowers(t *[powerCount]PowerRule) {
	t[Daze] = charm("daze", "the foe loses a turn; Will negates", 3, Dazed)
	t[Distract] = charm("distract", "no Dexterity or dodge against the next blow; Will negates", 2, Distracted)
	t[Suggest] = charm("suggest", "a suggestion seems reasonable; Will negates", 4, NoEffect)
	t[Illusion] = PowerRule{
		Feat: QuickeningIllusion, Move: "illusion", Gist: "a false sight that distracts; Will sees through it", Action: Standard,
		Amount: Measure{Feet, 30, 600 * Mile}, Count: Measure{Turns, 1, 200}, Aim: duel.Foe, Save: Will, Ability: Cha,
		price: func(u Use) int { return u.Count * reach(IllusionReach, u.Amount) }, land: inflict(Distracted),
	}
	t[ReadMood] = PowerRule{
		Feat: QuickeningEmpathy, Variant: "empathy", Move: "empathy", Gist: "read a mood, for +4 on a social check; Will negates",
		Action: Standard, Cost: 2, Aim: duel.Foe, Save: Will, Ability: Wis, bar: unless(Probed), begin: probe,
		land: func(c *Combat, st Step) { c.lay(st.Foe, Insightful.New()) },
	}
	t[CalmUnfriendly], t[CalmHostile] = friendship(2, 10), friendship(1, 15)
	t[CalmHostile].Move = "friendship"

	t[SendThought] = PowerRule{
		Feat: Telepathy, Variant: "friendly", Move: "telepathy", Gist: "send one thought to a friend", Action: Move, Cost: 3,
		Amount: Measure{Feet, 30, 3000}, focus: telepathy(false, 1),
	}
	force := t[SendThought]
	force.Variant, force.Move, force.Gist = "hostile", "telepathy-hostile", "force one thought on a foe"
	force.Aim, force.focus = duel.Foe, telepathy(true, 1)
	t[ForceThought] = force
	const farther = 100
	t[DeepThought] = deep(t[SendThought], "deep friendly", "take 20 to reach a friend, 100 times as far")
	t[DeepForce] = deep(force, "deep hostile", "take 20 to reach a foe, 100 times as far")
	t[DeepThought].focus, t[DeepForce].focus = telepathy(false, farther), telepathy(true, farther)
	t[DeepThought].Amount.Most *= farther
	t[DeepForce].Amount.Most *= farther
}

// unless bars a power while its user keeps one of some memos about the target.
func unless(memos ...EffectKind) func(*Combat, int, int, Use) Bar {
	return func(c *Combat, seat, foe int, _ Use) Bar {
		for _, memo := range memos {
			if c.remembers(seat, memo, foe) {
				return TooSoon
			}
		}
		return Clear
	}
}

func inflict(kind EffectKind) func(*Combat, Step) {
	return func(c *Combat, st Step) {
		if kind != NoEffect {
			c.afflict(st.Seat, kind.New())
		}
	}
}

func charm(variant, gist string, cost int, kind EffectKind) PowerRule {
	return PowerRule{
		Feat: QuickeningCharm, Variant: variant, Move: variant, Gist: gist, Action: FullRound, Cost: cost,
		Aim: duel.Foe, Save: Will, Ability: Cha, bar: unless(Resisted), land: inflict(kind),
		resisted: func(c *Combat, st Step) { c.remember(st.Foe, Resisted, st.Seat) },
	}
}

// probe marks a mood as read. A nameless target's save is the GM's, so the
// bonus is laid for them to allow.
func probe(c *Combat, st Step) {
	c.remember(st.Seat, Probed, st.Foe)
	if st.Foe == Nobody {
		c.lay(st.Seat, Insightful.New())
	}
}

func friendship(attitude, dc int) PowerRule {
	sway := func(c *Combat, st Step) {
		to, memo := attitude-1, Rebuffed
		if st.Passed {
			to, memo = min(len(Attitudes)-1, attitude+1+max(0, st.Roll.Total-dc)/5), Befriended
		}
		c.remember(st.Seat, memo, st.Foe)
		duel.Note(c.t, Swayed{at(st.Seat), st.Foe, attitude, to})
	}
	return PowerRule{
		Feat: QuickeningEmpathy, Variant: "friendship, " + Attitudes[attitude], Gist: "improve an attitude for an hour", Action: FullRound,
		Amount: Measure{Targets, 1, 100}, Aim: duel.Foe, bar: unless(Befriended, Rebuffed), begin: sway, failed: sway,
		price: func(u Use) int { return 2 * u.Amount },
		focus: func(c *Combat, st Step) Test { return c.willCheck(st.Seat, TrialFocus, dc) },
	}
}

// telepathy is the check to reach a mind. With a longer range, 20 is taken.
func telepathy(hostile bool, times int) func(*Combat, Step) Test {
	return func(c *Combat, st Step) Test {
		dc := 10
		if hostile {
			dc = 15
		}
		if hostile && st.Foe != Nobody {
			save := Step{Seat: st.Foe, Use: st.Use, Test: Test{Trial: TrialOppose, Foe: st.Seat, Stat: Will, Open: true, Warded: true}}
			c.roll(&save)
			dc = max(dc, save.Roll.Total)
		}
		test := c.willCheck(st.Seat, TrialFocus, dc+reach(TelepathyReach, (st.Use.Amount+times-1)/times))
		test.Taken = times > 1
		return test
	}
}
