import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { parse } from 'yaml';
import { writeCatalogue } from '../../server/src/packs/catalogue';
import { Downloader, objectionTo } from '../../server/src/packs/downloader';
import { packsIn } from '../../server/src/packs/local-source';
import { authorisation, tokenFor } from '../../server/src/packs/tokens';
import { catalogueUrlOf } from '../../server/src/protocol/catalogue-url';
import { program } from '../support/clew-process';
import { commitAll } from '../support/workspace';
import { bucket, hasMinio, hasNginx, nginx, relay, until } from './servers';
import { npm, organisation, sitesOf } from './support';

const user = (calls: number) =>
  `import { round } from 'money';\nexport function total() {\n${'  round(1);\n'.repeat(calls)}}\n`;
const secret = 'tk-4f9a77c1e0';
const minute = 60_000;

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

function letPass(ms: number) {
  const later = Date.now() + ms;
  vi.spyOn(Date, 'now').mockReturnValue(later);
}

/** `money` is checked out; `cart` calls it, and `tags` does not. */
async function published() {
  const org = organisation({
    'money/package.json': npm('money'),
    'money/index.ts': 'export function round(value: number) {\n  return value;\n}\n',
    'cart/package.json': npm('cart', { money: '^1.0.0' }),
    'cart/index.ts': user(1),
    'tags/package.json': npm('tags'),
    'tags/index.ts': 'export function tag() {}\n',
  });
  const catalogueFile = path.join(org.packs, 'catalogue.json');
  let editions = 0;
  // nginx tells versions apart by their size and their time in whole seconds.
  const stamp = () => fs.utimesSync(catalogueFile, 1e9 + ++editions, 1e9 + editions);
  async function publish() {
    await writeCatalogue(org.packs, packsIn(org.packs), (file) => encodeURIComponent(path.basename(file)));
    stamp();
  }
  for (const name of ['cart', 'tags']) await org.pack(name);
  await publish();

  async function open(options = {}, root = 'money') {
    const opened = await org.open([root], { tracked: true, ...options });
    const callers = async () => {
      const { text, data } = await opened.ask('get_callers', { symbol: 'round' });
      return { sites: sitesOf(data.callers.flatMap((one: any) => one.sites ?? one)), gaps: data.packGaps ?? [], text };
    };
    return {
      ...opened,
      callers,
      track: (url: string, remove = false) => opened.ask('track_repository', { path: url, remove }),
    };
  }
  function clew(args: string[], variables = {}) {
    const env = { ...process.env, CLEW_HOME: org.home, ...variables };
    const child = spawn(process.execPath, [program, ...args], { cwd: org.rootOf('money'), env });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const ended = once(child, 'close').then(([status]) => ({ status, output }));
    onTestFinished(async () => void (child.kill('SIGKILL'), await ended));
    return { child, ended, printed: () => output };
  }
  return {
    ...{ ...org, open, publish, clew },
    async tracking(url: string) {
      const opened = await open();
      await opened.track(url);
      return opened;
    },
    editCart(change: object) {
      const catalogue = JSON.parse(fs.readFileSync(catalogueFile, 'utf8'));
      Object.assign(catalogue.packs[0], change);
      fs.writeFileSync(catalogueFile, JSON.stringify(catalogue));
      stamp();
    },
    async repackCart(calls: number) {
      org.write({ 'cart/index.ts': user(calls) });
      commitAll(org.rootOf('cart'));
      await org.pack('cart');
    },
    /** The files of Clew's cache and data. */
    stored: () =>
      fs
        .readdirSync(org.home, { recursive: true, encoding: 'utf8' })
        .map((name) => path.join(org.home, name))
        .filter((file) => fs.statSync(file).isFile()),
  };
}

const complete = { sites: ['cart/index.ts:3'], gaps: [] };
const failing = (why: RegExp) => ({ sites: [], gaps: [expect.stringMatching(why)] });
const isPack = (file: string) => file.endsWith('.clewpack');

