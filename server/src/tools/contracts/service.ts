import { ContractAnalysis } from '../../contracts/analysis';
import { placeOfSite, type ContractReport } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import { compareText } from '../../graph/graph';

const analysisOf = (engine: Engine): ContractAnalysis => new ContractAnalysis(engine);

/**
 * The workspace's contracts, worked out on first use and again only where files changed. It also gives the links to
 * `engine.calls`, so call it before following calls across services.
 */
export const contractsOf = (engine: Engine): ContractReport => engine.service(analysisOf).report();

/** The `contract` and `link` rows of `clew export`, after a `file` row for each file that only they concern. */
export function* contractRows(engine: Engine): Generator<Record<string, unknown>> {
  const { contracts, links } = contractsOf(engine);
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
