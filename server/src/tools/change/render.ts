import { describeParameters } from '../../context/arguments';
import type { Dependant, Dependants } from '../../context/dependants';
import { maxDependants } from '../../context/impact';
import type { SymbolChange } from '../../context/symbol-changes';
import type { Unfinished } from '../../context/unfinished';
import type { Finding } from '../../contracts/model';
import type { Engine } from '../../engine/engine';
import type { Edge } from '../../graph/model';
import { siteText } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import { isGeneratedPath } from '../../workspace/file-roles';
import { contractRowsOf, fitSections, siteRow, type Section } from '../context/sections';
import { comparedContracts } from '../contracts/service';
import { inCode, mentionCount, mentionNotes, mentionRows } from '../graph/mention-report';
import { hopMarks } from '../graph/sites';
import { noteLine, type Note } from '../memory/service';
import { AnswerWriter, countedList, plural, someOf } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol } from '../shared/describe';
import { changeRecord } from './records';
import type { ChangeReport } from './report';
import { testNotes, testSections } from './tests';

/** Rows beyond these fit no usual budget, and each costs a file's text. */
const tokensPerRow = 12;

/** A report as text, within the budget. */
export function renderChange(
  engine: Engine,
  report: ChangeReport,
  memories: Note[],
  budget: number | undefined,
): string {
  const { graph } = engine;
  const { base, depth, diff, keys, changes, given, changed, walk, dependants, tests } = report;
  const { unfinished, brokenContracts, violations, unproved, mentions, oldNames } = report;
  const writer = new AnswerWriter(budget);
  const lostNames = new Set(oldNames.found.map(({ name }) => name));
  const ofKept = { ...mentions, found: mentions.found.filter(({ name }) => !lostNames.has(name)) };

  if (keys.length === 0) {
    writer.write(diff ? `Nothing has changed since ${base}. Give another base, or symbols.` : 'No symbol to follow.');
  } else {
    const subject = diff
      ? `Since ${base}: ${plural(changes.length, 'symbol')} changed in ${plural(diff.keys.length, 'file')}`
      : someOf(given.map((symbol) => describeSymbol(graph, symbol)));
    writer.write(
      `${subject}. ${summaryOf(dependants, depth, walk)}; ${plural(tests.length, 'test file')}${mentionCount(mentions)}.`,
    );
  }
  for (const note of [
    ...report.problems,
    ...testNotes(report),
    ...report.namesakeNotes.map((note) => `${note.slice(0, -1)}; search_text finds them.`),
    ...(keys.length > 0 ? limitsOf(engine, walk, unproved, dependants.length === 0) : []),
  ])
    writer.footer(note);
  for (const note of mentionNotes(
    diff ? oldNames : mentions,
    diff !== undefined || dependants.length + inCode(mentions).length === 0,
  ))
    writer.footer(note);
  const doubts = [unfinished, brokenContracts, inCode(oldNames), report.namesakeNotes];
  if (diff && changes.length > 0 && doubts.every(({ length }) => length === 0)) {
    writer.add(
      'No use of a lost name, misfitting call or outdated implementation was found. Argument types are not checked.',
    );
  }

  const rowLimit = Math.ceil(writer.budget / tokensPerRow);
  const listed = <Item>(items: Item[], render: (item: Item) => string) => ({
    rows: items.slice(0, rowLimit).map(render),
    total: items.length,
  });
  /** Nobody edits generated code, so all of it is one last row. */
  const folded = <Item>(items: Item[], render: (item: Item) => string, keyOf: (item: Item) => string) => {
    const { rows, total } = listed(
      items.filter((item) => !isGenerated(keyOf(item))),
      render,
    );
    const generated = generatedRows(items.map(keyOf));
    return { rows: [...rows, ...generated], total: total + generated.length };
  };
  const fileKey = ({ file }: Unfinished): string => file.key;
  const unfinishedRow = (one: Unfinished): string =>
    `${one.file.key}:${one.line} ${one.message}: ${siteText(engine, one)}`;
  const [certain, doubtful] = [true, false].map((wanted) => unfinished.filter(({ isCertain }) => isCertain === wanted));
  const reached = [...changed, ...dependants.map(({ symbol }) => symbol)];
  const sections: Section[] = [
    { title: `## Unfinished (${certain.length})`, ...folded(certain, unfinishedRow, fileKey), share: 12 },
    {
      title: '## Broken contracts',
      ...listed([...groupBy(brokenContracts, ({ id, message }) => `${id} ${message}`).values()], brokenContractRow),
      more: 'contracts check',
      share: 6,
    },
    {
      title: '## Broken rules',
      ...listed(violations, (one) => `${one.repo}/${one.path}:${one.line} ${one.message}`),
      more: 'rules check',
      share: 3,
    },
    {
      title: '## Also check',
      rows: report.alsoCheck
        .filter(({ repo, path }) => !certain.some(({ file }) => file.repo === repo && file.path === path))
        .map(({ repo, path, why }) => `${repo}/${path} ${why}`),
      share: 10,
    },
    { title: `## Possibly unfinished (${doubtful.length})`, ...folded(doubtful, unfinishedRow, fileKey), share: 3 },
    {
      title: '## Old names still written',
      rows: mentionRows(oldNames, writer.budget * 3),
      more: 'search_text',
      share: 6,
    },
    {
      title: '## Changed',
      ...folded(
        changes.toSorted((a, b) => gravityOf(b) - gravityOf(a)),
        changeRow,
        ({ before, after }) => (after ?? before).key,
      ),
      share: 1.5,
    },
    ...[
      ...groupBy(
        dependants.filter(({ edge }) => !isGenerated(edge.file.key)),
        ({ distance }) => distance,
      ),
    ].map(([distance, some]) => dependantSection(engine, distance, some, rowLimit)),
    { title: '## Generated dependants', rows: generatedRows(dependants.map(({ edge }) => edge.file.key)), share: 1 },
    {
      title: '## Mentions that the graph does not understand',
      rows: mentionRows(ofKept, writer.budget),
      more: 'search_text',
      share: 2,
    },
    {
      title: '## Contracts reached',
      rows: contractRowsOf(graph, comparedContracts(engine), reached),
      more: 'contracts',
      share: 2,
    },
    ...testSections(engine, report, writer.budget),
    {
      title: '## Often changed together',
      // For a diff these are among the files to check.
      rows: (diff ? [] : report.changedTogether).map(
        (one) => `${one.repo}/${one.path} (in ${one.together} of ${one.outOf} commits to ${one.repo}/${one.follows})`,
      ),
      share: 1.2,
    },
    {
      title: '## Memories',
      rows: memories.map(noteLine),
      more: 'surface_memories',
      share: 1.5,
    },
  ];
  for (const block of fitSections(sections, writer.remaining)) writer.add(block);

  return writer.toString();
}

