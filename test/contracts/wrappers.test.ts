import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, linksOf, reportOf } from './support';

const server = (...routes: string[]) =>
  `--- api/app.js\nconst app = require('express')();\n${routes
    .map((route) => {
      const [method, path] = route.split(' ');
      return `app.${method.toLowerCase()}('${path.replace(/\{(\w+)\}/g, ':$1')}', h); // provides ${route}`;
    })
    .join('\n')}\n`;
const unmarked = (fixture: string) => fixture.replace(/ \/\/ (provides|consumes) .*/g, '');

test("a subclass keeps its base's library identity, with what its constructor passes on", () =>
  expectContracts(`
--- api/main.py
from fastapi import APIRouter, FastAPI
class Guarded(APIRouter):
    def __init__(self, prefix=""):
        super().__init__(prefix="/staff" + prefix)
class Plain(APIRouter):
    pass
app, boats, tides = FastAPI(), Guarded("/boats"), Plain(prefix="/tides")
@boats.get("/all") # provides GET /v1/staff/boats/all
def all_boats(): ...
@tides.get("/next") # provides GET /tides/next
def next_tide(): ...
app.include_router(boats, prefix="/v1")
app.include_router(tides)
--- tool/client.py
import httpx
class Harbour(httpx.Client):
    def __init__(self):
        super().__init__(base_url="http://api/tides")
Harbour().get("/next") # consumes GET /tides/next
`));

test('inherited methods see the members of each subclass together, and count where a route serves them', () =>
  expectContracts(`${server('GET /boats/{id}/log', 'POST /boats', 'GET /docks/{id}/plan')}
--- web/base.ts
import axios from 'axios';
export abstract class Reading {
  abstract root: string;
  abstract tail(): string;
  read(id: string) { return axios.get(this.root + '/' + id + this.tail()); }
}
export abstract class Writing extends Reading {
  add(body: unknown) { return axios.post(this.root, body); }
}
--- web/kinds.ts
import { Writing } from './base';
export class Boats extends Writing { root = '/boats'; tail() { return '/log'; } } // consumes GET /boats/{id}/log; POST /boats
export class Docks extends Writing { root = '/docks'; tail() { return '/plan'; } } // consumes GET /docks/{id}/plan
`));

test('methods are values, and instances can be called', () =>
  expectContracts(`
--- web/retry.ts
export const retry = (send, url) => send(url).catch(() => send(url));
--- web/boats.ts
import axios from 'axios';
import { retry } from './retry';
retry(axios.delete, '/boats/old'); // consumes DELETE /boats/old
--- tool/paths.py
import requests
class Under:
    def __init__(self, root):
        self.root = root
    def __call__(self, rest):
        return self.root + rest
docks = Under("http://api/docks")
requests.get(docks("/free")) # consumes GET /docks/free
`));

test('loops over constant tables are unrolled, by key and value', () =>
  expectContracts(`
--- api/app.js
const app = require('express')();
const pages = { '/boats': listBoats, '/docks': listDocks };
for (const [path, handler] of Object.entries(pages)) app.get(path, handler); // provides GET /boats; GET /docks
const rows = [{ verb: 'put', path: '/tides' }, { verb: 'post', path: '/crew' }];
rows.forEach((row) => app[row.verb](row.path, h)); // provides PUT /tides; POST /crew
--- go/main.go
package main
import "net/http"
func main() {
	for path, handler := range map[string]http.HandlerFunc{"GET /buoys": a, "GET /lights": b} {
		http.HandleFunc(path, handler) // provides GET /buoys; GET /lights
	}
}
--- tool/sync.py
import requests
SOURCES = {"boats": "http://x/v2/boats", "docks": "http://x/v2/docks"}
for name, url in SOURCES.items():
    requests.get(url) # consumes GET /v2/boats; GET /v2/docks
`));

test('props are arguments, in React, Vue and Svelte, and a bound form is a request', () =>
  expectContracts(`
--- web/Send.tsx
export const Send = ({ to, verb }) => <a onClick={() => fetch(to, { method: verb })} />;
export const Login = () => <form action="/session" method="post" />; // consumes POST /session
--- web/Page.tsx
import { Send } from './Send';
export const Page = ({ id }) => (
  <Send verb="PUT"
    to={\`/boats/\${id}\`} // consumes PUT /boats/{id}
  />
);
--- web/Upload.vue
<script setup lang="ts">
const props = defineProps<{ uploadUrl: string }>();
const send = () => fetch(props.uploadUrl, { method: 'POST' });
</script>
--- web/Old.vue
<script>
export default { props: { url: String }, methods: { drop() { fetch(this.url, { method: 'DELETE' }); } } };
</script>
--- web/Photos.vue
<script setup>
import Upload from './Upload.vue';
import Old from './Old.vue';
</script>
<template>
  <Upload upload-url="/photos" /> // consumes POST /photos
  <Old :url="'/photos/' + id" /> // consumes DELETE /photos/{id}
</template>
--- web/List.svelte
<script>
  export let source;
  fetch(source);
</script>
--- web/Docks.svelte
<script>
  import List from './List.svelte';
  export let id;
</script>
<List source="/docks/{id}/boats" /> // consumes GET /docks/{id}/boats
`));

