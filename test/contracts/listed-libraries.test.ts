import { expect, test } from 'vitest';
import { expectContracts, handlersOf } from './support';

test('the less common libraries that docs/contracts.md lists are detected in their plainest use', () =>
  expectContracts(`
--- apollods-app/a.ts
import {RESTDataSource} from '@apollo/datasource-rest'; class A extends RESTDataSource { baseURL='http://svc/'; a(){return this.get('apollods')} } // consumes GET /apollods
--- ariad-app/a.py
from ariadne import QueryType
q=QueryType()
@q.field('ariad')
def a(*_): pass # provides graphql::Query::ariad
--- asyncgql-app/src/main.rs
use async_graphql::Object;
struct Query;
#[Object]
impl Query{async fn asyncgql(&self)->i32{1}} // provides graphql::Query::asyncgql
--- awc-app/src/main.rs
fn main(){let c=awc::Client::new(); c.get("http://svc/awc").send();} // consumes GET /awc
--- beacon-app/a.ts
navigator.sendBeacon('http://svc/beacon') // consumes POST /beacon
--- bottle-app/a.py
from bottle import Bottle
app=Bottle()
@app.route('/bottle') # provides GET /bottle
def a(): pass
--- dapr-app/a.ts
import {DaprClient} from '@dapr/dapr'; const c=new DaprClient(); c.pubsub.publish('ps','dapr',{}); // provides topic::dapr
--- dgs-app/A.java
import com.netflix.graphql.dgs.*;
@DgsComponent class A{@DgsQuery String dgs(){return "";}} // provides graphql::Query::dgs
--- djn-app/a.py
from ninja import NinjaAPI
api=NinjaAPI()
@api.get('/ninja') # provides GET /ninja
def a(r): pass
--- elysia-app/a.ts
import {Elysia} from 'elysia'; new Elysia().get('/elysia',()=>1); // provides GET /elysia
--- exchange-app/A.java
import org.springframework.web.service.annotation.*;
@HttpExchange("/exchange") interface A{@GetExchange("/a") String m();} // consumes GET /exchange/a
--- fiber-app/a.go
package main
import "github.com/gofiber/fiber/v2"
func h(c *fiber.Ctx) error {return nil}
func main(){a:=fiber.New(); a.Get("/fiber",h)} // provides GET /fiber
--- got-app/a.ts
import got from 'got'; got.get('http://svc/got') // consumes GET /got
--- gqlgen-app/a.go
package main
import "context"
type queryResolver struct{}
func (r *queryResolver) Gqlgen(ctx context.Context) (string,error){return "",nil} // provides graphql::Query::gqlgen
--- grape-app/a.rb
class A < Grape::API
  resource :grape do
    get :a do # provides GET /grape/a
    end
  end
end
--- graphqljs-app/a.ts
import {GraphQLObjectType} from 'graphql'; new GraphQLObjectType({name:'Query',fields:{graphqljs:{resolve(){return 1}}}}); // provides graphql::Query::graphqljs
--- hapi-app/a.ts
import Hapi from '@hapi/hapi'; const s=Hapi.server({}); s.route({method:'GET',path:'/hapi',handler:()=>1}); // provides GET /hapi
--- httparty-app/a.rb
require 'httparty'
HTTParty.get('http://svc/httparty') # consumes GET /httparty
--- httprouter-app/a.go
package main
import "github.com/julienschmidt/httprouter"
func h(){}
func main(){a:=httprouter.New(); a.GET("/httprouter",h)} // provides GET /httprouter
--- incoming-app/A.java
import org.eclipse.microprofile.reactive.messaging.*;
class A{@Incoming("incoming") void l(String s){} @Outgoing("incoming") String o(){return "";}} // provides topic::incoming; consumes topic::incoming
--- iris-app/a.go
package main
import "github.com/kataras/iris/v12"
func h(c iris.Context){}
func main(){a:=iris.New(); a.Get("/iris",h)} // provides GET /iris
--- javalin-app/A.java
import io.javalin.Javalin;
class A{void m(){Javalin app=Javalin.create(); app.get("/javalin",c->{});}} // provides GET /javalin
--- jms-app/A.java
import org.springframework.jms.core.JmsTemplate;
import org.springframework.jms.annotation.JmsListener;
class A{JmsTemplate t; void m(){t.convertAndSend("jms","a");} @JmsListener(destination="jms") void l(String s){}} // provides topic::jms; consumes topic::jms
--- k6-app/a.ts
import http from 'k6/http'; http.get('http://svc/k6') // consumes GET /k6
--- micronaut-app/A.java
import io.micronaut.http.annotation.*;
@Controller("/micronaut") class A{@Get("/a") String m(){return "";}} // provides GET /micronaut/a
--- micronautc-app/A.java
import io.micronaut.http.annotation.Get;
import io.micronaut.http.client.annotation.Client;
@Client("/micronautc") interface A{@Get("/a") String m();} // consumes GET /micronautc/a
--- mprest-app/A.java
import jakarta.ws.rs.*;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
@RegisterRestClient @Path("/mprest") interface A{@GET String m();} // consumes GET /mprest
--- mqtt-app/a.ts
import mqtt from 'mqtt'; const c=mqtt.connect('x'); c.publish('mqtt','a'); c.subscribe('mqtt'); // provides topic::mqtt; consumes topic::mqtt
--- needle-app/a.ts
import needle from 'needle'; needle.get('http://svc/needle') // consumes GET /needle
--- nethttp-app/a.rb
require 'net/http'
Net::HTTP.get(URI('http://svc/nethttp')) # consumes GET /nethttp
--- nsb-app/A.cs
using NServiceBus;
class Nsb{} class H:IHandleMessages<Nsb>{public Task Handle(Nsb m,IMessageHandlerContext c){return null;}} class S{IMessageSession s; void M(){s.Publish(new Nsb());}} // provides topic::Nsb; consumes topic::Nsb
--- nsq-app/a.go
package main
import "github.com/nsqio/go-nsq"
func main(){p,_:=nsq.NewProducer("a",nil); p.Publish("nsq",nil); nsq.NewConsumer("nsq","c",nil)} // provides topic::nsq; consumes topic::nsq
--- oaf-app/a.ts
import createClient from 'openapi-fetch'; const c=createClient({baseUrl:'http://svc'}); c.GET('/oaf') // consumes GET /oaf
--- ofetch-app/a.ts
import {ofetch} from 'ofetch'; ofetch('http://svc/ofetch') // consumes GET /ofetch
--- okhttp-app/A.java
import okhttp3.Request;
class A{void m(){new Request.Builder().url("http://svc/okhttp").build();}} // consumes GET /okhttp
--- poison-app/a.ex
defmodule A do
 def m, do: HTTPoison.get("http://svc/poison") # consumes GET /poison
end
--- polka-app/a.ts
import polka from 'polka'; polka().get('/polka',(q,r)=>{}); // provides GET /polka
--- quart-app/a.py
from quart import Quart
app=Quart('a')
@app.route('/quart') # provides GET /quart
async def a(): pass
--- radmin-app/a.ts
import {fetchUtils} from 'react-admin'; fetchUtils.fetchJson('http://svc/radmin') // consumes GET /radmin
--- refit-app/A.cs
using Refit;
public interface IA{[Get("/refit")] Task<string> M();} // consumes GET /refit
--- request-app/a.ts
import request from 'request'; request.get('http://svc/request') // consumes GET /request
--- restclient-app/A.java
import org.springframework.web.client.RestClient;
class A{RestClient c; void m(){c.get().uri("http://svc/restclient").retrieve();}} // consumes GET /restclient
--- restful-app/a.py
from flask import Flask
from flask_restful import Api,Resource
api=Api(Flask('a'))
class A(Resource):
  def get(self): pass
api.add_resource(A,'/restful') # provides GET /restful
--- restify-app/a.ts
import restify from 'restify'; const s=restify.createServer(); s.get('/restify',(q,r)=>{}); // provides GET /restify
--- restsharp-app/A.cs
using RestSharp;
class A{void M(){var c=new RestClient("http://svc"); var r=new RestRequest("/restsharp",Method.Get); c.Execute(r);}} // consumes GET /restsharp
--- resty-app/a.go
package main
import "github.com/go-resty/resty/v2"
func main(){resty.New().R().Get("http://svc/resty")} // consumes GET /resty
--- retrofit-app/A.java
import retrofit2.http.GET;
interface A{@GET("/retrofit") String m();} // consumes GET /retrofit
--- retry-app/a.go
package main
import "github.com/hashicorp/go-retryablehttp"
func main(){retryablehttp.Get("http://svc/retry")} // consumes GET /retry
--- routingc-app/a.ts
import {JsonController,Get} from 'routing-controllers';
@JsonController('/routingc') export class C { @Get('/a') a(){} } // provides GET /routingc/a
--- sanic-app/a.py
from sanic import Sanic
app=Sanic('a')
@app.get('/sanic') # provides GET /sanic
async def a(r): pass
--- spark-app/A.java
import spark.Spark;
class A{void m(){Spark.get("/spark",(a,b)->"");}} // provides GET /spark
--- starlette-app/a.py
from starlette.applications import Starlette
app=Starlette()
async def a(r): pass
app.add_route('/starlette',a) # provides GET /starlette
--- strawb-app/a.py
import strawberry
@strawberry.type
class Query:
  @strawberry.field
  def strawb(self)->str: return '' # provides graphql::Query::strawb
--- symfc-app/a.php
<?php
use Symfony\\Contracts\\HttpClient\\HttpClientInterface;
class A{function m(HttpClientInterface $c){$c->request('GET','http://svc/symfc');}} // consumes GET /symfc
--- tsoa-app/a.ts
import {Route,Get,Controller} from 'tsoa';
@Route('tsoa') export class C extends Controller { @Get('a') a(){} } // provides GET /tsoa/a
--- typegraphql-app/a.ts
import {Resolver,Query} from 'type-graphql';
@Resolver() export class R { @Query(()=>String) typegraphql(){return ''} } // provides graphql::Query::typegraphql
--- umi-app/a.ts
import request from 'umi-request'; request.get('http://svc/umi') // consumes GET /umi
--- undici-app/a.ts
import {request} from 'undici'; request('http://svc/undici') // consumes GET /undici
--- unirest-app/A.java
import kong.unirest.Unirest;
class A{void m(){Unirest.get("http://svc/unirest").asString();}} // consumes GET /unirest
--- ureq-app/src/main.rs
fn main(){ureq::get("http://svc/ureq").call();} // consumes GET /ureq
--- urllib3x-app/a.py
import urllib3
urllib3.PoolManager().request('GET','http://svc/urllib3x') # consumes GET /urllib3x
--- urllibx-app/a.py
import urllib.request
urllib.request.urlopen('http://svc/urllibx') # consumes GET /urllibx
--- vueuse-app/a.ts
import {useFetch} from '@vueuse/core'; useFetch('http://svc/vueuse') // consumes GET /vueuse
--- wretch-app/a.ts
import wretch from 'wretch'; wretch('http://svc/wretch').get() // consumes GET /wretch
--- xhr-app/a.ts
const x=new XMLHttpRequest(); x.open('GET','http://svc/xhr') // consumes GET /xhr
`));

