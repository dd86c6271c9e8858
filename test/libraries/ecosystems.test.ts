import { describe, expect, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { ecosystems } from './ecosystems';
import { open } from './support';

describe.each(Object.entries(ecosystems))('%s', (_, { app, installed, removed, manifests, names, signature, uses }) => {
  test.each(['a live engine', 'a new process'])('%s follows an install, an upgrade and a removal', async (follower) => {
    const { workspace, put, targetsOf } = await open(app);
    expect(targetsOf('milk')).toEqual(['?']);
    for (const [changes, targets] of [
      [installed(1), ['Goat.milk']],
      [installed(2), []],
      [removed, ['?']],
    ] as const) {
      put(changes);
      await (follower === 'a live engine' ? workspace.engine.catchUp() : workspace.reopen());
      expect(targetsOf('milk')).toEqual(targets);
      expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
    }
  });

  test("the tools take a library's function, at the installed version", async () => {
    const { put, source, usages } = await open({ ...app, ...installed(1) });
    for (const name of names) {
      expect(await source(name), name).toContain(signature);
      expect(await source(name), name).toMatch(/herd v?1\.0\.0 \(installed\)/i);
      expect(await usages(name), name).toEqual(uses);
    }
    put(installed(2));
    expect(await source(names[0])).toMatch(/2\.0\.0 \(installed\)[^]*Receipt/);
  });

  test('the id in an answer names the same symbol', async () => {
    const { ask } = await open({ ...app, ...installed(1) });
    const { symbol } = (await ask('find_usages', { symbol: names[0] })).data as { symbol: { id: string } };
    expect(names).toContain(symbol.id);
  });

  test('the setting makes it as if nothing were installed', async () => {
    const { workspace, put, targetsOf, source } = await open(
      { ...app, ...installed(1) },
      { settings: { libraries: false } },
    );
    const whileOff = graphLines(workspace.engine);
    expect(await source(names[0])).toContain('No symbol is named');
    expect(workspace.engine.program.libraries.disk.probes.size).toBe(0);
    workspace.engine.setSettings({});
    await workspace.engine.catchUp();
    expect(targetsOf('milk')).toEqual(['Goat.milk']);
    expect(graphLines(await workspace.reopen())).toEqual(whileOff);
    put(removed);
    expect(await rebuiltLines(workspace.roots)).toEqual(whileOff);
  });

  test('a broken manifest or lock file loses no use, and mending it is followed', async () => {
    const whole = { ...app, ...installed(1) };
    const { workspace, put, targetsOf, source } = await open(whole);
    const broken = [
      '',
      '{ "name": [',
      'null',
      '[1, null]',
      '{ "packages": 7, "exports": 7, "typesVersions": { "*": 7 } }',
      'package = 7',
      '[[package]]\nname = "herd"\nversion = "x"',
    ];
    for (const name of manifests) {
      for (const text of broken) {
        put({ [name]: text });
        await workspace.engine.catchUp();
        expect(targetsOf('milk').join(), `${name}: ${text}`).toMatch(/^(Goat\.milk|\?)$/);
        expect(workspace.engine.graph.files().filter(({ reason }) => reason)).toEqual([]);
        expect(await source(names[0])).toMatch(/\(installed\)|No symbol is named/);
      }
      put({ [name]: whole[name] });
      await workspace.engine.catchUp();
      expect(targetsOf('milk')).toEqual(['Goat.milk']);
    }
  });
});

test('a site is tried with libraries once its name has a symbol', async () => {
  const { app, installed } = ecosystems.npm;
  const { workspace, targetsOf } = await open({
    ...app,
    ...installed(1),
    'farm/goat.ts': "import { Model } from 'herd';\nexport class Goat extends Model {}",
    'farm/run.ts': "import { Goat } from './goat';\nexport const run = async () => (await Goat.first()).milk();",
  });
  expect(targetsOf('milk')).toEqual(['?']);
  await workspace.write({
    'farm/goat.ts': "import { Model } from 'herd';\nexport class Goat extends Model { milk() {} }",
  });
  expect(targetsOf('milk')).toEqual(['Goat.milk']);
  expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
});
