import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import esbuild from 'esbuild';

const newestIn = (folder) =>
  Math.max(
    ...['', ...fs.readdirSync(folder, { recursive: true })].map((file) => fs.statSync(path.join(folder, file)).mtimeMs),
  );

/** Reads each language's prelude into packed facts, so that resolving needs no parser. */
export default async function packPreludes({ root, dist }) {
  const source = (...names) => path.join(root, 'server', 'src', ...names);
  const sharedTime = Math.max(...[source('facts'), source('extract'), source('languages', 'kit')].map(newestIn));
  const jobs = fs.readdirSync(path.join(root, 'grammars')).flatMap((language) => {
    const [from, to] = [path.join(root, 'grammars', language, 'prelude'), path.join(dist, 'preludes', language)];
    if (!fs.existsSync(from)) return [];
    const changed = Math.max(sharedTime, newestIn(from), newestIn(source('languages', language)));
    return fs.statSync(to, { throwIfNoEntry: false })?.mtimeMs > changed ? [] : [from, to];
  });
  if (jobs.length === 0) return;
  // It finds the grammars beside itself.
  const packer = path.join(dist, 'pack-preludes.cjs');
  await esbuild.build({
    entryPoints: [source('extract', 'pack-preludes.ts')],
    outfile: packer,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { 'import.meta.url': '__metaUrl' },
    banner: { js: "const __metaUrl = require('node:url').pathToFileURL(__filename).href;" },
    logLevel: 'warning',
  });
  try {
    execFileSync(process.execPath, ['--liftoff-only', packer, ...jobs], { stdio: 'inherit' });
  } finally {
    fs.rmSync(packer);
  }
}
