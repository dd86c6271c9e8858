import { expect, test } from 'vitest';
import { contractEntries } from '../../server/src/hosts/lsp/contract-map';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace } from '../support/workspace';
import { filesOf, reportOf } from './support';

const read = 'use(process.env.HOME);';
const namesIn = async (fixture: string) =>
  Object.fromEntries((await reportOf(fixture)).contracts.map(({ service, serviceName }) => [service, serviceName]));

test('a service is named by Compose, Kubernetes, its manifest or its folder, and keeps its folder too', async () => {
  const names = await namesIn(`
--- port/compose.yaml
services:
  harbour-master: { build: ./backend }
--- port/backend/a.js
${read}
--- port/backend/Dockerfile
--- port/deploy.yaml
apiVersion: apps/v1
kind: Deployment
metadata: { name: tide-service }
spec: { template: { spec: { containers: [{ image: acme/tide }] } } }
--- port/tide/Dockerfile
--- port/tide/a.js
${read}
--- port/ui/package.json
{ "name": "@acme/chart-room" }
--- port/ui/a.js
${read}
--- port/crane/src/package.json
{ "name": "my-app" }
--- port/crane/src/a.js
${read}
--- port/src/shared/a.js
${read}
`);
  expect(names).toEqual({
    'port/backend': 'harbour-master',
    'port/tide': 'tide-service',
    'port/ui': 'chart-room',
    'port/crane/src': 'crane',
    port: 'shared',
  });
});

test('two services with one name stay apart', async () => {
  const service = (folder: string) => `--- ${folder}/package.json\n{ "name": "api" }\n--- ${folder}/a.js\n${read}\n`;
  const names = await namesIn(['north/api', 'south/api', 'west/v1/api', 'west/v2/api'].map(service).join(''));
  expect(Object.values(names)).toEqual(['north/api', 'south/api', 'west/v1/api', 'west/v2/api']);
});

const monorepo = `
--- port/compose.yaml
services:
  dock: { build: ./dock/src, environment: [DEPTH=1] }
  tug: { build: ./tug }
--- port/pb/dock.proto
service Dock { rpc Moor(A) returns (A); rpc Sail(A) returns (A); }
--- port/tug/dock.proto
service Dock { rpc Moor(A) returns (A); rpc Sail(A) returns (A); }
--- port/tug/Dockerfile
--- port/tug/run.py
import dock_pb2_grpc
dock_pb2_grpc.DockStub(channel).Moor(None)
--- port/dock/src/Dockerfile
--- port/dock/src/main.py
import dock_pb2_grpc, os
class Dock(dock_pb2_grpc.DockServicer):
    def Moor(self, request, context): return os.environ["DEPTH"]
--- port/test/smoke/Dockerfile
--- port/test/smoke/run.py
import dock_pb2_grpc
dock_pb2_grpc.DockStub(channel).Moor(None)
dock_pb2_grpc.DockStub(channel).Sail(None)
`;

test("tests, a monorepo's root and the holder of a proto file are no services in the list", async () => {
  const workspace = await openWorkspace(filesOf(monorepo));
  const { text } = await runTool(workspace.engine, 'contracts', {}).finally(() => workspace.close());
  expect(text.split('\n').slice(1)).toEqual([
    'grpc::Dock::Moor  dock <- tug',
    'grpc::Dock::Sail  none <- only tests',
    'env::DEPTH  port/compose.yaml <- dock',
  ]);
});

test('nor on the map', async () => {
  const entries = contractEntries(await reportOf(monorepo));
  const servicesOf = (ends) => [...new Set(ends.flatMap(({ service }) => service ?? []))];
  expect(servicesOf(entries.flatMap(({ providers }) => providers))).toEqual(['dock']);
  expect(servicesOf(entries.flatMap(({ consumers }) => consumers)).sort()).toEqual(['dock', 'tug']);
  expect(entries.flatMap(({ links }) => links)).toEqual([{ consumer: 'tug', provider: 'dock' }]);
});

test('the map of a lone application joins its folders, if a contract runs between two', async () => {
  const mapOf = async (client: string) => {
    const entries = contractEntries(
      await reportOf(`--- port/package.json
{ "name": "port" }
--- port/src/server/routes/boats.js
require('express')().get('/api/boats', list);
--- port/${client}
fetch('/api/boats');
`),
    );
    return entries.flatMap(({ links }) => links);
  };
  expect(await mapOf('src/pages/list/boats.js')).toEqual([{ consumer: 'src/pages/', provider: 'src/server/' }]);
  expect(await mapOf('src/server/routes/probe.js')).toEqual([{ consumer: 'port', provider: 'port' }]);
});

test("the hosts setting takes a service's name", async () => {
  const server = (folder: string, name: string) => `--- port/${folder}/package.json
{ "name": "${name}" }
--- port/${folder}/a.js
require('express')().get('/boats', list);
`;
  const { links } = await reportOf(`${server('one', 'ferries')}${server('two', 'yachts')}--- web/.vscode/settings.json
{ "clew.contracts.hosts": { "marina": "yachts" } }
--- web/a.js
fetch('http://marina/boats');
`);
  expect(links.map(({ provider, confidence }) => `${provider.serviceName} ${confidence}`)).toEqual(['yachts exact']);
});
