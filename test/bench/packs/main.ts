import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Engine } from '../../../server/src/engine/engine';
import { ParserPool } from '../../../server/src/extract/pool';
import { isCall } from '../../../server/src/graph/model';
import { writeCatalogue } from '../../../server/src/packs/catalogue';
import { packsIn } from '../../../server/src/packs/local-source';
import { buildPack } from '../../../server/src/tools/packs/build-pack';
import { runTool } from '../../../server/src/tools/run-tool';
import { groupBy } from '../../../server/src/protocol/group-by';
import { seeded } from '../seeded.mjs';
import { machine, measure, medianOf, percentile, printTable, ratio, size, time } from '../timing/measure.mjs';
import { git } from '../timing/sources.mjs';

const sampledRepositories = 20;
const symbolsOfEach = 10;

const [step, given] = process.argv.slice(2);
const { corpus, work, seed, dist, clone } = JSON.parse(given);
const names = fs.readdirSync(corpus).sort();
const packs = path.join(work, 'packs');
const expectedFile = path.join(work, `expected-${seed}.json`);
const { shuffled } = seeded(seed);

const clew = (home: string, ...args: string[]) =>
  measure(process.execPath, [path.join(dist, 'clew.js'), ...args], { CLEW_HOME: home });
const rootsOf = (repos: string[]) => repos.map((name) => path.join(corpus, name));
const repoOf = (id: string) => id.slice(0, id.indexOf('/'));

async function timed<Result>(task: () => Promise<Result>) {
  const start = performance.now();
  return { result: await task(), ms: performance.now() - start };
}

/** Each proved call as `repo/path:line confidence`. */
async function callersOf(engine: Engine, symbol: string) {
  const { data } = (await runTool(engine, 'get_callers', { symbol })) as any;
  const sites = data.callers.flatMap(({ repo, path, line, confidence }) =>
    confidence === 'possible' ? [] : `${repo}/${path}:${line} ${confidence}`,
  );
  return { sites: [...new Set<string>(sites)].sort(), gaps: data.packGaps ?? [] };
}

/** An engine with no checkout, and a folder of packs tracked. */
async function asker(folder = packs) {
  const [root, home] = [path.join(work, 'askers', path.basename(folder)), path.join(work, 'home')];
  fs.mkdirSync(root, { recursive: true });
  const engine = await Engine.open({ roots: [root], home, tracked: true, watch: true });
  await runTool(engine, 'track_repository', { path: folder });
  return { engine, root, home };
}

async function pack() {
  fs.mkdirSync(packs, { recursive: true });
  const pool = new ParserPool({ keepWarmMs: 60_000, keepsGrammars: true });
  const parser = {
    parseAll: pool.parseAll.bind(pool),
    parseNow: pool.parseNow.bind(pool),
    close: async () => undefined,
  };
  for (const name of names) {
    const file = path.join(packs, `${name}.clewpack`);
    if (!fs.existsSync(file)) fs.writeFileSync(file, (await buildPack(path.join(corpus, name), { parser })).bytes);
  }
  await pool.close();
  const { result, ms } = await timed(() => writeCatalogue(packs, packsIn(packs), path.basename));
  const sum = (field: string) => result.catalogue.packs.reduce((total, one) => total + one[field], 0);
  const index = path.join(packs, 'catalogue-index');
  const indexBytes = result.catalogue.index.reduce(
    (total, name) => total + fs.statSync(path.join(index, name)).size,
    0,
  );
  printTable(
    ['Packs', 'Source files', 'Lines', 'Size', 'catalogue.json', 'Its index', 'Writing both'],
    [
      result.catalogue.packs.length,
      sum('files'),
      sum('lines'),
      size(sum('size')),
      `${Math.round(fs.statSync(path.join(packs, 'catalogue.json')).size / 1000)} KB`,
      size(indexBytes),
      time(ms),
    ],
  );
}

