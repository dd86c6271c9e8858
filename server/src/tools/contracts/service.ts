import { ContractAnalysis } from '../../contracts/analysis';
import { placeOfSite, type ContractReport } from '../../contracts/model';
import type { Engine } from '../../engine/engine';

const analysisOf = (engine: Engine): ContractAnalysis => new ContractAnalysis(engine);

/**
 * The workspace's contracts, worked out on first use and again only where files changed. It also gives the links to
 * `engine.calls`, so call it before following calls across services.
 */
export const contractsOf = (engine: Engine): ContractReport => engine.service(analysisOf).report();

/** The `contract` and `link` rows of `clew export`. */
export function* contractRows(engine: Engine): Generator<Record<string, unknown>> {
  const { contracts, links } = contractsOf(engine);
  for (const { id, role, origin, site } of contracts) {
    yield { type: 'contract', id, role, origin, site: placeOfSite(site) };
  }
  for (const { id, consumer, provider, confidence } of links) {
    yield { type: 'link', id, consumer: placeOfSite(consumer.site), provider: placeOfSite(provider.site), confidence };
  }
}
