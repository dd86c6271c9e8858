import { confidentSymbols } from '../../context/change-map';
import { dependantsOf, outermost } from '../../context/dependants';
import { rankTask, type RankedSymbol } from '../../context/rank-task';
import { reasonFor } from '../../context/reasons';
import { testsAmong } from '../../context/tests';
import type { Engine } from '../../engine/engine';
import type { SymbolRef } from '../../graph/model';
import { pathFilter } from '../../lookup/paths';
import { matchSymbols } from '../../lookup/symbols';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { smartContext } from '../../protocol/tools/context';
import { knownContracts } from '../contracts/service';
import { AnswerWriter } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, symbolRecord } from '../shared/describe';
import { countTokens } from '../shared/tokens';
import { implementTool, type InputOf } from '../tool';
import { changeMapOf, type MappedFile } from './change-map';
import { givenSymbols } from './given';
import { guidanceFor } from './guidance';
import { contractRowsOf, fitSections, testRow, type Section } from './sections';
import { rankByProvider, taskIndexesOf, taskSourcesOf } from './service';
import { sourceBlocksOf } from './source-blocks';
import { surroundingsOf } from './surroundings';

const defaultBudget = 4000;
const listedFileCount = 20;
const candidateCount = 100;
const namesakesTaken = 3;
/** Source that was not asked for gets no more than this. */
const maxUnaskedTokens = 500;
/** Source that was asked for gets at least this share of the budget, if it needs it. */
const sourceShare = 0.58;

export const smartContextTool = implementTool(smartContext, answer, { needs: taskIndexesOf, followsContracts: true });

async function answer(engine: Engine, input: InputOf<typeof smartContext>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { task, paths = [], budget = defaultBudget } = input;
  const { graph } = engine;
  const writer = new AnswerWriter(budget);
  const named = namesOnly(engine, task);
  const given = givenSymbols(engine, [...named, ...(input.symbols ?? [])], namesakesTaken);
  const isLookUp = named.length > 0 && given.symbols.length > 0;
  const filters = paths.map((path) => pathFilter(engine, path));
  const keys = paths.length > 0 ? [...engine.files.keys()] : [];
  for (const problem of given.problems) writer.footer(problem);
  for (const path of paths.filter((_, i) => !keys.some(filters[i]))) writer.footer(`No file is at or under "${path}".`);

  const isInPaths = paths.length > 0 ? (key: string): boolean => filters.some((isUnder) => isUnder(key)) : undefined;
  const [sources, focus] = [await taskSourcesOf(engine), { task, symbols: given.symbols, isInPaths }];
  let ranking = rankTask(engine, sources, focus);
  const candidates = () => ranking.symbols.slice(0, candidateCount).map(({ symbol }) => symbol);
  const embedded = isLookUp ? {} : await rankByProvider(engine, task, candidates, signal);
  if (embedded.symbols) ranking = rankTask(engine, sources, { ...focus, alsoRanked: embedded.symbols });
  if (embedded.note) writer.footer(embedded.note);

  const asked = given.symbols.map(
    (symbol) => ranking.symbols.find((one) => one.symbol === symbol) ?? { symbol, score: 1, evidence: [] },
  );
  const map = isLookUp ? [] : changeMapOf(engine, ranking);
  const found = map.flatMap(({ best }) => (best ? { ...best, symbol: outermost(graph, best.symbol) } : []));
  const leading = [...new Set([...given.symbols, ...found.slice(0, 4).map(({ symbol }) => symbol)])];
  const guidance = await guidanceFor(engine, task, { symbols: given.symbols, paths }, leading);
  if (!isLookUp)
    writeMap(
      engine,
      writer,
      map,
      ranking.isWeak,
      guidance.sections.some(({ rows }) => rows.length > 0) || asked.length > 0,
    );

  const shown = asked.length > 0 ? asked : confidentSymbols(engine, ranking, map);
  const room =
    asked.length > 0 ? writer.remaining * sourceShare : Math.min(maxUnaskedTokens, writer.remaining * sourceShare);
  let blocks = sourceBlocksOf(engine, shown, ranking.concepts, room);
  const sections = [
    ...guidance.sections,
    ...(asked.length > 0 ? surroundingsOf(engine, blocks, writer) : tiesOf(engine, leading)),
  ];
  const tokensOf = (texts: string[]): number => texts.reduce((sum, text) => sum + countTokens(text) + 2, 0);
  const lists = fitSections(sections, writer.remaining - tokensOf(blocks.map(({ text }) => text)));
  // What the sections leave goes to source that was asked for and cut.
  if (asked.length > 0 && blocks.some(({ excerpt }) => !excerpt.isWhole))
    blocks = sourceBlocksOf(engine, shown, ranking.concepts, writer.remaining - tokensOf(lists));
  for (const block of blocks) {
    const isWritten = (asked.length > 0 || block.excerpt.text !== '') && writer.add(block.text);
    if (!isWritten && isLookUp && block === blocks[0]) writer.write(describeSymbol(graph, block.symbol));
  }
  for (const list of lists) writer.add(list);

  const recordOf = (one: RankedSymbol, why: string) => ({ ...symbolRecord(graph, one.symbol), why });
  const data = {
    files: ranking.files.slice(0, listedFileCount).map(({ file }) => ({ repo: file.repo, path: file.path })),
    symbols: [
      ...asked.map((one) => recordOf(one, 'asked for')),
      ...found.flatMap((one) =>
        given.symbols.includes(one.symbol) ? [] : recordOf(one, reasonFor(engine, one, ranking.concepts)),
      ),
    ],
    rules: guidance.rules,
    memories: guidance.memories,
    match: asked.length > 0 ? 'good' : map.length === 0 ? 'none' : ranking.isWeak ? 'weak' : 'good',
  };
  return { text: writer.toString(), data };
}

