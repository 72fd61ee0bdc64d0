import { tablesToSvg } from '../diagram/export.ts';
import type { Writer } from './format.ts';

export const writeSvg: Writer = (chosen, { title }) => ({ content: tablesToSvg(chosen, title), findings: [] });
