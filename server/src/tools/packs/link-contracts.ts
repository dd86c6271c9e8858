// Brings in the packs at the other ends of contracts.
import { ofType } from '../../contracts/detections';
import { hasContracts } from '../../contracts/included';
import { kindOfId, type ContractReport, type Role } from '../../contracts/model';
import type { SourceFile } from '../../graph/model';
import type { ListedPack } from '../../packs/directory';
import type { ListedContract } from '../../packs/format';
import { contractKeys, Mark, rootKey, serviceKey, serviceOfId, wordsOf } from '../../packs/index-keys';
import { externalModulesOf } from '../../packs/modules';
import type { Pack } from '../../packs/pack';
import { checkoutsOf, packOf } from '../../workspace/repositories';
import { filesAt } from '../../workspace/revision';
import { contractIndexOf, contractsIn, contractsOf } from '../contracts/service';
import type { Loader } from './loader';
import { deploymentsOf, protosFor, usersOfConstants } from './shared-contracts';

/** A name that more packs than this merely mention says nothing about who uses it. */
const maxMentioningPacks = 20;

export interface Side {
  repo: string;
  id: string;
  role: Role;
  /** The ids of the symbol around the site and of the handler. */
  symbols: string[];
}

/** What the checkouts serve and call, by a report of this graph or of its past. */
export function sidesIn(
  { repositories, graph }: Pick<Loader['engine'], 'repositories' | 'graph'>,
  { contracts, unserved = [] }: ContractReport,
  repos = checkoutsOf(repositories).map(({ name }) => name),
): Side[] {
  const local = new Set(repos);
  const doubtful = unserved.map(({ id, site }) => {
    const file = graph.file(site.key);
    return {
      id,
      site,
      role: 'consumer' as const,
      symbol: (file && graph.symbolAt(file, site.line)) ?? -1,
      handler: -1,
    };
  });
  return [...contracts.filter(({ external, origin }) => !external && origin !== 'test'), ...doubtful]
    .filter(({ site }) => local.has(site.repo))
    .map(({ id, role, site, symbol, handler }) => ({
      ...{ id, role, repo: site.repo },
      symbols: [symbol, handler].flatMap((one) => (one < 0 ? [] : graph.idOf(one))),
    }));
}

const listedContracts = new WeakMap<Pack, ListedContract[]>();

/** What a checkout or a mounted pack serves and calls. */
export async function sidesOf(loader: Loader, repo: string): Promise<Side[]> {
  const { engine, directory, signal } = loader;
  const [pack, listed] = [engine.mounts.all.get(repo)?.pack, directory.packs.get(repo)];
  const protos = await protosFor(loader, [repo]);
  if (protos.length > 0) await includeContracts(loader, listed ? [listed, ...protos] : protos);
  if (!pack || protos.length > 0) return sidesIn(engine, await contractsOf(engine, signal), [repo]);
  if (!listedContracts.has(pack)) listedContracts.set(pack, pack.json('contracts'));
  return (listedContracts.get(pack) ?? [])
    .filter(({ origin }) => origin !== 'test')
    .map(({ id, role, symbols }) => ({ repo, id, role, symbols: symbols.map((symbol) => `${repo}/${symbol}`) }));
}

/** The packs that may have a side of this contract in one of these roles. */
export async function packsWith(
  loader: Loader,
  { id, role }: Pick<Side, 'id' | 'role'>,
  marks: number,
): Promise<ListedPack[]> {
  const found: ListedPack[] = [];
  for (const key of contractKeys(id, role)) found.push(...(await loader.having(key, marks)).keys());
  // Most servers have a page at the root.
  if (contractKeys(id, role).includes(rootKey) && found.length > maxMentioningPacks) return [];
  if (kindOfId(id) === 'http') return found;
  const service = serviceOfId(id);
  if (service) return [...found, ...(await loader.having(serviceKey(service), Mark.Consumed)).keys()];
  // By itself, a repository cannot see a contract whose schema, wrapper or constant is in another one.
  const words = wordsOf(id.slice(id.indexOf('::')));
  const mentioning = await Promise.all(words.map((word) => loader.having(word, Mark.Written | Mark.Open)));
  const inAll = [...(mentioning.at(0)?.keys() ?? [])].filter((pack) => mentioning.every((packs) => packs.has(pack)));
  if (inAll.length > maxMentioningPacks) return found;
  return [...found, ...inAll, ...(await usersOfConstants(loader, id, inAll))];
}

