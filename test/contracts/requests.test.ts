import { test } from 'vitest';
import { expectContracts } from './support';

test('JavaScript clients and their bases', () =>
  expectContracts(`
--- web/clients.ts
import axios from 'axios';
import ky from 'ky';
import request from 'superagent';
import http from 'node:http';

const base = process.env.PORT_URL ?? 'http://port:80/v1'; // consumes env::PORT_URL
const api = axios.create({ baseURL: base });

export async function all(id: string, old: boolean) {
  const response = await api.put(\`/boats/\${encodeURIComponent(id)}\`, { url: '/body' }); // consumes PUT /v1/boats/{id}
  response.headers.get('/no');
  await axios({ method: 'post', url: old ? '/old' : '/new' }); // consumes POST /old; POST /new
  await ky.extend({ prefixUrl: '/api' }).delete('nets/' + id); // consumes DELETE /api/nets/{id}
  await request.del('/crew').query({ id }); // consumes DELETE /crew
  await fetch(new URL('/tides?day=1', 'http://port:80/v1')); // consumes GET /tides
  await fetch(['/api', 'wind', id].join('/'), { method: 'PATCH' }); // consumes PATCH /api/wind/{id}
  http.request({ host: 'port', path: '/raw', method: 'POST' }); // consumes POST /raw
  new XMLHttpRequest().open('PUT', '/legacy'); // consumes PUT /legacy
}
--- vue/api.js
import Vue from 'vue';
Vue.axios.defaults.baseURL = '/api';
export const one = (resource, slug = '') => Vue.axios.get(\`\${resource}/\${slug}\`);
one('bait'); // consumes GET /api/bait
export const load = (id) => one('bait', id); // consumes GET /api/bait/{slug}
`));

test('wrappers are followed to the line that supplies the path', () =>
  expectContracts(`
--- web/api.ts
export class Api {
  constructor(private readonly root: string) {}
  private send(method: string, path: string) { return fetch(this.root + path, { method }); }
  remove(path: string) { return this.send('DELETE', path); }
}
export function call({ url, method = 'GET' }: { url: string; method?: string }) {
  return fetch(url, { method });
}
export function withOptions(path: string, options?: RequestInit) {
  return fetch(\`/api/\${path}\`, { headers: {}, ...options });
}
export const boat = (id: string) => fetch(\`/boats/\${id}\`); // consumes GET /boats/{id}
--- web/use.ts
import { Api, boat, call, withOptions } from './api';
const [first, second] = [new Api('/v1'), new Api('/v2')];
first.remove('/nets/1'); // consumes DELETE /v1/nets/1
second.remove('/crew'); // consumes DELETE /v2/crew
call({ url: '/tides' }); // consumes GET /tides
call({ url: '/tides', method: 'PUT' }); // consumes PUT /tides
withOptions('wind'); // consumes GET /api/wind
withOptions('wind', { method: 'POST' }); // consumes POST /api/wind
boat('seven');
`));

test('Angular with an interceptor, query endpoints, forms and inline scripts', () =>
  expectContracts(`
--- web/boats.ts
import { HttpClient } from '@angular/common/http';
import { inject } from '@angular/core';
export const prefix = (request, next) => next(request.clone({ url: '/api' + request.url }));
export class Boats {
  private http = inject(HttpClient);
  list() { return this.http.get<string[]>('/boats'); } // consumes GET /api/boats
}
--- web/slice.ts
import { createApi, fetchBaseQuery } from '@reduxjs/toolkit/query/react';
export const api = createApi({
  baseQuery: fetchBaseQuery({ baseUrl: '/v3' }),
  endpoints: (build) => ({
    net: build.query({ query: (id) => \`nets/\${id}\` }), // consumes GET /v3/nets/{id}
    mend: build.mutation({ query: () => ({ url: '/nets', method: 'POST' }) }), // consumes POST /v3/nets
  }),
});
--- web/client.ts
export function sail(id: string) {
  const localVarPath = \`/boats/{id}/sail\`.replace('{id}', id); // consumes PUT /boats/{id}/sail
  const localVarRequestOptions = { method: 'PUT' };
}
--- web/page.html
<form method="post" action="{{ root }}/boats/{{ boat.id }}/moor"></form> // consumes POST /boats/{id}/moor
<form action="{{ url_for("search") }}"></form><a href="/plain">link</a>
<script>$.ajax({ url: 'crew', type: 'DELETE' });</script> // consumes DELETE /crew
`));

