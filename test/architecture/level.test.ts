import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Engine } from '../../server/src/engine/engine';
import { serveArchitecture } from '../../server/src/hosts/lsp/architecture';
import { Session } from '../../server/src/hosts/lsp/session';
import { writeCatalogue } from '../../server/src/packs/catalogue';
import type { ArchitectureLevel, LinkSites } from '../../server/src/protocol/messages-architecture';
import { npm, organisation, shopOrganisation } from '../packs/support';
import { openWorkspace, type Files } from '../support/workspace';

/** The view's requests, as a session answers them. */
function viewOf(engine: Engine) {
  const handlers = new Map<string, any>();
  const connection: any = { onRequest: handlers.set.bind(handlers), sendNotification() {}, console };
  serveArchitecture(new Session(connection, engine, true));
  const ask = (name: string, params: object) => handlers.get(name)(params, { onCancellationRequested() {} });
  return {
    async level(scope = '', withTests = false) {
      const level: ArchitectureLevel = await ask('clew/architecture', { scope, withTests });
      const nameOf = (id: string) => level.parts.find((part) => part.id === id)?.name;
      return {
        ...level,
        way: level.trail.map(({ name }) => name).join(' > '),
        inside: level.parts.flatMap(({ kind, name, outside }) => (outside ? [] : `${kind} ${name}`)).sort(),
        arrows: level.links.map(({ from, kind, to }) => `${nameOf(from)} ${kind} ${nameOf(to)}`).sort(),
        cycles: level.links.flatMap(({ from, cycle }) => (cycle ? [from, ...cycle].map(nameOf).join(' ') : [])),
      };
    },
    async sites(scope: string, from: string, to: string, kind = 'code') {
      const query = { scope, withTests: false, from: [from], to: [to], kind };
      const { sites }: LinkSites = await ask('clew/architectureSites', query);
      return sites.map(({ user, used, spot }) => `${spot ? `${spot.path}:${spot.line} ` : ''}${user} > ${used}`);
    },
  };
}

async function open(files: Files) {
  const workspace = await openWorkspace(files);
  onTestFinished(() => workspace.close());
  return viewOf(workspace.engine);
}

const monorepo = {
  'shop/services/web/Dockerfile': 'FROM node\n',
  'shop/services/web/package.json': npm('web', { money: '1' }),
  'shop/services/web/src/page.ts': `import { round } from 'money';
export function pay(total: number) {
  return fetch('/orders', { method: 'POST', body: String(round(total)) });
}
`,
  'shop/services/web/test/page.test.ts': "import { pay } from '../src/page';\npay(1);\n",
  'shop/services/orders/Dockerfile': 'FROM node\n',
  'shop/services/orders/package.json': npm('orders', { express: '4', kafkajs: '2', pg: '8', sequelize: '6' }),
  'shop/services/orders/index.ts': `import express from 'express';
import { Kafka } from 'kafkajs';
import { Pool } from 'pg';
export async function create() {
  await new Pool().query('INSERT INTO orders (total, note) VALUES (1, 2)');
  await new Kafka({ brokers: [] }).producer().send({ topic: 'ordered', messages: [] });
}
express().post('/orders', create);
`,
  'shop/services/orders/migrations/1-create.js': `module.exports = {
  up: (queryInterface, Sequelize) => queryInterface.createTable('orders', { total: Sequelize.INTEGER }),
};
`,
  'shop/services/orders/migrations/2-note.js': `module.exports = {
  up: (queryInterface, Sequelize) => queryInterface.addColumn('orders', 'note', Sequelize.STRING),
};
`,
  'shop/services/mail/Dockerfile': 'FROM node\n',
  'shop/services/mail/package.json': npm('mail', { kafkajs: '2' }),
  'shop/services/mail/index.ts': `import { Kafka } from 'kafkajs';
new Kafka({ brokers: [] }).consumer({ groupId: 'mail' }).subscribe({ topic: 'ordered' });
`,
  'shop/libs/money/package.json': npm('money'),
  'shop/libs/money/index.ts': `export const round = (value: number) => new Money(value).cents();
export class Money {
  constructor(private value: number) {}
  cents(): number {
    return this.value > 1 ? this.half() : 0;
  }
  half(): number {
    return this.cents() / 2;
  }
}
`,
};

test('a monorepo shows its services and packages, joined by code, requests, topics and tables', async () => {
  const view = await open(monorepo);
  const top = await view.level();
  expect(top.way).toBe('shop');
  expect(top.inside).toEqual([
    'package money',
    'service mail',
    'service orders',
    'service web',
    'table orders',
    'topic ordered',
  ]);
  expect(top.arrows).toEqual([
    'ordered message mail',
    'orders message ordered',
    'orders table orders',
    'web code money',
    'web request orders',
  ]);
  expect(await view.sites('', 'shop/services/web', 'shop/services/orders', 'request')).toEqual([
    'services/web/src/page.ts:3 pay > POST /orders',
  ]);
  const [first, ...imports] = await view.sites('', 'shop/services/web', 'shop/libs/money');
  expect(first).toBe('services/web/src/page.ts:3 pay > round');
  expect(new Set(imports.map((site) => site.split(' ')[0]))).toEqual(new Set(['services/web/src/page.ts:1']));
});

