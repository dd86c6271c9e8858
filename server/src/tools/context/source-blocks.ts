import { relevanceTo } from '../../context/line-scores';
import type { RankedSymbol } from '../../context/rank-task';
import type { Graph } from '../../graph/graph';
import type { SymbolRef } from '../../graph/model';
import { lacksSource } from '../../lookup/source';
import type { Codebase } from '../../resolve/codebase';
import type { Concept } from '../../search/query';
import { describeSymbol } from '../shared/describe';
import { countTokens } from '../shared/tokens';
import { excerptOf, type Excerpt } from './excerpt';

const minExcerptTokens = 40;
/** Two bodies that share this much of their lines are printed once. */
const twinShare = 0.8;

export interface SourceBlock {
  symbol: SymbolRef;
  excerpt: Excerpt;
  text: string;
}

function headingOf(graph: Graph, symbol: SymbolRef, note: string): string {
  return `## ${describeSymbol(graph, symbol)}${note && ` (${note})`}`;
}

const codeLinesOf = ({ text }: Excerpt): string[] => text.split('\n').map((row) => row.replace(/^\d+\s*/, ''));

/** The symbols' source within `tokens` in all. What a short one leaves of its share goes to those after it. */
export function sourceBlocksOf(
  codebase: Codebase,
  chosen: RankedSymbol[],
  concepts: Concept[],
  tokens: number,
): SourceBlock[] {
  const { graph } = codebase;
  const relevance = relevanceTo(concepts);
  const shareOf = (one: RankedSymbol): number => 1 / (1.5 + chosen.indexOf(one));
  const sizeOf = ({ symbol }: RankedSymbol): number => graph.info(symbol).end - graph.info(symbol).docStart;
  const cut = 'get_symbol_source has all of it';
  let shares = chosen.reduce((sum, one) => sum + shareOf(one), 0);
  const excerpts = new Map<RankedSymbol, Excerpt>();
  for (const one of chosen.toSorted((a, b) => sizeOf(a) / shareOf(a) - sizeOf(b) / shareOf(b))) {
    const headingTokens = countTokens(headingOf(graph, one.symbol, cut)) + 3;
    const room = (tokens * shareOf(one)) / shares - headingTokens;
    const marked = one.evidence.flatMap(({ line }) => line ?? []);
    const excerpt =
      room < minExcerptTokens || lacksSource(codebase, graph.fileOf(one.symbol).key)
        ? { text: '', lines: new Set<number>(), isWhole: false }
        : excerptOf(codebase, one.symbol, room, { relevance, marked });
    excerpts.set(one, excerpt);
    tokens -= headingTokens + countTokens(excerpt.text);
    shares -= shareOf(one);
  }
  const blocks: SourceBlock[] = [];
  for (const one of chosen) {
    const [{ symbol }, excerpt] = [one, excerpts.get(one) as Excerpt];
    const twin = blocks.find((earlier) => areTwins(earlier.excerpt, excerpt));
    const known = new Set(twin ? codeLinesOf(twin.excerpt) : []);
    const lines = codeLinesOf(excerpt);
    const rows = excerpt.text.split('\n').filter((row, i) => row !== '' && !known.has(lines[i]));
    const note = lacksSource(codebase, graph.fileOf(symbol).key)
      ? 'packed without source'
      : twin
        ? `as ${describeSymbol(graph, twin.symbol)}${rows.length > 0 ? ', but for' : ''}`
        : excerpt.isWhole
          ? ''
          : cut;
    blocks.push({ symbol, excerpt, text: [headingOf(graph, symbol, note), ...rows].join('\n') });
  }
  return blocks;
}

function areTwins(first: Excerpt, second: Excerpt): boolean {
  const [known, lines] = [new Set(codeLinesOf(first)), codeLinesOf(second)];
  const shared = lines.filter((line) => known.has(line)).length;
  return (
    first.isWhole &&
    second.isWhole &&
    lines.length > 4 &&
    shared >= twinShare * Math.max(lines.length, first.lines.size)
  );
}
