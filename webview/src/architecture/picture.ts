import type { ArchitectureLevel } from '../../../server/src/protocol/messages-architecture';
import { counted } from '../dom';
import type { Scene, SceneEdge, SceneNode } from '../scene';
import { arrowsBetween, chooseDrawn, type Arrow } from './arrows';
import type { Item } from './folding';
import { rowsLayout } from './rows-layout';
import { amountOf, badgeOf, canZoom, detailOf, faultsOf, faultsText, iconOf, styleOf } from './words';

export interface ItemActions {
  choose(item: Item): void;
  select(id: string): void;
  zoomInto(item: Item): void;
}

const keyHelp =
  'Arrow keys move between parts. Enter shows the details of one, Shift+Enter zooms into it and Backspace zooms out.';

/** `notes` says what the picture does not show. */
export function architectureScene(
  title: string,
  level: ArchitectureLevel,
  items: Item[],
  actions: ItemActions,
): { scene: Scene; exported: Scene; notes: string[] } {
  const arrows = arrowsBetween(items, level);
  const drawn = chooseDrawn(arrows);
  const latent = arrows.filter((arrow) => !drawn.includes(arrow));
  const names = new Map(items.map(({ id, name }) => [id, name]));
  const nodes = items.map((item): SceneNode => {
    const [detail, faults] = [detailOf(item), faultsOf(item, level)];
    return {
      id: item.id,
      label: item.name,
      detail,
      icon: iconOf(item),
      tone: item.isFold ? 'fold' : undefined,
      remote: item.parts.every(({ remote }) => remote),
      description: `${item.name}: ${[detail, ...faultsText(faults)].join(', ')}`,
      badge: badgeOf(faults),
      handles: [],
      activate: () => actions.choose(item),
      centre: canZoom(item) ? () => actions.zoomInto(item) : undefined,
    };
  });
  const edgeOf = (arrow: Arrow, isLatent: boolean): SceneEdge => {
    const { id, from, to } = arrow;
    const description = `${names.get(from)} → ${names.get(to)}: ${[amountOf(arrow), ...faultsText(arrow)].join(', ')}`;
    return { id, from, to, style: styleOf(arrow), isLatent, description, activate: () => actions.select(id) };
  };
  const edges = [...drawn.map((arrow) => edgeOf(arrow, false)), ...latent.map((arrow) => edgeOf(arrow, true))];
  const folds = items.filter(({ isFold }) => isFold);
  const folded = folds.reduce((sum, { parts }) => sum + parts.length, 0);
  const notes = [
    folds.length > 0 && `${counted(folded, 'part')} are folded into ${counted(folds.length, 'group')}.`,
    latent.length > 0 &&
      `${drawn.length} of ${counted(arrows.length, 'link')} are drawn; point at a part to see all of its own.`,
  ].filter((note) => note !== false);
  const scene: Scene = { title, nodes, edges, rooted: false, keyHelp, layOut: (size) => rowsLayout(scene, size) };
  const share = latent.length > 0 ? `, ${drawn.length} of ${arrows.length} links` : '';
  return { scene, exported: { ...scene, title: title + share, edges: edges.slice(0, drawn.length) }, notes };
}
