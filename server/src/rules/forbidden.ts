/** Whether a call or an import is one that a check names. */
import path from 'node:path';
import { dottedName } from '../facts/facts';
import type { Graph } from '../graph/graph';
import { isCall, type Edge, type SymbolRef } from '../graph/model';
import { isInside } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import { Evaluator } from '../resolve/evaluator';
import type { Package } from '../resolve/packages';
import { ProjectWithout } from '../resolve/project-without';
import { resolveSite } from '../resolve/sites';
import { globMatcher, linearExpression } from '../workspace/glob';
import type { Dependency } from './imports';
import { globTest, type Place } from './scope';

export type Linked = Pick<Codebase, 'graph' | 'program'>;
export type EdgeTest = (edge: Edge) => boolean;

/** One spelling for `net/http#Get`, `net/http.Get`, `std::env::var` and `App\Db::query`. */
const dotted = (name: string): string =>
  name
    .replace(/^node:(?!:)/, '')
    .replace(/::|->|[#\\]/g, '.')
    .replace(/^\.|\.$|\(\)$/g, '');

const escaped = (text: string): string => text.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replace(/\*+/g, '[^()]*');

/**
 * A name covers its members, but not what is done with the result of a call: whoever made that call answers for it.
 * A module may be named by its last steps, as code does: `http.Get` for `net/http.Get`.
 */
function nameTest(pattern: string, submodules: boolean): (name: string) => boolean {
  const head = submodules || !pattern.includes('.') ? '' : '(?:[^@].*/)?';
  const expression = linearExpression(`^${head}${escaped(dotted(pattern))}(?:[.${submodules ? '/' : ''}][^()]*)?$`);
  return (name) => expression.testExact(dotted(name));
}

/** Browsers and Node offer one global under several names. */
const withoutGlobalObject = (external: string): string =>
  external.replace(/^#(?:globalThis|window|self|global|Window)\./, '#');

/** The ways in which a rule may name a symbol of the workspace. */
function namesOf(graph: Graph, symbol: SymbolRef): string[] {
  const { path: file, repo } = graph.fileOf(symbol);
  const { dir, name } = path.posix.parse(file);
  const stem = path.posix.join(dir, name);
  const homes = [file, `${repo}/${file}`, stem, dir, stem.replaceAll('/', '.'), dir.replaceAll('/', '.'), name];
  const own = graph.qualifiedName(symbol);
  return [own, ...homes.filter(Boolean).map((home) => `${home}.${own}`)];
}

export function symbolTest(graph: Graph, pattern: string): (symbol: SymbolRef) => boolean {
  const test = nameTest(pattern, false);
  // A bare name is a declaration's; as a folder's or a file's it would cover far more than was meant.
  const isBare = /^[\w$]+$/.test(pattern);
  const known = new Map<SymbolRef, boolean>();
  return (symbol) => {
    const matches = known.get(symbol) ?? (isBare ? [graph.qualifiedName(symbol)] : namesOf(graph, symbol)).some(test);
    known.set(symbol, matches);
    return matches;
  };
}

/** After `const load = fetch`, the graph ends a call of `load` at that variable. This is what it stands for. */
function externalBehind({ graph, program }: Linked, symbol: SymbolRef): string | undefined {
  const decl = /^(?:variable|constant)$/.test(graph.kindOf(symbol)) ? program.declOf(symbol) : undefined;
  const written = decl?.values.length === 1 ? dottedName(decl.values[0]) : '';
  if (!decl || !written) return undefined;
  const evaluation = program.evaluator();
  const found = evaluation.resolve(decl.values[0]);
  if (found?.type?.is === 'external') return found.type.path;
  return found?.members.some((member) => evaluation.isStandard(member.decl)) ? `#${written}` : undefined;
}

/** For a call into another package that a pattern names: the external path that it would have if that were not open. */
function pathsAsIfAbsent({ graph, program }: Linked, patterns: string[]): (edge: Edge) => string | undefined {
  const words = new Set(patterns.flatMap((pattern) => wordsIn(pattern.toLowerCase())));
  const evaluators = new Map<Package, Evaluator | undefined>();
  return ({ file, to, at }) => {
    const library = program.packages.packageOf(graph.fileOf(to).key);
    if (library.ecosystem === '' || isInside(file.key, library.folder)) return undefined;
    const evaluator = cached(evaluators, library, () =>
      wordsIn(library.name.toLowerCase()).some((word) => words.has(word))
        ? new Evaluator(new ProjectWithout(program, [library.folder]))
        : undefined,
    );
    const site = evaluator?.project.facts(file.key)?.exprs.findLast((expr) => expr.at === at && expr.use !== 'none');
    const target = evaluator && site && resolveSite(evaluator.setCurrentFile(undefined), site).to;
    return typeof target === 'string' ? target : undefined;
  };
}

export function callTest(linked: Linked, patterns: string[]): EdgeTest {
  const { graph } = linked;
  const outside = patterns.map((pattern) => nameTest(pattern, false));
  const inside = patterns.map((pattern) => symbolTest(graph, pattern));
  const asIfAbsent = pathsAsIfAbsent(linked, patterns);
  return (edge) => {
    const { external: direct, to, file } = edge;
    const external = direct ?? (to >= 0 ? (asIfAbsent(edge) ?? externalBehind(linked, to)) : undefined);
    if (external !== undefined && outside.some((test) => test(withoutGlobalObject(external)))) return true;
    // A file may always use what it declares.
    return to >= 0 && graph.fileOf(to) !== file && inside.some((test) => test(to));
  };
}

/** `placesOf` gives a file as the rule's repository sees it. */
export function importTest(
  graph: Graph,
  patterns: string[],
  placesOf: (file: Place) => Place[],
): (dependency: Dependency) => boolean {
  const modules = patterns.map((pattern) => nameTest(pattern, true));
  const isModule = (name: string): boolean => modules.some((test) => test(name));
  const isForbiddenPath = globTest(patterns.map((pattern) => (pattern.includes('/') ? pattern : `/${pattern}`)));
  const isForbidden = ({ repo, path: file }: Place): boolean => {
    const stem = file.replace(/\.\w+$/, '');
    return (
      [file, stem, `${repo}/${file}`, `${repo}/${stem}`].some(isForbiddenPath) || isModule(stem.replaceAll('/', '.'))
    );
  };
  return ({ edge: { external, to, name, file }, targets }) => {
    // The specifier as written: a package of the workspace, or a module that was not found.
    const isNamed = external === undefined ? (to < 0 || graph.parentOf(to) < 0) && isModule(name) : isModule(external);
    if (isNamed || targets.length === 0) return isNamed;
    // Forbidden files may import each other.
    const isAmongThem = ({ repo }: Place): boolean =>
      placesOf(file).some((own) => own.repo === repo && isForbiddenPath(own.path));
    return targets.every((target) => placesOf(target).some((place) => isForbidden(place) && !isAmongThem(place)));
  };
}

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** Every word in the names of what these edges lead to. */
export function vocabularyOf(linked: Linked, edges: Edge[], dependencies: Dependency[]): Set<string> {
  const { graph } = linked;
  const texts = new Set(
    dependencies.flatMap(({ targets }) => targets.map(({ repo, path: file }) => `${repo}/${file}`)),
  );
  for (const { name, external, to } of [...edges, ...dependencies.map(({ edge }) => edge)]) {
    texts.add(external ?? name);
    if (to >= 0) texts.add(graph.idOf(to));
  }
  for (const to of new Set(edges.filter(isCall).map((edge) => edge.to)))
    if (to >= 0)
      texts.add(externalBehind(linked, to) ?? '').add(linked.program.packages.packageOf(graph.fileOf(to).key).name);
  return new Set([...texts].flatMap(wordsIn));
}

/** A prefilter: a pattern can match only in a file whose vocabulary has all its plain words. */
export function vocabularyTest(patterns: string[], extraWords: string): (vocabulary: Set<string>) => boolean {
  const given = new Set(wordsIn(extraWords));
  const needed = patterns.map((pattern) =>
    /[?[{!]/.test(pattern)
      ? []
      : (dotted(pattern).match(/[\w*]+/g) ?? []).filter((word) => !word.includes('*') && !given.has(word)),
  );
  return (vocabulary) => needed.some((words) => words.every((word) => vocabulary.has(word)));
}

/** The last step of each pattern, by which unproved sites are recognised. */
export const lastSteps = (patterns: string[]): Set<string> =>
  new Set(patterns.map((pattern) => dotted(pattern).replace(/^.*[./]/, '')));

/** The outermost folder of a path that one of the globs matches. */
export function partFinder(globs: string[]): (file: string) => string | undefined {
  const tests = globs.map((glob) => globMatcher(glob.replace(/^\.?\/(?=.)|(?<=.)\/(?:\*\*)?$/g, '')));
  const isPart = (folder: string): boolean => tests.some((test) => test(folder));
  return (file) => {
    const steps = file.split('/');
    return steps.map((_, i) => steps.slice(0, i).join('/')).find((folder) => folder !== '' && isPart(folder));
  };
}
