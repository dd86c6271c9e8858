import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Compiles the program and its tests, and runs neither. */
function compile(root) {
  const args = ['test', '-trimpath', '-vet=off', '-gcflags=-e', '-exec=true', './...'];
  const { stdout, stderr, status, error } = spawnSync('go', args, { cwd: root, encoding: 'utf8' });
  if (error) throw error;
  return status === 0 ? '' : stderr || stdout;
}

export function errorsIn(root) {
  return compile(root).split('\n').filter(Boolean);
}

/** Runs `change`, and drops the imports that the compiler then calls unused. It stops at the first package that has any. */
export function withImports(root, files, change) {
  if (compile(root)) throw new Error(`The application must compile first:\n${compile(root)}`);
  change();
  for (let dropped = true; dropped;) {
    const unused = [...compile(root).matchAll(/^(\S+\.go):(\d+):\d+: ".*" imported .*and not used$/gm)];
    dropped = unused.length > 0;
    for (const [, name, line] of unused) {
      const file = path.join(root, name);
      const lines = fs.readFileSync(file, 'utf8').split('\n');
      fs.writeFileSync(file, lines.with(line - 1, '').join('\n'));
    }
  }
}
