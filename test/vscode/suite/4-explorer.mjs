import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';
import { node, press, search, shows } from '../support/graph.mjs';
import { hostileFile } from '../support/shop.mjs';

const { page, exec, open, cursor, palette, explorer, replace, clipboard, choosePath, base } = globalThis.editor;

async function inTab(name) {
  await exec('clew.openExplorer');
  const frame = await explorer('editor');
  await search(frame, 'Search symbols', name);
  await node(frame, name).waitFor();
  return frame;
}

const aroundTotal = ['Cart.total', 'checkout', 'totalsAnEmptyCart', 'roundCents', 'withTax'];

describe('Graph explorer', () => {
  it('shows the symbol at the cursor in the sidebar, opens nodes, and keeps its state while hidden', async () => {
    await open('web/src/cart.ts', 'total()');
    await palette('Clew: Show Call Chain');
    const frame = await explorer();
    await shows(frame, aroundTotal);
    await node(frame, 'withTax').click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/money.ts:5'));
    await exec('workbench.view.explorer');
    await page.locator('.activitybar .action-label[aria-label^="Clew"]').click();
    await shows(await explorer(), aroundTotal);
  });

  it('follows edits, and the cursor when asked', async () => {
    const frame = await explorer();
    await replace('web/src/cart.ts', 'withTax(this.subtotal)', 'this.subtotal');
    await shows(frame, ['Cart.total', 'checkout', 'totalsAnEmptyCart', 'roundCents']);
    await press(frame, 'Follow cursor');
    await open('api/store.py', 'save_order');
    await shows(frame, ['save_order', 'create_order']);
    await press(frame, 'Follow cursor');
    await press(frame, 'Open in a Tab');
    await shows(await explorer('editor'), ['save_order', 'create_order']);
    await exec('workbench.action.closeSidebar');
  });

  it('expands, collapses, deepens, hides tests, and goes back and forward', async () => {
    const frame = await inTab('Cart.total');
    await press(frame, 'Show Tests');
    await shows(frame, ['Cart.total', 'checkout', 'roundCents', 'withTax']);
    await node(frame, 'Cart.total').locator('.handle.after').click();
    await shows(frame, ['Cart.total', 'checkout']);
    await search(frame, 'Search symbols', 'save_order');
    await node(frame, 'create_order').locator('.handle.before').click();
    await shows(frame, ['save_order', 'create_order', 'placeOrder']);
    await frame.getByLabel('Depth').selectOption('3');
    await shows(frame, ['save_order', 'create_order', 'placeOrder', 'checkout']);
    assert.equal(await frame.locator('.edge.contract .tag').textContent(), 'POST /api/orders');
    assert.deepEqual((await frame.locator('.group text').allTextContents()).sort(), ['api', 'web']);
    await press(frame, 'Back');
    await shows(frame, ['Cart.total', 'checkout']);
    await press(frame, 'Forward');
    await node(frame, 'save_order').waitFor();
  });

  it('finds a path, and opens the call site of an edge', async () => {
    const frame = await inTab('checkout');
    await press(frame, 'Find a Path to Another Symbol');
    await search(frame, 'Path to', 'save_order');
    await shows(frame, ['checkout', 'placeOrder', 'create_order', 'save_order']);
    await frame.locator('.edge.contract .tag').click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:2'));
  });

  it('works by keyboard', async () => {
    const frame = await inTab('placeOrder');
    await frame.locator('.node.root:focus').waitFor();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press(']');
    await node(frame, 'save_order').waitFor();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Enter');
    await eventually(async () => assert.equal(await cursor(), 'api/store.py:1'));
  });

  it('zooms, pans and fits', async () => {
    const frame = await inTab('Cart.total');
    const box = () => node(frame, 'Cart.total').boundingBox();
    await press(frame, 'Fit to View');
    const fitted = await box();
    await press(frame, 'Zoom In');
    const zoomed = await box();
    assert.ok(zoomed.width > fitted.width);
    await page.mouse.move(zoomed.x, zoomed.y + 200);
    await page.mouse.down();
    await page.mouse.move(zoomed.x + 50, zoomed.y + 200, { steps: 2 });
    await page.mouse.up();
    assert.equal(Math.round((await box()).x - zoomed.x), 50);
    await press(frame, 'Fit to View');
    assert.deepEqual(await box(), fitted);
  });

  it('folds 2,000 callers by folder and file', async () => {
    const frame = await inTab('logEvent');
    await shows(frame, ['logEvent', 'area0', 'area1', 'area2', 'area3']);
    await node(frame, 'area1: 500 callers').click();
    await node(frame, 'part13.ts: 50 callers').click();
    await node(frame, 'step13x0').waitFor();
    assert.ok((await frame.locator('.node').count()) < 30);
  });

  it('keeps names that look like HTML as text, also in Mermaid and SVG', async () => {
    const frame = await inTab('oddHelper');
    await shows(frame, ['oddHelper', 'Odd.<b>bold</b>']);
    assert.ok((await node(frame, 'oddHelper').getAttribute('aria-label')).includes(hostileFile));
    assert.equal(await frame.locator('img, b').count(), 0);
    await press(frame, 'Copy as Mermaid');
    await eventually(async () => assert.match(await clipboard(), /^flowchart LR[^]*Odd.#60;b#62;bold[^]*n1 --> n0/));

    const file = path.join(base, 'calls.svg');
    await press(frame, 'Save as SVG');
    await choosePath(file, 'OK');
    await eventually(() => assert.match(fs.readFileSync(file, 'utf8'), /^<svg[^]*Odd.&lt;b&gt;bold/));
  });

  it('maps services, marks what is broken, filters, and drills down to both ends', async () => {
    await exec('clew.openExplorer');
    const frame = await explorer('editor');
    await frame.getByRole('tab', { name: 'Contracts' }).click();
    await shows(frame, ['api', 'web', 'No provider']);
    await frame.locator('.edge.broken').waitFor({ state: 'attached' });
    await frame.locator('.edge.http .tag').click();
    await frame.getByRole('button', { name: /Provided by api/ }).click();
    await eventually(async () => assert.equal(await cursor(), 'api/app.py:8'));
    await frame.getByRole('button', { name: /Used by web/ }).click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:2'));
    await frame.getByLabel('Filter contracts').fill('orders');
    await shows(frame, ['api', 'web']);
    await frame.getByRole('button', { name: /^HTTP/ }).click();
    await frame.getByRole('heading', { name: 'Nothing matches' }).waitFor();
  });
});
