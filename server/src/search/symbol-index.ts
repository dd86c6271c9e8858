import type { Graph } from '../graph/graph';
import { grown } from '../graph/growable';
import type { SourceFile } from '../graph/model';
import { repoOf } from '../languages/kit/paths';
import { whileRunning, type Count, type DerivedIndex, type Steps } from '../workspace/slices';
import type { Threads } from '../workspace/threads';
import { findTerm, fingerprintOf, type Segment, type SegmentFile } from './segment';
import { SegmentBuilder, segmentTask, type SearchReplica } from './segment-builder';
import type { SegmentFolder } from './segment-folder';
import { bodyLength, summaryLength, type Term } from './terms';

/** In characters of source. This bounds the memory that building takes, and the work that an edit can set off. */
const maxSegmentSize = 16 << 20;
/** How fast one core indexes text. */
const charactersPerMs = 10_000;
/** Below this, building again costs no more than reading. */
const minSavedSize = 64 << 10;

/** The live symbols that hold a term, those of one file together. The arrays are reused by the next look-up. */
export interface Postings {
  length: number;
  symbols: Int32Array;
  counts: Int32Array;
}

interface Part {
  segment: Segment;
  /** By document; -1 where the file has since changed or gone. */
  symbols: Int32Array;
  liveSize: number;
  size: number;
}

interface Placement {
  part: Part;
  entry: SegmentFile;
  file: SourceFile;
  /** The number of terms in the file. */
  length: number;
}

const repoOfSegment = ({ files }: Segment): string => repoOf(files.at(0)?.key ?? '');

/**
 * An inverted index of the graph's symbols: large immutable segments, and smaller ones for what has changed since.
 * Every statistic counts live symbols only, so results equal those of a fresh index.
 */
export class SymbolIndex implements DerivedIndex {
  readonly name = 'search';
  /** By symbol; see `packLengths`. */
  lengths = new Int32Array(0);
  /** By file slot: the number of terms. */
  fileLengths = new Int32Array(0);
  symbolCount = 0;
  fileCount = 0;
  totalLength = 0;
  private parts: Part[] = [];
  private readonly placements = new Map<string, Placement>();
  private readonly found: Postings = { length: 0, symbols: new Int32Array(0), counts: new Int32Array(0) };
  private loadedRepos = new Set<string>();
  private graphVersion = -1;
  private work: Steps | undefined;

  constructor(
    readonly graph: Graph,
    private readonly readText: (key: string) => string | undefined,
    private readonly folder?: SegmentFolder,
    private readonly threads?: Threads<SearchReplica>,
  ) {}

  get segments(): Segment[] {
    return this.parts.map((part) => part.segment);
  }

  step(): Count | undefined {
    while (this.work || this.graphVersion !== this.graph.version) {
      const work = this.work ?? this.catchUp();
      // Steps that throw are over, so the next call must begin again.
      this.work = undefined;
      const { done, value } = work.next();
      if (done) continue;
      this.work = work;
      return value;
    }
    return undefined;
  }

  postings(term: Term): Postings {
    const { found } = this;
    let length = 0;
    for (const { segment, symbols } of this.parts) {
      const position = findTerm(segment, term);
      if (position < 0) continue;
      const { postings, starts } = segment;
      const end = starts[position + 1];
      let at = starts[position];
      found.symbols = grown(found.symbols, length + ((end - at) >> 1));
      found.counts = grown(found.counts, found.symbols.length);
      for (let document = 0; at < end;) {
        let step = postings[at] & 0x7f;
        for (let shift = 7; postings[at++] >= 0x80; shift += 7) step |= (postings[at] & 0x7f) << shift;
        let counts = postings[at] & 0x7f;
        for (let shift = 7; postings[at++] >= 0x80; shift += 7) counts |= (postings[at] & 0x7f) << shift;
        document += step;
        if (symbols[document] < 0) continue;
        found.symbols[length] = symbols[document];
        found.counts[length++] = counts;
      }
    }
    found.length = length;
    return found;
  }

  has(term: Term): boolean {
    return this.postings(term).length > 0;
  }

  private *catchUp(): Steps {
    const repos = new Set(this.graph.files().map(({ repo }) => repo));
    const saved = [...repos].flatMap((repo) => (this.loadedRepos.has(repo) ? [] : (this.folder?.load(repo) ?? [])));
    this.loadedRepos = repos;
    const { version } = this.graph;
    this.followGraph();
    for (const segment of saved) this.attach(segment);
    let pending = this.unplacedFiles();
    const retired = this.retire(pending);
    if (retired.length > 0) pending = this.unplacedFiles();
    // Removing comes first, because a rebuilt segment may have the name of a retired one.
    for (const { segment } of retired) if (repos.has(repoOfSegment(segment))) this.folder?.remove(segment);
    yield* this.build(pending);
    this.measure();
    this.graphVersion = version;
  }

