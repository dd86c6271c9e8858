import { describe, test } from 'vitest';
import { expectMismatches } from './payloads-support';

const server = `
--- port/go.mod
module port
--- port/main.go
package main

import (
	"encoding/json"
	"net/http"
)

type Owner struct {
	Name string \`json:"name"\`
}
type Boat struct {
	ID    int            \`json:"id" validate:"required"\`
	Owner Owner          \`json:"owner"\`
	Extra map[string]any \`json:"extra"\`
}

func main() {
	http.HandleFunc("GET /api/boat", func(w http.ResponseWriter, r *http.Request) { json.NewEncoder(w).Encode(Boat{}) })
	http.HandleFunc("GET /api/boats", func(w http.ResponseWriter, r *http.Request) { json.NewEncoder(w).Encode([]Boat{}) })
	http.HandleFunc("POST /api/boats", func(w http.ResponseWriter, r *http.Request) {
		var boat Boat
		json.NewDecoder(r.Body).Decode(&boat)
	})
}
--- web/package.json
{}
`;

describe('a field that is read and never sent', () => {
  test('through decoding, destructuring, callbacks and loops', () =>
    expectMismatches(`${server}--- web/a.js
import axios from 'axios';
export async function a() {
  const response = await fetch('/api/boat');
  const { id, title } = await response.json(); // error title
  const { data } = await axios.get('/api/boats');
  for (const boat of data) show(boat.owner.name, boat.owner.age); // error [].owner.age
  show(data.length, data[0].extra.anything, data.rows); // error rows
  data.filter((boat) => boat.id).map((boat) => boat['size']); // error [].size
  fetch('/api/boat').then((r) => r.json()).then((boat) => boat.owner.name.first); // error owner.name.first
  const [one, all] = await Promise.all([axios.get('/api/boat'), axios.get('/api/boats')]);
  show(one.data.id, one.status, all.data[0].id, one.data.crew || 0); // warning crew
  one.data.map((boat) => boat); // error []
}
`));

  test("through the application's wrappers, hooks, state and props", () =>
    expectMismatches(`${server}--- web/api.ts
async function request(path: string) {
  const response = await fetch('/api' + path);
  if (!response.ok) return Promise.reject(new Error());
  return { status: response.status, json: await response.json() };
}
export const getBoat = () => request('/boat').then(({ json }) => json);
export const getBoats = async () => (await request('/boats')).json;
--- web/view.tsx
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { getBoat, getBoats } from './api';
const useBoat = () => useQuery({ queryKey: ['boat'], queryFn: getBoat });
function Row({ boat }) {
  return <p>{boat.id} {boat.colour}</p>; // error [].colour
}
export function Page() {
  const { data, isLoading } = useBoat();
  const [boats, setBoats] = useState([]);
  useEffect(() => { getBoats().then(setBoats); }, []);
  const title = data?.title; // error title
  return boats.map((boat) => <Row boat={boat} />);
}
--- web/boats.service.ts
import { HttpClient } from '@angular/common/http';
interface Boat { id: string; owner: { name: string; age: number }; unread: string }
export class Boats {
  constructor(private http: HttpClient) {}
  owner() { return this.http.get<Boat>('/api/boat').pipe(take(1), map((boat) => boat.owner)); }
  show() { this.owner().subscribe((owner) => log(owner.name, owner.age)); } // error owner.age
  key(boat: Boat) { return boat.id; } // warning id
}
`));

  test('in Python, Go, Java and C#, by the names of their own decoders', () =>
    expectMismatches(`${server}--- py/requirements.txt
--- py/a.py
import requests
def a():
    boat = requests.get("http://port/api/boat").json()
    print(boat["id"], boat.get("owner"), boat["title"]) # error title
--- cli/go.mod
module cli
--- cli/main.go
package main

import (
	"encoding/json"
	"net/http"
)

type boat struct {
	ID     int
	Title  string \`json:"name"\`
	Unread string
}

func main() {
	response, _ := http.Get("http://port/api/boat")
	var b boat
	json.NewDecoder(response.Body).Decode(&b)
	println(b.ID, b.Title) // error name
}
--- jvm/pom.xml
--- jvm/A.java
import org.springframework.web.client.RestTemplate;
record Boat(int id, String title) {}
class A {
  RestTemplate rest;
  void a() {
    Boat boat = rest.getForObject("http://port/api/boat", Boat.class);
    show(boat.id(), boat.title()); // error title
  }
}
--- net/Net.csproj
--- net/A.cs
using System.Net.Http;
record Boat(int Id, string Title);
class A {
  HttpClient http;
  async Task Show() {
    var boat = await http.GetFromJsonAsync<Boat>("http://port/api/boat");
    Log(boat.Id, boat.Title); // error title
  }
}
`));

  test('is not one that the model computes', () =>
    expectMismatches(`${server}--- cs/A.cs
using System.Net.Http.Json;
record Boat(int Id, string Title) { public int Twice => Id * 2; public int Half { get { return Id / 2; } } }
class A {
  HttpClient http;
  async Task Show() {
    var boat = await http.GetFromJsonAsync<Boat>("http://port/api/boat");
    Log(boat.Twice, boat.Half, boat.Title); // error title
  }
}
--- java/A.java
import org.springframework.web.client.RestTemplate;
class Boat { int id; String title; int getTwice() { return id * 2; } String getTitle() { return title; } }
class A {
  RestTemplate http;
  void show() {
    Boat boat = http.getForObject("http://port/api/boat", Boat.class);
    log(boat.getTwice(), boat.getTitle()); // error title
  }
}
--- kotlin/A.kt
import org.springframework.web.client.RestTemplate
class Ship(val id: Int, val title: String) {
  val twice: Int get() = id * 2
}
fun show(http: RestTemplate) {
  val ship = http.getForObject("http://port/api/boat", Ship::class.java)
  log(ship.twice, ship.title) // error title
}
`));

  test('is not reported where the value may be another, or the field may come from elsewhere', () =>
    expectMismatches(`${server}--- web/a.js
const describe = (thing) => thing.label;
export async function a(cached) {
  const boat = await (await fetch('/api/boat')).json();
  boat.selected = true;
  show(boat.selected, boat.error, boat.title ?? boat.id, { ...boat, mine: 1 }.mine);
  const either = cached ? cached : boat;
  show(either.title, describe(boat), describe(cached));
  const some = await (await fetch(cached ? '/api/boat' : '/api/boats')).json();
  show(some.id);
}
--- app/package.json
{}
--- app/a.js
import axios from 'axios';
axios.interceptors.response.use((response) => ({ data: { wrapped: response.data } }));
axios.get('/api/boat').then(({ data }) => data.wrapped.id);
`));
});

