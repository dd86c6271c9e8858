// Applies seeded random renames to a copy of a project, one on top of the other, and checks the project after each batch.
// Usage, after a build:
//   node test/bench/rename.mjs FOLDER --ending .go --check 'go vet ./...' [--under src] [--seed 1] [--renames 100]
//     [--batch 25] [--clew path/to/clew.js]
// The check, a compiler or the project's tests, must pass at the start. When it fails, bisection finds the rename to
// blame, which is taken back, and those after it are tried again. It exits with 1 if one broke the check or crashed.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { seeded } from './seeded.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ending: { type: 'string' },
    check: { type: 'string' },
    under: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    renames: { type: 'string', default: '100' },
    batch: { type: 'string', default: '25' },
    clew: { type: 'string', default: path.join(import.meta.dirname, '../../dist/clew.js') },
  },
});
const { ending, check, under, clew } = values;
if (!ending || !check || positionals.length !== 1) throw new Error('Give a folder, --ending and --check.');
const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-rename-')));
const root = path.join(folder, path.basename(path.resolve(positionals[0])));
const options = {
  cwd: root,
  // Python judges its cached bytecode by a file's size and second, which two quick rewrites can share.
  env: { ...process.env, CLEW_HOME: path.join(folder, 'home'), PYTHONDONTWRITEBYTECODE: '1' },
  encoding: 'utf8',
  maxBuffer: 2 ** 30,
};

const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], options).trim();

function commit() {
  git('add', '-A');
  git('commit', '-qm', 'Step', '--allow-empty');
  return git('rev-parse', 'HEAD');
}

/** The end of the output if the check fails at this commit. */
function failureAt(revision) {
  git('reset', '-q', '--hard', revision);
  const { status, stdout, stderr } = spawnSync(check, { ...options, shell: true, timeout: 300_000 });
  return status === 0 ? undefined : `${stdout}${stderr}`.trim().split('\n').slice(-12).join('\n');
}

async function rename({ url, token }, task, renamed) {
  // A type or a Java file may have been renamed before its member.
  const current = (name) => renamed.find((one) => one.path === task.path && one.name === name)?.to ?? name;
  const file = task.path.replace(/\w+(?=\.java$)/, current);
  const response = await fetch(new URL('/v1/tools/rename_symbol', url), {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', connection: 'close' },
    body: JSON.stringify({
      symbol: `${task.repo}/${file}#${task.steps.map(current).join('.')}`,
      to: task.to,
      apply: true,
    }),
  });
  const { data: { outcome = 'crashed', refusal, unproved } = {}, error } = await response.json();
  const detail = refusal ? `${refusal.path}:${refusal.line}: ${refusal.reason} ${unproved?.[0].text ?? ''}` : error;
  if (outcome !== 'applied' && outcome !== 'unknown') console.error(outcome, task.id, detail ?? '');
  return { ...task, outcome, revision: commit() };
}

let server;
try {
  fs.cpSync(positionals[0], root, { recursive: true, verbatimSymlinks: true });
  git('init', '-q');
  let good = commit();
  const failed = failureAt(good);
  if (failed !== undefined) throw new Error(`The check fails before any change:\n${failed}`);
  const symbols = execFileSync(process.execPath, [clew, 'export'], options)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter((row) => row.type === 'symbol' && row.path.endsWith(ending) && row.path.startsWith(under))
    // The language fixes the names of constructors and of Python's special members.
    .filter((row) => !/^(?:module|namespace|constructor)$/.test(row.kind) && /^(?!__\w+__$)\w+$/.test(row.name))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const queue = seeded(values.seed)
    .shuffled(symbols)
    .map((row, i) => ({ ...row, steps: row.id.replace(/^.*#|~\d+$/g, '').split('.'), to: `${row.name}R${i}` }));
  server = spawn(process.execPath, [clew, 'serve', '--json'], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
  const address = JSON.parse(await once(server.stdout, 'data'));
  const done = [];
  while (done.length < Number(values.renames) && queue.length > 0) {
    const batch = [];
    const size = Math.min(Number(values.batch), Number(values.renames) - done.length);
    while (batch.length < size && queue.length > 0) {
      const renamed = [...done, ...batch].filter(({ outcome }) => outcome === 'applied');
      const result = await rename(address, queue.shift(), renamed);
      // It has been renamed already, as an override of another.
      if (result.outcome !== 'unknown') batch.push(result);
    }
    let [low, high, output] = [0, batch.length - 1, failureAt(batch.at(-1)?.revision ?? good)];
    while (output !== undefined && low < high) {
      const middle = (low + high) >> 1;
      const found = failureAt(batch[middle].revision);
      if (found === undefined) low = middle + 1;
      else [high, output] = [middle, found];
    }
    if (output !== undefined) {
      console.error(`broken ${batch[high].id}\n${output.replace(/^/gm, '    ')}`);
      queue.unshift(...batch.splice(high + 1));
      batch[high] = { ...batch[high], outcome: 'broken', revision: batch[high - 1]?.revision ?? good };
    }
    good = batch.at(-1)?.revision ?? good;
    git('reset', '-q', '--hard', good);
    done.push(...batch);
  }
  const count = (wanted) => done.filter(({ outcome }) => outcome === wanted).length;
  const tally = { passed: count('applied'), refused: count('refused'), broken: count('broken') };
  console.log(JSON.stringify({ ...tally, crashed: done.length - tally.passed - tally.refused - tally.broken }));
  if (tally.passed + tally.refused < done.length) process.exitCode = 1;
} finally {
  if (server?.kill()) await once(server, 'exit');
  fs.rmSync(folder, { recursive: true, force: true });
}
