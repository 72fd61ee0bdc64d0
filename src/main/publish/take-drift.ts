import type { PhysicalTable } from '#shared/dialects/physical.ts';
import { absorb } from '#shared/formats/absorb.ts';
import type { Id } from '#shared/model/id.ts';
import type { Options } from '#shared/model/table.ts';
import { aspectOf } from '#shared/plan/arbiter.ts';
import { isLive } from '#shared/plan/work.ts';
import { m } from './messages.ts';
import { prepare, type Setting } from './prepare.ts';

const lists = { column: 'columns', index: 'indexes', key: 'foreignKeys', check: 'checks' } as const;

type Item = { id?: Id; name: string; options?: Options };

function withOption<Owner extends { options?: Options }>(
  owner: Owner,
  name: string,
  source: { options?: Options } | undefined,
): Owner {
  const { [name]: _, ...others } = owner.options ?? {};
  const value = source?.options?.[name];
  return { ...owner, options: value === undefined ? others : { ...others, [name]: value } };
}

function takeItem(items: Item[], live: Item[], [id, field, ...rest]: string[]): Item[] {
  const source = live.find((item) => item.id === id);
  return items.flatMap((item) => {
    if (item.id !== id) return item;
    if (!source || field === undefined) return source ?? [];
    return field === 'option'
      ? withOption(item, rest.join(':'), source)
      : { ...item, [field]: source[field as keyof Item] };
  });
}

/** The table with one aspect as the live table has it. Aspects are named as the planner's `merge-*.ts` name them. */
function take(table: PhysicalTable, live: PhysicalTable, aspect: string): PhysicalTable {
  const [head = '', ...rest] = aspect.split(':');
  switch (head) {
    case 'comment':
    case 'primaryKey':
      return { ...table, [head]: live[head] };
    case 'lifecycle':
      return { ...table, lifecycleDays: live.lifecycleDays };
    case 'query':
      return { ...live, id: table.id };
    case 'option':
      return withOption(table, rest.join(':'), live);
    case 'extra': {
      const list = lists[rest[0] as keyof typeof lists];
      return {
        ...table,
        [list]: [...table[list], ...live[list].filter(({ name }) => name === rest.slice(1).join(':'))],
      };
    }
    default: {
      const list = lists[head as keyof typeof lists];
      return { ...table, [list]: takeItem(table[list], live[list], rest) };
    }
  }
}

/** Edits the drafts so that they agree with the database on the chosen differences. */
export async function takeDrift(setting: Setting, keys: string[]): Promise<void> {
  const { project, database } = setting;
  const { dialect } = database.engine;
  const { works, placement } = await prepare(setting);
  const chosen = new Set(keys);
  project.write(() => {
    const existing = project.documents.all('table');
    const drafts = new Map(existing.map((table) => [table.id, table]));
    const taken = works.filter(isLive).flatMap(({ model, drift, renamed, goal }) => {
      const aspects = drift.filter(({ key, canTake }) => canTake && chosen.has(key)).map(aspectOf);
      const draft = drafts.get(model.id);
      if (!draft || aspects.length === 0) return [];
      const realized = dialect.realize(draft, { ...placement, type: goal.type }).table;
      return aspects.reduce((table, aspect) => take(table, renamed, aspect), realized);
    });
    const workspaceId = existing[0]?.workspaceId ?? '';
    project.edit(m.takeDrift, absorb(taken, { dialect, existing, workspaceId, live: true }).changes);
  });
}
