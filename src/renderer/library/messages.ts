import type { Catalogue, Text } from '#shared/text.ts';

export const m = {
  name: { en: 'Name', zh: '名称' },
  create: { en: 'Create', zh: '创建' },
  rename: { en: 'Rename', zh: '重命名' },
  duplicate: { en: 'Duplicate', zh: '创建副本' },
  delete: { en: 'Delete', zh: '删除' },
  restore: { en: 'Restore', zh: '恢复' },
  actOn: (action: Text, name: string) => ({ en: `${action.en} ${name}`, zh: `${action.zh} ${name}` }),
  diagramTaken: (name: string) => ({
    en: `There is already a diagram named ${name}.`,
    zh: `已有名为 ${name} 的关系图。`,
  }),
  runnableTaken: (name: string) => ({
    en: `A job, transformation or mapping is already named ${name}.`,
    zh: `已有名为 ${name} 的作业、转换或映射。`,
  }),
  deletedDiagram: (name: string) => ({
    en: `Deleted the diagram ${name}. Its tables are still in the model.`,
    zh: `已删除关系图 ${name}，其中的表仍保留在模型中。`,
  }),
  deletedJob: (name: string) => ({ en: `Deleted ${name}.`, zh: `已删除 ${name}。` }),
  deletedMapping: (name: string) => ({
    en: `Deleted ${name}. Its foreign tables stay in the database.`,
    zh: `已删除 ${name}，数据库中的外部表仍会保留。`,
  }),
} satisfies Catalogue;
