import { describe, expect, test } from 'vitest';
import { sessions, shop, total } from './support';

const open = sessions();

async function after(changes, anchor = 'total', files: object = shop) {
  const session = await open({ ...files });
  const { id } = (await session.call('store_memory', { text: 'Rounds once, at the end.', anchors: [anchor] })).data
    .memory;
  await session.write(changes);
  const note = async () => (await session.call('query_memories')).data.memories[0];
  return { session, id, note };
}

describe('a symbol anchor', () => {
  test.each([
    ['lines added above', { 'shop/src/cart.ts': `const a = 1;\n\n${total}` }, 'shop/src/cart.ts#total'],
    [
      'reformatting',
      { 'shop/src/cart.ts': total.replaceAll(';', '').replaceAll('\n', '\r\n') },
      'shop/src/cart.ts#total',
    ],
    ['a rename', { 'shop/src/cart.ts': total.replace('total', 'gross') }, 'shop/src/cart.ts#gross'],
    ['a move', { 'shop/src/cart.ts': '', 'shop/lib/sums.ts': total }, 'shop/lib/sums.ts#total'],
    [
      'both',
      { 'shop/src/cart.ts': null, 'shop/lib/sums.ts': total.replace('total', 'gross') },
      'shop/lib/sums.ts#gross',
    ],
  ])('stays fresh through %s', async (_, changes, target) => {
    const { note } = await after(changes);
    expect(await note()).toMatchObject({ stale: false, anchors: [{ target }] });
  });

  test('is stale after a change until it is confirmed', async () => {
    const { session, id, note } = await after({ 'shop/src/cart.ts': total.replace('round', 'floor') });
    expect((await note()).staleReasons).toEqual(['shop/src/cart.ts#total has changed']);
    await session.call('store_memory', { action: 'confirm', id });
    expect((await note()).stale).toBe(false);
  });

  test('follows code that moved and changed, and says both', async () => {
    const { note } = await after({ 'shop/src/cart.ts': null, 'shop/src/sums.ts': total.replace('round', 'floor') });
    expect((await note()).staleReasons).toEqual(['shop/src/sums.ts#total (was shop/src/cart.ts#total) has changed']);
  });

  test('does not jump to a namesake', async () => {
    const { note } = await after({
      'shop/src/cart.ts': '',
      'shop/src/time.ts': 'export const total = (d: Date) => d.getTime();',
    });
    expect((await note()).staleReasons).toEqual(['shop/src/cart.ts#total no longer exists']);
  });

  test('does not jump to a copy that was already there', async () => {
    const { note } = await after({ 'shop/src/cart.ts': '' }, 'src/cart.ts#total', {
      ...shop,
      'shop/src/copy.ts': total,
    });
    expect((await note()).anchors[0].state).toBe('gone');
  });

  test('sees a change of indentation in Python', async () => {
    const code = 'def total(xs):\n    for x in xs:\n        add(x)\n    done()\n';
    const { note } = await after({ 'app/a.py': code.replace('    done', '        done') }, 'total', {
      'app/a.py': code,
    });
    expect((await note()).stale).toBe(true);
  });
});

test('a file anchor follows a rename, and a folder anchor notices only removal', async () => {
  const moved = await after({ 'shop/src/cart.ts': null, 'shop/src/basket.ts': total }, 'src/cart.ts');
  expect(await moved.note()).toMatchObject({ stale: false, anchors: [{ target: 'shop/src/basket.ts' }] });
  const folder = await after({ 'shop/src/cart.ts': '' }, 'shop/src');
  expect((await folder.note()).stale).toBe(false);
  await folder.session.write({ 'shop/src': null });
  expect((await folder.note()).staleReasons).toEqual(['shop/src no longer exists']);
});

test('a contract anchor is stale when its handler changes', async () => {
  const api = (body: string) =>
    `import express from 'express';\nconst app = express();\nfunction show(req, res) { ${body} }\napp.get('/boats/:id', show);\n`;
  const { note } = await after({ 'api/app.ts': api('res.send(2)') }, 'http::GET::/boats/{id}', {
    'api/app.ts': api('res.send(1)'),
  });
  expect((await note()).staleReasons).toEqual(['http::GET::/boats/{id} has changed']);
});

test('an anchor in a repository that is closed is unknown, not stale', async () => {
  const session = await open({ ...shop, 'web/a.ts': 'export const a = 1;' }, { git: true });
  await session.call('store_memory', { text: 'The page repeats this sum.', anchors: ['total'], repo: 'web' });
  await session.reopen({ roots: [session.roots[1]] });
  expect((await session.call('query_memories')).data.memories).toMatchObject([
    { stale: false, anchors: [{ state: 'unknown' }] },
  ]);
});

test('an unclear anchor stores nothing and offers candidates', async () => {
  const { call } = await open(shop);
  await expect(call('store_memory', { text: 'Rounds once.', anchors: ['totl'] })).rejects.toThrow(
    'shop/src/cart.ts#total',
  );
  expect((await call('query_memories')).data.memories).toEqual([]);
});
