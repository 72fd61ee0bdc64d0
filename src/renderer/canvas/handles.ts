import type { Side } from '#shared/diagram/geometry.ts';

export type HandleType = 'source' | 'target';

/** Stable across renames and reordering, because it is made from the field's id. */
export function handleId(fieldId: string, side: Side): string {
  return `${side}:${fieldId}`;
}

export function fieldOfHandle(id: string): string {
  return id.slice(id.indexOf(':') + 1);
}
