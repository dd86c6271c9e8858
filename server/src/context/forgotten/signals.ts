import { cached } from '../../protocol/cached';

/** What ties an unedited file to a change, by group. docs/changes.md describes each group. */
// prettier-ignore
export const signalGroups = {
  'what is left unfinished': ['unfinished', 'doubtful'],
  'names that nothing defines': ['lacksMember', 'lacksArgument', 'lacksWord'],
  'what the change uses': ['newlyUsed', 'usedOnLine', 'usedBySymbol', 'usedByFile'],
  'what uses the change': ['usesSignature', 'usesSymbol', 'usesHolder', 'mayUseNew', 'usesFile'],
  'interfaces and contracts': ['counterpart', 'acrossContract'],
  'shared words': ['newWords', 'goneWords', 'editedWords', 'nearWords', 'changedNames', 'fileWords'],
  siblings: ['removedLines', 'addedLines', 'nearLines', 'fileLines', 'sameEdit', 'otherMembers', 'neighbours'],
  'history of files': ['changedTogether', 'followsOnly', 'sharedCommits', 'recentCommits'],
  'history of symbols': ['symbolCommits', 'wordCommits'],
  activity: ['changedOften', 'changedThisSeason', 'changedLately'],
  'names and folders': ['sameName', 'pathWords', 'namedByEdit', 'sameFolder', 'nearFolder', 'sameLanguage'],
  'size and kind': ['size', 'isTemplate'],
} as const;

export const signalNames = Object.values(signalGroups).flat();
export type Signal = (typeof signalNames)[number];

export interface Candidate {
  key: string;
  signals: Partial<Record<Signal, number>>;
  /** For some signals, the strongest cause in words. */
  reasons: Partial<Record<Signal, { strength: number; text: () => string }>>;
}

/** Gathers the signals of the files that may have been forgotten. */
export class Tally {
  readonly candidates = new Map<string, Candidate>();

  constructor(
    /** Whether a file may be a candidate: it is code, and not part of the change. */
    readonly accepts: (key: string) => boolean,
    readonly isCode: (key: string) => boolean,
  ) {}

  add(key: string, signal: Signal, strength: number, why?: () => string): void {
    if (strength <= 0 || !this.accepts(key)) return;
    const { signals, reasons } = cached(this.candidates, key, (): Candidate => ({ key, signals: {}, reasons: {} }));
    signals[signal] = (signals[signal] ?? 0) + strength;
    if (why && strength > (reasons[signal]?.strength ?? 0)) reasons[signal] = { strength, text: why };
  }

  /** One tie to several files. The more share it, the less it says of each. */
  spread(keys: Iterable<string>, signal: Signal, strength: number, why: () => string): void {
    const tied = [...new Set(keys)].filter(this.accepts);
    for (const key of tied) this.add(key, signal, strength / tied.length ** 0.75, why);
  }
}
