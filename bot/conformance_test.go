package bot_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot"
	"quickening/bot/bottest"
	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/terminal"
	"quickening/bot/text"
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// What every fighting book must do, whatever its rules.

func fightingBooks() []*game.Book {
	return slices.DeleteFunc(slices.Clone(bot.App("").Books()), func(book *game.Book) bool { return book.Fighting == nil })
}

func forEachFightingBook(t *testing.T, test func(*testing.T, *game.Book)) {
	for _, book := range fightingBooks() {
		t.Run(book.Key, func(t *testing.T) {
			t.Parallel()
			test(t, book)
		})
	}
}

// arena starts a campaign with a level-8 character for each of the given options.
func arena(t testing.TB, book *game.Book, seed uint64, characters ...string) bottest.Test {
	g := bottest.New(t, seed)
	g.Do("/campaign start name:Arena book:" + book.Key)
	for _, options := range characters {
		g.Do("/character create " + book.Key + " level:8 " + options)
	}
	return g
}

// inCampaign runs work on the game's only campaign.
func inCampaign(t testing.TB, g bottest.Test, work func(*engine.Tx)) {
	roots, err := g.DB.Roots("terminal", "campaign")
	require.NoError(t, err)
	require.NoError(t, g.Engine.System(t.Context(), engine.ID(roots[0].ID), func(tx *engine.Tx) error {
		work(tx)
		return nil
	}))
}

// melee is a fight of a book's rules alone, in memory.
type melee struct {
	*duel.Fight
	fighters []*game.Character
}

func (m melee) stored(t *testing.T) []string {
	var parts []string
	for _, part := range []any{m.Fight, m.Combat, m.fighters} {
		data, err := json.Marshal(part)
		require.NoError(t, err)
		parts = append(parts, string(data))
	}
	return parts
}

// reloaded returns the fight as the next command would read it.
func (m melee) reloaded(t *testing.T, tx *engine.Tx, book *game.Book) melee {
	twin, stored := melee{Fight: &duel.Fight{}}, m.stored(t)
	for _, c := range m.fighters {
		c, err := c.Copy(tx)
		require.NoError(t, err)
		twin.fighters = append(twin.fighters, c)
	}
	require.NoError(t, json.Unmarshal([]byte(stored[0]), twin.Fight))
	twin.Combat = book.Fighting.Combat(tx, twin.fighters)
	require.NoError(t, json.Unmarshal([]byte(stored[1]), twin.Combat))
	return twin
}

// randomMelee seats two or more of the campaign's characters, and in a battle
// some extras, under orders of every sort.
func randomMelee(t *testing.T, tx *engine.Tx, book *game.Book, rng *rand.Rand) melee {
	m := melee{Fight: &duel.Fight{Table: duel.Table{Stakes: oneOf(rng, duel.Spar, duel.Death, duel.Battle)}}}
	m.Judged = m.Stakes == duel.Battle
	all := game.Characters.All(tx, engine.Query{})
	m.fighters = all[:2+rng.IntN(len(all)-1)]
	for range rng.IntN(4) {
		if m.Judged {
			extra := &game.Character{Name: "Extra", Book: book.Key, Sheet: book.Fighting.Extra(tx, oneOf(rng, book.Fighting.Extras()...))}
			m.fighters = append(slices.Clip(m.fighters), extra)
		}
	}
	for seat, c := range m.fighters {
		orders := duel.Orders{Stance: oneOf(rng, "", duel.Aggressive, duel.Defensive), Reserve: oneOf(rng, 0, 0, 10), Fallen: oneOf(rng, "", duel.Kill)}
		for _, r := range book.Fighting.Reactions() {
			orders.Reactions = append(orders.Reactions, duel.ReactionRule{Name: r.Name, Policy: oneOf(rng, "", duel.Always, duel.Never, duel.Ask, duel.Ask)})
		}
		m.Seats = append(m.Seats, duel.Seat{Side: duel.Side(seat % 2), NPC: c.NPC(), Extra: c.ID == "", Surprised: m.Judged && seat == 1})
		m.Controls = append(m.Controls, duel.Control{Orders: orders, Away: rng.IntN(3) == 0})
	}
	m.Combat = book.Fighting.Combat(tx, m.fighters)
	return m.reloaded(t, tx, book) // on copies
}

