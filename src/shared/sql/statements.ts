import type { Lexis } from './lexis.ts';
import { Scanner, type Token } from './tokenizer.ts';

export interface Statement {
  start: number;
  end: number;
  /** Only the first few, where `wanted` turned the statement down. */
  tokens: Token[];
}

export interface SplitOptions {
  /** Given a statement's first word. Inserts can be most of a dump, and their tokens need not be kept. */
  wanted?: (firstKey: string) => boolean;
  /** Also ends a statement where a line plainly begins the next, for text that lacks a semicolon. */
  forgiving?: boolean;
}

const leadingTokens = 8;
const routines = new Set(['PROCEDURE', 'FUNCTION', 'TRIGGER', 'EVENT']);
const compoundEnds = new Set(['IF', 'LOOP', 'WHILE', 'REPEAT']);
const openers = new Map([
  ['CREATE', new Set(['TABLE', 'EXTERNAL', 'UNLOGGED', 'TEMPORARY', 'FOREIGN', 'VIEW', 'INDEX', 'UNIQUE', 'OR'])],
  ['ALTER', new Set(['TABLE'])],
  ['DROP', new Set(['TABLE'])],
  ['COMMENT', new Set(['ON'])],
]);

/** Follows `BEGIN … END` in a stored routine, whose inner semicolons end nothing. */
class RoutineBody {
  depth = 0;

  see(token: Token, previous: Token | undefined): void {
    if (token.key === 'END') this.depth--;
    else if (previous?.key === 'END') this.depth += Number(compoundEnds.has(token.key));
    else if (token.key === 'BEGIN' || token.key === 'CASE') this.depth++;
  }
}

class Splitter {
  readonly #scanner: Scanner;
  readonly #options: SplitOptions;
  #delimiter = ';';

  constructor(text: string, lexis: Lexis, options: SplitOptions) {
    this.#scanner = new Scanner(text, lexis);
    this.#options = options;
  }

  next(): Statement | undefined {
    const scanner = this.#scanner;
    for (;;) {
      const first = scanner.next();
      if (first.kind === 'end') return undefined;
      if (this.#delimiterIn(first) === first.start || first.key === ';') continue;
      if (first.key !== '\\' && first.key !== 'DELIMITER') return this.#statement(first);
      scanner.skipLine();
      if (first.key === '\\') return { start: first.start, end: scanner.position, tokens: [first] };
      this.#delimiter = scanner.text.slice(first.end, scanner.position).trim().split(/\s/)[0] || ';';
    }
  }

  /** Where the delimiter starts within the token, moving past it; or -1. `END$$` is a single word. */
  #delimiterIn({ kind, key, start, end }: Token): number {
    const delimiter = this.#delimiter;
    if (delimiter === ';') return key === ';' ? start : -1;
    if (kind === 'string' || kind === 'quoted') return -1;
    const offset = this.#scanner.text.slice(start, end + delimiter.length - 1).indexOf(delimiter);
    if (offset < 0) return -1;
    this.#scanner.position = start + offset + delimiter.length;
    return start + offset;
  }

  #statement(first: Token): Statement {
    const scanner = this.#scanner;
    const { wanted, forgiving } = this.#options;
    const keepsAll = wanted?.(first.key) ?? true;
    const tokens = [first];
    let body: RoutineBody | undefined;
    let [previous, endBefore, fromInput] = [first, first.start, false];
    for (;;) {
      const token = scanner.next();
      if (token.kind === 'end') break;
      const delimiterAt = body && body.depth > 0 && this.#delimiter === ';' ? -1 : this.#delimiterIn(token);
      if (delimiterAt > token.start) return { start: first.start, end: delimiterAt, tokens };
      if (delimiterAt >= 0) break;
      if (token.kind === 'word') {
        if (body) body.see(token, previous);
        else if (first.key === 'COPY' && token.key === 'STDIN') fromInput = true;
        else if (first.key === 'CREATE' && tokens.length <= leadingTokens && this.#opensRoutine(token, tokens))
          body = new RoutineBody();
        else if (forgiving && previous !== first && openers.get(previous.key)?.has(token.key)) {
          if (scanner.text.slice(endBefore, previous.start).includes('\n')) {
            scanner.position = previous.start;
            return {
              start: first.start,
              end: endBefore,
              tokens: tokens.at(-1) === previous ? tokens.slice(0, -1) : tokens,
            };
          }
        }
      }
      if (keepsAll || tokens.length < leadingTokens) tokens.push(token);
      endBefore = previous.end;
      previous = token;
    }
    if (fromInput) this.#skipCopyData();
    return { start: first.start, end: previous.end, tokens };
  }

  #opensRoutine(token: Token, earlier: Token[]): boolean {
    return (
      routines.has(token.key) && !earlier.some(({ key }) => ['TABLE', 'VIEW', 'INDEX', 'TYPE', 'DOMAIN'].includes(key))
    );
  }

  #skipCopyData(): void {
    const scanner = this.#scanner;
    const end = scanner.text.indexOf('\n\\.', scanner.position);
    if (end >= 0) scanner.position = end + 3;
  }
}

/** Knows `DELIMITER`, routine bodies, psql's backslash commands and the data that follows `COPY`. */
export function* statementsOf(text: string, lexis: Lexis, options: SplitOptions = {}): Generator<Statement> {
  const splitter = new Splitter(text, lexis, options);
  for (let statement = splitter.next(); statement; statement = splitter.next()) yield statement;
}

/** The text of each statement, without its delimiter. */
export function splitScript(text: string, lexis: Lexis): string[] {
  return [...statementsOf(text, lexis, { wanted: () => false })].map(({ start, end }) => text.slice(start, end));
}
