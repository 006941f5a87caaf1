package collective

import "quickening/rules/effect"

// The weights of the orders, which were found by playing orders against orders.
const (
	// A win counts for this much less with each round that it is put off, since a forecast grows less sure.
	haste = 0.94
	// A foe can answer a blessing of one's attacks with a guard of their own.
	blessingWeight = 0.64
	// A curse that opens a foe's guard or takes their turns makes room for other
	// curses and for blessings, which a course leaves out.
	curseWeight = 1.08
)

// contest is a race between two gods to fell each other. It values a move by
// what it adds to the mover's chance of winning, compared with passing the turn.
type contest struct {
	own, their     racer
	target         figures // the foe's, on this turn
	mine, theirs   course
	felled, fallen falls   // the foe's and the mover's, if the turn is passed
	idle           float64 // and the chance of winning then
	bar            float64 // the most damage of the moves so far that spend nothing
}

func (c *contest) begin(combat *Combat, seat, foe int) {
	c.own.begin(combat.Sheets[seat], 0)
	c.their.begin(combat.Sheets[foe], 1)
	c.their.on(0, &c.target)
	c.own.arm(combat.Powers(seat), &c.their.figures)
	c.their.arm(combat.Powers(foe), &c.own.figures)
	c.own.plan(&c.their, nil, &c.mine)
	c.their.plan(&c.own, nil, &c.theirs)
	c.their.health, c.own.health = inSight(c.their.health, c.mine[1:]), inSight(c.own.health, c.theirs[:])
	c.mine.fells(c.their.health, &c.felled)
	c.theirs.fells(c.own.health, &c.fallen)
	c.idle = winning(&c.felled, &c.fallen)
}

// inSight cuts a god's health to what six of the foe's hits would take, so that
// even a long race ends within the horizon.
func inSight(health float64, hits []hit) float64 {
	var damage float64
	for _, h := range hits[:6] {
		damage += h.average()
	}
	return min(health, max(1, damage))
}

// winning returns the chance that the mover fells the foe first.
func winning(felled, fallen *falls) (chance float64) {
	const hope = 0.01 // of outliving any forecast, so that a lost race is still run well
	before, standing, weight := 0.0, 1.0, 1.0
	for round := range felled {
		chance += (felled[round] - before) * standing * weight
		before, standing, weight = felled[round], 1-(1-hope)*fallen[round], weight*haste
	}
	return chance
}

// change says whose hits a move changes in the rounds to come.
type change struct{ dealt, taken bool }

// changeTo returns what a condition changes if it is laid on the mover.
func changeTo(c *effect.Condition) change {
	ch := change{dealt: c.Helpless}
	for _, m := range c.Modifiers {
		if m.Stat == effect.Attack || m.Stat == effect.Damage {
			ch.dealt = true
		} else {
			ch.taken = true
		}
	}
	return ch
}

// after returns the worth of a hit made now with a power, or with none, as the two racers then stand.
func (c *contest) after(now hit, p *Power, ch change) float64 {
	mine, felled, fallen := c.mine, c.felled, c.fallen
	for i := range c.own.armed {
		ch.dealt = ch.dealt || (c.own.arms[i].power == p && c.own.arms[i].left <= fewUses)
	}
	if ch.dealt {
		c.own.plan(&c.their, p, &mine)
	}
	if mine[0] = now; ch.dealt || now.average() > 0 {
		mine.fells(c.their.health, &felled)
	}
	if ch.taken {
		var theirs course
		c.their.plan(&c.own, nil, &theirs)
		theirs.fells(c.own.health, &fallen)
	}
	return winning(&felled, &fallen) - c.idle
}

// attack returns the worth of a Godly attack.
func (c *contest) attack() float64 {
	var own figures
	c.own.on(0, &own)
	blow := own.blow(&c.target)
	c.bar = min(blow.mean, c.their.health)
	return c.after(blow, nil, change{})
}

// harm returns the worth of a power against the foe.
func (c *contest) harm(p *Power) float64 {
	passes, saves := c.own.chances(p, &c.target)
	if p.lasts() {
		return c.curse(p, passes, saves)
	}
	h := hitOf(p.Damage).against(passes, saves, p.Save.Half)
	damage := h.chance * min(h.mean, c.their.health)
	const near = 0.9 // a power that falls further short of the bar is not worth the time that it takes to weigh
	if p.Reach == effect.OneFoe && damage < near*c.bar {
		return 0
	}
	if p.Limit == 0 && p.Cost.N == 0 {
		c.bar = max(c.bar, damage)
	}
	return c.after(h, p, change{})
}

// curse returns the worth of a power that lays a condition on the foe unless they save.
func (c *contest) curse(p *Power, passes, saves float64) float64 {
	damage, lands, theirs := hitOf(p.Damage), passes*(1-saves), changeTo(&p.Condition)
	c.their.lay(&p.Condition, 1)
	worth := lands * c.after(damage, p, change{dealt: theirs.taken, taken: theirs.dealt})
	c.their.lift()
	var halved hit
	if p.Save.Half {
		halved = damage.against(passes*saves/(1-lands), 1, true)
	}
	worth += (1 - lands) * c.after(halved, p, change{})
	if theirs.taken || p.Condition.Helpless {
		worth *= curseWeight
	}
	return worth
}

// help returns the worth of a power that gives the mover some health and a condition, which may be zero.
func (c *contest) help(p *Power, healing float64, condition *effect.Condition) float64 {
	ch := changeTo(condition)
	ch.taken = ch.taken || healing > 0
	health := c.own.health
	c.own.health += healing
	c.own.lay(condition, 2)
	worth := c.after(hit{}, p, ch)
	c.own.lift()
	c.own.health = health
	if ch.dealt {
		worth *= blessingWeight
	}
	return worth
}

// paying returns the contest once the mover has paid some ihp. Moves in it are
// still compared with passing the turn for nothing.
func (c *contest) paying(ihp int) *contest {
	paid := *c
	paid.own.health -= float64(ihp)
	paid.theirs.fells(paid.own.health, &paid.fallen)
	return &paid
}
