import { expect, onTestFinished, test } from 'vitest';
import { runTool } from '../../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../../support/graph-lines';
import { openWorkspace } from '../../support/workspace';

const prismaSchema = (...fields: string[]) => `model Pier {\n  id Int @id\n${fields.join('\n')}\n  @@map("piers")\n}\n`;
const files = {
  'port/prisma/migrations/1/migration.sql': 'CREATE TABLE docks (id int,\n  lamps int,\n  depth int);',
  'port/prisma/migrations/2/migration.sql': 'ALTER TABLE docks RENAME TO piers;',
  'port/prisma/schema.prisma': prismaSchema('  lampCount Int @map("lamps")', '  depth Int'),
  'port/piers.ts': `export const light = (prisma) => prisma.pier.updateMany({ data: { lampCount: 1 } });
export function dusk(prisma) { return light(prisma); }
export const piers = [];`,
  'stats/patch.py': 'patch({"lamps": 1})',
  'stats/count.go': `package stats
const countLamps = "select sum(lamps) from piers"
func Count(db DB) { db.Query(countLamps) }
func Deepest(db DB) { db.Query("select max(depth) from piers") }`,
};

async function open(sources: Record<string, string> = files) {
  const workspace = await openWorkspace(sources, { git: true });
  onTestFinished(() => workspace.close());
  const run = async (tool: string, input: object): Promise<{ text: string; data?: any }> =>
    runTool(workspace.engine, tool, input);
  const usages = async (symbol: string) =>
    (await run('find_usages', { symbol })).data.usages.map(
      ({ path, line, writes, confidence }) =>
        `${path}:${line}${writes ? ' write' : ''}${confidence === 'possible' ? ' possible' : ''}`,
    );
  const unfinished = async () =>
    (await run('change_impact', {})).data.unfinished.map(({ path, line, message }) => `${path}:${line} ${message}`);
  return { workspace, run, usages, unfinished };
}

test("a column's uses cross models, languages and repositories, under its table's newest name", async () => {
  const { run, usages } = await open();
  expect(await usages('piers.lamps')).toEqual(['piers.ts:1 write', 'prisma/schema.prisma:3', 'count.go:2']);
  const { data: lamps } = await run('find_usages', { symbol: 'piers.lamps' });
  expect(lamps.caveats).toContain('In the database it is now piers.lamps.');
  expect(lamps.mentions).toMatchObject([{ path: 'patch.py', line: 1 }]);
  const { data, text } = await run('find_usages', { symbol: 'depth' });
  expect(data.symbol.kind).toBe('field');
  expect(text).toContain('stored in the column port/prisma/migrations/1/migration.sql#docks.depth');
  expect((await run('search_symbols', { query: 'lamps', kind: 'column' })).text).toContain('docks.lamps');
});

test('a chain ends at a table, a model or a column', async () => {
  const { run } = await open({ ...files, 'port/props.ts': 'export interface Props { piers: string[] }' });
  const table = 'port/prisma/migrations/2/migration.sql#piers';
  const hops = async (symbol: string, to: string) =>
    (await run('get_call_chain', { symbol, to })).data.hops.map((hop) => hop.to.name);
  expect(await hops('dusk', table)).toEqual(['light', 'piers']);
  expect(await hops('dusk', 'piers')).toEqual(['light', 'piers']);
  expect(await hops('dusk', 'Pier')).toEqual(['light', 'piers']);
  expect(await hops('Count', table)).toEqual(['countLamps', 'piers']);
  expect(await hops('dusk', 'piers.lamps')).toEqual(['light', 'lampCount']);
  expect((await run('get_call_chain', { symbol: 'dusk' })).text).toMatch(/→ piers .*\[writes table; prisma\]/);
  expect((await run('get_call_chain', { symbol: table, direction: 'up' })).text).toMatch(/dusk[^]*Count/);
});

test('a change is unfinished while code and migrations disagree, and an update equals a rebuild', async () => {
  const { workspace, unfinished } = await open();
  const write = async (changes) => {
    await workspace.write(changes);
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  };
  const migration = 'port/prisma/migrations/3/migration.sql';
  await write({ [migration]: 'ALTER TABLE piers RENAME COLUMN depth TO draught;' });
  const renamed = `the column piers.depth is renamed to draught in ${migration}`;
  expect(await unfinished()).toEqual([`prisma/schema.prisma:4 ${renamed}`, `count.go:4 ${renamed}`]);

  await write({
    [migration]: null,
    'port/prisma/schema.prisma': prismaSchema('  lampCount Int @map("lamps")', '  shelter Boolean'),
  });
  expect(await unfinished()).toEqual([
    'prisma/schema.prisma:1 Pier no longer has piers.depth, and no migration drops or renames it',
    'prisma/schema.prisma:4 no migration adds the column piers.shelter',
  ]);

  await write({
    'port/prisma/migrations/1/migration.sql': '\nCREATE TABLE docks (shelter bool, id int, lamps int, depth int);',
  });
  expect(await unfinished()).toHaveLength(1);
});

test('a column that is edited out of a schema leaves its queries behind', async () => {
  const { workspace, unfinished } = await open({
    'port/schema.sql': 'CREATE TABLE piers (\n  id int,\n  depth int\n);',
    'port/a.py': 'run("select depth from piers")',
  });
  await workspace.write({ 'port/schema.sql': 'CREATE TABLE piers (\n  id int\n);' });
  expect(await unfinished()).toEqual(['a.py:1 the column piers.depth is no longer declared in port/schema.sql']);
});

test("an inherited field's use belongs to the table of its receiver", async () => {
  const { usages } = await open({
    'site/dock/migrations/0001_initial.py': `class Migration(migrations.Migration):
    operations = [migrations.CreateModel('Quay', [('note', models.TextField())])]`,
    'site/dock/models.py': `from django.db import models
class Noted(models.Model):
    note = models.TextField()
    class Meta:
        abstract = True
class Quay(Noted): pass
class Buoy(Noted): pass
def read(quay: Quay, buoy: Buoy, other):
    quay.note
    buoy.note
    other.note
    Quay.objects.filter(note='')
    Buoy.objects.filter(note='')`,
  });
  expect(await usages('dock_quay.note')).toEqual([
    'dock/models.py:9',
    'dock/models.py:12',
    'dock/models.py:11 possible',
  ]);
});

test('a field that a row is likely copied into is a possible use', async () => {
  const { usages } = await open({
    'port/schema.sql': 'CREATE TABLE piers (lamp_count int);',
    'port/a.go': `package port
type PierRow struct { LampCount int }
type Tower struct { LampCount int }
func lit(pier PierRow) int { return pier.LampCount }`,
  });
  expect(await usages('piers.lamp_count')).toEqual(['a.go:2 possible', 'a.go:4 possible']);
});

test('a table is no name in code', async () => {
  const { usages } = await open({
    'port/a.go': 'package port\nvar _ = run("create table piers (id int)")',
    'port/b.go': 'package port\nvar all = piers',
  });
  expect(await usages('piers')).toEqual([]);
});
