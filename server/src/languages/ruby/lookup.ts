import { enclosing, Flag, has, isCallable, isClassLike, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import { baseNameOf, folderOf, foldersUp, joinKey, repoOf } from '../kit/paths';
import { chooseByRepository } from '../kit/repositories';
import {
  external,
  resolvedToDecls,
  resolvedToType,
  instance,
  staticOf,
  unknown,
  type Resolution,
  type Type,
} from '../kit/types';
import { enclosingType } from './definitions';
import { AssociationFlag } from './macros';
import { describedClass, includedHelper, resolveDescribedClass } from './rspec';

// Constants are found by their qualified names, as Rails loads them; methods on `self` and then at the top level.

const isConstant = (name: string): boolean => /^[A-Z]/.test(name);
const holdsConstants = ({ kind }: Decl): boolean => isClassLike(kind) || kind === 'namespace';

export function qualifiedName(decl: Decl | undefined): string {
  const holder = enclosing(decl, holdsConstants);
  return holder ? [qualifiedName(holder.parent), holder.name].filter(Boolean).join('.') : '';
}

/** The repositories with a gem that this one's Gemfile or gemspec names. */
function gemRepositories({ project }: Evaluation, repo: string): readonly string[] {
  const gemspecs = project.manifests('*.gemspec');
  const own = [...gemspecs, ...project.manifests('Gemfile')].filter(({ key }) => repoOf(key) === repo);
  const isNamed = (gem: string): boolean =>
    own.some(({ text }) => text.includes(`'${gem}'`) || text.includes(`"${gem}"`));
  return gemspecs.filter(({ key }) => isNamed(baseNameOf(key).replace('.gemspec', ''))).map(({ key }) => repoOf(key));
}

export function choosePackageMembers(candidates: readonly Decl[], from: FileFacts, ev: Evaluation): readonly Decl[] {
  const chosen = chooseByRepository(candidates, from, ev, (key) =>
    ev.remember(gemRepositories, repoOf(from.path), []).includes(repoOf(key)),
  );
  const declared = chosen.filter(({ kind }) => kind !== 'namespace');
  // The part in the file of its own name is the one that people mean.
  const isHome = ({ name, file }: Decl): boolean =>
    baseNameOf(file.path).replaceAll('_', '') === `${name.toLowerCase()}.rb`;
  return [declared.find(isHome) ?? declared.at(0) ?? chosen.at(0)].filter((decl) => decl !== undefined);
}

export const constantIn = (scope: string, name: string, from: FileFacts, ev: Evaluation): Resolution | undefined =>
  resolvedToDecls(choosePackageMembers(ev.packageMembers(ev.languageOf(from), scope, name), from, ev));

function inherited(type: Decl, name: string, from: FileFacts, ev: Evaluation): Resolution | undefined {
  for (const ancestor of ev.ancestry(instance(type))) {
    const found = ancestor.is === 'instance' ? constantIn(qualifiedName(ancestor.decl), name, from, ev) : undefined;
    if (found) return found;
  }
  return undefined;
}

function resolveConstant(site: Expr, ev: Evaluation): Resolution {
  const { name, owner } = site;
  const isBase = site.use === 'extends' || site.parent?.use === 'extends';
  for (let holder = enclosing(owner, holdsConstants); holder; holder = enclosing(holder.parent, holdsConstants)) {
    const found = constantIn(qualifiedName(holder), name, owner.file, ev);
    // `class Error < Error` means the one further out.
    if (found && !(isBase && qualifiedName(found.members[0].decl) === qualifiedName(owner) && site.use === 'extends'))
      return found;
  }
  const type = isBase ? undefined : enclosingType(owner);
  return (
    (type && inherited(type, name, owner.file, ev)) ??
    constantIn('', name, owner.file, ev) ??
    resolvedToType({ is: 'package', name })
  );
}

/** The member of a type that a declaration is or lies in. */
export const memberAround = (owner: Decl): Decl | undefined =>
  enclosing(owner, (decl) => decl.parent !== undefined && isClassLike(decl.parent.kind) && decl.name !== '');

/** What `self` is in a declaration. It is unknown outside a type, and where a block is run on other rows. */
export function selfIn(owner: Decl, ev: Evaluation): Type {
  const [method, type] = [memberAround(owner), enclosingType(owner)];
  if (!type || (method && has(method, AssociationFlag))) return unknown;
  return !method || has(method, Flag.Static) || method.parent !== type ? staticOf(type) : ev.selfType(owner);
}

export function resolve(site: Expr, ev: Evaluation): Resolution | undefined {
  const { kind, name, owner, target } = site;
  if (kind === 'member' && target && isConstant(name) && site.use !== 'call') {
    const holder = ev.typeOf(target);
    if (holder.is !== 'static') return undefined;
    return (
      constantIn(qualifiedName(holder.decl), name, owner.file, ev) ??
      inherited(holder.decl, name, owner.file, ev) ??
      resolvedToType({ is: 'package', name: `${qualifiedName(holder.decl)}.${name}` })
    );
  }
  if (kind !== 'name' || site.decl || site.use === 'none') return undefined;
  if (name === describedClass && site.use !== 'call') return resolveDescribedClass(site, ev) ?? resolvedToType(unknown);
  if (site.use !== 'call') return resolveConstant(site, ev);
  const self = selfIn(owner, ev);
  const isOnClass = self.is !== 'variable';
  const onSelf = self.is === 'unknown' ? undefined : ev.memberOf(self, name, 'call', site);
  // A block may be run with another object as `self`.
  if (owner.name === '' && isCallable(owner.kind) && isOnClass) ev.markInferred();
  if (onSelf && !onSelf.assumed) return onSelf;
  const helper = includedHelper(site, ev);
  if (helper) return helper;
  const global = constantIn('', name, owner.file, ev);
  if (global && global.members[0].decl.file !== owner.file) ev.markInferred();
  // A view's `self` is its renderer, whose helpers come first.
  const isScript = owner.file.dialect === 'ruby';
  const isOwn = global && (global.members[0].decl.file === owner.file || (!onSelf && isScript));
  return isOwn ? global : (onSelf ?? resolvedToType(unknown));
}

export function resolveModule(specifier: string, from: FileFacts, project: Project): Type {
  if (specifier === '::') return { is: 'package', name: '' };
  const folder = folderOf(from.path);
  const roots = specifier.startsWith('.') ? [folder] : foldersUp(folder).map((above) => `${above}/lib`);
  for (const root of roots) {
    const facts = project.facts(joinKey(root, specifier.replace(/(\.rb)?$/, '.rb')));
    if (facts) return staticOf(facts.decls[0]);
  }
  return external(specifier);
}
