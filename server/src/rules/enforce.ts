/** Finds the places where the graph contradicts a rule's check. */
import { isCall, type Edge, type SourceFile } from '../graph/model';
import { groupBy } from '../protocol/group-by';
import type { Violation } from '../protocol/tools/rules';
import type { Codebase } from '../resolve/codebase';
import type { Check } from './check-format';
import { callTest, importTest, lastSteps, partFinder, vocabularyOf, vocabularyTest } from './forbidden';
import { dependenciesOf, packagesOf, type Dependency, type Packages } from './imports';
import type { Rule } from './rule';
import { appliesTo, isAmong, placesOf, spellings, type Place } from './scope';

const maxQuoteLength = 240;

/** A violation of a check on imports or layers. */
export interface ForbiddenImport {
  violation: Violation;
  what: string;
  /** The files that it leads to; none for code outside the workspace. */
  targets: Place[];
}

export interface Findings {
  violations: Violation[];
  imports: ForbiddenImport[];
  /** Calls that bear a forbidden name, but whose target is not known. */
  unproved: Edge[];
  /** The files that at least one check covers. */
  covered: SourceFile[];
}

export const covers = (rule: Rule, check: Check, file: Place): boolean =>
  appliesTo(rule, file) &&
  (!check.in || isAmong(rule, check.in, file)) &&
  !(check.allowIn && isAmong(rule, check.allowIn, file));

type FileFindings = Omit<Findings, 'covered'> | undefined;

interface Checked {
  edges: Int32Array;
  packages?: Packages;
  findings: FileFindings;
}

/** An editor asks after every change, and a file gets new edges whenever what it uses may have changed. */
const known = new WeakMap<Rule[], WeakMap<SourceFile, Checked>>();

const concernsImports = ({ forbidImports, layers, independent }: Check): boolean =>
  (forbidImports ?? layers ?? independent) !== undefined;

export function enforce(codebase: Codebase, rules: Rule[], files: readonly SourceFile[]): Findings {
  const checkers = rules.flatMap((rule) =>
    rule.checks.map((check) => ({ rule, check, run: checker(codebase, rule, check) })),
  );
  const findingsIn = (file: SourceFile): FileFindings => {
    if (codebase.files.get(file.key)?.isPacked) return undefined;
    const own = checkers.filter(({ rule, check }) => covers(rule, check, file));
    if (own.length === 0) return undefined;
    const edges = codebase.graph.edgesIn(file);
    const dependencies = own.some(({ check }) => concernsImports(check)) ? dependenciesOf(codebase, file, edges) : [];
    const vocabulary = vocabularyOf(codebase, edges, dependencies);
    const breaches = own.flatMap(({ rule, check, run }) =>
      run({ edges, dependencies, vocabulary }).map((one) => ({ ...one, violation: violation(rule, check, one) })),
    );
    const byLine = new Map(breaches.map((one) => [`${one.violation.line} ${one.violation.message}`, one]));
    const distinct = [...byLine.values()].sort((a, b) => a.violation.at - b.violation.at);
    const imports = distinct.flatMap(({ violation, what, targets }) => (targets ? { violation, what, targets } : []));
    const names = lastSteps(own.flatMap(({ check }) => check.forbidCalls ?? []));
    const unproved = edges.filter((edge) => isCall(edge) && edge.to < 0 && !edge.external && names.has(edge.name));
    return { violations: distinct.map((one) => one.violation), imports, unproved };
  };
  const byFile = known.get(rules) ?? new WeakMap<SourceFile, Checked>();
  known.set(rules, byFile);
  const packages = checkers.some(({ check }) => concernsImports(check)) ? packagesOf(codebase) : undefined;
  const all = (checkers.length > 0 ? files : []).flatMap((file) => {
    const last = byFile.get(file);
    const findings = last?.edges === file.edges && last.packages === packages ? last.findings : findingsIn(file);
    byFile.set(file, { edges: file.edges, packages, findings });
    return findings ? { file, ...findings } : [];
  });
  return {
    violations: all.flatMap(({ violations }) => violations),
    imports: all.flatMap(({ imports }) => imports),
    unproved: all.flatMap(({ unproved }) => unproved),
    covered: all.map(({ file }) => file),
  };
}

/** What one file uses. */
interface Uses {
  edges: Edge[];
  dependencies: Dependency[];
  vocabulary: Set<string>;
}

interface Breach {
  edge: Edge;
  what: string;
  /** Missing for a call. */
  targets?: Place[];
}

