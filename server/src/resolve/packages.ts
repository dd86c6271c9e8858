import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import type { SourceFile } from '../graph/model';
import { languageNamed, languageOfPath, languages } from '../languages';
import type { Ecosystem, Manifest } from '../languages/kit/ecosystem';
import { folderOf, foldersUp, repoOf } from '../languages/kit/paths';
import { cached } from '../protocol/cached';
import { groupBy } from '../protocol/group-by';
import { namesOf } from './lookups';
import type { Program } from './program';
import { RecordedProject } from './project';

export interface Package extends Manifest {
  /** Empty for a repository without a manifest. */
  ecosystem: string;
  /** `repo` or `repo/folder`. */
  folder: string;
}

const ecosystems = [...new Set(languages.flatMap(({ ecosystem }) => ecosystem ?? []))];
const manifestNames = new Set(ecosystems.flatMap(({ manifests }) => manifests));

export const isManifest = (key: string): boolean => namesOf(key).some((name) => manifestNames.has(name));

/** The packages of the workspace and how they depend on each other. Valid until a file changes. */
export class PackageGraph {
  private readonly project: RecordedProject;
  private readonly manifests: Map<string, { key: string; ecosystem: Ecosystem }[]>;
  private readonly packages = new Map<string, Package>();
  private readonly byFolder = new Map<string, Package>();
  private builds: Set<Package>[] | undefined;

  constructor(private readonly program: Program) {
    this.project = new RecordedProject(program);
    const all = ecosystems.flatMap((ecosystem) =>
      ecosystem.manifests.flatMap((name) => program.tree.filesNamed(name).map((key) => ({ key, ecosystem }))),
    );
    this.manifests = groupBy(all, ({ key }) => folderOf(key));
  }

  /** One for each ecosystem that has a manifest in a folder. */
  get all(): Package[] {
    return [...new Set([...this.manifests.values()].flat().map(({ key, ecosystem }) => this.read(key, ecosystem)))];
  }

  /** The nearest folder with any manifest, or else the repository. */
  folderOf(key: string): string {
    return foldersUp(folderOf(key)).find((folder) => this.manifests.has(folder)) ?? repoOf(key);
  }

  /** The nearest package of the file's own ecosystem, or else its repository. */
  packageOf(key: string): Package {
    const wanted = languageOfPath(key)?.language.ecosystem;
    return cached(this.byFolder, `${wanted?.name} ${folderOf(key)}`, () => {
      const above = foldersUp(folderOf(key)).flatMap((folder) => this.manifests.get(folder) ?? []);
      const nearest = above.find(({ ecosystem }) => !wanted || ecosystem === wanted);
      return nearest ? this.read(nearest.key, nearest.ecosystem) : this.read(`${repoOf(key)}/`);
    });
  }

  /** Whether the code of two files can be part of one program. */
  canShareProgram(a: SourceFile, b: SourceFile): boolean {
    const isProgram = (file: SourceFile): boolean => file.namespace === languageNamed(file.language).programNamespace;
    if (isProgram(a) && isProgram(b)) return folderOf(a.key) === folderOf(b.key);
    const [first, second] = [this.packageOf(a.key), this.packageOf(b.key)];
    if (first === second || first.ecosystem === '' || second.ecosystem === '') return true;
    return (this.builds ??= this.findBuilds()).some((build) => build.has(first) && build.has(second));
  }

  private read(key: string, ecosystem?: Ecosystem): Package {
    const folder = folderOf(key);
    return cached(this.packages, `${ecosystem?.name} ${folder}`, () => {
      const { name = '', version = '', dependencies = [] } = ecosystem?.readManifest?.(key, this.project) ?? {};
      return { ecosystem: ecosystem?.name ?? '', folder, name, version, dependencies };
    });
  }

  /** Each package with all that it depends on, by its manifest or by what its code uses. */
  private findBuilds(): Set<Package>[] {
    const { graph } = this.program;
    const { all } = this;
    const named = groupBy(all, ({ ecosystem, name }) => `${ecosystem} ${name}`);
    const declared = ({ ecosystem, dependencies }: Package): Package[] =>
      dependencies.flatMap((name) => named.get(`${ecosystem} ${name}`) ?? []);
    const uses = new Map(all.map((one) => [one, new Set(declared(one))]));
    const owners = graph.slots.map((file) => file && this.packageOf(file.key));
    for (const { slot, edges } of graph.files()) {
      const used = cached(uses, owners[slot] as Package, () => new Set<Package>());
      for (let offset = EdgeColumn.To; offset < edges.length; offset += edgeWidth)
        if (edges[offset] >= 0) used.add(owners[graph.fileOf(edges[offset]).slot] as Package);
    }
    return [...uses.keys()].map((root) => {
      const build = new Set([root]);
      for (const one of build) for (const used of uses.get(one) ?? []) build.add(used);
      return build;
    });
  }
}
