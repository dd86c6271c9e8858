/** Resolves the workspace's sites to the declarations of installed dependencies, which the graph has no edges to. */
import type { Decl, FileFacts } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import { seesLibraries } from '../languages/kit/ecosystem';
import { folderOf } from '../languages/kit/paths';
import type { Resolution } from '../languages/kit/types';
import type { Codebase } from '../resolve/codebase';
import { Evaluator } from '../resolve/evaluator';
import { ProjectWithLibraries } from '../resolve/library-project';
import { throughAliases } from '../resolve/targets';
import { inSlices } from '../workspace/slices';

export const libraryEvaluator = ({ program }: Codebase): Evaluator =>
  new Evaluator(new ProjectWithLibraries(program, { readsUntyped: true }));

/** Tells declarations apart whichever evaluator unpacked them. */
export const identityOf = ({ file, parent, name }: Decl): string => `${file.path} ${parent?.index} ${name}`;

export function installedDecls(ev: Evaluator, found: Resolution | undefined): Decl[] {
  const installedOf = ({ members }: Resolution): Decl[] =>
    members.map(({ decl }) => decl).filter((decl) => ev.isInstalled(decl));
  if (!found) return [];
  const meant = installedOf(throughAliases(ev, found));
  const named = meant.filter(({ name }) => name !== '');
  // A value says more than the namespace or the interface that merges with it.
  const isAside = ({ kind }: Decl): number => Number(kind === 'namespace' || kind === 'interface');
  return (named.length > 0 ? named : installedOf(found)).sort((a, b) => isAside(a) - isAside(b));
}

/** The source files for which any dependencies are installed. */
export function filesWithLibraries({ graph }: Codebase, { project }: Evaluator): SourceFile[] {
  const files = graph.files().filter(({ key, language, symbols }) => {
    const layout = languageNamed(language).ecosystem?.libraries;
    return symbols.length > 0 && seesLibraries(project) && layout?.areInstalledFor(folderOf(key), project);
  });
  project.log.cut(0);
  return files;
}

/** Edges cannot tell, since a type or a field of a library leaves none. */
export async function filesMentioning(
  codebase: Codebase,
  files: SourceFile[],
  names: Iterable<string>,
): Promise<SourceFile[]> {
  const words = [...names].map((name) => name.replace(/[^\w]/g, (char) => (char < '\x80' ? `\\${char}` : char)));
  const pattern = new RegExp(`(?<!\\w)(?:${words.join('|')})(?!\\w)`);
  const found: SourceFile[] = [];
  await inSlices(files, (file) => {
    if (pattern.test(codebase.readText(file.key) ?? '')) found.push(file);
  });
  return found;
}

/** Asks one question about each file, again until it has the library files that it needs. */
export async function askEach<Answer>(
  { program }: Codebase,
  ev: Evaluator,
  files: SourceFile[],
  ask: (facts: FileFacts, file: SourceFile) => Answer[],
): Promise<Answer[]> {
  const answers: Answer[][] = [];
  await inSlices(files, async (file) => {
    const facts = ev.project.peek(file);
    if (!facts) return;
    answers.push(await program.libraries.withLoaded(() => (ev.setCurrentFile(facts), ask(facts, file))));
    ev.project.log.cut(0);
  });
  return answers.flat();
}
