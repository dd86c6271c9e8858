import type { SymbolSummary } from '../../server/src/protocol/messages-explorer';
import { symbolIcon } from '../../server/src/protocol/messages-icons';
import { html, icon } from './dom';
import { ask } from './host';
import { placeText } from './view';

/** Without its namespaces. A name with a space is a route's, whose dots are no separators. */
const shortName = (name: string): string => (name.includes(' ') ? name : name.split('.').slice(-2).join('.'));

const stepsOf = ({ spot }: SymbolSummary): string[] => [spot.repo, ...spot.path.split('/')];

/**
 * A narrow row shows only the end of a place. Where namesakes end alike, the folder in which they differ is brought
 * next to that end, as in `checkout/…/oteldemo/demo.pb.go:12`.
 */
function tellingPlace(symbol: SymbolSummary, results: SymbolSummary[]): string {
  const steps = stepsOf(symbol);
  const tail = steps.slice(-2).join('/');
  const rivals = results
    .filter(({ name }) => shortName(name) === shortName(symbol.name))
    .map(stepsOf)
    .filter((other) => other.slice(-2).join('/') === tail);
  const fork = Math.max(...rivals.map((other) => steps.findIndex((step, i) => step !== other[i])), -1);
  const shown = fork >= 0 && fork < steps.length - 3 ? [steps[fork], '…', tail] : steps;
  return `${shown.join('/')}:${symbol.spot.line}`;
}

/** A text box that offers symbols as one types. */
export class SymbolSearch {
  readonly input: HTMLInputElement;
  readonly element: HTMLElement;
  private readonly list: HTMLElement;
  private results: SymbolSummary[] = [];
  private active = 0;
  private latest: Promise<void> = Promise.resolve();

  constructor(
    private readonly id: string,
    label: string,
    private readonly onPick: (symbol: SymbolSummary) => void,
    private readonly onType: (text: string) => void = () => {},
  ) {
    this.input = html('input', {
      type: 'text',
      role: 'combobox',
      placeholder: label,
      spellcheck: false,
      'aria-label': label,
      'aria-autocomplete': 'list',
      'aria-controls': id,
      'aria-expanded': false,
    });
    this.list = html('ul', { id, class: 'options', role: 'listbox', 'aria-label': 'Symbols', hidden: '' });
    this.element = html('div', { class: 'search' }, this.input, this.list);
    this.input.addEventListener('input', () => (this.latest = this.search()));
    this.input.addEventListener('keydown', (event) => this.onKey(event));
    this.input.addEventListener('blur', () => this.setOpen(false));
    // Keeps the focus in the box, whose blur would close the list before the click.
    this.list.addEventListener('mousedown', (event) => event.preventDefault());
  }

  private async search(): Promise<void> {
    const text = this.input.value.trim();
    this.onType(text);
    if (text === '') {
      this.results = [];
      return this.setOpen(false);
    }
    const found = await ask('search', text).catch((error: Error) => error);
    if (text !== this.input.value.trim()) return;
    this.results = found instanceof Error ? [] : found;
    const rows = this.results.map((symbol, i) => {
      const { name, kind, spot, role, remote } = symbol;
      const title = `${name}\n${placeText(spot)}`;
      const row = html(
        'li',
        { id: `${this.id}-${i}`, class: 'row result', role: 'option', title },
        icon(symbolIcon(kind)),
        html('span', { class: 'name' }, shortName(name)),
        html('span', { class: 'marks' }, [role, remote && 'remote'].filter(Boolean).join(', ')),
        html('span', { class: 'dim' }, html('bdi', {}, tellingPlace(symbol, this.results))),
      );
      row.addEventListener('click', () => this.pick(i));
      return row;
    });
    const excuse = found instanceof Error ? found.message : 'No symbol matches.';
    this.list.replaceChildren(...(rows.length > 0 ? rows : [html('li', { class: 'row dim', role: 'status' }, excuse)]));
    this.setOpen(document.activeElement === this.input);
    this.activate(0);
  }

  private onKey(event: KeyboardEvent): void {
    const count = this.results.length;
    if (event.key === 'ArrowDown' && count > 0) this.activate((this.active + 1) % count);
    else if (event.key === 'ArrowUp' && count > 0) this.activate((this.active + count - 1) % count);
    // Enter may come before the answer for what was typed.
    else if (event.key === 'Enter') void this.latest.then(() => this.pick(this.active));
    else if (event.key === 'Escape' && this.input.value !== '') this.reset();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private activate(index: number): void {
    this.active = index;
    if (this.results.length === 0) return this.input.removeAttribute('aria-activedescendant');
    [...this.list.children].forEach((row, i) => row.setAttribute('aria-selected', String(i === index)));
    this.list.children[index].scrollIntoView({ block: 'nearest' });
    this.input.setAttribute('aria-activedescendant', `${this.id}-${index}`);
  }

  private pick(index: number): void {
    const symbol = this.results.at(index);
    if (!symbol) return;
    this.reset();
    this.onPick(symbol);
  }

  private reset(): void {
    this.input.value = '';
    void this.search();
  }

  private setOpen(open: boolean): void {
    this.list.hidden = !open;
    this.input.setAttribute('aria-expanded', String(open));
  }
}
