import type {
  ChangeDetails,
  ChangedFileItem,
  ChangeItem,
  ChangeOutline,
  ChangeState,
  Listed,
} from '../../../server/src/protocol/messages-change';
import { button, counted, html, icon, iconButton, type Child } from '../dom';
import { fileName, placeText } from '../view';
import { drawReach } from './reach';
import { act, drawItem, drawList, drawToggle, folderOf, pathText, type Sheet } from './rows';

const firstItems = 5;
const firstFiles = 12;
const firstSymbols = 4;
/** The one section that starts closed. */
const weakHints = 'Perhaps related';

/** The rows that were not sent count as the last one that was. */
function countOf(severity: ChangeItem['severity'], lists: (Listed<ChangeItem> | undefined)[]): number {
  return lists.reduce((sum, { rows, total } = { rows: [], total: 0 }) => {
    const unsent = rows.at(-1)?.severity === severity ? total - rows.length : 0;
    return sum + rows.filter((row) => row.severity === severity).length + unsent;
  }, 0);
}

/** It never says that all is well before all has been looked at. */
export function verdictOf({ outline, details, pending }: ChangeState): Child[] {
  const lists = [outline?.unfinished, details?.contracts, details?.rules, details?.toCheck, details?.memories];
  const [problems, warnings] = [countOf('error', lists), countOf('warning', lists)];
  const counts = [problems > 0 && counted(problems, 'problem'), warnings > 0 && counted(warnings, 'warning')];
  const found = counts.filter(Boolean).join(', ');
  const line = (name: string, title: string, text: string | false): Child[] => [
    icon(name),
    html('p', {}, html('strong', {}, title), text && html('span', { class: 'dim' }, text)),
  ];
  const worst = problems > 0 ? 'error' : 'warning';
  const waiting = pending && (pending === 'all' ? 'Updating…' : 'Checking contracts, rules and tests…');
  if (waiting) return found ? line(worst, found, waiting) : line('sync', 'Checking', waiting);
  const limits = outline?.limits.length ?? 0;
  const doubt = limits > 0 && `${counted(limits, 'limit')} noted below.`;
  if (found) return line(worst, found, doubt);
  return line('pass', 'No problem found', `${doubt || ''} Types and behaviour are not checked.`.trim());
}

function drawFile(sheet: Sheet, { spot, places, isDeleted }: ChangedFileItem, key: string): HTMLElement {
  return html(
    'div',
    { class: 'item' },
    button(
      { class: 'lead', title: `Compare ${spot.repo}/${spot.path}`, 'data-key': key },
      () => act({ type: 'compare', spot, isOld: isDeleted }),
      icon(isDeleted ? 'diff-removed' : 'diff'),
      html(
        'span',
        { class: 'title' },
        html('span', {}, fileName(spot.path), isDeleted && ' (deleted)'),
        pathText(folderOf(sheet, spot)),
      ),
    ),
    drawList(sheet, `file ${placeText(spot)}`, places, firstSymbols, (place, own) =>
      button(
        { class: 'place', title: place.label, 'data-key': own },
        () => act({ type: 'compare', spot: place.spot, isOld: place.isOld ?? false }),
        html('span', { class: 'what' }, icon(place.icon ?? 'circle-small'), place.label),
      ),
    ),
  );
}

const drawCommand = (text: string): HTMLElement => {
  const copy = iconButton('copy', 'Copy Command', () => act({ type: 'copy', text }));
  copy.dataset.key = text;
  return html('div', { class: 'command' }, html('code', { title: text }, text), copy);
};

/** What to act on comes first, and in a wide view on the left. */
export function drawSections(sheet: Sheet, outline: ChangeOutline, details: ChangeDetails | undefined): Child[] {
  function section(title: string, count: number, body: () => Child[], isLate = true): HTMLElement | undefined {
    if (count === 0) return undefined;
    const isOpen = sheet.isOpen(title, title !== weakHints);
    const badge = html('span', { class: 'count' }, count.toLocaleString('en'));
    return html(
      'section',
      { 'aria-label': title, class: isLate ? 'late' : undefined },
      html('h2', {}, drawToggle(sheet, title, isOpen, title, badge)),
      ...(isOpen ? body() : []),
    );
  }
  const list = (title: string, items: Listed<ChangeItem>): HTMLElement =>
    drawList(sheet, title, items, firstItems, (item, key) => drawItem(sheet, item, key));
  const listSection = (title: string, items: Listed<ChangeItem> | undefined, isLate = true): Child =>
    items && section(title, items.total, () => [list(title, items)], isLate);

  const problems = [
    listSection('Unfinished', outline.unfinished, false),
    listSection('Broken contracts', details?.contracts),
    listSection('Broken rules', details?.rules),
  ];
  const reach = details && section('Reach', details.reach.areas.length, () => drawReach(sheet, details.reach));
  const advice = [
    listSection('To check', details?.toCheck),
    listSection('Stale memories', details?.memories),
    listSection('Untested code', details?.untested),
    details &&
      section('Tests to run', details.tests.total, () => [
        drawList(sheet, 'commands', { rows: details.commands, total: details.commands.length }, 2, drawCommand),
        list('tests', details.tests),
      ]),
    listSection(weakHints, details?.related),
  ];
  const drawFiles = () => [
    drawList(sheet, 'files', outline.files, firstFiles, (file, key) => drawFile(sheet, file, key)),
  ];
  const files = section('Changed files', outline.files.total, drawFiles, false);
  const drawLimits = () => [html('ul', { class: 'limits' }, ...outline.limits.map((text) => html('li', {}, text)))];
  const limits = section('Limits', outline.limits.length, drawLimits, false);
  if (!sheet.isWide) return [...problems, reach, ...advice, files, limits];
  const across = reach?.querySelector('.layered') ? reach : undefined;
  const columns = [
    [...problems, ...advice],
    [!across && reach, files, limits],
  ].filter((column) => column.some(Boolean));
  return [across, html('div', { class: 'columns' }, ...columns.map((column) => html('div', {}, ...column)))];
}
