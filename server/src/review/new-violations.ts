import { groupBy } from '../protocol/group-by';
import type { Violation } from '../protocol/tools/rules';
import type { Codebase } from '../resolve/codebase';
import { violationsOf } from '../rules';
import type { FileChange } from '../workspace/revision';

/** The violations on the lines of a change, less those that the files had before, on whichever line. */
export async function newViolations(past: Codebase, present: Codebase, files: FileChange[]): Promise<Violation[]> {
  const byKey = new Map(files.map((file) => [file.key, file]));
  const now = await violationsOf(present, byKey.keys());
  if (now.length === 0) return [];
  const keyOf = ({ repo, path }: Violation): string => `${repo}/${path}`;
  const identity = ({ rule, name }: Violation, key: string): string => JSON.stringify([rule.text, name, key]);
  const before = await violationsOf(
    past,
    files.map(({ oldKey }) => oldKey),
  );
  const olds = groupBy(before, (one) => identity(one, keyOf(one)));
  return [...groupBy(now, (one) => identity(one, byKey.get(keyOf(one))?.oldKey ?? ''))].flatMap(([key, alike]) => {
    const file = byKey.get(keyOf(alike[0]));
    // A file's place decides which rules hold, so one that has moved is new as a whole.
    const isOnNewLine = ({ line }: Violation): boolean =>
      file?.status !== 'modified' ||
      file.hunks.some(({ newStart, newLines }) => line >= newStart && line < newStart + newLines);
    return alike.filter(isOnNewLine).slice(0, Math.max(0, alike.length - (olds.get(key)?.length ?? 0)));
  });
}
