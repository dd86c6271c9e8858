import { isCallable, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import type { Member } from '../../languages/kit/types';
import type { ProvidedEdge } from '../kit/framework';
import { calleeOf, typeNameOf } from '../kit/libraries';
import { ArgumentReader, rolesOf, type NamedColumn } from './arguments';
import type { Placed, Use } from './entries';
import type { Models, ModelValue } from './models';
import type { Queries } from './orm';
import { methodOf, nextCall, receiverOf, sourceCallOf, typeArgumentsOf, variableOf, wordAt, wordOf } from './syntax';
import { hasMember, sourceOfModel, type Source, type Targets } from './targets';

// A query is a chain of a builder's methods. Its sources come from the type that it starts on, or from its arguments.

/** Calls and variables followed along one chain. */
const maxSteps = 40;
const changesRows =
  /^(save|create(?!Query)|insert|update|upsert|delete|del$|destroy|remove|add(?![sS]elect|Order|Group)|merge|increment|decrement|touch|truncate|bulk|persist|restore|soft|force|toggle|replace)|Or(Create|Insert)|_or_create/i;
/** Methods that a row has too. On a row, a name such as `order` or `count` is more likely one of its attributes. */
const worksOnRow =
  /^(reload|refresh\w*|fresh|fill|forceFill|[gs]etAttribute|[gs]etDataValue|getOriginal|get|set|changed|previous|isDirty|wasChanged|only|assign_attributes|(read|write)_attribute|newQuery)$/;
/** Methods that hand their own query to a closure. */
const groups = /^((and|or)?[wW]here(Not)?|when|unless|tap|modify)$/;

/** These have methods such as `get` and `add` too, and run no query whatever they are given. */
const plainTypes =
  /^(str|string|set|list|dict|deque)$|(?<!Db|Query)(Map|Set|List|Dict|Collection|Queue|Stack|Cache|Array)$/;

export interface Query {
  /** The model's or the first table that is named. */
  main: Source;
  joined: Source[];
  aliases: Map<string, Source>;
  /** The arguments that name a table. */
  named: Map<Expr, Source>;
}

/** Reads the queries of one ORM in one file. */
export class QueryReader {
  private readonly ev: Evaluation;

  constructor(
    private readonly models: Models,
    private readonly queries: Queries,
    private readonly targets: Targets,
  ) {
    this.ev = targets.ev;
  }

  isMethod(call: Expr): boolean {
    const name = methodOf(call);
    return this.queries.methods.has(name) || (name !== '' && this.queries.dynamic?.test(name) === true);
  }

  /** Undefined if the call is not part of a query on anything known. */
  queryOf(call: Expr, depth = 0): Query | undefined {
    if (!this.isMethod(call) || depth > 2) return undefined;
    const chain: Expr[] = [];
    for (let next = nextCall(call); next && this.isMethod(next) && chain.length < maxSteps; next = nextCall(next))
      chain.unshift(next);
    let start: ModelValue | undefined;
    for (let expr: Expr | undefined = call, step = 0; expr && step < maxSteps; step++) {
      if (expr.kind === 'call' && !this.isMethod(expr)) break;
      if (expr.kind === 'call') {
        const value = this.startOf(expr);
        if (value === 'other') break;
        start ??= value;
        chain.push(expr);
      }
      expr = earlierStep(expr);
    }
    return chain.includes(call) ? this.sourcesOf(chain.reverse(), sourceOfModel(start?.model), depth) : undefined;
  }

  /** The model that a call is made on. `other` if the method is not the library's. */
  private startOf(call: Expr): ModelValue | 'other' | undefined {
    const { ev, models } = this;
    const [callee, receiver, name] = [calleeOf(call), receiverOf(call), methodOf(call)];
    const delegate = this.queries.delegate?.(call, ev);
    const delegated = delegate ? models.named(delegate, this.targets.key, ev) : undefined;
    if (delegated) return { model: delegated, is: 'query' };
    const isOwn = ({ decl }: Member): boolean => decl.file.origin === 'workspace' && isCallable(decl.kind);
    if (receiver && callee && name !== 'query' && ev.resolve(callee)?.members.some(isOwn)) return 'other';
    const value = receiver ? models.valueOf(receiver, ev) : models.selfOf(call, ev);
    if (!value && receiver && plainTypes.test(typeNameOf(receiver, ev))) return 'other';
    if (!value && receiver && this.isOfOtherLibrary(receiver)) return 'other';
    const isAttribute = value?.is === 'row' && !changesRows.test(name) && !worksOnRow.test(name);
    return value?.is === 'rows' || isAttribute ? 'other' : value;
  }

  /** An attribute of another library's object, such as a request's state, may hold anything. */
  private isOfOtherLibrary(receiver: Expr): boolean {
    const { receivers } = this.queries;
    const type = receivers && this.ev.typeOf(receiver);
    return type?.is === 'external' && /^[^#]+#([A-Z]\w*|.*\(\))$/.test(type.path) && !receivers?.test(type.path);
  }

  private sourcesOf(chain: Expr[], start: Source | undefined, depth: number): Query | undefined {
    const [joined, aliases, named] = [[] as Source[], new Map<string, Source>(), new Map<Expr, Source>()];
    let main: Source | undefined;
    for (const call of chain) {
      let last: Source | undefined;
      const roles = rolesOf(call, this.queries);
      const [typed] = this.queries.methods.get(methodOf(call))?.[0] === 'source' ? typeArgumentsOf(call) : [];
      if (typed) main ??= sourceOfModel(this.models.inType(this.ev.typeNamedBy(typed), this.ev)?.model);
      for (const [arg, role] of roles) {
        const text = wordOf(arg)?.name;
        if (role === 'alias' && text && last) aliases.set(text, last);
        if (role !== 'source' && role !== 'join') continue;
        const [name = '', ...rest] = text?.trim().split(/\s+/) ?? [];
        const [qualifier, ...path] = name.split('.');
        const own = main ?? start;
        if (text === undefined) last = this.sourceIn(arg, depth);
        else if (aliases.has(qualifier)) last = this.targets.along(aliases.get(qualifier), path, this.models);
        else if (this.namesTable(call, chain)) last = this.targets.table(path.at(-1) ?? qualifier);
        else if (own && role === 'source') aliases.set(name, own);
        if (text !== undefined && last && !last.model) named.set(arg, last);
        const alias = rest[0]?.toLowerCase() === 'as' ? rest[1] : rest[0];
        if (last && alias) aliases.set(alias, last);
        // A table that is named but unknown must not let the query fall back on a model.
        if (role === 'source' && text !== undefined && this.queries.namesTables) main ??= last ?? { table: undefined };
        if (last && role === 'source' && !main && !(start && last.model)) main = last;
        else if (last && last !== main) joined.push(last);
      }
    }
    main ??= start;
    return main && (main.table ?? main.model) ? { main, joined, aliases, named } : undefined;
  }

  /** `Buffer.from('users')` and `client.db('users')` name no table. */
  private namesTable(call: Expr, chain: Expr[]): boolean {
    const isStandard = /^(Array|Buffer|console|\w+Array)$/.test(receiverOf(call)?.name ?? '');
    return (
      this.queries.namesTables?.test(methodOf(call)) === true &&
      !isStandard &&
      (chain.length > 1 || /^(knex|table)$/i.test(methodOf(call)))
    );
  }

  private sourceIn(arg: Expr, depth: number): Source | undefined {
    const { ev, models } = this;
    const whole = models.valueOf(arg, ev)?.model;
    if (whole) return sourceOfModel(whole);
    const value = variableOf(arg)?.values.at(0) ?? arg;
    if (value.kind === 'call') return this.queryOf(value, depth + 1)?.main;
    // A column, as in `select(User.name)`.
    const holder = value.kind === 'member' && value.target ? models.valueOf(value.target, ev) : undefined;
    return holder?.is === 'class' || holder?.is === 'query' ? { table: holder.model.table } : undefined;
  }

  *edges(call: Expr, query: Query, fragments: Map<Expr | undefined, Placed<Use>[]>): Iterable<ProvidedEdge> {
    const { targets } = this;
    yield* this.tableEdges(call, query);
    const read = new ArgumentReader(this.queries).readCall(call);
    for (const column of read.columns) yield* this.columnEdges(column, query);
    for (const { entry, expr } of read.fragments.flatMap((literal) => fragments.get(literal) ?? [])) {
      const { scopes, column, path = [], writes } = entry;
      const sourcesNamed = (name: string): Source[] =>
        name === '' ? [query.main, ...query.joined] : [query.aliases.get(name) ?? targets.table(name) ?? []].flat();
      const sources = scopes
        .flat()
        .flatMap(sourcesNamed)
        .flatMap((source) => targets.along(source, path, this.models) ?? []);
      const source = column ? sources.find((one) => hasMember(one, column)) : sources.at(0);
      if (source && column) yield* targets.edgeToMember(source, wordAt(expr, column), writes);
      else if (source) yield* targets.edgeTo(source.table, wordAt(expr, scopes[0][0]));
    }
  }

  /** One for each table that is named, and for a model one at the chain's first method. */
  private *tableEdges(call: Expr, { main, named }: Query): Iterable<ProvidedEdge> {
    const [callee, receiver] = [calleeOf(call), receiverOf(call)];
    let writes = false;
    for (
      let next: Expr | undefined = call, i = 0;
      next && this.isMethod(next) && i < maxSteps;
      next = nextCall(next), i++
    )
      writes ||= changesRows.test(methodOf(next));
    for (const arg of call.args) {
      const source = named.get(arg);
      if (source?.table)
        yield* this.targets.edgeTo(source.table, wordAt(arg, source.table.name), writes && source === main);
    }
    const isFirst = !(receiver && this.isMethod(receiver)) && ![...named.values()].includes(main);
    const isOfRow = worksOnRow.test(methodOf(call)) && receiver && this.models.valueOf(receiver, this.ev)?.is === 'row';
    const staysInMemory = !writes && (isOfRow || /^(new|build|make)$/.test(methodOf(call)));
    // A call in a class's body, such as a validation, is no query.
    if (callee && isFirst && !staysInMemory && call.owner.kind !== 'class')
      yield* this.targets.edgeTo(main.table, callee, writes);
  }

  columnEdges({ word, path, writes, model }: NamedColumn, { main, joined, aliases }: Query): ProvidedEdge[] {
    const { targets, models } = this;
    const own = model ? sourceOfModel(models.valueOf(model, this.ev)?.model) : main;
    const [first, ...rest] = path;
    const qualified = (): Source | undefined =>
      aliases.get(first) ?? (this.queries.namesTables && !hasMember(main, first) ? targets.table(first) : undefined);
    const source =
      path.length === 0
        ? [own ?? [], writes || model ? [] : joined].flat().find((one) => hasMember(one, word.name))
        : (targets.along(own, path, models) ?? targets.along(qualified(), rest, models));
    return source ? targets.edgeToMember(source, word, writes) : [];
  }
}

/** What a chain is made on before an expression: a receiver, a variable's first value, or the query that a closure is given. */
function earlierStep(expr: Expr): Expr | undefined {
  if (expr.kind === 'call') return receiverOf(expr);
  if (expr.decl?.kind !== 'parameter') return expr.decl && variableOf(expr)?.values.at(0);
  const call = sourceCallOf(expr);
  return call && groups.test(methodOf(call)) ? call : undefined;
}
