/** Finds the types whose methods code outside the workspace may call, and keeps those methods. */
import { isClassLike, lastName, type Expr } from '../facts/facts';
import type { SourceFile, SymbolRef } from '../graph/model';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { inSlices } from '../workspace/slices';
import { conventionsOf, inertBase } from './conventions';
import type { Candidate, Source } from './declarations';
import type { Reach } from './reach';

/** How deep in lists and objects an argument is searched for a value that it hands over. */
const maxDepth = 3;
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
        // A function that names the type may return it.
        if (graph.kindOf(from) === 'function') for (const call of graph.edgesTo(from)) files.add(call.file);
      }
    }
  }
  await inSlices([...files], (file) => {
    for (const type of handedOverIn(codebase, file)) reach.keep(reach.methods(type), 'framework');
  });
}

function handedOverIn({ graph, program }: Codebase, file: SourceFile): SymbolRef[] {
  const facts = program.factsOf(file);
  if (!facts) return [];
  const ev = program.evaluator(facts);
  const types: SymbolRef[] = [];
  const visit = (expr: Expr | undefined, depth: number): void => {
    if (!expr || depth > maxDepth) return;
    if (expr.kind === 'keyword' || expr.kind === 'spread') return visit(expr.target, depth);
    const isObject = expr.kind === 'decl' && expr.decl?.kind === 'object';
    const parts = isObject ? expr.decl?.children.flatMap(({ values }) => values) : expr.args;
    if (expr.kind !== 'call') for (const part of parts ?? []) visit(part, depth + 1);
    const type = ev.typeOf(expr);
    if (type.is === 'instance' || type.is === 'static') types.push(program.symbolOf(type.decl));
  };
  for (const { kind, target, args } of facts.exprs) {
    if ((kind !== 'call' && kind !== 'new') || !target || args.length === 0) continue;
    if (graph.edgesAt(file, target.at).some(({ to }) => to >= 0)) continue;
    for (const argument of args) visit(argument, 0);
  }
  return types.filter((type) => type >= 0);
}
