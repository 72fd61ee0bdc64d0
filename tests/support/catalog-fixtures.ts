// Schemas that use what a catalog reader could get wrong. Each statement runs on its own.

/** `release` is the major version. */
export function postgresFixture(release) {
  const since = (major, sql) => (release >= major ? sql : '');
  return [
    `CREATE TYPE bay_state AS ENUM ('open', 'it''s shut')`,
    `CREATE TABLE depot (
      id serial PRIMARY KEY, code char(3) NOT NULL, region varchar(20) COLLATE "C" DEFAULT 'east',
      state bay_state DEFAULT 'open', tags text[], opened date DEFAULT '2031-01-04', CONSTRAINT depot_code UNIQUE (code, id))`,
    `COMMENT ON TABLE depot IS 'driver''s bay; C:\\tmp 仓库\nsecond line'`,
    `CREATE TABLE "Parcel 包裹" (
      id bigint ${since(10, 'GENERATED ALWAYS AS IDENTITY')} PRIMARY KEY, gone int, depot_id int, depot_code char(3),
      "Weight" numeric(9,1) NOT NULL DEFAULT -1.5 CONSTRAINT light CHECK ("Weight" < 900), fragile boolean DEFAULT false,
      ${since(12, 'grams numeric GENERATED ALWAYS AS ("Weight" * 1000) STORED,')}
      seen timestamptz(2) DEFAULT now(), note text DEFAULT lower('X'), extra jsonb DEFAULT '{}',
      CONSTRAINT at_depot FOREIGN KEY (depot_code, depot_id) REFERENCES depot (code, id) ON DELETE SET NULL
    ) WITH (fillfactor = 70)`,
    `ALTER TABLE "Parcel 包裹" DROP COLUMN gone`,
    `COMMENT ON COLUMN "Parcel 包裹"."Weight" IS '重量 📦'`,
    `CREATE INDEX by_note ON "Parcel 包裹" (lower(note), (id + 1), seen DESC) ${since(11, 'INCLUDE ("Weight")')} WHERE fragile`,
    `CREATE INDEX by_prefix ON "Parcel 包裹" (note text_pattern_ops, seen NULLS FIRST)`,
    `CREATE INDEX by_extra ON "Parcel 包裹" USING gin (extra)`,
    `CREATE VIEW heavy AS SELECT id, "Weight" FROM "Parcel 包裹" WHERE "Weight" > 20`,
    `CREATE MATERIALIZED VIEW depot_count AS SELECT count(*) AS depots FROM depot`,
    since(10, `CREATE TABLE scan (at date NOT NULL, lane text) PARTITION BY RANGE (at)`),
    since(10, `CREATE TABLE scan_2031 PARTITION OF scan FOR VALUES FROM ('2031-01-01') TO ('2032-01-01')`),
  ].filter(Boolean);
}

/** `modern` servers have checks and expression defaults. */
export function mysqlFixture(modern) {
  const recent = (sql) => (modern ? sql : '');
  return [
    `CREATE TABLE depot (
      id int unsigned NOT NULL AUTO_INCREMENT PRIMARY KEY, code char(3) CHARACTER SET latin1 NOT NULL,
      region varchar(20) COLLATE utf8mb4_bin DEFAULT 'it''s \\\\ 东', state enum('open','it''s shut') DEFAULT 'open',
      word varchar(8) DEFAULT 'NULL', blank varchar(8) DEFAULT '', flag bit(1) DEFAULT b'1', UNIQUE KEY depot_code (code)
    ) DEFAULT CHARSET = utf8mb4 COMMENT 'driver''s bay; C:\\\\tmp 仓库\nsecond line'`,
    `CREATE TABLE \`Parcel 包裹\` (
      id bigint PRIMARY KEY, depot_id int unsigned, fee decimal(6,2) NOT NULL DEFAULT 0 COMMENT '运费', fragile boolean DEFAULT false,
      note text, extra json, label varchar(30) AS (concat('件''', id)) STORED,
      seen datetime(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3), sent timestamp NULL,
      ${recent(`token varchar(36) DEFAULT (uuid()), memo text DEFAULT ('备注'), CONSTRAINT cheap CHECK (fee < 900 AND note <> '禁运'),`)}
      KEY by_depot (depot_id, fee) COMMENT 'for joins', KEY by_note (note(10)), FULLTEXT KEY by_words (note),
      CONSTRAINT at_depot FOREIGN KEY (depot_id) REFERENCES depot (id) ON DELETE CASCADE
    ) DEFAULT CHARSET = utf8mb4 COLLATE utf8mb4_unicode_ci ROW_FORMAT = DYNAMIC`,
    `CREATE TABLE scan (at date NOT NULL) DEFAULT CHARSET = utf8mb4
      PARTITION BY RANGE (year(at)) (PARTITION early VALUES LESS THAN (2031), PARTITION late VALUES LESS THAN MAXVALUE)`,
    'CREATE VIEW costly AS SELECT id, fee FROM `Parcel 包裹` WHERE fee > 20',
  ];
}
