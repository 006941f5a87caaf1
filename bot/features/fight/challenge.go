package fight

import (
	"cmp"
	"slices"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/text"
	"quickening/rules/duel"
)

// maxChallenges is how many of one character's challenges may wait at once.
const maxChallenges = 5

// challenge is a duel that waits for consent.
type challenge struct {
	engine.Meta
	From      engine.ID    `json:"from"`
	To        engine.ID    `json:"to"`
	Stakes    duel.Stakes  `json:"stakes"`
	Where     engine.Where `json:"where"`
	Flashback bool         `json:"flashback,omitempty"`
	Prepared  bool         `json:"prepared,omitempty"`
	Allowed   bool         `json:"allowed,omitempty"` // on holy ground
	Hunt      bool         `json:"hunt,omitempty"`    // an NPC has come by itself; see [Hunt]
	// Awaits lists the characters for whom it is yet to be accepted, in turn. An
	// empty ID stands for a GM's leave.
	Awaits []engine.ID `json:"awaits"`
	Prompt engine.ID   `json:"prompt"`

	buzz text.Text // what the challenger's coming stirs, for the first card only
}

var _ interface {
	engine.Indexed
	engine.Validator
	engine.Waiter
	engine.Expirer
	engine.Restorer
	game.Answerable
} = (*challenge)(nil)

var challenges = engine.NewKind[challenge]("challenge")

// Index implements [engine.Indexed].
func (ch *challenge) Index() engine.Index { return engine.Index{Parent: ch.From, Name: string(ch.To)} }

// Validate implements [engine.Validator].
func (ch *challenge) Validate() error {
	if len(ch.Awaits) == 0 || ch.From == ch.To || (ch.Stakes != duel.Spar && ch.Stakes != duel.Death) {
		return card.Refuse("A challenge needs two characters, stakes and someone to answer it.")
	}
	return nil
}

func label(tx *engine.Tx, character engine.ID) text.Text {
	if c := game.Characters.Get(tx, character); c != nil {
		return c.Label()
	}
	return "someone"
}

func (ch *challenge) title(tx *engine.Tx) text.Text {
	return label(tx, ch.From) + " challenges " + label(tx, ch.To)
}

func (ch *challenge) name(tx *engine.Tx) text.Text {
	return text.Format("the challenge from %s to %s", label(tx, ch.From), label(tx, ch.To))
}

// Waits implements [engine.Waiter].
func (ch *challenge) Waits(tx *engine.Tx) []engine.Wait {
	return []engine.Wait{{
		ID: ch.Prompt, Sort: engine.Answer, Member: game.OwnerOf(tx, ch.Awaits[0]), Venue: engine.Venue{Where: ch.Where},
		What: "an answer to " + ch.name(tx) + ", for " + stakesName(ch.Stakes),
	}}
}

// Expire implements [engine.Expirer]. To ignore a challenge is an answer, so it marks nobody absent.
func (ch *challenge) Expire(tx *engine.Tx, _ engine.ID) error {
	ch.close(tx, text.Capital(ch.name(tx))+" has lapsed unanswered.")
	return nil
}

// Restored implements [engine.Restorer].
func (ch *challenge) Restored(tx *engine.Tx) error {
	ch.ask(tx)
	return nil
}

func (ch *challenge) close(tx *engine.Tx, words text.Text) {
	ch.log(tx, words)
	tx.Show(engine.Venue{Where: ch.Where}, card.Say(words))
	tx.Delete(ch)
	if hunter := game.Characters.Get(tx, ch.From); ch.Hunt && hunter != nil {
		game.Depart(tx, hunter)
	}
}

func (ch *challenge) log(tx *engine.Tx, words text.Text) {
	tx.HappenAt(ch.Where)
	game.DateHere(tx)
	tx.PrivatePlaces().Include(game.OwnerOf(tx, ch.From))
	tx.PrivatePlaces().Include(game.OwnerOf(tx, ch.To))
	tx.Log(engine.TopicFight, words, game.Characters.Ref(ch.From), game.Characters.Ref(ch.To))
}

// ask puts the challenge, under a fresh prompt, to whoever must answer next.
func (ch *challenge) ask(tx *engine.Tx) {
	ch.Prompt = engine.NewID()
	tx.Save(ch)
	tx.Show(engine.Venue{Where: ch.Where}, ch.card(tx, true))
}

