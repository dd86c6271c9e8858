import { groupBy } from '../../server/src/protocol/group-by';
import { contractKindNames, type ContractEntry } from '../../server/src/protocol/messages-explorer';
import { contractId, endsOf, flowsOf, serviceId, servicesOf, without, type Flow } from './contract-flows';
import { contractsPicture, type Focus } from './contracts-picture';
import { chip, html, refill, select, wordButton } from './dom';
import { ask } from './host';
import { narrowWidth } from './layout';
import { isHidden, roleChip, roles } from './role-chips';
import type { Notice, Picture, Shell, View } from './view';

const narrow = matchMedia(`(width < ${narrowWidth}px)`);
/** Here only a map of a few services can be read whole. */
const middling = matchMedia('(width < 800px)');
const fewServices = 8;

export class ContractsView implements View {
  readonly toolbar: HTMLElement;
  private readonly filter = html('input', {
    type: 'text',
    placeholder: 'Filter',
    'aria-label': 'Filter contracts',
  });
  private readonly chips = html('div', { class: 'controls chips', role: 'group', 'aria-label': 'What to show' });
  private readonly service = select('Service', [], (name) => this.centre(name));
  private entries: ContractEntry[] | undefined;

  constructor(private readonly shell: Shell) {
    const wholeMap = wordButton('map', 'Whole map', 'Open the Whole Map in a Tab', () =>
      shell.openInTab({ service: '', selected: undefined }),
    );
    this.toolbar = html(
      'div',
      { class: 'toolbar' },
      html(
        'div',
        { class: 'controls wide' },
        this.service,
        html('div', { class: 'search' }, this.filter),
        document.body.dataset.place === 'sidebar' && wholeMap,
      ),
      this.chips,
    );
    this.filter.addEventListener('input', () => {
      shell.state.contractFilter = this.filter.value;
      shell.refresh();
    });
    for (const width of [narrow, middling]) width.addEventListener('change', () => shell.refresh());
  }

  /** The code has changed, so the contracts must be fetched again. */
  forget(): void {
    this.entries = undefined;
  }

  /** One contract, or the whole map. */
  show(id: string | undefined): void {
    const { state } = this.shell;
    state.service = id === undefined ? '' : undefined;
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
    const kindChip = (kind: string): HTMLElement =>
      chip(
        { 'aria-pressed': isShown(kind), 'data-key': kind },
        () => {
          state.kindsShown[kind] = !isShown(kind);
          this.shell.refresh();
        },
        `${contractKindNames[kind] ?? kind} `,
        html('span', { class: 'dim' }, `${all.filter((entry) => entry.kind === kind).length}`),
      );
    const origins = new Set(all.flatMap(endsOf).map(({ origin }) => origin));
    const present = roles.filter((role) => origins.has(role));
    refill(this.chips, [...kinds.map(kindChip), ...present.map((role) => roleChip(this.shell, role))]);

    const sought = state.contractFilter.trim().toLowerCase();
    const matches = (entry: ContractEntry): boolean =>
      [entry.label, ...endsOf(entry).map((end) => end.service ?? '')].some((text) =>
        text.toLowerCase().includes(sought),
      );
    const hidden = present.filter((role) => isHidden(this.shell, role));
    const shown = without(all, hidden).filter((entry) => isShown(entry.kind) && matches(entry));
    const [services, flows] = [servicesOf(shown), flowsOf(shown)];
    const focus = this.focusIn(services, flows, shown);
    this.offer(services, focus);
    if (all.length === 0) {
      const text =
        'Clew looks for HTTP routes and requests, gRPC, GraphQL, topics, WebSocket events and environment variables. Open the repositories on both sides of an API to see them joined.';
      return { icon: 'plug', title: 'No contracts found', text };
    }
    if (shown.length === 0)
      return { icon: 'filter', title: 'Nothing matches', text: 'Change the filter, or turn on more kinds.' };
    const actions = { select: (id: string) => this.shell.select(id), centre: (name: string) => this.centre(name) };
    return {
      subject: JSON.stringify([sought, kinds.filter(isShown), focus]),
      ...contractsPicture(shown, flows, focus, actions),
    };
  }

  private centre(name: string): void {
    this.shell.state.service = name;
    this.shell.select(undefined);
    this.shell.refresh();
  }

  /** The chosen service. Where the whole map has no room, the busiest of those that the selection or filter is about. */
  private focusIn(services: string[], flows: Flow[], entries: ContractEntry[]): Focus | undefined {
    const { service: chosen, selected, contractFilter } = this.shell.state;
    const isNarrow = narrow.matches;
    if (chosen && services.includes(chosen)) return { service: chosen, isNarrow };
    if (!isNarrow && (chosen === '' || !middling.matches || services.length <= fewServices)) return undefined;
    const flow = flows.find(({ id }) => id === selected);
    const preferred = [
      services.filter((name) => serviceId(name) === selected || name === flow?.consumer || name === flow?.provider),
      servicesOf(entries.filter(({ id }) => contractId(id) === selected)),
      services.filter((name) => name.toLowerCase().includes(contractFilter.trim().toLowerCase())),
    ];
    const ends = groupBy(entries.flatMap(endsOf), (end) => end.service);
    const edgesAt = (name: string): number =>
      flows.filter((one) => one.consumer === name || one.provider === name).length;
    const service = (preferred.find((some) => some.length > 0) ?? services)
      .toSorted((a, b) => edgesAt(b) - edgesAt(a) || (ends.get(b)?.length ?? 0) - (ends.get(a)?.length ?? 0))
      .at(0);
    return service === undefined ? undefined : { service, isNarrow };
  }

  private offer(services: string[], focus: Focus | undefined): void {
    const whole = !narrow.matches && html('option', { value: '' }, 'All services');
    refill(this.service, [whole, ...services.map((name) => html('option', { value: name }, name))]);
    this.service.value = focus?.service ?? '';
    this.service.hidden = services.length === 0;
  }
}
