import type { Id } from '#shared/model/id.ts';
import { api, project, t } from '../state/index.ts';
import { confirm, toast } from '../ui/index.ts';
import { m } from './messages.ts';

/** Asks first only if the draft holds work that no version has. */
export async function restoreVersion(tableId: Id, number: number): Promise<boolean> {
  const question = { title: t(m.restoreVersion(number)), message: t(m.restoreHint), confirmLabel: t(m.restore) };
  if (project.table(tableId)?.state === 'modified' && !(await confirm(question))) return false;
  await api.versions.restore({ tableId, number });
  toast(t(m.restored(number)), { topic: 'history', tone: 'success' });
  return true;
}
