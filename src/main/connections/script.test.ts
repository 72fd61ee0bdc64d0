import { expect, test } from 'vitest';
import { lexes } from '#shared/sql/lexis.ts';
import { readScript } from './script.ts';

const read = (script, family = 'postgres') => readScript(script, lexes[family]);

test.each([
  [`SELECT ';'; -- a; b\n;; SELECT 2`, 'postgres', [`SELECT ';'`, 'SELECT 2']],
  ['CREATE SCHEMA s\nCREATE TABLE t (); b', 'postgres', ['CREATE SCHEMA s\nCREATE TABLE t ()', 'b']],
  ['BEGIN; DO $$ BEGIN a; b; END $$; rollback', 'postgres', ['BEGIN', 'DO $$ BEGIN a; b; END $$', 'rollback']],
  ['DELIMITER $$\np BEGIN a; END$$\nDELIMITER ;\nb;', 'mysql', ['p BEGIN a; END', 'b']],
  [`/*!40101 SET a = 1 */; t /*!50100 p */;`, 'mysql', ['/*!40101 SET a = 1 */', 't /*!50100 p */']],
])('splits %j', (script, family, statements) => {
  expect(read(script, family).map(({ sql }) => sql)).toEqual(statements);
});

test('counts lines whatever their ends', () => {
  expect(read('\uFEFFa;\r\n\r\n-- note\rb; c;\nd').map(({ line }) => line)).toEqual([1, 4, 4, 5]);
});

test.each([
  ['a;\nbegin; a', /line 2 never ends/],
  ['SET autocommit = 0; INSERT a; COMMIT;\nINSERT b', /line 2 never ends/],
  ['START TRANSACTION; SAVEPOINT s; ROLLBACK TO s', /line 1 never ends/],
  [`a;\nDELETE FROM t WHERE x = 'oops; DROP TABLE t`, /line 2 has a quote/],
  ['COPY t FROM stdin;\n1\n\\.\n', /COPY/],
])('refuses %j', (script, message) => {
  expect(() => read(script)).toThrow(message);
});
