import { countOf, type Catalogue } from '#shared/text.ts';

export const m = {
  model: { en: 'Model', zh: '模型' },
  tables: { en: 'Tables', zh: '表' },
  filter: { en: 'Filter tables', zh: '筛选表' },
  viewOptions: { en: 'View options', zh: '视图选项' },
  byFolder: { en: 'Group by folder', zh: '按文件夹分组' },
  byKind: { en: 'Group by kind', zh: '按表类型分组' },
  byLayer: { en: 'Group by layer', zh: '按数据分层分组' },
  byDomain: { en: 'Group by domain', zh: '按数据域分组' },
  useName: (name: string) => ({ en: `Use ${name}`, zh: `使用 ${name}` }),
  bySchema: { en: 'Group by schema', zh: '按 Schema 分组' },
  showDisplayNames: { en: 'Show display names', zh: '显示中文名' },
  onlyUnsubmitted: { en: 'Only tables not submitted', zh: '仅显示未提交的表' },
  expandAll: { en: 'Expand all', zh: '全部展开' },
  collapseAll: { en: 'Collapse all', zh: '全部折叠' },
  noSchema: { en: 'No schema', zh: '无 Schema' },
  noTables: { en: 'No tables yet', zh: '还没有表' },
  noTablesHint: { en: 'Press + above to design the first.', zh: '点击上方的 + 新建第一张表。' },
  noMatches: { en: 'No table matches', zh: '没有匹配的表' },
  clearFilter: { en: 'Clear the filter', zh: '清除筛选' },
  reveal: { en: 'Show in the sidebar', zh: '在侧边栏中定位' },
  findTable: { en: 'Filter the sidebar', zh: '筛选侧边栏' },
  open: { en: 'Open', zh: '打开' },
  selectTables: { en: 'Select its tables', zh: '选中其中的表' },

  newTable: { en: 'New table', zh: '新建表' },
  newTableCommand: { en: 'New table…', zh: '新建表…' },
  create: { en: 'Create', zh: '创建' },
  kind: { en: 'Kind', zh: '表类型' },
  name: { en: 'Name', zh: '名称' },
  displayName: { en: 'Display name', zh: '中文名' },
  schema: { en: 'Schema', zh: 'Schema' },
  optional: { en: 'Optional', zh: '可选' },
  folder: { en: 'Folder', zh: '文件夹' },
  topLevel: { en: 'No folder', zh: '根目录' },
  description: { en: 'Description', zh: '描述' },
  mirrorNameHint: {
    en: 'Letters, digits and underscores; at most 64.',
    zh: '仅限字母、数字和下划线，最多 64 个字符。',
  },
  source: { en: 'Data as it arrives from a business system (ODS).', zh: '从业务系统原样同步的数据（ODS）。' },
  dimension: {
    en: 'The things that facts describe, such as customers (DIM).',
    zh: '事实所描述的对象，例如客户（DIM）。',
  },
  fact: { en: 'One row for each business event, such as an order (DWD).', zh: '每个业务事件一行，例如订单（DWD）。' },
  aggregate: { en: 'Facts summed by period and dimension (DWS).', zh: '按周期和维度汇总的事实（DWS）。' },
  application: { en: 'Shaped for one report or application (ADS).', zh: '面向具体报表或应用的数据（ADS）。' },
  streaming: {
    en: 'A Flink table over a stream, such as a Kafka topic.',
    zh: '基于数据流（例如 Kafka 主题）的 Flink 表。',
  },
  mirror: {
    en: 'One logical table over a streaming and an offline table.',
    zh: '同时对应一张实时表和一张离线表的逻辑表。',
  },
  tableTaken: (name: string) => ({
    en: `There is already a table named ${name} in that workspace.`,
    zh: `该工作空间中已有名为 ${name} 的表。`,
  }),
  created: (name: string) => ({ en: `Create ${name}`, zh: `创建 ${name}` }),

  rename: { en: 'Rename', zh: '重命名' },
  renameCommand: { en: 'Rename…', zh: '重命名…' },
  renameTable: { en: 'Rename table…', zh: '重命名表…' },
  renaming: (name: string) => ({ en: `Rename ${name}`, zh: `重命名 ${name}` }),
  renameHint: {
    en: 'Publishing renames the live table and keeps its rows.',
    zh: '发布时会重命名线上的表，并保留其数据。',
  },
  duplicate: { en: 'Duplicate', zh: '创建副本' },
  duplicateTable: { en: 'Duplicate table', zh: '创建表的副本' },
  duplicating: (names: string[]) => about(names, 'Duplicate', '复制'),
  copyName: { en: 'Copy name', zh: '复制名称' },
  copyTableName: { en: 'Copy table name', zh: '复制表名' },
  move: { en: 'Move', zh: '移动' },
  moveTo: { en: 'Move to…', zh: '移动到…' },
  moveTable: { en: 'Move table to a folder…', zh: '将表移动到文件夹…' },
  moving: (names: string[]) => about(names, 'Move', '移动'),
  delete: { en: 'Delete', zh: '删除' },
  deleteCommand: { en: 'Delete…', zh: '删除…' },
  deleteTable: { en: 'Delete table…', zh: '删除表…' },
  deleting: (names: string[]) => about(names, 'Delete', '删除'),
  deleted: (names: string[]) => about(names, 'Deleted', '已删除'),
  deleteHint: {
    en: 'Only the model changes: nothing is dropped from any database, and you can undo it.',
    zh: '只会修改模型：不会删除任何数据库中的表，且可以撤销。',
  },
  dependents: {
    en: 'These depend on it. Their foreign keys are removed; mirrors and queries will need mending.',
    zh: '以下对象依赖于它。相关外键将一并删除；镜像表和查询需要另行修改。',
  },

  newFolder: { en: 'New folder', zh: '新建文件夹' },
  newFolderCommand: { en: 'New folder…', zh: '新建文件夹…' },
  folderTaken: (name: string) => ({
    en: `There is already a folder named ${name} there.`,
    zh: `该位置已有名为 ${name} 的文件夹。`,
  }),
  removeFolder: { en: 'Delete folder', zh: '删除文件夹' },
  folderRemoved: (name: string) => ({
    en: `Deleted the folder ${name}. What it held has moved up a level.`,
    zh: `已删除文件夹 ${name}，其中的内容已移至上一级。`,
  }),

  newWorkspace: { en: 'New workspace', zh: '新建工作空间' },
  newWorkspaceCommand: { en: 'New workspace…', zh: '新建工作空间…' },
  workspaceSettings: { en: 'Workspace settings', zh: '工作空间设置' },
  workspaceSettingsCommand: { en: 'Workspace settings…', zh: '工作空间设置…' },
  workspaceHint: {
    en: 'A workspace is a group of tables with its own folders and mode.',
    zh: '工作空间是一组表，有各自的文件夹和模式。',
  },
  workspaceTaken: (name: string) => ({
    en: `There is already a workspace named ${name}.`,
    zh: `已有名为 ${name} 的工作空间。`,
  }),
  changing: (name: string) => ({ en: `Change ${name}`, zh: `修改 ${name}` }),
  save: { en: 'Save', zh: '保存' },
  deleteWorkspace: { en: 'Delete workspace', zh: '删除工作空间' },
  devProd: { en: 'Dev-Prod', zh: '开发-生产' },

  sidebarKeys: { en: 'In the sidebar', zh: '在侧边栏中' },
  keyFold: { en: 'Collapse, expand', zh: '折叠、展开' },
  keyExtend: { en: 'Extend the selection', zh: '扩大选择范围' },
  keyToggle: { en: 'Select or deselect', zh: '选中或取消选中' },
  keyAll: { en: 'Select all', zh: '全选' },
  keyMenu: { en: 'Open the menu', zh: '打开菜单' },
  exportFolder: { en: 'Export…', zh: '导出…' },
} satisfies Catalogue;

function about(names: string[], verb: string, chineseVerb: string): { en: string; zh: string } {
  return names.length === 1
    ? { en: `${verb} ${names[0]}`, zh: `${chineseVerb} ${names[0]}` }
    : { en: `${verb} ${countOf(names.length, 'table')}`, zh: `${chineseVerb} ${names.length} 张表` };
}
