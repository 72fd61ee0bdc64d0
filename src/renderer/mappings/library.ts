import { Library } from '../library/library.ts';
import { layout } from '../state/index.ts';
import { openDialog } from '../ui/index.ts';
import { m } from './messages.ts';

export const mappings = new Library('mapping');

export async function createMapping(): Promise<void> {
  const mapping = await openDialog((await import('./NewMappingDialog.svelte')).default, {});
  if (!mapping || !(await mappings.add(m.newMapping, mapping))) return;
  layout.showSection('mappings');
  mappings.open(mapping.id);
}
