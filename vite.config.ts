import { globSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

const workers = globSync(fromRoot('src/main/**/*.worker.ts')).map((path) => [basename(path, '.ts'), path]);

/** The notices of the packages that are bundled. */
const license = { fileName: 'licenses.md' };

export default defineConfig({
  root: fromRoot('src/renderer'),
  base: './',
  plugins: [svelte({ configFile: false })],
  worker: { format: 'es' },
  environments: {
    client: {
      build: {
        outDir: fromRoot('out/renderer'),
        emptyOutDir: true,
        license,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 2000,
      },
    },
    ssr: {
      consumer: 'server',
      // Development dependencies are bundled, which is why commands start quickly.
      resolve: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
      build: {
        outDir: fromRoot('out/main'),
        emptyOutDir: true,
        license,
        rolldownOptions: {
          input: {
            cli: fromRoot('src/main/hosts/cli/main.ts'),
            desktop: fromRoot('src/main/hosts/desktop/main.ts'),
            ...Object.fromEntries(workers),
          },
          // One flat folder, so that a worker is always beside the module that starts it.
          output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
        },
      },
    },
    preload: {
      consumer: 'server',
      resolve: { external: ['electron'] },
      build: {
        outDir: fromRoot('out/preload'),
        emptyOutDir: true,
        rolldownOptions: {
          input: fromRoot('src/main/hosts/desktop/preload.ts'),
          // A sandboxed preload cannot be an ES module.
          output: { format: 'cjs', entryFileNames: 'preload.cjs' },
        },
      },
    },
  },
});
