package bot_test

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quickening/bot/bottest"
	"quickening/bot/card"
	"quickening/bot/engine"
	"quickening/bot/game"
	"quickening/bot/terminal"
	"quickening/rules/dice"
	"quickening/rules/duel"
)

// What every fighting book must offer to a player who chooses, and to a GM who improvises.

// untilAsked has the GM hold back the other fighters until it is the turn of A, and goes on as A's player.
func untilAsked(t testing.TB, g bottest.Test) {
	for range 20 {
		if g.Do("as gm"); strings.Contains(g.Do("/duel status"), "your move as A.") {
			g.Do("as a")
			return
		}
		g.Do("/duel act character:B move:stunt say:waits", "/duel rule check:no roll effect:story only")
	}
	require.FailNow(t, "A is never asked")
}

// facing starts a fight between two players' characters, A and B, and plays until A is asked.
func facing(t testing.TB, book *game.Book) bottest.Test {
	g := arena(t, book, 1, "name:A player:@a", "name:B player:@b")
	g.Do("/gm fight side:A against:B")
	untilAsked(t, g)
	return g
}

// highlighted returns the labels of the highlighted buttons that the last line showed.
func highlighted(g bottest.Test) (labels []string) {
	for _, shown := range g.Shown {
		for _, row := range shown.Rows {
			for _, control := range row.Controls {
				if control.Style == card.Primary {
					labels = append(labels, control.Label)
				}
			}
		}
	}
	return labels
}

// The plain attack is made many times on copies, with the target's free defences only.
func TestTheForecastOfAnAttackComesTrue(t *testing.T) {
	const tries = 1200
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := arena(t, book, 1, "name:A player:@a", "name:B player:@b")
		inCampaign(t, g, func(tx *engine.Tx) {
			var orders duel.Orders
			for _, r := range book.Fighting.Reactions() {
				orders.Reactions = append(orders.Reactions, duel.ReactionRule{Name: r.Name, Policy: duel.Never})
			}
			m, r := melee{Fight: &duel.Fight{}, fighters: game.Characters.All(tx, engine.Query{})}, dice.New(1, 2)
			m.Table = duel.Table{Stakes: duel.Spar, Seats: []duel.Seat{{Side: 0}, {Side: 1}}}
			m.Controls, m.Combat = make([]duel.Control, 2), book.Fighting.Combat(tx, m.fighters)
			m = m.reloaded(t, tx, book)
			m.Start(r)
			turn := m.Pending()[0]
			attack, ok := m.PlainAttack(turn, 1-turn.Seat)
			require.True(t, ok)
			forecast := m.Forecast(turn, attack)
			require.NotEmpty(t, forecast.Own)

			health := func(m melee) int {
				gauge := book.Fighting.Gauge(&game.Bout{Fight: m.Fight, Fighters: m.fighters}, attack.Target)
				return gauge.Health + gauge.Armour
			}
			hits, damage := 0.0, 0.0
			for range tries {
				try := m.reloaded(t, tx, book)
				try.Combat.Apply(&try.Table, turn, attack, r)
				for p, asking := try.Combat.Asking(); asking; p, asking = try.Combat.Asking() {
					try.Combat.Apply(&try.Table, p, try.Combat.Choose(&try.Table, p, orders), r)
				}
				if lost := health(m) - health(try); lost > 0 {
					hits, damage = hits+1, damage+float64(lost)
				}
			}
			require.InDelta(t, hits/tries, forecast.Chance, 0.05)
			require.InEpsilon(t, damage/hits, forecast.Damage, 0.2)
		})
	})
}

func TestACardForecastsAndAdviceRanks(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := facing(t, book)
		require.Regexp(t, `\d+% to \w+, about \d+ damage`, g.Do("/duel status"))
		require.Len(t, highlighted(g), 1)

		advice := g.Do("/duel advice")
		require.Empty(t, g.Public())
		ranked := regexp.MustCompile(`(?m)^(\d+)% ([A-Z].*)$`).FindAllStringSubmatch(advice, -1)
		require.Equal(t, []string{ranked[0][2]}, highlighted(g))
		above := 100
		for _, move := range ranked {
			chance, _ := strconv.Atoi(move[1])
			require.LessOrEqual(t, chance, above, advice)
			above = chance
		}
		g.Do("press " + ranked[0][2])
		require.Contains(t, g.Public(), "A against B")
	})
}

