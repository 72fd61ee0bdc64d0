import { describe, expect, test } from 'vitest';
import { byNames, depotFml, exportFml, importFml } from '#tests/support/fml.ts';

const depot = importFml(depotFml);
const named = byNames(depot);
const names = (table) => table.columns.map(({ name }) => name);
const reasons = ({ skipped }) => skipped.map(({ line, kind, reason }) => `${line} ${kind} ${reason.en}`);

test('a table comes with its kind, categories, keys, links and unknown properties', () => {
  expect([depot.skipped, depot.notes]).toEqual([[], []]);
  expect(named.dwd_leg).toMatchObject({
    kind: 'fact',
    subKind: 'periodic_snapshot',
    displayName: '运段',
    layerId: 'layer DWD',
    processId: 'process deliver',
    lifecycleDays: 400,
    options: { hive: { format: 'PARQUET' } },
    properties: { team: 'north' },
    primaryKey: ['dwd_leg.leg_id'],
    foreignKeys: [{ name: 'to_hub', columnIds: ['dwd_leg.hub_id'], referencedColumnIds: ['dim_hub.hub_id'] }],
    indexes: [{ unique: true }, { name: 'by_lane', parts: [{ prefixLength: 4, descending: true }] }],
    groups: [{ kind: 'redundant' }, { kind: 'period', references: '(d7)' }],
    columns: [
      { name: 'leg_id' },
      { displayName: '枢纽', category: 'correlation', notNull: true, comment: 'Where it starts' },
      { default: { kind: 'literal', value: 'R' }, lookupId: 'lane' },
      { standardId: 'standard weight', properties: { uuid: '77' } },
      { name: 'level', type: { element: { fields: [{ comment: 'When' }, { type: { kind: 'time', precision: 3 } }] } } },
      { name: 'comment', type: { kind: 'string' } },
      { name: 'key', type: { kind: 'json' } },
      { name: '7d' },
      { name: 'ds', partition: true, category: 'stat_time' },
    ],
  });
  expect(named.dim_hub).toMatchObject({
    subKind: 'level',
    layerId: 'layer-dim',
    groups: [{ members: [{ columnId: 'dim_hub.region' }, { attributeIds: ['dim_hub.city_name'] }] }, { kind: 'group' }],
  });
  expect(named.dws_hub).toMatchObject({ subKind: 'advanced', foreignKeys: [{ name: 'per_hub', tableId: 'dim_hub' }] });
  expect(named.lane.rows.map(({ values }) => values['lane.name'])).toEqual(['Road', "Air; 'fast'"]);
});

test('planning statements become definitions, and a checker is an error-level rule', () => {
  expect(depot.definition('DWD')).toMatchObject({
    id: 'layer-dwd',
    position: 3,
    rules: [
      { type: 'regex', name: 'named', expression: 'dwd_\\w+', severity: 'error' },
      { type: 'lifecycle', expression: '400', severity: 'error' },
    ],
  });
  expect(named).toMatchObject({
    'subject punctuality': { martId: 'mart operations' },
    'process deliver': { domainId: 'domain haulage' },
    'standard weight': { notNull: true, default: { value: '0' }, groupId: 'group measures', unitId: 'unit kg' },
    'word qty': { displayName: '数量' },
    'dimension calendar': { attributes: [{ primaryKey: true }, { period: true }] },
    'period d7': { span: { kind: 'last', unit: 'day', count: 7 } },
    'modifier by_air': { columnId: 'dwd_leg.lane', comparison: 'in', values: ['A'] },
    'modifier heavy': { expression: 'wt > 20 AND #zone# = 1' },
    'atomic-metric carried': { aggregation: 'sum', columnId: 'dwd_leg.wt', timeColumnId: 'dwd_leg.ds' },
    'atomic-metric legs': { aggregation: 'count', tableId: 'dwd_leg' },
    'atomic-metric per_leg': { composite: true, expression: 'carried / legs' },
    'derived-metric flown_7d': {
      baseId: 'atomic-metric carried',
      modifierIds: ['modifier by_air', 'modifier heavy'],
      dimensionIds: ['dim_hub'],
    },
  });
});

test('an export imports to an equal project, and neither file changes the project again', () => {
  const { content, findings } = exportFml(depot);
  expect(findings).toEqual([]);
  expect(byNames(importFml(content))).toEqual(named);
  for (const kept of [
    "CUSTOM('geometry')(2)",
    'JSON<a:INT>',
    "DESC) WITH ('type'='bitmap')",
    'REFERENCES calendar.day_id',
  ]) {
    expect(content).toContain(kept);
  }
  expect([content, depotFml].map((text) => importFml(text, depot).changesNothing)).toEqual([true, true]);
});

