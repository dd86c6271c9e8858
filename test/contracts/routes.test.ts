import { test } from 'vitest';
import { expectContracts } from './support';

test('Express: mounts through factories, loops, classes and parameters', () =>
  expectContracts(`
--- dock/server.js
const express = require('express');
const { Berths } = require('./berths');
const app = express();
const mounted = [{ at: '/boats', router: require('./boats')() }, { at: '/berths', router: new Berths().router }];
mounted.forEach((one) => app.use('/api' + one.at, one.router));
require('./tides')(app);
app.route('/log').get((req, res) => res.send(req.get('/host'))).post(write); // provides GET /log; POST /log
app.all(['/a', '/b/:id?'], write); // provides ANY /a; ANY /b/{id}; ANY /b
app.get('env');
function write() {}
--- dock/boats.js
const { Router } = require('express');
module.exports = () => {
  const router = Router();
  router.get('/:id(\\\\d+)', () => {}); // provides GET /api/boats/{id}
  return router;
};
--- dock/berths.js
const express = require('express');
class Berths {
  constructor() {
    this.router = express.Router();
    this.router.delete('/:id', this.free.bind(this)); // provides DELETE /api/berths/{id}
  }
  free() {}
}
module.exports = { Berths };
--- dock/tides.js
module.exports = function (site) {
  site.get('/tides', list); // provides GET /tides
};
function list() {}
`));

test('Fastify, Koa and Hono', () =>
  expectContracts(`
--- fastify/app.ts
import Fastify from 'fastify';
import boats from './boats';
const app = Fastify();
app.register(boats, { prefix: '/boats' });
app.register(async (inner) => { inner.get('/now', async () => 1); }, { prefix: '/tides' }); // provides GET /tides/now
--- fastify/boats.ts
import type { FastifyInstance } from 'fastify';
export default async function boats(server: FastifyInstance) {
  server.get('/:id', { schema: {} }, async () => 1); // provides GET /boats/{id}
  server.route({ method: ['PUT', 'PATCH'], url: '/:id', handler() {} }); // provides PUT /boats/{id}; PATCH /boats/{id}
}
--- koa/app.js
const Router = require('@koa/router');
const [api, crew] = [new Router({ prefix: '/api' }), new Router()];
crew.prefix('/crew');
crew.post('/', (ctx) => {}); // provides POST /api/v1/crew
api.use('/v1', crew.routes());
--- hono/app.ts
import { Hono } from 'hono';
const nets = new Hono().get('/', (c) => c.get('user')).post('/:id', (c) => 1); // provides GET /api/nets; POST /api/nets/{id}
export default new Hono().basePath('/api').route('/nets', nets);
`));

test('NestJS and Next.js', () =>
  expectContracts(`
--- nest/main.ts
import { NestFactory } from '@nestjs/core';
const app = await NestFactory.create(class {});
app.setGlobalPrefix('api', { exclude: ['status'] });
--- nest/boats.ts
import { Controller, Get, Patch } from '@nestjs/common';
@Controller({ path: 'boats' })
export class Boats {
  @Patch(':id') // provides PATCH /api/boats/{id}
  rename() {}
}
@Controller()
export class Status {
  @Get('status') // provides GET /status
  read() {}
}
--- next/package.json
{ "dependencies": { "next": "15" } }
--- next/src/app/(shop)/api/nets/[id]/route.ts
export async function GET() {} // provides GET /api/nets/{id}
export const DELETE = async () => {}; // provides DELETE /api/nets/{id}
--- next/pages/api/bait/index.ts
export default function handler(req, res) { // provides GET /api/bait; POST /api/bait
  switch (req.method) { case 'GET': case 'POST': return; }
}
`));

