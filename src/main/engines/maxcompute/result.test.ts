import { expect, test } from 'vitest';
import { readResult } from './result.ts';

test('a statement with no output has no columns', () => {
  expect(readResult('', 10)).toEqual({ columns: [], rows: [], truncated: false });
});

test('plain output keeps every line whole', () => {
  expect(readResult('| Owner: a, b |\n| Size: 0 |\n', 10).rows).toEqual([['| Owner: a, b |'], ['| Size: 0 |']]);
});

test('a result near the size limit is not taken for complete', () => {
  const csv = `"text"\n"${'x'.repeat(10_000_000)}"\n`;
  expect(() => readResult(csv, 10)).toThrow(/10 MB/);
  expect(readResult(csv, 10, 5).truncated).toBe(true);
});
