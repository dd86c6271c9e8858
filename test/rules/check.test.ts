import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/workspace';
import { sessions } from '../memory/support';

const open = sessions();
const rule = (check: string) => `Go through the client.\n\n\`\`\`clew\n${check}\n\`\`\`\n`;
const placesOf = ({ data }) => data.violations.map(({ path, line }) => `${path}:${line}`);

/** The lines that end in a comment "bad" are the violations. */
async function expectMarked(check: string, files: Record<string, string>) {
  const inRepository = Object.entries({ 'AGENTS.md': rule(check), ...files }).map(([path, text]) => [
    `r/${path}`,
    text,
  ]);
  const { call } = await open(Object.fromEntries(inRepository));
  const marked = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, i) => (/(\/\/|#) bad$/.test(line) ? `${path}:${i + 1}` : [])),
  );
  expect(placesOf(await call('rules', { action: 'check' })).sort()).toEqual(marked.sort());
}

test('forbidden calls in TypeScript, through aliases and re-exports', () =>
  expectMarked('forbidCalls: [fetch, axios, http.request]\nallowIn: client.ts', {
    'client.ts': `import axios from 'axios';\nexport const api = axios.create();\nexport const get = () => fetch('/');`,
    'barrel.ts': `export { default as web } from 'axios';`,
    'a.ts': `import { api, get } from './client';
import { web } from './barrel';
import { request as send } from 'node:http';
fetch('/a'); // bad
globalThis.fetch('/a'); // bad
web.post('/a'); // bad
send('/a'); // bad
const load = fetch;
load('/a'); // bad
api.get('/a');
get();
function own(fetch: () => void) { fetch(); }`,
  }));

test('forbidden calls in Go and Python', () =>
  expectMarked('forbidCalls: [net/http.Get, requests, print]', {
    'go.mod': 'module example.com/r\n',
    'a.go': `package r\nimport web "net/http"\nfunc A() {\n\tr, _ := web.Get("/") // bad\n\tr.Body.Close()\n\tweb.StatusText(200)\n}`,
    'a.py': `import requests as r\nfrom requests import post as send\nr.get('/') # bad\nsend('/') # bad\nprint(1) # bad\nlen([])`,
  }));

test('a forbidden call of the workspace', () =>
  expectMarked('forbidCalls: Db.raw\nin: src/**', {
    'src/db.ts': 'export class Db { raw() {} safe() { this.raw(); } }\nexport class Text { raw() {} }',
    'src/a.ts': `import { Db, Text } from './db';\nnew Db().raw(); // bad\nnew Text().raw();\nnew Db().safe();`,
    'tools/b.ts': `import { Db } from '../src/db';\nnew Db().raw();`,
  }));

test('forbidden imports', () =>
  expectMarked('forbidImports: [lodash, @old/*, net/http, src/legacy, urllib]', {
    'src/legacy/a.ts': `import './b';\nexport const a = 1;`,
    'src/legacy/b.ts': '',
    'src/a.ts': `import { map, zip } from 'lodash/fp'; // bad
import es from 'lodash-es';
import '@old/ui'; // bad
import { a } from './legacy/a'; // bad
const _ = require('lodash'); // bad`,
    'a.go': `package r\nimport (\n\t"fmt"\n\tweb "net/http" // bad\n)`,
    'a.py': 'from urllib.request import urlopen # bad\nimport urllib3',
  }));

test('layers and independent parts', () =>
  expectMarked('layers: [ui, [core, model]]\nindependent: services/*', {
    'ui/a.ts': `import { b } from '../core/b';\nexport const a = () => b;`,
    'core/b.ts': `import { a } from '../ui/a'; // bad\nimport '../model/c';\nexport const b = a();`,
    'model/c.ts': `import '../core/b';`,
    'services/x/a.ts': `import './b';\nimport { y } from '../y/deep/a'; // bad`,
    'services/x/b.ts': '',
    'services/y/deep/a.ts': 'export const y = 1;',
  }));

test('a violation quotes its rule, fails the check and shows in change_impact', async () => {
  const { call } = await open({
    'r/AGENTS.md': rule('forbidCalls: fetch'),
    'r/a.ts': 'export function a() {\n  fetch("/");\n}',
  });
  const message = 'Calls fetch, against the rule "Go through the client." (r/AGENTS.md:1)';
  expect(await call('rules', { action: 'check' })).toMatchObject({
    failed: true,
    data: { violations: [{ line: 2, at: 24, length: 5, message }] },
  });
  expect((await call('change_impact', { symbols: ['a'] })).text).toContain('Go through the client.');
});

