import type { Edge, SourceFile, SymbolRef } from '../graph/model';
import { unreadLanguageOf } from '../languages';
import type { Codebase } from '../resolve/codebase';

export interface Gaps {
  skipped: SourceFile[];
  partial: SourceFile[];
  /** The keys of source files in languages that Clew cannot read, by language. */
  unread: Map<string, string[]>;
  /** How many other files may name code, by extension: templates, configuration, schemas and the like. */
  others: Map<string, number>;
}

const known = new WeakMap<Codebase, { version: number; gaps: Gaps }>();

/** Prose, media and the files of version control, none of which can use a symbol. */
const inert =
  /\.(md|mdc|markdown|rst|txt|adoc|pot?|mo|lock|sum|map|snap|css|svg|png|jpe?g|gif|webp|avif|ico|pdf|woff2?|[ot]tf|eot|mp[34]|wav|zip|gz|jar)$|^\.(git|keep$)|^(LICEN[CS]E|NOTICE|COPYING|AUTHORS)/i;

function endingOfOther(path: string, file: SourceFile | undefined): string | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  // Of a page in no known template language only the scripts are parsed, and not the markup around them.
  return (file ? file.language !== 'html' : inert.test(name))
    ? undefined
    : name.slice(Math.max(0, name.lastIndexOf('.')));
}

/** The source that the graph does not cover. */
export function gapsOf(codebase: Codebase): Gaps {
  const cached = known.get(codebase);
  if (cached?.version === codebase.version) return cached.gaps;
  const gaps: Gaps = { skipped: [], partial: [], unread: new Map(), others: new Map() };
  for (const file of codebase.graph.files()) if (file.status !== 'indexed') gaps[file.status].push(file);
  for (const { key, path } of codebase.files.values()) {
    const language = codebase.graph.file(key) ? undefined : unreadLanguageOf(path);
    const ending = language === undefined ? endingOfOther(path, codebase.graph.file(key)) : undefined;
    if (ending !== undefined) gaps.others.set(ending, (gaps.others.get(ending) ?? 0) + 1);
    if (language === undefined) continue;
    if (!gaps.unread.has(language)) gaps.unread.set(language, []);
    gaps.unread.get(language)?.push(key);
  }
  for (const keys of gaps.unread.values()) keys.sort();
  known.set(codebase, { version: codebase.version, gaps });
  return gaps;
}

/** The caveats from resolving that concern these edges, such as a dependency's version that the checkout does not satisfy. */
export function caveatsOf(codebase: Codebase, edges: Iterable<Pick<Edge, 'file'> & { to: SymbolRef }>): string[] {
  const caveats = new Set<string>();
  for (const { file, to } of edges) {
    if (to < 0) continue;
    for (const note of file.notes) if (codebase.graph.fileOf(to).key.startsWith(note.about)) caveats.add(note.text);
  }
  return [...caveats];
}

/** Whether some source is missing from the graph altogether, so that even a long answer may be incomplete. */
export function hasGaps(codebase: Codebase): boolean {
  return gapsOf(codebase).skipped.length > 0;
}
