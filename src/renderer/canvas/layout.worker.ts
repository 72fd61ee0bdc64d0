import { layOut, type LayoutRequest } from '#shared/diagram/layout.ts';

self.onmessage = ({ data }: MessageEvent<LayoutRequest>) => self.postMessage(layOut(data));
