/** Finds the types whose methods code outside the workspace may call, and keeps those methods. */
import { isClassLike, lastName, type Decl, type Expr } from '../facts/facts';
import type { SourceFile, SymbolRef } from '../graph/model';
import type { Type } from '../languages/kit/types';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { inSlices } from '../workspace/slices';
import { conventionsOf, inertBase } from './conventions';
import type { Candidate, Source } from './declarations';
import type { Reach } from './reach';

const comparison = /^([!=]==?|!|not|is|is not|instanceof)$/;
const mixin = /^\s*(include|extend|prepend)\s+[A-Z]|^\s+use\s+[\w\\]+\s*[,;{]/m;

/** A base's methods and its subclasses' may call each other, so one outside base opens the whole hierarchy. */
export function linkHierarchies({ graph, program }: Codebase, reach: Reach, { facts, file, text }: Source): void {
  for (const decl of facts.decls) {
    const symbol = isClassLike(decl.kind) ? program.symbolOf(decl) : -1;
    if (symbol < 0) continue;
    let isOpen = decl.bases.length === 0 && mixin.test(text.slice(decl.bodyStart, decl.end));
    for (const base of decl.bases) {
      const named = base.kind === 'apply' && base.target ? base.target : base;
      const target = graph.edgesAt(file, named.at).find(({ to }) => to >= 0 && isClassLike(graph.kindOf(to)))?.to;
      if (target === undefined) isOpen ||= !inertBase.test(lastName(base)) || file.language !== 'python';
      else {
        reach.link(reach.methods(symbol), reach.methods(target));
        reach.link(reach.methods(target), reach.methods(symbol));
      }
    }
    if (isOpen) reach.keep(reach.methods(symbol), 'framework');
  }
}

/** Where a method needs no base type to be called by a library, its type must be seen to stay in the workspace. */
export async function keepHandedOver(codebase: Codebase, reach: Reach, candidates: Iterable<Candidate>): Promise<void> {
  const { graph } = codebase;
  const methods = [...candidates].filter(
    ({ symbol, owner, isPrivate }) => owner >= 0 && !isPrivate && conventionsOf(graph.fileOf(symbol))?.duckTyped,
  );
  const files = new Set<SourceFile>();
  for (const [owner, own] of groupBy(methods, (method) => method.owner)) {
    const uncalled = own.filter(({ symbol }) => graph.edgesTo(symbol).length === 0).length;
    // A type whose methods the workspace mostly does not call was written for some other caller.
    if (uncalled * 2 > own.length) reach.keep(reach.methods(owner), 'framework');
    else if (uncalled > 0) {
      files.add(graph.fileOf(owner));
      for (const { file, from } of graph.edgesTo(owner)) {
        files.add(file);
        // A function or a field that names the type may give a value of it.
        if (graph.kindOf(from) !== 'module') for (const use of graph.edgesTo(from)) files.add(use.file);
      }
    }
  }
  await inSlices([...files], (file) => {
    for (const type of handedOverIn(codebase, file)) reach.keep(reach.methods(type), 'framework');
  });
}

/** The types that have a value here which goes somewhere that its type does not follow. */
function handedOverIn({ program }: Codebase, file: SourceFile): SymbolRef[] {
  const facts = program.factsOf(file);
  if (!facts) return [];
  const ev = program.evaluator(facts);
  const declsOf = (type: Type): Decl[] => {
    if (type.is === 'union') return type.of.flatMap(declsOf);
    if (type.is === 'variable') return [type.decl];
    return type.is === 'instance' || type.is === 'static' ? [type.decl] : [];
  };
  const written = new Map(facts.exprs.filter(({ use }) => use === 'write').map((expr) => [expr.at, expr]));
  const stays = (expr: Expr, decl: Decl): boolean => {
    const { parent, holder } = expr;
    const keepsType = (type: Type): boolean => declsOf(type).includes(decl);
    if (holder) {
      // Whatever receives a lambda, an object literal or a default export may use what is in it.
      if (!holder.name || holder.name === 'default' || holder.parent?.kind === 'object') return false;
      if (holder.type && !keepsType(ev.typeNamedBy(holder.type))) return false;
    }
    // Facts do not say where a value goes that is sent, thrown or yielded.
    if (!parent) return holder !== undefined || expr.use === 'write' || expr.kind === 'assign';
    const field = expr.kind === 'keyword' ? written.get(expr.at) : undefined;
    if (field) return keepsType(ev.typeOf(field));
    if (parent.kind === 'assign') return parent.target === expr || keepsType(ev.typeOf(parent.target ?? expr));
    if (parent.target === expr && /^(member|new|call|apply|index|element|part|guard)$/.test(parent.kind)) return true;
    if (parent.kind === 'operator' && comparison.test(parent.name)) return true;
    return keepsType(parent.kind === 'call' || parent.kind === 'new' ? ev.expectedType(expr) : ev.typeOf(parent));
  };
  return facts.exprs
    .filter(({ use, kind }) => !/^(type|import|extends|implements)$/.test(use) && kind !== 'string')
    .flatMap((expr) => declsOf(ev.typeOf(expr)).filter((decl) => program.symbolOf(decl) >= 0 && !stays(expr, decl)))
    .map((decl) => program.symbolOf(decl));
}
