import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';

const { page, run, tool, replace, tidy, open, configure, addFolder, shop } = globalThis.editor;

describe('Language-model tools', () => {
  it('answers who calls a symbol in either folder', async () => {
    await eventually(
      async () => assert.match(await tool('get_callers', { symbol: 'Cart.total' }), /web\/src\/checkout.ts:5/),
      90_000,
    );
    assert.match(await tool('get_callers', { symbol: 'save_order' }), /api\/app.py:10 create_order/);
  });

  it('follows an unsaved edit, and its undoing', async () => {
    await replace('web/src/money.ts', 'amount * 1.2', 'roundCents(amount * 1.2)');
    assert.match(await tool('get_callers', { symbol: 'roundCents' }), /money.ts:6 withTax/);
    await tidy();
    await eventually(async () =>
      assert.doesNotMatch(await tool('get_callers', { symbol: 'roundCents' }), /money.ts:6/),
    );
  });

  it('follows keys typed in the editor', async () => {
    await open('web/src/money.ts', 'amount * 1.2');
    await page.locator('.editor-instance .view-line', { hasText: '1.2' }).click();
    await page.keyboard.press('End');
    await page.keyboard.type(' roundCents(1);');
    await eventually(async () => assert.match(await tool('get_callers', { symbol: 'roundCents' }), /money.ts:6/));
  });

  it('follows files that change on the disk', async () => {
    const file = path.join(shop, 'api', 'retry.py');
    fs.writeFileSync(file, 'from store import save_order\n\ndef retry():\n    save_order()\n');
    assert.match(await tool('get_callers', { symbol: 'save_order' }), /api\/retry.py:4/);
    fs.rmSync(file);
    assert.doesNotMatch(await tool('get_callers', { symbol: 'save_order' }), /retry/);
  });

  it('follows a call from the front end through HTTP into the service', async () => {
    const answer = await tool('get_call_chain', { symbol: 'checkout', to: 'save_order' });
    assert.match(answer, /placeOrder[^]*http::POST::\/api\/orders[^]*save_order/);
  });

  it('follows folders as they are added and removed', async () => {
    const search = () => tool('search_symbols', { query: 'rotate_ledgers' });
    await addFolder(path.join(shop, 'jobs'));
    await eventually(async () => assert.match(await search(), /jobs\/nightly.py:1/));
    await eventually(async () => assert.ok(await run(({ vscode }) => vscode.workspace.updateWorkspaceFolders(2, 1))));
    await eventually(async () => assert.doesNotMatch(await search(), /nightly/));
  });

  it('follows the exclude setting', async () => {
    await configure('clew.exclude', ['test/**']);
    await eventually(async () =>
      assert.doesNotMatch(await tool('get_callers', { symbol: 'Cart.total' }), /cart.test.ts/),
    );
    await configure('clew.exclude', null);
    await eventually(async () => assert.match(await tool('get_callers', { symbol: 'Cart.total' }), /cart.test.ts/));
  });

  it('refuses bad input with the reason', async () => {
    await assert.rejects(tool('get_callers', {}), /symbol/);
  });
});
