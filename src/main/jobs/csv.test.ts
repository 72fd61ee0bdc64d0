import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { declare, node, save, steps } from '#tests/support/jobs.ts';
import { scratchFolder, scratchProject } from '#tests/support/scratch.ts';
import { csvLine } from './csv-line.ts';
import { CsvParser } from './csv-records.ts';

function rig() {
  const { project, api } = scratchProject();
  const folder = dirname(project.path);
  function read(text, settings = {}) {
    if (text !== undefined) writeFileSync(join(folder, 'in.csv'), text);
    const job = steps('t', node('csv-input', { path: 'in.csv', ...settings }));
    return api.jobs.preview({ job, stepId: job.nodes[0].id });
  }
  const copy = (settings, from = {}) =>
    api.jobs.run({
      jobId: save(project, steps('t', node('csv-input', { path: 'in.csv', ...from }), node('csv-output', settings))),
    });
  return { folder, read, copy };
}

test('records survive any cut into pieces', () => {
  const cell = fc.option(fc.string({ unit: fc.constantFrom('a', '仓', ',', '"', '\n', '\r', ' ') }));
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }));
  fc.assert(
    fc.property(rows, fc.constantFrom('\n', '\r\n', '\r'), fc.integer({ min: 1, max: 9 }), (rows, end, size) => {
      const quote = (value) =>
        value === null ? '' : /^[a仓]+$/.test(value) ? value : `"${value.replaceAll('"', '""')}"`;
      const text = rows.map((row) => row.map(quote).join(',') + end).join('');
      const parser = new CsvParser(',', 'f');
      const found = [];
      for (let at = 0; at < text.length; at += size) found.push(...parser.read(text.slice(at, at + size), false));
      expect([...found, ...parser.read('', true)].map(({ cells }) => cells)).toEqual(rows);
    }),
  );
});

test('a file reads the same however it was saved', async () => {
  const { read } = rig();
  const forms = [
    'id,name\n1,"Li, Na"\n2,\n',
    '\ufeffid;name\r\n1;Li, Na\r\n2;',
    'sep=|\nid|name\n1|Li, Na\n2|\n',
    'Customers\n\nid\tname\n1\tLi, Na\n\n2\t\n\t\n',
    'Customers,,\n,,\nid,name,\n1,"Li, Na",\n2,,\n',
    '"id","name"\r"1","Li, Na"\r"2",""\r',
    'id, name\n1, "Li, Na"\n2, \n',
  ];
  const rows = [
    ['1', 'Li, Na'],
    ['2', null],
  ];
  for (const fields of [[], declare({ id: 'int', name: 'string' })])
    for (const form of forms)
      expect(await read(form, { fields }), form).toMatchObject({ fields: [{ name: 'id' }, { name: 'name' }], rows });
  const reordered = await read('NAME,x,Id\n"Li, Na",0,1\n,0,2\n', { fields: declare({ id: 'int', name: 'string' }) });
  expect(reordered.rows).toEqual(rows);
});

test('what cannot be read is named by line and cause', async () => {
  const { read } = rig();
  const fields = declare({ id: 'int', price: 'decimal(9,2)' });
  await expect(read('id;price\n1;2.5\n\n2;1,5\n', { fields })).rejects.toThrow(/in\.csv, line 4:.*price.*"1,5"/);
  await expect(read('id,price\n1,2\n1,2,5\n')).rejects.toThrow('line 3: 3 values');
  await expect(read('id,price\n1,"2\n3,4\n')).rejects.toThrow('line 2: a quote is opened');
  await expect(read('id,cost\n1,2\n', { fields })).rejects.toThrow('no column for the field “price”');
  await expect(read('')).rejects.toThrow('is empty');
  const gbk = Buffer.from([0x61, 0x0a, 0xb2, 0xd6]);
  await expect(read(gbk)).rejects.toThrow('Set the step’s encoding');
  expect((await read(gbk, { encoding: 'gbk' })).rows).toEqual([['仓']]);
});

