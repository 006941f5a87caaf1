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
