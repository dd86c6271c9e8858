// Svelte's stores and runes, as far as they pass a program's own types along.

export interface Readable<T> {
  subscribe(listener: (value: T) => void): () => void;
}
export interface Writable<T> extends Readable<T> {
  set(value: T): void;
  update(change: (value: T) => T): void;
}

export declare function readable<T = any>(value?: T, start?: any): Readable<T>;
export declare function writable<T = any>(value?: T, start?: any): Writable<T>;
export declare function derived<S, T = any>(store: Readable<S>, compute: (value: S) => T): Readable<T>;
export declare function get<T = any>(store: Readable<T>): T;

export interface Rune {
  <T = any>(value?: T): T;
  raw<T = any>(value?: T): T;
  snapshot<T = any>(value: T): T;
  by<T = any>(compute: () => T): T;
}
export declare const $state: Rune;
export declare const $derived: Rune;
