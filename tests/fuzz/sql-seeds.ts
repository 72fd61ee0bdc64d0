const postgres = `SET search_path = depot, public;
CREATE TYPE lane AS ENUM ('road', 'air');
CREATE DOMAIN weight AS numeric(9,3) NOT NULL DEFAULT 0;
CREATE TABLE hub (id serial PRIMARY KEY, city varchar(40) COLLATE "C" UNIQUE, tags text[] DEFAULT '{}'::text[]);
CREATE UNLOGGED TABLE depot.leg (
  id bigint GENERATED ALWAYS AS IDENTITY, hub_id int NOT NULL REFERENCES hub ON DELETE CASCADE, lane lane, kg weight,
  at timestamp(3) with time zone DEFAULT now(), g numeric GENERATED ALWAYS AS (kg * 1000) STORED,
  CONSTRAINT light CHECK (kg < 50), PRIMARY KEY (id, at)
) PARTITION BY RANGE (at) WITH (fillfactor = 70);
CREATE TABLE leg_old PARTITION OF depot.leg FOR VALUES FROM (MINVALUE) TO ('2020-01-01');
CREATE TABLE spoke (LIKE hub INCLUDING ALL, km int) INHERITS (hub);
CREATE UNIQUE INDEX by_city ON hub USING btree (lower(city) DESC, id) INCLUDE (tags) WHERE id > 0;
COMMENT ON COLUMN hub.city IS E'It\\'s here'; COMMENT ON TABLE hub IS $$Hubs$$;
ALTER TABLE ONLY hub ADD COLUMN note text, ALTER COLUMN city SET NOT NULL, ALTER city TYPE text, DROP COLUMN tags;
ALTER TABLE hub RENAME COLUMN note TO remark; ALTER TABLE spoke RENAME TO rim;
ALTER TABLE rim ADD CONSTRAINT to_hub FOREIGN KEY (km) REFERENCES hub (id);
CREATE MATERIALIZED VIEW busy (city, n) AS SELECT h.city, count(*)::int FROM hub h JOIN depot.leg l ON l.hub_id = h.id GROUP BY 1;
DROP TABLE IF EXISTS leg_old;`;

const hive = `USE depot;
CREATE EXTERNAL TABLE IF NOT EXISTS \`scan\` (
  id BIGINT COMMENT '编号', kg DECIMAL(9,3), stops ARRAY<STRUCT<city:STRING COMMENT 'Where', at:TIMESTAMP>>,
  tags MAP<STRING,INT>, PRIMARY KEY (id) DISABLE NOVALIDATE
) COMMENT "Scans" PARTITIONED BY (ds STRING COMMENT 'Day') CLUSTERED BY (id) SORTED BY (id DESC) INTO 8 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' NULL DEFINED AS '' STORED AS TEXTFILE LOCATION '/depot/\${env}'
TBLPROPERTIES ('owner'='Mei', 'transactional'='false');
CREATE TABLE raw (line STRING) ROW FORMAT SERDE 'a.Serde' WITH SERDEPROPERTIES ('sep'=',') STORED AS INPUTFORMAT 'a.In' OUTPUTFORMAT 'a.Out';
CREATE TABLE twin LIKE scan;
ALTER TABLE scan ADD COLUMNS (hub INT) CASCADE; ALTER TABLE scan CHANGE COLUMN kg weight DOUBLE COMMENT 'kg' AFTER id;
ALTER TABLE twin REPLACE COLUMNS (id INT); ALTER TABLE raw SET TBLPROPERTIES ('comment'='Raw');
CREATE TABLE heavy STORED AS ORC AS SELECT s.id, CAST(weight AS INT) w, t.* FROM scan s LATERAL VIEW explode(stops) t AS stop;`;

