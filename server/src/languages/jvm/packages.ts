import { Flag, has, isCallable, type Decl, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { folderOf, inOneRepo, nearest } from '../kit/paths';
import { artifactOf, compareVersions, isSameArtifact, requirementsOf, satisfies } from './artifacts';

/** How surely a file is built against a declaration; the lower, the surer. */
const Reach = { sameModule: 0, required: 1, otherVersion: 2, sameRepository: 3, unmanaged: 4, none: 5 } as const;

const isTest = ({ path }: FileFacts): boolean => /\/src\/(test|\w+Test)\//.test(path);

interface Reached {
  decl: Decl;
  reach: number;
  caveat?: { about: string; text: string };
}

function reachOf(decl: Decl, from: FileFacts, { project }: Evaluation): Reached {
  const [own, theirs] = [artifactOf(from.path, project), artifactOf(decl.file.path, project)];
  const isSameRepository = inOneRepo(decl.file.path, from.path);
  if (!own || !theirs?.coordinates.length)
    return { decl, reach: isSameRepository ? Reach.sameRepository : Reach.unmanaged };
  if (own.key === theirs.key) return { decl, reach: Reach.sameModule };
  const isTheirs = (coordinates: string): boolean =>
    (isSameRepository || !coordinates.startsWith(':')) &&
    theirs.coordinates.some((other) => isSameArtifact(other, coordinates));
  const wanted = requirementsOf(own, project).find(({ coordinates }) => isTheirs(coordinates));
  if (!wanted) return { decl, reach: isSameRepository ? Reach.sameRepository : Reach.none };
  if (wanted.version === '' || theirs.version === '' || satisfies(theirs.version, wanted.version))
    return { decl, reach: Reach.required };
  const text = `${wanted.by} asks for ${wanted.coordinates} ${wanted.version}, but the checkout in ${folderOf(theirs.key)} is ${theirs.version}.`;
  return { decl, reach: Reach.otherVersion, caveat: { about: `${folderOf(theirs.key)}/`, text } };
}

/** Several modules may declare one qualified name. A file sees its own module's, and else that of one it depends on. */
export function choosePackageMembers(
  candidates: readonly Decl[],
  from: FileFacts,
  evaluation: Evaluation,
): readonly Decl[] {
  if (evaluation.isStandard(candidates[0])) return candidates;
  if (evaluation.isStandard(from.decls[0])) return candidates.filter((decl) => decl.file.namespace.startsWith('java.'));
  const isVisible = (decl: Decl): boolean =>
    decl.file === from || !has(decl, Flag.Private) || decl.file.dialect === 'scala';
  const visible = candidates.filter(isVisible);
  if (visible.every((decl) => decl.file === visible[0].file && inOneRepo(decl.file.path, from.path))) return visible;

  const forMain = isTest(from) ? visible : visible.filter((decl) => !isTest(decl.file));
  const reached = (forMain.length > 0 ? forMain : visible)
    .map((decl) => reachOf(decl, from, evaluation))
    .filter(({ reach }) => reach < Reach.none);
  const best = Math.min(...reached.map(({ reach }) => reach));
  const closest = nearest(
    reached.filter(({ reach }) => reach === best),
    from.path,
    ({ decl }) => decl.file.path,
  );
  const versionOf = ({ decl }: Reached): string => artifactOf(decl.file.path, evaluation.project)?.version ?? '';
  // Of the versions in a range, a build takes the highest.
  const types = closest
    .filter(({ decl }) => !isCallable(decl.kind))
    .sort((a, b) => (best === Reach.required ? compareVersions(versionOf(b), versionOf(a)) : 0));
  // Functions of one name add up, from every module in reach.
  const functions = reached.filter(
    ({ decl, reach }) => isCallable(decl.kind) && reach <= Math.max(best, Reach.required),
  );
  const chosen = [
    ...types.filter(({ decl }) => decl.file === types[0].decl.file),
    ...functions.sort((a, b) => a.reach - b.reach),
  ];
  if (
    best === Reach.unmanaged ||
    types.some(({ decl }) => decl.file !== types[0].decl.file && decl.kind !== 'namespace')
  )
    evaluation.markInferred();
  for (const { caveat } of chosen) if (caveat) evaluation.project.note(from, caveat.about, caveat.text);
  return chosen.map(({ decl }) => decl);
}
