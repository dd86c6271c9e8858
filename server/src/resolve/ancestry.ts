import { Flag, has, isClassLike, type Decl } from '../facts/facts';
import {
  instance,
  isDeferred,
  substitute,
  union,
  unknown,
  type Env,
  type Instance,
  type Type,
} from '../languages/kit/types';
import { inOneRepo } from '../languages/kit/paths';
import { packageInside } from './containers';
import type { Evaluator } from './evaluator';

/** Longer ancestries are cut, and what lies beyond is unknown. */
const maxAncestors = 200;

const variableOf = (decl: Decl): Type => ({ is: 'variable', decl });

/** A declaration and the others that merge with it, itself first. */
export function partsOf(ev: Evaluator, decl: Decl): readonly Decl[] {
  const spread = ev.isInstalled(decl) ? ev.languageOf(decl.file).installedParts?.(decl, ev) : undefined;
  if (spread?.length) return [decl, ...spread];
  if (!has(decl, Flag.Partial) || !decl.parent) return [decl];
  const language = ev.languageOf(decl.file);
  const packageName = packageInside(decl.parent, language);
  const namesakes =
    packageName === undefined
      ? partsOf(ev, decl.parent).flatMap((holder) => ev.ownMembers(holder, decl.name))
      : ev.packageMembers(language, packageName, decl.name);
  const merges = (other: Decl): boolean =>
    other !== decl &&
    inOneRepo(other.file.path, decl.file.path) &&
    has(other, Flag.Partial) &&
    (isClassLike(decl.kind) ? isClassLike(other.kind) : other.kind === decl.kind);
  return [decl, ...namesakes.filter(merges)];
}

/** A type with its own type parameters as its arguments, which is how its members see it. */
function genericInstance(ev: Evaluator, decl: Decl): Instance {
  return instance(decl, new Map(ev.typeParametersOf(decl).map((parameter) => [parameter, variableOf(parameter)])));
}

function extensionsOf(ev: Evaluator, self: Instance): Instance[] {
  const { decl } = self;
  const language = ev.languageOf(decl.file);
  if (!language.extensions || decl.name === '' || decl.kind === 'extension') return [];
  const isByPackage = language.extensions === 'package';
  if (isByPackage && decl.parent?.parent) return [];
  const candidates = ev.extensionsNamed(language, decl.name, packageInside(decl.file.decls[0], language));
  const inPrelude = ev.isStandard(decl) ? ev.ownMembers(decl.file.decls[0], decl.name) : [];
  return [...inPrelude.filter(({ kind }) => kind === 'extension'), ...candidates].flatMap((extension) => {
    if (isByPackage && self.env.size === 0) return [instance(extension)];
    const subject = ev.queries.ignoringInference(() => ev.typeNamedBy(extension.type));
    if (!isByPackage && (subject.is !== 'instance' || subject.decl !== decl)) return [];
    const env = new Map<Decl, Type>();
    ev.unify(subject, self, env);
    return [instance(extension, env)];
  });
}

/** The types that a declaration names as its bases, with intersections taken apart. */
export function basesOf(ev: Evaluator, decl: Decl): Type[] {
  const flatten = (type: Type): readonly Type[] =>
    type.is === 'intersection'
      ? type.of.flatMap(flatten)
      : isDeferred(type)
        ? [{ is: 'intersection', of: [type] }]
        : [type];
  const written = decl.kind !== 'extension' && decl.type ? [...decl.bases, decl.type] : decl.bases;
  return written.flatMap((base) => flatten(ev.typeNamedBy(base))).filter((base) => base.is !== 'null');
}

/** What comes after a type in its ancestry: its other parts, its extensions, then the bases of all those. */
export function linearize(ev: Evaluator, decl: Decl): Type[] {
  const language = ev.languageOf(decl.file);
  const self = genericInstance(ev, decl);
  const own = ev.typeParametersOf(decl);
  const alike = (part: Decl): Env =>
    new Map(ev.typeParametersOf(part).map((parameter, i) => [parameter, own[i] ? variableOf(own[i]) : unknown]));
  const parts = [
    ...partsOf(ev, decl)
      .slice(1)
      .map((part) => instance(part, alike(part))),
    ...extensionsOf(ev, self),
  ];
  const bases = [instance(decl), ...parts].flatMap((part) =>
    basesOf(ev, part.decl).map((base) => substitute(base, part.env)),
  );
  const inherited = language.embeds
    ? byDepth(ev, bases)
    : bases.flatMap((base) => (base.is === 'instance' ? ev.ancestry(base) : [base]));
  const root = language.standard.root === undefined ? unknown : ev.standard(language, language.standard.root);
  const all = [...parts, ...inherited, ...(root.is === 'instance' ? [root] : [])];
  const ordered = distinct(language.embeds ? all : all.reverse(), decl);
  if (!language.embeds) ordered.reverse();
  return ordered.length > maxAncestors ? [...ordered.slice(0, maxAncestors), unknown] : ordered;
}

function distinct(types: Type[], self: Decl): Type[] {
  const seen = new Set<unknown>([self]);
  return types.filter((type) => {
    const identity = type.is === 'instance' ? type.decl : type.is === 'external' ? type.path : type;
    return !seen.has(identity) && seen.add(identity);
  });
}

/** Embedded types with their extensions, the least deeply embedded first. */
function byDepth(ev: Evaluator, bases: Type[]): Type[] {
  const queue = [...bases];
  const seen = new Set<Decl>();
  const ordered: Type[] = [];
  for (const type of queue) {
    ordered.push(type);
    if (type.is !== 'instance' || seen.has(type.decl)) continue;
    seen.add(type.decl);
    ordered.push(
      ...extensionsOf(ev, genericInstance(ev, type.decl)).map((extension) => substitute(extension, type.env)),
    );
    queue.push(...basesOf(ev, type.decl).map((base) => substitute(base, type.env)));
  }
  return ordered;
}

/** Upcasts a type to one of its ancestors, with that ancestor's type arguments. */
export function ancestorOf(ev: Evaluator, type: Instance, test: (decl: Decl) => boolean): Instance | undefined {
  if (test(type.decl)) return type;
  const ancestor = ev.mro(type.decl).find((other) => other.is === 'instance' && test(other.decl));
  return ancestor && (substitute(ancestor, type.env) as Instance);
}

export function argumentsAs(ev: Evaluator, type: Type, standardName: string): readonly Type[] | undefined {
  const known = ev.bound(type);
  if (known.is === 'union' || known.is === 'intersection') {
    const lists = known.of.map((part) => argumentsAs(ev, part, standardName)).filter((list) => list !== undefined);
    return lists[0]?.map((_, i) => union(lists.map((list) => list[i] ?? unknown)));
  }
  if (known.is !== 'instance') return undefined;
  const name = standardName.slice(standardName.lastIndexOf('.') + 1);
  const ancestor = ancestorOf(
    ev,
    known,
    (decl) => decl.name === name && decl.kind !== 'extension' && ev.isStandard(decl),
  );
  return ancestor && ev.typeParametersOf(ancestor.decl).map((parameter) => ancestor.env.get(parameter) ?? unknown);
}
