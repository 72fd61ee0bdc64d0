import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** A seeded source of choices. */
export function dice(seed) {
  let state = seed >>> 0;
  function below(count) {
    state = (state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % count;
  }
  return { below, pick: (items) => items[below(items.length)] };
}

const oddWords = [
  ...'( ) [ ] { } < > , . ; : = - * / \\ \' " ` # @ $ ? | & % ~ （ ） ， ； “ 😀'.split(' '),
  ...'\'\' "" `` -- /* */ $$ ${x} ]]> <![CDATA[ &amp; &#0; &#x110000; \\u0000 \\ud800'.split(' '),
  ...'__proto__ constructor toString hasOwnProperty length null NULL undefined true'.split(' '),
  ..."'__proto__' `__proto__` \"constructor\" 'toString'".split(' '),
  ...'0 -1 1.5 1e400 2147483648 99999999999999999999 0x10 NaN'.split(' '),
  ...['', ' ', '\n', '\r', '\t', '\0', '\ufeff', '\u00a0', '\u2028', 'İ'],
];

export const piecesOf = (text) => text.match(/[\p{L}\p{N}_]+|\s+|[^]/gu) ?? [];

function mutatePieces(pieces, odd, { below, pick }) {
  const [at, from, span] = [below(pieces.length + 1), below(pieces.length + 1), 1 + below(pick([2, 6, 30]))];
  const isWord = (piece) => /^\w/.test(piece);
  const wordAt = pieces.findIndex((piece, index) => index >= at && isWord(piece));
  const otherWord = pieces.find((piece, index) => index >= from && isWord(piece)) ?? '';
  const word = pick(odd);
  return pick([
    () => pieces.toSpliced(at, span),
    () => pieces.toSpliced(at, 0, word),
    () => pieces.toSpliced(wordAt, 1, word),
    () => pieces.toSpliced(wordAt, 1, otherWord),
    () => pieces.toSpliced(wordAt, 1, otherWord),
    () => pieces.map((piece) => (piece === pieces[wordAt] ? word : piece)),
    () => pieces.map((piece) => (piece === pieces[wordAt] ? otherWord : piece)),
    () => pieces.toSpliced(at, 0, ...pieces.slice(from, from + span)),
    () => pieces.toSpliced(at, 0, ...pieces.slice(at, at + span)),
    () => (below(3) ? pieces.toSpliced(at, 1) : pieces.slice(0, at)),
  ])();
}

export function mutateText(text, random) {
  let pieces = piecesOf(text);
  for (let left = 1 + random.below(3); left > 0; left--) pieces = mutatePieces(pieces, oddWords, random);
  return pieces.join('');
}

/** Mostly keeps the XML well formed, so that the reader behind the parser is reached. */
export function mutateXml(xml, random) {
  const { below, pick } = random;
  const parts = [
    ...xml.matchAll(pick([/(?<=>)[^<>]*(?=<\/)|(?<==")[^"]*(?=")/g, /<([\w:.]+)[^<>]*(\/>|>[^<>]*<\/\1>)/g])),
  ];
  if (parts.length === 0 || below(6) === 0) return mutateText(xml, random);
  const { 0: old, index } = pick(parts);
  const odd = old.startsWith('<') ? old + old : pick(oddWords).replaceAll('<', '&lt;');
  const changed = xml.slice(0, index) + pick([odd, odd, pick(parts)[0], '']) + xml.slice(index + old.length);
  return below(2) ? mutateXml(changed, random) : changed;
}

function slotsOf(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [{ holder: value, key }, ...slotsOf(value[key])]);
}

/** Mostly keeps each value's kind, so that the file gets past its schema. */
export function mutateJson(text, random) {
  const { below, pick } = random;
  if (below(10) === 0) return mutateText(text, random);
  const root = JSON.parse(text);
  const slots = slotsOf(root);
  for (let left = 1 + below(3); left > 0; left--) {
    const { holder, key } = pick(slots);
    const old = holder[key];
    const peers = slots.filter((slot) => (below(2) ? slot.key === key : typeof slot.holder[slot.key] === typeof old));
    const peer = pick(peers) ?? { holder, key };
    const odd = { string: () => mutateText(old, random), number: () => pick([0, -1, 0.5, 2 ** 53, 1e300]) }[typeof old];
    const removes = below(5) === 0;
    if (removes && Array.isArray(holder)) holder.splice(Number(key), 1);
    else if (removes) delete holder[key];
    else if (below(2)) holder[key] = structuredClone(peer.holder[peer.key]);
    else holder[key] = odd?.() ?? (Array.isArray(old) ? pick([[], [...old, ...old]]) : pick([null, {}, true, '']));
  }
  return JSON.stringify(root);
}

export function mutateZip(bytes, random) {
  if (random.below(5) === 0) return bytes.with(bytes.length - 1 - random.below(600), random.below(256));
  const parts = unzipSync(bytes);
  const name = random.pick(Object.keys(parts).filter((name) => /\.(xml|rels|ktr|kjb)$/.test(name)));
  return zipSync({ ...parts, [name]: strToU8(mutateXml(strFromU8(parts[name]), random)) }, { level: 0 });
}

/** Repeats one stretch many times, as it is or with a number on one of its words, to reach deep and long input. */
export function pump(text, { below, pick }, times) {
  const pieces = piecesOf(text);
  const from = below(pieces.length);
  const lineEnd = pieces.findIndex((piece, at) => at > from && piece === pieces[from]);
  const to = below(2) && lineEnd > 0 && lineEnd < from + 40 ? lineEnd : from + 1 + below(4);
  const stretch = below(6) ? pieces.slice(from, to) : [pick(oddWords), pick(['', ' '])];
  const numbered = below(2) ? stretch.findIndex((piece) => /^\w/.test(piece)) : -1;
  const copies = Array.from({ length: times }, (_, copy) =>
    stretch.map((piece, at) => (at === numbered ? piece + copy : piece)).join(''),
  );
  const before = pieces.slice(0, from).join('');
  return { text: before + copies.join('') + pieces.slice(from).join(''), at: before.length, unit: copies[0] };
}
