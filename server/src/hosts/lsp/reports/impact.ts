import { groupBy } from '../../../protocol/group-by';
import type { Report, ReportQuestions, ReportRow, Span } from '../../../protocol/report';
import type { Place } from '../../../protocol/tool-definition';
import type { Note } from '../../../protocol/tools/memory';
import type { changeRecords } from '../../../tools/change/records';
import { plural, someOf } from '../../../tools/shared/answer-writer';
import { isGeneratedPath } from '../../../workspace/file-roles';
import { howOf, nameOf } from './calls';
import { memoryRow, violationRow } from './guidance';
import { code, counted, linkTo, say, type Reporter } from './reporter';

type Impact = ReturnType<typeof changeRecords> & { memories: Note[] };

function summaryOf({ base, depth, given, changes, changedFiles, dependants, tests, complete }: Impact): Span[] {
  const since = base === 'HEAD' ? 'the last commit' : base;
  if (base === undefined && given.length === 0) return ['There is no symbol to follow.'];
  if (base !== undefined && changedFiles === 0) return [`Nothing has changed since ${since}.`];
  const subject =
    base === undefined
      ? ['Changing', ...given.flatMap((one, i) => [i > 0 ? ', ' : ' ', nameOf(one)])]
      : [`${plural(changes.length, 'symbol')} changed in ${plural(changedFiles, 'file')} since ${since}. That`];
  const reach =
    dependants.length > 0
      ? `${complete ? '' : 'at least '}${plural(dependants.length, 'dependant')} within ${plural(depth, 'step')}`
      : 'no proved dependant outside tests';
  return [...subject, ` affects ${reach}, and ${plural(tests.length, 'test file')}.`];
}

function changeRow({ change, name, kind, was, ...place }: Impact['changes'][number], reporter: Reporter): ReportRow {
  const what = { added: 'added', removed: 'removed', signature: 'has a new signature', body: 'edited' };
  const how = change === 'renamed' || change === 'moved' ? `${change} from ${was}` : what[change];
  const hasLine = change !== 'removed' && kind !== 'module';
  return {
    text: [kind === 'module' ? 'Top-level code' : code(name), ...reporter.prose(` ${how}`)],
    link: linkTo({ ...place, line: hasLine ? place.line : undefined }),
  };
}

function limitsOf({ complete, testsComplete, unfollowed, changes, problems }: Impact, reporter: Reporter): ReportRow[] {
  return [
    ...reporter.notes(problems),
    ...(complete ? [] : [say('The search stopped at its limit, so there may be further dependants.')]),
    ...(testsComplete ? [] : [say('Further tests may be affected.')]),
    ...unfollowed.map((one) => say('Calls of ', nameOf(one), ' are not followed, since many types implement it.')),
    ...(changes.length > 0 ? [say('The types of arguments are not checked.')] : []),
    ...reporter.coverage(),
  ];
}

export async function impactReport(reporter: Reporter, { symbols, base }: ReportQuestions['impact']): Promise<Report> {
  const data = await reporter.run<Impact>('change_impact', { symbols, base });
  const { unfinished, dependants } = data;
  const faultRow = (one: Place & { message: string }): ReportRow => reporter.quote(one, ...reporter.prose(one.message));
  const dependantRow = (one: Impact['dependants'][number]): ReportRow => {
    const text = [nameOf(one), ...howOf({ ...one, kind: undefined })];
    return one.distance === 1 ? reporter.quote(one.site, ...text) : { text, link: linkTo(one.site) };
  };
  const written = dependants.filter(({ path }) => !isGeneratedPath(path));
  const generated = dependants.filter(({ path }) => isGeneratedPath(path));
  const broken = data.brokenContracts.map((one): ReportRow => ({
    text: reporter.prose(one.message),
    link: linkTo(one),
  }));
  const together = data.changedTogether.map((one) => ({
    text: reporter.prose(`In ${one.together} of ${one.outOf} commits to ${one.repo}/${one.follows}:`),
    link: linkTo(one),
  }));
  const sections = [
    counted('Unfinished', unfinished.filter(({ certain }) => certain).map(faultRow)),
    counted('Broken contracts', broken),
    counted(
      'Broken rules',
      data.violations.map((one) => violationRow(one, reporter)),
    ),
    counted(
      'Also check',
      data.alsoCheck.map((one) => ({ text: reporter.prose(one.why), link: linkTo(one) })),
    ),
    counted('Possibly unfinished', unfinished.filter(({ certain }) => !certain).map(faultRow)),
    counted(
      'Changed',
      data.changes.map((one) => changeRow(one, reporter)),
    ),
    ...Array.from(
      groupBy(written, ({ distance }) => distance),
      ([distance, some]) =>
        counted(distance === 1 ? 'Direct dependants' : `Dependants at ${distance} steps`, some.map(dependantRow)),
    ),
    counted('Dependants in generated code', generated.map(dependantRow), true),
    counted(
      'Possible uses, not proved',
      data.unproved.map((one) => reporter.quote(one)),
      true,
    ),
    counted(
      'The name is also written here',
      data.mentions.map((one) => reporter.quote(one, code(one.name))),
    ),
    counted(
      'Tests to run',
      data.tests.map((one) => ({
        text: [one.proved ? '' : 'Possibly ', someOf(one.cases)].filter(Boolean),
        link: linkTo(one),
      })),
    ),
    { title: 'Test commands', rows: data.testCommands.map((command) => say(code(command))) },
    counted(
      'No test is proved to reach',
      data.untested.map((one) => ({ text: [nameOf(one)], link: linkTo(one) })),
    ),
    // For a diff these are among the files to check.
    counted('Often changed together', data.base === undefined ? together : []),
    counted('Memories', data.memories.map(memoryRow)),
  ];
  return { title: 'Impact', summary: summaryOf(data), sections, limits: limitsOf(data, reporter) };
}
