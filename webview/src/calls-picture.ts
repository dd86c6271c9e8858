import {
  contractKindNames,
  contractLabel,
  type CallEdge,
  type CallGraph,
  type CallNode,
  type Side,
} from '../../server/src/protocol/messages-explorer';
import { symbolIcon } from '../../server/src/protocol/messages-icons';
import { button, counted, html, type Child } from './dom';
import { edgeId, type Handle, type SceneEdge, type SceneNode } from './scene';
import type { Visit } from './state';
import { open, placeRow, placeText, type Picture } from './view';

export interface CallActions {
  select(id: string): void;
  centre(node: CallNode): void;
  setOpen(node: CallNode, side: Side, open: boolean): void;
  unfold(node: CallNode): void;
}

const nounOf = (side: Side): string => (side === 'callers' ? 'caller' : 'callee');
const idOf = (edge: CallEdge): string => edgeId(edge.from, edge.to);
const styleWords = { exact: '', inferred: ', inferred', dispatch: ', by dispatch', contract: ', across a contract' };
const styleIcons = { exact: 'arrow-right', inferred: 'question', dispatch: 'type-hierarchy-sub', contract: 'plug' };

/** A route is known by its looks; any other contract says its kind. */
function crossingLabel(id: string): string {
  const [kind] = id.split('::');
  return kind === 'http' ? contractLabel(id) : `${contractKindNames[kind] ?? kind} ${contractLabel(id)}`;
}

function sidesOf(node: CallNode): { side: Side; count: number; open: boolean; title: string }[] {
  return (['callers', 'callees'] as const).flatMap((side) => {
    const { count = 0, open = false } = node.sides[side] ?? {};
    return count > 0 ? [{ side, count, open, title: `${open ? 'Hide' : 'Show'} ${counted(count, nounOf(side))}` }] : [];
  });
}

export function callsPicture(graph: CallGraph, visit: Visit, actions: CallActions): Omit<Picture, 'subject'> {
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const nameOf = (id: string): string => byId.get(id)?.name ?? id;

  function sceneNode(node: CallNode): SceneNode {
    const { id, name, spot, layer, parent } = node;
    const common = {
      id,
      layer,
      parent,
      label: name,
      icon: symbolIcon(node.kind),
      group: node.service,
      remote: node.remote,
      isMinor: node.role !== undefined,
    };
    if (!spot) {
      const detail = counted(
        node.folded ?? 0,
        node.kind === 'implementations' ? 'implementation' : nounOf(layer < 0 ? 'callers' : 'callees'),
      );
      const description = `${name}: ${detail}, folded, ${layer < 0 ? 'calling' : 'called by'} ${nameOf(parent ?? '')}. Activate to unfold.`;
      return { ...common, detail, description, tone: 'fold', handles: [], activate: () => actions.unfold(node) };
    }
    const handles = sidesOf(node).map(({ side, count, open, title }): Handle => ({
      side: side === 'callers' ? 'before' : 'after',
      text: open ? '−' : `+${count}`,
      title,
      toggle: () => actions.setOpen(node, side, !open),
    }));
    const relation = parent === undefined ? '' : `, ${layer < 0 ? 'calls' : 'called by'} ${nameOf(parent)}`;
    const closed = sidesOf(node).flatMap(({ side, count, open }) =>
      open ? [] : `. ${counted(count, nounOf(side))} collapsed`,
    );
    return {
      ...common,
      shortLabel: node.kind === 'module' ? undefined : name.slice(name.lastIndexOf('.') + 1),
      detail: node.kind === 'module' ? 'top level' : `${spot.path.split('/').slice(-2).join('/')}:${spot.line}`,
      description: `${name}, ${node.remote ? 'remote ' : ''}${node.kind} at ${placeText(spot)}${relation}${closed.join('')}`,
      tone: id === visit.root || id === visit.to ? 'root' : undefined,
      handles,
      centre: () => actions.centre(node),
      activate() {
        actions.select(id);
        open(spot);
      },
    };
  }

  function sceneEdge(edge: CallEdge): SceneEdge {
    const { from, to, style, contract, count, sites } = edge;
    return {
      id: idOf(edge),
      from,
      to,
      style,
      label: contract && crossingLabel(contract),
      description: `${nameOf(from)} calls ${nameOf(to)}${styleWords[style]}: ${counted(count, 'call site')}`,
      activate() {
        actions.select(idOf(edge));
        open(sites[0]);
      },
    };
  }

  function siteRows(heading: string, edges: CallEdge[], end: 'from' | 'to'): Child[] {
    if (edges.length === 0) return [];
    const rows = edges.flatMap((edge) => [
      ...edge.sites.map((site) => placeRow(styleIcons[edge.style], nameOf(edge[end]) + styleWords[edge.style], site)),
      edge.count > edge.sites.length && html('p', { class: 'dim' }, `and ${edge.count - edge.sites.length} more`),
    ]);
    return [html('h3', {}, heading), ...rows];
  }

  function nodeDetails(node: CallNode): Child[] {
    const command = (key: string, text: string, run: () => void): HTMLElement =>
      button({ class: 'secondary', 'data-key': key }, run, text);
    const commands = html(
      'div',
      { class: 'commands' },
      (node.id !== visit.root || visit.to !== undefined) &&
        command('centre', 'Centre Here', () => actions.centre(node)),
      ...sidesOf(node).map(({ side, open, title }) => command(side, title, () => actions.setOpen(node, side, !open))),
    );
    const unfolded = (id: string): boolean => byId.get(id)?.folded === undefined;
    const incoming = graph.edges.filter((edge) => edge.to === node.id && unfolded(edge.from));
    const outgoing = graph.edges.filter((edge) => edge.from === node.id && unfolded(edge.to));
    return [commands, ...siteRows('Called from', incoming, 'from'), ...siteRows('Calls', outgoing, 'to')];
  }

  return {
    scene: {
      title: visit.to ? `Path between ${visit.name} and ${visit.toName}` : `Calls of ${visit.name}`,
      nodes: graph.nodes.map(sceneNode),
      edges: graph.edges.map(sceneEdge),
      rooted: true,
      isPath: visit.to !== undefined,
    },
    notes: graph.notes,
    detailsOf(id) {
      const node = byId.get(id);
      if (node) return { title: node.name, body: nodeDetails(node) };
      const edge = graph.edges.find((other) => idOf(other) === id);
      return (
        edge && {
          title: `${nameOf(edge.from)} → ${nameOf(edge.to)}`,
          body: siteRows(edge.contract ? crossingLabel(edge.contract) : 'Call sites', [edge], 'from'),
        }
      );
    },
  };
}