describe.runIf(hasNginx)('from nginx', () => {
  test('only what a question needs is fetched, once for all questions and processes', async () => {
    const org = await published();
    const server = await nginx(org.packs);
    const { callers, track } = await org.open();
    expect((await track(server.origin)).text).toContain(`Now tracking ${server.url}`);
    expect(await server.requests()).toEqual(['200 /catalogue.json']);
    expect(await Promise.all([callers(), callers()])).toMatchObject([complete, complete]);
    expect(await server.requests()).toEqual(['200 /catalogue-index/SHARD', '200 /cart.clewpack']);
    expect(await (await org.open()).callers()).toMatchObject(complete);
    expect(await server.requests()).toEqual([]);

    letPass(2 * minute);
    for (const one of [callers, callers, (await org.open()).callers]) expect(await one()).toMatchObject(complete);
    expect(await server.requests()).toEqual(['304 /catalogue.json']);

    expect((await track(`${server.origin}/`, true)).data).toMatchObject({ changed: true, tracked: [] });
    expect(await callers()).toMatchObject({ sites: [], gaps: [] });
  });

  test('a changed catalogue is followed, and a pack that is ahead of its catalogue is accepted', async () => {
    const org = await published();
    const server = await nginx(org.packs);
    const { callers } = await org.tracking(server.url);
    await org.repackCart(2);
    for (const one of [callers, (await org.open()).callers]) expect((await one()).sites).toHaveLength(2);
    await org.publish();
    letPass(2 * minute);
    expect((await callers()).sites).toHaveLength(2);
    expect((await server.requests()).filter(isPack)).toHaveLength(1);

    await org.repackCart(3);
    await org.publish();
    letPass(2 * minute);
    expect((await callers()).sites).toHaveLength(3);
    expect(org.stored().filter(isPack)).toHaveLength(1);
  });

  test('a wrong, damaged, oversized or local file is refused, and a damaged cache is fetched again', async () => {
    const org = await published();
    const server = await nginx(org.packs, 'location = /endless { gzip on; gzip_types *; }');
    const cart = path.join(org.packs, 'cart.clewpack');
    fs.writeFileSync(path.join(org.packs, 'short'), fs.readFileSync(cart).subarray(0, 9000));
    // Compressed on the way, it has no stated length.
    fs.writeFileSync(path.join(org.packs, 'endless'), Buffer.alloc(20 * 2 ** 20));
    const { callers, track } = await org.open();
    for (const [file, why] of [
      ['tags.clewpack', /is a pack of tags, but its catalogue says cart/],
      ['short', /short is damaged/],
      ['endless', /larger than the 16 MB allowed/],
      [`file://${cart}`, /leads to an address that is not HTTP/],
      [cart, /HTTP 404/],
    ] as const) {
      org.editCart({ file });
      await track(server.url);
      expect(await callers()).toMatchObject(failing(why));
    }
    expect(org.stored().filter(isPack)).toEqual([]);
    await expect(track(`${server.origin}/none`)).rejects.toThrow('none/catalogue.json cannot be fetched');

    await org.publish();
    org.editCart({ file: 'cart.clewpack' });
    await track(server.url);
    expect(await callers()).toMatchObject(complete);
    for (const file of org.stored()) if (/downloads.*(?<!state\.json)$/.test(file)) fs.truncateSync(file, 20);
    expect(await (await org.open()).callers()).toMatchObject(complete);
  });

  test('an error and a cut connection are tried again, and stated while they last', async () => {
    const org = await published();
    const server = await nginx(org.packs, 'location = /cart.clewpack { return 503; }');
    const network = await relay(server.origin);
    const { callers } = await org.tracking(network.origin);
    expect(await callers()).toMatchObject(failing(/cart.clewpack cannot be fetched: the answer is HTTP 503/));
    expect((await server.requests()).filter(isPack)).toEqual(Array(3).fill('503 /cart.clewpack'));
    await server.restart();
    network.faultFor = (file) => (isPack(file) && network.faults < 4 ? 'cut' : undefined);
    expect(await callers()).toMatchObject(failing(/the connection was cut/));
    expect(await callers()).toMatchObject(complete);
    expect(network.faults).toBe(4);

    await server.restart('location ~ (json|clewpack)$ { return 500; }');
    await server.requests();
    for (const file of org.stored().filter(isPack)) fs.rmSync(file);
    letPass(2 * minute);
    expect((await (await org.open()).callers()).gaps).toHaveLength(2);
    expect((await server.requests()).filter(isPack)).toEqual(['500 /cart.clewpack']);
  });

  test('a slow download ends, a stalled one is given up, and a silent server is left alone', async () => {
    const org = await published();
    fs.writeFileSync(path.join(org.packs, 'slow'), Buffer.alloc(30_000));
    const server = await nginx(org.packs, 'location = /slow { limit_rate 10k; output_buffers 1 1k; }');
    const network = await relay(server.origin);
    const get = (downloader: Downloader) => downloader.get(new URL(`${network.origin}/slow`), 2 ** 20);
    const within = (stallMs: number) =>
      new Downloader(network.origin, { token: () => undefined, stallMs, backoffMs: [] });
    expect((await get(within(2000))).bytes).toHaveLength(30_000);
    const hasty = within(200);
    network.faultFor = () => 'hold';
    await expect(get(hasty)).rejects.toThrow('the server sent nothing for 0.2 s');
    hasty.wake();
    network.faultFor = () => 'mute';
    await expect(get(hasty)).rejects.toThrow('sent nothing');
    network.faultFor = vi.fn();
    await expect(get(hasty)).rejects.toThrow('sent nothing');
    expect(network.faultFor).not.toHaveBeenCalled();
  });

  test('the cache answers for a server that is slow or gone, and says how old it is', async () => {
    const org = await published();
    const server = await nginx(org.packs);
    const network = await relay(server.origin);
    const [direct, relayed] = [await org.tracking(server.url), await org.open({}, 'tags')];
    await direct.callers();
    await relayed.track(network.origin);
    network.faultFor = (file) => (file.endsWith('.json') ? 'mute' : undefined);
    letPass(5 * minute + 1000);
    expect((await relayed.ask('get_callers', { symbol: 'tag' })).text).toMatch(/slow to arrive.* is 5 minutes old/);

    await server.stop();
    letPass(3 * 24 * 60 * minute);
    const offline = {
      sites: complete.sites,
      gaps: [expect.stringMatching(/cannot be reached \(ECONNREFUSED\).* is 3 days old/)],
    };
    for (const { callers } of [await org.open(), direct]) expect(await callers()).toMatchObject(offline);
    await server.restart();
    letPass(2 * minute);
    expect(await direct.callers()).toMatchObject(complete);
  });

  test('a kill during a download leaves nothing half', async () => {
    const org = await published();
    const network = await relay((await nginx(org.packs)).origin);
    expect(await org.clew(['track', network.origin]).ended).toMatchObject({ status: 0 });
    network.faultFor = (file) => (isPack(file) ? 'hold' : undefined);
    const { child, ended } = org.clew(['callers', 'round']);
    await until(() => network.faults > 0);
    child.kill('SIGKILL');
    await ended;
    expect(org.stored().filter((file) => /downloads.*(clewpack|clew-tmp)$/.test(file))).toEqual([]);
    network.faultFor = () => undefined;
    expect((await org.clew(['callers', 'round']).ended).output).toContain('cart/index.ts:3');
  });

  test.each(['environment', 'editor'])('a token from the %s goes to its own origin alone', async (from) => {
    const org = await published();
    const other = await nginx(org.packs);
    const home = await nginx(
      org.packs,
      `location / { if ($http_authorization != "Bearer ${secret}") { return 401; } }
      location = /moved { return 302 ${other.origin}/cart.clewpack?signature=1; }
      location = /round-trip { return 302 ${other.origin}/back; }`,
    );
    await other.restart(`location = /back { return 302 ${home.origin}/cart.clewpack; }`);
    const { engine, callers, track } = await org.open();
    await expect(track(home.url)).rejects.toThrow(/HTTP 401, and no token is set.*CLEW_REGISTRY_TOKEN/);
    expect(engine.packSources).toEqual([]);
    if (from === 'editor') engine.setSettings({ registryTokens: { [home.origin]: secret } });
    else vi.stubEnv('CLEW_REGISTRY_TOKEN', secret).stubEnv('CLEW_REGISTRY_ORIGIN', home.origin);

    const answers = [];
    for (const [i, file] of ['round-trip', 'moved', `${other.origin}/cart.clewpack`].entries()) {
      org.editCart({ file, checksum: String(i).repeat(64) });
      await track(home.url);
      answers.push(await callers());
    }
    expect(answers).toMatchObject([failing(/HTTP 401 .* gets no token/), complete, complete]);
    await track(other.url);
    expect(await other.requests()).toEqual([
      '302 /back',
      '200 /cart.clewpack',
      '200 /cart.clewpack',
      '200 /catalogue.json',
    ]);
    expect(await home.requests()).toContain(`302 /moved Bearer ${secret}`);
    await engine.close();
    expect(JSON.stringify(answers)).not.toContain(secret);
    expect(org.stored().filter((file) => fs.readFileSync(file).includes(secret))).toEqual([]);
  });

  test('a suggestion is only offered, and one consent holds for fresh clones until it is withdrawn', async () => {
    const org = await published();
    const server = await nginx(org.packs);
    const settings = `\ufeff{\r\n  // Ours.\r\n  "clew.catalogue": "${server.origin}",\r\n}`;
    org.write({ 'money/.vscode/settings.json': settings, 'cart/.vscode/settings.json': settings });
    const { ask, callers, track } = await org.open();
    expect(await callers()).toMatchObject({ sites: [], gaps: [] });
    expect((await ask('index_status')).text).toContain(`unless the user agrees: clew track ${server.url}`);
    expect(await server.requests()).toEqual([]);

    await track(server.url);
    expect((await ask('index_status')).data.offeredCatalogues).toEqual([]);
    const consents = org.stored().filter((file) => file.includes('allowed-catalogues'));
    expect(consents.map((file) => JSON.parse(fs.readFileSync(file, 'utf8')))).toEqual([
      { version: 1, url: server.url },
    ]);
    const clone = await org.open({}, 'cart');
    await clone.engine.catchUp();
    expect(clone.engine.status()).toMatchObject({ files: 1, parsed: 0 });
    expect((await org.open({}, 'tags')).engine.packSources).toEqual([]);
    await clone.track(server.url, true);
    expect(clone.engine.status().offeredCatalogues).toEqual([server.url]);
    expect(clone.engine.packSources).toEqual([]);
  });

  test('CLEW_CATALOGUE counts beside a daemon that lacks it, and for that run alone', async () => {
    const org = await published();
    const server = await nginx(org.packs);
    const daemon = org.clew(['daemon']);
    await until(() => daemon.printed().includes('serves'));
    for (const CLEW_CATALOGUE of [server.origin, '../../packs', '']) {
      const { output } = await org.clew(['callers', 'round'], { CLEW_CATALOGUE }).ended;
      expect(output.includes('cart/index.ts:3')).toBe(CLEW_CATALOGUE !== '');
    }
    const refused = await org.clew(['status'], { CLEW_CATALOGUE: server.url.replace('//', `//ci:${secret}@`) }).ended;
    expect(refused).toEqual({ status: 2, output: expect.stringContaining('CLEW_CATALOGUE must hold no user name') });
    expect(refused.output).not.toContain(secret);
    daemon.child.kill('SIGKILL');
    await daemon.ended;
  });
});

