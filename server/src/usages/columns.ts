import { isClassLike, isInDatabase, type Decl } from '../facts/facts';
import { modelsFor } from '../frameworks/database';
import { inheritedField, receiverAt } from '../frameworks/database/inherited';
import type { Model } from '../frameworks/database/models';
import { schemaOf } from '../frameworks/database/replay';
import { fateOf, symbolOfName, type SchemaName, type Table } from '../frameworks/database/schema';
import { camelCase, pascalCase, singularsOf, snakeCase } from '../frameworks/kit/spelling';
import type { Graph } from '../graph/graph';
import type { Edge, SymbolRef } from '../graph/model';
import { storageOf, tiedBy } from '../graph/tables';
import { canName } from '../languages';
import type { Evaluation } from '../languages/kit/evaluation';
import { instance } from '../languages/kit/types';
import { possibleSites } from '../lookup/possible-sites';
import type { Codebase } from '../resolve/codebase';

/** How code reaches a column without naming it. */
export interface ColumnUses {
  /** The fields that stand for it. */
  fields: SymbolRef[];
  proved: Edge[];
  possible: Edge[];
  /** What has become of a table or a column that no longer has this name. */
  fate?: string;
  /** A column's qualified name, if its table is called otherwise than where the column was declared. */
  currentName?: string;
}

/** The names in the schema that a symbol declares. A column is in more than one table if that was renamed. */
function namesOf({ graph, program }: Codebase, symbol: SymbolRef, ev: Evaluation): [Table, SchemaName][] {
  const { key } = graph.fileOf(symbol);
  const declares = (named: SchemaName): boolean => {
    const decl = named.place.key === key ? symbolOfName(named, ev) : undefined;
    return decl !== undefined && program.symbolOf(decl) === symbol;
  };
  return [...new Set([...schemaOf(ev).tables.values()].flat())].flatMap((table) =>
    [table, ...table.columns.values()].filter(declares).map((named): [Table, SchemaName] => [table, named]),
  );
}

function modelsOf({ graph, program }: Codebase, table: Table, ev: Evaluation): Model[] {
  const decl = symbolOfName(table, ev);
  return (decl ? graph.edgesTo(program.symbolOf(decl)) : [])
    .flatMap((edge) => tiedBy(graph, edge))
    .filter((symbol) => isClassLike(graph.kindOf(symbol)))
    .flatMap((symbol) => {
      // The evaluator knows a declaration only as the object that it loaded itself.
      const facts = ev.project.facts(graph.fileOf(symbol).key);
      const model = facts?.decls[program.declOf(symbol)?.index ?? -1];
      return facts && model ? modelsFor(facts).flatMap((models) => models.of(model, ev) ?? []) : [];
    });
}

/**
 * The fields that a row is likely copied into by name, as with a Pydantic schema, a DTO or a struct that SQL is scanned
 * into: they have the column's name in some spelling, and their type's name holds the table's or a model's.
 */
function lookAlikes(graph: Graph, table: Table, { name }: SchemaName, models: Model[]): SymbolRef[] {
  const stems = [...singularsOf(table.name.toLowerCase()), ...models.map(({ decl }) => snakeCase(decl.name))];
  const spellings = [
    name,
    snakeCase(name),
    camelCase(name),
    pascalCase(name),
    pascalCase(name).replace(/(Id|Url)$/, (end) => end.toUpperCase()),
  ];
  return [...new Set(spellings)]
    .flatMap((spelling) => graph.named(spelling))
    .filter((symbol) => {
      const holder = graph.kindOf(symbol) === 'field' ? `_${snakeCase(graph.nameOf(graph.parentOf(symbol)))}_` : '';
      return stems.some((stem) => holder.includes(`_${stem}_`));
    });
}

