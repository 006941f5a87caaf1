package fight

import (
	"slices"
	"strings"

	"quickening/bot/text"
	"quickening/rules/duel"
)

// digestLine is one round of a digest.
type digestLine struct {
	round int
	words text.Text
	vital bool
	gains []int
}

// digest gives passages a line for each round. Of very many rounds it sums up
// the middle, but for those in which someone fell, rose or left.
func (b *bout) digest(passages []passage) []text.Text {
	rounds := byRound(passages, len(b.Seats))
	all := text.Names(rounds, func(l digestLine) text.Text { return l.words })
	const head = 1
	tail := head
	for tail < len(all)-1 && length(slices.Concat(all[:head], all[tail:])) > digestRoom {
		tail++
	}
	var lines []text.Text
	for i := 0; i < len(rounds); {
		end := i
		for end >= head && end < tail && !rounds[end].vital {
			end++
		}
		if end-i < 2 {
			lines, i = append(lines, all[i]), i+1
		} else {
			lines, i = append(lines, b.sumUp(rounds[i:end])), end
		}
	}
	return lines
}

func byRound(passages []passage, seats int) []digestLine {
	var lines []digestLine
	for i, p := range passages {
		brief, last := text.Dotted(p.brief...), len(lines)-1
		switch {
		case brief == "":
			continue
		case last < 0 || lines[last].round != p.round:
			lines = append(lines, digestLine{round: p.round, words: text.Format("`%d` %s", p.round, brief),
				gains: make([]int, seats)})
		case p.again != "" && len(passages[i-1].brief) > 0:
			lines[last].words += ", then " + text.Dotted(append([]text.Text{p.again}, p.brief[1:]...)...)
		default:
			lines[last].words += " · " + brief
		}
		line := &lines[len(lines)-1]
		line.vital = line.vital || p.vital
		for seat, gain := range p.gains {
			line.gains[seat] += gain
		}
	}
	return lines
}

// sumUp is "Rounds 3–20 go by: Isolde loses 12, Brannoch gains 3."
func (b *bout) sumUp(rounds []digestLine) text.Text {
	var changes []text.Text
	for seat, c := range b.cast.Fighters {
		gain := 0
		for _, round := range rounds {
			gain += round.gains[seat]
		}
		if gain != 0 && !c.IsVeiled() {
			changes = append(changes, text.Format("%s %s %s", c.Label(), text.IfElse(gain > 0, "gains", "loses"),
				text.Number(max(gain, -gain))))
		}
	}
	return text.Format("-# Rounds %d–%d go by%s.", rounds[0].round, rounds[len(rounds)-1].round,
		text.If(changes != nil, ": "+text.Join(", ", changes...)))
}

// summarise gives a passage what a digest needs of its beat.
func (b *bout) summarise(p *passage, bt beat, after []state) {
	var results []text.Text
	for seat, before := range bt.before {
		p.gains = append(p.gains, after[seat].Health-before.Health)
		p.vital = p.vital || before.Down != after[seat].Down
		results = append(results, b.change(bt, seat, before, after[seat]))
	}
	results = text.Filled(results...)
	if bt.prompt.Kind == duel.Turn {
		p.brief, p.again = b.gist(bt, results)
	} else {
		p.brief = results
	}
	for _, u := range slices.Compact(bt.uses) {
		if !b.cast.Fighters[u.seat].IsVeiled() {
			p.brief = append(p.brief, b.cast.Name(u.seat)+": "+text.Escape(u.title))
		}
	}
}

// change says what a beat did to one seat: "13 damage (prone)", "heals Herald 1 (up again)".
// Of a veiled fighter it tells only what anyone could see.
func (b *bout) change(bt beat, seat int, before, after state) text.Text {
	name, gain, isMove := b.cast.Name(seat), after.Health-before.Health, bt.prompt.Kind == duel.Turn
	states, ended := missingFrom(before.Plain, after.Plain), missingFrom(after.Plain, before.Plain)
	if before.Down && !after.Down {
		states, ended = append(states, "**up again**"), nil
	}
	now := text.If(len(states) > 0, "now")
	if len(ended) > 0 && !after.Down && b.Seats[seat].Exit == "" {
		states = append(states, "no longer "+text.List(ended, "or"))
	}
	aside, amount := text.If(len(states) > 0, " ("+text.List(states, "and")+")"), text.Number(max(gain, -gain))
	struck := isMove && b.Seats[seat].Side != b.Seats[bt.prompt.Seat].Side
	dent := text.If(after.Armour < before.Armour, b.cast.Veiled(seat, text.Number(before.Armour-after.Armour), "a hit")+
		" to "+text.IfElse(len(b.Seats) == 2, "armour", "the armour of "+name))
	switch {
	case struck && gain < 0:
		return text.Join(" and ", b.harm(seat, -gain), text.If(!b.cast.Fighters[seat].IsVeiled(), dent)) + aside
	case struck && dent != "":
		return dent + aside
	case isMove && gain > 0 && bt.choice.Aim == duel.Ally:
		return "heals " + name + b.cast.Veiled(seat, " by "+amount, "") + aside
	case gain != 0 && !b.cast.Fighters[seat].IsVeiled():
		return name + text.IfElse(gain > 0, " heals ", " loses ") + amount + aside
	case len(states) > 0:
		own := isMove && seat == bt.prompt.Seat && bt.choice.Aim != duel.Foe && bt.choice.Aim != duel.Foes
		return text.Join(" ", text.Either(own, now, name), text.List(states, "and"))
	case healthOf(before.Condition) != healthOf(after.Condition):
		return name + " now " + wounds(after.Condition)
	}
	return ""
}

// missingFrom returns the states that are not among some others. What a state has in
// brackets does not count, since that may be a time that runs down.
func missingFrom(others, states []text.Text) []text.Text {
	name := func(state text.Text) string {
		name, _, _ := strings.Cut(string(state), " (")
		return name
	}
	names := text.Names(others, name)
	return filter(states, func(state text.Text) bool { return !slices.Contains(names, name(state)) })
}

// gist is a move and what came of it: "Isolde: Attack, 13 damage (prone)".
// An extra's attack that came to nothing has none. again is the same without the name.
func (b *bout) gist(bt beat, results []text.Text) (brief []text.Text, again text.Text) {
	actor := bt.prompt.Seat
	switch {
	case len(results) > 0:
	case b.Seats[actor].Extra && bt.choice.Main:
		return nil, ""
	case bt.attacks:
		results = []text.Text{"no harm"}
	}
	move := text.Escape(bt.choice.Label)
	if !bt.choice.Main {
		move = b.cast.Veiled(actor, move, "a manoeuvre")
	}
	again = text.Join(", ", append([]text.Text{move}, results...)...)
	return []text.Text{b.cast.Name(actor) + ": " + again}, again
}

func (b *bout) harm(seat, lost int) text.Text {
	exact := "**" + text.Number(lost) + "**"
	if len(b.Seats) == 2 {
		return b.cast.Veiled(seat, exact+" damage", "**a hit**")
	}
	return b.cast.Veiled(seat, exact+" to ", "**hits** ") + b.cast.Name(seat)
}
