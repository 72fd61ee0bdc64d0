import { fileURLToPath } from 'node:url';
import { utilityProcess, type UtilityProcess } from 'electron';
import type { ErrorData } from '#shared/errors.ts';
import type { Reply } from '#shared/rpc/protocol.ts';
import { workerUrl } from '../../workers.ts';

export type BackendOrder =
  | { type: 'request'; request: unknown }
  | { type: 'open'; path: string }
  /** The page was reloaded and numbers its calls afresh, so answers to the old one are dropped. */
  | { type: 'newPage' }
  | { type: 'quit' };

export type BackendMessage = { reply: Reply } | { failure: ErrorData } | { projectPath: string | undefined };

export interface BackendListener {
  onReply(reply: Reply): void;
  onFailure(error: ErrorData): void;
  onProject(path: string | undefined): void;
}

const quitPatienceMs = 15_000;
const restartDelayMs = 500;

/** The service in a process of its own, so that no work stalls the window. It is restarted if it dies. */
export class Backend {
  readonly #listener: BackendListener;
  #child?: UtilityProcess;
  #projectPath?: string;
  #quitting = false;

  constructor(listener: BackendListener) {
    this.#listener = listener;
    this.#start();
  }

  send(order: BackendOrder): void {
    if (this.#child) this.#child.postMessage(order);
    else this.#listener.onReply({ type: 'lost' });
  }

  async quit(): Promise<void> {
    this.#quitting = true;
    const child = this.#child;
    if (!child) return;
    const timer = setTimeout(() => child.kill(), quitPatienceMs);
    this.send({ type: 'quit' });
    await new Promise((resolve) => child.once('exit', resolve));
    clearTimeout(timer);
  }

  #start(): void {
    const child = utilityProcess.fork(fileURLToPath(workerUrl(import.meta.url, 'backend')), [], {
      serviceName: 'Formwork',
    });
    this.#child = child;
    child.on('message', (message: BackendMessage) => {
      if ('reply' in message) return this.#listener.onReply(message.reply);
      if ('failure' in message) return this.#listener.onFailure(message.failure);
      this.#projectPath = message.projectPath;
      this.#listener.onProject(message.projectPath);
    });
    child.on('exit', () => {
      this.#child = undefined;
      if (this.#quitting) return;
      this.#listener.onReply({ type: 'lost' });
      setTimeout(() => this.#start(), restartDelayMs);
    });
    if (this.#projectPath) this.send({ type: 'open', path: this.#projectPath });
  }
}
