import { dottedName, enclosing, isCallable, isClassLike, lastName } from '../../facts/facts';
import type { Decl, Expr, FileFacts } from '../../facts/facts';
import { isCall, runsTarget, type Edge } from '../../graph/model';
import type { Project } from '../../languages/kit/evaluation';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import type { Replica } from '../codebase';
import type { Budget } from './budget';
import { matcherOf, type Reads, type UseQuery } from './reads';

/** Files searched for the calls of a function that has no symbol. */
const maxImporters = 40;

/** Assignments followed for one variable. */
export const maxWrites = 12;

/** Two words or more, unlike `get` or `send`, which libraries have too. */
const isDistinctive = (name: string): boolean => /[a-z][A-Z]|[a-z]_[a-z]/.test(name);

interface FileIndex {
  /** Names and members by offset. */
  sites: Map<number, Expr[]>;
  /** Calls by their callee without type arguments. */
  calls: Map<Expr, Expr>;
  callsByOwner?: Map<Decl, Expr[]>;
  /** Assignments by the local they assign to, or else by how their target is written. */
  assignments: Map<Decl | string, Expr[]>;
}

const indexes = new WeakMap<FileFacts, FileIndex>();

function indexOf(facts: FileFacts): FileIndex {
  let index = indexes.get(facts);
  if (index) return index;
  indexes.set(facts, (index = { sites: new Map(), calls: new Map(), assignments: new Map() }));
  for (const expr of facts.exprs) {
    if (expr.use !== 'none' && !index.sites.get(expr.at)?.push(expr)) index.sites.set(expr.at, [expr]);
    const callee = expr.kind === 'call' || expr.kind === 'new' ? calleeOf(expr) : undefined;
    if (callee) index.calls.set(callee, expr);
    if (expr.kind !== 'assign' || !expr.target) continue;
    const props = expr.target.target;
    if (props?.kind === 'special' && props.name === 'props' && props.target) {
      addAttribute(index, props.target, expr);
      continue;
    }
    const key = (expr.target.kind === 'name' && expr.target.decl) || spellingOf(expr.target);
    if (key && !index.assignments.get(key)?.push(expr)) index.assignments.set(key, [expr]);
  }
  return index;
}

/** A tag is a call with one argument, which has a named item for each attribute. The facts hold only assignments. */
function addAttribute({ calls }: FileIndex, tag: Expr, assignment: Expr): void {
  const call = cached(calls, tag, (): Expr => {
    const props: Expr = { ...tag, kind: 'tuple', target: undefined, args: [], flow: undefined };
    return { ...props, kind: 'call', target: tag, args: [props] };
  });
  const [props] = call.args;
  const attribute = assignment.target as Expr;
  props.args = [...props.args, { ...attribute, kind: 'keyword', use: 'render', target: assignment.args[0] }];
}

/** `a.b` or `a.b[key]`; empty for anything more involved. */
export function spellingOf(expr: Expr): string {
  if (expr.kind !== 'index') return dottedName(expr);
  const head = dottedName(expr.target);
  return head && expr.args[0]?.kind === 'string' ? `${head}[${expr.args[0].name}]` : '';
}

/** Like `dottedName`, but a chain may start with anything, which is written as `?`. */
export function writtenName(expr: Expr | undefined): string {
  if (expr?.kind === 'builtin') return expr.name;
  return dottedName(expr) || (expr?.kind === 'member' ? `${writtenName(expr.target) || '?'}.${expr.name}` : '');
}

export const assignmentsIn = (facts: FileFacts, target: Decl | string): readonly Expr[] =>
  indexOf(facts).assignments.get(target) ?? [];

/** The calls that a function makes itself. */
export function callsIn(owner: Decl): readonly Expr[] {
  const index = indexOf(owner.file);
  return (index.callsByOwner ??= groupBy(index.calls.values(), (call) => call.owner)).get(owner) ?? [];
}

/** The names and members that are written at an offset. */
export const sitesAt = (facts: FileFacts, at: number): readonly Expr[] => indexOf(facts).sites.get(at) ?? [];

