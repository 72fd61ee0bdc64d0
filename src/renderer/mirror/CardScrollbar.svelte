<!-- @component A scrollbar for a card. A scrolling element would clip the handles, which stand out of the card. -->
<script lang="ts">
  interface Props {
    first: number;
    shown: number;
    total: number;
    onscroll: (first: number) => void;
  }

  const { first, shown, total, onscroll }: Props = $props();
  const share = $derived(Math.max(shown / total, 0.08));
  /** Where the thumb is held, as a share of the track. */
  let grip: number | undefined;

  function follow(event: PointerEvent): void {
    const track = event.currentTarget as HTMLElement;
    const { top, height } = track.getBoundingClientRect();
    const at = (event.clientY - top) / height;
    if (event.type === 'pointerdown') {
      track.setPointerCapture(event.pointerId);
      grip = event.target === track ? share / 2 : at - (first / (total - shown)) * (1 - share);
    }
    if (grip !== undefined) onscroll(((at - grip) / (1 - share)) * (total - shown));
  }
</script>

<div
  class="track"
  aria-hidden="true"
  onpointerdown={follow}
  onpointermove={follow}
  onlostpointercapture={() => (grip = undefined)}
>
  <div class="thumb" style:height="{share * 100}%" style:top="{(first / (total - shown)) * (1 - share) * 100}%"></div>
</div>

<style>
  .track {
    position: absolute;
    z-index: 2;
    inset: 2px 4px 2px auto;
    width: 10px;
    touch-action: none;
  }

  .thumb {
    position: absolute;
    inset-inline: 0;
    border: solid transparent;
    border-width: 0 3px;
    border-radius: 5px / 2px;
    background: var(--border-strong) padding-box;
  }

  .track:hover .thumb {
    background-color: var(--text-faint);
  }
</style>