test('the JAX-RS client and cpr', () =>
  expectContracts(`
--- port/Boats.java
import jakarta.ws.rs.client.Client;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.WebTarget;
class Boats {
  Client client = ClientBuilder.newClient();
  WebTarget boats = client.target("http://svc/boats");
  void list() { boats.request("application/json").async().get().get(); } // consumes GET /boats
  void show(String id) { boats.path(id).path("crew").request().get(String.class); } // consumes GET /boats/{id}/crew
  void moor() { boats.path("/{id}").resolveTemplate("id", 1).queryParam("a", 1).request().put(body); } // consumes PUT /boats/{id}
}
--- port/a.cpp
#include <cpr/cpr.h>
void run() {
  auto tides = cpr::Get(cpr::Url{"http://svc/tides"}); // consumes GET /tides
  cpr::Post(cpr::Url("http://svc/quays"), cpr::Body{"x"}); // consumes POST /quays
}
`));

test('the root fields of Nexus and Hot Chocolate', () =>
  expectContracts(`
--- port/a.ts
import { extendType, objectType, queryField, queryType } from 'nexus';
export const tide = queryField('tide', { type: 'String', resolve() {} }); // provides graphql::Query::tide
export const moor = extendType({ type: 'Mutation', definition(t) {
  t.nonNull.list.field('moor', { type: 'Boat', resolve: (_, args, { db }) => db.find('boat') }); // provides graphql::Mutation::moor
} });
export const query = queryType({ definition(t) {
  t.implements('Node');
  t.string('motto', { resolve() {} }); // provides graphql::Query::motto
} });
export const boat = objectType({ name: 'Boat', definition(t) { t.string('name'); } });
--- tug/A.cs
using HotChocolate.Types;
[QueryType] public static class Tugs {
  public static Task<Tug> GetTugAsync() => Load(); // provides graphql::Query::tug
  [GraphQLName("fleet")] public static Tug[] GetAll() => []; // provides graphql::Query::fleet
  [GraphQLIgnore] public static Tug GetSpare() => null;
  internal static Task<Tug> Load() => null;
}
[SubscriptionType] public class Calls {
  [Subscribe(With = nameof(OpenAsync))] public Tug OnCalled([EventMessage] Tug tug) => tug; // provides graphql::Subscription::onCalled
  public ValueTask<ISourceStream<Tug>> OpenAsync() => default;
}
[ExtendObjectType("Mutation")] public class A { public Tug AddTug() => null; } // provides graphql::Mutation::addTug
[ExtendObjectType(OperationTypeNames.Query)] public class B { public int GetB() => 1; } // provides graphql::Query::b
[ExtendObjectType(typeof(Query))] public class C { public int GetC() => 1; } // provides graphql::Query::c
[ExtendObjectType<Query>] public class D { public int GetD() => 1; } // provides graphql::Query::d
[ExtendObjectType(typeof(Tug))] public class TugQuery { public int GetPull() => 1; }
`));

