import { childrenNamed, has, none, type Decl, type FileFacts } from '../../facts/facts';
import { seesLibraries, type LibraryProject } from '../kit/ecosystem';
import type { Evaluation } from '../kit/evaluation';
import { folderOf, joinKey } from '../kit/paths';
import { AmbientModule, Augmentation } from './flags';
import { installedModule } from './installed';

// The `declare module "name" {}` blocks of installed packages.

/** What a specifier means in the declaration file that it led to. Node's modules go by two names. */
export function moduleIn({ decls: [file] }: FileFacts, specifier: string): Decl {
  const bare = specifier.replace(/^node:/, '');
  const blocks = [specifier, bare, `node:${bare}`].flatMap((name) => childrenNamed(file, name));
  return blocks.find((block) => has(block, AmbientModule)) ?? file;
}

/** The other parts of a module that its package spreads over several files, as `@types/lodash` does. */
export function otherParts(decl: Decl, ev: Evaluation): readonly Decl[] {
  const { project } = ev;
  if (decl.parent?.parent || (decl.parent && decl.kind !== 'namespace') || !seesLibraries(project)) return none;
  const entry = has(decl, Augmentation) ? project.facts(augmentedBy(decl, project) ?? '') : decl.file;
  const parts = entry ? ev.remember(partsOfModule, entry, none) : none;
  return parts.includes(decl) ? parts.filter((part) => part !== decl) : none;
}

const augmentedBy = ({ file, name }: Decl, project: LibraryProject): string | undefined =>
  project.cached(`augmented ${file.path} ${name}`, () => installedModule(project, folderOf(file.path), name));

function partsOfModule({ project }: Evaluation, entry: FileFacts): readonly Decl[] {
  if (!seesLibraries(project)) return none;
  const [module] = entry.decls;
  const blocks = referencesOf(entry.path, project)
    .flatMap((key) => project.facts(key)?.decls[0].children ?? [])
    .filter((block) => has(block, Augmentation) && augmentedBy(block, project) === entry.path);
  if (blocks.length === 0) return none;
  // After `export = name`, it is the namespace of that name that grows.
  const exported = childrenNamed(module, '=').at(0)?.values[0].name ?? '';
  return [childrenNamed(module, exported).find(({ kind }) => kind === 'namespace') ?? module, ...blocks];
}

const referencesOf = (key: string, project: LibraryProject): string[] =>
  project.cached(`references of ${key}`, () =>
    Array.from(project.readText(key)?.matchAll(/^\/\/\/\s*<reference\s+path=["']([^"']+)/gm) ?? [], ([, path]) =>
      joinKey(folderOf(key), path),
    ),
  );
