package fight

import (
	"cmp"
	"math"
	"slices"

	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
)

// view is a fight as one reader knows it. Its forecasts and its best moves
// follow from nothing that is veiled from that reader.
type view struct {
	*bout
	viewer text.Viewer
}

// mayRead reports whether a viewer may read a character's numbers.
func mayRead(viewer text.Viewer, c *game.Character) bool {
	return viewer.Read(c.Veiled("yes", "")) != ""
}

func (v view) knows(seats ...int) bool {
	return !slices.ContainsFunc(seats, func(seat int) bool { return !mayRead(v.viewer, v.cast.Fighters[seat]) })
}

// knowsAll reports whether the viewer knows the numbers of everyone who is still in the fight.
func (v view) knowsAll() bool {
	for seat, s := range v.Seats {
		if s.Exit == "" && !v.knows(seat) {
			return false
		}
	}
	return true
}

// futile says why a move can do nothing to its one target, if the viewer can tell. It follows the target's name.
func (v view) futile(p duel.Prompt, choice duel.Choice, m duel.Move) string {
	if (choice.Aim != duel.Foe && choice.Aim != duel.Ally) || choice.Name == "" || choice == stunting {
		return ""
	}
	if f := v.Forecast(p, m); f.Evident || v.knows(m.Target) {
		return f.Futile
	}
	return ""
}

// targets lists the seats on whom a choice could do something, as far as the viewer can tell.
func (v view) targets(p duel.Prompt, choice duel.Choice) []int {
	return filter(v.Targets(p, choice.Aim), func(seat int) bool {
		return v.futile(p, choice, duel.Move{Name: choice.Name, Target: seat}) == ""
	})
}

// pointless reports whether a choice is futile against everyone at whom it could be aimed.
func (v view) pointless(p duel.Prompt, choice duel.Choice) bool {
	return choice.Aim != duel.Nobody && len(v.targets(p, choice)) == 0
}

// aimed returns a choice's move against its likeliest target: of those on whom
// it could do something, the one who looks most hurt.
func (v view) aimed(p duel.Prompt, choice duel.Choice) duel.Move {
	move, targets := v.Aimed(p, choice), v.targets(p, choice)
	if (choice.Aim != duel.Foe && choice.Aim != duel.Ally) || len(targets) == 0 {
		return move
	}
	known := v.knows(targets...)
	move.Target = slices.MinFunc(targets, func(a, b int) int {
		one, other := v.Combat.Condition(a), v.Combat.Condition(b)
		return text.Either(known, cmp.Compare(one.Vigour, other.Vigour), cmp.Compare(healthOf(one), healthOf(other)))
	})
	return move
}

// forecast words what a move is likely to do: "65% to hit, about 9 damage".
func (v view) forecast(p duel.Prompt, choice duel.Choice, m duel.Move) text.Text {
	if p.Kind != duel.Turn {
		return ""
	}
	against := append([]int{m.Target}, m.Also...)
	if choice.Aim == duel.Nobody { // its chance may turn on any foe, as that of fleeing does
		against = v.Targets(p, duel.Foe)
	}
	f := v.Forecast(p, m)
	if !v.knows(against...) {
		return text.Escape(f.Own)
	}
	return text.Join(", ", text.If(f.To != "", text.Format("%s to %s", percent(f.Chance), f.To)),
		text.If(f.Damage > 0, "about "+roughly(f.Damage)+" damage"), text.If(f.Healing > 0, "heals about "+roughly(f.Healing)))
}

func percent(chance float64) text.Text { return text.Format("%d%%", wholePercent(chance)) }

// wholePercent rounds a chance, but never to what is certain.
func wholePercent(chance float64) int {
	n := int(math.RoundToEven(100 * chance)) // so that two sides add up to 100
	if chance > 0 && chance < 1 {
		n = min(max(n, 1), 99)
	}
	return n
}

func roughly(amount float64) text.Text { return text.Number(max(1, int(math.Round(amount)))) }
