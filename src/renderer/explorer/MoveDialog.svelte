<script lang="ts">
  import { Dialog, ErrorBox, matcher, SearchList, Task, type Choice, type DialogProps } from '../ui/index.ts';
  import { locationChoices, locationOf } from './places.ts';
  import type { Location } from './rows.ts';

  interface Props extends DialogProps {
    title: string;
    allows?: (location: Location) => boolean;
    move: (location: Location) => Promise<void>;
  }

  let { title, allows = () => true, move, close }: Props = $props();
  const moving = new Task();

  let query = $state('');
  const items = $derived(
    locationChoices().filter(({ value, label }) => allows(locationOf(value)) && matcher(query)(label)),
  );

  function onpick({ value }: Choice): void {
    void moving.run(() => move(locationOf(value)).then(() => close()));
  }
</script>

<Dialog {title} flush onclose={close}>
  <SearchList bind:query {items} {onpick} />
  <ErrorBox error={moving.error} />
</Dialog>
