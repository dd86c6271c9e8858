import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { sandbox } from '../support/clew-process';

const clew = sandbox();
let server: { url: string; token: string };

beforeAll(async () => {
  server = (await clew.start(['serve'])).printed;
});
afterAll(() => clew.close());

async function request({
  route = '/v1/tools/get_callers',
  method = 'POST',
  body = '{"symbol":"total"}',
  headers = {},
}) {
  const sent = http.request(server.url + route, {
    method,
    headers: { authorization: `Bearer ${server.token}`, ...headers },
  });
  const [response] = await once(sent.end(method === 'GET' ? undefined : body), 'response');
  return { status: response.statusCode, body: (await json(response)) as any };
}

test('runs a tool, and sees a file that was saved a moment ago', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await request({})).toMatchObject({
    status: 200,
    body: { text: expect.stringContaining('1 call in 1 file'), data: { callers: [{ name: 'pay' }] }, failed: false },
  });
  clew.write({
    'shop/src/refund.ts': "import { Cart } from './cart';\nexport const refund = () => new Cart().total();\n",
  });
  expect((await request({})).body.data.callers).toMatchObject([{ name: 'pay' }, { name: 'refund' }]);
});

test('lists the tools', async () => {
  const { body } = await request({ route: '/v1/tools', method: 'GET' });
  expect(body.tools.find(({ name }) => name === 'get_callers').inputSchema.required).toEqual(['symbol']);
});

const tooLong = JSON.stringify({ symbol: 'x'.repeat(1 << 20) });

test.each([
  ['no token', { headers: { authorization: '' } }, 401, 'token'],
  ['a wrong token', { headers: { authorization: 'Bearer wrong' } }, 401, 'token'],
  ['another host name', { headers: { host: 'localhost.example.test' } }, 403, 'Host'],
  ['a web page', { headers: { origin: 'https://example.test' } }, 403, 'web pages'],
  ['a long body', { body: tooLong }, 413, '1 MB'],
  ['a long body of unstated length', { body: tooLong, headers: { 'transfer-encoding': 'chunked' } }, 413, '1 MB'],
  ['broken JSON', { body: '{' }, 400, 'not JSON'],
  ['bad input', { body: '{"symbol":1}' }, 400, 'symbol'],
  ['an unknown tool', { route: '/v1/tools/nothing' }, 404, 'get_callers'],
  ['an unknown route', { route: '/' }, 404, '/v1/tools'],
  ['a wrong method', { method: 'GET' }, 405, 'POST'],
])('refuses %s', async (_, options, status, cause) => {
  expect(await request(options)).toEqual({ status, body: { error: expect.stringContaining(cause) } });
});

test('refuses to start on a port in use, or with a short token', () => {
  expect(clew.run(['serve', '--port', new URL(server.url).port])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('in use'),
  });
  expect(clew.run(['serve'], { variables: { CLEW_TOKEN: 'short' } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('CLEW_TOKEN'),
  });
});