test('chosen tables take only the definitions that they name', () => {
  const { definitions } = importFml(exportFml(depot, [depot.table('dwd_leg')]).content);
  expect(definitions.map(({ name }) => name).sort()).toEqual(['DWD', 'deliver', 'haulage', 'kg', 'measures', 'weight']);
});

describe('changing what the project has', () => {
  const run = (text) => {
    const result = importFml(text, depot);
    expect(result.skipped).toEqual([]);
    return result;
  };

  test('renames keep ids, and keys follow', () => {
    const result = run(`ALTER TABLE dim_hub CHANGE COLUMN hub_id RENAME TO id
      ALTER DIM TABLE dim_hub CHANGE city town VARCHAR(9) NOT NULL FIRST
      ALTER TABLE dim_hub RENAME TO dim_depot
      ALTER TABLE dwd_leg SET ALIAS 'Leg'
      ALTER DICT weight RENAME TO mass`);
    const [before, after] = [depot.table('dim_hub'), result.table('dim_depot')];
    expect(names(after)).toEqual(['town', 'id', 'city_name', 'region']);
    expect(after).toMatchObject({ id: before.id, primaryKey: before.primaryKey, groups: before.groups });
    expect(after.columns[0]).toMatchObject({ id: before.columns[1].id, notNull: true });
    expect(result.table('dwd_leg')).toEqual({ ...depot.table('dwd_leg'), displayName: 'Leg' });
    expect(result.definition('mass').id).toBe(depot.definition('weight').id);
  });

  test.each([
    ["SET COMMENT 'x'", { comment: 'x' }],
    ["SET ('life_cycle'='7')", { lifecycleDays: 7 }],
    ["UNSET PROPERTIES ('data_layer')", expect.not.objectContaining({ layerId: expect.anything() })],
    ['ADD COLUMNS (a INT, b INT PRIMARY KEY)', { primaryKey: ['dwd_leg.leg_id', 'dwd_leg.b'] }],
    ['DROP COLUMN hub_id', { foreignKeys: [], indexes: [{ name: 'by_lane' }] }],
    ['REPLACE COLUMNS (leg_id INT)', { columns: [{ name: 'leg_id' }, { name: 'ds' }], indexes: [] }],
    ['DROP CONSTRAINT to_hub', { foreignKeys: [] }],
    ['ADD CONSTRAINT pk PRIMARY KEY (lane)', { primaryKey: ['dwd_leg.lane'] }],
    ['CHANGE leg_id leg_id BIGINT PRIMARY KEY DISABLE', { primaryKey: [] }],
  ])('ALTER TABLE … %s', (action, expected) => {
    expect({ table: byNames(run(`ALTER TABLE dwd_leg ${action}`)).dwd_leg }).toMatchObject({ table: expected });
  });

  test('partition columns, column settings, indexes, rows and checkers', () => {
    const result =
      run(`ALTER TABLE dwd_leg ADD PARTITION COLUMN hh STRING; ALTER TABLE dwd_leg ADD PARTITION COLUMN (mm STRING);
      ALTER TABLE dwd_leg DROP PARTITION COLUMN ds; ALTER TABLE dwd_leg CHANGE COLUMN wt SET COMMENT 'kg';
      ALTER TABLE dwd_leg CHANGE COLUMN wt UNSET ('uuid'); ALTER TABLE dwd_leg CHANGE hub_id hub_id INT NOT NULL DISABLE AFTER wt;
      DROP INDEX by_lane ON dwd_leg; CREATE INDEX by_wt ON dwd_leg (wt);
      INSERT INTO lane VALUES ('A', 'Air'), ('S', NULL); ALTER LAYER dwd DROP CHECKER kept; ALTER ADJUNCT by_air SET wt + 1 > 2`);
    const leg = result.table('dwd_leg');
    expect(names(leg).join()).toBe('leg_id,lane,wt,hub_id,level,comment,key,7d,hh,mm');
    expect(leg.indexes.map(({ name }) => name)).toEqual([undefined, 'by_wt']);
    expect(result.column('dwd_leg', 'wt')).toEqual({
      ...depot.column('dwd_leg', 'wt'),
      comment: 'kg',
      properties: undefined,
    });
    expect(result.column('dwd_leg', 'hub_id').notNull).toBeUndefined();
    expect(result.table('lane').rows.map(({ values }) => Object.values(values).join())).toEqual([
      'R,Road',
      'A,Air',
      'S',
    ]);
    expect(result.definition('DWD').rules).toHaveLength(1);
    expect(result.definition('by_air')).toEqual({
      id: depot.definition('by_air').id,
      kind: 'modifier',
      name: 'by_air',
      displayName: '空运',
      expression: 'wt + 1 > 2',
    });
  });

  test('a second CREATE is an update that keeps the links it does not mention', () => {
    const result = run('DROP TABLE dwd_leg; CREATE FACT TABLE DWD_LEG (wt DOUBLE)');
    expect(result.drops).toEqual([]);
    expect(byNames(result).DWD_LEG).toMatchObject({
      layerId: 'layer DWD',
      columns: [{ standardId: 'standard weight' }],
    });
    expect(result.column('DWD_LEG', 'wt').id).toBe(depot.column('dwd_leg', 'wt').id);
  });

  test('a lone DROP deletes nothing by itself', () => {
    const result = importFml('\nDROP TABLE dim_hub; DROP TABLE IF EXISTS gone; DROP DOMAIN haulage', depot);
    expect(result.drops).toEqual([{ tableId: depot.table('dim_hub').id, line: 2 }]);
    expect(reasons(result)).toEqual([expect.stringContaining('haulage was in the project')]);
  });

  test('a script that creates and then renames can be run twice', () => {
    const text =
      'CREATE DIM TABLE a (x INT); ALTER TABLE a RENAME TO b; ALTER TABLE b CHANGE x y INT; CREATE DOMAIN c; ALTER DOMAIN c RENAME TO d';
    expect(importFml(text, importFml(text))).toMatchObject({ changesNothing: true, skipped: [] });
  });
});

