import { afterEach, expect, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { openWorkspace, type TestWorkspace } from '../support/workspace';
import { alarmsOf, filesOf, linksOf, reportOf } from './support';

// When an unserved request is an alarm, and when the check says that it cannot tell.

const server = (...routes: string[]) =>
  `const express = require('express');\nconst app = express();\n${routes.map((route) => `app.${route}, () => {});\n`).join('')}`;
const reasonsOf = ({ gaps }) => gaps.map(({ service, reason }) => `${service} ${reason}`);

test("a server's requests to an unknown base are not held against its own routes", async () => {
  const report = await reportOf(`--- dock/app.js
${server("get('/bookmarks'", "get('/v1/links'")}--- dock/share.js
export const save = (base) => fetch(base + '/bookmarks');
--- dock/other.js
export const add = (base) => fetch(base + '/v2/links', { method: 'POST' });
export const put = (base) => fetch(base + '/bookmarks', { method: 'PUT' });
`);
  expect(alarmsOf(report)).toEqual([]);
});

test("a third party's client is not taken for the server's own, though some of its paths fit", async () => {
  const report = await reportOf(`--- dock/app.js
${server("get('/api/film/:id'", "get('/api/find/top/film'")}--- dock/other.js
const base = process.argv[2];
fetch(base + '/film');
fetch(base + '/film/' + 7);
fetch(base + '/film', { method: 'PUT' });
`);
  expect(alarmsOf(report)).toEqual([]);
});

test('a form whose helper adds to its path is no alarm, and one that no route ends with is', async () => {
  const report = await reportOf(`--- dock/app.js
${server("post('/boats/:id/move'", "get('/move'", "get('/boats'")}--- dock/boat.html
<form method="post" action="{{ boat.link('/move') }}"></form>
<form method="post" action="/boats"></form>
`);
  expect(alarmsOf(report)).toEqual(['error mismatch dock/boat.html:2 POST /boats']);
});

test("a request goes where its client's others go", async () => {
  const report = await reportOf(`--- dock/app.js
${server("get('/api/boats'", "get('/api/nets'")}--- web/api.js
fetch(window.base + '/api/boats');
fetch(window.base + '/api/nets');
fetch(window.base + '/api/crew');
fetch(window.base + '/api/nets', { method: 'PUT' });
`);
  expect(alarmsOf(report)).toEqual([
    'error orphan-consumer web/api.js:3 GET /api/crew',
    'error mismatch web/api.js:4 PUT /api/nets',
  ]);
});

test.each([
  ['a public file', 'public/CNAME', 'x', 'GET /CNAME'],
  ['a static mount', 'app.js', `${server()}app.use('/files', express.static('up'));`, 'GET /files/a/b'],
  ["FastAPI's description", 'main.py', 'from fastapi import FastAPI\napp = FastAPI(docs_url="/help")', 'GET /help'],
  [
    "Django's admin",
    'urls.py',
    'from django.contrib import admin\nurlpatterns = [path("staff/", admin.site.urls)]',
    'POST /staff/boats/add',
  ],
  ['Devise', 'config/routes.rb', 'Rails.application.routes.draw do\n devise_for :crew\nend', 'DELETE /crew/sign_out'],
  [
    'ASP.NET Identity',
    'Program.cs',
    'var app = WebApplication.Create();\napp.MapGroup("/id").MapIdentityApi<User>();',
    'POST /id/refresh',
  ],
  [
    'Spring Security',
    'Security.java',
    'class Security { void f(HttpSecurity http) { http.formLogin().loginProcessingUrl("/enter"); } }',
    'POST /enter',
  ],
])('%s serves a request', async (_, path, text, request) => {
  const [method, url] = request.split(' ');
  const report = await reportOf(
    `--- dock/${path}\n${text}\n--- web/page.js\nfetch('http://dock${url}', { method: '${method}' });\n`,
  );
  expect(linksOf(report)).toEqual([expect.stringContaining(`web/page.js:1 -> dock/${path}:`)]);
  expect(report.findings).toEqual([]);
});

