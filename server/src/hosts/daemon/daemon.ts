import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressFor, type Workspace } from './address';
import { ownerAt, retireOwner } from './attach';
import { Lifetime } from './lifetime';
import { WarmEngine } from './warm-engine';
import type { Owner } from './wire';

const startTimeoutMs = 30_000;
const startPollMs = 50;
const roleNames = { editor: 'The editor', daemon: 'A daemon', mcp: 'An MCP server', http: 'An HTTP server' };

export const describeOwner = (owner: Owner | undefined): string =>
  owner
    ? `${roleNames[owner.role]} (pid ${owner.pid}) serves these repositories.`
    : 'No process serves these repositories.';

/** Serves the workspace from this process, unless an editor or another daemon does. Returns who serves it. */
export async function runDaemon(workspace: Workspace, idleMinutes: number): Promise<Owner> {
  const address = addressFor(workspace);
  const present = await ownerAt(address);
  if (present?.role === 'editor' || present?.role === 'daemon') return present;
  await retireOwner(address);
  const engine: WarmEngine = new WarmEngine(workspace, {
    role: 'daemon',
    onCall: () => lifetime?.noteUse(),
    onRetire: () => lifetime?.end(),
  });
  await engine.start();
  const owner = await ownerAt(address);
  const lifetime =
    owner?.pid === process.pid ? new Lifetime(() => engine.close({ finishCalls: true }), idleMinutes) : undefined;
  if (!lifetime) await engine.close();
  if (!owner) throw new Error(`No local socket can be opened${address ? ` at ${address}` : ' in a private folder'}.`);
  return owner;
}

/** Starts a daemon in the background and returns once the workspace is served. */
export async function detachDaemon(workspace: Workspace, idleMinutes: number): Promise<Owner> {
  const { roots, tracked } = workspace;
  const options = [
    ...roots.map((root) => `--root=${root}`),
    `--idle=${idleMinutes}`,
    ...(tracked ? ['--tracked'] : []),
  ];
  const child = spawn(process.execPath, [process.argv[1], 'daemon', ...options], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
  for (const deadline = Date.now() + startTimeoutMs; Date.now() < deadline; await sleep(startPollMs)) {
    const hasExited = child.exitCode !== null || child.signalCode !== null;
    const owner = await ownerAt(addressFor(workspace));
    if (owner && (hasExited || owner.role === 'daemon')) return owner;
    if (hasExited) break;
  }
  child.kill();
  throw new Error('The daemon did not start. Run clew daemon without --detach to see why.');
}

/** Returns the daemon that was stopped. Another kind of owner is left alone. */
export async function stopDaemon(workspace: Workspace): Promise<Owner | undefined> {
  const address = addressFor(workspace);
  const owner = await ownerAt(address);
  if (owner?.role !== 'daemon') return undefined;
  await retireOwner(address);
  return owner;
}
