import type { Decl, DeclKind } from '../../facts/facts';
import { seesLibraries, type LibraryProject } from '../kit/ecosystem';
import type { Evaluation } from '../kit/evaluation';
import { folderOf } from '../kit/paths';
import { packageAround } from './cargo';

// The items of an installed crate that no path leads to. No symbol table lists them, so its text is searched.

const heads = /^[ \t]*(?:(?:unsafe )?impl\b[^{;]{0,500}|macro_rules! *\w+)/gm;

/** The files of a crate that may hold an `impl` for a type of this name, or such a macro. */
function filesDeclaring(root: string, name: string, project: LibraryProject): readonly string[] {
  const byWord = project.cached(`rust items ${root}`, () => {
    const files = new Map<string, string[]>();
    const folders = [folderOf(root)];
    for (const folder of folders) {
      folders.push(...project.installed.foldersIn(folder));
      for (const key of project.filesIn(folder).filter((one) => one.endsWith('.rs'))) {
        const text = project.readText(key)?.match(heads)?.join(' ');
        for (const word of new Set(text?.match(/\b[A-Z]\w*|(?<=macro_rules! *)\w+/g)))
          if (!files.get(word)?.push(key)) files.set(word, [key]);
      }
    }
    return files;
  });
  return byWord.get(name) ?? [];
}

function installedItems({ project }: Evaluation, from: Decl, kind: DeclKind, name: string): readonly Decl[] {
  const root = packageAround(from.file.path, project)?.library;
  const keys = root && seesLibraries(project) ? filesDeclaring(root, name, project) : [];
  return keys.flatMap(
    (key) => project.facts(key)?.decls.filter((decl) => decl.kind === kind && decl.name === name) ?? [],
  );
}

/** The impls that an installed crate has for one of its own types. */
export const installedImpls = (evaluation: Evaluation, type: Decl): readonly Decl[] =>
  installedItems(evaluation, type, 'extension', type.name);

export const installedMacro = (evaluation: Evaluation, from: Decl, name: string): Decl | undefined =>
  installedItems(evaluation, from, 'macro', name).at(0);