export function columnUses(codebase: Codebase, symbol: SymbolRef): ColumnUses {
  const { graph, program } = codebase;
  const uses: ColumnUses = { fields: [], proved: [], possible: [] };
  if (!isInDatabase(graph.kindOf(symbol))) return uses;
  const ev = program.evaluator();
  const names = namesOf(codebase, symbol, ev);
  if (names.length > 0 && names.every(([, { droppedIn }]) => droppedIn)) uses.fate = fateOf(names[0][1]);
  if (graph.kindOf(symbol) === 'table') return uses;
  const live = names.filter(([, { droppedIn }]) => !droppedIn).map(([table, column]) => `${table.name}.${column.name}`);
  if (!live.includes(graph.qualifiedName(symbol))) uses.currentName = live.at(0);

  for (const tied of new Set(graph.edgesTo(symbol).flatMap((edge) => tiedBy(graph, edge)))) {
    uses.proved = uses.proved.concat(graph.edgesTo(tied));
    if (graph.kindOf(tied) === 'field') uses.fields.push(tied);
  }
  const [families, copies] = [new Set<string>(), new Set<SymbolRef>()];
  for (const [table, column] of names) {
    const models = modelsOf(codebase, table, ev);
    const classes = new Set(
      models
        .flatMap(({ decl }) => ev.ancestry(instance(decl)))
        .flatMap((type) => (type.is === 'instance' ? type.decl : [])),
    );
    for (const field of new Set(models.flatMap((model) => inheritedField(model, column, ev) ?? []))) {
      const inherited = program.symbolOf(field);
      if (inherited < 0 || uses.fields.includes(inherited)) continue;
      uses.fields.push(inherited);
      addInherited(uses, graph.edgesTo(inherited), classes, ev);
    }
    for (const field of lookAlikes(graph, table, column, models)) copies.add(field);
    for (const { orm, decl } of models)
      if (orm.hasAttributes || decl.file.dialect === 'prisma') families.add(orm.languages[0]);
  }
  for (const field of uses.fields)
    uses.possible = uses.possible.concat(possibleSites(graph, field, graph.edgesTo(field)));
  for (const copy of [...copies].filter((one) => !uses.fields.includes(one) && storageOf(graph, one) === undefined)) {
    const { name, file, line, at } = graph.info(copy);
    const declared = {
      kind: 'references',
      from: copy,
      to: symbol,
      name,
      file,
      line,
      at,
      writes: false,
      direct: false,
    } as const;
    const sites = [declared, ...graph.edgesTo(copy)].map((edge): Edge => ({ ...edge, confidence: 'possible' }));
    uses.possible = uses.possible.concat(sites);
  }
  // A row of unknown type may have the attribute too.
  const written = new Set(
    [symbol, ...uses.fields].map((one) => graph.nameOf(one)).flatMap((name) => [name, `${name}=`]),
  );
  const mayBeRow = ({ file }: Edge): boolean => [...families].some((family) => canName(file.language, family));
  for (const name of written) uses.possible = uses.possible.concat(graph.unprovedSites(name).filter(mayBeRow));
  const known = new Set([...graph.edgesTo(symbol), ...uses.proved].map(({ file, at }) => `${file.slot}:${at}`));
  const isOpen = ({ file, at }: Edge): boolean =>
    !known.has(`${file.slot}:${at}`) &&
    !graph.edgesAt(file, at).some(({ to }) => to >= 0 && graph.kindOf(to) === 'column');
  return { ...uses, possible: uses.possible.filter(isOpen) };
}

/** `classes` are the table's models and their ancestors. */
function addInherited(uses: ColumnUses, edges: Edge[], classes: Set<Decl>, ev: Evaluation): void {
  for (const edge of edges) {
    const facts = ev.project.facts(edge.file.key);
    const receiver = facts && receiverAt(facts, edge.at, ev);
    if (!receiver) uses.possible.push({ ...edge, confidence: 'possible' });
    else if (classes.has(receiver)) uses.proved.push(edge);
  }
}
