// What one step of zooming shows: the services, packages, folders, files or symbols of a scope.
import type { Services } from '../contracts/services';
import { isInDatabase } from '../facts/facts';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { baseNameOf, folderOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import type { Part } from '../protocol/messages-architecture';
import type { Spot } from '../protocol/messages-explorer';

/** A folder with this share of a scope's files, such as `src`, divides nothing, so its content is shown instead. */
const nearlyAll = 0.9;

/** A part with what it holds: whole files, or one symbol with those inside it. */
export interface Holder {
  part: Part;
  files: SourceFile[];
  symbol?: SymbolRef;
}

export function spotOfSymbol(graph: Graph, symbol: SymbolRef): Spot {
  const { file, line, at } = graph.info(symbol);
  return { repo: file.repo, path: file.path, line, at };
}

/** The outermost listed symbols inside one. Namespaces are looked through, and tables are parts of every level. */
function membersOf(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  return graph.childrenOf(symbol).flatMap((child) => {
    if (isInDatabase(graph.kindOf(child))) return [];
    return graph.isListed(child) && graph.kindOf(child) !== 'namespace' ? child : membersOf(graph, child);
  });
}

function symbolHolders(graph: Graph, scope: SymbolRef): Holder[] {
  const isFile = graph.parentOf(scope) < 0;
  const holderOf = (symbol: SymbolRef): Holder => {
    // A Go or Rust method stands beside its type, so it needs that type's name.
    const isApart = isFile && graph.kindOf(graph.parentOf(symbol)) === 'extension';
    const name = isApart ? graph.qualifiedName(symbol) : graph.nameOf(symbol);
    const [id, kind, size] = [graph.idOf(symbol), graph.kindOf(symbol), membersOf(graph, symbol).length];
    return { part: { id, name, kind, size, spot: spotOfSymbol(graph, symbol) }, files: [], symbol };
  };
  return membersOf(graph, scope).map(holderOf);
}

/** The outermost service or package below `folder` that holds a file. */
function unitOf(services: Services, folder: string, key: string): string | undefined {
  let unit: string | undefined;
  for (let home = services.homeOf(key); home.length > folder.length; home = services.homeOf(home)) unit = home;
  return unit;
}

/** Says of a subfolder whether its content is shown in its place. */
type IsOpen = (folder: string, held: SourceFile[]) => boolean;

/** By the key of a subfolder or a file. */
function byNextStep(folder: string, files: SourceFile[], isOpen: IsOpen): [string, SourceFile[]][] {
  const groups = groupBy(files, ({ key }) => {
    const end = key.indexOf('/', folder.length + 1);
    return end < 0 ? key : key.slice(0, end);
  });
  return [...groups].flatMap(([key, held]) =>
    key !== held[0].key && isOpen(key, held) ? byNextStep(key, held, isOpen) : [[key, held]],
  );
}

function commonFolder(keys: string[]): string {
  let folder = folderOf(keys[0] ?? '');
  for (const key of keys) while (folder !== '' && !key.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}

function fileHolders(graph: Graph, services: Services, { part, files }: Holder): Holder[] {
  const units = groupBy(files, ({ key }) => unitOf(services, part.id, key) ?? '');
  const isOpen: IsOpen = (folder, held) =>
    held.length >= files.length * nearlyAll || [...units.keys()].some((unit) => unit.startsWith(`${folder}/`));
  const others = byNextStep(part.id, units.get('') ?? [], isOpen);
  units.delete('');
  const base = units.size > 0 ? part.id : commonFolder(others.map(([key]) => key));
  return [
    ...[...units].map(([id, held]): Holder => {
      const own = held.find(({ key }) => services.homeOf(key) === id);
      const name = (own && services.nameOf(own.key)) ?? baseNameOf(id);
      const kind = services.isDeployed(id) ? 'service' : 'package';
      return {
        part: { id, name: name === id ? id.slice(base.length + 1) : name, kind, size: held.length },
        files: held,
      };
    }),
    ...others.map(([id, held]): Holder => {
      const [name, [{ key, repo, path, symbols }]] = [id.slice(base.length + 1), held];
      if (id !== key) return { part: { id, name, kind: 'folder', size: held.length }, files: held };
      const size = membersOf(graph, symbols[0]).length;
      return { part: { id, name, kind: 'file', size, spot: { repo, path, line: 1 } }, files: held };
    }),
  ];
}

export function divide(graph: Graph, services: Services, holder: Holder): Holder[] {
  const symbol = holder.part.kind === 'file' ? holder.files[0].symbols[0] : holder.symbol;
  const inner = symbol === undefined ? fileHolders(graph, services, holder) : symbolHolders(graph, symbol);
  if (holder.part.remote) for (const { part } of inner) part.remote = true;
  return inner;
}
