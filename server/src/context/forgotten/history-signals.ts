// What past commits say: files that changed with the edited ones, or with the very symbols, tend to do so again.
import { repoOf } from '../../languages/kit/paths';
import type { History } from '../history';
import { confidenceOf } from '../history';
import type { SymbolChange } from '../symbol-changes';
import type { Edit } from './edits';
import { linesIn, without, wordsIn } from './fingerprints';
import type { Tally } from './signals';

/** The lines that some commits added to a file, by the commit's hash. */
export type PastEdits = Map<string, string>;

/** A commit that is this many older counts for about a third. */
const [season, lately] = [400, 25];

const pathOf = (key: string): string => key.slice(key.indexOf('/') + 1);

export function addCoChanges(tally: Tally, histories: ReadonlyMap<string, History>, keys: string[]): void {
  for (const key of keys) {
    const [repo, history] = [repoOf(key), histories.get(repoOf(key))];
    if (!history) continue;
    const partners = new Map(history.partnersOf(pathOf(key)).map((partner) => [partner.path, partner]));
    const whyOf = (path: string): (() => string) | undefined => {
      const { together = 0, outOf } = partners.get(path) ?? {};
      // One shared commit is no habit.
      return together > 1 ? () => `changed with ${key} in ${together} of its ${outOf} commits` : undefined;
    };
    for (const [path, partner] of partners) {
      const share = partner.together / (history.agesOf(path).length + 2);
      tally.add(`${repo}/${path}`, 'changedTogether', confidenceOf(partner) ** 2, whyOf(path));
      tally.add(`${repo}/${path}`, 'followsOnly', share * confidenceOf(partner), whyOf(path));
    }
    const ages = history.agesOf(pathOf(key));
    for (const age of ages) {
      const { paths } = history.commitAt(age);
      for (const path of paths) {
        const [other, why] = [`${repo}/${path}`, whyOf(path)];
        tally.add(other, 'sharedCommits', (0.2 + Math.exp(-age / season)) / paths.length / Math.sqrt(ages.length), why);
        tally.add(other, 'recentCommits', Math.exp(-age / lately) / Math.sqrt(paths.length), why);
      }
    }
  }
}

/** The other files of the commits that wrote the changed symbols, or brought in the words of the edited lines. */
export function addSymbolHistory(
  tally: Tally,
  history: History,
  { key, before, hunks }: Edit,
  changes: SymbolChange[],
  past: PastEdits,
): void {
  const symbols = changes.flatMap(({ before: old }) =>
    old && old.decl.kind !== 'module'
      ? [{ name: old.qualifiedName, lines: linesIn(before.slice(old.decl.start, old.decl.end)) }]
      : [],
  );
  const near = linesIn(hunks.flatMap(({ removed, context }) => [...removed, ...context]).join('\n'));
  const words = wordsIn(hunks.flatMap(({ added, removed }) => [...added, ...removed]).join('\n'));
  const commits = history.agesOf(pathOf(key)).flatMap((age) => {
    const commit = history.commitAt(age);
    const text = past.get(commit.hash);
    return text === undefined ? [] : [{ commit, lines: linesIn(text), words: wordsIn(text) }];
  });
  const counts = new Map<number, number>();
  for (const one of commits) for (const hash of one.words.keys()) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  for (const { commit, lines, words: written } of commits) {
    const shareOf = (own: typeof lines): number =>
      1 - without(own, lines).size / (own.size || Infinity) - Number(own.size === 0);
    const symbol = symbols.find((one) => shareOf(one.lines) > 0);
    const strength = Math.sqrt(shareOf(near)) + (symbol ? 0.3 : 0);
    const shared = [...words.keys()].reduce(
      (sum, hash) => sum + (written.has(hash) ? 1 / (counts.get(hash) ?? 1) : 0),
      0,
    );
    const what = symbol?.name ?? `the edited lines of ${key}`;
    for (const path of commit.paths) {
      const other = `${repoOf(key)}/${path}`;
      tally.add(
        other,
        'symbolCommits',
        strength / commit.paths.length,
        () => `changed with ${what} in commit ${commit.hash.slice(0, 8)}`,
      );
      tally.add(
        other,
        'wordCommits',
        shared / Math.sqrt(words.size * written.size + 1) / Math.sqrt(commit.paths.length),
        () => `changed with a similar edit of ${key} in commit ${commit.hash.slice(0, 8)}`,
      );
    }
  }
}

export function addActivity(tally: Tally, histories: ReadonlyMap<string, History>, key: string): void {
  const ages = histories.get(repoOf(key))?.agesOf(pathOf(key)) ?? [];
  const within = (span: number): number => ages.reduce((sum, age) => sum + Math.exp(-age / span), 0);
  tally.add(key, 'changedOften', ages.length);
  tally.add(key, 'changedThisSeason', within(season / 2));
  tally.add(key, 'changedLately', within(lately / 3));
}
