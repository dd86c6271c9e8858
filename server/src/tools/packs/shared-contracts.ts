// Finds the packs that a contract's sides have in common, where neither side can see the contract by itself.
import { serviceFinder } from '../../contracts/grpc-names';
import { wordTest } from '../../facts/word-filter';
import type { SourceFile } from '../../graph/model';
import type { ListedPack } from '../../packs/directory';
import { Mark, serviceKey, serviceOfId, unitKey, wordsOf } from '../../packs/index-keys';
import { modulesProvidedBy } from '../../packs/modules';
import { checkoutsOf } from '../../workspace/repositories';
import { contractIndexOf, contractsOf } from '../contracts/service';
import type { Loader } from './loader';

/** By a file's edges, which are replaced when it changes. */
const namedServices = new WeakMap<Int32Array, string[]>();

/** The packs that serve nothing themselves and deploy these repositories, and so give their addresses and variables. */
export async function deploymentsOf(loader: Loader, repos: readonly string[]): Promise<ListedPack[]> {
  const deploying = async (name?: string): Promise<ListedPack[]> =>
    [...(await loader.having(unitKey(name))).keys()].filter(({ contractFiles }) => contractFiles === 0);
  if (repos.length === 0 || (await deploying()).length === 0) return [];
  return [...new Set((await Promise.all(repos.map(deploying))).flat())];
}

/** The packs with the protos of the services that these repositories name and do not declare. */
export async function protosFor(loader: Loader, repos: readonly string[]): Promise<ListedPack[]> {
  const { engine, signal } = loader;
  const found = new Set<ListedPack>();
  for (const repo of repos) {
    const pack = engine.mounts.all.get(repo)?.pack;
    const names = pack
      ? [...pack.files.values()].flatMap(({ source }) => source?.services ?? [])
      : await undeclaredServicesIn(loader, repo);
    for (const name of new Set(names)) {
      signal?.throwIfAborted();
      const declaring = [...(await loader.having(serviceKey(name), Mark.Provided)).keys()];
      if (!declaring.some((one) => one.repo === repo)) for (const one of declaring) found.add(one);
    }
  }
  return [...found];
}

async function undeclaredServicesIn({ engine, signal }: Loader, repo: string): Promise<string[]> {
  const { contracts } = await contractsOf(engine, signal);
  const specs = contracts.filter(({ origin, site }) => origin === 'spec' && site.repo === repo);
  const declared = new Set(specs.map(({ id }) => serviceOfId(id)));
  const [servicesIn, { scans }] = [serviceFinder(engine), contractIndexOf(engine)];
  const namesIn = (file: SourceFile): string[] => {
    const names = namedServices.get(file.edges) ?? servicesIn(file, scans.of(file.key)?.readsProtos);
    namedServices.set(file.edges, names);
    return names;
  };
  const files = engine.graph.files().filter((file) => file.repo === repo && file.edges.length > 0);
  return files.flatMap(namesIn).filter((name) => !declared.has(name));
}

/** The packs with contracts that use a constant whose value is this contract's name, from these packs or a checkout. */
export async function usersOfConstants(
  loader: Loader,
  id: string,
  packs: readonly ListedPack[],
): Promise<ListedPack[]> {
  const { engine, directory } = loader;
  const value = id.slice(id.lastIndexOf('::') + 2);
  const usersOf = (provides: string[]): ListedPack[] =>
    [...directory.dependantsOf(provides)].filter(({ contractFiles }) => contractFiles > 0);
  const holders = [
    ...packs,
    ...checkoutsOf(engine.repositories).map(({ name }) => ({ repo: name, provides: modulesProvidedBy(engine, name) })),
  ];
  const users = new Map(holders.map(({ repo, provides }) => [repo, usersOf(provides)]));
  await loader.load(packs.filter(({ repo }) => users.get(repo)?.length));
  const tests = wordsOf(value).map(wordTest);
  const constants = engine.graph
    .files()
    .filter(({ repo, words }) => users.get(repo)?.length && words.length > 0 && tests.every((holds) => holds(words)))
    .flatMap((file) =>
      (engine.program.factsOf(file)?.decls ?? [])
        .filter(({ values }) => values.some((one) => (one.target ?? one).name === value))
        .map(({ name }) => ({ name, repo: file.repo })),
    );
  const found: ListedPack[] = [];
  for (const { name, repo } of constants) {
    const naming = await loader.having(name, Mark.Open);
    found.push(...(users.get(repo) ?? []).filter((pack) => naming.has(pack)));
  }
  return found;
}
