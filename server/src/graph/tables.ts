import { Flag, isCallable, isInDatabase } from '../facts/facts';
import type { Graph } from './graph';
import type { Edge, SymbolRef } from './model';

// An edge to a table or a column that sits at a declaration's name is a tie: from a model to its table, from a field
// to its column, or from a later declaration of either to the first.

/** The symbols that an edge ties to its target. A method whose name is a query is not tied to anything. */
export function tiedBy(graph: Graph, { file, at, to }: Edge): SymbolRef[] {
  const isColumn = graph.kindOf(to) === 'column';
  return graph.declaredAt(file, at).filter((symbol) => {
    const kind = graph.kindOf(symbol);
    if (symbol === to || !graph.isListed(symbol) || isCallable(kind)) return false;
    if (!isInDatabase(kind)) return isColumn === (kind === 'field');
    const isNamesake = graph.nameOf(symbol).toLowerCase() === graph.nameOf(to).toLowerCase();
    return kind === graph.kindOf(to) && (isNamesake || graph.hasFlag(symbol, Flag.Prototype));
  });
}

/** The table of a model, the column of a field, or the first declaration of a table or a column. */
export function storageOf(graph: Graph, symbol: SymbolRef): SymbolRef | undefined {
  const { file, at } = graph.info(symbol);
  const isTie = (edge: Edge): boolean =>
    edge.to >= 0 && isInDatabase(graph.kindOf(edge.to)) && tiedBy(graph, edge).includes(symbol);
  return graph.edgesAt(file, at).find(isTie)?.to;
}

export const firstDeclarationOf = (graph: Graph, symbol: SymbolRef): SymbolRef =>
  (isInDatabase(graph.kindOf(symbol)) ? storageOf(graph, symbol) : undefined) ?? symbol;

/** A table or a column that a model implies has no text of its own. */
export const isImplied = (graph: Graph, symbol: SymbolRef): boolean =>
  isInDatabase(graph.kindOf(symbol)) && graph.hasFlag(symbol, Flag.Prototype);

/** The columns of a name that a table has, also those that were declared under another of its names. */
export function columnsNamed(graph: Graph, table: string, column: string): SymbolRef[] {
  const namedAt = (symbol: SymbolRef): SymbolRef[] => {
    const { file, at } = graph.info(symbol);
    return graph.edgesAt(file, at).flatMap(({ to }) => (to >= 0 && graph.kindOf(to) === 'table' ? to : []));
  };
  const tables = new Set(graph.named(table).filter((symbol) => graph.kindOf(symbol) === 'table'));
  for (const one of tables) for (const earlier of namedAt(one)) tables.add(earlier);
  return graph.named(column).filter((symbol) => {
    const holder = graph.parentOf(symbol);
    return graph.kindOf(symbol) === 'column' && [holder, ...namedAt(holder)].some((one) => tables.has(one));
  });
}

const isQuery = (graph: Graph, edge: Edge): boolean =>
  edge.to >= 0 &&
  edge.framework !== undefined &&
  graph.kindOf(edge.to) === 'table' &&
  // Nothing calls the statements of a file of SQL.
  !(edge.file.language === 'sql' && graph.kindOf(edge.from) === 'module') &&
  graph.declaredAt(edge.file, edge.at).every((symbol) => isCallable(graph.kindOf(symbol)));

/** A constant that holds SQL is run by the code that names it. */
const holdsQuery = (graph: Graph, symbol: SymbolRef): boolean =>
  /^(constant|variable|field)$/.test(graph.kindOf(symbol)) &&
  graph.edgesFrom(symbol).some((edge) => isQuery(graph, edge));

export const asQuery = (edge: Edge): Edge => ({ ...edge, queries: true });

/** The hops from a symbol towards the tables that it reads or writes. */
export function queriesOutOf(graph: Graph, symbol: SymbolRef): Edge[] {
  return graph
    .edgesFrom(symbol)
    .filter(
      (edge) => edge.kind === 'references' && edge.to >= 0 && (isQuery(graph, edge) || holdsQuery(graph, edge.to)),
    )
    .map(asQuery);
}

export function queriesInto(graph: Graph, symbol: SymbolRef): Edge[] {
  if (graph.kindOf(symbol) === 'table')
    return graph
      .edgesTo(symbol)
      .filter((edge) => isQuery(graph, edge))
      .map(asQuery);
  return holdsQuery(graph, symbol)
    ? graph
        .edgesTo(symbol)
        .filter(({ kind }) => kind === 'references')
        .map(asQuery)
    : [];
}
