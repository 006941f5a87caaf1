// Package storage keeps every guild's games in one SQLite file: records, the
// journal, waits and the outbox. It gives no meaning to what it stores.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"
	"modernc.org/sqlite"
)

const (
	readConnections = 6
	maxSnapshots    = 2 // fewer than readConnections, so that long reads starve nobody

	// In KiB. Every commit empties a reader's cache, and the system has the pages anyway.
	readerCache = "cache_size(-128)"
	writerCache = "cache_size(-1024)"
)

// ErrInUse refuses a file that another Quickening has open.
var ErrInUse = errors.New("another Quickening is running on this database; stop it first")

// DB is an open database. Its Reader sees every commit at once.
type DB struct {
	Reader
	path      string
	lock      *flock.Flock
	writer    *writer
	snapshots chan struct{}
}

// Open opens the file for a running game, creating it if need be. Before it
// migrates a file it backs it up. Only one process can have a file open so.
func Open(ctx context.Context, path string) (_ *DB, err error) {
	db := &DB{path: path, snapshots: make(chan struct{}, maxSnapshots)}
	if db.lock, err = lock(path); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("open %s: %w", path, err), db.lock.Close())
		}
	}()
	if err := prepareFile(ctx, path); err != nil {
		return nil, err
	}
	// As SQLite's own builds do, sync a file's data and size but not its times.
	_, _ = sqlite.Fdatasync(true) // a system without the call keeps its full sync
	write, err := connect(path, "rw", 1, "journal_mode(WAL)", "synchronous(FULL)", "secure_delete(ON)",
		"wal_autocheckpoint(0)", "journal_size_limit(41943040)", writerCache)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, write.db); err != nil {
		return nil, errors.Join(err, write.db.Close())
	}
	if db.pool, err = connect(path, "rw", readConnections, "query_only(1)", readerCache); err != nil {
		return nil, errors.Join(err, write.db.Close())
	}
	aside, err := connect(path, "rw", 1, "synchronous(FULL)", readerCache)
	if err != nil {
		return nil, errors.Join(err, write.db.Close(), db.pool.db.Close())
	}
	db.cache, db.writer = newCache(), startWriter(write, aside)
	return db, nil
}

// lock claims a database for this process, by a file beside it. SQLite's own
// locks stay free for backups and Litestream.
func lock(path string) (*flock.Flock, error) {
	claim := flock.New(target(path) + ".lock")
	locked, err := claim.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write beside %s; check that its folder exists and is yours: %w", path, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w", path, ErrInUse)
	}
	return claim, nil
}

// Close stores what is queued and closes the file.
func (db *DB) Close() error {
	db.writer.stop()
	return errors.Join(db.pool.db.Close(), db.writer.log.pool.db.Close(), db.writer.pool.db.Close(), db.lock.Close())
}

// Snapshot calls read with a view that no later commit changes.
func (db *DB) Snapshot(ctx context.Context, read func(Reader) error) error {
	select {
	case db.snapshots <- struct{}{}:
		defer func() { <-db.snapshots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	tx, err := db.pool.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	return read(Reader{pool: db.pool, snapshot: tx})
}

// pool is a set of connections and the statements prepared on them.
type pool struct {
	db       *sql.DB
	mu       sync.RWMutex
	prepared map[string]*sql.Stmt
}

func connect(path, mode string, connections int, pragmas ...string) (*pool, error) {
	options := url.Values{"mode": {mode}, "_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
	file := url.URL{Path: filepath.ToSlash(path)}
	db, err := sql.Open("sqlite", "file:"+file.EscapedPath()+"?"+options.Encode())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &pool{db: db, prepared: map[string]*sql.Stmt{}}, nil
}

func (p *pool) prepare(query string) (*sql.Stmt, error) {
	p.mu.RLock()
	stmt := p.prepared[query]
	p.mu.RUnlock()
	if stmt != nil {
		return stmt, nil
	}
	stmt, err := p.db.Prepare(query)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if first := p.prepared[query]; first != nil {
		return first, stmt.Close()
	}
	p.prepared[query] = stmt
	return stmt, nil
}

// Size returns how many bytes of the file are in use.
func (db *DB) Size() (int64, error) {
	const query = `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
	return aggregate[int64](db.Reader, query)
}
