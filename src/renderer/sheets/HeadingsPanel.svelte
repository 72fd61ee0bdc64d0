<script lang="ts">
  import {
    sheetFieldKeys,
    sheetFields,
    type Corrections,
    type HeadingMatch,
    type SheetDetails,
  } from '#shared/formats/sheet/headings.ts';
  import { t, type ImportPanelProps } from '../state/index.ts';
  import { Notice, Select } from '../ui/index.ts';
  import { m } from './messages.ts';

  type Meaning = Corrections[string];

  let { files, options, setOptions }: ImportPanelProps<SheetDetails> = $props();
  const choices: { value: Meaning; label: string }[] = $derived([
    { value: 'ignore', label: t(m.ignore) },
    ...sheetFieldKeys.map((value) => ({ value, label: t(sheetFields[value].label) })),
  ]);
  const matches = $derived(
    files.flatMap(({ name, details }) =>
      details.matches.map((match) => {
        const [sheet = name, ...others] = match.sheets;
        const shown = files.length > 1 && sheet !== name ? `${name} › ${sheet}` : sheet;
        return { ...match, title: t(m.source(shown, others.length, match.row)) };
      }),
    ),
  );
  const problem = $derived(files.find(({ details }) => details.problem)?.details.problem);

  /** A meaning belongs to one heading, so whichever had it gives it up. */
  function correct({ columns }: HeadingMatch, heading: string, meaning: Meaning): void {
    const displaced = columns.filter(({ field }) => field === meaning).map((column) => [column.heading, 'ignore']);
    setOptions({
      headings: { ...(options.headings as Corrections), ...Object.fromEntries(displaced), [heading]: meaning },
    });
  }
</script>

{#if problem}<div class="problem"><Notice severity="error">{t(problem)}</Notice></div>{/if}
{#each matches as match, position (position)}
  <section aria-label={match.title}>
    <h3 class="truncate">{match.title}</h3>
    {#if !match.usable}<Notice severity="warning">{t(m.unusable)}</Notice>{/if}
    <table>
      <thead>
        <tr><th>{t(m.heading)}</th><th>{t(m.sample)}</th><th>{t(m.meaning)}</th></tr>
      </thead>
      <tbody>
        {#each match.columns as { letter, heading, field, sample } (letter)}
          <tr>
            <td class="truncate"><span class="letter mono muted">{letter}</span>{heading}</td>
            <td class="truncate muted">{sample}</td>
            <td class="choice">
              <Select
                size="sm"
                label={t(m.meaningOf(heading))}
                value={field ?? 'ignore'}
                options={choices}
                onchange={(meaning) => correct(match, heading, meaning as Meaning)}
              />
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  </section>
{/each}

<style>
  .problem {
    padding: var(--space-3) var(--space-5) 0;
  }
  section {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-5);
  }
  h3 {
    margin: 0;
    font-size: inherit;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    color: var(--text-muted);
    font-weight: 500;
    text-align: left;
  }
  th,
  td {
    height: 30px;
    padding: 0 var(--space-3) 0 0;
    border-bottom: 1px solid var(--border);
  }
  .letter {
    display: inline-block;
    width: 28px;
  }
  .choice > :global(span) {
    width: 100%;
  }
</style>
