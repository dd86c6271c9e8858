// Gives the graph every edge into some symbols from other repositories, with as few packs and files as that takes.
import { isClassLike } from '../../facts/facts';
import { wordTest } from '../../facts/word-filter';
import { EdgeColumn, edgeWidth, unprovedTarget } from '../../graph/edge-rows';
import type { Graph } from '../../graph/graph';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { canName, familyOfDialect } from '../../languages';
import { namesOffered } from '../../packs/aliases';
import type { ListedPack } from '../../packs/directory';
import { Mark, moduleBit, nameOfExternal } from '../../packs/index-keys';
import {
  moduleOfExternal,
  modulesProvidedBy,
  modulesUsedBy,
  placesEveryCall,
  externalModulesOf,
  needsNoImport,
  overlap,
} from '../../packs/modules';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import { packOf } from '../../workspace/repositories';
import type { Loader } from './loader';

/** A name as one repository offers it. */
export interface Offer {
  repo: string;
  family: string;
  name: string;
  /** Others may override or implement it, which they do by declaring the name. */
  isMethod: boolean;
  /** Only its calls are wanted, and not what overrides it. */
  callsOnly?: boolean;
  /** It is reached through a module and not through a value, whose type an unproved site might gain. */
  isTopLevel?: boolean;
}

export function providedBy({ engine, directory }: Loader, repo: string): string[] {
  const pack = directory.packs.get(repo);
  return pack?.provides ?? [...modulesProvidedBy(engine, repo), ...(directory.replaced.get(repo)?.provides ?? [])];
}

/** Symbols are given by their ids, since the graph may change whenever a pack is loaded. */
export async function linkUsersOf(loader: Loader, ids: readonly string[], callsOnly: boolean): Promise<void> {
  const { engine, directory } = loader;
  const { graph } = engine;
  const offers = new Map<string, Offer>();
  const isUsed = new Map<string, boolean>();
  const isOffered = (repo: string): boolean =>
    cached(isUsed, repo, () => directory.usersOf(providedBy(loader, repo)).size > 0);
  // A repository that passes a symbol on may give it a new name, which shows once that repository is linked.
  for (;;) {
    const fresh = ids
      .flatMap((id) => graph.byId(id) ?? [])
      .flatMap((symbol) => (graph.kindOf(symbol) === 'constructor' ? [symbol, graph.parentOf(symbol)] : symbol))
      .flatMap((symbol) => offersOf(loader, symbol, isOffered))
      .filter((offer) => offers.size < offers.set(`${offer.repo} ${offer.name} ${offer.isMethod}`, offer).size);
    if (fresh.length === 0) return;
    await linkUses(
      loader,
      fresh.map((offer) => ({ ...offer, callsOnly })),
    );
  }
}

function offersOf({ engine }: Loader, symbol: SymbolRef, isOffered: (repo: string) => boolean): Offer[] {
  const { graph } = engine;
  const [family, parent] = [familyOfDialect(graph.fileOf(symbol).language), graph.parentOf(symbol)];
  if (parent < 0) return [{ repo: graph.fileOf(symbol).repo, family, name: 'default', isMethod: false }];
  const isMethod =
    graph.kindOf(symbol) === 'method' && (isClassLike(graph.kindOf(parent)) || graph.kindOf(parent) === 'extension');
  const isTopLevel = graph.kindOf(parent) === 'module';
  return [...namesOffered(engine, symbol, isOffered)].flatMap(([repo, names]) =>
    Array.from(names, (name) => ({ repo, family, name, isMethod, isTopLevel })),
  );
}

/** The names need not be declared any longer, as after a change that removed them. */
export async function linkUses(loader: Loader, offers: readonly Offer[]): Promise<void> {
  for (const some of groupBy(offers, ({ repo, family }) => `${repo}\0${family}`).values())
    await linkUsesIn(loader, some);
}

