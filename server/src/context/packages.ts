import { EdgeColumn, edgeWidth } from '../graph/edge-rows';
import { compareText } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { groupBy } from '../protocol/group-by';
import type { Codebase } from '../resolve/codebase';

export interface Package {
  /** `repo` or `repo/folder`. */
  folder: string;
  files: SourceFile[];
  /** The packages that it uses, each with the number of sites. */
  uses: Map<Package, number>;
}

/** A folder with this share of the files is large, unless it has very few. A package of many files is large anywhere. */
const largeShare = 0.2;
const minLargeFiles = 12;
const largePackageFiles = 300;
/** A subfolder with less than this share of the files stays part of the folder around it. */
const minPartShare = 0.01;

/** Groups files by the nearest folder with a manifest, and large groups by their subfolders. */
export function packagesOf({ graph, program }: Codebase, files: SourceFile[]): Package[] {
  const byManifest = groupBy(files, ({ key }) => program.packages.folderOf(key));
  const large = Math.max(minLargeFiles, files.length * largeShare);
  const split = (folder: string, held: SourceFile[], limit: number): [string, SourceFile[]][] => {
    if (held.length < limit) return [[folder, held]];
    const inner = groupBy(held, ({ key }) =>
      key.slice(0, Math.max(folder.length, key.indexOf('/', folder.length + 1))),
    );
    const least = Math.min(files.length * minPartShare, held.length / minLargeFiles);
    const parts = [...inner].filter(([name, some]) => name !== folder && some.length >= least);
    const taken = new Set(parts.flatMap(([, some]) => some));
    const rest = held.filter((file) => !taken.has(file));
    return [
      ...(rest.length > 0 ? [[folder, rest] satisfies [string, SourceFile[]]] : []),
      // A subfolder with nearly everything, such as `src`, has divided nothing yet.
      ...parts.flatMap(([name, some]) => split(name, some, some.length > held.length * 0.9 ? 0 : large)),
    ];
  };
  const groups = [...byManifest].flatMap(([folder, held]) => split(folder, held, Math.min(large, largePackageFiles)));
  const packages = groups.map(([folder, held]): Package => ({ folder, files: held, uses: new Map() }));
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
