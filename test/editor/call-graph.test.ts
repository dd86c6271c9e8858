import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { callGraphOf } from '../../server/src/hosts/lsp/call-graph';
import { fold } from '../../server/src/hosts/lsp/folds';
import { searchSymbols } from '../../server/src/hosts/lsp/symbols';
import { openWorkspace, type TestWorkspace } from '../support/workspace';

let workspace: TestWorkspace;
beforeAll(async () => {
  workspace = await openWorkspace({
    'app/a.ts': `
      export interface Store { save(): void }
      export class Disk implements Store { save() { flush(); } }
      export function flush() { flush(); }
      export function run(store: Store, other: any) { store.save(); other.save(); }
      export function alone() {}`,
  });
});
afterAll(() => workspace.close());

const plainQuery = { direction: 'both' as const, depth: 1, hideTests: false, expanded: {}, unfolded: [] };

function draw(root: string, changes = {}) {
  const query = { ...plainQuery, ...changes };
  const { edges, ...rest } = callGraphOf(workspace.engine, { ...query, root: `app/a.ts#${root}` });
  return { ...rest, edges: edges.map(({ from, to, style }) => `${from} ${style} ${to}`.replaceAll('app/a.ts#', '')) };
}

test('dispatch is marked, and an unproved call is counted but not drawn', () => {
  const { edges, notes } = draw('Disk.save');
  expect(edges).toEqual(['run dispatch Disk.save', 'Disk.save exact flush']);
  expect(notes).toEqual(['Not drawn: 1 unproved call with this name.']);
});

test('recursion is one node with a loop', () => {
  const { nodes, edges } = draw('flush', { direction: 'callees', depth: 5 });
  expect([nodes.length, edges]).toEqual([1, ['flush exact flush']]);
});

test('a path is found the other way round too, and its absence is explained', () => {
  expect(draw('flush', { to: 'app/a.ts#run' })).toMatchObject({
    edges: ['run dispatch Disk.save', 'Disk.save exact flush'],
    notes: ['The calls run the other way.'],
  });
  expect(draw('alone', { to: 'app/a.ts#run' }).notes[0]).toMatch(/^No proved path/);
});

test('a symbol that has gone is named', () => {
  expect(draw('gone')).toMatchObject({ nodes: [], notes: [expect.stringContaining('app/a.ts#gone')] });
});

test('folding starts small, loses no member, and can be opened to the end', () => {
  const step = fc.integer({ min: 0, max: 14 }).map(String);
  const member = fc.array(step, { minLength: 1, maxLength: 3 }).map((folders) => ({ steps: [...folders, 'f.ts'] }));
  const holds = fc.property(fc.array(member, { maxLength: 400, size: 'max' }), (members) => {
    const unfolded = new Set<string>();
    for (;;) {
      const { shown, folds } = fold(members, 'callers x', unfolded);
      if (unfolded.size === 0) expect(shown.length + folds.length).toBeLessThanOrEqual(12);
      const all = [...shown, ...folds.flatMap((one) => one.members)];
      expect([all.length, new Set(all).size]).toEqual([members.length, members.length]);
      if (folds.length === 0) return;
      for (const { id } of folds) expect(unfolded.size).toBeLessThan(unfolded.add(id).size);
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 40 });
});

test.each([
  [
    'renamed',
    { 'lib/a.ts': 'export function twin() { return 1; }\nexport function fresh() { return 1; }' },
    'lib/a.ts#fresh',
  ],
  [
    'moved',
    { 'lib/a.ts': 'export function twin() { return 1; }', 'lib/c.ts': 'export function old() { return 1; }' },
    'lib/c.ts#old',
  ],
  ['deleted beside its twins', { 'lib/a.ts': 'export function twin() { return 1; }' }, undefined],
  ['replaced by other code', { 'lib/a.ts': 'export function fresh() { throw new Error(); }' }, undefined],
])('a centre that was %s is followed only to itself', async (_, change, id) => {
  const own = await openWorkspace({
    'lib/a.ts': 'export function twin() { return 1; }\nexport function old() { return 1; }',
    'lib/b.ts': 'export function old() { return 1; }',
  });
  onTestFinished(() => own.close());
  const ask = () => callGraphOf(own.engine, { ...plainQuery, root: 'lib/a.ts#old' });
  expect(ask().nodes).toHaveLength(1);
  await own.write(change);
  expect([ask().nodes, ask().renamed?.to.id]).toEqual([[], id]);
});

test('a method is followed when its class is renamed', async () => {
  const code = (name: string) => ({ 'lib/a.ts': `export class ${name} { copy() { return new ${name}(); } }` });
  const own = await openWorkspace(code('Old'));
  onTestFinished(() => own.close());
  const ask = () => callGraphOf(own.engine, { ...plainQuery, root: 'lib/a.ts#Old.copy' });
  ask();
  await own.write(code('Fresh'));
  expect(ask().renamed?.to.id).toBe('lib/a.ts#Fresh.copy');
});

test('written code is found above any number of stubs, which stay in sight', async () => {
  const stubs = Array.from({ length: 12 }, (_, i) => [`lib/protos/p${i}.ts`, 'export function charge() {}']);
  const own = await openWorkspace({ ...Object.fromEntries(stubs), 'lib/pay.ts': 'export function chargeCard() {}' });
  onTestFinished(() => own.close());
  const found = await searchSymbols(own.engine, 'charge', 3);
  expect(found.map((symbol) => own.engine.graph.nameOf(symbol))).toEqual(['chargeCard', 'charge', 'charge']);
});
