import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { blankChecksum, seal } from '../../server/src/packs/seal';
import { loadSqlite } from '../../server/src/store/sqlite';
import { buildPack } from '../../server/src/tools/packs/build-pack';
import { git, writeFiles } from '../support/folders';
import { organisation, shopOrganisation } from './support';

const query = (file: string, sql: string) =>
  JSON.parse(execFileSync('sqlite3', ['-json', file, sql], { encoding: 'utf8' }) || '[]');

/** The file's bytes, and those of all its parts unpacked. */
async function everythingIn(bytes: Buffer): Promise<string> {
  const database = new (await loadSqlite()).Database(new Uint8Array(bytes));
  const parts = database
    .exec('SELECT data FROM parts')[0]
    .values.map(([data]) => brotliDecompressSync(data as Uint8Array));
  database.close();
  return Buffer.concat([bytes, ...parts]).toString('latin1');
}

/** A pack that has been changed, with a checksum that fits. */
async function altered(
  bytes: Buffer,
  change: (database: any, editJson: (part: string, edit: (value: any) => void) => void) => void,
) {
  const database = new (await loadSqlite()).Database(new Uint8Array(bytes));
  change(database, (part, edit) => {
    const value = JSON.parse(
      brotliDecompressSync(
        database.exec('SELECT data FROM parts WHERE name = ?', [part])[0].values[0][0] as Uint8Array,
      ).toString(),
    );
    edit(value);
    const text = Buffer.from(JSON.stringify(value));
    database.run('UPDATE parts SET size = ?, data = ? WHERE name = ?', [text.length, brotliCompressSync(text), part]);
  });
  database.run('UPDATE pack SET checksum = ?', [blankChecksum]);
  return seal(Buffer.from(database.export()));
}

test("the same commit gives the same bytes, whatever the checkout's place, line ends, edits and threads", async () => {
  const org = organisation(shopOrganisation);
  const { bytes } = await org.pack('orders');
  const clone = path.join(org.base, 'elsewhere', 'another name');
  git(org.base, 'clone', '-q', '-c', 'core.autocrlf=true', org.rootOf('orders'), clone);
  writeFiles(clone, {
    'draft.ts': 'export const draft = 1;\n',
    'package.json': '{}',
    'node_modules/express/index.d.ts': '',
  });
  const again = await buildPack(clone, { threads: { count: 2, minThreadMs: 0 } });
  expect(again.bytes.equals(bytes)).toBe(true);
});

test('it holds no absolute path, ignored file, personal memory or secret value', async () => {
  const secrets = [
    `ghp_${'a1B2'.repeat(9)}`,
    'hunter2hunter2',
    'correcthorse',
    'Zm9vYmFyYmF6',
    'opensesame',
    'MIIEvQIBADANBgkqhkiG9w0',
    'tr0ub4dor',
    'f00dfeed00c0ffee00f00dfeed',
    'letmeinplease',
  ];
  const org = organisation({
    'shop/.gitignore': 'local.ts\n',
    'shop/local.ts': 'export const ignoredName = 1;\n',
    'shop/db.ts': `export const token = '${secrets[0]}';\nexport const options = { password: '${secrets[8]}', header: 'X-Api-Key' };\n`,
    'shop/.env': `DATABASE_URL=postgres://shop:${secrets[1]}@db/shop\nSESSION_SECRET=${secrets[2]}\nSEED=${secrets[7]}\nORDERS_URL=http://orders:8080\n`,
    'shop/k8s/secret.yaml': `apiVersion: v1\nkind: Secret\ndata:\n  dsn: ${secrets[3]}\n`,
    'shop/k8s/pod.yaml': `env:\n  - name: DB_PASSWORD\n    value: ${secrets[6]}\n`,
    'shop/compose.yaml': `services:\n  db:\n    environment:\n      POSTGRES_PASSWORD: ${secrets[4]}\n`,
    'shop/tls.key': `-----BEGIN ${'PRIVATE'} KEY-----\n${secrets[5]}\n`,
    'shop/README.md': `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${secrets[5]}\n-----END RSA PRIVATE KEY-----\nThe rest stays.\n`,
  });
  await (await org.open(['shop'])).ask('store_memory', { text: 'A note for myself alone.', scope: 'personal' });
  const { bytes, masked } = await org.pack('shop');
  const all = await everythingIn(bytes);
  for (const hidden of [...secrets, os.tmpdir() + path.sep, 'ignoredName', 'myself alone'])
    expect(all).not.toContain(hidden);
  for (const kept of ['http://orders:8080', 'X-Api-Key', 'The rest stays.', 'SESSION_SECRET'])
    expect(all).toContain(kept);
  expect(masked).toHaveLength(7);
});

test('without source it keeps manifests and rules, and no code', async () => {
  const org = organisation(shopOrganisation);
  const all = await everythingIn((await org.pack('money', { withSource: false })).bytes);
  expect(all).not.toContain('Math.round(value)');
  expect(all).not.toContain('smallest unit');
  expect(all).toContain('"main":"index.ts"');
});

