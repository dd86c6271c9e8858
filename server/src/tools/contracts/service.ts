import { ContractAnalysis } from '../../contracts/analysis';
import { placeOfSite, type ContractReport } from '../../contracts/model';
import { PayloadAnalysis } from '../../contracts/payloads/analysis';
import type { ComparedReport } from '../../contracts/payloads/findings';
import { findingsSince } from '../../contracts/since';
import { deriveAll } from '../../engine/derive';
import type { Engine } from '../../engine/engine';
import { compareText } from '../../graph/graph';
import type { Codebase } from '../../resolve/codebase';
import { filesAt } from '../../workspace/revision';

function analysisOf(engine: Engine): ContractAnalysis {
  const analysis = new ContractAnalysis(engine);
  engine.calls.addLinkSource(analysis);
  return analysis;
}

/** Finds the workspace's contracts, and gives their links to `engine.calls`. */
export const contractIndexOf = (engine: Engine): ContractAnalysis => engine.service(analysisOf);

function payloadAnalysisOf(engine: Engine): PayloadAnalysis {
  const analysis = new PayloadAnalysis(engine, contractIndexOf(engine));
  engine.calls.addLinkSource(analysis);
  return analysis;
}

/** Also compares the payloads of linked contracts, and links their fields. */
export const payloadIndexOf = (engine: Engine): PayloadAnalysis => engine.service(payloadAnalysisOf);

/** The contracts with the findings about their fields, if those are current. */
export const comparedContracts = (engine: Engine): ComparedReport =>
  payloadIndexOf(engine).report ?? { ...knownContracts(engine), fieldUses: [], linked: [], lookalikesSince: () => [] };

/** Like `contractsOf`, and waits for the payloads too. */
export function comparedContractsOf(engine: Engine, signal?: AbortSignal): Promise<ComparedReport> {
  return engine.read(async () => {
    await engine.derive([payloadIndexOf(engine)], signal);
    return comparedContracts(engine);
  });
}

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

/** The contracts of a view of the past. Only the files that differ, and those that read them, are searched again. */
export async function contractsIn(engine: Engine, past: Codebase, signal?: AbortSignal) {
  const analysis = new PayloadAnalysis(past, new ContractAnalysis(past, contractIndexOf(engine)));
  await deriveAll([analysis], signal);
  return { analysis, report: analysis.report as ComparedReport };
}

/** The findings that are new since a revision, with the files that were compared. */
export async function contractsSince(engine: Engine, report: ComparedReport, base: string, signal?: AbortSignal) {
  const files = await filesAt(engine, base, signal);
  if (files.overlay.size === 0) return { ...files, findings: [] };
  const before = await engine.withOverlay(files.overlay, (past) => contractsIn(engine, past, signal), signal);
  return { ...files, findings: findingsSince(base, before.report, report, files) };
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