// A duel is played by the highlighted button, so that it is tried in many states.
func TestAdviceRanksTheHighlightedMoveFirstOrSaysWhyNot(t *testing.T) {
	first := regexp.MustCompile(`(?m)^\d+% ([A-Z].*)$`)
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := facing(t, book)
		for range 4 {
			shown := g.Do("/duel status")
			mover := regexp.MustCompile(`your move as (\w)`).FindStringSubmatch(shown)
			onCard := highlighted(g)
			g.Do("as " + strings.ToLower(mover[1]))
			advice := g.Do("/duel advice")
			require.Equal(t, strings.Contains(advice, "A longer look"), first.FindStringSubmatch(advice)[1] != onCard[0], advice)
			if g.Do("press " + onCard[0]); !strings.Contains(g.Public(), "your move as") {
				break
			}
		}
	})
}

// A blade in so weak a hand deals about 1, and the lightning's 3d8 can fell a foe
// of 12 hit points. Its user is tainted at half their Wisdom of 18.
func TestAMoveThatAddsDarkQuickeningIsRankedButNotHighlighted(t *testing.T) {
	g := bottest.New(t, 1)
	g.Do("/campaign start name:Arena", "/character create highlander name:A level:1 resonance:400 player:@a",
		"/character create highlander name:B level:1 resonance:1 player:@b")
	for _, change := range []string{"str value:3", "int value:14", "wis value:18", "dark value:8", "feat value:Quickening Lightning"} {
		g.Do("/gm set target:A field:" + change)
	}
	g.Do("/gm fight side:A against:B")
	untilAsked(t, g)
	require.Regexp(t, `Advice for A\n\d+% Quickening Lightning\n.*6 PP and a Dark Quickening point`, g.Do("/duel advice"))
	require.Len(t, highlighted(g), 1)
	require.NotContains(t, highlighted(g), "Quickening Lightning")
	g.Do("/duel status")
	require.NotContains(t, highlighted(g), "Quickening Lightning")

	g.Do("as gm", "/gm set target:A field:dark value:9", "as a")
	require.NotContains(t, g.Do("/duel status"), "Dark Quickening point")
	require.Equal(t, []string{"Quickening Lightning"}, highlighted(g))
}

// A veiled foe is given a far stronger sheet behind the player's back.
func TestAVeiledFoesNumbersChangeNothingThatAPlayerIsTold(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := arena(t, book, 1, "name:A player:@a", "name:B npc:true")
		g.Do("/character create "+book.Key+" name:C npc:true level:15", "as a")
		swap := func() {
			inCampaign(t, g, func(tx *engine.Tx) {
				b, c := game.Characters.All(tx, engine.Query{Name: "B"})[0], game.Characters.All(tx, engine.Query{Name: "C"})[0]
				b.Sheet, c.Sheet = c.Sheet, b.Sheet
				tx.Save(b)
				tx.Save(c)
			})
		}
		told := func(lines ...string) (all []string) {
			for _, line := range lines {
				all = append(append(all, g.Do(line)), highlighted(g)...)
			}
			return all
		}
		g.Do("/challenge opponent:B stakes:death")
		before := told("/duel status", "/duel advice")
		require.Contains(t, before[0], "A brings ")
		swap()
		require.Equal(t, before, told("/duel status", "/duel advice"))

		g.Do("as gm", "/duel accept")
		untilAsked(t, g)
		before = told("/duel status", "/duel act", "/duel advice", "suggest /duel act move:")
		require.NotRegexp(t, `% to|danger`, strings.Join(before, "\n"))
		swap()
		require.Equal(t, before, told("/duel status", "/duel act", "/duel advice", "suggest /duel act move:"))

		g.Do("as gm", "/campaign settings setting:danger-hints value:on", "as a")
		require.Regexp(t, `The danger to A looks (deadly|grave|even|slight)\.`, g.Do("/duel advice"))
	})
}

