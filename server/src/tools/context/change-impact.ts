import { usesOf, type Dependant, type Dependants } from '../../context/dependants';
import { diffSince } from '../../context/diff';
import { coChangesOf, impactOf, isLost, maxDependants, subjectsOfChange, unfinishedIn } from '../../context/impact';
import type { SymbolChange } from '../../context/symbol-changes';
import type { Unfinished } from '../../context/unfinished';
import type { Engine } from '../../engine/engine';
import type { Edge } from '../../graph/model';
import { caveatsOf } from '../../lookup/gaps';
import { siteText } from '../../lookup/source';
import { groupBy } from '../../protocol/group-by';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { changeImpact } from '../../protocol/tools/context';
import { violationsOf } from '../../rules';
import { subjectsOf } from '../../usages/mentions';
import { possibleSites } from '../../usages/sites';
import { comparedContracts } from '../contracts/service';
import { inCode, mentionCount, mentionNotes, mentionRecords, mentionRows } from '../graph/mention-report';
import { hopMarks } from '../graph/sites';
import { noteLine, notesFor } from '../memory/service';
import { AnswerWriter, countedList, plural, someOf } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, placeOf, symbolRecord } from '../shared/describe';
import { findMentions } from '../text/service';
import { namesField } from '../shared/find-symbol';
import { implementTool, type InputOf } from '../tool';
import { givenSymbols } from './given';
import { contractRowsOf, fitSections, siteRow, testRow, type Section } from './sections';
import { historiesOf } from './service';

const defaultDepth = 3;
/** Rows beyond these fit no usual budget, and each costs a file's text. */
const tokensPerRow = 12;

export const changeImpactTool = implementTool(changeImpact, answer, {
  followsContracts: true,
  followsFields: (engine, { symbols = [], base }) =>
    base !== undefined || symbols.length === 0 || symbols.some((name) => namesField(engine, name)),
});

