import { cached } from '../protocol/cached';
import type { Concept } from '../search/query';
import { confidenceOf, type History } from './history';
import type { RankedFile, Scoreboard } from './scoreboard';
import { nameOrPath } from './file-names';

/** By repository. */
export type Histories = ReadonlyMap<string, History>;

const similarCommitCount = 30;
const partnersOfOne = 15;
const maxSubjectLength = 60;
/** A commit that is less like the task than this is not worth naming as a reason. */
const minQuotedSimilarity = 0.5;

/** How often and how lately a file was changed. */
export function fillActivity({ file, signals }: RankedFile, histories: Histories): void {
  const ages = histories.get(file.repo)?.agesOf(file.path) ?? [];
  const within = (span: number): number => Math.log1p(ages.reduce((sum, age) => sum + Math.exp(-age / span), 0));
  signals.changedOften = Math.log1p(ages.length);
  signals.changedThisSeason = within(300);
  signals.changedLately = within(15);
}

/** A commit message says in a person's words what its files do. */
export function addSimilarCommits(board: Scoreboard, histories: Histories, concepts: Concept[]): void {
  const similar = [...histories]
    .flatMap(([repo, history]) => history.similarTo(concepts, similarCommitCount).map((one) => ({ repo, ...one })))
    .sort((a, b) => b.score - a.score)
    .slice(0, similarCommitCount);
  const weightOf = (score: number): number => (score / similar[0].score) ** 4;
  const total = similar.reduce((sum, { score }) => sum + weightOf(score), 1);
  const votes = new Map<string, { sum: number; commits: number; best: number; subject: string }>();
  for (const { repo, commit, score } of similar) {
    const vote = weightOf(score) / Math.sqrt(commit.paths.length);
    const subject = score >= minQuotedSimilarity ? commit.message.split('\n', 1)[0] : '';
    for (const path of commit.paths) {
      const commits = histories.get(repo)?.agesOf(path).length ?? 1;
      const tally = cached(votes, `${repo}/${path}`, () => ({ sum: 0, commits, best: score, subject }));
      tally.sum += vote;
    }
  }
  for (const [key, { sum, commits, best, subject }] of votes) {
    const clipped = subject.length > maxSubjectLength ? `${subject.slice(0, maxSubjectLength)}…` : subject;
    board.add(key, 'similarCommits', Math.sqrt(sum / total), subject ? () => `changed for "${clipped}"` : undefined);
    board.add(key, 'closeCommits', Math.sqrt(sum / total) * Math.min(1, best));
    // A file that most commits touch is in the similar ones by chance.
    board.add(key, 'shareOfCommits', Math.sqrt(sum / (commits + 3)));
  }
}

export function addCoChanges(board: Scoreboard, histories: Histories, seeds: RankedFile[]): void {
  for (const { file, share } of seeds) {
    const partners = histories.get(file.repo)?.partnersOf(file.path) ?? [];
    for (const partner of partners.sort((a, b) => b.together - a.together).slice(0, partnersOfOne)) {
      const why = (): string =>
        `changed with ${nameOrPath(board.graph, file.key)} in ${partner.together} of ${partner.outOf} commits`;
      board.add(`${file.repo}/${partner.path}`, 'changedTogether', share * confidenceOf(partner), why);
    }
  }
}
