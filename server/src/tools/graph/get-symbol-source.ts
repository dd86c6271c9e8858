import type { SourceFile, SymbolRef } from '../../graph/model';
import { findLibrarySymbols, type LibrarySymbol } from '../../lookup/library-symbols';
import { findFiles } from '../../lookup/paths';
import { lacksSource, noSource, sourceOf } from '../../lookup/source';
import { matchSymbols } from '../../lookup/symbols';
import { InputError } from '../../protocol/input-error';
import { getSymbolSource } from '../../protocol/tools/graph';
import type { Codebase } from '../../resolve/codebase';
import { noteLine, notesFor } from '../memory/service';
import { AnswerWriter, plural } from '../shared/answer-writer';
import { describeSymbol, symbolRecord } from '../shared/describe';
import { findSymbol } from '../shared/find-symbol';
import { compressedSource, numberedSource } from '../shared/source';
import { countTokens } from '../shared/tokens';
import { implementTool } from '../tool';
import { describeLibrarySymbol, librarySourceForms, librarySymbolRecord, otherLibrarySymbols } from './library-answers';

const sourceBudget = 4000;
const candidatesBudget = 400;
/** Room for the line that says how to get the rest. */
const leastTokensToCut = 30;
/** What is shown around a line that lies in no symbol. */
const [linesBefore, linesAfter] = [5, 15];
const maxListedFiles = 10;

/** One part of the answer. Each of its lines starts with a line number of `file`. */
interface Section {
  heading: string;
  lines: string[];
  file?: SourceFile;
  symbol?: SymbolRef;
  candidates?: unknown;
  /** A symbol of an installed dependency, in place of `file` and `symbol`. */
  installed?: LibrarySymbol;
}

function symbolSection(codebase: Codebase, symbol: SymbolRef, compress: boolean): Section {
  const { graph } = codebase;
  const isBare = lacksSource(codebase, graph.fileOf(symbol).key);
  const lines = compress || isBare ? compressedSource(codebase, symbol) : numberedSource(codebase, symbol);
  return {
    heading: describeSymbol(graph, symbol) + (isBare ? ` ${noSource}` : ''),
    lines,
    file: graph.fileOf(symbol),
    symbol,
  };
}

function fileSection(codebase: Codebase, path: string, compress: boolean | undefined): Section {
  const keys = findFiles(codebase, path);
  if (keys.length !== 1) {
    const name = path.split(/[\\/]/).findLast(Boolean) ?? path;
    const listed = keys.length > 0 ? keys : findFiles(codebase, name);
    const problem =
      keys.length > 0
        ? `names ${plural(keys.length, 'file')}`
        : 'is no file of the tracked repositories, or is ignored';
    const advice = listed.length > 0 ? ' Call again with one of these:' : ' repo_map outlines a folder.';
    return { heading: [`"${path}" ${problem}.${advice}`, ...listed.slice(0, maxListedFiles)].join('\n'), lines: [] };
  }
  const file = codebase.graph.file(keys[0]);
  // Other files may hold secrets, as .env does, and have no symbols to show.
  if (!file) return { heading: `${keys[0]} is not source code that Clew reads.`, lines: [] };
  if (file.symbols.length === 0) return { heading: `${file.key} was skipped: ${file.reason}`, lines: [] };
  const [symbol] = file.symbols;
  const outline = compressedSource(codebase, symbol, { doc: !compress });
  if (compress === false || (outline.length === 0 && !compress)) return symbolSection(codebase, symbol, false);
  if (lacksSource(codebase, file.key))
    return { heading: `Outline of ${file.key} ${noSource}`, lines: outline, file, symbol };
  const size = plural(sourceOf(codebase, file.key).lineCount, 'line');
  const remark = file.reason ? `, read in part: ${file.reason}` : outline.length === 0 ? ', no declarations' : '';
  return { heading: `Outline of ${file.key} (${size}${remark})`, lines: outline, file, symbol };
}

async function sectionsWithLibraries(
  codebase: Codebase,
  query: string,
  compress: boolean | undefined,
): Promise<Section[]> {
  const [installed, ...others] = await findLibrarySymbols(codebase, query);
  if (!installed) return sectionsFor(codebase, query, compress);
  const heading = [...otherLibrarySymbols(others), describeLibrarySymbol(installed)].join('\n');
  return [{ heading, lines: librarySourceForms(installed)[compress ? 2 : 0], installed }];
}

function sectionsFor(codebase: Codebase, query: string, compress: boolean | undefined): Section[] {
  const range = /^(.+):(\d+)-(\d+)$/.exec(query);
  if (range) {
    const { file, ...refusal } = fileSection(codebase, range[1], true);
    if (!file) return [refusal];
    if (lacksSource(codebase, file.key))
      return [{ heading: `${file.key}:${range[2]}-${range[3]} ${noSource}`, lines: [], file }];
    const source = sourceOf(codebase, file.key);
    const lines = source.numbered(Number(range[2]), Number(range[3]));
    const remark = lines.length > 0 ? '' : ` is empty; the file has ${plural(source.lineCount, 'line')}.`;
    return [{ heading: `${file.key}:${range[2]}-${range[3]}${remark}`, lines, file }];
  }
  const found = findSymbol(codebase, query, candidatesBudget);
  const [, path, line] = /^(.*?)(?::(\d{1,9})(?::\d+)?)?$/s.exec(query) ?? [];
  const isFile = found.answer
    ? found.answer.data.outcome === 'unknown' && findFiles(codebase, path).length > 0
    : codebase.graph.kindOf(found.symbol) === 'module';
  if (isFile && !line) return [fileSection(codebase, path, compress)];
  if (isFile)
    return sectionsFor(
      codebase,
      `${path}:${Math.max(1, Number(line) - linesBefore)}-${Number(line) + linesAfter}`,
      compress,
    );
  if (found.answer) {
    const { text, data } = found.answer;
    // Reading the likeliest one does no harm, and usually saves a call.
    const likeliest =
      data.outcome === 'ambiguous' ? [symbolSection(codebase, found.candidates[0], compress ?? false)] : [];
    return [{ heading: text, lines: [], candidates: data.candidates }, ...likeliest];
  }
  return codebase.graph.sorted([...found.symbols]).map((symbol) => symbolSection(codebase, symbol, compress ?? false));
}

