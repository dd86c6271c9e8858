import { usesLookup } from '../facts/surface';
import { wordTest } from '../facts/word-filter';
import type { Graph } from '../graph/graph';
import type { SourceFile } from '../graph/model';
import { languageNamed } from '../languages';

/** An update asks for a few names, and a scan is cheaper for those. Past this many, as in a first index, sorting pays. */
const maxScans = 200;
/** A lookup and a file's position share one double. */
const maxFiles = 2 ** 21;

/** The position of the first of `count` sorted values that is not below `wanted`. */
function firstFrom(wanted: number, count: number, valueAt: (i: number) => number): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds the files that use a name by their surfaces, in languages with `recordsUses`. Valid until a file changes. */
export class NameUsers {
  private readonly files: SourceFile[];
  private readonly scanned = new Map<string, string[]>();
  private index: Float64Array | undefined;

  constructor(graph: Graph) {
    this.files = graph.files().filter((file) => file.surface.length > 0 && languageNamed(file.language).recordsUses);
  }

  /** Their keys, sorted. */
  filesUsing(name: string): string[] {
    let keys = this.scanned.get(name);
    if (!keys) this.scanned.set(name, (keys = this.scanned.size < maxScans ? this.scan(name) : this.lookUp(name)));
    return keys;
  }

  private scan(name: string): string[] {
    const [lookup, mayHoldName] = [usesLookup(name), wordTest(name)];
    const isUser = ({ words, surface }: SourceFile): boolean =>
      mayHoldName(words) && surface[2 * firstFrom(lookup, surface.length / 2, (i) => surface[2 * i])] === lookup;
    return this.files.filter(isUser).map(({ key }) => key);
  }

  private lookUp(name: string): string[] {
    const index = (this.index ??= this.sortedEntries());
    const [start, mayHoldName] = [usesLookup(name) * maxFiles, wordTest(name)];
    const keys: string[] = [];
    for (let i = firstFrom(start, index.length, (at) => index[at]); index[i] < start + maxFiles; i++) {
      const { key, words } = this.files[index[i] - start];
      // As in a scan, so that both give the same where two hashes collide.
      if (mayHoldName(words)) keys.push(key);
    }
    return keys;
  }

  private sortedEntries(): Float64Array {
    const entries = new Float64Array(this.files.reduce((sum, { surface }) => sum + surface.length / 2, 0));
    let size = 0;
    this.files.forEach(({ surface }, position) => {
      for (let i = 0; i < surface.length; i += 2) entries[size++] = surface[i] * maxFiles + position;
    });
    return entries.sort();
  }
}
