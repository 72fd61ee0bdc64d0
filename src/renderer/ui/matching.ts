export function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/).filter(Boolean);
}

export function holdsAll(lowered: string, words: string[]): boolean {
  return words.every((word) => lowered.includes(word));
}

/** A test for text that holds every word of the query, in any order and letter case. */
export function matcher(query: string): (text: string) => boolean {
  const words = wordsOf(query);
  return (text) => holdsAll(text.toLowerCase(), words);
}

export const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;
