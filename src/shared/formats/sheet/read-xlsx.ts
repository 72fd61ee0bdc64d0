import type { Reader } from '../format.ts';
import { readSheets } from './read-sheets.ts';
import { readWorkbook } from './workbook.ts';

export const readXlsx: Reader = (file, context) => readSheets(readWorkbook(file), file.name, 'xlsx', context);
