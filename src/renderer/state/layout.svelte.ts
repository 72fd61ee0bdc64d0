import { contributions, type Panel } from './features.ts';
import { tabs } from './tabs.svelte.ts';
import { remembered } from './view-state.svelte.ts';

interface PaneState {
  open: boolean;
  size: number;
  /** The ids of what it showed, the latest first. */
  recent: string[];
  /** What the user asked for last, until it is closed. */
  requested?: string;
}

/** The sidebar, the dock or the inspector. */
export class Pane {
  readonly #saved: { current: PaneState };

  constructor(name: string, size: number, open: boolean) {
    this.#saved = remembered<PaneState>(`pane.${name}`, { open, size, recent: [] });
  }

  get open(): boolean {
    return this.#saved.current.open;
  }

  set open(open: boolean) {
    this.#saved.current = { ...this.#saved.current, open };
  }

  get size(): number {
    return this.#saved.current.size;
  }

  set size(size: number) {
    this.#saved.current = { ...this.#saved.current, size };
  }

  get requested(): string | undefined {
    return this.#saved.current.requested;
  }

  dismissRequest(): void {
    this.#saved.current = { ...this.#saved.current, requested: undefined };
  }

  show(id: string): void {
    const { size, recent } = this.#saved.current;
    this.#saved.current = { open: true, size, requested: id, recent: [id, ...recent.filter((other) => other !== id)] };
  }

  /** The one shown most recently, or else the first. */
  choose<Item extends { id: string }>(items: Item[]): Item | undefined {
    return this.#saved.current.recent.flatMap((id) => items.filter((item) => item.id === id))[0] ?? items[0];
  }
}

class Layout {
  // Until they are resized, panes take their share of a large window.
  readonly sidebar = new Pane('sidebar', Math.max(264, Math.round(innerWidth * 0.16)), true);
  readonly dock = new Pane('dock', Math.max(220, Math.round(innerHeight * 0.275)), true);
  readonly inspector = new Pane('inspector', Math.max(300, Math.round(innerWidth * 0.2)), true);

  /** Those that apply to the active tab. */
  panels(place: Panel['place']): Panel[] {
    const tab = tabs.active;
    return contributions('panels').filter(
      (panel) => panel.place === place && (!panel.appliesTo || (tab && panel.appliesTo(tab))),
    );
  }

  showSection(id: string): void {
    this.sidebar.show(id);
  }

  showPanel(id: string): void {
    const panel = contributions('panels').find((other) => other.id === id);
    if (panel) this[panel.place].show(id);
  }

  /** The panel in view, if the pane is. */
  shownPanel(place: Panel['place']): Panel | undefined {
    const pane = this[place];
    const wanted = this.panels(place).filter((panel) => !panel.onRequest || panel.id === pane.requested);
    return pane.open ? pane.choose(wanted) : undefined;
  }

  isPanelShown(id: string): boolean {
    return this.shownPanel('dock')?.id === id || this.shownPanel('inspector')?.id === id;
  }

  /** Closing a panel that was only asked for must not keep other tabs from showing theirs. */
  closePane(place: Panel['place']): void {
    if (this.panels(place).every((panel) => panel.onRequest)) this[place].dismissRequest();
    else this[place].open = false;
  }

  togglePane(place: Panel['place']): void {
    const panel = this[place].choose(this.panels(place));
    if (this.shownPanel(place)) this.closePane(place);
    else if (panel) this[place].show(panel.id);
  }

  togglePanel(id: string): void {
    const panel = contributions('panels').find((other) => other.id === id);
    if (panel && this.isPanelShown(id)) this.closePane(panel.place);
    else this.showPanel(id);
  }
}

export const layout = new Layout();
