// What the diff alone says: the changed files and symbols, and the code that was left behind.
import { diffSince, type Diff } from '../../../context/diff';
import { unfinishedIn } from '../../../context/impact';
import type { SymbolChange } from '../../../context/symbol-changes';
import type { Unfinished } from '../../../context/unfinished';
import type { Engine } from '../../../engine/engine';
import { unreadLanguageOf } from '../../../languages';
import { groupBy } from '../../../protocol/group-by';
import type { ChangeItem, ChangeOutline, ChangePlace } from '../../../protocol/messages-change';
import { symbolIcon } from '../../../protocol/messages-icons';
import { placeOfKey } from '../../../review/model';
import { changeRecord } from '../../../tools/change/records';
import { gravityOf } from '../../../tools/change/render';
import { plural } from '../../../tools/shared/answer-writer';
import { spotOf } from '../places';
import { isGenerated, listOf, mostPlaces, plainSentence, quoted } from './items';

/** One item for each cause. */
export function unfinishedItems(engine: Engine, sites: Unfinished[]): ChangeItem[] {
  return Array.from(
    groupBy(sites, ({ message }) => message),
    ([message, same]) => ({
      title: plainSentence(engine, message),
      severity: same[0].isCertain ? 'error' : 'warning',
      places: listOf(same, (one) => quoted(engine, spotOf(one)), mostPlaces),
    }),
  );
}

function changedPlace(engine: Engine, change: SymbolChange): ChangePlace {
  const { name, kind, repo, path, line, was } = changeRecord(change);
  const what = {
    added: 'added',
    removed: 'removed',
    renamed: `renamed from ${was}`,
    moved: plainSentence(engine, `moved from ${was}`),
    signature: 'new signature',
    body: 'edited',
  }[change.type];
  const label = `${kind === 'module' ? 'Top-level code' : name}: ${what}`;
  return { spot: { repo, path, line }, label, icon: symbolIcon(kind), isOld: !change.after };
}

/** Finding nothing in these means nothing. */
function unreadNotes({ keys }: Diff): string[] {
  return Array.from(groupBy(keys, (key) => unreadLanguageOf(key))).flatMap(([language, some]) =>
    language ? `Clew does not read ${language}, so it did not check ${plural(some.length, 'changed file')}.` : [],
  );
}

export function outlineOf(engine: Engine, diff: Diff, unfinished: Unfinished[]): ChangeOutline {
  // Nobody reads generated code symbol by symbol.
  const written = diff.changes.filter(({ before, after }) => !isGenerated((after ?? before).key));
  const changes = groupBy(
    written.toSorted((a, b) => gravityOf(b) - gravityOf(a)),
    ({ before, after }) => (after ?? before).key,
  );
  // A renamed file's removed symbols are under its old name.
  const keys = [...new Set([...diff.keys, ...changes.keys()])];
  const files = listOf(
    keys.sort(
      (a, b) => Number(changes.has(b)) - Number(changes.has(a)) || Number(isGenerated(a)) - Number(isGenerated(b)),
    ),
    (key) => {
      const place = placeOfKey(key);
      const places = listOf(changes.get(key) ?? [], (change) => changedPlace(engine, change), mostPlaces);
      const isDeleted = !engine.files.has(key);
      return { title: place.path, spot: { ...place, line: 1 }, places, isDeleted };
    },
  );
  const certain = unfinished.filter(({ isCertain }) => isCertain);
  return {
    files,
    symbols: written.length,
    unfinished: listOf(unfinishedItems(engine, certain), (item) => item),
    limits: [...unreadNotes(diff), ...diff.problems].map((problem) => plainSentence(engine, problem)),
  };
}

/** It needs no contracts, which take most of the time after an edit. The caller holds the read lock. */
export async function quickOutline(engine: Engine, base: string, signal?: AbortSignal): Promise<ChangeOutline> {
  const diff = await diffSince(engine, base, signal);
  signal?.throwIfAborted();
  return outlineOf(engine, diff, unfinishedIn(engine, diff));
}
