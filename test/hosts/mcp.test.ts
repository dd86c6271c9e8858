import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { toolDefinitions } from '../../server/src/protocol/tools';
import { program, sandbox } from '../support/clew-process';

const clew = sandbox();
const clientInfo = { name: 'test', version: '1' };
const client = new Client(clientInfo, { capabilities: { roots: { listChanged: true } } });
let roots = ['shop'];

beforeAll(async () => {
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: roots.map((name) => ({ uri: pathToFileURL(clew.at(name)).href })),
  }));
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [program, 'mcp'],
      env: clew.env,
      cwd: clew.at('billing'),
    }),
  );
});
afterAll(async () => {
  await client.close();
  await clew.close();
});

const textOf = async (name: string, input: object) =>
  (await client.callTool({ name, arguments: input })).content[0].text;

test('lists every tool with its hints', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(toolDefinitions.map(({ name }) => name));
  const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
  expect(hints.get_callers).toMatchObject({ readOnlyHint: true, destructiveHint: false });
  expect(hints.track_repository).toMatchObject({ readOnlyHint: false, destructiveHint: false, openWorldHint: true });
  expect(hints.store_memory).toMatchObject({ readOnlyHint: false, destructiveHint: true });
});

test("answers about the client's roots in text alone", async () => {
  expect(await client.callTool({ name: 'get_callers', arguments: { symbol: 'total' } })).toEqual({
    content: [{ type: 'text', text: expect.stringContaining('shop/src/pay.ts:3') }],
  });
  expect(await textOf('get_callers', { symbol: 'invoice' })).toContain('No symbol is named');
});

test('reports bad input as a result that the model can read', async () => {
  expect(await client.callTool({ name: 'get_callers', arguments: {} })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('symbol is required') }],
  });
});

test('follows a change of roots', async () => {
  roots = ['billing'];
  await client.sendRootsListChanged();
  await client.ping();
  expect(await textOf('get_symbol_source', { symbols: ['invoice'] })).toContain('billing/invoice.ts:1');
  expect(await textOf('get_callers', { symbol: 'total' })).toContain('No symbol is named');
});

test('answers piped requests about its working folder, then exits', () => {
  const input = [
    { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    { id: 2, method: 'tools/call', params: { name: 'get_callers', arguments: { symbol: 'total' } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const { status, stdout } = clew.run(['mcp', '--structured'], { input: input.join('') });
  expect(status).toBe(0);
  expect(JSON.parse(stdout.trim().split('\n')[1]).result.structuredContent.callers).toMatchObject([{ name: 'pay' }]);
});