// A fight keeps some of a veiled foe's numbers apart from their sheet.
func TestTheHighlightedMoveIsTheSameAgainstAnyVeiledFoe(t *testing.T) {
	for _, c := range []struct{ book, sheet, secret string }{
		{"rifts", "level:8", "/gm set target:B field:attacks value:8"},
		{"collective", "class:Villain 8", "/power define name:Doom group:wizard level:11 damage:20d6 only:B"},
	} {
		against := func(secret ...string) []string {
			g := bottest.New(t, 1)
			g.Do("/campaign start name:T book:"+c.book, "/character create "+c.book+" name:A player:@a "+c.sheet,
				"/character create "+c.book+" name:B npc:true "+c.sheet)
			g.Do(append(secret, "dice 20 1", "/gm fight side:A against:B")...)
			require.Contains(t, g.Public(), "your move as A.")
			return highlighted(g)
		}
		require.Equal(t, against(), against(c.secret), c.book)
	}
}

func TestAConditionChangesAFightAndRunsOut(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := facing(t, book)
		chance := func() int {
			n, err := strconv.Atoi(regexp.MustCompile(`(\d+)% to \w+, about`).FindStringSubmatch(g.Do("/duel status"))[1])
			require.NoError(t, err)
			return n
		}
		before := chance()
		g.Do("as gm")
		require.Contains(t, g.Do("/duel condition who:B condition:behind cover, +15 Defense, 2 rounds"), "behind cover, 2 rounds")
		require.Less(t, chance(), before)
		g.Do("/duel condition who:B condition:behind cover end:true")
		require.Equal(t, before, chance())

		g.Do("/duel condition who:B condition:entangled, helpless, 1 round")
		told := g.Do("/duel act character:A move:stunt say:waits", "/duel rule check:no roll effect:story only")
		require.Contains(t, told, "B cannot act.")
		require.NotContains(t, g.Do("/duel status"), "entangled")

		untilAsked(t, g)
		require.Contains(t, g.Do("as gm", "/duel condition who:A condition:dazzled, helpless, 1 round"), "A cannot act.")

		g.Do("/duel condition who:A condition:inspired, +1 attack")
		require.Contains(t, g.Do("/duel status"), "inspired")
		g.Do("/gm end")
		require.NotContains(t, g.Do("/gm fight side:A against:B"), "inspired")
	})
}

func TestAStuntTakesTwoTapsOrBecomesAnAttack(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		g := facing(t, book)
		g.Do("press Try a stunt", "submit I kick the brazier over.")
		require.Contains(t, g.Public(), "A tries a stunt on B: “I kick the brazier over.”")
		checks := slices.Clone(g.Shown[0].Rows[0].Controls)
		g.Do("as gm", "press "+checks[0].Label, "press Hinder")
		require.Regexp(t, `(?s)It works\..*B: hindered for 2 rounds|It fails\.`, g.Public())

		g.Do("/gm end", "/gm fight side:A against:B")
		untilAsked(t, g)
		g.Do("/duel act move:stunt say:I throw sand.")
		told := g.Do("wait 8d")
		require.Contains(t, told, "No GM has ruled on the stunt of A, so it is a plain attack.")
		require.NotContains(t, strings.Split(told, "plain attack")[0], "Time is up for A")
	})
}

