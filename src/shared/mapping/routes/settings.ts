import { m } from '../messages.ts';
import type { Setting } from './route.ts';

export const nameSettings: Setting[] = [
  { key: 'prefix', of: 'table', label: m.prefix },
  { key: 'suffix', of: 'table', label: m.suffix },
];