test('it zooms down to members, keeps the users from outside, and counts the tests that it hides', async () => {
  const view = await open(monorepo);
  const web = await view.level('shop/services/web');
  expect([web.inside, web.notes]).toEqual([['file page.ts'], ['1 test, example or generated file is left out.']]);
  expect((await view.level('shop/services/web', true)).arrows).toContain('test code src');

  const file = await view.level('shop/libs/money/index.ts');
  expect(file.arrows).toEqual(['round code Money', 'web code round']);
  const type = await view.level('shop/libs/money/index.ts#Money');
  expect(type.way).toBe('shop > money > index.ts > Money');
  expect(type.arrows).toEqual(expect.arrayContaining(['cents code half', 'half code cents', 'round code cents']));
  expect(type.cycles).toEqual([]);
  expect((await view.level('shop/libs/money/gone.ts#Money')).way).toBe('shop > money');
});

test('a file that was not indexed is counted', async () => {
  const view = await open({ 'app/main.ts': 'export const a = 1;\n', 'app/blob.ts': '\0\0\0'.repeat(50) });
  const { inside, notes } = await view.level();
  expect([inside, notes]).toEqual([['file main.ts'], ['1 file that was not indexed is left out.']]);
});

test('the weakest link of a cycle and a forbidden import are marked, and a forbidden call is not', async () => {
  const view = await open({
    'app/AGENTS.md': `- The store knows no page.

  \`\`\`clew
  layers: [ui, logic, store]
  \`\`\`

- Never evaluate text.

  \`\`\`clew
  forbidCalls: [eval]
  \`\`\`
`,
    'app/ui/page.ts': "import { run } from '../logic/run';\nexport const title = 'a';\nrun(run(eval('1')));\n",
    'app/logic/run.ts': "import { save } from '../store/save';\nexport const run = (n) => save(save(n));\n",
    'app/store/save.ts': "import { title } from '../ui/page';\nexport const save = (n) => n + title;\n",
  });
  const { cycles, broken } = await view.level();
  expect(cycles).toEqual(['store ui logic store']);
  expect(broken).toMatchObject([
    { from: 'app/store', to: 'app/ui', spot: { path: 'store/save.ts', line: 1 }, rule: { path: 'AGENTS.md', line: 1 } },
  ]);
});

test('packs are joined from the catalogue, and only the one that is zoomed into is loaded', async () => {
  const org = organisation({
    ...shopOrganisation,
    'events/package.json': npm('events'),
    'events/index.ts': 'export class EventEmitter {}\n',
    'cart/bus.ts': "import { EventEmitter } from 'node:events';\nexport const bus = new EventEmitter();\n",
  });
  const { engine, mounted } = await org.withOnly(['cart']);
  const view = viewOf(engine);
  const top = await view.level();
  expect(top.inside).toEqual(['pack events', 'pack money', 'pack orders', 'pack tags', 'pack web', 'repository cart']);
  expect(top.arrows).toEqual(['cart code money', 'orders catalogue cart', 'orders catalogue money']);
  expect(await view.sites('', 'orders', 'money', 'catalogue')).toEqual(['orders > @shop/money']);
  expect(mounted()).toEqual([]);

  const orders = await view.level('orders');
  expect(orders.parts.filter(({ outside }) => !outside)).toMatchObject([{ name: 'index.ts', remote: true }]);
  expect(orders.arrows).toEqual(['index.ts code cart', 'index.ts code money']);
  expect(mounted()).toEqual(['orders']);
  await view.level('money');
  expect((await view.level()).arrows).toEqual(top.arrows);
});

test('a pack that cannot be fetched is an error, and not an empty level', async () => {
  const org = organisation(shopOrganisation);
  await writeCatalogue(org.packs, [(await org.pack('money')).file], (file) => path.basename(file));
  const server = http.createServer(({ url }, response) =>
    url === '/catalogue.json'
      ? response.end(fs.readFileSync(path.join(org.packs, url)))
      : response.writeHead(404).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { engine, ask } = await org.open(['cart']);
  await ask('track_repository', { path: `http://127.0.0.1:${(server.address() as AddressInfo).port}/catalogue.json` });
  const view = viewOf(engine);
  expect((await view.level()).arrows).toEqual(['cart code money']);
  await expect(view.level('money')).rejects.toThrow(/The pack money could not be loaded.*404/);
});
