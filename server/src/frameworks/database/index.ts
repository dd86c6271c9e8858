import type { Expr, FileFacts } from '../../facts/facts';
import { familyOf, languageNamed, languages } from '../../languages';
import type { Framework } from '../kit/framework';
import { ArgumentReader } from './arguments';
import { DatabaseEdges } from './edges';
import { readChangeLog } from './liquibase';
import { migrationTools } from './migration-tools';
import { isUndo, migrationReader } from './migrations';
import { Models } from './models';
import { declareModels, type Orm } from './orm';
import { orms } from './orms';
import { readMapper, readSqlFile } from './sql/files';
import { SqlReader } from './sql/reader';
import { readStrings, textOf } from './sql/strings';
import { methodOf } from './syntax';
import { SchemaWriter } from './writer';

const allModels = orms.map((orm) => new Models(orm));
const readers = migrationTools.map((tool) => ({ ...tool, read: migrationReader(tool) }));

function forFile<Row>(rows: Row[], languagesOf: (row: Row) => string[], { dialect }: FileFacts): Row[] {
  const family = familyOf(languageNamed(dialect));
  return rows.filter((row) => languagesOf(row).includes(family));
}

export const modelsFor = (facts: FileFacts): Models[] => forFile(allModels, ({ orm }) => orm.languages, facts);

/** The strings of a file that its query builders take as SQL. */
function fragmentsOf(facts: FileFacts, own: Orm[]): Set<Expr> {
  const fragments = new Set<Expr>();
  const builders = own.flatMap(({ queries }) => queries ?? []);
  for (const call of builders.length > 0 ? facts.exprs : []) {
    if (call.kind !== 'call' || call.args.length === 0) continue;
    for (const queries of builders)
      if (queries.methods.get(methodOf(call))?.some((role) => role === 'sql' || role === 'join'))
        for (const fragment of new ArgumentReader(queries).readCall(call).fragments) fragments.add(fragment);
  }
  return fragments;
}

function declare(facts: FileFacts, text: string): void {
  const writer = new SchemaWriter(facts, text);
  const sql = new SqlReader(writer);
  const own = modelsFor(facts).map(({ orm }) => orm);
  if (facts.dialect === 'sql') readSqlFile(writer, sql);
  else if (facts.dialect === 'xml' && text.includes('<mapper')) readMapper(writer, sql);
  else if (facts.dialect === 'xml' && text.includes('<databaseChangeLog')) readChangeLog(writer, sql);
  else {
    const fragments = fragmentsOf(facts, own);
    readStrings(writer, sql, { isUndo, isArgument: (expr) => fragments.has(expr) });
    // The empty name stands for whatever the query turns out to be on.
    const scope = { sources: [{ names: [], tables: [''], isOpaque: false }], isOpen: true };
    for (const literal of fragments) sql.fragment(textOf(literal, writer), scope, literal);
    for (const { read } of forFile(readers, (tool) => tool.languages, facts)) read(writer);
    for (const orm of own) declareModels(orm, writer);
  }
  writer.finish();
}

export const databaseFrameworks: Framework[] = [
  ...orms.flatMap(({ name, languages, hooks }) => (hooks ? { name, languages, providers: [hooks] } : [])),
  {
    name: 'sql',
    languages: languages.map(({ name }) => name),
    providers: [{ declare, edges: (facts, ev) => new DatabaseEdges(facts, ev, allModels, modelsFor(facts)).edges() }],
  },
];
