// The floor for any indexer on this stack: reads and parses a folder's files on all cores, and keeps nothing.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { Language, Parser } from 'web-tree-sitter';
import { grammarOf, sourcesIn } from './sources.mjs';

if (isMainThread) {
  const files = sourcesIn(process.argv[2]).map(({ file }) => file);
  const next = new Int32Array(new SharedArrayBuffer(4));
  for (let i = 0; i < os.availableParallelism(); i++) new Worker(import.meta.filename, { workerData: { files, next } });
} else {
  const { files, next } = workerData;
  await Parser.init();
  const parsers = {};
  for (let i; (i = Atomics.add(next, 0, 1)) < files.length;) {
    const grammar = grammarOf(files[i]);
    const wasm = path.join(import.meta.dirname, '../../../dist/grammars', `${grammar}.wasm`);
    parsers[grammar] ??= new Parser().setLanguage(await Language.load(wasm));
    parsers[grammar].parse(fs.readFileSync(files[i], 'utf8')).delete();
  }
}