function summaryOf(dependants: Dependant[], depth: number, { complete, found }: Dependants): string {
  if (dependants.length === 0) return 'No proved dependant outside tests';
  const files = new Set(dependants.map(({ edge }) => edge.file));
  const repositories = new Set([...files].map(({ repo }) => repo));
  const across = repositories.size > 1 ? ` of ${plural(repositories.size, 'repository', 'repositories')}` : '';
  const isCut = !complete && (found.at(-1)?.distance ?? 0) <= depth;
  return `${isCut ? 'At least ' : ''}${plural(dependants.length, 'dependant')} in ${plural(files.size, 'file')}${across} within ${plural(depth, 'step')}`;
}

function limitsOf(engine: Engine, { complete, unfollowed }: Dependants, unproved: Edge[], isEmpty: boolean): string[] {
  const some = (texts: string[]): string => someOf([...new Set(texts)]);
  return [
    unproved.length > 0 &&
      `Not counted: ${plural(unproved.length, 'unproved site')} named ${some(unproved.map(({ name }) => name))}; find_usages lists them.`,
    unfollowed.length > 0 &&
      `Not followed: calls of ${some(unfollowed.map((base) => engine.graph.qualifiedName(base)))}, which many types implement.`,
    !complete && `The walk stopped at ${plural(maxDependants, 'symbol')}, so there may be further dependants.`,
    isEmpty && coverageNote(engine),
  ].filter((line) => line !== false);
}

export const gravityOf = ({ type }: SymbolChange): number =>
  ['added', 'body', 'moved', 'signature', 'renamed', 'removed'].indexOf(type);

const isGenerated = (key: string): boolean => isGeneratedPath(key.slice(key.indexOf('/') + 1));

/** One row for the places among these that are in generated code, if any are. */
function generatedRows(keys: string[]): string[] {
  const generated = keys.filter(isGenerated);
  return generated.length > 0
    ? [`${generated.length} in generated code: ${countedList([...new Set(generated)], 2)}`]
    : [];
}

function brokenContractRow(findings: Finding[]): string {
  const [first, ...others] = new Set(findings.map(({ site }) => `${site.key}:${site.line}`));
  return `${first} ${findings[0].message}${others.length > 0 ? ` Also at ${countedList(others, 3)}` : ''}`;
}

const parametersOfChange = ({ before, after }: SymbolChange): string =>
  before && after ? describeParameters(before.decl, after.decl) : '';

function changeRow(change: SymbolChange): string {
  const { name, kind, repo, path, line, was } = changeRecord(change);
  const what = {
    added: 'added',
    removed: 'removed',
    renamed: `renamed from ${was}`,
    moved: `moved from ${was}`,
    signature: parametersOfChange(change) || 'new signature',
    body: 'edited',
  };
  const place = `${repo}/${path}${change.after && kind !== 'module' ? `:${line}` : ''}`;
  return `${place} ${kind === 'module' ? 'top-level code' : name} (${what[change.type]})`;
}

/** The nearest with their lines of code, the others by file. Other repositories come first, being easiest to forget. */
function dependantSection(engine: Engine, distance: number, dependants: Dependant[], rowLimit: number): Section {
  const { graph } = engine;
  const crosses = ({ edge }: Dependant): number =>
    Number(edge.via === 'contract' || graph.fileOf(edge.to).repo !== edge.file.repo);
  const ordered = dependants.toSorted((a, b) => crosses(b) - crosses(a));
  const title = `## ${distance === 1 ? 'Direct dependants' : `At ${distance} steps`} (${dependants.length})`;
  if (distance === 1 && dependants.length <= rowLimit / 8)
    return { title, rows: ordered.map(({ edge }) => siteRow(engine, edge)), share: 5 };
  const nameOf = ({ symbol, edge }: Dependant): string =>
    `${graph.kindOf(symbol) === 'module' ? '' : graph.qualifiedName(symbol)}:${edge.line}${edge.via === 'contract' ? hopMarks(graph, edge) : ''}`;
  const files = [...groupBy(ordered, ({ edge }) => edge.file)];
  const rows = files.slice(0, rowLimit).map(([file, held]) => `${file.key} ${countedList(held.map(nameOf), 4)}`);
  return { title, rows, total: files.length, more: 'these are files; raise budget', share: 5 / distance ** 1.5 };
}
