// Runs Python projects' own tests under a tracer. Of the calls that really ran, which does Clew prove, list or miss?
// Usage: node test/bench/executed-calls.mjs [--python PROGRAM] [--traces FOLDER] [--misses] PROJECT ...
// docs/accuracy.md gives the method. With `--traces`, a project's trace is kept there and used again.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { run } from './accuracy/lib/run.mjs';

const { values: options, positionals: projects } = parseArgs({
  allowPositionals: true,
  options: { python: { type: 'string', default: 'python3' }, traces: { type: 'string' }, misses: { type: 'boolean' } },
});
const program = path.join(import.meta.dirname, '../../dist/clew.js');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-executed-'));
const clew = (root, ...args) =>
  run(process.execPath, [program, ...args, '--root', root], { env: { ...process.env, CLEW_HOME: scratch } });

function traceOf(root) {
  const file = path.resolve(options.traces ?? scratch, `${path.basename(root)}.json`);
  if (!fs.existsSync(file)) {
    const paths = [path.join(root, 'src'), root, path.join(import.meta.dirname, 'executed-calls')];
    // Nothing else is inherited, so that no proxy or credential reaches the tests.
    const env = { PATH: process.env.PATH, HOME: scratch, CLEW_TRACE: file, PYTHONDONTWRITEBYTECODE: '1' };
    // A rewritten assertion loses the positions of its calls.
    const flags = ['-p', 'trace_calls', '-p', 'no:cacheprovider', '--assert=plain', '-q', '--tb=line'];
    spawnSync(options.python, ['-m', 'pytest', ...flags, 'tests'], {
      cwd: root,
      env: { ...env, PYTHONPATH: paths.join(path.delimiter) },
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
  if (!fs.existsSync(file)) throw new Error(`The tests of ${root} did not start. Is pytest installed?`);
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

const qualifiedName = (id) => id.replace(/~\d+$/, '');

/** Judges one function that ran at one site. */
function judgeOf(root) {
  const records = clew(root, 'export').trim().split('\n').map(JSON.parse);
  const symbols = records.filter(({ type }) => type === 'symbol');
  const edges = records.filter(({ type }) => type === 'edge');
  const symbolAt = new Map(symbols.filter(isCallable).map((symbol) => [`${symbol.path}:${symbol.line}`, symbol]));
  const reached = new Map();
  for (const { kind, site, name, to } of edges) {
    const key = `${site.path}:${site.line}:${name}`;
    if (kind === 'calls' || kind === 'instantiates') reached.set(key, [...(reached.get(key) ?? []), qualifiedName(to)]);
  }
  const inherits = (type, base) =>
    type === base ||
    edges.some(
      ({ kind, from, to }) =>
        kind === 'extends' && qualifiedName(from) === type && to !== from && inherits(qualifiedName(to), base),
    );
  const listed = new Map();
  /** How `clew callers` lists a site, with what it derives only when asked. */
  const listing = (site, id) => {
    if (!listed.has(id)) listed.set(id, JSON.parse(clew(root, 'callers', id, '--json')).callers);
    const here = listed.get(id).filter((one) => one.path === site.path && one.line === site.line);
    if (here.some(({ confidence }) => confidence === 'possible')) return 'possible';
    return here.some(({ via }) => via === 'dispatch') ? 'proved' : undefined;
  };
  const names = new Set(symbols.map(({ name }) => name));

  return (site, [file, line, ran]) => {
    const symbol = symbolAt.get(`${file}:${line}`);
    if (!symbol) return 'missed';
    const id = qualifiedName(symbol.id);
    const targets = reached.get(`${site.path}:${site.line}:${site.name}`) ?? [];
    const holder = /\.__(init|new)__$/.test(id) && id.slice(0, id.lastIndexOf('.'));
    if (targets.some((to) => to === id || (holder && inherits(to, holder)))) return 'proved';
    const verdict = names.has(site.name) ? listing(site, symbol.id) : undefined;
    return (
      verdict ??
      (ran
        .split('.')
        .slice(holder ? -2 : -1)
        .includes(site.name)
        ? 'missed'
        : 'value')
    );
  };
}

const isCallable = ({ kind }) => ['function', 'method', 'constructor', 'class'].includes(kind);
/** A site counts by the worst outcome among the functions that it ran. */
const outcomes = ['proved', 'possible', 'value', 'missed'];

function measure(root) {
  const { sites, leftOut } = traceOf(root);
  const judge = judgeOf(root);
  const counts = outcomes.map(() => 0);
  for (const site of sites) {
    let [worst, ran] = [0, ''];
    for (const target of site.targets) {
      const verdict = outcomes.indexOf(judge(site, target));
      if (verdict > worst) [worst, ran] = [verdict, target[2]];
      if (worst > outcomes.indexOf('possible')) break;
    }
    counts[worst]++;
    if (options.misses && worst > 0)
      console.error(`${outcomes[worst]}\t${site.path}:${site.line}\t${site.name}\t${ran}`);
  }
  console.error(`${path.basename(root)}: lines left out: ${JSON.stringify(leftOut)}`);
  const [proved, possible, values, missed] = counts;
  const share = (count) => `${count.toLocaleString('en')} (${((100 * count) / sites.length).toFixed(1)}%)`;
  return [
    path.basename(root),
    sites.length.toLocaleString('en'),
    ...[proved, possible, values + missed].map(share),
    values,
  ];
}

try {
  console.log('| Project | Call sites | Proved | Possible | Missed | Of those, calls of a value |');
  console.log('| --- | --: | --: | --: | --: | --: |');
  for (const project of projects) console.log(`| ${measure(fs.realpathSync(project)).join(' | ')} |`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
