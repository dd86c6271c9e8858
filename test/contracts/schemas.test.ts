import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, reportOf } from './support';

const proto = `syntax = "proto3";
package port.v1;
service Dock {
  rpc MoorBoat(Boat) returns (Boat) { option (google.api.http) = { post: "/v1/boats/{name}" }; }
  // rpc Gone(Boat) returns (Boat);
  rpc Sail(Boat) returns (stream Boat);
}
message Boat { string name = 1; }
`;

test('gRPC servers and clients in each language', () =>
  expectContracts(`
--- api/dock.proto
${proto}
--- java/Dock.java
class Dock extends DockGrpc.DockImplBase {
  public void moorBoat(Boat boat) { // provides grpc::port.v1.Dock::MoorBoat
    DockGrpc.newBlockingStub(channel).withDeadlineAfter(1).sail(boat); // consumes grpc::port.v1.Dock::Sail
  }
}
--- csharp/Dock.cs
using Grpc.Core;
class Quay(Dock.DockClient client) : Dock.DockBase {
  public override Task Sail(Boat boat) => client.MoorBoatAsync(boat); // provides grpc::port.v1.Dock::Sail; consumes grpc::port.v1.Dock::MoorBoat
}
--- nest/dock.ts
import { ClientGrpc, GrpcMethod } from '@nestjs/microservices';
interface Dock { sail(boat): void }
export class Quay {
  private dock: Dock;
  constructor(client: ClientGrpc) { this.dock = client.getService<Dock>('Dock'); }
  @GrpcMethod('Dock')
  moorBoat() { this.dock.sail({}); } // provides grpc::port.v1.Dock::MoorBoat; consumes grpc::port.v1.Dock::Sail
}
--- go/go.mod
module example.com/job
--- go/main.go
package main

import pb "example.com/api/dockpb"

type job struct {
	remote pb.DockClient
	store  store
}
type store interface{ Sail() }

func (j job) run() {
	j.remote.Sail(nil, nil) // consumes grpc::port.v1.Dock::Sail
	j.store.Sail()
}
--- rust/Cargo.toml
[package]
name = "quay"
--- rust/src/main.rs
use api::{dock_client::DockClient, dock_server::Dock};
struct Quay;
impl Dock for Quay {
    async fn moor_boat(&self) { // provides grpc::port.v1.Dock::MoorBoat
        let mut client = DockClient::connect("http://dock:1").await?;
        client.sail(()).await; // consumes grpc::port.v1.Dock::Sail
    }
}
--- ruby/dock.rb
require 'grpc'
class Quay < Port::V1::Dock::Service
  def sail(boat, _call) # provides grpc::port.v1.Dock::Sail
    Port::V1::Dock::Stub.new('dock:1').moor_boat(boat) # consumes grpc::port.v1.Dock::MoorBoat
  end
end
--- php/dock.php
<?php
$client = new Port\\V1\\DockClient('dock:1', ['credentials' => Grpc\\ChannelCredentials::createInsecure()]);
$client->Sail($boat); // consumes grpc::port.v1.Dock::Sail
`));

test('an RPC that the schema or the server lacks, and copies that disagree', async () => {
  const report = await reportOf(`
--- dock/dock.proto
${proto}
--- dock/server.py
import dock_pb2_grpc
class Dock(dock_pb2_grpc.DockServicer):
    def MoorBoat(self, request, context): pass
--- job/dock.proto
${proto.replace('name = 1', 'name = 2').replace('stream ', '')}
--- job/run.py
import dock_pb2_grpc
stub = dock_pb2_grpc.DockStub(channel)
stub.Sail(None)
stub.Gone(None)
stub.MoorBoat(None)
`);
  expect(alarmsOf(report)).toEqual([
    'error mismatch job/dock.proto:6 grpc::port.v1.Dock::Sail',
    'error mismatch job/dock.proto:8 grpc::port.v1.Boat::name',
    'error orphan-consumer job/run.py:3 grpc::port.v1.Dock::Sail',
    'error mismatch job/run.py:4 grpc::port.v1.Dock::Gone',
  ]);
});

test('GraphQL resolvers by map, decorator and class', () =>
  expectContracts(`
--- maps/resolvers.js
const nets = { Query: { nets: () => [] } }; // provides graphql::Query::nets
const mutations = { mendNet() {} }; // provides graphql::Mutation::mendNet
export default { Query: { ...nets.Query }, Mutation: mutations, Net: { size: () => 1 } };
--- nest/boats.ts
import { Mutation, Query } from '@nestjs/graphql';
export class Boats {
  @Query(() => String, { name: 'boat' })
  read() {} // provides graphql::Query::boat
  @Mutation(() => String)
  moor() {} // provides graphql::Mutation::moor
}
--- spring/Tides.java
import org.springframework.graphql.data.method.annotation.QueryMapping;
class Tides {
  @QueryMapping String tide() { return ""; } // provides graphql::Query::tide
  @Query("select t from Tide t") String stored() { return ""; }
}
--- python/schema.py
import graphene
class Query(graphene.ObjectType):
    wind_speed = graphene.Int()
    def resolve_wind_speed(self, info): pass  # provides graphql::Query::windSpeed
--- web/page.ts
import { gql } from '@apollo/client';
const brief = gql\`fragment Brief on Net { size }\`;
export const page = gql\`
  query Page {
    all: nets { ...Brief } # consumes graphql::Query::nets
    chosen @client
  }
  \${brief}
\`;
export const policies = { Query: { fields: {} } };
fetch('/graphql', { method: 'POST', body: JSON.stringify({ query: '{ tide }' }) }); // consumes POST /graphql; graphql::Query::tide
`));

test('GraphQL fields that the schema lacks', async () => {
  const report = await reportOf(`
--- api/schema.graphql
schema { query: Root }
type Root { boats: [Boat!] }
type Boat { name: String }
--- web/boats.graphql
query { boats { name
  length } }
query { boat { name } }
`);
  expect(alarmsOf(report)).toEqual([
    'error mismatch web/boats.graphql:2 graphql::Query::boats',
    'error mismatch web/boats.graphql:3 graphql::Query::boat',
  ]);
});
