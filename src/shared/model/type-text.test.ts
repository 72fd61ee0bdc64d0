import { expect, test } from 'vitest';
import { formatType, parseType } from './type-text.ts';

test.each([
  ['INT8', 'bigint'],
  ['Numeric( 9 , 1 )', 'decimal(9,1)'],
  ['character varying(20)', 'varchar(20)'],
  ['timestamp(2) with time zone', 'timestamptz(2)'],
  ['bigint unsigned', 'decimal(20,0)'],
  ['text[]', 'array<string>'],
  ['varchar（20）', 'varchar(20)'],
  ['ROW<id BIGINT, `a b` MAP<STRING, ARRAY<INT>>>', 'struct<id:bigint,`a b`:map<string,array<int>>>'],
])('%s is %s', (text, neutral) => {
  expect(formatType(parseType(text))).toBe(neutral);
  expect(parseType(neutral)).toEqual(parseType(text));
});

test.each([
  ['', 'Expected a type'],
  ['strng', '“strng” is not a known type'],
  ['decimal(2,5)', 'decimal(18,2)'],
  ['varchar(x)', 'varchar(32)'],
  ['varchar(0)', 'varchar(32)'],
  ['map<string>', 'map<string,int>'],
  ['array<int', 'Expected “>”'],
  ['struct<a:int,a:int>', 'two fields named a'],
  ['int int', 'Did not expect'],
])('“%s” is refused', (text, message) => expect(() => parseType(text)).toThrow(message));

test('types nest 64 deep and no further', () => {
  const nested = (depth) => `${'array<'.repeat(depth)}int${'>'.repeat(depth)}`;
  expect(formatType(parseType(nested(64)))).toBe(nested(64));
  for (const text of [nested(65), nested(50_000), `int${'[]'.repeat(65)}`])
    expect(() => parseType(text)).toThrow('64 deep');
});
