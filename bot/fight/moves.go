package fight

import (
	"fmt"
	"slices"
	"strings"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/rules/duel"
)

// The answers to a turn that no book offers.
var (
	fightOn  = duel.Choice{Name: "fight-on", Label: "Fight on", Hint: "your orders play until something is worth deciding"}
	yielding = duel.Choice{Name: "yield", Label: "Yield", Hint: "give up the fight"}
)

// offer lists all answers to a prompt.
func (b *bout) offer(p duel.Prompt) []duel.Choice {
	if p.Kind == duel.Turn {
		return append(slices.Clip(b.Choices(p)), fightOn, yielding)
	}
	return b.Choices(p)
}

// choice returns the choice that a move takes, or one made of its name.
func (b *bout) choice(p duel.Prompt, m duel.Move) duel.Choice {
	if choice, ok := first(b.Choices(p), func(c duel.Choice) bool { return c.Name == m.Name }); ok {
		return choice
	}
	return duel.Choice{Name: m.Name, Label: m.Name}
}

// Options that name moves and targets.
type (
	moveName    string
	plannedMove string
	targetName  string
)

// pick takes a move's name or its label, or enough of the label to tell.
func (n moveName) pick(choices []duel.Choice) (duel.Choice, error) {
	typed, _, _ := strings.Cut(string(n), " · ") // Discord may send a whole suggestion
	var labels, names []string
	for _, choice := range choices {
		if choice.Name == bot.Fold(typed) {
			return choice, nil
		}
		labels, names = append(labels, choice.Label), append(names, choice.Name)
	}
	label, err := bot.Pick("move", typed, labels)
	if err == nil {
		return choices[slices.Index(labels, label)], nil
	}
	if name, unknown := bot.Pick("move", typed, names); unknown == nil {
		return choices[slices.Index(names, name)], nil
	}
	return duel.Choice{}, err
}

func suggestMoves(typed string, choices []duel.Choice) []bot.Suggestion {
	var found []bot.Suggestion
	for _, choice := range choices {
		if len(bot.Matching(typed, []string{choice.Label, choice.Name})) > 0 {
			found = append(found, bot.Suggestion{Value: choice.Name, Label: strings.TrimSuffix(choice.Label+" · "+choice.Hint, " · ")})
		}
	}
	return found
}

// Suggest implements [bot.Suggester].
func (moveName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	f, asked, err := actArgs{Character: game.Mine(tx.Arg("character"))}.find(tx)
	if err != nil {
		return nil
	}
	b, err := f.load(tx)
	if err != nil {
		return nil
	}
	return suggestMoves(typed, b.offer(asked.Prompt))
}

// Suggest implements [bot.Suggester].
func (plannedMove) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	b, p, err := loadPart(tx, game.Mine(tx.Arg("character")), waiting)
	if err != nil || !b.Standing(b.Combat, p.seat) {
		return nil
	}
	return suggestMoves(typed, b.plans(p.seat))
}

// Suggest implements [bot.Suggester].
func (targetName) Suggest(tx *bot.Tx, typed string) []bot.Suggestion {
	b, p, err := loadPart(tx, game.Mine(tx.Arg("character")), func(p part) bool { return waiting(p) == (tx.Path == "duel plan") })
	if err != nil {
		return nil
	}
	aim, turn := duel.Foe, duel.Prompt{Kind: duel.Turn, Seat: p.seat}
	if choice, err := moveName(tx.Arg("move")).pick(b.plans(p.seat)); err == nil {
		aim = choice.Aim
	}
	names := b.targetNames(b.Targets(turn, aim))
	if aim == duel.Foes {
		names = append(names, everyFoe)
	}
	return bot.Matching(typed, names)
}

const everyFoe = "all"

func handle(seat int) string { return fmt.Sprint("#", seat+1) }

func (b *bout) labels(seats []int) []string {
	return bot.Names(seats, b.cast.Name)
}

// targetNames returns the seats' names as the caller knows them, with a handle
// added to any that two share.
func (b *bout) targetNames(seats []int) []string {
	known := b.labels(seats)
	for i := range known {
		known[i] = bot.Plain(b.tx.Viewer().Read(known[i]))
	}
	names := slices.Clone(known)
	for i, name := range known {
		if len(where(known, func(other string) bool { return other == name })) > 1 {
			names[i] += " " + handle(seats[i])
		}
	}
	return names
}

// aim makes a move of a choice. It is not ready if there are several targets
// and none was named.
func (b *bout) aim(p duel.Prompt, choice duel.Choice, typed targetName) (move duel.Move, ready bool, err error) {
	move.Name = choice.Name
	if choice.Aim == duel.Nobody {
		return move, true, nil
	}
	seats := b.Targets(p, choice.Aim)
	switch area := choice.Aim == duel.Foes; {
	case typed == "" && len(seats) != 1:
		return move, false, nil
	case typed == "" || (area && bot.Fold(string(typed)) == everyFoe):
	default:
		if seats, err = b.pickTargets(seats, string(typed), area); err != nil {
			return move, false, err
		}
	}
	move.Target, move.Also = seats[0], seats[1:]
	return move, true, nil
}

