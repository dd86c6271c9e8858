export interface ParseJob {
  /** Absolute. */
  file: string;
  maxBytes: number;
  /** Parsed in place of what is on the disk. */
  unsaved?: string;
}

/** `hash` identifies the text, and is empty if there was none. `fatal` means that the process is unfit for more. */
export type ParseResult = { hash: string; packed: Uint8Array } | { hash: string; skipped: string; fatal?: boolean };

/** A worker first says that it is ready, then sends one result for each job, in order. */
export type WorkerMessage = 'ready' | ParseResult;

/** Makes a worker read its jobs from standard input, write the results to standard output and exit. */
export const onceFlag = '--once';

export interface Parser {
  /** Many jobs are likely to come soon. */
  prepare?(): void;
  /** Results come in no particular order. */
  parseAll(jobs: ParseJob[], onResult: (index: number, result: ParseResult) => void): Promise<void>;
  /** Blocks the caller: for facts that turn out to be missing in the middle of synchronous work. */
  parseNow(jobs: ParseJob[]): ParseResult[];
  close(): Promise<void>;
}
