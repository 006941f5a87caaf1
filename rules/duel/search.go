package duel

import (
	"cmp"
	"math"
	"slices"

	"quickening/rules/dice"
)

// Rating is a move and how it fared when the fight was played out after it.
type Rating struct {
	Move     Move
	Ordered  bool // it is the move of the default orders
	Playouts int
	score    float64
}

// Chance returns the share of playouts that the mover's side won. A draw counts as half.
func (r Rating) Chance() float64 { return r.score / float64(max(1, r.Playouts)) }

// A playout that has lasted this many rounds counts as a draw.
const playoutRounds = 100

// Clone copies the fight for a simulation: it logs nothing, is fought as a spar
// to the first fall, and every seat is played by the default orders.
func (f *Fight) Clone() *Fight {
	twin := &Fight{Table: f.Table, Acting: f.Acting, Second: f.Second, Combat: f.Combat.Clone()}
	twin.Stakes, twin.Log, twin.quiet = Spar, nil, true
	twin.Seats, twin.Controls = slices.Clone(f.Seats), make([]Control, len(f.Seats))
	for seat := range twin.Controls {
		twin.Controls[seat].Automatic = true
	}
	twin.protect()
	return twin
}

// playOut makes a move on a clone, and leaves the rest to the orders. It returns
// the score of the mover's side and the effort that it took.
func (f *Fight) playOut(p Prompt, m Move, r *dice.Roller) (score float64, effort int) {
	twin := f.Clone()
	twin.apply(p, m, r)
	for twin.Result == nil && twin.Round < f.Round+playoutRounds {
		twin.step(r)
	}
	effort = (twin.Round - f.Round + 1) * len(f.Seats)
	switch result := twin.Result; {
	case result == nil || result.Draw:
		return 0.5, effort
	case result.Winner == f.Seats[p.Seat].Side:
		return 1, effort
	}
	return 0, effort
}

// Moves lists the answers to a prompt that a search tries: each choice against
// each target, and its variants against the likeliest. An area takes in every foe.
func (f *Fight) Moves(p Prompt) []Move {
	var moves []Move
	for _, choice := range f.Choices(p) {
		if choice.Idle {
			continue
		}
		usual := f.Aimed(p, choice)
		moves = append(moves, usual)
		if choice.Aim == Foe || choice.Aim == Ally {
			for _, target := range f.Targets(p, choice.Aim) {
				if target != usual.Target && (choice.Main || len(f.Seats) <= 4) {
					moves = append(moves, Move{Name: choice.Name, Target: target})
				}
			}
		}
		for _, variant := range f.Variants(p, choice.Name) {
			usual.With = variant.With
			moves = append(moves, usual)
		}
	}
	return moves
}

// Aimed returns a choice's move against its likeliest target: the weakest foe,
// all the foes, or the weakest of one's own side.
func (f *Fight) Aimed(p Prompt, choice Choice) Move {
	move, targets := Move{Name: choice.Name}, f.Targets(p, choice.Aim)
	switch {
	case choice.Aim == Nobody || len(targets) == 0:
	case choice.Aim == Foes:
		move.Target, move.Also = targets[0], targets[1:]
	default:
		move.Target = slices.MinFunc(targets, func(a, b int) int {
			return cmp.Compare(f.Combat.Condition(a).Vigour, f.Combat.Condition(b).Vigour)
		})
	}
	return move
}

// Search rates the answers to a Turn or a Reaction, the best first, by playing
// the fight out after each with the default orders on both sides. The move of
// those orders comes first unless another is clearly better.
//
// effort bounds the work, in rounds played times seats: a duel of five rounds
// costs ten. The worse half of the moves is dropped at each stage, so the last
// are rated only roughly.
func (f *Fight) Search(p Prompt, effort int, r *dice.Roller) []Rating {
	ratings := f.Candidates(p)
	stages := max(1, int(math.Ceil(math.Log2(float64(len(ratings))))))
	for left, stage := len(ratings), 0; stage < stages; stage++ {
		f.rate(p, ratings[:left], effort/stages, r)
		// The move of the orders stays in, since the winner is measured against it.
		slices.SortStableFunc(ratings[1:left], byChance)
		left = min(left, max(2, (left+1)/2))
	}
	if len(ratings) > 1 && clearlyBetter(ratings[1], ratings[0]) {
		ratings[0], ratings[1] = ratings[1], ratings[0]
	}
	slices.SortStableFunc(ratings[1:], byChance)
	return ratings
}

// Compare rates some moves equally often, and returns the best first. The first
// move given is the favourite. If it trails by no more than luck explains, it
// stays first, and shares one rating with the moves that came out ahead of it.
func (f *Fight) Compare(p Prompt, moves []Move, effort int, r *dice.Roller) []Rating {
	ratings := make([]Rating, len(moves))
	for i, m := range moves {
		ratings[i].Move = m
	}
	f.rate(p, ratings, effort, r)
	slices.SortStableFunc(ratings[1:], byChance)
	ahead, total := 1, ratings[0].score
	for ; ahead < len(ratings) && ratings[ahead].score > ratings[0].score; ahead++ {
		total += ratings[ahead].score
	}
	luck := math.Sqrt(2 / float64(ratings[0].Playouts)) // two standard errors of a lead, at the most
	if ahead > 1 && ratings[1].Chance()-ratings[0].Chance() <= luck {
		for i := range ahead {
			ratings[i].score = total / float64(ahead)
		}
	}
	slices.SortStableFunc(ratings, byChance)
	return ratings
}

func byChance(a, b Rating) int { return cmp.Compare(b.Chance(), a.Chance()) }

func clearlyBetter(a, b Rating) bool {
	variance := func(r Rating) float64 { return r.Chance() * (1 - r.Chance()) / float64(max(1, r.Playouts)) }
	return a.Chance()-b.Chance() > math.Sqrt(variance(a)+variance(b))
}

// Candidates returns the moves to rate, with that of the default orders first.
func (f *Fight) Candidates(p Prompt) []Rating {
	ordered := f.Combat.Choose(&f.Table, p, Orders{})
	aimless := slices.ContainsFunc(f.Choices(p), func(c Choice) bool { return c.Name == ordered.Name && c.Aim == Nobody })
	ratings := []Rating{{Move: ordered, Ordered: true}}
	for _, m := range f.Moves(p) {
		sameAim := aimless || m.Target == ordered.Target || (len(m.Also) > 0 && len(m.Also) == len(ordered.Also))
		if m.Name != ordered.Name || m.With != ordered.With || !sameAim {
			ratings = append(ratings, Rating{Move: m})
		}
	}
	return ratings
}

// rate plays out each move equally often. All get the same dice, so that luck
// tells less between them.
func (f *Fight) rate(p Prompt, ratings []Rating, effort int, r *dice.Roller) {
	for spent := 0; spent < max(effort, 1); {
		seed := uint64(r.Pick(math.MaxInt32))
		for i := range ratings {
			score, took := f.playOut(p, ratings[i].Move, dice.New(seed, seed))
			ratings[i].score += score
			ratings[i].Playouts++
			spent += took
		}
	}
}
