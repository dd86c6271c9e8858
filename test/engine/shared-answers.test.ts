import { expect, test } from 'vitest';
import { DependencyLog } from '../../server/src/resolve/dependency-log';
import { callersOf, graphLines, rebuiltLines } from '../support/graph-lines';
import { openWorkspace, type Files } from '../support/workspace';

// What one file learns about another serves the files after it. None of that may show in the graph.

const user = (from: string) => `import { made } from './${from}';\nexport function use() { made.run(); }`;

test('a file that was handed an answer is resolved again when what lies behind the answer changes', async () => {
  const maker = (type: string) =>
    `import { ${type} } from './types';\nexport function make(): ${type} { return new ${type}(); }`;
  const workspace = await openWorkspace({
    'app/a.ts': user('made'),
    'app/b.ts': user('made'),
    'app/made.ts': `import { make } from './maker';\nexport const made = make();`,
    'app/maker.ts': maker('Old'),
    'app/types.ts': 'export class Old { run() {} }\nexport class New { run() {} }',
  });
  const users = ['app/a.ts#use', 'app/b.ts#use'];
  expect(callersOf(workspace.engine, 'app/types.ts#Old.run')).toEqual(users);
  await workspace.write({ 'app/maker.ts': maker('New') });
  expect(callersOf(workspace.engine, 'app/types.ts#New.run')).toEqual(users);
  await workspace.close();
});

/** Resolving each file alone, as after an edit of its body, must give the graph that resolving them all gave. */
async function expectSameAlone(files: Files) {
  const workspace = await openWorkspace(files);
  for (const [key, text] of Object.entries(files)) await workspace.write({ [key]: `${text}\n` });
  const lines = graphLines(workspace.engine);
  expect(lines).toEqual(await rebuiltLines(workspace.roots));
  await workspace.close();
  return lines.filter((line) => / calls run -> app/.test(line));
}

test('a chain that is too long for one question is cut at the same place, whichever files came before', async () => {
  const name = (link: number) => `link${String(link).padStart(2, '0')}`;
  const files: Files = { 'app/link00.ts': 'class Task { run() {} }\nexport const made = new Task();' };
  for (let link = 1; link < 80; link++) {
    files[`app/${name(link)}.ts`] =
      `import { made as last } from './${name(link - 1)}';\nexport const made = last;\nmade.run();`;
  }
  const proved = await expectSameAlone(files);
  expect(proved.length).toBeGreaterThan(10);
  expect(proved.length).toBeLessThan(79);
});

test('a circle gives each file the same answer, wherever an earlier file entered it', async () => {
  const side = (own: string, other: string) =>
    `import { made as other } from './${other}';\nclass ${own} { run() {} }\nexport const made = other ?? new ${own}();`;
  const proved = await expectSameAlone({
    'app/a.ts': user('left'),
    'app/b.ts': user('right'),
    'app/left.ts': side('Left', 'right'),
    'app/right.ts': side('Right', 'left'),
  });
  expect(proved).toHaveLength(2);
});

test('a stretch of the log keeps a dependency set that was also the last entry before it', () => {
  const log = new DependencyLog();
  const used = { entries: [7], walk: 0 };
  log.addSet(used);
  log.addSet(used);
  log.add(3);
  const later = new DependencyLog();
  later.addSet(log.cut(1));
  expect([...later.cutLookups()]).toEqual([3, 7]);
});