/** Includes the contracts of every pack that may be at the other end of these. A variable's ends are in one system. */
export async function linkOtherEnds(loader: Loader, sides: readonly Side[]): Promise<void> {
  const distinct = new Map(sides.map((side) => [`${side.repo} ${side.role} ${side.id}`, side]));
  const packs: ListedPack[] = [];
  for (const side of distinct.values()) {
    if (kindOfId(side.id) === 'env') continue;
    // A specification and its server are both providers.
    const marks =
      side.role === 'consumer' ? Mark.Provided : Mark.Consumed | (kindOfId(side.id) === 'grpc' ? Mark.Provided : 0);
    const found = await packsWith(loader, side, marks);
    const own = loader.directory.packs.get(side.repo);
    packs.push(...found, ...(own && found.length > 0 ? [own] : []));
    if (!own && found.length > 0) packs.push(...(await deploymentsOf(loader, [side.repo])));
  }
  const serving = sides.filter(({ id, role }) => role === 'provider' && kindOfId(id) === 'http');
  packs.push(...(await givenAddressOf(loader, [...new Set(serving.map(({ repo }) => repo))])));
  await includeContracts(loader, packs);
}

/** The packs that a deployment gives the address of one of these repositories. Alone they cannot tell what they call. */
async function givenAddressOf(loader: Loader, repos: readonly string[]): Promise<ListedPack[]> {
  const { engine, directory, signal } = loader;
  const deployments = await deploymentsOf(loader, repos);
  if (deployments.length === 0) return [];
  await includeContracts(loader, deployments);
  await contractsOf(engine, signal);
  const settings = contractIndexOf(engine).topology?.specs.flatMap((spec) => spec.settings) ?? [];
  const callers = settings
    .filter(({ value }) => value.split(/[^\w-]+/).some((word) => repos.includes(word)))
    .flatMap(({ unit }) => directory.packs.get(unit ?? '') ?? []);
  return callers.length > 0 ? [...callers, ...repos.flatMap((repo) => directory.packs.get(repo) ?? [])] : [];
}

/**
 * Also includes the packs with contracts that they, or the asking files, import: shared clients, wrappers and
 * specifications.
 */
export async function includeContracts(
  loader: Loader,
  packs: readonly ListedPack[],
  isAsking: (file: SourceFile) => boolean = () => false,
): Promise<void> {
  const { engine, directory } = loader;
  const repos = new Set(packs.map(({ repo }) => repo));
  const deployments = await deploymentsOf(loader, [...repos]);
  await loader.load([...packs, ...deployments]);
  const shared = new Set<ListedPack>();
  const importing = engine.graph.files().filter((file) => {
    if (!repos.has(file.repo) && !isAsking(file)) return false;
    const hasOwn =
      engine.mounts.all.get(file.repo)?.pack.files.get(file.path)?.source?.hasContracts ??
      contractIndexOf(engine).scans.of(file.key)?.detections;
    // Only a file with contracts of its own may take a path or a topic from a pack without any.
    const imported = [...directory.providersOf(externalModulesOf(engine, file))].filter(
      (pack) => pack.repo !== file.repo && (hasOwn || pack.contractFiles > 0),
    );
    for (const pack of imported) shared.add(pack);
    return imported.length > 0;
  });
  await loader.load(shared);
  const included = [...packs, ...deployments, ...[...shared].filter((pack) => pack.contractFiles > 0)];
  const fresh = included.filter(({ repo }) => !hasContracts(engine, repo));
  if (fresh.length > 0)
    await engine.changeMounts(() => fresh.forEach(({ repo }) => engine.mounts.includeContracts(repo)));
  await loader.link(importing);
}

/** Links the other ends of all that the checkouts serve and call, and with a base also of what they did then. */
export async function linkLocalContracts(loader: Loader, base?: string): Promise<void> {
  const { engine, signal } = loader;
  const checkouts = checkoutsOf(engine.repositories).map(({ name }) => name);
  const shared = [...(await protosFor(loader, checkouts)), ...(await deploymentsOf(loader, checkouts))];
  await includeContracts(loader, shared, ({ repo }) => checkouts.includes(repo));
  const sides = sidesIn(engine, await contractsOf(engine, signal));
  const overlay = base === undefined ? undefined : (await filesAt(engine, base, signal)).overlay;
  if (overlay && overlay.size > 0) {
    const before = await engine.withOverlay(
      overlay,
      async (past) => sidesIn(past, (await contractsIn(engine, past, signal)).report),
      signal,
    );
    sides.push(...before);
  }
  await includeContracts(loader, addressedByName(loader));
  await linkOtherEnds(loader, sides);
}

/** The packs whose names are the hosts of the checkouts' requests. One that lacks the route has no key for it. */
function addressedByName({ engine, directory }: Loader): ListedPack[] {
  const requests = ofType(
    contractIndexOf(engine).scans.all.flatMap(({ detections = [] }) => detections),
    'request',
  );
  return requests
    .filter(({ site }) => !packOf(engine.repositories, site.repo))
    .flatMap(({ url }) => directory.packs.get(/^\w+:\/\/([\w-]+)/.exec(url)?.[1] ?? '') ?? []);
}
