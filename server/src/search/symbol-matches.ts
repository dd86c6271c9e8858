import type { SymbolRef } from '../graph/model';
import { Column } from '../graph/symbol-table';
import { idf, lengthFactor, saturated, Scores } from './bm25';
import type { Concept } from './query';
import type { Postings, SymbolIndex } from './symbol-index';
import { bodyCount, bodyLength, Field, nameLength, summaryCount, summaryLength } from './terms';
import type { SearchWeights } from './weights';

const typicalNameLength = 2.5;
const typicalSummaryLength = 10;
/** Declaring a name counts for a file as this many mentions of it. */
const declarationCount = 3;

export interface Matches {
  /** By `SymbolRef`. */
  symbols: Scores;
  /** By file slot. */
  files: Scores;
  /** By file slot, for the words of its path alone. */
  paths: Scores;
  /** By concept: how rare its own term is among symbols; 0 if none has it. */
  idfs: number[];
  /** The same among files. */
  fileIdfs: number[];
  /** By file slot, for the identifiers of several words that the query has, whatever the file's length. */
  names: Scores;
  /** By file slot: the full worth of the concepts whose own terms it has. */
  covered: Float32Array;
}

/** BM25F over symbols, and BM25 over whole files from the same postings. */
export function match(index: SymbolIndex, concepts: Concept[], weights: SearchWeights): Matches {
  const symbols = new Scores(index.graph.symbols.limit, weights.furtherWords);
  const files = new Scores(index.graph.slots.length);
  const paths = new Scores(index.graph.slots.length);
  const names = new Scores(index.graph.slots.length);
  const covered = new Float32Array(index.graph.slots.length);
  const [idfs, fileIdfs] = [concepts.map(() => 0), concepts.map(() => 0)];
  concepts.forEach((concept, position) => {
    // A rare stand-in must not outweigh the word that was asked for.
    let [maxSymbolIdf, maxFileIdf] = [Infinity, Infinity];
    for (const [term, fit] of [[concept.term, 1], ...concept.standIns]) {
      const postings = index.postings(term);
      if (postings.length === 0) continue;
      const inFiles = countByFile(index, postings);
      const symbolIdf = Math.min(maxSymbolIdf, idf(postings.length, index.symbolCount));
      const fileIdf = Math.min(maxFileIdf, idf(inFiles.length / 2, index.fileCount));
      if (term === concept.term) [maxSymbolIdf, maxFileIdf, idfs[position]] = [symbolIdf, fileIdf, symbolIdf];
      if (term === concept.term) fileIdfs[position] = fileIdf;
      for (let i = 0; term === concept.term && i < inFiles.length; i += 2) {
        covered[inFiles[i]] += concept.weight * fileIdf;
        if (concept.isIdentifier) names.offer(inFiles[i], position, Math.sqrt(concept.weight) * fileIdf);
      }
      for (let i = 0; i < postings.length; i++) {
        const count = weightedCount(index, postings.symbols[i], postings.counts[i], weights);
        const score = (concept.weight * fit * symbolIdf * count) / (count + weights.saturation);
        symbols.offer(postings.symbols[i], position, score);
      }
      const inPaths = countByPath(index, postings);
      const pathScore = concept.weight * fit * Math.min(fileIdf + 2, idf(inPaths.length / 2, index.fileCount));
      for (let i = 0; i < inPaths.length; i += 2) paths.offer(inPaths[i], position, pathScore * inPaths[i + 1]);
      const typicalLength = index.totalLength / index.fileCount || 1;
      for (let i = 0; i < inFiles.length; i += 2) {
        const share = saturated(inFiles[i + 1], index.fileLengths[inFiles[i]], typicalLength);
        files.offer(inFiles[i], position, concept.weight * fit * fileIdf * share);
      }
    }
  });
  return { symbols, files, paths, names, covered, idfs, fileIdfs };
}

function weightedCount(index: SymbolIndex, symbol: SymbolRef, counts: number, weights: SearchWeights): number {
  const lengths = index.lengths[symbol];
  const typicalBodyLength = index.totalLength / index.symbolCount || 1;
  let count = bodyCount(counts) / lengthFactor(bodyLength(lengths), typicalBodyLength, weights.length);
  if (counts & Field.Name) count += weights.name / lengthFactor(nameLength(lengths), typicalNameLength, 0.5);
  if (counts & Field.Owner) count += weights.owner;
  const inSummary = summaryCount(counts);
  if (inSummary === 0) return count;
  return count + (weights.summary * inSummary) / lengthFactor(summaryLength(lengths), typicalSummaryLength, 0.5);
}

/** Pairs of a file's slot and how often it has the term. */
function countByFile({ graph }: SymbolIndex, { length, symbols, counts }: Postings): number[] {
  const pairs: number[] = [];
  for (let i = 0; i < length; i++) {
    const slot = graph.symbols.get(symbols[i], Column.File);
    const inPath = counts[i] & Field.Owner && graph.parentOf(symbols[i]) < 0;
    const declared = counts[i] & Field.Name || inPath ? declarationCount : 0;
    const count = bodyCount(counts[i]) + summaryCount(counts[i]) + declared;
    if (pairs.length > 0 && pairs[pairs.length - 2] === slot) pairs[pairs.length - 1] += count;
    else pairs.push(slot, count);
  }
  return pairs;
}

/** Pairs of a file's slot and what the term counts for in its path: most in a short name, least in a folder's. */
function countByPath({ graph, lengths }: SymbolIndex, { length, symbols, counts }: Postings): number[] {
  const pairs: number[] = [];
  for (let i = 0; i < length; i++) {
    if (!(counts[i] & Field.Owner) || graph.parentOf(symbols[i]) >= 0) continue;
    const inName = counts[i] & Field.Name ? 1 / Math.sqrt(nameLength(lengths[symbols[i]]) || 1) : 0;
    pairs.push(graph.symbols.get(symbols[i], Column.File), 0.5 + 0.5 * inName);
  }
  return pairs;
}
