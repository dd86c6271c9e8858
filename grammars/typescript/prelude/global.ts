// The standard types, as far as they pass a program's own types along. A member that is not here is external.

declare class Object {
  toString(): string;
  valueOf(): any;
  hasOwnProperty(name: string): boolean;
  static keys(of: any): string[];
  static values<T>(of: Record<string, T>): T[];
  static entries<T>(of: Record<string, T>): [string, T][];
  static fromEntries<T>(entries: Iterable<[string, T]>): Record<string, T>;
  static assign<T, U>(target: T, source: U): T & U;
  static assign<T, U, V>(target: T, first: U, second: V, ...others: any[]): V & U & T;
  static create<T>(prototype: T, properties?: any): T;
  static freeze<T>(value: T): T;
  static seal<T>(value: T): T;
  static defineProperty<T>(value: T, name: any, descriptor: any): T;
  static getPrototypeOf(value: any): any;
}

declare class Boolean {}
declare class Symbol {}
declare class RegExp {}
declare class Date {}
declare class Number {
  toFixed(digits?: number): string;
}
declare class Error {
  name: string;
  message: string;
  cause: any;
}
declare class JSON {
  static parse(text: string, reviver?: any): any;
  static stringify(value: any, replacer?: any, indent?: any): string;
}
interface Function {
  (...values: any[]): any;
}

declare class String implements Iterable<string> {
  [index: number]: string;
  length: number;
  split(separator: any, limit?: number): string[];
  slice(start?: number, end?: number): string;
  substring(start?: number, end?: number): string;
  replace(pattern: any, by: (match: string, ...groups: string[]) => string): string;
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
}

interface Iterable<T> {}
interface AsyncIterable<T> extends Iterable<T> {}
interface IteratorResult<T> {
  done: boolean;
  value: T;
}
interface Iterator<T> extends Iterable<T> {
  next(value?: any): IteratorResult<T>;
  map<U>(transform: (item: T) => U): Iterator<U>;
  filter(test: (item: T) => any): Iterator<T>;
  find(test: (item: T) => any): T;
  forEach(visit: (item: T) => void): void;
  toArray(): T[];
}
interface AsyncIterator<T> extends Iterable<T> {
  next(value?: any): Promise<IteratorResult<T>>;
}
type IterableIterator<T> = Iterator<T>;
type Generator<T> = Iterator<T>;
type AsyncIterableIterator<T> = AsyncIterator<T>;
type AsyncGenerator<T> = AsyncIterator<T>;

type ItemTest<T> = (item: T, index: number, all: T[]) => any;

declare class Array<T> implements Iterable<T> {
  constructor(...items: any[]);
  [index: number]: T;
  length: number;
  at(index: number): T;
  pop(): T;
  shift(): T;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  concat(...items: (T | T[])[]): T[];
  slice(start?: number, end?: number): T[];
  splice(start: number, count?: number, ...items: T[]): T[];
  reverse(): T[];
  toReversed(): T[];
  fill(item: T, start?: number, end?: number): T[];
  with(index: number, item: T): T[];
  sort(compare?: (a: T, b: T) => number): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  join(separator?: string): string;
  includes(item: T): boolean;
  indexOf(item: T): number;
  forEach(visit: ItemTest<T>, self?: any): void;
  some(test: ItemTest<T>): boolean;
  every(test: ItemTest<T>): boolean;
  findIndex(test: ItemTest<T>): number;
  findLastIndex(test: ItemTest<T>): number;
  find<S = T>(test: (item: T, index: number, all: T[]) => item is S): S;
  findLast<S = T>(test: (item: T, index: number, all: T[]) => item is S): S;
  filter<S = T>(test: (item: T, index: number, all: T[]) => item is S, self?: any): S[];
  map<U>(transform: (item: T, index: number, all: T[]) => U, self?: any): U[];
  flatMap<U>(transform: (item: T, index: number, all: T[]) => U | U[]): U[];
  flat<U>(this: (U | U[])[], depth?: number): U[];
  reduce(combine: (sum: T, item: T, index: number) => T): T;
  reduce<U>(combine: (sum: U, item: T, index: number) => U, start: U): U;
  reduceRight(combine: (sum: T, item: T, index: number) => T): T;
  reduceRight<U>(combine: (sum: U, item: T, index: number) => U, start: U): U;
  keys(): Iterator<number>;
  values(): Iterator<T>;
  entries(): Iterator<[number, T]>;
  static isArray(value: any): value is any[];
  static of<U>(...items: U[]): U[];
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, transform: (item: U, index: number) => V): V[];
}
type ReadonlyArray<T> = T[];
type ArrayLike<T> = T[];

declare class Map<K, V> implements Iterable<[K, V]> {
  constructor(entries?: Iterable<[K, V]>);
  size: number;
  get(key: K): V;
  set(key: K, value: V): this;
  has(key: K): boolean;
  delete(key: K): boolean;
  forEach(visit: (value: V, key: K) => void): void;
  keys(): Iterator<K>;
  values(): Iterator<V>;
  entries(): Iterator<[K, V]>;
}
declare class WeakMap<K, V> extends Map<K, V> {}
type ReadonlyMap<K, V> = Map<K, V>;

declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  size: number;
  add(item: T): this;
  has(item: T): boolean;
  delete(item: T): boolean;
  forEach(visit: (item: T) => void): void;
  keys(): Iterator<T>;
  values(): Iterator<T>;
  entries(): Iterator<[T, T]>;
}
declare class WeakSet<T> extends Set<T> {}
type ReadonlySet<T> = Set<T>;

declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

declare class Promise<T> {
  constructor(start: (resolve: (value: T) => void, reject: (reason: any) => void) => void);
  then<U = T>(onValue?: (value: T) => U | Promise<U>, onError?: (reason: any) => any): Promise<U>;
  catch(onError?: (reason: any) => any): Promise<T>;
  finally(always?: () => void): Promise<T>;
  static resolve<U>(value?: U | Promise<U>): Promise<U>;
  static reject(reason?: any): Promise<never>;
  static all<U>(values: Iterable<U | Promise<U>>): Promise<U[]>;
  static allSettled<U>(values: Iterable<U | Promise<U>>): Promise<{ status: string; value: U; reason: any }[]>;
  static race<U>(values: Iterable<U | Promise<U>>): Promise<U>;
  static any<U>(values: Iterable<U | Promise<U>>): Promise<U>;
}
type PromiseLike<T> = Promise<T>;
type Thenable<T> = Promise<T>;

declare class Proxy {
  constructor<T>(target: T, handler: any): T;
}
declare function structuredClone<T>(value: T): T;

interface Record<K, V> {
  [key: string]: V;
}
type Partial<T> = T;
type Required<T> = T;
type Readonly<T> = T;
type NonNullable<T> = T;
type NoInfer<T> = T;
type Pick<T, K> = T;
type Omit<T, K> = T;
type Exclude<T, U> = T extends U ? never : T;
type Extract<T, U> = T extends U ? T : never;
type Awaited<T> = T extends Promise<infer Value> ? Value : T;
type ReturnType<T> = T extends () => infer Result ? Result : any;
type InstanceType<T> = ReturnType<T>;
type Parameters<T> = T extends (a: infer A, b: infer B, c: infer C) => any ? [A, B, C] : any;
