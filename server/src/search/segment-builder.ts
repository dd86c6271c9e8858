import { isCallable } from '../facts/facts';
import type { Graph } from '../graph/graph';
import { grown } from '../graph/growable';
import type { SourceFile, SymbolInfo, SymbolRef } from '../graph/model';
import type { ThreadTask } from '../workspace/threads';
import { fingerprintOf, type Segment, type SegmentFile } from './segment';
import { summaryRange } from './summary';
import { TermScanner } from './term-scanner';
import { Field, nameTerm, packLengths, withOccurrence, wordTerm } from './terms';
import { splitWords } from './words';

/** File names that say nothing, so that the folder's name stands for them. */
const unnamedFile = /\/(index\.\w+|__init__\.pyi?|init\.lua|(mod|lib|main)\.rs|main\.go)$/;

/** The name that a file goes by: `cart` for both `src/cart.ts` and `src/cart/index.ts`. */
export function moduleNameOf(path: string): string {
  const steps = path.replace(/\.[^./]*$/, '').split('/');
  return steps[steps.length - (unnamedFile.test(path) ? 2 : 1)];
}

const sizeOfNumber = (value: number): number => (value < 0x80 ? 1 : Math.ceil((32 - Math.clz32(value)) / 7));

/** Each symbol is a document of the text that none of its children holds, so a file is the sum of its symbols. */
export class SegmentBuilder {
  /** The length of the text added so far. */
  size = 0;
  private readonly scanner = new TermScanner();
  private readonly files: SegmentFile[] = [];
  private readonly lengths: number[] = [];
  /** By document: where its postings end. */
  private readonly postingEnds: number[] = [];
  private postingTerms = new Int32Array(1 << 10);
  private postingCounts = new Int32Array(1 << 10);
  private postingCount = 0;
  /** By term number: its latest posting plus one. */
  private latest = new Int32Array(1 << 10);
  private documentStart = 0;
  private field: Field = Field.Body;

  constructor(private readonly graph: Graph) {}

  addFile(file: SourceFile, text: string): void {
    const { graph } = this;
    const fingerprint = fingerprintOf(graph, file);
    this.files.push({ key: file.key, fingerprint, firstDocument: this.lengths.length, size: text.length });
    this.size += text.length;
    const symbols = Array.from(file.symbols, (symbol) => graph.info(symbol));
    const children = new Map<SymbolRef, SymbolInfo[]>(symbols.map(({ ref }) => [ref, []]));
    for (const symbol of symbols) children.get(graph.parentOf(symbol.ref))?.push(symbol);
    const moduleName = moduleNameOf(file.path);
    for (const symbol of symbols) {
      const parent = graph.parentOf(symbol.ref);
      this.documentStart = this.postingCount;
      const name = parent < 0 ? this.addText(Field.Name, moduleName) : this.addName(symbol);
      this.addText(Field.Owner, parent < 0 ? file.key.replace(/\.[^./]*$/, '') : moduleName);
      if (parent >= 0 && graph.parentOf(parent) >= 0) this.addText(Field.Owner, graph.nameOf(parent));
      const whole = parent < 0 ? { ...symbol, docStart: 0, end: text.length } : symbol;
      const [from, to] = summaryRange(text, whole);
      const summary = this.addText(Field.Summary, text, from, to);
      const body = this.addBody(text, whole, children.get(symbol.ref) ?? [], [from, to]);
      this.lengths.push(packLengths(name, summary, body));
      this.postingEnds.push(this.postingCount);
    }
  }

