package engine

import (
	"cmp"
	"slices"
	"strings"

	"quickening/bot/card"
	"quickening/bot/text"
)

const (
	maxFormFields = 5
	longField     = 500 // an option that takes more characters gets a field of several lines
	// maxChoiceButtons is how many values are shown as buttons, which take one tap where a menu takes two.
	maxChoiceButtons = 10
	maxButtonLabel   = 30 // a phone cuts a longer one short
)

var pickers = map[Type]card.Picker{UserType: card.UserPicker, RoleType: card.RolePicker, ChannelType: card.ChannelPicker}

// attempt returns the request's options, each with its latest value.
func (tx *Tx) attempt(c *Command) attempt {
	a := attempt{tx: tx, command: c}
	for _, arg := range tx.Args {
		a = a.with(arg)
	}
	return a
}

// ask is the one place where a button's missing options are asked for. It returns a card or
// a form, or else nil once the command can run with the request's options.
func (tx *Tx) ask(c *Command) (*Outcome, error) {
	lacks := func(o Option) bool { return o.Required && tx.Arg(o.Name) == "" }
	if !tx.Tapped() && (!tx.Pressed || tx.Submitted || !slices.ContainsFunc(c.Options, lacks)) {
		return nil, nil
	}
	tx.takeAnswer()
	given := attempt{args: tx.Args[tx.storedArgs:]}
	for _, stored := range tx.Args[:tx.storedArgs] {
		if given.has(stored.Name) {
			tx.storedArgs--
		}
	}
	tx.Args = tx.attempt(c).args
	if slices.ContainsFunc(tx.Args, func(arg card.Arg) bool { return arg.File != nil }) {
		return nil, nil // no button could carry it to a further question
	}
	tx.reading = true
	defer func() { tx.reading = c.Reads }()
	if err := tx.admit(c); err != nil {
		return nil, err
	}
	a := tx.attempt(c)
	if o := c.Option(tx.step.Option); o != nil && !o.Hidden && (!o.GM || tx.GM) {
		return a.askFor(o, true), nil
	}
	o, err := a.next(nil)
	switch {
	case o == nil && tx.step.Mode == card.Asking: // the command itself gives any refusal
		return nil, nil
	case err != nil:
		return a.refused(err)
	}
	return a.askFor(o, false), nil
}

// askFor returns the menu or the form for an option. Without one, or if a form
// cannot or should not open yet, it returns a card that offers to go on.
func (a attempt) askFor(o *Option, chosen bool) *Outcome {
	tx, onwardLabel := a.tx, text.IfElse(o == nil, "Go", "Fill in…")
	tx.asked = true
	var choices []card.Button
	if o != nil {
		choices = a.without(o.Name).answers(o)
		written := o.Type != FlagType && pickers[o.Type] == "" && (len(choices) == 0 || tx.step.Typed)
		if written && (chosen || tx.step.Mode == card.Asking) && !tx.Submitted {
			return &Outcome{Form: a.form(o, chosen)}
		} else if written {
			o = nil
		}
	}
	out := a.card()
	if o != nil {
		a.without(o.Name).question(&out, o, choices)
	} else {
		onward := a.button(onwardLabel, card.Step{Mode: card.Asking})
		onward.Style = card.Primary
		out.Buttons = []card.Button{onward}
	}
	a.addWaysOut(&out, o)
	tx.TurnPage(out)
	return new(tx.outcome())
}

// refused says why the options that have been chosen lead nowhere, and offers to change them.
func (a attempt) refused(err error) (*Outcome, error) {
	refusal, _ := card.AsRefusal(err)
	if len(a.given()) == 0 || a.tx.Submitted { // a refusal hands back what was typed
		return nil, err
	}
	out := a.card()
	out.Add(refusal.Text)
	out.Buttons = refusal.Buttons
	a.addWaysOut(&out, nil)
	a.tx.asked = true
	a.tx.TurnPage(out)
	shown := a.tx.outcome()
	shown.Refused = true
	return &shown, nil
}

