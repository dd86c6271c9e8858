// The files in format-1 were written by the first release. Never change them: every later release must read them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { git } from '../support/folders';
import { sessions } from './support';

const open = sessions();
const fixtures = path.join(import.meta.dirname, 'format-1');

test('memories of format 1 open, are fresh, and still follow their code', async () => {
  const { call, write, engine, roots } = await open({ 'shop/README': '' }, { git: true });
  git(roots[0], 'remote', 'add', 'origin', 'https://example.com/team/shop');
  fs.cpSync(path.join(fixtures, 'shop'), roots[0], { recursive: true });
  fs.cpSync(path.join(fixtures, 'data'), engine.dataFolder, { recursive: true });
  const read = async () => {
    const { memories, problems } = (await call('query_memories')).data;
    expect(problems).toEqual([]);
    return memories.map(
      ({ scope, kind, text, anchors: [{ target, state }] }) => `${scope} ${kind}: ${text} ${target} ${state}`,
    );
  };
  expect(await read()).toEqual([
    'team gotcha: Totals round once, at the end. shop/src/cart.ts#total fresh',
    'personal convention: Keep the cart free of I/O. shop/src/cart.ts fresh',
    'team decision: Written in an editor. shop/src/cart.ts#total fresh',
  ]);

  const code = fs.readFileSync(path.join(fixtures, 'shop/src/cart.ts'), 'utf8');
  await write({ 'shop/src/cart.ts': code.replace('total', 'gross').replace('round', 'floor') });
  expect(await read()).toContain('team gotcha: Totals round once, at the end. shop/src/cart.ts#gross changed');
});
