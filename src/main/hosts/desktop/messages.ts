import type { Catalogue } from '#shared/text.ts';

export const m = {
  file: { en: '&File', zh: '文件(&F)' },
  edit: { en: '&Edit', zh: '编辑(&E)' },
  view: { en: '&View', zh: '视图(&V)' },
  model: { en: '&Model', zh: '模型(&M)' },
  help: { en: '&Help', zh: '帮助(&H)' },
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
} satisfies Catalogue;
