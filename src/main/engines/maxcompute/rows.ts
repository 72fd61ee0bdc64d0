import type { Value } from '#shared/copy/fields.ts';
import type { Fit } from '#shared/copy/fit.ts';
import type { Pair } from '#shared/copy/match.ts';
import { m, why } from '#shared/copy/messages.ts';
import { Misfit } from '#shared/copy/misfit.ts';
import { parseNested, writeNested, type NestedWriter } from '#shared/copy/nested.ts';
import type { Dialect } from '#shared/dialects/dialect.ts';
import { typeSql } from '#shared/dialects/hive/ddl.ts';
import { FormworkError } from '#shared/errors.ts';
import { isNested } from '#shared/model/conversion.ts';
import type { DataType } from '#shared/model/data-type.ts';
import type { Engine, Load, RowDriver } from '../../copy/driver.ts';
import { fitted } from '../../copy/fit-rows.ts';
import { inGroups, type Batches } from '../../copy/rows.ts';
import { runAll, stagedColumn } from '../../copy/staging.ts';
import {
  audit,
  checkCount,
  describeAsView,
  insertWithin,
  moveIn,
  stagingBeside,
  withStaging,
} from '../../copy/warehouse.ts';

/** A statement may take 2 MB, and a character three bytes. */
const statementLength = 600_000;
/** A staging table that a crash leaves behind expires by itself. */
const lifecycle = 'LIFECYCLE 7';

function plainLiteral(text: string | null, { kind }: DataType, sqlType: string, { quoteText }: Dialect): string {
  if (text === null) return `CAST(NULL AS ${typeSql(sqlType)})`;
  if (kind === 'boolean') return text === 'true' ? 'true' : 'false';
  if (kind === 'binary') return `unhex(${quoteText(text.slice(2))})`;
  if (kind === 'json') return `json_parse(${quoteText(text)})`;
  return kind === 'string' ? quoteText(text) : `CAST(${quoteText(text)} AS ${sqlType})`;
}

function literalOf({ to: { type }, column }: Pair, dialect: Dialect): Fit {
  const literal = (text: Value, part: DataType): string =>
    plainLiteral(text, part, dialect.typeOf({ name: '', type: part }).sql, dialect);
  const writer: NestedWriter = {
    nothing: (part) => literal(null, part),
    plain: literal,
    array: (items) => `array(${items.join()})`,
    map: (entries) => `map(${entries.flat().join()})`,
    struct: (entries) =>
      `named_struct(${entries.map(([name, value]) => `${dialect.quoteText(name)},${value}`).join()})`,
  };
  return (text) => {
    const sql = isNested(type)
      ? `CAST(${writeNested(parseNested(text, type), type, writer)} AS ${typeSql(column.type)})`
      : plainLiteral(text, type, column.type, dialect);
    if (sql.length > statementLength) throw new Misfit(why.tooLong);
    return sql;
  };
}

function write(engine: Engine, load: Load, batches: Batches): Promise<number> {
  const { dialect } = engine;
  const staging = stagingBeside(engine, load);
  const columns = load.pairs.map(({ column }, index) => `${stagedColumn(index)} ${typeSql(column.type)}`);
  const spellers = load.pairs.map((pair) => {
    const fit = literalOf(pair, dialect);
    const nothing = plainLiteral(null, pair.to.type, pair.column.type, dialect);
    return (value: Value, row: number) => (value === null ? nothing : fitted(fit, value, pair.to, row));
  });
  const tuples = inGroups(
    batches,
    (row, number) => `(${spellers.map((spell, index) => spell(row[index] ?? null, number)).join()})`,
    statementLength,
  );

  return withStaging(engine, staging, `CREATE TABLE ${staging} (${columns.join(', ')}) ${lifecycle}`, async () => {
    let sent = 0;
    for await (const group of tuples) {
      await runAll(engine, [`INSERT INTO TABLE ${staging} VALUES ${group.join()}`]);
      sent += group.length;
    }
    checkCount(sent, await audit(engine, load, staging, []));
    await moveIn(engine, load, { from: staging, values: load.pairs.map((_, index) => stagedColumn(index)) }, staging);
    return sent;
  });
}

function refuseToRead(): never {
  throw new FormworkError('cannot-read', m.maxComputeRead);
}

export const rowDriver: RowDriver = {
  describe: describeAsView,
  checkReadable: refuseToRead,
  read: refuseToRead,
  write,
  insert: (engine, load, selection) => insertWithin(engine, load, selection, lifecycle),
};
