import { manyTokens, refuseEndlessList } from '../../sql/column-list.ts';
import { Cursor } from '../../sql/cursor.ts';
import { Scanner, type Token } from '../../sql/tokenizer.ts';
import { fmlLexis } from './lexical.ts';
import { kindWords, objectWords, varietyWords } from './syntax.ts';

const objects = new Set([
  ...kindWords,
  ...objectWords,
  ...varietyWords,
  'TABLE',
  'INDEX',
  'OR',
  'BATCH',
  'MATERIALIZED',
]);
const definingVerbs = new Set(['CREATE', 'ALTER', 'DROP']);

export const verbs = new Set([
  ...definingVerbs,
  ...'REF INSERT IMPORT CALL SHOW DESC DESCRIBE USE SELECT TRUNCATE DELETE EXPORT RENDER MOVE'.split(' '),
]);

/** After these, a verb is a name or goes on with the statement. */
const continuing = new Set('TABLE EXISTS TO REFERENCES LIKE COLUMN CONSTRAINT AFTER ON AS SHOW . , : > - ='.split(' '));

/** The semicolon is optional, so a statement also ends where the next one plainly begins. */
export function* statementsOf(text: string): Generator<Cursor> {
  const scanner = new Scanner(text, fmlLexis);
  let tokens: Token[] = [];
  let depth = 0;

  function begins(token: Token, following: Token): boolean {
    const previous = tokens.at(-1);
    if (!previous || !verbs.has(token.key)) return false;
    const startsLine = text.slice(previous.end, token.start).includes('\n');
    // Even inside brackets, so that one left open costs a single statement.
    if (depth > 0) return startsLine && token.key === 'CREATE' && objects.has(following.key);
    if (continuing.has(previous.key)) return false;
    if (definingVerbs.has(token.key)) return objects.has(following.key) || (startsLine && token.key === 'CREATE');
    return startsLine || previous.key === ')';
  }

  for (let token = scanner.next(), following; token.kind !== 'end'; token = following) {
    following = scanner.next();
    if (token.key === ';' || begins(token, following)) {
      if (tokens.length > 0) yield new Cursor(text, tokens);
      [tokens, depth] = [[], 0];
    }
    if (token.key !== ';') tokens.push(token);
    if (tokens.length === manyTokens) refuseEndlessList(tokens, text);
    if (token.kind === 'symbol') depth += Number(token.key === '(') - Number(token.key === ')');
  }
  if (tokens.length > 0) yield new Cursor(text, tokens);
}
