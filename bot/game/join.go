package game

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/text"
	"quickening/rules/dice"
)

// What a player's new character may not pass, if no GM sees it first and the campaign names no limit.
const (
	UnapprovedLevel = 10
	UnapprovedAge   = 500
)

// levelWithoutGM is where the first player starts if the bot referees, so that there are weaker foes to meet.
const levelWithoutGM = 3

// Glance is the few numbers that say where a character stands.
type Glance struct {
	Level int
	Age   int // in years, as the book's `age` option counts them; 0 if it has none
	// Grown says that the sheet has more power than its level and age would give a beginner.
	Grown  bool
	Vitals text.Text // "12/40 HP · 6/6 PP"
}

// CreatePath returns the command that makes a character of a book.
func CreatePath(book string) string { return "character create " + book }

// JoinButton leads through the making of a character in the campaign's book.
func JoinButton(tx *engine.Tx) card.Button {
	return card.Ask("Join", card.Primary, CreatePath(tx.Settings().Book))
}

// Premise returns the campaign's premise for a card, if it has one.
func Premise(tx *engine.Tx) text.Text {
	return text.If(tx.Settings().Premise != "", engine.ShowErasable(tx, tx.Settings().Premise))
}

// joining returns the book's commands, with its `/character create` held to what all books share.
func (b *Book) joining() []*engine.Command {
	commands := slices.Clone(b.Commands)
	for i, c := range commands {
		if c.Path == CreatePath(b.Key) {
			commands[i] = c.Around(func(tx *engine.Tx, run engine.Handler) error { return join(tx, c, run) })
			commands[i].Panel.When = func(tx *engine.Tx) bool { return tx.GM || b.Played(tx) }
		}
	}
	return commands
}

// join makes a character at the campaign's level. A player who tapped their way here sees the sheet first.
func join(tx *engine.Tx, c *engine.Command, run engine.Handler) error {
	defaults := startLevel(tx, c, run)
	if tx.GM {
		return run(tx, defaults...)
	}
	me := tx.Enrol(tx.User)
	// The dice stay as they fell until they have made a character who is still there.
	if Characters.Get(tx, me.RolledFor) != nil || !tx.Dice.Rewind(me.Rolled) {
		me.Rolled = tx.Dice.Mark()
	}
	me.RolledFor = ""
	if tx.Tapped() {
		return preview(tx, run, defaults)
	}
	err := run(tx, defaults...)
	me.RolledFor = me.Active
	return err
}

// ErrLevelSettled goes with the refusal of a `level` that another option, such as a rank, has settled otherwise.
var ErrLevelSettled = errors.New("another option settles the level")

// startLevel returns the `level` of a player's character for whom none is given. Without the
// setting, someone who taps their way in gets the level of the party's lowest.
func startLevel(tx *engine.Tx, c *engine.Command, run engine.Handler) []card.Arg {
	option, level := c.Option("level"), 0
	if npc, _ := strconv.ParseBool(tx.Arg("npc")); option == nil || npc || tx.Arg("level") != "" {
		return nil
	}
	if set := tx.Settings().StartLevel; set != nil {
		level = *set
	} else if tx.Tapped() {
		level = cmp.Or(partyLevel(tx), text.Either(tx.Settings().BotReferees, levelWithoutGM, 0))
	}
	if level <= 1 {
		return nil
	}
	if most, _ := Limits(tx); most != nil {
		level = min(level, *most)
	}
	args := []card.Arg{card.With("level", min(level, option.Max))}
	err := tx.Rehearse(dice.Fixed(), func(tx *engine.Tx) error { return run(tx, args...) })
	if errors.Is(err, ErrLevelSettled) {
		return nil
	}
	return args
}

// partyLevel returns the lowest level among the players' open characters of the campaign's book, or 0.
func partyLevel(tx *engine.Tx) (lowest int) {
	if tx.Path != CreatePath(tx.Settings().Book) {
		return 0
	}
	q := engine.Query{Tag: tx.Settings().Book, States: []string{StateActive}, Marks: MarkOpen, Visible: true}
	_ = tx.Rehearse(nil, func(tx *engine.Tx) error { // so that a level gained in a private place does not count
		for _, l := range Characters.List(tx, q) {
			if l.Owner != "" {
				level := Characters.Get(tx, l.ID).Sheet.Glance(tx).Level
				lowest = min(cmp.Or(lowest, level), level)
			}
		}
		return nil
	})
	return lowest
}

