import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt } from './errors';
import { digestOf } from './homes';
import { pathWithin, realPath, type NamedRoot } from './repositories';
import { readTextFile } from './source-text';

/** Stands where a key has its repository, for a place outside every root. The rest of the key is the absolute path. */
const outside = '<outside>';
const maxTextBytes = 16 * 2 ** 20;
/** A second write within this time of the first may leave the same timestamps. */
const racyMs = 50;

/** One look at the disk: its kind, a space and a key. */
export type Probe = `${'list' | 'text' | 'link' | 'environments'} ${string}`;
/** What a probe found, and the timestamps that spare repeating it while they stay the same. */
export type ProbeResult = [stamp: string, fingerprint: string];

interface Listing {
  files: string[];
  folders: string[];
}

function sharedFolders(): Record<'go' | 'cargo', string> {
  const { GOMODCACHE, GOPATH, CARGO_HOME } = process.env;
  const goPath = GOPATH?.split(path.delimiter)[0] || path.join(os.homedir(), 'go');
  return {
    go: realPath(GOMODCACHE || path.join(goPath, 'pkg', 'mod')),
    cargo: realPath(path.join(CARGO_HOME || path.join(os.homedir(), '.cargo'), 'registry', 'src')),
  };
}

/**
 * Reads the folders that package managers install into, and no others. They are too large to list or watch, so it
 * remembers each probe instead, and can tell later which of them would now find something else.
 */
export class InstalledFiles {
  readonly probes = new Map<Probe, ProbeResult>();
  private readonly shared = sharedFolders();
  private readonly found = new Map<Probe, unknown>();

  constructor(private readonly repositories: () => readonly NamedRoot[]) {}

  holds(key: string): boolean {
    if (/\/(node_modules|site-packages)(\/|$)/.test(key)) return true;
    if (!key.startsWith(outside)) return /\/vendor(\/|$)/.test(key);
    const file = this.absolutePath(key) ?? '';
    return Object.values(this.shared).some((folder) => pathWithin(folder, file) !== undefined);
  }

  sharedFolder(manager: 'go' | 'cargo'): string {
    return this.keyOf(this.shared[manager]);
  }

  /** The folders above a repository's root, the nearest first. */
  foldersAbove(repo: string): string[] {
    const folders: string[] = [];
    let folder = this.absolutePath(repo) ?? '';
    while (folder !== path.dirname(folder)) folders.push(this.keyOf((folder = path.dirname(folder))));
    return folders;
  }

  absolutePath(key: string): string | undefined {
    const [repo, ...steps] = key.split('/');
    if (steps.some((step) => step === '..' || step.includes('\\'))) return undefined;
    if (repo === outside) return path.resolve(`${path.sep === '/' ? '/' : ''}${steps.join('/')}`);
    const root = this.repositories().find(({ name }) => name === repo)?.root;
    return root && path.join(root, ...steps);
  }

  /** As answers show it: the key inside a repository, and the absolute path elsewhere. */
  shownPath(key: string): string {
    return (key.startsWith(outside) && this.absolutePath(key)) || key;
  }

  keyOf(absolutePath: string): string {
    const inRoots = this.repositories().flatMap(({ name, root }) => {
      const inner = pathWithin(root, absolutePath);
      return inner === undefined ? [] : [{ root, key: inner ? `${name}/${inner}` : name }];
    });
    const [innermost] = inRoots.sort((a, b) => b.root.length - a.root.length);
    return innermost?.key ?? [outside, ...absolutePath.split(path.sep).filter(Boolean)].join('/');
  }

  /** Names, sorted. Undefined if the folder is missing. */
  list(folder: string): Listing | undefined {
    return this.probe(`list ${folder}`) as Listing | undefined;
  }

  follow(folder: string): string | undefined {
    return this.probe(`link ${folder}`) as string | undefined;
  }

  environmentsIn(folder: string): string[] {
    return this.probe(`environments ${folder}`) as string[];
  }

  /** The absolute path of a file that may be read. */
  locate(key: string): string | undefined {
    return this.probe(`text ${key}`) as string | undefined;
  }

