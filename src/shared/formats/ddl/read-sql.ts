import { dialectIds } from '../../dialects/ids.ts';
import { FormworkError } from '../../errors.ts';
import type { Finding } from '../../model/finding.ts';
import { absorb } from '../absorb.ts';
import type { Reader } from '../format.ts';
import { m } from './messages.ts';
import { readDdl } from './read-ddl.ts';
import { unwrapped } from './unwrapped.ts';

export const readSql: Reader = (file, context) => {
  const given = dialectIds.find((id) => id === context.format);
  const ddl = readDdl(unwrapped(file.text()), { dialect: given, existing: context.existing, views: context.views });
  const failure = ddl.skipped.find(({ kind }) => kind === 'failed');
  if (ddl.recognized === 0) throw new FormworkError('unreadable-file', m.noSql(file.name));
  if (failure && ddl.tables.length === 0 && ddl.dropped.size === 0 && /^create\b/i.test(failure.statement)) {
    throw new FormworkError(
      'unreadable-file',
      m.nothingRead(file.name, failure.statement, failure.line, failure.reason),
    );
  }

  const { tables, notes, dangling } = absorb(ddl.tables, { ...context, dialect: ddl.dialect });
  const kept = new Set(tables.map(({ after }) => after.id));
  const lineNotes = ddl.notes.map(({ line, text }): Finding => ({
    code: 'not-imported',
    severity: 'info',
    text: m.atLine(line, text),
  }));
  return {
    format: ddl.dialect.id,
    tables,
    dangling,
    drops: [...ddl.dropped].filter(([table]) => !kept.has(table.id)).map(([{ id }, line]) => ({ tableId: id, line })),
    skipped: ddl.skipped,
    notes: [...notes, ...lineNotes],
  };
};