export const sqlSeeds = {
  postgres,
  hive,
  mysql: `/*!40101 SET NAMES utf8mb4 */; DROP TABLE IF EXISTS \`hub\`;
CREATE TABLE \`hub\` (
  \`id\` int(11) unsigned NOT NULL AUTO_INCREMENT COMMENT 'It''s', city varchar(40) CHARACTER SET utf8 DEFAULT 'PVG',
  lane enum('road','air') DEFAULT NULL, open bit(1) DEFAULT b'1', at datetime(3) DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
  twice int AS (id * 2) VIRTUAL, PRIMARY KEY (id), UNIQUE KEY by_city (city(4) DESC) USING BTREE, FULLTEXT KEY words (city)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COMMENT='Hubs' PARTITION BY HASH (id) PARTITIONS 4;
CREATE TABLE leg (hub_id int unsigned, kg decimal(9,3) CHECK (kg > 0), CONSTRAINT fk FOREIGN KEY (hub_id) REFERENCES hub (id) ON UPDATE SET NULL);
ALTER TABLE leg MODIFY kg double FIRST, CHANGE hub_id hub int, ADD INDEX (kg), DROP FOREIGN KEY fk, RENAME TO legs;
DELIMITER $$
CREATE TRIGGER t BEFORE INSERT ON hub FOR EACH ROW BEGIN SET NEW.city = 'x'; END$$
DELIMITER ;
INSERT INTO hub VALUES (1, 'a\\'b'); RENAME TABLE legs TO leg; CREATE VIEW v AS SELECT * FROM hub;`,
  spark: `${hive}\nCREATE TABLE lake (id BIGINT NOT NULL, ds DATE) USING parquet OPTIONS (path 'obs://a', k = 'v') PARTITIONED BY (ds);`,
  maxcompute: `${hive}\nCREATE TABLE kept (id BIGINT NOT NULL DEFAULT 1, at DATETIME, j JSON) RANGE CLUSTERED BY (id) LIFECYCLE 30;
ALTER TABLE kept SET LIFECYCLE 7; ALTER TABLE kept CHANGE COLUMN id RENAME TO key;`,
  hologres: `BEGIN; CREATE TABLE scan (id bigint NOT NULL, ds text NOT NULL, b roaringbitmap, PRIMARY KEY (id, ds)) PARTITION BY LIST (ds)
WITH (orientation = 'column', clustering_key = 'id:asc');
CALL set_table_property('scan', 'distribution_key', '"id",ds'); CALL set_table_property('public.scan', 'time_to_live_in_seconds', '86400');
COMMENT ON COLUMN scan.id IS '编号'; ALTER TABLE scan RENAME COLUMN id TO key; COMMIT;
CREATE FOREIGN TABLE far (id int) SERVER odps_server OPTIONS (project_name 'p', table_name 't');`,
  dws: `CREATE TABLE scan (id NUMBER(9) NOT NULL COMMENT 'Id', city NVARCHAR2(20), at SMALLDATETIME, PARTIAL CLUSTER KEY (city))
WITH (ORIENTATION = COLUMN, COMPRESSION = MIDDLE) DISTRIBUTE BY HASH (id) TO GROUP one
PARTITION BY RANGE (at) (PARTITION p1 VALUES LESS THAN ('2020-01-01'), PARTITION p2 VALUES LESS THAN (MAXVALUE)) ENABLE ROW MOVEMENT;
CREATE INDEX by_city ON scan USING psort (city) LOCAL; ALTER TABLE scan MODIFY (city text); ALTER TABLE scan DROP COLUMN id;`,
  flink: `CREATE TEMPORARY TABLE cat.depot.scans (
  id BIGINT NOT NULL COMMENT 'Id', stop ROW<city STRING 'Where', n ARRAY<INT NOT NULL>>, at TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL,
  seen AS PROCTIME(), twice AS id * 2, WATERMARK FOR at AS at - INTERVAL '5' SECOND, PRIMARY KEY (id) NOT ENFORCED
) COMMENT 'Scans' PARTITIONED BY (id) WITH ('connector' = 'kafka', 'topic' = 'scans', 'password' = 'x');
CREATE TABLE again WITH ('topic' = 'b') LIKE scans (EXCLUDING OPTIONS); ALTER TABLE again SET ('k' = 'v');`,
};

export const querySeeds = [
  `WITH RECURSIVE t (a, b) AS (SELECT o.order_id, 1 FROM dwd.fct_orders o UNION ALL SELECT a, b + 1 FROM t)
SELECT DISTINCT ON (a) t.*, c.name n, CASE WHEN b > 1 THEN 'x' END AS k, sum(b) OVER (PARTITION BY a), a::double precision
FROM t LEFT JOIN dim_customer c USING (a), LATERAL (SELECT * EXCEPT (a) FROM t) u (z)
WHERE EXISTS (SELECT * FROM dim_product p WHERE p.id = \${id}) AND ds = '\${bizdate}' GROUP BY 1, 2 ORDER BY 1 LIMIT 5;`,
  `INSERT OVERWRITE TABLE ads_\${day} PARTITION (ds) SELECT x, EXTRACT(day FROM at) FROM orders FOR SYSTEM_TIME AS OF o.at AS o
LATERAL VIEW OUTER explode(tags) t AS x, y JOIN TABLE(TUMBLE(TABLE scans, DESCRIPTOR(at), INTERVAL '1' DAY)) ON 1 = 1; -- end`,
];