test('Python clients', () =>
  expectContracts(`
--- job/run.py
import os
from urllib.parse import urljoin
import aiohttp, httpx, requests

ROOT = os.environ.get("PORT", "http://port/api")  # consumes env::PORT

class Port:
    def __init__(self):
        self.session = requests.Session()

    def _call(self, method, path, **options):
        return self.session.request(method, ROOT + path, **options)

    def moor(self, boat):
        return self._call("POST", "/boats/%s/moor" % boat).json().get("/no")  # consumes POST /api/boats/{boat}/moor

async def main(day):
    async with httpx.AsyncClient(base_url=ROOT) as client:
        await client.get(f"/tides/{day}")  # consumes GET /api/tides/{day}
    async with aiohttp.ClientSession() as session:
        await session.put(url=urljoin("http://port", "/wind"))  # consumes PUT /wind
`));

test('Go, Java, Kotlin, C#, Rust, PHP and Ruby clients', () =>
  expectContracts(`
--- go/go.mod
module example.com/job
--- go/main.go
package main

import (
	"context"
	"fmt"
	"net/http"
)

type client struct{ base string }

func (c *client) do(ctx context.Context, method, path string) {
	request, _ := http.NewRequestWithContext(ctx, method, c.base+path, nil)
	http.DefaultClient.Do(request)
}

func main() {
	c := &client{base: "http://port/v1"}
	c.do(context.TODO(), http.MethodPut, fmt.Sprintf("/boats/%d", id)) // consumes PUT /v1/boats/{id}
}
--- java/Calls.java
import java.net.URI;
import java.net.http.*;
import org.springframework.http.HttpMethod;
import org.springframework.web.client.*;
import org.springframework.web.reactive.function.client.WebClient;

class Calls {
  RestTemplate rest;
  WebClient web = WebClient.builder().baseUrl("http://port/v1").build();
  void all(String id) {
    rest.exchange("http://port/nets/{id}", HttpMethod.PATCH, null, String.class, id); // consumes PATCH /nets/{id}
    rest.postForObject("http://port/nets", null, String.class); // consumes POST /nets
    web.delete().uri(b -> b.path("/crew/{name}").build(id)).retrieve(); // consumes DELETE /v1/crew/{name}
    HttpRequest.newBuilder().uri(URI.create("http://port/wind")).POST(null).build(); // consumes POST /wind
  }
}

@FeignClient(name = "port", path = "/v2")
interface Tides {
  @GetMapping("/tides") // consumes GET /v2/tides
  String read();
}
--- kotlin/Calls.kt
import io.ktor.client.*
import io.ktor.client.request.*

suspend fun moor(client: HttpClient, id: String) = client.post("http://port/boats/$id") { } // consumes POST /boats/{id}
--- csharp/Calls.cs
class Calls(HttpClient http) {
  Task Read(int id) => http.GetFromJsonAsync<string>($"boats/{id}"); // consumes GET /v4/boats/{id}
  Task Cut() => http.SendAsync(new HttpRequestMessage(HttpMethod.Delete, "nets")); // consumes DELETE /v4/nets
  static void Add(IServiceCollection services) => services.AddHttpClient<Calls>(c => c.BaseAddress = new Uri("http://port/v4/"));
}
--- rust/Cargo.toml
[package]
name = "job"
--- rust/src/main.rs
async fn moor(id: u32) {
    reqwest::Client::new().post(&format!("http://port/boats/{id}/moor")).send().await; // consumes POST /boats/{id}/moor
}
--- php/calls.php
<?php
use GuzzleHttp\\Client;
use Illuminate\\Support\\Facades\\Http;
function all($id) {
    (new Client(['base_uri' => 'http://port/v1/']))->request('PUT', "boats/$id"); // consumes PUT /v1/boats/{id}
    Http::withToken('t')->post('http://port/nets'); // consumes POST /nets
    $curl = curl_init('http://port/crew'); // consumes DELETE /crew
    curl_setopt($curl, CURLOPT_CUSTOMREQUEST, 'DELETE');
}
--- ruby/calls.rb
def moor(id)
  Faraday.new(url: 'http://port/v1').post("boats/#{id}") # consumes POST /v1/boats/{id}
  ENV.fetch('TIDE') # consumes env::TIDE
end
`));

test('a function inside a hook wrapper is followed to its callers, with its base', () =>
  expectContracts(`
--- web/api.ts
import { useCallback } from 'react';
const address = (url: string) => (url.startsWith('http') ? url : '/api' + url);
export function usePort() {
  const read = useCallback((url: string) => fetch(address(url)), []);
  return { read, send: useCallback((url: string) => fetch(address(url), { method: 'POST' }), []) };
}
--- web/page.ts
import { usePort } from './api';
export function Page() {
  const { read, send } = usePort();
  read('/tides'); // consumes GET /api/tides
  send('/boats'); // consumes POST /api/boats
}
`));
