import { childrenNamed, Flag, has, hides, type Decl, type Expr, type FileFacts } from '../facts/facts';
import { seesLibraries } from '../languages/kit/ecosystem';
import type { Namespace } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import { baseNameOf } from '../languages/kit/paths';
import { resolvedToType, type Resolution, type Type } from '../languages/kit/types';
import { partsOf } from './ancestry';
import { joinPackage, outerPackage, packageInside } from './containers';
import type { Evaluator } from './evaluator';
import { resolutionOf } from './resolutions';

// The members of modules, namespaces and packages.

/** The export that stands for a whole module, as `module.exports = x` makes. */
const wholeExport = '=';

const isOffered = (decl: Decl, explicitExports: boolean | undefined): boolean =>
  decl.kind === 'export' || (explicitExports ? has(decl, Flag.Exported) : !has(decl, Flag.Local));

export function moduleMember(ev: Evaluator, module: Decl, name: string, namespace: Namespace): Resolution | undefined {
  const { explicitExports } = ev.languageOf(module.file);
  let assumed: Resolution | undefined;
  for (const part of partsOf(ev, module)) {
    const named = ev.ownMembers(part, name);
    const offered = named.length > 0 ? named.filter((decl) => isOffered(decl, explicitExports)) : named;
    const found = resolutionOf(ev, offered, namespace) ?? ev.resolveStarExport(part, name, namespace);
    if (found && !found.assumed) return found;
    assumed ??= found;
  }
  const whole = explicitExports ? wholeExportOf(ev, module) : undefined;
  if (!whole || ev.queries.isSearching(module, name)) return assumed;
  const type = ev.typeOfResolution(whole);
  // Something external seems to have every member, but a default import means the whole of it.
  if (name === 'default' && type.is === 'external') return whole;
  return ev.queries.search(module, name, () => ev.memberOf(type, name, namespace)) ?? assumed;
}

/** A file, or a block that declares a module with `export =`. */
export const isModule = (decl: Decl): boolean =>
  decl.kind === 'module' || (decl.kind === 'namespace' && childrenNamed(decl, wholeExport).length > 0);

export function wholeExportOf(ev: Evaluator, module: Decl): Resolution | undefined {
  return resolutionOf(ev, ev.ownMembers(module, wholeExport), 'any');
}

/** Searches a holder's `*` imports or, for a lookup from outside it, its `*` re-exports. */
export function lookUpInWildcards(
  ev: Evaluator,
  holder: Decl,
  name: string,
  namespace: Namespace,
  side: 'inside' | 'outside',
): Resolution | undefined {
  const wildcards = ev.ownMembers(holder, '*');
  if (wildcards.length === 0 || ev.queries.isSearching(holder, name)) return undefined;
  const language = ev.languageOf(holder.file);
  return ev.queries.search(holder, name, () => {
    let assumed: Resolution | undefined;
    for (const wildcard of inSearchOrder(ev, wildcards, name, language)) {
      if (side === 'inside' ? wildcard.kind !== 'import' : !isOffered(wildcard, language.explicitExports)) continue;
      if ((wildcard.kind !== 'import' && wildcard.kind !== 'export') || hides(wildcard, name)) continue;
      const source = ev.typeOfResolution(ev.importedBy(wildcard));
      // The file is still to be loaded and most likely has the name, so the rest of the barrel is not asked for yet.
      if (source.is === 'unknown' && ev.project.program.libraries.hasWanted && isNamedAfter(wildcard, name))
        return undefined;
      if (source.is === 'static' && language.wildcardBrings?.(source.decl, name, ev) === false) continue;
      const found =
        source.is === 'package'
          ? packageMember(ev, source, name, namespace, holder)
          : ev.memberOf(source, name, namespace);
      if (found && !found.assumed && source.is !== 'external') return found;
      if (found && source.is !== 'package') assumed ??= { ...found, assumed: true };
    }
    return assumed;
  });
}

/** Whether a re-exported module's path suggests the name, as `./add-days.js` does `addDays`. */
const isNamedAfter = ({ values }: Decl, name: string): boolean =>
  baseNameOf(values[0]?.name ?? '')
    .split('.', 1)[0]
    .replaceAll('-', '')
    .toLowerCase() === name.toLowerCase();

/** A barrel with fewer wildcards than this is searched in source order. */
const minBarrelSize = 6;

/** Where a name can be exported only once, a barrel's search starts with the modules whose paths suggest that they have it. */
function inSearchOrder(ev: Evaluator, wildcards: readonly Decl[], name: string, language: Language): readonly Decl[] {
  if (language.laterImportWins) return wildcards.toReversed();
  if (!language.explicitExports || wildcards.length < minBarrelSize) return wildcards;
  if (ev.isInstalled(wildcards[0]))
    return wildcards.toSorted((a, b) => Number(isNamedAfter(b, name)) - Number(isNamedAfter(a, name)));
  const declarers = ev.symbolsNamed(language, name).filter(({ holder }) => holder === '');
  const steps = new Set(declarers.flatMap(({ key }) => key.split(/[/.]/)));
  const isLikely = ({ values }: Decl): boolean => steps.has(baseNameOf(values[0]?.name ?? '').split('.', 1)[0]);
  const likely = wildcards.filter(isLikely);
  return [...likely, ...wildcards.filter((wildcard) => !likely.includes(wildcard))];
}

/** What installed dependencies declare under a name in a package. Their files are in no symbol table. */
export function installedMembers(
  { project }: Evaluator,
  language: Language,
  packageName: string,
  name: string,
): Decl[] {
  const keys = seesLibraries(project)
    ? language.ecosystem?.libraries?.filesDeclaring?.(packageName, name, project)
    : [];
  return (keys ?? [])
    .flatMap((key) => project.facts(key)?.decls[0] ?? [])
    .flatMap((module) => [module, ...module.children.filter(({ kind }) => kind === 'namespace')])
    .filter((holder) => packageInside(holder, language) === packageName)
    .flatMap((holder) => childrenNamed(holder, name).filter(({ kind }) => kind !== 'import'));
}

export function inPackage(
  ev: Evaluator,
  packageName: string,
  name: string,
  namespace: Namespace,
  from: FileFacts,
): Resolution | undefined {
  const language = ev.languageOf(from);
  const candidates = ev.packageMembers(language, packageName, name);
  if (candidates.length === 0) return undefined;
  const chosen =
    language.choosePackageMembers?.(candidates, from, ev) ??
    candidates.filter((decl) => decl.file === from || !has(decl, Flag.Private));
  return resolutionOf(ev, chosen, namespace);
}

/** A member that nobody declares is taken for a deeper package. */
export function packageMember(
  ev: Evaluator,
  type: Type & { is: 'package' },
  name: string,
  namespace: Namespace,
  from: Decl,
  site?: Expr,
): Resolution {
  const language = ev.languageOf(from.file);
  let found = inPackage(ev, type.name, name, namespace, from.file);
  // The package's name may be written relative to one around it.
  for (let holder: Decl | undefined = from; !found && language.nestedPackages && holder; holder = holder.parent) {
    for (let outer = packageInside(holder, language); !found && outer; outer = outerPackage(outer)) {
      found = inPackage(ev, joinPackage(outer, type.name), name, namespace, from.file);
    }
  }
  found ??= language.missingMember?.(type, name, ev, site);
  return found ?? resolvedToType({ is: 'package', name: joinPackage(type.name, name) }, true);
}
