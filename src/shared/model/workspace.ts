import type { Id } from './id.ts';

export const workspaceModes = ['basic', 'dev-prod'] as const;
export type WorkspaceMode = (typeof workspaceModes)[number];

export interface Workspace {
  id: Id;
  name: string;
  mode: WorkspaceMode;
}

export interface Folder {
  id: Id;
  workspaceId: Id;
  parentId?: Id;
  name: string;
}