test('numbers, replacements and slices are followed, and an unknown base leaves the path whole', () =>
  expectContracts(`
--- web/a.ts
const version = 2;
let page = 1;
fetch(\`/v\${version}/boats/\${page + 1}\`); // consumes GET /v2/boats/{}
fetch('/docks/:dock/plan'.replace(':dock', chosen)); // consumes GET /docks/{chosen}/plan
const under = (path) => \`\${window.root}/\${path.slice(1)}\`;
fetch(under('/tides/next')); // consumes GET /tides/next
fetch(\`\${window.root}/\${'/crew/all'}\`); // consumes GET /crew/all
`));

test('a call that is named like a request counts if a route fits, and a proven client vouches for its other calls', () =>
  expectContracts(`${server('GET /api/boats', 'GET /api/docks', 'PUT /api/tides/{day}', 'POST /api/crew')}
--- web/page.ts
export function show(wire, cache, other) {
  wire.get('/boats'); // consumes GET /api/boats
  wire.get('/docks'); // consumes GET /api/docks
  wire.put(\`/tides/\${day}\`, {}); // consumes PUT /api/tides/{day}
  wire.get('/gone/away'); // consumes GET /gone/away
  other.get('/not/served');
  cache.get('/api/boats');
  new Map().get('/api/boats');
  __decorate([other.Post('/api/crew')]);
  apiRequest('POST', '/api/crew'); // consumes POST /api/crew
}
`));

test("a caller's constant chooses among the routes that differ in one segment", async () => {
  const fixture = `${server('GET /reports/tides', 'GET /reports/winds', 'GET /reports/{id}', 'GET /crew/{who}', 'GET /crew/me')}
--- web/page.ts
const report = (kind) => fetch(\`/reports/\${kind}\`);
report('tides'); // consumes GET /reports/tides
report('winds'); // consumes GET /reports/winds
const member = (who) => fetch(\`/crew/\${who}\`); // consumes GET /crew/{who}
member('me'); // consumes GET /crew/me
member('ann');
`;
  await expectContracts(fixture);
  expect(alarmsOf(await reportOf(unmarked(fixture)))).toEqual([]);
});

test('the settings declare a wrapper or a route helper in one line, and a bad line is named', async () => {
  const report = await reportOf(`
--- shop/.vscode/settings.json
{
  "clew.contracts.requests": { "bridge.ask": "POST /rpc/{0}", "exchange": "{verb} /v1{path}", "oops": "/no/method" },
  "clew.contracts.routes": { "expose": "POST /rpc/{0}", "Table::row": "{0} /v1/{1}/{id}" },
}
--- shop/server.py
@expose("boats.list")
def list_boats(): ...
--- shop/routes.php
<?php Table::row('PUT', 'docks', 'save');
--- shop/page.js
window.bridge.ask('boats.list');
exchange({ verb: 'put', path: '/docks/7' });
other.ask('boats.list');
`);
  expect(linksOf(report)).toEqual([
    'shop/page.js:1 -> shop/server.py:1 exact',
    'shop/page.js:2 -> shop/routes.php:1 exact',
  ]);
  expect(report.problems).toEqual([expect.stringContaining('"oops" is left unused')]);
});

test('a path grows by the optional arguments that a call gives, under the name that a constructor sets', () =>
  expectContracts(`${server('GET /api/boats', 'GET /api/boats/{id}', 'PUT /api/docks/{id}', 'POST /api/docks/{id}/clean')}
--- web/rest.ts
import ky from 'ky';
export abstract class Rest {
  protected name: string;
  protected client = ky.create({ prefixUrl: '/api' });
  protected urlOf(id: number = null, action: string = null) {
    let url = \`\${this.name}/\`;
    if (id !== null) url += \`\${id}/\`;
    if (action) url += \`\${action}/\`;
    return url;
  }
  save(row) { return this.client(this.urlOf(row.id), { method: 'put' }); }
}
--- web/boats.ts
import { Rest } from './rest';
export class Boats extends Rest {
  constructor() { super(); this.name = 'boats'; }
  all() { return this.client.get(this.urlOf()); } // consumes GET /api/boats
  one(id) { return this.client.get(this.urlOf(id)); } // consumes GET /api/boats/{id}
}
--- web/docks.ts
import { Rest } from './rest';
export class Docks extends Rest {
  constructor() { super(); this.name = 'docks'; } // consumes PUT /api/docks/{id}
  clean(id) { return this.client.post(this.urlOf(id, 'clean')); } // consumes POST /api/docks/{id}/clean
}
--- tool/sync.py
import requests
def sync(boat):
    url = "http://api/api/boats"
    url += f"/{boat}"
    requests.get(url) # consumes GET /api/boats/{id}
`));

