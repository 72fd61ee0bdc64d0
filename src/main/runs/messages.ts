import type { Catalogue, Text } from '#shared/text.ts';

export const m = {
  alreadyRunning: (name: string) => ({
    en: `${name} is already running. Wait for that run to end, or cancel it.`,
    zh: `${name} 正在运行。请等待其结束，或先取消。`,
  }),
  interrupted: {
    en: 'Formwork was closed during this run. The log shows how far it came.',
    zh: '运行期间 Formwork 已退出。日志记录了已完成的部分。',
  },
  noRecord: (id: number) => ({ en: `There is no run ${id}.`, zh: `没有编号为 ${id} 的运行记录。` }),
  nothingToRun: (name: string, known: string[]) => ({
    en: `There is no job or mapping called ${name}. ${known.length > 0 ? `The project has: ${known.join(', ')}.` : 'The project has none yet.'}`,
    zh: `没有名为 ${name} 的作业或映射。${known.length > 0 ? `项目中有：${known.join('、')}。` : '项目中还没有作业或映射。'}`,
  }),
  ambiguous: (name: string, ids: string[]) => ({
    en: `More than one job or mapping is called ${name}. Rename one, or give an id: ${ids.join(', ')}.`,
    zh: `有多个作业或映射名为 ${name}。请重命名，或改用 ID：${ids.join('、')}。`,
  }),
  about: (collection: 'job' | 'mapping', name: string, text: Text) => ({
    en: `${collection === 'job' ? 'Job' : 'Mapping'} ${name}: ${text.en}`,
    zh: `${collection === 'job' ? '作业' : '映射'} ${name}：${text.zh}`,
  }),
  holdsSecret: {
    en: 'A password or key is written out in it, so the project file holds it. Use a ${PARAMETER}, and give its value when you run it.',
    zh: '其中直接写有密码或密钥，项目文件会将其保存。请改用 ${参数}，并在运行时提供它的值。',
  },
} satisfies Catalogue;
