import type { Catalogue } from '../text.ts';

export const m = {
  notOffline: (table: string) => ({
    en: `${table} is a streaming or mirror table, which takes no part in foreign keys. Join two offline tables.`,
    zh: `${table} 是实时表或镜像表，不能参与外键。请连接两张离线表。`,
  }),
  incomplete: { en: 'Choose both columns of every pair.', zh: '请为每一对选择两侧的列。' },
  repeated: { en: 'A column is used twice. Remove one of its pairs.', zh: '有一列被使用了两次，请删除其中一对。' },
  circular: { en: 'A column cannot refer to itself.', zh: '列不能引用它自己。' },
  duplicate: (table: string) => ({
    en: `${table} already has this foreign key.`,
    zh: `${table} 已经有这个外键。`,
  }),
  notUnique: (table: string) => ({
    en: `These columns are not a primary or unique key of ${table}, so most engines will refuse the foreign key.`,
    zh: `这些列不是 ${table} 的主键或唯一键，多数引擎会拒绝该外键。`,
  }),
  typesDiffer: (column: string, type: string, referenced: string, referencedType: string) => ({
    en: `${column} is ${type}, but ${referenced} is ${referencedType}. Give them the same type.`,
    zh: `${column} 的类型是 ${type}，而 ${referenced} 是 ${referencedType}。请统一类型。`,
  }),
  cannotBeNull: (column: string) => ({
    en: `${column} is NOT NULL, so it cannot be set to null. Choose another action.`,
    zh: `${column} 不允许为空，无法置为 NULL。请选择其他动作。`,
  }),
} satisfies Catalogue;
