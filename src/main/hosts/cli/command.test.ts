import { expect, test } from 'vitest';
import { alignColumns } from './command.ts';

test('columns line up under Chinese names', () => {
  const rows = [
    ['订单', 'fact'],
    ['store', 'dimension'],
  ];
  expect(alignColumns(rows)).toEqual(['订单   fact', 'store  dimension']);
});
