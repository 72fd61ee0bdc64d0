import { countOf, type Catalogue } from '#shared/text.ts';

export const m = {
  importCommand: { en: 'Import…', zh: '导入…' },
  exportCommand: { en: 'Export…', zh: '导出…' },
  pasteCommand: { en: 'Import pasted SQL…', zh: '粘贴 SQL 导入…' },
  import: { en: 'Import', zh: '导入' },
  export: { en: 'Export', zh: '导出' },
  source: { en: 'Source', zh: '来源' },
  files: { en: 'Files', zh: '文件' },
  pasteSql: { en: 'Paste SQL', zh: '粘贴 SQL' },
  pastedSql: { en: 'pasted SQL', zh: '粘贴的 SQL' },
  pasteHint: { en: 'CREATE TABLE …', zh: 'CREATE TABLE …' },
  dropHere: { en: 'Drop files here', zh: '将文件拖放到此处' },
  dropToImport: { en: 'Drop to import', zh: '松开以导入' },
  dropHint: { en: 'You will see a preview before anything changes.', zh: '导入前会先显示预览，确认后才会修改项目。' },
  readable: (formats: string[]) => ({
    en: `Formwork reads ${formats.join(', ')}. You will see a preview before anything changes.`,
    zh: `支持 ${formats.join('、')}。确认预览后才会修改项目。`,
  }),
  chooseFiles: { en: 'Choose files…', zh: '选择文件…' },
  preview: { en: 'Preview', zh: '预览' },
  back: { en: 'Back', zh: '返回' },
  format: { en: 'Format', zh: '格式' },
  detect: { en: 'Detect', zh: '自动识别' },
  detected: (formats: string[]) => ({ en: `Detected: ${formats.join(', ')}`, zh: `已识别：${formats.join('、')}` }),
  encoding: { en: 'Encoding', zh: '编码' },
  into: { en: 'New tables go to', zh: '新表位置' },
  contents: { en: 'What the import does', zh: '导入内容' },
  tables: { en: 'Tables', zh: '表' },
  drops: { en: 'Drops', zh: '删除' },
  skipped: { en: 'Skipped', zh: '已跳过' },
  notes: { en: 'Notes', zh: '提示' },
  new: { en: 'New', zh: '新建' },
  changed: { en: 'Changed', zh: '更新' },
  unchanged: { en: 'Unchanged', zh: '无变化' },
  columns: (count: number) => ({ en: countOf(count, 'column'), zh: `${count} 个字段` }),
  tally: (added: number, changed: number, unchanged: number) => ({
    en: `${added} new · ${changed} changed · ${unchanged} unchanged`,
    zh: `新建 ${added} · 更新 ${changed} · 无变化 ${unchanged}`,
  }),
  noTables: { en: 'No tables found', zh: '未找到表' },
  noTablesHint: {
    en: 'Look at the skipped statements, or choose the format yourself.',
    zh: '请查看已跳过的语句，或手动选择格式。',
  },
  failures: (count: number) => ({
    en: `${countOf(count, 'statement')} could not be read. The rest can still be imported.`,
    zh: `有 ${count} 条语句无法解析，其余内容仍可导入。`,
  }),
  show: { en: 'Show', zh: '查看' },
  withViews: { en: 'Also import views and tables made by a query', zh: '同时导入视图和由查询创建的表' },
  dropsHint: {
    en: 'The script drops these tables of the project. They stay unless you tick them. No database is touched.',
    zh: '脚本删除了项目中的以下表。只有勾选的表才会被删除，且不会影响任何数据库。',
  },
  deleteTable: (name: string) => ({ en: `Delete ${name}`, zh: `删除 ${name}` }),
  line: (line: number, file?: string) => ({
    en: file ? `${file}:${line}` : `Line ${line}`,
    zh: file ? `${file}:${line}` : `第 ${line} 行`,
  }),
  showMore: (count: number) => ({ en: `Show ${count} more`, zh: `显示其余 ${count} 条` }),
  importCount: (count: number, drops: number) => ({
    en: [
      count > 0 || drops === 0 ? `Import ${countOf(count, 'table')}` : '',
      drops > 0 ? `${count > 0 ? 'delete' : 'Delete'} ${countOf(drops, 'table')}` : '',
    ]
      .filter(Boolean)
      .join(', '),
    zh: [count > 0 || drops === 0 ? `导入 ${count} 张表` : '', drops > 0 ? `删除 ${drops} 张表` : '']
      .filter(Boolean)
      .join('，'),
  }),
  imported: (added: number, changed: number, deleted: number) => ({
    en: `Imported: ${added} new, ${changed} changed${deleted > 0 ? `, ${deleted} deleted` : ''}.`,
    zh: `导入完成：新建 ${added} 张，更新 ${changed} 张${deleted > 0 ? `，删除 ${deleted} 张` : ''}。`,
  }),
  allTables: (count: number) => ({ en: `All ${countOf(count, 'table')}`, zh: `全部 ${count} 张表` }),
  selectedTables: (count: number) => ({ en: `${count} selected`, zh: `已选的 ${count} 张` }),
  script: { en: 'Exported text', zh: '导出内容' },
  findings: { en: 'What this format loses or refuses', zh: '该格式会丢失或拒绝的内容' },
  noPreview: { en: 'This format has no preview', zh: '该格式无法预览' },
  copy: { en: 'Copy', zh: '复制' },
  copied: { en: 'Copied.', zh: '已复制。' },
  save: { en: 'Save…', zh: '保存…' },
  deleted: { en: 'Deleted', zh: '删除' },
  documents: { en: 'Other objects', zh: '其他对象' },
} satisfies Catalogue;
