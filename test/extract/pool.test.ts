import path from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { ParserPool, type PoolOptions } from '../../server/src/extract/pool';

let pool: ParserPool;
afterEach(() => pool.close());

function open(options: PoolOptions = {}) {
  pool = new ParserPool({ size: 2, workerPath: path.join(__dirname, 'faulty-worker.cjs'), ...options });
}

/** For each file, the id of the process that parsed it, or why it was skipped. */
async function parse(files: string[]) {
  const results = new Array(files.length);
  await pool.parseAll(
    files.map((file) => ({ file, maxBytes: 1 })),
    (i, result) => {
      expect(results[i]).toBeUndefined();
      if ('packed' in result) expect(result.hash).toBe(files[i]);
      results[i] = 'packed' in result ? Number(Buffer.from(result.packed).toString()) : result.skipped;
    },
  );
  return results;
}

const parsed = expect.any(Number);
const many = Array.from({ length: 300 }, (_, i) => `file${i}`);

test('many files are shared among the workers, which end with the pool', async () => {
  open();
  const workers = new Set(await parse(many));
  expect([...workers]).toEqual([parsed, parsed]);
  await pool.close();
  for (const pid of workers) expect(() => process.kill(pid, 0)).toThrow();
});

test('one worker stays warm between edits', async () => {
  open({ keepWarmMs: 60_000, keepsGrammars: true });
  expect(await parse(['a'])).toEqual(await parse(['b']));
});

test('a file that kills every worker is skipped, and its neighbours are not', async () => {
  open();
  expect(await parse(['a', 'crash', 'b', 'trap', 'c'])).toEqual([
    parsed,
    expect.stringContaining('the parser crashed'),
    parsed,
    expect.stringContaining('unreachable'),
    parsed,
  ]);
});

test('after a crash the optimising compiler is turned off', async () => {
  open();
  expect(await parse(['a', 'crash-when-optimising', 'b'])).toEqual([parsed, parsed, parsed]);
});

test('a file that hangs a worker is skipped', async () => {
  open({ hangMs: 400 });
  expect(await parse(['a', 'hang', 'b'])).toEqual([parsed, 'too slow: no result in 1.6 s', parsed]);
});

test('a worker that cannot start is an error that names the cause', async () => {
  open({ workerPath: path.join(__dirname, 'missing.cjs') });
  await expect(parse(['a'])).rejects.toThrow(/does not start .*Cannot find module/);
});

test('closing ends the work in hand', async () => {
  open();
  const work = expect(parse(['hang'])).rejects.toThrow('closed');
  await pool.close();
  await work;
});
