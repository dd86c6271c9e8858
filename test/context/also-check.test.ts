import { expect, test } from 'vitest';
import { nameOrPath } from '../../server/src/context/file-names';
import { commitAll } from '../support/workspace';
import { workspaces } from './support';

const open = workspaces();
type Files = Record<string, string>;

/** Commits the files, and then each step of replacements but the last. Answers for that one. */
async function impactOf(before: Files, ...steps: Record<string, [string, string]>[]) {
  const inRepository = (files: Files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`r/${name}`, text]));
  const workspace = await open(inRepository(before), { git: true });
  const files = { ...before };
  for (const [i, step] of steps.entries()) {
    if (i > 0) commitAll(workspace.roots[0]);
    for (const [name, [old, text]] of Object.entries(step)) {
      expect(files[name]).toContain(old);
      files[name] = files[name].replace(old, text);
    }
    await workspace.write(inRepository(files));
  }
  return workspace.call('change_impact');
}

const bystanders = {
  'src/clock.ts': 'export const now = () => Date.now();\n',
  'src/slug.ts': `export const slugOf = (title: string) => title.toLowerCase();\n`,
};

test.each(['\n', '\r\n'])('names the third of three drivers when two got the same edit (%j)', async (end) => {
  const driver = `def list_boats(db):${end}    return db.run("select id, keel from boats")${end}`;
  const edit: [string, string] = ['id, keel', 'id, keel, draught'];
  const { data, text } = await impactOf(
    {
      'db/a/boats.py': driver,
      'db/b/boats.py': driver,
      'db/c/boats.py': driver,
      'db/pool.py': 'def drain():\n    pass\n',
    },
    { 'db/a/boats.py': edit, 'db/b/boats.py': edit },
  );
  expect(data.alsoCheck[0]).toMatchObject({ repo: 'r', path: 'db/c/boats.py', why: expect.stringContaining('r/db/') });
  expect(text).toContain('## Also check\nr/db/c/boats.py ');
});

test('names the switch that lacks a new enum member', async () => {
  const { data } = await impactOf(
    {
      ...bystanders,
      'src/rig.ts': 'export enum Rig {\n  Sloop,\n  Ketch,\n}\n',
      'src/boat.ts': `import { Rig } from './rig';\nexport interface Boat { rig: Rig }\n`,
      'src/masts.ts': `import { Rig } from './rig';\nexport function masts(rig: Rig) {\n  switch (rig) {\n    case Rig.Sloop: return 1;\n    case Rig.Ketch: return 2;\n  }\n}\n`,
    },
    { 'src/rig.ts': ['  Ketch,\n', '  Ketch,\n  Schooner,\n'] },
  );
  expect(data.alsoCheck[0]).toMatchObject({ path: 'src/masts.ts', why: expect.stringContaining('Schooner') });
});

test('names the file that should declare a new member, export or parameter', async () => {
  const files = {
    ...bystanders,
    'src/dock.ts': 'export class Dock {\n  moor(boat: string) {}\n}\n',
    'src/main.ts': `import { Dock } from './dock';\nimport { now } from './clock';\nexport function run(dock: Dock) {\n  now();\n}\n`,
  };
  const firstAfter = async (edit: [string, string]) =>
    (await impactOf(files, { 'src/main.ts': edit })).data.alsoCheck[0];
  expect(await firstAfter(['now();', 'now();\n  dock.castOff();'])).toMatchObject({
    path: 'src/dock.ts',
    why: 'does not declare castOff, which r/src/main.ts:5 uses',
  });
  expect(await firstAfter(['{ now }', '{ now, tomorrow }'])).toMatchObject({ path: 'src/clock.ts' });
  expect(await firstAfter(['now();', `now();\n  dock.moor('a', 2);`])).toMatchObject({
    path: 'src/dock.ts',
    why: expect.stringContaining('passes 2 arguments, but it takes 1'),
  });
});

