// The texts here are as the first release of their formats wrote them. Never change them: every later release must
// read them. `<NAME>` stands for a path or URL that differs from run to run.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { organisation, sitesOf } from '../packs/support';
import { sandbox } from '../support/clew-process';
import { writeFiles } from '../support/folders';

const sightings = String.raw`{"format":1,"anchors":[["[null,\"src/cart.ts#total\",null] 469fed00f546",[{"symbol":"src/cart.ts#gross","kind":"function","lines":4,"hash":"469fed00f546","sketch":"360d4175a3eaac8768acb010d3d08fec34158a342ede3e94"}]]],"outlines":[["shop/src/cart.ts",["cart.ts","gross"]]]}`;

const trackedPacks = `{
  "version": 1,
  "checkout": "<CHECKOUT>",
  "tracked": "<PACKS>"
}
`;

const consent = `{
  "version": 1,
  "url": "<URL>"
}
`;

/** `clew setup claude --write`: its record, and the files that the record names. Of the instructions, the title is kept. */
const setup = {
  'home/data/agents/claude/setup.json': String.raw`{
  "version": 1,
  "files": {
    "<HOME>/data/agents/claude/run-clew": {
      "empties": {}
    },
    "<USER>/.claude.json": {
      "empties": {
        "mcpServers": "{ }"
      }
    },
    "<USER>/.claude/CLAUDE.md": {
      "empties": {},
      "blank": "\n"
    },
    "<USER>/.claude/settings.json": {
      "empties": {
        "hooks.Stop": "[]"
      }
    }
  }
}
`,
  'home/data/agents/claude/run-clew': `#!/bin/sh
# Written by clew setup, format 1.
export CLEW_HOME=<HOME>
runtime=<NODE>
program=<PROGRAM>
[ -f "$program" ] || exec clew "$@"
[ -x "$runtime" ] || runtime=node
exec "$runtime" "$program" "$@"
`,
  'user/.claude.json': `{
  "mcpServers": {
    "clew": {
      "type": "stdio",
      "command": "<HOME>/data/agents/claude/run-clew",
      "args": [
        "mcp"
      ],
      "env": {
        "CLEW_HOME": "<HOME>"
      }
    }
  }
}
`,
  'user/.claude/CLAUDE.md': '<!-- clew setup claude: start -->\n## Clew\n<!-- clew setup claude: end -->\n',
  'user/.claude/settings.json': `{ "model": "opus", "hooks": { "Stop": [
  {
    "hooks": [
      {
        "type": "command",
        "command": "<HOME>/data/agents/claude/run-clew hook claude stop",
        "timeout": 60
      }
    ]
  }
],
  "SessionStart": [
    {
      "hooks": [
        {
          "type": "command",
          "command": "<HOME>/data/agents/claude/run-clew hook claude start",
          "timeout": 60
        }
      ]
    }
  ] } }
`,
};

const packs = fs.realpathSync.native(path.join(import.meta.dirname, '../packs/released/format-1'));
const memories = path.join(import.meta.dirname, '../memory/format-1/shop');

/** The names of the files are part of their formats, so they are not worked out by Clew's own code. */
const digest = (text: string) => createHash('sha1').update(text).digest('hex').slice(0, 16);

const filled = (text: string, values: Record<string, string>) =>
  text.replace(/<([A-Z]+)>/g, (_, name: string) => JSON.stringify(values[name]).slice(1, -1));

test.each([
  // Only the sighting says that `total` became `gross`.
  ['rewritten', 'gross', 'export function gross(order: Order) {\n  return order.lines.length * 7;\n}\n'],
  // Only the outline says that `net` is new in its file.
  [
    'renamed and edited',
    'net',
    `export function net(prices: number[], rate: number): number {
  const sum = prices.reduce(add);
  return sum > 100 ? discounted(sum, rate) : floor(sum / 5) * 5;
}
`,
  ],
])('sightings of format 1 lead a memory to code that has since been %s', async (_, name, code) => {
  const org = organisation({ 'shop/src/cart.ts': code });
  fs.cpSync(path.join(memories, '.clew'), path.join(org.rootOf('shop'), '.clew'), { recursive: true });
  writeFiles(org.home, { [`data/sightings/${digest(org.rootOf('shop'))}.json`]: sightings });
  const { data } = await (await org.open(['shop'])).ask('query_memories');
  expect(data.memories.find(({ kind }) => kind === 'gotcha').anchors).toMatchObject([
    { target: `shop/src/cart.ts#${name}`, state: 'changed' },
  ]);
});

test('packs that were tracked in format 1 answer, and can be removed', async () => {
  const org = organisation({ 'app/README.md': '' });
  const checkout = org.rootOf('app');
  const file = `data/tracked-packs/${digest(checkout)}/${digest(packs)}.json`;
  writeFiles(org.home, { [file]: filled(trackedPacks, { CHECKOUT: checkout, PACKS: packs }) });
  const { ask, engine } = await org.open(['app'], { tracked: true });
  expect(sitesOf((await ask('get_callers', { symbol: 'getOrder' })).data.callers)).toEqual(['web/index.ts:2']);
  await ask('track_repository', { path: packs, remove: true });
  expect(engine.packSources).toEqual([]);
});

test('a catalogue with consent of format 1 is used without asking again', async () => {
  const server = http.createServer(({ url = '' }, response) =>
    fs.readFile(path.join(packs, url), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/catalogue.json`;

  const org = organisation({ 'app/.vscode/settings.json': JSON.stringify({ 'clew.catalogue': url }) });
  writeFiles(org.home, { [`data/allowed-catalogues/${digest(url)}.json`]: filled(consent, { URL: url }) });
  const { ask } = await org.open(['app'], { tracked: true });
  expect((await ask('index_status')).data.offeredCatalogues).toEqual([]);
  expect(sitesOf((await ask('get_callers', { symbol: 'getOrder' })).data.callers)).toEqual(['web/index.ts:2']);
});

// The record has the paths and the launcher of a POSIX system.
test.skipIf(process.platform === 'win32')('a setup that was recorded in format 1 is undone to the byte', () => {
  const clew = sandbox();
  onTestFinished(() => clew.close());
  const values = { HOME: clew.at('home'), USER: clew.at('user'), NODE: clew.at('node'), PROGRAM: clew.at('clew.js') };
  clew.write(Object.fromEntries(Object.entries(setup).map(([name, text]) => [name, filled(text, values)])));
  const variables = { HOME: values.USER, CLAUDE_CONFIG_DIR: '' };
  expect(clew.run(['setup', 'claude', '--remove'], { variables })).toMatchObject({ status: 0 });
  const left = Object.keys(setup).filter((name) => fs.existsSync(clew.at(name)));
  expect(Object.fromEntries(left.map((name) => [name, fs.readFileSync(clew.at(name), 'utf8')]))).toEqual({
    'user/.claude.json': '{\n  "mcpServers": { }\n}\n',
    'user/.claude/CLAUDE.md': '\n',
    'user/.claude/settings.json': '{ "model": "opus", "hooks": { "Stop": [] } }\n',
  });
});
