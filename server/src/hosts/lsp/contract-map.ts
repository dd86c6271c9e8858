import { kindOfId, type Contract, type ContractReport, type Site } from '../../contracts/model';
import { contractLabel, type ContractEnd, type ContractEntry, type Spot } from '../../protocol/messages-explorer';

const spotOfSite = ({ repo, path, line, at }: Site): Spot => ({ repo, path, line, at });
/** A test is no service, though it may lie in one. */
const serviceOf = ({ serviceName, origin }: Contract): string | undefined =>
  origin === 'test' ? undefined : serviceName;

/** One entry for each contract id. Requests to third parties are left out: they join no two services. */
export function contractEntries(
  { contracts, links, findings }: ContractReport,
  isRemote: (site: Site) => boolean | undefined = () => undefined,
): ContractEntry[] {
  const endOf = (one: Contract): ContractEnd => ({
    service: serviceOf(one),
    origin: one.origin,
    spot: spotOfSite(one.site),
    remote: isRemote(one.site),
  });
  const entries = new Map<string, ContractEntry>();
  function entryOf(id: string): ContractEntry {
    const empty = { providers: [], consumers: [], links: [], problems: [] };
    const entry = entries.get(id) ?? { id, kind: kindOfId(id), label: contractLabel(id), ...empty };
    entries.set(id, entry);
    return entry;
  }
  const services = new Map<string, string | undefined>();
  for (const contract of contracts) {
    services.set(contract.site.key, serviceOf(contract));
    if (contract.external === undefined) entryOf(contract.id)[`${contract.role}s`].push(endOf(contract));
  }
  for (const { id, consumer, provider, confidence } of links) {
    const known = entryOf(id).links;
    const [from, to] = [consumer, provider].map(serviceOf);
    if (!from || !to || confidence === 'possible') continue;
    const generated = consumer.origin === 'generated' || provider.origin === 'generated' || undefined;
    const same = known.find((link) => link.consumer === from && link.provider === to);
    if (same) same.generated &&= generated;
    else known.push({ consumer: from, provider: to, generated });
  }
  const remarkOf = ({ message, site }: { message: string; site: Site }) => ({
    message,
    service: services.get(site.key),
    spot: spotOfSite(site),
  });
  for (const { id, type, severity, related, ...finding } of findings) {
    entryOf(id).problems.push({ type, severity, ...remarkOf(finding), related: related.map(remarkOf) });
  }
  return [...entries.values()].sort((a, b) => a.label.localeCompare(b.label, 'en'));
}
