// What names and folders say: the parts of one feature tend to share them.
import { folderOf } from '../../languages/kit/paths';
import { cached } from '../../protocol/cached';
import { groupBy } from '../../protocol/group-by';
import type { WorkspaceFile } from '../../resolve/codebase';
import { moduleNameOf } from '../../search/segment-builder';
import { foldName, termsOf } from '../../search/words';
import type { Edit } from './edits';
import { without, wordsIn } from './fingerprints';
import type { Tally } from './signals';

const endingOf = (key: string): string => key.slice(key.lastIndexOf('.')).replace(/x$/, '');
const nameOf = (key: string): string => foldName(moduleNameOf(key));
/** Of the file's name and its folder's. */
const wordsOfPath = (key: string): string[] => [
  ...new Set(
    termsOf(
      key
        .replace(/\.[^./]*$/, '')
        .split('/')
        .slice(1)
        .slice(-2)
        .join(' '),
    ),
  ),
];

const described = new WeakMap<WorkspaceFile, { key: string; name: string; words: string[] }>();

export function addPathTies(tally: Tally, edits: Edit[], files: WorkspaceFile[]): void {
  const all = files.map((file) => {
    const { key } = file;
    const entry = described.get(file) ?? { key, name: nameOf(key), words: wordsOfPath(key) };
    described.set(file, entry);
    return entry;
  });
  const [byName, byFolder] = [groupBy(all, ({ name }) => name), groupBy(all, ({ key }) => folderOf(key))];
  const byWord = new Map<string, typeof all>();
  for (const one of all) for (const word of one.words) cached(byWord, word, () => []).push(one);
  const keysOf = (some: typeof all = []): string[] => some.map(({ key }) => key);
  for (const { key, before, hunks } of edits) {
    tally.spread(keysOf(byName.get(nameOf(key))), 'sameName', 1, () => `has the same name as ${key}`);
    tally.spread(keysOf(byFolder.get(folderOf(key))), 'sameFolder', 1, () => `lies beside ${key}`);
    for (const word of wordsOfPath(key))
      tally.spread(keysOf(byWord.get(word)), 'pathWords', 1, () => `has a name like that of ${key}`);
    const fresh = without(wordsIn(hunks.flatMap(({ added }) => added).join('\n')), wordsIn(before));
    const terms = new Set(termsOf([...fresh.values()].join(' ')));
    for (const term of terms)
      tally.spread(
        keysOf(byWord.get(term)),
        'namedByEdit',
        1 / Math.sqrt(terms.size),
        () => `is named after words that are new in ${key}`,
      );
  }
}

/** The share of their folders that two files have in common. */
export function nearnessOf(a: string, b: string): number {
  const [ours, theirs] = [a, b].map((key) => key.split('/').slice(0, -1));
  const parted = ours.findIndex((folder, i) => folder !== theirs[i]);
  return (parted < 0 ? ours.length : parted) / Math.max(ours.length, theirs.length);
}

export function addPlace(tally: Tally, edited: string[], key: string): void {
  tally.add(key, 'nearFolder', Math.max(0, ...edited.map((other) => nearnessOf(key, other))));
  tally.add(key, 'sameLanguage', edited.filter((other) => endingOf(other) === endingOf(key)).length / edited.length);
}
