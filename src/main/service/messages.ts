import type { Catalogue } from '#shared/text.ts';

export const m = {
  noProject: { en: 'No project is open. Create or open one first.', zh: '尚未打开项目。请先新建或打开一个项目。' },
  longEdit: { en: 'Saving a large change…', zh: '正在保存大量修改…' },
  badRequest: (method: string) => ({ en: `The request for ${method} is not valid.`, zh: `${method} 的请求无效。` }),
} satisfies Catalogue;
