import { cached } from '../protocol/cached';
import { bestPositions } from '../search/bm25';
import { DocumentIndex } from '../search/document-index';
import type { Concept } from '../search/query';

/** A larger commit is a sweep, and says nothing about which files belong together. */
const maxFilesInCommit = 30;
const minTogether = 3;
const minShare = 0.3;

export interface Commit {
  hash: string;
  message: string;
  /** Relative to the repository. */
  paths: string[];
}

export interface CoChange {
  path: string;
  /** The file of the change that it follows. */
  follows: string;
  together: number;
  /** The commits that changed `follows`. */
  outOf: number;
}

/** What a repository's recent commits say about its files. */
export class History {
  /** The newest first. */
  private readonly commits: Commit[];
  private readonly agesByPath = new Map<string, number[]>();
  private messages: DocumentIndex | undefined;

  constructor(commits: readonly Commit[]) {
    this.commits = commits.filter(({ paths }) => paths.length > 0 && paths.length <= maxFilesInCommit);
    this.commits.forEach(({ paths }, age) =>
      paths.forEach((path) => cached(this.agesByPath, path, () => []).push(age)),
    );
  }

  /** For each commit that changed a file, how many came after it. */
  agesOf(path: string): readonly number[] {
    return this.agesByPath.get(path) ?? [];
  }

  commitAt(age: number): Commit {
    return this.commits[age];
  }

  /** The other files of the commits that changed this one. */
  partnersOf(follows: string): CoChange[] {
    const ages = this.agesOf(follows);
    const counts = new Map<string, number>();
    for (const age of ages) for (const path of this.commits[age].paths) counts.set(path, (counts.get(path) ?? 0) + 1);
    counts.delete(follows);
    return Array.from(counts, ([path, together]) => ({ path, follows, together, outOf: ages.length }));
  }

  /** The other files that were often changed together with these, the surest first. */
  changedWith(paths: string[]): CoChange[] {
    const given = new Set(paths);
    const habits = [...given]
      .flatMap((path) => this.partnersOf(path))
      .filter(({ path, together, outOf }) => !given.has(path) && together >= Math.max(minTogether, outOf * minShare));
    const best = new Map<string, CoChange>();
    for (const one of habits.sort((a, b) => confidenceOf(b) - confidenceOf(a) || (a.path < b.path ? -1 : 1)))
      if (!best.has(one.path)) best.set(one.path, one);
    return [...best.values()];
  }

  /** The commits whose messages are most like a task. A score of 1 is that of a message with all its words. */
  similarTo(concepts: readonly Concept[], limit: number): { commit: Commit; age: number; score: number }[] {
    if (!this.messages) {
      this.messages = new DocumentIndex();
      // The subject counts twice.
      for (const { message } of this.commits) this.messages.add(`${message.split('\n', 1)[0]}\n${message}`);
    }
    const scores = this.messages.scores(concepts);
    const full = this.messages.fullScore(concepts);
    return bestPositions(scores, limit).map((age) => ({ commit: this.commits[age], age, score: scores[age] / full }));
  }
}

/** How likely a file is to change with another. Three out of three is less sure than thirty out of forty. */
export const confidenceOf = ({ together, outOf }: CoChange): number => together / (outOf + 2);
