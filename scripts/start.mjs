// Runs Clew on the example in test/example: a tour, or else the command given after `--`.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { exampleRoots, tour } from '../test/example/tour.mjs';
import { ensureBuilt, root } from './set-up.mjs';

const verbsWithoutRoots = ['help', 'tools', 'setup', 'lsp'];

function clew(args) {
  const hasRoots = args.some((word) => /^--root(=|$)/.test(word));
  const usesExample = !hasRoots && !args[0].startsWith('-') && !verbsWithoutRoots.includes(args[0]);
  const roots = usesExample ? exampleRoots.flatMap((folder) => ['--root', folder]) : [];
  const program = path.join(root, 'dist', 'clew.js');
  // npm runs scripts in the project's root, but typed paths start where the user is.
  return (
    spawnSync(process.execPath, [program, ...args, ...roots], { cwd: process.env.INIT_CWD, stdio: 'inherit' }).status ??
    1
  );
}

ensureBuilt();
const args = process.argv.slice(2);
if (args.length > 0) process.exit(clew(args));

console.log('Clew on test/example: a TypeScript storefront, a Go order service and a Python inventory service.');
for (const { question, command, status = 0 } of tour) {
  console.log(`\n# ${question}\n$ clew ${command.map((word) => (word.includes(' ') ? `"${word}"` : word)).join(' ')}`);
  if (clew(command) !== status) process.exit(1);
}
console.log('\nAsk the example yourself:  npm start -- usages StockLedger');
console.log('Or your own repository:    npm start -- map --root PATH');
