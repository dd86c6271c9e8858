import type { Inventory } from '../workspace/inventory';
import { readTextFile } from '../workspace/source-text';

/** Specifications and lock files are read up to this size even where source of that size is skipped. */
const maxReadBytes = 8 * 2 ** 20;
const maxCachedUnits = 8 * 2 ** 20;

/** The text of recently read files: one tool result often quotes the same file many times. */
export class TextCache {
  /** The least recently used first. */
  private readonly entries = new Map<string, { stamp: string; text: string }>();
  private units = 0;

  constructor(private readonly inventory: Inventory) {}

  read(key: string, maxFileBytes: number): string | undefined {
    const file = this.inventory.files.get(key);
    if (!file || file.unsaved !== undefined) return file?.unsaved;
    const cached = this.entries.get(key);
    this.drop(key);
    const text =
      cached?.stamp === file.stamp
        ? cached.text
        : readTextFile(this.inventory.absolutePath(key), Math.max(maxFileBytes, maxReadBytes));
    if (typeof text !== 'string') return undefined;
    for (const oldest of this.entries.keys()) {
      if (this.units + text.length <= maxCachedUnits) break;
      this.drop(oldest);
    }
    this.entries.set(key, { stamp: file.stamp, text });
    this.units += text.length;
    return text;
  }

  private drop(key: string): void {
    this.units -= this.entries.get(key)?.text.length ?? 0;
    this.entries.delete(key);
  }
}