// takeAnswer settles the request's step, and gives what was chosen in a picker to its option.
func (tx *Tx) takeAnswer() {
	req := *tx.Request // the transport's own is left as it came
	req.Args, tx.Request = slices.Clone(req.Args), &req
	if !req.Tapped() {
		req.step = card.Step{Mode: card.Asking}
	}
	if req.Submitted {
		req.step = card.Step{Mode: req.step.Mode}
	}
	if i := slices.IndexFunc(req.Args, func(arg card.Arg) bool { return arg.Name == card.PickedArg }); i >= 0 {
		req.Args[i].Name, req.step.Option = req.step.Option, ""
	}
}

// answers returns a button for each value of an option that would not be refused.
func (a attempt) answers(o *Option) (buttons []card.Button) {
	for _, value := range a.choices(o) {
		answered := a.with(card.With(o.Name, value.Value))
		if answered.obstacle() != nil {
			continue
		}
		button := answered.button(text.Escape(cmp.Or(value.Label, value.Value)), card.Step{Mode: a.tx.step.Mode})
		button.Hint = text.Escape(value.Hint)
		buttons = append(buttons, button)
	}
	return buttons
}

func (a attempt) button(label text.Text, step card.Step) card.Button {
	return card.Press(label, card.Secondary, a.command.Path, a.args...).At(step)
}

// Title returns an option's name as a card or a form shows it.
func (o *Option) Title() string {
	words := strings.Split(o.Name, "_")
	for i, word := range words {
		if slices.Contains(initialisms, word) {
			words[i] = strings.ToUpper(word)
		}
	}
	return text.Capital(strings.Join(words, " "))
}

var initialisms = []string{"dc", "gm", "gr", "npc", "occ", "tp", "xp"}

// card shows what has been chosen.
func (a attempt) card() card.Card {
	out := card.Card{Title: text.Escape(a.command.Help)}
	for _, arg := range a.given() {
		option := a.command.Option(arg.Name)
		out.Addf("%s: **%s**", option.Title(), a.shown(option, arg))
	}
	return out
}

// addWaysOut adds the ways back, and a menu of all but the option that is being asked.
func (a attempt) addWaysOut(out *card.Card, asked *Option) {
	if i := len(a.args) - 1; i >= 0 && a.command.Option(a.args[i].Name) != nil && !a.command.Option(a.args[i].Name).Hidden {
		out.Buttons = append(out.Buttons, a.without(a.args[i].Name).button("‹ Back", card.Step{Mode: card.Reviewing}))
	}
	if a.tx.engine.commands[PanelPath] != nil {
		out.Buttons = append(out.Buttons, PanelButton())
	}
	out.Menus = append(out.Menus, card.Menu{Hint: "Options…", Lines: a.otherOptions(asked)})
}

// given returns the options that have a value, and that a user may see.
func (a attempt) given() []card.Arg {
	return slices.DeleteFunc(slices.Clone(a.args), func(arg card.Arg) bool {
		o := a.command.Option(arg.Name)
		return o == nil || o.Hidden || arg.Value == ""
	})
}

// shown words an option's value, by its label in the menu if it has one.
func (a attempt) shown(o *Option, arg card.Arg) text.Text {
	switch o.Type {
	case UserType:
		return text.User(arg.Value)
	case RoleType:
		return text.Role(arg.Value)
	case ChannelType:
		return text.Link(arg.Value)
	}
	for _, choice := range a.without(o.Name).choices(o) {
		if choice.Value == arg.Value {
			return text.Escape(cmp.Or(choice.Label, choice.Value))
		}
	}
	return text.Escape(text.Shorten(text.Clean(cmp.Or(a.nameOf(o, arg.Value), arg.Value), false), card.MaxHint))
}

// nameOf returns the name of the record whose handle a button has given to an option, or "".
// The option must suggest that name, so that a handle tells the caller nothing new.
func (a attempt) nameOf(o *Option, handle string) (name string) {
	id, isHandle := strings.CutPrefix(handle, "#")
	if !isHandle || o.Suggester == nil {
		return ""
	}
	_ = a.tx.rehearse(a.command, a.without(o.Name).args, nil, func(tx *Tx) error { // a refusal leaves no name
		for kind := range kinds {
			record, found := tx.Record(Ref{Kind: kind, ID: id}).(Indexed)
			if !found {
				continue
			}
			known := record.Index().Name
			fits := func(s text.Suggestion) bool { return s.Value == known || strings.HasSuffix(s.Value, handle) }
			if slices.ContainsFunc(o.Suggester.Suggest(tx, known), fits) {
				name = known
			}
		}
		return nil
	})
	return name
}

