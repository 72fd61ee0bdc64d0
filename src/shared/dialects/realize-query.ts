import { tokenize } from '../sql/tokenizer.ts';
import { speaks } from './families.ts';
import { m } from './messages.ts';
import type { Realizing } from './realize.ts';

/** The `SELECT` of a view, without the semicolon or comment that may follow it. */
export function realizeQuery({ table, dialect, report }: Realizing): string {
  const { sql = '', dialect: writtenFor } = table.query ?? {};
  const last = tokenize(sql, dialect.lexis).findLast((token) => token.key !== ';');
  if (!last) report('no-query', 'error', m.noQuery(table.name), undefined, 'query');
  else if (writtenFor && !speaks(dialect.id, writtenFor)) {
    report('foreign-sql', 'warning', m.foreignQuery(table.name, writtenFor, dialect.label), undefined, 'query');
  }
  return sql.slice(0, last?.end ?? 0).trim();
}
