import type { Database, Statement } from 'better-sqlite3';

export type Prepare = <Row = unknown>(sql: string) => Statement<unknown[], Row>;

/** Compiles each statement once, on first use. */
export function statementCache(db: Database): Prepare {
  const statements = new Map<string, Statement>();
  return <Row>(sql: string) => {
    const statement = statements.get(sql) ?? db.prepare(sql);
    statements.set(sql, statement);
    return statement as Statement<unknown[], Row>;
  };
}
