// From the target that a SCIP index gives a site to a declaration in the workspace.
import {
  childrenNamed,
  enclosing,
  Flag,
  has,
  isCallable,
  lastName,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import type { Evaluation, Project } from '../kit/evaluation';
import type { Language } from '../kit/language';
import { baseNameOf, folderOf, foldersUp, repoOf } from '../kit/paths';

export interface PackageName {
  ecosystem: string;
  package: string;
  version: string;
}

/** A declaration of another package. */
export interface ForeignMoniker extends PackageName {
  /** The words of the folders, file and namespaces around it. */
  place: string[];
  /** The types around it, and its own name. Empty for a module. */
  names: string[];
  /** The trait that it implements. */
  trait?: string;
  overload?: string;
  /** Its file, where a checkout has that in place of the index. */
  key?: string;
}

/** A declaration of the same index is named by its file's path and its position there. */
export type Moniker = { path: string; decl: number } | ForeignMoniker;

/** A site holds its moniker as JSON in its argument, and a declaration its own in its decorator. */
const parsed = (holder: Expr | undefined): Moniker | undefined =>
  holder?.kind === 'string' ? (JSON.parse(holder.name) as Moniker) : undefined;
export const monikerAt = (site: Expr): Moniker | undefined => parsed(site.args.at(0));

export const isFromScip = ({ dialect }: FileFacts): boolean => dialect.startsWith('scip');

/** An index has no parameters, so the arguments of a call cannot choose among its overloads. */
export const isOverloadFromScip = ({ file, kind, name, parent }: Decl): boolean =>
  isCallable(kind) && isFromScip(file) && parent !== undefined && childrenNamed(parent, name).length > 1;

/** For a language with path rules of its own, which do not apply to a site from an index. */
export function declNamedInScip(site: Expr, evaluation: Evaluation): Decl | undefined {
  const { members, type } = evaluation.resolve(site) ?? {};
  return members?.at(0)?.decl ?? (type?.is === 'static' ? type.decl : undefined);
}

/** Without endings such as `.d.ts`, and without the file names that stand for their folder. */
export const placeWords = (steps: readonly string[]): string[] =>
  steps
    .flatMap((step) => step.replace(/(\.d)?\.([cm]?[jt]sx?|rs|pyi?|rb|dart)$/, '').split(/[/.\\]/))
    .filter((word) => !/^(mod|__init__|crate|)$/.test(word));

function packageAround(key: string, { ecosystem }: Language, project: Project): PackageName | undefined {
  if (!ecosystem) return undefined;
  return project.cached(`package of ${ecosystem.name} ${folderOf(key)}`, () => {
    const isManifest = (file: string): boolean =>
      ecosystem.manifests.some((name) => (name[0] === '*' ? file.endsWith(name.slice(1)) : baseNameOf(file) === name));
    const file = foldersUp(folderOf(key))
      .flatMap((folder) => project.filesIn(folder))
      .find(isManifest);
    const manifest = file === undefined ? undefined : ecosystem.readManifest?.(file, project);
    return manifest && { ecosystem: ecosystem.name, package: manifest.name, version: manifest.version };
  });
}

/** What another package would call a declaration. */
function monikerOf(decl: Decl, evaluation: Evaluation): ForeignMoniker | undefined {
  const { file, parent } = decl;
  if (isFromScip(file)) return parsed(decl.decorators.at(0)) as ForeignMoniker | undefined;
  const language = evaluation.languageOf(file);
  const [names, spaces]: string[][] = [[], []];
  for (let part = decl; part.parent; part = part.parent) {
    if (part.name) (part.kind === 'namespace' && part !== decl ? spaces : names).unshift(part.name);
  }
  const outer = language.name === 'go' ? folderOf(file.path) : file.namespace || file.path;
  const place = placeWords([language.name === 'rust' ? outer.replace(/.*\/src\/(lib\.rs$)?/, '') : outer, ...spaces]);
  const owner = packageAround(file.path, language, evaluation.project) ?? { ecosystem: '', package: '', version: '' };
  return { ...owner, place, names, trait: (parent?.kind === 'extension' && lastName(parent.bases[0])) || undefined };
}

function declsNamed(names: readonly string[], families: readonly Language[], evaluation: Evaluation): Decl[] {
  const [name, holder] = [names[names.length - 1], names.at(-2)];
  const named = (one: string, within: string | undefined): Decl[] =>
    families
      .flatMap((family) => evaluation.symbolsNamed(family, one))
      .flatMap((symbol) => (within === undefined || symbol.holder === within ? (symbol.load() ?? []) : []));
  // Fields and constructors are reached only through their type.
  const members = (holder === undefined ? [] : named(holder, undefined)).flatMap((type) => {
    if (name !== 'constructor') return evaluation.ownMembers(type, name);
    return evaluation.allMembers(type).filter(({ kind }) => kind === 'constructor');
  });
  return [...new Set([...named(name, holder), ...members])].filter((decl) => !has(decl, Flag.Hidden));
}

function sharedEnd(a: readonly string[], b: readonly string[]): number {
  let count = 0;
  while (count < Math.min(a.length, b.length) && a.at(-1 - count) === b.at(-1 - count)) count++;
  return a.length + b.length === 0 ? 1 : count;
}

function best<Item>(items: Item[], score: (item: Item) => number | boolean): Item[] {
  const top = Math.max(...items.map((item) => Number(score(item))));
  return items.filter((item) => Number(score(item)) === top);
}

/** The declarations that a moniker may mean. More than one proves none of them. */
export function declsOf(moniker: Moniker, from: FileFacts, read: readonly Language[], evaluation: Evaluation): Decl[] {
  const { project } = evaluation;
  if ('decl' in moniker) {
    const decl = project.facts(`${repoOf(from.path)}/${moniker.path}`)?.decls.at(moniker.decl);
    return decl ? [decl] : [];
  }
  const { names, key } = moniker;
  if (names.length === 0) return project.facts(key ?? '')?.decls.slice(0, 1) ?? [];
  if (!key && !moniker.package) return [];
  const families = [
    ...read.filter(({ ecosystem }) => key ?? ecosystem?.name === moniker.ecosystem),
    evaluation.languageOf(from),
    { name: 'scip' } as Language,
  ];
  let found = declsNamed(names, families, evaluation).flatMap((decl) => {
    const own = monikerOf(decl, evaluation);
    if (!own || own.names.length !== names.length || own.trait !== moniker.trait) return [];
    if (own.names.some((name, i) => name !== names[i] && !(i === names.length - 1 && decl.kind === 'constructor')))
      return [];
    const isInPackage = own.ecosystem === moniker.ecosystem && own.package === moniker.package;
    const isMeant = key ? decl.file.path === key : isInPackage && repoOf(decl.file.path) !== repoOf(from.path);
    return isMeant ? { decl, own, fit: key ? 1 : sharedEnd(own.place, moniker.place) } : [];
  });
  found = best(found, ({ own }) => own.version === moniker.version);
  // Of a repository's packs, all but the newest have their version in their name.
  found = best(found, ({ decl }) => !repoOf(decl.file.path).includes('@'));
  found = best(found, ({ fit }) => fit);
  if (found.at(0)?.fit === 0) {
    // A build may roll a package's declarations into one file. Elsewhere another place means another declaration.
    const isExported = (decl: Decl): boolean =>
      has(enclosing(decl, ({ parent }) => !parent?.parent) ?? decl, Flag.Exported);
    found = found.filter(({ decl }) => moniker.ecosystem === 'npm' && isExported(decl));
    evaluation.markInferred();
  }
  found = best(found, ({ own }) => own.overload === moniker.overload);
  const [first] = found;
  const areSignatures =
    found.length > 1 &&
    !evaluation.languageOf(first.decl.file).overloads &&
    found.every(({ decl }) => decl.parent === first.decl.parent && isCallable(decl.kind));
  if (areSignatures) found = best(found, ({ decl }) => !has(decl, Flag.Abstract | Flag.Setter));
  if (
    found.length === 1 &&
    !key &&
    found[0].own.version &&
    moniker.version &&
    found[0].own.version !== moniker.version
  ) {
    const text = `${repoOf(from.path)} was indexed with ${moniker.package} ${moniker.version}, but this is ${found[0].own.version}`;
    project.note(from, `${repoOf(found[0].decl.file.path)}/`, text);
  }
  return found.map(({ decl }) => decl);
}
