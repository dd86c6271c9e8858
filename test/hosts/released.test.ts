// `interface.json` is what the releases so far accepted, gave and stored. Later releases may only add to it.
import { createHash } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { contributes } from '../../package.json';
import { createProgram } from '../../server/src/hosts/cli/program';
import { sandbox } from '../support/clew-process';
import { git } from '../support/folders';
import released from './released/interface.json';
import { fieldsOf, files, flagsOf, inputsOf } from './released/workspace';

const clew = sandbox(files);
const digest = (repo: string) => createHash('sha1').update(clew.at(repo)).digest('hex').slice(0, 16);
let server: { url: string; token: string };

beforeAll(async () => {
  git(clew.at('shop'), 'remote', 'add', 'origin', 'https://example.com/team/shop');
  for (const [name, text] of Object.entries(released.stored)) {
    const native = text.replace(/\{folder\}\/(\w+)/g, (_, repo) => JSON.stringify(clew.at(repo)).slice(1, -1));
    clew.write({ [name.replace(/\{(\w+)\}/g, (_, repo) => digest(repo))]: native });
  }
  server = (await clew.start(['serve'])).printed;
});
afterAll(() => clew.close());

async function request(route: string, input?: object): Promise<any> {
  const headers = { authorization: `Bearer ${server.token}` };
  const response = await fetch(server.url + route, {
    headers,
    method: input ? 'POST' : 'GET',
    body: JSON.stringify(input),
  });
  expect(response.status).toBe(200);
  return response.json();
}

const call = async (tool: string, input: object) => (await request(`/v1/tools/${tool}`, input)).data;
const lost = (before: string, now: string[]) => before.split(' ').filter((item) => item && !now.includes(item));

test.each(Object.entries(released.commands))('the command %s takes its arguments and flags', (name, usage) => {
  const steps = name === 'clew' ? [] : name.split(' ');
  const command = steps.reduce<any>(
    (group, step) => group.commands.find((one) => [one.name(), ...one.aliases()].includes(step)),
    createProgram(),
  );
  const operands = usage.match(/[<[]\S+/g) ?? [];
  expect(lost(usage, [...operands, ...flagsOf(command)])).toEqual([]);
  const now = command.registeredArguments;
  expect(now.length).toBeGreaterThanOrEqual(operands.length);
  expect(now.filter(({ required }, i) => required && !operands[i]?.startsWith('<'))).toEqual([]);
  expect(operands.filter((operand, i) => operand.includes('...') && !now[i].variadic)).toEqual([]);
});

test.each(Object.entries(released.tools))('the tool %s takes its arguments', async (name, { inputs, required }) => {
  const { inputSchema } = (await request('/v1/tools')).tools.find((tool) => tool.name === name);
  expect(
    lost(
      inputs,
      Object.entries(inputSchema.properties).flatMap((entry) => inputsOf(...entry)),
    ),
  ).toEqual([]);
  expect(required).toEqual(expect.arrayContaining(inputSchema.required ?? []));
});

test('stored memories, rule checks and tracked repositories open whole', async () => {
  const memories = [await call('query_memories', {}), await call('query_memories', { state: 'retired' })];
  expect(memories).toMatchObject([{ problems: [] }, { problems: [] }]);
  expect(memories.flatMap((result) => result.memories)).toMatchObject(
    released.memories.map((memory) => ({ ...memory, file: clew.at(memory.file.replace('{folder}/', '')) })),
  );
  const { violations, problems } = await call('rules', { action: 'check' });
  expect({ problems, lines: violations.map(({ line }) => line) }).toEqual({ problems: [], lines: [3, 4] });
  const { repositories } = await call('index_status', {});
  expect(repositories.filter(({ tracked }) => tracked)).toMatchObject([{ root: clew.at('billing') }]);
});

test.each(released.calls)('$tool gives its fields for $input', async ({ tool, input, fields }) => {
  expect(lost(fields, fieldsOf(await call(tool, input)))).toEqual([]);
});

test('the export gives its fields, and the ids of symbols and contracts', () => {
  const lines = clew
    .run(['export'])
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(
    lost(
      released.exportFields,
      lines.flatMap((line) => fieldsOf(line, line.type)),
    ),
  ).toEqual([]);
  expect(lines.map(({ id }) => id)).toEqual(expect.arrayContaining(released.ids));
});

test('the extension has its settings, commands and tools', () => {
  const settings = contributes.configuration.flatMap(({ properties }) => Object.entries(properties));
  expect(
    lost(
      released.settings,
      settings.flatMap((entry) => inputsOf(...entry)),
    ),
  ).toEqual([]);
  expect(
    lost(
      released.editorCommands,
      contributes.commands.map(({ command }) => command),
    ),
  ).toEqual([]);
  expect(
    lost(
      released.editorTools,
      contributes.languageModelTools.map(({ name }) => name),
    ),
  ).toEqual([]);
});
