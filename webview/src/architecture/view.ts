import type { ArchitectureLevel, LinkSites } from '../../../server/src/protocol/messages-architecture';
import { button, chip, html, icon, iconButton, refill } from '../dom';
import { ask } from '../host';
import { narrowWidth } from '../layout';
import type { ArchitectureState, Stop } from '../state';
import { open, type Notice, type Picture, type Shell, type View } from '../view';
import './architecture.css';
import type { Arrow } from './arrows';
import { Details } from './details';
import { foldParts, importanceIn, matching, openFolds, type Item } from './folding';
import { partList } from './list';
import { architectureScene } from './picture';
import { canZoom, groupOf } from './words';

const mostStops = 50;
const testsTitle = 'Show Tests, Examples and Generated Code';

export class ArchitectureView implements View {
  readonly toolbar: HTMLElement;
  private readonly back = iconButton('arrow-left', 'Back', () => this.travel(-1));
  private readonly forward = iconButton('arrow-right', 'Forward', () => this.travel(1));
  private readonly up = iconButton('arrow-up', 'Up One Level', () => this.zoomOut());
  private readonly tests = chip(
    { title: testsTitle, 'aria-label': testsTitle },
    () => {
      this.state.withTests = !this.state.withTests;
      this.shell.refresh();
    },
    'Tests',
  );
  private readonly filter = html('input', { type: 'text', placeholder: 'Filter', 'aria-label': 'Filter this level' });
  private readonly breadcrumb = html('nav', { class: 'breadcrumb', 'aria-label': 'Breadcrumb' });
  private readonly narrow = matchMedia(`(width < ${narrowWidth}px)`);
  private known: { key: string; level: ArchitectureLevel } | undefined;
  /** The stops of the breadcrumb, the current one last. */
  private trail: Stop[] = [];

  constructor(private readonly shell: Shell) {
    const search = html('div', { class: 'search' }, this.filter);
    const controls = html('div', { class: 'controls wide' }, this.back, this.forward, this.up, search, this.tests);
    this.toolbar = html('div', { class: 'toolbar architecture' }, controls, this.breadcrumb);
    this.filter.addEventListener('input', () => {
      this.state.filter = this.filter.value;
      shell.refresh();
    });
    this.narrow.addEventListener('change', () => !this.toolbar.hidden && shell.refresh());
    document.addEventListener('keydown', (event) => this.onKey(event));
  }

  private get state(): ArchitectureState {
    return this.shell.state.architecture;
  }

  /** The code has changed, so the level must be fetched again. */
  forget(): void {
    this.known = undefined;
  }

  syncControls(): void {
    const { filter, position, stops, withTests } = this.state;
    this.filter.value = filter;
    this.back.disabled = position === 0;
    this.forward.disabled = position === stops.length - 1;
    this.tests.setAttribute('aria-pressed', `${withTests}`);
  }

  focusSearch(): void {
    this.filter.focus();
  }