func (ch *challenge) terms() text.Text {
	words := text.Text("A **spar**: no wound lasts, nothing is spent, and either may quit.")
	if ch.Stakes == duel.Death && ch.Flashback {
		words = "**To the death**, in a flashback: the present is untouched."
	} else if ch.Stakes == duel.Death {
		words = "**To the death.** Wounds last, and the loser's life is in the winner's hands."
	}
	return words + text.If(ch.Allowed, " The GM allows it on holy ground.") +
		text.If(ch.Prepared, " Both sides come prepared.")
}

func (ch *challenge) card(tx *engine.Tx, ping bool) card.Card {
	out := card.Card{Title: ch.title(tx), Lines: text.Filled(ch.buzz, ch.terms())}
	out.Portrait = game.Characters.Get(tx, ch.From).Face(tx)
	odds, veiled := ch.odds(tx, text.Viewer{})
	out.Add(odds...)
	question := "does " + label(tx, ch.Awaits[0]) + " accept?"
	if ch.Awaits[0] == "" {
		question = "one player has both characters. Do you accept this duel?"
	}
	if due := tx.Clocks().Due(ch.Prompt); !due.IsZero() {
		question += " The challenge lapses " + text.When(due) + "."
	}
	out.Addf("%s, %s", address(tx, &out, game.OwnerOf(tx, ch.Awaits[0]), ping), question)
	prompt := card.With("prompt", ch.Prompt)
	out.Buttons = []card.Button{
		card.Press("Accept", text.Either(ch.Stakes == duel.Death, card.Danger, card.Primary), "duel accept", prompt),
		card.Press("Decline", card.Secondary, "duel decline", prompt),
		card.Press("Withdraw", card.Secondary, "duel decline", prompt, card.With("withdraw", true)),
	}
	if ch.Hunt {
		out.Add("-# If you decline, they may come again. " + text.IfElse(ch.inGathering(tx),
			"Now that the Gathering has begun, even holy ground only puts it off.", "On holy ground they give up the hunt."))
		out.Buttons[2] = card.Press("Go to holy ground", card.Secondary, "duel decline", prompt, card.With("holy", true))
	}
	if veiled {
		out.Buttons = append(out.Buttons, card.Press("Advice", card.Secondary, "duel advice", prompt))
	}
	return out
}

// Answers implements [game.Answerable].
func (ch *challenge) Answers(tx *engine.Tx, _ engine.ID) card.Card { return ch.card(tx, false) }

// address names a member on a card, and pings them if asked to.
func address(tx *engine.Tx, out *card.Card, member engine.ID, ping bool) text.Text {
	if ping {
		return tx.Ping(out, member)
	}
	return tx.Mention(member)
}

type challengeArgs struct {
	Opponent  game.Name    `is:"required" help:"The character to fight"`
	Stakes    stakesOption `is:"ask" choices:"spar,death" help:"A harmless spar, if left out, or a duel to the death"`
	Character game.Mine    `help:"Who challenges; your active character if left out"`
	Prepared  bool         `is:"gm" help:"GM: both sides carry in the powers they have readied"`
	Sure      bool         `is:"gm" help:"GM: allow it on holy ground"`
}

// draft returns the challenge that the options ask for, unless its duel cannot be fought.
func (a challengeArgs) draft(tx *engine.Tx) (ch *challenge, from, to *game.Character, err error) {
	if from, err = a.Character.Find(tx); err != nil {
		return nil, nil, nil, err
	}
	if to, err = a.Opponent.Find(tx); err != nil {
		return nil, nil, nil, err
	}
	place := game.PlaceHere(tx)
	ch = &challenge{
		From: from.ID, To: to.ID, Stakes: cmp.Or(duel.Stakes(a.Stakes), duel.Spar), Where: tx.Where,
		Flashback: place.Flashback != nil, Prepared: a.Prepared, Allowed: a.Sure && place.Holy,
	}
	// What befell the opponent in a private place refuses no challenge: it is only never accepted.
	_, err = ch.check(tx, from, game.Characters.Known(tx, to))
	return ch, from, to, err
}

