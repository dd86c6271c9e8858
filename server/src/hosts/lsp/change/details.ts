// All that the view says of a change.
import type { Diff } from '../../../context/diff';
import type { AlsoCheck } from '../../../context/forgotten';
import { maxDependants } from '../../../context/impact';
import type { ContractReport } from '../../../contracts/model';
import type { Engine } from '../../../engine/engine';
import { isCommonWord } from '../../../lookup/common-word';
import { shorten } from '../../../lookup/source';
import { groupBy } from '../../../protocol/group-by';
import type { ChangeDetails, ChangeItem, ChangePlace } from '../../../protocol/messages-change';
import { contractLabel } from '../../../protocol/messages-explorer';
import { symbolIcon } from '../../../protocol/messages-icons';
import type { NoteAnchor } from '../../../protocol/tools/memory';
import { placeOfKey } from '../../../review/model';
import { reportChange, type ChangeReport } from '../../../tools/change/report';
import { testNotes } from '../../../tools/change/tests';
import { comparedContracts, payloadIndexOf } from '../../../tools/contracts/service';
import { inCode } from '../../../tools/graph/mention-report';
import { notebookOf } from '../../../tools/memory/service';
import { countedList, plural } from '../../../tools/shared/answer-writer';
import type { Mention } from '../../../usages/mentions';
import { keyOfSpot, spotOf } from '../places';
import { comparabilityOf } from './bases';
import { brokenSince, contractItems } from './contracts';
import { capitalised, listOf, mostPlaces, noPlaces, plainSentence, quoted, spotAt } from './items';
import { outlineOf, unfinishedItems } from './outline';
import { reachOf } from './reach';

/** Far enough to get from a helper to its handler, and across to the service that calls that. */
export const reachSteps = 6;
const maxTextLength = 300;

const prose = (text: string): string => shorten(text.replace(/\s+/g, ' ').trim(), maxTextLength);
const asListed = (items: ChangeItem[]) => listOf(items, (item) => item);

