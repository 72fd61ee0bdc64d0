import { contextBridge, ipcRenderer } from 'electron';
import type { DesktopBridge } from '#shared/desktop-bridge.ts';
import { channels } from './channels.ts';

const bridge: DesktopBridge = {
  send: (request) => ipcRenderer.send(channels.request, request),
  onReply: (listener) => void ipcRenderer.on(channels.reply, (_, reply) => listener(reply)),
  chooseProjectFile: (purpose) => ipcRenderer.invoke(channels.chooseProjectFile, purpose),
  setMenu: (language, commands) => ipcRenderer.send(channels.setMenu, { language, commands }),
  onMenuCommand: (listener) => void ipcRenderer.on(channels.menuCommand, (_, id) => listener(id)),
};

contextBridge.exposeInMainWorld('formwork', bridge);
