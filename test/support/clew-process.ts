import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { commitAll, temporaryFolder, writeFiles, type Files } from './folders';

export const program = path.resolve(import.meta.dirname, '../../dist/clew.js');

export const shopFiles = {
  'shop/src/cart.ts': 'export class Cart {\n  total() {\n    return 1;\n  }\n}\n',
  'shop/src/pay.ts': "import { Cart } from './cart';\nexport function pay(cart: Cart) {\n  return cart.total();\n}\n",
  'billing/invoice.ts': 'export function invoice() {}\n',
};

/** Git repositories in a temporary folder, and the built `clew` with a home of its own. It runs in `shop` by default. */
export function sandbox(files: Files = shopFiles) {
  const folder = temporaryFolder();
  const at = (...names: string[]) => path.join(folder, ...names);
  writeFiles(folder, files);
  for (const name of fs.readdirSync(folder)) commitAll(at(name));
  const env = { ...process.env, CLEW_HOME: at('home') };
  const children: ChildProcess[] = [];

  const run = (args: string[], { cwd = 'shop', input = '' as string | Buffer, variables = {} } = {}) =>
    spawnSync(process.execPath, [program, ...args], {
      cwd: at(cwd),
      env: { ...env, ...variables },
      input,
      encoding: 'utf8',
    });

  return {
    at,
    env,
    run,
    write: (changes: Files) => writeFiles(folder, changes),
    json(args: string[], options?: Parameters<typeof run>[1]) {
      const { status, stdout, stderr } = run([...args, '--json'], options);
      if (status !== 0) throw new Error(`clew ${args.join(' ')} exited with ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
    /** Starts a server, and waits for the JSON that it prints when it is up. */
    async start(args: string[]) {
      const child = spawn(process.execPath, [program, ...args, '--json'], {
        cwd: at('shop'),
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      children.push(child);
      const exited = once(child, 'exit');
      for await (const line of createInterface(child.stdout)) return { child, exited, printed: JSON.parse(line) };
      throw new Error(`clew ${args.join(' ')} printed nothing`);
    },
    async close() {
      const alive = children.filter((child) => child.exitCode === null && child.signalCode === null);
      await Promise.all(alive.map((child) => (child.kill(), once(child, 'exit'))));
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
