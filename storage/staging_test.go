package storage_test

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quickening/storage"
)

const armoury = 600 // swords

// turn is a change that sets every sword's data to n, with some of every other row.
func turn(n int) *storage.Change {
	id := fmt.Sprint("turn", n)
	c := &storage.Change{Campaign: "c", Interaction: id, Entries: []storage.Entry{{ID: id, Topic: "year"}}}
	for i := range armoury {
		r := sword(fmt.Sprint(i), n, fmt.Sprint(n, strings.Repeat(fmt.Sprint(" ", n), 1000)))
		c.Records, c.Entries[0].Subjects = append(c.Records, r), append(c.Entries[0].Subjects, storage.Subject{Ref: r.Ref})
	}
	c.Deleted = []storage.Ref{{Kind: "sheath", ID: fmt.Sprint(n - 1)}}
	c.Records = append(c.Records, storage.Record{Ref: storage.Ref{Kind: "sheath", ID: fmt.Sprint(n)}, Data: []byte("1")})
	c.Answered, c.Waits = []string{fmt.Sprint("turn", n-1)}, []storage.Wait{{ID: id, Since: noon, Due: noon.Add(day)}}
	c.Posts = []storage.Post{{Nonce: id, Channel: "hall", Body: []byte("1")}, {Nonce: id + "b", Channel: "hall", Body: []byte("2")}}
	c.Receipts = []storage.Receipt{{Key: "last", Message: id}}
	return c
}

// requireTurn fails unless turns 0 to n are stored whole, and nothing of a later one.
func requireTurn(t *testing.T, view storage.Reader, n int) {
	t.Helper()
	want := turn(n)
	for _, r := range want.Records {
		got, err := view.Record("c", r.Ref)
		require.NoError(t, err)
		r.Rev++
		require.Equal(t, &r, got)
	}
	sheaths, err := view.Count("c", storage.Query{Kind: "sheath"})
	require.NoError(t, err)
	require.Equal(t, 1, sheaths)
	for _, q := range []storage.JournalQuery{{}, {About: want.Records[0].Ref}, {About: want.Records[armoury-1].Ref, Topic: "year"}} {
		q.Limit = 99
		entries, err := view.Entries("c", q)
		require.NoError(t, err)
		require.Len(t, entries, n+1)
	}
	waits, err := view.Waits("c")
	require.NoError(t, err)
	want.Waits[0].Campaign = "c"
	require.Equal(t, want.Waits, waits)
	lanes, err := view.Lanes()
	require.NoError(t, err)
	require.Equal(t, 2*(n+1), lanes[0].Posts)
	receipt, err := view.Receipt("c", "last")
	require.NoError(t, err)
	require.Equal(t, &want.Receipts[0], receipt)
}

// tamper runs SQL on the file, and returns how many pieces it then has.
func tamper(t *testing.T, path, statements string) (pieces int) {
	t.Helper()
	file, err := sql.Open("sqlite", "file:"+strings.NewReplacer("#", "%23", "?", "%3f").Replace(path))
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	_, err = file.Exec(statements)
	require.NoError(t, err)
	require.NoError(t, file.QueryRow(`SELECT count(*) FROM pieces`).Scan(&pieces))
	return pieces
}

func fault(when string) string {
	return `CREATE TRIGGER fault BEFORE ` + when + ` BEGIN SELECT raise(ABORT, 'on purpose'); END;`
}

// reopened opens a copy of the file as it is now, as after a crash, with its faults mended.
func reopened(t *testing.T, path, mend string) (*storage.DB, string) {
	t.Helper()
	path = backupOf(t, path)
	require.Positive(t, tamper(t, path, mend))
	db, err := storage.Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	return db, path
}

