import AppWindow from '@lucide/svelte/icons/app-window';
import Blend from '@lucide/svelte/icons/blend';
import Box from '@lucide/svelte/icons/box';
import Inbox from '@lucide/svelte/icons/inbox';
import Sigma from '@lucide/svelte/icons/sigma';
import Table from '@lucide/svelte/icons/table-2';
import Zap from '@lucide/svelte/icons/zap';
import type { TableKind } from '#shared/model/table.ts';
import type { TableState } from '#shared/model/version.ts';
import type { Text } from '#shared/text.ts';
import { m } from './messages.ts';
import type { Icon, Tone } from './types.ts';

export const kindLooks: Record<TableKind, { label: Text; icon: Icon; color: string }> = {
  source: { label: m.source, icon: Inbox, color: 'var(--kind-source)' },
  dimension: { label: m.dimension, icon: Box, color: 'var(--kind-dimension)' },
  fact: { label: m.fact, icon: Table, color: 'var(--kind-fact)' },
  aggregate: { label: m.aggregate, icon: Sigma, color: 'var(--kind-aggregate)' },
  application: { label: m.application, icon: AppWindow, color: 'var(--kind-application)' },
  streaming: { label: m.streaming, icon: Zap, color: 'var(--kind-streaming)' },
  mirror: { label: m.mirror, icon: Blend, color: 'var(--kind-mirror)' },
};

export const stateLooks: Record<TableState, { label: Text; tone: Tone }> = {
  draft: { label: m.draft, tone: 'neutral' },
  modified: { label: m.modified, tone: 'warning' },
  submitted: { label: m.submitted, tone: 'info' },
  production: { label: m.production, tone: 'success' },
};
