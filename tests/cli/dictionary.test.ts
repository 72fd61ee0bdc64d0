import { expect, test } from 'vitest';
import { scratchProject } from '../support/scratch.ts';
import { parcels, teammate } from '../support/teammates.ts';

async function documented() {
  const who = teammate();
  await who.sql(parcels);
  who.add('definition', { id: 'grams', kind: 'unit', name: 'g', displayName: '克' });
  who.add('definition', { id: 'weight', kind: 'standard', name: 'weight', type: { kind: 'int' }, unitId: 'grams' });
  who.add('definition', {
    id: 'vans',
    kind: 'atomic-metric',
    name: 'van_count',
    aggregation: 'count',
    tableId: who.table('van').id,
  });
  who.set('parcel', 'wt', { comment: '<script>x</script> a|b *c* [d](e)\n=1+1', standardId: 'weight' });
  who.alter('van', () => ({ streaming: { connector: 'jdbc', options: { password: 'hunter2' } } }));
  return { who, write: async (request) => (await who.api.transfer.export(request)).content };
}

test('Markdown keeps text as text, and links keys and definitions', async () => {
  const text = await (await documented()).write({ format: 'markdown' });
  expect(text).toContain(
    '| &lt;script&gt;x&lt;/script&gt; a\\|b \\*c\\* \\[d\\](e)<br>=1+1 | [weight](#plan-standard) |',
  );
  expect(text).toContain('| Foreign key | `depot_id` | [`depot (id)`](#table-depot) |');
  expect(text).toContain('| `van_count` | `count(*)` | [`van`](#table-van) |');
  expect(text).not.toContain('hunter2');
});

test('a dictionary of some tables explains only what they use, in the chosen language', async () => {
  const { who, write } = await documented();
  const page = await write({ format: 'html', tableIds: [who.table('parcel').id], language: 'zh' });
  expect([...page.matchAll(/<section id="(.*?)"/g)].map(([, id]) => id)).toEqual([
    'table-parcel',
    'plan-standard',
    'plan-unit',
  ]);
  expect(page).toContain('字段标准');
  expect(page).not.toContain('<script>x');
});

test.each(['html', 'markdown'])('every link in the sample’s %s leads somewhere', async (format) => {
  const { content } = await scratchProject({ sample: true }).api.transfer.export({ format });
  const targets = [...content.matchAll(/(?:href="|\]\()#([^")]+)/g)].map(([, anchor]) => anchor);
  expect(targets.length).toBeGreaterThan(10);
  expect(targets.filter((anchor) => !content.includes(`id="${anchor}"`))).toEqual([]);
});
