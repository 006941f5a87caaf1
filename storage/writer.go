package storage

import (
	"database/sql"
	"errors"
	"os"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Why a write is refused. Nothing of a refused write is stored.
var (
	ErrDuplicate = errors.New("storage: that interaction is already stored")
	ErrConflict  = errors.New("storage: a record changed since it was read, or an ID is taken")
	ErrFull      = errors.New("storage: the disk is full or cannot be written")
	ErrLocked    = errors.New("storage: another program holds the database")
	ErrClosed    = errors.New("storage: closed")
)

const (
	maxBatch = 256
	// linger is how long a write that nobody waits for waits for company.
	linger = 25 * time.Millisecond
)

// job is one all-or-nothing write. It may run twice, after a rollback.
type job struct {
	run    func(*txn) error
	done   chan error // nil if nobody waits
	failed func()     // called instead, if it fails
	long   bool       // it is of a work that outlasts many checkpoints
}

// writer stores whatever is queued in one transaction, so that many commands
// share one wait for the disk.
type writer struct {
	pool    *pool
	jobs    chan job
	bulk    chan job
	log     checkpointer
	stopped chan struct{}

	mu     sync.RWMutex // held for reading while queueing
	closed bool
}

func startWriter(p, aside *pool, file *os.File) *writer {
	w := &writer{pool: p, jobs: make(chan job, maxBatch), bulk: make(chan job), stopped: make(chan struct{})}
	w.log.pool, w.log.file, w.log.copied = aside, file, make(chan struct{}, 1)
	go w.loop()
	return w
}

func (w *writer) stop() error {
	w.mu.Lock()
	w.closed = true
	close(w.jobs)
	w.mu.Unlock()
	<-w.stopped
	return nil
}

func (w *writer) queue(in chan job, j job) error {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.closed {
		return ErrClosed
	}
	in <- j
	return nil
}

// write returns once run's work is on disk.
func (db *DB) write(run func(*txn) error) error {
	return db.writer.await(db.writer.jobs, job{run: run})
}

// writePiece is write for one small piece of a large change. It has a commit of
// its own, so that a command waits for at most one such piece.
func (db *DB) writePiece(run func(*txn) error) error {
	return db.writer.await(db.writer.bulk, job{run: run})
}

// writeBulk is writePiece for a work that takes seconds.
func (db *DB) writeBulk(run func(*txn) error) error {
	return db.writer.await(db.writer.bulk, job{run: run, long: true})
}

func (w *writer) await(in chan job, j job) error {
	j.done = make(chan error, 1)
	if err := w.queue(in, j); err != nil {
		return err
	}
	return <-j.done
}

// exec writes one statement.
func (db *DB) exec(query string, values ...any) error {
	return db.write(func(t *txn) error { return t.exec(query, values...) })
}

// Sync returns once all that is queued has been written.
func (db *DB) Sync() error { return db.write(func(*txn) error { return nil }) }

func (w *writer) loop() {
	defer close(w.stopped)
	defer w.log.working.Wait()
	for {
		select {
		case j, open := <-w.jobs:
			if !open {
				return
			}
			w.store(w.gather(j))
		case j := <-w.bulkTurn():
			w.store([]job{j})
		case <-w.log.copied:
			w.log.finish(w.pool)
		}
	}
}

// bulkTurn holds long works back during a checkpoint, which they would outrun.
func (w *writer) bulkTurn() <-chan job {
	if w.log.busy {
		return nil
	}
	return w.bulk
}

// store commits a batch, and tells each job how it went.
func (w *writer) store(batch []job) {
	results := make([]error, len(batch))
	err := w.commit(batch, results)
	w.log.consider(w.pool, batch[0].long)
	for i, j := range batch {
		if errors.Is(err, ErrLocked) || (err != nil && len(batch) == 1) {
			results[i] = err
		} else if err != nil { // one job must not sink the others
			results[i] = errors.Join(w.commit(batch[i:i+1], results[i:i+1]), results[i])
		}
		if j.done != nil {
			j.done <- results[i]
		} else if results[i] != nil {
			j.failed()
		}
	}
}

// gather returns j with the jobs queued behind it.
func (w *writer) gather(j job) []job {
	batch := []job{j}
	if j.done == nil {
		timer := time.NewTimer(linger)
		defer timer.Stop()
		for open := true; open && j.done == nil && len(batch) < maxBatch; {
			select {
			case j, open = <-w.jobs:
				if open {
					batch = append(batch, j)
				}
			case j = <-w.bulkTurn():
				return append(batch, j)
			case <-timer.C:
				open = false
			}
		}
	}
	for len(w.jobs) > 0 && len(batch) < maxBatch {
		batch = append(batch, <-w.jobs)
	}
	return batch
}

// commit runs a batch in one transaction. A duplicate, which has written
// nothing, fails alone.
func (w *writer) commit(batch []job, results []error) (err error) {
	t := &txn{pool: w.pool}
	if err := t.exec("BEGIN IMMEDIATE"); err != nil {
		return classify(err)
	}
	defer func() {
		if err != nil {
			_ = t.exec("ROLLBACK") // SQLite has often rolled back already
			clear(results)
			err = classify(err)
		}
	}()
	for i, j := range batch {
		results[i] = j.run(t)
		if results[i] != nil && !errors.Is(results[i], ErrDuplicate) {
			return results[i]
		}
	}
	return t.exec("COMMIT")
}

func classify(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		switch failure.Code() & 0xff {
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
			return errors.Join(ErrLocked, err)
		case sqlite3.SQLITE_CONSTRAINT:
			return errors.Join(ErrConflict, err)
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY:
			return errors.Join(ErrFull, err)
		}
	}
	return err
}

// txn runs statements on a pool's only connection.
type txn struct{ pool *pool }

func (t *txn) run(query string, values ...any) (sql.Result, error) {
	stmt, err := t.pool.prepare(query)
	if err != nil {
		return nil, err
	}
	return stmt.Exec(values...)
}

func (t *txn) exec(query string, values ...any) error {
	_, err := t.run(query, values...)
	return err
}

// touch runs a statement that must change a row, and returns otherwise if it did not.
func (t *txn) touch(otherwise error, query string, values ...any) error {
	result, err := t.run(query, values...)
	if err != nil {
		return err
	}
	if changed, err := result.RowsAffected(); err != nil || changed > 0 {
		return err
	}
	return otherwise
}

// each applies one of txn's methods to every item of a campaign.
func each[T any](campaign string, items []T, apply func(string, T) error) error {
	for _, item := range items {
		if err := apply(campaign, item); err != nil {
			return err
		}
	}
	return nil
}
