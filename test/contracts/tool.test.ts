import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { ContractAnalysis } from '../../server/src/contracts/analysis';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { runTool } from '../../server/src/tools/run-tool';
import { countTokens } from '../../server/src/tools/shared/tokens';
import { openWorkspace, type TestWorkspace } from '../support/workspace';
import { alarmsOf, filesOf } from './support';

const files = filesOf(`
--- web/page.ts
import { root } from './root';
export function onClick(id: string) { return fetch(\`\${root}/boats/\${id}/moor\`, { method: 'POST' }); }
export const stale = () => fetch('http://edge/api/boats/all/old');
--- web/root.ts
export const root = 'http://edge/api';
--- edge/main.py
import dock_pb2_grpc
from fastapi import FastAPI
app = FastAPI()
@app.post("/api/boats/{id}/moor")
def moor(id):
    return dock_pb2_grpc.DockStub(channel).Moor(id)
--- dock/dock.proto
package port;
service Dock { rpc Moor(A) returns (A); }
--- dock/Dock.java
import org.springframework.kafka.core.KafkaTemplate;
class Dock extends DockGrpc.DockImplBase {
  KafkaTemplate<String, String> kafka;
  public void moor(A a) { kafka.send("moored", ""); }
}
--- log/hear.js
const consumer = new (require('kafkajs').Kafka)({}).consumer();
function saveEntry() {}
function onMessage() { saveEntry(); }
consumer.subscribe({ topics: ['moored'] });
consumer.run({ eachMessage: onMessage });
`);

let workspace: TestWorkspace;
afterEach(() => workspace.close());
const contracts = (input: object) => runTool(workspace.engine, 'contracts', input);

test('a call chain crosses HTTP, gRPC and a topic', async () => {
  workspace = await openWorkspace(files);
  const { text } = await runTool(workspace.engine, 'get_call_chain', { symbol: 'onClick', to: 'saveEntry' });
  expect(text).toMatch(/onClick[^]*http::POST[^]*grpc::port.Dock::Moor[^]*topic::moored[^]*saveEntry/);
});

test('list, show and check answer within their budget', async () => {
  workspace = await openWorkspace(files);
  expect((await contracts({})).text).toContain('http::POST::/api/boats/{id}/moor  edge <- web');
  const shown = await contracts({ action: 'show', id: 'POST /api/boats/7/moor' });
  expect(shown.text).toMatch(
    /provider edge\/main.py:4 moor[^]*consumer web\/page.ts:2 onClick[^]*-> edge\/main.py:4 \(exact\)/,
  );
  expect((await contracts({ action: 'show', id: 'morred' })).text).toContain('The nearest is topic::moored');
  const checked = await contracts({ action: 'check' });
  expect(checked).toMatchObject({
    failed: true,
    data: { findings: [{ type: 'orphan-consumer', severity: 'error', repo: 'web', path: 'page.ts', line: 3 }] },
  });
  expect((await contracts({ action: 'check', kind: 'grpc' })).failed).toBe(false);
  for (const action of ['list', 'check'])
    expect(countTokens((await contracts({ action, budget: 40 })).text)).toBeLessThanOrEqual(40);
  await expect(contracts({ action: 'show' })).rejects.toThrow('needs an id');
  await expect(contracts({ repo: 'nowhere' })).rejects.toThrow('no repository "nowhere"');
});

test('with a base, check reports only what this change broke, a deleted file included', async () => {
  workspace = await openWorkspace(files, { git: true });
  expect((await contracts({ action: 'check', base: 'HEAD' })).failed).toBe(false);
  await workspace.write({ 'edge/main.py': undefined });
  const { data, failed } = await contracts({ action: 'check', base: 'HEAD' });
  expect(failed).toBe(true);
  expect(data.findings).toMatchObject([
    { severity: 'error', path: 'page.ts', line: 2, message: expect.stringContaining('edge/main.py:4 provided it') },
    { type: 'orphan-provider', id: 'grpc::port.Dock::Moor' },
  ]);
  await expect(contracts({ action: 'check', base: 'no-such' })).rejects.toThrow('not a revision');
});

test('edits, saved or not, give what a fresh analysis gives', async () => {
  workspace = await openWorkspace(files);
  const { engine } = workspace;
  const edits = [
    { 'web/root.ts': 'export const root = process.env.EDGE_URL;\nexport const get = (path) => fetch(root + path);' },
    { 'web/.env': 'EDGE_URL=http://edge/v2' },
    { 'web/new.ts': "import { get } from './root';\nget('/tides');" },
    { 'dock/dock.proto': 'package quay;\nservice Dock { rpc Moor(A) returns (A); }' },
    { 'web/new.ts': undefined },
  ];
  for (const edit of edits) {
    const before = await contractsOf(engine);
    await workspace.write(edit);
    expect(await contractsOf(engine)).not.toEqual(before);
    const fresh = new ContractAnalysis(engine);
    await engine.derive([fresh]);
    expect(await contractsOf(engine)).toEqual(fresh.report);
  }
  engine.setBuffer(path.join(workspace.folder, 'web/.env'), 'EDGE_URL=http://edge/api');
  await engine.catchUp();
  expect(alarmsOf(await contractsOf(engine))).toEqual(['error orphan-consumer web/page.ts:3 GET /api/boats/all/old']);
});

test("a secret's value is neither shown nor stored", async () => {
  const secret = 'hunter2hunter2';
  workspace = await openWorkspace({
    'job/.env': `API_KEY=${secret}\nHOOK_URL=https://user:${secret}@hooks.example.com/${secret}?k=${secret}\nPEM="a\n${secret}=\n"\n`,
    'job/run.js': 'fetch(process.env.HOOK_URL + "/send");\nfetch(`http://log/${process.env.API_KEY}`);',
  });
  const answers = await Promise.all(
    [{}, { action: 'check' }, { action: 'show', id: 'env::' }, { action: 'show', id: 'http::' }].map(contracts),
  );
  expect(answers[2].text).toContain('env::API_KEY');
  expect(JSON.stringify(answers)).not.toContain(secret);
  await workspace.reopen();
  const stored = fs
    .readdirSync(workspace.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  expect(stored.filter((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name)).includes(secret))).toEqual(
    [],
  );
});

test('with a base, a request through an unknown client is an error once its route is gone', async () => {
  const route = (path: string) =>
    `const app = require('express')();\napp.get('${path}', h);\napp.get('/api/docks', h);`;
  const page = `export const show = (wire) => [wire.get('/api/boats'), wire.get('/never/served')];`;
  workspace = await openWorkspace({ 'shop/app.js': route('/api/boats'), 'shop/page.js': page }, { git: true });
  await workspace.write({ 'shop/app.js': route('/api/ships') });
  const { data } = await contracts({ action: 'check', base: 'HEAD' });
  expect(data.findings.filter(({ type }) => type === 'orphan-consumer')).toMatchObject([
    { severity: 'error', id: 'http::GET::/api/boats', path: 'page.js' },
  ]);
});
