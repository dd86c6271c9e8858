import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';

const { page, exec, explorer, cursor, palette, answer, pick, replace, clipboard, shop } = globalThis.editor;

const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: path.join(shop, 'api'), stdio: 'pipe' });
const section = (frame, name) => frame.getByRole('region', { name });
const isAt = (place) => eventually(async () => assert.equal(await cursor(), place));

describe('My Change', () => {
  after(() => exec('workbench.action.closeSidebar'));

  it('says that nothing has changed, then follows unsaved edits in the sidebar', async () => {
    await palette('Clew: Show My Change');
    const frame = await explorer('sidebar', 'change');
    await frame.getByText('Nothing is uncommitted or unsaved.').waitFor();

    await replace('web/src/money.ts', '1.2', '1.25');
    await frame.getByText('No problem found').waitFor();
    await section(frame, 'Tests to run').getByText('cart.test.ts', { exact: true }).waitFor();

    await replace('web/src/money.ts', 'roundCents', 'wholeCents');
    await frame.getByText('1 problem').waitFor();
    await section(frame, 'Unfinished').getByText('web/src/cart.ts:7').click();
    await isAt('web/src/cart.ts:7');
    assert.equal(await frame.locator('.content').evaluate((all) => all.scrollWidth - all.clientWidth), 0);

    await section(frame, 'Changed files').getByText('money.ts').click();
    await page.locator('.monaco-diff-editor .original').getByText('roundCents').waitFor();
  });

  it('shows a broken contract, a broken rule and the reach in a tab', async () => {
    await replace('api/app.py', '/api/orders', '/api/purchases');
    await replace('web/src/cart.ts', 'subtotal = 0', "subtotal = fetch('https://rates.example/<b>x</b>')");
    await exec('clew.openMyChange');
    const frame = await explorer('editor', 'change');
    await frame
      .getByRole('button', { name: 'The change in api breaks web, through POST /api/orders' })
      .waitFor({ state: 'attached' });
    await section(frame, 'Broken rules').getByText('<b>x</b>').waitFor();
    await section(frame, 'Broken contracts').getByText('POST /api/orders', { exact: true }).click();
    await isAt('web/src/client.ts:2');
    await frame.locator('.node[data-id="web"]').click();
    await section(frame, 'Reach').getByText('web/src/checkout.ts').first().waitFor();
    assert.doesNotMatch(await frame.locator('main').innerText(), /http::|`|##|change_impact/);
  });

  it('follows a commit, reviews a branch, copies a test command, and names a bad base', async () => {
    await exec('clew.openMyChange');
    const frame = await explorer('editor', 'change');
    git('branch', 'start');
    try {
      fs.writeFileSync(path.join(shop, 'api', 'test_store.py'), 'import pytest\n\n\ndef test_saves():\n    assert 1\n');
      await frame.getByRole('button', { name: 'Copy Command' }).click();
      await eventually(async () => assert.match(await clipboard(), /pytest .*test_store\.py/));
      git('add', 'test_store.py');
      git('commit', '-m', 'Test the store');
      await frame.getByRole('button', { name: 'Review a Branch' }).click();
      await pick('start');
      await section(frame, 'Changed files').getByText('test_store.py').waitFor();
      await section(frame, 'Limits').getByText('web was not compared').waitFor();

      await frame.getByRole('button', { name: 'Since start' }).click();
      await answer('A branch, a tag or a commit', 'nowhere');
      await frame.getByText('"nowhere" is not a revision').waitFor();
      await frame.getByRole('button', { name: 'Choose a Base' }).click();
      await pick('Uncommitted changes');
      await frame.getByText('No change', { exact: true }).waitFor();
    } finally {
      git('reset', '--hard', 'start');
      git('branch', '-D', 'start');
    }
  });
});
