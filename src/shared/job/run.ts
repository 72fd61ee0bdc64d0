import type { CopyCounts, CopyPath } from '../copy/fields.ts';
import type { ErrorData } from '../errors.ts';
import type { Environment } from '../model/connection.ts';
import type { Id } from '../model/id.ts';
import type { RunStatus } from '../run/record.ts';

/** A node in a run. One that the run has not reached has none. */
export interface NodeRun extends Partial<CopyCounts> {
  nodeId: Id;
  /** For a step, the job's entry that runs its transformation. */
  entryId?: Id;
  name: string;
  /** `skipped` was done by the run that this one resumes. */
  status: RunStatus | 'skipped';
  milliseconds: number;
  rowsPerSecond?: number;
  path?: CopyPath;
  error?: ErrorData;
}

export interface JobRunDetail {
  environment: Environment;
  nodes: NodeRun[];
  /** The entries in the order that they ran. */
  trail: { entryId: Id; succeeded: boolean }[];
  /** Set where the run can be resumed: the entry, and its place in the trail. */
  failed?: { entryId: Id; index: number };
}
