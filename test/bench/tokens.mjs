// Counts the tokens that an agent reads to answer questions on Theia. docs/context.md gives the method.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { clewOn } from './timing/clew.mjs';
import { expectIn, percentile, printTable } from './timing/measure.mjs';
import { scratchFolder } from './timing/sources.mjs';

const questionsOfEachKind = 25;
const outlinedFiles = 200;
const contextLines = 10;

const root = path.resolve(process.argv[2] ?? '');
if (!fs.existsSync(path.join(root, 'packages/core'))) throw new Error("Give the folder that holds Theia's packages.");
const home = scratchFolder();
const output = (program, args) =>
  execFileSync(program, args, {
    cwd: root,
    env: { ...process.env, CLEW_HOME: home },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
const ripgrep = (...args) => output('rg', ['--type', 'ts', '--heading', '--line-number', '--sort=path', ...args, '.']);
const tokensOf = (text) => countTokens(text, { disallowedSpecial: new Set() });
const tokensInFiles = (files) =>
  files.reduce((sum, file) => sum + tokensOf(fs.readFileSync(path.join(root, file), 'utf8')), 0);
const median = (values) => percentile(values, 0.5);

/** The same few on every run, in an order that favours none. */
function sample(items, count, keyOf) {
  const hashed = items.map((item) => ({ item, hash: createHash('sha1').update(keyOf(item)).digest('hex') }));
  return hashed
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .slice(0, count)
    .map(({ item }) => item);
}

const exported = output(process.execPath, [
  path.join(import.meta.dirname, '../../dist/clew.js'),
  'export',
  '--root',
  root,
]);
const records = exported
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const symbols = new Map(records.filter(({ type }) => type === 'symbol').map((symbol) => [symbol.id, symbol]));
// Questions arise where code calls something in another file.
const calls = records.filter(
  ({ kind, via, site, target }) => kind === 'calls' && !via && target && site.path !== target.path,
);
const called = [...new Set(calls.map(({ to }) => to))]
  .map((id) => symbols.get(id))
  .filter((one) => /^\w+$/.test(one?.name ?? '.'));
const asked = sample(called, 2 * questionsOfEachKind, ({ id }) => id.slice(id.indexOf('/')));

await clewOn(root, home).whileWarm(async (ask) => {
  const costs = [];
  for (const [i, { id, name, path: file, line }] of asked.entries()) {
    const isDefinition = i < questionsOfEachKind;
    const answer = await (isDefinition
      ? ask('get_symbol_source', { symbols: [id] })
      : ask('get_callers', { symbol: id }));
    expectIn(answer.output, isDefinition ? `\n${line}\t` : name);
    // An agent may know only the name, so Clew is charged for finding the id too.
    const byName = await ask('get_callers', { symbol: name });
    const finding = /names \d+ symbols/.test(byName.output) ? tokensOf(byName.output) : 0;
    const pattern = ['--word-regexp', name];
    const files = isDefinition
      ? [file]
      : ripgrep('--files-with-matches', ...pattern)
          .split('\n')
          .filter(Boolean);
    costs.push({
      kind: isDefinition ? 'definition' : 'callers',
      clew: finding + tokensOf(answer.output),
      whole: tokensOf(ripgrep(...pattern)) + tokensInFiles(files),
      context: tokensOf(ripgrep('--context', String(contextLines), ...pattern)),
    });
  }
  const row = (title, some) => {
    const [clew, whole, context] = ['clew', 'whole', 'context'].map((way) => median(some.map((cost) => cost[way])));
    return [
      `${title} (${some.length})`,
      clew,
      `${whole} (${(whole / clew).toFixed(1)}×)`,
      `${context} (${(context / clew).toFixed(1)}×)`,
    ];
  };
  printTable(
    ['Median tokens', 'Clew', 'ripgrep, whole files', 'ripgrep, context lines'],
    ...['definition', 'callers'].map((kind) =>
      row(
        kind,
        costs.filter((cost) => cost.kind === kind),
      ),
    ),
    row('all', costs),
  );

  const files = records.filter(({ type, status }) => type === 'file' && status === 'indexed');
  const shares = [];
  for (const { repo, path: file } of sample(files, outlinedFiles, (one) => one.path)) {
    const outline = await ask('get_symbol_source', { path: `${repo}/${file}`, compress_bodies: true, budget: 200_000 });
    shares.push(tokensOf(outline.output) / tokensInFiles([file]));
  }
  const percent = (share) => `${(100 * percentile(shares, share)).toFixed(0)}%`;
  console.log(`compress_bodies leaves ${percent(0.5)} of the median file, and ${percent(0.9)} at the 90th percentile.`);
});