test('a request that lacks a required field, or has one of another type', () =>
  expectMismatches(`${server}--- web/a.ts
import axios from 'axios';
const post = (path: string, body: unknown) => fetch(path, { method: 'POST', body: JSON.stringify(body) });
export function a(rest: any, id: number) {
  post('/api/boats', { id, owner: { name: 'Ann' } });
  post('/api/boats', { ID: 1 });
  post('/api/boats', { owner: {} }); // error id
  post('/api/boats', { ...rest });
  post('/api/boats', rest);
  axios.post('/api/boats', { id: '7', owner: 'Ann' }); // error id; error owner
  const late: any = {};
  late.id = id;
  axios.post('/api/boats', late);
}
--- py/requirements.txt
--- py/a.py
import requests
requests.post("http://port/api/boats", json={"owner": {"name": 3}}) # error id; error owner.name
`));

test('a required field is not demanded where the handler may supply it, or only a type says what is sent', () =>
  expectMismatches(`${server.replace('var boat Boat', 'boat := load(r)')}--- port/load.go
package main

func load(r any) Boat { return Boat{ID: 1} }
--- web/a.ts
import axios from 'axios';
axios.post('/api/boats', { owner: { name: 'Ann' } });
--- quay/pyproject.toml
--- quay/main.py
from fastapi import FastAPI
from pydantic import BaseModel
app = FastAPI()
class Berth(BaseModel):
    depth: int
@app.post("/berths")
def add(berth: Berth): pass
--- web/b.ts
import axios from 'axios';
export const add = (berth: { name: string }) => axios.post('/berths', berth);
axios.post('/berths', { depth: '3' });
axios.post('/berths', { depth: 'deep' }); // error depth
`));