func oneOf[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

var moveName = regexp.MustCompile(`^[a-z0-9-]{1,32}$`)

// anyMove checks what a prompt offers, and returns one answer: by orders, or by lot.
func (m melee) anyMove(t *testing.T, book *game.Book, p duel.Prompt, rng *rand.Rand) duel.Move {
	choices := m.Choices(p)
	for _, choice := range choices {
		require.Regexp(t, moveName, choice.Name)
		require.NotEmpty(t, choice.Label)
		require.NotContains(t, []string{"fight-on", "yield", "none", "stunt"}, choice.Name)
	}
	if p.Kind == duel.Reaction {
		require.True(t, slices.ContainsFunc(book.Fighting.Reactions(), func(r game.Reaction) bool { return r.Name == p.Name }), "unlisted reaction %s", p.Name)
	}
	if !p.Kind.ForGM() {
		ordered := m.Ordered(p)
		require.NoError(t, m.Check(p, ordered), "the time-out move %+v at %+v", ordered, p)
		if rng.IntN(3) > 0 {
			return ordered
		}
	}
	choice := oneOf(rng, choices...)
	move := duel.Move{Name: choice.Name}
	if targets := m.Targets(p, choice.Aim); choice.Aim == duel.Foes {
		move.Target, move.Also = targets[0], targets[1:]
	} else if choice.Aim != duel.Nobody {
		move.Target = oneOf(rng, targets...)
	}
	if p.Kind == duel.Verdict && m.Check(p, move) != nil { // that hand lacks the champion's way of killing
		move.Target = p.Seat
	}
	if variants := m.Variants(p, move.Name); len(variants) > 0 && rng.IntN(2) == 0 {
		move.With = oneOf(rng, variants...).With
	}
	forecast := m.Forecast(p, move)
	require.True(t, forecast.Chance >= 0 && forecast.Chance < 1.0001 && forecast.Damage >= 0, "%+v: %+v", move, forecast)
	return move
}

// Each fight is played twice on the same dice: once in memory, and once saved
// and reloaded at every step.
func TestFightsEndHaveTimeOutMovesAndSurviveReloading(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := arena(t, book, 1, "name:A player:@a", "name:B player:@b", "name:C npc:true", "name:D npc:true")
		for seed := range uint64(15) {
			inCampaign(t, g, func(tx *engine.Tx) {
				rng, ours, theirs := rand.New(rand.NewPCG(seed, 0)), dice.New(seed, 1), dice.New(seed, 1)
				kept := randomMelee(t, tx, book, rng)
				saved := kept.reloaded(t, tx, book)
				kept.Start(ours)
				saved.Start(theirs)
				for steps := 0; kept.Result == nil; steps++ {
					require.Less(t, steps, 100*duel.MaxRounds, "seed %d does not end", seed)
					saved = saved.reloaded(t, tx, book)
					require.NotEmpty(t, kept.Pending())
					p := oneOf(rng, kept.Pending()...)
					move := kept.anyMove(t, book, p, rng)
					require.NoError(t, kept.Answer(p, move, ours))
					require.NoError(t, saved.Answer(p, move, theirs))
					require.Equal(t, kept.stored(t), saved.stored(t), "seed %d after %+v", seed, move)
				}
				for seat, c := range kept.fighters {
					require.NoError(t, c.Sheet.Validate(), "seed %d", seed)
					require.False(t, kept.Seats[seat].Protected && (kept.Seats[seat].Exit == duel.Slain || c.Sheet.Life() == game.Dead), "seed %d killed the protected", seed)
				}
			})
		}
	})
}

var mention = regexp.MustCompile(`<@(\w+)>`)

// lastToPress returns the last message just shown that has controls, or else the one before. It notes each public menu.
func lastToPress(g bottest.Test, reply terminal.Shown, public *strings.Builder) terminal.Shown {
	for _, shown := range g.Shown {
		for _, row := range shown.Rows {
			if strings.HasPrefix(row.Controls[0].Label, "Undo") { // a GM is told what a deadline decided
				continue
			}
			if reply = shown; shown.OnlyFor == "" && row.Menu != "" {
				public.WriteString("[a menu]\n")
			}
		}
	}
	return reply
}

