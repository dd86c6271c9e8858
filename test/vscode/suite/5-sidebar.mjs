import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';

const { page, run, exec, open, cursor, palette, answer, pick, replace, tool, quickInput, shop } = globalThis.editor;

const row = (name) => page.locator('.sidebar').getByRole('treeitem', { name }).first();
async function act(name, action) {
  await row(name).hover();
  await row(name).getByRole('button', { name: action }).click();
}
const showOnly = async (view) => {
  await exec(`clew.${view}.focus`);
  for (const header of await page.locator('.sidebar .pane-header').all()) {
    const isWanted = (await header.locator('h3').textContent()).toLowerCase() === view;
    if (!isWanted && (await header.getAttribute('aria-expanded')) === 'true') await header.locator('h3').click();
  }
};

describe('Sidebar', () => {
  after(() => exec('workbench.action.closeSidebar'));

  it('lists contracts and opens their ends', async () => {
    await showOnly('contracts');
    await row(/GET \/api\/invoice\/\{/).waitFor();
    await row(/POST \/api\/orders/).click();
    await page.locator('.sidebar').getByText('Provided by api').click();
    await eventually(async () => assert.equal(await cursor(), 'api/app.py:8'));
  });

  it('lists rules with their violations', async () => {
    await showOnly('rules');
    await page.locator('.sidebar').getByText('Money').click();
    await row(/whole cents/).click();
    await eventually(async () => assert.equal(await cursor(), 'web/AGENTS.md:14'));
    await replace('web/src/checkout.ts', 'placeOrder(cart.total())', "fetch('/api/orders', { method: 'POST' })");
    await page.locator('.sidebar').getByText('Requests').waitFor();
    await page.locator('.sidebar').getByText('checkout.ts:5').waitFor();
  });

  it('remembers, shows on hover, turns stale, confirms, edits and forgets', async () => {
    await showOnly('memories');
    await open('web/src/money.ts', 'withTax');
    await palette('Clew: Remember This');
    await answer('One fact', 'Tax is [20%](command:x) on <b>all</b> goods');
    await pick('Gotcha');
    await pick('Team');
    await row(/Tax is/).waitFor();
    assert.equal(
      fs.readdirSync(path.join(shop, 'web', '.clew', 'memories')).filter((name) => name.endsWith('.md')).length,
      1,
    );

    await open('web/src/cart.ts', 'withTax(this');
    await exec('editor.action.showHover');
    await page.locator('.monaco-hover', { hasText: 'Tax is [20%](command:x) on <b>all</b> goods' }).waitFor();

    await replace('web/src/money.ts', '1.2', '1.25');
    await act(/Stale/, 'Confirm Memory');
    await row(/Stale/).waitFor({ state: 'hidden' });

    await act(/Tax is/, 'Edit Memory');
    await answer('Edit Memory', 'Tax is a quarter');
    await act(/Tax is a quarter/, 'Forget Memory');
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Forget' }).click();
    await page.locator('.sidebar').getByText('Nothing is remembered yet').waitFor();
    assert.doesNotMatch(await tool('query_memories', {}), /Tax/);
  });

  it('keeps a lost anchor when confirmed, and attaches the memory to other code', async () => {
    const file = path.join(shop, 'web', '.clew', 'memories', 'lost.md');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, '---\nanchors: [src/money.ts#vanished]\n---\nHalves round up.\n');
    try {
      await showOnly('memories');
      await act(/Halves round up/, 'Confirm Memory');
      await eventually(() => assert.match(fs.readFileSync(file, 'utf8'), /updated:/));
      assert.match(fs.readFileSync(file, 'utf8'), /#vanished/);
      await act(/Halves round up/, 'Attach Memory to Code…');
      await answer('Attach the memory to', 'roundCents');
      await eventually(() => assert.match(fs.readFileSync(file, 'utf8'), /src\/money\.ts#roundCents/));
      assert.doesNotMatch(fs.readFileSync(file, 'utf8'), /#vanished/);
    } finally {
      fs.rmSync(file);
    }
  });

  it('refuses a credential and keeps what was typed', async () => {
    const text = `The key is ghp_${'a1B2c3D4e'.repeat(4)}`;
    await run(({ exec }) => void exec('clew.remember'));
    await answer('One fact', text);
    await pick('Gotcha');
    await pick('Personal');
    await quickInput.getByText(/Not stored/).waitFor();
    assert.equal(await quickInput.locator('.quick-input-box input').inputValue(), text);
  });
});
