package highlander

import (
	"math"
	"strconv"

	"quickening/rules/duel"
	"quickening/rules/effect"
)

// planner weighs a seat's moves by sums. Each is worth the share of the foes'
// health that it takes over the rounds that the fight is likely to last, less
// the share of the seat's own that is lost meanwhile.
type planner struct {
	*Combat
	seat, foe int
	s         *Sheet
	orders    duel.Orders

	mine, theirs    assault // full attacks, from the next turn on
	now             assault // what is left of this turn's
	deals, takes    float64 // the worth of mine and theirs
	dealsNow        float64 // and of now
	heals, foeHeals float64 // in a round
	health          float64 // the seat's
	against         float64 // the health of all its foes
	rounds          float64 // that are likely to be left, this one included

	best  duel.Move
	value float64
}

// outcome is what a move is likely to do, in points of damage.
type outcome struct {
	now, spared  float64 // dealt, and not taken, once
	deals, takes float64 // in each later round
}

// How the planner weighs things.
const (
	thrift        = 0.002 // what a Power Point is worth, as a share of someone's health
	mostRounds    = 8     // that it looks ahead
	openingRounds = 3     // after which it spends no turn on a power that does no harm
	keptForSaves  = 1     // action points
	swiftHealing  = 3     // hit points a round, which undo much of a single blow
)

// plan returns the best move that a seat's orders can find against a foe.
func (c *Combat) plan(seat, foe int, o duel.Orders) duel.Move {
	p := planner{Combat: c, seat: seat, foe: foe, s: c.Sheets[seat], orders: o}
	p.best = p.at(p.plainMove())
	p.weighWeapons()
	p.weighManoeuvres()
	p.weighPowers()
	p.weighOwnPowers()
	return p.best
}

// survey works out the planner's numbers, and the value of the plain attack. Most
// turns of a simulation have nothing to set against that, so it waits until one does.
func (p *planner) survey() {
	if p.rounds > 0 {
		return
	}
	foe := p.Sheets[p.foe]
	p.now, p.theirs = p.assault(p.seat, p.foe, p.s.InHand()), p.assault(p.foe, p.seat, &foe.Weapon)
	if p.spendsActionPoints() {
		p.now.actionDice = p.s.ActionDice()
	}
	p.mine, p.now.blows = p.now, min(p.now.blows, p.blows(p.seat))
	p.mine.defense = foe.Defense(false)
	if foe.ActionPoints > keptForSaves {
		p.theirs.actionDice = foe.ActionDice()
	}
	p.deals, p.dealsNow, p.takes = p.mine.worth(), p.now.worth(), p.theirs.worth()
	p.health, p.against = float64(p.theirs.health+1), 0
	for i, place := range p.t.Seats {
		if place.Side != p.t.Seats[p.seat].Side && p.t.Standing(p.Combat, i) {
			p.against += float64(p.Sheets[i].HP() + 1)
		}
	}
	p.heals, p.foeHeals = p.s.healing(), foe.healing()
	winning, losing := unhealed(p.deals, p.foeHeals)/p.against, unhealed(p.takes, p.heals)/p.health
	// A fight outlasts the plain race, since turns also go on powers. Doubling it played best in mirror duels.
	p.rounds = min(mostRounds, max(1, 2/math.Hypot(winning, losing)))
	lands, blow := p.theirs.single().forecast()
	p.rounds = min(p.rounds, 0.5+p.health/max(1, lands*blow)) // one whom a hit or two would fell has no time to prepare
	p.value = p.valueOf(p.attack())
}

func (s *Sheet) healing() float64 {
	if !s.Immortal() {
		return 0
	}
	return float64(FastHealing(s.QL()))
}

// unhealed returns what some damage a round is worth against Fast Healing. A
// third counts in any case, since it comes in lumps.
func unhealed(damage, heals float64) float64 { return max(damage/3, damage-heals) }

