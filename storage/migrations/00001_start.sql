-- +goose Up
CREATE TABLE campaigns (
    id      TEXT PRIMARY KEY,
    guild   TEXT NOT NULL,
    removed INTEGER -- when the bot left the guild
) STRICT, WITHOUT ROWID;
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- The truth of a game: one row of versioned JSON for each thing in it.
CREATE TABLE records (
    seq      INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    kind     TEXT NOT NULL,
    id       TEXT NOT NULL,
    rev      INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    key      TEXT NOT NULL, -- the name, folded for matching
    owner    TEXT NOT NULL,
    parent   TEXT NOT NULL,
    tag      TEXT NOT NULL,
    state    TEXT NOT NULL,
    secret   INTEGER NOT NULL,
    score    INTEGER NOT NULL,
    marks    INTEGER NOT NULL, -- bits
    data     BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX records_by_id ON records (campaign, kind, id);
CREATE INDEX records_by_key ON records (campaign, kind, key, seq, state, tag, secret, owner);
CREATE INDEX records_marked ON records (campaign, kind, key, seq, marks, score, state, tag, secret, owner, parent, name, id) WHERE marks <> 0;
CREATE INDEX records_by_state ON records (campaign, kind, state) WHERE state <> '';
CREATE INDEX records_by_owner ON records (campaign, kind, owner) WHERE owner <> '';
CREATE INDEX records_by_parent ON records (campaign, parent, kind) WHERE parent <> '';

CREATE TABLE journal (
    seq      INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    id       TEXT NOT NULL,
    at       INTEGER NOT NULL,
    date     INTEGER NOT NULL, -- game minutes
    member   TEXT NOT NULL,
    scene    TEXT NOT NULL,
    topic    TEXT NOT NULL,
    input    TEXT NOT NULL,
    undoes   TEXT NOT NULL,
    undone   INTEGER NOT NULL,
    events   BLOB NOT NULL, -- one to a line; like before, compressed with zstd unless it is short
    before   BLOB -- the records as they were; null if none changed
) STRICT;
CREATE UNIQUE INDEX journal_by_id ON journal (campaign, id);
CREATE INDEX journal_in_order ON journal (campaign) WHERE topic <> 'roll';
CREATE INDEX journal_by_topic ON journal (campaign, topic);
CREATE INDEX journal_by_date ON journal (campaign, date) WHERE topic <> 'roll';
CREATE INDEX journal_undoable ON journal (campaign) WHERE before IS NOT NULL AND NOT undone;

-- The records that an entry speaks of, or wrote.
CREATE TABLE subjects (
    campaign TEXT NOT NULL,
    kind     TEXT NOT NULL,
    id       TEXT NOT NULL,
    entry    INTEGER NOT NULL,
    wrote    INTEGER NOT NULL,
    topic    TEXT NOT NULL, -- the entry's, so that a search reads no entry in vain
    PRIMARY KEY (campaign, kind, id, entry)
) STRICT, WITHOUT ROWID;

-- What is yet to be applied of a large change; see staging.go.
CREATE TABLE pieces (
    seq      INTEGER PRIMARY KEY,
    campaign TEXT NOT NULL,
    body     BLOB -- null is the seal, without which those before it count for nothing
) STRICT;
CREATE INDEX pieces_by_campaign ON pieces (campaign);

CREATE TABLE interactions (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE waits (
    campaign TEXT NOT NULL,
    id       TEXT NOT NULL,
    kind     TEXT NOT NULL,
    record   TEXT NOT NULL,
    member   TEXT NOT NULL,
    sort     TEXT NOT NULL,
    what     TEXT NOT NULL,
    channel  TEXT NOT NULL,
    thread   TEXT NOT NULL,
    since    INTEGER NOT NULL,
    remind   INTEGER,
    due      INTEGER,
    fixed    INTEGER NOT NULL, -- due at a wall-clock time, which downtime does not move
    paused   INTEGER NOT NULL,
    PRIMARY KEY (campaign, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX waits_by_record ON waits (campaign, kind, record);
CREATE INDEX waits_by_time ON waits (coalesce(remind, due)) WHERE NOT paused;

CREATE TABLE outbox (
    seq      INTEGER PRIMARY KEY,
    nonce    TEXT NOT NULL UNIQUE,
    campaign TEXT NOT NULL,
    channel  TEXT NOT NULL,
    due      INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    fault    TEXT NOT NULL DEFAULT '',
    aside    INTEGER NOT NULL DEFAULT 0, -- refused for its content, and not tried again
    body     BLOB NOT NULL
) STRICT;
CREATE INDEX outbox_by_channel ON outbox (channel) WHERE NOT aside;
CREATE INDEX outbox_at_fault ON outbox (campaign) WHERE aside OR fault <> '';

-- Where a post or a thread ended up, for those that are needed again.
CREATE TABLE receipts (
    campaign TEXT NOT NULL,
    key      TEXT NOT NULL,
    channel  TEXT NOT NULL,
    message  TEXT NOT NULL,
    webhook  TEXT NOT NULL,
    file     TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT, WITHOUT ROWID;
CREATE INDEX receipts_by_message ON receipts (campaign, message);

-- One row: when the bot was last known to be serving.
CREATE TABLE heartbeat (at INTEGER) STRICT;
INSERT INTO heartbeat VALUES (NULL);
