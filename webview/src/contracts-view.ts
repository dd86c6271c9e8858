import { contractKindNames, type ContractEntry } from '../../server/src/protocol/messages-explorer';
import { contractId, contractsPicture } from './contracts-picture';
import { button, html, refill } from './dom';
import { ask } from './host';
import type { Notice, Picture, Shell, View } from './view';

export class ContractsView implements View {
  readonly toolbar: HTMLElement;
  private readonly filter = html('input', {
    type: 'text',
    placeholder: 'Filter by contract or service',
    'aria-label': 'Filter contracts',
  });
  private readonly chips = html('div', { class: 'controls chips', role: 'group', 'aria-label': 'Kinds of contract' });
  private entries: ContractEntry[] | undefined;

  constructor(private readonly shell: Shell) {
    this.toolbar = html(
      'div',
      { class: 'toolbar' },
      html('div', { class: 'controls wide' }, html('div', { class: 'search' }, this.filter)),
      this.chips,
    );
    this.filter.addEventListener('input', () => {
      shell.state.contractFilter = this.filter.value;
      shell.refresh();
    });
  }

  /** The code has changed, so the contracts must be fetched again. */
  forget(): void {
    this.entries = undefined;
  }

  show(id: string | undefined): void {
    const { state } = this.shell;
    if (id !== undefined) {
      state.contractFilter = '';
      state.kindsShown[id.split('::')[0]] = true;
      state.selected = contractId(id);
    }
    this.shell.refresh();
  }

  syncControls(): void {
    this.filter.value = this.shell.state.contractFilter;
  }

  focusSearch(): void {
    this.filter.focus();
  }

  async load(): Promise<Picture | Notice> {
    const { state } = this.shell;
    const all = this.entries ?? (this.entries = await ask('contracts', null));
    const kinds = [...new Set([...Object.keys(contractKindNames), ...all.map((entry) => entry.kind)])].filter((kind) =>
      all.some((entry) => entry.kind === kind),
    );
    // Environment variables outnumber everything else, and seldom join two services.
    const isShown = (kind: string): boolean => state.kindsShown[kind] ?? (kind !== 'env' || kinds.length === 1);
    const chip = (kind: string): HTMLElement =>
      button(
        { class: 'chip', 'aria-pressed': isShown(kind), 'data-key': kind },
        () => {
          state.kindsShown[kind] = !isShown(kind);
          this.shell.refresh();
        },
        `${contractKindNames[kind] ?? kind} `,
        html('span', { class: 'dim' }, `${all.filter((entry) => entry.kind === kind).length}`),
      );
    refill(this.chips, kinds.map(chip));

    const sought = state.contractFilter.trim().toLowerCase();
    const matches = (entry: ContractEntry): boolean =>
      [entry.label, ...[...entry.providers, ...entry.consumers].map((end) => end.service ?? '')].some((text) =>
        text.toLowerCase().includes(sought),
      );
    const shown = all.filter((entry) => isShown(entry.kind) && matches(entry));
    if (all.length === 0) {
      const text =
        'Clew looks for HTTP routes and requests, gRPC, GraphQL, topics, WebSocket events and environment variables. Open the repositories on both sides of an API to see them joined.';
      return { icon: 'plug', title: 'No contracts found', text };
    }
    if (shown.length === 0)
      return { icon: 'filter', title: 'Nothing matches', text: 'Change the filter, or turn on more kinds.' };
    return {
      subject: JSON.stringify([sought, kinds.filter(isShown)]),
      ...contractsPicture(shown, (id) => this.shell.select(id)),
    };
  }
}