function checker(codebase: Codebase, rule: Rule, check: Check): (uses: Uses) => Breach[] {
  const { graph } = codebase;
  const isForbiddenCall = callTest(codebase, check.forbidCalls ?? []);
  const isForbiddenImport =
    check.forbidImports && importTest(graph, check.forbidImports, (file) => placesOf(rule, file));
  const boundaries = [
    check.layers && layerBoundary(rule, check.layers),
    check.independent && partBoundary(rule, check.independent),
  ];
  const targetOf = ({ external, to, name }: Edge): string =>
    external?.replace(/^#|#$/g, '').replace('#', '.') ?? (to < 0 ? name : graph.qualifiedName(to));

  // A path as the rule sees it may start with the folders around an open one.
  const enclosing = [...(rule.scope.nesting?.values() ?? [])].flat().map(({ repo, prefix }) => `${repo}/${prefix}`);
  const [mayCall, mayImport] = [check.forbidCalls, check.forbidImports].map((patterns = []) =>
    vocabularyTest(patterns, enclosing.join(' ')),
  );

  return ({ edges, dependencies, vocabulary }) => {
    const calls = mayCall(vocabulary) ? edges.filter((edge) => isCall(edge) && isForbiddenCall(edge)) : [];
    const imports = (mayImport(vocabulary) ? dependencies : []).filter(
      (one) => one.edge.kind === 'imports' && isForbiddenImport?.(one),
    );
    const crossings = boundaries.flatMap((boundary) => (boundary ? firstCrossings(dependencies, boundary) : []));
    const importsByLine = new Map(imports.map((one) => [one.edge.line, one]));
    const moduleOf = (edge: Edge): string =>
      edge.external?.split('#')[0] ?? (edge.to < 0 ? edge.name : graph.fileOf(edge.to).path);
    return [
      ...calls.map((edge) => ({ edge, what: `Calls ${targetOf(edge)}` })),
      ...[...importsByLine.values()].map((one) => ({ ...one, what: `Imports ${moduleOf(one.edge)}` })),
      ...crossings,
    ];
  };
}

/** Says what is wrong with one file depending on another, if anything. */
type Boundary = (from: Place, to: Place) => string | undefined;

function layerBoundary(rule: Rule, layers: string[][]): Boundary {
  const known = new Map<Place, number>();
  const layerOf = (file: Place): number => {
    const layer = known.get(file) ?? layers.findIndex((globs) => isAmong(rule, globs, file));
    known.set(file, layer);
    return layer;
  };
  return (from, to) => {
    const [lower, upper] = [layerOf(from), layerOf(to)];
    return upper >= 0 && lower > upper
      ? `${layers[lower].join(', ')} depends on ${layers[upper].join(', ')}`
      : undefined;
  };
}

function partBoundary(rule: Rule, globs: string[]): Boundary {
  const find = partFinder(globs);
  const known = new Map<Place, string | undefined>();
  const partOf = (file: Place): string | undefined => {
    if (!known.has(file)) known.set(file, spellings(rule, file).map(find).find(Boolean));
    return known.get(file);
  };
  return (from, to) => {
    const [own, other] = [partOf(from), partOf(to)];
    return own && other && own !== other ? `${own} depends on ${other}` : undefined;
  };
}

/** The imports that cross a boundary; where a language needs no import, the first use that does. */
function firstCrossings(dependencies: Dependency[], boundary: Boundary): Breach[] {
  const breaches = dependencies.flatMap(({ edge, targets }): Breach[] => {
    // An inferred use may come through a value that an allowed layer handed over, and a type may fit an interface unasked.
    if (edge.confidence !== 'exact' || edge.kind === 'overrides' || edge.kind === 'implements') return [];
    // A package may be spread over several layers, and be imported for its allowed part.
    const what =
      targets.length > 0 && targets.every((target) => boundary(edge.file, target)) && boundary(edge.file, targets[0]);
    return what ? [{ edge, what, targets }] : [];
  });
  return [...groupBy(breaches, ({ what }) => what).values()].flatMap((same) => {
    const imports = same.filter(({ edge }) => edge.kind === 'imports');
    return imports.length > 0 ? imports : same.slice(0, 1);
  });
}

function violation(rule: Rule, { severity }: Check, { edge, what }: Breach): Violation {
  const prose = rule.prose.slice(0, 10 * maxQuoteLength).replace(/\s+/g, ' ');
  const quote = prose.length > maxQuoteLength ? `${prose.slice(0, maxQuoteLength).replace(/\s\S*$/, '')} …` : prose;
  const { file, line, at, name } = edge;
  return {
    repo: file.repo,
    path: file.path,
    line,
    at,
    length: name.length,
    name,
    message: `${what}, against the rule "${quote}" (${rule.key}:${rule.line})`,
    severity,
    rule: { repo: rule.repo, path: rule.path, line: rule.line, text: rule.text },
  };
}
