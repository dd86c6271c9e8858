// Runs every check, also after one fails, and ends with the totals. A check without tests of its own counts as one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { ensureBuilt, root } from './set-up.mjs';

/** `summary` finds the line in which a suite gives its totals. */
const checks = [
  { name: 'generated files', command: 'npm run --silent generate -- --check' },
  { name: 'lint', command: 'npm run --silent lint' },
  { name: 'types', command: 'npm run --silent types' },
  { name: 'tests', command: 'npm run --silent test:unit', summary: /^\s*Tests\s+\d+ .*$/gm },
  { name: 'editor', command: 'npm run --silent test:vscode', summary: /\d+ passed, \d+ failed/g },
];

async function run({ name, command, summary }) {
  console.log(`\n== ${name}`);
  const child = spawn(command, { cwd: root, shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk)).pipe(process.stdout);
  const [status] = await once(child, 'close');
  if (!summary) return { name, passed: Number(status === 0), failed: Number(status !== 0) };
  const totals = stripVTControlCharacters(output).match(summary)?.at(-1) ?? '';
  const count = (word) => Number(new RegExp(`(\\d+) ${word}`).exec(totals)?.[1] ?? 0);
  // A suite that crashed or ran nothing has failed, whatever it printed.
  const isSound = status === 0 && count('passed') > 0;
  return { name, passed: count('passed'), failed: Math.max(count('failed'), isSound ? 0 : 1) };
}

ensureBuilt();
const results = [];
for (const check of checks) results.push(await run(check));

console.log();
for (const { name, passed, failed } of results)
  console.log(`${failed > 0 ? 'FAIL' : 'ok  '} ${name} (${passed} of ${passed + failed})`);
const total = (field) => results.reduce((sum, result) => sum + result[field], 0);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
