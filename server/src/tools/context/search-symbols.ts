import type { Engine } from '../../engine/engine';
import type { DeclKind } from '../../facts/facts';
import type { SourceFile, SymbolRef } from '../../graph/model';
import { pathFilter } from '../../lookup/paths';
import { signatureOf, summaryOf } from '../../lookup/source';
import { InputError } from '../../protocol/input-error';
import type { ToolAnswer } from '../../protocol/tool-definition';
import { searchSymbols } from '../../protocol/tools/context';
import type { Codebase } from '../../resolve/codebase';
import { NameFit } from '../../search/name-matches';
import { scanNames } from '../../search/name-scan';
import type { Hit } from '../../search/ranking';
import { AnswerWriter } from '../shared/answer-writer';
import { coverageNote } from '../shared/coverage';
import { describeSymbol, symbolRecord } from '../shared/describe';
import { describeProgress } from '../shared/progress';
import { implementTool, type InputOf } from '../tool';
import { rankByProvider, searchOf } from './service';

const defaultLimit = 10;
const candidateCount = 100;

/** People say "function" and "class" whatever their language calls them. */
const kindsMeant = new Map<DeclKind, DeclKind[]>([
  ['function', ['function', 'method']],
  ['class', ['class', 'struct']],
  ['interface', ['interface', 'trait']],
  ['type', ['type', 'class', 'struct', 'interface', 'trait', 'enum']],
  ['variable', ['variable', 'constant']],
]);

export const searchSymbolsTool = implementTool(searchSymbols, answer, {
  needs: (engine) => [searchOf(engine).index],
  meanwhile: answerFromNames,
});

async function answer(engine: Engine, input: InputOf<typeof searchSymbols>, signal?: AbortSignal): Promise<ToolAnswer> {
  const { query, kind, repo, path, limit = defaultLimit } = input;
  const inFile = fileFilter(engine, repo, path);
  const search = searchOf(engine);
  const kinds = kind && (kindsMeant.get(kind) ?? [kind]);
  const options = { limit: limit + 1, kinds, inFile };
  let found = search.find(query, options);
  const candidates = () => search.find(query, { ...options, limit: candidateCount }).map(({ symbol }) => symbol);
  // A name that was found needs no help, and need not leave the machine.
  const embedded = found[0]?.nameFit ? {} : await rankByProvider(engine, query, candidates, signal);
  if (embedded.symbols) found = search.find(query, { ...options, alsoRanked: embedded.symbols });
  const hits = found.slice(0, limit);

  const writer = new AnswerWriter(input.budget);
  if (embedded.note) writer.footer(embedded.note);
  const filters = [kind && `of kind ${kind}`, repo && `in ${repo}`, path && `under ${path}`].filter(Boolean).join(' ');
  const subject = filters ? `symbol ${filters}` : 'symbol';
  if (hits.length === 0) {
    writer.write(`No ${subject} matches by name, comment or body.`);
    const [elsewhere] = filters ? search.find(query, { limit: 1 }) : [];
    if (elsewhere) writer.add(`Without the filter, the best is ${describeSymbol(engine.graph, elsewhere.symbol)}.`);
    writer.add(coverageNote(engine));
  } else if (hits[0].nameFit <= NameFit.Slip && !/\s/.test(query)) {
    writer.write(`No ${subject} has exactly that name. Nearest:`);
  }
  if (found.at(limit)?.nameFit) writer.footer('More symbols have this name; raise limit, or give kind or path.');
  writer.list(hits, (hit) => renderHit(engine, hit));
  return { text: writer.toString(), data: { results: hits.map(({ symbol }) => symbolRecord(engine.graph, symbol)) } };
}

function answerFromNames(engine: Engine, input: InputOf<typeof searchSymbols>): ToolAnswer {
  const { query, kind, repo, path, limit = defaultLimit } = input;
  const { graph } = engine;
  const [inFile, kinds] = [fileFilter(engine, repo, path), kind && (kindsMeant.get(kind) ?? [kind])];
  const isWanted = (symbol: SymbolRef): boolean =>
    (kinds?.includes(graph.kindOf(symbol)) ?? true) && (inFile?.(graph.fileOf(symbol)) ?? true);
  const hits = scanNames(graph, query, isWanted, limit);
  const writer = new AnswerWriter(input.budget);
  writer.write(
    `Only names were searched, since the index is still being built (${describeProgress(engine.status())}). Call again later for comments and bodies.`,
  );
  writer.list(hits, (hit) => renderHit(engine, hit));
  return {
    text: writer.toString(),
    data: { namesOnly: true, results: hits.map(({ symbol }) => symbolRecord(graph, symbol)) },
  };
}

function fileFilter(codebase: Codebase, repo?: string, path?: string): ((file: SourceFile) => boolean) | undefined {
  if (repo === undefined && path === undefined) return undefined;
  const names = codebase.repositories.map(({ name }) => name);
  if (repo !== undefined && !names.includes(repo)) {
    throw new InputError(`No repository is called "${repo}". There are: ${names.join(', ')}.`);
  }
  const isUnder = pathFilter(codebase, path);
  const files = new Set(
    codebase.graph.files().filter((file) => (repo ?? file.repo) === file.repo && isUnder(file.key)),
  );
  return (file) => files.has(file);
}

function renderHit(codebase: Codebase, { symbol }: Hit): string {
  const summary = summaryOf(codebase, symbol);
  return `${describeSymbol(codebase.graph, symbol)}\n  ${signatureOf(codebase, symbol)}${summary && ` // ${summary}`}`;
}
