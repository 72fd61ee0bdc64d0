const [width, labelWidth, rowHeight, top] = [900, 470, 22, 56];
const ticks = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
const colours = { met: '#2563eb', missed: '#d97706', ink: '#1f2937', faint: '#d1d5db' };

function place(ratio) {
  const share = Math.log(ratio / ticks[0]) / Math.log(ticks.at(-1) / ticks[0]);
  return Math.round(labelWidth + Math.min(Math.max(share, 0), 1) * (width - labelWidth - 50));
}

const text = (x, y, words, anchor = 'start') =>
  `<text x="${x}" y="${y}" text-anchor="${anchor}">${words.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;

function row({ title, peer, ratio, target }, index) {
  const y = top + index * rowHeight;
  const [from, to] = [place(1), place(ratio)].sort((one, other) => one - other);
  return [
    text(labelWidth - 8, y + 15, `${title}, against ${peer}`, 'end'),
    `<rect x="${from}" y="${y + 4}" width="${Math.max(to - from, 1)}" height="14" fill="${ratio >= target ? colours.met : colours.missed}"/>`,
    `<rect x="${place(target) - 1}" y="${y + 1}" width="2" height="20"/>`,
    text(Math.max(to, place(target)) + 6, y + 15, `${ratio.toPrecision(2)}x`),
  ].join('');
}

/** A bar for each ratio on a log scale, with a mark at its target. */
export function chartOf(results) {
  const height = top + results.length * rowHeight + 12;
  const grid = ticks.map(
    (tick) =>
      `<rect x="${place(tick)}" y="${top - 4}" width="1" height="${height - top}" fill="${colours.faint}"/>` +
      text(place(tick), top - 10, `${tick}x`, 'middle'),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" fill="${colours.ink}">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    text(
      width / 2,
      20,
      'The other’s time over Formwork’s: further right is faster. The mark is the target, and orange misses it.',
      'middle',
    ),
    ...grid,
    ...results.map(row),
    '</svg>\n',
  ].join('\n');
}
