import type { Catalogue } from '#shared/text.ts';

export const m = {
  file: { en: '&File', zh: '文件(&F)' },
  edit: { en: '&Edit', zh: '编辑(&E)' },
  view: { en: '&View', zh: '视图(&V)' },
  model: { en: '&Model', zh: '模型(&M)' },
  help: { en: '&Help', zh: '帮助(&H)' },
  window: { en: 'Window', zh: '窗口' },
  openRecent: { en: 'Open recent', zh: '打开最近的项目' },
  quit: { en: 'Quit', zh: '退出' },
  cut: { en: 'Cut', zh: '剪切' },
  copy: { en: 'Copy', zh: '复制' },
  paste: { en: 'Paste', zh: '粘贴' },
  selectAll: { en: 'Select All', zh: '全选' },
  zoomIn: { en: 'Zoom In', zh: '放大' },
  zoomOut: { en: 'Zoom Out', zh: '缩小' },
  resetZoom: { en: 'Actual Size', zh: '实际大小' },
  togglefullscreen: { en: 'Full Screen', zh: '全屏' },
  about: { en: 'About Formwork', zh: '关于 Formwork' },
  projectFiles: { en: 'Formwork project', zh: 'Formwork 项目' },
  backendKeepsStopping: {
    en: 'Formwork’s backend stops as soon as it starts. Saved edits are safe. Start Formwork again, and reinstall it if this persists.',
    zh: 'Formwork 后台刚启动就停止了。已保存的修改不受影响。请重新启动 Formwork；如果问题持续，请重新安装。',
  },
} satisfies Catalogue;
