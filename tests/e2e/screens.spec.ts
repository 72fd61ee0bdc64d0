import { expect, test } from './app.ts';
import { violationsOn } from './pages/workbench.ts';
import { Tour } from './tour.ts';

test('axe finds no violation on any screen, in either theme', async ({ app }) => {
  test.setTimeout(900_000);
  const found = [];
  let page = await app.open(null);

  async function check(screen) {
    // A theme changes nothing but colours.
    for (const [theme, rules] of [['dark', ['color-contrast']], ['light']]) {
      await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' });
      await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
      found.push(...(await violationsOn(page, rules)).map((violation) => `${screen}, ${theme}: ${violation}`));
    }
  }

  await expect(page.getByRole('button', { name: 'Explore the sample' })).toBeVisible();
  await check('start');
  page = await app.create({ sample: true });
  const tour = new Tour(app, page, check);
  for (const leg of Tour.legs) await test.step(leg, () => tour.walk(leg));
  expect(found).toEqual([]);
});