/** Indexes all the sources as one workspace, and notes the callers of some symbols that other repositories call. */
async function together() {
  const engine = await Engine.open({
    roots: rootsOf(names),
    home: path.join(work, 'together'),
    settings: { libraries: false },
  });
  const { ms } = await timed(() => engine.catchUp());
  const { graph } = engine;
  const called = new Set<number>();
  for (const file of graph.files())
    for (const edge of graph.edgesIn(file))
      if (isCall(edge) && edge.to >= 0 && graph.fileOf(edge.to).repo !== file.repo) called.add(edge.to);
  const byRepo = groupBy([...called].map((symbol) => graph.idOf(symbol)).sort(), repoOf);
  const expected: Record<string, string[]> = {};
  // Half from each ecosystem, since npm's packages are many more and far smaller.
  const halves = [...groupBy([...byRepo.values()], ([id]) => id.includes('.go#')).values()];
  for (const ids of halves.flatMap((some) => shuffled(some).slice(0, sampledRepositories / halves.length)))
    for (const id of shuffled(ids).slice(0, symbolsOfEach)) expected[id] = (await callersOf(engine, id)).sites;
  fs.writeFileSync(expectedFile, JSON.stringify(expected));
  printTable(
    ['Indexed together in', 'Peak memory', 'Repositories called by others'],
    [time(ms), size(process.resourceUsage().maxRSS * 1024), byRepo.size],
  );
  await engine.close();
}

const readExpected = (): [string, string[]][] => Object.entries(JSON.parse(fs.readFileSync(expectedFile, 'utf8')));

/** One engine is asked everything, so that it shows what memory comes to. */
async function compare() {
  const { engine } = await asker();
  const counts = { equal: 0, sites: 0, across: 0, missing: 0, extra: 0 };
  for (const [id, expected] of readExpected()) {
    const { sites, gaps } = await callersOf(engine, id);
    const [missing, extra] = [
      expected.filter((site) => !sites.includes(site)),
      sites.filter((site) => !expected.includes(site)),
    ];
    counts.sites += expected.length;
    counts.across += expected.filter((site) => repoOf(site) !== repoOf(id)).length;
    counts.missing += missing.length;
    counts.extra += extra.length;
    if (missing.length + extra.length === 0) counts.equal++;
    else
      console.error(id, {
        missing: missing.slice(0, 3),
        extra: extra.slice(0, 3),
        of: [missing.length, extra.length],
        gaps,
      });
  }
  printTable(
    [
      'Symbols',
      'With equal callers',
      'Calls',
      'From other repositories',
      'Missing',
      'Extra',
      'Packs loaded',
      'Peak memory',
    ],
    [
      readExpected().length,
      ...Object.values(counts),
      engine.mounts.all.size,
      size(process.resourceUsage().maxRSS * 1024),
    ],
  );
  await engine.close();
}

/** The first question of an engine that has mounted nothing. */
async function firstQuestion(id: string, folder?: string) {
  const { engine, root, home } = await asker(folder);
  await engine.catchUp();
  const { ms } = await timed(() => callersOf(engine, id));
  const again = await medianOf(5, async () => (await timed(() => callersOf(engine, id))).ms);
  const loaded = [...engine.mounts.all.keys()];
  await engine.close();
  return {
    ms,
    again,
    loaded,
    inNewProcess: async () => (await clew(home, 'callers', id, '--root', root, '--tracked', '--standalone')).ms,
  };
}

