import type { ExplorerEvent, IndexState } from '../../server/src/protocol/messages-explorer';
import { ArchitectureView } from './architecture/view';
import { CallsView } from './calls-view';
import { Canvas } from './canvas';
import { ContractsView } from './contracts-view';
import { button, counted, html, icon, iconButton, refill, wordButton } from './dom';
import { ask, savedState, saveState } from './host';
import { toMermaid } from './mermaid';
import { drawLegend, drawNotice, failureNotice, indexNotice } from './notices';
import { stylesIn, type Scene } from './scene';
import { stateFrom, type State } from './state';
import { toSvgFile } from './svg-file';
import type { Notice, Picture, Shell } from './view';

const viewNames = ['calls', 'contracts', 'architecture'] as const;

/** The page around the views: tabs, picture, details, notes and legend. */
export class Page implements Shell {
  state = stateFrom(savedState());
  private index: IndexState | undefined;
  private picture: Picture | undefined;
  private loads = 0;
  private wantsFocus = false;
  private readonly views = {
    calls: new CallsView(this),
    contracts: new ContractsView(this),
    architecture: new ArchitectureView(this),
  };
  private readonly canvas = new Canvas(() => this.save());
  private readonly tabs = {
    calls: this.tab('calls', 'Calls'),
    contracts: this.tab('contracts', 'Contracts'),
    architecture: this.tab('architecture', 'Architecture'),
  };
  private readonly exports = [
    wordButton('copy', 'Mermaid', 'Copy as Mermaid', () => this.export((scene) => ask('copy', toMermaid(scene)))),
    wordButton('save', 'SVG', 'Save as SVG', () =>
      this.export((scene) => ask('saveSvg', { name: scene.title, svg: toSvgFile(scene) })),
    ),
  ];
  private readonly notice = html('div', { class: 'notice', hidden: '' });
  private readonly sheet = html('div', { class: 'sheet', hidden: '' });
  private readonly details = html('aside', { class: 'details', 'aria-label': 'Details', hidden: '' });
  private readonly notes = html('ul', { class: 'notes', 'aria-label': 'Notes' });
  private readonly legend = html('ul', { class: 'legend', 'aria-label': 'Legend' });
  private readonly strip = html('div', { class: 'strip' }, this.legend, this.canvas.controls);
  private readonly announcer = html('div', { class: 'unseen', role: 'status' });
  private readonly main = html(
    'main',
    { role: 'tabpanel' },
    this.canvas.element,
    this.sheet,
    this.notice,
    this.details,
  );

  constructor() {
    const toEditor = wordButton('window', 'Tab', 'Open in a Tab', () => this.openInTab({}));
    document.body.append(
      html(
        'header',
        {},
        html('div', { role: 'tablist', 'aria-label': 'View' }, ...Object.values(this.tabs)),
        html(
          'div',
          { class: 'controls exports' },
          ...this.exports,
          document.body.dataset.place === 'sidebar' && toEditor,
        ),
        this.views.calls.toolbar,
        this.views.contracts.toolbar,
        this.views.architecture.toolbar,
      ),
      this.main,
      html('footer', {}, this.notes, this.strip),
      this.announcer,
    );
    document.addEventListener('keydown', (event) => this.onKey(event));
    this.canvas.restoreCamera(this.state.camera);
    this.refresh();
  }

  handle(event: Exclude<ExplorerEvent, { type: 'answer' }>): void {
    switch (event.type) {
      case 'index': {
        const stillReady = this.index?.phase === 'ready' && event.state.phase === 'ready';
        this.index = event.state;
        if (stillReady) return;
        this.views.contracts.forget();
        this.views.architecture.forget();
        return this.refresh();
      }
      case 'changed':
        this.views.contracts.forget();
        this.views.architecture.forget();
        return this.refresh();
      case 'cursorMoved':
        return void this.views.calls.followCursor();
      case 'restore':
        this.state = stateFrom(event.state);
        return this.refresh();
      case 'showCalls':
        this.state.view = 'calls';
        return this.views.calls.show(event.symbol);
      case 'showArchitecture':
        this.state.view = 'architecture';
        return this.refresh();
      case 'showContracts':
        this.state.view = 'contracts';
        return this.views.contracts.show(event.id);
    }
  }

  refresh(): void {
    this.save();
    for (const name of viewNames) {
      const active = name === this.state.view;
      this.views[name].toolbar.hidden = !active;
      this.views[name].syncControls();
      this.tabs[name].setAttribute('aria-selected', `${active}`);
      this.tabs[name].tabIndex = active ? 0 : -1;
    }
    void this.load(++this.loads);
  }

