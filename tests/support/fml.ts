import { documentSchemas } from '#shared/documents/schemas.ts';
import { readFml } from '#shared/formats/fml/read.ts';
import { writeFml } from '#shared/formats/fml/write.ts';

const updated = (old, changed) => [...new Map([...old, ...changed].map((one) => [one.id, one])).values()];
const stored = (collection, document) => documentSchemas[collection].parse(JSON.parse(JSON.stringify(document)));

/** Imports into a model held in memory. Whatever is read must pass the store's schemas. */
export function importFml(text, { tables = [], definitions = [] } = {}) {
  const all = (collection) => (collection === 'table' ? tables : definitions);
  const contents = readFml({ name: 'test.fml', text: () => text }, { existing: tables, all, workspaceId: 'main' });
  const model = {
    tables: updated(
      tables,
      contents.tables.map(({ after }) => stored('table', after)),
    ),
    definitions: updated(
      definitions,
      contents.changes.map(({ document }) => stored('definition', document)),
    ),
  };
  const table = (name) => model.tables.find((one) => one.name === name);
  return {
    ...contents,
    ...model,
    table,
    column: (tableName, name) => table(tableName).columns.find((one) => one.name === name),
    definition: (name) => model.definitions.find((one) => one.name === name),
    changesNothing: contents.changes.length === 0 && contents.tables.every(({ before, after }) => before === after),
  };
}

export function exportFml({ tables, definitions = [] }, chosen = tables) {
  const all = (collection) => (collection === 'table' ? tables : definitions);
  return writeFml(chosen, { model: tables, all, chosen: () => [], wholeProject: chosen === tables });
}

/** Ids replaced by names, and documents in order of name, so that two projects can be compared. */
export function byNames({ tables, definitions = [] }) {
  const names = new Map(definitions.map(({ id, kind, name }) => [id, `${kind} ${name}`]));
  for (const table of tables) {
    names.set(table.id, table.name);
    for (const { id, name } of table.columns) names.set(id, `${table.name}.${name}`);
  }
  const named = (value) => {
    if (Array.isArray(value)) return value.map(named);
    if (typeof value !== 'object') return names.get(value) ?? value;
    const entries = Object.entries(value).filter(([key, field]) => key !== 'id' && field !== undefined);
    return Object.fromEntries(entries.map(([key, field]) => [named(key), named(field)]));
  };
  return Object.fromEntries([...tables, ...definitions].map((document) => [names.get(document.id), named(document)]));
}

export const depotFml = String.raw`
CREATE BUSINESS_CATEGORY logistics ALIAS '物流';
CREATE MARKET operations WITH ('business_category'='logistics')
CREATE SUBJECT punctuality WITH ('market'='operations')
CREATE DOMAIN depot.haulage COMMENT "Moving parcels" WITH PROPERTIES ('owner'='Mei');
CREATE BUSINESS_PROCESS deliver WITH ('domain'='haulage');
CREATE LAYER dwd (CHECKER regex named 'dwd_\w+' COMMENT 'Prefix', CHECKER lifecycle kept '400');
CREATE GROUP DICT measures;
CREATE MEASURE_UNIT kg;
CREATE DICT weight DECIMAL(9,3) NOT NULL DEFAULT 0 WITH ('group'='measures', 'measure_unit'='kg');
CREATE BATCH NAMING DICT words (wt ALIAS '重量', qty ALIAS '数量' COMMENT 'How many');
CREATE DIMENSION calendar (day_id PRIMARY KEY, month_id ALIAS '月' TIME_PERIOD);

CREATE CODE TABLE lane COMMENT 'How it travels';
INSERT INTO lane (code, name) VALUES ('R', 'Road'), ('A', 'Air; ''fast''');

CREATE PERIODIC_SNAPSHOT FACT TABLE dwd_leg ALIAS '运段' (
  leg_id BIGINT PRIMARY KEY,
  hub_id ALIAS '枢纽' BIGINT CORRELATION NOT NULL COMMENT 'Where it starts',
  lane STRING DEFAULT 'R' WITH ('code_table'='lane'),
  wt DECIMAL(9,3) MEASUREMENT WITH ('dict'='weight', 'uuid'='77'),
  level ARRAY<STRUCT<at:DATETIME COMMENT 'When', place:CUSTOM('time')(3)>>,
  comment CUSTOM('geometry')(2),
  key JSON<a:INT>,
  7d VARCHAR(8) REFERENCES calendar.day_id,
  CONSTRAINT to_hub DIM KEY (hub_id) REFERENCES dim_hub (hub_id),
  UNIQUE KEY (hub_id, lane),
  INDEX by_lane (lane(4) DESC) WITH ('type'='bitmap'),
  CONSTRAINT copied REDUNDANT KEY hub_id REFERENCES dim_hub.hub_id (city),
  TIME_PERIOD KEY REFERENCES (d7)
) COMMENT 'One leg'
PARTITIONED BY (ds STRING STAT_TIME WITH ('pattern'='yyyyMMdd'))
WITH ('data_layer'='DWD', 'business_process'='deliver', 'life_cycle'='400', 'hive.storage_format'='PARQUET', 'team'='north');

CREATE DIM TABLE dim_hub (
  hub_id BIGINT, city STRING, city_name STRING, region STRING,
  PRIMARY KEY (hub_id),
  CONSTRAINT places LEVEL <region, city:(city_name)> COMMENT 'Map',
  COLUMN_GROUP (city, region)
) WITH ('type'='LEVEL')

CREATE TIME_PERIOD d7 AS BETWEEN TO_BEGIN_DATE('$${'{'}bizdate}','d',-7) AND TO_END_DATE('$${'{'}bizdate}','d',-1)
CREATE ADJUNCT by_air ALIAS '空运' AS dwd_leg.lane = 'A'
CREATE ADJUNCT heavy AS wt > 20 AND #zone# = 1
CREATE ATOMIC INDICATOR carried DECIMAL(18,3) REFERENCES dwd_leg WITH ('date_field'='ds') AS sum(dwd_leg.wt);
CREATE INDICATOR legs REFERENCES dwd_leg WITH ('type'='ATOMIC', 'agg_function'='count');
CREATE ATOMIC COMPOSITE INDICATOR per_leg AS carried / legs;
CREATE DERIVATIVE INDICATOR flown_7d REFERENCES carried WITH ('date_period'='d7', 'adjunct'='by_air,heavy', 'dim'='dim_hub');
CREATE ADVANCED DWS TABLE dws_hub (hub_id BIGINT REL_DIMENSION, flown DOUBLE REL_INDICATOR WITH ('indicator'='flown_7d'));
REF dws_hub.hub_id -> dim_hub.hub_id : per_hub
`;
