import type { ContractReport } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import type { ContractSite } from '../../memory/anchors';
import { Notebook } from '../../memory/notebook';
import { contractsOf } from '../contracts/service';
import { targetOf } from './targets';

export const openNotebook = (engine: Engine): Notebook =>
  new Notebook(engine, {
    targetOf,
    contractSites: async () => contractSitesIn(await contractsOf(engine)),
    onChange: (listener) => engine.onChange(listener),
  });

/** By contract id, those in code first. A provider's symbol is its handler where it has one. */
export function contractSitesIn(report: ContractReport): Map<string, ContractSite[]> {
  const sites = new Map<string, ContractSite[]>();
  const contracts = [...report.contracts].sort((a, b) => Number(b.origin === 'code') - Number(a.origin === 'code'));
  for (const { id, role, origin, site, symbol, handler } of contracts) {
    if (origin === 'test') continue;
    const own = handler >= 0 ? handler : symbol;
    const known = sites.get(id) ?? [];
    known.push({ key: site.key, line: site.line, symbol: own >= 0 ? own : undefined, provides: role === 'provider' });
    sites.set(id, known);
  }
  return sites;
}
