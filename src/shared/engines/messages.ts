import type { Catalogue } from '../text.ts';

export const m = {
  badUrl: {
    en: 'The URL cannot be read. Write it as scheme://user:password@host:port/database, with %3F for a ? and %25 for a % in the password.',
    zh: '无法解析该 URL。请写成 scheme://user:password@host:port/database；密码中的 ? 写作 %3F，% 写作 %25。',
  },
  badScheme: (schemes: string[]) => ({
    en: `The URL must begin with one of ${schemes.join(', ')}`,
    zh: `URL 必须以 ${schemes.join('、')} 之一开头。`,
  }),
  badParameter: (scheme: string, known: string[]) => ({
    en: `The URL has a parameter that ${scheme}:// does not take. It takes ${known.join(', ')}.`,
    zh: `URL 中含有 ${scheme}:// 不支持的参数。支持的参数：${known.join('、')}。`,
  }),
  badChoice: (key: string, choices: string[]) => ({
    en: `In the URL, ${key} must be one of ${choices.join(', ')}.`,
    zh: `URL 中的 ${key} 必须是 ${choices.join('、')} 之一。`,
  }),
  badSchemaMap: {
    en: 'A schema map is the word keep, or pairs such as dwd=dwd_dev,dws=dws_dev.',
    zh: 'Schema 映射应为 keep，或形如 dwd=dwd_dev,dws=dws_dev 的对应关系。',
  },
  needsDatabase: (scheme: string) => ({
    en: `The URL names no database. Add it after the host: ${scheme}://host/database.`,
    zh: `URL 未指定数据库。请写在主机之后：${scheme}://host/database。`,
  }),
} satisfies Catalogue;
