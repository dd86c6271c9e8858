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
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  };
  return { exported: run('export'), status: JSON.parse(run('status', '--json')) };
}

let first: string | undefined;

test.each(nodes.map((node, i) => [spawnSync(node, ['-v'], { encoding: 'utf8' }).stdout?.trim(), node, i]))(
  'every grammar runs under Node %s, and gives the same graph',
  (_, node, i) => {
    const { exported, status } = exportUnder(node, `home${i}`);
    expect(status).toMatchObject({ files: Object.keys(files).length, skipped: 0 });
    expect(status.edges).toBeGreaterThan(1000);
    expect(exported === (first ??= exported)).toBe(true);
  },
  300_000,
);
