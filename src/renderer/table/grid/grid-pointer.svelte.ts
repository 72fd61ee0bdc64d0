import type { Cell } from './grid-selection.svelte.ts';
import type { Grid } from './grid.svelte.ts';

export const rowHeight = 28;

/** The row numbers are field -1. */
function cellUnder(event: MouseEvent): Cell | undefined {
  const element = document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>('[data-field]');
  const row = element?.parentElement?.dataset.row;
  return element && row !== undefined ? { row: Number(row), field: Number(element.dataset.field) } : undefined;
}

/** Dragging over cells selects them; dragging a row's number moves the selected rows. */
export class GridPointer {
  /** The row before which dragged rows would land. */
  dropRow = $state<number>();
  readonly #grid: Grid;
  #drag?: { from: Cell; movesRows: boolean };

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  down(event: PointerEvent): void {
    const { selection } = this.#grid;
    const cell = cellUnder(event);
    if (!cell || !this.#grid.commit()) return;
    const isSelected = selection.rows.includes(cell.row);
    const onNumber = cell.field < 0;
    const onBox = (event.target as Element).closest('[data-toggle]') !== null;
    if (event.button !== 0) return void (isSelected || selection.moveTo(cell));

    if (event.ctrlKey || event.metaKey) return selection.toggleRow(cell.row);
    if (event.shiftKey) {
      if (onNumber) selection.selectRows([selection.active.row]);
      return selection.extendTo(cell);
    }
    if (!onNumber) selection.moveTo(cell);
    else if (!isSelected || !selection.hasWholeRows) selection.selectRows([cell.row]);
    if (onBox) this.#grid.toggle();
    else this.#drag = { from: cell, movesRows: onNumber };
  }

  move(event: PointerEvent): void {
    const drag = this.#drag;
    const cell = drag && cellUnder(event);
    if (!drag || !cell) return;
    if (!drag.movesRows) return this.#grid.selection.extendTo(cell);
    this.dropRow =
      cell.row === drag.from.row
        ? undefined
        : Math.min(cell.row + Number(cell.row > drag.from.row), this.#grid.table.columns.length);
  }

  up(): void {
    if (this.dropRow !== undefined) this.#grid.moveTo(this.dropRow);
    else if (this.#drag?.movesRows) this.#grid.selection.selectRows([this.#drag.from.row]);
    this.#drag = this.dropRow = undefined;
  }
}
