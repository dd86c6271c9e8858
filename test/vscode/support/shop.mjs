// The suite's workspace: a TypeScript front end and a Python service, with a third repository that is not open.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const hostileFile = process.platform === 'win32' ? 'a&amp;b.ts' : '<img src=x onerror=alert(1)>.ts';

const files = {
  'web/package.json': '{ "name": "web" }\n',
  'web/tsconfig.json': '{ "compilerOptions": { "lib": ["es2020", "dom"] }, "include": ["src"] }\n',
  'web/AGENTS.md': `# Rules

## Requests

- Send every request through the client module, which sets the deadline.

  \`\`\`clew
  forbidCalls: [fetch]
  allowIn: [src/client.ts]
  \`\`\`

## Money

- Keep prices in whole cents.
`,
  'web/src/money.ts': `export function roundCents(amount: number): number {
  return Math.round(amount);
}

export function withTax(amount: number): number {
  return amount * 1.2;
}
`,
  'web/src/cart.ts': `import { roundCents, withTax } from './money';

export class Cart {
  subtotal = 0;

  total(): number {
    return roundCents(withTax(this.subtotal));
  }
}
`,
  'web/src/client.ts': `export function placeOrder(total: number) {
  return fetch('/api/orders', { method: 'POST', body: String(total) });
}

export function loadInvoice(id: string) {
  return fetch(\`/api/invoice/\${id}\`);
}
`,
  'web/src/checkout.ts': `import { Cart } from './cart';
import { placeOrder } from './client';

export function checkout(cart: Cart) {
  return placeOrder(cart.total());
}
`,
  'web/test/cart.test.ts': `import { Cart } from '../src/cart';

export function totalsAnEmptyCart() {
  return new Cart().total() === 0;
}
`,
  [`web/odd/${hostileFile}`]: `export class Odd {
  '<b>bold</b>'() {
    return oddHelper();
  }
}
export function oddHelper() {}
`,
  'web/busy/log.ts': 'export function logEvent() {}\n',
  ...Object.fromEntries(
    many(40, (file) => [
      `web/busy/area${file % 4}/part${file}.ts`,
      `import { logEvent } from '../log';\n${many(50, (i) => `export function step${file}x${i}() { logEvent(); }\n`).join('')}`,
    ]),
  ),
  'api/requirements.txt': 'flask\n',
  'api/app.py': `from flask import Flask

from store import save_order

app = Flask(__name__)


@app.post("/api/orders")
def create_order():
    return save_order()


@app.get("/api/invoices/<id>")
def show_invoice(id):
    return id
`,
  'api/store.py': `def save_order():
    return "saved"
`,
  'jobs/nightly.py': `def rotate_ledgers():
    pass
`,
};

/** Writes the repositories into a folder and commits each. */
export function writeShop(folder) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  for (const repo of ['web', 'api', 'jobs'])
    for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Start']])
      execFileSync('git', [...identity, ...args], { cwd: path.join(folder, repo), stdio: 'pipe' });
}
