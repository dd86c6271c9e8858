import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test, vi } from 'vitest';
import { Engine } from '../../server/src/engine/engine';
import { toolDefinitions } from '../../server/src/protocol/tools';
import { findUsages } from '../../server/src/protocol/tools/graph';
import { describeTools } from '../../server/src/protocol/tools/json-schema';
import { runTool } from '../../server/src/tools/run-tool';
import { tools } from '../../server/src/tools/table';
import { validateInput } from '../../server/src/tools/validate';
import { sandbox } from '../support/clew-process';
import { inProcessParser, openWorkspace } from '../support/workspace';

test('every defined tool is implemented', () => {
  expect(tools.map(({ definition }) => definition.name).sort()).toEqual(toolDefinitions.map(({ name }) => name).sort());
});

test('what a model is told of all the tools fits in 3,500 tokens', () => {
  const told = describeTools().map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(encode(JSON.stringify(told)).length).toBeLessThan(3500);
});

test('takes null for an absent argument, and one string for a list', () => {
  expect(validateInput(findUsages, { symbol: 'a', kinds: 'calls', budget: null })).toEqual({
    symbol: 'a',
    kinds: ['calls'],
  });
});

test.each([
  [[], 'takes a JSON object'],
  [{}, 'symbol is required'],
  [{ symbol: 'a', name: 'b' }, 'no argument "name". It takes symbol, kinds'],
  [{ symbol: 'a', kinds: ['call'] }, 'kinds.0: Invalid option: expected one of "calls"'],
  [{ symbol: 'a'.repeat(3000) }, '2000 characters'],
])('refuses bad input with the cause (%#)', (input, cause) => {
  expect(() => validateInput(findUsages, input)).toThrow(cause);
});

test('while the index builds, a call can be cancelled, or answered with the progress', async () => {
  const clew = sandbox();
  let release, announce;
  const released = new Promise((resolve) => (release = resolve));
  const isParsing = new Promise((resolve) => (announce = resolve));
  const parseAll = (jobs, onResult) => (announce(), released.then(() => inProcessParser.parseAll(jobs, onResult)));
  const engine = await Engine.open({
    roots: [clew.at('shop')],
    home: clew.at('home'),
    parser: { ...inProcessParser, parseAll },
  });
  const ask = (options) => runTool(engine, 'get_callers', { symbol: 'total' }, options);

  const cancel = new AbortController();
  const cancelled = ask({ signal: cancel.signal });
  await isParsing;
  cancel.abort();
  await expect(cancelled).rejects.toThrow('aborted');
  expect(await ask({ patienceMs: 1 })).toMatchObject({
    text: 'The index is not ready: parsed 0 of 2 files. get_callers was not run; call it again in a moment.',
    data: { outcome: 'indexing' },
  });
  release();
  expect((await ask({})).data.callers).toHaveLength(1);
  await engine.close();
  await clew.close();
});

test('a search that waits too long for its own index gets matching names, and the building goes on', async () => {
  const long = `// ${'filler '.repeat(12)}\n`.repeat(7000);
  const workspace = await openWorkspace({
    'shop/a.ts': long,
    'shop/b.ts': 'export function checkOut() {}\nfunction check() {}\nfunction pay() { check(); }',
  });
  const { engine } = workspace;
  const readText = engine.readText.bind(engine);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  vi.spyOn(engine, 'readText').mockImplementationOnce((key) => (vi.advanceTimersByTime(60_000), readText(key)));
  const ask = () => runTool(engine, 'search_symbols', { query: 'check out' }, { patienceMs: 60_000 });

  expect(await ask().finally(() => vi.useRealTimers())).toMatchObject({
    text: expect.stringMatching(/^Only names were searched.*read 1 of 2 files for search/),
    data: { namesOnly: true, results: [{ name: 'checkOut' }, { name: 'check' }] },
  });
  expect((await ask()).data.results.map(({ name }) => name)).toEqual(['checkOut', 'check', 'pay']);
  await workspace.close();
});
