/** Tells applications from libraries, whose exports others may use, and finds the files that manifests start. */
import { entryPointsOf } from '../context/entry-points';
import type { SourceFile } from '../graph/model';
import { baseNameOf, folderOf, joinKey } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import type { Codebase } from '../resolve/codebase';
import type { Package } from '../resolve/packages';
import { roleOf } from '../search/file-role';
import { attempt } from '../workspace/errors';
import { groupBy } from '../protocol/group-by';

/** Each is tested against the names of the files in a package's folder, and the text of its manifests. */
const applicationSign =
  /^(manage\.py|artisan|config\.ru)$|"type":\s*"project"|package-mode\s*=\s*false|Private ::|publish_to:\s*["']?none|Sdk="Microsoft\.NET\.Sdk\.(Web|Worker|Blazor\w+)"|<OutputType>(Win)?Exe|com\.android\.application/m;
const librarySign = /\.gemspec$|^\[lib\]|maven-publish|java-library|<distributionManagement|"type":\s*"library"/m;
const pythonLibrarySign = /^setup\.py$|^\[(build-system|tool\.poetry)\]/m;
const manifestName = /^(pyproject\.toml|composer\.json|pubspec\.yaml|Cargo\.toml|pom\.xml|build\.gradle.*|.*\.csproj)$/;
/** Anyone can import a Go module that has a host in its path. */
const hosted = /^[^/]+\./;
const entryFields = ['main', 'module', 'browser', 'types', 'typings', 'exports', 'svelte', 'source'];
const outputFolder = /^(dist|lib|out|build)(\/(esm|cjs|es|types|src))?\//;
const endings = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.vue', '.svelte'];

/** `entries`: a library that offers only what its entry files export. `all`: any exported name may be used. */
export type Offer = 'nothing' | 'entries' | 'all';

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values(typeof value === 'object' ? (value ?? {}) : {}).flatMap(stringsIn);

export class Packages {
  /** Files that start a program. */
  readonly programs: Set<SourceFile>;
  /** Files whose exports a manifest offers. */
  readonly entries = new Set<SourceFile>();
  private readonly offers = new Map<Package, Offer>();
  private readonly pythonOffers = new Map<string, Offer>();
  private importedFolders: Set<string> | undefined;
  private readonly dependedOn: Set<string>;
  private readonly programsOf: Map<Package, SourceFile[]>;
  private readonly filesIn: Map<string, string[]>;

  constructor(private readonly codebase: Codebase) {
    const { packages } = codebase.program;
    this.programs = new Set(entryPointsOf(codebase, () => true).map(({ file }) => file));
    const own = [...this.programs].filter((file) => roleOf(file) === 'source');
    this.programsOf = groupBy(own, ({ key }) => packages.packageOf(key));
    this.filesIn = groupBy([...codebase.files.keys()], folderOf);
    this.dependedOn = new Set(
      packages.all.flatMap(({ ecosystem, dependencies }) => dependencies.map((name) => `${ecosystem} ${name}`)),
    );
    for (const one of packages.all) if (one.ecosystem === 'npm') this.offers.set(one, this.readNodePackage(one));
  }

  offerOf(file: SourceFile): Offer {
    if (file.language === 'go' && (file.namespace === 'main' || /(^|\/)internal\//.test(file.path))) return 'nothing';
    if (file.language === 'go' && this.isGoLibrary(file)) return 'all';
    if (file.language === 'python') return this.pythonOffer(folderOf(file.key));
    const owner = this.codebase.program.packages.packageOf(file.key);
    return cached(this.offers, owner, () => (this.isApplication(owner) ? 'nothing' : 'all'));
  }

  /** An application may offer packages too, such as its client: in `pkg`, beside `internal`, or unused by itself. */
  private isGoLibrary({ key, path }: SourceFile): boolean {
    const { program, graph } = this.codebase;
    const { folder, name } = program.packages.packageOf(key);
    if (!hosted.test(name)) return false;
    if (/(^|\/)(pkg|sdk|client)\//.test(path) || program.tree.hasFolder(`${folder}/internal`)) return true;
    this.importedFolders ??= new Set(
      graph
        .files()
        .filter((file) => file.language === 'go' && roleOf(file) === 'source')
        .flatMap((file) => {
          const folders = graph.edgesIn(file).flatMap(({ to }) => (to < 0 ? [] : folderOf(graph.fileOf(to).key)));
          return folders.filter((other) => other !== folderOf(file.key));
        }),
    );
    return !this.importedFolders.has(folderOf(key));
  }

  /** Python's manifests are not in the package graph. */
  private pythonOffer(folder: string): Offer {
    return cached(this.pythonOffers, folder, () => {
      if (folder === '') return 'nothing';
      const signs = this.signsIn(folder);
      if (applicationSign.test(signs)) return 'nothing';
      return pythonLibrarySign.test(signs) ? 'all' : this.pythonOffer(folderOf(folder));
    });
  }

  private signsIn(folder: string): string {
    return (this.filesIn.get(folder) ?? [])
      .map((key) => (manifestName.test(baseNameOf(key)) ? (this.codebase.readText(key) ?? '') : baseNameOf(key)))
      .join('\n');
  }

  private isDependedOn({ ecosystem, name }: Package): boolean {
    return this.dependedOn.has(`${ecosystem} ${name}`);
  }

  private isApplication(owner: Package): boolean {
    const { folder, ecosystem, name } = owner;
    if (this.isDependedOn(owner)) return false;
    // Without a manifest nothing can be published.
    if (ecosystem === '') return true;
    const programs = this.programsOf.get(owner) ?? [];
    // Go's libraries often bring commands along, in folders of their own.
    if (programs.some(({ language }) => language === 'go'))
      return !hosted.test(name) || programs.some(({ key }) => folderOf(key) === folder);
    const signs = this.signsIn(folder);
    if (applicationSign.test(signs)) return true;
    if (librarySign.test(signs) || this.codebase.files.has(`${folder}/src/lib.rs`)) return false;
    return programs.length > 0;
  }

  private readNodePackage(owner: Package): Offer {
    const text = this.codebase.readText(`${owner.folder}/package.json`) ?? '';
    const manifest = attempt(() => JSON.parse(text) as Record<string, unknown> | null);
    if (!manifest) return 'all';
    const targets = entryFields.flatMap((field) => stringsIn(manifest[field]));
    const code = targets.filter((target) => !/\.(json|css|scss)$/.test(target));
    const sources = code.map((target) => this.sourcesOf(owner.folder, target));
    const implied = ['index', 'main', 'server', 'app', 'App'].flatMap((name) =>
      this.sourcesOf(owner.folder, `dist/${name}`),
    );
    for (const file of [...sources.flat(), ...implied]) this.entries.add(file);
    const isPublished = !manifest.private && (code.length > 0 || 'files' in manifest || 'publishConfig' in manifest);
    if (!isPublished && !this.isDependedOn(owner)) return 'nothing';
    // Where an entry's source is not found, a bundler may have made it from any file.
    return sources.length > 0 && sources.every((files) => files.length > 0) ? 'entries' : 'all';
  }

  /** A manifest names the compiler's output. */
  private sourcesOf(folder: string, target: string): SourceFile[] {
    const stem = joinKey(target).replace(/(\.d)?\.([cm]?[jt]sx?|vue|svelte)$/, '');
    const stems = [stem, ...['src/', 'src/lib/', ''].map((source) => stem.replace(outputFolder, source))];
    return [...new Set(stems)]
      .flatMap((one) => endings.flatMap((ending) => [`${one}${ending}`, `${one}/index${ending}`]))
      .flatMap((path) => this.codebase.graph.file(joinKey(folder, path)) ?? []);
  }
}
