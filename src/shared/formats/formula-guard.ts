const formula = /^(?![+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$)'*(\s*[=+\-@＝＋－＠]|[\t\r])/i;

/**
 * A spreadsheet would run such text as a formula, unless an apostrophe comes first. Text that already looks guarded
 * gets one more, so that taking one off always gives the text back. Numbers are left alone.
 */
export function guarded(text: string): string {
  return formula.test(text) ? `'${text}` : text;
}

export function unguarded(text: string): string {
  return text.startsWith("'") && formula.test(text.slice(1)) ? text.slice(1) : text;
}