func makeChallenge(tx *engine.Tx, a challengeArgs) error {
	ch, from, to, err := a.draft(tx)
	if err != nil {
		return err
	}
	if err := ch.checkOthers(tx); err != nil {
		return err
	}
	if ch.needsLeave(tx, from, to) && tx.Settings().BotReferees {
		return card.Refuse("Without a GM, one player's characters cannot fight each other to the death. They can spar.")
	}
	if tx.Rehearsal {
		return nil
	}
	ch.Awaits = ch.consents(tx, from, to)
	if len(ch.Awaits) == 0 {
		return ch.begin(tx, from, to)
	}
	game.Arrive(tx, from)
	ch.buzz = game.Buzz(tx, from, append(game.Present(tx), game.Characters.Known(tx, to))...)
	ch.log(tx, card.Card{Title: ch.title(tx), Lines: text.Filled(ch.buzz, ch.terms())}.Text())
	challenges.Add(tx, ch).ask(tx)
	return nil
}

// check refuses a duel that cannot be fought here and now.
func (ch *challenge) check(tx *engine.Tx, from, to *game.Character) (*game.Book, error) {
	if from == to {
		return nil, card.Refuse("%s cannot fight themselves. Name another `opponent`.", from.Label())
	}
	book, err := commonBook(from, to)
	if err != nil {
		return nil, err
	}
	place := game.PlaceHere(tx)
	if ch.Flashback != (place.Flashback != nil) {
		return nil, card.Refuse("This place's time has changed since the challenge, and so have the stakes. " +
			"Decline it, and challenge again.")
	}
	if err := admit(tx, ch.Flashback, from, to); err != nil {
		return nil, err
	}
	if place.Holy && !ch.Allowed {
		refusal := &card.Refusal{Text: holyGround}
		if tx.GM && ch.ID == "" {
			refusal.Buttons = []card.Button{card.Press("Allow it", card.Danger, "challenge",
				card.With("opponent", to.Handle()), card.With("character", from.Handle()), card.With("stakes", ch.Stakes),
				card.With("prepared", text.Either(ch.Prepared, 1, 0)), card.With("sure", 1))}
		}
		return nil, refusal
	}
	return book, nil
}

// checkOthers refuses a challenge that repeats or crosses another, or is one too many.
func (ch *challenge) checkOthers(tx *engine.Tx) error {
	made := challenges.All(tx, engine.Query{Parent: ch.From})
	crossing := challenges.All(tx, engine.Query{Parent: ch.To, Name: string(ch.From)})
	switch {
	case slices.ContainsFunc(made, func(other *challenge) bool { return other.To == ch.To }):
		return card.Refuse("%s is waiting for an answer. `/duel decline` withdraws it.", text.Capital(ch.name(tx)))
	case len(crossing) > 0:
		return card.Refuse("%s came first. Answer it with `/duel accept` or `/duel decline`.",
			text.Capital(crossing[0].name(tx)))
	case len(made) >= maxChallenges:
		return card.Refuse("%s has %d challenges waiting, which is the most. `/duel decline` withdraws one.",
			label(tx, ch.From), maxChallenges)
	}
	return nil
}

// needsLeave reports whether a player would have one of their characters kill another, which is for a GM to allow.
func (ch *challenge) needsLeave(tx *engine.Tx, from, to *game.Character) bool {
	return ch.Stakes == duel.Death && !ch.Flashback && !tx.GM && from.Owner == to.Owner
}

// consents returns what [challenge.Awaits] begins as.
func (ch *challenge) consents(tx *engine.Tx, from, to *game.Character) []engine.ID {
	death := ch.Stakes == duel.Death
	var awaits []engine.ID
	if death && !plays(tx, from) {
		awaits = append(awaits, from.ID) // a GM cannot stake a player's life
	}
	switch {
	case to.NPC() && (tx.GM && from.NPC() || to.Automatic && !death || tx.Settings().BotReferees) &&
		unfit(tx, ch.Flashback, to) == nil:
		if death && !tx.GM && !ch.Flashback {
			return []engine.ID{from.ID} // it would begin at once, before the challenger had seen the odds
		}
	case ch.needsLeave(tx, from, to):
		awaits = append(awaits, "")
	default:
		awaits = append(awaits, to.ID)
	}
	return awaits
}

func (ch *challenge) begin(tx *engine.Tx, from, to *game.Character) error {
	book, err := ch.check(tx, from, to)
	if err != nil {
		return err
	}
	accepted := text.Format("**%s** accepts the challenge of **%s**.", to.Label(), from.Label())
	return begin(tx, book, duel.Table{Stakes: ch.Stakes, Prepared: ch.Prepared},
		[]entrant{entering(from, 0), entering(to, 1)}, accepted)
}