test('follows the history of the edited symbol, not only of its file', async () => {
  const { data } = await impactOf(
    {
      'rates.py': 'def harbour():\n    return compute(1000)\n\n\n\n\n\ndef fuel():\n    return measure(2000)\n',
      'x/one.py': 'A = 1\n',
      'y/two.py': 'B = 1\n',
    },
    { 'rates.py': ['1000', '1001'], 'y/two.py': ['1', '2'] },
    { 'rates.py': ['2000', '2001'], 'x/one.py': ['1', '2'] },
    { 'rates.py': ['1001', '1002'] },
  );
  expect(data.alsoCheck[0].path).toBe('y/two.py');
});

test('names generated code that is behind its source once, and folds it once it has changed', async () => {
  const files = {
    'api/boat.proto': 'syntax = "proto3";\nmessage Boat {\n  string name = 1;\n}\n',
    'api/boat.pb.go':
      'package api\ntype Boat struct {\n\tName string\n}\nfunc (b *Boat) GetName() string { return b.Name }\n',
    'api/boat_pb2.py': 'DESCRIPTOR = 1\n',
  };
  const proto: [string, string] = ['= 1;', '= 1;\n  int32 keel = 2;'];
  expect((await impactOf(files, { 'api/boat.proto': proto })).data.alsoCheck).toEqual([
    { repo: 'r', path: 'api/boat.pb.go', why: expect.stringContaining('generated from r/api/boat.proto') },
  ]);
  const { data, text } = await impactOf(files, {
    'api/boat.proto': proto,
    'api/boat.pb.go': ['string\n}', 'string\n\tKeel int\n}\nfunc (b *Boat) GetKeel() int { return b.Keel }'],
  });
  expect(data.alsoCheck).toEqual([]);
  expect(text).toContain('keel (added)\n2 in generated code: r/api/boat.pb.go\n');
});

test('names the catalogue that lacks a new translation key', async () => {
  const files = {
    'locales/en.json': '{ "boat": { "moor": "Moor", "sell": "Sell" } }',
    'locales/de.json': '{ "boat": { "moor": "Anlegen" } }',
    'page.ts': `export const labels = (t) => [t('boat.moor')];\n`,
  };
  const after = async (key: string) => (await impactOf(files, { 'page.ts': [')]', `), t('${key}')]`] })).data.alsoCheck;
  expect(await after('boat.sink')).toEqual([
    { repo: 'r', path: 'locales/en.json', why: 'lacks the key "boat.sink", which r/page.ts uses' },
  ]);
  expect(await after('boat.sell')).toEqual([]);
});

test("a removed field's common name flags only the lines that show its type", async () => {
  const others = Array.from({ length: 12 }, (_, i) => `def show${i}(page):\n    return page.title\n`).join('');
  const { data, text } = await impactOf(
    {
      'boat.py': 'class Boat:\n    title = ""\n    keel = 0\n',
      'views.py': `def label(boat):\n    return boat.title\n${others}`,
      'page.html': '{{ page.title }}\n{{ boat.title }}\n',
      'report.yml': '- page.title\n'.repeat(7) + '- boat.title\n',
    },
    { 'boat.py': ['    title = ""\n', ''] },
  );
  expect(data.unfinished).toMatchObject([
    { path: 'page.html', line: 2, certain: false },
    { path: 'views.py', line: 2, certain: false },
  ]);
  expect(data.mentions).toMatchObject([{ path: 'report.yml', line: 8 }]);
  expect(text).toContain('Not listed: 20 lines with title and no sign of Boat');
});

