import type { Database } from 'better-sqlite3';
import { publishSchema } from '../publish/schema.ts';
import { runsSchema } from '../runs/schema.ts';

export type Migration = (db: Database) => void;

const firstFormat = `
  CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO counters VALUES ('revision', 0);

  -- Narrow, so that listing a large project reads no bodies. A row with no summary is a tombstone.
  CREATE TABLE documents (
    key INTEGER PRIMARY KEY,
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    summary TEXT,
    UNIQUE (collection, id)
  ) STRICT;
  CREATE INDEX documents_by_revision ON documents (revision);
  CREATE TABLE bodies (key INTEGER PRIMARY KEY REFERENCES documents, history TEXT NOT NULL, body TEXT) STRICT;

  -- Derived from the tables' bodies.
  CREATE TABLE table_words (key INTEGER PRIMARY KEY REFERENCES documents, words TEXT NOT NULL) STRICT;
  CREATE TABLE table_queries (id TEXT PRIMARY KEY, sql TEXT NOT NULL) STRICT;
  CREATE TABLE table_references (target TEXT, source TEXT, PRIMARY KEY (target, source)) STRICT, WITHOUT ROWID;

  CREATE TABLE undo_steps (
    position INTEGER PRIMARY KEY,
    stack TEXT NOT NULL,
    label TEXT NOT NULL,
    merge_key TEXT,
    changes TEXT NOT NULL,
    baselines TEXT
  ) STRICT;

  CREATE TABLE versions (
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    in_production INTEGER NOT NULL,
    remarks TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
  ) STRICT;
`;

/** Entry N takes a file from format N to N + 1. A released entry never changes. */
export const migrations: Migration[] = [(db) => db.exec(firstFormat + publishSchema + runsSchema)];
