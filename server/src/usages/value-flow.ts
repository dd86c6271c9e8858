import { Flag, has, isCallable, parametersOf, type Decl, type Expr, type FileFacts } from '../facts/facts';
import type { Edge, SourceFile, SymbolRef } from '../graph/model';
import { languageNamed } from '../languages';
import { callOf } from '../languages/kit/calls';
import type { Language } from '../languages/kit/language';
import { cached } from '../protocol/cached';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';

// Follows a function forwards as a value: through variables, arguments, results and fields, to where it may be called.
// A collection counts as the values in it, and a field is one place for all instances, so the result is only possible.

/** Expressions that one search visits. */
const maxSteps = 5000;
/** An unproved call is followed into the functions of its name, if there are no more than these. */
const maxNamesakes = 4;
const maxDelegates = 2;
/** These are, or hold, the values of their parts. */
const carriers = new Set(['tuple', 'literal', 'union', 'spread', 'keyword', 'element', 'part', 'await', 'cast', 'narrow']);

/** The calls that the value came in by, the last first. A result goes back to its own call, and not to all callers. */
interface Entry {
  callee: Decl;
  call: Expr | undefined;
  outer: Entry | undefined;
}

class ValueFlow {
  readonly calls = new Set<Expr>();
  private readonly pending: [Expr, Entry | undefined][] = [];
  private readonly seen = new Map<Expr | Decl, Set<Expr | undefined>>();
  private readonly indexes = new Map<FileFacts, Map<Decl | number, Expr[]>>();

  constructor(
    private readonly codebase: Codebase,
    private readonly rules: NonNullable<Language['valueFlow']>,
  ) {}

  from(symbol: SymbolRef): this {
    const { graph, calls, program } = this.codebase;
    const uses = [symbol, ...calls.dispatch.overriddenBy(symbol)].flatMap((one) => graph.edgesTo(one));
    for (const site of this.sitesOf(uses.filter(({ kind }) => kind === 'references')))
      if (site.use === 'read') this.add(site, undefined);
    for (const decorator of program.declOf(symbol)?.decorators ?? []) {
      for (const callee of this.functionsOf(decorator))
        this.reach(givenParameters(callee).at(0), { callee, call: undefined, outer: undefined });
    }
    for (let i = 0; i < this.pending.length && i < maxSteps; i++) this.step(...this.pending[i]);
    return this;
  }

  private isNew(place: Expr | Decl, entry: Entry | undefined): boolean {
    const entries = cached(this.seen, place, () => new Set<Expr | undefined>());
    return entries.size < entries.add(entry?.call).size;
  }

  private add(expr: Expr | undefined, entry: Entry | undefined): void {
    if (expr && this.isNew(expr, entry)) this.pending.push([expr, entry]);
  }

  private step(expr: Expr, entry: Entry | undefined): void {
    const { parent, holder } = expr;
    if (holder?.values.includes(expr)) this.reach(holder, entry);
    if (!parent) return;
    const isTarget = parent.target === expr;
    if (parent.kind === 'call') {
      if (isTarget) this.calls.add(parent);
      else this.pass(expr, parent, entry);
    } else if (parent.kind === 'member') {
      if (this.rules.reads.test(parent.name)) this.add(callOf(parent), entry);
    } else if (parent.kind === 'assign') {
      if (!isTarget) this.store(parent.target, entry);
    } else if (parent.kind === 'index' ? isTarget : carriers.has(parent.kind) || /^(or|and|\+)$/.test(parent.name))
      this.add(parent, entry);
  }

  /** The value is put into a variable, a parameter or a field, or is a function's result. */
  private reach(holder: Decl | undefined, entry: Entry | undefined): void {
    if (!holder || !this.isNew(holder, entry)) return;
    const { graph, calls, program } = this.codebase;
    const symbol = program.symbolOf(holder);
    if (isCallable(holder.kind)) {
      if (entry?.callee === holder) this.add(entry.call, entry.outer);
      else if (symbol >= 0) for (const site of this.sitesOf(calls.callersOf(symbol))) this.add(callOf(site), undefined);
    } else if (symbol >= 0) {
      const uses = [...graph.edgesTo(symbol), ...(holder.kind === 'field' ? graph.unprovedSites(holder.name) : [])];
      for (const site of this.sitesOf(uses)) this.add(site, undefined);
    } else if (holder.parent?.kind === 'object') this.add(holder.parent.expr, entry);
    else for (const site of this.indexOf(holder.file).get(holder) ?? []) this.add(site, entry);
  }

  private pass(argument: Expr, call: Expr, entry: Entry | undefined): void {
    const { target } = call;
    if (!target) return;
    if (this.rules.stores.test(target.name)) this.store(target.target, entry);
    if (this.rules.passes.test(target.name) || (target.target && this.rules.reads.test(target.name))) this.add(call, entry);
    for (const callee of this.functionsOf(target)) {
      const parameters = givenParameters(callee);
      const parameter =
        argument.kind === 'keyword'
          ? parameters.find(({ name }) => name === argument.name)
          : (parameters.at(call.args.indexOf(argument)) ?? parameters.find((one) => has(one, Flag.Rest)));
      this.reach(parameter, { callee, call, outer: entry });
    }
  }

