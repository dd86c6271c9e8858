import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import type { GraphImage } from '../graph/snapshot';
import type { Repository } from '../resolve/codebase';

export interface ReplicaData {
  task: string;
  setup: unknown;
  graph: GraphImage;
  keys: string[];
  repositories: readonly Repository[];
  settings: Readonly<Record<string, unknown>>;
  /** For `Request`s. The thread sleeps on `signal` until the reply has been posted. */
  port: MessagePort;
  signal: Int32Array;
}

/**
 * What a replica must request from the engine's thread, which has the unsaved texts, the fact store and the parsers.
 */
export interface Requests {
  readText(key: string): string | undefined;
  packedFacts(key: string): Uint8Array | undefined;
  parseLibraryFiles(files: string[]): Promise<(Uint8Array | undefined)[]>;
}

export type Request = { [Name in keyof Requests]: [Name, Parameters<Requests[Name]>[0]] }[keyof Requests];

/** Blocks until the reply is there. Being woken does not mean that: the call for the last reply may come late. */
export function askAndWait(port: MessagePort, signal: Int32Array, request: unknown): unknown {
  port.postMessage(request);
  for (;;) {
    const replies = Atomics.load(signal, 0);
    const reply = receiveMessageOnPort(port);
    if (reply) return reply.message;
    Atomics.wait(signal, 0, replies);
  }
}
