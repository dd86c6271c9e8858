import { describe, expect, test } from 'vitest';
import { npm, organisation, shopOrganisation as shop, sitesOf } from './support';

const faultsOf = ({ data }) => sitesOf(data.findings.filter(({ severity }) => severity !== 'info'));

const proto =
  'syntax = "proto3";\npackage shop;\nservice Stock {\n  rpc Reserve(Item) returns (Item);\n}\nmessage Item { string id = 1; }\n';
const grpc = {
  'protos/stock.proto': proto,
  'stock/server.py':
    'import grpc\nimport stock_pb2_grpc\nclass Stock(stock_pb2_grpc.StockServicer):\n    def Reserve(self, request, context):\n        return request\n',
  'checkout/go.mod': 'module example.com/checkout\n',
  'checkout/main.go':
    'package main\nimport pb "example.com/gen/shop"\nfunc buy(conn any) {\n\tpb.NewStockClient(conn).Reserve(nil, nil)\n}\n',
};
const kafka = "import { Kafka } from 'kafkajs';\nconst kafka = new Kafka({ brokers: [] });\n";
const wrapped = {
  'bus/package.json': npm('bus', { kafkajs: '2' }),
  'bus/index.ts': `${kafka}export const publish = (topic: string) => kafka.producer().send({ topic, messages: [] });
export const listen = (topic: string) => kafka.consumer({ groupId: 'a' }).subscribe({ topic });\n`,
  'orders/package.json': npm('orders', { bus: '1' }),
  'orders/index.ts': "import { publish } from 'bus';\npublish('order.placed');\n",
  'mail/package.json': npm('mail', { bus: '1' }),
  'mail/index.ts': "import { listen } from 'bus';\nlisten('order.placed');\n",
};
const constant = {
  'names/package.json': npm('names'),
  'names/index.ts': "export const placed = 'order.placed';\n",
  'orders/package.json': npm('orders', { kafkajs: '2' }),
  'orders/index.ts': `${kafka}kafka.producer().send({ topic: 'order.placed', messages: [] });\n`,
  'mail/package.json': npm('mail', { names: '1', kafkajs: '2' }),
  'mail/index.ts': `import { placed } from 'names';\n${kafka}kafka.consumer({ groupId: 'a' }).subscribe({ topic: placed });\n`,
};

describe("a provider's check names what the sources together would", () => {
  test.each<[string, Record<string, string>, string, string, string, string]>([
    ['a removed field', shop, 'orders/index.ts', 'total: show', 'sum: show', 'web/index.ts:4'],
    [
      'an RPC whose proto is in a third repository',
      grpc,
      'stock/server.py',
      'def Reserve',
      'def hold',
      'checkout/main.go:4',
    ],
    ['a topic through a shared wrapper', wrapped, 'orders/index.ts', 'order.placed', 'order.made', 'mail/index.ts:2'],
    ['a topic in a shared constant', constant, 'orders/index.ts', 'order.placed', 'order.made', 'mail/index.ts:4'],
  ])('%s', async (_, files, key, from, to, broken) => {
    const org = organisation(files);
    const [provider] = key.split('/');
    const check = async ({ ask }) => faultsOf(await ask('contracts', { action: 'check', base: 'HEAD' }));
    org.write({ [key]: files[key].replace(from, to) });
    const expected = await check(await org.together());
    expect(expected).toContain(broken);
    for (const withSource of [true, false])
      expect([withSource, await check(await org.withOnly([provider], { withSource }))]).toEqual([withSource, expected]);
  });
});

test.each([
  ['from a checkout', ['checkout']],
  ['between packs', []],
])('a chain crosses an RPC whose proto is in a third repository, %s', async (_, checkouts) => {
  const { ask } = await organisation(grpc).withOnly(checkouts);
  expect((await ask('get_call_chain', { symbol: 'buy' })).text).toContain('Stock.Reserve');
});

