import { sideKey, type CallGraphQuery, type SymbolSummary } from '../../server/src/protocol/messages-explorer';
import { symbolIcon } from '../../server/src/protocol/messages-icons';
import { callsPicture, type CallActions } from './calls-picture';
import { button, chip, html, icon, iconButton, refill, select, wordButton } from './dom';
import { ask } from './host';
import { roleChip, roles } from './role-chips';
import type { Visit } from './state';
import { SymbolSearch } from './symbol-search';
import { fileName, type Notice, type Picture, type Shell, type View } from './view';

const longestHistory = 50;
type Named = Pick<SymbolSummary, 'id' | 'name'>;

/** The keys of opened sides and folds hold the id too. */
function rename(visit: Visit, from: string, { id, name }: Named): void {
  if (visit.root === from) Object.assign(visit, { root: id, name });
  if (visit.to === from) Object.assign(visit, { to: id, toName: name });
  for (const side of ['callers', 'callees'] as const) {
    const [before, after] = [sideKey(side, from), sideKey(side, id)];
    if (before in visit.expanded) visit.expanded[after] = visit.expanded[before];
    visit.unfolded = visit.unfolded.map((key) =>
      key.startsWith(`${before} `) ? after + key.slice(before.length) : key,
    );
  }
}

export class CallsView implements View {
  readonly toolbar: HTMLElement;
  private readonly back = iconButton('arrow-left', 'Back', () => this.travel(-1));
  private readonly forward = iconButton('arrow-right', 'Forward', () => this.travel(1));
  private readonly search = new SymbolSearch(
    'symbols',
    'Search symbols',
    (symbol) => this.pick(symbol),
    (text) => this.shell.seek(text),
  );
  private readonly target = new SymbolSearch('targets', 'Path to', (symbol) => this.showPath(symbol));
  private readonly direction = select(
    'Direction',
    [
      ['both', 'Both ways'],
      ['callers', 'Callers'],
      ['callees', 'Callees'],
    ],
    (value) => this.reshape({ direction: value as CallGraphQuery['direction'] }),
  );
  private readonly depth = select(
    'Depth',
    [1, 2, 3, 4, 5].map((depth) => [`${depth}`, `Depth ${depth}`]),
    (value) => this.reshape({ depth: Number(value) }),
  );
  private readonly path = wordButton('arrow-both', 'Path to…', 'Find a Path to Another Symbol', () =>
    this.togglePath(),
  );
  private readonly chips = html('div', { class: 'controls chips', role: 'group', 'aria-label': 'Options' });
  private readonly follow = chip(
    { title: 'Centre on the symbol at the cursor', 'data-key': 'follow' },
    () => {
      this.shell.state.followCursor = !this.shell.state.followCursor;
      this.shell.refresh();
      void this.followCursor();
    },
    'Follow cursor',
  );
  private asksForTarget = false;

  constructor(private readonly shell: Shell) {
    this.toolbar = html(
      'div',
      { class: 'toolbar' },
      html('div', { class: 'controls wide' }, this.back, this.forward, this.search.element),
      html('div', { class: 'controls' }, this.direction, this.depth, this.path),
      this.chips,
      this.target.element,
    );
  }

  private get visit(): Visit | undefined {
    return this.shell.state.visits[this.shell.state.position];
  }

  syncControls(): void {
    const { state } = this.shell;
    const showsPath = this.visit?.to !== undefined;
    this.back.disabled = state.position <= 0;
    this.forward.disabled = state.position >= state.visits.length - 1;
    this.direction.value = state.direction;
    this.depth.value = `${state.depth}`;
    this.direction.hidden = this.depth.hidden = this.chips.hidden = showsPath;
    this.path.disabled = !this.visit;
    this.path.setAttribute('aria-pressed', `${showsPath || this.asksForTarget}`);
    refill(this.chips, [...roles.map((role) => roleChip(this.shell, role)), this.follow]);
    this.follow.setAttribute('aria-pressed', `${state.followCursor}`);
    this.target.element.hidden = !showsPath && !this.asksForTarget;
    this.target.input.placeholder = `Path from ${this.visit?.name} to ${this.visit?.toName ?? '…'}`;
  }

