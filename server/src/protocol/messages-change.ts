/** What the My Change view shows, and what passes between its page and the extension. */
import type { IndexState, Spot } from './messages-explorer';

/** The first `rows` of `total`. */
export interface Listed<Row> {
  rows: Row[];
  total: number;
}

export interface ChangePlace {
  spot: Spot;
  /** What is there, in words or as the line's text. */
  label?: string;
  code?: string;
  icon?: string;
  /** The place is in the file as it was at the base. */
  isOld?: boolean;
}

/** One cause, with the places that it concerns. */
export interface ChangeItem {
  title: string;
  detail?: string;
  /** Only what is proved is an `error`. */
  severity?: 'error' | 'warning';
  icon?: string;
  /** Where the title leads, if not to the first place. */
  spot?: Spot;
  places: Listed<ChangePlace>;
}

export interface ChangedFileItem extends ChangeItem {
  spot: Spot;
  isDeleted: boolean;
}

/** A service, a pack, or a top folder of a lone repository. */
export interface ReachedArea {
  name: string;
  kind: 'service' | 'folder' | 'pack';
  /** The numbers of its symbols that changed, and that depend on the change. */
  changed: number;
  dependants: Listed<ChangePlace>;
  /** The places in it that are proved to be broken. */
  broken: number;
}

/** From an area to one that depends on it. */
export interface ReachLink {
  from: string;
  to: string;
  /** The labels of the contracts between them; empty if only code joins them. */
  contracts: string[];
  /** The dependants and broken places that it stands for. */
  count: number;
  isBroken: boolean;
}

export interface Reach {
  /** The changed ones first, then the nearest. */
  areas: ReachedArea[];
  links: ReachLink[];
  steps: number;
}

/** What is known of a change before its contracts are. */
export interface ChangeOutline {
  files: Listed<ChangedFileItem>;
  symbols: number;
  unfinished: Listed<ChangeItem>;
  /** What the answer may have missed. */
  limits: string[];
}

export interface ChangeDetails extends ChangeOutline {
  contracts: Listed<ChangeItem>;
  rules: Listed<ChangeItem>;
  toCheck: Listed<ChangeItem>;
  /** Unedited files that the change may need too, on weak evidence. */
  related: Listed<ChangeItem>;
  memories: Listed<ChangeItem>;
  untested: Listed<ChangeItem>;
  tests: Listed<ChangeItem>;
  commands: string[];
  reach: Reach;
}

/** `commits` names what is compared, and differs after a commit or a checkout. */
export interface Comparability {
  commits: string;
  /** Why no repository can be compared with the base. */
  obstacle?: { type: 'no-git' | 'no-commit' | 'bad-base'; message: string };
}

export interface BaseChoice {
  revision: string;
  kind: 'branch' | 'commit';
  subject: string;
  /** Such as `3 days ago`. */
  age: string;
}

export interface ChangeState {
  base: string;
  index: IndexState;
  /** The only open repository, whose places need not name it. */
  loneRepository?: string;
  /** The parts that are shown as they were before the latest edit, or are not known yet. */
  pending?: 'all' | 'details';
  obstacle?: Comparability['obstacle'];
  failure?: string;
  outline?: ChangeOutline;
  details?: ChangeDetails;
}

/** Page to extension. */
export type ChangeAction =
  | { type: 'ready' }
  | { type: 'chooseBase' }
  | { type: 'refresh' }
  /** Shows the file beside its text at the base. */
  | { type: 'compare'; spot: Spot; isOld: boolean }
  | { type: 'copy'; text: string };

export const uncommitted = 'HEAD';
