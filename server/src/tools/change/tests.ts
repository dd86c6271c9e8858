// The tests of a change report, as sections, notes and records.
import { commandsFor, type SelectedTest } from '../../context/tests';
import type { Engine } from '../../engine/engine';
import { testRow, type Section } from '../context/sections';
import { plural } from '../shared/answer-writer';
import { symbolRecord } from '../shared/describe';
import { countTokens } from '../shared/tokens';
import type { ChangeReport } from './report';

/** The part of an answer's budget that the commands may take. */
const commandShare = 0.2;

export function testSections(engine: Engine, report: ChangeReport, budget: number): Section[] {
  const { graph } = engine;
  const { tests, untested } = report;
  const row = (test: SelectedTest): string =>
    testRow(test) + (test.isProved || test.distance === undefined ? '' : ' (possible)');
  return [
    { title: '## Tests to run', rows: tests.map(row), share: 3 },
    commandSection(engine, report, budget * commandShare),
    {
      title: '## Changed code that no test is proved to reach',
      rows: untested.map(({ symbol, isPossible }) => {
        const { file, line } = graph.info(symbol);
        return `${file.key}:${line} ${graph.qualifiedName(symbol)}${isPossible ? ' (a test may reach it)' : ''}`;
      }),
      share: 1,
    },
  ];
}

/** Part of a command is no use, so commands that are too long give way to those for whole files, and then for the best. */
function commandSection(engine: Engine, { tests, testCommands }: ChangeReport, tokens: number): Section {
  let [count, rows] = [tests.length, testCommands];
  const isTooLong = (): boolean => countTokens(rows.join('\n')) > tokens;
  if (!isTooLong()) return { title: '## Test commands', rows, share: 6 };
  const wholeFiles = tests.map(({ file }) => ({ file }));
  for (; ; count = Math.ceil(count / 2)) {
    rows = commandsFor(engine, wholeFiles.slice(0, count)).commands;
    if (count === 1 || !isTooLong()) break;
  }
  const which = count < tests.length ? `the first ${plural(count, 'file')}; raise budget for all` : 'whole files';
  return { title: `## Test commands for ${which}`, rows, share: 6 };
}

/** What the list of tests may lack. */
export function testNotes({ tests, untested, testGaps: gaps }: ChangeReport): string[] {
  return [
    !gaps.complete && 'The search for tests stopped at its limit, so further tests may be affected.',
    gaps.leftOut > 0 && `Not listed: ${plural(gaps.leftOut, 'test file')} that only unproved steps tie to the change.`,
    gaps.withoutCommand > 0 && `No test runner is known for ${plural(gaps.withoutCommand, 'listed file')}.`,
    tests.length === 0 &&
      untested.length > 0 &&
      'A test that reaches code by reflection, a subprocess or a browser is not found.',
  ].filter((note) => note !== false);
}

export function testRecords({ graph }: Engine, { tests, testCommands, untested, testGaps }: ChangeReport) {
  return {
    tests: tests.map(({ file: { repo, path }, distance, cases, only, isProved }) => ({
      ...{ repo, path, distance, cases },
      wholeFile: only === undefined,
      proved: isProved,
    })),
    testCommands,
    untested: untested.map(({ symbol, isPossible }) => ({ ...symbolRecord(graph, symbol), possible: isPossible })),
    testsComplete: testGaps.complete && testGaps.leftOut === 0,
  };
}
