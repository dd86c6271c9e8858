import type { Draft } from '../drafts';
import { replacing } from '../layout';
import type { Edit } from '../plan';
import type { Reference, Span } from '../syntax';
import { isExportedName, predeclared, selectionAround } from './names';
import { isTestFile, type GoPackages, type Package } from './packages';

export const samePackage = (a: Package, b: Package): boolean => a.folder === b.folder && a.name === b.name;

export interface Site {
  draft: Draft;
  at?: Span;
  /** The names that locals take there. */
  isHidden(name: string): boolean;
}

/** How a package's declaration is written at a site. */
export function qualified(packages: GoPackages, owner: Package, name: string, { draft, at, isHidden }: Site): string {
  if (!samePackage(owner, packages.packageOf(draft)))
    return `${packages.require(draft, packages.pathTo(owner, draft, at), isHidden)}.${name}`;
  return isHidden(name) ? draft.refuse(at, `a local ${name} hides the one that is meant`) : name;
}

/** How a reference of `origin` must be written at a site. `exportAs` gives the name of an unexported one that another package needs. */
export function borrow(
  packages: GoPackages,
  origin: Draft,
  reference: Reference,
  site: Site,
  exportAs: (name: string) => string,
): Edit[] {
  const { name, node } = reference;
  const [home, away] = [packages.packageOf(origin), packages.packageOf(site.draft)];
  const entry = packages.importOf(origin, reference);
  if (entry) {
    const selection = entry.local === '.' ? { node, name } : selectionAround(node);
    const isArriving = entry.folder === away.folder && !away.name.endsWith('_test');
    if (isArriving && selection) return [replacing(selection.node, qualified(packages, away, selection.name, site))];
    const local = packages.borrowImport(entry, origin, site.draft, site.isHidden, site.at);
    if (entry.local === '.' && packages.declared(away, name).length > 0)
      site.draft.refuse(site.at, `the name ${name} is taken`);
    return entry.local === '.' ? [] : [replacing(reference, local)];
  }
  const [declared] = packages.declared(home, name);
  if (declared) {
    const isTestOnly = isTestFile(declared.draft.key) && !(isTestFile(site.draft.key) && home.folder === away.folder);
    if (isTestOnly) origin.refuse(reference, `${name} exists only in the tests of this package`);
    return [
      replacing(
        reference,
        qualified(packages, home, samePackage(home, away) || isExportedName(name) ? name : exportAs(name), site),
      ),
    ];
  }
  if (!predeclared.has(name)) origin.refuse(reference, `it cannot be told where ${name} comes from`);
  const isTaken =
    site.isHidden(name) || packages.declared(away, name).length > 0 || packages.importOf(site.draft, reference);
  return isTaken ? site.draft.refuse(site.at, `${name} is not the built-in one here`) : [];
}
