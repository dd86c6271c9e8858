import { expect, test } from 'vitest';
import { shapesOf } from './payloads-support';

test('Go: tags, embedding, envelopes and helpers', async () => {
  const shapes = await shapesOf(`
--- port/go.mod
module port
--- port/main.go
package main

import (
	"encoding/json"
	"net/http"

	"github.com/gin-gonic/gin"
)

type Base struct {
	ID int \`json:"id"\`
}
type Owner struct{ Name string }
type Stamp struct{ Unix int }

func (s Stamp) MarshalJSON() ([]byte, error) { return nil, nil }

type Boat struct {
	Base
	Owner  \`json:"owner"\`
	Name   string   \`json:"name" binding:"required"\`
	Tags   []string \`json:"tags,omitempty"\`
	Secret string   \`json:"-"\`
	Built  Stamp    \`json:"built"\`
	hidden int
}
type reply struct {
	Data any \`json:"data"\`
}

func write(w http.ResponseWriter, status int, value any) {
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(reply{value})
}
func owners() ([]Owner, error) { return nil, nil }

func list(w http.ResponseWriter, r *http.Request) {
	all, err := owners()
	if err != nil {
		write(w, http.StatusInternalServerError, map[string]string{"why": "x"})
		return
	}
	write(w, http.StatusOK, all)
}

func add(c *gin.Context) {
	var boat Boat
	c.ShouldBindJSON(&boat)
	out := gin.H{"boat": boat}
	out["count"] = 1
	c.JSON(201, out)
}

func main() {
	http.HandleFunc("GET /owners", list)
	gin.Default().POST("/boats", add)
}
`);
  expect(shapes).toEqual({
    'GET /owners response': 'reply {data: Owner {Name: string}[]}',
    'GET /owners failure': 'reply {data: {why: string}}',
    'POST /boats request':
      'Boat {id?: number, owner?: Owner {Name?: string}, name: string, tags?: string[], built?: Stamp {Unix?: number}}',
    'POST /boats response':
      '{boat: Boat {id: number, owner: Owner {Name: string}, name: string, tags?: string[], built: unknown}, count?: number}',
  });
});

test("Jackson and kotlinx: annotations, records, and Spring's naming strategy", async () => {
  const shapes = await shapesOf(`
--- port/pom.xml
<project/>
--- port/src/main/resources/application.yml
spring:
  jackson:
    property-naming-strategy: SNAKE_CASE
--- port/src/main/java/Boats.java
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.*;

class Craft { private long hullId; }
class Boat extends Craft {
  static int count;
  @JsonProperty("title") private String name;
  @JsonIgnore private String secret;
  public boolean isAfloat() { return true; }
}
@JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class)
record Order(@NotBlank String boatName, Integer seatCount) {}

@RestController
class Boats {
  @PostMapping("/boats")
  ResponseEntity<List<Boat>> add(@Valid @RequestBody Order order) { return ResponseEntity.ok(find()); }
}
--- quay/build.gradle.kts
--- quay/src/Main.kt
import io.ktor.server.routing.*

@Serializable data class Berth(@SerialName("no") val number: Int, val note: String?, val depth: Int = 3)

fun Route.berths() {
  post("/berths") {
    val berth = call.receive<Berth>()
    call.respond(mapOf("taken" to true))
  }
}
`);
  expect(shapes).toEqual({
    'POST /boats request': 'Order {boat-name: string, seat-count?: number}',
    'POST /boats response': 'Boat {hull_id: number, title: string, afloat: boolean}[]',
    'POST /berths request': 'Berth {no: number, note?: string, depth?: number}',
    'POST /berths response': '{taken: boolean}',
  });
});

test('ASP.NET and serde', async () => {
  const shapes = await shapesOf(`
--- port/Port.csproj
<Project/>
--- port/Boats.cs
using Microsoft.AspNetCore.Mvc;

public class Boat {
  public required string HullName { get; set; }
  [JsonPropertyName("len")] public int Length { get; set; }
  [JsonIgnore] public string Secret { get; set; }
}
public record Receipt(int BoatID, [property: JsonPropertyName("at")] string Place);

[ApiController, Route("boats")]
public class BoatsController : ControllerBase {
  [HttpPost] public async Task<ActionResult<Receipt>> Add(Boat boat) { return Ok(new Receipt(1, "a")); }
  [HttpGet] public IActionResult Count() { if (Busy) return NotFound(new { Why = "x" }); return Ok(new { Total = 1 }); }
}
--- quay/Cargo.toml
[package]
name = "quay"
--- quay/src/main.rs
use axum::{routing::post, Json, Router};

struct Size { depth_cm: u32 }
#[serde(rename_all = "camelCase")]
struct Berth {
    berth_no: u32,
    #[serde(rename = "memo")] note: Option<String>,
    #[serde(default)] is_free: bool,
    #[serde(skip)] cache: u8,
    #[serde(flatten)] size: Size,
}
async fn add(Json(berth): Json<Berth>) -> Json<Vec<Size>> { todo!() }
fn app() -> Router { Router::new().route("/berths", post(add)) }
`);
  expect(shapes).toEqual({
    'GET /boats response': '{total: number}',
    'GET /boats failure': '{why: string}',
    'POST /boats request': 'Boat {hullName: string, len?: number}',
    'POST /boats response': 'Receipt {boatID: number, at: string}',
    'POST /berths request': 'Berth {berthNo: number, memo?: string, isFree?: boolean, depth_cm: number}',
    'POST /berths response': 'Size {depth_cm: number}[]',
  });
});

