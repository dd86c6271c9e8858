import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { version } from '../../../../package.json';
import { sourceInEnvironment, trackedWith } from '../../engine/tracked';
import { assetPath } from '../../workspace/assets';
import { attempt } from '../../workspace/errors';
import { digestOf, homesOf } from '../../workspace/homes';

/** macOS allows 104 bytes with the final zero, and a longer path is cut without an error. */
const maxSocketPathBytes = 103;

/** Which repositories a process asks about. */
export interface Workspace {
  roots: string[];
  /** Whether the repositories tracked with the roots count too. */
  tracked: boolean;
}

export interface Served {
  dataFolder: string;
  roots: readonly string[];
  trackedRoots: readonly string[];
}

/** Read once, since an upgrade may replace the file under a running process. The size tells builds of one version apart. */
const release = `${version}:${attempt(() => fs.statSync(assetPath('program.js')).size)}`;

/**
 * The socket of the engine that serves exactly these repositories, or undefined if there is no private place for one.
 * The name covers the release too, so another worktree or another version is never reached and needs no negotiation.
 * So is an engine that started with another `CLEW_CATALOGUE`.
 */
export function addressOf({ dataFolder, roots, trackedRoots }: Served): string | undefined {
  const name = digestOf(
    release,
    os.hostname(),
    dataFolder,
    sourceInEnvironment() ?? '',
    ...roots.toSorted(),
    '',
    ...trackedRoots,
  );
  if (process.platform === 'win32') return `\\\\.\\pipe\\clew-${name}`;
  // Agents start their servers with few environment variables, so TMPDIR and XDG_RUNTIME_DIR would differ from the editor's.
  return [path.join(dataFolder, 'sockets'), `/tmp/clew-${process.getuid?.()}`]
    .map((folder) => path.join(folder, name))
    .find((file) => Buffer.byteLength(file) <= maxSocketPathBytes && isPrivateFolder(path.dirname(file)));
}

export function addressFor({ roots, tracked }: Workspace): string | undefined {
  const dataFolder = homesOf().data;
  return addressOf({ dataFolder, roots, trackedRoots: tracked ? trackedWith(dataFolder, roots) : [] });
}

/** Makes the folder if need be. */
function isPrivateFolder(folder: string): boolean {
  attempt(() => fs.mkdirSync(folder, { recursive: true, mode: 0o700 }));
  const stats = attempt(() => fs.lstatSync(folder));
  return stats !== undefined && stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
}
