import assert from 'node:assert/strict';
import { eventually } from '../support/actions.mjs';

const { page, run, open, cursor, configure, replace, diagnostics } = globalThis.editor;

const lens = (text) => page.locator('.codelens-decoration a', { hasText: text });

/** The places that all providers together give for a position. */
const placesFrom = (command, key, text) =>
  run(
    async ({ exec, find, placeOf }, command, key, text) =>
      (await exec(command, ...(await find(key, text))))
        .map((one) => placeOf(one.uri ?? one.targetUri, one.range ?? one.targetSelectionRange))
        .sort(),
    command,
    key,
    text,
  );
const definitions = (...at) => placesFrom('vscode.executeDefinitionProvider', ...at);
const references = (...at) => placesFrom('vscode.executeReferenceProvider', ...at);

describe('In the code', () => {
  it('peeks callers from a lens, which follows its setting', async () => {
    await open('web/src/cart.ts');
    await lens('2 callers').click();
    await page.locator('.peekview-widget').getByText('checkout.ts').first().waitFor();
    await page.locator('.peekview-widget').getByText('cart.test.ts').first().waitFor();
    await configure('clew.codeLens.callers', false);
    await lens('2 callers').first().waitFor({ state: 'hidden' });
    await configure('clew.codeLens.callers', null);
  });

  it('crosses a contract by its lenses, both ways', async () => {
    await open('web/src/client.ts');
    await lens('POST /api/orders served by api').click();
    await eventually(async () => assert.equal(await cursor(), 'api/app.py:8'));
    await lens('POST /api/orders called from web').click();
    await eventually(async () => assert.equal(await cursor(), 'web/src/client.ts:2'));
  });

  it('goes to definitions and references across a contract', async () => {
    assert.deepEqual(await definitions('web/src/client.ts', '/api/orders'), ['api/app.py:8']);
    assert.deepEqual(await references('api/app.py', 'create_order'), ['api/app.py:9', 'web/src/client.ts:2']);
    await configure('clew.navigation.definitions', false);
    await eventually(async () => assert.deepEqual(await definitions('web/src/client.ts', '/api/orders'), []));
    await configure('clew.navigation.definitions', null);
  });

  it("does not double the results of the language's own extension", async () => {
    const ask = async () => ({
      definitions: await definitions('web/src/cart.ts', 'withTax(this'),
      references: await references('web/src/cart.ts', 'withTax(this'),
      symbols: await run(
        async ({ exec }) =>
          (await exec('vscode.executeWorkspaceSymbolProvider', 'withTax')).filter(({ name }) => /^withTax/.test(name))
            .length,
      ),
    });
    const once = {
      definitions: ['web/src/money.ts:5'],
      references: ['web/src/cart.ts:1', 'web/src/cart.ts:7', 'web/src/money.ts:5'],
      symbols: 1,
    };
    const setAll = async (value) => {
      for (const name of ['definitions', 'references', 'workspaceSymbols'])
        await configure(`clew.navigation.${name}`, value);
    };
    await open('web/src/cart.ts');
    await setAll(false);
    await eventually(async () => assert.deepEqual(await definitions('api/app.py', 'save_order()'), []));
    await eventually(async () => assert.deepEqual(await ask(), once), 90_000);
    await setAll(null);
    await eventually(async () => assert.deepEqual(await definitions('api/app.py', 'save_order()'), ['api/store.py:1']));
    assert.deepEqual(await ask(), once);
  });

  it('finds workspace symbols in a language that has no extension', async () => {
    const names = await run(async ({ exec }) =>
      (await exec('vscode.executeWorkspaceSymbolProvider', 'save_order')).map(({ name }) => name),
    );
    assert.ok(names.includes('save_order'), names.join());
  });

  it('gives a call hierarchy across repositories', async () => {
    const callees = () =>
      run(async ({ exec, find }) => {
        const [item] = await exec('vscode.prepareCallHierarchy', ...(await find('web/src/client.ts', 'placeOrder')));
        return (await exec('vscode.provideOutgoingCalls', item)).map(({ to }) => to.name);
      });
    assert.deepEqual(await callees(), ['create_order']);
    const callers = await run(async ({ exec, find }) => {
      const [item] = await exec('vscode.prepareCallHierarchy', ...(await find('api/app.py', 'create_order')));
      return (await exec('vscode.provideIncomingCalls', item)).map(({ from }) => from.name);
    });
    assert.deepEqual(callers, ['placeOrder']);
    await configure('clew.navigation.callHierarchy', 'fallback');
    await eventually(async () => assert.ok((await callees()).includes('fetch')));
    await configure('clew.navigation.callHierarchy', null);
  });

  it('marks a broken contract, links the nearest route, and follows the fix', async () => {
    const broken = async () => (await diagnostics()).filter(({ place }) => place === 'web/src/client.ts:6');
    await eventually(async () => assert.deepEqual((await broken())[0].related, ['api/app.py:13']));
    await replace('web/src/client.ts', '/api/invoice/', '/api/invoices/');
    await eventually(async () => assert.deepEqual(await broken(), []));
  });

  it('marks a request that bypasses the client, and quotes the rule', async () => {
    await replace('web/src/checkout.ts', 'placeOrder(cart.total())', "fetch('/api/orders', { method: 'POST' })");
    const found = await eventually(async () => {
      const [first] = (await diagnostics()).filter(({ place }) => place === 'web/src/checkout.ts:5');
      assert.ok(first);
      return first;
    });
    assert.match(found.message, /Send every request through the client module/);
    assert.deepEqual(found.related, ['web/AGENTS.md:5']);
  });
});
