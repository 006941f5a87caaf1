package storage

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheLogStartsAfreshUnderSteadyWriting(t *testing.T) {
	const page, pagesEach, commits = 4096, 100, 10 * checkpointEvery / 100
	path := filepath.Join(t.TempDir(), "busy.db")
	db, err := Open(t.Context(), path)
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Close()) }()

	record := Record{Ref: Ref{"k", "1"}}
	for ; record.Rev < commits; record.Rev++ {
		record.Data = bytes.Repeat([]byte{byte(record.Rev)}, pagesEach*page)
		require.NoError(t, db.Commit(&Change{Campaign: "c", Records: []Record{record}}))
		db.writer.log.working.Wait() // so that a slow disk changes nothing
	}
	log, err := os.Stat(path + "-wal")
	require.NoError(t, err)
	require.Less(t, log.Size(), int64(2*checkpointEvery*page), "of ten times that, written")
	stored, err := db.Record("c", record.Ref)
	require.NoError(t, err)
	require.Equal(t, record.Data, stored.Data)
}

func TestALogThatGrewDuringALongReadShrinksByDegrees(t *testing.T) {
	const pagesEach = 200
	path := filepath.Join(t.TempDir(), "busy.db")
	db, err := Open(t.Context(), path)
	require.NoError(t, err)
	defer func() { require.NoError(t, db.Close()) }()
	record := Record{Ref: Ref{"k", "1"}}
	write := func() (logPages int) {
		record.Data = bytes.Repeat([]byte{byte(record.Rev)}, pagesEach*pageSize)
		require.NoError(t, db.Load(&Change{Campaign: "c", Records: []Record{record}}))
		record.Rev++
		log, err := os.Stat(path + "-wal")
		require.NoError(t, err)
		return int(log.Size()) / (pageSize + 24)
	}

	pages := 0
	require.NoError(t, db.Snapshot(t.Context(), "c", func(Reader) error {
		for pages < logKept+4*logCut {
			pages = write()
		}
		return nil
	}))
	cuts := 0
	for pages > logKept && record.Rev < 1000 {
		was := pages
		if pages = write(); pages < was {
			cuts++
		}
	}
	require.LessOrEqual(t, pages, logKept)
	require.GreaterOrEqual(t, cuts, 4)
}