test('the messages of topics and sockets', () =>
  expectMismatches(`
--- port/package.json
{ "dependencies": { "socket.io": "4" } }
--- port/a.js
import { Kafka } from 'kafkajs';
import { Server } from 'socket.io';
new Kafka().producer().send({ topic: 'moored', messages: [{ value: JSON.stringify({ boat: 'a', berth: 1 }) }] });
new Server().emit('tide', { height: 3 });
--- web/package.json
{ "dependencies": { "socket.io-client": "4" } }
--- web/a.js
import { io } from 'socket.io-client';
io().on('tide', ({ height, time }) => show(height, time)); // error time
--- log/package.json
{}
--- log/a.js
import { Kafka } from 'kafkajs';
const consumer = new Kafka().consumer();
consumer.subscribe({ topic: 'moored' });
consumer.run({
  eachMessage: async ({ message }) => {
    const event = JSON.parse(message.value.toString());
    show(event.boat, event.quay); // error quay
  },
});
--- log/both.js
import { Kafka } from 'kafkajs';
const consumer = new Kafka().consumer();
consumer.subscribe({ topic: 'moored' });
consumer.subscribe({ topic: 'sailed' });
consumer.run({ eachMessage: async ({ message }) => show(JSON.parse(message.value).course) });
--- py/requirements.txt
--- py/a.py
import json
from kafka import KafkaConsumer
for message in KafkaConsumer("moored"):
    print(json.loads(message.value)["quay"]) # error quay
`));

test('an OpenAPI file stands in for a server that is not in the workspace', () =>
  expectMismatches(`
--- port/openapi.yaml
openapi: 3.0.0
paths:
  /boats:
    post:
      requestBody: { content: { application/json: { schema: { $ref: '#/components/schemas/Boat' } } } }
      responses:
        '201': { content: { application/json: { schema: { $ref: '#/components/schemas/Boat' } } } }
components:
  schemas:
    Boat:
      allOf:
        - { required: [id], properties: { id: { type: integer, readOnly: true } } }
        - { required: [name], properties: { name: { type: string }, tender: { $ref: '#/components/schemas/Boat' } } }
--- web/package.json
{}
--- web/a.js
import axios from 'axios';
axios.post('/boats', { name: 'Ann' }).then(({ data }) => [data.id, data.tender.name, data.tender.size]); // error tender.size
axios.post('/boats', { title: 'Ann' }); // error name
`));

test("a field that the server's copy of a proto file lacks", () => {
  const proto = (fields: string) =>
    `syntax = "proto3";\npackage port;\nservice Boats { rpc Get(Boat) returns (Boat); }\nmessage Boat { string hull_name = 1; ${fields} }`;
  return expectMismatches(`
--- port/requirements.txt
--- port/boats.proto
${proto('')}
--- port/server.py
import grpc, boats_pb2_grpc
class Boats(boats_pb2_grpc.BoatsServicer):
    def Get(self, request, context): pass
--- cli/go.mod
module cli
--- cli/boats.proto
${proto('int32 seat_count = 2;')}
--- cli/main.go
package main

import (
	pb "example.com/gen/port"
	"google.golang.org/grpc"
)

func show(conn *grpc.ClientConn) {
	boat, _ := pb.NewBoatsClient(conn).Get(ctx, &pb.Boat{})
	println(boat.HullName, boat.String(), boat.GetSeatCount()) // error SeatCount
}
`);
});

test('a field that a GraphQL operation does not select', () =>
  expectMismatches(`
--- port/schema.graphql
type Query { boats: [Boat!]! }
type Boat { name: String, seats: Int, size: Int }
--- web/package.json
{}
--- web/a.jsx
import { gql, useQuery } from '@apollo/client';
const SEATS = gql\`fragment Seats on Boat { places: seats }\`;
const BOATS = gql\`
  query { boats { name ...Seats } }
  \${SEATS}
\`;
export function Boats() {
  const { data, loading } = useQuery(BOATS);
  return data.boats.map((boat) => [boat.__typename, boat.name, boat.places, boat.size]); // error boats[].size
}
`));
