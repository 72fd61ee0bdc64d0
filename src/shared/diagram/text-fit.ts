const wide = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60\u{1f300}-\u{3ffff}]/u;

/** A monospace character's width in ems, which is also a safe upper bound for proportional text. */
const narrowEms = 0.61;

/** An estimate, so that a diagram has the same shape with or without a font at hand. */
export function textWidth(text: string, fontSize: number): number {
  if (!wide.test(text)) return text.length * narrowEms * fontSize;
  let ems = 0;
  for (const character of text) ems += wide.test(character) ? 1 : narrowEms;
  return ems * fontSize;
}

function longestPrefix(text: string, width: number, fontSize: number): string {
  let [used, length] = [0, 0];
  for (const character of text) {
    used += textWidth(character, fontSize);
    if (used > width) break;
    length += character.length;
  }
  return text.slice(0, length);
}

export function truncate(text: string, width: number, fontSize: number): string {
  if (textWidth(text, fontSize) <= width + 0.5) return text;
  return `${longestPrefix(text, width - narrowEms * fontSize, fontSize)}…`;
}

/** Breaks at spaces and underscores where it can, and inside a word or Chinese text where it must. */
export function wrap(text: string, width: number, fontSize: number, maxLines: number): string[] {
  const lines: string[] = [];
  for (let rest of text.split(/\r\n?|\n/)) {
    do {
      if (lines.length >= maxLines) return lines.with(-1, truncate(`${lines.at(-1)}…`, width, fontSize));
      const fitting = longestPrefix(rest, width, fontSize) || rest.slice(0, 1);
      const cut = fitting === rest ? -1 : Math.max(rest.lastIndexOf(' ', fitting.length), fitting.lastIndexOf('_') + 1);
      const line = cut > 0 ? rest.slice(0, cut) : fitting;
      lines.push(line);
      rest = rest.slice(line.length).trimStart();
    } while (rest);
  }
  return lines;
}
