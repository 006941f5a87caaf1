package storage

import "sync"

// In pages of the write-ahead log.
const (
	checkpointEvery = 8000
	checkpointTail  = 64 // few enough for the writer to copy
)

// checkpointer copies the log into the file on a connection of its own, so
// that no command waits for that as it would for SQLite's own checkpoints. The
// log starts afresh only if nothing is written meanwhile, so the writer copies
// the last few pages. What fails is done by the next checkpoint.
type checkpointer struct {
	pool    *pool
	copied  chan struct{} // it is the writer's turn
	working sync.WaitGroup

	// These are the writer's.
	busy bool
	from int // the log's length at the last checkpoint, until it starts afresh
}

// checkpoint returns the length of the log, after copying it in the given mode.
func checkpoint(p *pool, mode string) (pages int) {
	if stmt, err := p.prepare(`PRAGMA wal_checkpoint(` + mode + `)`); err == nil {
		_ = stmt.QueryRow().Scan(new(int), &pages, new(int))
	}
	return pages
}

// consider starts a checkpoint if the log has grown enough.
func (c *checkpointer) consider(writer *pool) {
	if c.busy {
		return
	}
	pages := checkpoint(writer, "NOOP")
	if pages < c.from {
		c.from = 0
	}
	if c.busy = pages >= c.from+checkpointEvery; c.busy {
		c.working.Go(c.catchUp)
	}
}

func (c *checkpointer) catchUp() {
	const tries = 4
	for range tries {
		if done := checkpoint(c.pool, "PASSIVE"); checkpoint(c.pool, "NOOP") <= done+checkpointTail {
			break
		}
	}
	c.copied <- struct{}{}
}

func (c *checkpointer) finish(writer *pool) { c.busy, c.from = false, checkpoint(writer, "PASSIVE") }
