import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Engine, type EngineOptions } from '../../server/src/engine/engine';
import { buildPack, type PackOptions } from '../../server/src/tools/packs/build-pack';
import { runTool } from '../../server/src/tools/run-tool';
import { commitAll, inProcessParser, temporaryFolder, writeFiles, type Files } from '../support/workspace';

/** Git repositories, one for each top-level folder of `files`, and a folder for their packs. All goes with the test. */
export function organisation(files: Files) {
  const base = temporaryFolder();
  const [repos, packs, home] = ['repos', 'packs', 'home'].map((name) => path.join(base, name));
  const names = [...new Set(Object.keys(files).map((key) => key.split('/')[0]))];
  const rootOf = (name: string) => path.join(repos, name);
  const engines: Engine[] = [];
  writeFiles(repos, files);
  fs.mkdirSync(packs);
  for (const name of names) commitAll(rootOf(name));
  onTestFinished(async () => {
    for (const engine of engines) await engine.close();
    fs.rmSync(base, { recursive: true, force: true });
  });

  async function open(roots: string[], options: Partial<EngineOptions> = {}) {
    const engine = await Engine.open({ roots: roots.map(rootOf), home, parser: inProcessParser, ...options });
    engines.push(engine);
    return {
      engine,
      ask: (tool: string, input: object = {}) =>
        runTool(engine, tool, input) as Promise<{ text: string; data: any; failed?: boolean }>,
      mounted: () => [...engine.mounts.all.keys()].sort(),
    };
  }

  async function pack(name: string, options: PackOptions = {}, file = path.join(packs, `${name}.clewpack`)) {
    const built = await buildPack(rootOf(name), { parser: inProcessParser, ...options });
    fs.writeFileSync(file, built.bytes);
    return { ...built, file };
  }

  return {
    ...{ base, packs, home, rootOf, open, pack },
    commit: (name: string) => commitAll(rootOf(name)),
    write: (changes: Files) => writeFiles(repos, changes),
    /** Packs all the other repositories, and opens these with the folder of packs tracked. */
    async withOnly(checkouts: string[], options: PackOptions = {}) {
      for (const name of names.filter((one) => !checkouts.includes(one))) await pack(name, options);
      if (checkouts.length === 0) writeFiles(repos, { 'empty/README.md': '' });
      const user = await open(checkouts.length > 0 ? checkouts : ['empty']);
      await user.ask('track_repository', { path: packs });
      return user;
    },
    /** All the sources in one graph, which is what the packs must agree with. */
    together: () => open(names),
  };
}

export const npm = (name: string, dependencies: Record<string, string> = {}, version = '1.0.0', more = {}) =>
  JSON.stringify({ name, version, main: 'index.ts', dependencies, ...more });

/** `repo/path:line` of the proved sites among these. */
export const sitesOf = (records: any[]) =>
  records
    .flatMap(({ repo, path, line, confidence }) => (confidence === 'possible' ? [] : `${repo}/${path}:${line}`))
    .sort();

/** A library, a package that passes it on, users of both, two services with a route between them, and a bystander. */
export const shopOrganisation = {
  'money/package.json': npm('@shop/money'),
  'money/index.ts': `export { round as roundCents } from './round';
export { Money, parse, type Priced } from './money';
export { default } from './format';
`,
  'money/round.ts': 'export function round(value: number) {\n  return Math.round(value);\n}\n',
  'money/format.ts': 'export default function formatAmount(value: number) {\n  return `${value}`;\n}\n',
  'money/money.ts': `import { round } from './round';
export interface Priced {
  price(): Money;
}
/** An amount in the smallest unit of its currency. */
export class Money {
  constructor(readonly cents: number) {}
  add(other: Money): Money {
    return new Money(round(this.cents + other.cents));
  }
}
export function parse(text: string): Money {
  return new Money(Number(text));
}
`,
  'money/AGENTS.md': '# Money\n\n- Never hold an amount of money in a float.\n',
  'money/.clew/memories/rounding-0a1b2c3d.md':
    '---\nkind: gotcha\nanchors:\n  - symbol: money.ts#Money.add\n---\nAdding rounds half up, as the tax office demands.\n',
  'cart/package.json': npm('@shop/cart', { '@shop/money': '^1.0.0' }),
  'cart/index.ts': `import { Money, parse, type Priced } from '@shop/money';
export { parse as readAmount } from '@shop/money';
export class Cart implements Priced {
  price(): Money {
    return parse('1').add(new Money(2));
  }
}
export function eachPrice(visit: (price: Money) => void) {
  visit(new Cart().price());
}
`,
  'orders/package.json': npm('orders', { '@shop/cart': '^1.0.0', '@shop/money': '^1.0.0', express: '^4' }),
  'orders/index.ts': `import express from 'express';
import { Cart, eachPrice, readAmount } from '@shop/cart';
import show, { roundCents, type Priced } from '@shop/money';
const app = express();
export function getOrder(request: any, response: any) {
  const total = new Cart().price().add(readAmount('3'));
  response.json({ id: request.params.id, total: show(roundCents(total.cents)) });
}
export function audit(item: Priced) {
  eachPrice((price) => price.add(item.price()));
}
app.get('/api/orders/:id', getOrder);
`,
  'web/package.json': npm('web'),
  'web/index.ts': `export async function showOrder(id: string) {
  const response = await fetch(\`http://orders/api/orders/\${id}\`);
  const order = await response.json();
  return order.total;
}
export const page = () => showOrder('1');
`,
  'tags/package.json': npm('tags'),
  'tags/index.ts': 'export function tag(all: Set<string>, other: any) {\n  all.add("x");\n  other.parse();\n}\n',
};
