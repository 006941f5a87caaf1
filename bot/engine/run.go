package engine

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"unicode/utf8"

	"quickening/bot/card"
	"quickening/bot/text"
	"quickening/storage"
)

func (e *Engine) run(tx *Tx) (Outcome, error) {
	c := e.commands[tx.Path]
	switch {
	case c == nil:
		return Outcome{}, card.Refuse("I no longer know that command. `/help` lists the ones I do.")
	case tx.Guild == "" && !c.DM:
		return Outcome{}, card.Refuse("I only play in servers. Use that command in your campaign's channel.")
	}
	if err := e.admitUser(tx.User.ID, tx.Now); err != nil {
		return Outcome{}, err
	}
	if err := tx.loadAction(); err != nil {
		return Outcome{}, err
	}
	if question, err := tx.ask(c); err != nil {
		return Outcome{}, err
	} else if question != nil {
		return *question, nil
	}
	tx.reading = c.Reads
	if c.takesFile() || c.Slow { // someone who may not run it is refused before any fetching or waiting
		if err := tx.admit(c); err != nil {
			return Outcome{}, err
		}
	}
	if c.Heavy && !c.leavesOutFile(tx.Request) {
		leave, err := tx.awaitHeavyTurn()
		if err != nil {
			return Outcome{}, err
		}
		defer leave()
	}
	args, err := c.decode(tx.ctx, tx.Request)
	if err != nil {
		return Outcome{}, err
	}
	if form, err := tx.form(c, args); form != nil || err != nil {
		return Outcome{Form: form}, err
	}
	switch {
	case c.job != nil:
		return tx.runJob(c, args)
	case c.Reads:
		return tx.runReading(c, args)
	}
	return tx.change(c, func(tx *Tx) error { return c.run(tx, args) })
}

// change runs a handler in the guild's queue, and stores what it did.
func (tx *Tx) change(c *Command, handler func(*Tx) error) (Outcome, error) {
	defer tx.engine.queues.enter(tx.Guild)()
	tx.read = tx.engine.db.ForChanges
	defer func() { tx.read = tx.engine.db.Reader }()
	tx.Now = tx.engine.now()
	tx.Dice = tx.engine.dice()
	tx.entry.input = text.Shorten(c.input(tx.Request), storage.MaxInput/utf8.UTFMax)
	if err := tx.admit(c); err != nil {
		return Outcome{}, err
	}
	if err := handler(tx); err != nil {
		return Outcome{}, err
	}
	if tx.changed() {
		if err := tx.checkAllowance(c); err != nil {
			return Outcome{}, err
		}
	}
	return tx.commit()
}

func (c *Command) takesFile() bool {
	return slices.ContainsFunc(c.Options, func(o Option) bool { return o.Type == FileType })
}

// leavesOutFile reports whether a request gives none of the files that a command may take. It is then light work.
func (c *Command) leavesOutFile(r *Request) bool {
	return c.takesFile() && !slices.ContainsFunc(c.Options, func(o Option) bool {
		return o.Type == FileType && (o.Required || r.Arg(o.Name) != "")
	})
}

// admit finds the campaign, forgetting whatever was read before, and checks
// the caller's rights in it.
func (tx *Tx) admit(c *Command) error {
	tx.Campaign, tx.GM, tx.waits = nil, false, waitSet{}
	if tx.Guild != "" {
		tx.locate()
	}
	return tx.authorize(c)
}

// form returns the form that must be filled before the command can run, if any.
func (tx *Tx) form(c *Command, args reflect.Value) (*card.Form, error) {
	former, ok := args.Interface().(FormProvider)
	if !ok || tx.Submitted {
		return nil, nil
	}
	if err := tx.admit(c); err != nil {
		return nil, err
	}
	form, err := former.Form(tx)
	if form == nil || err != nil {
		return nil, err
	}
	tx.finishForm(c, form, text.Either(tx.step.Mode == "", card.Step{}, card.Step{Mode: card.Running}))
	return form, nil
}