// spendsActionPoints reports whether the seat's attacks are heroic. Orders spend
// none on a nameless foe unless they are hard pressed, and keep the last for a save.
func (p *planner) spendsActionPoints() bool {
	worthy := !p.t.Seats[p.foe].Extra || p.Condition(p.seat).Vigour <= 50
	return worthy && p.s.ActionPoints > keptForSaves && !p.Fighters[p.seat].Boosted &&
		p.orders.Policy(ReactActionPoint) == "" && p.orders.Stance != duel.Defensive
}

// attack returns the outcome of a plain attack, for a move to change.
func (p *planner) attack() outcome { return outcome{now: p.dealsNow, deals: p.deals, takes: p.takes} }

func (p *planner) valueOf(o outcome) float64 {
	if p.mine.blows == 1 && p.foeHeals >= swiftHealing {
		// Fast Healing is wasted on an unhurt foe, so a turn spent on a power loses only
		// what the blow would have left unhealed. Counting that played worse with several
		// blows, and against slower healing.
		o.now = max(o.now, p.foeHeals-float64(p.Sheets[p.foe].Wounds))
	}
	return (min(o.now, p.against)+(p.rounds-1)*unhealed(o.deals, p.foeHeals))/p.against -
		((p.rounds-0.5)*unhealed(o.takes, p.heals)-o.spared)/p.health
}

// consider keeps a move that costs some Power Points if it is the best so far.
func (p *planner) consider(m duel.Move, o outcome, cost int) {
	if value := p.valueOf(o) - thrift*float64(cost); value > p.value {
		p.best, p.value = m, value
	}
}

func (p *planner) at(move string) duel.Move { return duel.Move{Name: move, Target: p.foe} }

// plainMove returns how the seat attacks if it finds nothing better to do.
func (p *planner) plainMove() string {
	switch {
	case p.s.Handless():
		return MoveDefend
	case p.orders.Stance == duel.Defensive && p.Condition(p.seat).Vigour < p.Condition(p.foe).Vigour:
		return MoveDefensively
	case p.spendsActionPoints():
		return MoveHeroic
	}
	return MoveAttack
}

// freeBlow returns the worth of the blow that the foe strikes if the seat drops its guard.
func (p *planner) freeBlow() float64 {
	if !p.threatens(p.foe) {
		return 0
	}
	blow := p.theirs.single()
	blow.actionDice = 0
	return blow.worth()
}

func (p *planner) weighWeapons() {
	if p.s.Handless() {
		return
	}
	weigh := func(m duel.Move, w *Weapon) {
		p.survey()
		a := p.assault(p.seat, p.foe, w)
		a.actionDice = p.mine.actionDice
		o := outcome{deals: a.worth(), takes: p.theirs.plus(p.s.guardWith(p.s.InHand())-p.s.guardWith(w), 0).worth()}
		if !p.Fighters[p.seat].Moved {
			o.now = a.single().worth()
		}
		if w.Dropped {
			o.spared = -p.freeBlow()
		}
		p.consider(m, o, 1) // so that equal weapons are not changed for nothing
	}
	if p.s.Weapon.Dropped {
		weigh(duel.Move{Name: MovePickUp}, &p.s.Weapon)
	}
	for i := range p.s.Carried {
		m := duel.Move{Name: MoveDraw}
		if len(p.s.Carried) > 1 {
			m.With = strconv.Itoa(i + 1)
		}
		weigh(m, &p.s.Carried[i])
	}
}

