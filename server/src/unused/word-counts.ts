import type { Text } from './mentions';

const fold = (word: string): string => word.replace(/[-_]/g, '').toLowerCase();

/** How often some words are written, in any spelling: `created_at`, `createdAt` and `created-at` are one. */
export class WordCounts {
  private readonly counts: Map<string, { all: number; inPaths: number }>;

  constructor(words: string[]) {
    this.counts = new Map(words.map((word) => [fold(word), { all: 0, inPaths: 0 }]));
  }

  read({ text, isTest }: Text): void {
    if (this.counts.size === 0) return;
    for (const { 0: written, index } of text.matchAll(/\w+(?:-\w+)*/g)) {
      for (const word of new Set([written, ...written.split('-'), written.replace(/_(path|url)$/, '')])) {
        const count = this.counts.get(fold(word));
        if (!count) continue;
        count.all++;
        if (!isTest && (word !== written || /["'`/]/.test(text[index - 1] ?? ''))) count.inPaths++;
      }
    }
  }

  anywhere(word: string): number {
    return this.counts.get(fold(word))?.all ?? 0;
  }

  /** Outside tests, at the start of a string or after a slash. */
  inPaths(word: string): number {
    return this.counts.get(fold(word))?.inPaths ?? 0;
  }
}
