// Links a walk of the graph a level at a time, so that it meets what it would if every pack were mounted.
import type { SymbolRef } from '../../graph/model';
import { callsInto, hopsOutOf, type Direction } from '../../graph/traversal';
import { repoOf } from '../../languages/kit/paths';
import { contractsOf } from '../contracts/service';
import { includeContracts, linkOtherEnds, sidesOf } from './link-contracts';
import { linkBasesOf, linkSitesIn } from './link-dependencies';
import { loadInterfacesOf } from './link-interfaces';
import { linkUsersOf } from './link-users';
import type { Loader } from './loader';

/** The symbols of one level whose ways into packs are followed. */
const maxLevelSymbols = 2000;

export const idsOf = ({ engine }: Loader, symbols: readonly SymbolRef[]): string[] => [
  ...new Set(symbols.flatMap((symbol) => (symbol < 0 ? [] : engine.graph.idOf(symbol)))),
];

function expand(loader: Loader, ids: readonly string[], next: (symbol: SymbolRef) => readonly SymbolRef[]): string[] {
  return idsOf(loader, ids.flatMap((id) => loader.engine.graph.byId(id) ?? []).flatMap(next));
}

async function linkContractsAt(loader: Loader, ids: readonly string[]): Promise<void> {
  const wanted = new Set(ids);
  // A checkout's code may send or listen through a wrapper in a pack.
  const { files } = loader.engine;
  const keys = new Set(ids.map((id) => id.split('#')[0]).filter((key) => !files.get(key)?.isPacked));
  if (keys.size > 0) {
    await contractsOf(loader.engine, loader.signal);
    await includeContracts(loader, [], ({ key }) => keys.has(key));
  }
  const sides = [];
  for (const repo of new Set(ids.map(repoOf))) sides.push(...(await sidesOf(loader, repo)));
  await linkOtherEnds(
    loader,
    sides.filter(({ symbols }) => symbols.some((id) => wanted.has(id))),
  );
}

/** Links all that uses these symbols: directly, through a method that they override, or across a contract. */
export async function linkInto(loader: Loader, ids: readonly string[], callsOnly = false): Promise<void> {
  const { dispatch } = loader.engine.calls;
  await linkBasesOf(loader, ids);
  await loadInterfacesOf(loader, ids);
  await linkUsersOf(
    loader,
    expand(loader, ids, (symbol) => [symbol, ...dispatch.overriddenBy(symbol)]),
    callsOnly,
  );
  await linkContractsAt(loader, ids);
}

export async function linkOutOf(loader: Loader, ids: readonly string[]): Promise<void> {
  const { dispatch } = loader.engine.calls;
  const parts = expand(loader, ids, (symbol) => dispatch.sameCallee(symbol));
  await linkSitesIn(loader, parts);
  await linkContractsAt(loader, parts);
}

/** `uses` walks up through every kind of use, as the impact of a change does. */
export async function linkWalk(
  loader: Loader,
  starts: readonly string[],
  direction: Direction | 'uses',
  depth: number,
): Promise<void> {
  const { engine } = loader;
  const next = (symbol: SymbolRef): SymbolRef[] =>
    direction === 'down'
      ? hopsOutOf(engine, symbol).map(({ to }) => to)
      : [...callsInto(engine, symbol), ...(direction === 'uses' ? engine.graph.edgesTo(symbol) : [])].flatMap((edge) =>
          edge.kind === 'imports' ? [] : edge.from,
        );
  const seen = new Set(starts);
  for (let level = 1, ids = starts; ids.length > 0; level++) {
    if (ids.length > maxLevelSymbols)
      loader.gaps.add(
        `Packs were followed from only ${maxLevelSymbols} of the ${ids.length} symbols at depth ${level - 1}.`,
      );
    const some = ids.slice(0, maxLevelSymbols);
    await (direction === 'down' ? linkOutOf(loader, some) : linkInto(loader, some, direction === 'up'));
    if (level >= depth) return;
    await contractsOf(engine, loader.signal);
    ids = expand(loader, ids, next).filter((id) => seen.size < seen.add(id).size);
  }
}
