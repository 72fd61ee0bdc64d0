// Every feature as a whole command, at three sizes and in two shapes. Ten times the work should take at most ten times as long.
import { startServer } from '#tests/engines/launcher/start.ts';
import { commandsIn, writeInputs } from './feature-commands.ts';
import { mappingCommands } from './feature-mappings.ts';
import { duration, formwork, median, printTable, race, runs, scratch } from './measure.ts';

const shapes = {
  '100 tables': { tables: 100, rows: 10_000 },
  '1,000 tables': { tables: 1000, rows: 100_000 },
  '10,000 tables': { tables: 10_000, rows: 1_000_000 },
  'Chain of 10,000 small tables': { tables: 10_000, columns: 3, chain: true },
  'One table of 5,000 columns': { tables: 1, columns: 5000 },
};

/** A command is repeated only while its runs add up to less than this, which keeps the whole to a few minutes. */
const repeatWithinMs = 700;

async function timeCommand({ args, ...steps }) {
  const samples = [];
  const spent = () => samples.reduce((sum, { milliseconds }) => sum + milliseconds, 0);
  while (samples.length < runs && spent() < repeatWithinMs)
    samples.push((await race({ command: { ...steps, run: () => formwork(...args) } }, 1)).command);
  const peak = Math.max(...samples.map(({ megabytes }) => megabytes));
  return `${duration(median(samples.map(({ milliseconds }) => milliseconds)))}, ${peak} MB`;
}

const server = await startServer('postgres');
const rows = new Map();
try {
  for (const [column, shape] of Object.values(shapes).entries()) {
    const folder = scratch();
    const names = (await writeInputs(folder, shape)).map(({ name }) => name);
    const commands = {
      ...commandsIn(folder, shape, [names[0], names.at(-1)]),
      ...(await mappingCommands(folder, shape, server.url)),
    };
    for (const [title, command] of Object.entries(commands)) {
      if (!rows.has(title)) rows.set(title, Object.keys(shapes).fill(''));
      if (command) rows.get(title)[column] = await timeCommand(command);
    }
  }
} finally {
  await server.stop();
}
printTable(
  'Whole commands: time and peak memory',
  ['', ...Object.keys(shapes)],
  [...rows].map(([title, cells]) => [title, ...cells]),
);
