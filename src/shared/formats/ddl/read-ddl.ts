import type { Dialect } from '../../dialects/dialect.ts';
import type { DialectId } from '../../dialects/ids.ts';
import { dialects } from '../../dialects/registry.ts';
import { FormworkError } from '../../errors.ts';
import type { Table } from '../../model/table.ts';
import { Cursor, SqlSyntaxError } from '../../sql/cursor.ts';
import { excerpt, lineCounter } from '../../sql/places.ts';
import { statementsOf } from '../../sql/statements.ts';
import type { Token } from '../../sql/tokenizer.ts';
import type { Text } from '../../text.ts';
import type { Skipped } from '../format.ts';
import type { IncomingTable } from '../incoming.ts';
import { readAlterTable } from './alter-table.ts';
import { readCreateTable } from './create-table.ts';
import { declaredDialect, detectDialect } from './detect-dialect.ts';
import { m } from './messages.ts';
import {
  readBlock,
  readCall,
  readComment,
  readCreateIndex,
  readDrop,
  readRename,
  readSet,
  readUse,
  readUserType,
} from './other-statements.ts';
import { notModelled, Script, Skip } from './script.ts';

export interface DdlOptions {
  /** Detected from the text unless given. */
  dialect?: DialectId;
  /** The model's tables, which `ALTER`, `DROP` and `LIKE` may name. */
  existing?: Table[];
  /** Also read views, and tables made by a query. Those in our own exports, or in the model, are always read. */
  views?: boolean;
}

export interface Ddl {
  dialect: Dialect;
  tables: IncomingTable[];
  /** The model's tables that the text drops, each with its line. */
  dropped: Map<Table, number>;
  skipped: Skipped[];
  notes: { line: number; text: Text }[];
  /** How many statements were SQL of any kind, whether or not they concern tables. */
  recognized: number;
}

interface Reading {
  queries: boolean;
  attempt: (read: () => void) => void;
}

const objects = new Set(
  'TABLE VIEW INDEX TYPE DOMAIN SCHEMA DATABASE FUNCTION PROCEDURE TRIGGER EVENT RULE USER ROLE AS ON ('.split(' '),
);

function readCreate(script: Script, cursor: Cursor, { queries }: Reading): void {
  const modifiers = new Set<string>();
  while (!cursor.done && !objects.has(cursor.key) && modifiers.size < 12) modifiers.add(cursor.next().key);
  const object = cursor.next().key;
  const temporary = modifiers.has('TEMP') || modifiers.has('TEMPORARY');
  if (object === 'INDEX') return readCreateIndex(script, cursor, modifiers);
  if (object === 'TYPE' || object === 'DOMAIN') return readUserType(script, cursor, object);
  if (object === 'SCHEMA' || object === 'DATABASE') return;
  if (object !== 'TABLE' && object !== 'VIEW') notModelled();
  // In Flink, a temporary table is the usual way to declare a stream.
  if (temporary && !script.dialect.capabilities.streaming) throw new Skip(m.temporary, 'irrelevant');
  const materialized = modifiers.has('MATERIALIZED') || modifiers.has('DYNAMIC');
  const type = materialized ? 'materialized-view' : object === 'VIEW' ? 'view' : 'table';
  readCreateTable(script, cursor, { type, modifiers, queries });
}

function readAlter(script: Script, cursor: Cursor, { attempt }: Reading): void {
  cursor.take('FOREIGN');
  if (!cursor.take('TABLE')) notModelled();
  readAlterTable(script, cursor, attempt);
}

/** After this many, a run of like statements is one entry: a dump may insert a million rows one by one. */
const listedSingly = 500;

const transactionControl = (): void => {};
const readers = new Map<string, (script: Script, cursor: Cursor, reading: Reading) => void>(
  Object.entries({
    CREATE: readCreate,
    ALTER: readAlter,
    DROP: readDrop,
    COMMENT: readComment,
    CALL: readCall,
    RENAME: readRename,
    USE: readUse,
    SET: readSet,
    DO: readBlock,
    BEGIN: transactionControl,
    COMMIT: transactionControl,
    END: transactionControl,
  }),
);

const otherVerbs = new Set(
  `SELECT WITH FROM INSERT UPDATE DELETE REPLACE MERGE TRUNCATE COPY LOAD GRANT REVOKE LOCK UNLOCK START ROLLBACK ANALYZE
  ANALYSE VACUUM EXPLAIN SHOW DESC DESCRIBE MSCK ADD RESET REFRESH EXECUTE PREPARE DEALLOCATE FLUSH IMPORT TUNNEL \\`.split(
    /\s+/,
  ),
);

const isUnclosed = ({ kind }: Token): boolean => kind === 'unclosed';
const keepsCapitals = ({ kind, value }: Token): boolean => kind === 'quoted' && /[A-Z]/.test(value);

/** Reads a script statement by statement. One that cannot be read is listed and costs nothing else. */
export function readDdl(source: string, { dialect: given, existing = [], views = false }: DdlOptions = {}): Ddl {
  const text = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
  const dialect = dialects[given ?? detectDialect(text)];
  const script = new Script(dialect, existing);
  const lineAt = lineCounter(text);
  const skipped: Skipped[] = [];
  let tokens: Token[] = [];
  let [recognized, repeats] = [0, 0];

  function skip(kind: Skipped['kind'], reason: Text): void {
    const statement = excerpt(text, tokens);
    const last = skipped.at(-1);
    if (
      skipped.length >= listedSingly &&
      kind === 'irrelevant' &&
      last?.kind === kind &&
      last.statement === statement
    ) {
      last.reason = m.andLikeIt(reason, ++repeats, script.line);
    } else {
      repeats = 0;
      skipped.push({ line: script.line, statement, kind, reason });
    }
  }

  function attempt(read: () => void): void {
    const noted = script.notes.length;
    try {
      read();
    } catch (error) {
      script.notes.length = noted;
      if (error instanceof Skip) skip(error.kind, error.reason);
      else if (error instanceof SqlSyntaxError && lineAt(error.offset) > script.line) {
        skip('failed', m.atLine(lineAt(error.offset), error.text));
      } else if (error instanceof FormworkError && error.code !== 'limit') skip('failed', error.text);
      else
        throw error instanceof FormworkError ? new FormworkError(error.code, m.atLine(script.line, error.text)) : error;
    }
  }

  const reading = { queries: views || declaredDialect(text) !== undefined, attempt };
  for (const statement of statementsOf(text, dialect.lexis, (key) => readers.has(key))) {
    tokens = statement.tokens;
    script.line = lineAt(statement.start);
    const cursor = new Cursor(text, tokens);
    const verb = cursor.next().key;
    const read = readers.get(verb);
    if (read || otherVerbs.has(verb)) recognized++;
    if (!read) skip(otherVerbs.has(verb) ? 'irrelevant' : 'failed', otherVerbs.has(verb) ? m.notModelled : m.notSql);
    else if (tokens.some(isUnclosed)) skip('failed', m.unclosed);
    else {
      script.folding = dialect.family === 'postgres' && tokens.some(keepsCapitals);
      attempt(() => read(script, cursor, reading));
    }
  }
  return { dialect, tables: [...script.drafts], dropped: script.dropped, skipped, notes: script.notes, recognized };
}
