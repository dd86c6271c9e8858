// Times Clew on Theia beside codegraph and the parse-only floor. docs/performance.md gives the method.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { clewOn, measureFloor, timeEdits } from './timing/clew.mjs';
import { expectIn, machine, measure, medianOf, percentile, printTable, ratio, size, time } from './timing/measure.mjs';
import { bytesOf, download, git, scratchFolder, sourcesIn } from './timing/sources.mjs';

const theiaCommit = 'c66a38110467826d2eb718fccd88eb2692d28969';
const peerVersion = '1.6.1';
const coldRounds = 3;
const question = { symbol: 'FileService.writeFile', answerHas: 'file-service' };
const editedFile = 'packages/filesystem/src/browser/file-service.ts';
const widelyUsedFile = 'packages/core/src/common/nls.ts';
const symbols = `FileService.writeFile MonacoEditorModel.save nls.localize CommandRegistry.executeCommand URI.resolve
  Emitter.fire WorkspaceService.open ApplicationShell.addWidget TerminalWidgetImpl.start EditorManager.open
  DisposableCollection.push MessageService.error TaskService.run DebugSession.stop KeybindingRegistry.run
  WidgetManager.getOrCreateWidget LabelProvider.getName TreeImpl.refresh DiskFileSystemProvider.writeFile
  FrontendApplication.start`.split(/\s+/);
