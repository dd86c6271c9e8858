import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';
import { hostileFile } from '../support/shop.mjs';

const { page, run, exec, open, cursor, palette, answer, pick, replace, quickInput } = globalThis.editor;
const { reportSays, clipboard, notification, choosePath, shop, base, env } = globalThis.editor;

const typed = () => quickInput.locator('.quick-input-box input').inputValue();
const confirm = (name) => page.locator('.monaco-dialog-box').getByRole('button', { name }).click();
const textOf = (key) =>
  run(async ({ vscode, uriOf }, key) => (await vscode.workspace.openTextDocument(uriOf(key))).getText(), key);

describe('For people', () => {
  it('finds unused code', async () => {
    await replace('api/store.py', 'def save_order', 'def _forgotten():\n    pass\n\n\ndef save_order');
    await palette('Clew: Find Unused Code');
    await reportSays(/_forgotten api\/store.py:1/);
  });

  it('searches text, keeps markup as text, and opens a match beside the report', async () => {
    await palette('Clew: Search Text');
    await answer('Text, or', '<b>BOLD');
    await reportSays(/in no searched file/);
    await palette('Clew: Search Text');
    await answer('Text, or', '/<b>bo.d/');
    const report = await reportSays(/on 1 line in 1 file[^]*'<b>bold<\/b>'\(\)/);
    await report.getByRole('link', { name: hostileFile }).click();
    await eventually(async () => assert.equal(await cursor(), `web/odd/${hostileFile}:2`));
    await reportSays(/on 1 line/);
  });

  it('copies no context when nothing matches, and asks again', async () => {
    await run(({ vscode }) => vscode.env.clipboard.writeText('before'));
    await palette('Clew: Copy Context for a Task');
    await answer('What is to be done?', 'zzqx vvkj');
    await quickInput.getByText(/nothing was copied/).waitFor();
    assert.deepEqual([await typed(), await clipboard()], ['zzqx vvkj', 'before']);
  });

  it('keeps a memory that is being written when the focus moves, or a list is left', async () => {
    await open('web/src/money.ts', 'withTax');
    await palette('Clew: Remember This');
    await answer('One fact', 'Tax comes last');
    await quickInput.getByText('Gotcha').waitFor();
    await page.locator('.editor-instance .view-lines').click({ position: { x: 20, y: 400 } });
    await pick('Gotcha');
    await quickInput.getByText('Personal').waitFor();
    await page.keyboard.press('Escape');
    await quickInput.getByText(/Not stored yet/).waitFor();
    assert.equal(await typed(), 'Tax comes last');
  });

  it('counts the memories that a hover leaves out, and the stale ones in a badge', async () => {
    const folder = path.join(shop, 'web', '.clew', 'memories');
    const anchors = [...Array(7).fill('withTax'), 'vanished'];
    const files = anchors.map((_, i) => path.join(folder, `fact${i}.md`));
    fs.mkdirSync(folder, { recursive: true });
    files.forEach((file, i) => fs.writeFileSync(file, `---\nanchors: [src/money.ts#${anchors[i]}]\n---\nFact ${i}.\n`));
    try {
      await exec('clew.memories.focus');
      await page.locator('.sidebar .pane-header').getByText('1 stale memory').waitFor();
      await open('web/src/cart.ts', 'withTax(this');
      await exec('editor.action.showHover');
      await page.locator('.monaco-hover', { hasText: '2 more memories' }).waitFor();
    } finally {
      for (const file of files) fs.rmSync(file);
      await exec('workbench.action.closeSidebar');
    }
  });

  it('goes from a topic to its other end', async () => {
    const sender = `import { Kafka } from 'kafkajs';
const orderTopic = 'orders.placed';
export const announce = () => new Kafka({ brokers: [] }).producer().send({ topic: orderTopic, messages: [] });
export function placeOrder`;
    await replace('web/src/client.ts', 'export function placeOrder', sender);
    await replace(
      'api/store.py',
      'def save',
      'from kafka import KafkaConsumer\nKafkaConsumer("orders.placed")\ndef save',
    );
    const definitions = async ({ exec, find, placeOf }, ...at) =>
      (await exec('vscode.executeDefinitionProvider', ...(await find(...at))))
        .map((one) => placeOf(one.uri ?? one.targetUri, one.range ?? one.targetSelectionRange))
        .filter((place) => !place.startsWith(at[0]));
    for (const text of ['orderTopic,', 'orders.placed'])
      await eventually(async () =>
        assert.deepEqual(await run(definitions, 'web/src/client.ts', text), ['api/store.py:2']),
      );
    assert.deepEqual(await run(definitions, 'web/src/client.ts', 'messages'), []);
    await open('api/store.py', 'orders.placed');
    await page.keyboard.press('F12');
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:3'));
  });

  it('renames through the preview, and undoes it at once', async () => {
    const texts = async () => [await textOf('web/src/money.ts'), await textOf('web/src/cart.ts')];
    const before = await texts();
    await open('web/src/money.ts', 'withTax');
    await palette('Clew: Rename Symbol');
    await answer('Rename withTax', 'addTax');
    const preview = page.locator('.bulk-edit-panel');
    await preview.getByText('cart.ts').first().waitFor();
    assert.deepEqual(await texts(), before);
    await preview.getByRole('button', { name: 'Apply' }).click();
    const renamed = before.map((text) => text.replaceAll('withTax', 'addTax'));
    await eventually(async () => assert.deepEqual(await texts(), renamed));
    await open('web/src/money.ts');
    await page.keyboard.press('ControlOrMeta+z');
    await eventually(async () => assert.deepEqual(await texts(), before));
  });

  it('links the line that a refactoring is refused at, and those that it leaves', async () => {
    await replace('web/src/checkout.ts', 'export function', '// See withTax.\nexport function');
    await open('web/src/money.ts', 'withTax');
    await palette('Clew: Rename Symbol');
    await answer('Rename withTax', 'roundCents');
    await quickInput.getByText('Show the line').waitFor();
    await answer('Rename withTax', 'addTax');
    await page.locator('.notification-toast').getByRole('button', { name: 'Show These Lines' }).click();
    await reportSays(/web\/src\/checkout.ts:4\s+\/\/ See withTax/);
    await page.locator('.bulk-edit-panel').getByRole('button', { name: 'Discard' }).click();
  });

  it('says when a list of symbols is cut', async () => {
    await palette('Clew: Search Symbols');
    await quickInput.getByPlaceholder('Search symbols by name').fill('step');
    await quickInput.locator('.monaco-list-row', { hasText: 'step' }).nth(8).waitFor();
    await quickInput.locator('.quick-input-list').hover();
    await eventually(async () => {
      await page.mouse.wheel(0, 2000);
      await quickInput.getByText('Only the best 30').waitFor({ timeout: 500 });
    });
  });

  it('creates a pack, tracks it, and shows its commit and age', async () => {
    const [jobs, file] = [path.join(shop, 'jobs'), path.join(base, 'jobs.clewpack')];
    const stopTracking = async (name) => {
      await exec('notifications.clearAll');
      await palette('Clew: Stop Tracking a Repository');
      await pick(name);
      await notification('No longer tracking');
    };
    await run(({ vscode, exec }, jobs) => exec('clew.trackRepository', vscode.Uri.file(jobs)), jobs);
    await run(({ exec }) => exec('clew.showStatus'));
    await reportSays(/jobs python 1; tracked/);
    await palette('Clew: Create a Pack');
    await pick('jobs');
    await pick('With source');
    await choosePath(file, 'OK');
    await notification('Packed jobs as of commit');
    await stopTracking('jobs');

    await palette('Clew: Track a Repository');
    await pick('Pack…');
    await choosePath(file, 'Track');
    await notification(/Now tracking the pack jobs \(commit \w{7}, under a day old\)/);
    await palette('Clew: Show Packs');
    await reportSays(/jobs commit \w{7}, under a day old/);
    await run(({ exec }) => void exec('clew.showSymbolImpact'));
    await answer('Show the impact of changing', 'rotate_ledgers');
    await reportSays(/rotate_ledgers[^]*From read-only packs\s+jobs commit/);
    await stopTracking('jobs.clewpack');
  });

  it('sets up an agent after naming its files, and removes that', async () => {
    const config = path.join(env.CODEX_HOME, 'config.toml');
    await palette('Clew: Set Up an Agent');
    await pick('Codex');
    await page.locator('.monaco-dialog-box', { hasText: config }).waitFor();
    assert.equal(fs.existsSync(config), false);
    await confirm('Set Up');
    await notification('Restart Codex');
    if (process.platform !== 'win32') {
      const launcher = JSON.parse(/^command = (.*)/m.exec(fs.readFileSync(config, 'utf8'))[1]);
      assert.match(fs.readFileSync(launcher, 'utf8'), /globalStorage.*clew\.cjs/);
      assert.match(spawnSync(launcher, ['--version'], { encoding: 'utf8' }).stdout, /^\d+\.\d+/);
    }
    await palette('Clew: Remove from an Agent');
    await pick('Codex');
    await confirm('Remove');
    await notification('Removed Clew from Codex');
    assert.equal(fs.existsSync(config), false);
  });
});
