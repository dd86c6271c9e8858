/** Finds declarations of installed dependencies by name. */
import { isClassLike, type Decl, type Expr } from '../facts/facts';
import type { SourceFile } from '../graph/model';
import type { Resolution, Type } from '../languages/kit/types';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import type { Evaluator } from '../resolve/evaluator';
import { packageMember } from '../resolve/modules';
import { monikerOf, type Moniker } from '../resolve/monikers';
import {
  askEach,
  filesMentioning,
  filesWithLibraries,
  identityOf,
  installedDecls,
  libraryEvaluator,
} from './installed-sites';
import { findFiles } from './paths';
import { matchSymbols, stepsOf } from './symbols';

/** Files whose uses of a name are resolved to find out which declarations it may mean. */
const maxSampledFiles = 60;

export interface LibrarySymbol {
  moniker: Moniker;
  /** A key inside a repository, and otherwise an absolute path. */
  path: string;
  /** The declaration and its overloads, which are in one file. */
  decls: Decl[];
  /** The whole text of that file. */
  text: string;
}

/** What `axios.get`, `Model.findAll`, `useState` or `sequelize#Model.findAll` may mean, the most used first. */
export async function findLibrarySymbols(codebase: Codebase, query: string): Promise<LibrarySymbol[]> {
  const { libraries } = codebase.program;
  const text = query.trim();
  const steps = stepsOf(text);
  if (!libraries.isEnabled || steps.length === 0 || meansWorkspace(codebase, text)) return [];
  const ev = libraryEvaluator(codebase);
  const files = filesWithLibraries(codebase, ev);
  let found = await throughModule(codebase, ev, files, text);
  // The workspace may use a type or a package, and not the member that is asked for.
  for (let used = steps.length; found.length === 0 && used > 0; used--)
    found = await throughUses(codebase, ev, files, steps.slice(0, used), steps.slice(used));
  if (found.length === 0 && !text.includes('#')) found = await throughModule(codebase, ev, files, `${text}#default`);
  const groups = [...groupBy(found, ([first]) => identityOf(first)).values()].sort((a, b) => b.length - a.length);
  return groups.flatMap(([decls]): LibrarySymbol[] => {
    const [first] = decls;
    const moniker = monikerOf(first, ev.project);
    const text = libraries.disk.readText(first.file.path);
    const inFile = decls.filter(({ file }) => file === first.file);
    return moniker && text ? [{ moniker, decls: inFile, text, path: libraries.disk.shownPath(first.file.path) }] : [];
  });
}

/** The workspace's own symbols come first, except for `module#name` with a module that is none of its files or types. */
function meansWorkspace(codebase: Codebase, query: string): boolean {
  const { graph } = codebase;
  const module = /^([^#]*)(?<!\.)#/.exec(query)?.[1];
  const isOwn = (name: string): boolean =>
    (/\.\w+$/.test(name) && findFiles(codebase, name).length > 0) ||
    graph.named(stepsOf(name).at(-1) ?? '').some((symbol) => isClassLike(graph.kindOf(symbol)));
  if (module !== undefined && graph.byId(query) === undefined && !isOwn(module)) return false;
  return matchSymbols(codebase, query).length > 0 || findFiles(codebase, query.replace(/:[\d:-]+$/, '')).length > 0;
}

/** Reads the query as a module that the workspace could import, and members of it. */
async function throughModule(codebase: Codebase, ev: Evaluator, files: SourceFile[], query: string): Promise<Decl[][]> {
  // One file of each package, since each may have its own versions installed.
  const importers = [...new Map(files.map((file) => [codebase.program.packages.packageOf(file.key), file])).values()];
  for (const { 0: separator, index } of [...query.matchAll(query.includes('#') ? /#/g : /\.|::|\\/g)].reverse()) {
    const [module, steps] = [query.slice(0, index), stepsOf(query.slice(index + separator.length))];
    const found = await askEach(codebase, ev, importers, (facts) => {
      const language = ev.languageOf(facts);
      const type =
        language.ecosystem?.libraries?.importedAs?.(module, facts, ev) ??
        language.resolveModule?.(module, facts, ev.project);
      const decls = type ? installedDecls(ev, memberAt(ev, type, steps, facts.decls[0])) : [];
      return decls.length > 0 ? [decls] : [];
    });
    if (found.length > 0) return found;
  }
  return [];
}

/** A step may be a static member, an instance's, or one of what the module exports by default. */
function memberAt(ev: Evaluator, start: Type, steps: string[], from: Decl): Resolution | undefined {
  let holder = start;
  let member: Resolution | undefined;
  for (const step of steps) {
    const sides = [holder, ev.asInstance(holder), ev.typeOfResolution(ev.memberOf(holder, 'default'))];
    const found = sides.map((side) =>
      side.is === 'package' ? packageMember(ev, side, step, 'any', from) : ev.memberOf(side, step),
    );
    member = found.find((one) => one?.members.length) ?? found[0];
    holder = ev.typeOfResolution(member);
  }
  return member;
}

/** Resolves the workspace's uses of the last of `steps`, keeps those that the others describe, and goes on to `members`. */
async function throughUses(
  codebase: Codebase,
  ev: Evaluator,
  files: SourceFile[],
  steps: string[],
  members: string[],
): Promise<Decl[][]> {
  const [name, qualifiers] = [steps[steps.length - 1], steps.slice(0, -1)];
  const users = await filesMentioning(codebase, files, [name]);
  const stride = Math.ceil(users.length / maxSampledFiles);
  const meaningOf = (site: Expr): Decl[][] => {
    const named = ev.resolve(site);
    const decls = installedDecls(
      ev,
      members.length > 0 ? memberAt(ev, ev.typeOfResolution(named), members, site.owner) : named,
    );
    if (decls.length === 0) return [];
    const paths = [decls[0], ...installedDecls(ev, named).slice(0, 1)].map(
      (decl) => monikerOf(decl, ev.project)?.path ?? '',
    );
    const known = [...paths, site.target?.name ?? ''].flatMap(stepsOf);
    return qualifiers.every((step) => known.includes(step)) ? [decls] : [];
  };
  const isUse = (site: Expr): boolean => site.name === name && (site.use !== 'none' || site.kind === 'name');
  const sample = users.filter((_, i) => i % stride === 0);
  return askEach(codebase, ev, sample, ({ exprs }) => exprs.filter(isUse).flatMap(meaningOf));
}