const wordsOf = (symbol) => symbol.replace(/\.|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
const taskOf = (symbol) => `Add a preference that asks for confirmation before ${wordsOf(symbol)}`;
const toolInputs = {
  search_symbols: (symbol) => ({ query: wordsOf(symbol) }),
  get_symbol_source: (symbol) => ({ symbols: [symbol] }),
  find_usages: (symbol) => ({ symbol }),
  get_callers: (symbol) => ({ symbol }),
  get_call_chain: (symbol) => ({ symbol }),
  change_impact: (symbol) => ({ symbols: [symbol] }),
  smart_context: (symbol) => ({ task: taskOf(symbol) }),
  repo_map: (symbol) => ({ focus: wordsOf(symbol) }),
  contracts: () => ({ action: 'list' }),
  store_memory: (symbol) => ({
    text: `Never retry ${wordsOf(symbol)}.`,
    anchors: [question.symbol],
    scope: 'personal',
  }),
  query_memories: (symbol) => ({ query: wordsOf(symbol) }),
  surface_memories: (symbol) => ({ symbols: [symbol] }),
  rules: (symbol) => ({ action: 'match', task: taskOf(symbol) }),
  index_status: () => ({}),
};

const options = new Command('npm run bench --')
  .option('--corpus <folder>', "a folder that holds Theia's packages, instead of fetching them")
  .option('--peer <folder>', 'where codegraph is installed, instead of installing it')
  .option('--no-peer', 'leave codegraph out')
  .parse()
  .opts();

function fetchTheia(folder) {
  const mirrors = process.env.CLEW_MIRRORS;
  const origin = mirrors ? path.resolve(mirrors, 'eclipse-theia+theia/repo') : 'https://github.com/eclipse-theia/theia';
  git(folder, 'init', '-q');
  git(
    folder,
    'sparse-checkout',
    'set',
    '--no-cone',
    '/packages/*/src/',
    '/packages/*/package.json',
    '/packages/*/tsconfig.json',
  );
  git(folder, 'fetch', '--depth=1', origin, theiaCommit);
  git(folder, 'checkout', '-q', 'FETCH_HEAD');
}

function installPeer(folder) {
  const args = ['install', '--ignore-scripts', '--prefix', '.', `@colbymchenry/codegraph@${peerVersion}`];
  execFileSync('npm', args, { cwd: folder, stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}

/** Each tool gets a repository of its own, since both are given edits and codegraph writes into it. */
function checkOut(name) {
  const root = path.join(scratch, name, 'theia');
  fs.cpSync(path.join(corpus, 'packages'), path.join(root, 'packages'), { recursive: true });
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '-m', 'Corpus');
  return root;
}

const addCall = (text, target, caller) =>
  `${text}\nexport function ${target}(): void {}\nexport function ${caller}(): void {\n    ${target}();\n}\n`;
const changeSignature = (text, target, caller) =>
  addCall(text.replace('function localize(key:', `function localize(${target}Key:`), target, caller);

function setUpClew() {
  const [root, home] = [checkOut('clew'), path.join(scratch, 'clew-home')];
  const clew = clewOn(root, home);
  const index = () => (fs.rmSync(home, { recursive: true, force: true }), clew.run('index'));
  return { index, timeWarm: () => timeClew(clew, root) };
}

async function timeClew(clew, root) {
  const startMs = await medianOf(5, async () => {
    const { ms, output } = await clew.run('callers', question.symbol);
    expectIn(output, question.answerHas);
    return ms;
  });
  return clew.whileWarm(async (ask) => {
    const callersOf = (symbol) => ask('get_callers', { symbol });
    await callersOf(question.symbol);
    const tools = [];
    for (const [name, inputFor] of Object.entries(toolInputs)) {
      const first = await ask(name, inputFor('FileService.read'));
      const times = [];
      for (const symbol of symbols) times.push((await ask(name, inputFor(symbol))).ms);
      tools.push([`\`${name}\``, time(first.ms), time(percentile(times, 0.5)), time(percentile(times, 0.95))]);
    }
    const editMs = await timeEdits(9, path.join(root, editedFile), addCall, callersOf);
    const wideEditMs = await timeEdits(3, path.join(root, widelyUsedFile), changeSignature, callersOf);
    return { startMs, editMs, wideEditMs, tools };
  });
}

function setUpPeer() {
  const installed = options.peer ?? download('peer', installPeer);
  const bundle = path.join(installed, `node_modules/@colbymchenry/codegraph-${process.platform}-${process.arch}`);
  const root = checkOut('peer');
  const env = { HOME: path.dirname(root), DO_NOT_TRACK: '1', CODEGRAPH_TELEMETRY: '0' };
  for (const name of ['UPDATE_CHECK', 'DOWNLOAD', 'DAEMON', 'INSTALL_REFRESH']) env[`CODEGRAPH_NO_${name}`] = '1';
  const run = (...args) => measure(path.join(bundle, 'bin/codegraph'), args, env);
  const index = () => {
    fs.rmSync(path.join(root, '.codegraph'), { recursive: true, force: true });
    return run('init', '-y', root);
  };
  return { index, timeWarm: () => timePeer(run, root) };
}

async function timePeer(run, root) {
  const callersOf = async (symbol) => {
    const sync = await run('sync', root);
    const { ms, output } = await run('callers', symbol, '-p', root);
    return { ms: sync.ms + ms, output };
  };
  const startMs = await medianOf(5, async () => (await callersOf(question.symbol)).ms);
  const editMs = await timeEdits(3, path.join(root, editedFile), addCall, callersOf);
  const wideEditMs = await timeEdits(1, path.join(root, widelyUsedFile), changeSignature, callersOf);
  return { startMs, editMs, wideEditMs };
}

/** The tools take turns at the cold index, so that a slow spell of the machine does not fall on one alone. */
async function timeAll(...contenders) {
  const runs = contenders.map(() => []);
  for (let round = 0; round < coldRounds; round++)
    for (const [i, contender] of contenders.entries()) runs[i].push(await contender.index?.());
  const results = [];
  for (const [i, contender] of contenders.entries()) {
    const median = (field) =>
      percentile(
        runs[i].map((run) => run?.[field]),
        0.5,
      );
    const cold = { ms: median('ms'), cpuMs: median('cpuMs'), peakBytes: median('peakBytes') };
    results.push({ cold, ...(await contender.timeWarm?.()) });
  }
  return results;
}

const scratch = scratchFolder();
const corpus = options.corpus ?? download('theia', fetchTheia);
const sources = sourcesIn(path.join(corpus, 'packages'));
console.log(`Theia: ${sources.length} files, ${size(bytesOf(sources))}. ${machine()}.\n`);
// codegraph's launcher is a shell script.
const hasPeer = options.peer !== false && process.platform !== 'win32';
const parseOnly = { index: () => measureFloor(path.join(corpus, 'packages')) };
const [floor, clew, peer] = await timeAll(parseOnly, setUpClew(), hasPeer ? setUpPeer() : {});
const row = (title, show, pick) => [title, ...[clew, peer, floor].map(pick).map(show), ratio(pick(clew), pick(peer))];
printTable(
  ['', 'Clew', `codegraph ${peerVersion}`, 'Parsing alone', 'Clew / codegraph'],
  row('Cold index', time, ({ cold }) => cold?.ms),
  row('Cold index, CPU time', time, ({ cold }) => cold?.cpuMs),
  row('Peak memory, all processes', size, ({ cold }) => cold?.peakBytes),
  row('A new process catches up and answers', time, ({ startMs }) => startMs),
  row('From a save to an answer that reflects it', time, ({ editMs }) => editMs),
  row('The same when a widely used signature changes', time, ({ wideEditMs }) => wideEditMs),
);
printTable(['Tool', 'First call', 'p50', 'p95'], ...clew.tools);