async function linkUsesIn(loader: Loader, offers: readonly Offer[]): Promise<void> {
  const { engine, directory } = loader;
  const [{ repo, family }] = offers;
  const provided = providedBy(loader, repo);
  const [direct, dependants] = [directory.usersOf(provided), directory.dependantsOf(provided)];
  const ownName = directory.packs.get(repo)?.name ?? directory.replaced.get(repo)?.name;
  const isProvided = (module: string): boolean => provided.some((one) => overlap(one, module));
  /** The packs through which a module may lead to the repository, and its other versions. */
  const onTheWay = (modules: string[]): ListedPack[] =>
    [...directory.providersOf(modules)].filter((pack) => dependants.has(pack) || pack.name === ownName);
  const leads = new Map<string, boolean>();
  const leadsHere = (module: string): boolean =>
    cached(leads, module, () => isProvided(module) || onTheWay([module]).length > 0);
  const candidates = new Set<ListedPack>();
  for (const { name, isMethod, isTopLevel, callsOnly } of offers) {
    const declared = isMethod && !callsOnly ? Mark.Declared : 0;
    for (const [pack, marks] of await loader.having(name, Mark.Open | declared)) {
      const unplaced = callsOnly && !direct.has(pack) && placesEveryCall(pack.families[0]) ? 0 : Mark.Unplaced;
      const loose = unplaced | declared | (isTopLevel && !direct.has(pack) ? 0 : Mark.Unproved);
      const mayUse = needsNoImport(family)
        ? pack.families.includes(family)
        : (name === 'default' ? direct : dependants).has(pack) &&
          ((marks & loose) !== 0 || pack.uses.some((module, i) => marks & moduleBit(i) && leadsHere(module)));
      // The files that a SCIP index adds to a checkout need no package to use it.
      if (mayUse || pack.name === `${repo}.scip`) candidates.add(pack);
    }
  }
  await loader.load([...candidates].sort((a, b) => Number(direct.has(b)) - Number(direct.has(a))));

  const repos = new Set([repo, ...Array.from(candidates, (pack) => pack.repo)]);
  const sites = new OpenSites(engine.graph, new Set(offers.map(({ name }) => name)));
  const tests = offers.flatMap(({ name }) => (name === 'default' ? [] : wordTest(name)));
  const mayUse = (file: SourceFile): boolean => {
    if ((!repos.has(file.repo) && packOf(engine.repositories, file.repo)) || !canName(file.language, family))
      return false;
    const { externals, hasUnproved } = sites.in(file);
    const isPlaced = placesEveryCall(familyOfDialect(file.language));
    const mayLeadHere = (path: string): boolean => {
      const module = moduleOfExternal(path, file);
      return nameOfExternal(path) === 'default' ? isProvided(module) : !isPlaced || module === '' || leadsHere(module);
    };
    if (hasUnproved || externals.some(mayLeadHere)) return true;
    // Other uses leave no edge. A repository has those within it already.
    if (file.repo === repo || file.words.length === 0 || !tests.some((holds) => holds(file.words))) return false;
    return !isPlaced || !offers[0].callsOnly || [...externalModulesOf(engine, file)].some(leadsHere);
  };
  const keys = engine.graph.files().flatMap((file) => (mayUse(file) ? file.key : []));
  const files = (): SourceFile[] => keys.flatMap((key) => engine.graph.file(key) ?? []);
  const between = (file: SourceFile): ListedPack[] => {
    const { externals, hasUnproved } = sites.in(file);
    const modules = externals.map((path) => moduleOfExternal(path, file));
    const isPlaced = modules.length > 0 && !hasUnproved && placesEveryCall(familyOfDialect(file.language));
    return onTheWay([
      ...modules,
      ...(isPlaced ? [] : modulesUsedBy(engine, file)),
      ...((hasUnproved && directory.packs.get(file.repo)?.uses) || []),
    ]);
  };
  do await loader.load(files().flatMap(between));
  while (await loader.link(files()));
}

/** Finds the sites of some names that lead out of a file's repository, or nowhere yet. */
class OpenSites {
  private readonly isWanted = new Map<number, boolean>();

  constructor(
    private readonly graph: Graph,
    private readonly names: ReadonlySet<string>,
  ) {}

  in({ edges }: SourceFile): { externals: string[]; hasUnproved: boolean } {
    const { strings } = this.graph;
    const [externals, isNamed] = [new Set<string>(), (id: number) => this.names.has(strings.text(id))];
    let hasUnproved = false;
    for (let row = 0; row < edges.length; row += edgeWidth) {
      const [to, name] = [edges[row + EdgeColumn.To], edges[row + EdgeColumn.Name]];
      if (to >= 0) continue;
      if (to === unprovedTarget) hasUnproved ||= cached(this.isWanted, name, () => isNamed(name));
      else if (cached(this.isWanted, to, () => this.names.has(nameOfExternal(strings.text(-2 - to)))))
        externals.add(strings.text(-2 - to));
    }
    return { externals: [...externals], hasUnproved };
  }
}
