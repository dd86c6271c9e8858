/** Chooses the specifier of a new import, and publishes a name that must cross a package's border. */
import type { Draft } from '../drafts';
import { exportOf } from '../modules/meanings';
import { sameMeaning, type Wanted } from '../modules/modules';
import type { TypeScriptModules } from './modules';
import { isScript, type Example } from './specifiers';

export function examplesFor(modules: TypeScriptModules, draft: Draft, like: Wanted['like']): Example[] {
  const examplesIn = (one: Draft): Example[] => modules.imports(one).map((entry) => ({ ...entry, from: one.key }));
  const own = like?.from === draft.key ? [like] : [];
  return [
    ...own,
    ...examplesIn(draft),
    ...(like ? [like] : []),
    ...examplesIn(modules.origin),
    ...neighbourExamples(modules, draft),
  ];
}

/** For a file with no imports: how the project's other files write theirs. */
function neighbourExamples(modules: TypeScriptModules, draft: Draft): Example[] {
  const { graph } = modules.drafts.codebase;
  const { folder } = modules.specifiers.packageOf(draft.key);
  for (const file of graph.files().filter(({ key }) => key.startsWith(`${folder}/`) && isScript(key))) {
    const edge = graph
      .edgesIn(file)
      .find(({ kind, to, name }) => kind === 'imports' && to >= 0 && name.startsWith('.'));
    if (edge) return [{ specifier: edge.name, module: graph.fileOf(edge.to).key, from: file.key }];
  }
  return [];
}

export function specifierOf(
  modules: TypeScriptModules,
  draft: Draft,
  { module, like, imported, typeOnly }: Wanted,
): string {
  const { specifiers } = modules;
  const isAbroad = (key: string): boolean =>
    specifiers.packageOf(key).folder !== specifiers.packageOf(draft.key).folder;
  const noteDependency = (specifier: string): string => {
    if (!specifier.startsWith('.') && !specifiers.isDependency(specifier, draft.key))
      modules.drafts.notes.add(`${draft.key} now imports ${specifier}, which its package.json does not list.`);
    return specifier;
  };
  if (module === undefined) {
    const specifier = like && specifiers.rebased(like.specifier, like.from, draft.key);
    if (!specifier) return draft.refuse(undefined, `this repository has no way to import ${like?.specifier}`);
    return isAbroad(like.from) && specifiers.isDependency(specifier, like.from) ? noteDependency(specifier) : specifier;
  }
  if (
    like?.module === module &&
    !like.specifier.startsWith('.') &&
    specifiers.moduleOf(like.specifier, draft.key) === module &&
    isAbroad(module)
  )
    return noteDependency(like.specifier);
  const route = specifiers.route(draft.key, module, examplesFor(modules, draft, like));
  if (!route || (route.through && !imported))
    return draft.refuse(undefined, `this file has no way to import ${module}, which is in another package`);
  if (route.through && imported)
    publish(modules, modules.drafts.get(route.through), {
      kind: 'named',
      imported,
      exported: imported,
      module,
      typeOnly,
    });
  return isAbroad(module) ? noteDependency(route.specifier) : route.specifier;
}

/** Makes a package's entry pass on a name, so that other packages can import it. */
function publish(modules: TypeScriptModules, entry: Draft, wanted: Wanted): void {
  const { imported = '', module = '' } = wanted;
  const present = modules
    .imports(entry)
    .some((one) => one.module === module && (one.kind === 'star' || one.exported === imported));
  const offered = present ? undefined : exportOf(modules, entry.key, imported);
  const isSame = sameMeaning(offered, exportOf(modules, module, imported)) || offered?.module === modules.origin.key;
  if (offered && !isSame) entry.refuse(undefined, `the package already exports another ${imported}`);
  if (!present && !offered)
    modules.reExport(entry, [imported], {
      ...wanted,
      exported: undefined,
      typeOnly: wanted.typeOnly || (modules.declarations(modules.origin).get(imported)?.isTypeOnly ?? false),
    });
}
