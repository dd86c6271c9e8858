import { enclosing, Flag, has, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { external, externalStep, type External } from '../kit/types';
import { declNamedInScip, isFromScip } from '../scip/monikers';
import { libraryNamed, packageAround } from './cargo';
import { alternatives, isConditional, usualFirst } from './conditions';
import { RustFlag } from './flags';
import { installedMacro } from './installed-items';
import { crateRoot, isModule, moduleFile, moduleOf, modulesUp, parentModule } from './modules';
import { standardItem } from './standard';

// What a path means, as far as modules and imports can tell. What follows a type is found in `methods.ts`.

export type Item = Decl | External;
/** Rust keeps three kinds of name apart. */
export type Namespace = 'type' | 'value' | 'macro';

export const isDecl = (item: Item | undefined): item is Decl => item !== undefined && 'kind' in item;

export const isBinding = ({ kind }: Decl): boolean =>
  kind === 'variable' || kind === 'parameter' || kind === 'typeParameter';

function isIn(decl: Decl, namespace: Namespace): boolean {
  if (decl.kind === 'macro' || namespace === 'macro') return decl.kind === namespace;
  if (decl.kind === 'function' || decl.kind === 'constant') return namespace === 'value';
  if (namespace === 'value')
    return has(decl, RustFlag.Positional) || (decl.kind === 'struct' && decl.bodyStart === decl.end);
  return isClassLike(decl.kind) || decl.kind === 'type' || isModule(decl);
}

/** The imports being followed, since modules may import each other's names in a circle. */
const importStack = (): Map<Decl, Namespace> => new Map();

/** A module has a name once in a namespace, so an import never rests on a rival. Trying each would take factorial time. */
function leadsBack(entry: Decl, namespace: Namespace, following: ReadonlyMap<Decl, Namespace>): boolean {
  for (const [other, sought] of following) {
    const isRival = sought === namespace && other.parent === entry.parent && other.name === entry.name;
    if (other === entry || (isRival && entry.name !== '*')) return true;
  }
  return false;
}

function importedBy(entry: Decl, namespace: Namespace, evaluation: Evaluation): Item | undefined {
  const following = evaluation.searchState(importStack);
  if (leadsBack(entry, namespace, following)) return undefined;
  following.set(entry, namespace);
  const item = itemAt(entry.values[0], namespace, evaluation);
  following.delete(entry);
  return item;
}

const sourceOfGlob = (evaluation: Evaluation, glob: Decl): Item | undefined => importedBy(glob, 'type', evaluation);

function declaredIn(
  holder: Decl,
  name: string,
  namespace: Namespace,
  evaluation: Evaluation,
  isVisible: (decl: Decl) => boolean,
): Item | undefined {
  let outside: Item | undefined;
  for (const decl of alternatives(evaluation.ownMembers(holder, name), evaluation)) {
    if (!isVisible(decl)) continue;
    const item =
      decl.kind === 'import' ? importedBy(decl, namespace, evaluation) : isIn(decl, namespace) ? decl : undefined;
    if (isDecl(item) || (item && isConditional(decl))) return item;
    outside ??= item;
  }
  return outside;
}

/** A member of a module or an enum. `asker` is the module whose glob import leads here, which sees only some of them. */
export function itemIn(
  holder: Decl,
  name: string,
  namespace: Namespace,
  evaluation: Evaluation,
  asker?: Decl,
  seen = new Set<Decl>(),
): Item | undefined {
  if (seen.has(holder)) return undefined;
  seen.add(holder);
  const isVisible = (decl: Decl): boolean =>
    !asker || has(decl, Flag.Exported) || evaluation.remember(modulesAround, asker, []).includes(holder);
  const declared = declaredIn(holder, name, namespace, evaluation, isVisible);
  if (declared) return declared;
  for (const glob of usualFirst(evaluation.ownMembers(holder, '*'), evaluation)) {
    const following = evaluation.searchState(importStack);
    const source =
      isVisible(glob) && !following.has(glob) ? evaluation.remember(sourceOfGlob, glob, undefined) : undefined;
    const item = isDecl(source) ? itemIn(source, name, namespace, evaluation, moduleOf(holder), seen) : undefined;
    if (item) return item;
  }
  return undefined;
}

const modulesAround = (evaluation: Evaluation, module: Decl): Decl[] => modulesUp(module, evaluation);

function crateNamed(name: string, from: Decl, evaluation: Evaluation): Decl | undefined {
  const key = libraryNamed(name, from.file, evaluation.project);
  return key === undefined || key === from.file.path ? undefined : evaluation.project.facts(key)?.decls[0];
}

/** A `macro_rules!` macro is visible in the code that follows it, and with `#[macro_use]` beyond its module. */
function macroNamed(name: string, from: Decl, evaluation: Evaluation): Decl | undefined {
  if (evaluation.isInstalled(from)) return installedMacro(evaluation, from, name);
  const { project } = evaluation;
  const macros = evaluation.symbolsNamed(evaluation.languageOf(from.file), name).filter(({ kind }) => kind === 'macro');
  const folderOf = (key: string): string | undefined => packageAround(key, project)?.folder;
  const inCrate = macros.filter(({ key }) => folderOf(key) === folderOf(from.file.path));
  const isUsed = (key: string): boolean =>
    crateNamed(packageAround(key, project)?.crate ?? '', from, evaluation) !== undefined;
  const candidates = inCrate.length > 0 ? inCrate : macros.filter(({ key }) => isUsed(key));
  const isAmbiguous = candidates.some(({ key }) => key !== candidates[0].key);
  if (isAmbiguous) evaluation.markInferred();
  const around = isAmbiguous ? evaluation.remember(modulesAround, moduleOf(from), []).map(({ file }) => file.path) : [];
  const nearest = around.map((path) => candidates.find(({ key }) => key === path)).find(Boolean);
  return (nearest ?? candidates.at(0))?.load() ?? importedMacro(name, from, evaluation);
}

/** A macro that `#[macro_use] extern crate` brings from an installed crate. */
function importedMacro(name: string, from: Decl, evaluation: Evaluation): Decl | undefined {
  const root = evaluation.project.installed && crateRoot(from, evaluation);
  for (const entry of root ? evaluation.allMembers(root) : []) {
    const crate = has(entry, RustFlag.MacroUse) ? crateNamed(entry.values[0].name, from, evaluation) : undefined;
    const macro = crate && evaluation.isInstalled(crate) ? installedMacro(evaluation, crate, name) : undefined;
    if (macro) return macro;
  }
  return undefined;
}

/** What a bare name means in a declaration, leaving aside its variables. */
export function itemNamed(name: string, from: Decl, namespace: Namespace, evaluation: Evaluation): Item | undefined {
  const module = moduleOf(from);
  if (name === 'self') return module;
  if (name === 'super') return parentModule(module, evaluation);
  if (name === 'crate' || name === '$crate') return crateRoot(module, evaluation);
  for (let holder: Decl | undefined = from; holder && holder !== module; holder = holder.parent) {
    const item =
      holder.kind === 'function' || holder.kind === 'method' ? itemIn(holder, name, namespace, evaluation) : undefined;
    if (item) return item;
  }
  const item = itemIn(module, name, namespace, evaluation);
  if (item) return item;
  if (namespace === 'macro') return macroNamed(name, from, evaluation) ?? external(`#${name}`);
  const isLowerCase = /^[a-z]/.test(name);
  const crate = namespace === 'type' && isLowerCase ? crateNamed(name, from, evaluation) : undefined;
  return (
    crate ??
    standardItem(name, evaluation) ??
    (namespace === 'type' && isLowerCase ? outerCrate(name, from, evaluation) : undefined)
  );
}

/** An `extern crate` of the root, a module of the root in the 2015 edition, or else a crate outside the workspace. */
function outerCrate(name: string, from: Decl, evaluation: Evaluation): Item {
  const isStandard = name === 'std' || name === 'core' || name === 'alloc';
  const isListed = isStandard || packageAround(from.file.path, evaluation.project)?.dependencies.has(name);
  const inRoot = isListed ? undefined : itemIn(crateRoot(from, evaluation), name, 'type', evaluation);
  return inRoot ?? external(isStandard ? 'std' : name);
}

/** A member of a module, an enum or something external. */
export function itemInside(head: Item, name: string, namespace: Namespace, evaluation: Evaluation): Item | undefined {
  if (!isDecl(head)) return standardItem(name, evaluation, head.path) ?? externalStep(head, name);
  if (name === 'super') return parentModule(head, evaluation);
  if (name === 'self') return head;
  if (!isModule(head) && head.kind !== 'enum') return undefined;
  const item = itemIn(head, name, namespace, evaluation);
  return item ?? (namespace === 'macro' && !head.parent ? macroNamed(name, head, evaluation) : undefined);
}

/** The item that a path of modules leads to. */
export function itemAt(path: Expr | undefined, namespace: Namespace, evaluation: Evaluation): Item | undefined {
  if (!path) return undefined;
  const { owner, name, target, decl } = path;
  if (isFromScip(owner.file)) return declNamedInScip(path, evaluation);
  if (path.kind === 'apply') return itemAt(target, namespace, evaluation);
  if (path.kind === 'module') {
    const key = namespace === 'type' ? moduleFile(name, owner.file, evaluation.project) : undefined;
    return key === undefined ? undefined : evaluation.project.facts(key)?.decls[0];
  }
  if (path.kind === 'name') {
    if (name === 'Self') return itemAt(enclosing(owner, ({ kind }) => kind === 'extension')?.type, 'type', evaluation);
    if (decl && isBinding(decl)) return decl;
    // Of a function's items in different blocks, the scope has found the right one.
    const isSure = decl && !isConditional(decl) && (decl.kind === 'import' || isIn(decl, namespace));
    const local = isSure ? (decl.kind === 'import' ? importedBy(decl, namespace, evaluation) : decl) : undefined;
    return local ?? itemNamed(name, owner, namespace, evaluation);
  }
  if (path.kind !== 'member' || !target) return undefined;
  if (target.kind === 'module') return crateNamed(name, owner, evaluation) ?? outerCrate(name, owner, evaluation);
  const head = itemAt(target, 'type', evaluation);
  // A library's module may share its name with a primitive type, as `std::str` does.
  const isPrimitive = isDecl(head) && evaluation.isStandard(head) && /^[a-z]/.test(head.name) && !isModule(head);
  return head && !isPrimitive ? itemInside(head, name, namespace, evaluation) : undefined;
}

/** The external module whose glob import probably brings in a name that nothing else explains. */
export function externalGlobOf(from: Decl, evaluation: Evaluation): External | undefined {
  const sources = evaluation
    .ownMembers(moduleOf(from), '*')
    .map((glob) => evaluation.remember(sourceOfGlob, glob, undefined));
  return sources.find((source): source is External => source !== undefined && !isDecl(source));
}

/** Whether a trait's methods can be called here. */
export function isInScope(trait: Decl, from: Decl, evaluation: Evaluation): boolean {
  if (
    evaluation.isStandard(trait) ||
    has(trait, Flag.Local) ||
    itemNamed(trait.name, from, 'type', evaluation) === trait
  )
    return true;
  const isRenamed = (holder: Decl, seen: Set<Decl>): boolean => {
    if (seen.has(holder)) return false;
    seen.add(holder);
    const own = holder.file === from.file ? holder.children : evaluation.ownMembers(holder, '_');
    const renames = own.filter(({ kind, values }) => kind === 'import' && values[0].name === trait.name);
    if (renames.some((entry) => importedBy(entry, 'type', evaluation) === trait)) return true;
    return evaluation.ownMembers(holder, '*').some((glob) => {
      const source = evaluation.remember(sourceOfGlob, glob, undefined);
      return isDecl(source) && isRenamed(source, seen);
    });
  };
  const isImplemented = ({ kind, bases }: Decl): boolean =>
    kind === 'extension' && itemAt(bases[0], 'type', evaluation) === trait;
  return (
    enclosing(from, (holder) => holder === trait || isImplemented(holder) || isRenamed(holder, new Set())) !== undefined
  );
}
