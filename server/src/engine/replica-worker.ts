// A thread that runs one task on a read-only replica of the codebase.
import { parentPort, workerData } from 'node:worker_threads';
import { scanTask } from '../contracts/scan-task';
import { Calls } from '../graph/calls';
import { restoreGraph } from '../graph/snapshot';
import type { Replica } from '../resolve/codebase';
import { resolveTask } from '../resolve/file-resolver';
import { Program } from '../resolve/program';
import { segmentTask } from '../search/segment-builder';
import type { ThreadTask } from '../workspace/threads';
import { askAndWait, type ReplicaData, type Requests } from './replica-messages';

const tasks = [resolveTask, scanTask, segmentTask] as ThreadTask<Replica, unknown, unknown, unknown>[];
const { task, setup, keys, repositories, settings, port, signal, ...data } = workerData as ReplicaData;

const ask = <Name extends keyof Requests>(name: Name, argument: Parameters<Requests[Name]>[0]) =>
  askAndWait(port, signal, [name, argument]) as Awaited<ReturnType<Requests[Name]>>;

const graph = restoreGraph(data.graph);
const files = new Map(
  keys.map((key) => {
    const cut = key.indexOf('/');
    return [key, { key, repo: key.slice(0, cut), path: key.slice(cut + 1), stamp: '' }];
  }),
);
const readText = (key: string): string | undefined => ask('readText', key);
const program = new Program(graph, {
  files,
  repositories: () => repositories,
  readText,
  packedFacts: ({ key }) => ask('packedFacts', key),
  parseLibraryFiles: async (paths) => ask('parseLibraryFiles', paths),
});
const calls = new Calls(graph, () => program.packages);
const replica: Replica = { graph, calls, program, files, repositories, settings, readText };

const run = tasks.find(({ name }) => name === task)?.start(replica, setup);
let queue = Promise.resolve();
parentPort?.on('message', (batch: unknown[]) => {
  queue = queue.then(async () => parentPort?.postMessage(await run?.(batch)));
});
