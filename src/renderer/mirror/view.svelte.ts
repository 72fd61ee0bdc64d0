/* eslint-disable svelte/prefer-svelte-reactivity -- these maps are replaced, never changed */
import { untrack } from 'svelte';
import { sourcesOf, type Sources } from '#shared/mirror/links.ts';
import type { Id } from '#shared/model/id.ts';
import { emptyTable, mirrorSides, type Column, type MirrorSide } from '#shared/model/table.ts';
import { documents, findTable } from '../state/index.ts';
import { boardOf, filterRows, lanes, partnersOf, perLane, type Lane, type Spot } from './board.ts';

/** What one mirror's canvas and panels show. The model stays in the document cache. */
export class MirrorView {
  id: Id = '';
  filter = $state('');
  unlinkedOnly = $state(false);
  /** With `side`, one line is selected rather than the whole row. */
  selected = $state.raw<Spot & { side?: MirrorSide }>();
  /** The rows picked for a link that is half made. Only a `deliberate` pick may overwrite a link. */
  picked = $state.raw<Partial<Record<Lane, Id>> & { deliberate?: boolean }>({});
  /** How many rows a card has room for. */
  capacity = $state(12);
  #scrolled = $state(perLane(() => 0));

  readonly mirror = $derived(
    findTable(this.id) ?? emptyTable({ id: this.id, workspaceId: '', kind: 'mirror', name: '' }),
  );
  readonly sources: Sources = $derived(sourcesOf(this.mirror, findTable));
  readonly loaded = $derived(
    [this.id, ...Object.values(this.mirror.associations ?? {})].every((id) => documents.isLoaded('table', id)),
  );
  readonly board = $derived(boardOf(this.mirror, this.sources));
  readonly rows = $derived(filterRows(this.board, this.filter, this.unlinkedOnly));
  readonly positions = $derived(perLane((lane) => new Map(this.rows[lane].map(({ id }, index) => [id, index]))));
  readonly first = $derived(perLane((lane) => this.#clamp(lane, this.#scrolled[lane])));
  readonly partners = $derived(this.selected ? partnersOf(this.board, this.selected) : perLane((): Id[] => []));

  constructor(id: Id) {
    this.id = id;
  }

  rowsInView(lane: Lane): Column[] {
    return this.rows[lane].slice(this.first[lane], this.first[lane] + this.capacity);
  }

  /** Scrolling the mirror takes both tables along, so that its lines stay in view. */
  scrollTo(lane: Lane, first: number): void {
    this.#scrolled[lane] = this.#clamp(lane, first);
    if (lane !== 'mirror') return;
    for (const side of mirrorSides) {
      const shifts = this.rowsInView(lane).flatMap(({ id }, row) => {
        const position = this.positions[side].get(this.board[side].links.get(id)?.columns[0]?.id ?? '');
        return position === undefined ? [] : position - row;
      });
      // The median, so that one stray link does not pull the card away from all the others.
      const shift = shifts.sort((one, other) => one - other)[shifts.length >> 1];
      if (shift !== undefined) this.#scrolled[side] = shift;
    }
  }

  /** Selects a row and scrolls to it. Partners that are out of view are brought level with it. */
  select(spot: Spot & { side?: MirrorSide }): void {
    this.selected = spot;
    const position = this.positions[spot.lane].get(spot.id);
    if (position === undefined) return;
    if (!this.#isInView(spot.lane, position)) {
      this.scrollTo(spot.lane, position < this.first[spot.lane] ? position : position - this.capacity + 1);
    }
    const row = position - this.first[spot.lane];
    for (const lane of lanes) {
      const offer = this.board.offers.find(({ fieldId, side }) => fieldId === spot.id && side === lane);
      const partner = this.positions[lane].get(this.partners[lane][0] ?? offer?.link?.columnId ?? '');
      if (partner !== undefined && !this.#isInView(lane, partner)) this.#scrolled[lane] = partner - row;
    }
  }

  /** Selects a field, clearing the filters if they hide it. */
  reveal(fieldId: Id): void {
    if (!this.positions.mirror.has(fieldId)) [this.filter, this.unlinkedOnly] = ['', false];
    this.select({ lane: 'mirror', id: fieldId });
  }

  rewind(): void {
    this.#scrolled = perLane(() => 0);
  }

  #isInView(lane: Lane, position: number): boolean {
    return position >= this.first[lane] && position < this.first[lane] + this.capacity;
  }

  #clamp(lane: Lane, first: number): number {
    return Math.max(0, Math.min(Math.round(first), this.rows[lane].length - this.capacity));
  }
}

const views = new Map<Id, MirrorView>();

/** The editor and the panels share one view of a mirror, which therefore belongs to none of them. */
export function viewOf(id: Id): MirrorView {
  if (!views.has(id)) untrack(() => $effect.root(() => void views.set(id, new MirrorView(id))));
  return views.get(id) as MirrorView;
}
