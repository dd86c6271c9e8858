// What the words and lines of the edits say: a file that shares rare ones is about the same thing.
import { cached } from '../../protocol/cached';
import type { WorkspaceFile } from '../../resolve/codebase';
import type { SymbolChange } from '../symbol-changes';
import { ownerNameOf } from '../unfinished';
import type { Edit } from './edits';
import { linesIn, without, wordsIn, type Fingerprints, type Terms } from './fingerprints';
import type { Signal, Tally } from './signals';

/** A word or line that more files have singles out none of them. */
const maxHolders = 80;
const maxOtherMembers = 8;
const maxNewMembers = 40;
const maxQuotedLength = 50;
const plainWordSignals = new Set<Signal>(['newWords', 'editedWords', 'nearWords', 'fileWords', 'sameEdit']);

/** The unedited files that have a word or line of the edited ones. */
export type Holders = Map<number, WorkspaceFile[]>;

export function holdersOf(edits: Edit[], files: WorkspaceFile[], fingerprints: Fingerprints): Holders {
  const texts = edits.flatMap(({ after, hunks }) => [after, hunks.flatMap(({ removed }) => removed).join('\n')]);
  return fingerprints.holders(
    files,
    texts.flatMap((text) => [...wordsIn(text).keys(), ...linesIn(text).keys()]),
  );
}

const isPlainWord = (text: string): boolean => /^(\p{L}\p{Ll}*|\p{Lu}+|\d+)$/u.test(text);

const quote = (text: string): string =>
  `"${text.length > maxQuotedLength ? `${text.slice(0, maxQuotedLength)}…` : text}"`;

export function addSharedText(tally: Tally, edits: Edit[], changes: SymbolChange[], holders: Holders): void {
  const seen = new Map<Signal, Set<number>>();
  const add = (signal: Signal, terms: Terms, why: (text: string) => string): void => {
    const counted = cached(seen, signal, () => new Set<number>());
    for (const [hash, text] of terms) {
      const files = holders.get(hash) ?? [];
      if (files.length > maxHolders || counted.has(hash)) continue;
      counted.add(hash);
      // That two files both have a plain word convinces nobody.
      const reason = plainWordSignals.has(signal) && isPlainWord(text) ? undefined : () => why(text);
      for (const { key } of files) tally.add(key, signal, 1 / files.length ** 0.85, reason);
    }
  };
  const editedAt = new Map<number, string[]>();
  for (const { key, before, after, hunks } of edits) {
    const [added, removed, context] = (['added', 'removed', 'context'] as const).map((part) =>
      hunks.flatMap((hunk) => hunk[part]).join('\n'),
    );
    const [wordsNow, linesNow] = [wordsIn(after), linesIn(after)];
    add('newWords', without(wordsIn(added), wordsIn(before)), (word) => `has ${word}, which is new in ${key}`);
    add('goneWords', without(wordsIn(removed), wordsNow), (word) => `still has ${word}, which is gone from ${key}`);
    add('editedWords', wordsIn(`${added}\n${removed}`), (word) => `names ${word}, as an edited line of ${key} does`);
    add('nearWords', wordsIn(context), (word) => `names ${word}, as a line next to an edit in ${key} does`);
    add('fileWords', wordsNow, (word) => `shares names such as ${word} with ${key}`);
    add('removedLines', linesIn(removed), (line) => `still has ${quote(line)}, which was changed in ${key}`);
    add('addedLines', linesIn(added), (line) => `has ${quote(line)}, which was added to ${key}`);
    add('nearLines', linesIn(context), (line) => `has ${quote(line)}, which is next to an edit in ${key}`);
    add('fileLines', linesNow, () => `has lines in common with ${key}`);
    const place = `${removed}\n${context}`;
    for (const [hash, text] of [...linesIn(place), ...wordsIn(place)]) {
      const keys = cached(editedAt, hash, () => []);
      if (keys.push(key) === 2)
        add(
          'sameEdit',
          new Map([[hash, text]]),
          () => `has ${quote(text)}, where both ${keys[0]} and ${keys[1]} were edited`,
        );
    }
  }
  for (const { before, after } of changes) {
    const { decl, key } = after ?? before;
    add('changedNames', wordsIn(`${decl.name} ${ownerNameOf(decl)}`), (name) => `names ${name}, changed in ${key}`);
  }
}

/** Where a new name was written beside older ones, the other files that have those may need it too. */
export function addNeighbours(tally: Tally, edits: Edit[], holders: Holders): void {
  const seen = new Set<number>();
  for (const { key, before, hunks } of edits) {
    const oldWords = wordsIn(before);
    for (const { added, removed, context } of before === '' ? [] : hunks) {
      const fresh = [...without(wordsIn(added.join('\n')), oldWords)].find(([hash]) => !holders.get(hash)?.length);
      if (!fresh) continue;
      const neighbours = wordsIn([...removed, ...context].join('\n'));
      for (const [hash, word] of neighbours) {
        const files = holders.get(hash) ?? [];
        if (files.length > maxHolders || seen.has(hash)) continue;
        seen.add(hash);
        const why = (): string => `has ${word}, but not ${fresh[1]}, which is new beside it in ${key}`;
        for (const file of files) tally.add(file.key, 'neighbours', 1 / files.length / Math.sqrt(added.length), why);
      }
    }
  }
}

/** A switch, a table or a form that lists the other members of a type may need the new one too. */
export function addOtherMembers(tally: Tally, changes: SymbolChange[], holders: Holders): void {
  const added = changes.flatMap(({ type, after }) => (type === 'added' ? [after] : []));
  const isNew = new Set(added.map(({ decl }) => decl));
  for (const { decl, qualifiedName } of added.slice(0, maxNewMembers)) {
    const others = (decl.parent?.children ?? [])
      .filter((other) => other.kind === decl.kind && !isNew.has(other))
      .sort((a, b) => Math.abs(a.line - decl.line) - Math.abs(b.line - decl.line))
      .slice(0, maxOtherMembers);
    const hasNew = new Set([...wordsIn(decl.name).keys()].flatMap((hash) => holders.get(hash) ?? []));
    const listed = new Map<WorkspaceFile, { names: string[]; rarity: number }>();
    for (const [hash, name] of wordsIn(others.map((other) => other.name).join(' '))) {
      const files = holders.get(hash) ?? [];
      for (const file of files.length <= maxHolders ? files : []) {
        const entry = cached(listed, file, () => ({ names: [], rarity: 0 }));
        entry.names.push(name);
        entry.rarity += 1 / Math.sqrt(files.length);
      }
    }
    for (const [file, { names, rarity }] of listed) {
      const why = (): string => `has ${names.slice(0, 2).join(' and ')}, but not the new ${qualifiedName}`;
      if (!hasNew.has(file)) tally.add(file.key, 'otherMembers', (rarity * names.length) / others.length ** 2, why);
    }
  }
}
