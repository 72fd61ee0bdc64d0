// The stand-ins read SQL with code of their own, so that a fault in the product's reader cannot hide on both sides.

const common = String.raw`(?<number>\d+\.?\d*(?:e[+-]?\d+)?)|(?<word>[\p{L}_][\p{L}\p{N}_$]*)|(?<symbol>::|\$\d+|[^])`;
const blank = String.raw`(?<blank>\s+|--[^\n]*|/\*[^]*?\*/)`;
const escapes = { n: '\n', r: '\r', t: '\t', b: '\b', 0: '\0' };
const unescape = (body) => body.replace(/\\([^])/g, (_, letter) => escapes[letter] ?? letter);

export const maxComputeSyntax = {
  pattern: new RegExp(
    String.raw`${blank}|(?<text>'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*")|(?<name>\x60(?:[^\x60]|\x60\x60)*\x60)|${common}`,
    'giu',
  ),
  decode: (source) => unescape(source.slice(1, -1)),
};

export const postgresSyntax = {
  pattern: new RegExp(
    String.raw`${blank}|(?<text>E'(?:[^'\\]|\\[^]|'')*'|'(?:[^']|'')*'|\$(?<tag>[a-z_]*)\$[^]*?\$\k<tag>\$)|(?<name>"(?:[^"]|"")*")|${common}`,
    'giu',
  ),
  decode(source) {
    const body = source.slice(source.indexOf("'") + 1, -1).replaceAll("''", "'");
    return /^e/i.test(source) ? unescape(body) : body;
  },
};

/** What the engine would answer. */
export class Refused extends Error {}

export function refuseIf(condition, reason) {
  if (condition) throw new Refused(reason);
}

export class Unreadable extends Refused {}

function tokenize(sql, { pattern, decode }) {
  const tokens = [];
  let before = '';
  for (const { 0: source, groups } of sql.matchAll(pattern)) {
    const kind = ['blank', 'text', 'name', 'number', 'word', 'symbol'].find((key) => groups[key] !== undefined);
    if (kind === 'blank') {
      before += source;
      continue;
    }
    let value = source.toLowerCase();
    if (kind === 'text') value = decode(source);
    if (kind === 'name') value = source.slice(1, -1).replaceAll(source[0].repeat(2), source[0]);
    tokens.push({ kind, source, value, before });
    before = '';
  }
  return tokens;
}

/** Whether a token is this keyword or symbol, as opposed to a quoted name or text that spells it. */
export const is = (token, word) => token?.value === word && token.kind !== 'text' && token.kind !== 'name';

export class Reader {
  position = 0;

  constructor(tokens) {
    this.tokens = tokens;
  }

  static statements(sql, syntax) {
    return new Reader(tokenize(sql, syntax)).split(';');
  }

  get next() {
    return this.tokens[this.position];
  }

  get done() {
    return this.position >= this.tokens.length;
  }

  /** All of it as it was written, wherever the reader stands. */
  get source() {
    return this.tokens.map(({ before, source }, index) => (index ? before : '') + source).join('');
  }

  sees(phrase, at = this.position) {
    return phrase.split(' ').every((word, offset) => is(this.tokens[at + offset], word));
  }

  contains(phrase) {
    return this.tokens.some((_, at) => this.sees(phrase, at));
  }

  accept(phrase) {
    if (!this.sees(phrase)) return false;
    this.position += phrase.split(' ').length;
    return true;
  }

  expect(phrase) {
    if (!this.accept(phrase)) this.fail();
    return this;
  }

  end() {
    if (!this.done) this.fail();
  }

  fail() {
    throw new Unreadable(`syntax error at or near "${this.next?.source ?? 'the end'}"`);
  }

  take(...kinds) {
    if (this.done || (kinds.length && !kinds.includes(this.next.kind))) this.fail();
    return this.tokens[this.position++].value;
  }

  name() {
    return this.take('word', 'name');
  }

  text() {
    return this.take('text');
  }

  number() {
    return Number(this.take('number'));
  }

  /** A dotted name, as its parts. */
  path() {
    const parts = [this.name()];
    while (this.accept('.')) parts.push(this.name());
    return parts;
  }

  /** What lies before the first of some phrases outside parentheses, or before the end. */
  until(...phrases) {
    const start = this.position;
    for (let depth = 0; !this.done; this.position++) {
      if (depth === 0 && phrases.some((phrase) => this.sees(phrase))) break;
      if (is(this.next, '(') || is(this.next, '[')) depth++;
      if (is(this.next, ')') || is(this.next, ']')) depth--;
    }
    return new Reader(this.tokens.slice(start, this.position));
  }

  group() {
    const inner = this.expect('(').until(')');
    this.expect(')');
    return inner;
  }

  split(separator = ',') {
    const parts = [];
    do parts.push(this.until(separator));
    while (this.accept(separator));
    return parts.filter((part) => !part.done);
  }

  /** A list of names in parentheses. */
  names() {
    return this.group()
      .split()
      .map((part) => part.name());
  }

  /** `(key = value, …)` as an object. */
  settings() {
    const pairs = this.group().split();
    return Object.fromEntries(pairs.map((pair) => [pair.path().join('.'), pair.expect('=').take()]));
  }
}
