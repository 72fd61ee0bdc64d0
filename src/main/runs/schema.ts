/** The part of the project file that records runs of mappings and jobs. */
export const runsSchema = `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    subject_id TEXT NOT NULL,
    status TEXT NOT NULL,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_subject ON runs (subject_id);
  CREATE TABLE run_details (run_id INTEGER PRIMARY KEY REFERENCES runs, detail TEXT NOT NULL) STRICT;
  CREATE TABLE run_log (run_id INTEGER NOT NULL REFERENCES runs, line TEXT NOT NULL) STRICT;
  CREATE INDEX run_log_by_run ON run_log (run_id);

  -- The foreign tables that each mapping was last seen to have at each physical target.
  CREATE TABLE mapped_tables (
    mapping_id TEXT NOT NULL,
    target TEXT NOT NULL,
    tables TEXT NOT NULL,
    PRIMARY KEY (mapping_id, target)
  ) STRICT;
`;
