import { Flag, has, isInDatabase, type FileFacts } from '../facts/facts';
import { inApp } from '../facts/outline';
import { wordTest } from '../facts/word-filter';
import { entriesOf, type FieldEntry, type ModelEntry, type Placed } from '../frameworks/database/entries';
import { Origin, originOf } from '../frameworks/database/history';
import { isPresent, schemaOf } from '../frameworks/database/replay';
import { fateOf, findColumn, isMigrated, symbolOfName, type Schema, type Table } from '../frameworks/database/schema';
import type { SourceFile } from '../graph/model';
import type { Evaluation } from '../languages/kit/evaluation';
import { inOneRepo } from '../languages/kit/paths';
import type { Codebase } from '../resolve/codebase';
import type { Diff } from './diff';
import type { Declared } from './symbol-changes';
import type { Unfinished } from './unfinished';

// Where a change has left the code and the database's schema out of step.

type IsUntouched = (key: string, line: number) => boolean;

export function staleSchema(codebase: Codebase, diff: Diff, isUntouched: IsUntouched): Unfinished[] {
  const ev = codebase.program.evaluator();
  if (!isPresent(ev)) return [];
  const schema = schemaOf(ev);
  return [
    ...usesOfDropped(codebase, diff, schema, ev, isUntouched),
    ...diff.changes.flatMap(({ type, before }) =>
      (type === 'removed' || type === 'renamed') && isInDatabase(before.decl.kind)
        ? usesOfErased(codebase, before)
        : [],
    ),
    ...diff.keys.flatMap((key) => {
      const file = codebase.graph.file(key);
      const facts = file && ev.project.facts(key);
      return facts ? unmigrated(file, facts, diff, schema, isUntouched) : [];
    }),
  ];
}

const tablesOf = ({ tables }: Schema): Table[] => [...new Set([...tables.values()].flat())];

/** The queries and fields that name what a migration drops or renames, if either side is part of the change. */
function usesOfDropped(
  { graph, program }: Codebase,
  { keys }: Diff,
  schema: Schema,
  ev: Evaluation,
  isUntouched: IsUntouched,
): Unfinished[] {
  const changed = new Set(keys);
  return tablesOf(schema).flatMap((table) =>
    (table.droppedIn ? [table] : [...table.columns.values()]).flatMap((named) => {
      const decl = named.droppedIn ? symbolOfName(named, ev) : undefined;
      const message = `${named === table ? 'the table ' : `the column ${table.name}.`}${named.name} is ${fateOf(named)}`;
      return (decl ? graph.edgesTo(program.symbolOf(decl)) : [])
        .filter(({ confidence }) => confidence === 'possible')
        .filter(({ file, line }) => changed.has(named.droppedIn ?? '') || !isUntouched(file.key, line))
        .map(({ file, line, at }): Unfinished => ({ type: 'stale-use', file, line, at, message, isCertain: true }));
    }),
  );
}

/** The SQL that names a table or a column which has been edited out of a schema, and now reaches nothing. */
function usesOfErased({ graph, program }: Codebase, { key, decl }: Declared): Unfinished[] {
  const table = inApp((decl.kind === 'column' ? decl.parent : decl)?.name ?? '', key).toLowerCase();
  const column = decl.kind === 'column' ? decl.name.toLowerCase() : undefined;
  const message = `the ${decl.kind} ${[table, column].filter(Boolean).join('.')} is no longer declared in ${key}`;
  const mayName = wordTest(decl.name);
  return graph
    .files()
    .filter(({ words }) => words.length > 0 && mayName(words))
    .flatMap((file) => {
      const facts = program.factsOf(file);
      return (facts ? entriesOf(facts) : []).flatMap(({ entry, expr: { line, at } }): Unfinished[] => {
        if (entry.is !== 'use' || entry.column?.toLowerCase() !== column) return [];
        const isLost =
          entry.scopes.flat().some((name) => name.toLowerCase() === table) && graph.edgesAt(file, at).length === 0;
        return isLost ? [{ type: 'stale-use', file, line, at, message, isCertain: true }] : [];
      });
    });
}

function modelsIn(facts: FileFacts): Map<string, { model: Placed<ModelEntry>; fields: Placed<FieldEntry>[] }> {
  const models = new Map<string, { model: Placed<ModelEntry>; fields: Placed<FieldEntry>[] }>();
  let fields: Placed<FieldEntry>[] = [];
  for (const { entry, expr } of entriesOf(facts)) {
    if (entry.is === 'field' && entry.columns.length > 0) fields.push({ entry, expr });
    if (entry.is !== 'model') continue;
    fields = [];
    if (entry.tables.length > 0) models.set(entry.name, { model: { entry, expr }, fields });
  }
  return models;
}

/** The models of a changed file that its repository's migrations have not kept up with. */
function unmigrated(
  file: SourceFile,
  facts: FileFacts,
  { keys, changes }: Diff,
  schema: Schema,
  isUntouched: IsUntouched,
): Unfinished[] {
  if (originOf(file.key) === Origin.Test) return [];
  const own = changes.filter(({ before, after }) => (after ?? before).key === file.key);
  const oldFacts = own.find(({ before }) => before)?.before?.decl.file;
  const oldModels = oldFacts && modelsIn(oldFacts);
  const hasMigrations = tablesOf(schema).some(
    ({ origin, place }) => origin === Origin.Migration && inOneRepo(place.key, file.key),
  );
  const addsMigration = keys.some((key) => inOneRepo(key, file.key) && originOf(key) === Origin.Migration);
  const found: Unfinished[] = [];
  const report = ({ expr: { line, at } }: Placed, message: string, isCertain = true): void =>
    void found.push({ type: 'migration', file, line, at, message, isCertain });
  for (const [name, { model, fields }] of modelsIn(facts)) {
    const table = schema.tablesOfModels.get(`${file.key}#${name}`);
    const isTouched = ({ expr }: Placed): boolean =>
      [expr.line, expr.decl?.line ?? expr.line].some((line) => !isUntouched(file.key, line));
    if (!table || !isMigrated(table)) {
      if (table && hasMigrations && isTouched(model))
        report(model, `no migration creates the table ${table.name}`, !addsMigration);
      continue;
    }
    const columnOf = ({ entry }: Placed<FieldEntry>) => findColumn(table, entry.columns);
    for (const field of fields) {
      const column = columnOf(field);
      const isRedefined = own.some(
        ({ before, after }) =>
          before &&
          after?.decl.at === field.expr.owner.at &&
          !has(after.decl, Flag.Prototype) &&
          after.decl.kind === 'field',
      );
      if (column && !isMigrated(column) && isTouched(field))
        report(field, `no migration adds the column ${table.name}.${column.name}`, !addsMigration);
      else if (column && isRedefined && !addsMigration)
        report(field, `${name}.${field.entry.name} has changed, and no migration with it`, false);
    }
    const mapped = new Set(fields.map(columnOf));
    for (const column of oldModels?.get(name)?.fields.map(columnOf) ?? [])
      if (column && isMigrated(column) && !column.droppedIn && !mapped.has(column))
        report(
          model,
          `${name} no longer has ${table.name}.${column.name}, and no migration drops or renames it`,
          !addsMigration,
        );
  }
  return found;
}
