import type { Lexis } from '#shared/sql/lexis.ts';
import { Scanner, type Token } from '#shared/sql/tokenizer.ts';

export interface ScriptStatement {
  sql: string;
  line: number;
  /** Its first words, in upper case. */
  opening: string;
}

const openingWords = 4;

/** Splits at semicolons outside text, comments, brackets and `BEGIN ATOMIC`, or at what MySQL's `DELIMITER` names. */
export function splitScript(text: string, lexis: Lexis): ScriptStatement[] {
  const script = text.replace(/^\uFEFF/, '');
  const scanner = new Scanner(script, lexis);
  const statements: ScriptStatement[] = [];
  let [delimiter, from, line, counted, depth] = [';', 0, 1, 0, 0];
  let tokens: Token[] = [];
  let atomic = false;

  function finish(end: number, next: number): void {
    const [first] = tokens;
    if (first) {
      line += script.slice(counted, first.start).split(/\r\n?|\n/).length - 1;
      counted = first.start;
      const opening = tokens.slice(0, openingWords).map(({ key }) => key);
      statements.push({ sql: script.slice(from, end).trim(), line, opening: opening.join(' ') });
    }
    [tokens, depth, atomic] = [[], 0, false];
    scanner.position = from = next;
  }

  for (let token = scanner.next(); token.kind !== 'end'; token = scanner.next()) {
    const { key, start, end } = token;
    const delimiterAt =
      key && delimiter !== ';' ? script.slice(start, end + delimiter.length - 1).indexOf(delimiter) : -1;
    if (key === 'DELIMITER' && tokens.length === 0) {
      scanner.skipLine();
      delimiter = script.slice(end, scanner.position).trim() || ';';
      from = scanner.position;
    } else if (delimiterAt >= 0) finish(start + delimiterAt, start + delimiterAt + delimiter.length);
    else if (key === delimiter && depth <= 0) finish(start, end);
    else {
      if (token.kind === 'unclosed') scanner.position = script.length;
      const opensBody = key === 'ATOMIC' && tokens.at(-1)?.key === 'BEGIN';
      atomic ||= opensBody;
      if (key === '(' || opensBody || (atomic && key === 'CASE')) depth++;
      else if (key === ')' || (atomic && key === 'END')) depth--;
      tokens.push(token);
    }
  }
  finish(script.length, script.length);
  return statements;
}

/** The statement that begins a transaction which the script never ends. */
export function unfinishedTransaction(statements: ScriptStatement[]): ScriptStatement | undefined {
  const begins = /^(BEGIN(?! NOT)|START TRANSACTION)\b/;
  const ends = /^(COMMIT|END|ABORT|ROLLBACK(?!( \w+)? TO))\b/;
  const last = statements.findLast(({ opening }) => begins.test(opening) || ends.test(opening));
  return last && begins.test(last.opening) ? last : undefined;
}
