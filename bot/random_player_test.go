package bot_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/require"

	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/terminal"
	"quickening/bot/text"
	"quickening/storage"
)

// company is a GM and three players, who play one campaign at random.
type company struct {
	player
	*tally
	beats []string
	trail []string // all that they have done
	// discreet says that the secrets of testdata/world.txt still hold, since nobody chooses to tell them.
	discreet bool
	seated   bool // gm is a GM, and not just the server's manager
	checked  int  // how many messages of the history have been searched for secrets

	actor seat       // who acted last
	form  *card.Form // what that opened, if anything
}

func newCompany(p player, count *tally) *company {
	script, err := os.ReadFile("testdata/beats.txt")
	require.NoError(p.t, err)
	return &company{player: p, tally: count, beats: strings.Split(string(script), "\n\n"), actor: gm, seated: true}
}

// act takes and counts one action, and reports whether it was accepted.
func (c *company) act(s seat, path, what string, do func() (refused bool)) bool {
	c.t.Helper()
	before, form := c.stamp(), c.Table.Form()
	c.trail = append(c.trail, what)
	refused := do()
	c.actor, c.form = s, text.Either(c.Table.Form() == form, nil, c.Table.Form())
	command := c.Engine.Command(path)
	c.count(path, refused, c.form == nil && ((command != nil && command.Reads) || c.Public() != "" || c.stamp() != before))
	if path == "item loot" && !refused && strings.Contains(fmt.Sprint(c.Shown), "Zuyx key") { // only its dead owner's veil hid it
		c.discreet = false
	}
	c.checkSecrets()
	if c.discreet && !refused && (command == nil || !command.Reads) { // so that the action which makes a name known is the last listed
		shown := c.Shown
		c.checkForBob(fmt.Sprint(c.suggest(bob.request("character sheet"), "character", "z")), "in autocomplete")
		c.Shown = shown
	}
	return !refused
}

// do sends a request.
func (c *company) do(r *engine.Request) bool {
	c.t.Helper()
	return c.act(seat{r.User.ID, r.Guild, r.Channel, r.Manager}, r.Path, describe(r), func() bool {
		_, refused := c.send(r)
		return refused
	})
}

// say types a line at the table.
func (c *company) say(s seat, line string) bool {
	c.t.Helper()
	c.Do("as "+s.name, "in "+s.channel)
	what := fmt.Sprintf("%s in #%s: %s", s.name, s.channel, line)
	return c.act(s, c.commandOf(line), what, func() bool {
		_, refused := c.attempt(what, func() error { return c.Table.Exec(c.t.Context(), line) })
		return refused
	})
}

// commandOf returns the command that a line runs, as far as the line tells, or else its verb.
func (c *company) commandOf(line string) string {
	verb, rest, _ := strings.Cut(line, " ")
	menu := slices.IndexFunc(c.Engine.Commands(), func(command *engine.Command) bool { return command.Menu == rest })
	switch {
	case line[0] == '/':
		return pathOf(line)
	case verb == "menu" && menu >= 0:
		return c.Engine.Commands()[menu].Path
	case verb == "submit" && c.Table.Form() != nil:
		return gm.press(c.Table.Form().ID).Path
	}
	return verb
}

// anyone returns a person in a room that they can read.
func (c *company) anyone() seat {
	s := oneOf(c.rng, gm, gm, ann, bob, leaver)
	room := oneOf(c.rng, "table", "table", "table", "quay", "abbey", "past", "crypt", "cellar", "notes", c.actor.channel, c.actor.channel)
	if canRead(s, room) {
		return s.in(room)
	}
	return s
}

func canRead(s seat, room string) bool {
	return s.name == gm.name || bobSees(terminal.Shown{Channel: room}) || (s.name == ann.name && !strings.HasPrefix(room, "notes"))
}

// move is one small thing: most often what the last answer invites, or else a prompt's button or any command.
func (c *company) move() (what string) {
	from := len(c.trail)
	switch {
	case c.form != nil && c.chance(90):
		c.submit()
	case c.chance(65) && c.tapAny(c.actor, c.Shown):
	case c.chance(35) && c.answerPrompt():
	case c.chance(10) && c.tapAny(c.anyone(), c.history[max(0, len(c.history)-100):]):
	case c.chance(5):
		odd := strings.TrimSpace("She "+c.slip(engine.Option{Max: 300})) + " nods."
		c.say(c.anyone(), "post "+oneOf(c.rng, "It rains.", "I strike. [[d20+5]]", "(( later ))", odd))
	default:
		c.command()
	}
	return strings.Join(c.trail[from:], "\n")
}

