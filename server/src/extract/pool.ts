import { spawnSync } from 'node:child_process';
import os from 'node:os';
import v8 from 'node:v8';
import { assetPath } from '../workspace/assets';
import { onceFlag, type ParseJob, type Parser, type ParseResult } from './pool-jobs';
import { ParserProcess, secondTryFactor, workerEnvironment, type Ending, type Task } from './pool-process';

/** Starting a worker and loading a grammar take about as long as parsing this many files. */
const jobsPerWorker = 50;
const batchSize = 8;
const maxJobsOfKeptWorker = 1000;
/** Workers that start while the files are still being listed, and how long they wait for a job. */
const preparedWorkers = 2;
const preparedMs = 30_000;
/** At most one worker runs for each such amount of the machine's memory. */
const bytesPerWorker = 2 ** 30;
/** A file is skipped once this many workers have died on it. */
const maxFailures = 2;
const maxFailedStarts = 3;
/** V8's optimising WebAssembly compiler has aborted whole processes on large grammars. */
const safeFlags = ['--liftoff-only'];

export interface PoolOptions {
  /** One worker is kept with its grammars, until it has been idle this long. */
  keepWarmMs?: number;
  /** Edits are likely to follow, so that worker is kept even after much work. */
  keepsGrammars?: boolean;
  size?: number;
  /** A worker that sends no result for this long is killed. The extractor's own time limit is well below it. */
  hangMs?: number;
  workerPath?: string;
}

/** Parses in child processes, which unlike threads can abort without taking the engine along. */
export class ParserPool implements Parser {
  private readonly options: Required<PoolOptions>;
  private readonly workers = new Set<ParserProcess>();
  private readonly exits = new Set<Promise<void>>();
  /** A stack: the next task is at the end. */
  private waiting: Task[] = [];
  private readonly rejections = new Set<(error: Error) => void>();
  private flags: string[] = [];
  private failedStarts = 0;
  /** Jobs since the last rest. */
  private parsed = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(options: PoolOptions = {}) {
    const memory = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
    this.options = {
      keepWarmMs: 5000,
      keepsGrammars: false,
      size: Math.max(1, Math.min(os.availableParallelism(), Math.round(memory / bytesPerWorker))),
      hangMs: 30_000,
      workerPath: assetPath('parser-worker.js'),
      ...options,
    };
  }

  prepare(): void {
    if (this.isClosed || this.workers.size > 0) return;
    while (this.workers.size < Math.min(this.options.size, preparedWorkers)) this.start();
    this.idleTimer = setTimeout(() => this.retireAll(), preparedMs).unref();
  }

  parseAll(jobs: ParseJob[], onResult: (index: number, result: ParseResult) => void): Promise<void> {
    if (this.isClosed) return Promise.reject(new Error('The parser is closed.'));
    if (jobs.length === 0) return Promise.resolve();
    this.parsed += jobs.length;
    clearTimeout(this.idleTimer);
    return new Promise((resolve, reject) => {
      this.rejections.add(reject);
      let left = jobs.length;
      const finish = (index: number, result: ParseResult): void => {
        onResult(index, result);
        if (--left > 0) return;
        this.rejections.delete(reject);
        resolve();
      };
      const tasks = jobs.map((job, i): Task => ({ job, failures: 0, finish: (result) => finish(i, result) }));
      this.waiting = this.waiting.concat(tasks.reverse());
      this.dispatch();
    });
  }

  parseNow(jobs: ParseJob[]): ParseResult[] {
    const { status, stdout, error } = spawnSync(process.execPath, [...safeFlags, this.options.workerPath, onceFlag], {
      env: workerEnvironment(),
      input: v8.serialize(jobs),
      maxBuffer: Infinity,
      timeout: 2 * this.options.hangMs,
      killSignal: 'SIGKILL',
      windowsHide: true,
    });
    if (status === 0) return v8.deserialize(stdout) as ParseResult[];
    return jobs.map(() => ({ hash: '', skipped: `the parser failed: ${error?.message ?? `exit status ${status}`}` }));
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.abandon(new Error('The parser is closed.'));
    await Promise.all(this.exits);
  }

  private dispatch(): void {
    const wanted = Math.min(this.options.size, Math.ceil(this.waiting.length / jobsPerWorker));
    while (this.workers.size < wanted) this.start();
    for (const worker of this.workers) {
      if (this.waiting.length === 0 || worker.tasks.length > batchSize) continue;
      // Batches shrink towards the end, so that all workers finish together.
      const size = Math.min(batchSize, Math.ceil(this.waiting.length / this.workers.size / 2));
      worker.send(this.waiting.splice(-size).reverse());
    }
    if (this.waiting.length === 0 && [...this.workers].every((worker) => worker.tasks.length === 0)) this.rest();
  }

  private start(): void {
    const worker: ParserProcess = new ParserProcess({
      ...this.options,
      flags: this.flags,
      onResult: (task, result) => {
        this.failedStarts = 0;
        if (this.finish(task, result)) this.dispatch();
      },
      onEnd: (ending) => {
        this.workers.delete(worker);
        if (ending.cause !== 'retired') this.recover(ending);
      },
    });
    this.workers.add(worker);
    this.exits.add(worker.exited);
    void worker.exited.then(() => this.exits.delete(worker.exited));
  }

  private recover({ cause, detail, wasReady, unfinished }: Ending): void {
    if (!wasReady && ++this.failedStarts >= maxFailedStarts)
      return this.abandon(new Error(`The parser process does not start (${detail || 'it hangs'}).`));
    if (cause === 'crash' && wasReady) this.flags = safeFlags;
    const suspect = unfinished.at(0);
    if (suspect && wasReady && ++suspect.failures >= maxFailures) {
      const seconds = (this.options.hangMs * secondTryFactor) / 1000;
      const skipped = cause === 'hang' ? `too slow: no result in ${seconds} s` : `the parser crashed (${detail})`;
      unfinished.shift();
      if (!this.finish(suspect, { hash: '', skipped })) return;
    }
    this.waiting.push(...unfinished.reverse());
    this.dispatch();
  }

  /** False if the caller's handler threw, which ends all work. */
  private finish(task: Task, result: ParseResult): boolean {
    try {
      task.finish(result);
      return true;
    } catch (error) {
      this.abandon(error as Error);
      return false;
    }
  }

  /** Linking comes next and needs the memory. It may ask for the files of libraries, a few at a time. */
  private rest(): void {
    const { keepWarmMs } = this.options;
    // A worker's memory never shrinks, so one that has parsed much is kept only for a user's edits.
    const kept = this.options.keepsGrammars || this.parsed < maxJobsOfKeptWorker ? 1 : 0;
    for (const worker of [...this.workers].slice(kept)) worker.retire();
    this.parsed = 0;
    clearTimeout(this.idleTimer);
    if (this.workers.size > 0) this.idleTimer = setTimeout(() => this.retireAll(), keepWarmMs).unref();
  }

  private retireAll(): void {
    clearTimeout(this.idleTimer);
    for (const worker of this.workers) worker.retire();
  }

  private abandon(error: Error): void {
    this.waiting = [];
    this.failedStarts = 0;
    this.retireAll();
    for (const reject of this.rejections) reject(error);
    this.rejections.clear();
  }
}
