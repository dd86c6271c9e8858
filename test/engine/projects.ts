/**
 * Small projects whose files depend on each other in every way that resolving follows. `«a¦b»` is a choice, in a path
 * as in a text, and the first is where a run starts.
 */
export const projects: Record<string, Record<string, string>> = {
  typescript: {
    'lib/package.json': `{ "name": "«@sea/lib¦@sea/old»", "version": "«1.0.0¦2.0.0»", «"main": "src/index.ts"¦"exports": { ".": "./src/boats.ts" }¦"main": "dist/index.js"» }`,
    'lib/src/«index¦main».ts': `«export * from './boats';¦export { Raft as Boat, Boat as Raft } from './boats';¦»
«export * from './make';¦export { other as make } from './make';¦export * from './index';»`,
    'lib/src/«hull¦hull/index¦keel».ts': `export class Hull «¦extends Deck» { «float() {}¦sail() {}¦» crew«: Crew[] = []¦ = [new Deck()]¦: any» }
export class Deck { float() {} wave() {} }
«export ¦»class Crew { «wave¦rest»() {} }
export interface Sailer { «sail¦float»(): void }`,
    'lib/src/boats.«ts¦tsx»': `import { Hull, Deck, Sailer } from './hull';
«¦

»export class Boat «extends Hull¦extends Deck¦extends Raft¦» «implements Sailer¦» { «sail() {}¦static sail() {}¦» }
export class Raft «¦extends Boat» { sail() {} «float() {}¦» }
export default «Boat¦Raft»;`,
    'lib/src/make.ts': `import { Boat, Raft } from './boats';
type Made = «Boat¦Raft¦Promise<Boat>»;
const kept = new «Boat¦Raft»();
function inner() { const local = new «Boat¦Raft»(); return local; }
export function make()«: Made¦: Raft¦» { return «kept¦inner()¦{ sail() {} }»; }
export const other = «inner¦() => kept¦make»;
export function each(visit: (one: «Boat¦Raft») => void) {}`,
    'app/package.json': `{ "name": "app", "dependencies": { "@sea/lib": "«^1.0.0¦^2.0.0»" } }`,
    'app/«tsconfig¦jsconfig».json': `{ "extends": "./«base¦none».json" }`,
    'app/base.json': `{ "compilerOptions": { "baseUrl": ".", "paths": { "~/*": ["«src¦old»/*"] } } }`,
    'app/«src¦old»/fleet.ts': `import { make, Boat } from '@sea/lib';
export const flagship = «make()¦new Boat()»;
export class Ferry extends Boat { «sail() { super.sail(); }¦float() { this.sail(); }» }`,
    'app/src/globals.«d.ts¦ts»': `declare function «launch¦sink»(): import('@sea/lib').«Boat¦Raft»;`,
    'app/src/legacy.«js¦cjs»': `const lib = require('@sea/lib');
«module.exports = { build: lib.make }¦exports.build = () => new lib.Raft()¦module.exports = lib»;`,
    'app/src/use.ts': `import { make, each, other, Boat, Raft } from '@sea/lib';
import { flagship, Ferry } from '~/fleet';
const { build } = require('./legacy');
export async function run(boat: Boat) {
  make().sail(); (await make()).float(); other().sail(); build().sail(); launch().sail();
  flagship.float(); new Ferry().float(); new Raft().sail(); Boat.sail();
  each((one) => one.sail());
  for (const one of boat.crew) one.wave();
}`,
  },
  python: {
    'lib/pyproject.toml': `[project]\nname = "«sea¦old»"\n`,
    'lib/«¦src/»sea/__init__.py': `«from .boats import *¦from .boats import Raft as Boat¦»\n«from .make import make¦from . import make¦»\n`,
    'lib/«¦src/»sea/«hull¦hull/__init__¦keel».py': `class Deck:
    def «float¦wave»(self): pass
class Hull«¦(Deck)»:
    def __init__(self):
        self.part = «Deck()¦Hull()¦None»
    def «float¦sail»(self): pass
`,
    'lib/«¦src/»sea/boats.py': `from .hull import Hull, Deck
«¦__all__ = ["Raft"]»
class Raft«¦(Hull)»:
    def sail(self): pass
class Boat(«Hull¦Deck¦Raft, Deck¦Deck, Hull»):
    «def sail(self): pass¦pass¦sail = Raft.sail»
`,
    'lib/«¦src/»sea/make.py': `from .boats import Boat, Raft
kept = «Boat¦Raft»()
def make()« -> Boat¦ -> "Raft"¦»:
    return «kept¦Raft()»
`,
    'app/«fleet¦sea».py': `import sea\nflagship = sea.«make¦Boat¦Raft»()\n`,
    'app/use.py': `import sea.make
from sea import Boat, make
from fleet import flagship
class Ferry(Boat):
    def sail(self):
        super().sail()
        self.part.float()
def run(boat: Boat):
    make().sail()
    sea.make.make().float()
    flagship.sail()
    boat.float()
`,
  },
  go: {
    'lib/go.mod': `module example.com/«sea¦old»\n`,
    'lib/«hull¦deep/hull¦hull_test».go': `package «sea¦other»
type Hull struct{ Part «*Deck¦Raft» }
type Deck struct{}
func (Hull) «Float¦Sail»() {}
func (Deck) Float() {}
type Sailer interface{ «Sail()¦Float()¦Sail(); Float()» }
`,
    'lib/boats.go': `package sea
type Boat struct{ «Hull¦*Deck¦Raft¦» }
type Raft «struct{}¦= Hull¦Deck»
func Make() «*Boat¦Raft¦Sailer¦(*Boat, error)» { panic(0) }
var Kept = «Make()¦Raft{}»
`,
    'lib/«sail¦more».go': `package sea\nfunc (b «*Boat¦Deck») Sail(«¦knots int») {}\nfunc (r Raft) «Sail¦Float»() {}\n`,
    'app/go.mod': `module example.com/app\nrequire example.com/sea v1.0.0\n«¦replace example.com/sea => ../lib»\n`,
    'app/main.go': `package main
import "example.com/sea"
type Ferry struct{ sea.Boat }
func run(one sea.Sailer, ferry Ferry) { sea.Make().Sail(); sea.Kept.Float(); one.Sail(); ferry.Part.Float(); ferry.Sail() }
`,
  },
  java: {
    'lib/src/sea/«Hull¦Keel».java': `package «sea¦sea.deep»;
public class Hull { public void «bob¦sail»() {} public «Raft¦Hull» part; «public void load(int what) {}¦» }`,
    'lib/src/sea/Raft.java': `package sea; public «class¦interface» Raft «¦extends Boat» { public void sail() {} public void bob() {} }`,
    'lib/src/sea/Boat.java': `package sea; «¦import sea.deep.*;»
public class Boat «extends Hull¦extends Raft¦implements Raft¦» {
  «public void sail() {}¦» public void load(«String¦long¦Object» what) {}
  public static «Boat¦Raft¦java.util.List<Boat>» make() { return null; }
}`,
    'app/src/app/Raft.java': `package «other¦app»; class Raft { void sail() {} }`,
    'app/src/app/Use.java': `package app; import sea.*; import static sea.Boat.make;
class Use extends Boat { public void sail() { make().sail(); make().get(0).bob(); part.bob(); load(1); load("a"); new Raft().sail(); } }`,
  },
  rust: {
    'lib/Cargo.toml': `[package]\nname = "«sea¦old»"\nversion = "1.0.0"\n`,
    'lib/src/lib.rs': `pub mod boats; «mod sail;¦» «pub use boats::*;¦pub use boats::Raft as Boat;¦»
pub fn make() -> «boats::Boat¦boats::Raft¦Box<boats::Boat>» { todo!() }`,
    'lib/src/«boats¦boats/mod¦ships».rs': `pub struct Boat { pub part: «Raft¦Box<Boat>» } pub struct Raft;
pub trait Sailer { fn «sail¦float»(&self) {} }
impl «Raft¦Boat» { pub fn float(&self) {} }`,
    'lib/src/sail.rs': `use crate::boats::*; impl «Boat¦Raft¦Sailer for Boat» { «fn sail(&self) {}¦» }`,
    'app/Cargo.toml': `[package]\nname = "app"\n[dependencies]\nsea = { path = "../lib"«¦, package = "old"» }\n`,
    'app/src/main.rs': `use sea::{make, Boat, boats::Sailer};\nfn run(boat: &Boat) { make().sail(); boat.part.float(); boat.sail(); }`,
  },
  c: {
    'app/«include¦src¦old»/boat.h': `«#include "hull.h"¦»\n«int sail(void);¦static inline int sail(void) { return 0; }¦#define sail() moor()¦»\nstruct boat { struct «hull¦boat» *part; int size; };\n`,
    'app/«include¦src»/hull.h': `struct hull { int «size¦depth»; };\n«int moor(void);¦#include "boat.h"»\n`,
    'app/src/«boat¦ship».c': `#include "boat.h"\n«¦static »int sail(void) { return 1; }\nint «moor¦sink»(void) { return sail(); }\n`,
    'app/other/raft.c': `«static ¦»int «sail¦moor»(void) { return 2; }\n`,
    'app/src/use.c': `#include "boat.h"\nint run(struct boat *b) { return sail() + moor() + b->part->size; }\n`,
  },
  cpp: {
    'lib/«include¦src»/hull.h': `namespace sea { «¦namespace old {»
struct Deck { «virtual ¦»void sail(«¦int knots = 1»); };
struct Hull «¦: Deck» { void sail(); «Deck¦Hull»* part(); };
«¦}» }`,
    'lib/src/«hull¦keel».cpp': `#include "hull.h"
«using namespace sea;¦namespace sea {}»
void «Hull¦sea::Hull¦sea::Deck»::sail(«¦int knots») {}
«static ¦»int launch() { return 0; }`,
    'lib/src/make.«h¦hpp»': `#include "hull.h"
namespace «sea¦port» { inline «sea::Hull¦sea::Deck¦std::unique_ptr<sea::Hull>» make(); }
int launch(«¦int»);`,
    'lib/src/use.cpp': `#include "make.h"
using namespace sea;
struct Ferry : Hull { void sail() {} };
void run(Hull& hull) { hull.sail(); hull.part()->sail(); make().sail(); make()->sail(); port::make().sail(); launch(); }`,
  },
  csharp: {
    'lib/Hull.cs': `namespace «Sea¦Sea.Deep»; public class Hull { public virtual void «Bob¦Sail»() {} public «Raft¦Hull» Part { get; } }`,
    'lib/Boat.cs': `namespace Sea; public partial class Boat «: Hull¦: Raft¦» { public static «Boat¦Raft» Make() => null; }
public class Raft { public void Sail() {} public void Bob() {} }`,
    'lib/«More¦Rest».cs': `namespace Sea; «public partial class Boat { public void Sail() {} }¦public static class More { public static void Sail(this Boat boat) {} }¦»`,
    'app/Usings.cs': `«global using Sea;¦global using Boat = Sea.Raft;¦»`,
    'app/Use.cs': `class Use : Boat { void Run(Boat boat) { Boat.Make().Sail(); Part.Bob(); boat.Sail(); Bob(); } }`,
  },
  php: {
    'lib/composer.json': `{ "name": "«sea/boats¦sea/rafts»" }`,
    'lib/Boat.php': `<?php namespace «Sea¦Lake»; class Raft { function sail() {} } trait Sails { function «sail¦bob»() {} }
class Boat «extends Raft¦» { «use Sails;¦» static function make(): «Raft¦static» {} }`,
    'app/composer.json': `{ "require": { «"sea/boats": "*"¦» } }`,
    'app/«help¦more».php': `<?php «namespace App;¦» function «moor¦sink»() {}`,
    'app/use.php': `<?php namespace App; use Sea\\Boat; function run(Boat $b) { Boat::make()->sail(); $b->sail(); moor(); }`,
  },
  ruby: {
    'app/boat.rb': `module «Sea¦Lake»\n class Boat «< Raft¦»\n «include Sails¦»\n def self.make; «new¦Raft.new»; end\n end\nend`,
    'app/«raft¦hull».rb': `«class Raft¦class Sea::Raft¦class Sea::Boat»\n def «sail¦bob»; end\nend`,
    'app/sails.rb': `module Sails\n «def sail; end¦class Raft; end¦»\nend\n«def moor; end¦»`,
    'app/use.rb': `module Sea\n class Use < Boat\n def run; Boat.make.sail; sail; moor; Raft.new; end\n end\nend`,
  },
  swift: {
    'app/Sources/«Sea¦Lake»/Boat.swift': `class Boat «: Raft¦» { static func make() -> «Boat¦Raft» {} }\nclass Raft { func sail(«¦to: Int») {} }`,
    'app/Sources/Sea/«More¦Rest».swift': `extension «Boat¦Raft» { func «sail¦bob»() {} }\n«private ¦»func moor() {}`,
    'app/Sources/App/Use.swift': `import Sea\nfunc run(boat: Boat) { Boat.make().sail(); boat.bob(); moor() }`,
  },
  dart: {
    'app/pubspec.yaml': `name: «sea¦lake»`,
    'app/lib/sea.dart': `«export¦import» 'boat.dart';\n«part 'more.dart';¦»`,
    'app/lib/«boat¦raft».dart': `class Raft { void sail() {} }\nclass Boat «extends Raft¦» { «void sail() {}¦» }\n«Boat¦Raft» make() {}`,
    'app/lib/more.dart': `part of 'sea.dart';\nvoid «moor¦sink»() { make().sail(); }`,
    'app/bin/use.dart': `import 'package:sea/sea.dart';\nvoid run() { make().sail(); moor(); }`,
  },
  lua: {
    'app/«lua¦src¦old»/boat.lua': `local M, Raft = {}, {}\nfunction «M¦Raft».sail() end\nfunction M.make() return «M¦Raft» end\nreturn «M¦Raft»`,
    'app/globals.lua': `«local ¦»function «moor¦sink»() end`,
    'app/use.lua': `local boat = require("boat")\nboat.make().sail()\nboat.sail()\nmoor()`,
  },
};
