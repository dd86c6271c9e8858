import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { temporaryFolder, writeFiles } from '../support/workspace';

const base = temporaryFolder();
const uriOf = (name: string) => URI.file(path.join(base, 'linked', name)).toString();
const range = (line: number, from: number, to: number) => ({
  start: { line, character: from },
  end: { line, character: to },
});
const user = "import { greet } from './a b';\ngreet();\n";

const server = spawn(process.execPath, ['dist/clew.js', 'lsp', '--stdio'], {
  env: { ...process.env, CLEW_HOME: path.join(base, 'home') },
});
const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
let capabilities: any;

/** Features in the code answer nothing while the index is busy, so this waits for it first. */
async function ask(method: string, name: string, line: number, more = {}): Promise<any> {
  await client.sendRequest('clew/search', { query: '' });
  return client.sendRequest(method, { textDocument: { uri: uriOf(name) }, position: { line, character: 1 }, ...more });
}
const usesOfGreet = async () =>
  (await ask('textDocument/references', 'user.ts', 1, { context: { includeDeclaration: false } })).length;

beforeAll(async () => {
  writeFiles(base, { 'real/a b.ts': '\ufeff// é\r\n/* 😀 */ export function greet() {}\r\n', 'real/user.ts': user });
  fs.symlinkSync(path.join(base, 'real'), path.join(base, 'linked'), 'junction');
  client.listen();
  ({ capabilities } = await client.sendRequest<any>('initialize', {
    processId: null,
    rootUri: uriOf(''),
    capabilities: {},
  }));
  await client.sendNotification('initialized', {});
});

afterAll(() => {
  server.kill();
  fs.rmSync(base, { recursive: true, force: true });
});

test('a plain client is offered no feature that needs the extension', () => {
  expect(capabilities).toMatchObject({ definitionProvider: true, callHierarchyProvider: true });
  expect(capabilities.codeLensProvider).toBeUndefined();
});

test("a place has the client's spelling of the folder, and UTF-16 columns past a BOM, CRLF and an emoji", async () => {
  expect(await ask('textDocument/definition', 'user.ts', 1)).toEqual([
    { uri: uriOf('a b.ts'), range: range(1, 25, 30) },
  ]);
});

test('an open document hides the disk only while it is unsaved', async () => {
  const textDocument = { uri: uriOf('user.ts'), languageId: 'typescript', version: 1, text: user };
  await client.sendNotification('textDocument/didOpen', { textDocument });
  expect(await usesOfGreet()).toBe(2);
  writeFiles(base, { 'real/user.ts': `${user}greet();\n` });
  expect(await usesOfGreet()).toBe(3);
  const contentChanges = [{ range: range(2, 0, 0), text: 'greet(); greet(); greet();' }];
  await client.sendNotification('textDocument/didChange', {
    textDocument: { ...textDocument, version: 2 },
    contentChanges,
  });
  expect(await usesOfGreet()).toBe(5);
  await client.sendNotification('textDocument/didClose', { textDocument });
  expect(await usesOfGreet()).toBe(3);
});

test('nothing outside the workspace is answered for', async () => {
  expect(await ask('textDocument/definition', '../elsewhere.ts', 0)).toBeNull();
  expect(await client.sendRequest('clew/locate', { repo: 'real', path: '../elsewhere.ts', line: 1 })).toBeNull();
});

test('the server ends with its client', async () => {
  server.stdin.end();
  expect(await once(server, 'exit')).toEqual([1, null]);
});
