import { expect, test } from 'vitest';
import { alarmsOf, expectContracts, linksOf, reportOf } from './support';

const deployment = `--- port/compose.yaml
services:
  dock:
    build: ./dock
    environment: [BERTH_COUNT=3]
--- port/dock/Dockerfile
FROM scratch
`;
const go = (body: string) => `package main\nimport "os"\n${body}`;
const alarmsFor = async (name: string, code: string) =>
  alarmsOf(await reportOf(`${deployment}--- port/dock/${name}\n${code}\n`));

test.each([
  ['a.ts', "const a = process.env.A || 'x', b = Number(process.env.B) || 1, c = (process.env.C as string) ?? 'x';"],
  ['b.ts', "const { A = 'x', B: b = 'y' } = process.env;\nconst c = process.env.C?.split(',') ?? [];"],
  ['c.ts', 'const a = process.env.A;\nif (a) use(a);\nconst b = Boolean(process.env.B);\nnew URL(process.env.B);'],
  ['d.ts', "const read = (name) => process.env[name];\nconst a = read('A') ?? 1;"],
  ['e.ts', 'function toInt(text, fallback) { return text ? +text : fallback; }\nconst a = toInt(process.env.A, 3);'],
  [
    'a.py',
    'import os\na = os.getenv("A", "x")\nb = os.environ.get("B")\nif b is None:\n    b = 1\nif "C" in os.environ:\n    use(os.environ["C"])',
  ],
  ['b.py', 'import os\ntry:\n    a = os.environ["A"]\nexcept KeyError:\n    pass\nif os.getenv("B"):\n    pass'],
  [
    'a.go',
    go(
      'func main() {\n\ta := os.Getenv("A")\n\tif a == "" {\n\t\ta = "x"\n\t}\n\tb, _ := os.LookupEnv("B")\n\tuse(a, b)\n}',
    ),
  ],
  [
    'b.go',
    go(
      'func env(k, d string) string {\n\tif v := os.Getenv(k); v != "" {\n\t\treturn v\n\t}\n\treturn d\n}\nvar a = env("A", "x")',
    ),
  ],
  [
    'A.java',
    'class A { String a = Optional.ofNullable(System.getenv("A")).orElse("x"); void f() { String b = System.getenv("B"); if (b != null) use(b); } }',
  ],
  [
    'A.cs',
    'class A { void F() { var a = Environment.GetEnvironmentVariable("A"); if (string.IsNullOrEmpty(a)) return; Use(a); } }',
  ],
  [
    'a.rs',
    'use std::env;\nfn main() { let a = env::var("A").unwrap_or_default(); if let Ok(b) = env::var("B") { run(b); } }',
  ],
  ['c.go', go('func main() { show("Hello " + os.Getenv("BANNER")) }')],
  ['a.rb', "a = ENV.fetch('A') { 'x' }\nrun if ENV['B']\nc = ENV['C'].presence"],
  ['a.php', "<?php\n$a = getenv('A') ?: 'x';\n$b = $_ENV['B'] ?? 1;"],
  ['f.ts', 'use(process.env.NEXT_RUNTIME, process.env.RAILWAY_STATIC_URL, process.env.REDIS_SERVICE_HOST);'],
  ['g.ts', 'const a = process.env.BERTH_MOUNTS ?? 1;'],
])('%s does without its variables', async (name, code) => {
  expect(await alarmsFor(name, code)).toEqual([]);
});

test.each([
  ['a.ts', 'const url = process.env.TIDE_URL;\nconnect(url);', 'TIDE_URL'],
  ['d.js', "listen(`:${process.env['TIDE_PORT']}`);", 'TIDE_PORT'],
  ['b.ts', "const url = process.env.TIDE_URL;\nif (!url) throw new Error('no tides');", 'TIDE_URL'],
  ['c.ts', 'const count = process.env.BERTH_COUTN ?? 1;', 'BERTH_COUTN'],
  ['a.py', 'import os\nurl = os.environ["TIDE_URL"]', 'TIDE_URL'],
  ['a.go', go('func main() { connect(os.Getenv("TIDE_URL")) }'), 'TIDE_URL'],
  ['a.rs', 'use std::env;\nfn main() { let url = env::var("TIDE_URL").expect("tides"); }', 'TIDE_URL'],
])('%s reads a variable that is misspelt or missing', async (name, code, variable) => {
  expect(await alarmsFor(name, code)).toEqual([expect.stringMatching(`^warning orphan-consumer .* env::${variable}$`)]);
});

test('where most variables are left unset, only one that the code fails without is a warning', async () => {
  const code = 'use(process.env.A, process.env.B, process.env.C, process.env.D);\nprocess.env.E.split();';
  expect(await alarmsFor('a.js', code)).toEqual(['warning orphan-consumer port/dock/a.js:2 env::E']);
});

const reader = '--- port/dock/a.js\nconnect(process.env.TIDE_URL);\n';