// finishForm gives a form its ID, and holds it to Discord's limits.
func (tx *Tx) finishForm(c *Command, form *card.Form, step card.Step) {
	const maxFormLabel, maxFormNumber = 45, 20
	if step.Mode != "" {
		form.Args = append(slices.Clip(form.Args), step.Arg())
	}
	form.ID = card.ActionID(ID(tx.campaignID()), c.Path, form.Args)
	form.Title = text.Escape(text.Shorten(text.PlainLabel(tx.Viewer().Read(form.Title)), maxFormLabel))
	for i := range form.Fields {
		field := &form.Fields[i]
		field.Label, field.Hint = text.Shorten(field.Label, maxFormLabel), text.Shorten(field.Hint, card.MaxHint)
		option := c.Option(field.Option)
		field.Max = min(cmp.Or(field.Max, text.Either(option.Type == NumberType, maxFormNumber, option.Max)), card.MaxFormText)
	}
}

// refuse turns an error into what the user reads, and reports whether the host
// should read of it too.
func (tx *Tx) refuse(err error) (out Outcome, ours bool) {
	refusal, isRefusal := card.AsRefusal(err)
	switch {
	case errors.Is(err, storage.ErrDuplicate):
		return Outcome{Duplicate: true}, false
	case isRefusal:
	case errors.Is(err, storage.ErrFull):
		refusal = &card.Refusal{Text: "I could not save that, because my disk is full or failing. " +
			"Nothing changed. Tell whoever hosts me, then try again."}
	case errors.Is(err, storage.ErrLocked):
		refusal = &card.Refusal{Text: "I could not save that, because another program holds my database. " +
			"Nothing changed. Try again in a moment."}
	default:
		refusal = &card.Refusal{Text: "Something went wrong on my side, and nothing changed. " +
			"Try again; if it keeps happening, tell whoever hosts me."}
	}
	viewer := text.Viewer{GM: tx.GM}
	if tx.member != nil {
		viewer.Member = tx.member.ID
	}
	shown := card.Card{Lines: []text.Text{refusal.Text}, Buttons: refusal.Buttons}
	return Outcome{Refused: true, Private: append(shown.Messages(viewer, ID(tx.campaignID())), tx.handBack()...)}, !isRefusal
}

// handBack returns the long prose of a refused request, ready to copy, since
// Discord keeps nothing of a form once it is sent.
func (tx *Tx) handBack() (messages []card.Message) {
	c := tx.engine.commands[tx.Path]
	if c == nil {
		return nil
	}
	for _, arg := range tx.Args[tx.storedArgs:] { // a button's options may be another's words
		if option := c.Option(arg.Name); option != nil && option.Prose && len(arg.Value) > defaultMaxText {
			messages = append(messages, card.Message{Text: "Here is what you wrote, so that it is not lost:"})
			messages = append(messages, card.Say(text.Markdown(text.Clean(arg.Value, true))).Messages(text.Viewer{}, "")...)
		}
	}
	return messages
}

const maxSuggestions = 25

// Suggest autocompletes the request's Focus. It waits in no queue, and offers
// nothing to someone who may not run the command, or asks faster than anyone types.
func (e *Engine) Suggest(ctx context.Context, req *Request) []text.Suggestion {
	c := e.commands[req.Path]
	if c == nil || req.Guild == "" || !e.maySuggest(req.User.ID) {
		return nil
	}
	option, tx := c.Option(req.Focus), e.begin(ctx, req)
	tx.reading = true
	var found []text.Suggestion
	err := guard(func() error {
		if option == nil || option.Suggester == nil || tx.admit(c) != nil || (option.GM && !tx.GM) {
			return nil
		}
		for _, s := range option.Suggester.Suggest(tx, text.Clean(req.Arg(req.Focus), false)) {
			s.Label = text.Shorten(cmp.Or(s.Label, s.Value), card.MaxHint)
			if s.Label != "" && s.Value != "" && text.Length(s.Value) <= card.MaxHint && len(found) < maxSuggestions {
				found = append(found, s)
			}
		}
		return nil
	})
	if err != nil {
		e.log.Error().Err(err).Str("guild", req.Guild).Str("command", req.Path).Msg("autocomplete")
	}
	return found
}
