import type { Files } from '../support/workspace';
import { npmPackage } from './support';

/** One program in each ecosystem: it gets a goat from a library's `first`, and calls `milk` on it. */
export interface Ecosystem {
  app: Files;
  /** Version 1 hands the goat back. Version 2 gives a `Receipt`, which has a `milk` of its own. */
  installed(version: 1 | 2): Files;
  removed: Files;
  /** Files that say where the library is. */
  manifests: string[];
  /** Ways to name `first`. */
  names: string[];
  signature: string;
  uses: string[];
}

const goApp = {
  'farm/.gitignore': 'vendor\n',
  'farm/go.mod': 'module farm\n\nrequire example.com/Herd v1.0.0\n',
  'farm/main.go': `package main
import herd "example.com/Herd"
type Goat struct{}
func (Goat) milk() {}
func run(goats []Goat) { herd.First(goats).milk() }
`,
};
const goIn = (folder: (version: number) => string, removed: string): Ecosystem => ({
  app: goApp,
  installed: (version) => ({
    'farm/go.mod': `module farm\n\nrequire example.com/Herd v${version}.0.0\n`,
    [`${folder(version)}/first.go`]: `package herd\nfunc First[T any](all []T) ${version === 1 ? 'T' : 'Receipt'} { panic(0) }\n`,
    [`${folder(version)}/receipt.go`]: 'package herd\ntype Receipt struct{}\nfunc (Receipt) milk() {}\n',
  }),
  removed: { [removed]: null },
  manifests: ['farm/go.mod'],
  names: ['herd.First', 'First', 'example.com/Herd#First'],
  signature: 'func First[T any](all []T) T',
  uses: ['main.go:5'],
});

const sitePackages = 'farm/env/lib/python3.12/site-packages';
const crate = (version: number): string => `~/cargo/registry/src/index.crates.io-0/herd-${version}.0.0`;

export const ecosystems: Record<string, Ecosystem> = {
  npm: {
    app: {
      'farm/package.json': '{ "name": "farm", "dependencies": { "herd": "*" } }',
      'farm/goat.ts': `import { Model } from 'herd';
export class Goat extends Model { milk() {} }
export const run = async () => (await Goat.first()).milk();
`,
    },
    installed: (version) =>
      npmPackage(
        'farm/node_modules/herd',
        `export declare class Receipt { milk(): void }
export declare class Model {
  static first<M extends Model>(this: new () => M): Promise<${version === 1 ? 'M' : 'Receipt'}>;
}`,
        `${version}.0.0`,
      ),
    removed: { 'farm/node_modules': null },
    manifests: ['farm/package.json', 'farm/node_modules/herd/package.json'],
    names: ['Model.first', 'Goat.first', 'first', 'herd#Model.first'],
    signature: 'static first<M extends Model>(this: new () => M): Promise<M>;',
    uses: ['goat.ts:3'],
  },
  'a Python environment': {
    app: {
      'farm/goat.py': `from herd import Session
class Goat:
    def milk(self): ...
def run(session: Session):
    session.first(Goat).milk()
`,
    },
    installed: (version) => ({
      'farm/env/pyvenv.cfg': 'home = /usr/bin\n',
      [`${sitePackages}/herd-${3 - version}.0.0.dist-info`]: null,
      [`${sitePackages}/herd-${version}.0.0.dist-info/RECORD`]: 'herd/__init__.py,,\n',
      [`${sitePackages}/herd/__init__.py`]: 'from .session import Session as Session\n',
      [`${sitePackages}/herd/session.py`]: `from typing import TypeVar
T = TypeVar("T")
class Receipt:
    def milk(self): ...
class Session:
    def first(self, model: type[T]) -> ${version === 1 ? 'T' : 'Receipt'}: ...
`,
    }),
    removed: { 'farm/env': null },
    manifests: ['farm/pyproject.toml', 'farm/env/pyvenv.cfg', `${sitePackages}/herd-1.0.0.dist-info/RECORD`],
    names: ['Session.first', 'session.first', 'herd.Session.first', 'herd#Session.first'],
    signature: 'def first(self, model: type[T]) -> T',
    uses: ['goat.py:5'],
  },
  "Go's vendor": goIn(() => 'farm/vendor/example.com/Herd', 'farm/vendor'),
  "Go's module cache": goIn((version) => `~/go/example.com/!herd@v${version}.0.0`, '~/go'),
  Cargo: {
    app: {
      'farm/Cargo.toml': '[package]\nname = "farm"\n[dependencies]\nherd = "*"\n',
      'farm/src/main.rs': `struct Goat;
impl Goat { fn milk(&self) {} }
fn run(goats: herd::Herd<Goat>) { goats.first().milk(); }
`,
    },
    installed: (version) => ({
      'farm/Cargo.lock': `[[package]]\nname = "herd"\nversion = "${version}.0.0"\n`,
      [`${crate(version)}/Cargo.toml`]: `[package]\nname = "herd"\nversion = "${version}.0.0"\n`,
      [`${crate(version)}/src/lib.rs`]: 'mod access;\npub struct Herd<T>(T);\n',
      [`${crate(version)}/src/access.rs`]: `pub struct Receipt;
impl Receipt { pub fn milk(&self) {} }
impl<T> crate::Herd<T> {
    pub fn first(&self) -> ${version === 1 ? '&T' : 'Receipt'} { todo!() }
}`,
    }),
    removed: { '~/cargo': null },
    manifests: ['farm/Cargo.lock', `${crate(1)}/Cargo.toml`],
    names: ['Herd::first', 'herd::Herd::first', 'herd#Herd.first'],
    signature: 'pub fn first(&self) -> &T',
    uses: ['src/main.rs:3'],
  },
  Composer: {
    app: {
      'farm/.gitignore': 'vendor\n',
      'farm/composer.json': '{ "require": { "acme/herd": "*" } }',
      'farm/Goat.php': `<?php
use Herd\\Model;
class Goat extends Model { function milk() {} }
function run() { Goat::first()->milk(); }
`,
    },
    installed: (version) => ({
      'farm/vendor/composer/installed.json': JSON.stringify({
        packages: [{ name: 'acme/herd', version: `${version}.0.0`, autoload: { 'psr-4': { 'Herd\\': 'src/' } } }],
      }),
      'farm/vendor/acme/herd/src/Receipt.php': '<?php\nnamespace Herd;\nclass Receipt { function milk() {} }\n',
      'farm/vendor/acme/herd/src/Model.php': `<?php
namespace Herd;
class Model {
  public static function first(): ${version === 1 ? 'static' : 'Receipt'} {}
}`,
    }),
    removed: { 'farm/vendor': null },
    manifests: ['farm/composer.json', 'farm/vendor/composer/installed.json'],
    names: ['Model::first', 'Herd\\Model::first', '#Herd.Model.first'],
    signature: 'public static function first(): static',
    uses: ['Goat.php:4'],
  },
};