  finish(): Segment {
    const { terms: termOfNumber, words } = this.scanner;
    const sizes = new Uint32Array(termOfNumber.length);
    this.forEachPosting((term, step, counts) => (sizes[term] += sizeOfNumber(step) + sizeOfNumber(counts)));
    const terms = Uint32Array.from(termOfNumber).sort();
    const starts = new Uint32Array(terms.length + 1);
    const cursors = new Uint32Array(terms.length);
    terms.forEach((term, i) => {
      const number = this.scanner.numberOf(term);
      cursors[number] = starts[i];
      starts[i + 1] = starts[i] + sizes[number];
    });
    const postings = new Uint8Array(starts[terms.length]);
    const write = (term: number, value: number): void => {
      for (; value >= 0x80; value >>>= 7) postings[cursors[term]++] = value | 0x80;
      postings[cursors[term]++] = value;
    };
    this.forEachPosting((term, step, counts) => {
      write(term, step);
      write(term, counts);
    });
    const lengths = Int32Array.from(this.lengths);
    return { files: this.files, lengths, terms, starts, postings, words: [...words].join('\n') };
  }

  private addName({ name, ref }: SymbolInfo): number {
    if (!this.graph.isListed(ref)) return 0;
    const words = splitWords(name);
    this.addText(Field.Name, name);
    this.addPosting(this.scanner.numberOf(nameTerm(name)));
    // Neighbouring words also count as a phrase; the scanner has already joined a name of two.
    for (let i = 1; words.length > 2 && i < words.length; i++) {
      this.addPosting(this.scanner.numberOf(wordTerm(words[i - 1] + words[i])));
    }
    return words.length;
  }

  private addBody(text: string, symbol: SymbolInfo, children: SymbolInfo[], summary: [number, number]): number {
    const holes = children.map(({ docStart, end }): [number, number] => [docStart, end]);
    let length = 0;
    let cursor = symbol.docStart;
    for (const [from, to] of [summary, ...holes].sort((a, b) => a[0] - b[0])) {
      length += this.addText(Field.Body, text, cursor, Math.min(from, symbol.end));
      cursor = Math.max(cursor, to);
    }
    length += this.addText(Field.Body, text, cursor, symbol.end);
    if (symbol.kind === 'module' || isCallable(symbol.kind)) return length;
    // A type is also found by the names of its members.
    return children.reduce((sum, child) => sum + this.addText(Field.Body, child.name), length);
  }

  private addText(field: Field, text: string, from = 0, to = text.length): number {
    this.field = field;
    return this.scanner.scan(text, from, Math.min(to, text.length), this.addPosting);
  }

  private readonly addPosting = (term: number): void => {
    if (term >= this.latest.length) this.latest = grown(this.latest, term + 1);
    if (this.latest[term] <= this.documentStart) {
      if (this.postingCount === this.postingTerms.length) {
        this.postingTerms = grown(this.postingTerms, this.postingCount + 1);
        this.postingCounts = grown(this.postingCounts, this.postingCount + 1);
      }
      this.postingTerms[this.postingCount] = term;
      this.latest[term] = ++this.postingCount;
    }
    const posting = this.latest[term] - 1;
    this.postingCounts[posting] = withOccurrence(this.postingCounts[posting], this.field);
  };

  private forEachPosting(visit: (term: number, step: number, counts: number) => void): void {
    const previous = new Int32Array(this.scanner.terms.length);
    let posting = 0;
    this.postingEnds.forEach((end, document) => {
      for (; posting < end; posting++) {
        const term = this.postingTerms[posting];
        visit(term, document - previous[term], this.postingCounts[posting]);
        previous[term] = document;
      }
    });
  }
}

export interface SearchReplica {
  graph: Graph;
  readText(key: string): string | undefined;
}

/** Builds one segment from the files in these slots. */
export const segmentTask: ThreadTask<SearchReplica, undefined, { id: number; slots: number[] }, Segment> = {
  name: 'search',
  needsEdges: false,
  start:
    (replica) =>
    ([{ slots }]) => {
      const builder = new SegmentBuilder(replica.graph);
      for (const file of slots.flatMap((slot) => replica.graph.slots[slot] ?? []))
        builder.addFile(file, replica.readText(file.key) ?? '');
      return builder.finish();
    },
};
