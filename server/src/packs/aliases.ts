import { Flag, has, type Expr } from '../facts/facts';
import { isCall, type SourceFile, type SymbolRef } from '../graph/model';
import { familyOfDialect } from '../languages';
import { cached } from '../protocol/cached';
import type { Replica } from '../resolve/codebase';

function writtenName(expr: Expr): string {
  if (expr.kind === 'decl') return expr.decl?.name ?? '';
  const inner = expr.kind === 'assign' ? expr.args.at(0) : expr.kind === 'cast' && expr.target;
  return inner ? writtenName(inner) : expr.name;
}

/**
 * The names under which each repository offers a symbol: its own, and those that exports, imports and constants give
 * it. Whatever a whole module stands for is also `default`. Only repositories that pass `isOffered` are looked into.
 */
export function namesOffered(
  { graph, program }: Replica,
  symbol: SymbolRef,
  isOffered: (repo: string) => boolean,
): Map<string, Set<string>> {
  const own = graph.fileOf(symbol);
  const offered = new Map([[own.repo, new Set([graph.nameOf(symbol)])]]);
  const written = new Map([[own, new Set([graph.nameOf(symbol)])]]);
  const noteUsesOf = (target: SymbolRef): void => {
    for (const edge of graph.edgesTo(target)) {
      if (!isCall(edge) && (edge.file.repo === own.repo || isOffered(edge.file.repo)))
        cached(written, edge.file, () => new Set<string>()).add(edge.name);
    }
  };
  const noteAliasesIn = (file: SourceFile, names: Set<string>): void => {
    for (const decl of program.factsOf(file)?.decls ?? []) {
      if (has(decl, Flag.Local) || decl.name === '' || decl.name === '*' || decl.kind === 'parameter') continue;
      if (!decl.values.some((value) => value.kind !== 'string' && names.has(writtenName(value)))) continue;
      const name = /^[\p{L}_$]/u.test(decl.name) ? decl.name : 'default';
      names.add(decl.name);
      // An import's name is seen from outside only where modules have no list of exports.
      if (decl.kind === 'import' && familyOfDialect(file.language) === 'typescript') continue;
      cached(offered, file.repo, () => new Set<string>()).add(name);
      if (name === 'default') noteUsesOf(file.symbols[0]);
    }
  };
  noteUsesOf(symbol);
  for (const [file, names] of written) noteAliasesIn(file, names);
  return offered;
}
