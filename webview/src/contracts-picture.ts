import { contractKindNames, type ContractEntry } from '../../server/src/protocol/messages-explorer';
import { contractList } from './contract-details';
import { contractId, endsOf, isRequest, missingId, serviceId, servicesOf, type Flow } from './contract-flows';
import { button, counted, html, type Child } from './dom';
import { edgeId, type Scene, type SceneEdge, type SceneNode } from './scene';
import type { Picture } from './view';

export interface MapActions {
  select(id: string): void;
  centre(service: string): void;
}

/** One service with its neighbours, and whether they must fit a narrow view. */
export interface Focus {
  service: string;
  isNarrow: boolean;
}

const missingLabel = 'No provider';
const kindName = ({ kind }: Flow): string => contractKindNames[kind] ?? kind;
const isIn =
  (service: string) =>
  (end: { service?: string }): boolean =>
    end.service === service;
const entriesOf = (service: string, entries: ContractEntry[]): ContractEntry[] =>
  entries.filter((entry) => [...endsOf(entry), ...entry.problems].some(isIn(service)));

/** An RPC goes by its method, since the edge ends at its service. */
const namesOf = ({ kind, entries }: Flow): string[] =>
  [...entries].map(({ label }) => (kind === 'grpc' ? label.slice(label.lastIndexOf('.') + 1) : label));

function titleOf({ from, consumer, provider = missingLabel }: Flow): string {
  return from === serviceId(consumer) ? `${consumer} → ${provider}` : `${provider} → ${consumer}`;
}

function serviceNode(name: string, entries: ContractEntry[], actions: MapActions): SceneNode {
  const provided = entries.filter((entry) => entry.providers.some(isIn(name))).length;
  const used = entries.filter((entry) => entry.consumers.some(isIn(name))).length;
  const problems = entries.flatMap((entry) => entry.problems).filter(isIn(name));
  const severity = ['error', 'warning', 'info'].find((level) => problems.some((problem) => problem.severity === level));
  const worst = problems.filter((problem) => problem.severity === severity).length;
  const counts = [provided > 0 && `provides ${provided}`, used > 0 && `uses ${used}`].filter(Boolean);
  const detail = counts.join(', ') || counted(problems.length, 'finding');
  const findings = severity ? `, ${counted(worst, severity === 'info' ? 'remark' : severity)}` : '';
  const remote = entries.some((entry) => endsOf(entry).some((end) => end.remote && end.service === name));
  return {
    id: serviceId(name),
    label: name,
    shortLabel: name,
    detail,
    detailCut: 'end',
    icon: remote ? 'cloud' : name.endsWith('/') ? 'folder' : 'server-process',
    remote,
    description: `Service ${name}: ${remote ? 'remote, ' : ''}${detail}${findings}`,
    badge: severity ? { severity, text: `${worst}` } : undefined,
    handles: [],
    activate: () => actions.select(serviceId(name)),
    centre: () => actions.centre(name),
  };
}

function missingNode(unmet: ContractEntry[], actions: MapActions): SceneNode {
  const detail = counted(unmet.length, 'contract');
  return {
    id: missingId,
    label: missingLabel,
    detail,
    icon: 'debug-disconnect',
    tone: 'missing',
    description: `${missingLabel}: ${detail}`,
    handles: [],
    activate: () => actions.select(missingId),
  };
}

function flowEdge(flow: Flow, actions: MapActions): SceneEdge {
  const { id, from, to, style, entries } = flow;
  const carried = counted(entries.size, `${style === 'broken' ? 'broken ' : ''}${kindName(flow)} contract`);
  const lone = entries.size === 1 ? namesOf(flow)[0] : undefined;
  return {
    id,
    from,
    to,
    style,
    label: lone ?? `${kindName(flow)} · ${entries.size}`,
    description: `${titleOf(flow)}: ${carried}${lone ? `, ${lone}` : ''}`,
    activate: () => actions.select(id),
  };
}