function ruleItems(engine: Engine, { violations }: ChangeReport): ChangeItem[] {
  return Array.from(groupBy(violations, ({ rule }) => `${keyOfSpot(rule)}:${rule.line}`).values(), (same) => {
    const [{ rule, severity }] = same;
    const places = listOf(same, (one) => quoted(engine, one), mostPlaces);
    return { title: prose(rule.text.split(/\n\s*(?:\n|```)/)[0]), severity, spot: spotAt(rule), places };
  });
}

/** A name that is an everyday word, or that something else still has, is most likely not written for what is gone. */
const tellingOldNames = ({ graph }: Engine, { oldNames }: ChangeReport): Mention[] =>
  inCode(oldNames).filter(({ name }) => !isCommonWord(name) && !graph.hasNamed(name));

function fileToCheck(engine: Engine, { repo, path, why, isFirm }: AlsoCheck): ChangeItem {
  return {
    title: path.slice(path.lastIndexOf('/') + 1),
    detail: `${capitalised(plainSentence(engine, why))}.`,
    ...(isFirm ? { severity: 'warning' } : { icon: 'file' }),
    spot: { repo, path, line: 1 },
    places: noPlaces,
  };
}

function adviceOf(engine: Engine, report: ChangeReport): Pick<ChangeDetails, 'toCheck' | 'related'> {
  const { unfinished, alsoCheck, brokenContracts } = report;
  const oldNames = tellingOldNames(engine, report);
  const doubtful = unfinishedItems(
    engine,
    unfinished.filter(({ isCertain }) => !isCertain),
  );
  const written = Array.from(
    groupBy(oldNames, ({ name }) => name),
    ([name, same]): ChangeItem => ({
      title: `${name} is gone, but its name is still written`,
      severity: 'warning',
      places: listOf(same, ({ file, line }) => quoted(engine, { repo: file.repo, path: file.path, line }), mostPlaces),
    }),
  );
  const listed = new Set([
    ...[...unfinished, ...oldNames].map(({ file }) => file.key),
    ...brokenContracts.map(({ site }) => site.key),
  ]);
  const [firm, weak] = [true, false].map((wanted) =>
    alsoCheck
      .filter(({ repo, path, isFirm }) => isFirm === wanted && !listed.has(`${repo}/${path}`))
      .map((one) => fileToCheck(engine, one)),
  );
  const detail = 'These lines may need to change too; it is not proved.';
  return {
    toCheck: asListed([...doubtful.map((item) => ({ ...item, detail })), ...written, ...firm]),
    related: asListed(weak),
  };
}

/** The stale memories whose anchors lie in the changed files, or are contracts that the base had. */
async function memoryItems(engine: Engine, { keys, changes }: ChangeReport, before: ContractReport | undefined) {
  const files = new Set([...keys, ...changes.flatMap((change) => change.before?.key ?? [])]);
  const contracts = new Set(before?.contracts.map(({ id }) => id));
  const concerns = ({ target, state, repo, path }: NoteAnchor): boolean =>
    (state === 'changed' || state === 'gone') &&
    (files.has(`${repo}/${path}`) || files.has(target.split('#')[0]) || (state === 'gone' && contracts.has(target)));
  const nameOf = ({ target }: NoteAnchor): string =>
    contracts.has(target) ? contractLabel(target) : target.slice(target.indexOf('#') + 1);
  /** What is gone leads to the file that it was in. */
  function placesOf({ target, repo, path, line = 1 }: NoteAnchor): ChangePlace[] {
    if (repo && path) return [quoted(engine, { repo, path, line })];
    const [key] = target.split('#');
    return engine.files.has(key) ? [{ spot: { ...placeOfKey(key), line: 1 } }] : [];
  }
  const { memories } = await (await notebookOf(engine)).query({ state: 'stale' });
  return memories.flatMap(({ text, anchors }): ChangeItem[] => {
    const stale = anchors.filter(concerns);
    if (stale.length === 0) return [];
    const fates = stale.map((one) => `${nameOf(one)} ${one.state === 'gone' ? 'is gone' : 'has changed'}.`);
    const detail = plainSentence(engine, fates.join(' '));
    return [{ title: prose(text), detail, severity: 'warning', places: listOf(stale.flatMap(placesOf), (one) => one) }];
  });
}

function testsOf({ graph }: Engine, { tests, untested }: ChangeReport): Pick<ChangeDetails, 'tests' | 'untested'> {
  return {
    tests: listOf(tests, ({ file: { repo, path }, line, only = [], isProved }) => {
      const cases = only.length > 1 ? plural(only.length, 'case') : only.at(0)?.name;
      const detail = [!isProved && 'May reach the change.', cases].filter(Boolean).join(' ');
      const spot = { repo, path, line: only.at(0)?.line ?? Math.max(1, line) };
      return { title: path.slice(path.lastIndexOf('/') + 1), detail, icon: 'beaker', spot, places: noPlaces };
    }),
    untested: listOf(
      untested.toSorted((a, b) => Number(a.isPossible) - Number(b.isPossible)),
      ({ symbol, isPossible }) => ({
        title: graph.qualifiedName(symbol),
        detail: isPossible ? 'A test may reach it.' : undefined,
        icon: symbolIcon(graph.kindOf(symbol)),
        spot: spotOf(graph.info(symbol)),
        places: noPlaces,
      }),
    ),
  };
}

function limitsOf(engine: Engine, report: ChangeReport): string[] {
  const { walk, unproved, namesakeNotes, oldNames } = report;
  const wide = walk.unfollowed.map((base) => engine.graph.qualifiedName(base));
  const hasNamesakes = namesakeNotes.length > 0 || tellingOldNames(engine, report).length < inCode(oldNames).length;
  return [
    ...report.problems,
    ...comparedContracts(engine).problems,
    ...testNotes(report),
    unproved.length > 0 &&
      `The reach leaves out ${plural(unproved.length, 'use')} that only a name ties to the change.`,
    wide.length > 0 && `The reach does not follow calls of ${countedList(wide, 3)}, which many types implement.`,
    !walk.complete && `The reach stops at ${plural(maxDependants, 'dependant')}.`,
    hasNamesakes && 'Lines that share only a common name with removed code are not listed.',
    !oldNames.complete && 'Not every file was searched for the old names.',
  ].filter((limit) => limit !== false);
}

/** Waits for the contracts, which lets updates through. */
export function detailsOf(engine: Engine, base: string, signal?: AbortSignal): Promise<ChangeDetails> {
  return engine.read(async () => {
    await engine.derive([payloadIndexOf(engine)], signal);
    const broken = await brokenSince(engine, base, (await comparabilityOf(engine, base)).commits, signal);
    signal?.throwIfAborted();
    const report = await reportChange(engine, { base, depth: reachSteps, brokenContracts: broken.findings }, signal);
    const outline = outlineOf(engine, report.diff as Diff, report.unfinished);
    const limits = [...outline.limits, ...broken.limits, ...limitsOf(engine, report)];
    return {
      ...outline,
      contracts: asListed(contractItems(engine, broken.findings)),
      rules: asListed(ruleItems(engine, report)),
      ...adviceOf(engine, report),
      memories: asListed(await memoryItems(engine, report, broken.before)),
      ...testsOf(engine, report),
      commands: report.testCommands,
      reach: reachOf(engine, report, broken.before),
      limits: [...new Set(limits.map((limit) => plainSentence(engine, limit)))],
    };
  });
}