  select(id: string | undefined): void {
    this.state.selected = id;
    this.save();
    this.canvas.select(id);
    const details = id === undefined ? undefined : this.picture?.detailsOf(id);
    this.details.hidden = !details;
    if (!details) return this.details.replaceChildren();
    const scrolled = this.details.dataset.about === id ? (this.details.lastElementChild?.scrollTop ?? 0) : 0;
    const body = html('div', { class: 'body' }, ...details.body);
    const close = iconButton('close', 'Close Details', () => this.closeDetails());
    refill(this.details, [
      html('div', { class: 'heading' }, html('h2', { title: details.title }, details.title), close),
      body,
    ]);
    this.details.dataset.about = id;
    body.scrollTop = scrolled;
  }

  seek(text: string): void {
    this.canvas.seek(text);
  }

  focusPicture(): void {
    this.wantsFocus = true;
  }

  openInTab(changes: Partial<State>): void {
    const state: State = { ...this.state, camera: undefined, ...changes };
    void ask('openInEditor', state);
  }

  private export(send: (scene: Scene) => Promise<void>): void {
    if (this.picture) void send(this.picture.exported ?? this.picture.scene);
  }

  private async load(turn: number): Promise<void> {
    this.main.setAttribute('aria-busy', 'true');
    if (!this.index) return;
    const failed = (error: Error): Notice => failureNotice(error.message, () => this.refresh());
    const loaded = indexNotice(this.index) ?? (await this.views[this.state.view].load().catch(failed));
    if (turn !== this.loads) return;
    this.main.setAttribute('aria-busy', 'false');
    // Loading may have followed a rename.
    saveState(this.state);
    this.picture = 'scene' in loaded ? loaded : undefined;
    this.notice.hidden = !!this.picture;
    const sheet = this.picture?.sheet;
    this.sheet.hidden = !sheet;
    refill(this.sheet, [sheet]);
    this.canvas.element.hidden = this.strip.hidden = !this.picture || !!sheet;
    for (const action of this.exports) action.disabled = !this.picture;
    refill(
      this.notes,
      (this.picture?.notes ?? []).map((note) => html('li', {}, icon('info'), note)),
    );
    refill(this.legend, drawLegend(this.picture ? stylesIn(this.picture.scene) : []));
    this.select(this.state.selected);
    if ('scene' in loaded) {
      this.canvas.show(loaded.scene, `${this.state.view} ${loaded.subject}`);
      if (this.wantsFocus) this.focusContent();
      this.announce(`${loaded.scene.title}: ${counted(loaded.scene.nodes.length, 'node')}. ${loaded.notes.join(' ')}`);
    } else {
      this.canvas.clear();
      refill(this.notice, drawNotice(loaded));
      this.announce(loaded.title);
    }
    this.wantsFocus = false;
  }

  private announce(text: string): void {
    if (this.announcer.textContent !== text) this.announcer.textContent = text;
  }

  private tab(view: State['view'], label: string): HTMLButtonElement {
    const tab = button({ role: 'tab' }, () => this.switchTo(view), label);
    tab.addEventListener('keydown', ({ key, altKey }) => {
      if (!altKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
        this.switchTo(viewNames.at(viewNames.indexOf(view) - (key === 'ArrowLeft' ? 1 : viewNames.length - 1)) ?? view);
    });
    return tab;
  }

  private switchTo(view: State['view']): void {
    this.state.view = view;
    this.refresh();
    this.tabs[view].focus();
  }

  private closeDetails(): void {
    const { selected } = this.state;
    this.select(undefined);
    this.focusContent(selected);
  }

  private focusContent(key?: string): void {
    if (this.sheet.hidden) return this.canvas.focus();
    const rows = [...this.sheet.querySelectorAll<HTMLElement>('[data-key]')];
    (rows.find((row) => row.dataset.key === key) ?? rows.at(0))?.focus();
  }

  private onKey(event: KeyboardEvent): void {
    const typing = event.target instanceof HTMLInputElement;
    const step = event.key === 'ArrowLeft' ? -1 : event.key === 'ArrowRight' ? 1 : 0;
    if (event.key === 'Escape' && !this.details.hidden) this.closeDetails();
    else if (event.key === '/' && !typing) this.views[this.state.view].focusSearch();
    else if (event.altKey && step !== 0 && !typing && this.state.view === 'calls') this.views.calls.travel(step);
    else return;
    event.preventDefault();
    // The editor would act on the same keys.
    event.stopPropagation();
  }

  private save(): void {
    const { isFitted, camera } = this.canvas.viewport;
    if (this.picture) this.state.camera = isFitted ? undefined : camera;
    saveState(this.state);
  }
}