// question adds to a card the ways to give an option.
func (a attempt) question(out *card.Card, o *Option, choices []card.Button) {
	mode := a.tx.step.Mode
	if briefer, ok := o.Suggester.(Briefer); ok {
		out.Add(briefer.Brief(a.tx)...)
	}
	out.Addf("**%s?** %s", o.Title(), o.Help)
	wordy := slices.ContainsFunc(choices, func(b card.Button) bool { return b.Hint != "" || len(b.Label) > maxButtonLabel })
	switch {
	case pickers[o.Type] != "":
		line := a.button(text.Escape(o.Title()), card.Step{Mode: mode, Option: o.Name})
		out.Menus = []card.Menu{{Hint: "Choose…", Picker: pickers[o.Type], Lines: []card.Button{line}}}
	case len(choices) <= maxChoiceButtons && !wordy:
		out.Buttons = choices
	default:
		out.Menus = []card.Menu{{Hint: "Choose…", Lines: choices}}
	}
	skipped := a.with(card.With(o.Name, ""))
	skipped.remedies = text.Either(o.Ask, 0, maxRemedies) // to skip the remedy for a refusal must not lead to another
	if !o.Required && skipped.obstacle() == nil {
		out.Buttons = append(out.Buttons, skipped.button("Skip", card.Step{Mode: mode}))
	}
	if o.Suggester != nil && o.Choices == nil {
		out.Buttons = append(out.Buttons, a.button("Type it…", card.Step{Mode: mode, Option: o.Name, Typed: true}))
	}
}

// otherOptions returns a line for each option that can be given or changed, but for the one that is being asked.
func (a attempt) otherOptions(asked *Option) (lines []card.Button) {
	for i := range a.command.Options {
		o := &a.command.Options[i]
		if o != asked && !o.Hidden && (!o.GM || a.tx.GM) && (!o.Required || a.has(o.Name)) {
			line := a.button(text.Escape(o.Title()), card.Step{Mode: card.Reviewing, Option: o.Name})
			line.Hint = text.Escape(o.Help)
			lines = append(lines, line)
		}
	}
	return lines[:min(len(lines), maxSuggestions)]
}

// form asks for an option. Unless the user chose that one alone, it also asks for the others that
// must be typed, and for any prose. An option that mends a refusal comes with its alternatives.
// A file comes with all that is required, since the command runs as soon as it has one.
func (a attempt) form(first *Option, alone bool) *card.Form {
	options := []*Option{first}
	for _, o := range a.open() {
		alternative := !first.Required && !first.Ask && o.Type == first.Type
		wanted := !alone && o.typed() && (o.Required || o.Ask || o.Prose || alternative)
		if first.Type == FileType && o.Required {
			wanted = true
		}
		if o != first && wanted && len(options) < maxFormFields {
			options = append(options, o)
		}
	}
	form := &card.Form{Title: a.formTitle(first)}
	for _, o := range options {
		value := a.tx.Arg(o.Name)
		if replaced, ok := o.Suggester.(Prefiller); ok && value == "" {
			value = replaced.Current(a.tx)
		}
		form.Fields = append(form.Fields, card.FormField{
			Option: o.Name, Label: o.Title(), Hint: o.Help, Value: value, Long: o.Prose || o.Max > longField && o.Type == TextType, Optional: !o.Required,
			File: o.Type == FileType,
		})
		if a = a.without(o.Name); !o.Required {
			a = a.with(card.With(o.Name, ""))
		}
	}
	form.Args = a.args
	// A transport that is too late to open the form shows its ID as a button, which must open it again.
	a.tx.finishForm(a.command, form, card.Step{Mode: a.tx.step.Mode, Option: first.Name, Typed: true})
	return form
}

// formTitle names what a form replaces, or else is the first clause of the command's Help.
func (a attempt) formTitle(first *Option) text.Text {
	given := a.without(first.Name).given()
	if _, replaces := first.Suggester.(Prefiller); replaces && len(given) > 0 {
		return text.Escape("Change " + given[len(given)-1].Value)
	}
	clause, _, _ := strings.Cut(strings.ReplaceAll(a.command.Help, ",", ";"), ";")
	return text.Escape(clause)
}
