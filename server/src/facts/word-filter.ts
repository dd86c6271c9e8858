// A Bloom filter of the words in a file's text, so that a search for a name need not read the files that lack it.

/** A filter is built at this size, 16 KB, and then halved while at most a third of its bits are set. */
const maxCells = 4096;
const minCells = 2;
const hashCount = 3;

const isWordUnit = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

/** A word is a run of ASCII letters, digits and underscores. Any other character of a name only splits it. */
function forEachWordHash(text: string, visit: (hash: number) => void): void {
  for (let at = 0, hash = 0, length = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code < 128 && isWordUnit[code] === 1) {
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      length++;
    } else if (length > 0) {
      visit(hash ^ (hash >>> 15));
      hash = length = 0;
    }
  }
}

const bitOf = (hash: number, i: number): number => (hash + Math.imul(i, (hash >>> 17) | 1)) & (32 * maxCells - 1);

const scratch = new Uint32Array(maxCells);

export function wordFilterOf(text: string): Uint32Array {
  scratch.fill(0);
  let setBits = 0;
  forEachWordHash(text, (hash) => {
    for (let i = 0; i < hashCount; i++) {
      const bit = bitOf(hash, i);
      setBits += ~(scratch[bit >>> 5] >>> bit) & 1;
      scratch[bit >>> 5] |= 1 << bit;
    }
  });
  let cells = maxCells;
  while (cells > minCells && setBits * 3 <= (cells / 2) * 32) {
    cells /= 2;
    for (let i = 0; i < cells; i++) scratch[i] |= scratch[i + cells];
  }
  return scratch.slice(0, cells);
}

/** Returns a test of a file's filter: false means that the file does not contain this name as a whole word. */
export function wordTest(name: string): (filter: Uint32Array) => boolean {
  const bits: number[] = [];
  forEachWordHash(name, (hash) => bits.push(...Array.from({ length: hashCount }, (_, i) => bitOf(hash, i))));
  return (filter) => bits.every((bit) => (filter[(bit >>> 5) & (filter.length - 1)] & (1 << bit)) !== 0);
}
