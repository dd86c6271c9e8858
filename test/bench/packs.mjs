// Packs several hundred real packages, and asks across them with none checked out. docs/packs.md gives the method.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Command } from 'commander';
import esbuild from 'esbuild';
import { fetchCorpus } from './packs/corpus.mjs';
import { scratchFolder } from './timing/sources.mjs';

const options = new Command('node test/bench/packs.mjs')
  .option('--corpus <folder>', 'a folder of repositories, instead of fetching them from Debian and npm')
  .option('--work <folder>', 'keeps the packs and the expected answers for another run')
  .option('--clone <folder>', 'a git repository whose start from its pack is timed, in the step named clone')
  .option('--seed <number>', 'chooses the sample', '1')
  .option('--steps <names>', 'some of pack, together, compare, time and clone', 'pack,together,compare,time')
  .parse()
  .opts();

const dist = process.env.CLEW_DIST ?? path.join(import.meta.dirname, '../../dist');
const scratch = scratchFolder();
const outfile = path.join(scratch, 'packs.cjs');
// Choosing the sample takes the graph itself, so this runs the source, with the assets of the last build.
await esbuild.build({
  entryPoints: [path.join(import.meta.dirname, 'packs/main.ts')],
  outfile,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  define: { __dirname: JSON.stringify(dist) },
  logLevel: 'error',
});
const given = {
  corpus: options.corpus ?? fetchCorpus(),
  work: path.resolve(options.work ?? scratch),
  seed: options.seed,
  clone: options.clone,
  dist,
};
// Each step has a process of its own, so that its memory is its own.
for (const step of options.steps.split(',')) {
  const heap = step === 'compare' ? [] : ['--max-old-space-size=8192'];
  const { status } = spawnSync(process.execPath, [...heap, outfile, step, JSON.stringify(given)], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}