test('Pydantic, dataclasses, dictionaries and REST framework serializers', async () => {
  const shapes = await shapesOf(`
--- port/pyproject.toml
--- port/main.py
from dataclasses import dataclass
from typing import Annotated, ClassVar
from fastapi import Depends, FastAPI
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI()

class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)
    limit: ClassVar[int] = 3

class Boat(Model):
    hull_name: str
    seats: Annotated[int, Field(alias="n")]
    tags: list[str] = Field(default_factory=list)
    tender: "Boat | None" = None

class Tag(BaseModel):
    text: str = Field(..., max_length=9)

@dataclass
class Count:
    total: int

@app.post("/tags", response_model=list[Tag])
def tag(boat: Boat, user: Tag = Depends(login)):
    return []

@app.get("/count")
def count() -> Count:
    return load()

@app.get("/open")
def rest():
    return {"a": 1, **load()}
--- quay/requirements.txt
django
--- quay/urls.py
from django.urls import path
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.response import Response

class BerthSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    code = serializers.CharField(write_only=True)
    note = serializers.CharField(required=False)

@api_view(["POST"])
def add(request):
    serializer = BerthSerializer(data=request.data)
    if not serializer.is_valid():
        return Response(serializer.errors, status=400)
    return Response(serializer.data)

urlpatterns = [path("berths", add)]
`);
  expect(shapes).toEqual({
    'POST /tags request': 'Boat {hullName: string, n: number, tags?: string[], tender?: Boat}',
    'POST /tags response': 'Tag {text: string}[]',
    'GET /count response': 'Count {total: number}',
    'GET /open response': '{a: number, …}',
    'POST /berths request': 'BerthSerializer {code: string, note?: string}',
    'POST /berths response': 'BerthSerializer {id: number, note: string}',
  });
});

test('zod, NestJS, and literals in JavaScript, PHP and Ruby', async () => {
  const shapes = await shapesOf(`
--- port/package.json
{}
--- port/app.ts
import express from 'express';
import { z } from 'zod';
import { Body, Controller, Post } from '@nestjs/common';

const named = z.object({ name: z.string().min(1), note: z.string().optional() });
const boat = named.extend({ seats: z.array(z.number()) }).omit({ note: true });
const view = (row: any) => ({ name: row.name, afloat: true });

express().post('/boats', async (req, res) => {
  const input = boat.parse(req.body);
  if (!input) return res.status(400).json({ why: 'x' });
  res.status(201).json({ boats: (await load()).map((row) => view(row)), ...paging(req) });
});

interface Berth { no: number; depth?: number }
class NewBerth { @IsInt() no: number; @IsOptional() @IsString() note: string }
@Controller('berths')
class Berths {
  @Post() async add(@Body() berth: NewBerth): Promise<Berth> { return this.store.save(berth); }
}
--- quay/composer.json
{}
--- quay/routes/web.php
<?php
use Illuminate\\Support\\Facades\\Route;
Route::get('/tides', function () { return response()->json(['high' => 'noon', 'all' => [['at' => 'six']]]); });
--- dock/Gemfile
--- dock/app.rb
require 'sinatra'
get '/cranes' do
  { free: 'yes' }.to_json
end
`);
  expect(shapes).toEqual({
    'POST /boats request': '{name: string, seats: number[]}',
    'POST /boats response': '{boats: {name: unknown, afloat: boolean}[], …}',
    'POST /boats failure': '{why: string}',
    'POST /berths request': 'NewBerth {no: number, note?: string}',
    'POST /berths response': 'Berth {no: number, depth?: number}',
    'GET /tides response': '{high: string, all: {at: string}[]}',
    'GET /cranes response': '{free: string}',
  });
});
