import type { Codebase, WorkspaceFile } from '../resolve/codebase';
import { globFilter } from '../search/text/glob-filter';
import { pathFilter } from './paths';

/** The files under any of the paths that pass the globs, and the paths under which there is no file. */
export function selectFiles(
  codebase: Codebase,
  paths: readonly string[],
  globs: readonly string[],
): { files: WorkspaceFile[]; missing: string[] } {
  const all = [...codebase.files.values()];
  const lists = paths.map((given) => {
    // A path from a repository's top means only that, although deeper folders may have the same name.
    const folder = `${given.replace(/^\.\/|\/$/g, '')}/`;
    const fromTop = all.filter(({ path }) => path.startsWith(folder) || path === given);
    if (fromTop.length > 0) return fromTop;
    const isUnder = pathFilter(codebase, given);
    const under = all.filter(({ key }) => isUnder(key));
    if (under.length > 0 || !/[*?{]/.test(given)) return under;
    const matches = globFilter([given, `${folder}**`]);
    return all.filter(({ path }) => matches(path));
  });
  const chosen = new Set(lists.flat());
  const passes = globFilter(globs);
  return {
    files: all.filter((file) => (paths.length === 0 || chosen.has(file)) && passes(file.path)),
    missing: paths.filter((_, i) => lists[i].length === 0),
  };
}