  async load(): Promise<Picture | Notice> {
    const { stops, position, withTests, filter } = this.state;
    const stop = stops[position];
    const query = { scope: stop.scope, withTests };
    const key = JSON.stringify(query);
    const level = this.known?.key === key ? this.known.level : await ask('architecture', query);
    const { parts: all, opened } = openFolds(level, stop.folds);
    // The user may have moved on while the answer was on its way.
    if (stop === this.state.stops[this.state.position]) {
      this.known = { key, level };
      this.showTrail(level, opened);
    }
    const parts = matching(all, filter);
    if (all.length === 0)
      return {
        icon: 'layers',
        title: 'Nothing to show',
        text: ['No source code was found here.', ...level.notes].join(' '),
      };
    if (parts.length === 0)
      return { icon: 'filter', title: 'Nothing matches', text: 'No part of this level has that in its name.' };

    const sitesOf = ({ links, kind }: Arrow): Promise<LinkSites> => {
      const [from, to] = (['from', 'to'] as const).map((end) => [...new Set(links.map((link) => link[end]))]);
      return ask('architectureSites', { ...query, from, to, kind });
    };
    const actions = {
      sitesOf,
      select: (id: string) => this.shell.select(id),
      zoomInto: (item: Item) => this.zoomInto(item, level),
      choose: (item: Item) => this.choose(item),
    };
    const items = foldParts(parts, importanceIn(level));
    const title = `Architecture of ${opened.at(-1)?.name ?? level.trail.at(-1)?.name}`;
    const { scene, exported, notes } = architectureScene(title, level, items, actions);
    const sheet = this.narrow.matches ? partList(level, parts, actions) : undefined;
    const details = new Details(level, items, actions);
    return {
      scene,
      exported,
      sheet,
      subject: JSON.stringify([stop, filter, withTests]),
      notes: [
        [
          ...(parts.length < all.length ? [`${parts.length} of ${all.length} parts match.`] : []),
          ...(sheet ? [] : notes),
          ...level.notes,
        ].join(' '),
      ].filter(Boolean),
      detailsOf: (id) => details.of(id),
    };
  }

  private showTrail({ trail }: ArchitectureLevel, opened: Item[]): void {
    const { scope, folds } = this.state.stops[this.state.position];
    const crumbs = [
      ...trail.map(({ id, name, kind }) => ({ name, isPack: kind === 'pack', stop: { scope: id, folds: [] } })),
      ...opened.map(({ name }, i) => ({ name, isPack: false, stop: { scope, folds: folds.slice(0, i + 1) } })),
    ];
    this.trail = crumbs.map(({ stop }) => stop);
    this.up.disabled = crumbs.length < 2;
    refill(
      this.breadcrumb,
      crumbs.flatMap(({ name, isPack, stop }, i) => [
        i > 0 && icon('chevron-right'),
        button(
          { 'aria-current': i === crumbs.length - 1 ? 'location' : undefined, title: name },
          () => i < crumbs.length - 1 && this.goTo(stop),
          isPack && icon('cloud'),
          name,
        ),
      ]),
    );
  }

  private choose(item: Item): void {
    const [part] = item.parts;
    this.shell.select(item.id);
    if (!canZoom(item) && part.spot && groupOf(part) === 'symbol') open(part.spot);
  }

  private zoomInto({ id, isFold }: Item, { trail }: ArchitectureLevel): void {
    const folds = this.trail.at(-1)?.folds ?? [];
    this.goTo(
      isFold
        ? { scope: trail[trail.length - 1].id, folds: [...folds, { id, filter: this.state.filter }] }
        : { scope: id, folds: [] },
    );
  }

  private zoomOut(): void {
    const stop = this.trail.at(-2);
    if (stop) this.goTo(stop);
  }

  private goTo(stop: Stop): void {
    const { state } = this;
    state.stops = [...state.stops.slice(0, state.position + 1), stop].slice(-mostStops);
    this.arrive(state.stops.length - 1);
  }

  private travel(step: number): void {
    const position = this.state.position + step;
    if (position >= 0 && position < this.state.stops.length) this.arrive(position);
  }

  private arrive(position: number): void {
    Object.assign(this.state, { position, filter: '' });
    this.shell.select(undefined);
    this.shell.focusPicture();
    this.shell.refresh();
  }

  private onKey(event: KeyboardEvent): void {
    const { key, altKey, target } = event;
    if (this.toolbar.hidden || target instanceof HTMLInputElement) return;
    const isInList = target instanceof Element && target.closest('.parts') !== null;
    if (altKey && (key === 'ArrowLeft' || key === 'ArrowRight')) this.travel(key === 'ArrowLeft' ? -1 : 1);
    else if (key === 'Backspace' || (key === 'ArrowLeft' && isInList)) this.zoomOut();
    else return;
    event.preventDefault();
    // The editor would act on the same keys.
    event.stopPropagation();
  }
}
