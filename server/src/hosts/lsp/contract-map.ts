import { kindOfId, type Contract, type ContractReport, type Site } from '../../contracts/model';
import { contractLabel, type ContractEnd, type ContractEntry, type Spot } from '../../protocol/messages-explorer';

const spotOfSite = ({ repo, path, line, at }: Site): Spot => ({ repo, path, line, at });
const endOf = ({ service, site, origin }: Contract): ContractEnd => ({ service, origin, spot: spotOfSite(site) });

/** One entry for each contract id. Requests to third parties are left out: they join no two services. */
export function contractEntries({ contracts, links, findings }: ContractReport): ContractEntry[] {
  const entries = new Map<string, ContractEntry>();
  function entryOf(id: string): ContractEntry {
    const empty = { providers: [], consumers: [], links: [], problems: [] };
    const entry = entries.get(id) ?? { id, kind: kindOfId(id), label: contractLabel(id), ...empty };
    entries.set(id, entry);
    return entry;
  }
  const services = new Map<string, string>();
  for (const contract of contracts) {
    services.set(contract.site.key, contract.service);
    if (contract.external === undefined) entryOf(contract.id)[`${contract.role}s`].push(endOf(contract));
  }
  for (const { id, consumer, provider, confidence } of links) {
    const known = entryOf(id).links;
    const isKnown = known.some((link) => link.consumer === consumer.service && link.provider === provider.service);
    if (!isKnown && confidence !== 'possible') known.push({ consumer: consumer.service, provider: provider.service });
  }
  const remarkOf = ({ message, site }: { message: string; site: Site }) => ({
    message,
    service: services.get(site.key) ?? site.repo,
    spot: spotOfSite(site),
  });
  for (const { id, type, severity, related, ...finding } of findings) {
    entryOf(id).problems.push({ type, severity, ...remarkOf(finding), related: related.map(remarkOf) });
  }
  return [...entries.values()].sort((a, b) => a.label.localeCompare(b.label, 'en'));
}
