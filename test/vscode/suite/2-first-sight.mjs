import assert from 'node:assert/strict';
import { eventually } from '../support/actions.mjs';

const { page, exec, replace, explorer, answer } = globalThis.editor;

describe('At first sight', () => {
  after(() => exec('workbench.action.closeSidebar'));

  it('has a badge for violations before its view was ever opened, and open trees', async () => {
    const icon = page.locator('.activitybar .action-item', { has: page.locator('[aria-label^="Clew"]') });
    await replace('web/src/checkout.ts', 'placeOrder(cart.total())', "fetch('/api/orders')");
    await icon.locator('.badge-content', { hasText: /^1$/ }).waitFor();
    await exec('workbench.view.extension.clew');
    const header = (name) => page.locator('.sidebar .pane-header', { hasText: name });
    for (const name of ['Contracts', 'Memories', 'Rules'])
      await eventually(async () => assert.equal(await header(name).getAttribute('aria-expanded'), 'true'));
    await header('Rules').getByText('1 violation').waitFor();
    await replace('web/src/checkout.ts', "fetch('/api/orders')", 'placeOrder(cart.total())');
    await header('Rules').getByText('1 violation').waitFor({ state: 'hidden' });
  });

  it('has a walkthrough that starts with a picture and leads to a call graph', async () => {
    await exec('workbench.action.closeSidebar');
    const button = page.locator('.gettingStartedContainer').getByText('Draw a Call Graph');
    // On a first run, the editor shows its own instead.
    await eventually(async () => {
      await exec('workbench.action.openWalkthrough', { category: 'clew.clew#start', step: 'graph' });
      await button.waitFor({ timeout: 3000 });
    });
    const strokes = (frame) =>
      frame
        .locator('svg #request')
        .evaluateAll((all) => all.map((line) => getComputedStyle(line).stroke))
        .catch(() => []);
    await eventually(async () => assert.match((await Promise.all(page.frames().map(strokes))).join(), /rgb/));
    await button.click();
    await answer('Choose a function', '');
    await (await explorer('editor')).locator('.node.root').waitFor();
  });
});
