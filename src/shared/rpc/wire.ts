import { decode, encode } from '@msgpack/msgpack';

/** MessagePack, because files travel as bytes. The depth fits the most deeply nested type. */
export function pack(message: unknown): Uint8Array<ArrayBuffer> {
  return encode(message, { ignoreUndefined: true, maxDepth: 512 }) as Uint8Array<ArrayBuffer>;
}

export const unpack: (bytes: ArrayBuffer | Uint8Array) => unknown = decode;
