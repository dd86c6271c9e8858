import {
  contractKindNames,
  endLabel,
  type ContractEnd,
  type ContractEntry,
  type ContractProblem,
} from '../../server/src/protocol/messages-explorer';
import { contractIcon } from '../../server/src/protocol/messages-icons';
import { button, counted, html, icon, type Child } from './dom';
import { edgeId, type EdgeStyle, type SceneEdge, type SceneNode } from './scene';
import { fileName, open, placeRow, placeText, type Picture } from './view';

const mostContractsListed = 100;
const mostEndsListed = 20;
const missingId = edgeId('missing');
const serviceId = (name: string): string => edgeId('service', name);
export const contractId = (id: string): string => edgeId('contract', id);

const styleOf = (kind: string): EdgeStyle =>
  kind === 'env' ? 'setting' : kind === 'topic' || kind === 'ws' ? 'message' : 'request';
const isAlarm = (problem: ContractProblem): boolean => problem.severity !== 'info';
const breaksCall = (problem: ContractProblem): boolean =>
  isAlarm(problem) && (problem.type === 'orphan-consumer' || problem.type === 'mismatch');
const weight = (entry: ContractEntry): number =>
  Math.max(0, ...entry.problems.map(({ severity }) => ['info', 'warning', 'error'].indexOf(severity)));

interface Flow {
  from: string;
  to: string;
  style: EdgeStyle;
  entries: Set<ContractEntry>;
}

/** One flow for each pair of services and kind of contract; calls that reach nobody flow to a node of their own. */
function flowsOf(entries: ContractEntry[]): Map<string, Flow> {
  const flows = new Map<string, Flow>();
  function add(from: string, to: string, style: EdgeStyle, entry: ContractEntry): void {
    const id = edgeId(from, to, style, entry.kind);
    const flow = flows.get(id) ?? { from, to, style, entries: new Set() };
    flows.set(id, flow);
    flow.entries.add(entry);
  }
  for (const entry of entries) {
    const style = styleOf(entry.kind);
    const broken = new Set(entry.problems.filter(breaksCall).flatMap((problem) => problem.service ?? []));
    for (const { consumer, provider } of entry.links) {
      const [from, to] = (style === 'request' ? [consumer, provider] : [provider, consumer]).map(serviceId);
      if (from !== to) add(from, to, broken.has(consumer) ? 'broken' : style, entry);
    }
    for (const service of broken) {
      const calls = entry.consumers.some((end) => end.service === service);
      if (!calls || entry.links.some((link) => link.consumer === service)) continue;
      const other = entry.problems.find((one) => one.type === 'mismatch' && one.service === service)?.related.at(0);
      add(
        serviceId(service),
        other?.service && other.service !== service ? serviceId(other.service) : missingId,
        'broken',
        entry,
      );
    }
  }
  return flows;
}

function endRows(role: 'Provided by' | 'Used by', iconName: string, ends: ContractEnd[]): Child[] {
  const rows = ends
    .slice(0, mostEndsListed)
    .map(({ service, spot, origin }) =>
      placeRow(
        iconName,
        `${endLabel(role, { service, origin, spot })}${origin === 'code' ? '' : ` (${origin})`}`,
        spot,
      ),
    );
  return [...rows, ends.length > rows.length && html('p', { class: 'dim' }, `and ${ends.length - rows.length} more`)];
}

function remarkRow(iconName: string, { message, spot }: Pick<ContractProblem, 'message' | 'spot'>): HTMLElement {
  const attributes = { class: 'row problem', title: placeText(spot), 'data-key': `${message} ${placeText(spot)}` };
  return button(
    attributes,
    () => open(spot),
    icon(iconName),
    html('span', {}, `${message} `, html('span', { class: 'dim' }, `${fileName(spot.path)}:${spot.line}`)),
  );
}