/** The call or `new` whose callee is this name. */
export const callAround = (callee: Expr): Expr | undefined => indexOf(callee.owner.file).calls.get(callee);

/** The callee without its type arguments. */
export const calleeOf = (call: Expr): Expr | undefined =>
  call.target?.kind === 'apply' ? call.target.target : call.target;

export const superCallIn = (constructor: Decl): Expr | undefined =>
  callsIn(constructor).find((call) => {
    const callee = call.kind === 'call' ? calleeOf(call) : undefined;
    return callee?.kind === 'super' || (callee?.kind === 'member' && callee.name === constructor.name);
  });

/** Finds the expressions that use a declaration, through the graph. */
export class Usage {
  private readonly calls = new Map<Decl, Expr[]>();
  private readonly writes = new Map<Decl, Expr[]>();
  private readonly subtypes = new Map<Decl, Decl[]>();

  constructor(
    private readonly codebase: Replica,
    private readonly project: Project,
    readonly reads: Reads,
    private readonly budget: Budget,
    /** Whether uses in this file count. */
    private readonly counts: (key: string) => boolean,
  ) {}

  /** The calls of a function. `means` says whether a callee stands for it, where the graph cannot. */
  callsOf(callee: Decl, means: (expr: Expr) => boolean): readonly Expr[] {
    return cached(this.calls, callee, () => this.findCalls(callee, means));
  }

  /** What is assigned to a variable or field outside its declaration, and given for it in its type's literals. */
  writesOf(decl: Decl): readonly Expr[] {
    return cached(this.writes, decl, () => this.findWrites(decl));
  }

  /** Whether a call of `called` may run this method. */
  mayRunFor(method: Decl, called: Decl): boolean {
    const { program, calls } = this.codebase;
    const [own, base] = [program.symbolOf(method), program.symbolOf(called)];
    return own < 0 || base < 0 || own === base || calls.dispatch.overriddenBy(own).includes(base);
  }

  subtypesOf(type: Decl): readonly Decl[] {
    return cached(this.subtypes, type, () => this.findSubtypes(type));
  }

  private findCalls(callee: Decl, means: (expr: Expr) => boolean): Expr[] {
    const { program, graph, calls } = this.codebase;
    const holder = callee.expr?.holder;
    if (holder && holder !== callee && isCallable(holder.kind))
      return this.callsOf(holder, (expr) => lastName(expr) === holder.name).flatMap((call) => this.callsOfResult(call));
    const owner = callee.kind === 'constructor' ? callee.parent : holder;
    const symbols = [callee, owner].map((decl) => (decl ? program.symbolOf(decl) : -1)).filter((ref) => ref >= 0);
    const edges = symbols.flatMap((symbol) => {
      for (const one of [symbol, ...calls.dispatch.overriddenBy(symbol)]) this.record(['calls', one]);
      return calls.callersOf(symbol).filter((edge) => runsTarget(edge) && edge.via !== 'contract');
    });
    // An unproved call of a name that only this function has can mean nothing else.
    if (symbols.length > 0 && isDistinctive(callee.name)) {
      this.record(['calls', callee.name]);
      if (graph.named(callee.name).length === 1) edges.push(...graph.unprovedSites(callee.name).filter(isCall));
    }
    const found = this.sitesOf(edges).flatMap((site) => callAround(site) ?? []);
    if (callee.kind === 'constructor') return [...new Set([...found, ...this.callsFromSubclasses(callee.parent)])];
    if (found.length > 0) return [...new Set(found)];

    const module = program.symbolOf(callee.file.decls[0]);
    const isTopLevel = !enclosing(callee.parent, (decl) => decl.kind === 'function' || isClassLike(decl.kind));
    if (isTopLevel && module >= 0) for (const one of [module, ...symbols]) this.record(['any', one]);
    const importers =
      isTopLevel && module >= 0
        ? [module, ...symbols].flatMap((symbol) => graph.edgesTo(symbol)).map((edge) => edge.file.key)
        : [];
    const files = [...new Set(importers)].slice(0, maxImporters).flatMap((key) => this.factsOf(key) ?? []);
    const name = callee.name || holder?.name;
    const mayMean = (target: Expr, facts: FileFacts): boolean =>
      target.kind === 'module' ||
      (name !== undefined && lastName(target) === name) ||
      (facts !== callee.file && target.kind === 'name');
    return [callee.file, ...files].flatMap((facts) =>
      facts.exprs.filter(
        (expr) => expr.kind === 'call' && expr.target && mayMean(expr.target, facts) && means(expr.target),
      ),
    );
  }