/** The first sampled symbol of each repository. */
async function timeQuestions() {
  const questions = [...groupBy(readExpected(), ([id]) => repoOf(id)).values()].map(([first]) => first);
  const rows = [];
  await firstQuestion(questions[0][0]);
  for (const [id, sites] of questions) {
    const repos = [...new Set([id, ...sites].map(repoOf))];
    const home = fs.mkdtempSync(path.join(work, 'cold-'));
    const index = (await clew(home, 'index', ...rootsOf(repos).flatMap((root) => ['--root', root]))).ms;
    const engine = await Engine.open({ roots: rootsOf(repos), home, watch: true });
    await callersOf(engine, id);
    const local = await medianOf(5, async () => (await timed(() => callersOf(engine, id))).ms);
    await engine.close();
    fs.rmSync(home, { recursive: true });
    const { inNewProcess, ...asked } = await firstQuestion(id);
    const row = { id, repos, index, local, ...asked, process: await inNewProcess() };
    console.error(
      id,
      repos.length,
      row.loaded.length,
      [index, row.ms, row.process, row.again, local].map(time).join(' | '),
    );
    rows.push(row);
  }
  const spread = (of: (row: any) => number, show: (value: number) => string) =>
    [0.5, 0.9, 1].map((share) => show(percentile(rows.map(of), share)));
  const share = (value: number) => ratio(value, 1);
  printTable(
    [machine(), 'Median', '90%', 'Most'],
    ['Repositories in the answer', ...spread(({ repos }) => repos.length, String)],
    ['Packs loaded', ...spread(({ loaded }) => loaded.length, String)],
    ['Indexing those in the answer', ...spread(({ index }) => index, time)],
    ['First question', ...spread(({ ms }) => ms, time)],
    ['as a share of that indexing', ...spread(({ ms, index }) => ms / index, share)],
    ['the same, from a new process', ...spread(({ process, index }) => process / index, share)],
    ['Repeated question', ...spread(({ again }) => again, time)],
    ['on checkouts', ...spread(({ local }) => local, time)],
  );
  console.log(
    `${rows.filter(({ ms, index }) => ms <= index / 10).length} of ${rows.length} first questions take at most a tenth.\n`,
  );
  await timeGrowth(rows.filter(({ loaded }) => loaded.length <= names.length / 10).slice(0, 5));
}

/** The same questions in a tenth of the packs, among which are those that they need. */
async function timeGrowth(rows: { id: string; loaded: string[] }[]) {
  const table = [];
  for (const [i, { id, loaded }] of rows.entries()) {
    const folder = path.join(work, `tenth-${i}`);
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder);
    for (const name of [...new Set([...loaded, ...shuffled(names)])].slice(0, Math.ceil(names.length / 10)))
      fs.symlinkSync(path.join(packs, `${name}.clewpack`), path.join(folder, `${name}.clewpack`));
    const times = [];
    for (const where of [folder, packs]) {
      const { inNewProcess } = await firstQuestion(id, where);
      times.push([await medianOf(3, async () => (await firstQuestion(id, where)).ms), await medianOf(3, inNewProcess)]);
    }
    table.push([repoOf(id), ...[0, 1].flatMap((way) => [time(times[0][way]), ratio(times[1][way], times[0][way])])]);
  }
  printTable(
    ['Question about', 'In a tenth of the packs', 'All against a tenth', 'From a new process', 'All against a tenth'],
    ...table,
  );
}

/** A first index with an empty cache, with and without the repository's own pack, in turn. */
async function timeClone() {
  const [file, root] = [
    path.join(work, 'own.clewpack'),
    path.join(fs.mkdtempSync(path.join(work, 'clone-')), path.basename(clone)),
  ];
  git(work, 'clone', '-q', clone, root);
  const packing = await clew(work, 'pack', '--root', root, '--out', file);
  const [times, exports] = [[[], [], []] as number[][], new Set<string>()];
  for (let run = 0; run < 6; run++) {
    const home = fs.mkdtempSync(path.join(work, 'home-'));
    if (run % 2) times[2].push((await clew(home, 'track', file, '--root', root)).ms);
    times[run % 2].push((await clew(home, 'index', '--root', root, '--tracked')).ms);
    if (run < 2) exports.add((await clew(home, 'export', '--root', root)).output);
  }
  if (exports.size > 1) throw new Error('The graph from the pack differs from a rebuild.');
  const [cold, warm, tracking] = times.map((some) => percentile(some, 0.5));
  const tree = execFileSync('git', ['-C', root, 'ls-tree', '-r', '--format=%(objectsize)', 'HEAD'], {
    encoding: 'utf8',
  });
  const [source, packed] = [tree.split('\n').reduce((sum, bytes) => sum + Number(bytes), 0), fs.statSync(file).size];
  printTable(
    ['Cold', 'From its pack', 'Ratio', 'Tracking it', 'Packing', 'Source', 'Pack', 'Ratio'],
    [
      time(cold),
      time(warm),
      ratio(warm, cold),
      time(tracking),
      time(packing.ms),
      size(source),
      size(packed),
      ratio(packed, source),
    ],
  );
}

({ pack, together, compare, time: timeQuestions, clone: timeClone })[step]().then(() => process.exit(0));
