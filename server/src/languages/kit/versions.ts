// Which of several versions of one package a consumer means.
import coerce from 'semver/functions/coerce';
import rcompare from 'semver/functions/rcompare';
import { parse as parseToml } from 'smol-toml';
import type { Project } from './evaluation';
import { baseNameOf, folderOf, nearestFile } from './paths';

type Table = Partial<Record<string, unknown>>;
/** The versions that a lock file has for a package, as `user` asks for it. That is a folder from the lock file's own. */
type Lock = (name: string, user: string, range: string) => unknown[];

const tableOf = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const at = (value: unknown, ...steps: string[]): unknown => steps.reduce((inner, step) => tableOf(inner)[step], value);
const folded = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[-_.]+/g, '-');

function readNpmLock(text: string): Lock {
  const lock: unknown = JSON.parse(text);
  return (name, user) => [
    at(lock, 'packages', `${user}/node_modules/${name}`, 'version') ??
      at(lock, 'packages', `node_modules/${name}`, 'version') ??
      at(lock, 'dependencies', name, 'version'),
  ];
}

/** It is read by its layout, since a YAML parser would slow the start of every process. */
function readPnpmLock(text: string): Lock {
  const [head] = text.replaceAll("'", '').split(/^packages:/m);
  const importers = head
    .split(/^importers:/m)
    .at(1)
    ?.split(/^ {2}(?=\S)/m);
  return (name, user) => {
    const own = importers ? (importers.find((one) => one.startsWith(`${user || '.'}:`)) ?? '') : head;
    const entries = own.matchAll(/^ +(\S+):\r?\n +specifier: .*\r?\n +version: ([^(\s]+)/gm);
    return [...entries].flatMap(([, one, version]) => (one === name ? version : []));
  };
}

function readYarnLock(text: string): Lock {
  const entries = text.matchAll(/^(\S.*):\r?\n +version:? "?([^"\s]+)/gm);
  const versions = new Map(
    [...entries].flatMap(([, asks, version]) =>
      asks
        .replaceAll('"', '')
        .split(', ')
        .map((ask) => [ask, version]),
    ),
  );
  return (name, _, range) => [versions.get(`${name}@${range}`) ?? versions.get(`${name}@npm:${range}`)];
}

function readTomlLock(text: string): Lock {
  const packages = Object.values(tableOf(parseToml(text).package)).map(tableOf);
  return (name) => packages.filter((one) => folded(one.name) === folded(name)).map(({ version }) => version);
}

const readers: Record<'npm' | 'cargo' | 'pypi', Record<string, (text: string) => Lock>> = {
  npm: {
    'npm-shrinkwrap.json': readNpmLock,
    'package-lock.json': readNpmLock,
    'pnpm-lock.yaml': readPnpmLock,
    'yarn.lock': readYarnLock,
  },
  cargo: { 'Cargo.lock': readTomlLock },
  pypi: { 'uv.lock': readTomlLock, 'poetry.lock': readTomlLock, 'pdm.lock': readTomlLock },
};

export const isLockFile = (key: string): boolean =>
  Object.values(readers).some((byName) => Object.hasOwn(byName, baseNameOf(key)));

interface Request {
  ecosystem: keyof typeof readers;
  /** The folder whose manifest asks. */
  folder: string;
  name: string;
  range?: string;
}

function lockedVersions(project: Project, { ecosystem, folder, name, range = '' }: Request): unknown[] {
  const key = nearestFile(project, folder, Object.keys(readers[ecosystem]));
  if (key === undefined) return [];
  const lock = project.cached(`lock file ${key}`, () => {
    const text = project.readText(key) ?? '';
    try {
      return readers[ecosystem][baseNameOf(key)](text);
    } catch {
      // One that cannot be read pins nothing.
      return undefined;
    }
  });
  return lock?.(name, folder.slice(folderOf(key).length + 1), range) ?? [];
}

/** The version in the consumer's lock file first, then the highest. Candidates of one version keep their order. */
export function byVersion<Item>(
  candidates: readonly Item[],
  versionOf: (item: Item) => string,
  project: Project,
  request: Request,
): readonly Item[] {
  if (new Set(candidates.map(versionOf)).size < 2) return candidates;
  const locked = lockedVersions(project, request);
  const isLocked = (item: Item): number => Number(locked.includes(versionOf(item)));
  const releaseOf = (item: Item) => coerce(versionOf(item), { includePrerelease: true }) ?? '0.0.0';
  return candidates.toSorted((a, b) => isLocked(b) - isLocked(a) || rcompare(releaseOf(a), releaseOf(b)));
}
