import { expect, onTestFinished, test } from 'vitest';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace } from '../support/workspace';

async function open(files) {
  const workspace = await openWorkspace(files);
  onTestFinished(() => workspace.close());
  const { graph } = workspace.engine;
  const idsIn = (key) =>
    [...graph.file(key)!.symbols]
      .filter((one) => graph.isListed(one))
      .map((one) => graph.idOf(one).slice(key.length + 1));
  const ask = async (tool, input) => (await runTool(workspace.engine, tool, input)).text;
  return { workspace, idsIn, ask };
}

test('inline handlers are listed, and what they hold keeps its id', async () => {
  const { idsIn } = await open({
    'pier/routes.js': `
      router.post('/boats', auth(), async (ctx) => { function helper() {} });
      router.post('boats.list', guarded(async (ctx) => { function helper() {} }));
      router.route('/berths').get((req) => {}).put((req) => {});
      router.get('named', '/tides/:id', () => {});
      bell.on('rung', () => {});
      program.command('moor <boat>').option('-f').action(() => {});
      new Worker('mail', async () => {});
      cache.get('/boats', () => {});
      api.get('/boats', (error, boats) => {});
      describe('boats', () => { it('floats', () => {}); });
      function listen(socket) { socket.on('hail', () => {}); socket.on('error', () => {}); }`,
    'pier/main.go': `package main
      func main() {
        r.GET("/boats", func(c *gin.Context) {})
        http.HandleFunc("POST /boats", func(w http.ResponseWriter, r *http.Request) {})
        t.Run("floats", func(t *testing.T) {})
      }`,
    'pier/web.php': `<?php
      Route::get('boats', function () {});
      $app->post('/boats', fn ($request) => 1);
      Cache::get('boats', function () {});`,
  });
  expect(idsIn('pier/routes.js')).toEqual([
    ...['POST /boats', 'helper', 'POST boats.list', 'helper~2', 'GET /berths', 'PUT /berths', 'GET /tides/:id'],
    ...['on rung', 'command moor', 'Worker mail', 'listen', 'listen.on hail'],
  ]);
  expect(idsIn('pier/main.go')).toEqual(['main', 'main.GET /boats', 'main.POST /boats']);
  expect(idsIn('pier/web.php')).toEqual(['GET boats', 'POST /boats']);
});

test('tools name a handler, and reach it from its client and from the function around it', async () => {
  const routes = (more = '') => `import express from 'express';
    import { moor } from './moor';
    export function mount() {
      const app = express();${more}
      // Takes a berth.
      app.post('/boats/:id', (req, res) => {
        moor();
      });
    }`;
  const { workspace, ask } = await open({
    'pier/moor.ts': 'export function moor() {}',
    'pier/routes.ts': routes(),
    'pier/main.ts': "import { mount } from './routes';\nexport function start() { mount(); }",
    'web/api.ts': "export const arrive = () => fetch('/boats/7', { method: 'POST' });",
  });
  for (const symbol of ['POST /boats/:id', 'mount.POST /boats/:id', 'routes.ts#POST /boats/:id'])
    expect(await ask('get_symbol_source', { symbols: [symbol] })).toMatch(/Takes a berth[^]*app\.post[^]*moor\(\)/);
  expect(await ask('get_callers', { symbol: 'moor' })).toContain('routes.ts:7 mount.POST /boats/:id');
  expect(await ask('get_callers', { symbol: 'POST /boats/:id' })).toContain('web/api.ts:1 arrive');
  expect(await ask('get_call_chain', { symbol: 'start', to: 'moor' })).toMatch(/mount[^]*POST \/boats\/:id[^]*moor/);
  expect(await ask('get_call_chain', { symbol: 'start', direction: 'down' })).toContain('→ moor');
  expect(await ask('get_call_chain', { symbol: 'moor', direction: 'up' })).toMatch(/^(?=[^]*← arrive)(?=[^]*← start)/);
  expect(await ask('change_impact', { symbols: ['moor'], depth: 3 })).toMatch(/^(?=[^]*arrive)(?=[^]*mount)/);
  await workspace.write({ 'pier/routes.ts': routes("app.get('/boats', () => moor());") });
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});
