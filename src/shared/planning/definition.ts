import type { Id } from '../model/id.ts';

export interface Definition {
  id: Id;
  name: string;
}
