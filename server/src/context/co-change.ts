import fs from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../workspace/errors';
import { runGit } from '../workspace/git';
import { gitFoldersOf } from '../workspace/repositories';

/** Recent habits are the ones that count, and this bounds the time. */
const maxCommits = 2000;
/** A larger commit is a sweep, and says nothing about which files belong together. */
const maxFilesInCommit = 30;
const minTogether = 3;
const minShare = 0.3;

export interface CoChange {
  path: string;
  /** The file of the change that it follows. */
  follows: string;
  together: number;
  /** The commits that changed `follows`. */
  outOf: number;
}

/** Which files each recent commit of a repository changed. */
export class History {
  private head = '';
  private reflogStamp: string | undefined;
  private commits: string[][] = [];

  constructor(private readonly root: string) {}

  /** The other files that were often changed together with these. Throws `GitError` without a history. */
  async changedWith(paths: string[]): Promise<CoChange[]> {
    await this.load();
    const given = new Set(paths);
    const counts = new Map<string, Map<string, number>>();
    for (const files of this.commits) {
      for (const path of files.filter((one) => given.has(one))) {
        const partners = counts.get(path) ?? new Map<string, number>();
        counts.set(path, partners);
        for (const other of files) partners.set(other, (partners.get(other) ?? 0) + 1);
      }
    }
    const found = [...counts].flatMap(([follows, partners]) =>
      [...partners].map(([path, together]) => ({ path, follows, together, outOf: partners.get(follows) ?? together })),
    );
    // Three out of three is less sure than thirty out of forty.
    const strength = ({ together, outOf }: CoChange): number => together / (outOf + 2);
    const best = new Map<string, CoChange>();
    for (const one of found.sort((a, b) => strength(b) - strength(a) || (a.path < b.path ? -1 : 1))) {
      const isHabit = one.together >= minTogether && one.together >= one.outOf * minShare;
      if (isHabit && !given.has(one.path) && !best.has(one.path)) best.set(one.path, one);
    }
    return [...best.values()];
  }

  private async load(): Promise<void> {
    // Starting git costs more than all the rest, and the reflog grows whenever HEAD moves.
    const reflog = attempt(() => fs.statSync(join(gitFoldersOf(this.root).own, 'logs', 'HEAD')));
    const stamp = reflog && `${reflog.size} ${reflog.mtimeMs}`;
    if (stamp !== undefined && stamp === this.reflogStamp) return;
    const head = await runGit(this.root, ['rev-parse', 'HEAD']);
    if (head !== this.head) this.commits = await this.readCommits();
    [this.head, this.reflogStamp] = [head, stamp];
  }

  private async readCommits(): Promise<string[][]> {
    const options = ['--no-merges', '--no-renames', '--name-only', '--relative', '-z', '--format=%x01'];
    const log = await runGit(this.root, ['log', `-n${maxCommits}`, ...options]);
    const commits = log.split('\x01').map((commit) => commit.replace(/^\0\n/, '').split('\0').filter(Boolean));
    return commits.filter((files) => files.length <= maxFilesInCommit);
  }
}
