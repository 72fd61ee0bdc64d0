import { createSubscriber } from 'svelte/reactivity';
import type { Palette } from '#shared/diagram/pen.ts';
import { groupColours } from '#shared/model/diagram.ts';
import { tableKinds } from '#shared/model/table.ts';

let cached: Palette | undefined;

const followTheme = createSubscriber((update) => {
  const observer = new MutationObserver(() => {
    cached = undefined;
    update();
  });
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    cached = undefined;
    observer.disconnect();
  };
});

function readPalette(): Palette {
  const probe = document.body.appendChild(document.createElement('span'));
  const computed = getComputedStyle(probe);
  function colour(token: string): string {
    probe.style.color = `var(--${token})`;
    return computed.color;
  }
  function family<Name extends string>(names: readonly Name[], prefix: string): Record<Name, string> {
    return Object.fromEntries(names.map((name) => [name, colour(`${prefix}-${name}`)])) as Record<Name, string>;
  }
  const palette = {
    ...family(['background', 'surface', 'border', 'text', 'muted', 'wire', 'accent'], 'canvas'),
    kinds: family(tableKinds, 'kind'),
    groups: family(groupColours, 'group'),
    fonts: { sans: computed.getPropertyValue('--font-ui'), mono: computed.getPropertyValue('--font-mono') },
  };
  probe.remove();
  return palette;
}

/** The design tokens as plain colours, for drawing on a 2D canvas. Reactive to the theme. */
export function screenPalette(): Palette {
  followTheme();
  return (cached ??= readPalette());
}
