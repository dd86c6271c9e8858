import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { program, sandbox } from '../support/clew-process';
import { dialects } from './dialects';

/** Programs, separated as in PATH. `.ci/run` gives Node 20, 22 and 24. */
const nodes = process.env.CLEW_NODES?.split(path.delimiter) ?? [process.execPath];
/** Enough text for V8 to optimise each grammar, which is when it has aborted processes. */
const [filesOfEach, repeats] = [4, 20];

const files = Object.fromEntries(
  dialects.flatMap(([name, extension, sample]) =>
    Array.from({ length: filesOfEach }, (_, i) => [
      `shop/${name}${i}/file${extension}`,
      sample.repeat(i === 0 ? 1 : repeats),
    ]),
  ),
);
const clew = sandbox(files);
afterAll(() => clew.close());

function exportUnder(node: string, home: string) {
  const env = { ...clew.env, CLEW_HOME: clew.at(home) };
  const run = (...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(node, [program, ...args], {
      cwd: clew.at('shop'),
      env,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    expect({ status, stderr }, node).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
  return { exported: run('export'), status: JSON.parse(run('status', '--json')) };
}

test('every grammar runs under each Node, and gives the same graph', () => {
  // A lone Node is compared with a second run of itself, from an empty cache.
  const [first, ...others] = (nodes.length > 1 ? nodes : [...nodes, ...nodes]).map((node, i) => {
    const { exported, status } = exportUnder(node, `home${i}`);
    expect(status, node).toMatchObject({ files: Object.keys(files).length, skipped: 0 });
    expect(status.edges, node).toBeGreaterThan(1000);
    return { node, exported };
  });
  expect(others.filter(({ exported }) => exported !== first.exported).map(({ node }) => node)).toEqual([]);
}, 900_000);