// preview shows the sheet that the command would make, with a button that makes it.
func preview(tx *engine.Tx, run engine.Handler, defaults []card.Arg) error {
	var out card.Card
	err := tx.Rehearse(tx.Dice, func(tx *engine.Tx) error {
		if err := run(tx, defaults...); err != nil {
			return err
		}
		c := Characters.Get(tx, tx.Member().Active)
		out = card.Card{Title: c.Label() + " · " + text.Escape(c.rules.Title)}
		out.Add(tx.Viewer().Read(text.JoinLines(c.SheetLines(tx))))
		return nil
	})
	if err != nil {
		return err
	}
	out.Add("-# Nobody else has seen this yet. The dice stay as they fell, whatever you change.")
	args := slices.Concat(tx.Args, defaults)
	out.Buttons = []card.Button{
		card.Press(text.IfElse(NeedsApproval(tx), "Send to the GM", "Join the game"), card.Primary, tx.Path, args...),
		card.Press("Change", card.Secondary, tx.Path, tx.Args...).At(card.Step{Mode: card.Reviewing}),
	}
	tx.TurnPage(out)
	return nil
}

// Limits returns the highest level and age of a character that the caller makes, or nil where
// there is none. A book keeps what it rolls within them.
func Limits(tx *engine.Tx) (level, age *int) {
	switch s := tx.Settings(); {
	case tx.GM:
		return nil, nil
	case NeedsApproval(tx):
		return s.StartLevel, s.MaxAge
	default:
		return unapprovedLimits(s)
	}
}

// unapprovedLimits returns the highest level and age of a character that no GM looks at. Neither is nil.
func unapprovedLimits(s *engine.Settings) (level, age *int) {
	return cmp.Or(s.StartLevel, new(UnapprovedLevel)), cmp.Or(s.MaxAge, new(UnapprovedAge))
}

// checkLimits refuses a player's new character that passes the campaign's limits. One
// that has grown beyond any new character waits for a GM, whatever the settings.
func (c *Character) checkLimits(tx *engine.Tx) error {
	if tx.GM {
		return nil
	}
	g := c.Sheet.Glance(tx)
	switch level, age := Limits(tx); {
	case level != nil && g.Level > *level:
		return card.Refuse("A new character here is level %d at most, and that one is level %d. "+
			"Choose a lower level, or ask a GM about the setting `start-level`.", *level, g.Level)
	case age != nil && g.Age > *age:
		return card.Refuse("A new character here has an age of %s at most, and that one has %s. "+
			"Choose a lower `age`, or ask a GM about the setting `max-age`.", text.Count(*age, "year"), text.Number(g.Age))
	case g.Grown:
		c.PendingIn = tx.Where
	}
	return nil
}

// SheetLines returns the whole sheet, for someone who may read it.
func (c *Character) SheetLines(tx *engine.Tx) []text.Text {
	lines := text.Filled(text.If(c.About != "", "*"+engine.ShowErasable(tx, c.About)+"*"))
	lines = append(lines, c.Sheet.Lines(tx, c)...)
	for _, feature := range Features(tx) {
		if feature.SheetLines != nil {
			lines = append(lines, feature.SheetLines(tx, c)...)
		}
	}
	return text.Filled(lines...)
}

// Answers implements [Answerable]. A GM reads the sheet before approving it.
func (c *Character) Answers(tx *engine.Tx, _ engine.ID) card.Card {
	out := card.Card{Title: c.Label() + " · " + text.Escape(c.rules.Title)}
	out.Add(text.If(!c.NPC(), "-# Played by "+tx.NameOf(c.Owner)))
	out.Add(c.SheetLines(tx)...)
	if c.State() != StatePending {
		who := card.With("character", c.Handle())
		out.Buttons = []card.Button{card.Ask("Reward…", card.Secondary, "gm award", who), card.Ask("Hurt or heal…", card.Secondary, "gm damage", who)}
		out.Buttons = slices.DeleteFunc(out.Buttons, func(b card.Button) bool {
			return text.Either(b.Path == "gm award", c.Parts().Rewards == nil, c.Parts().Health == nil)
		})
	}
	return out
}
