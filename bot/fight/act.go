package fight

import (
	"errors"
	"slices"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/rules/duel"
)

type actArgs struct {
	Move      moveName   `help:"What to do; left out, it lists your moves"`
	Target    targetName `help:"Against whom, if there is a choice; for an area, several names or all"`
	Say       string     `is:"prose" max:"500" help:"A line of prose to go with the move"`
	Character game.Mine  `help:"Who acts, if you play several"`
	Prompt    bot.ID     `is:"hidden"`
}

// find returns the prompt that the caller is answering.
func (a actArgs) find(tx *bot.Tx) (*Fight, ask, error) {
	if a.Prompt != "" {
		return findPrompt(tx, a.Prompt)
	}
	p, err := findPart(tx, a.Character, func(p part) bool { return !waiting(p) })
	if f := findRuling(tx, game.Name(a.Character)); f != nil && (err != nil || waiting(p) || (f.shownHere(tx) && !p.shownHere(tx))) {
		return f, f.Asked[0], nil
	}
	if err != nil {
		return nil, ask{}, err
	}
	if asked, ok := p.asked(); ok {
		return p.Fight, asked, nil
	}
	refusal := &bot.Refusal{Text: "It is not your turn. " + p.waitingFor(tx) + either(p.Asked[0].Kind == duel.Turn, planNote, "") + absentNote(tx)}
	if tx.Member().Absent {
		refusal.Buttons = []bot.Button{statusButton(tx)}
	}
	return nil, ask{}, refusal
}

// findRuling returns the one fight, the named character's or else the nearest,
// that waits for the calling GM to rule on a life.
func findRuling(tx *bot.Tx, name game.Name) *Fight {
	if !tx.GM {
		return nil
	}
	fights := callersFights(tx)
	if name != "" {
		f, _ := findFight(tx, name)
		fights = where(fights, func(other *Fight) bool { return other == f })
	}
	fights = where(fights, func(f *Fight) bool { return len(f.Asked) > 0 && f.Asked[0].Kind.ForGM() })
	if fights = narrow(fights, func(f *Fight) bool { return f.shownHere(tx) }); len(fights) != 1 {
		return nil
	}
	return fights[0]
}

func act(tx *bot.Tx, a actArgs) error {
	f, asked, err := a.find(tx)
	if err != nil {
		return err
	}
	b, err := f.load(tx)
	if err != nil {
		return err
	}
	if a.Move == "" {
		tx.Whisper(b.moveList(asked))
		return nil
	}
	choice, err := a.Move.pick(b.offer(asked.Prompt))
	if err != nil {
		return err
	}
	if choice == yielding {
		return b.yield(asked.Seat, true)
	}
	move, ready, err := b.aim(asked.Prompt, choice, a.Target)
	if err != nil {
		return err
	}
	if !ready {
		return b.askTarget(asked, choice, a.Say != "")
	}
	if a.Say != "" {
		b.prose = &quote{asked.Seat, a.Say}
	}
	return b.play(asked, move)
}

func (b *bout) play(asked ask, move duel.Move) error {
	b.answered(asked.ID)
	if c := b.who(b.tx, asked.Seat); !b.Flashback && !asked.Kind.ForGM() {
		game.Arrive(b.tx, c)
	}
	if move.Name == fightOn.Name {
		b.FightOn(asked.Seat, b.tx.Dice)
		return b.publish()
	}
	switch err := b.Answer(asked.Prompt, move, b.tx.Dice); {
	case errors.Is(err, duel.ErrNotAsked):
		return bot.Refuse("The fight has changed since you were asked. `/duel status` brings it up to date.")
	case err != nil:
		return bot.Refuse("That move cannot be made against that target. `/duel act` lists your moves.")
	}
	if i := slices.IndexFunc(b.beats, func(bt beat) bool { return bt.prompt == asked.Prompt }); i >= 0 {
		b.beats[i].chosen = true
	}
	return b.publish()
}

type planArgs struct {
	Move      plannedMove `help:"What to do at your next turn; none clears it, and left out it shows it"`
	Target    targetName  `help:"Against whom, if there is a choice; for an area, several names or all"`
	Character game.Mine   `help:"Who plans, if you play several"`
}

var noPlan = duel.Choice{Name: "none", Label: "None"}

func waiting(p part) bool {
	_, asked := p.asked()
	return !asked
}

// plans lists what a seat can queue.
func (b *bout) plans(seat int) []duel.Choice {
	return append(slices.Clip(b.Choices(duel.Prompt{Kind: duel.Turn, Seat: seat})), fightOn, noPlan)
}

func loadPart(tx *bot.Tx, name game.Mine, preferences ...func(part) bool) (*bout, part, error) {
	p, err := findPart(tx, name, preferences...)
	if err != nil {
		return nil, p, err
	}
	b, err := p.load(tx)
	return b, p, err
}

func plan(tx *bot.Tx, a planArgs) error {
	b, p, err := loadPart(tx, a.Character, waiting)
	if err != nil {
		return err
	}
	c, turn := b.cast.Fighters[p.seat], duel.Prompt{Kind: duel.Turn, Seat: p.seat}
	switch asked, _ := p.asked(); {
	case asked.Kind == duel.Turn:
		return bot.Refuse("It is the turn of %s now, so there is nothing to wait for. Use `/duel act`.", c.Label())
	case b.Beaten() || !b.Standing(b.Combat, p.seat):
		return bot.Refuse("%s has no turn coming. %s", c.Label(), b.waitingFor(tx))
	case a.Move == "":
		tx.Whisper(bot.Say(b.planText(p.seat)))
		return nil
	}
	choice, err := moveName(a.Move).pick(b.plans(p.seat))
	if err != nil {
		return err
	}
	move, ready, err := b.aim(turn, choice, a.Target)
	if err != nil {
		return err
	}
	if !ready {
		return bot.Refuse("Name a `target`: %s.", bot.List(b.labels(b.Targets(turn, choice.Aim)), "or"))
	}
	control := &b.Controls[p.seat]
	switch control.Plan, control.Stint = nil, nil; choice {
	case noPlan:
	case fightOn:
		b.FightOn(p.seat, tx.Dice)
	default:
		control.Plan = &move
	}
	tx.Tell(bot.TopicFight, bot.Say(b.planText(p.seat)).Only(c.Owner), b.Ref())
	tx.Save(b.Fight)
	_, err = b.catchUp()
	return err
}

func (b *bout) planText(seat int) string {
	control, name := b.Controls[seat], b.cast.Name(seat)
	switch {
	case control.Stint != nil:
		return name + " will fight on by standing orders."
	case control.Plan == nil:
		return name + " has no move planned, and will be asked."
	}
	choice := b.choice(duel.Prompt{Kind: duel.Turn, Seat: seat}, *control.Plan)
	text := name + " plans, in secret: **" + bot.Escape(choice.Label) + "**"
	if choice.Aim != duel.Nobody {
		text += " on " + bot.List(b.labels(append([]int{control.Plan.Target}, control.Plan.Also...)), "and")
	}
	return text + "."
}
