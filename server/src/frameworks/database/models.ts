import { Flag, has, isClassLike, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation, HookQuery } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { alternativesOf, instance, type Type } from '../../languages/kit/types';
import { variableBehind } from '../kit/constants';
import { hostsOf } from '../kit/mixins';
import { decode, modelRegistry, type FieldEntry, type ModelEntry, type Placed } from './entries';
import { namesOf, storedFields, type Orm } from './orm';
import { schemaOf } from './replay';
import { findColumn, findTable, preferLive, type SchemaName, type Table } from './schema';
import { typeArgumentsOf, type Word } from './syntax';

export interface Field extends Omit<FieldEntry, 'is'> {
  word: Word;
  /** What a use of the field leads to: its own symbol or, for a mere key in an object, its column's. */
  symbol: Decl | undefined;
  /** The model or the base that declares it. */
  holder: Decl;
}

export interface Model {
  decl: Decl;
  orm: Orm;
  /** Undefined for a base that only lends its fields, and where no file declares the table. */
  table: Table | undefined;
  fields: Map<string, Field>;
}

/** A value that has to do with a model. `row` is one instance, `rows` a plain list of them. */
export interface ModelValue {
  model: Model;
  is: 'class' | 'query' | 'row' | 'rows';
}

export const columnOf = ({ table }: Model, { columns }: Field): SchemaName | undefined =>
  table && findColumn(table, columns);

/** The types of libraries that stand for a model's table, given the model as a type argument. */
const queryType = /(Repository|DbSet|Queryable|Builder|QuerySet|Manager|Query|Select|ModelStatic)$/;

/** The models of one ORM, as other files see them. */
export class Models {
  private readonly query: HookQuery<Decl, Model | undefined> = (ev, decl) => this.read(decl, ev);

  constructor(readonly orm: Orm) {}

  of(decl: Decl, ev: Evaluation): Model | undefined {
    const mayBeModel = isClassLike(decl.kind) || decl.kind === 'constant' || decl.kind === 'variable';
    if (!mayBeModel || decl.file.origin !== 'workspace' || decl.name === '') return undefined;
    return ev.remember(this.query, decl, undefined);
  }

  /** Whether an entry says that it is a model, and not just a convention. */
  isDeclared(decl: Decl, ev: Evaluation): boolean {
    return this.entriesOf(decl, ev).length > 0;
  }

  /** The nearest model of a name. Another repository's counts if it is the only one. */
  named(name: string, key: string, ev: Evaluation): Model | undefined {
    const decls = this.entriesNamed(name, ev).flatMap(([{ expr }]) => this.subjectOf(expr, ev) ?? []);
    const found = [...new Set(nearest(decls, key, ({ file }) => file.path))];
    const isClear = found.length === 1 || (found.length > 1 && inOneRepo(found[0].file.path, key));
    return isClear ? this.of(found[0], ev) : undefined;
  }

  related({ related, holder }: Field, ev: Evaluation): Model | undefined {
    return related ? this.named(related, holder.file.path, ev) : undefined;
  }

  valueOf(expr: Expr, ev: Evaluation): ModelValue | undefined {
    if (expr.kind === 'super') return this.inType(ev.selfType(expr.owner), ev);
    const named = variableBehind(expr, ev);
    const model = named && !isClassLike(named.kind) ? this.of(named, ev) : undefined;
    const found = model ? ({ model, is: 'class' } as const) : this.inType(ev.typeOf(expr), ev);
    if (found || expr.kind !== 'member' || !expr.target || !this.orm.queries?.managers?.test(expr.name)) return found;
    const holder = this.valueOf(expr.target, ev);
    return holder?.is === 'class' ? { model: holder.model, is: 'query' } : undefined;
  }

  /** What a call without a receiver is made on. */
  selfOf({ owner }: Expr, ev: Evaluation): ModelValue | undefined {
    return this.orm.selfIn && this.inType(this.orm.selfIn(owner, ev), ev);
  }

  inType(whole: Type, ev: Evaluation): ModelValue | undefined {
    const values = alternativesOf(ev.bound(whole)).flatMap((type) => this.inAlternative(ev.bound(type), ev) ?? []);
    return values.every(({ model }) => model.decl === values[0].model.decl) ? values.at(0) : undefined;
  }

