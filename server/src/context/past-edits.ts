import { cached } from '../protocol/cached';
import { GitError, runGit } from '../workspace/git';
import type { History } from './history';

/** Each is a patch that git must compute. */
const commitsOfFile = 25;
const maxKeptLength = 20_000;
const maxKeptFiles = 200;

/** What the recent commits of a repository's files added to them. Git is asked once for each commit of a file. */
export class PastEditLog {
  /** By path, then by commit. */
  private readonly known = new Map<string, Map<string, string>>();

  constructor(private readonly root: string) {}

  /** By path, then by commit. A commit that git cannot read added nothing. */
  async of(history: History, paths: string[]): Promise<Map<string, Map<string, string>>> {
    if (this.known.size > maxKeptFiles) this.known.clear();
    const wanted = paths.map((path) => ({
      path,
      known: cached(this.known, path, () => new Map<string, string>()),
      hashes: history
        .agesOf(path)
        .slice(0, commitsOfFile)
        .map((age) => history.commitAt(age).hash),
    }));
    const unread = wanted.filter(({ known, hashes }) => hashes.some((hash) => !known.has(hash)));
    if (unread.length > 0) {
      const commits = new Set(unread.flatMap(({ known, hashes }) => hashes.filter((hash) => !known.has(hash))));
      const added = await this.read(
        [...commits],
        unread.map(({ path }) => path),
      );
      for (const { path, known, hashes } of unread)
        for (const hash of hashes) if (!known.has(hash)) known.set(hash, added.get(`${hash} ${path}`) ?? '');
    }
    return new Map(
      wanted.map(({ path, known, hashes }) => [path, new Map(hashes.map((one) => [one, known.get(one) ?? '']))]),
    );
  }

  private async read(commits: string[], paths: string[]): Promise<Map<string, string>> {
    const format = ['-p', '-U0', '--no-renames', '--no-color', '--relative', '--dst-prefix=b/', '--format=%x00%H'];
    const args = ['log', '--no-walk', ...format, ...commits, '--', ...paths.map((path) => `:(literal)${path}`)];
    const log = await runGit(this.root, args).catch((error: unknown) => {
      if (error instanceof GitError) return '';
      throw error;
    });
    const added = new Map<string, string>();
    for (const entry of log.split('\0')) {
      const [hash] = entry.split('\n', 1);
      for (const patch of entry.split('\ndiff --git ').slice(1)) {
        const [header = '', ...lines] = patch.split('\n').filter((line) => line.startsWith('+'));
        const text = lines.map((line) => line.slice(1)).join('\n');
        added.set(`${hash} ${header.slice('+++ b/'.length).trimEnd()}`, text.slice(0, maxKeptLength));
      }
    }
    return added;
  }
}
