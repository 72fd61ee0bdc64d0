import { paperPalette } from '../../diagram/pen.ts';

const { fonts, kinds } = paperPalette;

export const style = `
:root { color-scheme: light dark; --bg: #fff; --subtle: #f7f7f9; --line: #e5e6eb; --text: #1c1d24; --muted: #565a68; --link: #424bc4; --hit: #fdf4e0; }
@media screen and (prefers-color-scheme: dark) {
  :root { --bg: #16171c; --subtle: #1d1e25; --line: #2e303a; --text: #e6e7ec; --muted: #a3a7b5; --link: #a4abff; --hit: #3a3019; }
  i { filter: brightness(1.5); }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
html { scroll-padding-top: 68px; }
body { margin: 0; background: var(--bg); color: var(--text); font: 14px/1.5 ${fonts.sans}; }
code, pre { font: 0.93em/1.5 ${fonts.mono}; }
a { color: var(--link); text-decoration: none; }
main a:hover { text-decoration: underline; }
small { color: var(--muted); font-size: inherit; font-weight: 400; }
header { position: fixed; z-index: 1; inset: 0 0 auto; display: flex; align-items: center; gap: 12px; height: 52px; padding: 0 20px; border-bottom: 1px solid var(--line); background: var(--bg); white-space: nowrap; }
h1, header p, nav span, nav small { overflow: hidden; text-overflow: ellipsis; }
h1 { margin: 0; font-size: 16px; }
header p { flex: 1; margin: 0; color: var(--muted); }
header input { width: min(340px, 45vw); padding: 6px 10px; border: 1px solid var(--line); border-radius: 6px; background: var(--subtle); color: inherit; font: inherit; }
nav { position: fixed; inset: 52px auto 0 0; width: 280px; padding: 0 10px 20px; overflow: auto; border-right: 1px solid var(--line); background: var(--subtle); font-size: 13px; }
nav h2 { margin: 16px 10px 4px; color: var(--muted); font-size: 12px; }
nav a { display: flex; align-items: center; gap: 8px; height: 26px; padding: 0 10px; border-radius: 6px; color: inherit; white-space: nowrap; content-visibility: auto; }
nav a:hover { background: var(--line); }
nav small { flex: 1; }
i { flex: none; width: 8px; height: 8px; border-radius: 2px; }
${Object.entries(kinds)
  .map(([kind, colour]) => `.${kind} { background: ${colour}; }`)
  .join('\n')}
main { max-width: 1240px; margin: 52px 0 0 280px; padding: 4px 36px 50vh; }
main h2 { margin: 28px 0 0; padding-bottom: 8px; border-bottom: 1px solid var(--line); font-size: 20px; }
section { padding: 20px 0 12px; content-visibility: auto; }
h3 { display: flex; flex-wrap: wrap; align-items: center; gap: 0 10px; margin: 0; font-size: 16px; overflow-wrap: anywhere; }
h3 code { font-weight: 600; }
h4 { margin: 16px 0 -4px; color: var(--muted); font-size: 12px; }
section p { margin: 4px 0 0; white-space: pre-wrap; overflow-wrap: anywhere; }
dl { display: flex; flex-wrap: wrap; gap: 2px 20px; margin: 6px 0 0; font-size: 13px; }
dl div { display: flex; gap: 6px; }
dt, label { flex: none; color: var(--muted); }
dd { margin: 0; }
.grid, pre, figure { margin: 10px 0 0; overflow: auto; border: 1px solid var(--line); border-radius: 8px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th { background: var(--subtle); color: var(--muted); font-size: 12px; font-weight: 500; white-space: nowrap; }
th, td { padding: 5px 12px; text-align: start; vertical-align: top; }
td { border-top: 1px solid var(--line); white-space: pre-wrap; }
tr.hit { background: var(--hit); }
pre { padding: 10px 12px; background: var(--subtle); }
label { float: right; margin-top: -22px; font-size: 13px; }
figure { max-height: 80vh; background: #fff; }
svg { display: block; max-width: 100%; height: auto; margin: auto; }
label:has(:checked) + figure svg { max-width: none; }
@media (max-width: 860px) { nav, header p { display: none; } h1 { flex: 1; } main { margin-left: 0; padding-inline: 16px; } }
@media print {
  nav, input, label { display: none; }
  header { position: static; padding: 0; }
  main { max-width: none; margin: 0; padding: 0; }
  section { content-visibility: visible; }
  figure { max-height: none; }
  h2, h3, h4 { break-after: avoid; }
  tr, figure { break-inside: avoid; }
}
`;

/** Keeps the sections that hold every word searched for, and marks the rows that hold one. */
export const script = `
const search = document.querySelector('input[type=search]');
const links = document.querySelectorAll('nav a');
const entries = [...document.querySelectorAll('section')].map((section, at) => ({ section, link: links[at] }));
const chapters = document.querySelectorAll('nav > div, main > div');
const textOf = (element) => element.textContent.toLowerCase();
const marker = new IntersectionObserver((seen) => seen.forEach(({ target, isIntersecting }) => isIntersecting && mark(target)));
let words = [];

function mark(section) {
  for (const row of section.querySelectorAll('tbody tr')) {
    row.classList.toggle('hit', words.some((word) => textOf(row).includes(word)));
  }
}

search.addEventListener('input', () => {
  words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  marker.disconnect();
  for (const entry of entries) {
    entry.text ??= [...entry.section.querySelectorAll('h3, p, dd, tbody, pre')].map(textOf).join(' ');
    const hidden = !words.every((word) => entry.text.includes(word));
    if (entry.section.hidden !== hidden) entry.section.hidden = entry.link.hidden = hidden;
    if (!hidden) marker.observe(entry.section);
  }
  for (const chapter of chapters) chapter.hidden = !chapter.querySelector(':scope > :is(a, section):not([hidden])');
  document.querySelector('[role=status]').hidden = entries.some(({ section }) => !section.hidden);
  scrollTo(0, 0);
});

addEventListener('click', ({ target }) => {
  const anchor = target.closest('main a')?.getAttribute('href').slice(1);
  if (!anchor || !document.getElementById(anchor).hidden) return;
  search.value = '';
  search.dispatchEvent(new Event('input'));
});

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === search) return;
  event.preventDefault();
  search.select();
  search.focus();
});
`;
