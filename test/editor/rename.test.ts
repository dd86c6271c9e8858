import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import { temporaryFolder, writeFiles } from '../support/workspace';

test("the editor gets a rename as edits, a file's new name and notes, and nothing is written", async () => {
  const base = temporaryFolder();
  const uriOf = (name: string) => URI.file(path.join(base, 'r', name)).toString();
  const cart = 'public class Cart {}\n';
  writeFiles(base, { 'r/Cart.java': cart, 'r/Shop.java': 'class Shop {\n  Cart cart; // See "Cart".\n}\n' });
  const server = spawn(process.execPath, ['dist/clew.js', 'lsp', '--stdio'], {
    env: { ...process.env, CLEW_HOME: path.join(base, 'home') },
  });
  onTestFinished(() => {
    server.kill();
    fs.rmSync(base, { recursive: true, force: true, maxRetries: 3 });
  });
  const client = createMessageConnection(new StreamMessageReader(server.stdout), new StreamMessageWriter(server.stdin));
  client.listen();
  await client.sendRequest('initialize', {
    processId: null,
    rootUri: uriOf(''),
    capabilities: {},
    initializationOptions: { hasCommands: true },
  });
  await client.sendNotification('initialized', {});
  const editAt = (line: number, character: number) => ({ range: { start: { line, character } }, newText: 'Basket' });
  expect(await client.sendRequest('clew/planRefactoring', { id: 'r/Cart.java#Cart', name: 'Basket' })).toMatchObject({
    notes: ['The old name is still mentioned at: r/Shop.java:2.'],
    files: [
      { uri: uriOf('Cart.java'), renamedTo: uriOf('Basket.java'), edits: [editAt(0, 13)] },
      { uri: uriOf('Shop.java'), edits: [editAt(1, 2)] },
    ],
  });
  expect(fs.readFileSync(path.join(base, 'r/Cart.java'), 'utf8')).toBe(cart);
});