test('Flask, FastAPI and aiohttp', () =>
  expectContracts(`
--- flask/app.py
from flask import Blueprint, Flask, request
from flask.views import MethodView
from flask_restful import Api, Resource

boats = Blueprint("boats", __name__, url_prefix="/old")

@boats.post("/<int:id>/moor")  # provides POST /boats/{id}/moor
def moor(id):
    return request.args.get("/to", "")

class Net(Resource):
    def get(self): pass
    def put(self): pass

class Crew(MethodView):
    def delete(self): pass

def create():
    app = Flask(__name__)
    app.register_blueprint(boats, url_prefix="/boats")
    Api(app, prefix="/v2").add_resource(Net, "/nets/<name>")  # provides GET /v2/nets/{name}; PUT /v2/nets/{name}
    app.add_url_rule("/crew", view_func=Crew.as_view("crew"))  # provides DELETE /crew
--- fast/main.py
from fastapi import APIRouter, FastAPI

class Settings:
    prefix: str = "/api"

def load() -> Settings:
    return registry[name]()

tides = APIRouter(prefix="/tides")

@tides.api_route("/{day}", methods=["GET", "HEAD"])  # provides GET /api/tides/{day}; HEAD /api/tides/{day}
def read(day): pass

app = FastAPI()
app.include_router(tides, prefix=load().prefix)
--- aio/main.py
from aiohttp import web

async def wind(request): pass

app = web.Application()
app.router.add_get("/wind", wind)  # provides GET /wind
app.add_routes([web.post("/wind", wind)])  # provides POST /wind
`));

test('Django and its REST framework', () =>
  expectContracts(`
--- site/config/urls.py
from django.urls import include, path

urlpatterns = [path("api/", include(("boats.urls", "boats")))]
--- site/boats/__init__.py
--- site/boats/urls.py
from django.urls import include, path, re_path
from rest_framework.routers import DefaultRouter
from . import views

router = DefaultRouter()
router.register("boats", views.Boats)  # provides GET /api/v1/boats; GET /api/v1/boats/{code}

urlpatterns = [
    path("v1/", include(router.urls)),
    re_path(r"^crew/(?P<name>[\\w-]+)/?$", views.Crew.as_view()),  # provides GET /api/crew/{name}; DELETE /api/crew/{name}
    path("nets/", include([path("<int:pk>/", views.mend)])),  # provides POST /api/nets/{pk}
]
--- site/boats/views.py
from rest_framework import generics, viewsets
from rest_framework.decorators import action, api_view

class Boats(viewsets.ReadOnlyModelViewSet):
    lookup_field = "code"

    @action(detail=True, methods=["post"], url_path="moor")  # provides POST /api/v1/boats/{code}/moor
    def tie_up(self, request): pass

class Crew(generics.RetrieveDestroyAPIView):
    pass

@api_view(["POST"])
def mend(request): pass
`));

test('net/http, chi, echo and gorilla', () =>
  expectContracts(`
--- port/go.mod
module example.com/port
--- port/main.go
package main

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/gorilla/mux"
	"github.com/labstack/echo/v4"
)

type server struct{ router *mux.Router }
type entry struct{ method, path string }

var table = []entry{{"GET", "/one"}, {"POST", "/two"}}

func h(w http.ResponseWriter, r *http.Request) { r.Header.Get("/no") }

func nets() http.Handler {
	r := chi.NewRouter()
	r.Route("/{id}", func(r chi.Router) {
		r.Put("/", h) // provides PUT /nets/{id}
	})
	return r
}

func (s *server) routes() {
	for _, e := range table {
		s.router.Methods(e.method).Path(e.path).HandlerFunc(h) // provides GET /v1/one; POST /v1/two
	}
}

func main() {
	chi.NewRouter().Mount("/nets", nets())
	inner := http.NewServeMux()
	inner.HandleFunc("DELETE /boats/{id}", h) // provides DELETE /api/boats/{id}
	http.Handle("/api/", http.StripPrefix("/api", inner))
	echo.New().Group("/crew").GET("/:name", nil) // provides GET /crew/{name}
	s := &server{router: mux.NewRouter().PathPrefix("/v1").Subrouter()}
	s.routes()
}
`));

