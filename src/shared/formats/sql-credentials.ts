import { isPlaceholder, isSecretName, placeholderFor, withoutEmbeddedCredentials } from './credentials.ts';

// Only the places where SQL gives a credential are touched. `WHERE token = 'x'` compares a column, and a changed
// comparison would be a wrong result.

const quoted = String.raw`'(?:[^'\\]|\\.|'')*'|"(?:[^"\\]|\\.|"")*"`;
const piece = new RegExp(String.raw`--[^\n]*|/\*[^]*?(?:\*/|$)|${quoted}|\$\{[^}\s]*\}|[\w.-]+|\S`, 'g');
const mayHoldOne = /pass|pwd|secret|token|credential|key|identified|jaas|user.?info|authoriz|access|:\/\/|\b[as]k\b/i;
const settingLists = /^(OPTIONS|WITH|\w*PROPERTIES)$/i;
const connectionString = /:\/\/|jdbc:|\b(host|server|dbname|user|uid|username|aws_access_key_id)=/i;
const setCommand = /^([ \t]*SET\s+([\w-]+[.:][\w-]+\.[\w.-]+)\s*=\s*)([^\s;'"][^\s;]*)/gim;

const isQuoted = (text: string): boolean => text.length > 1 && /^['"]/.test(text);
const unquoted = (text = ''): string => (isQuoted(text) ? text.slice(1, -1) : text);

/** The name of the credential that a quoted value gives, going by the pieces before it, nearest first. */
function credentialName(
  [last = '', second = '', third = '', fourth = '']: string[],
  inSettings: boolean,
): string | undefined {
  if (/^(BY|AS)$/i.test(last) && (/^IDENTIFIED$/i.test(second) || /^IDENTIFIED$/i.test(fourth))) return 'password';
  if (/^PASSWORD$/i.test(last) || /^(ACCESS|SECRET)_\w*KEY\w*$/i.test(last)) return last;
  const name = last === '=' ? second : last;
  const isSetting = inSettings || (last === '=' && (/^'/.test(name) || (/^SET$/i.test(third) && /\..*\./.test(name))));
  return isSetting && isSecretName(unquoted(name)) ? unquoted(name) : undefined;
}

/** Replaces the passwords and keys that a script spells out by `${PLACEHOLDERS}`. */
export function withoutSqlCredentials(sql: string): string {
  if (!mayHoldOne.test(sql)) return sql;
  let before: string[] = [];
  const brackets: boolean[] = [];
  const cleaned = sql.replace(piece, (text) => {
    if (/^(--|\/\*)/.test(text)) return withoutEmbeddedCredentials(text);
    const earlier = before;
    before = [text, ...earlier.slice(0, 3)];
    if (text === '(') brackets.push(settingLists.test(earlier[0] ?? ''));
    if (text === ')') brackets.pop();
    if (!isQuoted(text)) return text;
    const [quote, value] = [text[0], unquoted(text)];
    const name = credentialName(earlier, brackets.at(-1) === true);
    if (name && !/^(|true|false)$/i.test(value) && !isPlaceholder(value))
      return `${quote}${placeholderFor(name)}${quote}`;
    const isPattern = /^R?LIKE$/i.test(earlier[0] ?? '');
    return connectionString.test(value) && !isPattern ? `${quote}${withoutEmbeddedCredentials(value)}${quote}` : text;
  });
  return cleaned.replace(setCommand, (text, lead: string, name: string, value: string) =>
    isSecretName(name) && !/^(true|false)$/i.test(value) && !isPlaceholder(value) ? lead + placeholderFor(name) : text,
  );
}
