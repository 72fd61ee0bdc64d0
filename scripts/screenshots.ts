// Takes the manual's pictures of the sample again. Run `npm run build` first; pngquant must be on the PATH.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '#tests/e2e/app.ts';
import { launchChromium } from '#tests/e2e/hosts.ts';
import { Tour } from '#tests/e2e/tour.ts';

const pictured = new Set([
  ...['palette', 'table-editor', 'types', 'fml', 'versions', 'mirror', 'diagram', 'column-lineage'],
  ...['field-standards', 'aggregate', 'import', 'headings', 'merge', 'export', 'mapping'],
  ...['transformation', 'table-output', 'job', 'publish', 'console'],
]);

const browser = await launchChromium();
const app = new App(browser);
app.env.FORMWORK_AUTHOR = 'modeler';
try {
  const page = await app.create({ sample: true });
  const tour = new Tour(app, page, async (screen: string) => {
    if (!pictured.has(screen)) return;
    await page.mouse.move(0, 0);
    // A canvas fills in its cards a moment after it comes to rest.
    await page.waitForTimeout(1000);
    const input = await page.screenshot({ style: '.toasts { display: none !important }' });
    const small = execFileSync('pngquant', ['--strip', '--nofs', '128', '-'], { input });
    writeFileSync(join(import.meta.dirname, '../docs/images', `${screen}.png`), small);
  });
  for (const leg of Tour.legs) await tour.walk(leg);
} finally {
  await app.stop();
  await browser.close();
  rmSync(app.folder, { recursive: true, force: true });
}
