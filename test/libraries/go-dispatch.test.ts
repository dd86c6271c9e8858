import { expect, test } from 'vitest';
import { callersOf } from '../support/graph-lines';
import type { Files } from '../support/workspace';
import { open } from './support';

const caller = (name: string): string =>
  `package ${name}\ntype Milker interface{ Milk() }\nfunc Run(m Milker) { m.Milk() }\n`;
const goat = (name: string): string => `package ${name}\ntype Goat struct{}\nfunc (Goat) Milk() {}\n`;
const modules = {
  'r/dairy/go.mod': 'module example.com/dairy\n',
  'r/dairy/dairy.go': caller('dairy'),
  'r/goats/go.mod': 'module example.com/goats\n',
  'r/goats/goat.go': goat('goats'),
};
const requiring = (name: string, ...others: string[]): Files => ({
  [`r/${name}/go.mod`]: `module example.com/${name}\n${others.map((other) => `require example.com/${other} v1.0.0\n`).join('')}`,
});
const run = ['r/dairy/dairy.go#Run'];

test.each<[string, Files, string[]]>([
  ['are unrelated', {}, []],
  ["are joined by the type's", requiring('goats', 'dairy'), run],
  ["are joined by the interface's", requiring('dairy', 'goats'), run],
  ['are both required by a third', requiring('farm', 'dairy', 'goats'), run],
  [
    'only require the same third',
    { ...requiring('hay'), ...requiring('dairy', 'hay'), ...requiring('goats', 'hay') },
    [],
  ],
  ['are only listed in one go.work', { 'r/go.work': 'use (\n\t./dairy\n\t./goats\n)\n' }, []],
  [
    'import each other through go.work',
    {
      'r/go.work': 'use (\n\t./dairy\n\t./goats\n)\n',
      'r/goats/use.go': 'package goats\nimport "example.com/dairy"\nvar _ dairy.Milker\n',
    },
    run,
  ],
])('dispatch between modules that %s', async (_, changes, callers) => {
  const { workspace } = await open(modules);
  expect(callersOf(workspace.engine, 'r/goats/goat.go#Goat.Milk')).toEqual([]);
  await workspace.write(changes);
  expect(callersOf(workspace.engine, 'r/goats/goat.go#Goat.Milk')).toEqual(callers);
});

test('two programs of one module do not meet', async () => {
  const { workspace } = await open({
    'r/go.mod': 'module example.com/r\n',
    'r/dairy/dairy.go': caller('main'),
    'r/dairy/goat.go': goat('main'),
    'r/goats/goat.go': goat('main'),
    'r/shared/goat.go': goat('shared'),
  });
  const callers = ['dairy', 'goats', 'shared'].map((folder) =>
    callersOf(workspace.engine, `r/${folder}/goat.go#Goat.Milk`),
  );
  expect(callers).toEqual([run, [], run]);
});
