import assert from 'node:assert/strict';
import { eventually } from '../support/actions.mjs';

const { page, run, exec, open, cursor, replace, tool, configure } = globalThis.editor;

const response = () => page.locator('.interactive-response').last();
const says = (pattern) =>
  eventually(async () => assert.match((await response().innerText()).replace(/\s+/g, ' '), pattern));
const modelRequests = () => run(({ requests }) => requests);

async function draft(text) {
  await page.locator('.interactive-input-part .monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

async function say(text) {
  await exec('workbench.action.chat.newChat');
  await draft(text);
  await page.keyboard.press('Enter');
}

describe('Chat', () => {
  before(() =>
    exec('workbench.action.chat.open', { mode: 'ask', modelSelector: { vendor: 'scripted', id: 'script' } }),
  );
  after(() => exec('workbench.action.closeAuxiliaryBar'));

  it('answers /callers with references that open the code', async () => {
    await say('@clew /callers Cart.total');
    await says(/2 calls/);
    await response().locator('.chat-inline-anchor-widget', { hasText: 'checkout.ts' }).click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/checkout.ts:5'));
  });

  it('answers the other commands without a model', async () => {
    await say('@clew /chain checkout to save_order');
    await says(/placeOrder.*create_order.*save_order/);
    await say('@clew /impact withTax');
    await says(/Cart.total/);
    await say('@clew /contracts');
    await says(/\/api\/invoice\//);
    await replace('web/src/checkout.ts', 'placeOrder(cart.total())', "fetch('/api/orders')");
    await say('@clew /rules');
    await says(/Send every request through the client module/);
    await open('web/src/money.ts', 'roundCents');
    await say('@clew /remember Halves round up');
    await says(/Remembered about roundCents/);
    assert.deepEqual(await modelRequests(), []);
  });

  it('says where a chain is cut, and has no words for agents', async () => {
    await say('@clew /chain checkout depth 2');
    await says(/The chain goes on.*create_order over POST \/api\/orders \(goes on to 1 callee\)/);
    await say('@clew /callers roundCnets');
    await says(/No symbol is named roundCnets.*roundCents/);
    assert.doesNotMatch(await response().innerText(), /search_|[#`]/);
    await response().locator('.monaco-button', { hasText: 'Open Full Report' }).click();
    await globalThis.editor.reportSays(/Nearest names[^]*web\/src\/money.ts:1/);
  });

  it("lets the user's model answer a free question with the tools", async () => {
    await say('@clew use clew_get_callers {"symbol":"save_order"}');
    await says(/The tool said.*api\/app.py:10/);
    assert.ok((await modelRequests())[0].tools.includes('clew_smart_context'));
  });

  it('asks before a tool writes', async () => {
    await say('@clew use clew_store_memory {"text":"Invoices are immutable"}');
    const allow = response()
      .locator('.monaco-button', { hasText: /^Allow/ })
      .first();
    await allow.waitFor();
    assert.doesNotMatch(await tool('query_memories', {}), /immutable/);
    await allow.click();
    await says(/The tool said: Stored/);
    assert.match(await tool('query_memories', {}), /immutable/);
  });

  it('offers each tool once by #name, from the extension or over MCP', async () => {
    async function offered() {
      await page.keyboard.press('Escape');
      await draft('#get_call');
      await page.keyboard.type('e');
      const rows = page.locator('.suggest-widget.visible .monaco-list-row', { hasText: '#get_callers' });
      await rows.first().waitFor({ timeout: 5000 });
      return rows.evaluateAll((all) => all.map((row) => row.getAttribute('aria-label')));
    }
    await exec('workbench.action.chat.newChat');
    await exec('workbench.action.chat.open', { mode: 'agent' });
    assert.equal((await eventually(offered)).length, 1);
    await configure('clew.agentTools', 'mcp');
    await replace('web/src/money.ts', 'amount * 1.2', 'roundCents(amount * 1.2)');
    const overMcp = async ({ vscode, exec }) => {
      await exec('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      return (await vscode.lm.invokeTool('mcp_clew_get_callers', { input: { symbol: 'roundCents' } })).content[0].value;
    };
    // Only the editor's own engine knows of the unsaved edit.
    await eventually(async () => assert.match(await run(overMcp), /money.ts:6/), 60_000);
    assert.equal((await eventually(offered)).length, 1);
    await configure('clew.agentTools', null);
  });
});
