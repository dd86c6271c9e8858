// How test frameworks tell test cases and set-up code from the rest.
import { decoratorNamed, Flag, isCallable, isClassLike, lastName, type Decl } from '../../facts/facts';
import type { Graph } from '../../graph/graph';
import type { SourceFile, SymbolRef } from '../../graph/model';
import type { CallGraph } from '../../graph/traversal';
import { familyOfDialect } from '../../languages';
import { docOf, sourceOf } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import { isTestCode, namedAsTest } from './nearby';

export interface TestCase {
  /** A function's qualified name, or the title of a block such as `it('adds', …)`. */
  name: string;
  line: number;
  /** Undefined for a block. */
  symbol?: SymbolRef;
}

const caseNames: Partial<Record<string, RegExp>> = {
  python: /^test/,
  php: /^test/,
  ruby: /^test_/,
  swift: /^test/,
  go: /^(Test(?!Main$)|Example|Fuzz)(?![a-z])/,
};
const caseMark = /^(\w*(Test|Fact|Theory)|TestMethod|Test(Case\w*|Factory|Template)|test|rstest|test_case)$/;
const setUpMark = /^(Before|After)\w*$|(SetUp|TearDown|Initialize|Cleanup)$/;
const setUpName = /^(set_?up|tear_?down|pytest_)|^(TestMain|init|(Initialize|Dispose)(Async)?)$/i;
const blockName = /^(it|test|specify|scenario|example)$/;
/** Runners load these for all the tests of their folder. */
export const sharedFile = /(^|\/)(conftest\.py|Pest\.php|([\w-]+[.-])?setup(Tests)?\.[cm]?[jt]sx?)$/;

export const isScript = ({ language }: SourceFile): boolean =>
  familyOfDialect(language) === familyOfDialect('typescript');

export function isCase(codebase: Codebase, symbol: SymbolRef): boolean {
  const { graph, program } = codebase;
  const file = graph.fileOf(symbol);
  if (!isCallable(graph.kindOf(symbol)) || graph.hasFlag(symbol, Flag.Local) || isScript(file)) return false;
  const decl = program.declOf(symbol);
  if (caseNames[file.language]?.test(graph.nameOf(symbol))) {
    const isGoHelper = file.language === 'go' && (graph.kindOf(symbol) === 'method' || !file.path.endsWith('_test.go'));
    return isTestCode(graph, symbol) && !isGoHelper && !sharedFile.test(file.path) && !decoratorNamed(decl, /fixture$/);
  }
  if (file.language === 'python') return false;
  if (decoratorNamed(decl, caseMark)) return !decoratorNamed(decl, setUpMark);
  return file.language === 'php' && /@test\b/.test(docOf(codebase, symbol));
}

/** Whether the runner calls it around the tests of its class, file or folder, although they do not name it. */
export function isSetUp(codebase: Codebase, symbol: SymbolRef): boolean {
  const { graph, program } = codebase;
  if (!isCallable(graph.kindOf(symbol))) return false;
  // The test function that is given a suite runs its methods, as with testify.
  if (graph.fileOf(symbol).language === 'go' && /^(Test|Setup|TearDown|(Before|After)Test)/.test(graph.nameOf(symbol)))
    return true;
  const decl = program.declOf(symbol);
  const fixture = decoratorNamed(decl, /fixture$/);
  if (fixture) {
    const autouse = fixture.args.find(({ name }) => name === 'autouse')?.target;
    return !!autouse && !sourceOf(codebase, graph.fileOf(symbol).key).text.startsWith('False', autouse.at);
  }
  return setUpName.test(graph.nameOf(symbol)) || decoratorNamed(decl, setUpMark) !== undefined;
}

export const caseOf = (graph: Graph, symbol: SymbolRef): TestCase => ({
  name: graph.qualifiedName(symbol),
  line: graph.info(symbol).line,
  symbol,
});

export const casesIn = (codebase: Codebase, file: SourceFile): SymbolRef[] =>
  [...file.symbols].filter((symbol) => isCase(codebase, symbol));

/** The blocks whose title is plain text, with the offsets of their bodies. */
export function blocksIn({ program }: Codebase, file: SourceFile): (TestCase & Pick<Decl, 'start' | 'end'>)[] {
  if (!isScript(file) && file.language !== 'ruby') return [];
  return (program.factsOf(file)?.exprs ?? []).flatMap(({ kind, target, args, line }) => {
    if (kind !== 'call' || !target || target.kind === 'call' || !blockName.test(lastName(target))) return [];
    const body = args.findLast((one) => one.kind === 'decl' && one.decl && isCallable(one.decl.kind))?.decl;
    const isPlain = args.at(0)?.kind === 'string' && /^\S(.*\S)?$/.test(args[0].name);
    return body && isPlain ? [{ name: args[0].name, line, start: body.start, end: body.end }] : [];
  });
}

/** Whether a runner finds tests in a file, which is not so for helpers, fixtures and base classes. */
export function holdsTests(codebase: Codebase, file: SourceFile): boolean {
  const { graph } = codebase;
  if (sharedFile.test(file.path)) return false;
  if (isScript(file)) return namedAsTest.test(file.path) || blocksIn(codebase, file).length > 0;
  if (file.language === 'go') return file.path.endsWith('_test.go');
  const cases = casesIn(codebase, file);
  if (cases.length > 0) return cases.some((one) => !isOnlyInherited(codebase, one));
  const classes = [...file.symbols].filter((symbol) => isClassLike(graph.kindOf(symbol)));
  const isBase = classes.length > 0 && classes.every((one) => subclassesOf(graph, one).length > 0);
  return namedAsTest.test(file.path) && !isBase && !/(^|\/)test_helper\.\w+$/.test(file.path);
}

const isInheritance = ({ kind }: { kind: string }): boolean => kind === 'extends' || kind === 'implements';

export const subclassesOf = (graph: Graph, type: SymbolRef): SymbolRef[] =>
  graph
    .edgesTo(type)
    .filter(isInheritance)
    .map(({ from }) => from);

/** The `extends` and `implements` edges of a class and of its ancestors. */
export function ancestryOf(graph: Graph, type: SymbolRef) {
  const types = new Set([type]);
  const edges = [];
  for (const one of types) {
    for (const edge of graph.edgesFrom(one).filter(isInheritance)) {
      edges.push(edge);
      if (edge.to >= 0) types.add(edge.to);
    }
  }
  return edges;
}

/** Whether a case belongs to a mixin or an abstract class, so that it runs only as part of subclasses. */
export function isOnlyInherited({ graph, program }: CallGraph, testCase: SymbolRef): boolean {
  const owner = graph.parentOf(testCase);
  if (!isClassLike(graph.kindOf(owner))) return false;
  if (graph.kindOf(owner) !== 'class' || graph.hasFlag(owner, Flag.Abstract)) return true;
  if (graph.fileOf(owner).language !== 'python' || graph.nameOf(owner).startsWith('Test')) return false;
  const hasBases = program.declOf(owner)?.bases.some((base) => lastName(base) !== 'object') ?? false;
  return !hasBases && subclassesOf(graph, owner).length > 0;
}
