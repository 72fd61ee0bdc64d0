import type { Catalogue } from '#shared/text.ts';

export const m = {
  zoom: { en: 'Zoom', zh: '缩放' },
  zoomIn: { en: 'Zoom in', zh: '放大' },
  zoomOut: { en: 'Zoom out', zh: '缩小' },
  actualSize: { en: 'Zoom to 100%', zh: '缩放至 100%' },
  fit: { en: 'Fit to window', zh: '适应窗口' },
  minimap: { en: 'Minimap', zh: '缩略图' },
  connector: (name: string) => ({ en: `Connector of ${name}`, zh: `${name} 的连接点` }),
} satisfies Catalogue;
