#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import module from 'node:module';
import { dirname, join } from 'node:path';

const oldestNode = 22;

function bundledNode() {
  const require = module.createRequire(import.meta.url);
  try {
    const path = join(dirname(require.resolve('node/package.json')), require('node/package.json').bin.node);
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

if (Number.parseInt(process.versions.node) >= oldestNode) {
  module.enableCompileCache?.();
  await import('../out/main/cli.js');
} else {
  // SQLite's binding crashes on older Node, so the optional `node` package takes over.
  const node = bundledNode();
  if (!node) {
    console.error(
      `Formwork needs Node ${oldestNode} or later, or its optional "node" dependency. This is Node ${process.versions.node}.`,
    );
    process.exit(1);
  }
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}
