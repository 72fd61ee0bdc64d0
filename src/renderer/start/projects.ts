import { api, appearance, desktop, project, runCommand, t, tabs } from '../state/index.ts';
import { session } from '../state/session.svelte.ts';
import { askText, openDialog } from '../ui/index.ts';
import { m } from './messages.ts';

export async function openProjectAt(path: string): Promise<void> {
  // A file manager's “Copy as path” adds quotes.
  await session.switchProject(() => api.app.openProject({ path: path.replace(/^"(.*)"$/, '$1') }));
}

/** It opens on its diagram, which says more than an empty window. */
export async function openSample(): Promise<void> {
  const opened = await session.switchProject(() => api.app.openSample({ language: appearance.language }));
  const [diagram] = project.diagrams;
  if (opened && diagram && !tabs.active) tabs.open({ kind: 'diagram', id: diagram.id });
}

export async function chooseProject(): Promise<void> {
  if (desktop) {
    const path = await desktop.chooseProjectFile('open');
    if (path) await openProjectAt(path);
    return;
  }
  await askText({
    title: t(m.openProject),
    label: t(m.nameOrPath),
    hint: t(m.keptIn(session.projectsFolder)),
    submitLabel: t(m.open),
    apply: openProjectAt,
  });
}

/** Asks for a new project, and then runs the command that fills it, if any. */
export async function newProject(fillingCommand?: string, argument?: unknown): Promise<void> {
  const { default: NewProjectDialog } = await import('./NewProjectDialog.svelte');
  const created = await openDialog(NewProjectDialog, { description: fillingCommand && t(m.beforeImport) });
  if (created && fillingCommand) await runCommand(fillingCommand, argument);
}
