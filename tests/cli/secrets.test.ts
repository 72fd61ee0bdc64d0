import { expect, test } from 'vitest';
import { exportFile } from '#main/transfer/export-file.ts';
import { formats } from '#shared/formats/registry.ts';
import { entries, node, save } from '#tests/support/jobs.ts';
import { team } from '#tests/support/teammates.ts';

const remote = `SELECT * FROM dblink('host=db user=etl password=hunter2', 'TABLE van') AS v (id int, plate text)`;

async function teamWithSecrets() {
  const [ann, bo] = await team();
  ann.alter('van', () => ({ query: { kind: 'sql', sql: remote }, publishAs: 'view' }));
  ann.alter('depot', () => ({
    options: { hive: { 'property.api.token': 'hunter2' }, flink: { password: 'hunter2' } },
  }));
  save(
    ann.project,
    entries('grant', node('sql', { connection: 'sandbox', sql: `CREATE USER etl PASSWORD 'hunter2'` })),
  );
  return [ann, bo];
}

test.each(formats.filter(({ writer, id }) => writer && id !== 'xlsx').map(({ id }) => id))(
  'no secret leaves in %s',
  async (format) => {
    const [ann] = await teamWithSecrets();
    const { content, findings } = await exportFile(ann.project, { format });
    const text = Buffer.from(content).toString();
    expect(text).not.toContain('hunter2');
    if (text.includes('${PASSWORD}')) expect(findings.map(({ code }) => code)).toContain('credential-replaced');
  },
);

test('a secret stays with its owner when the bundle comes back, and `check` points it out', async () => {
  const [ann, bo] = await teamWithSecrets();
  await bo.take(await ann.bundle());
  expect(bo.table('van').query.sql).toBe(remote.replace('hunter2', '${PASSWORD}'));
  bo.alter('van', () => ({ comment: 'Vans' }));
  await ann.take(await bo.bundle());
  expect(ann.table('van')).toMatchObject({ comment: 'Vans', query: { sql: remote } });
  expect(JSON.stringify(ann.find('job', 'grant'))).toContain('hunter2');
  expect(await ann.api.project.check()).toContainEqual(expect.objectContaining({ code: 'secret-in-project' }));
});
