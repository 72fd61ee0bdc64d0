import { FormworkError, messageOf } from '#shared/errors.ts';
import { connectionLost, StatementError } from '../../failures.ts';
import { connectTimeoutMs } from '../../session.ts';
import { Turns } from '../../turns.ts';
import { m } from '../messages.ts';
import type { HiveSettings } from '../settings.ts';
import { connectionError, type Channel } from './channel.ts';
import { encodeCall } from './codec.ts';
import { openHttpChannel } from './http-channel.ts';
import { statusCode, type Methods, type Status } from './protocol.ts';
import { openSocketChannel } from './socket-channel.ts';

/** A long statement is polled, so only compiling one or fetching a page can keep the server silent. */
const silenceMinutes = 15;
/** Opening a session creates folders on HDFS, and may start a Tez application. */
const firstAnswerMs = 4 * connectTimeoutMs;

const lockFailure = /Locks on the underlying objects cannot be acquired|Lock acquisition for .* timed out/i;

/** The server's message, without the Java class names before it and the stack trace after it. */
export function refusal(message: string): StatementError {
  const detail = message
    .replace(/\n\s+at [^]*/, '')
    .replace(/^[\w.]+HiveSQLException: (Error running query: )?/, '')
    .replace(/\borg\.apache\.spark\.[\w.]+Exception: /, '')
    .replace(/^(\[[\w.]+\] )\1/, '$1')
    .trim();
  return new StatementError(detail, undefined, { waitedForLock: lockFailure.test(detail) });
}

/**
 * One logged-in line to a server, over hive-driver's service and our own channels:
 * its channels do not verify certificates, and leave calls waiting for ever when a socket drops.
 */
export class Link {
  readonly settings: HiveSettings;
  readonly #lifetime = new AbortController();
  #channel?: Channel;
  #answered = false;
  readonly #turns = new Turns();

  constructor(settings: HiveSettings) {
    this.settings = settings;
  }

  /** Calls run in turn. The first one connects. */
  async call<Name extends keyof Methods>(method: Name, fields: Methods[Name][0]): Promise<Methods[Name][1]> {
    const turn = this.#turns.run(() => this.#exchange(method, fields));
    const response = (await turn) as Methods[Name][1] & { status: Status };
    const { status } = response;
    if (status.statusCode !== statusCode.error && status.statusCode !== statusCode.invalidHandle) return response;
    const message = status.errorMessage ?? status.infoMessages?.[0] ?? '';
    if (/Invalid SessionHandle/.test(message)) throw this.close(this.#lost(message));
    throw refusal(message);
  }

  /** Waiting and later calls fail with the first reason given, which is returned. */
  close(reason: Error = this.#lost()): Error {
    this.#lifetime.abort(reason);
    return this.#lifetime.signal.reason as Error;
  }

  #lost(cause: unknown = 'The session is closed'): FormworkError {
    return connectionLost(this.settings.target, cause);
  }

  async #within<Result>(limitMs: number, work: Promise<Result>): Promise<Result> {
    const { address } = this.settings;
    const giveUp = (): void => {
      if (this.#answered) this.close(new FormworkError('connection-lost', m.silent(address, silenceMinutes)));
      else this.close(new FormworkError('connect-timeout', m.noAnswer(address, limitMs / 1000)));
    };
    const timer = setTimeout(giveUp, limitMs);
    return work.finally(() => clearTimeout(timer));
  }

  async #exchange(method: string, fields: object): Promise<unknown> {
    const { settings } = this;
    const { signal } = this.#lifetime;
    signal.throwIfAborted();
    const { request, decode } = encodeCall(method, fields);
    try {
      const open = settings.httpPath ? openHttpChannel : openSocketChannel;
      this.#channel ??= await this.#within(connectTimeoutMs, open(settings, signal));
      const limitMs = this.#answered ? silenceMinutes * 60_000 : firstAnswerMs;
      const response = decode(await this.#within(limitMs, this.#channel.exchange(request)));
      this.#answered = true;
      return response;
    } catch (error) {
      if ((error as Error).name === 'TApplicationException') throw refusal(messageOf(error));
      const lost = this.#answered && !(error instanceof FormworkError);
      throw this.close(lost ? this.#lost(error) : connectionError(error, settings));
    }
  }
}
