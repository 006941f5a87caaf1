package highlander

import "quickening/rules/duel"

// Choose implements [duel.Combat].
func (c *Combat) Choose(t *duel.Table, p duel.Prompt, o duel.Orders) duel.Move {
	c.t = t
	switch {
	case p.Kind == duel.Fate && c.Sheets[p.Seat].Handless():
		return duel.Move{Name: duel.MoveSpare}
	case p.Kind == duel.Fate || p.Name == ReactLightning:
		if c.Sheets[p.Foe].Immortal() && c.Sheets[p.Seat].CanDissipate() && o.Policy(ReactDissipate) != duel.Never {
			return duel.Move{Name: MoveBeheadDissipate}
		}
		return duel.Move{Name: MoveBehead}
	case p.Kind == duel.Reaction && c.wants(&c.Steps[len(c.Steps)-1], o):
		return duel.Move{Name: MoveYes}
	case p.Kind == duel.Reaction:
		return duel.Move{Name: MoveNo}
	}
	return c.chooseTurn(p.Seat, t.Weakest(c, p.Seat), o)
}

func (c *Combat) chooseTurn(seat, foe int, o duel.Orders) duel.Move {
	if o.Stance == duel.Defensive && c.t.Round == 1 && c.mayUse(seat, RaiseShield) {
		if m, _, ok := c.afford(seat, foe, RaiseShield, Plainly, o.Reserve); ok {
			return m
		}
	}
	m := c.plan(seat, foe, o)
	if (m.Name == MoveAttack || m.Name == MoveHeroic) && c.mayUse(seat, Rage) { // last, since it bars other feats
		if rage, _, ok := c.afford(seat, foe, Rage, Plainly, o.Reserve); ok {
			return rage
		}
	}
	return m
}

// mayUse reports whether orders consider a power. They never take on Dark
// Quickening for a character who is not yet tainted.
func (c *Combat) mayUse(seat int, p Power) bool {
	s, rule := c.Sheets[seat], p.Rule()
	return s.Knows(rule.Feat) && s.PP() > 0 && !s.Under(rule.Effect) && !s.darkenedBy(rule.Feat)
}

// afford returns the move of a power and its use, if it is legal and leaves the reserve untouched.
func (c *Combat) afford(seat, foe int, p Power, way Way, reserve int) (m duel.Move, u Use, ok bool) {
	s, rule := c.Sheets[seat], p.Rule()
	if !c.hasTime(seat, rule, way) {
		return m, u, false
	}
	m, u = duel.Move{Name: rule.Move, Target: foe}, s.affordable(Use{Power: p}, way)
	if way == Hastened {
		m.Name = rule.hastyMove
	}
	if rule.Aim == duel.Foes {
		m.Also = c.otherFoes(seat, foe)
	}
	return m, u, (reserve == 0 || s.PP()-u.price(way) >= reserve) && c.useBar(seat, foe, u, way) == Clear
}

// wants answers a reaction. Left to judgement, action points and visions, which
// are scarce, are kept for the saves that decide a fight or a life.
func (c *Combat) wants(st *Step, o duel.Orders) bool {
	s, policy := c.Sheets[st.Seat], o.Policy(st.Offer)
	if cost := c.reactionCost(st); policy == duel.Never || (cost > 0 && s.PP()-cost < o.Reserve) {
		return false
	}
	if policy == duel.Always {
		return true
	}
	vital := st.Trial == TrialMassive || st.Trial == TrialSever || st.Trial == TrialCoup || st.Trial == TrialSacrilege ||
		(st.Trial == TrialResist && st.Damage.Total > s.HP())
	switch st.Offer {
	case ReactActionPoint:
		return vital || (o.Stance == duel.Aggressive && st.Stat == Attack && !st.Open && st.DC-st.Roll.Total <= 2)
	case ReactFarseeing:
		return vital
	case ReactDefense:
		return o.Stance != duel.Aggressive && c.canSpareForShield(st.Seat)
	case ReactDissipate:
		return st.Trial == "" || 2*chance(s.SaveBonus(Fortitude), 10+st.Energy.Total) >= chance(s.SaveBonus(st.Stat), st.DC)
	}
	return true
}

// canSpareForShield keeps back the price of a Battlemind that is yet to be raised:
// all of it for one who loses no blow by raising it, and otherwise the least.
func (c *Combat) canSpareForShield(seat int) bool {
	s, kept := c.Sheets[seat], 5
	if s.Attacks() > 1 {
		kept = 3
	}
	return !s.Has(Battlemind) || s.Under(Focused) || s.PP()-RaiseShield.Rule().Cost >= kept
}
