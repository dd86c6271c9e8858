import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { attempt, codeOf } from '../../workspace/errors';

export interface Listener {
  address: string;
  /** False once the socket's file is deleted, or replaced by a process that claimed it at the same moment. */
  isReachable(): boolean;
  /** Stops accepting. Open connections go on. */
  close(): void;
}

const fileAt = (address: string): number | undefined =>
  process.platform === 'win32' ? 0 : attempt(() => fs.statSync(address).ino);

/** Resolves to the error's code, or to undefined on success. */
const outcomeOf = (emitter: net.Server | net.Socket, event: string): Promise<string | undefined> =>
  once(emitter, event).then(
    () => undefined,
    (error: unknown) => codeOf(error) ?? 'unknown',
  );

/** Listens unless a live process does. The socket is the only lock, and one that a killed process left is replaced. */
export async function claim(
  address: string,
  onConnection: (socket: net.Socket) => void,
): Promise<Listener | undefined> {
  const server = net.createServer(onConnection).unref();
  let failure = await outcomeOf(server.listen(address), 'listening');
  if (failure === 'EADDRINUSE') {
    const found = fileAt(address);
    const probe = net.connect(address);
    const isAlive = (await outcomeOf(probe, 'connect')) === undefined;
    probe.destroy();
    if (isAlive || fileAt(address) !== found) return undefined;
    attempt(() => fs.rmSync(address));
    failure = await outcomeOf(server.listen(address), 'listening');
  }
  if (failure) return undefined;
  // A failed accept, such as one without free descriptors, concerns that client alone.
  server.on('error', () => undefined);
  const own = fileAt(address);
  return { address, isReachable: () => fileAt(address) === own, close: () => void server.close() };
}
