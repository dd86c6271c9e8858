/** Finds the places where a symbol's name is written and the graph has no account of it. */
import { wordTest } from '../facts/word-filter';
import type { SymbolRef } from '../graph/model';
import { unreadLanguageOf } from '../languages';
import { Tier, tierOf } from '../lookup/file-order';
import { SourceText } from '../lookup/source';
import { groupBy } from '../protocol/group-by';
import type { Codebase, WorkspaceFile } from '../resolve/codebase';
import { escapeText } from '../search/text/regex-printer';
import type { TrigramIndex } from '../search/text/trigram-index';
import { inSlices } from '../workspace/slices';
import { kindOfMention, type FileKind, type MentionKind, type Occurrence } from './mention-kind';
import { ParsedNames, type Subject } from './parsed-names';

/** Mentions add to an answer, so they must not hold it up in a huge workspace. It says if this ended the search. */
const maxSearchMs = 5000;
/** How much of a line is looked at on either side of a name. */
const reach = 200;

export interface Mention {
  file: WorkspaceFile;
  line: number;
  name: string;
  kind: MentionKind;
  excerpt: string;
}

export interface Mentions {
  /** The likeliest first. */
  found: Mention[];
  /** False if some files were not searched. */
  complete: boolean;
}

/** A constructor is used by its type's name, and a module has no name to write. */
export function subjectsOf({ graph, calls }: Codebase, symbol: SymbolRef): Subject[] {
  const named = graph.kindOf(symbol) === 'constructor' ? calls.dispatch.ownerOf(symbol) : symbol;
  if (named < 0 || !graph.isListed(named)) return [];
  const { key, language } = graph.fileOf(named);
  const owner = calls.dispatch.ownerOf(named);
  const isMember = owner >= 0 && graph.kindOf(owner) !== 'namespace';
  return [
    {
      name: graph.nameOf(named),
      key,
      language,
      owner: isMember ? graph.nameOf(owner) : '',
      isColumn: graph.kindOf(named) === 'column',
    },
  ];
}

export type KnownSite = { file: { key: string }; line: number };

export interface MentionSearch {
  inPath?: (key: string) => boolean;
  signal?: AbortSignal;
}

/** `known` holds the sites that the answer lists anyway. */
export async function mentionsOf(
  codebase: Codebase,
  index: TrigramIndex,
  subjects: Subject[],
  known: KnownSite[],
  { inPath, signal }: MentionSearch,
): Promise<Mentions> {
  // An operator is not written as a word.
  const byName = groupBy(
    subjects.filter(({ name }) => /^[^\n]*\p{L}[^\n]*$/u.test(name)),
    ({ name }) => name,
  );
  if (byName.size === 0) return { found: [], complete: true };
  const names = [...byName.keys()].map(escapeText).join('|');
  const isParsed = ({ key }: WorkspaceFile): boolean => (codebase.graph.file(key)?.symbols.length ?? 0) > 0;
  const all = [...codebase.files.values()].filter(({ key }) => inPath?.(key) ?? true);
  const wordTests = [...byName.keys()].map(wordTest);
  const mayHoldName = ({ key }: WorkspaceFile): boolean => {
    const words = codebase.graph.file(key)?.words;
    return words !== undefined && words.length > 0 && wordTests.some((test) => test(words));
  };
  // If time runs out, the files that the graph says nothing about have been searched.
  const files = [...all.filter((file) => !isParsed(file)), ...all.filter(mayHoldName)].filter(
    index.prefilter([[...byName.keys()]]),
  );
  const deadline = performance.now() + maxSearchMs;
  const knownLines = new Set(known.map(({ file, line }) => `${file.key}:${line}`));
  const word = new RegExp(`(?:${names})(?![\\p{L}\\d_])`, 'gu');
  const ranked: { mention: Mention; rank: number }[] = [];
  const visit = (file: WorkspaceFile, text: string): void => {
    let source: SourceText | undefined;
    const parsed = isParsed(file) ? codebase.graph.file(file.key) : undefined;
    const fileKind = kindOfFile(codebase, file, parsed !== undefined);
    const parsedNames = parsed && new ParsedNames(codebase, parsed, byName);
    const judge = (occurrence: Occurrence, at: number, line: number): MentionKind | undefined => {
      let verdict = parsedNames ? parsedNames.byEdges(occurrence, at) : 'text';
      const kind = verdict === 'settled' ? undefined : kindOfMention(occurrence, fileKind);
      // Source is full of common words, as variables and in comments.
      if (kind === 'comment') verdict ??= 'text';
      else if (kind !== 'word') verdict ??= parsedNames?.bySyntax(occurrence, at, line);
      return verdict === 'doubtful' ? 'code' : verdict === 'text' ? kind : undefined;
    };
    const byLine = new Map<string, Mention>();
    for (const { 0: name, index: at } of text.matchAll(word)) {
      // A lookbehind in the expression would make the search several times slower.
      if (/[\p{L}\d_]$/u.test(text.slice(Math.max(0, at - 2), at))) continue;
      if (parsed && codebase.graph.edgesAt(parsed, at).some(({ to }) => to >= 0)) continue;
      if (parsed && codebase.graph.declaredAt(parsed, at).some((symbol) => codebase.graph.nameOf(symbol) === name))
        continue;
      source ??= new SourceText(text);
      const line = source.lineAt(at);
      const place = `${line} ${name}`;
      if (knownLines.has(`${file.key}:${line}`) || byLine.get(place)?.kind === 'code') continue;
      const occurrence = occurrenceAt(text, at, name);
      const kind = judge(occurrence, at, line);
      if (kind) byLine.set(place, { file, line, name, kind, excerpt: source.excerpt(at) });
    }
    for (const mention of byLine.values()) {
      const namesOwner = byName.get(mention.name)?.some(({ owner }) => {
        return owner !== '' && `${file.path} ${mention.excerpt}`.toLowerCase().includes(owner.toLowerCase());
      });
      const isAside = tierOf(file) > Tier.OtherText;
      ranked.push({ mention, rank: (isAside ? 4 : 0) + (namesOwner ? 0 : 2) + (parsed ? 1 : 0) });
    }
  };
  let complete = true;
  await inSlices(files, (file) => {
    signal?.throwIfAborted();
    const text = performance.now() > deadline ? { skipped: 'late' } : index.read(file.key);
    if (typeof text === 'string') visit(file, text);
    else if (text.skipped !== 'binary') complete = false;
  });
  return { found: ranked.sort((a, b) => a.rank - b.rank).map(({ mention }) => mention), complete };
}

function kindOfFile({ graph }: Codebase, file: WorkspaceFile, isParsed: boolean): FileKind {
  if (isParsed) return 'parsed';
  if (graph.file(file.key) ?? unreadLanguageOf(file.path)) return 'unparsed';
  // MDX runs the components that it names.
  return tierOf(file) >= Tier.Prose && !file.path.endsWith('.mdx') ? 'prose' : 'data';
}

function occurrenceAt(text: string, at: number, name: string): Occurrence {
  const before = text.slice(Math.max(0, at - reach), at);
  const [after] = text.slice(at + name.length, at + name.length + reach).split(/\r?\n/, 1);
  return { name, before: before.slice(before.lastIndexOf('\n') + 1), after };
}
