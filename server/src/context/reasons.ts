import { sourceOf } from '../lookup/source';
import type { Codebase } from '../resolve/codebase';
import type { Concept } from '../search/query';
import { wordTerm } from '../search/terms';
import { splitWords } from '../search/words';
import type { RankedSymbol } from './rank-task';

const minStrength = 0.08;
const maxNamedWords = 4;
const maxScannedLength = 6000;
const passageReach = 5;

/** A few words on why a symbol was picked: its strongest signs, or else the task's words that it has. */
export function reasonFor(codebase: Codebase, { symbol, evidence }: RankedSymbol, concepts: Concept[]): string {
  const signs = [
    ...new Set(evidence.filter(({ strength, why }) => why && strength >= minStrength).map(({ why }) => why)),
  ];
  if (signs.includes('asked for')) return 'asked for';
  if (signs.length > 0) return signs.slice(0, 2).join(', ');
  const { file, docStart, end, startLine, endLine } = codebase.graph.info(symbol);
  const source = sourceOf(codebase, file.key);
  const passages = evidence.flatMap(({ line }) =>
    line ? source.numbered(Math.max(startLine, line - passageReach), Math.min(endLine, line + passageReach)) : [],
  );
  const text = [source.text.slice(docStart, Math.min(end, docStart + maxScannedLength)), ...passages].join('\n');
  const words = new Map(splitWords(`${text} ${file.path}`).map((word) => [wordTerm(word), word]));
  const same = concepts.filter(({ term }) => words.has(term)).map(({ word }) => word);
  const related = concepts.flatMap(({ standIns }) => [...standIns.keys()].flatMap((term) => words.get(term) ?? []));
  const matched = same.length > 0 ? same : related;
  return matched.length > 0 ? `matches ${[...new Set(matched)].slice(0, maxNamedWords).join(', ')}` : 'related';
}
