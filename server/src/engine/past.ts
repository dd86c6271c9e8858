import { Calls } from '../graph/calls';
import type { Graph } from '../graph/graph';
import { copyGraph } from '../graph/snapshot';
import type { Codebase, Repository, StandIn } from '../resolve/codebase';
import type { Program } from '../resolve/program';
import { overlaidFile, type InventoryFile } from '../workspace/inventory';
import type { Overlay } from '../workspace/revision';
import { Indexer, type IndexerParts, type IndexerState } from './indexer';
import { ReplicaThreads, type ThreadOptions } from './replica-threads';
import type { IndexSettings } from './settings';

/** What an engine lends to a view of its past. */
export interface Lent extends Pick<IndexerParts, 'facts' | 'parser'> {
  files: ReadonlyMap<string, InventoryFile>;
  state: IndexerState;
  settings: IndexSettings;
  threads?: ThreadOptions;
}

/**
 * The workspace with other texts in some files, such as those of a past revision. It copies the graph's arrays and
 * updates the copy as after an edit. The listing, the facts and the parsers are the engine's own, so the engine must
 * not change while this is in use. Symbols of unchanged files have the same rows in both graphs.
 */
export class Past implements Codebase {
  readonly version = 0;
  readonly graph: Graph;
  readonly calls: Calls;
  readonly threads: ReplicaThreads;
  readonly files: Map<string, InventoryFile>;
  readonly repositories: readonly Repository[];
  readonly settings: Codebase['settings'];
  readonly cacheFolder: string;
  readonly dataFolder: string;
  private readonly indexer: Indexer;

  constructor(
    private readonly present: Codebase,
    private readonly overlay: Overlay,
    lent: Lent,
    signal?: AbortSignal,
  ) {
    this.repositories = present.repositories;
    this.settings = present.settings;
    this.cacheFolder = present.cacheFolder;
    this.dataFolder = present.dataFolder;
    const kept = [...lent.files.values()].filter(({ key }) => !overlay.has(key));
    const laid = [...overlay].flatMap(([key, text]) => (text === undefined ? [] : overlaidFile(key, text)));
    const sorted = [...kept, ...laid].sort((a, b) => (a.key < b.key ? -1 : 1));
    this.files = new Map(sorted.map((file) => [file.key, file]));
    this.graph = copyGraph(present.graph);
    this.calls = new Calls(this.graph, () => this.program.packages);
    this.threads = new ReplicaThreads(this, lent.threads);
    this.indexer = new Indexer({
      graph: this.graph,
      inventory: this,
      facts: lent.facts,
      parser: lent.parser,
      threads: this.threads,
      readText: (key) => this.readText(key),
      // An error thrown while parsing would end up in the pool, which others use too.
      onProgress: ({ phase }) => phase === 'linking' && signal?.throwIfAborted(),
    });
    this.indexer.restore(lent.state);
    this.indexer.prepare(lent.settings, false);
    this.indexer.add(overlay.keys());
  }

  get program(): Program {
    return this.indexer.linker.program;
  }

  /** Parses the texts whose facts are not cached, and resolves the files that they concern. */
  async update(): Promise<void> {
    // A second round is needed only if facts were lost during the first.
    for (let round = 0; round < 2 && this.indexer.hasWork; round++) await this.indexer.update();
  }

  readText(key: string): string | undefined {
    return this.overlay.has(key) ? this.overlay.get(key) : this.present.readText(key);
  }

  readStandIn(key: string, part: StandIn): string | undefined {
    return this.present.readStandIn?.(key, part);
  }

  absolutePath(key: string): string {
    return this.present.absolutePath(key);
  }

  keyOf(absolutePath: string): string | undefined {
    return this.present.keyOf(absolutePath);
  }
}
