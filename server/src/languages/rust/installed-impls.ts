import type { Decl } from '../../facts/facts';
import { seesLibraries, type LibraryProject } from '../kit/ecosystem';
import type { Evaluation } from '../kit/evaluation';
import { folderOf } from '../kit/paths';
import { packageAround } from './cargo';

/** The files of an installed crate that may hold an `impl` for a type of this name. */
function filesImplementing(root: string, name: string, project: LibraryProject): readonly string[] {
  const byWord = project.cached(`rust impls ${root}`, () => {
    const files = new Map<string, string[]>();
    const folders = [folderOf(root)];
    for (const folder of folders) {
      folders.push(...project.installed.foldersIn(folder));
      for (const key of project.filesIn(folder).filter((one) => one.endsWith('.rs'))) {
        const heads = project.readText(key)?.match(/^[ \t]*(unsafe )?impl\b[^{;]{0,500}/gm) ?? [];
        for (const word of new Set(heads.join(' ').match(/\b[A-Z]\w*/g)))
          if (!files.get(word)?.push(key)) files.set(word, [key]);
      }
    }
    return files;
  });
  return byWord.get(name) ?? [];
}

/** The impls that an installed crate has for one of its own types. No symbol table lists them. */
export function installedImpls({ project }: Evaluation, type: Decl): readonly Decl[] {
  const root = packageAround(type.file.path, project)?.library;
  const keys = root && seesLibraries(project) ? filesImplementing(root, type.name, project) : [];
  return keys.flatMap(
    (key) => project.facts(key)?.decls.filter(({ kind, name }) => kind === 'extension' && name === type.name) ?? [],
  );
}
