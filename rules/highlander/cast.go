package highlander

import (
	"slices"

	"quickening/rules/dice"
	"quickening/rules/duel"
)

// Measures returns the numbers that the character may choose for a power.
func (s *Sheet) Measures(p Power) (amount, count Measure) {
	rule := p.Rule()
	amount = rule.Amount
	if rule.usual != nil {
		amount.Usual, amount.Most = rule.usual(s)
	}
	return amount, rule.Count
}

// filled returns u with what was left out made the usual.
func (s *Sheet) filled(u Use) Use {
	amount, count := s.Measures(u.Power)
	if u.Amount == 0 {
		u.Amount = amount.Usual
	}
	if u.Count == 0 {
		u.Count = count.Usual
	}
	if u.Skill == "" && amount.Unit == Ranks {
		u.Skill = tumble // the one skill that a fight counts
	}
	return u
}

// price returns what a filled use costs. A Mastery doubles it.
func (u Use) price(way Way) int {
	rule := u.Power.Rule()
	cost := rule.Cost
	if rule.price != nil {
		cost += rule.price(u)
	}
	if way == Hastened {
		return max(1, 2*cost)
	}
	return cost
}

// leastPrice is price, but for the weakest result of a power whose strength is rolled.
func (s *Sheet) leastPrice(u Use, way Way) int {
	if u.Power.Rule().size != nil {
		u.Amount = 1
	}
	return s.filled(u).price(way)
}

// Price returns the least that a use costs.
func (s *Sheet) Price(u Use) int {
	if e := s.sustainable(u.Power); e != nil {
		return e.Cost
	}
	return s.leastPrice(u, Plainly)
}

// DC returns the saving throw against a power.
func (s *Sheet) DC(p Power) int {
	rule := p.Rule()
	dc := 10 + s.QL()/2 + s.Mod(rule.Ability)
	if slices.Contains(s.Focus, rule.Feat) {
		dc += FocusBonus
	}
	return dc
}

// FeatBar says why the character cannot call on a feat at all.
func (s *Sheet) FeatBar(f Feat) Bar {
	switch {
	case f != Innate && !s.Knows(f):
		return Unlearned
	case s.Dormant(f):
		return Dormant
	case f != Innate && s.Under(Raging):
		return Enraged
	case s.Down():
		return Helpless
	}
	return Clear
}

// useBar says why a seat cannot use a power, whatever time it has.
func (c *Combat) useBar(seat, foe int, u Use, way Way) Bar {
	s, rule := c.Sheets[seat], u.Power.Rule()
	if bar := s.FeatBar(rule.Feat); bar != Clear {
		return bar
	}
	if e := s.Effect(rule.Effect); e != nil && rule.Effect != Remembering && (rule.N == 0 || e.N >= rule.N) {
		return Running
	}
	if rule.bar != nil {
		if bar := rule.bar(c, seat, foe, s.filled(u)); bar != Clear {
			return bar
		}
	}
	if s.PP() < s.leastPrice(u, way) {
		return NoPower
	}
	return Clear
}

// turnBar says why a power is not a move for a seat now. A power that could be
// turned on no standing foe is not one.
func (c *Combat) turnBar(seat int, p Power, way Way) Bar {
	rule := p.Rule()
	if rule.Move == "" || !c.hasTime(seat, rule, way) {
		return NoAction
	}
	return c.aimedBar(seat, Use{Power: p}, way)
}

// aimedBar is useBar against the foe for whom it is clear, if there is one.
func (c *Combat) aimedBar(seat int, u Use, way Way) Bar {
	s, rule := c.Sheets[seat], u.Power.Rule()
	if bar := s.FeatBar(rule.Feat); bar != Clear {
		return bar
	}
	u = s.affordable(u, way)
	if rule.Aim == duel.Nobody || rule.bar == nil {
		return c.useBar(seat, Nobody, u, way)
	}
	bar := NeedsTarget
	for _, foe := range c.foes(seat) {
		bar = c.useBar(seat, foe, u, way)
		if bar == Clear {
			break
		}
	}
	return bar
}

// hasTime reports whether enough is left of a seat's turn. High Quickening
// Mastery is of use, and so on offer, only once the move action is spent.
func (c *Combat) hasTime(seat int, rule *PowerRule, way Way) bool {
	s, f := c.Sheets[seat], &c.Fighters[seat]
	switch {
	case way == Plainly:
		return !f.Moved || rule.Action != FullRound
	case rule.Action == Free:
		return false
	case rule.Action == FullRound:
		return f.Moved && s.Has(HighQuickeningMastery) // it ends the turn, so it too serves once
	}
	return !f.Hastened && s.Has(QuickeningMastery)
}

