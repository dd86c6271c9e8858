/** How the editor words ids and records for people. */
import { contractKindNames, contractLabel } from './messages-explorer';
import type { Note } from './tools/memory';

/** The name of a symbol, a contract or a file, from its id. */
export function targetLabel(id: string): string {
  if (contractKindNames[id.split('::')[0]] && id.includes('::')) return contractLabel(id);
  return id.includes('#')
    ? id.slice(id.indexOf('#') + 1).replace(/~\d+(?=\.|$)/g, '')
    : id.slice(id.search(/[^\\/]*$/));
}

export const whyStale = ({ anchors }: Note): string[] =>
  anchors.flatMap(({ target, state, was }) => {
    if (state === 'gone') return `${targetLabel(target)} no longer exists`;
    const before = was && targetLabel(was) !== targetLabel(target) ? ` (was ${targetLabel(was)})` : '';
    return state === 'changed' ? `${targetLabel(target)}${before} has changed` : [];
  });

/** A rule's Markdown on one line, without its examples and emphasis. Code keeps its backticks. */
export const ruleSentence = (text: string): string =>
  text
    .split(/\n\s*```/)[0]
    .replace(/(`[^`]*`)|\*\*|\[([^[\]]*)\]\([^()]*\)/g, '$1$2')
    .replace(/\s+/g, ' ')
    .trim();

/** For a label, which cannot set code apart. */
export const withoutBackticks = (text: string): string => text.replace(/`([^`]+)`/g, '$1');

/** A pack, as structured results give it. */
export interface PackRecord {
  repo: string;
  commit?: string;
  ageDays?: number;
  hasSource: boolean;
}

/** Such as `commit 1a2b3c4, 3 days old`. */
export function packOrigin({ commit, ageDays = 0, hasSource }: PackRecord): string {
  const age = ageDays === 0 ? 'under a day' : ageDays === 1 ? '1 day' : `${ageDays} days`;
  return `${commit ? `commit ${commit.slice(0, 7)}, ${age} old` : 'of no commit'}${hasSource ? '' : ', without source'}`;
}
