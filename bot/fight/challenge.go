package fight

import (
	"fmt"
	"slices"

	"quickening/bot"
	"quickening/bot/game"
	"quickening/rules/duel"
)

// maxChallenges is how many of one character's challenges may wait at once.
const maxChallenges = 5

// challenge is a duel that waits for consent.
type challenge struct {
	bot.Meta
	From      bot.ID      `json:"from"`
	To        bot.ID      `json:"to"`
	Stakes    duel.Stakes `json:"stakes"`
	Where     bot.Where   `json:"where"`
	Flashback bool        `json:"flashback,omitempty"`
	Prepared  bool        `json:"prepared,omitempty"`
	Allowed   bool        `json:"allowed,omitempty"` // on holy ground
	// Awaits lists the characters for whom it is yet to be accepted, in turn. An
	// empty ID stands for a GM's leave.
	Awaits []bot.ID `json:"awaits"`
	Prompt bot.ID   `json:"prompt"`
}

var challenges = bot.NewKind[challenge]("challenge")

// Index implements [bot.Indexed].
func (ch *challenge) Index() bot.Index { return bot.Index{Parent: ch.From, Name: string(ch.To)} }

// Validate implements [bot.Validator].
func (ch *challenge) Validate() error {
	if len(ch.Awaits) == 0 || ch.From == ch.To || (ch.Stakes != duel.Spar && ch.Stakes != duel.Death) {
		return bot.Refuse("A challenge needs two characters, stakes and someone to answer it.")
	}
	return nil
}

func label(tx *bot.Tx, character bot.ID) string {
	if c := game.Characters.Get(tx, character); c != nil {
		return c.Label()
	}
	return "someone"
}

func (ch *challenge) title(tx *bot.Tx) string {
	return label(tx, ch.From) + " challenges " + label(tx, ch.To)
}

func (ch *challenge) name(tx *bot.Tx) string {
	return fmt.Sprintf("the challenge from %s to %s", label(tx, ch.From), label(tx, ch.To))
}

// Waits implements [bot.Waiter].
func (ch *challenge) Waits(tx *bot.Tx) []bot.Wait {
	return []bot.Wait{{
		ID: ch.Prompt, Sort: bot.Answer, Member: game.OwnerOf(tx, ch.Awaits[0]), Venue: bot.Venue{Where: ch.Where},
		What: "an answer to " + ch.name(tx) + ", for " + stakesName(ch.Stakes),
	}}
}

// Expire implements [bot.Expirer]. To ignore a challenge is an answer, so it marks nobody absent.
func (ch *challenge) Expire(tx *bot.Tx, _ bot.ID) error {
	ch.close(tx, bot.Capital(ch.name(tx))+" has lapsed unanswered.")
	return nil
}

// Restored implements [bot.Restorer].
func (ch *challenge) Restored(tx *bot.Tx) error {
	ch.ask(tx)
	return nil
}

func (ch *challenge) close(tx *bot.Tx, text string) {
	ch.log(tx, text)
	tx.Show(bot.Venue{Where: ch.Where}, bot.Say(text))
	tx.Delete(ch)
}

func (ch *challenge) log(tx *bot.Tx, text string) {
	tx.HappenAt(ch.Where)
	tx.Include(game.OwnerOf(tx, ch.From))
	tx.Include(game.OwnerOf(tx, ch.To))
	tx.Log(bot.TopicFight, text, game.Characters.Ref(ch.From), game.Characters.Ref(ch.To))
}

// ask puts the challenge, under a fresh prompt, to whoever must answer next.
func (ch *challenge) ask(tx *bot.Tx) {
	ch.Prompt = bot.NewID()
	tx.Save(ch)
	tx.Show(bot.Venue{Where: ch.Where}, ch.card(tx, true))
}

func (ch *challenge) terms() string {
	text := "A **spar**: no wound lasts, nothing is spent, and either may quit."
	if ch.Stakes == duel.Death && ch.Flashback {
		text = "**To the death**, in a flashback: the present is untouched."
	} else if ch.Stakes == duel.Death {
		text = "**To the death.** Wounds last, and the loser's life is in the winner's hands."
	}
	return text + bot.If(ch.Allowed, " The GM allows it on holy ground.") + bot.If(ch.Prepared, " Both sides come prepared.")
}

func (ch *challenge) card(tx *bot.Tx, ping bool) bot.Card {
	card := bot.Card{Title: ch.title(tx), Lines: []string{ch.terms()}}
	question := "does " + label(tx, ch.Awaits[0]) + " accept?"
	if ch.Awaits[0] == "" {
		question = "one player has both characters. Do you accept this duel?"
	}
	if due := tx.Due(ch.Prompt); !due.IsZero() {
		question += " The challenge lapses " + bot.When(due) + "."
	}
	card.Addf("%s, %s", address(tx, &card, game.OwnerOf(tx, ch.Awaits[0]), ping), question)
	prompt := bot.With("prompt", ch.Prompt)
	card.Buttons = []bot.Button{
		bot.Press("Accept", bot.Either(ch.Stakes == duel.Death, bot.Danger, bot.Primary), "duel accept", prompt),
		bot.Press("Decline", bot.Secondary, "duel decline", prompt),
		bot.Press("Withdraw", bot.Secondary, "duel decline", prompt, bot.With("withdraw", true)),
	}
	return card
}

