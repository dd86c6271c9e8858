import { Flag, has, isClassLike, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { groupBy } from '../../protocol/group-by';
import type { ProvidedEdge } from '../kit/framework';
import { ArgumentReader } from './arguments';
import { decode, entriesOf, registeredExprsOf, type Placed, type Use } from './entries';
import { columnOf, type Model, type Models } from './models';
import type { ColumnList } from './orm';
import { QueryReader } from './queries';
import { isPresent, schemaOf } from './replay';
import { repositoryCalls } from './repositories';
import { findColumn, placeKey } from './schema';
import { nameOfDecl, propertiesOf, wordAt } from './syntax';
import { hasMember, sourceOfModel, Targets, type Source } from './targets';

/** The edges of one file to tables, columns and the fields that stand for them. */
export class DatabaseEdges {
  private readonly targets: Targets;

  /** `all` has the models of every ORM, and `own` those of the file's language. */
  constructor(
    private readonly facts: FileFacts,
    private readonly ev: Evaluation,
    private readonly all: readonly Models[],
    private readonly own: readonly Models[],
  ) {
    this.targets = new Targets(facts.path, ev);
  }

  *edges(): Iterable<ProvidedEdge> {
    const { facts, ev } = this;
    const uses = groupBy(
      entriesOf(facts).filter((one): one is Placed<Use> => one.entry.is === 'use'),
      ({ expr }) => expr.target,
    );
    const answered = new Set<Expr>();
    for (const models of this.own) {
      const { name, mark, classes, edges, hasAttributes } = models.orm;
      if (!isPresent(ev, mark && !classes?.conventional ? name : undefined) && !isPresent(ev, name)) continue;
      const parts = [
        this.ties(models),
        this.queries(models, uses, answered),
        hasAttributes ? this.attributes(models) : [],
        this.lists(models),
        repositoryCalls(facts, models, this.targets, ev),
      ];
      for (const part of [...parts, edges?.(facts, ev) ?? []]) for (const edge of part) yield { ...edge, via: name };
    }
    for (const use of uses.get(undefined) ?? []) yield* this.use(use);
    yield* this.redeclarations();
  }

  /** From each later declaration of a table or a column to its first. */
  private *redeclarations(): Iterable<ProvidedEdge> {
    const { facts, ev, targets } = this;
    for (const [index, expr] of registeredExprsOf(facts).entries()) {
      const { decl } = expr;
      const named = decl && schemaOf(ev).declared.get(placeKey({ key: facts.path, index }));
      if (!decl || !named) continue;
      const { entry } = decode(expr);
      const site = { ...nameOfDecl(decl), name: named.name, owner: has(decl, Flag.Prototype) ? expr.owner : decl };
      // Where the name is derived, the model's own edge is at the same place.
      const isTied = has(decl, Flag.Prototype) && decl.at === expr.at && !expr.target;
      if (!isTied) yield* targets.edgeTo(named, site).filter(({ to }) => to !== decl);
      // This leads from a table's new name to the columns that were declared under the old one.
      if (entry.is === 'rename' && !entry.column)
        yield* targets.edgeTo(targets.table(entry.table)?.table, site).filter(({ to }) => to !== decl);
    }
  }

  private *use({ entry: { scopes, column, path = [], writes }, expr }: Placed<Use>): Iterable<ProvidedEdge> {
    const { targets } = this;
    const entities = this.own.find(({ orm }) => orm.queriesEntities);
    const sourceNamed = (written: string): Source[] => {
      const [name, ...steps] = written.split('.');
      const entity = entities?.named(name, targets.key, this.ev);
      const start = entity?.decl.name === name ? sourceOfModel(entity) : targets.tableInSql(name, expr.owner);
      return [targets.along(start, [...steps, ...path], entities) ?? []].flat();
    };
    if (!column) {
      const [[name]] = scopes;
      return yield* targets.edgeTo(sourceNamed(name).at(0)?.table, wordAt(expr, name), writes);
    }
    for (const names of scopes) {
      const sources = names.map(sourceNamed);
      const found = sources
        .flat()
        .map((source) => this.withModel(source, column))
        .filter((source) => hasMember(source, column));
      const edges = found.flatMap((source) => targets.edgeToMember(source, wordAt(expr, column), writes));
      const live = edges.length > 1 ? edges.filter(({ isPossible }) => !isPossible) : edges;
      if (live.length > 0 && live.every(({ to }) => to === live[0].to)) yield live[0];
      // A table that is not known may have the column.
      if (found.length > 0 || sources.some((known) => known.length === 0)) return;
    }
  }

  /** A column that has no symbol, since only an inherited field or another file's class has it, is that field. */
  private withModel(source: Source, column: string): Source {
    const { table } = source;
    if (!table || source.model || hasMember(source, column)) return source;
    for (const name of table.models)
      for (const model of this.all.flatMap((models) => models.named(name, table.place.key, this.ev) ?? [])) {
        const isNamed = (one: string): boolean => one.toLowerCase() === column.toLowerCase();
        const field = [...model.fields.values()].find(({ columns }) => columns.some(isNamed));
        if (field) return { table, model: { ...model, fields: new Map([[column, field]]) } };
      }
    return source;
  }

  /** From each model to its table, and from its own fields to their columns. */
  private *ties(models: Models): Iterable<ProvidedEdge> {
    const { facts, targets } = this;
    const declared = new Set(registeredExprsOf(facts).map(({ owner }) => owner));
    for (const decl of facts.decls) {
      // Any struct could be one of GORM's models, so its name alone ties none.
      const isMarked = isClassLike(decl.kind)
        ? (decl.kind === 'class' && decl.bases.length > 0) ||
          models.isDeclared(decl, this.ev) ||
          models.orm.classes?.isQueried?.(decl, this.ev)
        : declared.has(decl);
      const model = isMarked ? models.of(decl, this.ev) : undefined;
      if (!model?.table) continue;
      yield* targets.edgeTo(model.table, nameOfDecl(decl));
      for (const field of model.fields.values()) {
        if (field.holder !== decl) continue;
        const site = field.symbol?.kind === 'column' ? { ...field.word, owner: field.symbol } : field.word;
        yield* targets.edgeTo(columnOf(model, field), site).filter(({ to }) => to !== field.symbol);
      }
      if (models.orm.hasAttributes && !models.orm.classes?.field) yield* this.declaredAttributes(model);
    }
  }

  /** The accessors and documented properties of a model whose columns are its attributes, and its lists of columns. */
  private *declaredAttributes({ decl, table, orm }: Model): Iterable<ProvidedEdge> {
    for (const member of table ? decl.children : []) {
      const isList = member.values.length > 0 && orm.columnLists?.test(member.name) && orm.queries;
      const listed = isList
        ? new ArgumentReader(isList).read(member.values[0], 'read').columns.map(({ word }) => word)
        : [];
      const words = member.kind === 'field' && member.values.length === 0 ? [nameOfDecl(member)] : listed;
      for (const word of words) yield* this.targets.edgeTo(table && findColumn(table, [word.name]), word);
    }
  }

  private *queries(
    models: Models,
    uses: Map<Expr | undefined, Placed<Use>[]>,
    answered: Set<Expr>,
  ): Iterable<ProvidedEdge> {
    const reader = models.orm.queries && new QueryReader(models, models.orm.queries, this.targets);
    for (const call of reader ? this.facts.exprs : []) {
      const query = call.kind === 'call' && !answered.has(call) ? reader?.queryOf(call) : undefined;
      if (!query || !reader) continue;
      answered.add(call);
      yield* reader.edges(call, query, uses);
    }
  }

  /** The columns that are named outside queries, and those that a new row is given. */
  private *lists(models: Models): Iterable<ProvidedEdge> {
    const { facts, ev, targets } = this;
    const { columnsAt, queries, hasAttributes, classes } = models.orm;
    const given = (expr: Expr): ColumnList | undefined => {
      // Where the fields are declared, the language follows a constructor's arguments itself.
      if (expr.kind !== 'new' || !hasAttributes || !queries || (classes?.field && !queries.options)) return undefined;
      const columns = expr.args.filter((arg, i) => i === 0 || arg.kind === 'keyword').flatMap(propertiesOf);
      return { of: expr, columns, writes: true };
    };
    for (const expr of columnsAt || hasAttributes ? facts.exprs : []) {
      const list = expr.kind === 'call' || expr.kind === 'member' ? columnsAt?.(expr) : given(expr);
      if (!list || list.columns.length === 0) continue;
      const { of, columns, writes } = list;
      const value =
        typeof of === 'string'
          ? undefined
          : 'owner' in of
            ? models.valueOf(of, ev)
            : models.inType(ev.selfType(of), ev);
      const source = typeof of === 'string' ? targets.table(of) : sourceOfModel(value?.model);
      const edges = source ? columns.flatMap((column) => targets.edgeToMember(source, column, writes)) : [];
      // A list that only its name ties to a table may hold other things than columns.
      yield* edges.filter(({ isPossible }) => !isPossible || typeof of !== 'string');
    }
  }

  /** Members that no class declares. */
  private *attributes(models: Models): Iterable<ProvidedEdge> {
    const { facts, ev } = this;
    const callsSelf = models.orm.selfIn !== undefined;
    for (const site of facts.exprs) {
      const isBare = site.kind === 'name' && callsSelf && site.use === 'call' && !site.decl;
      const key = site.kind === 'index' && site.args[0]?.kind === 'string' ? site.args[0] : undefined;
      if (!isBare && !key && (site.kind !== 'member' || site.use === 'none')) continue;
      // Where a call needs no parentheses, an attribute is read by one without arguments and set by `name=`.
      const isSetter = site.name.endsWith('=');
      if (site.use === 'call' && !(callsSelf && (isSetter || site.parent?.args.length === 0))) continue;
      const value = site.target ? models.valueOf(site.target, ev) : models.selfOf(site, ev);
      const isClass = value && isClassLike(value.model.decl.kind);
      if (!value || (isClass ? value.is !== 'row' : value.is === 'rows')) continue;
      const isDeclared = (decl: Decl): boolean => decl.file.origin === 'workspace' && !has(decl, Flag.Hidden);
      if (!key && ev.resolve(site)?.members.some(({ decl }) => isDeclared(decl))) continue;
      const name = (key ?? site).name.replace(callsSelf ? /^saved_change_to_|(_was|_changed\?|[=?])$/g : /^$/, '');
      const writes = isSetter || (site.parent?.kind === 'assign' && site.parent.target === site);
      yield* this.targets.edgeToMember(
        { model: value.model, table: value.model.table },
        wordAt(key ?? site, name),
        writes,
      );
    }
  }
}
