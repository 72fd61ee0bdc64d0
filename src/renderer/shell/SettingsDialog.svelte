<script lang="ts">
  import Monitor from '@lucide/svelte/icons/monitor';
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import { appearance, t } from '../state/index.ts';
  import { session } from '../state/session.svelte.ts';
  import { Dialog, Segmented, type DialogProps } from '../ui/index.ts';
  import { m } from './messages.ts';

  let { close }: DialogProps = $props();

  const themes = $derived([
    { value: 'system', label: t(m.system), icon: Monitor },
    { value: 'light', label: t(m.light), icon: Sun },
    { value: 'dark', label: t(m.dark), icon: Moon },
  ] as const);
  const languages = $derived([
    { value: 'system', label: t(m.system) },
    { value: 'en', label: 'English' },
    { value: 'zh', label: '简体中文' },
  ] as const);
</script>

<Dialog title={t(m.settings)} width={440} onclose={close}>
  <div class="hstack">
    <span class="grow">{t(m.theme)}</span>
    <Segmented
      label={t(m.theme)}
      value={appearance.settings.theme}
      options={themes}
      onchange={(theme) => session.changeSettings({ theme })}
    />
  </div>
  <div class="hstack">
    <span class="grow">{t(m.language)}</span>
    <Segmented
      label={t(m.language)}
      value={appearance.settings.language}
      options={languages}
      onchange={(language) => session.changeSettings({ language })}
    />
  </div>
  <p class="faint">Formwork {session.version}</p>
</Dialog>