test.runIf(hasMinio)('a private bucket is read with a signing key', async () => {
  const org = await published();
  fs.renameSync(path.join(org.packs, 'cart.clewpack'), path.join(org.packs, 'cart@1 (é).clewpack'));
  await org.publish();
  const { origin, url, token } = await bucket(org.packs);
  const { callers, track } = await org.open();
  await expect(track(url)).rejects.toThrow('HTTP 403, and no token is set');
  vi.stubEnv('CLEW_REGISTRY_ORIGIN', origin).stubEnv('CLEW_REGISTRY_TOKEN', `${token}x`);
  await expect(track(url)).rejects.toThrow('HTTP 403, so the token is wrong');
  vi.stubEnv('CLEW_REGISTRY_TOKEN', token);
  await track(url);
  letPass(2 * minute);
  expect(await callers()).toMatchObject(complete);
});

describe('without a server', () => {
  const [ours, theirs] = ['https://packs.example', 'https://packs.example:8443'];

  test('a token is bound to the origin that the environment names, and is not for plain HTTP', async () => {
    const given = (more: object) =>
      [ours, theirs].map((one) => tokenFor(one, undefined, { CLEW_REGISTRY_TOKEN: 't', ...more }));
    expect(given({})).toEqual([undefined, undefined]);
    expect(given({ CLEW_CATALOGUE: `${ours}/all/` })).toEqual(['t', undefined]);
    expect(given({ CLEW_CATALOGUE: ours, CLEW_REGISTRY_ORIGIN: theirs })).toEqual([undefined, 't']);
    expect(await authorisation(new URL(ours), 'Basic eDp5')).toEqual({ authorization: 'Basic eDp5' });
    await expect(authorisation(new URL('http://packs.example'), 't')).rejects.toThrow('plain HTTP');
    await expect(authorisation(new URL(ours), 'a\nb')).rejects.toThrow('a header cannot carry');
    await expect(authorisation(new URL(ours), 's3:key')).rejects.toThrow('s3:REGION:KEY_ID:SECRET');
  });

  test('a catalogue cannot lead to plain HTTP or to this machine', () => {
    const objections = [theirs, 'http://packs.example', 'https://localhost', 'data:,x'].map((to) =>
      objectionTo(new URL(ours), new URL(to)),
    );
    expect(objections).toEqual([undefined, 'plain HTTP', 'this machine', 'an address that is not HTTP']);
  });

  test("a catalogue's URL has one spelling", () => {
    for (const typed of ['HTTPS://Packs.example:443/a', `${ours}/a/`, `${ours}/a/catalogue.json#top`])
      expect(catalogueUrlOf(typed)).toBe(`${ours}/a/catalogue.json`);
    for (const typed of ['file:///packs', 's3://packs', `${ours}/?key=1`, `${ours}/a.clewpack`, 'https://'])
      expect(() => catalogueUrlOf(typed)).toThrow("A catalogue's URL must");
  });
});

