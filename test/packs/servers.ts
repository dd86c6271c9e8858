// Real servers on loopback, each started for one test.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { AwsClient } from 'aws4fetch';
import { onTestFinished, vi } from 'vitest';

const [nginxProgram, minioProgram] = [process.env.CLEW_NGINX ?? 'nginx', process.env.CLEW_MINIO ?? 'minio'];
export const hasNginx = 'CLEW_NGINX' in process.env || !spawnSync(nginxProgram, ['-v']).error;
export const hasMinio = 'CLEW_MINIO' in process.env || !spawnSync(minioProgram, ['--version']).error;

export const until = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitUntil(check, { timeout: 60_000, interval: 20 });

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Returns a function that kills it. */
async function start(program: string, args: string[], env: object, isUp: () => Promise<boolean>) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const exited = once(child, 'exit');
  const kill = async () => void (child.kill('SIGKILL'), await exited);
  onTestFinished(kill);
  await until(() => {
    if (child.exitCode !== null) throw new Error(`${program} ended: ${errors}`);
    return isUp().catch(() => false);
  });
  return kill;
}

/** nginx serving a folder. `rules` go into its `server` block. */
export async function nginx(root: string, rules = '') {
  const folder = fs.mkdtempSync(`${root}-nginx-`);
  const [log, configuration] = ['access.log', 'nginx.conf'].map((name) => path.join(folder, name));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  // One process serves in turn, so all earlier requests are in the log once this one is answered.
  const ping = async () => (await fetch(`${origin}/ping`, { headers: { connection: 'close' } })).status === 204;
  let kill = async () => {};

  async function restart(rules = '') {
    await kill();
    const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((one) => `${one}_temp_path ${folder};`);
    fs.writeFileSync(
      configuration,
      `daemon off; master_process off; pid ${folder}/pid; events {}
      ${process.getuid?.() === 0 ? 'user root;' : ''}
      http {
        ${temporary.join(' ')}
        log_format short '$status $uri $http_authorization';
        access_log ${log} short;
        keepalive_timeout 0;
        server { listen 127.0.0.1:${port}; root ${root}; location = /ping { access_log off; return 204; } ${rules} }
      }`,
    );
    kill = await start(nginxProgram, ['-p', folder, '-e', 'stderr', '-c', configuration], {}, ping);
  }
  await restart(rules);
  return {
    ...{ origin, url: `${origin}/catalogue.json`, restart, stop: () => kill() },
    /** `STATUS PATH`, and the Authorization header if any, of the requests since the last call. */
    async requests() {
      await ping();
      const lines = fs.readFileSync(log, 'utf8').split('\n').filter(Boolean);
      fs.truncateSync(log);
      return lines.map((line) => line.replace(/ -$/, '').replace(/\b[\da-f]{32}\b/, 'SHARD'));
    },
  };
}

/** A relay in front of a server, which breaks the answers to some requests as a bad network would. */
export async function relay(origin: string) {
  const sockets = new Set<net.Socket>();
  const state = {
    /** `cut` and `hold` let only the start of the answer through, and `mute` nothing. */
    faultFor: (() => undefined) as (file: string) => 'cut' | 'hold' | 'mute' | undefined,
    faults: 0,
    origin: '',
  };
  const server = net.createServer((client) => {
    const upstream = net.connect(Number(new URL(origin).port), '127.0.0.1');
    for (const socket of [client, upstream]) sockets.add(socket.on('error', () => socket.destroy()));
    client.once('data', (request) => {
      const fault = state.faultFor(String(request).split(' ')[1]);
      upstream.write(request);
      if (!fault) return void upstream.pipe(client);
      upstream.once('data', (answer) => {
        const start = answer.subarray(0, Math.min(2000, answer.length - 1));
        if (fault !== 'mute') client[fault === 'cut' ? 'end' : 'write'](start);
        state.faults++;
      });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void (server.close(), sockets.forEach((socket) => socket.destroy())));
  return Object.assign(state, { origin: `http://127.0.0.1:${(server.address() as net.AddressInfo).port}` });
}

/** MinIO with a private bucket that holds the files of a folder. */
export async function bucket(root: string) {
  const folder = fs.mkdtempSync(`${root}-minio-`);
  const origin = `http://127.0.0.1:${await freePort()}`;
  const keys = { accessKeyId: 'reader', secretAccessKey: 'open/sesame+1', region: 'eu-west-1' };
  const env = {
    ...{ MINIO_ROOT_USER: keys.accessKeyId, MINIO_ROOT_PASSWORD: keys.secretAccessKey, MINIO_SITE_REGION: keys.region },
    ...{ MINIO_BROWSER: 'off', MINIO_UPDATE: 'off', MINIO_CI_CD: 'on', HOME: folder },
  };
  const client = new AwsClient({ ...keys, service: 's3', retries: 0 });
  const put = async (name: string, body?: Buffer) =>
    (await client.fetch(`${origin}/packs${name}`, { method: 'PUT', body: body && new Uint8Array(body) })).ok;
  const args = ['server', '--quiet', '--address', new URL(origin).host, path.join(folder, 'data')];
  await start(minioProgram, args, env, () => put(''));
  for (const name of fs.readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    const file = path.join(root, name);
    if (fs.statSync(file).isFile() && !(await put(`/${encodeURI(name)}`, fs.readFileSync(file))))
      throw new Error(`${name} was not stored`);
  }
  return { origin, url: `${origin}/packs/`, token: `s3:${keys.region}:${keys.accessKeyId}:${keys.secretAccessKey}` };
}
