import type { DocumentChange } from '../documents/change.ts';
import type { Finding } from '../model/finding.ts';

/** The fixes that can be made together. Of two that would give the same name, only the first is. */
export function fixesOf(findings: readonly Finding[]): DocumentChange[] {
  const names = new Set<unknown>();
  return findings.flatMap(({ fix, code, tableId, definitionId }): DocumentChange[] => {
    const id = definitionId ?? tableId;
    if (!fix || !id) return [];
    if (code === 'naming-rule' && names.size === names.add(fix.patch[0]?.value).size) return [];
    return [{ action: 'patch', collection: definitionId ? 'definition' : 'table', id, patch: fix.patch }];
  });
}