// address names a member on a card, and pings them if asked to.
func address(tx *bot.Tx, card *bot.Card, member bot.ID, ping bool) string {
	if ping {
		return tx.Ping(card, member)
	}
	return tx.Mention(member)
}

type challengeArgs struct {
	Opponent  game.Name   `is:"required" help:"The character to fight"`
	Stakes    duel.Stakes `choices:"spar,death" help:"A harmless spar, if left out, or a duel to the death"`
	Character game.Mine   `help:"Who challenges; your active character if left out"`
	Prepared  bool        `is:"gm" help:"GM: both sides carry in the powers they have readied"`
	Sure      bool        `is:"gm" help:"GM: allow it on holy ground"`
}

func issue(tx *bot.Tx, a challengeArgs) error {
	from, err := a.Character.Find(tx)
	if err != nil {
		return err
	}
	to, err := a.Opponent.Find(tx)
	if err != nil {
		return err
	}
	place := game.PlaceHere(tx)
	ch := &challenge{
		From: from.ID, To: to.ID, Stakes: bot.Either(a.Stakes == "", duel.Spar, a.Stakes), Where: tx.Where,
		Flashback: place.Flashback != nil, Prepared: a.Prepared, Allowed: a.Sure && place.Holy,
	}
	// What befell the opponent in a private place refuses no challenge: it is only never accepted.
	if _, err := ch.check(tx, from, game.Characters.Known(tx, to)); err != nil {
		return err
	}
	if err := ch.checkOthers(tx); err != nil {
		return err
	}
	if ch.Awaits = ch.consents(tx, from, to); len(ch.Awaits) == 0 {
		return ch.begin(tx, from, to)
	}
	ch.log(tx, bot.Card{Title: ch.title(tx), Lines: []string{ch.terms()}}.Text())
	challenges.Add(tx, ch).ask(tx)
	return nil
}

// check refuses a duel that cannot be fought here and now.
func (ch *challenge) check(tx *bot.Tx, from, to *game.Character) (game.Fighting, error) {
	if from == to {
		return nil, bot.Refuse("%s cannot fight themselves. Name another `opponent`.", from.Label())
	}
	book, err := commonBook(tx, from, to)
	if err != nil {
		return nil, err
	}
	place := game.PlaceHere(tx)
	if ch.Flashback != (place.Flashback != nil) {
		return nil, bot.Refuse("This place's time has changed since the challenge, and so have the stakes. Decline it, and challenge again.")
	}
	if err := admit(tx, ch.Flashback, from, to); err != nil {
		return nil, err
	}
	if place.Holy && !ch.Allowed {
		refusal := &bot.Refusal{Text: holyGround}
		if tx.GM && ch.ID == "" {
			refusal.Buttons = []bot.Button{bot.Press("Allow it", bot.Danger, "challenge", bot.With("opponent", to.Handle()),
				bot.With("character", from.Handle()), bot.With("stakes", ch.Stakes), bot.With("prepared", bot.Either(ch.Prepared, 1, 0)), bot.With("sure", 1))}
		}
		return nil, refusal
	}
	return book, nil
}

// checkOthers refuses a challenge that repeats or crosses another, or is one too many.
func (ch *challenge) checkOthers(tx *bot.Tx) error {
	made := challenges.All(tx, bot.Query{Parent: ch.From})
	crossing := challenges.All(tx, bot.Query{Parent: ch.To, Name: string(ch.From)})
	switch {
	case slices.ContainsFunc(made, func(other *challenge) bool { return other.To == ch.To }):
		return bot.Refuse("%s is waiting for an answer. `/duel decline` withdraws it.", bot.Capital(ch.name(tx)))
	case len(crossing) > 0:
		return bot.Refuse("%s came first. Answer it with `/duel accept` or `/duel decline`.", bot.Capital(crossing[0].name(tx)))
	case len(made) >= maxChallenges:
		return bot.Refuse("%s has %d challenges waiting, which is the most. `/duel decline` withdraws one.", label(tx, ch.From), maxChallenges)
	}
	return nil
}

// consents returns what [challenge.Awaits] begins as.
func (ch *challenge) consents(tx *bot.Tx, from, to *game.Character) []bot.ID {
	death := ch.Stakes == duel.Death
	var awaits []bot.ID
	if death && !plays(tx, from) {
		awaits = append(awaits, from.ID) // a GM cannot stake a player's life
	}
	switch {
	case to.NPC() && (tx.GM && from.NPC() || to.Automatic && !death) && unfit(tx, ch.Flashback, to) == nil:
	case death && !ch.Flashback && !tx.GM && from.Owner == to.Owner:
		awaits = append(awaits, "")
	default:
		awaits = append(awaits, to.ID)
	}
	return awaits
}

func (ch *challenge) begin(tx *bot.Tx, from, to *game.Character) error {
	book, err := ch.check(tx, from, to)
	if err != nil {
		return err
	}
	accepted := fmt.Sprintf("**%s** accepts the challenge of **%s**.", to.Label(), from.Label())
	return begin(tx, book, duel.Table{Stakes: ch.Stakes, Prepared: ch.Prepared}, []entrant{entering(from, 0), entering(to, 1)}, accepted)
}
