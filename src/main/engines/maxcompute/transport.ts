import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { messageOf } from '#shared/errors.ts';

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

export interface HttpReply {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
}

export interface Timeouts {
  connectMs: number;
  readMs: number;
}

/** A request that got no answer. Unless `sent`, the server cannot have acted on it. */
export class NoAnswer extends Error {
  readonly sent: boolean;
  readonly code: string;

  constructor(cause: unknown, sent: boolean) {
    super(messageOf(cause), { cause });
    this.sent = sent;
    this.code = (cause as NodeJS.ErrnoException).code ?? '';
  }
}

/** Built on `node:http` because `fetch` takes no certificate authority and hides whether a request was sent. */
export class Transport {
  readonly #client: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #timeouts: Timeouts;

  constructor(secure: boolean, ca: string | undefined, timeouts: Timeouts) {
    this.#client = secure ? https : http;
    this.#agent = new this.#client.Agent({ keepAlive: true, ca, rejectUnauthorized: true });
    this.#timeouts = timeouts;
  }

  send({ method, url, headers, body, signal }: HttpRequest): Promise<HttpReply> {
    return new Promise((resolve, reject) => {
      let sent = false;
      const fail = (error: unknown): void => reject(new NoAnswer(error, sent));
      // A POST is never repeated, so it must not meet a kept connection that the server has just closed.
      if (method === 'POST') for (const socket of Object.values(this.#agent.freeSockets).flat()) socket?.destroy();

      const request = this.#client.request(url, {
        method,
        headers,
        signal,
        agent: this.#agent,
        timeout: this.#timeouts.connectMs,
      });
      const connected = (): void => {
        sent = true;
        request.setTimeout(this.#timeouts.readMs);
      };
      request.on('socket', (socket) => {
        if (request.reusedSocket) connected();
        else socket.once(url.protocol === 'https:' ? 'secureConnect' : 'connect', connected);
      });
      request.on('timeout', () => request.destroy(Object.assign(new Error('Timed out'), { code: 'ETIMEDOUT' })));
      request.on('error', fail);
      request.on('response', (response) => {
        const { statusCode: status = 0, headers } = response;
        text(response).then((body) => resolve({ status, headers, body }), fail);
      });
      request.end(body);
    });
  }

  close(): void {
    this.#agent.destroy();
  }
}
