// What parts, folds and arrows are called, the same in the picture, the list and the details.
import type { ArchitectureLevel, BrokenRule, Part } from '../../../server/src/protocol/messages-architecture';
import { symbolIcon } from '../../../server/src/protocol/messages-icons';
import { counted } from '../dom';
import type { EdgeStyle } from '../scene';
import type { Arrow } from './arrows';
import type { Item } from './folding';

/** In the order of the list: an icon and a heading. Any other kind is a symbol's. */
export const kinds: Record<string, [icon: string, plural: string] | undefined> = {
  repository: ['repo', 'Repositories'],
  service: ['server-process', 'Services'],
  package: ['package', 'Packages'],
  folder: ['folder', 'Folders'],
  file: ['file-code', 'Files'],
  symbol: ['symbol-misc', 'Symbols'],
  topic: ['broadcast', 'Topics'],
  table: ['table', 'Tables'],
  pack: ['cloud', 'Packs'],
};

export const groupOf = ({ kind }: Part): string => (kinds[kind] ? kind : 'symbol');
export const iconOf = ({ isFold, parts: [{ kind }] }: Item): string =>
  isFold ? 'layers' : (kinds[kind]?.[0] ?? symbolIcon(kind));
export const canZoom = ({ isFold, parts }: Item): boolean => isFold || parts[0].size > 0;

/** Such as `service · 12 files`, or `24 packages` for a fold. */
export function detailOf({ isFold, parts }: Item): string {
  const [{ kind, size }] = parts;
  const group = groupOf(parts[0]);
  if (isFold) {
    const plural = parts.every((part) => groupOf(part) === group) ? kinds[group]?.[1].toLowerCase() : 'parts';
    return `${parts.length} ${plural}`;
  }
  const held = counted(size, group === 'symbol' ? 'member' : kind === 'file' ? 'symbol' : 'file');
  if (kind === 'file' || kind === 'folder' || kind === 'pack') return held;
  return size === 0 ? kind : `${kind} · ${held}`;
}

export interface Faults {
  broken: BrokenRule[];
  cycles: string[][];
}

/** The rules that an item breaks, and the cycles that pass through it. */
export function faultsOf({ parts }: Item, { broken, links }: ArchitectureLevel): Faults {
  const ids = new Set(parts.map(({ id }) => id));
  return {
    broken: broken.filter(({ from }) => ids.has(from)),
    cycles: links.flatMap(({ cycle }) => (cycle?.some((id) => ids.has(id)) ? [cycle] : [])),
  };
}

export const faultsText = ({ broken, cycles }: Faults): string[] => [
  ...(broken.length > 0 ? [counted(broken.length, 'forbidden import')] : []),
  ...(cycles.length > 0 ? [counted(cycles.length, 'cycle')] : []),
];

export function badgeOf({ broken, cycles }: Faults): { severity: string; text: string } | undefined {
  if (broken.length > 0) return { severity: 'error', text: `${broken.length}` };
  return cycles.length > 0 ? { severity: 'sync', text: `${cycles.length}` } : undefined;
}

export function styleOf({ kind, exact, broken, cycles }: Arrow): EdgeStyle {
  if (broken.length > 0) return 'forbidden';
  if (cycles.length > 0) return 'cycle';
  return kind === 'code' ? (exact > 0 ? 'uses' : 'inferred') : kind;
}

const siteNouns = { code: 'use', request: 'request', message: 'message site', table: 'use', catalogue: 'module' };
export const amountOf = ({ kind, count }: Pick<Arrow, 'kind' | 'count'>): string => counted(count, siteNouns[kind]);
