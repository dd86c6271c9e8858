import type {
  ArchitectureLevel,
  BrokenRule,
  LinkSite,
  LinkSites,
} from '../../../server/src/protocol/messages-architecture';
import type { Spot } from '../../../server/src/protocol/messages-explorer';
import { button, html, icon, type Child } from '../dom';
import { fileName, open, placeText } from '../view';
import { arrowsBetween, isInferred, type Arrow } from './arrows';
import { itemOf, type Item } from './folding';
import { amountOf, canZoom, detailOf, faultsOf, iconOf, type Faults } from './words';

const mostRows = 50;

export interface Actions {
  select(id: string): void;
  zoomInto(item: Item): void;
  sitesOf(arrow: Arrow): Promise<LinkSites>;
}

/** The row that leads to other details has their id as its key, so the focus goes on to the element with these. */
const focusFor = (id: string) => ({ tabindex: -1, 'data-key': id });

function section<Entry>(title: string, entries: Entry[], rowsOf: (entry: Entry) => Child | Child[]): Child[] {
  if (entries.length === 0) return [];
  const rest = html('div');
  const showAll = (): void => rest.replaceChildren(html('div', {}, ...entries.slice(mostRows).flatMap(rowsOf)));
  if (entries.length > mostRows)
    rest.append(button({ class: 'row dim' }, showAll, `Show ${entries.length - mostRows} more`));
  return [html('h3', {}, `${title} (${entries.length})`), ...entries.slice(0, mostRows).flatMap(rowsOf), rest];
}

/** It wraps, so that a narrow pane cuts off neither the text nor the place. */
const spotRow = (iconName: string, text: string, spot: Spot, remark = ''): HTMLElement =>
  button(
    { class: 'row problem', title: placeText(spot) },
    () => open(spot),
    icon(iconName),
    html('span', {}, `${text} `, html('span', { class: 'place' }, `${remark}${fileName(spot.path)}:${spot.line}`)),
  );

const brokenRows = ({ what, spot, rule }: BrokenRule): Child[] => [
  spotRow('error', what, spot),
  spotRow('law', 'The rule', rule),
];

/** The pane for any item or arrow of a level, also for those that the picture does not show. */
export class Details {
  /** The shown items, and every other part by itself. */
  private readonly items: Map<string, Item>;
  private readonly arrows: Arrow[];
  private readonly names: Map<string, string>;

  constructor(
    private readonly level: ArchitectureLevel,
    private readonly shown: Item[],
    private readonly actions: Actions,
  ) {
    this.items = new Map([...level.parts.map(itemOf), ...shown].map((item) => [item.id, item]));
    this.names = new Map([...this.items].map(([id, { name }]) => [id, name]));
    this.arrows = arrowsBetween(level.parts.map(itemOf), level);
  }

  of(id: string): { title: string; body: Child[] } | undefined {
    const item = this.items.get(id);
    if (item) return { title: item.name, body: this.itemBody(item) };
    const arrow = [...this.arrows, ...arrowsBetween(this.shown, this.level)].find((one) => one.id === id);
    return arrow && { title: this.way([arrow.from, arrow.to]), body: this.arrowBody(arrow) };
  }

  private way(ids: string[]): string {
    return ids.map((id) => this.names.get(id)).join(' → ');
  }

  private row(iconName: string, name: string, detail: string, id: string): HTMLElement {
    return button(
      { class: 'row', title: name, 'data-key': id },
      () => this.actions.select(id),
      icon(iconName),
      html('span', { class: 'name' }, name),
      html('span', { class: 'dim' }, detail),
    );
  }

  private commands(item: Item, named = false): Child[] {
    const { spot } = item.parts[0];
    const zoom = (): void => this.actions.zoomInto(item);
    return [
      canZoom(item) && button({ class: 'secondary' }, zoom, named ? `Zoom into ${item.name}` : 'Zoom In'),
      !named && !item.isFold && spot && button({ class: 'secondary' }, () => open(spot, true), 'Open Code'),
    ];
  }

