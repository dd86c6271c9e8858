import { expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { openWorkspace } from '../support/workspace';
import { filesOf } from './support';

/** The calls that tests make through contracts must be exactly those that `-> handler` names at the end of a line. */
async function expectHandlers(fixture: string): Promise<void> {
  const marker = / -> (.*)$/gm;
  const expected = Object.entries(filesOf(fixture)).flatMap(([key, text]) =>
    text.split('\n').flatMap((line, i) => [...line.matchAll(marker)].map(([, name]) => `${key}:${i + 1} ${name}`)),
  );
  const workspace = await openWorkspace(filesOf(fixture.replace(marker, '')));
  try {
    const { links, problems, findings } = await contractsOf(workspace.engine);
    const { graph, calls } = workspace.engine;
    const actual = links.map(({ consumer: { site, origin, symbol }, provider: { handler } }) => {
      expect(origin).toBe('test');
      expect(calls.callersOf(handler).map(({ from }) => from)).toContain(symbol);
      return `${site.key}:${site.line} ${graph.nameOf(handler)}`;
    });
    expect(problems).toEqual([]);
    expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
    expect(actual.sort()).toEqual(expected.sort());
  } finally {
    await workspace.close();
  }
}

test('JavaScript: supertest, inject, request and Playwright, but no mock', () =>
  expectHandlers(`
--- port/package.json
{ "name": "port" }
--- port/app.ts
import express from 'express';
export const app = express();
function list(req, res) {}
function moor(req, res) {}
app.get('/boats', list);
app.post('/boats/:id/moor', moor);
--- port/test/boats.test.ts
import nock from 'nock';
import request from 'supertest';
import { app } from '../app';
const moor = (path) => request(app).post(path).send({});
it('lists', async () => {
  nock('http://tides').get('/boats').reply(200);
  await fetch('/boats');
  await request(app).get('/boats?all=1').expect(200); -> list
  await moor('/boats/7/moor'); -> moor
  await server.inject({ method: 'POST', url: '/boats/7/moor' }); -> moor
  await server.request('/boats/7/moor', { method: 'POST' }); -> moor
});
--- port/test/fake.test.ts
import express from 'express';
import request from 'supertest';
const fake = express();
fake.get('/boats', (req, res) => res.json([]));
request(fake).get('/boats');
--- port/e2e/boats.spec.ts
import { test } from '@playwright/test';
test('lists', async ({ request, page }) => {
  await request.get('/boats'); -> list
  await page.request.post('/boats/1/moor'); -> moor
});
--- other/app.js
require('express')().get('/boats', function others(req, res) {});
`));

test('Python: fixtures, tables of paths and the names of routes', () =>
  expectHandlers(`
--- fast/main.py
from fastapi import FastAPI
app = FastAPI()
@app.get("/nets/{id}", name="nets:show")
def show(id): ...
@app.delete("/nets/{id}")
def cut(id): ...
--- fast/tests/paths.py
prefix = "/nets"
def net(id):
    return f"{prefix}/{id}"
--- fast/tests/test_nets.py
from tests import paths
def test_nets(api_client, app, cache):
    api_client.get(paths.net(1)) -> show
    api_client.request("DELETE", "/nets/1") -> cut
    api_client.get(app.url_path_for("nets:show", id=1)) -> show
    cache.get("/nets/1", 0)
--- site/dock/views.py
from rest_framework import viewsets
from rest_framework.decorators import action
def home(request): ...
class Boats(viewsets.ViewSet):
    queryset = Boat.objects.all()
    def list(self, request): ...
    def destroy(self, request, pk): ...
    @action(detail=True, methods=["post"])
    def cast_off(self, request, pk): ...
--- site/dock/urls.py
from django.urls import include, path
from rest_framework.routers import DefaultRouter
from . import views
router = DefaultRouter()
router.register("boats", views.Boats)
urlpatterns = [path("home/", views.home, name="home"), path("api/", include(router.urls))]
--- site/dock/tests.py
from django.test import TestCase
from django.urls import reverse
class Dock(TestCase):
    def test_dock(self):
        self.client.get("/home/") -> home
        self.client.get(reverse("dock:home")) -> home
        url = reverse("dock:boat-list")
        self.client.get(f"{url}?brief=1") -> list
        self.client.delete(reverse("boat-detail", args=[1])) -> destroy
        self.client.post(reverse("boat-cast-off", args=[1])) -> cast_off
`));

test('Java, C# and Go', () =>
  expectHandlers(`
--- java/src/main/java/Boats.java
@RestController @RequestMapping("/boats")
class Boats {
  @GetMapping("/{id}") String show() { return ""; }
  @PostMapping String add() { return ""; }
}
--- java/src/test/java/BoatsTest.java
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
import static io.restassured.RestAssured.given;
class BoatsTest {
  MockMvc mvc; WebTestClient web; TestRestTemplate rest;
  void all() {
    mvc.perform(get("/boats/{id}", 1)); -> show
    web.post().uri("/boats").exchange(); -> add
    rest.exchange("/boats", HttpMethod.POST, null, String.class); -> add
    given().body("").when().post("/boats").then(); -> add
    stubFor(get(urlEqualTo("/boats/1")));
  }
}
--- net/Api/Nets.cs
[ApiController, Route("api/nets")]
class NetsController { [HttpGet] public string List() => ""; [HttpPut("{id}")] public string Mend() => ""; }
--- net/Api.Tests/NetsTests.cs
class NetsTests(WebApplicationFactory<Program> factory) {
  async Task All() {
    var client = factory.CreateClient();
    await client.GetAsync("api/nets"); -> List
    await client.PutAsJsonAsync($"/api/nets/{1}", 2); -> Mend
  }
}
--- go/go.mod
module example.com/tides
--- go/main.go
package main
import "net/http"
func tides(w http.ResponseWriter, r *http.Request) {}
func main() { http.HandleFunc("GET /tides/{day}", tides) }
--- go/main_test.go
package main
import ("net/http"; "net/http/httptest"; "testing")
func TestTides(t *testing.T) {
	httptest.NewRequest(http.MethodGet, "/tides/monday", nil) -> tides
	fake := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}))
	http.Get(fake.URL + "/tides/monday")
	http.NewRequest("GET", fake.URL+"/tides/monday", nil)
}
`));

test('Laravel, Rails and Phoenix, by path and by name', () =>
  expectHandlers(`
--- php/routes/web.php
<?php
use App\\Http\\Controllers\\BoatController;
Route::get('/boats/{id}', [BoatController::class, 'show'])->name('boats.show');
Route::post('/boats', [BoatController::class, 'store']);
--- php/app/Http/Controllers/BoatController.php
<?php
namespace App\\Http\\Controllers;
class BoatController { function show() {} function store() {} }
--- php/tests/BoatTest.php
<?php
class BoatTest extends TestCase {
  function testAll() {
    $this->actingAs($user)->getJson("/boats/{$id}"); -> show
    $this->json('POST', url('/boats')); -> store
    $this->get(route('boats.show', 1)); -> show
  }
}
--- ruby/config/routes.rb
Rails.application.routes.draw do
  resources :nets, only: [:create, :edit]
  get '/mend/:id', to: 'nets#mend', as: :repair
end
--- ruby/app/controllers/nets_controller.rb
class NetsController
  def create; end
  def edit; end
  def mend; end
end
--- ruby/spec/nets_spec.rb
describe 'nets' do
  it 'works' do
    get "/nets/#{net.id}/edit" -> edit
    get edit_net_path(net) -> edit
    post nets_url, params: {} -> create
    get repair_path(net) -> mend
  end
end
--- ex/lib/router.ex
defmodule Web.Router do
  use Phoenix.Router
  scope "/", Web do
    resources "/tides", HighTideController, only: [:index, :show]
  end
end
--- ex/lib/tides.ex
defmodule Web.HighTideController do
  def index(conn, _), do: conn
  def show(conn, _), do: conn
end
--- ex/test/tides_test.exs
defmodule Web.TidesTest do
  use Web.ConnCase
  test "tides", %{conn: conn} do
    get(conn, "/tides") -> index
    conn |> get(~p"/tides/#{1}") -> show
    get(conn, Routes.high_tide_path(conn, :show, 1)) -> show
  end
end
`));
