import { expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { openWorkspace } from '../support/workspace';
import { alarmsOf, expectContracts, filesOf, handlersOf, linksOf, reportOf } from './support';

const routers = `
--- shop/package.json
{ "dependencies": { "@trpc/server": "11" } }
--- shop/server/trpc.ts
import { initTRPC } from '@trpc/server';
const t = initTRPC.create();
export const { router, procedure: open, mergeRouters, createCallerFactory } = t;
--- shop/server/boats.ts
import { open, router } from './trpc';
export const moor = open.input(String).mutation(() => 1);
export const boats = router({
  byId: open.query(() => 1), // provides GET /rpc/boats.byId
  moor, // provides POST /rpc/boats.moor
  crew: { list: open.query(() => []) }, // provides GET /rpc/boats.crew.list
});
--- shop/server/root.ts
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { boats } from './boats';
import { createCallerFactory, mergeRouters, router } from './trpc';
export const root = mergeRouters(router({ boats }));
export const serve = (req) => fetchRequestHandler({ endpoint: '/rpc', req, router: root });
createCallerFactory(root)({}).boats.moor('a'); // consumes POST /rpc/boats.moor
--- shop/web/api.ts
import { createTRPCReact } from '@trpc/react-query';
import type { root } from '../server/root';
export const api = createTRPCReact<typeof root>();
`;

test('tRPC: procedures under their whole path, and their uses', () =>
  expectContracts(`${routers}--- shop/web/page.ts
import { api } from './api';
const { data } = api.boats.byId.useQuery(1); // consumes GET /rpc/boats.byId
data.crew.map(String);
const moor = api.boats.moor.useMutation(); // consumes POST /rpc/boats.moor
moor.mutate('a');
api.useUtils().boats.byId.invalidate();
export const load = (trpc, db) => [
  trpc.boats.crew.list.queryOptions(), // consumes GET /rpc/boats.crew.list
  trpc.nets.all.queryOptions(),
  db.boats.byId(1),
];
`));

test('tRPC: a procedure that is missing, or of the other kind, is an error', async () => {
  const report = await reportOf(`${routers}--- shop/web/page.ts
import { api } from './api';
api.boats.byName.useQuery();
api.boats.moor.useQuery();
`);
  expect(alarmsOf(report)).toEqual([
    'error orphan-consumer shop/web/page.ts:2 GET /rpc/boats.byName',
    'error mismatch shop/web/page.ts:3 GET /rpc/boats.moor',
  ]);
});

test('raw WebSocket messages are those that one end sends and the other switches on', async () => {
  const fixture = `
--- game/go.mod
module example.com/game
--- game/main.go
package main

import (
	"encoding/json"
	"net/http"
	"github.com/gorilla/websocket"
)

const Move = "move"

type Event struct{ Type string }

func main() { http.HandleFunc("GET /play", play) } // provides GET /play

func play(w http.ResponseWriter, r *http.Request) {
	conn, _ := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	_, data, _ := conn.ReadMessage()
	var event Event
	json.Unmarshal(data, &event)
	act(conn, event.Type)
}

func act(conn *websocket.Conn, kind string) {
	switch kind {
	case Move, "chat": // consumes ws::move; ws::chat
		conn.WriteJSON(Event{Type: "moved"}) // provides ws::moved
		broadcast(Event{Type: "chat"}) // provides ws::chat
		broadcast(Event{Type: "unheard"})
	}
}

func broadcast(event Event) { queue <- event }
--- game/web/play.js
const socket = new WebSocket(\`wss://\${location.host}/play\`); // consumes GET /play
const tell = (message) => socket.send(JSON.stringify(message));
socket.onmessage = ({ data }) => show(JSON.parse(data));
function show(message) {
  if (message.type === 'moved' && message.piece.type === 'king') return; // consumes ws::moved
  switch (message.type) {
    case 'chat': // consumes ws::chat
      tell({ type: 'move' }); // provides ws::move
      tell({ type: 'resign' }); // provides ws::resign
  }
}
const reduce = (action) => action.type === 'chat';
new Worker('w.js').onmessage = (event) => JSON.parse(event.data).type === 'moved';
--- game/web/prices.js
const feed = new WebSocket('wss://prices.example.com/feed');
feed.send(JSON.stringify({ type: 'subscribe' }));
feed.onmessage = (event) => JSON.parse(event.data).type === 'tick';
--- game/watch.py
from fastapi import WebSocket
async def watch(websocket: WebSocket):
    message = await websocket.receive_json()
    match message["type"]:
        case "resign":  # consumes ws::resign
            await websocket.send_json({"type": "moved"})  # provides ws::moved
`;
  await expectContracts(fixture);
  const report = await reportOf(fixture);
  expect(linksOf(report).filter((link) => link.startsWith('game/main.go'))).toEqual([
    'game/main.go:25 -> game/web/play.js:8 exact',
  ]);
  expect(alarmsOf(report)).toEqual([]);
});

test('SignalR in both directions, whatever the case of a name', async () => {
  const fixture = `
--- chat/Hub.cs
using Microsoft.AspNetCore.SignalR;
class ChatHub : Hub {
  public Task Say(string text) => // consumes ws::Say
    Clients.Others.SendAsync("Said", text); // provides ws::Said
  [HubMethodName("Leave")] public void Quit() {} // consumes ws::Leave
  public override Task OnConnectedAsync() => null;
  void Hidden() {}
}
class Clock(IHubContext<ChatHub, IChat> hub) {
  Task Run() => hub.Clients.Group("a").Tick(1); // provides ws::Tick
  void Map(WebApplication app) => app.MapHub<ChatHub>("/chat"); // provides GET /chat
}
--- chat/wwwroot/chat.ts
import { HubConnectionBuilder } from '@microsoft/signalr';
const line = new HubConnectionBuilder().withUrl('/chat').build(); // consumes GET /chat
line.on('said', show); // consumes ws::Said
line.on('Tick', show); // consumes ws::Tick
line.invoke('say', 'hello'); // provides ws::Say
line.invoke('Shout'); // provides ws::Shout
export const watch = (connection) => connection.on('close', show);
`;
  await expectContracts(fixture);
  expect(alarmsOf(await reportOf(fixture))).toEqual(['error mismatch chat/wwwroot/chat.ts:6 ws::Shout']);
});

test('server-sent events that have a name', () =>
  expectContracts(`
--- news/Feed.java
import org.springframework.web.servlet.mvc.method.annotation.SseEmitter;
class Feed {
  void emit(SseEmitter emitter, String name) { emitter.send(SseEmitter.event().name(name).data(1)); }
  void moored() { emit(null, "moored"); } // provides ws::moored
}
--- news/feed.js
const emit = (res, name) => res.write(\`event: \${name}\\ndata: 1\\n\\n\`);
emit(res, 'sailed'); // provides ws::sailed
res.write('event: sunk\\ndata: 1\\n\\n'); // provides ws::sunk
console.log('event: unknown');
--- news/page.js
const feed = new EventSource('/feed'); // consumes GET /feed
feed.addEventListener('moored', show); // consumes ws::moored
feed.addEventListener('error', show);
window.addEventListener('sailed', show);
`));

test('Phoenix channels and PubSub', async () => {
  const fixture = `
--- app/lib/room.ex
defmodule Web.Room do
  use Web, :channel
  def handle_in("say", body, socket) do # consumes ws::say
    broadcast!(socket, "said", body) # provides ws::said
    Web.Endpoint.broadcast("room:1", "seen", body) # provides ws::seen
  end
end
--- app/lib/boats.ex
defmodule Boats do
  @topic "boats"
  def subscribe, do: Phoenix.PubSub.subscribe(App.PubSub, @topic)
  def moor(id) do
    Phoenix.PubSub.broadcast(App.PubSub, @topic, :moored) # provides topic::boats
    Phoenix.PubSub.broadcast(App.PubSub, topic(id), :moored) # provides topic::boat:{}
  end
  defp topic(id), do: "boat:#{id}"
end
--- app/lib/live.ex
defmodule Web.Live do
  def mount(_, _, _), do: Boats.subscribe() # consumes topic::boats
  def handle_info(:moored, socket), do: socket
end
--- app/assets/room.js
import { Socket } from 'phoenix';
const room = new Socket('/socket').channel('room:1');
room.on('said', show); // consumes ws::said
room.on('seen', show); // consumes ws::seen
export const say = (channel) => channel.push('say', {}); // provides ws::say
export const add = (channel) => channel.push('item');
`;
  await expectContracts(fixture);
  expect(await handlersOf(fixture)).toContain('topic::boats handle_info');
});

test('Swift: URLSession, Alamofire and Moya', () =>
  expectContracts(`
--- ios/Sources/Api.swift
import Alamofire
import Foundation
import Moya

struct Api {
    let base: URL
    func moor(id: Int) async throws {
        var request = URLRequest(url: base.appendingPathComponent("boats/\\(id)/moor")) // consumes POST /boats/{id}/moor
        request.httpMethod = "POST"
        _ = try await URLSession.shared.data(for: request)
    }
    func tides() {
        guard let url = URL(string: "http://port/tides") else { return }
        URLSession.shared.dataTask(with: url) { _, _, _ in }.resume() // consumes GET /tides
        AF.request("http://port/nets", method: .delete) // consumes DELETE /nets
    }
}

enum Crew { case all, hire(name: String), fire(Int) }
extension Crew: TargetType {
    var baseURL: URL { URL(string: "http://port/v1")! }
    var path: String {
        switch self {
        case .all, .hire(name: _): return "/crew" // consumes GET /v1/crew; POST /v1/crew
        case .fire(let id): return "/crew/\\(id)" // consumes DELETE /v1/crew/{id}
        }
    }
    var method: Moya.Method {
        switch self {
        case .hire: return .post
        case .fire: return .delete
        default: return .get
        }
    }
}
`));

test('Dart: dio and http', () =>
  expectContracts(`
--- app/lib/api.dart
import 'package:dio/dio.dart';
import 'package:http/http.dart' as http;

const base = 'http://port';
final client = Dio(BaseOptions(baseUrl: '$base/v1'));

void all(Boat boat, Map cache) {
  client.get<Map>('/boats/\${boat.id}'); // consumes GET /v1/boats/{id}
  client.request('/nets', options: Options(method: 'PUT')); // consumes PUT /v1/nets
  http.post(Uri.parse(base + '/crew')); // consumes POST /crew
  http.delete(Uri.http('port', '/tides')); // consumes DELETE /tides
}
`));

test("a Python schema's fields are in camel case, unless it keeps their names", () =>
  expectContracts(`
--- a/schema.py
import strawberry
class Query:
    boat_list: list = strawberry.field()  # provides graphql::Query::boatList
--- b/schema.py
import strawberry
class Query:
    net_list: list = strawberry.field()  # provides graphql::Query::net_list
schema = strawberry.Schema(Query, config=StrawberryConfig(auto_camel_case=False))
`));

test('a call of a tRPC procedure is listed once among its callers', async () => {
  const page = "--- shop/web/page.ts\nimport { api } from './api';\napi.boats.byId.useQuery();\n";
  const workspace = await openWorkspace(filesOf(routers + page));
  try {
    const [{ provider }] = (await contractsOf(workspace.engine)).links;
    expect(provider.id).toBe('http::GET::/rpc/boats.byId');
    expect(workspace.engine.calls.callersOf(provider.handler).map(({ line }) => line)).toEqual([2]);
  } finally {
    await workspace.close();
  }
});

test('Moya: a target with many cases', () => {
  const cases = Array.from(
    { length: 30 },
    (_, i) => `        case .c${i}(let id): return "/c${i}/\\(id)" // consumes PUT /c${i}/{id}`,
  );
  return expectContracts(`
--- ios/Api.swift
extension Api: TargetType {
    var method: Moya.Method { .put }
    var path: String {
        switch self {
${cases.join('\n')}
        }
    }
}
`);
});
