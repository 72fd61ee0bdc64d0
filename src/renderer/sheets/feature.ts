import FileSpreadsheet from '@lucide/svelte/icons/file-spreadsheet';
import { appearance, t, type Feature } from '../state/index.ts';
import { download } from '../ui/index.ts';
import { m } from './messages.ts';

async function downloadTemplate(format: 'xlsx' | 'csv'): Promise<void> {
  const { template } = await import('#shared/formats/sheet/template.ts');
  download(`${t(m.templateName)}.${format}`, await template(format, appearance.language));
}

export default {
  commands: [
    { id: 'sheets.xlsxTemplate', label: m.downloadXlsx, icon: FileSpreadsheet, run: () => downloadTemplate('xlsx') },
    { id: 'sheets.csvTemplate', label: m.downloadCsv, icon: FileSpreadsheet, run: () => downloadTemplate('csv') },
  ],
  importLinks: [
    { command: 'sheets.xlsxTemplate', order: 10, label: m.xlsxTemplate },
    { command: 'sheets.csvTemplate', order: 20, label: m.csvTemplate },
  ],
  importPanels: [{ formats: ['xlsx', 'csv'], title: m.headings, component: () => import('./HeadingsPanel.svelte') }],
} satisfies Feature;
