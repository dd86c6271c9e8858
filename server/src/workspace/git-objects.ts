/** Reads files at a commit from git's object store, with one process for all of them. */
import { decode } from './decode';
import { maxOutputBytes, runGit, startGit } from './git-process';

/** The text is undefined if the file was absent or binary, or with `failure`. */
export interface OldText {
  text?: string;
  /** Why git could not read it. */
  failure?: string;
}

const lineFeed = 10;
const objectHeader = /^[\da-f]+ (\w+) (\d+)$/;

/** `files` are relative to `root`. No filter runs, so the texts are as they were committed. */
export async function textsAt(
  root: string,
  commit: string,
  files: readonly string[],
  signal?: AbortSignal,
): Promise<OldText[]> {
  let listing: Promise<Map<string, string>> | undefined;
  const blobOf = async (file: string) => (await (listing ??= blobsAt(root, commit))).get(file);
  const names: string[] = [];
  // Git takes one name a line, so a path with a line break goes by its object's id.
  for (const file of files) names.push(/[\r\n]/.test(file) ? ((await blobOf(file)) ?? commit) : `${commit}:./${file}`);
  const read: (OldText | undefined)[] = [];
  while (read.length < names.length) {
    for await (const one of readObjects(root, names.slice(read.length), signal)) read.push(one);
    signal?.throwIfAborted();
    // Git stops at a damaged object, and older versions at one that a partial clone lacks.
    if (read.length < names.length) read.push(undefined);
  }
  const failure = `git cannot read it at ${commit.slice(0, 8)}, as in a partial clone`;
  const texts: OldText[] = [];
  for (const [i, file] of files.entries()) texts.push(read[i] ?? ((await blobOf(file)) ? { failure } : {}));
  return texts;
}

/** The object id of each file. */
async function blobsAt(root: string, commit: string): Promise<Map<string, string>> {
  const entries = (await runGit(root, ['ls-tree', '-r', '-z', commit])).matchAll(/\d+ blob ([\da-f]+)\t([^\0]*)\0/g);
  return new Map(Array.from(entries, ([, id, file]) => [file, id]));
}

/** One result for each name, undefined for a missing object, until git stops. */
async function* readObjects(root: string, names: string[], signal?: AbortSignal): AsyncGenerator<OldText | undefined> {
  const output = await startGit(root, ['cat-file', '--batch', '--buffer'], `${names.join('\n')}\n`, signal);
  let parts: Buffer[] = [];
  /** The object being read. Its `left` bytes end with a line feed that is not its own. */
  let object: { isBlob: boolean; isTooLarge: boolean; left: number } | undefined;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      const wanted = object ? object.left : chunk.indexOf(lineFeed) + 1 || Infinity;
      const part = chunk.subarray(0, wanted);
      chunk = chunk.subarray(part.length);
      if (!object?.isTooLarge) parts.push(part);
      if (object) object.left -= part.length;
      if (part.length < wanted) break;
      const bytes = Buffer.concat(parts).subarray(0, -1);
      parts = [];
      const header = object ? undefined : objectHeader.exec(bytes.toString());
      if (object?.isTooLarge) yield { failure: `it is larger than ${maxOutputBytes / 2 ** 20} MB` };
      else if (object) yield { text: object.isBlob ? decode(bytes)?.text : undefined };
      else if (!header) yield undefined;
      const size = Number(header?.[2]);
      object = header ? { isBlob: header[1] === 'blob', isTooLarge: size > maxOutputBytes, left: size + 1 } : undefined;
    }
  }
}