test('a pack without source has the contracts that only its text shows', async () => {
  const org = organisation({
    'api/Api.csproj': '<Project Sdk="Microsoft.NET.Sdk.Web"></Project>',
    'api/BooksController.cs':
      'using Microsoft.AspNetCore.Mvc;\n[Route("api/[controller]/[action]")]\npublic class BooksController : ControllerBase {\n  [HttpPost]\n  public string Find() => "";\n}\n',
    'api/LiveHub.cs': 'using Microsoft.AspNetCore.SignalR;\npublic class LiveHub : Hub {\n  public void Join() {}\n}\n',
    'site/index.html': '<form method="post" action="/api/books/find"></form>\n',
    'site/package.json': npm('site'),
  });
  const all = async ({ ask }) => (await ask('contracts', { action: 'list' })).data.contracts;
  const expected = await all(await org.together());
  expect(sitesOf(expected)).toEqual(['api/BooksController.cs:4', 'api/LiveHub.cs:3', 'site/index.html:1']);
  expect(await all(await org.withOnly([], { withSource: false }))).toEqual(expected);
});

test("a route's callers are found in its own pack, and at an address that a deployment's pack gives", async () => {
  const org = organisation({
    'deploy/web.yaml':
      'apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: web }\nspec:\n  template:\n    spec:\n      containers:\n        - image: web\n          env: [{ name: CHAT, value: "http://chat/v1/talk" }]\n',
    'web/package.json': npm('web'),
    'web/index.ts': "export const send = () => fetch(`${process.env.CHAT}`, { method: 'POST' });\n",
    'chat/package.json': npm('chat', { express: '4' }),
    'chat/index.ts':
      "import express from 'express';\nfunction talk() {}\nfunction list() {}\nexpress().post('/v1/talk', talk).get('/rooms', list);\n",
    'chat/page.ts': "export const rooms = () => fetch('/rooms');\n",
  });
  const { ask } = await org.withOnly([]);
  expect(sitesOf((await ask('get_callers', { symbol: 'list' })).data.callers)).toEqual(['chat/page.ts:1']);
  expect(sitesOf((await ask('get_callers', { symbol: 'talk' })).data.callers)).toEqual(['web/index.ts:1']);
  expect((await ask('contracts', { action: 'check', repo: 'web' })).data.findings).toEqual([]);
});

test('a check does not fail on a fault that lies wholly within packs, unless it is asked about one', async () => {
  const org = organisation({
    ...shop,
    'web/pay.ts': "export const pay = () => fetch('http://billing/api/bills', { method: 'DELETE' });\n",
    'billing/package.json': npm('billing', { express: '4' }),
    'billing/index.ts': "import express from 'express';\nexpress().post('/api/bills', () => {});\n",
  });
  const { ask } = await org.withOnly(['orders']);
  expect(faultsOf(await ask('contracts', { action: 'check', repo: 'web' }))).toEqual(['web/pay.ts:1']);
  const own = await ask('contracts', { action: 'check' });
  expect([own.failed, faultsOf(own)]).toEqual([false, []]);
});

test("a consumer's check sees that the pack at its host lacks the route", async () => {
  const org = organisation({
    ...shop,
    'web/index.ts': "export const all = () => fetch('http://orders/api/invoices');\n",
  });
  const check = async ({ ask }) =>
    (await ask('contracts', { action: 'check' })).data.findings.filter(({ repo }) => repo === 'web');
  const expected = await check(await org.together());
  expect(expected).toMatchObject([{ severity: 'error' }]);
  expect(await check(await org.withOnly(['web']))).toEqual(expected);
});

test('removing an RPC from a repository of protos names its callers in packs, whatever they call the stub', async () => {
  const proto = (rpcs: string) => `syntax = "proto3";\npackage shop;\nservice Cart { ${rpcs} }\nmessage Req {}\n`;
  const get = 'rpc Get(Req) returns (Req);';
  const org = organisation({
    'protos/cart.proto': proto(`${get} rpc Clear(Req) returns (Req);`),
    'client/go.mod': 'module example.com/client\n',
    'client/main.go': `package main
import ("google.golang.org/grpc"; pb "example.com/protos/shop")
func run(conn *grpc.ClientConn) {
	c := pb.NewCartClient(conn)
	c.Clear(nil, &pb.Req{})
}
`,
  });
  const { ask } = await org.withOnly(['protos']);
  org.write({ 'protos/cart.proto': proto(get) });
  const { findings } = (await ask('contracts', { action: 'check', base: 'HEAD' })).data;
  expect(findings).toMatchObject([{ severity: 'error', repo: 'client', line: 5, id: 'grpc::shop.Cart::Clear' }]);
});
