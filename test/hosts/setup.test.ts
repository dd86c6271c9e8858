import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { program, sandbox, shopFiles } from '../support/clew-process';

const user = "Ann's $home";
const existing = {
  '.claude.json': '{"numStartups":3,"mcpServers":{}}',
  '.claude/CLAUDE.md': Buffer.from('\ufeffBe brief.\r\n', 'utf16le'),
  '.claude/settings.json':
    '{\n\t"hooks": {\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]\n\t}\n}\n',
  '.cursor/mcp.json': '',
  '.codex/config.toml': '\ufeff# Mine\r\nmodel = "x" # why\r\n',
  '.copilot/mcp-config.json': '{}',
  '.gemini/settings.json': '\ufeff{\r\n  // Dark\r\n  "ui": {"theme": "x"} // really\r\n}',
  '.config/opencode/opencode.jsonc': '{\n  "instructions": ["a.md",],\n}\n',
};
const rules = 'Do not log.\n\n```clew\nforbidCalls: [console.log]\n```\n';
let clew: ReturnType<typeof sandbox>;
let variables: Record<string, string>;

beforeEach(() => {
  clew = sandbox({ ...shopFiles, 'shop/AGENTS.md': rules });
  const unset = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'GEMINI_CLI_HOME', 'XDG_CONFIG_HOME', 'CLEW_HOME'];
  variables = {
    ...Object.fromEntries(unset.map((name) => [name, ''])),
    HOME: clew.at(user),
    USERPROFILE: clew.at(user),
    ...(process.platform === 'linux'
      ? { XDG_DATA_HOME: clew.at('my data'), XDG_CACHE_HOME: clew.at('cache') }
      : { CLEW_HOME: clew.at('my data') }),
  };
  clew.write(Object.fromEntries(Object.entries(existing).map(([name, text]) => [`${user}/${name}`, text])));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await clew.close();
});

const run = (...args: string[]) => clew.run(args, { variables });
const read = (name: string) => fs.readFileSync(clew.at(user, name), 'utf8').replace(/^\ufeff/, '');
const json = (name: string) => parseJsonc(read(name));
const userFiles = () =>
  Object.fromEntries(
    (fs.readdirSync(clew.at(user), { recursive: true }) as string[])
      .filter((name) => fs.statSync(clew.at(user, name)).isFile())
      .map((name) => [name, fs.readFileSync(clew.at(user, name), 'latin1')]),
  );
/** As little as Codex passes on. */
const stripped = () => ({ HOME: clew.at(user), PATH: process.env.PATH });

test.each(['claude', 'cursor', 'codex', 'copilot', 'gemini', 'opencode'])(
  '%s is set up once, and undone to the byte',
  (agent) => {
    const before = userFiles();
    expect(run('setup', agent).stdout).toContain('mcp');
    const shown = run('setup', agent, '--write', '--dry-run').stdout;
    expect(shown).toMatch(/^\+.*smart_context/m);
    expect(userFiles()).toEqual(before);
    expect(run('setup', agent, '--write').stdout).toContain(shown.replace('Nothing was written.\n', ''));
    expect(userFiles()).not.toEqual(before);
    expect(run('setup', agent, '--write').stdout).toBe('Nothing to change.\n');
    expect(run('setup', agent, '--remove').status).toBe(0);
    expect(userFiles()).toEqual(before);
  },
);

test('one file that cannot be parsed stops all writing', () => {
  clew.write({ [`${user}/.claude/settings.json`]: '{\n"hooks": ' });
  const before = userFiles();
  expect(run('setup', 'claude', '--write')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/settings\.json.*line 2/),
  });
  expect(userFiles()).toEqual(before);
});

