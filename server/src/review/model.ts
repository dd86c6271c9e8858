import type { Place } from '../protocol/tool-definition';

export type FilePlace = Omit<Place, 'line'>;

export const checks = {
  unfinished: 'Code that the change has left behind',
  contract: 'An API contract that the change has broken',
  rule: 'A rule of the team that the change has broken',
  memory: 'A team memory that the change has made stale',
  api: 'A part of the public API that was removed or changed',
} as const;
export type Check = keyof typeof checks;

/** Something to act on at one line. Only what is proved is an `error`. */
export interface ReviewFinding extends Place {
  check: Check;
  level: 'error' | 'warning' | 'note';
  message: string;
  /** The line's text. */
  source: string;
  related: (Place & { message: string })[];
  /** Stays the same while lines move, and whatever the base and the checkout's folder are called. */
  fingerprint: string;
}

/** The place is today's. For what was removed, it is where the file now has the gap. */
export interface ApiChange extends Place {
  change: 'removed' | 'changed' | 'added';
  kind: 'symbol' | 'contract' | 'field';
  name: string;
  /** With `changed`: a signature, or a field's type. */
  before?: string;
  after?: string;
  /** For a field: the payloads that have it, such as `the response of GET /books`. */
  payloads?: string[];
}

export interface Risk extends FilePlace {
  /** Of the file's changed symbols, tests left out, and the files that they are in. */
  dependants: number;
  dependantFiles: number;
  /** In the year before the base. */
  commits: number;
  fixes: number;
}

export interface Person {
  name: string;
  /** How many of the changed files they have worked on, or own. */
  files: number;
}

/** All that `clew review` says, in no format. Each list has the most important first. */
export interface Review {
  base: string;
  /** `folder` is a repository's place in the checkout under review, and is absent if it lies outside. */
  repositories: { name: string; folder?: string }[];
  /** The packs that the findings name. They are among `repositories`. */
  packs?: { repo: string; commit: string; committedAt?: string; ageDays?: number; description: string }[];
  /** Why consumers in packs may be missing. They are among `problems`. */
  packGaps?: string[];
  changedFiles: number;
  findings: ReviewFinding[];
  alsoCheck: (FilePlace & { why: string })[];
  api: ApiChange[];
  tests: FilePlace[];
  testCommands: string[];
  /** Commands that are short enough to show, for `count` of the best `tests`. */
  bestTests: { count: number; commands: string[] };
  /** Changed code that no test reaches. */
  untested: (Place & { name: string })[];
  risks: Risk[];
  experts: (Person & { commits: number })[];
  owners: Person[];
  /** What could not be compared or seen. */
  problems: string[];
}

export const hasErrors = ({ findings }: Review): boolean => findings.some(({ level }) => level === 'error');

export function placeOfKey(key: string): FilePlace {
  const cut = key.indexOf('/');
  return { repo: key.slice(0, cut), path: key.slice(cut + 1) };
}
