// Gives the graph the edges out of some symbols into packs.
import { isClassLike } from '../../facts/facts';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { familyOfDialect } from '../../languages';
import type { ListedPack } from '../../packs/directory';
import { Mark } from '../../packs/index-keys';
import { moduleOfExternal, modulesUsedBy, needsNoImport } from '../../packs/modules';
import type { Loader } from './loader';

/** A name that no import explains, and that more packs than this declare, is linked to none of them. */
const maxDeclaringPacks = 3;

const symbolsOf = ({ engine }: Loader, ids: readonly string[]): SymbolRef[] =>
  ids.flatMap((id) => engine.graph.byId(id) ?? []);

/** Links the sites directly inside these symbols. Each pack that is loaded may show the next one on a site's way. */
export async function linkSitesIn(loader: Loader, ids: readonly string[]): Promise<void> {
  const { graph } = loader.engine;
  do {
    const wanted: ListedPack[] = [];
    for (const symbol of symbolsOf(loader, ids)) wanted.push(...(await packsMeantIn(loader, symbol)));
    await loader.load(wanted);
  } while (await loader.link(new Set(symbolsOf(loader, ids).map((symbol) => graph.fileOf(symbol)))));
}

async function packsMeantIn(loader: Loader, symbol: SymbolRef): Promise<ListedPack[]> {
  const { engine, directory } = loader;
  const file = engine.graph.fileOf(symbol);
  const family = familyOfDialect(file.language);
  const open = engine.graph.edgesFrom(symbol).filter(({ to }) => to < 0);
  if (open.length === 0) return [];
  const providersOf = (path: string) => directory.providersOf([moduleOfExternal(path, file)]);
  const packs = open.flatMap(({ external }) => (external ? [...providersOf(external)] : []));
  const imported = directory.providersOf(modulesUsedBy(engine, file));
  if (imported.size === 0 && !needsNoImport(family)) return packs;
  const nameless = open.filter(
    ({ external }) => !external || (external.startsWith('#') && providersOf(external).size === 0),
  );
  for (const name of new Set(nameless.map((edge) => edge.name))) {
    const declaring = [...(await loader.having(name, Mark.Declared)).keys()].filter(({ families }) =>
      families.includes(family),
    );
    const known = declaring.filter((pack) => imported.has(pack));
    packs.push(
      ...(known.length === 0 && needsNoImport(family) && declaring.length <= maxDeclaringPacks ? declaring : known),
    );
  }
  return packs;
}

/** Links all that these files import. */
export async function linkImportsOf(loader: Loader, keys: readonly string[]): Promise<void> {
  const { engine, directory } = loader;
  const files = (): SourceFile[] => keys.flatMap((key) => engine.graph.file(key) ?? []);
  await loader.load(directory.providersOf(files().flatMap((file) => modulesUsedBy(engine, file))));
  await loader.link(files());
}

/** Links the types that hold these methods to their bases, and those to theirs, so that what they override is known. */
export async function linkBasesOf(loader: Loader, ids: readonly string[]): Promise<void> {
  const { graph, program, calls } = loader.engine;
  const methods = symbolsOf(loader, ids).filter((symbol) => graph.kindOf(symbol) === 'method');
  const seen = new Set<string>();
  const hasBases = (type: SymbolRef): boolean =>
    type >= 0 &&
    (isClassLike(graph.kindOf(type)) || graph.kindOf(type) === 'extension') &&
    seen.size < seen.add(graph.idOf(type)).size &&
    (program.declOf(type)?.bases.length ?? 0) > 0;
  let types = methods.flatMap((method) => [graph.parentOf(method), calls.dispatch.ownerOf(method)]).filter(hasBases);
  while (types.length > 0) {
    const typeIds = types.map((type) => graph.idOf(type));
    const basesOf = (type: SymbolRef) =>
      graph.edgesFrom(type).filter(({ kind, to }) => to >= 0 && (kind === 'extends' || kind === 'implements'));
    const unlinked = types.filter((type) => basesOf(type).length < (program.declOf(type)?.bases.length ?? 0));
    await linkImportsOf(
      loader,
      unlinked.map((type) => graph.fileOf(type).key),
    );
    types = symbolsOf(loader, typeIds)
      .flatMap((type) => basesOf(type).map(({ to }) => to))
      .filter(hasBases);
  }
  await loader.link(
    new Set(symbolsOf(loader, ids).flatMap((one) => (graph.kindOf(one) === 'method' ? graph.fileOf(one) : []))),
  );
}
