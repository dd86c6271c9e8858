/** What the commits before a change say about its files: how often they changed, and who changed them. */
import { runGit } from '../workspace/git';
import { reviewerNames } from './people';

const secondsPerYear = 365 * 24 * 3600;
/** Counted back from the base, so that a review gives the same result on any day. */
const yearsRead = 3;
const maxCommits = 2000;
/** More would not fit on a command line under Windows. */
const maxPathUnits = 24_000;
/** A larger commit is a sweep, such as a reformatting, and shows no knowledge of a file. */
const maxFilesInCommit = 50;

const fix = /\b(fix(e[sd])?|(bug|hot)fix|bugs?|regression|revert)\b/i;
const cosmetic = /\b(typos?|spelling|lint\w*|format\w*|docs?|comments?)\b/i;

export interface PastCommit {
  /** After `.mailmap`, and without any e-mail address. Empty for a bot, and for an author of the change. */
  author: string;
  /** Before the base. */
  years: number;
  isFix: boolean;
  /** Those of the files that were asked about. */
  paths: string[];
}

/** The commits up to `commit` that changed these files, the newest first. The first files count if there are too many. */
export async function pastCommits(root: string, commit: string, paths: string[]): Promise<PastCommit[]> {
  let units = 0;
  const specs = paths.map((path) => `:(literal)${path}`).filter(({ length }) => (units += length + 3) < maxPathUnits);
  if (specs.length === 0) return [];
  const end = Number(await runGit(root, ['log', '-1', '--format=%ct', commit, '--']));
  const range = [
    `--max-age=${Math.max(0, end - yearsRead * secondsPerYear)}`,
    `-n${maxCommits}`,
    '--no-merges',
    commit,
  ];
  // No path is empty, so only a commit starts with two NULs in a row.
  const format = ['--format=%x00%x00%ct%n%aN%n%aE%n%s', '-z', '--name-only', '--no-renames', '--relative'];
  const [log, nameOf] = await Promise.all([
    runGit(root, ['log', ...format, '--full-diff', '--no-follow', ...range, '--', ...specs]),
    reviewerNames(root, commit, range),
  ]);
  const wanted = new Set(paths);
  return log.split(/\0{2,}/).flatMap((entry): PastCommit[] => {
    const [header, ...files] = entry.replace('\0\n', '\0').split('\0');
    if (files.length === 0 || files.length > maxFilesInCommit) return [];
    const [time, name = '', email = '', subject = ''] = header.split('\n');
    return [
      {
        author: nameOf({ name, email }),
        years: Math.max(0, end - Number(time)) / secondsPerYear,
        isFix: fix.test(subject) && !cosmetic.test(subject),
        paths: files.filter((file) => wanted.has(file)),
      },
    ];
  });
}
