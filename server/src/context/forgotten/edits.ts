import { diffArrays } from 'diff';
import type { Codebase } from '../../resolve/codebase';
import { isGeneratedPath } from '../../workspace/file-roles';
import { isMinified } from '../../workspace/source-text';
import type { Diff } from '../diff';

/** A change of more files is a sweep. Its smallest edits say the most about what belongs to it. */
const maxEdits = 60;
/** Comparing takes the square of this. Past it, all between the first and the last difference counts as rewritten. */
const maxEditLength = 600;
const maxTextLength = 400_000;
const contextLines = 3;

/** A run of changed lines. All lines are trimmed. */
export interface Hunk {
  /** Where it starts in today's text, from 1. */
  line: number;
  added: string[];
  removed: string[];
  /** The unchanged lines on both sides. */
  context: string[];
}

export interface Edit {
  key: string;
  /** Empty for a new file. */
  before: string;
  /** Empty for a deleted file. */
  after: string;
  hunks: Hunk[];
}

const linesOf = (text: string): string[] => (text ? text.split(/\r\n?|\n/).map((line) => line.trim()) : []);

export interface Edits {
  /** Those that a person made to text files. */
  edits: Edit[];
  /** The keys of all files that differ by more than their line endings or indentation. */
  changed: ReadonlySet<string>;
}

export function editsOf(codebase: Codebase, { keys, oldTexts }: Diff): Edits {
  const changed = new Set(keys);
  const versions = Array.from(oldTexts, ([key, before]) => ({ key, before, after: codebase.readText(key) ?? '' }));
  for (const { key, before, after } of versions)
    if (linesOf(before).join('\n') === linesOf(after).join('\n')) changed.delete(key);
  const growthOf = ({ before, after }: Omit<Edit, 'hunks'>): number => Math.abs(after.length - before.length);
  const edits = versions
    .filter(({ key }) => changed.has(key) && !isGeneratedPath(key))
    .filter(({ before, after }) => Math.max(before.length, after.length) <= maxTextLength)
    .filter(({ key, before, after }) => !isMinified(key, after || before))
    .sort((a, b) => growthOf(a) - growthOf(b))
    .slice(0, maxEdits)
    .map((edit) => ({ ...edit, hunks: hunksBetween(linesOf(edit.before), linesOf(edit.after)) }));
  return { edits, changed };
}

function hunksBetween(before: string[], after: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(before, after, { maxEditLength }) ?? rewritten(before, after)) {
    if (added || removed) {
      let hunk = hunks.at(-1);
      if (!hunk || hunk.line + hunk.added.length !== at + 1)
        hunks.push((hunk = { line: at + 1, added: [], removed: [], context: [] }));
      hunk[added ? 'added' : 'removed'] = value;
    }
    if (!removed) at += value.length;
  }
  for (const { line, added, context } of hunks) {
    const [start, end] = [line - 1, line - 1 + added.length];
    context.push(...after.slice(Math.max(0, start - contextLines), start), ...after.slice(end, end + contextLines));
  }
  return hunks;
}

function rewritten(before: string[], after: string[]): { added?: boolean; removed?: boolean; value: string[] }[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [
    { value: after.slice(0, head) },
    { removed: true, value: before.slice(head, before.length - tail) },
    { added: true, value: after.slice(head, after.length - tail) },
  ];
}