  /** The value is put into a place such as `hooks`, `self.hooks[event]` or `self.hooks.setdefault(event, [])`. */
  private store(place: Expr | undefined, entry: Entry | undefined): void {
    while (place?.kind === 'index' || (place?.kind === 'call' && this.rules.reads.test(place.target?.name ?? '')))
      place = place.kind === 'index' ? place.target : place.target?.target;
    if (place?.decl) {
      this.reach(place.decl, entry);
      // A local may be another name for a collection that lives on.
      const [origin] = place.decl.kind === 'variable' && place.use !== 'write' ? place.decl.values : [];
      if (origin && this.isNew(place, entry)) this.store(origin, entry);
    } else if (place?.kind === 'name' || place?.kind === 'member') {
      const { graph, program } = this.codebase;
      const { name } = place;
      for (const { to } of this.edgesOf(place)) {
        const holders = to >= 0 ? [to] : graph.named(name).filter((one) => graph.kindOf(one) === 'field');
        for (const holder of holders.slice(0, maxNamesakes))
          if (!isCallable(graph.kindOf(holder))) this.reach(program.declOf(holder), undefined);
        if (to < 0) for (const site of this.sitesOf(graph.unprovedSites(name))) this.add(site, undefined);
      }
    }
  }

  /** The functions that calling an expression may run. For a call, those that its callee makes and returns. */
  private functionsOf(expr: Expr, depth = 0): Decl[] {
    const { graph, calls, program } = this.codebase;
    if (expr.kind === 'call') {
      const makers = expr.target && expr.target.kind !== 'call' ? this.functionsOf(expr.target) : [];
      const results = makers.flatMap(({ values }) => values);
      // A maker may leave the work to another, as a shortcut for a decorator does.
      const delegates = depth < maxDelegates ? results.filter(({ kind }) => kind === 'call') : [];
      return [
        ...results.flatMap(({ decl }) => (decl && isCallable(decl.kind) ? decl : [])),
        ...delegates.flatMap((one) => this.functionsOf(one, depth + 1)),
      ];
    }
    const symbols = this.edgesOf(expr).flatMap((edge) => {
      if (edge.to >= 0) return [edge.to, ...(edge.direct ? [] : calls.dispatch.implementationsOf(edge.to))];
      const namesakes = edge.external === undefined ? graph.named(edge.name) : [];
      return namesakes.length > maxNamesakes ? [] : namesakes;
    });
    return symbols
      .flatMap((symbol) => calls.dispatch.sameCallee(symbol))
      .flatMap((symbol) => (isCallable(graph.kindOf(symbol)) && program.declOf(symbol)) || []);
  }

  private edgesOf({ owner, at, name }: Expr): Edge[] {
    const { graph } = this.codebase;
    const file = graph.file(owner.file.path);
    return file ? graph.edgesAt(file, at).filter((edge) => edge.name === name) : [];
  }

  private sitesOf(edges: Edge[]): Expr[] {
    return edges.slice(0, maxSteps).flatMap(({ file, at, writes }) => {
      const facts = writes ? undefined : this.codebase.program.factsOf(file);
      return (facts && this.indexOf(facts).get(at)) ?? [];
    });
  }

  /** A file's names and members: locals by their declarations, and all others by their offsets. */
  private indexOf(facts: FileFacts): Map<Decl | number, Expr[]> {
    return cached(this.indexes, facts, () =>
      groupBy(
        facts.exprs.filter(({ kind, use }) => (kind === 'name' || kind === 'member') && use !== 'write'),
        ({ decl, at }) => (decl?.kind === 'parameter' || decl?.kind === 'variable' ? decl : at),
      ),
    );
  }
}

const givenParameters = (callee: Decl): Decl[] => parametersOf(callee).filter((one) => !has(one, Flag.Receiver));

/** The calls that may run a function or a class after it was stored or passed on, as a callback is. */
export function callsOfValue(codebase: Codebase, symbol: SymbolRef): Edge[] {
  const { graph, program } = codebase;
  const rules = languageNamed(graph.fileOf(symbol).language).valueFlow;
  const value = graph.kindOf(symbol) === 'constructor' ? graph.parentOf(symbol) : symbol;
  if (!rules || (!isCallable(graph.kindOf(value)) && graph.kindOf(value) !== 'class')) return [];
  return Array.from(new ValueFlow(codebase, rules).from(value).calls, (call): Edge => {
    const { name, line, at } = call.target?.name ? call.target : call;
    const file = graph.file(call.owner.file.path) as SourceFile;
    const from = program.symbolAround(call.owner);
    return { kind: 'calls', from, to: -1, name, file, line, at, confidence: 'possible', writes: false, direct: false };
  });
}