/** The names, if the task is nothing but a few names of symbols. */
function namesOnly(engine: Engine, task: string): string[] {
  const names = task.split(/[\s,`]+/).filter(Boolean);
  // Two plain words are a phrase, even if each is also a name.
  const areNames = names.length === 1 || task.includes(',') || names.every((name) => !/^\p{Ll}+$/u.test(name));
  return names.length <= 8 && areNames && names.every((name) => matchSymbols(engine, name).length > 0) ? names : [];
}

function writeMap(engine: Engine, writer: AnswerWriter, map: MappedFile[], isWeak: boolean, leavesRoom: boolean): void {
  if (map.length === 0) {
    writer.write('No indexed code matches the task. Name a symbol or a file, or start from repo_map.');
    return void writer.footer(coverageNote(engine));
  }
  writer.write(
    isWeak
      ? 'Nothing fits the task well. The nearest files follow; search_text with words from the code may do better.'
      : 'Files that probably must change, the likeliest first:',
  );
  const spare = leavesRoom ? Math.floor(writer.remaining * 0.4) : 0;
  // Every file's name comes before any file's lines.
  const namesAfter = (i: number): number =>
    countTokens(
      map
        .slice(i + 1)
        .map(({ rows }) => rows[0])
        .join('\n'),
    );
  const render = ({ rows }: MappedFile, i: number): string => {
    const reserved = Math.min(namesAfter(i), writer.remaining / 3) + spare + 10;
    const count = rows.findLastIndex((_, end) => end === 0 || writer.fits(rows.slice(0, end + 1).join('\n'), reserved));
    return rows.slice(0, count + 1).join('\n');
  };
  writer.list(map, render, undefined, spare);
}

/** The contracts and tests of the likeliest symbols. */
function tiesOf(engine: Engine, leading: SymbolRef[]): Section[] {
  const { graph } = engine;
  const symbols = leading.slice(0, 2);
  const { found } = dependantsOf(
    engine,
    symbols.filter((one) => graph.kindOf(one) !== 'module'),
    { maxDistance: 2, maxCount: 100 },
  );
  const tests = testsAmong(graph, found, [...new Set(symbols.map((symbol) => graph.fileOf(symbol)))]);
  const contracts = contractRowsOf(graph, knownContracts(engine), symbols).filter((row) => !row.includes(' env::'));
  return [
    { title: '## Contracts', rows: contracts.slice(0, 3), total: contracts.length, more: 'contracts', share: 1.5 },
    { title: '## Tests', rows: tests.slice(0, 2).map(testRow), share: 1.2 },
  ];
}