function contractList(entries: ContractEntry[]): Child[] {
  const listed = entries.toSorted((a, b) => weight(b) - weight(a)).slice(0, mostContractsListed);
  const sections = listed.map((entry) =>
    html(
      'section',
      { class: 'contract', 'aria-label': entry.label },
      html('h3', { title: entry.id }, icon(contractIcon(entry.kind)), html('span', {}, entry.label)),
      ...entry.problems
        .slice(0, mostEndsListed)
        .flatMap((problem) => [
          remarkRow(problem.severity, problem),
          ...problem.related.map((other) => remarkRow('arrow-small-right', other)),
        ]),
      ...endRows('Provided by', 'server', entry.providers),
      ...endRows('Used by', 'call-outgoing', entry.consumers),
    ),
  );
  const rest = entries.length - listed.length;
  return [...sections, rest > 0 && html('p', { class: 'dim' }, `and ${rest} more: use the filter to find one`)];
}

export function contractsPicture(entries: ContractEntry[], select: (id: string) => void): Omit<Picture, 'subject'> {
  const flows = flowsOf(entries);
  const lists = new Map<string, { title: string; entries: ContractEntry[] }>();
  const services = new Set(
    entries.flatMap((entry) =>
      [...entry.providers, ...entry.consumers, ...entry.problems.flatMap((one) => [one, ...one.related])].flatMap(
        (end) => end.service ?? [],
      ),
    ),
  );

  // The layout breaks a cycle where it meets it first, so the services that answer no request lead.
  const isAsked = (name: string): boolean =>
    [...flows.values()].some(({ to, style }) => style === 'request' && to === serviceId(name));
  const ordered = [...services].sort().sort((a, b) => Number(isAsked(a)) - Number(isAsked(b)));
  const nodes = ordered.map((name): SceneNode => {
    const id = serviceId(name);
    const has = (ends: { service?: string }[]): boolean => ends.some((end) => end.service === name);
    const provided = entries.filter((entry) => has(entry.providers)).length;
    const used = entries.filter((entry) => has(entry.consumers)).length;
    const problems = entries.flatMap((entry) => entry.problems).filter((problem) => problem.service === name);
    const severity = ['error', 'warning', 'info'].find((level) =>
      problems.some((problem) => problem.severity === level),
    );
    const worst = problems.filter((problem) => problem.severity === severity).length;
    const counts = [provided > 0 && `provides ${provided}`, used > 0 && `uses ${used}`].filter(Boolean);
    const detail = counts.join(', ') || counted(problems.length, 'finding');
    lists.set(id, {
      title: name,
      entries: entries.filter((entry) => [entry.providers, entry.consumers, entry.problems].some(has)),
    });
    return {
      id,
      label: name,
      detail,
      icon: 'server-process',
      description: `Service ${name}: ${detail}${severity ? `, ${counted(worst, severity === 'info' ? 'remark' : severity)}` : ''}`,
      badge: severity ? { severity, text: `${worst}` } : undefined,
      handles: [],
      activate: () => select(id),
    };
  });

  const unmet = [...new Set([...flows.values()].flatMap((flow) => (flow.to === missingId ? [...flow.entries] : [])))];
  if (unmet.length > 0) {
    const [label, detail] = ['No provider', counted(unmet.length, 'contract')];
    lists.set(missingId, { title: label, entries: unmet });
    const activate = (): void => select(missingId);
    nodes.push({
      id: missingId,
      label,
      detail,
      icon: 'debug-disconnect',
      tone: 'missing',
      description: `${label}: ${detail}`,
      handles: [],
      activate,
    });
  }

  const labelOf = (id: string): string => lists.get(id)?.title ?? '';
  const edges = [...flows].map(([id, { from, to, style, entries: carried }]): SceneEdge => {
    const [{ kind }] = carried;
    const kindName = contractKindNames[kind] ?? kind;
    const title = `${labelOf(from)} → ${labelOf(to)}`;
    lists.set(id, { title, entries: [...carried] });
    const description = `${title}: ${counted(carried.size, `${style === 'broken' ? 'broken ' : ''}${kindName} contract`)}`;
    return { id, from, to, style, label: `${kindName} · ${carried.size}`, description, activate: () => select(id) };
  });

  return {
    scene: { title: 'Contract map', nodes, edges, rooted: false },
    notes: [],
    detailsOf(id) {
      const single = entries.find((entry) => contractId(entry.id) === id);
      const list = single ? { title: 'Contract', entries: [single] } : lists.get(id);
      return list && { title: list.title, body: contractList(list.entries) };
    },
  };
}
