// A Go type satisfies interfaces without naming them, so its methods may be called by packs that never import it.
import type { SymbolRef } from '../../graph/model';
import type { Directory, ListedPack } from '../../packs/directory';
import { interfaceKey, methodBits } from '../../packs/index-keys';
import { linkImportsOf } from './link-dependencies';
import { providedBy } from './link-users';
import type { Loader } from './loader';

/** Each pack that depends on these modules, with the packs on a shortest way from it down to them. */
function waysTo(directory: Directory, modules: readonly string[]): Map<ListedPack, ListedPack[]> {
  const ways = new Map(Array.from(directory.buildersOf(modules), (pack) => [pack, [pack]]));
  for (const [{ provides }, way] of ways)
    for (const user of directory.buildersOf(provides)) if (!ways.has(user)) ways.set(user, [user, ...way]);
  return ways;
}

const linesOf = (packs: readonly ListedPack[]): number => packs.reduce((sum, { lines }) => sum + lines, 0);

/** The names of a type's methods, own and embedded, once the embedded types are linked. */
async function methodNamesOf(loader: Loader, typeId: string): Promise<string[]> {
  const { graph, calls, program } = loader.engine;
  const [ids, names] = [new Set([typeId]), [] as string[]];
  for (const id of ids) {
    const known = graph.byId(id);
    if (known !== undefined && program.declOf(known)?.bases.length)
      await linkImportsOf(loader, [graph.fileOf(known).key]);
    const type = graph.byId(id);
    if (type === undefined) continue;
    names.push(...calls.dispatch.membersOf(type).map((member) => graph.nameOf(member)));
    for (const { kind, to } of graph.edgesFrom(type)) if (kind === 'extends' && to >= 0) ids.add(graph.idOf(to));
  }
  return names;
}

/**
 * Loads the packs with an interface that these methods may satisfy. Dispatch pairs two packages only if some program has
 * both, so the smallest set of packs that shows one is loaded too.
 */
export async function loadInterfacesOf(loader: Loader, ids: readonly string[]): Promise<void> {
  const { engine, directory } = loader;
  const { graph, calls } = engine;
  const isGoMethod = (symbol: SymbolRef): boolean =>
    graph.kindOf(symbol) === 'method' && graph.fileOf(symbol).language === 'go' && calls.dispatch.ownerOf(symbol) >= 0;
  const methods = ids
    .flatMap((id) => graph.byId(id) ?? [])
    .filter(isGoMethod)
    .map((one) => ({
      name: graph.nameOf(one),
      repo: graph.fileOf(one).repo,
      type: graph.idOf(calls.dispatch.ownerOf(one)),
    }));
  for (const { name, repo, type } of methods) {
    const declaring = [...(await loader.having(interfaceKey(name)))].filter(([pack]) => pack.repo !== repo);
    if (declaring.length === 0) continue;
    const bits = methodBits(await methodNamesOf(loader, type));
    const [own, toOwn] = [
      directory.packs.get(repo) ?? directory.replaced.get(repo),
      waysTo(directory, providedBy(loader, repo)),
    ];
    if (own) toOwn.set(own, []);
    const wanted = declaring.flatMap(([pack, required]) => {
      if ((required & bits) !== required) return [];
      const programs = [...waysTo(directory, pack.provides).set(pack, [])].flatMap(([user, way]) => {
        const other = toOwn.get(user);
        return other ? [[pack, ...way, ...other]] : [];
      });
      return programs.sort((a, b) => linesOf(a) - linesOf(b)).at(0) ?? [];
    });
    await loader.load(wanted);
  }
}
