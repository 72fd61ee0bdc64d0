import type { z } from 'zod';
import { appApi } from './api/app.ts';
import { connectionsApi } from './api/connections.ts';
import { lineageApi } from './api/lineage.ts';
import type { Method } from './api/method.ts';
import { mirrorsApi } from './api/mirrors.ts';
import { projectApi, type ProjectChanged } from './api/project.ts';
import { publishApi } from './api/publish.ts';
import { mappingsApi } from './api/mappings.ts';
import { jobsApi } from './api/jobs.ts';
import { runsApi } from './api/runs.ts';
import { planningApi } from './api/planning.ts';
import { transferApi } from './api/transfer.ts';
import { versionsApi } from './api/versions.ts';

/** Everything the UI and the command line can ask for. */
export const contract = {
  app: appApi,
  project: projectApi,
  versions: versionsApi,
  transfer: transferApi,
  connections: connectionsApi,
  publish: publishApi,
  mirrors: mirrorsApi,
  lineage: lineageApi,
  mappings: mappingsApi,
  jobs: jobsApi,
  runs: runsApi,
  planning: planningApi,
} satisfies Record<string, Record<string, Method>>;

export type Contract = typeof contract;
export type Area = keyof Contract;

export type ApiEvent =
  | ({ type: 'projectChanged' } & ProjectChanged)
  /** Another project was opened, or the backend restarted: ask for `app.state` again. */
  | { type: 'stateChanged' };

export interface CallOptions<Update = unknown> {
  signal?: AbortSignal;
  onProgress?: (update: Update) => void;
}

type Caller<M> =
  M extends Method<infer Input, infer Output, infer Update>
    ? (input: z.input<Input>, options?: CallOptions<Update>) => Promise<Output>
    : never;

export type Api = { [A in Area]: { [Name in keyof Contract[A]]: Caller<Contract[A][Name]> } };
