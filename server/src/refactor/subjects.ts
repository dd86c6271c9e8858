/** What the graph alone says about whether a symbol can be refactored. */
import { Flag, isInDatabase } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { languageNamed } from '../languages';
import type { Codebase } from '../resolve/codebase';

const dialects = /^(?:typescript|tsx|javascript|python|go)$/;

export function obstacleTo(graph: Graph, symbol: SymbolRef): string | undefined {
  const { language } = graph.fileOf(symbol);
  if (!dialects.test(language)) return `${language} is not supported; TypeScript, JavaScript, Python and Go are`;
  if (graph.hasFlag(symbol, Flag.Handler)) return `${graph.nameOf(symbol)} is an inline handler, not a declaration`;
  const parent = graph.parentOf(symbol);
  return parent >= 0 && graph.parentOf(parent) < 0
    ? undefined
    : `${graph.qualifiedName(symbol)} is not a top-level declaration`;
}

export function obstacleToRename(graph: Graph, symbol: SymbolRef): string | undefined {
  const [{ name }, kind] = [languageNamed(graph.fileOf(symbol).language), graph.kindOf(symbol)];
  if (isInDatabase(kind)) return `a ${kind} is renamed by a migration`;
  if (!/^(?:typescript|python|go|java|rust|c)$/.test(name))
    return `${name} is not supported; TypeScript, JavaScript, Python, Go, Java, Rust and C are`;
  if (!graph.isListed(symbol) || (kind === 'namespace' && name !== 'typescript'))
    return `${graph.nameOf(symbol)} is a file or a module, which Clew does not rename`;
  return graph.hasFlag(symbol, Flag.Handler)
    ? `${graph.nameOf(symbol)} is an inline handler, not a declaration`
    : undefined;
}

const isPacked = ({ graph, files }: Codebase, symbol: SymbolRef): boolean =>
  files.get(graph.fileOf(symbol).key)?.isPacked === true;

/** Whether the action is worth offering. Planning may still refuse. */
export const mayMove = (codebase: Codebase, symbol: SymbolRef): boolean =>
  !isPacked(codebase, symbol) && obstacleTo(codebase.graph, symbol) === undefined;
export const mayRename = (codebase: Codebase, symbol: SymbolRef): boolean =>
  !isPacked(codebase, symbol) && obstacleToRename(codebase.graph, symbol) === undefined;
export const mayInline = (codebase: Codebase, symbol: SymbolRef): boolean =>
  mayMove(codebase, symbol) && /^(?:function|constant|variable)$/.test(codebase.graph.kindOf(symbol));
