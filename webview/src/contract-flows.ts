import type { ContractEnd, ContractEntry, ContractProblem, Spot } from '../../server/src/protocol/messages-explorer';
import { edgeId, type EdgeStyle } from './scene';

export const missingId = edgeId('missing');
export const serviceId = (name: string): string => edgeId('service', name);
export const contractId = (id: string): string => edgeId('contract', id);

const styles: Record<string, EdgeStyle | undefined> = {
  http: 'http',
  grpc: 'grpc',
  graphql: 'graphql',
  env: 'setting',
};
/** A request runs from its consumer to its provider, and all else the other way. */
export const isRequest = (kind: string): boolean => kind === 'http' || kind === 'grpc' || kind === 'graphql';
const isAlarm = (problem: ContractProblem): boolean => problem.severity !== 'info';
const breaksCall = (problem: ContractProblem): boolean =>
  isAlarm(problem) && (problem.type === 'orphan-consumer' || problem.type === 'mismatch');

/** The contracts of one kind between two nodes. */
export interface Flow {
  id: string;
  from: string;
  to: string;
  kind: string;
  style: EdgeStyle;
  consumer: string;
  /** None if nothing provides the contracts. */
  provider?: string;
  entries: Set<ContractEntry>;
}

/** Calls that reach nobody flow to a node of their own. */
export function flowsOf(entries: ContractEntry[]): Flow[] {
  const flows = new Map<string, Flow>();
  function add(entry: ContractEntry, style: EdgeStyle, consumer: string, provider: string | undefined): void {
    const { kind } = entry;
    const ends = [serviceId(consumer), provider === undefined ? missingId : serviceId(provider)];
    const [from, to] = isRequest(kind) || provider === undefined ? ends : ends.reverse();
    const id = edgeId(from, to, style, kind);
    const flow = flows.get(id) ?? { id, from, to, kind, style, consumer, provider, entries: new Set() };
    flows.set(id, flow);
    flow.entries.add(entry);
  }
  for (const entry of entries) {
    const broken = new Set(entry.problems.filter(breaksCall).flatMap((problem) => problem.service ?? []));
    for (const { consumer, provider } of entry.links)
      if (consumer !== provider)
        add(entry, broken.has(consumer) ? 'broken' : (styles[entry.kind] ?? 'message'), consumer, provider);
    for (const service of broken) {
      const calls = entry.consumers.some((end) => end.service === service);
      if (!calls || entry.links.some((link) => link.consumer === service)) continue;
      const other = entry.problems.find((one) => one.type === 'mismatch' && one.service === service)?.related.at(0);
      add(entry, 'broken', service, other?.service === service ? undefined : other?.service);
    }
  }
  return [...flows.values()];
}

export const endsOf = (entry: ContractEntry): ContractEnd[] => [...entry.providers, ...entry.consumers];

/** In the order of their names. */
export function servicesOf(entries: ContractEntry[]): string[] {
  const mentions = entries.flatMap((entry) => [
    ...endsOf(entry),
    ...entry.problems.flatMap((one) => [one, ...one.related]),
  ]);
  return [...new Set(mentions.flatMap(({ service }) => service ?? []))].sort();
}

/** What is left of the contracts without the ends of these origins. */
export function without(entries: ContractEntry[], origins: string[]): ContractEntry[] {
  const stays = (end: ContractEnd): boolean => !origins.includes(end.origin);
  return entries.flatMap((entry) => {
    const gone = endsOf(entry).filter((end) => !stays(end));
    if (gone.length === 0) return entry;
    if (gone.length === endsOf(entry).length) return [];
    const isGone = ({ repo, path }: Spot): boolean => gone.some(({ spot }) => spot.repo === repo && spot.path === path);
    return {
      ...entry,
      providers: entry.providers.filter(stays),
      consumers: entry.consumers.filter(stays),
      links: entry.links.filter((link) => !link.generated || !origins.includes('generated')),
      problems: entry.problems.filter(({ spot }) => !isGone(spot)),
    };
  });
}
