/** Finds the places where the graph contradicts a rule's check. */
import type { Graph } from '../graph/graph';
import { isCall, type Edge, type SourceFile } from '../graph/model';
import type { Violation } from '../protocol/tools/rules';
import type { Check } from './check-format';
import { callTest, importTest, lastSteps, partFinder, type Linked } from './forbidden';
import type { Rule } from './rule';
import { appliesTo, globTest } from './scope';

const maxQuoteLength = 240;

export interface Findings {
  violations: Violation[];
  /** Calls that bear a forbidden name, but whose target is not known. */
  unproved: Edge[];
  /** The files that at least one check covers. */
  covered: SourceFile[];
}

type Place = Pick<SourceFile, 'repo' | 'path'>;

/** A check's globs start at the repository's root, at the rule's folder, or with a repository's name. */
export function spellings(rule: Rule, { repo, path }: Place): string[] {
  const { folder } = rule.scope;
  return [path, ...(folder && path.startsWith(folder) ? [path.slice(folder.length)] : []), `${repo}/${path}`];
}

export function isAmong(rule: Rule, globs: string[], file: Place): boolean {
  const [path, ...others] = spellings(rule, file);
  const isExcluded = globs.some(
    (glob) => glob.startsWith('!') && spellings(rule, file).some(globTest([glob.slice(1)])),
  );
  // A glob with no slash would take a repository's name for a folder's.
  const anchored = globs.some((glob) => glob.includes('/')) ? others : [];
  return !isExcluded && [path, ...anchored].some(globTest(globs));
}

export const covers = (rule: Rule, check: Check, file: Place): boolean =>
  appliesTo(rule, file) &&
  (!check.in || isAmong(rule, check.in, file)) &&
  !(check.allowIn && isAmong(rule, check.allowIn, file));

type FileFindings = Omit<Findings, 'covered'> | undefined;

/** An editor asks after every change, and a file gets new edges whenever what it uses may have changed. */
const known = new WeakMap<Rule[], WeakMap<SourceFile, { edges: Int32Array; findings: FileFindings }>>();

export function enforce(linked: Linked, rules: Rule[], files: readonly SourceFile[]): Findings {
  const checkers = rules.flatMap((rule) =>
    rule.checks.map((check) => ({ rule, check, run: checker(linked, rule, check) })),
  );
  const findingsIn = (file: SourceFile): FileFindings => {
    const own = checkers.filter(({ rule, check }) => covers(rule, check, file));
    if (own.length === 0) return undefined;
    const edges = linked.graph.edgesIn(file);
    const violations = own.flatMap(({ rule, check, run }) =>
      run(edges).map((breach) => violation(rule, check, breach)),
    );
    const distinct = new Map(violations.map((one) => [`${one.line} ${one.message}`, one]));
    const names = lastSteps(own.flatMap(({ check }) => check.forbidCalls ?? []));
    const unproved = edges.filter((edge) => isCall(edge) && edge.to < 0 && !edge.external && names.has(edge.name));
    return { violations: [...distinct.values()].sort((a, b) => a.at - b.at), unproved };
  };
  const byFile = known.get(rules) ?? new WeakMap();
  known.set(rules, byFile);
  const all = (checkers.length > 0 ? files : []).flatMap((file) => {
    if (byFile.get(file)?.edges !== file.edges) byFile.set(file, { edges: file.edges, findings: findingsIn(file) });
    const findings: FileFindings = byFile.get(file)?.findings;
    return findings ? { file, ...findings } : [];
  });
  return {
    violations: all.flatMap(({ violations }) => violations),
    unproved: all.flatMap(({ unproved }) => unproved),
    covered: all.map(({ file }) => file),
  };
}

interface Breach {
  edge: Edge;
  what: string;
}

function checker(linked: Linked, rule: Rule, check: Check): (edges: Edge[]) => Breach[] {
  const { graph } = linked;
  const isForbiddenCall = callTest(linked, check.forbidCalls ?? []);
  const isForbiddenImport = check.forbidImports && importTest(graph, check.forbidImports);
  const boundaries = [
    check.layers && layerBoundary(rule, check.layers),
    check.independent && partBoundary(rule, check.independent),
  ];
  const targetOf = ({ external, to, name }: Edge): string =>
    external?.replace(/^#|#$/g, '').replace('#', '.') ?? (to < 0 ? name : graph.qualifiedName(to));

  return (edges) => {
    const calls = check.forbidCalls ? edges.filter((edge) => isCall(edge) && isForbiddenCall(edge)) : [];
    const imports = edges.filter((edge) => edge.kind === 'imports' && isForbiddenImport?.(edge));
    const crossings = boundaries.flatMap((boundary) => (boundary ? firstCrossings(graph, edges, boundary) : []));
    const importsByLine = new Map(imports.map((edge) => [edge.line, edge]));
    const moduleOf = (edge: Edge): string =>
      edge.external?.split('#')[0] ?? (edge.to < 0 ? edge.name : graph.fileOf(edge.to).path);
    return [
      ...calls.map((edge) => ({ edge, what: `Calls ${targetOf(edge)}` })),
      ...[...importsByLine.values()].map((edge) => ({ edge, what: `Imports ${moduleOf(edge)}` })),
      ...crossings,
    ];
  };
}

/** Says what is wrong with one file depending on another, if anything. */
type Boundary = (from: SourceFile, to: SourceFile) => string | undefined;

function layerBoundary(rule: Rule, layers: string[][]): Boundary {
  const known = new Map<SourceFile, number>();
  const layerOf = (file: SourceFile): number => {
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
  const partOf = (file: SourceFile): string | undefined => spellings(rule, file).map(find).find(Boolean);
  return (from, to) => {
    const [own, other] = [partOf(from), partOf(to)];
    return own && other && own !== other ? `${own} depends on ${other}` : undefined;
  };
}

/** The imports that cross a boundary; where a language needs no import, the first use that does. */
function firstCrossings(graph: Graph, edges: Edge[], boundary: Boundary): Breach[] {
  const verdicts = new Map<SourceFile, string | undefined>();
  const breaches = edges.flatMap((edge): Breach[] => {
    // An inferred use may come through a value that an allowed layer handed over, and a type may fit an interface unasked.
    if (edge.to < 0 || edge.confidence !== 'exact' || edge.kind === 'overrides' || edge.kind === 'implements')
      return [];
    const target = graph.fileOf(edge.to);
    if (!verdicts.has(target)) verdicts.set(target, boundary(edge.file, target));
    const what = verdicts.get(target);
    return what === undefined ? [] : [{ edge, what }];
  });
  return [...new Set(breaches.map(({ what }) => what))].flatMap((what) => {
    const same = breaches.filter((breach) => breach.what === what);
    const imports = same.filter(({ edge }) => edge.kind === 'imports');
    return imports.length > 0 ? imports : same.slice(0, 1);
  });
}

function violation(rule: Rule, { severity }: Check, { edge, what }: Breach): Violation {
  const prose = rule.prose.replace(/\s+/g, ' ');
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