describe("the docs' workflows", () => {
  const page = fs.readFileSync(path.join(import.meta.dirname, '../../docs/organisation.md'), 'utf8');
  const workflows = Array.from(page.matchAll(/^```yaml\r?\n([^]*?)^```/gm), ([, workflow]) => workflow);
  const actionlint = process.env.CLEW_ACTIONLINT ?? 'actionlint';
  const hasActionlint = 'CLEW_ACTIONLINT' in process.env || !spawnSync(actionlint, ['-version']).error;

  test.runIf(hasActionlint)('pass actionlint for GitHub', () => {
    const github = workflows.filter((one) => 'jobs' in parse(one));
    const lint = (input: string) => spawnSync(actionlint, ['-'], { input, encoding: 'utf8' });
    expect(github.map(lint)).toMatchObject(Array(3).fill({ status: 0, stdout: '' }));
    expect(lint(github[0].replace('runs-on', 'run-on')).status).toBe(1);
  });

  test('are YAML with the three jobs for GitLab', () => {
    const jobs = Object.assign({}, ...workflows.map((one) => parse(one)));
    expect(jobs['clew-pack'].script.join('\n')).toContain('clew pack --out');
    expect(jobs['clew-catalogue'].script.join('\n')).toContain('clew catalogue');
    expect(jobs['clew-consumers'].script.join('\n')).toContain('clew review --base');
  });
});
