package storage

import (
	"fmt"
	"os"
	"sync"
)

// In pages of the write-ahead log.
const (
	checkpointEvery = 8000
	logKept         = 10_000 // what its file is cut back to, after a long read has let it grow
	logCut          = 1000   // at a time, since a commit waits for that
	checkpointTail  = 64     // few enough for the writer to copy
)

// checkpointBulk is in commits of long works. They seldom write a page twice, and
// a command's commit would queue at the disk behind a whole log of theirs.
const checkpointBulk = 100

// checkpointer copies the log into the file on a connection of its own, so
// that no command waits for that as it would for SQLite's own checkpoints. The
// log starts afresh only if nothing is written meanwhile, so the writer copies
// the last few pages. What fails is done by the next checkpoint.
type checkpointer struct {
	pool    *pool
	file    *os.File      // the database
	copied  chan struct{} // it is the writer's turn
	working sync.WaitGroup

	// These are the writer's.
	busy bool
	from int // the log's length at the last checkpoint, until it starts afresh
	bulk int // commits since then
	kept int // the length that its file may keep
}

// checkpoint returns the length of the log, after copying it in the given mode.
func checkpoint(p *pool, mode string) (pages int) {
	if stmt, err := p.prepare(`PRAGMA wal_checkpoint(` + mode + `)`); err == nil {
		_ = stmt.QueryRow().Scan(new(int), &pages, new(int))
	}
	return pages
}

// consider starts a checkpoint if the log has grown enough.
func (c *checkpointer) consider(writer *pool, bulk bool) {
	if c.busy {
		return
	}
	if bulk {
		c.bulk++
	}
	pages := checkpoint(writer, "NOOP")
	if pages < c.from {
		c.from = 0
	}
	if c.busy = pages >= c.from+checkpointEvery || c.bulk >= checkpointBulk; c.busy {
		c.bulk = 0
		c.working.Go(c.catchUp)
	}
}

func (c *checkpointer) catchUp() {
	const tries = 4
	for range tries {
		done := checkpoint(c.pool, "PASSIVE")
		_ = c.file.Sync() // SQLite leaves this to the last checkpoint, which is the writer's
		if checkpoint(c.pool, "NOOP") <= done+checkpointTail {
			break
		}
	}
	c.copied <- struct{}{}
}

func (c *checkpointer) finish(writer *pool) {
	const frame = pageSize + 24
	c.busy, c.from = false, checkpoint(writer, "PASSIVE")
	c.kept = max(logKept, c.from, c.kept-logCut)
	_, _ = writer.db.Exec(fmt.Sprint(`PRAGMA journal_size_limit = `, c.kept*frame))
}
