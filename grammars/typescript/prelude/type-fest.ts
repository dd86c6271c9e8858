// Types that keep the members of the type that they are given.

export type Except<T, K> = T;
export type SetOptional<T, K> = T;
export type SetRequired<T, K> = T;
export type SetNonNullable<T, K> = T;
export type Simplify<T> = T;
export type Writable<T> = T;
export type PartialDeep<T> = T;
export type ReadonlyDeep<T> = T;
export type Merge<T, U> = U & T;
export type Promisable<T> = T | Promise<T>;
