import { Flag, isCallable } from '../../facts/facts';
import type { SymbolInfo, SymbolRef } from '../../graph/model';
import { isImplied } from '../../graph/tables';
import { signatureOf, sourceOf, summaryOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';

/** A symbol's whole source with line numbers, from the comment above it unless `doc` is false. */
export function numberedSource(codebase: Codebase, symbol: SymbolRef, { doc = true } = {}): string[] {
  const { file, kind, docStart, startLine, endLine } = codebase.graph.info(symbol);
  const source = sourceOf(codebase, file.key);
  if (kind === 'module') return source.numbered(1, source.lineCount);
  return source.numbered(doc ? Math.min(source.lineAt(docStart), startLine) : startLine, endLine);
}

/**
 * A symbol or a file's module with its bodies left out: for it and each member, the lines it spans and its signature.
 * With `doc`, the first sentence of each comment follows. Without `fields`, those are left out.
 */
export function compressedSource(codebase: Codebase, symbol: SymbolRef, { doc = false, fields = true } = {}): string[] {
  const { graph } = codebase;
  const depths = new Map([[symbol, 0]]);
  const lines: string[] = [];
  const describe = ({ ref, startLine, endLine }: SymbolInfo, depth: number): string => {
    const summary = doc ? summaryOf(codebase, ref) : '';
    const span = endLine > startLine ? `${startLine}-${endLine}` : startLine;
    return `${span}\t${'  '.repeat(depth)}${signatureOf(codebase, ref)}${summary && ` // ${summary}`}`;
  };
  for (const member of graph.fileOf(symbol).symbols) {
    const parent = graph.parentOf(member);
    const depth = member === symbol ? 0 : depths.get(parent);
    if (depth === undefined) continue;
    const isLocal = member !== symbol && (graph.hasFlag(member, Flag.Local) || isCallable(graph.kindOf(parent)));
    if (isLocal && !graph.hasFlag(member, Flag.Handler)) continue;
    if (!fields && member !== symbol && graph.kindOf(member) === 'field') continue;
    if (member !== symbol && isImplied(graph, member)) continue;
    const listed = graph.isListed(member);
    if (listed) lines.push(describe(graph.info(member), depth));
    depths.set(member, depth + (listed ? 1 : 0));
  }
  return lines;
}
