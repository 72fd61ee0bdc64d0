import { expect, test } from 'vitest';
import { tablesFromDdl } from '#tests/support/tables-from-ddl.ts';
import { describeKey, draftKey, keyProblems } from './foreign-keys.ts';

const { table, columnId } = tablesFromDdl(`
  CREATE TABLE van (id int PRIMARY KEY, plate text UNIQUE, seats int);
  CREATE TABLE trip (van_id int REFERENCES van (id), day date, PRIMARY KEY (van_id, day));
  CREATE TABLE stop (id int PRIMARY KEY, van_id int NOT NULL, day date, plate text, next_id int);
  CREATE TABLE memo (van_id int);`);

function draw(from, to) {
  const [source, target] = [from, to].map((end) => {
    const [name, column] = end.split('.');
    return { table: table(name), columnId: column && columnId(name, column) };
  });
  return draftKey(source, target);
}

const problems = (draft) => keyProblems(draft).map(({ severity, text }) => `${severity}: ${text.en}`);

test.each([
  ['stop.van_id', 'van.id', 'stop (van_id) → van (id)'],
  ['van.id', 'stop.van_id', 'stop (van_id) → van (id)'],
  ['stop.van_id', 'van', 'stop (van_id) → van (id)'],
  ['stop.plate', 'van.plate', 'stop (plate) → van (plate)'],
  ['stop.id', 'van.id', 'stop (id) → van (id)'],
  ['stop.next_id', 'stop.id', 'stop (next_id) → stop (id)'],
  ['stop.day', 'trip.day', 'stop (van_id, day) → trip (van_id, day)'],
  ['stop.day', 'trip', 'stop (van_id, day) → trip (van_id, day)'],
])('a wire from %s to %s means %s', (from, to, expected) => {
  expect(describeKey(draw(from, to))).toBe(expected);
  expect(problems(draw(from, to))).toEqual([]);
});

test.each([
  ['trip.van_id', 'van.id', /^error: trip already has/],
  ['memo.van_id', 'trip.van_id', /^error: Choose both columns/],
  ['stop.van_id', 'memo', /^error: Choose both columns/],
  ['van.id', 'van', /^error: A column cannot refer to itself/],
  ['stop.van_id', 'van.seats', /^warning: .* not a key of van/],
  ['stop.day', 'van.id', /^warning: day is date, but refers to van.id/],
])('a wire from %s to %s is questioned', (from, to, expected) => {
  expect(problems(draw(from, to))).toEqual([expect.stringMatching(expected)]);
});

test('SET NULL on a required column is questioned, and a streaming table is refused', () => {
  const draft = draw('stop.van_id', 'van.id');
  expect(problems({ ...draft, key: { ...draft.key, onDelete: 'set null' } })).toEqual([
    expect.stringMatching(/NOT NULL/),
  ]);
  expect(problems({ ...draft, parent: { ...draft.parent, kind: 'streaming' } })).toEqual([
    expect.stringMatching(/^error/),
  ]);
});
