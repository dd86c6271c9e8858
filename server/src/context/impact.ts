import { compareText } from '../graph/graph';
import type { SymbolRef } from '../graph/model';
import { sourceOf } from '../lookup/source';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';
import { runInSlices } from '../workspace/slices';
import { dependantsOf, withMembers } from './dependants';
import type { Diff } from './diff';
import type { History } from './history';
import { staleImplementations } from './stale-implementations';
import { staleSchema } from './stale-schema';
import { staleUses } from './stale-uses';
import type { SymbolChange } from './symbol-changes';
import { isTestCode, selectTests } from './tests';
import { ownerNameOf, symbolOf, type Unfinished } from './unfinished';

export const maxDependants = 5000;
const maxCoChanges = 8;

/** What the given symbols and the diff reach within `depth` steps. */
export async function impactOf(
  codebase: Codebase,
  given: SymbolRef[],
  diff: Diff | undefined,
  depth: number,
  signal?: AbortSignal,
) {
  const { graph } = codebase;
  const changes = diff?.changes ?? [];
  const edited = changes
    .flatMap(({ after }) => (after ? symbolOf(codebase, after) : []))
    .filter((symbol) => symbol >= 0);
  const changed = [...new Set([...given.flatMap((symbol) => withMembers(codebase, symbol)), ...edited])];
  const keys = [...new Set([...(diff?.keys ?? []), ...given.map((symbol) => graph.fileOf(symbol).key)])];
  const walk = dependantsOf(codebase, changed, { maxDistance: depth, maxCount: maxDependants });
  const dependants = walk.found.filter(({ symbol }) => !isTestCode(graph, symbol));
  const files = keys.flatMap((key) => graph.file(key) ?? []);
  const stale = diff ? unfinishedIn(codebase, diff) : [];
  const testSelection = await runInSlices(selectTests(codebase, changed, files, stale), signal);
  const isInChange = (key: string, line: number): boolean =>
    given
      .map((symbol) => graph.info(symbol))
      .some(({ file, startLine, endLine }) => file.key === key && startLine <= line && line <= endLine) ||
    (diff !== undefined && !isUntouched(codebase, diff, key, line));
  return { edited, changed, keys, walk, dependants, stale, testSelection, isInChange };
}

export const isLost = (type: SymbolChange['type']): boolean => type === 'renamed' || type === 'removed';

/** What a change can break by its old name. A new body leaves the ways of naming and calling it as they were. */
export function subjectsOfChange({ type, before }: SymbolChange) {
  if (!before || type === 'body' || /^(module|constructor)$/.test(before.decl.kind)) return [];
  const { key, decl } = before;
  return [{ name: decl.name, key, language: decl.file.dialect, owner: ownerNameOf(decl), isGone: isLost(type) }];
}

/** Whether the base had this line too. */
function isUntouched(codebase: Codebase, { oldLines }: Diff, key: string, line: number): boolean {
  return oldLines.get(key)?.has(sourceOf(codebase, key).line(line).trim()) ?? true;
}

export function unfinishedIn(codebase: Codebase, diff: Diff): Unfinished[] {
  const isOld = (key: string, line: number): boolean => isUntouched(codebase, diff, key, line);
  const all = [
    ...staleUses(codebase, diff, isOld),
    ...staleImplementations(codebase, diff.changes),
    ...staleSchema(codebase, diff, isOld),
  ];
  all.sort(
    (a, b) => compareText(a.file.key, b.file.key) || a.line - b.line || Number(b.isCertain) - Number(a.isCertain),
  );
  return [...groupBy(all, ({ file, line, message }) => `${file.key}:${line}:${message}`).values()].map(
    ([first]) => first,
  );
}

export function coChangesOf(codebase: Codebase, histories: Map<string, History>, keys: string[]) {
  const found = [...histories].flatMap(([repo, history]) => {
    const paths = keys.filter((key) => key.startsWith(`${repo}/`)).map((key) => key.slice(repo.length + 1));
    const partners = history.changedWith(paths).filter(({ path }) => codebase.files.has(`${repo}/${path}`));
    return partners.map((one) => ({ repo, ...one }));
  });
  return found.slice(0, maxCoChanges);
}
