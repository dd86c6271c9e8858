// What a pack is made from: the files of a commit as git stores them, so that no checkout's settings or edits count.
import path from 'node:path';
import { InputError } from '../protocol/input-error';
import { runGit } from '../workspace/git';
import { textsAt } from '../workspace/git-objects';
import { listFiles } from '../workspace/listing';
import { checkoutAround } from '../workspace/repositories';
import { readTextFile, withLineFeeds } from '../workspace/source-text';
import { isPackPath, maxUnpackedBytes, packExtension } from './format';
import { withoutSecrets } from './secrets';

/** A larger file is listed without its text. */
export const maxTextBytes = 8 * 2 ** 20;

export interface CommitFiles {
  commit: string;
  committedAt: number;
  /** By path, in order. Undefined for a file that is binary, too large or a key. */
  texts: Map<string, string | undefined>;
  /** The files from which a secret was taken. */
  masked: string[];
}

async function committedTexts(root: string, commit: string, isWanted: (file: string) => boolean) {
  // Links and submodules have other modes.
  const entries = (await runGit(root, ['ls-tree', '-r', '-l', '-z', commit])).matchAll(
    /(?<=^|\0)100\d+ blob \w+ +(\w+)\t([^\0]*)/g,
  );
  const files = Array.from(entries, ([, size, file]) => ({ file, size: Number(size) || 0 })).filter(({ file }) =>
    isWanted(file),
  );
  const read = files.filter(({ size }) => size <= maxTextBytes);
  if (read.reduce((sum, { size }) => sum + size, 0) > maxUnpackedBytes)
    throw new InputError(
      `The commit has more than ${maxUnpackedBytes / 2 ** 30} GB of files, the limit. Use --exclude.`,
    );
  const texts = new Map<string, string | undefined>(files.map(({ file }) => [file, undefined]));
  const paths = read.map(({ file }) => file);
  (await textsAt(root, commit, paths)).forEach(({ text, failure }, i) => {
    if (failure) throw new InputError(`${paths[i]} cannot be packed: ${failure}.`);
    texts.set(paths[i], text && withLineFeeds(text));
  });
  return texts;
}

async function workingTexts(root: string, isWanted: (file: string) => boolean) {
  const { paths } = await listFiles(root, () => false);
  return new Map(
    paths.filter(isWanted).map((file) => {
      const text = readTextFile(path.join(root, file), maxTextBytes);
      return [file, typeof text === 'string' ? text : undefined];
    }),
  );
}

/** A folder without commits gives the files that Clew would index. */
export async function commitFiles(root: string, excludes: (file: string) => boolean): Promise<CommitFiles> {
  const isTracked =
    checkoutAround(root) !== undefined && (await runGit(root, ['ls-tree', 'HEAD']).catch(() => '')) !== '';
  const [commit = '', time = 0] = isTracked ? (await runGit(root, ['log', '-1', '--format=%H %ct'])).split(' ') : [];
  const isWanted = (file: string): boolean =>
    isPackPath(file) &&
    !file.endsWith(packExtension) &&
    !file.split('/').some((_, i, steps) => excludes(steps.slice(0, i + 1).join('/')));
  const found = await (commit ? committedTexts(root, commit, isWanted) : workingTexts(root, isWanted));
  const files: CommitFiles = { commit, committedAt: Number(time), texts: new Map(), masked: [] };
  for (const file of [...found.keys()].sort()) {
    const text = found.get(file);
    const kept = text && withoutSecrets(file, text);
    if (kept !== text) files.masked.push(file);
    files.texts.set(file, kept);
  }
  return files;
}
