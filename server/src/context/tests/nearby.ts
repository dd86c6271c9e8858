import { isCallable } from '../../facts/facts';
import { compareText, type Graph } from '../../graph/graph';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { folderOf } from '../../languages/kit/paths';
import { roleOf } from '../../search/file-role';
import { moduleNameOf } from '../../search/segment-builder';
import type { Dependant } from '../dependants';
import { filesCalled } from '../file-names';

export interface TestFile {
  file: SourceFile;
  /** The steps from its code to the change; undefined if only the file's name ties it to it. */
  distance?: number;
  /** The line that leads to the change. */
  line: number;
  /** The test functions that lead to it, where tests are functions. */
  cases: string[];
  /** It is named after a file of the change. */
  isNamesake: boolean;
}

export const namedAsTest = /[._-](tests?|spec|cy)\.\w+$|(^|\/)test_[^/]*$|(Tests?|Spec|IT)\.\w+$/;

const testNamesFor = (name: string): string[] => [
  ...['.test', '.spec', '-test', '_test', '_spec', 'Test', 'Tests', 'Spec'].map((ending) => name + ending),
  `test_${name.replace(/^_+/, '')}`,
];

/** Whether a symbol is test code: in a test file, or as Rust has it, in a `tests` module beside the code. */
export function isTestCode(graph: Graph, symbol: SymbolRef): boolean {
  if (roleOf(graph.fileOf(symbol)) === 'test') return true;
  for (let outer = graph.parentOf(symbol); outer >= 0; outer = graph.parentOf(outer)) {
    if (graph.kindOf(outer) === 'namespace' && /^tests?$/.test(graph.nameOf(outer))) return true;
  }
  return false;
}

/** The tests that were changed or are among the dependants, and those named after the changed files. The most direct come first. */
export function testsAmong(
  graph: Graph,
  dependants: Dependant[],
  changedFiles: SourceFile[],
  changedTests: SymbolRef[] = [],
): TestFile[] {
  const tests = new Map<SourceFile, TestFile>();
  const helpers = new Set<SourceFile>();
  const edited = changedTests.map((symbol) => ({ symbol, distance: 0, edge: graph.info(symbol), through: undefined }));
  for (const { symbol, distance, edge, through } of [...edited, ...dependants]) {
    if (!isTestCode(graph, symbol)) continue;
    const { file } = edge;
    if (through && through.edge.file !== file) helpers.add(through.edge.file);
    const test = tests.get(file) ?? { file, distance, line: edge.line, cases: [], isNamesake: false };
    tests.set(file, test);
    const isCase = /^test/i.test(graph.nameOf(symbol)) || !/^(python|go|[jt]sx?|\w+script)$/.test(file.language);
    if (isCase && isCallable(graph.kindOf(symbol))) test.cases.push(graph.qualifiedName(symbol));
  }
  for (const [file, { cases }] of tests) {
    const isHelper = helpers.has(file) || file.path.endsWith('conftest.py');
    if (isHelper && cases.length === 0 && !namedAsTest.test(file.path)) tests.delete(file);
  }
  for (const file of changedFiles.flatMap((changed) => namesakeTests(graph, changed))) {
    tests.set(file, { ...(tests.get(file) ?? { file, line: 1, cases: [] }), isNamesake: true });
  }
  const rankOf = ({ distance, isNamesake }: TestFile): number =>
    isNamesake ? (distance === undefined ? 1.5 : 0) : (distance ?? 0);
  return [...tests.values()].sort(
    (a, b) => rankOf(a) - rankOf(b) || b.cases.length - a.cases.length || compareText(a.file.key, b.file.key),
  );
}

/** Of the tests with a file's name, those that share the most folders with it. */
export function namesakeTests(graph: Graph, file: SourceFile): SourceFile[] {
  const named = testNamesFor(moduleNameOf(file.key)).flatMap((name) => filesCalled(graph, name));
  const folders = new Set(file.path.split('/').slice(0, -1));
  const closeness = ({ path }: SourceFile): number =>
    path
      .split('/')
      .slice(0, -1)
      .reduce((sum, folder) => sum + (folders.has(folder) ? 1 : -0.01), 0);
  const tests = named.filter((test) => test.repo === file.repo && roleOf(test) === 'test');
  const sources = filesCalled(graph, moduleNameOf(file.key)).filter((other) => other.repo === file.repo);
  const isBeside = (test: SourceFile, source: SourceFile): boolean => folderOf(test.key) === folderOf(source.key);
  // A test beside another file of that name is that file's.
  const free = tests.filter((test) => isBeside(test, file) || !sources.some((source) => isBeside(test, source)));
  const best = Math.max(...free.map(closeness));
  return free.filter((test) => closeness(test) === best);
}
