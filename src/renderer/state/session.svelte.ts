import type { ApiEvent } from '#shared/api.ts';
import type { AppState, ProjectFile, Settings } from '#shared/api/app.ts';
import { api, onApiEvent, onBackendLost } from '../api.ts';
import { dialogs } from '../ui/dialogs.svelte.ts';
import { toastError } from '../ui/toasts.svelte.ts';
import { documents } from './documents.svelte.ts';
import { appearance } from './language.svelte.ts';
import { project } from './project.svelte.ts';
import { selection } from './selection.svelte.ts';
import { commitTyping } from './typing.ts';
import { restoreViewState } from './view-state.svelte.ts';

const retryMs = 1500;

/** The link with the backend, and what it says about the app as a whole. */
class Session {
  ready = $state(false);
  lost = $state(false);
  version = $state('');
  projectsFolder = $state('');
  recentProjects = $state.raw<ProjectFile[]>([]);
  #switching = false;
  #retry?: number;

  start(): Promise<void> {
    onApiEvent((event) => this.#receive(event));
    onBackendLost(() => {
      this.lost = true;
      clearTimeout(this.#retry);
      this.#retry = window.setTimeout(() => this.#refresh(), retryMs);
    });
    return this.#refresh();
  }

  /** Runs a call that opens or closes a project, once the present one's edits are saved. */
  async switchProject(call: () => Promise<AppState>): Promise<void> {
    commitTyping();
    await documents.settled();
    this.#switching = true;
    try {
      this.#show(await call());
    } finally {
      this.#switching = false;
    }
  }

  async changeSettings(change: Partial<Settings>): Promise<void> {
    appearance.settings = { ...appearance.settings, ...change };
    await api.app.saveSettings(appearance.settings);
  }

  #receive(event: ApiEvent): void {
    if (event.type === 'stateChanged') {
      if (!this.#switching) void this.#refresh();
    } else if (event.type === 'projectChanged') {
      project.apply(event);
      documents.invalidate(event.changes);
    }
  }

  async #refresh(): Promise<void> {
    try {
      this.#show(await api.app.state());
    } catch (error) {
      if (!this.lost) toastError(error);
    }
  }

  #show(state: AppState): void {
    if (state.project?.path === project.path) documents.invalidate();
    else this.#leaveProject(state);
    project.show(state.project);
    appearance.settings = state.settings;
    this.version = state.version;
    this.projectsFolder = state.projectsFolder;
    this.recentProjects = state.recentProjects;
    this.ready = true;
    this.lost = false;
  }

  #leaveProject(next: AppState): void {
    // A dialog about the old project must not act on the new one; the one that asked for the switch closes itself.
    if (!this.#switching) for (const dialog of dialogs.open) dialog.props.close();
    documents.clear();
    selection.followTab();
    restoreViewState(next.project?.viewState);
  }
}

export const session = new Session();
