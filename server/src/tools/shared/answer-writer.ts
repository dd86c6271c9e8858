import { clipToBudget, countTokens } from './tokens';

export const defaultBudget = 2000;

/** The newline after a block can join a slash or a newline that follows it, which may cost one token more. */
const costOf = (block: string): number => countTokens(`${block}\n`) + (/^(\/|\s*$|\s*\n)/.test(block) ? 1 : 0);

/** Builds an answer from blocks of one or more lines, within a budget of tokens. Write the best first. */
export class AnswerWriter {
  private readonly body: string[] = [];
  private readonly footers: string[] = [];
  private counted = 0;
  /** Blocks that have only been measured in bytes so far, which is enough while the budget is far off. */
  private uncounted: string[] = [];
  private uncountedBytes = 0;

  constructor(readonly budget = defaultBudget) {}

  get remaining(): number {
    for (const block of this.uncounted) this.counted += costOf(block);
    this.uncounted = [];
    this.uncountedBytes = 0;
    return this.budget - this.counted;
  }

  /** Whether the block would fit and leave `spare` tokens. */
  fits(block: string, spare = 0): boolean {
    if (this.counted + this.uncountedBytes + Buffer.byteLength(block) + 2 + spare <= this.budget) return true;
    return costOf(block) + spare <= this.remaining;
  }

  /** Adds the block if it fits whole and leaves `spare` tokens. */
  add(block: string, spare = 0): boolean {
    if (!this.fits(block, spare)) return false;
    this.write(block);
    return true;
  }

  /** Adds a block that must be there, such as the first line. If the budget is too small for it, the answer is clipped. */
  write(block: string): void {
    this.body.push(block);
    this.charge(block);
  }

  /** Sets room aside now for a block that is printed at the end, such as a caveat. It never takes more than half of what is left. */
  footer(block: string): boolean {
    if (!this.fits(`${block}\n${block}`)) return false;
    this.footers.push(block);
    this.charge(block);
    return true;
  }

  /**
   * Adds items until one does not fit, then the line that `cut` makes of the number left out: it should name the call
   * that gets them. Leaves `spare` tokens for what follows, and returns how many items were added.
   */
  list<Item>(
    items: readonly Item[],
    render: (item: Item, index: number) => string,
    cut: (left: number) => string = (left) => `… ${left} more; raise budget`,
    spare = 0,
  ): number {
    for (let i = 0; i < items.length; i++) {
      const block = render(items[i], i);
      const left = items.length - i - 1;
      if (!this.fits(left > 0 ? `${block}\n${cut(left)}` : block, spare)) {
        if (!this.add(cut(left + 1))) this.add(`… ${left + 1} more`);
        return i;
      }
      this.write(block);
    }
    return items.length;
  }

  toString(): string {
    return clipToBudget([...this.body, ...this.footers].join('\n'), this.budget);
  }

  private charge(block: string): void {
    this.uncounted.push(block);
    this.uncountedBytes += Buffer.byteLength(block) + 2;
  }
}

/** Such as `1 file` and `2,048 files`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

/** The largest number up to `most` that passes a test which all smaller ones pass too; 0 if none does. */
export function largestPassing(most: number, passes: (count: number) => boolean): number {
  let [low, high] = [0, most + 1];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** The first few, such as `a, b, c, …`. */
export const someOf = (items: string[], most = 3): string =>
  `${items.slice(0, most).join(', ')}${items.length > most ? ', …' : ''}`;

/** The first few and a count of the rest, such as `a, b, c +4`. */
export const countedList = (items: string[], most: number): string =>
  `${items.slice(0, most).join(', ')}${items.length > most ? ` +${items.length - most}` : ''}`;