  private followGraph(): void {
    for (const [key, placement] of this.placements) {
      const file = this.graph.file(key);
      if (file === placement.file) continue;
      this.unplace(placement);
      this.place(placement.part, placement.entry);
    }
  }

  private unplacedFiles(): SourceFile[] {
    return this.graph.files().filter((file) => file.symbols.length > 0 && !this.placements.has(file.key));
  }

  /** Drops the segments that are mostly dead, and those small enough to build again along with the pending files. */
  private retire(pending: SourceFile[]): Part[] {
    const sizes = new Map<string, number>();
    for (const file of pending) sizes.set(file.repo, (sizes.get(file.repo) ?? 0) + this.sizeOf(file));
    const retired: Part[] = [];
    for (const part of this.parts.toSorted((a, b) => a.liveSize - b.liveSize)) {
      const repo = repoOfSegment(part.segment);
      const size = sizes.get(repo) ?? 0;
      const absorbed = part.liveSize <= size && part.liveSize + size <= maxSegmentSize / 4;
      if (!absorbed && part.liveSize * 2 > part.size) continue;
      retired.push(part);
      sizes.set(repo, size + part.liveSize);
    }
    for (const placement of this.placements.values()) if (retired.includes(placement.part)) this.unplace(placement);
    this.parts = this.parts.filter((part) => !retired.includes(part));
    return retired;
  }

  private *build(files: SourceFile[]): Steps {
    const { graph } = this;
    const groups = this.inGroups(files);
    const left = new Set(groups);
    const count = { done: 0, total: files.length };
    const accept = (segment: Segment): void => {
      this.attach(segment);
      if (segment.files.reduce((sum, { size }) => sum + size, 0) >= minSavedSize) this.folder?.save(segment);
    };
    const { version } = graph;
    const running = this.threads?.run(segmentTask, undefined, {
      items: groups.map((group, id) => ({ id, slots: group.map(({ slot }) => slot) })),
      batchSize: 1,
      estimatedMs: files.reduce((sum, file) => sum + this.sizeOf(file), 0) / charactersPerMs,
      isCurrent: () => graph.version === version,
      accept: (segment, [{ id, slots }]) => {
        accept(segment);
        left.delete(groups[id]);
        count.done += slots.length;
      },
    });
    yield* whileRunning(running, () => count);
    // The next round starts threads on the new graph.
    if (running && graph.version !== version) return;
    for (const group of left) {
      const builder = new SegmentBuilder(graph);
      for (const file of group) {
        // A file that changed during a pause waits for the next round.
        if (graph.file(file.key) === file) builder.addFile(file, this.readText(file.key) ?? '');
        yield { ...count, done: ++count.done };
      }
      accept(builder.finish());
    }
  }

  /** The files of each segment to be built. */
  private inGroups(files: SourceFile[]): SourceFile[][] {
    const groups: SourceFile[][] = [];
    let size = Infinity;
    for (const file of files) {
      if (size >= maxSegmentSize || file.repo !== groups[groups.length - 1][0].repo) {
        groups.push([]);
        size = 0;
      }
      groups[groups.length - 1].push(file);
      size += this.sizeOf(file);
    }
    return groups;
  }

  private sizeOf(file: SourceFile): number {
    return this.graph.info(file.symbols[0]).end;
  }

  private attach(segment: Segment): void {
    const size = segment.files.reduce((sum, entry) => sum + entry.size + 1, 0);
    const part = { segment, symbols: new Int32Array(segment.lengths.length).fill(-1), liveSize: 0, size };
    this.parts.push(part);
    for (const entry of segment.files) this.place(part, entry);
  }

  private place(part: Part, entry: SegmentFile): void {
    const file = this.graph.file(entry.key);
    if (!file || this.placements.has(file.key) || fingerprintOf(this.graph, file) !== entry.fingerprint) return;
    this.lengths = grown(this.lengths, this.graph.symbols.limit);
    let length = 0;
    file.symbols.forEach((symbol, i) => {
      const lengths = (this.lengths[symbol] = part.segment.lengths[entry.firstDocument + i]);
      length += bodyLength(lengths) + summaryLength(lengths);
    });
    part.symbols.set(file.symbols, entry.firstDocument);
    part.liveSize += entry.size + 1;
    this.placements.set(file.key, { part, entry, file, length });
  }

  private unplace({ part, entry, file }: Placement): void {
    part.symbols.fill(-1, entry.firstDocument, entry.firstDocument + file.symbols.length);
    part.liveSize -= entry.size + 1;
    this.placements.delete(file.key);
  }

  private measure(): void {
    this.fileLengths = new Int32Array(this.graph.slots.length);
    this.fileCount = this.placements.size;
    this.symbolCount = this.totalLength = 0;
    for (const { file, length } of this.placements.values()) {
      this.fileLengths[file.slot] = length;
      this.symbolCount += file.symbols.length;
      this.totalLength += length;
    }
  }
}
