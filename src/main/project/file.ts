import { closeSync, existsSync, mkdirSync, openSync, readSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { FormworkError, messageOf } from '#shared/errors.ts';
import { m } from './messages.ts';
import { migrations, type Migration } from './migrations.ts';

/** "FmWk", in the SQLite header. */
const applicationId = 0x466d576b;
const applicationIdOffset = 68;

/** Gives SQLite's failures words that name the file and the next step. */
export function explainFileError(error: unknown, path: string): unknown {
  if (!(error instanceof Sqlite.SqliteError)) return error;
  if (/CORRUPT|NOTADB/.test(error.code)) return new FormworkError('project-damaged', m.damaged(path), error.message);
  if (/BUSY|LOCKED/.test(error.code)) return new FormworkError('project-busy', m.busy(path), error.message);
  if (/FULL|READONLY|CANTOPEN|IOERR/.test(error.code)) {
    return new FormworkError('project-unwritable', m.cannotWrite(path), error.message);
  }
  return error;
}

// Read by hand, because SQLite would recover or checkpoint another program's database on opening it.
function hasProjectHeader(path: string): boolean {
  if (!statSync(path).isFile()) return false;
  const header = Buffer.alloc(100);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header.readUInt32BE(applicationIdOffset) === applicationId;
}

function formatOf(db: Database): number {
  return db.pragma('user_version', { simple: true }) as number;
}

function migrate(db: Database, steps: Migration[]): void {
  db.transaction(() => {
    for (const step of steps.slice(formatOf(db))) step(db);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}

/** Opens a file that this process has already checked. */
export function connect(path: string): Database {
  const db = new Sqlite(path, { fileMustExist: true, timeout: 30_000 });
  try {
    db.pragma('synchronous = FULL');
    return db;
  } catch (error) {
    db.close();
    throw explainFileError(error, path);
  }
}

export function openProjectFile(path: string, steps = migrations): Database {
  if (!existsSync(path)) throw new FormworkError('project-missing', m.missing(path));
  if (!hasProjectHeader(path)) throw new FormworkError('not-a-project', m.notAProject(path));
  const db = connect(path);
  try {
    const format = formatOf(db);
    if (format > steps.length) throw new FormworkError('project-newer', m.newer(path, format, steps.length));
    const verdict = db.pragma('quick_check(1)', { simple: true }) as string;
    if (verdict !== 'ok') throw new FormworkError('project-damaged', m.damaged(path), verdict);
    if (format < steps.length) {
      db.prepare('VACUUM INTO ?').run(`${path}.format-${format}-${Date.now()}.backup`);
      migrate(db, steps);
    }
    return db;
  } catch (error) {
    db.close();
    throw explainFileError(error, path);
  }
}

export function createProjectFile(path: string, fill: (db: Database) => void): Database {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(path, 'wx'));
  } catch (error) {
    if (existsSync(path)) throw new FormworkError('project-exists', m.exists(path));
    throw new FormworkError('project-unwritable', m.cannotWrite(path), messageOf(error));
  }
  const db = connect(path);
  try {
    // WAL comes last, so the header in the file itself marks it as a project from the first commit on.
    db.transaction(() => {
      db.pragma(`application_id = ${applicationId}`);
      migrate(db, migrations);
      fill(db);
    })();
    db.pragma('journal_mode = WAL');
    return db;
  } catch (error) {
    db.close();
    rmSync(path);
    throw explainFileError(error, path);
  }
}