// cast pays for a power and sets it going.
func (c *Combat) cast(seat int, u Use, way Way, foe int, also []int) {
	s, rule := c.Sheets[seat], u.Power.Rule()
	u = s.filled(u)
	if foe != Nobody && rule.bar != nil && rule.bar(c, seat, foe, u) != Clear {
		c.did(foe, Unharmed, 0) // in a crowd, a power on offer may still be wasted on one foe
		return
	}
	used := Used{Act: at(seat), Foe: foe, Way: way}
	if rule.size != nil {
		u.Amount, used.Roll = rule.size(c, seat, u, way)
	}
	used.Use, used.Cost = u, u.price(way)
	if rule.Effect != NoEffect && rule.focus == nil {
		used.Effect = s.effectOf(u)
		s.Lay(used.Effect)
	}
	c.pay(used)
	if s.darkenedBy(rule.Feat) {
		c.darken(seat, s.Dark+1)
	}
	st := Step{Seat: seat, Test: Test{Foe: foe}, Use: u, Also: also}
	for _, target := range st.targets() {
		c.engage(seat, target)
	}
	if rule.paid != nil {
		rule.paid(c, st)
	}
	if rule.focus == nil {
		c.release(&st)
		return
	}
	st.Test = rule.focus(c, st)
	st.Foe = foe
	c.push(&st)
}

func (s *Sheet) effectOf(u Use) Effect {
	rule := u.Power.Rule()
	e := rule.Effect.on(u.Skill)
	e.N = rule.N
	if e.N == 0 {
		e.N = u.Amount
	}
	if rule.Effect.Rule().Sustain {
		e.Cost = u.price(Plainly)
	}
	if rule.shape != nil {
		return rule.shape(s, e)
	}
	return e
}

func (c *Combat) pay(used Used) {
	s := c.Sheets[used.Seat]
	if used.Cost > 0 {
		s.Spent, s.Slept = s.Spent+used.Cost, 0
	}
	duel.Note(c.t, used)
}

// sustainable returns the running effect that using a power again would prolong.
func (s *Sheet) sustainable(p Power) *Effect {
	rule := p.Rule()
	if e := s.Effect(rule.Effect); e != nil && e.Kind.Rule().Sustain && e.N >= rule.N {
		return e
	}
	return nil
}

// sustain pays for an effect to run its whole time once more.
func (c *Combat) sustain(seat int, e *Effect) {
	e.Left += e.Kind.Rule().Lasts
	c.pay(Used{Act: at(seat), Foe: Nobody, Cost: e.Cost, Way: Sustaining, Effect: *e})
}

func (c *Combat) endFocus(st *Step) {
	rule := st.Use.Power.Rule()
	switch {
	case st.Passed && rule.Effect != NoEffect:
		c.lay(st.Seat, c.Sheets[st.Seat].effectOf(st.Use))
	case st.Passed:
		c.release(st)
	case rule.failed != nil:
		rule.failed(c, *st)
	}
}

// release turns a working power on its targets. Its damage is rolled once for all.
func (c *Combat) release(st *Step) {
	rule := st.Use.Power.Rule()
	if rule.begin != nil {
		rule.begin(c, *st)
	}
	if !rule.Resisted() {
		return
	}
	save := Step{Use: st.Use, Test: Test{Trial: TrialResist, Foe: st.Seat, Stat: rule.Save,
		DC: c.Sheets[st.Seat].DC(st.Use.Power), Warded: true}}
	if rule.Damage.Count > 0 {
		save.Damage = c.r.Roll(rule.Damage)
	}
	if st.Foe == Nobody {
		duel.Note(c.t, Posed{at(st.Seat), st.Use.Power, save.DC, save.Damage})
		return
	}
	if rule.Energy {
		save.Offer, save.Energy, save.Damage = ReactDissipate, save.Damage, dice.Roll{}
	}
	targets := st.targets()
	if rule.Most > 0 {
		targets = targets[:min(len(targets), rule.Most)]
	}
	for _, target := range slices.Backward(targets) {
		save.Seat = target
		c.push(&save)
		if rule.Action != Long && st.Use.Power != ReadMood { // nobody sees these coming
			c.warn(target, st.Seat)
		}
	}
}

func (c *Combat) endResisting(st *Step) {
	rule := st.Use.Power.Rule()
	if !st.Passed || !rule.Negates {
		c.wound(st, st.Passed)
	}
	switch {
	case c.Sheets[st.Seat].State != Living:
	case st.Passed && rule.resisted != nil:
		rule.resisted(c, *st)
	case !st.Passed && rule.land != nil:
		rule.land(c, *st)
	}
}

// lay puts an effect on a seat, and says so.
func (c *Combat) lay(seat int, e Effect) {
	c.Sheets[seat].Lay(e)
	duel.Note(c.t, Affected{at(seat), e})
}

// afflict lays an effect on a seat during another's turn.
func (c *Combat) afflict(seat int, e Effect) {
	e.Fresh = c.fighting()
	c.lay(seat, e)
}

// remember has a seat keep a Memo about another, unless that is nameless.
func (c *Combat) remember(seat int, kind EffectKind, other int) {
	if key := c.key(other); key != "" {
		c.Sheets[seat].Lay(kind.on(key))
	}
}

func (c *Combat) remembers(seat int, kind EffectKind, other int) bool {
	return c.Sheets[seat].effect(kind, c.key(other)) != nil && c.key(other) != ""
}

// spendActionPoint pays an action point for a feat or a deed, which is not its use on a roll.
func (c *Combat) spendActionPoint(seat int) {
	c.Sheets[seat].ActionPoints--
	c.did(seat, SpentActionPoint, c.Sheets[seat].ActionPoints)
}

// barIf returns bar if it applies.
func barIf(applies bool, bar Bar) Bar {
	if applies {
		return bar
	}
	return Clear
}
