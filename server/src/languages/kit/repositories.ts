import { Flag, has, type Decl, type FileFacts } from '../../facts/facts';
import type { Evaluation } from './evaluation';
import { inOneRepo, nearest } from './paths';

/**
 * Chooses among the declarations of a global name: those of the file's own repository, the nearest first, or else
 * those of another that `dependsOn` accepts.
 */
export function chooseByRepository(
  candidates: readonly Decl[],
  from: FileFacts,
  ev: Evaluation,
  dependsOn: (key: string) => boolean,
): readonly Decl[] {
  const visible = candidates.filter((decl) => decl.file === from || !has(decl, Flag.Private));
  const own = visible.filter(({ file }) => inOneRepo(file.path, from.path));
  const reachable =
    own.length > 0 ? own : visible.filter(({ file }) => ev.isStandard(file.decls[0]) || dependsOn(file.path));
  if (reachable.every((decl) => has(decl, Flag.Partial) || decl.file === reachable[0].file)) return reachable;
  ev.markInferred();
  return nearest(reachable, from.path, ({ file }) => file.path);
}