test('Spring, JAX-RS and Ktor', () =>
  expectContracts(`
--- spring/pom.xml
<project/>
--- spring/src/main/resources/application.properties
server.servlet.context-path=/port
--- spring/src/main/java/Boats.java
import org.springframework.web.bind.annotation.*;
import static org.springframework.web.reactive.function.server.RequestPredicates.*;
import org.springframework.web.reactive.function.server.RouterFunctions;

@RequestMapping(Boats.ROOT)
class Boats {
  static final String ROOT = "\${boats.path:/boats}";
  @GetMapping({"", "/{id:\\\\d+}"}) // provides GET /port/boats; GET /port/boats/{id}
  void read() {}
  Object functional() {
    return RouterFunctions.route(GET("/tides"), r -> null) // provides GET /port/tides
        .and(RouterFunctions.route().POST("/tides", r -> null).build()); // provides POST /port/tides
  }
}
--- jaxrs/Nets.java
import jakarta.ws.rs.*;

@ApplicationPath("rest")
class Application {}

@Path("nets")
class Nets {
  @DELETE
  @Path("{id}") // provides DELETE /rest/nets/{id}
  public void cut() {}
}
--- ktor/App.kt
import io.ktor.server.routing.*

fun Application.module() {
    routing { route("/api") { crew() } }
}

fun Route.crew() {
    route("crew") {
        get { get("not a route") } // provides GET /api/crew
        post("{name}") { } // provides POST /api/crew/{name}
    }
}
`));

test('ASP.NET', () =>
  expectContracts(`
--- port/Boats.cs
[Route("api/[controller]")]
public abstract class Api : ControllerBase { }

public class BoatsController : Api {
  [HttpGet("{id:int}")] // provides GET /api/Boats/{id}
  public void Read(int id) { }
  [HttpPost("/launch")] // provides POST /launch
  public void Launch() { }
}

public static class Nets {
  public static void MapNets(this RouteGroupBuilder group) {
    group.MapDelete("/{id}", () => 1); // provides DELETE /v1/nets/{id}
  }
}
--- port/Program.cs
var app = WebApplication.Create();
app.MapGroup("/v1/nets").RequireAuthorization().MapNets();
`));

test('axum and actix', () =>
  expectContracts(`
--- axum/Cargo.toml
[package]
name = "quay"
--- axum/src/main.rs
use axum::{routing::get, Router};

async fn read() {}
fn boats() -> Router {
    Router::new().route("/:id", get(read).delete(read)) // provides GET /api/boats/{id}; DELETE /api/boats/{id}
}
fn main() {
    Router::new().nest("/api", Router::new().nest("/boats", boats()));
}
--- actix/Cargo.toml
[package]
name = "pier"
--- actix/src/main.rs
use actix_web::{get, web, App};

#[get("/{id}")] // provides GET /v1/nets/{id}
async fn read() {}
async fn mend() {}
fn nets(config: &mut web::ServiceConfig) {
    config.service(web::scope("/nets").service(read).route("", web::post().to(mend))); // provides POST /v1/nets
}
fn main() {
    App::new().service(web::scope("/v1").configure(nets));
}
`));

test('Laravel, Symfony, Rails and Sinatra', () =>
  expectContracts(`
--- laravel/bootstrap/app.php
<?php
Application::configure()->withRouting(api: __DIR__.'/../routes/api.php');
--- laravel/routes/api.php
<?php
Route::prefix('v1')->middleware('auth')->group(function () {
    Route::post('boats/{boat}/moor', [BoatController::class, 'moor']); // provides POST /api/v1/boats/{boat}/moor
    Route::apiResource('boats.nets', NetController::class)->only(['show']); // provides GET /api/v1/boats/{boat}/nets/{net}
});
--- symfony/Tides.php
<?php
#[Route('/tides')]
class Tides {
    #[Route('/{day}', methods: ['GET'])] // provides GET /tides/{day}
    public function read() {}
}
/** @Route("/old") */
class Old {
    /** @Route(path="/wind", methods={"PUT"}) */ // provides PUT /old/wind
    public function write() {}
}
--- rails/config/routes.rb
Rails.application.routes.draw do
  namespace :api do
    resources :boats, only: [:index] do # provides GET /api/boats
      member { post :moor } # provides POST /api/boats/{id}/moor
      resource :log, only: :show # provides GET /api/boats/{boat_id}/log
    end
  end
  get 'tides/:day' => 'tides#show' # provides GET /tides/{day}
end
--- sinatra/app.rb
require 'sinatra'
put '/crew/:name' do # provides PUT /crew/{name}
  get 'nothing'
end
`));
