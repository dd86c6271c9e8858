import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../../protocol/input-error';
import { describeTools } from '../../protocol/tools/json-schema';
import { definitionOf } from '../../tools/validate';
import { codeOf, messageOf } from '../../workspace/errors';
import type { WarmEngine } from '../daemon/warm-engine';
import { maxInputBytes, parseJson, readText, TooLarge } from '../read-input';

export interface HttpOptions {
  /** 0 takes any free port. */
  port: number;
  token: string;
  onUse?(): void;
}

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A web page can reach a loopback port, directly or through a name of its own that resolves to it. */
function assertTrusted({ headers }: IncomingMessage, token: string): void {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? ''))
    throw new Refusal(403, 'The Host header must be 127.0.0.1 or localhost.');
  if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`)
    throw new Refusal(403, 'Requests from web pages are refused.');
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (!timingSafeEqual(digest(given), digest(token)))
    throw new Refusal(401, 'Send the token as "Authorization: Bearer TOKEN".', { 'www-authenticate': 'Bearer' });
}

function assertMethod(request: IncomingMessage, method: string): void {
  if (request.method !== method) throw new Refusal(405, `This route takes ${method}.`, { allow: method });
}

async function respond(engine: WarmEngine, request: IncomingMessage, signal: AbortSignal): Promise<object> {
  const route = /^\/v1\/tools(?:\/(\w+))?\/?(?:\?|$)/.exec(request.url ?? '');
  if (!route) throw new Refusal(404, 'The routes are GET /v1/tools and POST /v1/tools/NAME.');
  const name = route.at(1);
  if (name === undefined) {
    assertMethod(request, 'GET');
    return { tools: describeTools() };
  }
  try {
    definitionOf(name);
  } catch (error) {
    throw new Refusal(404, messageOf(error));
  }
  assertMethod(request, 'POST');
  if (Number(request.headers['content-length']) > maxInputBytes) throw new TooLarge();
  const body = await readText(request.iterator({ destroyOnReturn: false }));
  const { text, data, failed = false } = await engine.call(name, body.trim() === '' ? {} : parseJson(body), { signal });
  return { text, data, failed };
}

function sendJson(response: ServerResponse, status: number, body: object, headers: Record<string, string> = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers });
  response.end(`${JSON.stringify(body)}\n`);
}

/** Serves the tools on the loopback address. */
export async function startHttpServer(engine: WarmEngine, { port, token, onUse }: HttpOptions) {
  const server = http.createServer(async (request, response) => {
    const hangUp = new AbortController();
    response.on('close', () => hangUp.abort());
    try {
      assertTrusted(request, token);
      onUse?.();
      sendJson(response, 200, await respond(engine, request, hangUp.signal));
    } catch (error) {
      const status = error instanceof TooLarge ? 413 : error instanceof InputError ? 400 : 500;
      const refusal = error instanceof Refusal ? error : new Refusal(status, messageOf(error));
      // The rest of the body is dropped, so that a client that is still sending gets to read the refusal.
      request.resume();
      sendJson(response, refusal.status, { error: refusal.message }, refusal.headers);
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw new InputError(`Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
  });
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
