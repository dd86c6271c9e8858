import { inApp } from '../../facts/outline';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, isInside, repoOf } from '../../languages/kit/paths';
import { decode, presenceRegistry, schemaRegistry } from './entries';
import type { Creation, Drop, Entry, FieldEntry, ModelEntry, Rename } from './entries';
import { isUndoFile, Origin, originOf, scopeOf, versionKeyOf } from './history';
import { findColumn, findTable, isMigrated, placeKey, preferLive } from './schema';
import type { Place, Schema, SchemaName, Table } from './schema';

interface Source {
  key: string;
  origin: Origin;
  scope: string;
  entries: Entry[];
}

interface DeclaredModel {
  source: Source;
  place: Place;
  model: ModelEntry;
  fields: { field: FieldEntry; place: Place }[];
}

/** Whether any file has a model of this ORM or, without one, declares a table. Few edits change that. */
export const isPresent = (ev: Evaluation, orm?: string): boolean =>
  ev.project.cached(presenceRegistry(orm), () => ev.registrations(presenceRegistry(orm)).length > 0);

export function schemaOf(ev: Evaluation): Schema {
  return ev.project.cached(schemaRegistry, () => {
    const sources = ev.registrations(schemaRegistry).map(({ file: { path: key }, values }) => {
      return { key, origin: originOf(key), scope: scopeOf(key), entries: values.map((expr) => decode(expr).entry) };
    });
    return new Replay().run(inOrder(sources));
  });
}

/** By version, except that a migration which names those before it comes after them. */
function inOrder(sources: Source[]): Source[] {
  const keys = new Map(sources.map((source) => [source, versionKeyOf(source.key)]));
  const revisionOf = ({ entries }: Source) => entries.find((entry) => entry.is === 'revision');
  const byRevision = new Map(sources.map((source) => [`${source.scope} ${revisionOf(source)?.id}`, source]));
  const pending = sources.toSorted((a, b) => ((keys.get(a) ?? '') < (keys.get(b) ?? '') ? 1 : -1));
  const [entered, ordered] = [new Set<Source>(), new Set<Source>()];
  for (let source; (source = pending.pop());) {
    const { scope } = source;
    if (entered.has(source)) ordered.add(source);
    else
      pending.push(
        source,
        ...(revisionOf(source)?.after ?? []).flatMap((id) => byRevision.get(`${scope} ${id}`) ?? []),
      );
    entered.add(source);
  }
  return [...ordered];
}

function modelsOf(source: Source): DeclaredModel[] {
  const models: DeclaredModel[] = [];
  source.entries.forEach((entry, index) => {
    const place = { key: source.key, index };
    if (entry.is === 'model') models.push({ source, place, model: entry, fields: [] });
    else if (entry.is === 'field' && entry.columns.length > 0) models.at(-1)?.fields.push({ field: entry, place });
  });
  return models.filter(({ model }) => model.tables.length > 0);
}

/** A name keeps its first declaration even if it is dropped and given again, as when SQLite rebuilds a table. */
class Replay {
  private readonly schema: Schema = { tables: new Map(), declared: new Map(), tablesOfModels: new Map() };
  /** By ORM, repository and name, for the models whose table another file names. */
  private readonly explicit = new Map<string, Table>();

  run(sources: Source[]): Schema {
    const apply = (origin: Origin): void =>
      sources.filter((one) => one.origin === origin && !isUndoFile(one.key)).forEach((one) => this.apply(one));
    // A snapshot may be the start of the history or its end. Either way, the migrations have the last word.
    apply(Origin.Snapshot);
    apply(Origin.Migration);
    const weight = ({ source, model, fields }: DeclaredModel): number =>
      (source.origin === Origin.Test ? 4 : 0) + (model.isExplicit ? 0 : 2) + (fields.length > 0 ? 0 : 1);
    for (const model of sources.flatMap(modelsOf).sort((a, b) => weight(a) - weight(b))) this.map(model);
    apply(Origin.Test);
    for (const source of sources) if (isUndoFile(source.key)) this.mention(source);
    return this.schema;
  }

  private apply(source: Source): void {
    source.entries.forEach((entry, index) => {
      const place = { key: source.key, index };
      if (entry.is === 'create') this.create(entry, place, source);
      // A test or a script that clears the database does not change the schema.
      else if (source.origin === Origin.Test) return;
      else if (entry.is === 'rename') this.rename(entry, place, source);
      else if (entry.is === 'drop' && (entry.column || source.origin === Origin.Migration)) this.drop(entry, source);
    });
  }

  /** What a down migration declares only refers to what the others do. */
  private mention({ key, entries }: Source): void {
    entries.forEach((entry, index) => {
      if (entry.is !== 'create' && entry.is !== 'rename') return;
      const to = entry.is === 'rename' ? entry.to : undefined;
      const table = findTable(this.schema, (!entry.column && to) || entry.table, key);
      const named = table && entry.column ? findColumn(table, [to ?? entry.column]) : table;
      if (named) this.schema.declared.set(placeKey({ key, index }), named);
    });
  }

  private existing(name: string, { key, scope }: Source, isAnywhere = true): Table | undefined {
    const own = this.schema.tables.get(inApp(name, key).toLowerCase())?.filter((table) => table.scope === scope) ?? [];
    const found = preferLive(own) ?? (isAnywhere ? findTable(this.schema, name, key) : undefined);
    return found && inOneRepo(found.scope, key) ? found : undefined;
  }

