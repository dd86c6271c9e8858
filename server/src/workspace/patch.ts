/** Lines are 1-based. With no lines on a side, that side's start is the line before the gap. */
export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** With `renamed`. */
  oldPath?: string;
  hunks: Hunk[];
}

const fileHeader = 'diff --git ';
const hunkHeader = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** Reads the headers of `git diff -U0`, where each line of content starts with a sign and so looks like no header. */
export function parsePatch(patch: string): ChangedFile[] {
  const files: ChangedFile[] = [];
  for (const line of patch.split('\n')) {
    if (line.startsWith(fileHeader)) {
      // The two paths are equally long, except for a rename, whose later lines name them.
      const paths = line.slice(fileHeader.length);
      files.push({ path: unquote(paths.slice(0, paths.length >> 1)).slice(2), status: 'modified', hunks: [] });
      continue;
    }
    const file = files.at(-1);
    if (!file) continue;
    const hunk = hunkHeader.exec(line);
    if (hunk) {
      const [oldStart, oldLines, newStart, newLines] = hunk.slice(1).map((count) => Number(count ?? 1));
      file.hunks.push({ oldStart, oldLines, newStart, newLines });
    } else if (line.startsWith('new file mode')) file.status = 'added';
    else if (line.startsWith('deleted file mode')) file.status = 'deleted';
    else if (line.startsWith('rename from ')) file.oldPath = unquote(line.slice('rename from '.length));
    else if (line.startsWith('rename to ')) {
      file.path = unquote(line.slice('rename to '.length));
      file.status = 'renamed';
    }
  }
  return files;
}

const escapes: Partial<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

function unquote(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (escapes[code] ?? code),
    );
}
