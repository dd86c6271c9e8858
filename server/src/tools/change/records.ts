import type { SymbolChange } from '../../context/symbol-changes';
import type { Engine } from '../../engine/engine';
import { mentionRecords } from '../graph/mention-report';
import { edgeRecord } from '../graph/sites';
import { placeOf, symbolRecord } from '../shared/describe';
import type { ChangeReport } from './report';
import { testRecords } from './tests';

/** A report as JSON: the structured result of `change_impact`. */
export function changeRecords(engine: Engine, report: ChangeReport) {
  const { graph } = engine;
  const { changes, unfinished, dependants, mentions, walk } = report;
  return {
    base: report.base,
    depth: report.depth,
    given: report.given.map((symbol) => symbolRecord(graph, symbol)),
    changedFiles: report.diff?.keys.length ?? 0,
    changes: changes.map(changeRecord),
    unfinished: unfinished.map((one) => ({
      type: one.type,
      ...placeOf(one),
      message: one.message,
      certain: one.isCertain,
    })),
    alsoCheck: report.alsoCheck.map(({ repo, path, why }) => ({ repo, path, why })),
    dependants: dependants.map(({ symbol, distance, edge }) => ({
      ...symbolRecord(graph, symbol),
      distance,
      ...edgeRecord(graph, edge),
      site: placeOf(edge),
    })),
    unproved: report.unproved.map(placeOf),
    unfollowed: walk.unfollowed.map((symbol) => symbolRecord(graph, symbol)),
    ...testRecords(engine, report),
    mentions: mentionRecords(mentions),
    changedTogether: report.changedTogether,
    brokenContracts: report.brokenContracts.map(({ id, site, message }) => ({
      id,
      repo: site.repo,
      path: site.path,
      line: site.line,
      message,
    })),
    violations: report.violations,
    complete: walk.complete,
    problems: [...report.problems, ...report.namesakeNotes],
  };
}

export function changeRecord({ type, before, after }: SymbolChange) {
  const { key, decl, qualifiedName } = after ?? before;
  const [repo, ...path] = key.split('/');
  const was = type === 'renamed' ? before.qualifiedName : type === 'moved' ? before.key : undefined;
  return { change: type, name: qualifiedName, kind: decl.kind, repo, path: path.join('/'), line: decl.line, was };
}
