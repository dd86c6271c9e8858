import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, reportOf } from './support';

const proto = `--- api/dock.proto
syntax = "proto3";
package port;
service Dock { rpc Moor(Boat) returns (Boat); }
message Boat { string name = 1; }
`;
const client = `--- job/run.py
import dock_pb2_grpc
dock_pb2_grpc.DockStub(channel).Moor(None)
`;

test.each([
  ['a.py', 'import dock_pb2_grpc\nclass Quay(dock_pb2_grpc.DockServicer):\n    def Tie(self, boat, context): pass'],
  ['a.go', 'package main\nimport pb "example.com/dockpb"\ntype quay struct{ pb.UnimplementedDockServer }'],
  [
    'b.go',
    'package main\nimport pb "example.com/dockpb"\ntype quay struct{}\nfunc main() { pb.RegisterDockServer(s, &quay{}) }',
  ],
  ['A.java', 'class Quay extends DockGrpc.DockImplBase {}'],
  ['A.kt', 'class Quay : DockGrpcKt.DockCoroutineImplBase() {}'],
  ['A.cs', 'class Quay : Dock.DockBase {}'],
  ['a.rs', 'use api::dock_server::Dock;\nstruct Quay;\nimpl Dock for Quay {}'],
  ['a.rb', 'class Quay < Port::Dock::Service\nend'],
  ['a.cpp', '#include "dock.grpc.pb.h"\nclass DockServiceImpl final : public port::Dock::Service {};'],
  ['a.js', "const grpc = require('@grpc/grpc-js');\nnew grpc.Server().addService(port.Dock.service, {});"],
  [
    'a.ts',
    "import { ConnectRouter } from '@connectrpc/connect';\nexport default (router: ConnectRouter) => router.service(Dock, { tie() {} });",
  ],
])('a server in %s that lost its only method breaks its callers', async (name, code) => {
  const report = await reportOf(`${proto}${client}--- quay/${name}\n${code}\n`);
  expect(alarmsOf(report)).toEqual(['error orphan-consumer job/run.py:2 grpc::port.Dock::Moor']);
  expect(report.findings[0].message).toBe('quay implements port.Dock, but not Moor.');
});

test.each([
  [
    'quay/a.js',
    "const grpc = require('@grpc/grpc-js');\nnew grpc.Server().addService(port.Dock.service, { ...load() });",
  ],
  ['quay/tests/fake.py', 'import dock_pb2_grpc\nclass Fake(dock_pb2_grpc.DockServicer): pass'],
])('%s does not show that a method is missing', async (key, code) => {
  expect(alarmsOf(await reportOf(`${proto}${client}--- ${key}\n${code}\n`))).toEqual([]);
});

test('Connect, gRPC-Web and nice-grpc', () =>
  expectContracts(`${proto}--- node/routes.ts
import type { ConnectRouter } from '@connectrpc/connect';
import { Dock } from './gen/dock_pb';
export default (router: ConnectRouter) => {
  router.service(Dock, {
    async moor(boat) { return boat; }, // provides grpc::port.Dock::Moor
  });
  router.rpc(Dock.method.moor, async (boat) => boat); // provides grpc::port.Dock::Moor
};
--- go/main.go
package main

import "example.com/gen/portconnect"

type quay struct{}

func (q *quay) Moor() {} // provides grpc::port.Dock::Moor

func main() {
	portconnect.NewDockHandler(&quay{})
	portconnect.NewDockClient(nil, "").Moor(nil, nil) // consumes grpc::port.Dock::Moor
}
--- web/connect.ts
import { createClient } from '@connectrpc/connect';
import { useQuery } from '@connectrpc/connect-query';
import { Dock } from './gen/dock_pb';
createClient(Dock, transport).moor({}); // consumes grpc::port.Dock::Moor
useQuery(Dock.method.moor, {}); // consumes grpc::port.Dock::Moor
--- web/web.ts
import { grpc } from '@improbable-eng/grpc-web';
import { createClientFactory } from 'nice-grpc-web';
import { DockPromiseClient } from './dock_grpc_web_pb';
import { Dock, DockDefinition } from './dock_pb_service';
new DockPromiseClient('/').moor(boat); // consumes grpc::port.Dock::Moor
grpc.unary(Dock.Moor, {}); // consumes grpc::port.Dock::Moor
createClientFactory().create(DockDefinition, channel).moor({}); // consumes grpc::port.Dock::Moor
`));

test("an RPC's HTTP route is provided by the server's copy of the proto file", async () => {
  const copy = 'service Dock { rpc Moor(A) returns (A) { option (google.api.http) = { post: "/moor" }; } }';
  const { contracts } = await reportOf(`--- job/dock.proto\n${copy}\n--- quay/dock.proto\n${copy}
--- quay/a.py
import dock_pb2_grpc
class Quay(dock_pb2_grpc.DockServicer):
    def Moor(self, boat, context): pass
`);
  expect(contracts.filter(({ kind }) => kind === 'http').map(({ serviceName }) => serviceName)).toEqual(['quay']);
});