  /** `super(…)` makes no edge in some languages, and a subclass without a constructor passes its arguments on. */
  private callsFromSubclasses(base: Decl | undefined): Expr[] {
    const subclasses = new Set(base ? this.subtypesOf(base) : []);
    const calls: Expr[] = [];
    for (const subclass of subclasses) {
      const own = subclass.children.find(({ kind }) => kind === 'constructor');
      const made = own ? [superCallIn(own)] : this.sitesOf(this.edgesTo(subclass, 'instantiates')).map(callAround);
      calls.push(...made.flatMap((call) => call ?? []));
      if (!own) for (const further of this.subtypesOf(subclass)) subclasses.add(further);
    }
    return calls;
  }

  /** The calls of the function that a call returns: at once, or through the variable that it is kept in. */
  private callsOfResult(call: Expr): Expr[] {
    const { holder } = call;
    if (!holder || isCallable(holder.kind)) return [callAround(call) ?? []].flat();
    const local = holder.file.exprs.filter((expr) => expr.kind === 'name' && expr.decl === holder);
    return [...new Set([...local, ...this.sitesOf(this.edgesTo(holder, 'any'))])].flatMap(
      (site) => callAround(site) ?? [],
    );
  }

  /** Stops at `maxWrites`, since each further file would have to be unpacked. */
  private findWrites(decl: Decl): Expr[] {
    const made = decl.kind === 'field' && decl.parent ? this.edgesTo(decl.parent, 'instantiates', decl.name) : [];
    const edges = [...this.edgesTo(decl, 'writes'), ...made];
    const writtenAt = (site: Expr, { kind }: Edge): readonly Expr[] =>
      kind === 'instantiates'
        ? (callAround(site)?.args ?? []).flatMap(
            (arg) => (arg.kind === 'keyword' && arg.name === decl.name && arg.target) || [],
          )
        : site.parent?.kind === 'assign' && site.parent.target === site
          ? site.parent.args
          : [];
    const writes: Expr[] = [];
    for (const edge of edges) {
      if (writes.length >= maxWrites) break;
      this.budget.spend();
      for (const site of this.sitesOf([edge])) writes.push(...writtenAt(site, edge));
    }
    return writes;
  }

  private findSubtypes(type: Decl): Decl[] {
    const edges = this.edgesTo(type, 'inherits');
    return this.sitesOf(edges).flatMap((site) => {
      let whole = site;
      while (whole.parent) whole = whole.parent;
      return whole.holder ?? [];
    });
  }

  private edgesTo(decl: Decl, kind: UseQuery[0], word?: string): Edge[] {
    const symbol = this.codebase.program.symbolOf(decl);
    if (symbol < 0) return [];
    const query = this.record(word === undefined ? [kind, symbol] : [kind, symbol, word]);
    return this.codebase.graph.edgesTo(symbol).filter(matcherOf(query));
  }

  private record(query: UseQuery): UseQuery {
    this.reads.uses.set(query.join(), query);
    return query;
  }

  private sitesOf(edges: Edge[]): Expr[] {
    return edges.flatMap((edge) => {
      const facts = this.factsOf(edge.file.key);
      const sites = facts && indexOf(facts).sites.get(edge.at);
      return sites?.findLast((site) => site.name === edge.name) ?? sites?.at(-1) ?? [];
    });
  }

  private factsOf(key: string): FileFacts | undefined {
    if (!this.counts(key)) return undefined;
    this.reads.files.add(key);
    return this.project.facts(key);
  }
}
