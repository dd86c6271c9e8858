// Indexes the Linux kernel and a tenth of it. docs/performance.md gives the method.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { clewOn, measureFloor, timeEdits } from './timing/clew.mjs';
import { expectIn, machine, medianOf, printTable, ratio, size, time } from './timing/measure.mjs';
import { bytesOf, download, scratchFolder, sourcesIn } from './timing/sources.mjs';

const debianPackage = 'linux-source-6.1';
const heapCap = '--max-old-space-size=3072';
const editedFile = 'fs/read_write.c';

const options = new Command('node test/bench/scale.mjs')
  .option('--corpus <folder>', `the kernel's source, instead of fetching Debian's ${debianPackage}`)
  .option('--tenth', 'stop after the tenth')
  .parse()
  .opts();

function fetchKernel(folder) {
  const unpack = `apt-get download ${debianPackage} && dpkg-deb --fsys-tarfile *.deb |
    tar -xO ./usr/src/${debianPackage}.tar.xz | tar -xJ --strip-components=1 && rm *.deb`;
  execFileSync('sh', ['-c', unpack], { cwd: folder, stdio: ['ignore', 2, 2] });
}

/** Every tenth folder's own files, so that sources keep the headers beside them, and the edited file. */
function copyTenth(kernel, to) {
  const byFolder = new Map();
  for (const { file } of sourcesIn(kernel)) {
    if (!byFolder.get(path.dirname(file))?.push(file)) byFolder.set(path.dirname(file), [file]);
  }
  const chosen = [...byFolder.values()].filter((_, i) => i % 10 === 0).flat();
  for (const file of [...chosen, path.join(kernel, editedFile)])
    fs.cpSync(file, path.join(to, path.relative(kernel, file)));
  return to;
}

const addCall = (text, target, caller) =>
  `${text}\nvoid ${target}(void) {}\nvoid ${caller}(void)\n{\n\t${target}();\n}\n`;

async function timeOn(root, home) {
  const sources = sourcesIn(root);
  const floor = await measureFloor(root);
  const clew = clewOn(root, home, [heapCap]);
  const cold = await clew.run('index');
  const counts = JSON.parse((await clew.run('status', '--json')).output);
  const startMs = await medianOf(3, async () => {
    const { ms, output } = await clew.run('callers', 'vfs_read');
    expectIn(output, 'ksys_read');
    return ms;
  });
  const warm = await clew.whileWarm(async (ask) => {
    const callersOf = (symbol) => ask('get_callers', { symbol });
    await callersOf('vfs_read');
    const editMs = await timeEdits(9, path.join(root, editedFile), addCall, callersOf);
    const search = () => ask('search_symbols', { query: 'read from a file at a position' });
    const start = performance.now();
    let answer = await search();
    const firstSearchMs = answer.ms;
    while (answer.output.startsWith('Only names')) answer = await search();
    const fullSearchMs = performance.now() - start;
    return { editMs, firstSearchMs, fullSearchMs, searchMs: await medianOf(5, async () => (await search()).ms) };
  });
  return { files: sources.length, megabytes: bytesOf(sources) / 1e6, floor, cold, counts, startMs, ...warm };
}

const scratch = scratchFolder();
const kernel = path.resolve(options.corpus ?? download('linux', fetchKernel));
console.log(`Linux, with the heap capped at 3 GB. ${machine()}.\n`);
const runs = [await timeOn(copyTenth(kernel, path.join(scratch, 'tenth')), path.join(scratch, 'tenth-home'))];
if (!options.tenth) runs.push(await timeOn(kernel, path.join(scratch, 'home')));
const row = (title, show) => [title, ...runs.map(show)];
printTable(
  ['', 'A tenth', 'All'].slice(0, runs.length + 1),
  row('C files of up to 1 MB', ({ files, megabytes }) => `${files.toLocaleString('en')}, ${size(megabytes * 1e6)}`),
  row('Symbols', ({ counts }) => counts.symbols.toLocaleString('en')),
  row('Edges', ({ counts }) => counts.edges.toLocaleString('en')),
  row('Parsing alone', ({ floor }) => time(floor.ms)),
  row('Cold index', ({ cold }) => time(cold.ms)),
  row('Cold index / parsing alone', ({ cold, floor }) => ratio(cold.ms, floor.ms)),
  row('The same in CPU time', ({ cold, floor }) => ratio(cold.cpuMs, floor.cpuMs)),
  row('Peak memory, all processes', ({ cold }) => size(cold.peakBytes)),
  row('Time per MB of source', ({ cold, megabytes }) => time(cold.ms / megabytes)),
  row('Memory per MB of source', ({ cold, megabytes }) => `${ratio(cold.peakBytes / 1e6, megabytes)} MB`),
  row('A new process catches up and answers', ({ startMs }) => time(startMs)),
  row('From a save to an answer that reflects it', ({ editMs }) => time(editMs)),
  row('The first search, of names alone if need be', ({ firstSearchMs }) => time(firstSearchMs)),
  row('Until the search index is built', ({ fullSearchMs }) => time(fullSearchMs)),
  row('A later search', ({ searchMs }) => time(searchMs)),
);
