import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270101) });

// Tests never see the settings, recent projects or keychain of whoever runs them.
const home = mkdtempSync(join(tmpdir(), 'formwork-home-'));
process.env.FORMWORK_HOME = home;
process.env.FORMWORK_KEYCHAIN = 'off';
afterAll(() => rmSync(home, { recursive: true, force: true }));
