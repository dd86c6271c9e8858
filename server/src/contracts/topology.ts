import { parse as parseJsonc } from 'jsonc-parser';
import { baseNameOf, folderOf, foldersUp, repoOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import type { Codebase, Replica } from '../resolve/codebase';
import { isProtoStubPath } from '../workspace/file-roles';
import { digestOf } from '../workspace/homes';
import type { Count } from '../workspace/slices';
import { Configuration } from './configuration';
import type { Detector, WorkspaceContext } from './detect/scan';
import { hasContracts } from './included';
import { detectorsKnowing } from './known-libraries';
import { nameInManifest } from './service-names';
import { marksService, Services, type Marker } from './services';
import { contractSettingsOf, type ContractSettings } from './settings';
import { servicesInStubs, type ProtoFile } from './specs/proto';
import { ProtoIndex } from './specs/proto-index';
import { namedAsSpec, specReaderFor } from './specs/read-spec';
import { emptySpec, partlyRead, type Spec } from './specs/spec';
import { storedSpec } from './stored-detections';

const editorSettings = '.vscode/settings.json';

/** The dependencies that `dependsOn` can be asked about. */
const markerDependencies = /trpc|"?[\w-]{0,40}socket[._-]?io[\w-]*"?|"(next|nuxt|nitropack|astro|@sveltejs\/kit)"/gi;

/** What a thread needs to make the same topology. */
export type TopologyData = Pick<Topology, 'specs' | 'markers'>;

/** Everything about a workspace that is not in its source code: specifications, deployment and settings. */
export class Topology implements WorkspaceContext {
  readonly services: Services;
  readonly configuration: Configuration;
  readonly protos: ProtoIndex;
  readonly protoFiles: ProtoFile[];
  readonly settings: ContractSettings;
  /** What detection depends on besides source files and settings: each repository's services, and the gRPC services. */
  readonly layouts: ReadonlyMap<string, string>;
  readonly protoLayout: string;
  /** The libraries that detectors know and that are open in the workspace, by their folders. */
  readonly openLibraries = new Map<string, Detector[]>();
  private readonly frameworks: Map<string, Marker[]>;

  constructor(
    readonly codebase: Replica,
    readonly specs: readonly Spec[],
    readonly markers: readonly Marker[],
  ) {
    const repositories = codebase.repositories.map(({ name }) => name).sort();
    this.settings = contractSettingsOf([
      ...repositories.filter((name) => hasContracts(codebase, name)).map((name) => this.settingsIn(name)),
      codebase.settings,
    ]);
    const [units, values] = [specs.flatMap((spec) => spec.units), specs.flatMap((spec) => spec.settings)];
    this.services = new Services(markers, repositories, units, this.settings.hosts);
    this.configuration = new Configuration(values, units, this.services);
    this.frameworks = groupBy(markers, ({ key }) => folderOf(key));
    const files = specs.flatMap(({ proto }) => proto ?? []);
    this.protoFiles = files.filter(({ key }) => !isProtoStubPath(key));
    const declared = new Set(this.protoFiles.flatMap(({ services }) => services.map(({ fullName }) => fullName)));
    const services = files.flatMap(({ key, services }) =>
      services.filter(({ fullName }) => !isProtoStubPath(key) || !declared.has(fullName)),
    );
    this.protos = new ProtoIndex(services);
    for (const one of repositories.length > 1 ? codebase.program.packages.all : []) {
      const knowing = detectorsKnowing(one);
      if (knowing.length > 0) this.openLibraries.set(one.folder, knowing);
    }
    const [markersIn, shared] = [
      groupBy(markers, ({ key }) => repoOf(key)),
      [[...this.openLibraries.keys()], this.settings.helpers],
    ];
    this.layouts = new Map(repositories.map((name) => [name, digestOf(JSON.stringify([markersIn.get(name), shared]))]));
    this.protoLayout = digestOf(JSON.stringify(services));
  }

  dependsOn(service: string, library: RegExp): boolean {
    return foldersUp(service).some((folder) =>
      this.frameworks.get(folder)?.some(({ frameworks }) => library.test(frameworks)),
    );
  }

  /** A repository's own editor settings count on the command line too, so that a check in CI agrees with the editor. */
  private settingsIn(repository: string): Record<string, unknown> {
    const all: unknown = parseJsonc(this.codebase.readText(`${repository}/${editorSettings}`) ?? '{}');
    return Object.fromEntries(
      Object.entries(all ?? {}).flatMap(([name, value]) =>
        name.startsWith('clew.') ? [[name.slice('clew.'.length), value]] : [],
      ),
    );
  }
}

type Read = { stamp: string; spec: Spec | undefined; marker: Marker | undefined };
type Role = { read: ((key: string, text: string) => Spec | undefined) | undefined; isMarker: boolean };

const readStubs = (key: string, text: string): Spec => ({
  ...emptySpec(),
  proto: { key, services: servicesInStubs(key, text), fields: [] },
});

/** Reads the files that are not source code, each once for as long as it stays the same. */
export class TopologyReader {
  private readonly roles = new Map<string, Role>();
  private specs = new Map<string, Read>();
  private last: { stamps: string; topology: Topology } | undefined;

  constructor(
    private readonly codebase: Codebase,
    origin?: TopologyReader,
  ) {
    if (origin) this.specs = new Map(origin.specs);
  }

  *read(): Generator<Count, Topology> {
    const { codebase } = this;
    const relevant = [...codebase.files.keys()].filter((key) => {
      if (!hasContracts(codebase, repoOf(key))) return false;
      const { read, isMarker } = this.roleOf(key);
      return read !== undefined || isMarker || key.endsWith(editorSettings);
    });
    relevant.sort();
    const stampOf = (key: string): string => codebase.files.get(key)?.stamp ?? '';
    const stamps = JSON.stringify([
      codebase.repositories,
      Object.entries(codebase.settings).filter(([name]) => name.startsWith('contracts')),
      relevant,
      relevant.map(stampOf),
    ]);
    if (this.last?.stamps === stamps) return this.last.topology;
    for (const [done, key] of relevant.entries()) {
      const stamp = stampOf(key);
      if (this.specs.get(key)?.stamp === stamp) continue;
      yield { done, total: relevant.length };
      this.specs.set(key, { stamp, spec: this.readSpec(key), marker: this.readMarker(key) });
    }
    this.specs = new Map(relevant.map((key) => [key, this.specs.get(key) as Read]));
    const specs = [...this.specs.values()].flatMap(({ spec }) => spec ?? []);
    const topology = new Topology(
      codebase,
      specs,
      [...this.specs.values()].flatMap(({ marker }) => marker ?? []),
    );
    this.last = { stamps, topology };
    return topology;
  }

  private readMarker(key: string): Marker | undefined {
    if (!this.roleOf(key).isMarker) return undefined;
    const text = this.codebase.readText(key) ?? '';
    return { key, frameworks: text.match(markerDependencies)?.join(' ') ?? '', packageName: nameInManifest(key, text) };
  }

  private readSpec(key: string): Spec | undefined {
    const { read } = this.roleOf(key);
    const stored = storedSpec(this.codebase, key);
    if (stored) return stored;
    const text = read && this.codebase.readText(key);
    const failed = (fault: string): Spec => ({ ...emptySpec(), failure: partlyRead(key, fault) });
    // Other files of these kinds are mostly data, and only their text could say so.
    if (read && text === undefined && namedAsSpec.test(key)) return failed('it is too large, binary or unreadable');
    try {
      return text ? read(key, text) : undefined;
    } catch (error) {
      if (error instanceof RangeError) return failed('it is nested too deeply');
      throw error;
    }
  }

  private roleOf(key: string): Role {
    const name = baseNameOf(key);
    let role = this.roles.get(name);
    if (!role)
      this.roles.set(
        name,
        (role = { read: isProtoStubPath(name) ? readStubs : specReaderFor(name), isMarker: marksService(name) }),
      );
    return role;
  }
}