describe.skipIf(process.platform === 'win32')('what was written', () => {
  function serverSays(tool: string, input: object, env = stripped()) {
    const { command, args } = parseToml(read('.codex/config.toml')).mcp_servers.clew;
    const clientInfo = { name: 'test', version: '1' };
    const messages = [
      { id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
      { id: 2, method: 'tools/call', params: { name: tool, arguments: input } },
    ].map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    return spawnSync(command, args, { env, cwd: clew.at('shop'), input: messages.join(''), encoding: 'utf8' }).stdout;
  }

  test('reaches the same data and all the roots without the environment', () => {
    run('memory', 'add', 'Prices are in cents.');
    run('setup', 'codex', '--write', '--root', '.', '--root', '../billing');
    expect(serverSays('query_memories', {})).toContain('Prices are in cents.');
    expect(serverSays('get_symbol_source', { symbols: ['invoice'] })).toContain('billing/invoice.ts:1');
  });

  test('survives the loss of the Node and of the Clew that wrote it', () => {
    const [node, copy] = [clew.at('v1/node'), clew.at('v1/dist')];
    fs.mkdirSync(copy, { recursive: true });
    fs.symlinkSync(process.execPath, node);
    for (const name of ['clew.js', 'program.js', 'build-id'])
      fs.copyFileSync(path.join(program, '..', name), path.join(copy, name));
    const env = { ...variables, PATH: clew.at('v1') };
    expect(spawnSync(node, [path.join(copy, 'clew.js'), 'setup', 'codex', '--write'], { env }).status).toBe(0);
    const { command } = parseToml(read('.codex/config.toml')).mcp_servers.clew;
    expect(fs.readFileSync(command, 'utf8')).toContain(node);
    fs.rmSync(node);
    expect(spawnSync(command, ['--version'], { env: stripped() }).status).toBe(0);
    fs.rmSync(copy, { recursive: true });
    clew.write({ 'v2/clew': `#!/bin/sh\nexec node '${program}' "$@"\n` });
    fs.chmodSync(clew.at('v2/clew'), 0o755);
    const upgraded = { ...stripped(), PATH: `${clew.at('v2')}:${process.env.PATH}` };
    expect(serverSays('get_callers', { symbol: 'total' }, upgraded)).toContain('shop/src/pay.ts:3');
  });

  test('leaves a linked file linked, and private', () => {
    fs.renameSync(clew.at(user, '.claude.json'), clew.at('dotfile'));
    fs.chmodSync(clew.at('dotfile'), 0o600);
    fs.symlinkSync(clew.at('dotfile'), clew.at(user, '.claude.json'));
    run('setup', 'claude', '--write');
    expect(fs.readFileSync(clew.at('dotfile'), 'utf8')).toContain('run-clew');
    expect(fs.statSync(clew.at('dotfile')).mode & 0o777).toBe(0o600);
  });

  function hookSays(line: string, input: object | string) {
    const given = typeof input === 'string' ? input : JSON.stringify(input);
    const { status, stdout } = spawnSync('sh', ['-c', line], {
      env: stripped(),
      cwd: clew.at(user),
      input: given,
      encoding: 'utf8',
    });
    expect(status).toBe(0);
    return JSON.parse(stdout);
  }
  const breakPay = () => clew.write({ 'shop/src/cart.ts': shopFiles['shop/src/cart.ts'].replace('total', 'sum') });
  const notes = expect.stringContaining('Half done.');
  const finding = expect.stringContaining('shop/src/pay.ts:3');
  const usual = {
    input: (id: string) => ({ session_id: id, cwd: clew.at('shop/src') }),
    again: { stop_hook_active: true },
    start: { hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: notes } },
    stop: { decision: 'block', reason: finding },
  };

  test.each([
    { ...usual, agent: 'claude', file: '.claude/settings.json', events: ['SessionStart', 'Stop'] },
    { ...usual, agent: 'codex', file: '.codex/hooks.json', events: ['SessionStart', 'Stop'] },
    {
      ...usual,
      agent: 'gemini',
      file: '.gemini/settings.json',
      events: ['SessionStart', 'AfterAgent'],
      stop: { decision: 'deny', reason: finding },
    },
    {
      ...usual,
      agent: 'copilot',
      file: '.copilot/hooks/clew.json',
      events: ['sessionStart', 'agentStop'],
      input: (id: string) => ({ sessionId: id, cwd: clew.at('shop') }),
      start: { additionalContext: notes },
    },
    {
      agent: 'cursor',
      file: '.cursor/hooks.json',
      events: ['sessionStart', 'stop'],
      input: (id: string) => ({
        conversation_id: id,
        cursor_version: '3',
        workspace_roots: [clew.at('billing'), clew.at('shop')],
      }),
      again: { loop_count: 1 },
      start: { additional_context: notes },
      stop: { followup_message: finding },
    },
  ])('has hooks that speak to $agent', ({ agent, file, events, input, again, start, stop }) => {
    run('setup', agent, '--write');
    const [onStart, onStop] = events
      .map((event) => json(file).hooks[event].at(-1))
      .map((entry) => entry.bash ?? entry.command ?? entry.hooks[0].command);
    run('memory', 'add', 'Half done.', '--kind', 'checkpoint');
    expect(hookSays(onStart, input('a'))).toEqual(start);
    breakPay();
    expect(hookSays(onStop, { ...input('a'), ...again })).toEqual({});
    expect(hookSays(onStop, input('a'))).toEqual(stop);
    expect(hookSays(onStop, input('a'))).toEqual({});
  });

  test('has a stop hook that blocks for a broken rule, and for nothing unproved or unknown', () => {
    run('setup', 'claude', '--write');
    const line = json('.claude/settings.json').hooks.Stop[1].hooks[0].command;
    clew.write({ 'shop/src/pay.ts': 'export function pay(cart) {\n  return cart.total();\n}\n' });
    breakPay();
    expect(run('impact').stdout).toContain('Possibly unfinished');
    expect(hookSays(line, usual.input('a'))).toEqual({});
    clew.write({ 'shop/src/log.ts': 'console.log(1);\n' });
    for (const input of ['not JSON', 'null', { cwd: clew.at(user) }, { ...usual.input('a'), cursor_version: '3' }])
      expect(hookSays(line, input)).toEqual({});
    expect(hookSays(line, usual.input('a')).reason).toContain('shop/src/log.ts:1');
  });

  test('has a plugin that speaks to OpenCode', async () => {
    run('setup', 'opencode', '--write');
    run('memory', 'add', 'Half done.', '--kind', 'checkpoint');
    fs.copyFileSync(clew.at(user, '.config/opencode/plugins/clew.js'), clew.at('plugin.mjs'));
    const prompts = [];
    const session = {
      get: async () => ({ data: {} }),
      messages: async () => ({ data: [{ info: { role: 'user', agent: 'plan' } }] }),
      promptAsync: async ({ body }) => prompts.push(body),
    };
    const { Clew } = await import(pathToFileURL(clew.at('plugin.mjs')).href);
    vi.stubEnv('CLEW_HOME', '');
    const plugin = await Clew({ client: { session }, directory: clew.at('shop') });
    const output = { system: [] };
    await plugin['experimental.chat.system.transform']({ sessionID: 'a' }, output);
    expect(output.system).toEqual([notes]);
    breakPay();
    for (let i = 0; i < 3; i++) await plugin.event({ event: { type: 'session.idle', properties: { sessionID: 'a' } } });
    expect(prompts).toMatchObject([{ agent: 'plan', parts: [{ type: 'text', text: finding }] }]);
  });
});
