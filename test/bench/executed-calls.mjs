// Runs Python projects' own tests under a tracer. Of the calls that really ran, which does Clew prove, list or miss?
// Usage: node test/bench/executed-calls.mjs [--python PROGRAM] [--traces FOLDER] [--misses] PROJECT ...
// docs/accuracy.md gives the method. With `--traces`, a project's trace is kept there and used again.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { run } from './accuracy/lib/run.mjs';

const { values: options, positionals: projects } = parseArgs({
  allowPositionals: true,
  options: { python: { type: 'string', default: 'python3' }, traces: { type: 'string' }, misses: { type: 'boolean' } },
});
const program = path.join(import.meta.dirname, '../../dist/clew.js');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-executed-'));
const env = { ...process.env, CLEW_HOME: scratch };
const clew = (root, ...args) => run(process.execPath, [program, ...args, '--root', root], { env });

function traceOf(root) {
  const file = path.resolve(options.traces ?? scratch, `${path.basename(root)}.json`);
  if (!fs.existsSync(file)) {
    const paths = [path.join(root, 'src'), root, path.join(import.meta.dirname, 'executed-calls')];
    // Nothing else is inherited, so that no proxy or credential reaches the tests.
    const bare = { PATH: process.env.PATH, HOME: scratch, CLEW_TRACE: file, PYTHONDONTWRITEBYTECODE: '1' };
    // A rewritten assertion loses the positions of its calls.
    const flags = ['-p', 'trace_calls', '-p', 'no:cacheprovider', '--assert=plain', '-q', '--tb=line'];
    spawnSync(options.python, ['-m', 'pytest', ...flags, 'tests'], {
      cwd: root,
      env: { ...bare, PYTHONPATH: paths.join(path.delimiter) },
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
  if (!fs.existsSync(file)) throw new Error(`The tests of ${root} did not start. Is pytest installed?`);
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

/** Without the ordinal that tells namesakes apart, since a conditional may define a function twice. */
const plainId = (id) => id.replace(/~\d+$/, '');
const isCallable = ({ kind }) => ['function', 'method', 'constructor'].includes(kind);
/** A site counts by the worst outcome among the functions that it ran. */
const outcomes = ['proved', 'by name', 'as a value', 'missed'];

/** Judges one function that ran at one site. */
function judgeOf(root, callersOf) {
  const records = clew(root, 'export').trim().split('\n').map(JSON.parse);
  const functions = records.filter((record) => record.type === 'symbol' && isCallable(record));
  const functionAt = new Map(functions.map((one) => [`${one.path}:${one.line}`, one]));
  const [reached, bases] = [new Map(), new Map()];
  const add = (map, key, id) => map.set(key, [...(map.get(key) ?? []), plainId(id)]);
  for (const { kind, site, name, from, to } of records.filter(({ type }) => type === 'edge')) {
    if (kind === 'calls' || kind === 'instantiates') add(reached, `${site.path}:${site.line}:${name}`, to);
    else if (kind === 'extends' && plainId(from) !== plainId(to)) add(bases, plainId(from), to);
  }
  const inherits = (type, base) => type === base || (bases.get(type) ?? []).some((one) => inherits(one, base));
  const listed = new Map();

  return async (site, [file, line]) => {
    const { id } = functionAt.get(`${file}:${line}`) ?? {};
    if (!id) return 'missed';
    const targets = reached.get(`${site.path}:${site.line}:${site.name}`) ?? [];
    const made = /\.__(init|new)__$/.test(id) && id.slice(0, id.lastIndexOf('.'));
    if (targets.some((to) => to === plainId(id) || (made && inherits(to, made)))) return 'proved';
    // The rest is derived only when the callers are asked for.
    if (!listed.has(id)) listed.set(id, await callersOf(id));
    const here = listed.get(id).filter((one) => one.path === site.path && one.line === site.line);
    if (here.some(({ via }) => via === 'dispatch')) return 'proved';
    const possible = here.find(({ confidence }) => confidence === 'possible');
    return !possible ? 'missed' : possible.asValue ? 'as a value' : 'by name';
  };
}

async function countOutcomes(sites, judge) {
  const counts = outcomes.map(() => 0);
  for (const site of sites) {
    let [worst, ran] = [0, ''];
    for (const target of site.targets) {
      const verdict = outcomes.indexOf(await judge(site, target));
      if (verdict > worst) [worst, ran] = [verdict, target[2]];
    }
    counts[worst]++;
    if (options.misses && worst > 0) console.error([outcomes[worst], `${site.path}:${site.line}`, site.name, ran].join('\t'));
  }
  return counts;
}

async function measure(root) {
  const { sites, leftOut } = traceOf(root);
  console.error(`${path.basename(root)}: lines left out: ${JSON.stringify(leftOut)}`);
  const client = new Client({ name: 'bench', version: '1' });
  const args = [program, 'mcp', '--structured', '--root', root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  try {
    const callersOf = async (symbol) => {
      const { content, structuredContent } = await client.callTool({ name: 'get_callers', arguments: { symbol } });
      if (!structuredContent?.symbol) throw new Error(`${symbol}: ${content[0].text}`);
      return structuredContent.callers;
    };
    const counts = await countOutcomes(sites, judgeOf(root, callersOf));
    const share = (count) => `${count.toLocaleString('en')} (${((100 * count) / sites.length).toFixed(1)}%)`;
    return [path.basename(root), sites.length.toLocaleString('en'), ...counts.map(share)];
  } finally {
    await client.close();
  }
}

try {
  console.log('| Project | Call sites | Proved | Possible by name | Possible as a value | Missed |');
  console.log('| --- | --: | --: | --: | --: | --: |');
  for (const project of projects) console.log(`| ${(await measure(fs.realpathSync(project))).join(' | ')} |`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
