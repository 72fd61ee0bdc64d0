/** Each means something to SQL, XML, HTML, a spreadsheet, a template or JavaScript, and must stay plain text. */
export const awkwardWords = [
  "it's",
  'say "hi"',
  'back`tick',
  'C:\\new\\',
  "\\'",
  'two\nlines',
  'a\ttab',
  ']]>',
  '$$',
  "$& $' $1",
  '${x}',
  '-- dash',
  '/* open',
  'a;b',
  'a,b',
  'a.b',
  '=1+1',
  '@sum',
  '__proto__',
  'constructor',
  '😀 仓库',
  '<b onclick="x">&amp;</b>',
  '[a](b) | *c*',
  '%s_? :a',
  'select',
  'NULL',
  '007',
];

/** Short enough for any engine's comment, in several pieces. */
export const awkwardComments = [0, 1, 2].map((part) => awkwardWords.filter((_, at) => at % 3 === part).join(' '));
