import type { Engine } from '../../engine/engine';
import { tierOf } from '../../lookup/file-order';
import { selectFiles } from '../../lookup/select-files';
import { enclosingSymbols, rankMatches, type Found } from '../../lookup/text-matches';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { searchText } from '../../protocol/tools/text';
import type { WorkspaceFile } from '../../resolve/codebase';
import { Pattern } from '../../search/text/pattern';
import type { Scan } from '../../search/text/scan';
import { defaultBudget, plural } from '../shared/answer-writer';
import { shownPath } from '../shared/describe';
import { fitsBudget } from '../shared/tokens';
import { implementTool, type InputOf } from '../tool';
import { foldedRows } from './fold';
import { countsOf, matchRows, totalOf, type Room } from './render';
import { searchFiles } from './service';

/** Some hosts put a longer result in a file instead of showing it. */
const defaultMaxLength = 7900;
/** Bounds that spare counting the tokens of what is sure not to fit. */
const leastTokensPerRow = 5;
const mostCharactersPerToken = 8;
/** The structured result lists no more matches than this. It counts them all. */
const maxListedMatches = 10_000;

type Input = InputOf<typeof searchText>;

export const searchTextTool = implementTool(searchText, answer);

async function answer(engine: Engine, input: Input, signal?: AbortSignal): Promise<ToolAnswer> {
  const { paths = [], globs = [], literal, ignore_case: ignoreCase, word, budget } = input;
  const patterns = (input.patterns ?? []).map((text) => new Pattern(text, { literal, ignoreCase, word }));
  const { files, missing } = selectFiles(engine, paths, globs);
  const notes = missing.map((path) => `No file is at or under ${path}, unless it is ignored.`);
  if (patterns.length === 0) return listFiles(engine, files, notes, budget);

  const scan = await searchFiles(engine, files, patterns, { signal });
  const found = rankMatches(engine, scan.found);
  const total = totalOf(found);
  const head = [
    total > 0
      ? `${plural(total, 'line')} in ${plural(found.length, 'file')}`
      : `No match in ${scan.stoppedAt ? 'the files that were reached' : plural(files.length, 'file')}.`,
    ...notes,
    ...notesOn(engine, scan, input),
  ];
  const fits = roomAfter(head, budget);
  const { context = 0, before = context, after = context } = input;
  const maxRows = Math.ceil((budget ?? defaultBudget) / leastTokensPerRow);
  const rows =
    input.files_only || total === 0
      ? foldedRows(countsOf(engine, found), fits)
      : matchRows(engine, found, { before, after }, fits, maxRows);
  const data = {
    matches: matchRecords(engine, found),
    total,
    files: found.map(({ file: { repo, path }, count }) => ({ repo, path, count })),
    complete: !scan.stoppedAt && scan.skipped.length === 0,
  };
  return { text: [...head, ...rows].join('\n'), data };
}

function listFiles(engine: Engine, files: WorkspaceFile[], notes: string[], budget: number | undefined): ToolAnswer {
  const head = [plural(files.length, 'file'), ...notes];
  const listed = files.toSorted((a, b) => tierOf(a) - tierOf(b)).map((file) => ({ path: shownPath(engine, file) }));
  const text = [...head, ...foldedRows(listed, roomAfter(head, budget))].join('\n');
  return {
    text,
    data: { matches: [], total: 0, files: files.map(({ repo, path }) => ({ repo, path })), complete: true },
  };
}

function roomAfter(head: string[], budget: number | undefined): Room {
  const maxLength = budget === undefined ? defaultMaxLength : budget * mostCharactersPerToken;
  return (rows, share = 1) => {
    const text = [...head, ...rows].join('\n');
    return text.length <= maxLength * share && fitsBudget(text, (budget ?? defaultBudget) * share);
  };
}

function notesOn(engine: Engine, scan: Scan<WorkspaceFile>, { literal }: Input): string[] {
  const { found, unmatched, skipped, stoppedAt } = scan;
  const notes: string[] = [];
  if (stoppedAt) {
    const from = shownPath(engine, stoppedAt);
    notes.push(`Incomplete: matching took too long, so files from ${from} on were not searched. Simplify the pattern.`);
  } else if (unmatched.length > 0) {
    if (found.length > 0) notes.push(`No match for: ${unmatched.map(({ text }) => text.slice(0, 60)).join('  ')}`);
    if (!literal && unmatched.some(({ text }) => text.includes('\\|'))) notes.push('Write | for "or"; \\| is a bar.');
  }
  if (skipped.length > 0) {
    const example = `${shownPath(engine, skipped[0].file)} (${skipped[0].reason})`;
    notes.push(`Not searched: ${plural(skipped.length, 'file')}, such as ${example}.`);
  }
  return notes;
}

function matchRecords({ graph }: Engine, found: Found[]) {
  const records: { repo: string; path: string; line: number; symbol?: string }[] = [];
  for (const { file, hits } of found) {
    const lines = hits.slice(0, maxListedMatches - records.length).map(({ line }) => line);
    enclosingSymbols(graph, file.key, lines).forEach((symbol, i) => {
      const name = symbol === undefined ? undefined : graph.qualifiedName(symbol);
      records.push({ repo: file.repo, path: file.path, line: lines[i], symbol: name });
    });
  }
  return records;
}
