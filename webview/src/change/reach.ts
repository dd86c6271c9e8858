// The picture of how far a change reaches, and the dependants behind it.
import type { Reach, ReachedArea, ReachLink } from '../../../server/src/protocol/messages-change';
import { counted, html, icon, svg, type Child } from '../dom';
import { arrowheads, drawScene } from '../draw';
import { layeredLayout, type Layout } from '../layout';
import { outlineLayout } from '../outline-layout';
import { edgeId, type Scene, type SceneEdge, type SceneNode } from '../scene';
import { shortened } from '../text-metrics';
import { drawList, drawPlace, drawToggle, type Sheet } from './rows';

const mostDrawn = 12;
const firstDependants = 8;
/** Layers side by side are not shrunk further than this. */
const readableScale = 0.85;
const widestOutline = 420;
/** The share of a wide view that its right column has. */
const narrowColumn = 0.38;
const icons = { service: 'server-process', folder: 'folder', pack: 'cloud' };
const listKey = 'dependants';
const keyOf = (name: string): string => `area ${name}`;

function detailOf({ changed, dependants, broken }: ReachedArea): string {
  const parts = [
    changed > 0 && `${changed.toLocaleString('en')} changed`,
    dependants.total > 0 && counted(dependants.total, 'dependant'),
    changed + dependants.total === 0 && broken > 0 && 'broken by the change',
  ];
  return parts.filter(Boolean).join(' · ');
}

function showDependants(sheet: Sheet, name: string): void {
  sheet.setOpen([listKey, keyOf(name)], true);
  [...document.querySelectorAll<HTMLElement>('.toggle')].find(({ dataset }) => dataset.key === keyOf(name))?.focus();
}

/** The most telling links first, without the weakest of each cycle: arrows both ways show no direction. */
function withoutCycles(links: ReachLink[]): ReachLink[] {
  const rank = ({ isBroken, contracts }: ReachLink): number => 2 * Number(isBroken) + Number(contracts.length > 0);
  const kept: ReachLink[] = [];
  for (const link of links.toSorted((a, b) => rank(b) - rank(a) || b.count - a.count)) {
    const beyond = new Set([link.to]);
    for (const name of beyond) for (const { from, to } of kept) if (from === name) beyond.add(to);
    if (!beyond.has(link.from)) kept.push(link);
  }
  return kept;
}

/** Hangs each area from one other: by the first of `links` that leads to it from the change. */
function treeOf({ areas, links }: Reach): Map<string, Pick<SceneNode, 'layer' | 'parent'>> {
  const placed = new Map<string, Pick<SceneNode, 'layer' | 'parent'>>();
  const reached = new Set(links.map(({ to }) => to));
  const rank = ({ name, changed }: ReachedArea): number => (changed > 0 ? Number(reached.has(name)) : 2);
  for (const area of areas) if (rank(area) === 0) placed.set(area.name, { layer: 0 });
  for (const { name } of areas.toSorted((a, b) => rank(a) - rank(b))) {
    if (!placed.has(name)) placed.set(name, { layer: 0 });
    for (let next; (next = links.find(({ from, to }) => placed.has(from) && !placed.has(to)));)
      placed.set(next.to, { layer: (placed.get(next.from)?.layer ?? 0) + 1, parent: next.from });
  }
  return placed;
}

function nodesOf(sheet: Sheet, reach: Reach): SceneNode[] {
  const { areas } = reach;
  const byName = new Map(areas.map((area) => [area.name, area]));
  return Array.from(treeOf(reach), ([name, place]): SceneNode => {
    const area = byName.get(name) as ReachedArea;
    const problems = counted(area.broken, 'broken place');
    return {
      ...{ id: name, label: name, detail: detailOf(area), icon: icons[area.kind], handles: [], ...place },
      remote: area.kind === 'pack',
      detailCut: 'end',
      tone: area.changed > 0 ? 'root' : undefined,
      description: [name, area.kind === 'pack' && 'a pack', detailOf(area), area.broken > 0 && problems]
        .filter(Boolean)
        .join(', '),
      badge: area.broken > 0 ? { severity: 'error', text: String(area.broken) } : undefined,
      activate: () => showDependants(sheet, name),
    };
  });
}