  focusSearch(): void {
    this.search.input.focus();
  }

  show({ id, name }: Named): void {
    if (this.visit?.root === id && this.visit.to === undefined) return this.shell.refresh();
    this.go({ root: id, name, expanded: {}, unfolded: [] });
  }

  async followCursor(): Promise<void> {
    const { state } = this.shell;
    if (!state.followCursor || state.view !== 'calls') return;
    const symbol = await ask('symbolAtCursor', null).catch(() => null);
    if (symbol && symbol.id !== this.visit?.root) this.show(symbol);
  }

  travel(steps: number): void {
    const { state } = this.shell;
    if (!state.visits[state.position + steps]) return;
    state.position += steps;
    this.arrive();
  }

  async load(): Promise<Picture | Notice> {
    const { visit } = this;
    if (!visit) return this.welcome();
    const { root, to, expanded, unfolded } = visit;
    const { direction, depth, hideTests, hideGenerated } = this.shell.state;
    const graph = await ask('callGraph', { root, to, expanded, unfolded, direction, depth, hideTests, hideGenerated });
    if (graph.renamed) {
      rename(visit, graph.renamed.from, graph.renamed.to);
      this.syncControls();
      return this.load();
    }
    const subject = JSON.stringify([root, to, direction, depth]);
    if (graph.nodes.length > 0) return { subject, ...callsPicture(graph, visit, this.actionsFor(visit)) };
    return { icon: 'search-stop', title: 'Symbol not found', text: graph.notes.join(' ') };
  }

  private async welcome(): Promise<Notice> {
    const suggestions = await ask('suggestions', null);
    const rows = suggestions.map((symbol) =>
      button(
        { class: 'row', title: symbol.id, 'data-key': symbol.id },
        () => this.pick(symbol),
        icon(symbolIcon(symbol.kind)),
        html('span', { class: 'name' }, symbol.name),
        html('span', { class: 'dim' }, fileName(symbol.spot.path)),
      ),
    );
    return {
      icon: 'type-hierarchy',
      title: 'See who calls what',
      text: 'Search for a symbol, or right-click one in the editor and choose Clew, Show Call Chain.',
      extras: [rows.length > 0 && html('div', { class: 'suggestions' }, html('h3', {}, 'Most used'), ...rows)],
    };
  }

  private actionsFor(visit: Visit): CallActions {
    return {
      select: (id) => this.shell.select(id),
      centre: (node) => this.show(node),
      setOpen: (node, side, open) => {
        const key = sideKey(side, node.id);
        visit.expanded[key] = open;
        // A fold's id starts with the key of the side that it is on.
        if (!open) visit.unfolded = visit.unfolded.filter((id) => !id.startsWith(`${key} `));
        this.shell.refresh();
      },
      unfold: (node) => {
        visit.unfolded.push(node.id);
        this.shell.refresh();
      },
    };
  }

  private pick(symbol: Named): void {
    this.show(symbol);
    this.shell.focusPicture();
  }

  private showPath({ id, name }: Named): void {
    if (this.visit) this.go({ ...this.visit, to: id, toName: name, expanded: {}, unfolded: [] });
  }

  private togglePath(): void {
    if (this.visit?.to !== undefined) return this.show({ id: this.visit.root, name: this.visit.name });
    this.asksForTarget = !this.asksForTarget;
    this.syncControls();
    this.target.input.focus();
  }

  private reshape(change: Partial<Pick<CallGraphQuery, 'direction' | 'depth'>>): void {
    Object.assign(this.shell.state, change);
    if (this.visit) this.visit.expanded = {};
    this.shell.refresh();
  }

  private go(visit: Visit): void {
    const { state } = this.shell;
    state.visits = [...state.visits.slice(0, state.position + 1), visit].slice(-longestHistory);
    state.position = state.visits.length - 1;
    this.arrive();
  }

  private arrive(): void {
    this.asksForTarget = false;
    this.shell.select(undefined);
    this.shell.refresh();
  }
}