// weighManoeuvres counts a disarm or a trip as costing its victim all but one
// blow of their next turn. The one also earns a free blow, and the other an easy target.
func (p *planner) weighManoeuvres() {
	skilled := p.s.Knows(ImprovedDisarm) || p.s.Knows(ImprovedTrip)
	if p.s.Handless() || p.s.InHand().Ranged || p.s.Weapon.Dropped || (!skilled && p.threatens(p.foe)) {
		return // the free blow costs more than is gained
	}
	p.survey()
	foe, rest := p.Sheets[p.foe], p.now.rest()
	rest.actionDice = 0
	first := p.mine.single()
	first.actionDice = 0
	free, theirRest, myRest := p.freeBlow(), p.theirs.rest().worth(), p.mine.rest().worth()
	if works := p.disarmChance(p.seat, p.foe); works > 0 {
		o := p.attack()
		o.now, o.spared = rest.worth()+works*first.worth(), works*theirRest
		if !p.s.Knows(ImprovedDisarm) {
			countered := (1 - works) * p.disarmChance(p.foe, p.seat)
			o.now, o.spared = o.now-countered*(myRest+rest.worth()), o.spared-free*(1+countered)
		}
		p.consider(p.at(MoveDisarm), o, 1)
	}
	if !p.Fighters[p.foe].Prone {
		holds, throws := p.tripChances(p.seat, p.foe)
		o, works := p.attack(), holds*throws
		o.now, o.spared = (1-works)*rest.worth()+works*rest.plus(PronePenalty, 0).worth(), works*theirRest
		if p.s.Knows(ImprovedTrip) {
			o.now += works * first.plus(PronePenalty, 0).worth()
		} else {
			countered := holds * (1 - throws) * contest(foe.Mod(Str)-p.s.Mod(p.s.footing()))
			o.now, o.spared = o.now-countered*myRest, o.spared-free
		}
		p.consider(p.at(MoveTrip), o, 1)
	}
}

// tactics lists the powers that orders consider.
var tactics = [...]Power{
	FocusMind, ChargeBlade, EnhanceStrength, EnhanceDexterity, RaiseShield, Frighten, Thrust, Bolt, Strike, Grip,
}

func (p *planner) weighPowers() {
	early := p.t.Round <= openingRounds || p.Fighters[p.seat].Engaged == 0
	var focus Use // Battlemind, if there is a move action for it
	for _, power := range tactics {
		if !p.mayUse(p.seat, power) {
			continue
		}
		for _, way := range [...]Way{Plainly, Hastened} {
			m, u, ok := p.afford(p.seat, p.foe, power, way, p.orders.Reserve)
			if !ok || (way == Plainly && !early && !power.Rule().Harms()) {
				continue
			}
			p.survey()
			action, cost := power.Rule().Action, u.price(way)
			if way == Hastened {
				action = action.hastened()
			}
			p.consider(m, p.outcomeOf(action, len(m.Also), u), cost)
			if action == Move && !p.Fighters[p.seat].Moved {
				focus = u
			} else if focus.Power == FocusMind {
				p.weighWithFocus(m, action, focus, u, cost)
			}
		}
	}
}

// weighWithFocus weighs a power together with Battlemind. That goes first if it
// leaves time for the other, and otherwise next turn, if it costs no blow then.
func (p *planner) weighWithFocus(m duel.Move, action Action, focus, u Use, cost int) {
	focus.Amount = min(focus.Amount, p.s.usualFocus())
	cost += focus.price(Plainly)
	switch {
	case p.s.PP()-cost < p.orders.Reserve:
	case action == Standard:
		p.consider(p.at(FocusMind.Rule().Move), p.outcomeOf(action, len(m.Also), focus, u), cost)
	case action == FullRound && p.mine.blows == 1:
		p.consider(m, p.outcomeOf(action, len(m.Also), focus, u), cost)
	}
}

// usualFocus returns the bonus of Battlemind on an average roll.
func (s *Sheet) usualFocus() int { return BattlemindBonus(11 + s.SaveBonus(Will) + s.QL()) }

