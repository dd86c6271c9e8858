import { expect, test } from 'vitest';
import { extractFacts } from '../../../server/src/extract/extractor';
import { runTool } from '../../../server/src/tools/run-tool';
import { expectDatabaseEdges } from './check';

const schema = {
  'port/migrations/1_start.sql': `CREATE TABLE piers (id int PRIMARY KEY, name text, depth int, old int);
CREATE TABLE boats (id int, name text, pier_id int REFERENCES piers (id)); -- db: piers, piers.id`,
};

test('queries name the columns of the tables in their scope', async () => {
  await expectDatabaseEdges({
    ...schema,
    'port/queries.sql': `
SELECT p.name, pier_id FROM piers p JOIN boats b ON b.id = 1; -- db: piers, boats, piers.name, boats.pier_id, boats.id
SELECT name FROM piers, boats; -- db: piers, boats
SELECT 1 FROM piers WHERE EXISTS (SELECT 1 FROM boats WHERE name = 'depth' AND depth > 1); -- db: piers, boats, boats.name, piers.depth
WITH boats AS (SELECT 1 AS name) SELECT name FROM boats; -- db: none
WITH deep AS (SELECT * FROM piers) SELECT d.depth FROM deep d; -- db: piers, piers.depth
SELECT count(*) AS name FROM piers ORDER BY name; -- db: piers
SELECT name FROM elsewhere; -- db: none
INSERT INTO piers (name) VALUES (?) ON CONFLICT (id) DO UPDATE SET depth = excluded.old; -- db: piers!, piers.name!, piers.id, piers.depth!, piers.old
UPDATE \`boats\` SET \`name\` = :name WHERE pier_id = @id LIMIT 1; -- db: boats!, boats.name!, boats.pier_id
DELETE FROM public.boats USING piers WHERE depth = $1; -- db: boats!, piers, piers.depth
SELECT '😀', [depth] FROM [piers]; -- db: piers, piers.depth
CREATE INDEX by_name ON boats (lower(name)); -- db: boats, boats.name
DO $$ BEGIN UPDATE piers SET depth = 1; END $$; -- db: piers!, piers.depth!
CREATE VIEW deep_piers AS SELECT depth AS metres FROM piers; -- db: piers, piers.depth
SELECT metres FROM deep_piers; -- db: deep_piers, deep_piers.metres`,
  });
});

test('migrations are replayed by version, without their down parts', async () => {
  await expectDatabaseEdges({
    ...schema,
    'port/migrations/2_rename.up.sql': 'ALTER TABLE piers RENAME COLUMN depth TO draught; -- db: piers, piers.depth',
    'port/migrations/2_rename.down.sql': 'ALTER TABLE piers RENAME COLUMN draught TO depth;',
    'port/migrations/10_drop.sql': `-- +goose Up
ALTER TABLE piers DROP COLUMN old, ADD COLUMN lit bool;
ALTER TABLE piers CHANGE draught fathoms int;
CREATE TABLE boats_new (id int, name text);
DROP TABLE boats;
ALTER TABLE boats_new RENAME TO boats;
-- +goose Down
ALTER TABLE piers DROP COLUMN lit;`,
    'port/tests/reset.sql': 'DROP TABLE piers;',
    'port/report.sql': `SELECT lit, fathoms, draught, depth, old FROM piers; -- db: piers, piers.lit, piers.fathoms, piers.draught?, piers.depth?, piers.old?
SELECT name, pier_id FROM boats; -- db: boats, boats.name, boats.pier_id?`,
  });
});

test('each service has its own tables, and one without any uses those of another repository', async () => {
  const { engine } = await expectDatabaseEdges({
    'port/north/db/migrations/1.sql': 'CREATE TABLE logs (tide int);',
    'port/south/db/migrations/1.sql': 'CREATE TABLE logs (wind int); CREATE TABLE buoys (id int);',
    'port/north/src/read.py': 'run("select tide, wind from logs")  # db: logs, logs.tide',
    'stats/read.py': 'run("select tide from logs")  # db: none\nrun("select id from buoys")  # db: buoys, buoys.id',
  });
  expect(engine.graph.named('logs')).toHaveLength(2);
});

test("a function that is named after a second database's folder means its tables", async () => {
  await expectDatabaseEdges({
    'port/migrations/1.sql': 'CREATE TABLE logs (tide int);',
    'port/db/archive/schema.sql': 'CREATE TABLE logs (wind int);',
    'port/read.py': `def query(): run("select tide, wind from logs")  # db: logs, logs.tide
def archive_query(): run("select tide, wind from logs")  # db: logs, logs.wind`,
  });
});