// command types any command, and tries again a few times if its options do not go together.
func (c *company) command() {
	s, command := c.anyone(), oneOf(c.rng, c.Engine.Commands()...)
	if command.Who != engine.Anyone && c.chance(text.Either(command.StandIn == engine.AnyPlayer, 50, 95)) {
		s = gm.in(s.channel)
	}
	for range min(3, len(command.Options)/2+1) {
		if r := c.typed(s, command); c.allows(r, "") && c.do(r) {
			return
		}
	}
}

// tapAny presses a control that a person can see on some messages, and reports whether there was one.
func (c *company) tapAny(s seat, messages []terminal.Shown) bool {
	var seen []button
	for _, m := range messages {
		if m.OnlyFor == s.name || (m.OnlyFor == "" && canRead(s, m.Channel)) {
			for _, control := range controlsOf(m) {
				if strings.HasPrefix(control.ID, c.campaign) || c.chance(2) { // the others are from before an import
					seen = append(seen, button{control, m})
				}
			}
		}
	}
	return len(seen) > 0 && c.tap(s, oneOf(c.rng, seen...))
}

func (c *company) tap(s seat, b button) bool {
	// As a rule only those who are asked answer a prompt, and in time.
	if _, rest, prompts := strings.Cut(b.ID, "|prompt="); prompts && c.chance(90) {
		id, _, _ := strings.Cut(rest, "|")
		wait, err := c.DB.Wait(c.campaign, id)
		require.NoError(c.t, err)
		if wait == nil {
			return false
		}
		if b.on.OnlyFor == "" {
			s = c.seatOf(wait.Member)
		}
	}
	r := b.pressedBy(s)
	for _, row := range b.on.Rows {
		if row.Picker != "" && row.Controls[0].ID == b.ID {
			picked := text.Either(row.Picker == card.UserPicker, oneOf(c.rng, ann.name, leaver.name), "notes")
			r.Args = append(r.Args, card.Arg{Name: card.PickedArg, Value: picked, Label: picked})
		}
	}
	if !c.allows(r, b.Label+" "+b.Hint) {
		return false
	}
	c.do(r)
	return true
}

// answerPrompt presses a button of some wait, as whoever owes it.
func (c *company) answerPrompt() bool {
	waits := slices.DeleteFunc(c.waits(), func(w storage.Wait) bool { return w.Sort == string(engine.Timer) })
	if len(waits) == 0 {
		return false
	}
	slices.SortStableFunc(waits, func(a, b storage.Wait) int { // ties go by ID, which owes nothing to the seed
		return cmp.Or(a.Since.Compare(b.Since), strings.Compare(a.Channel, b.Channel))
	})
	wait := oneOf(c.rng, waits...)
	s := c.seatOf(wait.Member)
	for _, m := range slices.Backward(c.history) {
		if slices.ContainsFunc(controlsOf(m), func(b card.Control) bool { return strings.Contains(b.ID, wait.ID) }) {
			return c.tapAny(s, []terminal.Shown{m})
		}
	}
	return c.chance(15) && c.do(s.request(oneOf(c.rng, "turn", "turn", engine.PanelPath)))
}

// submit fills in the open form.
func (c *company) submit() {
	r := c.actor.press(c.form.ID)
	command := c.Engine.Command(r.Path)
	for _, field := range c.form.Fields {
		switch {
		case field.Value != "" && c.chance(50), field.Optional && c.chance(60):
			r.Args = append(r.Args, card.With(field.Option, field.Value))
		default:
			r.Args = append(r.Args, c.arg(r, command, *command.Option(field.Option)))
		}
	}
	if r.Submitted, c.form = true, nil; c.allows(r, "") {
		c.do(r)
	}
}

// nobody stands in a beat for a part that no character can take.
const nobody = "{nobody}"

