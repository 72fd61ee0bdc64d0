import type { Options } from '../model/table.ts';

const secretWord =
  'pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|(?:access|secret|private|api)[-_.]?(?:key|id)|account[-_.]?key';
const secretKey = new RegExp(
  `(?:${secretWord})(?:[-_.]?(?:id|key|secret))?$|jaas|user[-_.]?info$|authorization$|account\\.key\\.|keystore\\.key$|(?:^|[-_.])[as]k$`,
  'i',
);
const secretParameter = new RegExp(`((?:${secretWord}|sig|signature)=)(?:"[^"]*"|'[^']*'|[^&;\\s]+)`, 'gi');
const addressPassword = /(:\/\/[^/:@\s]{0,256}:)(?!\d+[/?;,])\S{0,256}(?=@)/g;
const placeholder = /^\$\{[^}]*\}$/;

export function isPlaceholder(value: string): boolean {
  return placeholder.test(value);
}

export function isSecretName(name: string): boolean {
  return secretKey.test(name);
}

export function placeholderFor(key: string): string {
  return `\${${key
    .replace(/^(property|serdeProperty|option|with)\./, '')
    .replace(/\W+/g, '_')
    .toUpperCase()}}`;
}

function scrub(key: string, value: string): string {
  // A partition's key is its name, which may be any word.
  if (key.startsWith('partition.') && /^(FOR VALUES|DEFAULT)\b/i.test(value)) return value;
  if (value === '' || placeholder.test(value)) return value;
  if (secretKey.test(key) && !/^(true|false)$/i.test(value)) return placeholderFor(key);
  return withoutEmbeddedCredentials(value);
}

/** Those inside a URL or a connection string. */
export function withoutEmbeddedCredentials(value: string): string {
  const hide = (match: string, lead: string): string =>
    placeholder.test(match.slice(lead.length)) ? match : `${lead}\${PASSWORD}`;
  return value.replace(addressPassword, hide).replace(secretParameter, hide);
}

/** Replaces passwords and keys by `${PLACEHOLDERS}`, including those inside a URL. `replaced` names the options. */
export function withoutCredentials(options: Options): { options: Options; replaced: string[] } {
  const entries = Object.entries(options).map(([key, value]) => [key, scrub(key, value)] as const);
  const replaced = entries.filter(([key, value]) => value !== options[key]).map(([key]) => key);
  return { options: Object.fromEntries(entries), replaced };
}