test('the listeners of Dapr and NSQ', async () => {
  const handlers = await handlersOf(`
--- port/a.ts
import { DaprServer } from '@dapr/dapr';
function moored() {}
new DaprServer().pubsub.subscribe('bus', 'script', moored);
--- port/a.py
from dapr.ext.fastapi import DaprApp
dapr_app = DaprApp(app)
@dapr_app.subscribe(pubsub='bus', topic='python')
def sailed(event): pass
--- port/b.py
import redis
@signals.subscribe('bus', 'unrelated')
def other(event): pass
--- port/A.cs
class A { [Topic("bus", "csharp")] public void Docked(Boat boat) {} }
--- port/A.java
import io.dapr.Topic;
class A { @Topic(name = "java", pubsubName = "bus") void towed(Boat boat) {} }
--- port/a.go
package main
import (
	"github.com/dapr/go-sdk/service/common"
	"github.com/nsqio/go-nsq"
)
type Log struct{}
func (l *Log) HandleMessage(m *nsq.Message) error { return nil }
func anchored() {}
func listen(s common.Service) {
	s.AddTopicEventHandler(&common.Subscription{PubsubName: "bus", Topic: "go"}, anchored)
}
func main() {
	consumer, _ := nsq.NewConsumer("tides", "log", nsq.NewConfig())
	consumer.AddHandler(&Log{})
}
`);
  expect(handlers.sort()).toEqual([
    'topic::csharp Docked',
    'topic::go listen',
    'topic::java towed',
    'topic::python sailed',
    'topic::script moored',
    'topic::tides HandleMessage',
  ]);
});

test("Vert.x's clients", () =>
  expectContracts(`
--- port/A.java
import io.vertx.ext.web.client.WebClient;
import io.vertx.kafka.client.producer.KafkaProducerRecord;
class A {
  WebClient client;
  void ask(Vertx vertx, int port) {
    client.get(8080, "localhost", "/boats").send(); // consumes GET /boats
    client.post("harbour", "/tugs").putHeader("a", "b").send(); // consumes POST /tugs
    WebClient.create(vertx).delete(port, "harbour", "/nets").send(); // consumes DELETE /nets
    client.putAbs("http://harbour/ropes").send(); // consumes PUT /ropes
    client.get("/tides").send(); // consumes GET /tides
    KafkaProducerRecord.create("moored", "key", "value"); // provides topic::moored
  }
}
`));
