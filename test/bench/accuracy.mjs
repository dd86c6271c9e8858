// Prints the table of docs/accuracy.md. Corpus names as arguments limit it to those.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { loadCorpus } from './accuracy/lib/manifest.mjs';
import { materialise } from './accuracy/lib/materialise.mjs';

const here = (...names) => path.join(import.meta.dirname, ...names);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'clew-accuracy-'));
const env = { ...process.env, CLEW_HOME: scratch };
const node = (args, output = 'pipe') =>
  execFileSync(process.execPath, args, { env, encoding: 'utf8', stdio: ['ignore', output, 'inherit'] });
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function score(name) {
  const corpus = loadCorpus(name);
  if (!fs.existsSync(corpus.truthFile)) node([here('accuracy', 'generate.mjs'), name], process.stderr);
  const exported = path.join(scratch, 'export.jsonl');
  const file = fs.openSync(exported, 'w');
  node([here('..', '..', 'dist', 'clew.js'), 'export', '--root', materialise(corpus)], file);
  fs.closeSync(file);
  const figures = JSON.parse(
    node([here('accuracy', 'score.mjs'), name, exported])
      .trim()
      .split('\n')
      .at(-1),
  );
  const shares = [figures.precision, figures.recall, figures.exactPrecision].map(percent);
  return [name, corpus.style, figures.sites.toLocaleString('en'), ...shares];
}

const asked = process.argv.slice(2);
const names =
  asked.length > 0 ? asked : Object.keys(JSON.parse(fs.readFileSync(here('accuracy', 'corpora.json'), 'utf8')));
try {
  fs.mkdirSync(here('accuracy', 'truth'), { recursive: true });
  console.log(
    '| Corpus | Style | Call sites | Precision | Recall | `exact` edges right |\n| --- | --- | --: | --: | --: | --: |',
  );
  for (const name of names) console.log(`| ${score(name).join(' | ')} |`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