  private faults({ broken, cycles }: Faults): Child[] {
    const cycleRow = (way: string[]): HTMLElement => {
      const [from, to] = [way[way.length - 1], way[0]];
      const closing = this.arrows.find((arrow) => arrow.from === from && arrow.to === to && arrow.kind === 'code');
      const select = (): void => closing && this.actions.select(closing.id);
      return button(
        { class: 'row problem', 'data-key': closing?.id },
        select,
        icon('sync'),
        html('span', {}, this.way([from, ...way])),
      );
    };
    return [...section('Forbidden imports', broken, brokenRows), ...section('Cycles', cycles, cycleRow)];
  }

  private itemBody(item: Item): Child[] {
    const own = new Set(item.parts.map(({ id }) => id));
    const side = (title: string, near: 'from' | 'to', far: 'from' | 'to', isOutside: boolean): Child[] => {
      const partOf = (arrow: Arrow): Item => this.items.get(arrow[far]) as Item;
      const arrows = this.arrows
        .filter((arrow) => own.has(arrow[near]) && !own.has(arrow[far]))
        .filter((arrow) => (partOf(arrow).parts[0].outside ?? false) === isOutside);
      return section(
        title,
        arrows.sort((a, b) => b.count - a.count),
        (arrow) => {
          const name = item.isFold ? this.way([arrow.from, arrow.to]) : partOf(arrow).name;
          return this.row(
            iconOf(partOf(arrow)),
            name,
            amountOf(arrow) + (isInferred(arrow) ? ', inferred' : ''),
            arrow.id,
          );
        },
      );
    };
    const { kind } = item.parts[0];
    const [uses, usedBy] = kind === 'topic' ? ['Listeners', 'Senders'] : ['Uses', 'Used by'];
    const members = item.isFold ? item.parts.map(itemOf).sort((a, b) => a.name.localeCompare(b.name)) : [];
    return [
      html(
        'div',
        { class: 'commands' },
        html('span', { class: 'dim', ...focusFor(item.id) }, detailOf(item)),
        ...this.commands(item),
      ),
      ...this.faults(faultsOf(item, this.level)),
      ...section('Holds', members, (one) => this.row(iconOf(one), one.name, detailOf(one), one.id)),
      ...side(uses, 'from', 'to', false),
      ...side(usedBy, 'to', 'from', false),
      ...side('Uses, outside this level', 'from', 'to', true),
      ...side('Used from outside this level', 'to', 'from', true),
    ];
  }

  private arrowBody(arrow: Arrow): Child[] {
    const sites = html('div', { class: 'sites' }, html('p', { class: 'dim' }, 'Loading…'));
    const rowOf = ({ user, used, spot, ...site }: LinkSite): HTMLElement =>
      spot
        ? spotRow(
            'arrow-small-right',
            used,
            spot,
            `${site.isInferred ? 'inferred, ' : ''}${user ? `in ${user}, ` : ''}`,
          )
        : html('p', {}, `${user} → ${used}`);
    this.actions.sitesOf(arrow).then(
      ({ sites: first, count }) => {
        const cut = count > first.length && html('p', { class: 'dim' }, `and ${count - first.length} more`);
        sites.replaceChildren(html('div', {}, ...first.map(rowOf), cut));
      },
      (error: Error) => sites.replaceChildren(html('p', {}, `The sites could not be listed: ${error.message}`)),
    );
    const ends = [arrow.from, arrow.to].flatMap((id) => this.commands(this.items.get(id) as Item, true));
    const inferred = arrow.count - arrow.exact;
    const isListed = arrow.kind === 'catalogue';
    const remark = isListed ? ', named in a manifest or an import' : inferred > 0 ? `, ${inferred} inferred` : '';
    return [
      html('div', { class: 'commands' }, ...ends),
      ...this.faults(arrow),
      html('h3', focusFor(arrow.id), amountOf(arrow) + remark),
      sites,
      isListed && html('p', { class: 'dim' }, `Zoom into ${this.names.get(arrow.from)} for the sites.`),
    ];
  }
}
