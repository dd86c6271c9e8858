import type { Edge, SourceFile, SymbolRef } from '../../graph/model';
import { unreadLanguageOf } from '../../languages';
import type { Codebase } from '../../resolve/codebase';
import { plural } from './answer-writer';

export interface Gaps {
  skipped: SourceFile[];
  partial: SourceFile[];
  /** The keys of source files in languages that Clew cannot read, by language. */
  unread: Map<string, string[]>;
}

const known = new WeakMap<Codebase, { version: number; gaps: Gaps }>();

/** The source that the graph does not cover. */
export function gapsOf(codebase: Codebase): Gaps {
  const cached = known.get(codebase);
  if (cached?.version === codebase.version) return cached.gaps;
  const gaps: Gaps = { skipped: [], partial: [], unread: new Map() };
  for (const file of codebase.graph.files()) if (file.status !== 'indexed') gaps[file.status].push(file);
  for (const { key, path } of codebase.files.values()) {
    const language = codebase.graph.file(key) ? undefined : unreadLanguageOf(path);
    if (language === undefined) continue;
    if (!gaps.unread.has(language)) gaps.unread.set(language, []);
    gaps.unread.get(language)?.push(key);
  }
  for (const keys of gaps.unread.values()) keys.sort();
  known.set(codebase, { version: codebase.version, gaps });
  return gaps;
}

/** One line on what an empty or short answer may have missed. */
export function coverageNote(codebase: Codebase): string {
  const { skipped, partial, unread } = gapsOf(codebase);
  const example = ([first, ...others]: SourceFile[]): string => `(${first.key}${others.length > 0 ? ', …' : ''})`;
  const gaps = [
    ...(skipped.length > 0 ? [`${plural(skipped.length, 'file')} skipped ${example(skipped)}`] : []),
    ...(partial.length > 0 ? [`${plural(partial.length, 'file')} read in part ${example(partial)}`] : []),
    ...[...unread].slice(0, 3).map(([language, keys]) => `${plural(keys.length, `${language} file`)} unread`),
  ];
  const repositories = plural(codebase.repositories.length, 'repository', 'repositories');
  const searched = `Searched ${plural(codebase.graph.files().length - skipped.length, 'file')} in ${repositories}`;
  return gaps.length > 0 ? `${searched}; ${gaps.join(', ')}: see index_status.` : `${searched}; none was skipped.`;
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