/** Ever shorter outlines, which say more than the first lines do when a type or a file is too long. */
const outlineForms = [
  { remark: 'signatures only', options: { doc: true } },
  { remark: 'signatures only', options: {} },
  { remark: 'signatures only, without fields', options: { fields: false } },
];

function writeSection(writer: AnswerWriter, codebase: Codebase, section: Section, spare: number): void {
  const { heading, lines, file, symbol, installed } = section;
  if (writer.add([heading, ...lines].join('\n'), spare)) return;
  if (installed) {
    const [, withDoc, bare] = librarySourceForms(installed);
    writer.write(`${heading} (over budget: signatures only)`);
    if (!writer.add(withDoc.join('\n'), spare))
      writer.list(bare, String, (left) => `… ${left} more; raise budget, or ask for a member`, spare);
    return;
  }
  if (!file) {
    writer.list(heading.split('\n'), String, undefined, spare);
    return;
  }
  let [title, shown] = [heading, lines];
  for (const { remark, options } of outlineForms) {
    const outline = symbol === undefined ? [] : compressedSource(codebase, symbol, options);
    if (outline.length <= 2) break;
    [title, shown] = [`${heading} (over budget: ${remark}; ask for a member or path:from-to)`, outline];
    if (writer.add([title, ...shown].join('\n'), spare)) return;
  }
  writer.write(title);
  const rest = (left: number): string => {
    const numbers = /^(\d+)(?:-(\d+))?/.exec(lines[lines.length - 1]);
    const range = `${file.key}:${parseInt(shown[shown.length - left])}-${numbers?.[2] ?? numbers?.[1]}`;
    return `… ${left} more; raise budget, or pass symbols: ["${range}"]`;
  };
  writer.list(shown, String, rest, spare);
}

export const getSymbolSourceTool = implementTool(getSymbolSource, async (engine, input) => {
  const { symbols = [], path, compress_bodies: compress, budget = sourceBudget } = input;
  if (symbols.length === 0 && path === undefined) throw new InputError('get_symbol_source needs symbols or a path.');
  const { graph } = engine;
  // With both, the path says where to look for the symbols.
  const locate = (query: string): string =>
    path !== undefined && matchSymbols(engine, `${path}#${query}`).length > 0 ? `${path}#${query}` : query;
  const located = [...new Set(symbols)].map(locate);
  const sections: Section[] = [];
  for (const query of located) sections.push(...(await sectionsWithLibraries(engine, query, compress)));
  if (path !== undefined && located.every((query) => symbols.includes(query)))
    sections.push(fileSection(engine, path, compress));

  const writer = new AnswerWriter(budget);
  const shownSymbols = sections.flatMap(({ symbol }) => symbol ?? []);
  const isFile = (symbol: SymbolRef): boolean => graph.kindOf(symbol) === 'module';
  const memories =
    shownSymbols.length === 0
      ? []
      : await notesFor(engine, {
          symbols: shownSymbols.filter((symbol) => !isFile(symbol)),
          paths: shownSymbols.filter(isFile).map((symbol) => graph.fileOf(symbol).key),
        });
  for (const note of memories) writer.footer(noteLine(note));
  const sizes = sections.map(({ heading, lines }) =>
    sections.length > 1 ? countTokens([heading, ...lines].join('\n')) + 2 : 0,
  );
  for (const [i, section] of sections.entries()) {
    if (i > 0 && sizes[i] > writer.remaining && !writer.fits(section.heading.split('\n', 1)[0], leastTokensToCut)) {
      writer.add(`… ${sections.length - i} more; ask for them in another call`);
      break;
    }
    // A long symbol must not take the room of those after it: each keeps its size or an even share.
    const share = (): number => Math.floor(writer.remaining / (sections.length - i));
    const spare = sizes.slice(i + 1).reduce((sum, size) => sum + Math.min(size, share()), 0);
    writeSection(writer, engine, section, spare);
  }
  const data = {
    symbols: shownSymbols.map((symbol) => {
      const { startLine, endLine } = graph.info(symbol);
      return { ...symbolRecord(graph, symbol), startLine, endLine };
    }),
    sources: sections.flatMap(({ file, lines }) =>
      file ? [{ repo: file.repo, path: file.path, text: lines.join('\n') }] : [],
    ),
    installed: sections.flatMap(({ installed, lines }) =>
      installed ? [{ ...librarySymbolRecord(installed), text: lines.join('\n') }] : [],
    ),
    candidates: sections.flatMap(({ candidates }) => candidates ?? []),
    memories,
  };
  return { text: writer.toString(), data };
});