test('a subclass gives its paths to the constructor, and of a base that varies the served address counts', () =>
  expectContracts(`${server('PUT /api/boats', 'GET /api/boats/{id}', 'GET /api/tides')}
--- web/service.ts
import axios from 'axios';
export class Service {
  paths = { add: '', read: '' };
  constructor(paths) { Object.assign(this.paths, paths); }
  fill(path, row) { return Object.keys(row).reduce((done, key) => done.replace(key, row[key]), path); }
  add(row) { return axios.put(this.fill(this.paths.add, row)); }
  read(row) { return axios.get(this.fill(this.paths.read, row)); }
}
export class Boats extends Service {
  constructor() { super({ add: '/api/boats', read: '/api/boats/{id}' }); } // consumes PUT /api/boats; GET /api/boats/{id}
}
fetch((old ? '/legacy' : '/api') + '/tides'); // consumes GET /api/tides
`));

test("a form's action may be a helper's path or a route's name, and a hidden field may give its method", async () => {
  const report = await reportOf(`
--- php/routes/web.php
<?php
use Illuminate\\Support\\Facades\\Route;
Route::put('/boats/{id}', 'save');
Route::delete('/docks/{id}/berths', 'clear')->name('berths.clear');
Route::post('/crew/{id}/leave', 'leave');
--- php/resources/views/edit.blade.php
<form action="{{ url("/boats/{$boat->id}") }}" method="post">@method('PUT')</form>
<form action="{{ route('berths.clear', $dock) }}" method="post"><input name="_method" value="DELETE"></form>
<form action="{{ url('/crew/' . $member->id . '/leave') }}" method="post"></form>
--- go/main.go
package main
import "net/http"
func main() { http.HandleFunc("POST /tides/{day}/mark", mark) }
--- go/page.html
<form action="{{ link "/tides/%d/mark" .Day }}" method="post"></form>
--- py/urls.py
from django.urls import path
urlpatterns = [path("buoys/<int:pk>/move", move, name="move-buoy")]
--- py/templates/buoy.html
<form action="{% url 'move-buoy' buoy.pk %}" method="post"></form>
`);
  expect(linksOf(report)).toEqual([
    'go/page.html:1 -> go/main.go:3 exact',
    'php/resources/views/edit.blade.php:1 -> php/routes/web.php:3 exact',
    'php/resources/views/edit.blade.php:2 -> php/routes/web.php:4 inferred',
    'php/resources/views/edit.blade.php:3 -> php/routes/web.php:5 exact',
    'py/templates/buoy.html:1 -> py/urls.py:2 inferred',
  ]);
});

test("the setters in a builder's chain replace its defaults", () =>
  expectContracts(`
--- tool/go.mod
module example.com/tool
--- tool/ask.go
package tool
import "net/http"
type builder struct { method, url string }
func ask(url string) *builder { return &builder{method: http.MethodGet, url: url} }
func (b *builder) With(method string) *builder { b.method = method; return b }
func (b *builder) Quietly() *builder { return b }
func (b *builder) Do() { http.NewRequest(b.method, b.url, nil) }
func run() {
	ask("http://api/boats").With(http.MethodPut).Quietly().Do() // consumes PUT /boats
	ask("http://api/docks").Quietly().Do() // consumes GET /docks
}
`));

test('one word is a path for a client with a base, and a key for anything else', () =>
  expectContracts(`
--- web/tides.ts
import axios from 'axios';
const harbour = axios.create({ baseURL: 'http://api/v1' });
harbour.get<string[]>('tides'); // consumes GET /v1/tides
export const read = (form) => form.get('tides');
`));

test('a segment that is partly unknown possibly reaches the routes that fit it', async () => {
  const report = await reportOf(
    unmarked(`${server('POST /api/boats.create', 'POST /api/boats.list')}
--- api/page.js
fetch(\`/api/\${plural(kind)}.create\`, { method: 'POST' });
`),
  );
  expect(linksOf(report)).toEqual(['api/page.js:1 -> api/app.js:2 possible']);
});

test("a server's request under an unknown base does not reach its own routes by their ends", async () => {
  const report = await reportOf(`
--- shop/server/app.js
require('express')().get('/api/v1/movies', h);
--- shop/server/catalogue.js
export const ask = (base) => fetch(\`\${base}/movies\`);
--- shop/src/page.js
export const show = (base) => fetch(\`\${base}/movies\`);
`);
  expect(linksOf(report)).toEqual(['shop/src/page.js:1 -> shop/server/app.js:1 inferred']);
});

test("the helpers of libraries, a client's bare base, and a placeholder that a build fills in", () =>
  expectContracts(`
--- web/live.ts
import { useEventSource } from '@vueuse/core';
import { fetchUtils } from 'react-admin';
useEventSource('/live/events', ['moored', 'left']); // consumes GET /live/events; ws::moored; ws::left
const ask = (url) => fetchUtils.fetchJson(url, {});
ask('/api/boats'); // consumes GET /api/boats
fetch('__API_HOST__/api/docks'); // consumes GET /api/docks
--- api/Feed.kt
import org.springframework.web.reactive.function.client.WebClient
val client = WebClient.builder().baseUrl("https://example.com/tides/feed").build()
fun read() = client.get().retrieve() // consumes GET /tides/feed
`));
