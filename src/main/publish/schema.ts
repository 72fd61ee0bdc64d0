/** Publishing's part of the project file. */
export const publishSchema = `
  -- The server last seen at each physical target, for offline plans.
  CREATE TABLE targets (target TEXT PRIMARY KEY, server TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE baselines (
    target TEXT NOT NULL,
    table_id TEXT NOT NULL,
    schema_name TEXT,
    name TEXT NOT NULL,
    -- What is unfinished, and the drift that was kept.
    notes TEXT NOT NULL,
    asked TEXT NOT NULL,
    found TEXT NOT NULL,
    PRIMARY KEY (target, table_id)
  ) STRICT;
  CREATE INDEX baselines_by_name ON baselines (target, name);

  CREATE TABLE publishes (
    id INTEGER PRIMARY KEY,
    target TEXT NOT NULL,
    status TEXT NOT NULL,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE TABLE published_tables (
    publish_id INTEGER NOT NULL REFERENCES publishes,
    table_id TEXT NOT NULL,
    name TEXT NOT NULL,
    version INTEGER,
    status TEXT NOT NULL,
    -- How many of its statements, from the first on, were applied.
    applied INTEGER NOT NULL,
    -- Pairs of a position in the publish and a statement.
    statements TEXT NOT NULL,
    PRIMARY KEY (publish_id, table_id)
  ) STRICT;
  CREATE INDEX published_tables_by_table ON published_tables (table_id);
  CREATE TABLE publish_log (publish_id INTEGER NOT NULL REFERENCES publishes, table_id TEXT, line TEXT NOT NULL) STRICT;
  CREATE INDEX publish_log_by_publish ON publish_log (publish_id);
`;