test('where routes are computed or a file is damaged, the view is incomplete and nothing is an alarm', async () => {
  const asks =
    "--- web/page.js\nfetch('http://dock/api/boats');\nfetch('http://dock/api/extra/nets');\nfetch('http://dock/api/gone');\n";
  const computed = await reportOf(
    `--- dock/app.js\n${server("get('/api/boats'")}app.use('/api/extra', require(process.argv[2]));\n${asks}`,
  );
  expect(alarmsOf(computed)).toEqual(['error orphan-consumer web/page.js:3 GET /api/gone']);
  expect(reasonsOf(computed)).toEqual(['dock unlisted-routes']);
  const damaged = await reportOf(`--- dock/app.js\n${server("get('/api/boats'")}class { ) ] if\n${asks}`);
  expect(alarmsOf(damaged)).toEqual([]);
  expect(reasonsOf(damaged)).toEqual(['dock unread-file']);
  const unknown = await reportOf(`--- dock/main.c\nint main() {}\n${asks}`);
  expect(alarmsOf(unknown)).toEqual([]);
  expect(reasonsOf(unknown)).toEqual(['dock unserved-requests']);
});

test("a Laravel resource's route without its action is broken", async () => {
  const report = await reportOf(`--- dock/routes/web.php
<?php
Route::apiResource('boats', Boats::class);
--- dock/app/Boats.php
<?php
class Boats { function index() {} }
--- web/page.js
fetch('http://dock/boats');
fetch('http://dock/boats/7', { method: 'DELETE' });
`);
  expect(alarmsOf(report)).toEqual(['error mismatch web/page.js:2 DELETE /boats/{boat}']);
});

let workspace: TestWorkspace | undefined;
afterEach(async () => {
  await workspace?.close();
  workspace = undefined;
});

async function checkAfter(routes: string[], page: string, edits: Record<string, string>) {
  workspace = await openWorkspace(filesOf(`--- dock/app.js\n${server(...routes)}--- web/page.js\n${page}\n`), {
    git: true,
  });
  await workspace.write(edits);
  const { text, data, failed } = await runTool(workspace.engine, 'contracts', { action: 'check', base: 'HEAD' });
  const alarms = (data.findings as { severity: string; message: string }[]).filter(
    ({ severity }) => severity !== 'info',
  );
  return { text, data, failed, alarms: alarms.map(({ severity, message }) => `${severity} ${message}`) };
}

test('a removed route is named if the callers of its service cannot be seen', async () => {
  const routes = ["get('/boats'", "get('/nets'", "get('/crew'"];
  const { text, data, failed, alarms } = await checkAfter(routes, '', { 'dock/app.js': server(...routes.slice(1)) });
  expect(alarms).toEqual([expect.stringMatching(/^warning GET \/boats was removed, and its callers cannot be seen/)]);
  expect(text).toContain('The view of dock is incomplete. No caller was found for 2 of its 2 routes.');
  expect(data.incomplete).toMatchObject([{ service: 'dock', reason: 'unseen-callers' }]);
  expect(failed).toBe(false);
});

test.each(["get('/crew/:id'", "all('/crew/*'"])(
  'a request that falls from its removed route to %s is an error',
  async (wider) => {
    const { alarms } = await checkAfter(["get('/crew/me'", wider], "fetch('http://dock/crew/me');", {
      'dock/app.js': server(wider),
    });
    expect(alarms).toEqual([
      expect.stringMatching(/^error GET \/crew\/me is no longer served\. .* takes the request now/),
    ]);
  },
);

test('a route that is made more general, or renamed with its callers, breaks nothing', async () => {
  const page = "fetch('http://dock/log/rain');\nfetch('http://dock/boats');";
  const { alarms } = await checkAfter(["get('/log/rain'", "get('/boats'"], page, {
    'dock/app.js': server("get('/log/:kind'", "get('/ships'"),
    'web/page.js': page.replace('boats', 'ships'),
  });
  expect(alarms).toEqual([]);
});