test.each([
  ['Makefile', 'export TIDE_URL ?= x'],
  ['Makefile', 'run: ; TIDE_URL=x node dock'],
  ['dock/package.json', '{ "scripts": { "start": "cross-env TIDE_URL=x node a.js" } }'],
  ['.github/workflows/ci.yml', 'env: { TIDE_URL: x }'],
  ['.gitlab-ci.yml', 'variables: { TIDE_URL: x }'],
  ['scripts/run.sh', 'export TIDE_URL="x"'],
  ['Procfile', 'web: TIDE_URL=x node dock'],
  ['chart/values.yaml', 'extra: [{ name: TIDE_URL, value: x }]'],
  ['dock/Properties/launchSettings.json', '{ "profiles": { "a": { "environmentVariables": { "TIDE_URL": "x" } } } }'],
  ['fly.toml', 'env = { TIDE_URL = "x" }'],
  ['dock/next.config.js', "module.exports = { env: { TIDE_URL: 'x' } };"],
  ['dock/vite.config.ts', "export default { define: { 'process.env.TIDE_URL': '1' } };"],
  ['dock/start.js', "process.env.TIDE_URL = 'x';"],
])('%s sets a variable', async (path, text) => {
  const report = await reportOf(`${deployment}${reader}--- port/${path}\n${text}\n`);
  expect(linksOf(report)).toEqual([`port/dock/a.js:1 -> port/${path}:1 inferred`]);
  expect(alarmsOf(report)).toEqual([]);
});

test("a script's own variables are not set for others, and what it exports for other tools is no contract", async () => {
  const report = await reportOf(
    `${deployment}${reader}--- port/run.sh\nTIDE_URL=x\nexport CC=gcc\n--- port/Makefile\nTIDE_URL := x\n`,
  );
  expect(report.contracts.map(({ id }) => id)).toEqual(['env::BERTH_COUNT', 'env::TIDE_URL']);
  expect(alarmsOf(report)).toEqual(['warning orphan-consumer port/dock/a.js:1 env::TIDE_URL']);
});

test('a variable that the sample file has commented out is optional', async () => {
  const report = await reportOf(`${deployment}${reader}--- port/.env.example\n# TIDE_URL=\n`);
  expect([linksOf(report), alarmsOf(report)]).toEqual([[], []]);
});

test('a name is misspelt even if another service reads the right one', async () => {
  const other = '--- port/tug/Dockerfile\n--- port/tug/a.js\nuse(process.env.BERTH_COUNT ?? 1);\n';
  expect(await alarmsFor('a.js', `use(process.env.BERTH_CONT ?? 1);\n${other}`)).toEqual([
    'warning orphan-consumer port/dock/a.js:1 env::BERTH_CONT',
  ]);
});

test('an address that is left to its default gets a note, so that a comparison shows its removal', async () => {
  const { findings } = await reportOf(`${deployment}--- port/dock/a.js\nuse(process.env.TIDE_URL ?? 'x');\n`);
  expect(findings.filter(({ id }) => id === 'env::TIDE_URL').map(({ severity }) => severity)).toEqual(['info']);
});

test('an object that is only called config does not read the environment', () =>
  expectContracts(`
--- port/app.py
import os
from flask import Flask, current_app
app = Flask(__name__)
app.config["TIDE_URL"] = os.environ["TIDE_URL"] # consumes env::TIDE_URL
app.config.get("SECRET_KEY")
class Harbour(Flask):
    def size(self):
        return self.config.get("MAX_SIZE") or current_app.config.get("MIN_SIZE")
def moor(config, configuration):
    return config.get("BERTH"), configuration["QUAY"]
--- port/a.js
const config = require('config');
use(config.get('DEPTH'), process.env.DRAFT); // consumes env::DRAFT
--- port/a.php
<?php
$a = config('BEAM') . env('KEEL'); // consumes env::KEEL
`));

test('a library that lays the environment over its configuration reads it', () =>
  expectContracts(`
--- port/a.ts
import { ConfigService } from '@nestjs/config';
export class Dock {
  constructor(private config: ConfigService) {}
  size() { return this.config.get('NEST'); } // consumes env::NEST
}
export const options = { inject: [ConfigService], useFactory: (config) => config.getOrThrow('MADE') }; // consumes env::MADE
--- port/a.py
from decouple import config
a = config("DECOUPLE") # consumes env::DECOUPLE
--- port/b.py
from starlette.config import Config
config = Config(".env")
a = config("STARLETTE") # consumes env::STARLETTE
--- port/a.go
package main
import ("os"; "github.com/spf13/viper")
func main() {
	config := viper.New()
	use(os.Getenv("GO"), viper.GetString("VIPER"), config.GetInt("OWN")) // consumes env::GO; env::VIPER; env::OWN
}
--- port/A.cs
class A(IConfiguration config, WebApplicationBuilder builder) {
  string F() => builder.Configuration["INDEXED"] + config.GetValue<string>("TYPED"); // consumes env::INDEXED; env::TYPED
}
`));
