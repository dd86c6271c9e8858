// Deletes all that find_unused lists in a copy of a TypeScript or Go application, and compares the compiler's errors
// before and after. docs/unused.md gives the method. The application's dependencies must be installed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [given, flag] = process.argv.slice(2);
if (!given)
  throw new Error("Give an application's folder. With --test-only, what tests use is deleted too, as a control.");
const folder = path.resolve(given);
const isGo = fs.existsSync(path.join(folder, 'go.mod'));
const { errorsIn, withImports } = await import(isGo ? './unused/go.mjs' : './unused/typescript.mjs');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'clew-unused-')));
const root = path.join(scratch, path.basename(folder));
const clew = path.resolve(import.meta.dirname, '../../dist/clew.js');

/** By the lines that the answer gives, as its reader would. */
function deleteRows(rows) {
  for (const { kind, path: name, startLine, endLine } of rows) {
    const file = path.join(root, name);
    if (kind === 'file') fs.rmSync(file);
    else {
      const lines = fs.readFileSync(file, 'utf8').split('\n');
      fs.writeFileSync(file, lines.fill('', startLine - 1, endLine).join('\n'));
    }
  }
}

try {
  const answer = JSON.parse(
    execFileSync(process.execPath, [clew, 'unused', '--root', folder, '--json'], {
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: { CLEW_HOME: path.join(scratch, 'home'), ...process.env },
    }),
  );
  const rows = [...answer.unused, ...(flag === '--test-only' ? answer.testOnly : [])].filter(
    ({ kind, path: name }) => kind !== 'route' && kind !== 'column' && name.endsWith('.go') === isGo,
  );
  if (rows.length === 0) throw new Error('Nothing is listed, so there is nothing to measure.');
  const modules = path.join(folder, 'node_modules');
  fs.cpSync(folder, root, { recursive: true, filter: (source) => source !== modules });
  if (!isGo) fs.symlinkSync(modules, path.join(root, 'node_modules'), 'junction');

  const before = errorsIn(root);
  const symbols = rows.filter(({ kind }) => kind !== 'file');
  withImports(root, [...new Set(symbols.map((row) => path.join(root, row.path)))], () => deleteRows(rows));
  const after = errorsIn(root);
  const left = [...before];
  const added = after.filter((error) => !left.includes(error) || !left.splice(left.indexOf(error), 1));
  const lines = rows.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0);
  console.log(`Deleted ${rows.length - symbols.length} files and ${symbols.length} symbols, ${lines} lines.`);
  console.log(`Compiler errors: ${before.length} before, ${after.length} after, ${added.length} new.`);
  for (const error of added) console.log(error);
  process.exitCode = added.length > 0 ? 1 : 0;
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
