/** Empty cells are holes, and empty rows are left out. */
export interface Row {
  number: number;
  cells: (string | undefined)[];
}

export interface Sheet {
  name: string;
  /** What names the table when nothing on the sheet does. */
  tableName: string;
  hidden?: boolean;
  rows: Row[];
}

/** Stands for a cell that has an error, or a formula that was never calculated. */
export const noValue = '\0no value';

export function columnLetter(index: number): string {
  return (index >= 26 ? columnLetter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

export function filledCells({ cells }: Row): string[] {
  return Object.values(cells).filter((cell) => cell !== undefined);
}

/** A file's name without its folder and extension. */
export function stem(fileName: string): string {
  return fileName.replace(/^.*[\\/]|\.[^.]*$/g, '');
}