// playBeat plays a paragraph of testdata/beats.txt with characters who are in the game now.
func (c *company) playBeat(beat string) {
	s, lines := gm, nobody
	for try := 0; try < 5 && strings.Contains(lines, nobody); try++ {
		lines = c.cast().Replace(beat)
	}
	for line := range strings.Lines(lines) {
		if strings.Contains(line, nobody) {
			return
		}
		line = strings.TrimSpace(line)
		switch verb, rest, _ := strings.Cut(line, " "); verb {
		case "#":
		case "as":
			s.name, s.manager = rest, rest == gm.name
		case "in":
			s.channel = rest
		case "go":
			for range 4 {
				c.move()
			}
		default:
			if !c.say(s, line) && (verb == "menu" || verb == "/say") {
				return // what follows might take up another's post or form
			}
		}
	}
}

// cast fills the placeholders of a beat.
func (c *company) cast() *strings.Replacer {
	who, book, n := oneOf(c.rng, ann, bob, leaver).name, oneOf(c.rng, fightingBooks()...).Key, strconv.Itoa(len(c.trail))
	pick := func(book, owner string) string {
		names := slices.DeleteFunc(c.charactersOf(book, owner), func(name string) bool {
			return c.discreet && (c.isSecret(name) || (who == bob.name && worldSecret.MatchString(name)))
		})
		if len(names) == 0 {
			return nobody
		}
		return oneOf(c.rng, names...)
	}
	other := oneOf(c.rng, slices.DeleteFunc([]string{ann.name, bob.name, leaver.name}, func(name string) bool { return name == who })...)
	return strings.NewReplacer("{player}", who, "{book}", book, "{n}", n, "{room}", "room-"+n, "{mine}", pick(book, who),
		"{patron}", pick("mystara", who), "{other}", pick(book, other), "{npc}", pick(book, ""))
}

// charactersOf names the characters of a book that a person has in play, or its NPCs if the person is "".
func (c *company) charactersOf(book, person string) []string {
	return c.cells(`SELECT c.name FROM records c LEFT JOIN records m ON m.campaign = c.campaign AND m.kind = 'member' AND m.id = c.owner
		WHERE c.campaign = ? AND c.kind = 'character' AND c.state = 'active' AND c.tag = ? AND coalesce(m.name, '') = ?
		ORDER BY c.seq`, c.campaign, book, person)
}

// telling matches the requests by which someone may choose to tell a secret of testdata/world.txt.
var telling = regexp.MustCompile(`(?i)/(gm (release|assign|place)|note reveal|campaign (export|channel))\b|\bveil\b[^-]|secret`)

// hiddenName matches the hidden characters, whom a GM can use in public without naming them.
var hiddenName = regexp.MustCompile(`(?i)zuyx-\w+`)

func (c *company) isSecret(words string) bool {
	return worldSecret.MatchString(hiddenName.ReplaceAllString(words, ""))
}

// allows reports whether a request leaves the campaign standing and bob a mere player, and whether it is discreet enough.
func (c *company) allows(r *engine.Request, label string) bool {
	words := describe(r) + " " + label
	for _, arg := range r.Args {
		if arg.File != nil {
			data, _ := arg.File.Fetch(c.t.Context())
			words += string(data)
		} else if id := strings.TrimPrefix(arg.Value, "#"); len(id) == len(c.campaign) { // it may be a record's handle
			words += " " + strings.Join(c.cells(`SELECT name FROM records WHERE campaign = ? AND id = ?`, c.campaign, id), " ")
		}
	}
	switch {
	case endsTheGame(r) || lastingSecret.MatchString(words):
		return false
	case !c.discreet:
		return true
	case r.User.ID == bob.name: // he cannot type what he does not know
		return !worldSecret.MatchString(words)
	}
	return !telling.MatchString(words) && !c.isSecret(words)
}

// join gives each player a character of each book, as a newcomer makes one.
func (c *company) join() {
	for _, book := range slices.Concat(fightingBooks(), []*game.Book{{Key: "mystara"}}) {
		for _, s := range []seat{ann, bob, leaver} {
			name := fmt.Sprint("Joiner ", len(c.trail))
			c.say(s, "/character create "+book.Key+" name:"+name)
			c.say(gm, "/gm approve what:"+name)
		}
		c.say(gm, "/character create "+book.Key+" npc:true name:Extra "+book.Key)
	}
}
