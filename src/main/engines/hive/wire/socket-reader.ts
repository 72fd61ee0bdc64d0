import type { Socket } from 'node:net';

/** Reads a socket by length or by message, however its bytes were split on the way. */
export class SocketReader {
  readonly #source: AsyncIterator<Buffer>;
  #chunks: Buffer[] = [];
  #length = 0;

  constructor(socket: Socket) {
    this.#source = socket[Symbol.asyncIterator]();
  }

  async take(length: number): Promise<Buffer> {
    while (this.#length < length) await this.#receive();
    const bytes = this.#joined();
    this.#chunks = [bytes.subarray(length)];
    this.#length -= length;
    return bytes.subarray(0, length);
  }

  /** A Thrift reply ends with a stop byte, so only then is it worth testing. */
  async takeMessage(isWhole: (bytes: Buffer) => boolean): Promise<Buffer> {
    for (;;) {
      const chunk = await this.#receive();
      const mayEnd = chunk.at(-1) === 0 || this.#length === chunk.length;
      if (mayEnd && isWhole(this.#joined())) return this.take(this.#length);
    }
  }

  #joined(): Buffer {
    const bytes = Buffer.concat(this.#chunks);
    this.#chunks = [bytes];
    return bytes;
  }

  async #receive(): Promise<Buffer> {
    const { done, value } = await this.#source.next();
    if (done) throw new Error('The server closed the connection');
    this.#chunks.push(value);
    this.#length += value.length;
    return value;
  }
}
