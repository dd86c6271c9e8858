import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';

const { page, run, exec, open, cursor, palette, answer, pick, replace, tool } = globalThis.editor;
const { reportSays, clipboard, notification, choosePath, shop, env, base, configure } = globalThis.editor;

describe('Commands', () => {
  it('searches symbols as one types, misspelt too', async () => {
    await palette('Clew: Search Symbols');
    await answer('Search symbols by name', 'roundCnets');
    await eventually(async () => assert.equal(await cursor(), 'web/src/money.ts:1'));
  });

  it('shows callers from the context menu', async () => {
    await open('api/store.py');
    await page.locator('.editor-instance .view-line').getByText('save_order').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Clew' }).hover();
    await eventually(async () => {
      await page.getByRole('menuitem', { name: 'Show Callers' }).click({ timeout: 2000 });
      await page.locator('.peekview-widget').getByText('app.py').first().waitFor({ timeout: 5000 });
    });
  });

  it('explains a symbol without callers', async () => {
    await open('web/src/checkout.ts', 'checkout(');
    await palette('Clew: Show Callers');
    await notification('checkout has no proved callers');
  });

  it('checks contracts in a report whose places are links', async () => {
    await palette('Clew: Check Contracts');
    const report = await reportSays(/web\/src\/client.ts:6/);
    await report.getByRole('link', { name: 'client.ts:6' }).first().click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:6'));
  });

  it('checks rules', async () => {
    await replace('web/src/checkout.ts', 'placeOrder(cart.total())', "fetch('/api/orders')");
    await palette('Clew: Check Rules');
    await reportSays(/web\/src\/checkout.ts:5/);
  });

  it('shows the impact of unsaved changes', async () => {
    await replace('web/src/money.ts', 'withTax(amount: number)', 'withTax(amount: number, rate: number)');
    await palette('Clew: Show Impact of My Changes');
    await reportSays(/withTax[^]*web\/src\/cart.ts:7/);
  });

  it('copies context for a task', async () => {
    await palette('Clew: Copy Context for a Task');
    await answer('What is to be done?', 'Change the tax rate');
    await notification('on the clipboard');
    assert.match(await clipboard(), /^Task: Change the tax rate[^]*amount \* 1\.2/);
  });

  it('tracks a repository that is not open, and stops', async () => {
    await palette('Clew: Track a Repository');
    await pick('Folder');
    await choosePath(path.join(shop, 'jobs') + path.sep, 'Track');
    await notification('Now tracking');
    assert.match(await tool('search_symbols', { query: 'rotate_ledgers' }), /jobs\/nightly.py/);
    await palette('Clew: Stop Tracking a Repository');
    await pick('jobs');
    await notification('No longer tracking');
    assert.doesNotMatch(await tool('search_symbols', { query: 'rotate_ledgers' }), /nightly/);
  });

  it('offers a suggested catalogue, and fetches it with the stored token once that is accepted', async () => {
    const packs = path.join(base, 'packs');
    const program = path.join(import.meta.dirname, '../../../dist/clew.js');
    const clew = (...args) => assert.equal(spawnSync(process.execPath, [program, ...args], { env }).status, 0);
    clew('pack', '--root', path.join(shop, 'jobs'), '--out', path.join(packs, 'jobs.clewpack'));
    clew('catalogue', packs);
    const tokens = new Set();
    const server = http.createServer(({ url, headers }, response) => {
      tokens.add(headers.authorization);
      response.end(fs.readFileSync(path.join(packs, url)));
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    await palette('Clew: Set Registry Token');
    await answer("The catalogue's URL", url);
    await answer('Token for', 'sesame');
    await configure('clew.catalogue', url);
    await notification('suggests the catalogue');
    assert.equal(tokens.size, 0);
    await page.locator('.notification-toast').getByRole('button', { name: 'Track', exact: true }).click();
    await notification('Now tracking');
    assert.match(await tool('search_symbols', { query: 'rotate_ledgers' }), /jobs\/nightly.py/);
    assert.deepEqual([...tokens], ['Bearer sesame']);
    await configure('clew.catalogue', null);
    await palette('Clew: Stop Tracking a Repository');
    await pick('catalogue.json');
    await notification('No longer tracking');
    server.close();
  });

  it('copies an MCP configuration that starts Clew', async () => {
    await palette('Clew: Copy MCP Configuration');
    await pick('Cursor');
    await notification('Copied the configuration');
    const server = JSON.parse(await clipboard()).mcpServers.clew;
    const roots = server.args.filter((_, i) => server.args[i - 1] === '--root');
    assert.ok(['api', 'web'].every((name) => roots.some((root) => path.basename(root) === name)));
    const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`;
    const options = { input, cwd: path.join(shop, 'jobs'), env: { ...env, ...server.env }, encoding: 'utf8' };
    assert.match(spawnSync(server.command, server.args, options).stdout, /"serverInfo":\{"name":"clew"/i);
  });

  it('shows the status from the status bar, rebuilds, and shows the log', async () => {
    await page.locator('.statusbar-item[id="clew.clew.clew.status"]').click();
    await pick('Show Index Status');
    await reportSays(/\bapi\b[^]*\bweb\b/);
    await palette('Clew: Rebuild Index');
    await page.locator('.statusbar').getByText('Rebuilt').waitFor();
    await palette('Clew: Show Log');
    await page.locator('.output-view', { hasText: /runs\sas\sprocess/ }).waitFor();
    await exec('workbench.action.closePanel');
  });

  it('has a page with no dead link, and a manual with its pictures', async () => {
    const frameWith = (text) =>
      eventually(async () => {
        for (const frame of page.frames().slice(1))
          if (
            await frame
              .getByRole('heading', { name: text, exact: true })
              .isVisible()
              .catch(() => false)
          )
            return frame;
        throw new Error(`No page has the heading ${text}.`);
      });
    await exec('extension.open', 'clew.clew');
    const own = await frameWith('For your agents');
    assert.equal(await own.locator('img:not([src]), a:not([href])').count(), 0);

    await palette('Clew: Open Manual');
    await answer('Find a page', 'Graph explorer');
    const manual = await frameWith('Clew in VS Code');
    const widths = () => manual.locator('img').evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth > 0));
    await eventually(async () => assert.deepEqual(await widths(), [true, true, true, true]));
    await manual.getByRole('link', { name: 'setting', exact: true }).click();
    await frameWith('Settings');
  });

  it('has a walkthrough, and registers every command that it declares', async () => {
    // On a first run, the editor shows its own instead.
    await eventually(async () => {
      await exec('workbench.action.openWalkthrough', 'clew.clew#start');
      await page.getByText('See who calls what', { exact: true }).waitFor({ timeout: 3000 });
    });
    const missing = await run(async ({ vscode }) => {
      const known = await vscode.commands.getCommands();
      const { commands } = vscode.extensions.getExtension('clew.clew').packageJSON.contributes;
      return commands.filter(({ command }) => !known.includes(command));
    });
    assert.deepEqual(missing, []);
  });
});
