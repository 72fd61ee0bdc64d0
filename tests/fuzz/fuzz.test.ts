import { expect, test, vi } from 'vitest';
import { importFiles } from '#main/transfer/import-files.ts';
import { formatsWith } from '#shared/formats/registry.ts';
import { scratchProject } from '#tests/support/scratch.ts';
import { fileSeeds, refusalOf, tryFile } from './files.ts';
import { dice, mutateText, pump } from './mutate.ts';
import { textReaders } from './texts.ts';

// Ids are part of some of the files, and must be the same on every run.
vi.mock('#shared/model/id.ts', () => {
  let count = 0;
  return { newId: () => `id${String(count++).padStart(10, '0')}` };
});

const seed = Number(process.env.SEED ?? 20270101);
const runs = Number(process.env.FUZZ_RUNS ?? 60);
const writers = formatsWith('writer').map(({ id }) => id);
const shown = (input) => (error) => {
  throw new Error(`On ${JSON.stringify(String(input).slice(0, 3000))}`, { cause: error });
};

/** A refusal says where the fault is, unless it is about the file as a whole. */
const placed =
  /line \d|row \d|:\d+:\d+|\w\.\d+|\w is missing or|“.*”|“”|ha[sv]e? no |holds no|is not an? |heading|does not unpack/i;

test.each(formatsWith('reader').map(({ id }) => id))(
  'a damaged %s file is refused in words, or gives a model that everything can handle',
  { timeout: 2000 * runs },
  async (format) => {
    const [mutate, ...sound] = (await fileSeeds(scratchProject({ sample: true }).project))[format];
    const [empty, filled] = [scratchProject().project, scratchProject().project];
    for (const content of sound) expect(await tryFile(empty, format, content)).toBeUndefined();
    await importFiles(filled, { files: [{ name: 'sound', bytes: Buffer.from(sound[0]) }], format });

    const random = dice(seed);
    for (let run = 0; run < runs; run++) {
      const content = mutate(random.pick(sound), random);
      const project = run % 3 ? empty : filled;
      const refusal = await tryFile(project, format, content, [random.pick(writers)]).catch(shown(content));
      // A bundle's refusals name documents rather than lines.
      if (refusal && format !== 'bundle') expect(`${refusal.message} ${refusal.detail}`).toMatch(placed);
    }
  },
);

test('typed and pasted text is read or refused, however damaged, long or deep', { timeout: 2000 * runs }, async () => {
  for (const [read, ...sound] of Object.values(textReaders(scratchProject({ sample: true }).project))) {
    const random = dice(seed);
    expect(await refusalOf(() => read(sound[0]))).toBeUndefined();
    for (let run = 1; run <= 5 * runs; run++) {
      const text = run % 100 ? mutateText(random.pick(sound), random) : pump(random.pick(sound), random, 8000).text;
      await refusalOf(() => read(text)).catch(shown(text));
    }
  }
});
