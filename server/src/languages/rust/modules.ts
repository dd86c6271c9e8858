import { enclosing, has, type Decl, type FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import { baseNameOf, folderOf, joinKey } from '../kit/paths';
import { packageAround } from './cargo';
import { RustFlag } from './flags';

/** Modules are never nested this deep, but `#[path]` can make a circle of them. */
const maxModuleDepth = 40;
const targetFolders = new Set(['bin', 'tests', 'examples', 'benches']);

export const isModule = (decl: Decl): boolean => decl.kind === 'module' || decl.kind === 'namespace';
export const moduleOf = (decl: Decl): Decl => enclosing(decl, isModule) ?? decl.file.decls[0];

/** The file of `mod name;`. The specifier has the inline modules around it, and is a file's name after `#[path]`. */
export function moduleFile(specifier: string, from: FileFacts, project: Project): string | undefined {
  const folder = folderOf(from.path);
  const ownFolder = from.path.slice(0, -'.rs'.length);
  const candidates = specifier.endsWith('.rs')
    ? [joinKey(folder, specifier), joinKey(ownFolder, specifier)]
    : [ownFolder, folder].flatMap((base) => [`${base}/${specifier}.rs`, `${base}/${specifier}/mod.rs`]);
  return candidates.find((key) => key !== from.path && project.hasFile(key));
}

/** The module in that file, inline ones included, whose `mod` item leads down these names. */
function declarer(key: string, names: string[], evaluation: Evaluation): Decl | undefined {
  let holder = evaluation.project.hasFile(key) ? evaluation.project.facts(key)?.decls[0] : undefined;
  for (const name of names.slice(0, -1)) holder &&= evaluation.ownMembers(holder, name).find(isModule);
  const declares =
    holder && evaluation.ownMembers(holder, names[names.length - 1]).some((decl) => has(decl, RustFlag.FileModule));
  return declares ? holder : undefined;
}

const ownersOf = (folder: string): string[] => [
  `${folder}/mod.rs`,
  `${folder}.rs`,
  `${folder}/lib.rs`,
  `${folder}/main.rs`,
];

export function parentModule(module: Decl, evaluation: Evaluation): Decl | undefined {
  if (module.parent) return moduleOf(module.parent);
  const { project } = evaluation;
  const key = module.file.path;
  const roots = packageAround(key, project)?.roots ?? [];
  if (roots.includes(key) || /\/(lib|main)\.rs$/.test(key)) return undefined;
  const place = baseNameOf(key) === 'mod.rs' ? folderOf(key) : key.slice(0, -'.rs'.length);
  const folder = folderOf(place);
  const firstOf = (keys: readonly string[], names: string[]): Decl | undefined => {
    for (const other of keys) {
      const found = other !== key && other.endsWith('.rs') && declarer(other, names, evaluation);
      if (found) return found;
    }
    return undefined;
  };
  const name = baseNameOf(place);
  const declared =
    firstOf([...ownersOf(folder), ...roots.filter((root) => folderOf(root) === folder)], [name]) ??
    firstOf(ownersOf(folderOf(folder)), [baseNameOf(folder), name]);
  if (declared || baseNameOf(key) === 'build.rs') return declared;
  if (targetFolders.has(baseNameOf(folder))) return firstOf(project.filesIn(folder), [name]);
  // It is declared by a macro, or under another name with `#[path]`.
  const owner = [...ownersOf(folder), ...ownersOf(folderOf(folder))].find(
    (other) => other !== key && project.hasFile(other),
  );
  return owner === undefined ? undefined : project.facts(owner)?.decls[0];
}

/** A module and those around it, ending with its crate's root. */
export function modulesUp(module: Decl, evaluation: Evaluation): Decl[] {
  const modules: Decl[] = [];
  for (let at: Decl | undefined = module; at && modules.length < maxModuleDepth; at = parentModule(at, evaluation))
    modules.push(at);
  return modules;
}

export const crateRoot = (from: Decl, evaluation: Evaluation): Decl =>
  modulesUp(moduleOf(from), evaluation).at(-1) ?? from;
