import { isInDatabase } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { Edge, SymbolRef } from '../graph/model';
import { canName, familyOfDialect } from '../languages';

const siteKey = ({ file, at }: Edge): string => `${file.slot}:${at}`;

/**
 * The sites with a symbol's name that were neither proved nor ruled out. A site whose receiver is only partly known has
 * an unproved row beside its inferred one, so those among `proved` are left out.
 */
export function possibleSites(graph: Graph, symbol: SymbolRef, proved: Edge[]): Edge[] {
  // Code cannot name a table or a column, even one that its own strings declare.
  if (isInDatabase(graph.kindOf(symbol))) return [];
  const known = new Set(proved.map(siteKey));
  const named = graph.kindOf(symbol) === 'constructor' ? [symbol, graph.parentOf(symbol)] : [symbol];
  const family = familyOfDialect(graph.fileOf(symbol).language);
  // A key such as `{ total: 1 }` cannot mean a top-level function or type.
  const isAssignable =
    graph.qualifiedName(symbol) !== graph.nameOf(symbol) || /^(variable|constant)$/.test(graph.kindOf(symbol));
  // An unproved call is `direct` if it has no receiver, in a language where a member needs one.
  const isMember = /^(method|field)$/.test(graph.kindOf(symbol));
  return [...new Set(named.map((part) => graph.nameOf(part)))]
    .flatMap((name) => graph.possibleUses(name))
    .filter((edge) => edge.kind !== 'belongs' && !known.has(siteKey(edge)))
    .filter((edge) => canName(edge.file.language, family) && !(edge.direct && isMember))
    .filter((edge) => isAssignable || !edge.writes)
    .map((edge) => ({ ...edge, confidence: 'possible' }));
}