/** A row for each edge of a service: what comes in above it, and what goes out below. The row stands for the edge. */
function asOutline({ title, nodes, edges }: Scene, flows: Flow[], centre: string): Scene {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const rows = flows.flatMap((flow, i): { row: SceneNode; edge: SceneEdge }[] => {
    const { id, from, to } = flow;
    const other = byId.get(from === centre ? to : from);
    if (!other) return [];
    const row: SceneNode = {
      ...other,
      id,
      parent: centre,
      layer: from === centre ? 1 : -1,
      detail: `${kindName(flow)} · ${namesOf(flow).join(', ')}`,
      detailCut: 'end',
      description: edges[i].description,
      badge: undefined,
      handles: other.centre ? [{ side: 'after', text: '›', title: `Go to ${other.label}`, toggle: other.centre }] : [],
      activate: edges[i].activate,
    };
    const ends = from === centre ? { from, to: id } : { from: id, to };
    return [{ row, edge: { ...edges[i], ...ends, id: edgeId('line', id), label: undefined } }];
  });
  rows.sort((a, b) => a.row.label.localeCompare(b.row.label, 'en'));
  const root = nodes.filter(({ id }) => id === centre).map((node) => ({ ...node, layer: 0 }));
  return { title, nodes: [...root, ...rows.map(({ row }) => row)], edges: rows.map(({ edge }) => edge), rooted: true };
}

export function contractsPicture(
  entries: ContractEntry[],
  allFlows: Flow[],
  focus: Focus | undefined,
  actions: MapActions,
): Omit<Picture, 'subject'> {
  const centre = focus && serviceId(focus.service);
  const flows = allFlows.filter(({ from, to }) => !centre || from === centre || to === centre);
  const services = servicesOf(entries);
  const ends = new Set([centre, ...flows.flatMap(({ from, to }) => [from, to])]);
  // The layout breaks a cycle where it meets it first, so the services that answer no request lead.
  const asked = new Set(flows.filter(({ kind }) => isRequest(kind)).map(({ provider }) => provider));
  const shown = services
    .filter((name) => !centre || ends.has(serviceId(name)))
    .sort((a, b) => Number(asked.has(a)) - Number(asked.has(b)));
  const nodes = shown.map((name): SceneNode => ({
    ...serviceNode(name, entries, actions),
    tone: name === focus?.service ? 'root' : undefined,
  }));
  const unmet = [...new Set(flows.flatMap((flow) => (flow.to === missingId ? [...flow.entries] : [])))];
  if (unmet.length > 0) nodes.push(missingNode(unmet, actions));
  const title = focus ? `Contracts of ${focus.service}` : 'Contract map';
  const scene = { title, nodes, edges: flows.map((flow) => flowEdge(flow, actions)), rooted: false };

  const goTo = (name: string): Child =>
    name !== focus?.service &&
    html(
      'div',
      { class: 'commands' },
      button({ class: 'secondary', 'data-key': 'centre' }, () => actions.centre(name), 'Centre Here'),
    );
  return {
    scene: centre && focus.isNarrow ? asOutline(scene, flows, centre) : scene,
    exported: scene,
    notes: [
      ...(shown.length < services.length ? [`${shown.length} of ${counted(services.length, 'service')}.`] : []),
      ...(flows.length === 0 ? ['No proved contract joins two services here. Click a service to list its own.'] : []),
    ],
    detailsOf(id) {
      const flow = allFlows.find((one) => one.id === id);
      if (flow) return { title: titleOf(flow), body: contractList([...flow.entries], flow) };
      const service = services.find((name) => serviceId(name) === id);
      if (service) return { title: service, body: [goTo(service), ...contractList(entriesOf(service, entries))] };
      if (id === missingId && unmet.length > 0) return { title: missingLabel, body: contractList(unmet) };
      const entry = entries.find((one) => contractId(one.id) === id);
      return entry && { title: 'Contract', body: contractList([entry]) };
    },
  };
}
