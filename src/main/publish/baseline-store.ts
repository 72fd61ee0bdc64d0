import type { PhysicalName, PhysicalTable } from '#shared/dialects/physical.ts';
import type { Id } from '#shared/model/id.ts';
import type { Baseline, Unfinished } from '#shared/plan/baseline.ts';
import type { ServerInfo } from '../engines/session.ts';
import type { Project } from '../project/project.ts';

interface BaselineRow {
  asked: string;
  found: string;
  unfinished: string | null;
}

/** What was last published to, or pulled from, one physical target. */
export class BaselineStore {
  readonly #project: Project;
  readonly #target: string;

  constructor(project: Project, targetKey: string) {
    this.#project = project;
    this.#target = targetKey;
  }

  get(tableId: Id): Baseline | undefined {
    const row = this.#project
      .sql<BaselineRow>('SELECT asked, found, unfinished FROM baselines WHERE target = ? AND table_id = ?')
      .get(this.#target, tableId);
    return (
      row && {
        asked: JSON.parse(row.asked) as PhysicalTable,
        found: JSON.parse(row.found) as PhysicalTable,
        unfinished: row.unfinished ? (JSON.parse(row.unfinished) as Unfinished) : undefined,
      }
    );
  }

  /** Where each table is, without reading the baselines themselves. */
  names(): Map<Id, PhysicalName> {
    const rows = this.#project
      .sql<[Id, string | null, string]>('SELECT table_id, schema_name, name FROM baselines WHERE target = ?')
      .raw()
      .all(this.#target);
    return new Map(rows.map(([id, schema, name]) => [id, { schema: schema ?? undefined, name }]));
  }

  /** A live table has one baseline, so any other table's claim on the same name ends. */
  put(baselines: Iterable<readonly [Id, Baseline]>): void {
    const release = this.#project.sql('DELETE FROM baselines WHERE target = ? AND name = ? AND schema_name IS ?');
    const write = this.#project.sql('REPLACE INTO baselines VALUES (?, ?, ?, ?, ?, ?, ?)');
    this.#project.write(() => {
      for (const [tableId, { asked, found, unfinished }] of baselines) {
        const bodies = [unfinished, asked, found].map((body) => JSON.stringify(body) ?? null);
        release.run(this.#target, found.name, found.schema ?? null);
        write.run(this.#target, tableId, found.schema ?? null, found.name, ...bodies);
      }
    });
  }

  server(): ServerInfo | undefined {
    const json = this.#project.sql<string>('SELECT server FROM targets WHERE target = ?').pluck().get(this.#target);
    return json ? (JSON.parse(json) as ServerInfo) : undefined;
  }

  rememberServer(server: ServerInfo): void {
    this.#project.sql('REPLACE INTO targets VALUES (?, ?)').run(this.#target, JSON.stringify(server));
  }
}