test('blames a change only for the contracts that it broke, each once', async () => {
  const files = {
    'package.json': '{ "dependencies": { "express": "4" } }',
    'server.js': `const app = require('express')();\napp.get('/api/boats', (req, res) => res.end());\napp.get('/api/docks', (req, res) => res.end());\n`,
    'page.js': `export const a = () => fetch('/api/boats', { method: 'DELETE' });\nexport const b = () => fetch('/api/docks');\nexport const c = () => fetch('/api/docks');\nexport const size = 1;\n`,
  };
  expect((await impactOf(files, { 'page.js': ['size = 1', 'size = 2'] })).data.brokenContracts).toEqual([]);
  const { data, text } = await impactOf(files, { 'server.js': [`get('/api/docks'`, `post('/api/docks'`] });
  expect(data.brokenContracts.map(({ line }) => line)).toEqual([2, 3]);
  expect(text).toMatch(/## Broken contracts\nr\/page.js:2 .* Also at r\/page.js:3\n/);
});

test('says in words what became of the parameters', async () => {
  const files = { 'lib.py': 'def send(to, body):\n    pass\n', 'use.py': 'from lib import send\nsend(1, 2)\n' };
  const textAfter = async (parameters: string) => (await impactOf(files, { 'lib.py': ['to, body', parameters] })).text;
  expect(await textAfter('sender, to, body')).toMatch(
    /does not pass sender, which it now needs[^]*send \(now takes sender\)/,
  );
  expect(await textAfter('body')).toMatch(/still passes to, which it no longer takes[^]*send \(no longer takes to\)/);
  expect(await textAfter('body, to')).toContain('send (takes its arguments in a new order)');
});

test('a Go struct that embeds an interface has its new method, and one that only claims it does not', async () => {
  const { data } = await impactOf(
    {
      'go.mod': 'module example.com/r\n',
      'pump.go': 'package r\ntype Pump interface {\n\tStart()\n}\n',
      'kinds.go':
        'package r\ntype Logged struct{ Pump }\nfunc (l Logged) Start() {}\ntype Outer struct{ *Logged }\ntype Hand struct{}\nfunc (h Hand) Start() {}\nvar _ Pump = Hand{}\n',
    },
    { 'pump.go': ['Start()', 'Start()\n\tStop()'] },
  );
  expect(data.unfinished.map(({ message }) => message)).toEqual(['Hand lacks the new Pump.Stop']);
});

test('names a file of another repository for a contract, but not for a likeness', async () => {
  const server = `const app = require('express')();\napp.get('/api/boats', function list(req, res) {\n  res.json(boatsInHarbour());\n});\n`;
  const { call, write } = await open(
    {
      'api/package.json': '{ "dependencies": { "express": "4" } }',
      'api/server.js': server,
      'web/page.js': `export const load = () => fetch('/api/boats');\n`,
      'other/server.js': 'function list(res) {\n  res.json(boatsInHarbour());\n}\n',
    },
    { git: true },
  );
  await write({ 'api/server.js': server.replace('Harbour()', 'Harbour(req.query.page)') });
  expect((await call('change_impact')).data.alsoCheck).toMatchObject([{ repo: 'web', path: 'page.js' }]);
});

test('names the document that still has a removed name, but not the changelog', async () => {
  const { data } = await impactOf(
    {
      'boat.py': 'def weigh_anchor():\n    return 1\n',
      'docs/sailing.md': '# Sailing\n\nCall `weigh_anchor` first.\n',
      'CHANGELOG.md': '- Added `weigh_anchor`.\n',
    },
    { 'boat.py': ['weigh_anchor', 'set_sail'] },
  );
  expect(data.alsoCheck).toEqual([
    { repo: 'r', path: 'docs/sailing.md', why: 'line 3 still names weigh_anchor, which is gone' },
  ]);
});

test('a JavaScript call may leave out a new last argument, but not one that moves the others', async () => {
  const files = { 'post.js': 'function post(url) {}\npost(1);\n' };
  const after = async (parameters: string) =>
    (await impactOf(files, { 'post.js': ['url', parameters] })).data.unfinished;
  expect(await after('url, query')).toMatchObject([{ line: 2, certain: false }]);
  expect(await after('query, url')).toMatchObject([{ line: 2, certain: true }]);
});

test('a rebuilt bundle asks for nothing, and is no limit', async () => {
  const { data } = await impactOf(
    { 'locales/en.json': '{ "moor": "Moor" }', 'public/app-3fa9.js': `${"t('moor');".repeat(300)}\n` },
    { 'public/app-3fa9.js': ['\n', "t('bad state');\n"] },
  );
  expect(data).toMatchObject({ alsoCheck: [], problems: [] });
});

test('gives a tie as the reason, and not a plain word that both files have', async () => {
  const { data } = await impactOf(
    {
      'rates.py': 'def toll(boat):\n    harbour = 1\n    return harbour\n',
      'bill.py': 'from rates import toll\ndef bill(harbour):\n    return toll(harbour)\n',
    },
    { 'rates.py': ['return harbour', 'return harbour * 2'] },
  );
  expect(data.alsoCheck).toEqual([{ repo: 'r', path: 'bill.py', why: 'uses toll, which changed' }]);
});

test('a default export that is an expression is not missing', async () => {
  const { data } = await impactOf(
    { 'env.ts': 'class Settings {\n  port = 80;\n}\nexport default new Settings();\n', 'main.ts': 'export {};\n' },
    { 'main.ts': ['export {};', "import env from './env';\nexport const port = env.port;"] },
  );
  expect(data.alsoCheck).toMatchObject([{ path: 'env.ts', why: expect.not.stringContaining('does not declare') }]);
});

test('a reason names a file by its path only if others have its name', async () => {
  const code = 'export const one = 1;\n';
  const { engine } = await open({ 'r/boats/route.ts': code, 'r/docks/route.ts': code, 'r/docks/fees.ts': code });
  expect(nameOrPath(engine.graph, 'r/docks/route.ts')).toBe('r/docks/route.ts');
  expect(nameOrPath(engine.graph, 'r/docks/fees.ts')).toBe('fees.ts');
});

test("a library's short member, a framework's call and a new test ask nothing of other files", async () => {
  const { data } = await impactOf(
    {
      'app/models.py': 'from django.db import models\nclass Boat(models.Model):\n    pass\n',
      'app/signals.py':
        'from django.db.models.signals import post_save\nfrom django.dispatch import receiver\nfrom app.models import Boat\n@receiver(post_save, sender=Boat)\ndef on_save(sender, instance, **kwargs):\n    pass\n',
      'app/seed.py': 'def make_fleet():\n    pass\n',
      'tests/test_boat.py': 'from app.models import Boat\nclass BoatTest:\n    def make_fleet(self):\n        pass\n',
    },
    {
      'tests/test_boat.py': [
        'pass',
        'pass\n    def test_save(self):\n        boat = Boat()\n        boat.save()\n        boat.pk',
      ],
    },
  );
  expect(data.alsoCheck.map(({ path }) => path)).toContain('app/models.py');
  expect(data.alsoCheck.map(({ why }) => why).join('\n')).not.toMatch(/not declare pk|does not pass|the new BoatTest/);
});

test('names the configuration that always changed with a file, unless that file only got new line endings', async () => {
  const files = { 'port.py': 'PORT = 0\n', 'deploy.yml': 'port: 0\n', 'name.py': 'NAME = 0\n' };
  const bump = (i: number): [string, string] => [`${i}`, `${i + 1}`];
  const past = [0, 1, 2].map((i) => ({ 'port.py': bump(i), 'deploy.yml': bump(i) }));
  const namedAfter = async (edit: [string, string]) =>
    (await impactOf(files, ...past, { 'port.py': edit, 'name.py': bump(0) })).data.alsoCheck.map(({ path }) => path);
  expect(await namedAfter(bump(3))).toEqual(['deploy.yml']);
  expect(await namedAfter(['\n', '\r\n'])).not.toContain('deploy.yml');
});
