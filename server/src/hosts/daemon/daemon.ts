import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { settlesWithin } from '../../workspace/waiting';
import { attempt } from '../../workspace/errors';
import { addressFor, type Workspace } from './address';
import { ownerAt, retireOwner, watchOwner } from './attach';
import { exitDeadlineMs, Lifetime } from './lifetime';
import { WarmEngine } from './warm-engine';
import type { Owner } from './wire';

const startTimeoutMs = 30_000;
const startPollMs = 50;
/** How long a daemon that is told to stop may go on with the calls under way. */
const finishCallsMs = 3000;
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

/** Returns the daemon that was stopped, once its process has ended. Another kind of owner is left alone. */
export async function stopDaemon(workspace: Workspace): Promise<Owner | undefined> {
  const address = addressFor(workspace);
  const watched = await watchOwner(address);
  if (!watched) return undefined;
  const { owner, ended, hangUp } = watched;
  try {
    if (owner.role !== 'daemon') return undefined;
    // Windows has no signal that lets a process save, and a daemon that answers can be asked.
    if (watched.answers) await retireOwner(address);
    const signalUnlessEnded = async (signal: NodeJS.Signals, patienceMs: number): Promise<void> => {
      if (!(await settlesWithin(ended, patienceMs))) attempt(() => process.kill(owner.pid, signal));
    };
    await signalUnlessEnded('SIGTERM', watched.answers ? finishCallsMs : 0);
    await signalUnlessEnded('SIGKILL', exitDeadlineMs);
    await ended;
    return owner;
  } finally {
    hangUp();
  }
}