  readText(key: string): string | undefined {
    const file = this.locate(key);
    const text = file && readTextFile(file, maxTextBytes);
    return typeof text === 'string' ? text : undefined;
  }

  /** Forgets and returns the probes that would now find something else. */
  takeChanged(): Probe[] {
    const changed: Probe[] = [];
    for (const [probe, [stamp, fingerprint]] of this.probes) {
      if (stamp !== '' && stamp === this.stampOf(probe)) continue;
      const { result } = this.run(probe);
      if (result[1] === fingerprint) this.probes.set(probe, result);
      else changed.push(probe);
    }
    for (const probe of changed) for (const map of [this.probes, this.found]) map.delete(probe);
    return changed;
  }

  /** Takes in probes that were made elsewhere. Two that disagree count as changed at the next look. */
  adopt(probes: Iterable<[Probe, ProbeResult]>): void {
    for (const [probe, result] of probes) {
      const known = this.probes.get(probe);
      this.probes.set(probe, !known || known[1] === result[1] ? result : ['', 'conflicting']);
    }
  }

  private probe(probe: Probe): unknown {
    if (this.found.has(probe)) return this.found.get(probe);
    const { value, result } = this.run(probe);
    this.found.set(probe, value);
    this.adopt([[probe, result]]);
    return value;
  }

  private run(probe: Probe): { value: unknown; result: ProbeResult } {
    const [kind, key] = split(probe);
    // Stamped first, so that a write during the look shows as a change.
    const stamp = this.stampOf(probe);
    if (kind === 'text') {
      const file = this.permitted(key);
      return {
        value: file,
        result: [stamp, stamp || digestOf(attempt(() => fs.readFileSync(file ?? '', 'latin1')) ?? '')],
      };
    }
    const folder = kind === 'environments' ? this.absolutePath(key) : this.permitted(key);
    const value =
      kind === 'environments'
        ? sitePackagesIn(folder).map((inner) => `${key}/${inner}`)
        : folder && (kind === 'link' ? this.keyOf(folder) : attempt(() => listingOf(folder)));
    return { value, result: [stamp, digestOf(JSON.stringify(value ?? null))] };
  }

  /** Empty if timestamps cannot tell. */
  private stampOf(probe: Probe): string {
    const [kind, key] = split(probe);
    if (kind === 'environments') return '';
    const stats = attempt(() => fs.statSync(this.absolutePath(key) ?? '', { throwIfNoEntry: false }));
    if (!stats) return 'missing';
    return Math.abs(Date.now() - stats.ctimeMs) < racyMs
      ? ''
      : `${stats.size}:${stats.mtimeMs}:${stats.ino}:${stats.ctimeMs}`;
  }

  /** The real path, unless a link leads out of the package folders. */
  private permitted(key: string): string | undefined {
    const written = this.holds(key) ? this.absolutePath(key) : undefined;
    const real = written && attempt(() => fs.realpathSync.native(written));
    return real && this.holds(this.keyOf(real)) ? real : undefined;
  }
}

function split(probe: Probe): [kind: string, key: string] {
  const cut = probe.indexOf(' ');
  return [probe.slice(0, cut), probe.slice(cut + 1)];
}

/** Without what tools write while they run, which would count as a change. A link is taken for a folder. */
function listingOf(folder: string): Listing {
  const entries = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !/^(\.|__pycache__$)/.test(name));
  const names = (areFiles: boolean): string[] =>
    entries.flatMap((entry) => (entry.isFile() === areFiles ? entry.name : [])).sort();
  return { files: names(true), folders: names(false) };
}

/** A virtual environment may have any name. */
function sitePackagesIn(folder: string | undefined): string[] {
  const namesIn = (...steps: string[]): string[] =>
    (attempt(() => (folder ? fs.readdirSync(path.join(folder, ...steps)) : [])) ?? []).sort();
  const exists = (...steps: string[]): boolean => fs.existsSync(path.join(folder ?? '', ...steps));
  return namesIn()
    .filter((name) => exists(name, 'pyvenv.cfg'))
    .flatMap((name) => [...namesIn(name, 'lib').map((python) => `${name}/lib/${python}`), `${name}/Lib`])
    .map((library) => `${library}/site-packages`)
    .filter((candidate) => exists(candidate));
}
