import { kindOfId, type Contract, type ContractReport, type Site } from '../../contracts/model';
import { contractLabel, type ContractEnd, type ContractEntry, type Spot } from '../../protocol/messages-explorer';

const spotOfSite = ({ repo, path, line, at }: Site): Spot => ({ repo, path, line, at });
/** A test is no service, though it may lie in one. */
const ownService = ({ serviceName, origin }: Contract): string | undefined =>
  origin === 'test' ? undefined : serviceName;

/**
 * The node that each contract belongs to: its service. One application that holds both its client and its server would
 * be a single node, so there the nodes are the first folders in which the two ends of its links differ.
 */
function nodeNamer({ contracts, links }: ContractReport): typeof ownService {
  if (new Set(contracts.flatMap((one) => ownService(one) ?? [])).size !== 1) return ownService;
  const foldersOf = ({ site }: Contract): string[] => site.path.split('/').slice(0, -1);
  const depths = links.flatMap(({ id, consumer, provider, confidence }) => {
    if (confidence === 'possible' || kindOfId(id) === 'env' || !ownService(consumer) || !ownService(provider))
      return [];
    const [from, to] = [consumer, provider].map(foldersOf);
    const depth = from.findIndex((name, i) => name !== to[i]) + 1;
    return depth > 0 ? depth : [];
  });
  if (depths.length === 0) return ownService;
  const depth = depths.reduce((least, one) => Math.min(least, one));
  return (one) => {
    const folder = foldersOf(one).slice(0, depth).join('/');
    return ownService(one) && folder ? `${folder}/` : ownService(one);
  };
}

/** One entry for each contract id. Requests to third parties are left out: they join no two services. */
export function contractEntries(
  report: ContractReport,
  isRemote: (site: Site) => boolean | undefined = () => undefined,
): ContractEntry[] {
  const { contracts, links, findings } = report;
  const serviceOf = nodeNamer(report);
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
