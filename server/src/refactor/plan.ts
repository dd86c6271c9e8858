import { InputError } from '../protocol/input-error';

/** UTF-16 offsets into the text before the change. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface FileChange {
  /** `repo/path` */
  key: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
  /** In order, without overlaps. */
  edits: Edit[];
  /** The key that the file has afterwards, if it changes. */
  renamedTo?: string;
}

/** A place that a rename leaves as it is. */
export interface Leftover {
  key: string;
  line: number;
  text: string;
  /** It may well mean the symbol, and would then fail. */
  mayBreak: boolean;
}

/** A whole refactoring, worked out but not yet written. */
export interface Plan {
  title: string;
  files: FileChange[];
  /** For anchored memories: the ids of symbols before and after, and the fingerprints that they and their members had. */
  moves: { from: string; to: string; prints?: string[] }[];
  /** What the user should know, such as a use that stays as it is. */
  notes: string[];
  /** Those that may break come first. */
  left?: Leftover[];
  /** The uses that stay as they are since their packs are read-only. */
  inPacks?: { key: string; line: number }[];
}

/** The result could be wrong. The message names the place and the reason. */
export class Refusal extends InputError {
  constructor(
    readonly key: string,
    readonly line: number,
    readonly reason: string,
  ) {
    super(`${key}:${line}: ${reason}.`);
  }
}

/** The reason of the one refusal to inline that can be overruled. */
export const needsLiteral = 'only a function literal that is called at once could replace this call';

export function applyEdits(text: string, edits: readonly Edit[], offset = 0): string {
  let [result, done] = ['', 0];
  for (const edit of [...edits].sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, Math.max(done, edit.start - offset)) + edit.text;
    done = Math.max(done, edit.end - offset);
  }
  return result + text.slice(done);
}