test.each(['a.b_id -> b.id', 'b.id <- a.b_id', "b.id COMMENT 'one' >-> a.b_id", 'u.b.id <-< u.a.b_id : fk'])(
  'REF %s',
  (relation) => {
    const { a } = byNames(
      importFml(`REF ${relation}\nCREATE TABLE u.a (b_id INT)\nCREATE TABLE U.B (id INT PRIMARY KEY)`),
    );
    expect(a.foreignKeys).toMatchObject([{ columnIds: ['a.b_id'], referencedColumnIds: ['b.id'] }]);
  },
);

test('a bad statement is listed with its line and costs nothing else', () => {
  const result = importFml(
    `CREATE DIM TABLE a (x INT
    CREATE DIM TABLE b (x BIGINTT)
    CREATE DWD TABLE c (x INT);
    CREATE DIM TABLE d (x INT, y, DIM KEY (x) REFERENCES nowhere) LIKE lane
    SHOW CREATE TABLE d
    CREATE MATERIALIZED VIEW v REFERENCES (d) ENGINE odps
    ALTER TABLE d ADD COLUMNS (z INT, x INT)`,
    depot,
  );
  expect(reasons(result)).toEqual([
    expect.stringMatching(/^1 failed Expected “\)”/),
    expect.stringMatching(/^2 failed “bigintt” is not a known type/),
    expect.stringMatching(/^3 failed Expected ODS/),
    expect.stringMatching(/^5 irrelevant/),
    expect.stringMatching(/^6 irrelevant/),
    expect.stringMatching(/^7 failed d already has a column named x/),
  ]);
  expect(names(result.table('d'))).toEqual(['code', 'name', 'x', 'y']);
  expect(result.notes.map(({ text }) => text.en)).toEqual([
    expect.stringContaining('y has no type'),
    expect.stringContaining('nowhere'),
  ]);
  expect(() => importFml('name,type\nid,int')).toThrow('holds no FML');
  expect(() => importFml('CREATE DIM TABLE a (x INT')).toThrow('at line 1');
  expect(() => importFml(`CREATE TABLE a (x ${'ARRAY<'.repeat(70)}`)).toThrow('64 deep');
});

test('a derived metric never loses its filter or period', () => {
  const model = byNames(importFml(`CREATE DERIVATIVE INDICATOR m WITH ('date_period'='d1', 'filter_expr'="a = 1")`));
  expect(model['derived-metric m']).toMatchObject({ periodId: 'period d1', modifierIds: ['modifier m_filter'] });
  expect(model['modifier m_filter'].expression).toBe('a = 1');
});

test('a password among the properties does not reach the project', () => {
  const { table } = importFml("CREATE ODS TABLE a (x INT) WITH ('password'='hunter2')");
  expect(table('a').properties).toEqual({ password: '${PASSWORD}' });
});
