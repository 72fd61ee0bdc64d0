import { gridFields, type GridField } from './fields.ts';

export interface Cell {
  row: number;
  field: number;
}

function between(one: number, other: number): number[] {
  return Array.from({ length: Math.abs(one - other) + 1 }, (_, offset) => Math.min(one, other) + offset);
}

/** The active cell, and a rectangle from it or some whole rows. The row after the last is where a column is added. */
export class GridSelection {
  #active = $state.raw<Cell>({ row: 0, field: 0 });
  #corner = $state.raw<Cell>({ row: 0, field: 0 });
  #wholeRows = $state.raw<number[]>();
  readonly #rowCount: () => number;

  constructor(rowCount: () => number) {
    this.#rowCount = rowCount;
  }

  get active(): Cell {
    return this.#within(this.#active);
  }

  /** The end that Shift moves. */
  get corner(): Cell {
    return this.#within(this.#corner);
  }

  get hasWholeRows(): boolean {
    return this.#wholeRows !== undefined;
  }

  /** Existing rows only, from the top. */
  readonly rows: number[] = $derived.by(() =>
    (this.#wholeRows ?? between(this.active.row, this.corner.row)).filter((row) => row < this.#rowCount()),
  );

  readonly fields: GridField[] = $derived.by(() =>
    this.#wholeRows
      ? gridFields
      : between(this.active.field, this.corner.field).flatMap((field) => gridFields[field] ?? []),
  );

  moveTo(cell: Cell): void {
    this.#active = this.#corner = this.#within(cell);
    this.#wholeRows = undefined;
  }

  extendTo(cell: Cell): void {
    this.#corner = this.#within(cell);
    if (this.#wholeRows) this.#wholeRows = between(this.active.row, this.corner.row);
  }

  selectRows(rows: number[], activeRow = rows[0] ?? 0): void {
    this.#active = { row: activeRow, field: 0 };
    this.#corner = { row: activeRow === rows[0] ? (rows.at(-1) ?? 0) : activeRow, field: 0 };
    this.#wholeRows = rows.toSorted((one, other) => one - other);
  }

  toggleRow(row: number): void {
    this.selectRows(this.rows.includes(row) ? this.rows.filter((other) => other !== row) : [...this.rows, row], row);
  }

  #within({ row, field }: Cell): Cell {
    return {
      row: Math.max(0, Math.min(row, this.#rowCount())),
      field: Math.max(0, Math.min(field, gridFields.length - 1)),
    };
  }
}