// pressOn plays a fight to its end by pressing, at random, the buttons of
// whoever is asked, and now and then by letting the deadline pass. It returns
// all that was said in public.
func pressOn(t *testing.T, g bottest.Test, rng *rand.Rand, mayLapse bool) string {
	var public strings.Builder
	var reply terminal.Shown
	user := terminal.Manager
	for range 5000 {
		public.WriteString(g.Public())
		reply = lastToPress(g, reply, &public)
		if strings.Contains(g.Public(), ") is over.") {
			return public.String()
		}
		if asked := mention.FindStringSubmatch(reply.Text); asked != nil {
			user = asked[1]
		}
		if mayLapse && rng.IntN(25) == 0 {
			g.Do("wait 49h")
			continue
		}
		var controls []card.Control
		for _, row := range reply.Rows {
			controls = append(controls, row.Controls...)
		}
		if strings.Contains(reply.Text, "in any order") {
			controls = controls[:1] // the first that is named
		}
		controls = slices.DeleteFunc(controls, func(c card.Control) bool {
			return c.Label == "Every roll" || c.Label == "Advice" || (c.Label == "Yield" && rng.IntN(20) > 0)
		})
		g.Do("as " + user)
		out, err := g.Watch(func() error { return g.Table.Press(t.Context(), reply, oneOf(rng, controls...)) })
		if err != nil && strings.Contains(out, "cannot be made against that target") {
			g.Do("/duel status")
			continue
		}
		require.NoError(t, err, out)
		if len(g.Shown) == 0 { // a form has opened
			g.Do("submit The rain falls.")
		}
	}
	require.FailNow(t, "the fight does not end")
	return ""
}

func TestEveryButtonWorksUntilTheFightEnds(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		for seed, start := range [][]string{
			{"as a", "/challenge opponent:B", "as b", "press Accept"},
			{"as a", "/challenge opponent:B stakes:death", "as b", "press Accept"},
			{"/duel orders character:C automatic:true", "as a", "/challenge opponent:C stakes:death", "as gm", "press Accept"},
			{"/gm fight side:A, B against:C, 2 " + book.Fighting.Extras()[0]},
			{"/gm place kind:flashback year:1536", "/gm fight side:A, C against:B"},
		} {
			g := arena(t, book, uint64(seed), "name:A player:@a", "name:B player:@b", "name:C npc:true")
			if len(book.Fighting.Reactions()) > 0 {
				g.Do("/duel orders character:B use:ask")
			}
			g.Do(start...)
			pressOn(t, g, rand.New(rand.NewPCG(uint64(seed), 0)), true)
			inCampaign(t, g, func(tx *engine.Tx) {
				for _, w := range tx.Clocks().Waits() { // only a fallen character's want of care may outlast the fight
					require.Equal(t, engine.Chance, w.Sort, w.What)
					require.NotNil(t, game.Characters.Get(tx, engine.ID(w.Record.ID)), w.What)
				}
				for _, c := range game.Characters.All(tx, engine.Query{}) {
					require.Empty(t, c.Fight)
				}
			})
		}
	})
}

// A veiled and a hidden NPC fight. Nothing that a player can read may show the
// hidden name, a list of moves, a gauge, or a roll's modifiers.
func TestNoSecretShowsInAFight(t *testing.T) {
	telling := regexp.MustCompile(`Ghost|\[a menu\]|[▰▱]|\d+/\d+|\) [-+×] \d|against [A-Za-z]+ \d`)
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		for seed, start := range []string{"/challenge character:Ghost opponent:Veil stakes:death", "/gm fight side:Ghost against:Veil, 2 " + book.Fighting.Extras()[0]} {
			g := arena(t, book, uint64(seed), "name:Veil npc:true", "name:Ghost npc:true")
			g.Do("/gm set target:Ghost field:veil value:hidden", start, "as spy")
			read := g.Do("/duel status") + g.Do("suggest /duel act move:") + g.Do("suggest /duel status character:") + g.Refused("/duel odds character:Veil opponent:Veil")
			g.Do("as gm", "/duel status")
			read += pressOn(t, g, rand.New(rand.NewPCG(uint64(seed), 0)), false)
			inCampaign(t, g, func(tx *engine.Tx) {
				for entry := range tx.Journal().Entries(engine.Search{Topic: engine.TopicFight}) {
					read += text.Plain(text.JoinLines(game.EntryLines(tx, entry))) + "\n"
				}
			})
			for line := range strings.Lines(read) {
				require.NotRegexp(t, telling, line)
			}
		}
	})
}

func BenchmarkDuelOdds(b *testing.B) {
	pair := func(tb testing.TB, book *game.Book) bottest.Test {
		tb.Helper()
		return arena(tb, book, 1, "name:A", "name:B")
	}
	benchmarkEachBook(b, pair, "/duel odds character:A opponent:B", "From 2,500 duels")
}
