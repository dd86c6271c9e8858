import type { Decl, Expr } from '../../facts/facts';
import { inApp } from '../../facts/outline';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, isInside, nearest } from '../../languages/kit/paths';
import { registeredExprsOf } from './entries';
import { Origin, scopeOf } from './history';

// The tables of a workspace once its migrations have run. It is kept between updates, so it holds no facts.

/** One of the entries that a file registers. The index is -1 for a table that is only ever altered. */
export interface Place {
  key: string;
  index: number;
}

/** A name that a table or a column has or once had, with its first declaration. */
export interface SchemaName {
  name: string;
  place: Place;
  origin: Origin;
  /** The file that took the name away. */
  droppedIn?: string;
  renamedTo?: string;
  /** The column that this one was before its table was renamed. */
  formerly?: SchemaName;
}

export interface Table extends SchemaName {
  scope: string;
  /** By name in lower case. */
  columns: Map<string, SchemaName>;
  /** By the other names that they go by. */
  aliases: Map<string, SchemaName>;
  /** The names of the models that declare it. */
  models: string[];
}

export interface Schema {
  /** By each of their names, in lower case. */
  tables: Map<string, Table[]>;
  /** What each declaration declares, by `placeKey`. */
  declared: Map<string, SchemaName>;
  /** By the key of the model's file and its name. */
  tablesOfModels: Map<string, Table>;
}

export const placeKey = ({ key, index }: Place): string => `${key}#${index}`;
/** Whether SQL or a migration declares it, and not just a model. */
export const isMigrated = ({ origin }: SchemaName): boolean => origin < Origin.Model;

export const fateOf = ({ droppedIn, renamedTo }: SchemaName): string | undefined =>
  droppedIn && `${renamedTo ? `renamed to ${renamedTo}` : 'dropped'} in ${droppedIn}`;

function exprAt({ key, index }: Place, { project }: Evaluation): Expr | undefined {
  const facts = project.facts(key);
  return facts && registeredExprsOf(facts)[index];
}

export const symbolOfName = ({ place }: SchemaName, ev: Evaluation): Decl | undefined => exprAt(place, ev)?.decl;

/** The table that a file means by a name: that of its own scope, or else the only nearest one. */
export function findTable({ tables }: Schema, name: string, key: string): Table | undefined {
  const all = tables.get(inApp(name, key).toLowerCase()) ?? [];
  if (all.length < 2) return all.at(0);
  const scope = scopeOf(key);
  const around = all.filter((table) => isInside(scope, table.scope));
  const inRepo = all.filter((table) => inOneRepo(table.scope, key));
  const found = nearest([around, inRepo, all].find((some) => some.length > 0) ?? [], scope, (table) => table.scope);
  const live = found.length > 1 ? found.filter(({ droppedIn }) => !droppedIn) : found;
  return live.length === 1 ? live[0] : undefined;
}

/** The first that still has its name, or else the first that had it. */
export const preferLive = <Name extends SchemaName>(names: (Name | undefined)[]): Name | undefined =>
  names.find((one) => one && !one.droppedIn) ?? names.find(Boolean);

export const findColumn = ({ columns, aliases }: Table, names: string[]): SchemaName | undefined =>
  preferLive([columns, aliases].flatMap((map) => names.map((name) => map.get(name.toLowerCase()))));