func (b *bout) pickTargets(legal []int, typed string, area bool) ([]int, error) {
	names, wanted := b.targetNames(legal), []string{typed}
	if area {
		wanted = game.SplitNames(b.tx, typed)
	}
	var seats []int
	for _, want := range wanted {
		i := slices.IndexFunc(legal, func(seat int) bool { return handle(seat) == want })
		if i < 0 && b.tx.Pressed {
			return nil, bot.Refuse("That target is out of the fight. Choose your move again.")
		} else if i < 0 {
			name, err := bot.Pick("target", want, names)
			if err != nil {
				return nil, err
			}
			i = slices.Index(names, name)
		}
		if !slices.Contains(seats, legal[i]) {
			seats = append(seats, legal[i])
		}
	}
	if seats == nil {
		return nil, bot.Refuse("Name a `target`: %s.", bot.List(b.labels(legal), "or"))
	}
	return seats, nil
}

// askTarget offers the targets of a move as buttons.
func (b *bout) askTarget(a ask, choice duel.Choice, withProse bool) error {
	card := bot.Card{}
	card.Addf("**%s**: %s", bot.Escape(choice.Label), bot.Either(a.Kind == duel.Verdict, "by whose hand?", "on whom?"))
	if choice.Aim == duel.Foes {
		card.Add("-# For some but not all, list them: `/duel act target:`")
		card.Buttons = append(card.Buttons, moveButton("All of them", bot.Primary, a, choice, bot.With("target", everyFoe)))
	}
	for _, seat := range b.Targets(a.Prompt, choice.Aim) {
		card.Add(b.gauge(seat))
		card.Buttons = append(card.Buttons, moveButton(b.cast.Name(seat), bot.Secondary, a, choice, bot.With("target", handle(seat))))
	}
	if withProse {
		card.Add("To keep your line of prose, give the command again with a `target`.")
		card.Buttons = nil
	}
	if !b.tx.Pressed {
		return &bot.Refusal{Text: card.Text(), Buttons: card.Buttons}
	}
	b.tx.TurnPage(card)
	return nil
}

func moveButton(label string, style bot.Style, a ask, choice duel.Choice, more ...bot.Arg) bot.Button {
	return bot.Press(label, style, "duel act", append([]bot.Arg{bot.With("move", choice.Name), bot.With("prompt", a.ID)}, more...)...)
}

func listButton(label string, a ask) bot.Button {
	return bot.Press(label, bot.Secondary, "duel act", bot.With("prompt", a.ID))
}

// addMoves gives a card a button for each main answer to a prompt, and a menu
// of the others. Discreet, it keeps all that would tell of the sheet behind a
// private list.
func (b *bout) addMoves(card *bot.Card, a ask, discreet bool) {
	card.MenuHint = bot.Either(a.Kind == duel.Turn, "Powers and other moves…", "Other ways…")
	lead := bot.Either(a.Kind == duel.Turn || a.Kind == duel.Reaction, bot.Primary, bot.Danger)
	for i, choice := range b.Choices(a.Prompt) {
		plain := a.Kind == duel.Turn || (a.Kind != duel.Reaction && (i == 0 || choice.Name == duel.MoveSpare))
		button := moveButton(bot.Escape(choice.Label), bot.Secondary, a, choice)
		switch {
		case choice.Main && (!discreet || plain):
			button.Style, lead = lead, bot.Secondary
			card.Buttons = append(card.Buttons, button)
		case !discreet:
			button.Hint = bot.Escape(choice.Hint)
			card.Menu = append(card.Menu, button)
		}
	}
	if discreet {
		card.Buttons = append(card.Buttons, listButton(bot.Either(a.Kind == duel.Reaction, "Answer…", "More…"), a))
	}
	if a.Kind == duel.Turn {
		card.Buttons = append(card.Buttons, moveButton(fightOn.Label, bot.Secondary, a, fightOn),
			bot.Press(yielding.Label, bot.Secondary, "duel yield", bot.With("prompt", a.ID)))
	}
}

// moveList is all of a prompt's answers, for the one who gives it.
func (b *bout) moveList(a ask) bot.Card {
	card := bot.Say(bot.Capital(b.question(a)), b.gauge(a.Seat))
	for _, choice := range b.offer(a.Prompt) {
		if choice.Hint != "" {
			card.Addf("- **%s**: %s", bot.Escape(choice.Label), bot.Escape(choice.Hint))
		}
	}
	b.addMoves(&card, a, false)
	return card
}
