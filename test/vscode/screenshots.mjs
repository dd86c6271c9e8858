// Renews the pictures in media/screenshots from the example, in a real editor.
import fs from 'node:fs';
import path from 'node:path';
import { actionsFor } from './support/actions.mjs';
import { openEditor, root, temporaryFolder } from './support/editor.mjs';

const base = temporaryFolder();
fs.cpSync(path.join(root, 'test', 'example'), path.join(base, 'example'), { recursive: true });
const editor = await openEditor({
  base,
  folders: ['storefront', 'orders', 'inventory'].map((name) => path.join(base, 'example', name)),
  settings: {
    'workbench.colorTheme': 'Default Dark Modern',
    'editor.stickyScroll.enabled': false,
    'editor.wordWrap': 'on',
  },
  viewport: { width: 1440, height: 900 },
  scale: 1.5,
});
const { page } = editor;
const { exec, open, explorer } = actionsFor(editor);

async function capture(name) {
  await exec('notifications.clearAll');
  await page.mouse.move(0, 0);
  await page.waitForTimeout(3000);
  await page.screenshot({ path: path.join(root, 'media', 'screenshots', `${name}.png`) });
}

await exec('workbench.action.closeSidebar');
await open('orders/internal/order/service.go', 'Place(ctx');
await page.locator('.codelens-decoration', { hasText: '1 caller' }).first().waitFor({ timeout: 120_000 });
await exec('clew.openExplorer');
const frame = await explorer('editor');
await exec('clew.showCallChain');
await frame.locator('.node.root').waitFor();
await frame.getByLabel('Depth').selectOption('4');
await frame.getByText('announce_low_stock', { exact: true }).waitFor();
await capture('call-graph');

await page.setViewportSize({ width: 1440, height: 760 });
await frame.getByRole('tab', { name: 'Contracts' }).click();
await open('storefront/src/orders-api.ts');
await page.locator('.codelens-decoration', { hasText: 'served by' }).first().waitFor();
await frame.locator('.edge.broken .tag').click();
await capture('contract-map');

await editor.close();
fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 });
