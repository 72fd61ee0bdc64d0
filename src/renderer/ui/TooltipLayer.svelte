<!--
  One tooltip serves every element with `data-tooltip`, and every `.truncate` whose words are cut short,
  so that rows and cells pay nothing for having one.
-->
<script lang="ts">
  const delayMs = 450;
  const margin = 6;
  const longest = 1000;

  let tip = $state.raw<{ text: string; anchor: DOMRect }>();
  let width = $state(0);
  let height = $state(0);
  let owner: HTMLElement | null | undefined;
  let timer: number | undefined;

  /** With `data-if-cut`, a tooltip shows only where some of the element's words do not fit. */
  function isCut(element: HTMLElement): boolean {
    return [element, ...element.querySelectorAll('.truncate')].some((part) => part.scrollWidth > part.clientWidth);
  }

  function wordsOf(element: HTMLElement): string | undefined {
    const { tooltip, ifCut } = element.dataset;
    if (tooltip !== undefined && ifCut === undefined) return tooltip;
    return isCut(element) ? (tooltip ?? element.innerText).slice(0, longest) : undefined;
  }

  function hide(): void {
    clearTimeout(timer);
    tip = undefined;
  }

  function follow({ target, type }: Event): void {
    const within = (selector: string): HTMLElement | null =>
      target instanceof Element ? target.closest(selector) : null;
    const element = within('[data-tooltip]') ?? (within('[title]') ? null : within('.truncate:not(select)'));
    if (element === owner) return;
    owner = element;
    hide();
    if (!element || (type === 'focusin' && !element.matches(':focus-visible'))) return;
    timer = window.setTimeout(() => {
      const text = element.isConnected && wordsOf(element);
      if (text) tip = { text, anchor: element.getBoundingClientRect() };
    }, delayMs);
  }
</script>

<svelte:document
  onpointerover={follow}
  onfocusin={follow}
  onpointerdowncapture={hide}
  onkeydowncapture={hide}
  onscrollcapture={hide}
/>

{#if tip}
  {const { left, top, bottom, width: anchorWidth } = $derived(tip.anchor)}
  <div
    class="popup"
    role="tooltip"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    style:left="{Math.max(margin, Math.min(left + (anchorWidth - width) / 2, innerWidth - width - margin))}px"
    style:top="{bottom + height + 2 * margin > innerHeight ? top - height - margin : bottom + margin}px"
  >
    {tip.text}
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: var(--layer-toast);
    width: max-content;
    max-width: 380px;
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
    pointer-events: none;
  }
</style>
