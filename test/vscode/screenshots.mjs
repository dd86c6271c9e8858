// Renews the pictures in a real editor. The argument is a clone of open-telemetry/opentelemetry-demo.
// It needs pngquant: the pictures are in the package, whose size is limited.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { actionsFor } from './support/actions.mjs';
import { openEditor, root, temporaryFolder } from './support/editor.mjs';

if (!process.argv[2]) throw new Error('Name a clone of open-telemetry/opentelemetry-demo.');
const demo = path.resolve(process.argv[2]);
const base = temporaryFolder();
const editor = await openEditor({
  base,
  folders: [demo],
  settings: {
    'workbench.colorTheme': 'Default Dark Modern',
    'editor.stickyScroll.enabled': false,
    'window.title': 'OpenTelemetry demo',
    'editor.wordWrap': 'on',
  },
  viewport: { width: 1440, height: 820 },
});
const { page } = editor;
const { exec, open, replace, explorer } = actionsFor(editor);

async function capture(name) {
  await exec('notifications.clearAll');
  await page.mouse.move(0, 0);
  await page.waitForTimeout(3000);
  const packed = execFileSync('pngquant', ['--nofs', '--strip', '-'], { input: await page.screenshot() });
  fs.writeFileSync(path.join(root, 'docs', 'screenshots', `${name}.png`), packed);
}

await exec('workbench.action.closeSidebar');
await open(`${path.basename(demo)}/src/checkout/main.go`, 'chargeCard(ctx context');
await page.locator('.codelens-decoration', { hasText: '1 caller' }).first().waitFor({ timeout: 180_000 });
await exec('clew.openExplorer');
const calls = await explorer('editor');
await exec('clew.showCallChain');
await calls.locator('.node.root').waitFor();
await calls.getByRole('button', { name: 'Show Generated Code' }).click();
await calls.getByText('generated code hidden').first().waitFor();
await calls.getByLabel('Depth').selectOption('3');
await calls.getByText('handler', { exact: true }).waitFor();
await capture('call-graph');

await exec('workbench.action.closeAllEditors');
await page.setViewportSize({ width: 1600, height: 820 });
await exec('clew.explorer.focus');
for (const header of await page.locator('.sidebar .pane-header').all()) {
  const isExplorer = /graph/i.test(await header.locator('h3').textContent());
  if (!isExplorer && (await header.getAttribute('aria-expanded')) === 'true') await header.locator('h3').click();
}
const sidebar = await explorer();
await sidebar.getByRole('tab', { name: 'Contracts' }).click();
await sidebar.getByLabel('Service', { exact: true }).selectOption('checkout');
await exec('clew.showContractMap');
await (await explorer('editor')).locator('.node').first().waitFor();
await capture('contract-map');

await exec('workbench.action.closeSidebar');
await page.setViewportSize({ width: 1280, height: 760 });
await exec('clew.showArchitecture');
await (await explorer('editor')).locator('.node[aria-label^="orders: topic"]').waitFor();
await capture('architecture');

await page.setViewportSize({ width: 1300, height: 680 });
await replace(`${path.basename(demo)}/src/shipping/src/shipping_service.rs`, '"/get-quote"', '"/quote"');
const catalogue = `${path.basename(demo)}/src/product-catalog/main.go`;
await replace(catalogue, 'func getProductFromDB', 'func loadProduct');
await replace(catalogue, '"demo.product.id", req.Id', '"product.id", req.Id');
await exec('clew.openMyChange');
await exec('workbench.action.moveEditorToFirstGroup');
await exec('workbench.action.closeSidebar');
await (await explorer('editor', 'change')).locator('.reach-picture').waitFor({ timeout: 120_000 });
await capture('my-change');

await editor.close();
fs.rmSync(base, { recursive: true, force: true, maxRetries: 5 });