function edgeOf(sheet: Sheet, { from, to, contracts, isBroken }: ReachLink): SceneEdge {
  const through = contracts.length > 0 ? `, through ${contracts.join(', ')}` : '';
  return {
    ...{ id: edgeId(from, to), from, to },
    style: isBroken ? 'broken' : contracts.length > 0 ? 'contract' : 'exact',
    label: contracts.length > 1 ? counted(contracts.length, 'contract') : contracts.at(0),
    description: `The change in ${from} ${isBroken ? 'breaks' : 'reaches'} ${to}${through}`,
    activate: () => showDependants(sheet, to),
  };
}

/** Layers side by side, without labels if need be, or else an outline with one arrow to each area. */
function layOut(scene: Scene, { width, isWide }: Sheet): [Scene, Layout] {
  const unlabelled = { ...scene, edges: scene.edges.map((edge) => ({ ...edge, label: undefined })) };
  for (const wide of scene.edges.length > 0 && width > widestOutline ? [scene, unlabelled] : []) {
    const layout = layeredLayout(wide, true);
    if (layout.width * readableScale <= width) return [wide, layout];
  }
  const own = Math.min(isWide ? width * narrowColumn : width, widestOutline);
  const edges = scene.nodes.flatMap(({ id, parent, layer = 0, badge }) => {
    const edge = scene.edges.find(({ from, to }) => from === parent && to === id);
    // The label shares its line with the badge.
    const label = badge && edge?.label ? shortened(edge.label, 'detail', own - 28 * layer - 84, 'end') : edge?.label;
    return edge ? { ...edge, label } : [];
  });
  const outline = { ...scene, edges };
  return [outline, outlineLayout(outline, own)];
}

function drawPicture(sheet: Sheet, reach: Reach): Child[] {
  const links = withoutCycles(reach.links);
  const nodes = nodesOf(sheet, { ...reach, links }).slice(0, mostDrawn);
  const drawn = new Set(nodes.map(({ id }) => id));
  const edges = links.filter(({ from, to }) => drawn.has(from) && drawn.has(to)).map((link) => edgeOf(sheet, link));
  const [scene, layout] = layOut({ title: 'How far the change reaches', nodes, edges, rooted: true }, sheet);
  // A badge stands above its node.
  const viewBox = `0 -8 ${layout.width} ${layout.height + 4}`;
  const attributes = { class: 'reach-picture', role: 'group', 'aria-label': scene.title, viewBox, width: layout.width };
  const picture = svg('svg', attributes, arrowheads(), ...drawScene(scene, layout));
  for (const element of picture.querySelectorAll<SVGElement>('[data-id]')) {
    const part = [...scene.nodes, ...scene.edges].find(({ id }) => id === element.dataset.id);
    element.addEventListener('click', () => part?.activate());
    element.addEventListener('keydown', ({ key }) => key === 'Enter' && part?.activate());
    if (element.classList.contains('node')) element.tabIndex = 0;
  }
  picture.classList.toggle('layered', !layout.outline);
  const [boxes, arrows] = [reach.areas.length - nodes.length, reach.links.length - scene.edges.length];
  const undrawn = [boxes > 0 && `${boxes} of the ${reach.areas.length} boxes`, arrows > 0 && counted(arrows, 'arrow')];
  return [
    picture,
    boxes + arrows > 0 && html('p', { class: 'cut' }, `Not drawn: ${undrawn.filter(Boolean).join(' and ')}.`),
  ];
}

function drawArea(sheet: Sheet, area: ReachedArea): HTMLElement {
  const key = keyOf(area.name);
  const isOpen = sheet.isOpen(key, false);
  return html(
    'div',
    { class: 'item' },
    drawToggle(sheet, key, isOpen, icon(icons[area.kind]), area.name, html('span', { class: 'dim' }, detailOf(area))),
    isOpen && area.dependants.total === 0 && html('p', { class: 'cut' }, 'No dependant was found here.'),
    isOpen && drawList(sheet, key, area.dependants, firstDependants, (place, own) => drawPlace(sheet, place, own)),
  );
}

export function drawReach(sheet: Sheet, reach: Reach): Child[] {
  const { areas, steps } = reach;
  const dependants = areas.reduce((sum, area) => sum + area.dependants.total, 0);
  const summary = `${dependants > 0 ? counted(dependants, 'dependant') : 'No proved dependant'} within ${steps} steps`;
  const isOpen = sheet.isOpen(listKey, false);
  return [
    ...drawPicture(sheet, reach),
    drawToggle(sheet, listKey, isOpen, summary),
    isOpen && html('ul', { class: 'areas' }, ...areas.map((area) => html('li', {}, drawArea(sheet, area)))),
  ];
}
