/** Which project a checkout is, so that its clones and worktrees share memories and nothing else does. */
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { runGit } from '../workspace/git';

/** Local clones of local clones that are followed back to their source. */
const maxCloneDepth = 3;

export interface Project {
  /** The real path of the main checkout, or of the folder if it has no git; then those it was cloned from. */
  places: string[];
  /** The opened folder's path inside its checkout; empty at the top. */
  prefix: string;
  /** Such as `example.com/team/shop`: no scheme, user or password. */
  remote?: string;
  /** Unknown in a shallow clone and before the first commit. */
  firstCommit?: string;
}

const askGit = (root: string, ...args: string[]): Promise<string | undefined> =>
  runGit(root, args).then(
    (output) => output.trimEnd(),
    () => undefined,
  );

export async function identifyProject(root: string, depth = 0): Promise<Project> {
  const layout = await askGit(root, 'rev-parse', '--git-common-dir', '--is-shallow-repository', '--show-prefix');
  if (layout === undefined) return { places: [realPath(root)], prefix: '' };
  const [gitFolder, shallow, prefix = ''] = layout.split(/\r?\n/);
  const common = realPath(path.resolve(realPath(root), gitFolder));
  const place = path.basename(common) === '.git' ? path.dirname(common) : common;
  const [url, firstCommit] = await Promise.all([
    mainRemoteUrl(root),
    shallow === 'true' ? undefined : askGit(root, 'rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--'),
  ]);
  const local = url === undefined ? undefined : localPathOf(url, place);
  if (local === undefined) return { places: [place], prefix, remote: url && normaliseRemote(url), firstCommit };
  const source = depth < maxCloneDepth && fs.existsSync(local) ? await identifyProject(local, depth + 1) : undefined;
  return {
    places: [place, ...(source?.places ?? [])],
    prefix,
    remote: source?.remote,
    firstCommit: firstCommit ?? source?.firstCommit,
  };
}

async function mainRemoteUrl(root: string): Promise<string | undefined> {
  const lines = (await askGit(root, 'config', '--get-regexp', '^remote\\..*\\.url$'))?.split(/\r?\n/) ?? [];
  const line = lines.find((entry) => entry.startsWith('remote.origin.url ')) ?? lines.at(0);
  return line?.includes(' ') ? line.slice(line.indexOf(' ') + 1) : undefined;
}

function localPathOf(url: string, checkout: string): string | undefined {
  if (url.startsWith('file:///')) return fileURLToPath(url);
  const isRemote = /^[^/\\]{2,}:/.test(url);
  return isRemote ? undefined : path.resolve(checkout, url);
}

/** The SSH and HTTPS addresses of one repository give the same text. */
export function normaliseRemote(url: string): string {
  const withScheme = url.includes('://') ? url : `ssh://${url.replace(/:\/?/, '/')}`;
  return withScheme
    .replace(/^[^/]*\/\/(?:[^/]*@)?/, '')
    .replace(/^([^/:]+):\d+/, '$1')
    .replace(/[?#].*/, '')
    .replace(/(?:\.git)?\/*$/, '')
    .toLowerCase();
}

function realPath(folder: string): string {
  try {
    return fs.realpathSync.native(folder);
  } catch {
    return path.resolve(folder);
  }
}

/** Whether memories recorded for `known` belong to the checkout at `root`, which is the project `current`. */
export async function isSameProject(known: Project, current: Project, root: string): Promise<boolean> {
  if (known.prefix !== current.prefix) return false;
  if (known.remote && known.remote === current.remote) return true;
  const sameHistory = known.firstCommit !== undefined && known.firstCommit === current.firstCommit;
  if (known.remote && current.remote) {
    // A fork keeps its name; a project started from a template shares its history and nothing more.
    const sameName = path.posix.basename(known.remote) === path.posix.basename(current.remote);
    return sameHistory && (sameName || known.places[0] === current.places[0]);
  }
  if (sameHistory) return true;
  if (!known.places.some((place) => current.places.includes(place))) return false;
  if (!known.firstCommit) return !known.remote;
  // An amended first commit or an orphan branch leaves the old commit behind; a new project in a reused folder does not.
  return (await askGit(root, 'cat-file', '-e', `${known.firstCommit}^{commit}`)) !== undefined;
}

/** What an anchor in another repository calls this one, best first. The folder's name is the last resort. */
export function projectLabels({ remote, firstCommit, prefix }: Project, name: string): string[] {
  const lasting = [remote, firstCommit].flatMap((label) => (label ? [prefix ? `${label}/${prefix}` : label] : []));
  return [...lasting, name];
}
