// Scores the contracts of `clew export` against a set in `contracts/`. docs/contracts.md gives the method.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { checkOut } from './timing/check-out.mjs';
import { scratchFolder } from './timing/sources.mjs';

const clew = path.join(import.meta.dirname, '../../dist/clew.js');
const [set = 'labels'] = process.argv.slice(2);
const { systems } = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, `contracts/${set}.json`), 'utf8'));
const scratch = scratchFolder();
const run = (program, args, options) => execFileSync(program, args, { maxBuffer: 2 ** 30, ...options });

/** The labels leave these out, so reporting one is no error. */
const unlabelled =
  /^env::|^grpc::grpc\.health\.|^http::.*(\/(_?health(z|[-_]?check)?|ready|readyz|readiness|livez|liveness)|\*[^/]*)$|^http::\w+::\/static(\/|$)/i;

const claimOf = (file, claim) => `${file} ${claim.replace(/\{[^}]*\}/g, '{}').replace(/(?<!:)\/$/, '')}`;
const withAnyMethod = (claim) => claim.replace(/http::\w+::/, 'http::ANY::');

function score({ name, repos, files }) {
  const labels = new Set(Object.entries(files).flatMap(([file, claims]) => claims.map((one) => claimOf(file, one))));
  const accepted = new Set([...labels].flatMap((label) => [label, withAnyMethod(label)]));
  const roots = repos.flatMap((repo) => ['--root', checkOut(repo, scratch)]);
  const env = { ...process.env, CLEW_HOME: path.join(scratch, 'home') };
  const rows = run(process.execPath, [clew, 'export', ...roots], { env })
    .toString()
    .trim()
    .split('\n');
  const reports = new Set();
  for (const { type, id, role, origin, site } of rows.map((row) => JSON.parse(row))) {
    if (type !== 'contract' || (origin !== 'code' && origin !== 'generated')) continue;
    const claim = claimOf(`${site.repo}:${site.path}`, `${role} ${id}`);
    if (accepted.has(claim) || (origin === 'code' && !unlabelled.test(id))) reports.add(claim);
  }
  const missed = [...labels].filter((label) => !reports.has(label) && !reports.has(withAnyMethod(label)));
  const wrong = [...reports].filter((report) => !accepted.has(report));
  for (const claim of missed) console.error(`missed ${claim}`);
  for (const claim of wrong) console.error(`false ${claim}`);
  return { name, labels: labels.size, reports: reports.size, missed: missed.length, wrong: wrong.length };
}

const scores = systems.map(score);
const sum = (field) => scores.reduce((total, one) => total + one[field], 0);
scores.push({
  name: 'all',
  labels: sum('labels'),
  reports: sum('reports'),
  missed: sum('missed'),
  wrong: sum('wrong'),
});
const percent = (errors, total) => `${(100 - (100 * errors) / total).toFixed(1)}%`;
for (const { name, labels, reports, missed, wrong } of scores)
  console.log(`${name}: ${labels} labels, precision ${percent(wrong, reports)}, recall ${percent(missed, labels)}`);
