import { FormworkError } from '../errors.ts';
import { limits } from '../limits.ts';
import type { SourceFile } from './format.ts';
import { m } from './messages.ts';

export function refuseLargeFile(name: string, size: number): void {
  if (size > limits.fileBytes) throw new FormworkError('limit', m.fileTooLarge(name));
}

export function sourceFile(name: string, bytes: Uint8Array, encoding = 'utf-8'): SourceFile {
  refuseLargeFile(name, bytes.length);
  function text(): string {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch (error) {
      if (error instanceof RangeError) throw new FormworkError('unknown-encoding', m.unknownEncoding(encoding));
      throw error instanceof TypeError ? new FormworkError('wrong-encoding', m.wrongEncoding(name, encoding)) : error;
    }
  }
  return { name, bytes, text };
}