test('SQL in strings is read as far as it goes', async () => {
  await expectDatabaseEdges({
    ...schema,
    'port/a.ts': `const fields = 'id, old';
export function piers(extra, table, name) {
  run(\`select \${name}, p.name from piers p \${extra}
    where p.depth > {{min::int}} \${extra} \${extra} order by\`);
  run('select ' + fields + ' from piers where depth in (' + extra); // db: piers, piers.depth
  run(\`select name from \${table}\`); // db: none
  show('Select name from boats'); // db: none
  add('p.old = $1'); // db: piers.old
}`,
    'port/b.go': `package port
func find() {
  query := "SELECT id FROM boats WHERE true" // db: boats, boats.id
  query += " AND name = ?" // db: boats.name
  run(fmt.Sprintf("UPDATE piers SET %s, depth = %d WHERE old %s", a, b, c)) // db: piers!, piers.depth!, piers.old
}`.replaceAll('\n', '\r\n'),
    'port/c.rb': `def deep
  execute <<~SQL
    SELECT name -- db: piers.name
    FROM piers #{extra} -- db: piers
  SQL
  nil
end`,
    'port/D.java': `interface D {
  @Select({"select name", // db: boats.name
    "from boats where id = #{id}"}) // db: boats, boats.id
  String name();
}`,
    'port/e.py': `run("select depth "  # db: piers.depth
  "from piers where name = %(name)s")  # db: piers, piers.name`,
    'port/f.rs': 'fn f() { sqlx::query!(r#"select depth from piers"#); } // db: piers, piers.depth',
    'port/g.cs': `class G { void F() { Run($"""
      select depth -- db: piers.depth
      from piers where id = {id} -- db: piers, piers.id
      """); } }`,
    'port/h.ex': 'Repo.query!("select depth from piers") # db: piers, piers.depth',
    'port/i.kt': 'fun f() = run("""select depth from piers""".trimIndent()) // db: piers, piers.depth',
    'port/j.php': `<?php $pdo->prepare('select depth from piers where name = \\'a\\''); // db: piers, piers.depth, piers.name`,
    'port/l.c': 'void f() { exec("select depth " "from piers"); } // db: piers, piers.depth',
    'port/m.dart': "void f() { db.rawQuery('select depth from piers'); } // db: piers, piers.depth",
    'port/n.scala':
      'object N { def f = sql"select depth from piers where id = $id" } // db: piers, piers.depth, piers.id',
    'port/o.swift': 'func f() { run(sql: "select depth from piers") } // db: piers, piers.depth',
    'port/Boats.xml': `<mapper namespace="Boats">
  <sql id="all">id, name</sql> <!-- db: boats.id, boats.name -->
  <select id="find">select <include refid="all"/> from boats <!-- db: boats -->
    <where><if test="a">and pier_id &lt; #{a}</if></where> <!-- db: boats.pier_id -->
  </select>
  <update id="dig">update piers <set><if test="a">depth = #{a},</if></set> where old = 1</update> <!-- db: piers!, piers.depth!, piers.old -->
</mapper>`,
  });
});

test.each([
  ['parentheses', `select ${'('.repeat(50_000)}`],
  ['nested errors', `select ${'(case when f('.repeat(300)} ! from from`],
  ['operators', `select 1${'+a'.repeat(15_000)} from t; create table kept (id int)`],
  ['quotes', `select ${"'\\".repeat(100_000)}`],
  ['dollars', `select ${'$a$ $b '.repeat(50_000)}`],
  ['spaces', `update ${' '.repeat(300_000)} begin`],
  ['errors', `select a ${'} ] '.repeat(5000)};`.repeat(30)],
])('endless %s end in time, and leave the parser working', async (_, text) => {
  const start = performance.now();
  await extractFacts('bad.sql', text);
  expect(performance.now() - start).toBeLessThan(30_000);
  const { decls } = await extractFacts('good.sql', 'create table piers (id int)');
  expect(decls.filter(({ kind }) => kind === 'column')).toHaveLength(1);
});

test('CRLF and a byte order mark change nothing', async () => {
  const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  await expectDatabaseEdges({
    'port/migrations/1.sql': windows(
      '-- +goose Up\nCREATE TABLE piers (\n  depth int\n);\n-- +goose Down\nDROP TABLE piers;',
    ),
    'port/schema.prisma': windows('model Pier {\n  metres Int @map("depth") // db: piers.depth\n  @@map("piers")\n}'),
    'port/a.php': windows(
      '<?php run(<<<SQL\n  select\n    depth -- db: piers.depth\n  from piers -- db: piers\n  SQL);',
    ),
  });
});

test('a table that is moved aside and rebuilt, twice, keeps one symbol for each column', async () => {
  const rebuild = `ALTER TABLE piers RENAME TO piers_old;
CREATE TABLE piers (depth int);
INSERT INTO piers (depth) SELECT depth FROM piers_old;
DROP TABLE piers_old;`;
  const { engine } = await expectDatabaseEdges({
    'port/migrations/latest.sql': 'CREATE TABLE piers (depth int);',
    'port/migrations/1.sql': rebuild,
    'port/migrations/2.sql': rebuild,
    'port/read.go': `package port
func read(where string) {
  run("SELECT 1 FROM \`piers\` WHERE " + where) // db: piers
  add("\`piers\`.\`depth\` = ?") // db: piers.depth
}`,
  });
  const { data } = await runTool(engine, 'find_usages', { symbol: 'piers.depth' });
  expect(data).toMatchObject({ symbol: { path: 'migrations/1.sql', line: 2 } });
  expect(JSON.stringify(data)).not.toContain('dropped');
});