async function answer(engine: Engine, input: InputOf<typeof changeImpact>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { graph } = engine;
  const { symbols: names = [], depth = defaultDepth } = input;
  const base = input.base ?? (names.length === 0 ? 'HEAD' : undefined);
  const writer = new AnswerWriter(input.budget);
  const given = givenSymbols(engine, names, 0);
  const diff = base === undefined ? undefined : await diffSince(engine, base, signal);
  const changes = diff?.changes ?? [];
  const report = comparedContracts(engine);

  const { edited, changed, keys, walk, dependants, tests, isInChange } = impactOf(engine, given.symbols, diff, depth);
  const unfinished = diff ? unfinishedIn(engine, diff) : [];
  const repositories = engine.repositories.filter(({ name }) => keys.some((key) => key.startsWith(`${name}/`)));
  const coChanges = coChangesOf(engine, await historiesOf(engine, repositories), keys);
  const diffKeys = new Set(diff?.keys);
  const touches = ({ key }: { key: string }): boolean => diffKeys.has(key);
  const findings = report.findings.filter(({ severity, site, related }) => {
    return severity === 'error' && (touches(site) || related.some((other) => touches(other.site)));
  });
  const violations = (await violationsOf(engine, keys)).filter(({ repo, path, line }) =>
    isInChange(`${repo}/${path}`, line),
  );
  const unproved = [...given.symbols, ...edited].flatMap((symbol) =>
    graph.isListed(symbol) ? possibleSites(graph, symbol, usesOf(engine, symbol)) : [],
  );
  const subjects = [
    ...given.symbols.flatMap((symbol) => subjectsOf(engine, symbol)),
    ...changes.flatMap(subjectsOfChange),
  ];
  const uses = given.symbols.flatMap((symbol) => [...graph.edgesTo(symbol), ...usesOf(engine, symbol)]);
  const mentions = await findMentions(engine, subjects, [...uses, ...unproved, ...unfinished], { signal });
  const lostNames = new Set(changes.flatMap(({ type, before }) => (isLost(type) && before ? before.decl.name : [])));
  const ofLost = { ...mentions, found: mentions.found.filter(({ name }) => lostNames.has(name)) };
  const ofKept = { ...mentions, found: mentions.found.filter(({ name }) => !lostNames.has(name)) };

  if (keys.length === 0) {
    writer.write(diff ? `Nothing has changed since ${base}. Give another base, or symbols.` : 'No symbol to follow.');
  } else {
    const subject = diff
      ? `Since ${base}: ${plural(changes.length, 'symbol')} changed in ${plural(diff.keys.length, 'file')}`
      : someOf(given.symbols.map((symbol) => describeSymbol(graph, symbol)));
    writer.write(
      `${subject}. ${summaryOf(dependants, depth, walk)}; ${plural(tests.length, 'test file')}${mentionCount(mentions)}.`,
    );
  }
  const notes = [
    ...given.problems,
    ...(diff?.problems ?? []),
    ...caveatsOf(
      engine,
      dependants.map(({ edge }) => edge),
    ),
  ];
  for (const note of [...notes, ...(keys.length > 0 ? limitsOf(engine, walk, unproved, dependants.length === 0) : [])])
    writer.footer(note);
  for (const note of mentionNotes(
    diff ? ofLost : mentions,
    diff !== undefined || dependants.length + inCode(mentions).length === 0,
  ))
    writer.footer(note);
  if (diff && changes.length > 0 && unfinished.length + findings.length + inCode(ofLost).length === 0) {
    writer.add(
      'No use of a lost name, misfitting call or outdated implementation was found. Argument types are not checked.',
    );
  }

  const rowLimit = Math.ceil(writer.budget / tokensPerRow);
  const listed = <Item>(items: Item[], render: (item: Item) => string) => ({
    rows: items.slice(0, rowLimit).map(render),
    total: items.length,
  });
  const unfinishedRow = (one: Unfinished): string =>
    `${one.file.key}:${one.line} ${one.message}: ${siteText(engine, one)}`;
  const [certain, doubtful] = [true, false].map((wanted) => unfinished.filter(({ isCertain }) => isCertain === wanted));
  const reached = [...changed, ...dependants.map(({ symbol }) => symbol)];
  const sections: Section[] = [
    { title: `## Unfinished (${certain.length})`, ...listed(certain, unfinishedRow), share: 12 },
    {
      title: '## Broken contracts',
      ...listed(findings, ({ site, message }) => `${site.key}:${site.line} ${message}`),
      more: 'contracts check',
      share: 6,
    },
    {
      title: '## Broken rules',
      ...listed(violations, (one) => `${one.repo}/${one.path}:${one.line} ${one.message}`),
      more: 'rules check',
      share: 3,
    },
    { title: `## Possibly unfinished (${doubtful.length})`, ...listed(doubtful, unfinishedRow), share: 3 },
    {
      title: '## Old names still written',
      rows: mentionRows(ofLost, writer.budget * 3),
      more: 'search_text',
      share: 6,
    },
    {
      title: '## Changed',
      ...listed(
        changes.toSorted((a, b) => gravityOf(b) - gravityOf(a)),
        changeRow,
      ),
      share: 1.5,
    },
    ...[...groupBy(dependants, ({ distance }) => distance)].map(([distance, some]) =>
      dependantSection(engine, distance, some, rowLimit),
    ),
    {
      title: '## Mentions that the graph does not understand',
      rows: mentionRows(ofKept, writer.budget),
      more: 'search_text',
      share: 2,
    },
    { title: '## Contracts reached', rows: contractRowsOf(graph, report, reached), more: 'contracts', share: 2 },
    { title: '## Tests to run', ...listed(tests, testRow), share: 3 },
    {
      title: '## Often changed together',
      rows: coChanges.map(
        (one) =>
          `${one.repo}/${one.path} (in ${one.together} of ${one.outOf} commits to ${one.follows.split('/').at(-1)})`,
      ),
      share: 1.2,
    },
    {
      title: '## Memories',
      rows: (await notesFor(engine, { symbols: [...given.symbols, ...edited] })).map(noteLine),
      more: 'surface_memories',
      share: 1.5,
    },
  ];
  for (const block of fitSections(sections, writer.remaining)) writer.add(block);

  const data = {
    changes: changes.map(changeRecord),
    unfinished: unfinished.map((one) => ({
      type: one.type,
      ...placeOf(one),
      message: one.message,
      certain: one.isCertain,
    })),
    dependants: dependants.map(({ symbol, distance, edge }) => ({
      ...symbolRecord(graph, symbol),
      distance,
      confidence: edge.confidence,
      via: edge.via ?? edge.framework,
    })),
    tests: tests.map(({ file, distance, cases }) => ({ repo: file.repo, path: file.path, distance, cases })),
    mentions: mentionRecords(mentions),
    changedTogether: coChanges,
    brokenContracts: findings.map(({ id, site, message }) => ({
      id,
      repo: site.repo,
      path: site.path,
      line: site.line,
      message,
    })),
    violations,
    complete: walk.complete,
    problems: notes,
  };
  return { text: writer.toString(), data };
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
    !complete && `The walk stopped at ${plural(maxDependants, 'symbol')}, so further tests may be affected.`,
    isEmpty && coverageNote(engine),
  ].filter((line) => line !== false);
}

const gravityOf = ({ type }: SymbolChange): number =>
  ['added', 'body', 'moved', 'signature', 'renamed', 'removed'].indexOf(type);

function changeRecord({ type, before, after }: SymbolChange) {
  const { key, decl, qualifiedName } = after ?? before;
  const [repo, ...path] = key.split('/');
  const was = type === 'renamed' ? before.qualifiedName : type === 'moved' ? before.key : undefined;
  return { change: type, name: qualifiedName, kind: decl.kind, repo, path: path.join('/'), line: decl.line, was };
}

function changeRow(change: SymbolChange): string {
  const { name, kind, repo, path, line, was } = changeRecord(change);
  const what = {
    added: 'added',
    removed: 'removed',
    renamed: `renamed from ${was}`,
    moved: `moved from ${was}`,
    signature: 'new signature',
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
