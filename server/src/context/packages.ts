import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import { compareText } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { folderOf } from '../languages/kit/paths';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';

export interface Package {
  /** `repo` or `repo/folder`. */
  folder: string;
  files: SourceFile[];
  /** The packages that it uses, each with the number of sites. */
  uses: Map<Package, number>;
}

const manifest =
  /\/(package\.json|go\.mod|pyproject\.toml|setup\.py|Cargo\.toml|pom\.xml|build\.(gradle(\.kts)?|sbt)|[^/]+\.(csproj|gemspec)|composer\.json|pubspec\.yaml|mix\.exs|Package\.swift)$/;
/** A package with this share of the files, and at least so many, is shown as its folders. */
const dominantShare = 0.6;
const minSplitFiles = 12;

/** Groups files by the nearest folder with a manifest, or where one such holds most of them, by its folders. */
export function packagesOf({ graph, files: all }: Codebase, files: SourceFile[]): Package[] {
  const roots = new Set([...all.keys()].filter((key) => manifest.test(key)).map(folderOf));
  const groups = groupBy(files, ({ key }) => {
    let folder = folderOf(key);
    while (!roots.has(folder) && folder.includes('/')) folder = folderOf(folder);
    return folder;
  });
  for (const [folder, held] of groups) {
    if (held.length < Math.max(minSplitFiles, files.length * dominantShare)) continue;
    const inner = groupBy(held, ({ key }) =>
      key.slice(0, Math.max(folder.length, key.indexOf('/', folder.length + 1))),
    );
    if (inner.size === 1 && inner.has(folder)) continue;
    // Entries added here are visited too, which goes down through `src` and the like.
    if (!inner.has(folder)) groups.delete(folder);
    for (const [name, some] of inner) groups.set(name, some);
  }
  const packages = [...groups].map(([folder, held]): Package => ({ folder, files: held, uses: new Map() }));
  // By symbol, since looking up each edge's file in the symbol table misses the processor's cache.
  const holders = new Int32Array(graph.symbols.limit).fill(-1);
  packages.forEach((one, i) => {
    for (const { symbols } of one.files) for (let row = 0; row < symbols.length; row++) holders[symbols[row]] = i;
  });
  for (const user of packages) {
    for (const { edges } of user.files) {
      for (let offset = EdgeColumn.To; offset < edges.length; offset += edgeWidth) {
        const holder = edges[offset] < 0 ? -1 : holders[edges[offset]];
        const used = holder < 0 ? undefined : packages[holder];
        if (used && used !== user) user.uses.set(used, (user.uses.get(used) ?? 0) + 1);
      }
    }
  }
  return packages.sort((a, b) => compareText(a.folder, b.folder));
}