func TestALargeChangeThatIsRefusedLeavesNothing(t *testing.T) {
	db, path := open(t)
	require.NoError(t, db.Commit(turn(0)))

	stale, repeated := turn(1), turn(1)
	stale.Records[armoury-1].Rev, repeated.Interaction = 0, "turn0"
	require.ErrorIs(t, db.Commit(stale), storage.ErrConflict)
	require.ErrorIs(t, db.Commit(repeated), storage.ErrDuplicate)
	require.Zero(t, tamper(t, path, ""))
	requireTurn(t, db.Reader, 0)

	require.NoError(t, db.Commit(turn(1)))
	require.Zero(t, tamper(t, path, ""))
	requireTurn(t, db.Reader, 1)
}

func TestALargeChangeCutShortBeforeItsSealIsDropped(t *testing.T) {
	db, path := open(t)
	require.NoError(t, db.Commit(turn(0)))
	const mend = `DROP TRIGGER fault; DROP TRIGGER stuck`
	tamper(t, path, fault(`INSERT ON pieces WHEN new.body IS NULL`)+strings.Replace(fault(`DELETE ON pieces`), "fault", "stuck", 1))
	require.Error(t, db.Commit(turn(1)))
	require.NoError(t, db.Settle("c"), "reading goes on while nothing can be written")
	requireTurn(t, db.Reader, 0)

	crashed, copied := reopened(t, path, mend)
	require.Zero(t, tamper(t, copied, ""))
	requireTurn(t, crashed.Reader, 0)

	tamper(t, path, mend)
	again := turn(1)
	again.Records[0].Data = []byte("2")
	require.NoError(t, db.Commit(again))
	got, err := db.Record("c", again.Records[0].Ref)
	require.NoError(t, err)
	require.Equal(t, new(sword("0", 2, "2")), got, "the first try's pieces are not sealed with the second's")
}

func TestALargeChangeCutShortAfterItsSealIsFinished(t *testing.T) {
	for _, when := range []string{
		`DELETE ON pieces`, `UPDATE ON records WHEN old.id = '300'`, `INSERT ON subjects WHEN new.id = '500'`,
		`INSERT ON outbox WHEN new.nonce = 'turn1b'`, `DELETE ON pieces WHEN old.body IS NULL`,
	} {
		t.Run(when, func(t *testing.T) {
			db, path := open(t)
			require.NoError(t, db.Commit(turn(0)))
			tamper(t, path, fault(when))
			require.NoError(t, db.Commit(turn(1)), "it is on disk")
			require.Error(t, db.Settle("c"))
			require.Error(t, db.Snapshot(t.Context(), "c", func(storage.Reader) error { return nil }))
			require.NoError(t, db.Settle("other"))
			require.NoError(t, db.Commit(&storage.Change{Campaign: "other", Records: []storage.Record{sword("a", 0, "1")}}))

			crashed, _ := reopened(t, path, `DROP TRIGGER fault`)
			requireTurn(t, crashed.Reader, 1)
			require.ErrorIs(t, crashed.Commit(&storage.Change{Interaction: "turn1"}), storage.ErrDuplicate)

			_, err := db.Record("c", storage.Ref{Kind: "sheath", ID: "1"}) // which the cache must then forget
			require.NoError(t, err)
			tamper(t, path, `DROP TRIGGER fault`)
			require.NoError(t, db.SettleAll())
			requireTurn(t, db.Reader, 1)
		})
	}
}

func TestADetachedCampaignsPiecesAreNotApplied(t *testing.T) {
	db, path := open(t)
	tamper(t, path, fault(`INSERT ON records WHEN new.id = '300'`))
	require.NoError(t, db.Commit(turn(0)))
	tamper(t, path, `DROP TRIGGER fault`)
	require.NoError(t, errors.Join(db.Detach("c", noon), db.SettleAll()))
	lanes, err := db.Lanes()
	require.NoError(t, err)
	require.Empty(t, lanes)
}

