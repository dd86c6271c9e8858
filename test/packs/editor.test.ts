import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { organisation, shopOrganisation } from './support';

test('the editor loads what it needs of packs, opens their files read-only, and fetches nothing for a lens', async () => {
  const org = organisation(shopOrganisation);
  await (await org.withOnly(['cart'])).engine.close();
  const server = spawn(process.execPath, ['dist/clew.js', 'lsp', '--stdio'], {
    env: { ...process.env, CLEW_HOME: org.home },
  });
  onTestFinished(() => void server.kill());
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  const send = (method: string, params: object): Promise<any> => client.sendRequest(method, params);
  const tool = async (name: string) => (await send('clew/runTool', { name, input: {} })).data;
  const loaded = async () => (await tool('index_status')).packs.filter((pack) => pack.loaded).map(({ repo }) => repo);
  /** A map needs no pack, so each feature starts from none. */
  const afresh = (method: string, params: object) => tool('repo_map').then(() => send(method, params));
  const at = (uri: string, line: number, character: number) => ({
    textDocument: { uri },
    position: { line, character },
  });
  const placeOf = ({ uri, range }) => `${uri.split('/').slice(-2).join('/')}:${range.start.line + 1}`;
  const cart = URI.file(path.join(org.rootOf('cart'), 'index.ts')).toString();
  client.listen();
  const rootUri = URI.file(org.rootOf('cart')).toString();
  await send('initialize', {
    processId: null,
    rootUri,
    capabilities: {},
    initializationOptions: { hasCommands: true },
  });
  await client.sendNotification('initialized', {});

  const lenses = await afresh('textDocument/codeLens', { textDocument: { uri: cart } });
  expect((await send('codeLens/resolve', lenses.at(-1))).command.title).toBe('no proved callers; click to ask packs');
  await send('textDocument/hover', at(cart, 4, 23));
  expect(await loaded()).toEqual([]);

  const [add] = await send('textDocument/definition', at(cart, 4, 23));
  expect(placeOf(add)).toBe('money/money.ts:8');
  const file = URI.parse(add.uri).fsPath;
  expect([fs.readFileSync(file, 'utf8'), fs.statSync(file).mode & 0o222]).toEqual([
    shopOrganisation['money/money.ts'],
    0,
  ]);

  const inPack = at(add.uri, 7, 3);
  const uses = await afresh('textDocument/references', { ...inPack, context: { includeDeclaration: false } });
  expect(uses.map(placeOf).sort()).toEqual(['cart/index.ts:5', 'orders/index.ts:10', 'orders/index.ts:6']);
  const [item] = await afresh('textDocument/prepareCallHierarchy', inPack);
  const incoming = await afresh('callHierarchy/incomingCalls', { item });
  expect(incoming.map(({ from }) => from.name).sort()).toEqual(['Cart.price', 'audit', 'getOrder']);
  const outgoing = await afresh('callHierarchy/outgoingCalls', { item });
  expect(outgoing.map(({ to }) => to.name)).toContain('round');

  const query = { root: 'cart/index.ts#Cart.price', direction: 'both', depth: 2, expanded: {}, unfolded: [] };
  const remote = ({ nodes }) => Object.fromEntries(nodes.map((node) => [node.name, node.remote === true]));
  expect(remote(await afresh('clew/callGraph', query))).toMatchObject({
    'Cart.price': false,
    showOrder: true,
    round: true,
  });
  const between = await afresh('clew/callGraph', { ...query, to: 'web/index.ts#page' });
  expect(Object.keys(remote(between))).toEqual(['page', 'showOrder', 'getOrder', 'Cart.price']);
  expect(await afresh('clew/contracts', {})).toMatchObject([{ links: [{ consumer: 'web', provider: 'orders' }] }]);
  const spot = { repo: 'web', path: 'index.ts', line: 2 };
  expect(placeOf(await afresh('clew/locate', spot))).toBe('web/index.ts:2');
}, 60_000);
