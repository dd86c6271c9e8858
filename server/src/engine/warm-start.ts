import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';
import { folderOf } from '../languages/kit/paths';
import type { Directory } from '../packs/directory';
import type { Pack } from '../packs/pack';
import { PackError } from '../packs/seal';
import { cached } from '../protocol/cached';
import { ProjectWithLibraries } from '../resolve/library-project';
import type { Linker } from '../resolve/linker';
import { librariesLookup } from '../resolve/lookups';
import { buildIdentity } from '../store/cache-folders';
import type { Inventory } from '../workspace/inventory';
import { inSlices } from '../workspace/slices';
import { hashOfText, readTextFile } from '../workspace/source-text';
import { adoptPack } from './adopt-pack';
import type { Facts } from './fact-cache';
import type { Indexer } from './indexer';
import type { IndexSettings } from './settings';

const maxComparedBytes = 8 * 2 ** 20;

interface Parts {
  graph: Graph;
  inventory: Inventory;
  facts: Facts;
  indexer: Indexer;
  settings: IndexSettings;
}

/**
 * Starts an empty graph from the packs of its checkouts, and returns the keys that are left to index. Every pack gives
 * its facts. The largest also gives its edges, and the other repositories are then added as if they were new.
 */
export async function startFromPacks(directory: Directory, parts: Parts): Promise<string[]> {
  const { graph, inventory, facts, indexer, settings } = parts;
  const left = new Set(inventory.files.keys());
  for (const [repo, listed] of [...directory.replaced].sort(([, a], [, b]) => b.lines - a.lines)) {
    try {
      const pack = await listed.source.pack(listed);
      const { id, maxFileBytes } = pack.json('build');
      if (id !== buildIdentity()) continue;
      const same = await keepFacts(repo, pack, inventory, facts);
      // Lookups are hashes of keys, and a Python package at the top is named by the folders above it.
      if (graph.slots.length > 0 || repo !== pack.summary.name || pack.files.has('__init__.py')) continue;
      const files = adoptPack(graph, indexer.linker, repo, pack, true);
      indexer.restore({ maxFileBytes, readsLibraries: settings.readsLibraries, probes: [] });
      if (settings.readsLibraries) lookForLibraries(indexer.linker, files);
      for (const path of pack.files.keys()) left.add(`${repo}/${path}`);
      for (const key of same) left.delete(key);
    } catch (error) {
      // It only costs the head start.
      if (!(error instanceof PackError)) throw error;
    }
  }
  return [...left];
}

/** Stores the facts of the files that have the packed text, and returns their keys. */
async function keepFacts(repo: string, pack: Pack, inventory: Inventory, facts: Facts): Promise<string[]> {
  const same: string[] = [];
  await inSlices([...pack.files.values()], ({ path, hash, source }) => {
    const key = `${repo}/${path}`;
    const file = inventory.files.get(key);
    if (!file || source?.status === 'skipped') return;
    const text = file.unsaved ?? readTextFile(inventory.absolutePath(key), maxComparedBytes);
    if (hash !== (typeof text === 'string' ? hashOfText(text) : '')) return;
    const packed = pack.factsOf(path);
    if (packed) facts.put({ key, repo, path, hash }, packed);
    same.push(key);
  });
  return same;
}

/** A pack knows no installed dependencies. Files that might gain from them are resolved again, or made to notice them. */
function lookForLibraries(linker: Linker, files: readonly SourceFile[]): void {
  const project = new ProjectWithLibraries(linker.program);
  const found = new Map<string, { isInstalled: boolean; lookups: Uint32Array }>();
  for (const file of files.filter(({ lookups }) => lookups.includes(librariesLookup))) {
    const { name, libraries } = languageNamed(file.language).ecosystem ?? {};
    const { isInstalled, lookups } = cached(found, `${name} ${folderOf(file.key)}`, () => ({
      isInstalled: libraries?.areInstalledFor(folderOf(file.key), project) ?? false,
      lookups: project.log.cutLookups(),
    }));
    if (isInstalled) linker.resolveAgain([file.key]);
    else file.lookups = Uint32Array.from(new Set([...file.lookups, ...lookups])).sort();
  }
}