test('its views answer SQL in sqlite3', async () => {
  const org = organisation(shopOrganisation);
  const [money, orders] = [await org.pack('money'), await org.pack('orders')];
  expect(query(money.file, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(query(money.file, 'SELECT format, name, commit_id FROM pack')).toEqual([
    { format: 1, name: 'money', commit_id: money.summary.commit },
  ]);
  expect(query(money.file, "SELECT * FROM symbols WHERE name = 'add'")).toEqual([
    {
      id: 'money.ts#Money.add',
      name: 'add',
      qualified_name: 'Money.add',
      kind: 'method',
      path: 'money.ts',
      line: 8,
      end_line: 10,
      exported: expect.any(Number),
    },
  ]);
  expect(
    query(
      money.file,
      "SELECT source, target, line, confidence FROM edges WHERE kind IN ('calls', 'instantiates') ORDER BY line, target",
    ),
  ).toEqual([
    { source: 'money.ts#Money.add', target: 'money.ts#Money', line: 9, confidence: 'exact' },
    { source: 'money.ts#Money.add', target: 'round.ts#round', line: 9, confidence: 'exact' },
    { source: 'money.ts#parse', target: 'money.ts#Money', line: 13, confidence: 'exact' },
  ]);
  expect(query(money.file, "SELECT ecosystem, package, version FROM monikers WHERE qualified_name = 'parse'")).toEqual([
    { ecosystem: 'npm', package: '@shop/money', version: '1.0.0' },
  ]);
  expect(query(money.file, 'SELECT path, line FROM rules')).toEqual([{ path: 'AGENTS.md', line: 3 }]);
  expect(query(money.file, 'SELECT kind, anchors FROM memories')).toEqual([
    { kind: 'gotcha', anchors: '["money.ts#Money.add"]' },
  ]);
  expect(
    query(
      orders.file,
      "SELECT source, line FROM external_uses WHERE target = '@shop/cart#readAmount' AND kind = 'calls'",
    ),
  ).toEqual([{ source: 'index.ts#getOrder', line: 6 }]);
  expect(query(orders.file, 'SELECT id, role, handler FROM contracts')).toEqual([
    { id: 'http::GET::/api/orders/{id}', role: 'provider', handler: 'index.ts#getOrder' },
  ]);
  expect(query(orders.file, "SELECT shape FROM shapes WHERE part = 'response'")[0].shape).toMatch(/id.*total/);
  expect(query(orders.file, 'SELECT count(*) AS n FROM dependencies')).toEqual([{ n: 3 }]);
  expect(query(orders.file, 'SELECT path, package FROM files')).toEqual([{ path: 'index.ts', package: 'orders' }]);
});

describe('a pack is refused with the cause', () => {
  const withByte = (bytes: Buffer, at: number, value: number) => Buffer.from(bytes).fill(value, at, at + 1);
  test.each<[string, (bytes: Buffer) => Buffer | Promise<Buffer>, RegExp]>([
    ['cut short', (bytes) => bytes.subarray(0, -100), /damaged: its checksum/],
    [
      'with one byte changed',
      (bytes) => withByte(bytes, bytes.length - 9, bytes[bytes.length - 9] ^ 1),
      /damaged: its checksum/,
    ],
    ['empty', () => Buffer.alloc(0), /is not a Clew pack/],
    ['of another program', (bytes) => withByte(bytes, 68, 0), /not a Clew pack: it is some other SQLite database/],
    ['newer', (bytes) => withByte(bytes, 63, 2), /newer format 2.*Update Clew/],
    [
      'too large unpacked',
      (bytes) => altered(bytes, (db) => db.run("UPDATE parts SET size = 3e9 WHERE name = 'edges'")),
      /more than 2 GB/,
    ],
    [
      'larger than it says',
      (bytes) => altered(bytes, (db) => db.run("UPDATE parts SET size = 70 WHERE name = 'listing'")),
      /more than it says/,
    ],
    [
      'with a path that leads out',
      (bytes) => altered(bytes, (_, edit) => edit('listing', (all) => (all[0].path = '../../x'))),
      /leads out/,
    ],
    [
      'with a name that leads out',
      (bytes) => altered(bytes, (_, edit) => edit('summary', (all) => (all.name = '..'))),
      /its name/,
    ],
    [
      'with a query in place of its parts',
      (bytes) =>
        altered(bytes, (db) => db.run('ALTER TABLE parts RENAME TO other; CREATE VIEW parts AS SELECT * FROM other')),
      /no table of parts/,
    ],
  ])('%s', async (_, change, cause) => {
    const org = organisation({ 'lib/a.ts': 'export function a() {}\n', 'app/b.ts': '' });
    const { bytes, file } = await org.pack('lib');
    fs.writeFileSync(file, await change(bytes));
    const { ask, engine } = await org.open(['app']);
    await expect(ask('track_repository', { path: file })).rejects.toThrow(cause);
    expect(engine.packSources).toEqual([]);
  });

  test('whose edges do not fit, when a question needs it; nothing of it stays in the graph', async () => {
    const org = organisation(shopOrganisation);
    const { bytes, file } = await org.pack('money');
    fs.writeFileSync(file, await altered(bytes, (_, edit) => edit('strings', (all) => (all.length = 0))));
    const { ask, engine } = await org.open(['tags']);
    await ask('track_repository', { path: file });
    expect((await ask('get_callers', { symbol: 'Money.add' })).text).toMatch(/is damaged: an edge leads nowhere/);
    expect(engine.graph.named('Money')).toEqual([]);
  });
});
