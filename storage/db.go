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

	_ "modernc.org/sqlite" // the driver
)

const (
	readConnections = 6
	maxSnapshots    = 2 // fewer than readConnections, so that long reads starve nobody
)

// DB is an open database. Its Reader sees every commit at once.
type DB struct {
	Reader
	writer    *writer
	snapshots chan struct{}
}

// Open opens the file for a running game, creating and migrating it as needed.
func Open(ctx context.Context, path string) (*DB, error) {
	write, err := connect(path, 1, "journal_mode(WAL)", "synchronous(FULL)", "secure_delete(FAST)")
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, write.db); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), write.db.Close())
	}
	read, err := connect(path, readConnections, "query_only(1)", "cache_size(-512)")
	if err != nil {
		return nil, errors.Join(err, write.db.Close())
	}
	return &DB{Reader: Reader{pool: read}, writer: startWriter(write), snapshots: make(chan struct{}, maxSnapshots)}, nil
}

// Close stores what is queued and closes the file.
func (db *DB) Close() error {
	db.writer.stop()
	return errors.Join(db.pool.db.Close(), db.writer.pool.db.Close())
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

func connect(path string, connections int, pragmas ...string) (*pool, error) {
	options := url.Values{"_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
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
