import { ContractAnalysis } from '../../contracts/analysis';
import { placeOfSite, type ContractReport } from '../../contracts/model';
import type { Overlay } from '../../contracts/since';
import type { Engine } from '../../engine/engine';
import { compareText } from '../../graph/graph';

function analysisOf(engine: Engine): ContractAnalysis {
  const analysis = new ContractAnalysis(engine);
  engine.calls.addLinkSource(analysis);
  return analysis;
}

/** Finds the workspace's contracts, and gives their links to `engine.calls`. */
export const contractIndexOf = (engine: Engine): ContractAnalysis => engine.service(analysisOf);

const noContracts: ContractReport = { contracts: [], links: [], findings: [], gaps: [], problems: [] };

/** The contracts if they are current, and otherwise none. */
export const knownContracts = (engine: Engine): ContractReport => contractIndexOf(engine).report ?? noContracts;

/** Waits for the contracts, which lets updates through, so a reader calls it before looking at the graph. */
export function contractsOf(engine: Engine, signal?: AbortSignal): Promise<ContractReport> {
  return engine.read(async () => {
    await engine.derive([contractIndexOf(engine)], signal);
    return knownContracts(engine);
  });
}

/** The contracts that the workspace would have with other texts in some files. */
export async function contractsWith(engine: Engine, overlay: Overlay, signal?: AbortSignal): Promise<ContractReport> {
  const other = engine.withOverlay(overlay);
  try {
    await other.catchUp(signal);
    const analysis = new ContractAnalysis(other, { saves: false });
    await other.derive([analysis], signal);
    return analysis.report as ContractReport;
  } finally {
    await other.close();
  }
}

/** The `contract` and `link` rows of `clew export`, after a `file` row for each file that only they concern. */
export function* contractRows(engine: Engine): Generator<Record<string, unknown>> {
  const { contracts, links } = knownContracts(engine);
  const others = new Map(contracts.flatMap(({ site }) => (engine.graph.file(site.key) ? [] : [[site.key, site]])));
  for (const [, { repo, path }] of [...others].sort(([a], [b]) => compareText(a, b))) {
    yield { type: 'file', repo, path, language: 'contracts', status: 'indexed' };
  }
  for (const { id, role, origin, site } of contracts) {
    yield { type: 'contract', id, role, origin, site: placeOfSite(site) };
  }
  for (const { id, consumer, provider, confidence } of links) {
    yield { type: 'link', id, consumer: placeOfSite(consumer.site), provider: placeOfSite(provider.site), confidence };
  }
}
