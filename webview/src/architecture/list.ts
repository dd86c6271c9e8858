// A level in a narrow view: every part on a row of its own, by kind.
import { groupBy } from '../../../server/src/protocol/group-by';
import type { ArchitectureLevel, Part } from '../../../server/src/protocol/messages-architecture';
import { button, html, icon, type Child } from '../dom';
import { isInferred } from './arrows';
import { importanceIn, itemOf } from './folding';
import type { ItemActions } from './picture';
import { badgeOf, canZoom, detailOf, faultsOf, faultsText, groupOf, iconOf, kinds } from './words';

const mostRows = 100;

function onKey(event: KeyboardEvent, list: HTMLElement): void {
  const rows = [...list.querySelectorAll<HTMLElement>('.row')];
  const at = rows.findIndex((row) => row === event.target);
  const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
  if (next === undefined || !rows[next]) return;
  rows[next].focus();
  event.preventDefault();
}

export function partList(level: ArchitectureLevel, parts: Part[], actions: ItemActions): HTMLElement {
  const importance = importanceIn(level);
  const firm = level.links.filter((link) => !isInferred(link));
  const [uses, users] = (['from', 'to'] as const).map((end) => groupBy(firm, (link) => link[end]));
  const rowOf = (part: Part): HTMLElement => {
    const item = itemOf(part);
    const faults = faultsOf(item, level);
    const badge = badgeOf(faults);
    const used = new Set(uses.get(part.id)?.map(({ to }) => to)).size;
    const using = new Set(users.get(part.id)?.map(({ from }) => from)).size;
    const about = [detailOf(item), `uses ${used}`, `used by ${using}`, ...faultsText(faults)];
    const description = `${part.name}: ${about.join(', ')}`;
    const row = button(
      { class: 'row', title: description, 'aria-label': description, 'data-key': part.id, tabindex: -1 },
      () => actions.choose(item),
      icon(iconOf(item)),
      html('span', { class: 'name' }, part.name),
      badge && html('span', { class: `badge ${badge.severity}` }, icon(badge.severity), badge.text),
      html(
        'span',
        { class: 'dim' },
        [using > 0 && `${using} in`, used > 0 && `${used} out`].filter(Boolean).join(' · '),
      ),
    );
    if (!canZoom(item)) return html('li', {}, row);
    const zoom = (): void => actions.zoomInto(item);
    row.addEventListener('dblclick', zoom);
    row.addEventListener('keydown', (event) => {
      if (event.altKey || !(event.key === 'ArrowRight' || (event.key === 'Enter' && event.shiftKey))) return;
      event.preventDefault();
      zoom();
    });
    const label = `Zoom into ${part.name}`;
    const action = button(
      { class: 'action', title: label, 'aria-label': label, tabindex: -1 },
      zoom,
      icon('chevron-right'),
    );
    return html('li', {}, row, action);
  };
  const groups = groupBy(parts, groupOf);
  const sections = Object.entries(kinds).flatMap(([kind, names]): Child[] => {
    const all = groups.get(kind)?.sort((a, b) => importance(b) - importance(a)) ?? [];
    const left = all.length - mostRows;
    if (all.length === 0) return [];
    return [
      html('h3', {}, `${kind === 'pack' ? 'Remote packs' : names?.[1]} (${all.length})`),
      html('ul', {}, ...all.slice(0, mostRows).map(rowOf)),
      left > 0 && html('p', { class: 'dim' }, `and ${left} with fewer links: use the filter to find one`),
    ];
  });
  const list = html('div', { class: 'parts' }, ...sections);
  list.querySelector('.row')?.setAttribute('tabindex', '0');
  list.addEventListener('keydown', (event) => onKey(event, list));
  return list;
}