func TestAGMChangesExtrasByName(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		kind := book.Fighting.Extras()[1]
		name := strings.ToUpper(kind[:1]) + kind[1:]
		g := facing(t, book)
		g.Do("as gm")
		require.Contains(t, g.Do("/duel reinforce who:a "+kind+" against:A"), name+" joins the fight")
		g.Do("/duel reinforce who:2 " + kind + " help:B")
		require.Contains(t, g.Public(), name+" 1 · unhurt\n"+name+" 2 · unhurt\n"+name+" 3 · unhurt")

		g.Do("/gm damage character:" + name + " 2 amount:1")
		require.Regexp(t, name+` 2 · (lightly |badly )?hurt`, g.Public())
		g.Do("/gm damage character:" + kind + "2 amount:-1")
		require.Contains(t, g.Public(), name+" 2 · unhurt")
		require.Contains(t, g.Refused("/gm damage character:"+kind+" amount:1"), "could mean")

		field := map[string]string{"rifts": "mdc", "collective": "ihp"}[book.Key]
		g.Do("/gm set target:" + name + " 3 value:-1 field:" + cmp.Or(field, "hp"))
		require.Regexp(t, name+` 3 · (lightly |badly )?hurt`, g.Public())

		require.Contains(t, g.Do("/duel dismiss who:"+name+" 1, B"), "Out of it: "+name+" 1")
		require.Contains(t, g.Do("/duel dismiss who:"+name+" 2 and "+name+" 3"), "Victory to A.")
	})
}

// benchmarkEachBook times a command in every fighting book, in the game that start sets up.
func benchmarkEachBook(b *testing.B, start func(testing.TB, *game.Book) bottest.Test, command, want string) {
	b.Helper()
	for _, book := range fightingBooks() {
		b.Run(book.Key, func(b *testing.B) {
			g := start(b, book)
			for b.Loop() {
				require.Contains(b, g.Do(command), want)
			}
		})
	}
}

// inBattle sets ten against ten, and goes on as a player whose turn it is.
func inBattle(tb testing.TB, book *game.Book) bottest.Test {
	tb.Helper()
	g, names := arena(tb, book, 1), strings.Split("ABCDEFGHIJKLMNOPQRST", "")
	for _, name := range names {
		g.Do("/character create " + book.Key + " level:8 name:" + name + " player:@" + strings.ToLower(name))
	}
	g.Do("/gm fight side:" + strings.Join(names[:10], ", ") + " against:" + strings.Join(names[10:], ", "))
	g.Do("as " + regexp.MustCompile(`@(\w)\b`).FindStringSubmatch(g.Do("/duel status"))[1])
	return g
}

func BenchmarkAdvice(b *testing.B) {
	benchmarkEachBook(b, facing, "/duel advice", "Your chance of winning")
}

func BenchmarkAdviceInABattle(b *testing.B) {
	benchmarkEachBook(b, inBattle, "/duel advice", "Your chance of winning")
}

func BenchmarkTurnCard(b *testing.B) {
	benchmarkEachBook(b, facing, "/duel status", "your move as A.")
}

// Two equals press Fight on whenever they are asked, and the winner kills. Each
// action makes one message in a channel at most.
func TestFightingOnEndsADuelInFewActions(t *testing.T) {
	forEachFightingBook(t, func(t *testing.T, book *game.Book) {
		var counts []int
		for seed := range uint64(5) {
			g := arena(t, book, seed, "name:A player:@a", "name:B player:@b")
			g.Do("as a", "/challenge opponent:B stakes:death", "as b", "press Accept")
			actions := 2
			for ; !strings.Contains(g.Public(), ") is over."); actions++ {
				asking := g.Shown[slices.IndexFunc(g.Shown, func(s terminal.Shown) bool { return len(s.Rows) > 0 })]
				label := "Fight on"
				if strings.Contains(asking.Text, "at the mercy of") {
					label = asking.Rows[0].Controls[0].Label
				}
				g.Do("as "+mention.FindStringSubmatch(asking.Text)[1], "press "+label)
				channels := map[string]bool{}
				for _, shown := range g.Shown {
					require.False(t, shown.OnlyFor == "" && channels[shown.Channel], g.Public())
					channels[shown.Channel] = shown.OnlyFor == ""
				}
			}
			counts = append(counts, actions)
		}
		slices.Sort(counts)
		require.LessOrEqual(t, counts[len(counts)/2], 6, counts)
	})
}
