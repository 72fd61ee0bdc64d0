import { expect } from '@playwright/test';
import { PublishDialog } from '../e2e/pages/publish-dialog.ts';
import { Workbench } from '../e2e/pages/workbench.ts';

/** From the start screen, uses all that an installation can break: the page, SQLite, threads and PGlite. */
export async function publishSample(page) {
  const patiently = expect.configure({ timeout: 60_000 });
  page.setDefaultTimeout(60_000);
  await page.getByRole('button', { name: 'Explore the sample' }).click();
  const workbench = new Workbench(page);
  await patiently(workbench.item('orders_mirror')).toBeVisible();
  await patiently(await workbench.showPanel('Problems')).toContainText('No problems');
  await (await PublishDialog.open(page)).publish();
}
