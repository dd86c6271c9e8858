import { baseNameOf, folderOf, foldersUp, inOneRepo, isInside, repoOf } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import { groupBy } from '../protocol/group-by';
import { isManifest } from '../resolve/packages';
import { isTestPath } from '../workspace/file-roles';
import { isLoopback } from './addresses';
import { homeOf, ServiceNames, type Naming } from './service-names';
import type { Unit } from './specs/spec';

const dockerfile = /^(Docker|Container)file($|\.)/;

export const marksService = (key: string): boolean =>
  isManifest(key) || baseNameOf(key) === 'manage.py' || dockerfile.test(baseNameOf(key));

/** A file that makes its folder a service. */
export interface Marker {
  key: string;
  /** The dependencies that detectors ask about. */
  frameworks: string;
  packageName?: string;
}

const filler = new Set(
  `service services svc srv server api app ms microservice deployment depl clusterip cluster ip url uri host hostname
   addr address endpoint base root port client http https grpc public next vite react env internal default`.split(
    /\s+/,
  ),
);

/** What tells one service from another in a name: `cart` for `CART_SERVICE_ADDR`, `cartservice` and `Carts.API`. */
export function stemOf(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
  const telling = words.filter((word) => word !== '' && !filler.has(word));
  return telling.map((word) => word.replace(/(?<=...)(service|svc|server)$/, '').replace(/(?<=...)s$/, '')).join('');
}

const isTestKey = (key: string): boolean => isTestPath(key.slice(key.indexOf('/') + 1));

/** An image for tests or for development says nothing of how the service around it runs. */
const runsItsHome = (folder: string): boolean => !isTestKey(`${folder}/`) && !/\/(\.|ci$|gen\w*$)/.test(folder);

/** Of the names under which one folder is deployed, the folder's own, or else the only one. Compose's come first. */
function declaredName(home: string, units: readonly Unit[]): string | undefined {
  const composed = units.filter(({ key }) => baseNameOf(key).includes('compose'));
  const written = (composed.length > 0 ? composed : units).map(({ names }) => names[0]);
  const names = [...new Set(written)].filter((name) => /^\w[\w.-]*$/.test(name) && !name.includes('TEMPLATE'));
  const folder = baseNameOf(home);
  return (
    names.find((name) => name === folder) ??
    names.find((name) => stemOf(name) === stemOf(folder)) ??
    (names.length === 1 ? names[0] : undefined)
  );
}

/** The deployable units of a workspace, each a folder, and the host names that lead to them. */
export class Services {
  private readonly roots: Set<string>;
  private readonly homes: Set<string>;
  private readonly homeByFolder = new Map<string, string>();
  /** The services that are known to run by themselves, as opposed to libraries. */
  private readonly deployed = new Set<string>();
  private readonly byStem: Map<string, string[]>;
  private readonly byName = new Map<string, string[]>();
  private readonly byPort = new Map<string, string[]>();
  /** The names of units that run somebody else's image. */
  private readonly foreign = new Set<string>();
  private readonly names: ServiceNames;

  /** `hosts` is the user's map from a host to a service's name or folder, or to `external`. */
  constructor(
    markers: readonly Marker[],
    repositories: readonly string[],
    units: readonly Unit[],
    private readonly hosts: ReadonlyMap<string, string>,
  ) {
    this.roots = new Set([...repositories, ...markers.map(({ key }) => folderOf(key))]);
    this.homes = new Set([...repositories, ...[...this.roots].filter(runsItsHome).map(homeOf)]);
    for (const { key } of markers) if (dockerfile.test(baseNameOf(key))) this.deployed.add(folderOf(key));
    this.byStem = groupBy(this.roots, (root) => stemOf(this.folderNameOf(root)));
    const folders = new Map(units.map((unit) => [unit, [...new Set(this.foldersOf(unit))]]));
    for (const unit of units) {
      const { selector = [] } = unit;
      const selected =
        selector.length > 0 ? units.filter(({ labels }) => selector.every((label) => labels?.includes(label))) : [];
      const own = [...new Set([unit, ...selected].flatMap((one) => folders.get(one) ?? []))];
      for (const folder of own) this.deployed.add(folder);
      if (own.length === 0 && unit.image) for (const name of unit.names) this.foreign.add(name.toLowerCase());
      const add = (index: Map<string, string[]>, name: string): void =>
        void index.set(name, [...new Set([...(index.get(name) ?? []), ...own])]);
      for (const name of unit.names) add(this.byName, name.toLowerCase());
      for (const port of unit.ports ?? []) add(this.byPort, port);
    }
    this.names = new ServiceNames(this.namings(markers, folders));
  }

  /** The service that holds a file. */
  of(key: string): string {
    return foldersUp(folderOf(key)).find((folder) => this.roots.has(folder)) ?? repoOf(key);
  }

  /** The folder of the whole service that holds a file, where `of` may give a part of it such as `src` or `docker`. */
  homeOf(key: string): string {
    return cached(this.homeByFolder, folderOf(key), () => {
      const home = homeOf(this.of(key));
      // Tests make no service of the folder that holds them.
      return this.homes.has(home) || !home.includes('/') ? home : this.homeOf(`${home}/`);
    });
  }