test('a warning passes, and a check that cannot run fails', async () => {
  const { call, write } = await open({
    'r/AGENTS.md': rule('forbidCalls: fetch\nseverity: warning'),
    'r/a.ts': 'fetch("/");',
  });
  expect(await call('rules', { action: 'check' })).toMatchObject({
    failed: false,
    data: { violations: [{ severity: 'warning' }] },
  });
  await write({ 'r/AGENTS.md': rule('forbid: fetch') });
  expect((await call('rules', { action: 'check' })).failed).toBe(true);
});

test('a clean result names the calls that it could not prove', async () => {
  const { call } = await open({
    'r/AGENTS.md': rule('forbidCalls: Db.raw'),
    'r/a.js': 'class Db { raw() {} }\nexport function a(x) { x.raw(); }',
  });
  expect((await call('rules', { action: 'check' })).text).toContain(
    '1 call with a forbidden name but an unproved target: r/a.js:2',
  );
});

test('base limits the check to changed lines', async () => {
  const { call, write, roots } = await open(
    { 'r/AGENTS.md': rule('forbidCalls: fetch'), 'r/a.ts': 'fetch("/old");\n' },
    { git: true },
  );
  const check = () => call('rules', { action: 'check', base: 'HEAD' });
  expect((await check()).failed).toBe(false);
  await write({ 'r/a.ts': 'fetch("/old");\nfetch("/new");\n', 'r/b.ts': 'fetch("/");' });
  expect(placesOf(await check())).toEqual(['a.ts:2', 'b.ts:1']);
  git(roots[0], 'checkout', '-q', 'a.ts');
  git(roots[0], 'mv', 'a.ts', 'c.ts');
  expect(placesOf(await check())).toEqual(['b.ts:1', 'c.ts:1']);
  await expect(call('rules', { action: 'check', base: 'nowhere' })).rejects.toThrow('"nowhere" is not a revision');
});

test('rules that name what is gone are flagged, and no others', async () => {
  const { call } = await open({
    'r/src/cart.ts': 'export class Cart { total() {} }',
    'r/.cursor/rules/vue.mdc': '---\nglobs: app/**\n---\n- Be brief.',
    'r/AGENTS.md': `- Sum with \`Cart.sum\`.
- Helpers live in \`src/helpers\`.
- Call \`formatPrice()\` for money.
- Use \`Cart.total\` from \`src/cart\`, with \`net/http\` and \`Promise.allSettled\`, on \`origin/main\`.
- Never call \`Cart.clear\`. Name files well, such as \`src/user-list.ts\`.`,
  });
  const { data, failed } = await call('rules', { action: 'check' });
  expect(data.problems.map(({ line, message }) => `${line} ${message}`)).toEqual([
    '1 No file matches app/**, where these rules apply.',
    '1 The rule names Cart.sum, which the code does not have.',
    '2 The rule names the path src/helpers, which does not exist.',
    '3 The rule names formatPrice(), which the code does not have.',
  ]);
  expect(failed).toBe(false);
});

// The fixture was written for the first release. Never change it: every later release must read it.
test('checks of format 1 still run', async () => {
  const { call } = await open({
    'team/.clew/rules/checks.md': fs.readFileSync(path.join(import.meta.dirname, 'format-1/checks.md')),
    'r/src/client.ts': 'fetch("/");',
    'r/src/core/a.ts': `import 'lodash';\nimport '../features/x/b';`,
    'r/src/features/x/b.ts': `fetch("/");\nimport '../y/c';`,
    'r/src/features/y/c.ts': `import 'lodash';`,
  });
  const { violations, problems } = (await call('rules', { action: 'check' })).data;
  expect(problems).toEqual([]);
  expect(violations.map(({ path, line, severity, rule }) => `${path}:${line} ${severity} ${rule.line}`)).toEqual([
    'src/core/a.ts:1 warning 15',
    'src/core/a.ts:2 error 21',
    'src/features/x/b.ts:1 error 9',
    'src/features/x/b.ts:2 error 21',
  ]);
});
