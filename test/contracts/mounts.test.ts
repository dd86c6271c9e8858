import { expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import { openWorkspace } from '../support/workspace';
import { alarmsOf, expectContracts, filesOf, reportOf } from './support';

// Routes whose whole path is put together from several places.

test('Go: a helper mounts each implementation of an interface under its own prefix', () =>
  expectContracts(`
--- port/go.mod
module example.com/port
--- port/main.go
package main
import "github.com/gin-gonic/gin"
type Routes interface{ Setup(group *gin.RouterGroup) }
type Boats struct{}
type Tides struct{}
func (b *Boats) Setup(group *gin.RouterGroup) {
	group.GET("/:id", func(c *gin.Context) {}) // provides GET /boats/{id}
}
func (t *Tides) Setup(group *gin.RouterGroup) {
	group.POST("/today", func(c *gin.Context) {}) // provides POST /tides/today
}
func mount(engine *gin.Engine, path string, routes Routes) { routes.Setup(engine.Group(path)) }
func main() {
	engine := gin.New()
	mount(engine, "/boats", &Boats{})
	mount(engine, "/tides", &Tides{})
}
`));

test('Go: routers behind middleware and inside structs', () =>
  expectContracts(`
--- port/go.mod
module example.com/port
--- port/main.go
package main

import (
	"net/http"
	"path"

	"github.com/go-chi/chi/v5"
	"github.com/rs/cors"
)

type Boats struct{ http.Handler }

func NewBoats() *Boats {
	b := &Boats{}
	b.Handler = b.routes()
	return b
}

func (b *Boats) routes() http.Handler {
	r := chi.NewRouter()
	r.Get("/{id}", nil) // provides GET /api/boats/{id}
	return r
}

type Server struct{ router chi.Router; base string }

func (s *Server) mount(at string, child http.Handler) {
	at = path.Join(s.base, at)
	s.router.Group(func(r chi.Router) { r.Mount(at, child) })
}

func logged(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}

func nets() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("PUT /nets/{id}", nil) // provides PUT /v2/nets/{id}
	return cors.Default().Handler(logged(mux))
}

func main() {
	s := &Server{router: chi.NewRouter()}
	s.mount("/api/boats", NewBoats())
	http.Handle("/v2/", logged(http.StripPrefix("/v2", nets())))
}
`));

test('Koa applications, and routers that a loader mounts', () =>
  expectContracts(`
--- dock/package.json
{}
--- dock/app.js
const Koa = require('koa');
const mount = require('koa-mount');
const Router = require('@koa/router');
const [app, api, auth] = [new Koa(), new Router(), new Router()];
const inner = new Koa();
inner.use(api.routes());
app.use(mount('/api', inner));
app.use(mount('/auth', auth.routes()));
api.post('boats.list', (ctx) => {}); // provides POST /api/boats.list
/** @type {Router[]} */ const all = load('api');
for (const plugin of all) api.use('/', plugin.routes());
for (const plugin of load('auth')) auth.use('/', plugin.routes());
--- dock/plugins/tides/api/tides.js
const router = new (require('@koa/router'))();
router.post('tides.read', (ctx) => {}); // provides POST /api/tides.read
module.exports = router;
--- quay/main.py
import importlib
from fastapi import FastAPI
app = FastAPI()
for name in found():
    app.include_router(importlib.import_module(name).router, prefix="/v1")
--- quay/nets.py
from fastapi import APIRouter
router = APIRouter(prefix="/nets")
@router.get("/{id}")  # provides GET /v1/nets/{id}
def read(id): pass
`));

test('an API description gives the prefix that the code computes', () =>
  expectContracts(`
--- port/openapi.yaml
openapi: 3.0.0
paths:
  /apis/fleet/boats: { get: {} }
  /apis/fleet/boats/{name}/moor: { put: {} }
  /apis/other/boats: { get: {} }
--- port/Boats.java
import org.springframework.web.reactive.function.server.*;

class Boats {
  RouterFunction<ServerResponse> endpoint() {
    return RouterFunctions.route()
        .GET("boats", r -> null) // provides GET /apis/fleet/boats
        .PUT("boats/{id}/moor", r -> null) // provides PUT /apis/fleet/boats/{id}/moor
        .build();
  }
  RouterFunction<ServerResponse> nets() {
    return RouterFunctions.route().GET("/{id}", r -> null).build(); // provides GET /nets/{id}
  }
  @Bean
  RouterFunction<ServerResponse> all() {
    return RouterFunctions.nest(RequestPredicates.path("/nets").and(RequestPredicates.accept(null)), nets());
  }
}
`));

test("NestJS: versions, modules' paths and inherited routes", () =>
  expectContracts(`
--- nest/main.ts
import { VersioningType, type INestApplication } from '@nestjs/common';
export function configure(app: INestApplication) {
  app.setGlobalPrefix('api');
  app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' });
}
--- nest/crud.ts
import { Delete } from '@nestjs/common';
export abstract class Crud {
  @Delete(':id') // provides DELETE /api/v1/admin/boats/{id}; DELETE /api/nets/{id}
  remove() {}
}
--- nest/boats.ts
import { Controller, Get, Module, Sse, Version, VERSION_NEUTRAL } from '@nestjs/common';
import { RouterModule } from '@nestjs/core';
import { Crud } from './crud';
@Controller('boats')
export class Boats extends Crud {
  @Version(['2', '3'])
  @Get() // provides GET /api/v2/admin/boats; GET /api/v3/admin/boats
  list() {}
}
@Controller({ path: 'nets', version: VERSION_NEUTRAL })
export class Nets extends Crud {
  @Sse('news') // provides GET /api/nets/news
  news() {}
}
@Module({ controllers: [Boats] })
class Fleet {}
@Module({ imports: [RouterModule.register([{ path: 'admin', children: [Fleet] }])], controllers: [Nets] })
class Root {}
`));

test('Spring and ASP.NET: interfaces, bases and conventions', () =>
  expectContracts(`
--- spring/BoatApi.java
interface BoatApi {
  @GetMapping("/{id}") // provides GET /boats/{id}
  Boat read(long id);
}
--- spring/Boats.java
@RestController
@RequestMapping("/boats")
class Boats implements BoatApi {
  public Boat read(long id) { return null; }
}
--- spring/Nets.kt
@RestController
@RequestMapping("api", produces = [MediaType.APPLICATION_JSON_VALUE])
class Nets {
  @GetMapping(value = ["v1/nets", "v2/nets"], produces = ["text/plain"]) // provides GET /api/v1/nets; GET /api/v2/nets
  fun list() {}
  @RequestMapping("nets/{id}", method = [RequestMethod.PUT, RequestMethod.PATCH]) // provides PUT /api/nets/{id}; PATCH /api/nets/{id}
  fun mend() {}
}
--- dotnet/Crew.cs
[Route("api/v{version:apiVersion}/[controller]")]
public abstract class Crud : ControllerBase {
  [HttpDelete("{id}")] // provides DELETE /api/v{version}/Crew/{id}
  public virtual IActionResult Remove(int id) => null;
}
public class CrewController : Crud {
  [AcceptVerbs("GET", "POST", Route = "find")] // provides GET /api/v{version}/Crew/find; POST /api/v{version}/Crew/find
  public IActionResult Find() => null;
}
[Area("Staff")]
public class TidesController : Controller {
  public IActionResult Edit(int id) => null; // provides ANY /Staff/Tides/Edit/{id}; ANY /Staff/Tides/Edit
  [HttpPost, ActionName("Edit")] // provides POST /Staff/Tides/Edit
  public IActionResult Save() => null;
  private IActionResult Fail() => null;
}
`));

test('routes that are files', () =>
  expectContracts(`
--- next/package.json
{ "dependencies": { "next": "15" } }
--- next/app/api/auth/[...nextauth]/route.ts
import { handlers } from 'elsewhere';
export const { GET, POST } = handlers; // provides GET /api/auth/*; POST /api/auth/*
--- next/app/@side/docs/[[...page]]/route.ts
const handler = () => {};
export { handler as PUT }; // provides PUT /docs/*; PUT /docs
--- nuxt/package.json
{ "dependencies": { "nuxt": "3" } }
--- nuxt/server/routes/feed.xml.get.ts
export default defineEventHandler(() => ''); // provides GET /feed.xml
--- nuxt/server/api/nets/index.post.ts
export default defineEventHandler(() => ''); // provides POST /api/nets
--- kit/package.json
{ "dependencies": { "@sveltejs/kit": "2" } }
--- kit/src/routes/[[lang]]/boats/[id=number]/+server.ts
export const GET = () => {}; // provides GET /{lang}/boats/{id}; GET /boats/{id}
--- kit/src/routes/(app)/login/+page.server.ts
export const actions = { default() {} }; // provides POST /login
--- astro/package.json
{ "dependencies": { "astro": "5" } }
--- astro/src/pages/api/[id].json.ts
export function GET() {} // provides GET /api/{id}.json
`));

test('Laravel: included files, and the forms of a resource', () =>
  expectContracts(`
--- shop/composer.json
{}
--- shop/app/Provider.php
<?php
Route::group(['prefix' => 'api'], function () { require base_path('routes/api.php'); });
--- shop/routes/api.php
<?php
Route::prefix('v1')->group(function () {
    require_once __DIR__ . '/api/boats.php';
});
Route::view('about', 'about'); // provides GET /api/about
Route::get('ping{format?}', fn () => 1); // provides GET /api/ping{format}; GET /api/ping
--- shop/routes/api/boats.php
<?php
Route::apiResource('boats.nets', 'Nets')->shallow()->only('index', 'show'); // provides GET /api/v1/boats/{boat}/nets; GET /api/v1/nets/{net}
Route::apiSingleton('profile', 'Profile'); // provides GET /api/v1/profile; PUT /api/v1/profile; PATCH /api/v1/profile
Route::resources(['people' => 'People'], ['only' => ['edit']]); // provides GET /api/v1/people/{person}/edit
--- shop/modules/tides/routes/api.php
<?php
Route::get('tides', fn () => 1); // provides GET /tides
`));

test('Rails: drawn files, concerns, shallow nesting and engines', () =>
  expectContracts(`
--- app/config/routes.rb
Rails.application.routes.draw do
  concern :noted do
    resources :notes, only: :create # provides POST /boats/{boat_id}/notes; POST /admin/crew/{crew_id}/notes
  end
  resources :boats, only: [], concerns: :noted, shallow: true do
    resources :nets, only: %i[index destroy] # provides GET /boats/{boat_id}/nets; DELETE /nets/{id}
  end
  namespace :staff, path: 'admin' do
    resources :crew, only: [] do
      concerns :noted
    end
    draw :tides
  end
  scope '(:locale)' do
    get 'log(.:format)', to: 'log#show' # provides GET /{locale}/log; GET /log
  end
  with_options only: :index do
    resources :buoys # provides GET /buoys
  end
  %w[rain wind].each { |name| get "weather/#{name}", to: 'weather#show' } # provides GET /weather/rain; GET /weather/wind
  mount Quay::Engine => '/quay'
end
--- app/config/routes/tides.rb
get 'tides', to: 'tides#index' # provides GET /admin/tides
--- app/quay/config/routes.rb
Quay::Engine.routes.draw do
  post 'cranes', to: 'cranes#create' # provides POST /quay/cranes
end
`));

test('Django: a subclass of a router, nested routers and a configured prefix', () =>
  expectContracts(`
--- site/fleet/routers.py
from rest_framework.routers import DefaultRouter

class Sorted(DefaultRouter):
    pass
--- site/fleet/views.py
from rest_framework import mixins, viewsets

class Boats(mixins.ListModelMixin, viewsets.GenericViewSet):
    pass
--- site/fleet/urls.py
from rest_framework_nested.routers import NestedSimpleRouter
from .routers import Sorted
from . import views

router = Sorted()
router.register("boats", views.Boats)  # provides GET /api/boats
tenders = NestedSimpleRouter(router, "boats", lookup="boat")
tenders.register("tenders", views.Boats)  # provides GET /api/boats/{boat_pk}/tenders
urlpatterns = router.urls + tenders.urls
--- site/config/urls.py
from django.conf import settings
from django.urls import include, path

inner = [path("api/", include("fleet.urls"))]
urlpatterns = [path(settings.BASE_PATH, include(inner))]
`));

test('a route leads to the method that runs', async () => {
  const workspace = await openWorkspace(
    filesOf(`
--- spring/Boats.java
interface BoatApi { @GetMapping("/boats") void list(); }
@RestController class Boats implements BoatApi { public void list() {} }
--- rails/config/routes.rb
Rails.application.routes.draw do
  namespace(:admin) { resources :nets, only: :index }
  controller(:nets) { get 'mend-all' }
end
--- rails/app/controllers/admin/nets_controller.rb
class Admin::NetsController
  def index; end
end
--- rails/app/controllers/nets_controller.rb
class NetsController
  def index; end
  def mend_all; end
end
--- shop/routes/web.php
<?php
use App\\Staff\\Crew as StaffCrew;
Route::get('crew', [StaffCrew::class, 'all']);
--- shop/app/Crew.php
<?php
namespace App;
class Crew { function all() {} }
--- shop/app/Staff/Crew.php
<?php
namespace App\\Staff;
class Crew { function all() {} }
`),
  );
  const { graph } = workspace.engine;
  const { contracts } = await contractsOf(workspace.engine);
  const handlers = contracts.map(
    ({ id, handler }) => `${id} ${graph.fileOf(handler).path} ${graph.qualifiedName(handler)}`,
  );
  await workspace.close();
  expect(handlers).toEqual([
    expect.stringMatching(/\/admin\/nets app\/controllers\/admin\/nets_controller.rb .*index$/),
    'http::GET::/boats Boats.java Boats.list',
    expect.stringMatching(/\/crew app\/Staff\/Crew.php .*all$/),
    expect.stringMatching(/\/mend-all app\/controllers\/nets_controller.rb .*mend_all$/),
  ]);
});

test('a segment that a loop or a helper supplies is spelt out', () =>
  expectContracts(`
--- dock/app.js
const app = require('express')();
for (const name of ['boats', 'nets']) app.get(\`/api/\${name}/:id\`, () => {}); // provides GET /api/boats/{id}; GET /api/nets/{id}
const list = (name) => app.post('/api/' + name, () => {});
list('crew'); // provides POST /api/crew
--- shop/routes/web.php
<?php
foreach (['ping' => Ping::class, 'pong' => Pong::class] as $name => $controller) {
    Route::get("rest/{$name}", $controller); // provides GET /rest/ping; GET /rest/pong
}
`));

test("Flask's namespaces, and Rocket's lists", () =>
  expectContracts(`
--- flask/api.py
from flask import Blueprint
from flask_restx import Api, Namespace, Resource

boats, nets = Namespace("fleet"), Namespace("nets")

@boats.route("/<id>")  # provides GET /api/v1/boats/{id}
class Boat(Resource):
    def get(self): pass

@nets.route("")  # provides POST /api/v1/nets
class Nets(Resource):
    def post(self): pass

api = Api(Blueprint("api", __name__, url_prefix="/api/v1"))
api.add_namespace(boats, "/boats")
api.add_namespace(nets)
--- rocket/Cargo.toml
[package]
name = "quay"
--- rocket/src/boats.rs
use rocket::Route;

pub fn routes() -> Vec<Route> { routes![read] }

#[get("/boats/<id>?<full>")] // provides GET /api/boats/{id}
fn read() {}
--- rocket/src/main.rs
mod boats;

#[post("/")] // provides POST /log
fn write() {}

fn all() -> Vec<rocket::Route> {
    let mut all = Vec::new();
    all.append(&mut boats::routes());
    all
}
fn main() {
    rocket::build().mount([base(), "/api"].concat(), all()).mount("/log", routes![write]);
}
`));

test('Starlette: lists of routes, under mounts and across files', () =>
  expectContracts(`
--- port/app.py
from starlette.applications import Starlette
from starlette.endpoints import HTTPEndpoint
from starlette.routing import Mount, Route, Router, WebSocketRoute
from starlette.staticfiles import StaticFiles
from ariadne.asgi import GraphQL
import boats
async def show(request): ...
class Tide(HTTPEndpoint):
    async def get(self, request): ...
    async def put(self, request): ...
admin = Starlette(routes=[Route("/users", show)]) # provides GET /admin/users
admin.add_route("/keys", show) # provides GET /admin/keys
routes = [
    Route("/", endpoint=show), # provides GET /
    Route(path="/moor", endpoint=show, methods=["POST", "DELETE"]), # provides POST /moor; DELETE /moor
    Route("/tide", Tide), # provides GET /tide; PUT /tide
    Route("/graphql", GraphQL(schema)), # provides ANY /graphql
    WebSocketRoute("/live", show), # provides GET /live
    Mount("/api", routes=[
        Mount("/boats", routes=boats.routes),
        Mount("/crews", routes=boats.crew_routes()),
        Mount("/quays", Router([Route("/{id:int}", show)])), # provides GET /api/quays/{id}
    ]),
    Mount("/admin", app=admin),
    Mount("/static", app=StaticFiles(directory="files")),
]
app = Starlette(debug=True, routes=routes)
--- port/boats.py
from starlette import routing
from starlette.routing import Route
async def show(request): ...
routes = [routing.Route("/{name}/{rest:path}", show)] # provides GET /api/boats/{name}/*
def crew_routes():
    return [Route("/", show)] # provides GET /api/crews
--- port/chart.py
from starlette.requests import Request
from navigation import Route
Route("/north", lambda request: 1)
`));

test('Starlette: lists that are put together', () =>
  expectContracts(`
--- port/app.py
from starlette.applications import Starlette
from starlette.routing import Mount, Route
async def show(request): ...
a = [Route("/a", show)] # provides GET /sum/a
b = [Route("/b", show)] # provides GET /sum/b
c = [Route("/c", show)] # provides GET /spread/c
d = [Route("/d", show)] # provides GET /grown/d
d.append(Route("/e", show)) # provides GET /grown/e
d.extend([Route("/f", show)]) # provides GET /grown/f
d += [Route("/g", show)] # provides GET /grown/g
def made():
    routes = []
    routes.append(Route("/h", show)) # provides GET /made/h
    return routes
app = Starlette(routes=[Mount("/made", routes=made()), Mount("/sum", routes=a + b), Mount("/spread", routes=[*c]), Mount("/grown", routes=d)])
`));

test('Vert.x: routes and sub-routers, but no filters, contexts or clients', () =>
  expectContracts(`
--- port/Server.java
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import io.vertx.ext.web.handler.StaticHandler;
class Server {
  void start() {
    Router router = Router.router(vertx);
    router.route().handler(BodyHandler.create());
    router.post("/api/*").handler(BodyHandler.create());
    router.route("/api/*").handler(this::show);
    router.get("/broken").failureHandler(this::show);
    router.get("/health").handler(ctx -> ctx.put("/key", ctx.get("/other"))); // provides GET /health
    router.post("/moor").consumes("*/json").handler(BodyHandler.create()).blockingHandler(this::show); // provides POST /moor
    router.route(HttpMethod.PUT, "/tides/:day").handler(this::show); // provides PUT /tides/{day}
    router.route().path("/quays").method(HttpMethod.GET).method(HttpMethod.POST).respond(this::show); // provides GET /quays; POST /quays
    router.route("/echo").handler(this::show); // provides ANY /echo
    router.route("/assets/*").handler(StaticHandler.create()); // provides ANY /assets/*
    Router api = Router.router(vertx);
    api.mountSubRouter("/boats", new Boats().routes());
    crews(api);
    router.route("/api/*").subRouter(api);
  }
  void crews(Router router) {
    router.delete("/crews/:id").handler(this::show); // provides DELETE /api/crews/{id}
  }
  void show(RoutingContext context) { context.session().put("/key", this); }
}
--- port/Boats.java
import io.vertx.ext.web.Router;
class Boats {
  Router routes() {
    Router boats = Router.router(vertx);
    boats.get("/:id").handler(ctx -> ctx.end()); // provides GET /api/boats/{id}
    return boats;
  }
}
--- tug/Main.kt
import io.vertx.ext.web.Router
fun main() {
  val router = Router.router(vertx)
  val tugs = Router.router(vertx)
  tugs.get("/:id").handler { it.end() } // provides GET /tugs/{id}
  router.route("/tugs/*").subRouter(tugs)
}
`));

test('Poem: routes and nested routers', () =>
  expectContracts(String.raw`
--- port/Cargo.toml
[package]
name = "port"
--- port/src/main.rs
use poem::{endpoint::StaticFilesEndpoint, get, handler, middleware::Tracing, post, EndpointExt, Route};
#[handler]
fn show() {}
fn boats() -> Route {
    Route::new()
        .at("/", get(show).post(show)) // provides GET /api/boats; POST /api/boats
        .at("/:id<\\d+>", get(show).with(Tracing)) // provides GET /api/boats/{id}
}
fn main() {
    let api = Route::new().nest("/boats", boats().with(Tracing)).at("/moor", post(show)); // provides POST /api/moor
    let app = Route::new()
        .at("/echo", show) // provides ANY /echo
        .at("/charts/*path", poem::get(show)) // provides GET /charts/*
        .at("/tides/<\\d+>", get(show)) // provides GET /tides/{}
        .nest("/api", api)
        .nest("/files", StaticFilesEndpoint::new("files"))
        .nest_no_strip("/old", Route::new().at("/old/quays", get(show))); // provides GET /old/quays
}
`));

test.each([
  [
    'a.py',
    'from starlette.routing import Mount, Route\nfrom starlette.staticfiles import StaticFiles\nroutes = [Route("/boats", show), Mount("/files", app=StaticFiles())]',
  ],
  [
    'src/main.rs',
    'use poem::{endpoint::StaticFilesEndpoint, get, Route};\nfn main() { Route::new().at("/boats", get(show)).nest("/files", StaticFilesEndpoint::new("a")); }',
  ],
])('the static mount of %s serves what is below it', async (name, code) => {
  const client = "fetch('http://dock/boats');\nfetch('http://dock/files/a/b');\nfetch('http://dock/tides');";
  const report = await reportOf(`--- dock/Dockerfile\n--- dock/${name}\n${code}\n--- web/a.js\n${client}\n`);
  expect(alarmsOf(report)).toEqual(['error orphan-consumer web/a.js:3 GET /tides']);
});
