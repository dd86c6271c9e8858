import type { Decl } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { baseNameOf, isInside } from '../../languages/kit/paths';
import type { ProvidedEdge } from '../kit/framework';
import { isUndoFile, Origin, originOf } from './history';
import type { Field, Model, Models } from './models';
import { schemaOf } from './replay';
import { findColumn, findTable, isMigrated, symbolOfName, type SchemaName, type Table } from './schema';
import { functionAround, type Word } from './syntax';

/** What a query reads from: a table, through a model or by itself. */
export interface Source {
  table: Table | undefined;
  model?: Model;
}

export const sourceOfModel = (model: Model | undefined): Source | undefined => model && { table: model.table, model };

/** Turns the names that one file writes into edges. */
export class Targets {
  constructor(
    readonly key: string,
    readonly ev: Evaluation,
  ) {}

  table(name: string): Source | undefined {
    const table = findTable(schemaOf(this.ev), name, this.key);
    return table && { table };
  }

  /**
   * A repository may have two databases with the same table. SQL in a function that is named after one's folder, as
   * `clickhouseQuery` is, means that one.
   */
  tableInSql(name: string, owner: Decl): Source | undefined {
    const own = this.table(name)?.table;
    const namesakes = schemaOf(this.ev).tables.get(name.toLowerCase()) ?? [];
    if (!own || namesakes.length < 2) return own && { table: own };
    const inner = namesakes.filter(
      (one) => one !== own && !one.droppedIn && isMigrated(one) && isInside(one.scope, own.scope),
    );
    const around = functionAround(owner)?.name.toLowerCase() ?? '';
    return { table: inner.find(({ scope }) => around.startsWith(baseNameOf(scope).toLowerCase())) ?? own };
  }

  /** A migration may name what a later one drops. Elsewhere such a name is a mistake, and only a possible use. */
  edgeTo(named: SchemaName | undefined, site: Word, writes = false): ProvidedEdge[] {
    const to = named && symbolOfName(named, this.ev);
    if (!to) return [];
    const isPossible =
      named.droppedIn !== undefined && originOf(this.key) !== Origin.Migration && !isUndoFile(this.key);
    return [{ kind: 'references', site, to, writes, isPossible }];
  }

  /** To the model's field if it has one of that name, and otherwise to the column. */
  edgeToMember(source: Source, site: Word, writes = false): ProvidedEdge[] {
    const { table } = source;
    const to = fieldOf(source, site.name)?.symbol;
    return to
      ? [{ kind: 'references', site, to, writes }]
      : this.edgeTo(table && findColumn(table, [site.name]), site, writes);
  }

  /** Follows relations from a source. */
  along(source: Source | undefined, path: string[], models: Models | undefined): Source | undefined {
    for (const step of path) {
      const field = source?.model?.fields.get(step);
      source = field && sourceOfModel(models?.related(field, this.ev));
    }
    return source;
  }
}

/** Where no file declares the table, a column's name means its field too. */
const fieldOf = ({ model, table }: Source, name: string): Field | undefined =>
  model?.fields.get(name) ??
  (table ? undefined : [...(model?.fields.values() ?? [])].find(({ columns }) => columns.includes(name)));

export const hasMember = (source: Source, name: string): boolean =>
  fieldOf(source, name) !== undefined || (source.table !== undefined && findColumn(source.table, [name]) !== undefined);
