import os from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { SourceFile } from '../graph/model';
import { shareGraph } from '../graph/snapshot';
import type { Replica } from '../resolve/codebase';
import { assetPath } from '../workspace/assets';
import { collectGarbageSooner } from '../workspace/heap';
import type { ThreadJob, Threads, ThreadTask } from '../workspace/threads';
import type { ReplicaData, Request, Requests } from './replica-messages';

/**
 * A thread must load and compile the program for itself, so it pays only with this much work to do. On two cores it
 * takes more, since V8's compiler and collector keep the second one busy for the first seconds anyway.
 */
const defaultMinThreadMs = os.availableParallelism() > 2 ? 2500 : 8000;
/** Electron caps the heaps of all threads together at 4 GB. */
const maxThreads = 6;
const bytesPerThread = 2 ** 30;
/** A second batch is on its way while a thread works on the first. */
const batchesAhead = 2;

export interface ThreadOptions {
  count?: number;
  minThreadMs?: number;
  workerPath?: string;
}

/** A run of consecutive items that one thread works through from the front. */
interface Share {
  next: number;
  end: number;
}

/** Spreads a job over threads that share the graph's memory. The engine's own thread only serves them. */
export class ReplicaThreads implements Threads<Replica> {
  private readonly running = new Set<Worker>();
  private readonly requests: Requests = {
    readText: (key) => this.codebase.readText(key),
    packedFacts: (key) => this.codebase.program.sources.packedFacts(this.codebase.graph.file(key) as SourceFile),
    parseLibraryFiles: (files) => this.codebase.program.sources.parseLibraryFiles(files),
  };

  constructor(
    private readonly codebase: Replica,
    private readonly options: ThreadOptions = {},
  ) {}

  run<Setup, Item, Result>(task: ThreadTask<Replica, Setup, Item, Result>, setup: Setup, job: ThreadJob<Item, Result>) {
    const memory = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
    const available = Math.min(os.availableParallelism(), maxThreads, Math.floor(memory / bytesPerThread));
    const { count: most = available, minThreadMs = defaultMinThreadMs } = this.options;
    const count = Math.min(most, job.items.length, Math.floor(job.estimatedMs / minThreadMs));
    if (!(count >= 2)) return undefined;
    // Each thread has a heap of its own.
    collectGarbageSooner();
    const { graph, files, repositories, settings } = this.codebase;
    const data = {
      task: task.name,
      setup,
      graph: shareGraph(graph, task.needsEdges),
      keys: [...files.keys()],
      repositories,
      settings,
    };
    const cut = (i: number): number => Math.floor((job.items.length * i) / count);
    const shares = Array.from({ length: count }, (_, i): Share => ({ next: cut(i), end: cut(i + 1) }));
    const threads = shares.map((share) => this.work(data, job, () => takeBatch(job, share, shares)));
    return Promise.allSettled(threads).then((endings) => {
      for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.running].map((worker) => worker.terminate()));
  }

  /** Rejects only if the engine's side threw. A thread's own failure leaves its items to the caller. */
  private work<Item, Result>(
    data: Omit<ReplicaData, 'port' | 'signal'>,
    job: ThreadJob<Item, Result>,
    take: () => Item[],
  ): Promise<void> {
    const { port1: port, port2 } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(4));
    const worker = new Worker(this.options.workerPath ?? assetPath('replica-worker.js'), {
      workerData: { ...data, port: port2, signal } satisfies ReplicaData,
      transferList: [port2],
      execArgv: [],
    });
    this.running.add(worker);
    const sent: Item[][] = [];
    let failure: { error: unknown } | undefined;
    const guarded = async (step: () => void | Promise<void>): Promise<void> => {
      try {
        if (!failure && job.isCurrent()) return await step();
      } catch (error) {
        failure = { error };
      }
      await worker.terminate();
    };
    const send = (): void => {
      for (let batch; sent.length < batchesAhead && (batch = take()).length > 0; sent.push(batch))
        worker.postMessage(batch);
      if (sent.length === 0) void worker.terminate();
    };
    port.on('message', ([name, argument]: Request) =>
      guarded(async () => {
        const reply = await this.requests[name](argument as never);
        // Cloning a view would copy the whole buffer under it.
        port.postMessage(
          reply instanceof Uint8Array && reply.length < reply.buffer.byteLength / 2 ? new Uint8Array(reply) : reply,
        );
        Atomics.add(signal, 0, 1);
        Atomics.notify(signal, 0);
      }),
    );
    worker.on('message', (result: Result) =>
      guarded(() => {
        const batch = sent.shift() as Item[];
        send();
        job.accept(result, batch);
      }),
    );
    worker.on('error', (error) => console.error(`A thread failed at ${data.task}, so its work is done again:`, error));
    send();
    return new Promise((resolve, reject) =>
      worker.once('exit', () => {
        port.close();
        this.running.delete(worker);
        if (failure) reject(failure.error as Error);
        else resolve();
      }),
    );
  }
}

/** From a thread's own share, or else from the later half of the largest that is left. */
function takeBatch<Item>(
  { items, batchSize }: Pick<ThreadJob<Item, unknown>, 'items' | 'batchSize'>,
  own: Share,
  shares: Share[],
): Item[] {
  if (own.next === own.end) {
    const largest = shares.reduce((a, b) => (b.end - b.next > a.end - a.next ? b : a));
    const middle = (largest.next + largest.end) >> 1;
    [own.next, own.end, largest.end] = [middle, largest.end, largest === own ? largest.end : middle];
  }
  return items.slice(own.next, (own.next = Math.min(own.end, own.next + batchSize)));
}
