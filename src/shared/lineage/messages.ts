import type { Catalogue } from '../text.ts';

export const m = {
  tooDeep: (limit: number) => ({
    en: `The query has brackets nested more than ${limit} deep. Move its inner parts into WITH clauses.`,
    zh: `查询的括号嵌套超过 ${limit} 层。请把内层部分改写为 WITH 子句。`,
  }),
} satisfies Catalogue;