// A crash can leave pieces in a file that a later release opens. This one was made by gob
// from a value of format 1's rows that has one of everything.
func TestAPieceOfFormat1IsApplied(t *testing.T) {
	body, err := os.ReadFile("testdata/piece-1.gob")
	require.NoError(t, err)
	db, path := open(t)
	gone := storage.Record{Ref: storage.Ref{Kind: "sword", ID: "gone"}, Data: []byte("1")}
	require.NoError(t, db.Commit(&storage.Change{
		Campaign: "c", Records: []storage.Record{gone, sword("a", 0, "1")}, Waits: []storage.Wait{{ID: "met", Since: noon}}, Entries: []storage.Entry{{ID: "e"}},
	}))
	db, _ = reopened(t, path, fmt.Sprintf(`INSERT INTO pieces (campaign, body) VALUES ('c', x'%x'), ('c', NULL)`, body))

	want := sword("a", 2, "2")
	want.Index = storage.Index{Name: "N", Key: "k", Owner: "o", Parent: "p", Tag: "t", State: "s", Secret: true, Score: 3, Marks: 4}
	swords, err := db.Records("c", storage.Query{Kind: "sword"})
	require.NoError(t, err)
	require.Equal(t, []storage.Record{want}, swords)
	entries, err := db.Entries("c", storage.JournalQuery{About: want.Ref, Wrote: true, Topic: "year", Limit: 9})
	require.NoError(t, err)
	require.Len(t, entries, 1)
	waits, err := db.Waits("c")
	require.NoError(t, err)
	require.Equal(t, []storage.Wait{{
		Campaign: "c", ID: "w", Record: want.Ref, Member: "m", Sort: "s", What: "what", Channel: "ch", Thread: "th",
		Since: noon, Remind: noon.Add(day), Due: noon.Add(2 * day), Fixed: true, Paused: true,
	}}, waits)
	post, err := db.NextPost("ch")
	require.NoError(t, err)
	require.Equal(t, &storage.Post{Nonce: "n", Campaign: "c", Channel: "ch", Due: noon, Body: []byte("5")}, post)
	receipt, err := db.Receipt("c", "k")
	require.NoError(t, err)
	require.Equal(t, &storage.Receipt{Key: "k", Channel: "ch", Message: "m", Webhook: "w", File: "f"}, receipt)
}

func TestASnapshotSeesAllOfALargeChangeOrNone(t *testing.T) {
	const turns = 6
	db, _ := open(t)
	require.NoError(t, db.Commit(turn(0)))
	var writing errgroup.Group
	writing.Go(func() (err error) {
		for n := 1; n <= turns && err == nil; n++ {
			err = db.Commit(turn(n))
		}
		return err
	})
	for seen := 0; seen < turns; {
		require.NoError(t, db.Snapshot(t.Context(), "c", func(view storage.Reader) error {
			entries, err := view.Entries("c", storage.JournalQuery{Limit: 99})
			seen = len(entries) - 1
			requireTurn(t, view, seen)
			return err
		}))
	}
	require.NoError(t, writing.Wait())
}

// commitSizes reads from the write-ahead log how many pages each commit wrote.
func commitSizes(t *testing.T, path string) (sizes []int) {
	const header, frame = 32, 24 + 4096
	log, err := os.ReadFile(path + "-wal")
	require.NoError(t, err)
	for at, pages := header, 1; at < len(log); at, pages = at+frame, pages+1 {
		if last := binary.BigEndian.Uint32(log[at+4:]) != 0; last {
			sizes, pages = append(sizes, pages), 0
		}
	}
	return sizes
}

// Another guild's change waits for the commit in hand, so this bounds its wait.
func TestHeavyWorkMakesNoLongCommit(t *testing.T) {
	db, path := open(t)
	erasure := storage.Erasure{DB: db, Campaign: "c", Mark: []byte("1"), Strike: func(data []byte) []byte { return []byte(strings.Repeat("x", len(data))) }}
	require.NoError(t, db.Load(turn(0)))
	require.NoError(t, db.Commit(turn(1)))
	require.NoError(t, erasure.Records([]string{"sword"}))
	require.NoError(t, db.Purge(t.Context(), "c"))

	total := 0
	for _, pages := range commitSizes(t, path) {
		require.Less(t, pages, 64)
		total += pages
	}
	require.Greater(t, total, 4*armoury/2, "each of the four wrote every sword, of which two fill a page")
}
