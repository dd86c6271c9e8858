import { signalGroups, signalNames, type Candidate, type Signal } from './signals';
import fitted from './weights.json';

/** For each signal, the weight of each of its `scales`. `node test/bench/relevance.mjs fit-omissions` writes them. */
export type Weights = Partial<Record<Signal, number[]>>;

/** A signal counts by itself, and by how it compares with the strongest of its kind among the candidates. */
export const scalesOf = (value: number, strongest: number): number[] => [
  Math.log1p(value),
  Math.sqrt(value / strongest),
];

export function strongestOf(candidates: Pick<Candidate, 'signals'>[]): Record<Signal, number> {
  const strongest = (name: Signal): number => Math.max(0, ...candidates.map(({ signals }) => signals[name] ?? 0));
  return Object.fromEntries(signalNames.map((name) => [name, strongest(name)])) as Record<Signal, number>;
}

export interface Ranked {
  key: string;
  /** How likely it is the one, if a file was left out at all. */
  share: number;
  why: string;
}

/** A likeness ranks well, but tells a reader less than a tie does, so it must count this many times more to be the reason. */
const likenessHandicap = 4;
/** A tie that other signals imply has no weight, and is still a good reason. */
const leastOfTie = 0.3;
const likenesses = new Set<Signal>([
  ...(['newWords', 'editedWords', 'nearWords', 'fileWords', 'nearLines', 'fileLines', 'lacksWord'] as const),
  ...(['usesFile', 'usedByFile'] as const),
  ...signalGroups['history of symbols'],
  ...signalGroups['names and folders'],
]);
const ties = new Set<Signal>(['newlyUsed', 'usesSignature', 'usesSymbol', 'counterpart', 'acrossContract', 'doubtful']);

const tellingOf = ({ name, part }: { name: Signal; part: number }): number =>
  likenesses.has(name) ? part / likenessHandicap : ties.has(name) ? part + leastOfTie : part;

/** The likeliest few, each with the cause that says most. */
export function rank(candidates: Candidate[], limit: number, weights: Weights = fitted): Ranked[] {
  const strongest = strongestOf(candidates);
  const scored = candidates.map((candidate) => {
    const parts = signalNames.flatMap((name) => {
      const value = candidate.signals[name];
      const scales = value ? scalesOf(value, strongest[name]) : [];
      return value ? [{ name, part: scales.reduce((sum, one, i) => sum + one * (weights[name]?.[i] ?? 0), 0) }] : [];
    });
    return { ...candidate, parts, odds: Math.exp(parts.reduce((sum, { part }) => sum + part, 0)) };
  });
  const total = scored.reduce((sum, { odds }) => sum + odds, 0);
  return scored
    .sort((a, b) => b.odds - a.odds || (a.key < b.key ? -1 : 1))
    .slice(0, limit)
    .map(({ key, odds, parts, reasons }) => {
      const causes = parts.sort((a, b) => tellingOf(b) - tellingOf(a)).flatMap(({ name }) => reasons[name] ?? []);
      return { key, share: odds / total, why: causes.at(0)?.text() ?? 'shares words or a past commit with the change' };
    });
}