// outcomeOf returns what some powers are likely to do, with whatever attack the last one's action leaves time for.
func (p *planner) outcomeOf(action Action, otherTargets int, uses ...Use) (o outcome) {
	mine, theirs := p.mine, p.theirs
	for _, u := range uses {
		switch rule := u.Power.Rule(); u.Power {
		case FocusMind:
			mine.bonus += min(u.Amount, p.s.usualFocus())
		case ChargeBlade:
			mine.energy = float64(u.Amount) * p.undissipated(u.Amount)
		case EnhanceStrength:
			mine = mine.plus(p.s.gainsFromStrength(rule.N / 2))
		case EnhanceDexterity:
			attack, defense := p.s.gainsFromDexterity(rule.N / 2)
			mine.bonus, theirs.defense = mine.bonus+attack, theirs.defense+defense
		case RaiseShield:
			theirs.defense += int(Shielded.Rule().Gifts[Defense]) // half can be had for no time, as a reaction
		case Frighten:
			theirs.bonus += int(Afraid.Rule().Gifts[Attack])
		default:
			f := p.forecastPower(p.seat, p.foe, u)
			o.now = min(f.Chance*f.Damage, float64(mine.health+1)) * float64(min(1+otherTargets, MostAdjacent))
		}
	}
	o.deals, o.takes = p.deals, p.takes
	if mine != p.mine {
		o.deals = mine.worth()
	}
	if theirs != p.theirs {
		o.takes = theirs.worth()
	}
	mine.defense, mine.blows = p.now.defense, p.now.blows
	if action == Free {
		o.now += mine.worth()
	} else if action == Move && !p.Fighters[p.seat].Moved {
		o.now += mine.single().worth()
	}
	return o
}

// undissipated returns the share of a charge of some dice that is likely to get through to the foe.
func (p *planner) undissipated(dice int) float64 {
	if foe := p.Sheets[p.foe]; foe.Knows(DissipateEnergy) && foe.CanDissipate() {
		return 1 - foe.saveChance(Fortitude, 10+7*dice/2, true)
	}
	return 1
}

// gainsFromStrength returns what a higher Strength modifier would add to attack and to damage.
func (s *Sheet) gainsFromStrength(more int) (attack, damage int) {
	w, str, dex := s.InHand(), s.Mod(Str), s.Mod(Dex)
	return s.aim(w, str+more, dex) - s.aim(w, str, dex), s.muscle(w, str+more) - s.muscle(w, str)
}

// gainsFromDexterity returns what a higher Dexterity modifier would add to attack and to Defense.
func (s *Sheet) gainsFromDexterity(more int) (attack, defense int) {
	w, str, dex := s.InHand(), s.Mod(Str), s.Mod(Dex)
	return s.aim(w, str, dex+more) - s.aim(w, str, dex), s.agility(dex+more) - s.agility(dex)
}

func (p *planner) weighOwnPowers() {
	for i := range p.s.Learned {
		e := &p.s.Learned[i]
		if e.Kind != effect.KindPower || p.s.OwnBar(e) != Clear || (e.Cost.N > 0 && p.s.PP()-e.Cost.N < p.orders.Reserve) {
			continue
		}
		p.survey()
		m, worth := p.t.BestUse(p.Combat, p.seat, e, func(target int) effect.Outlook { return p.outlook(e, target) })
		if lands, damage := p.theirs.forecast(); e.Healing.Max() > 0 && m.Target == p.seat && worth <= lands*damage {
			continue // the foe would take it all back
		}
		p.consider(m, outcome{now: worth, deals: p.deals, takes: p.takes}, e.Cost.N+1)
	}
}

// outlook takes each ally to deal and take what the seat does, and each foe what its own foe does.
func (p *planner) outlook(e *effect.Entry, target int) effect.Outlook {
	s := p.Sheets[target]
	o := effect.Outlook{Health: s.HP() + 1, Full: s.MaxHP() + 1, Conditions: s.Conditions,
		Saves: p.savesAgainst(p.seat, target, e), Deals: p.takes, Takes: p.deals, Point: 0.08}
	if e.Reach == effect.OneAlly {
		o.Deals, o.Takes = p.deals, p.takes
	}
	return o
}
