/** The code that `interface.json` was recorded on. Change neither: later releases must keep what it lists. */
export const files = {
  'shop/package.json': '{ "name": "shop", "dependencies": { "express": "4", "kafkajs": "2", "socket.io": "4" } }',
  'shop/src/cart.ts': `export const limit = 3;
export interface Priced { total(): number }
export class Cart implements Priced {
  constructor(readonly size: number) {}
  total() { return this.size * limit; }
}
export const double = (n: number) => n * 2;
`,
  'shop/src/pay.ts': `import { Cart, double } from './cart';
export async function pay(cart: Cart, id: string, other: any) {
  await fetch(\`\${process.env.BILLING_URL}/invoices/\${id}\`);
  await fetch('/refunds', { method: 'POST' });
  return double(cart.total()) + other.total();
}
`,
  'shop/src/pay.test.ts': "import { pay } from './pay';\nexport const paysOnce = () => pay();\n",
  'shop/src/events.ts': `import { Kafka } from 'kafkajs';
import { Server } from 'socket.io';
new Kafka({}).producer().send({ topic: 'cart.paid', messages: [] });
new Server().emit('paid');
`,
  'shop/schema.graphql': 'type Query { cart(id: ID!): Int }\n',
  'shop/.clew/rules/payments.md':
    '# Payments\n\n- Pay through the billing client.\n  ```clew\n  forbidCalls: [fetch]\n  ```\n',
  'billing/app.py': `from flask import Flask
app = Flask(__name__)
@app.get("/invoices/<id>")
def invoice(id): ...
`,
  'billing/billing.proto':
    'syntax = "proto3";\npackage billing;\nservice Ledger { rpc Post(Entry) returns (Entry); }\n',
  'billing/ledger.go': 'package billing\ntype Ledger struct{ Name string }\nfunc (l *Ledger) Post() {}\n',
  'billing/Tax.java':
    'package billing;\nclass Tax { Tax() {} void add(int a) {} void add(String a) {} enum Kind { FULL } }\n',
};

/** Each field of a result with its type, such as `callers[].name:string`. */
export function fieldsOf(value: unknown, path = ''): string[] {
  if (value === null) return [];
  if (Array.isArray(value)) return [...new Set(value.flatMap((item) => fieldsOf(item, `${path}[]`)))];
  if (typeof value !== 'object') return [`${path}:${typeof value}`];
  return Object.entries(value).flatMap(([name, inner]) => fieldsOf(inner, path ? `${path}.${name}` : name));
}

/** The inputs that a schema accepts, such as `depth:integer` and `direction=up`. */
export const inputsOf = (name: string, { type, enum: choices, items }: any): string[] => [
  ...[type ?? []].flat().map((one) => `${name}:${one}`),
  ...(choices ?? []).map((choice: string) => `${name}=${choice}`),
  ...(items ? inputsOf(`${name}[]`, items) : []),
];

/** A command's flags, with `=` after those that take a value. */
export const flagsOf = ({ options }: { options: readonly any[] }): string[] =>
  options.flatMap(({ short, long, required }) =>
    [short, long].filter(Boolean).map((flag) => flag + (required ? '=' : '')),
  );