  private create({ table: name, column, alias }: Creation, place: Place, source: Source): void {
    const table = this.existing(name, source, column !== undefined || source.origin === Origin.Test);
    if (column && table) this.addColumn(table, [column, ...(alias ? [alias] : [])], place, source.origin);
    // The table may belong to a library, or be made in a way that Clew does not read.
    else if (column)
      this.addColumn(this.addTable([name], { ...place, index: -1 }, source), [column], place, source.origin);
    else if (table) this.redeclare(table, place, source.origin);
    else this.addTable([name, ...(alias ? [alias] : [])], place, source);
  }

  private addTable(names: string[], place: Place, { key, scope }: Source, origin = originOf(key)): Table {
    const name = inApp(names[0], key);
    const table: Table = { name, place, origin, scope, columns: new Map(), aliases: new Map(), models: [] };
    for (const one of names) this.addName(table, inApp(one, key));
    this.schema.declared.set(placeKey(place), table);
    return table;
  }

  private addName(table: Table, name: string): void {
    const namesakes = this.schema.tables.get(name.toLowerCase()) ?? [];
    if (!namesakes.includes(table)) this.schema.tables.set(name.toLowerCase(), [...namesakes, table]);
  }

  private addColumn(table: Table, [name, ...aliases]: string[], place: Place, origin: Origin): void {
    const column = table.columns.get(name.toLowerCase()) ?? { name, place, origin };
    table.columns.set(name.toLowerCase(), column);
    for (const alias of aliases) table.aliases.set(alias.toLowerCase(), column);
    this.redeclare(column, place, origin);
  }

  private redeclare(named: SchemaName, place: Place, origin: Origin): void {
    if (origin < named.origin || named.place.index < 0) Object.assign(named, { place, origin });
    if (origin < Origin.Model) named.droppedIn = named.renamedTo = undefined;
    this.schema.declared.set(placeKey(place), named);
  }

  private drop({ table: name, column }: Drop, source: Source): void {
    const table = this.existing(name, source);
    const dropped = !table ? [] : column ? [findColumn(table, [column])] : [table, ...table.columns.values()];
    for (const one of dropped) if (one) one.droppedIn ??= source.key;
  }

  private rename(entry: Rename, place: Place, source: Source): void {
    const table = this.existing(entry.table, source);
    if (!entry.column) return this.renameTable(table, entry, place, source);
    if (!table) return;
    const old = findColumn(table, [entry.column]);
    // Renaming a Django field keeps its column's suffix, or the whole name if that was given.
    const isByAlias = old && old.name.toLowerCase() !== entry.column.toLowerCase();
    const name = !isByAlias ? entry.to : old.name === `${entry.column}_id` ? `${entry.to}_id` : old.name;
    if (old) Object.assign(old, { droppedIn: source.key, renamedTo: name });
    this.addColumn(table, [name, entry.to], place, source.origin);
  }

  private renameTable(old: Table | undefined, { table: from, to, alias }: Rename, place: Place, source: Source): void {
    // Renaming a Django model leaves a table whose name was given as it is.
    if (old && !alias && old.name.toLowerCase() !== inApp(from, source.key).toLowerCase()) {
      this.addName(old, inApp(to, source.key));
      return this.redeclare(old, place, source.origin);
    }
    const named = this.existing(to, source, false);
    const isSame = named?.name.toLowerCase() === inApp(to, source.key).toLowerCase();
    const table = (isSame && named) || this.addTable([to], place, source);
    this.redeclare(table, place, source.origin);
    if (alias) this.addName(table, inApp(alias, source.key));
    if (!old || old === table || old.droppedIn) return;
    for (const [key, column] of old.columns) {
      const kept = table.columns.get(key);
      if (!kept) table.columns.set(key, { ...column, formerly: column });
      // The table has been moved aside under this name before, and its declaration is still its own.
      else if (kept.formerly === column) Object.assign(kept, column, { formerly: column });
      else if (!column.droppedIn) {
        kept.droppedIn = kept.renamedTo = undefined;
        this.schema.declared.set(placeKey(column.place), kept);
      }
    }
    for (const [key, { name }] of old.aliases) {
      const column = table.columns.get(name.toLowerCase());
      if (column) table.aliases.set(key, column);
    }
    for (const one of [old, ...old.columns.values()]) one.droppedIn ??= source.key;
    old.renamedTo = table.name;
  }

  /** Ties a model to its table, and declares what no migration has. */
  private map({ source, place, model, fields }: DeclaredModel): void {
    const identity = `${model.orm} ${repoOf(source.key)} ${model.name}`;
    const origin = source.origin === Origin.Test ? Origin.Test : Origin.Model;
    const found = preferLive(model.tables.map((name) => findTable(this.schema, name, source.key)));
    const table =
      (model.isExplicit || fields.length > 0 ? undefined : this.explicit.get(identity)) ??
      (found && fits(found, fields, source) ? found : this.addTable(model.tables, place, source, origin));
    if (model.isExplicit) this.explicit.set(identity, table);
    table.models.push(model.name);
    this.schema.tablesOfModels.set(`${source.key}#${model.name}`, table);
    this.redeclare(table, place, origin);
    for (const { field, place: at } of fields) {
      const column = findColumn(table, field.columns);
      if (column) this.redeclare(column, at, origin);
      else this.addColumn(table, field.columns, at, origin);
    }
  }
}

/** Outside its own scope, a table is a model's only if it has most of the model's columns. */
function fits(table: Table, fields: DeclaredModel['fields'], { key, scope }: Source): boolean {
  if (isInside(scope, table.scope)) return true;
  const share = fields.filter(({ field }) => findColumn(table, field.columns)).length / fields.length;
  if (!isMigrated(table)) return inOneRepo(table.scope, key) && fields.length === 0;
  return fields.length === 0 || share >= (inOneRepo(table.scope, key) ? 0.5 : 0.8);
}
