import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FormworkError, messageOf } from '#shared/errors.ts';
import type { Environment } from '#shared/model/connection.ts';
import { newId } from '#shared/model/id.ts';
import { m } from '../messages.ts';

export function sandboxFolder(projectPath: string, environment: Environment): string {
  return join(`${projectPath}.sandbox`, environment);
}

/** Baselines are filed under this id. It lives in the folder, so without the folder nothing was ever published. */
export function sandboxIdentity(folder: string): string {
  const path = join(folder, 'id');
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, newId(), { flag: 'wx' });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === 'EEXIST';
    if (!exists) throw new FormworkError('sandbox-broken', m.sandboxBroken(folder), messageOf(error));
  }
  return readFileSync(path, 'utf8');
}