test('output keeps NULL apart from empty text, and replaces a file only when told, and only whole', async () => {
  const { folder, read, copy } = rig();
  const text = 'id,note\n1,""\n2,\n3,"a ""b""\nc"\n';
  await read(text);
  expect(await copy({ path: 'out/a.csv' })).toMatchObject({ counts: { read: 3, written: 3 } });
  expect((await copy({ path: 'out/a.csv' })).error.code).toBe('file-exists');
  const failed = await copy({ path: 'out/a.csv', overwrite: true }, { fields: declare({ note: 'int' }) });
  expect(failed).toMatchObject({ status: 'failed', counts: { written: 0, rejected: 1 } });
  expect(readdirSync(join(folder, 'out'))).toEqual(['a.csv']);
  expect(readFileSync(join(folder, 'out/a.csv'), 'utf8')).toBe(text);
});

test('output keeps text from running as a formula, and input gives the text back', async () => {
  const { folder, read, copy } = rig();
  const written = () => readFileSync(join(folder, 'out.csv'), 'utf8');
  const text = "=sum,n\n=1+1,-5\n@cmd,-1.5\n-7,-Infinity\n'-',+1e3\n";
  const fields = declare({ '=sum': 'string', n: 'double' });
  const { rows } = await read(text, { fields });
  expect(rows.map(([value]) => value)).toEqual(['=1+1', '@cmd', '-7', "'-'"]);

  await copy({ path: 'out.csv' }, { fields });
  expect(written().split('\n').slice(0, 4)).toEqual([`"'=sum",n`, `"'=1+1",-5`, `"'@cmd",-1.5`, '-7,-Infinity']);
  expect((await read(undefined, { path: 'out.csv', fields })).rows).toEqual(rows);
  expect((await read(undefined, { path: 'out.csv', raw: true })).rows[0]).toEqual(["'=1+1", '-5']);

  await copy({ path: 'out.csv', overwrite: true, raw: true });
  expect(written()).toBe(text);
});

test('any text comes back from its guarded form', () => {
  const text = fc.string({ unit: fc.constantFrom(...`'"=+-@1e. \t\r\n＝a`) });
  fc.assert(
    fc.property(fc.tuple(text, text), (row) => {
      const line = csvLine(row, ',', () => true);
      const cellsOf = (raw) => [...new CsvParser(',', 'f', raw).read(line, true)][0].cells;
      expect(cellsOf(false)).toEqual(row);
      for (const cell of cellsOf(true)) expect(/^\s*[=+\-@]/.test(cell) && Number.isNaN(Number(cell))).toBe(false);
    }),
    { numRuns: 1000 },
  );
});

test('paths stay in the project’s folder, unless the user opens another', async () => {
  const { folder, read, copy } = rig();
  const elsewhere = scratchFolder();
  writeFileSync(join(elsewhere, 'private.csv'), 'a\n1\n');
  symlinkSync(elsewhere, join(folder, 'link'), 'junction');
  mkdirSync(join(folder, '.hidden'));
  await read('a\n1\n');
  for (const path of [join(elsewhere, 'private.csv'), '../private.csv', 'link/private.csv', '.hidden/a.csv'])
    await expect(read(undefined, { path }), path).rejects.toMatchObject({ code: 'outside-project' });
  expect((await copy({ path: 'link/new/a.csv' })).error.code).toBe('outside-project');
  expect(existsSync(join(elsewhere, 'new'))).toBe(false);
  expect((await copy({ path: 'test.formwork', overwrite: true })).error.code).toBe('not-a-data-file');
  vi.stubEnv('FORMWORK_FILE_FOLDERS', elsewhere);
  expect((await read(undefined, { path: 'link/private.csv' })).rows).toEqual([['1']]);
  vi.unstubAllEnvs();
});
