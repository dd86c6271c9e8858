import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/actions.mjs';

const { page, exec, tool, replace, explorer, base } = globalThis.editor;

/** The servers that this suite's editor has started, oldest first. */
function serverIds() {
  const logs = path.join(base, 'user', 'logs');
  const log = fs.readdirSync(logs, { recursive: true }).find((file) => path.basename(file) === 'Clew.log');
  return [...fs.readFileSync(path.join(logs, log), 'utf8').matchAll(/runs as process (\d+)/g)].map(([, id]) =>
    Number(id),
  );
}

const killed = new Set();
async function killServer() {
  const id = await eventually(() => {
    assert.ok(!killed.has(serverIds().at(-1)));
    return serverIds().at(-1);
  });
  killed.add(id);
  process.kill(id, 'SIGKILL');
}

describe('Recovery', () => {
  it('answers again after the server dies, unsaved edits included', async () => {
    await replace('web/src/money.ts', 'amount * 1.2', 'roundCents(amount * 1.2)');
    await killServer();
    assert.match(await tool('get_callers', { symbol: 'roundCents' }), /money.ts:6/);
  });

  it('stops after repeated crashes, says so, and restarts when asked', async () => {
    await exec('clew.openExplorer');
    const frame = await explorer('editor');
    while (killed.size < 5) await killServer();
    await frame.getByRole('heading', { name: 'Clew has stopped' }).waitFor();
    await page.locator('.statusbar-item[id="clew.clew.clew.status"] .codicon-error').waitFor();
    await assert.rejects(tool('get_callers', { symbol: 'roundCents' }), /Clew: Restart/);
    await frame.getByRole('button', { name: 'Restart Clew' }).click();
    await frame.getByRole('heading', { name: 'See who calls what' }).waitFor();
    assert.match(await tool('get_callers', { symbol: 'roundCents' }), /cart.ts:7/);
  });
});