  /** What its team calls the service that holds a file; undefined if the file is shared and no code. */
  nameOf(key: string, isCode = true): string | undefined {
    return this.names.of(this.homeOf(key), key, isCode);
  }

  /** Whether the service with this home is known to run by itself, as opposed to a library. */
  isDeployed(home: string): boolean {
    return [...this.deployed].some((folder) => runsItsHome(folder) && this.homeOf(`${folder}/`) === home);
  }

  /** Such as `cart or checkout`. */
  describe(folders: readonly string[]): string {
    return [...new Set(folders.map((folder) => this.nameOf(`${folder}/`) ?? folder))].join(' or ');
  }

  /** What the user's setting says of a host. */
  mapped(host: string, port: string): string | undefined {
    return this.hosts.get(`${host}:${port}`) ?? this.hosts.get(host.toLowerCase());
  }

  /** The folders of the services that a host name leads to; empty if it is not known. */
  at(host: string, port = ''): string[] {
    const mapped = this.mapped(host, port);
    const home = mapped === undefined || this.roots.has(mapped) ? undefined : this.names.homeNamed(mapped);
    if (home) return [...this.roots].filter((root) => this.homeOf(`${root}/`) === home);
    if (mapped !== undefined)
      return mapped.includes('/') || this.roots.has(mapped) ? [mapped.replace(/\/$/, '')] : this.named(mapped);
    if (isLoopback(host)) return this.byPort.get(port) ?? [];
    const known = host.replace(/\.?\{.*/, '');
    return known === '' ? [] : this.named(known);
  }

  /** Whether the host is deployed from an image whose code is not here, as a database is. */
  isForeign(host: string): boolean {
    return this.foreign.has(host.split('.')[0]) && this.named(host).length === 0;
  }

  named(host: string): string[] {
    const first = host.split('.')[0];
    const declared = [host, first]
      .map((name) => this.byName.get(name.toLowerCase()))
      .find((folders) => folders?.length);
    return declared ?? this.resembling(host) ?? this.resembling(first) ?? [];
  }

  /** The services that a variable's name, such as `CART_URL`, suggests. */
  hintedBy(name: string): string[] {
    const stem = stemOf(name);
    const declared = [...this.byName].flatMap(([unit, folders]) => (stemOf(unit) === stem ? folders : []));
    return stem === '' ? [] : [...new Set([...declared, ...(this.byStem.get(stem) ?? [])])];
  }

  /** Whether code in this file may run as part of one of these services, as a shared library's does. */
  mayRunIn(key: string, folders: readonly string[]): boolean {
    const own = this.of(key);
    return folders.some(
      (folder) =>
        isInside(folder, own) || (inOneRepo(folder, key) && !this.deployed.has(own) && this.deployed.has(folder)),
    );
  }

  private namings(markers: readonly Marker[], folders: ReadonlyMap<Unit, string[]>): Naming[] {
    const homeAt = (folder: string): string => this.homeOf(`${folder}/`);
    const manifests = groupBy(
      markers.filter(({ key }) => isManifest(key) && !isTestKey(key)),
      ({ key }) => this.homeOf(key),
    );
    const deployed = new Set([...this.deployed].filter(runsItsHome).map(homeAt));
    const units = groupBy(
      [...folders].filter(([unit, own]) => own.length === 1 && unit.names.length > 0 && !isTestKey(unit.key)),
      ([, [folder]]) => (runsItsHome(folder) ? homeAt(folder) : ''),
    );
    return [...this.homes].map((home) => ({
      home,
      isDeployed: deployed.has(home),
      hasManifest: manifests.has(home),
      declared: declaredName(home, units.get(home)?.map(([unit]) => unit) ?? []),
      packageName: manifests.get(home)?.find(({ packageName }) => packageName)?.packageName,
    }));
  }

  /** A folder called `src` goes by its parent's name. */
  private folderNameOf(root: string): string {
    return root.split('/').findLast((name) => !/^(src|html|docker|deploy|main)$/.test(name)) ?? root;
  }

  private resembling(name: string): string[] | undefined {
    const exact = [...this.roots].filter((root) => this.folderNameOf(root).toLowerCase() === name.toLowerCase());
    const stem = stemOf(name);
    return exact.length > 0 ? exact : stem ? this.byStem.get(stem) : undefined;
  }

  private foldersOf({ key, folder, image, names }: Unit): string[] {
    const isBuilt = folder !== undefined && folder !== folderOf(key);
    if (isBuilt) return [folder];
    if (folder !== undefined && !/compose/.test(baseNameOf(key))) return [this.of(key)];
    const imageName = image && baseNameOf(image).replace(/[:@].*/s, '');
    const found = [...names, imageName, imageName?.replace(/^[^-]*-/, '')].flatMap(
      (name) => (name && this.resembling(name)) || [],
    );
    const near = found.filter((root) => inOneRepo(root, key));
    return near.length > 0 ? near : folder !== undefined ? [folder] : found;
  }
}
