// The lists of the My Change view.
import type { ChangeAction, ChangeItem, ChangePlace, Listed } from '../../../server/src/protocol/messages-change';
import type { Spot } from '../../../server/src/protocol/messages-explorer';
import { button, html, icon, type Child } from '../dom';
import { ask } from '../host';
import { fileName, open, placeText } from '../view';

/** What the parts of the page share. */
export interface Sheet {
  loneRepository: string | undefined;
  isWide: boolean;
  width: number;
  isOpen(key: string, atFirst: boolean): boolean;
  setOpen(keys: string[], isOpen: boolean): void;
}

const firstPlaces = 3;

export const act = (action: ChangeAction): void => void ask('change', action);

/** A rule or a memory may mark code as Markdown does. */
const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, i) => (i % 2 === 1 ? html('code', {}, part) : part));

export function folderOf({ loneRepository }: Sheet, { repo, path }: Spot): string {
  return [...(repo === loneRepository ? [] : [repo]), ...path.split('/').slice(0, -1)].join('/');
}

/** A path that does not fit loses its start. */
export const pathText = (text: string): HTMLElement => html('span', { class: 'path' }, html('bdi', {}, text));

export function whereText(sheet: Sheet, spot: Spot): HTMLElement {
  return pathText([folderOf(sheet, spot), `${fileName(spot.path)}:${spot.line}`].filter(Boolean).join('/'));
}

/** The first rows, a button for the others, and a word on those that the extension did not send. */
export function drawList<Row>(
  sheet: Sheet,
  key: string,
  { rows, total }: Listed<Row>,
  first: number,
  draw: (row: Row, key: string) => HTMLElement,
): HTMLElement {
  // A button in place of one row saves nothing.
  const isFolded = rows.length > first + 1 && !sheet.isOpen(`${key} all`, false);
  const shown = isFolded ? rows.slice(0, first) : rows;
  const rest = (total - shown.length).toLocaleString('en');
  const more = isFolded
    ? button(
        { class: 'more', 'data-key': `${key} ${first}` },
        () => sheet.setOpen([`${key} all`], true),
        `Show ${rest} more`,
      )
    : total > rows.length && html('p', { class: 'cut' }, `${rest} more not listed.`);
  return html(
    'ul',
    {},
    ...shown.map((row, i) => html('li', {}, draw(row, `${key} ${i}`))),
    more && html('li', {}, more),
  );
}

export function drawPlace(sheet: Sheet, { spot, label, code, icon: name }: ChangePlace, key: string): HTMLElement {
  return button(
    { class: 'place', title: [placeText(spot), label ?? code].filter(Boolean).join('\n'), 'data-key': key },
    () => open(spot),
    label !== undefined && html('span', { class: 'what' }, name !== undefined && icon(name), label),
    code !== undefined && html('code', { class: 'what' }, code),
    whereText(sheet, spot),
  );
}

export function drawItem(sheet: Sheet, item: ChangeItem, key: string): HTMLElement {
  const { title, detail, severity, places } = item;
  const spot = item.spot ?? places.rows.at(0)?.spot;
  const parts = [
    icon(severity ?? item.icon ?? 'circle-small'),
    severity && html('span', { class: 'unseen' }, severity === 'error' ? 'Problem: ' : 'Warning: '),
    html(
      'span',
      { class: 'words' },
      html(
        'span',
        { class: 'title' },
        html('span', {}, ...withCode(title)),
        spot &&
          places.total === 0 &&
          (title === fileName(spot.path) ? pathText(folderOf(sheet, spot)) : whereText(sheet, spot)),
      ),
      !!detail && html('span', { class: 'detail' }, ...withCode(detail)),
    ),
  ];
  return html(
    'div',
    { class: 'item' },
    spot
      ? button({ class: 'lead', title: placeText(spot), 'data-key': key }, () => open(spot), ...parts)
      : html('div', { class: 'lead' }, ...parts),
    places.total > 0 &&
      drawList(sheet, `${key} ${title}`, places, firstPlaces, (place, own) => drawPlace(sheet, place, own)),
  );
}

/** A row that opens and closes what is below it. */
export function drawToggle(sheet: Sheet, key: string, isOpen: boolean, ...children: Child[]): HTMLElement {
  return button(
    { class: 'toggle', 'aria-expanded': isOpen, 'data-key': key },
    () => sheet.setOpen([key], !isOpen),
    icon(isOpen ? 'chevron-down' : 'chevron-right'),
    ...children,
  );
}
