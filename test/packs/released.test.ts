// `released/format-1` holds packs and a catalogue as the first release of their formats wrote them, from
// `shopOrganisation`. `cart` has no source. They are never written again: a later release must open them as they are.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { indexFolderName, parseCatalogue, parseShard, shardOf } from '../../server/src/packs/catalogue';
import { Mark } from '../../server/src/packs/index-keys';
import { organisation, sitesOf } from './support';

const folder = path.join(import.meta.dirname, 'released', 'format-1');

test('packs of format 1 open whole', async () => {
  const { ask } = await organisation({ 'app/README.md': '' }).open(['app']);
  expect((await ask('track_repository', { path: folder })).data).toMatchObject({ refused: [], packs: { length: 4 } });
  const callers = async (symbol: string) => sitesOf((await ask('get_callers', { symbol })).data.callers);
  expect(await callers('Money.add')).toEqual(['cart/index.ts:5', 'orders/index.ts:10', 'orders/index.ts:6']);
  expect(await callers('money/round.ts#round')).toEqual(['money/money.ts:9', 'orders/index.ts:7']);
  expect(await callers('getOrder')).toEqual(['web/index.ts:2']);
  expect((await ask('get_symbol_source', { symbols: ['Money.add'] })).text).toContain(
    'round(this.cents + other.cents)',
  );
  expect((await ask('search_symbols', { query: 'smallest unit of currency' })).data.results[0].name).toBe('Money');
  expect((await ask('contracts', { action: 'show', id: 'GET /api/orders/{id}' })).text).toMatch(/response .*total/);
  expect((await ask('rules', { action: 'list', paths: ['money/money.ts'] })).text).toContain('Never hold an amount');
  expect((await ask('surface_memories', { symbols: ['Money.add'] })).text).toContain('rounds half up');
});

test('a catalogue of format 1 finds its packs by their words', () => {
  const catalogue = parseCatalogue(fs.readFileSync(path.join(folder, 'catalogue.json')), 'It');
  const name = shardOf(catalogue, 'getOrder');
  const shard = parseShard(fs.readFileSync(path.join(folder, indexFolderName, name)), name, 'It');
  const [position, marks] = shard.get('getOrder')!;
  expect([catalogue.packs[position].name, marks & Mark.Declared]).toEqual(['orders', Mark.Declared]);
});
