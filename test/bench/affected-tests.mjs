// Breaks seeded random functions of a project one at a time, and checks that `change_impact` lists a test that fails.
// Usage, after a build:
//   node test/bench/affected-tests.mjs FOLDER --suite pytest|go|mocha --cache FILE [--under src] [--seed 1] [--breaks 50]
//     [--clew path/to/clew.js] [--no-score]
// A break makes a function fail on entry. The tests that each one fails are kept in the cache file, so scoring another
// build runs no suite. Tests that fail without a break are left out. A test with parameters or subtests counts once.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { suites } from './affected-tests/suites.mjs';
import { seeded } from './seeded.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    suite: { type: 'string' },
    cache: { type: 'string' },
    under: { type: 'string', default: '' },
    seed: { type: 'string', default: '1' },
    breaks: { type: 'string', default: '50' },
    clew: { type: 'string', default: path.join(import.meta.dirname, '../../dist/clew.js') },
    'no-score': { type: 'boolean' },
  },
});
const suite = suites[values.suite];
if (!suite || !values.cache || positionals.length !== 1)
  throw new Error('Give a git repository, --suite pytest, go or mocha, and --cache.');
const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-affected-')));
const root = path.join(folder, path.basename(path.resolve(positionals[0])));
const git = (...args) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();

async function whileBroken({ file, line }, action) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const lines = text.split('\n');
  lines.splice(line - 1, 0, /^\s*/.exec(lines[line - 1])[0] + suite.failure);
  fs.writeFileSync(path.join(root, file), lines.join('\n'));
  try {
    return await action();
  } finally {
    fs.writeFileSync(path.join(root, file), text);
  }
}

/** The tests that pass at the start, and the breaks, each with those that it fails. A test is `path::name`. */
async function runSuites(files) {
  const cache = fs.existsSync(values.cache) ? JSON.parse(fs.readFileSync(values.cache, 'utf8')) : {};
  const known = (cache[git('rev-parse', 'HEAD')] ??= { tests: suite.passing(root, files), failing: {} });
  if (known.tests.length === 0) throw new Error('No test passes before any change.');
  const sources = files.filter((file) => file.startsWith(values.under) && suite.isSource(file));
  const breaks = seeded(values.seed).shuffled(suite.functionsIn(root, sources)).slice(0, Number(values.breaks));
  for (const one of breaks) {
    one.failing = known.failing[`${one.file}:${one.line}`] ??= await whileBroken(one, () => {
      const passing = new Set(suite.passing(root, files));
      return known.tests.filter((test) => !passing.has(test));
    });
    fs.writeFileSync(values.cache, JSON.stringify(cache));
  }
  return { tests: known.tests, breaks };
}

async function impact({ url, token }) {
  const response = await fetch(new URL('/v1/tools/change_impact', url), {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', connection: 'close' },
    body: '{}',
  });
  const { data, error } = await response.json();
  if (!data?.changes.length) throw new Error(`The break was not seen: ${JSON.stringify(error ?? data)}`);
  return data;
}

/** Whether the command for a listed file runs a test. */
function runs({ path: file, cases, wholeFile }, test) {
  // A second line tells apart the tests of a file that share a title.
  const [id] = test.split('\n');
  return wholeFile ? id.startsWith(`${file}::`) : cases.some((name) => id === `${file}::${name}`);
}

/** The chance that `count` of all tests, drawn at random, include a failing one. */
function chance(count, failing, all) {
  let none = 1;
  for (let i = 0; i < count; i++) none *= Math.max(all - failing - i, 0) / (all - i);
  return 1 - none;
}

const percent = (share) => Math.round(share * 1000) / 10;
const mean = (numbers) => numbers.reduce((sum, one) => sum + Number(one), 0) / numbers.length;

async function score(address, { tests, breaks }) {
  const rows = [];
  const calledUntested = { caught: 0, uncaught: 0 };
  for (const one of breaks) {
    const { tests: listed, untested } = await whileBroken(one, () => impact(address));
    if (untested.some(({ possible }) => !possible)) calledUntested[one.failing.length > 0 ? 'caught' : 'uncaught']++;
    if (one.failing.length === 0) continue;
    const among = (some, files = listed) => some.filter((test) => files.some((file) => runs(file, test))).length;
    const [found, run, { length: failing }] = [among(one.failing), among(tests), one.failing];
    rows.push({ found, run, failing, first: among(one.failing, listed.slice(0, 1)) });
    console.error(found > 0 ? 'hit ' : 'MISS', `${one.file}:${one.line} ${found} of ${failing} failing, ${run} listed`);
  }
  const shares = rows.map(({ run }) => run / tests.length).sort((a, b) => a - b);
  return {
    tests: tests.length,
    breaks: breaks.length,
    caught: rows.length,
    listedAFailingTest: rows.filter(({ found }) => found > 0).length,
    expectedByChance: Math.round(rows.length * mean(rows.map((row) => chance(row.run, row.failing, tests.length)))),
    inTheFirstFile: rows.filter(({ first }) => first > 0).length,
    meanPercentOfFailingListed: percent(mean(rows.map(({ found, failing }) => found / failing))),
    meanPercentOfSuiteListed: percent(mean(shares)),
    medianPercentOfSuiteListed: percent(shares[shares.length >> 1]),
    meanPercentOfSuiteFailing: percent(mean(rows.map(({ failing }) => failing / tests.length))),
    calledUntested,
  };
}

let server;
try {
  execFileSync('git', ['clone', '-q', '--shared', path.resolve(positionals[0]), root]);
  fs.symlinkSync(path.resolve(positionals[0], 'node_modules'), path.join(folder, 'node_modules'));
  const results = await runSuites(git('ls-files').split('\n'));
  if (!values['no-score']) {
    server = spawn(process.execPath, [values.clew, 'serve', '--json'], {
      cwd: root,
      env: { ...process.env, CLEW_HOME: path.join(folder, 'home') },
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    console.log(JSON.stringify(await score(JSON.parse(await once(server.stdout, 'data')), results)));
  }
} finally {
  if (server?.kill()) await once(server, 'exit');
  fs.rmSync(folder, { recursive: true, force: true });
}