  private inAlternative(type: Type, ev: Evaluation): ModelValue | undefined {
    const as = (is: ModelValue['is'], inner: Type | undefined): ModelValue | undefined => {
      const row = inner && ev.bound(inner);
      if (row?.is !== 'instance' && row?.is !== 'static') return undefined;
      // A trait or a concern that only one model takes in is part of it.
      const hosts = row.decl.kind === 'trait' ? hostsOf(row.decl, ev) : [];
      const model = this.of(hosts.length === 1 ? hosts[0] : row.decl, ev);
      return model && { model, is };
    };
    if (type.is === 'external')
      return as('query', type.element ?? (queryType.test(type.path) ? type.args?.[0] : undefined));
    if (type.is === 'static') return as('class', type);
    if (type.is !== 'instance') return undefined;
    if (ev.isStandard(type.decl))
      return as(queryType.test(type.decl.name) ? 'query' : 'rows', [...type.env.values()].at(-1));
    return as('row', type) ?? as('query', repositoryRowOf(type.decl, ev));
  }

  private entriesNamed(name: string, ev: Evaluation): [Placed<ModelEntry>, ...Placed<FieldEntry>[]][] {
    return ev
      .registrations(modelRegistry(name))
      .map(({ values }) => values.map(decode) as [Placed<ModelEntry>, ...Placed<FieldEntry>[]])
      .filter(([{ entry }]) => entry.orm === this.orm.name);
  }

  private entriesOf(decl: Decl, ev: Evaluation) {
    return this.entriesNamed(decl.name, ev).filter(([{ expr }]) => this.subjectOf(expr, ev) === decl);
  }

  private subjectOf({ owner, target }: Expr, ev: Evaluation): Decl | undefined {
    return target ? ev.resolve(target)?.members.at(0)?.decl : owner;
  }

  private read(decl: Decl, ev: Evaluation): Model | undefined {
    const { orm } = this;
    const entries = this.entriesOf(decl, ev);
    const conventional =
      entries.length === 0 && isClassLike(decl.kind) ? orm.classes?.conventional?.(decl, ev) : undefined;
    if (entries.length === 0 && !conventional) return undefined;
    const ancestors = isClassLike(decl.kind) ? ancestorsOf(decl, ev) : [];
    const fields = new Map<string, Field>();
    for (const holder of [...ancestors.toReversed(), decl])
      for (const [word, naming] of orm.classes ? storedFields(ev.allMembers(holder), holder, orm.classes) : []) {
        const { name, owner: symbol } = word;
        fields.set(name, { name, columns: namesOf(naming), related: naming.related, word, symbol, holder });
      }
    for (const [model, ...described] of entries)
      for (const { entry, expr } of described) {
        // Another file only renames a field's column.
        const known = fields.get(entry.name);
        const symbol = expr.owner.kind === 'field' && !has(expr.owner, Flag.Hidden) ? expr.owner : expr.decl;
        const { line, at, owner } = expr;
        if (known) fields.set(entry.name, { ...known, columns: entry.columns });
        else if (!model.expr.target)
          fields.set(entry.name, { ...entry, word: { name: entry.name, line, at, owner }, symbol, holder: decl });
      }
    const schema = schemaOf(ev);
    const tables = [
      ...entries
        .toSorted(([a], [b]) => Number(b.entry.isExplicit) - Number(a.entry.isExplicit))
        .map(([{ expr }]) => schema.tablesOfModels.get(`${expr.owner.file.path}#${decl.name}`)),
      preferLive(conventional?.map((name) => findTable(schema, name, decl.file.path)) ?? []),
    ];
    // A subclass without a table of its own is stored in its parent's.
    const table = tables.find(Boolean) ?? ancestors.map((one) => this.of(one, ev)?.table).find(Boolean);
    return { decl, orm, table, fields };
  }
}

const ancestorsOf = (decl: Decl, ev: Evaluation): Decl[] =>
  ev
    .ancestry(instance(decl))
    .flatMap((type) =>
      type.is === 'instance' && type.decl !== decl && type.decl.file.origin === 'workspace' ? type.decl : [],
    );

/** The model of a class or an interface that extends something like `Repository<Model>`. */
export function repositoryRowOf(decl: Decl, ev: Evaluation): Type | undefined {
  for (const { bases } of [decl, ...ancestorsOf(decl, ev)]) {
    const base = bases.find((one) => typeArgumentsOf(one).length > 0 && lastName(one).endsWith('Repository'));
    if (base) return ev.typeNamedBy(typeArgumentsOf(base)[0]);
  }
  return undefined;
}
