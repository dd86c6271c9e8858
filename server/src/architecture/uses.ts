// Every site at which one part uses another: in the code, across a contract, or by a catalogue.
import { onlyDeclares, type Contract, type ContractReport } from '../contracts/model';
import { confidenceOfPacked, EdgeColumn, edgeWidth, kindOfPacked, unprovedTarget } from '../graph/edge-rows';
import type { Graph } from '../graph/graph';
import type { SourceFile, SymbolRef } from '../graph/model';
import { familyOfDialect } from '../languages';
import type { Directory } from '../packs/directory';
import { moduleOfExternal } from '../packs/modules';
import { cached } from '../protocol/cached';
import type { LinkSite, Part, PartLinkKind } from '../protocol/messages-architecture';
import { contractLabel } from '../protocol/messages-explorer';
import type { Owners } from './owners';
import type { Providers } from './providers';

export interface Use {
  from: Part;
  to: Part;
  kind: PartLinkKind;
  isExact: boolean;
  isImport?: boolean;
  describe(): Omit<LinkSite, 'isInferred'>;
}

export type Visit = (use: Use) => void;

const isShared = ({ kind }: Part): boolean => kind === 'table' || kind === 'topic';
export const isInside = (part: Part): boolean => !part.outside && !isShared(part);

const userAt = (graph: Graph, symbol: SymbolRef): string =>
  symbol >= 0 && graph.parentOf(symbol) >= 0 ? graph.qualifiedName(symbol) : '';

export function visitCode(
  graph: Graph,
  files: readonly SourceFile[],
  owners: Owners,
  providers: Providers | undefined,
  visit: Visit,
): void {
  const packs = new Map<string, Map<number, Part | null>>();
  for (const file of files) {
    const { edges, repo, path, language } = file;
    const known = cached(packs, `${repo} ${language}`, () => new Map<number, Part | null>());
    // A pack that is not loaded is outside the graph, so only the name of its module leads to it.
    const packOf = (target: number): Part | null =>
      cached(known, target, () => {
        const external = graph.strings.text(-2 - target);
        const user = { repo, families: [familyOfDialect(language)] };
        const provider = !external.startsWith('.') && providers?.of(moduleOfExternal(external, file), user);
        return (provider && owners.withId(provider)) || null;
      });
    for (let row = 0; row < edges.length; row += edgeWidth) {
      const [source, target] = [edges[row + EdgeColumn.From], edges[row + EdgeColumn.To]];
      const from = owners.of(source);
      const to = target >= 0 ? owners.of(target) : providers && target < unprovedTarget && packOf(target);
      if (!from || !to || from === to || isShared(from) || !(isInside(from) || isInside(to))) continue;
      const packed = edges[row + EdgeColumn.Packed];
      const [kind, confidence] = [kindOfPacked(packed), confidenceOfPacked(packed)];
      // A type may fit an interface unasked. Where it names one, that is a site of its own.
      if (kind === 'belongs' || kind === 'overrides' || confidence === 'possible') continue;
      visit({
        from,
        to,
        kind: to.kind === 'table' ? 'table' : 'code',
        isExact: confidence === 'exact',
        isImport: kind === 'imports',
        describe: () => ({
          user: userAt(graph, source),
          used: target >= 0 ? graph.qualifiedName(target) : graph.strings.text(edges[row + EdgeColumn.Name]),
          spot: { repo, path, line: packed >>> 8, at: edges[row + EdgeColumn.At] },
        }),
      });
    }
  }
}

/** Requests lead to the part that answers. Messages lead from the sender to their topic, and on to the listener. */
export function visitContracts(graph: Graph, { contracts, links }: ContractReport, owners: Owners, visit: Visit): void {
  const partOf = ({ site, symbol, handler }: Contract): Part | undefined => {
    // Which packs have had their contracts read depends on earlier questions.
    const part = owners.at(site, handler >= 0 ? handler : symbol);
    return part?.remote ? undefined : part;
  };
  function add(from: Part | undefined, to: Part | undefined, kind: PartLinkKind, at: Contract, isExact: boolean) {
    if (!from || !to || from === to) return;
    const { repo, path, line, at: offset } = at.site;
    const describe = () => ({
      user: userAt(graph, at.symbol),
      used: contractLabel(at.id),
      spot: { repo, path, line, at: offset },
    });
    if (isInside(from) || isInside(to)) visit({ from, to, kind, isExact, describe });
  }
  for (const { consumer, provider, confidence } of links) {
    if (confidence === 'possible' || provider.kind === 'env' || provider.kind === 'topic') continue;
    if (onlyDeclares(provider) || consumer.origin === 'generated') continue;
    const [start, end] = provider.kind === 'ws' ? [provider, consumer] : [consumer, provider];
    const kind = provider.kind === 'ws' ? 'message' : 'request';
    add(partOf({ ...start, handler: -1 }), partOf(end), kind, start, confidence === 'exact');
  }
  for (const one of contracts) {
    if (one.kind !== 'topic') continue;
    const [part, topic] = [partOf(one), owners.topic(one.id)];
    if (one.role === 'provider') add(part, topic, 'message', one, true);
    else add(topic, part, 'message', one, true);
  }
}

export function visitCatalogue(directory: Directory, providers: Providers, owners: Owners, visit: Visit): void {
  for (const pack of directory.packs.values()) {
    const from = owners.withId(pack.repo);
    for (const module of from ? pack.uses : []) {
      const to = owners.withId(providers.of(module, pack) ?? '');
      if (from && to)
        visit({ from, to, kind: 'catalogue', isExact: false, describe: () => ({ user: pack.repo, used: module }) });
    }
  }
}
