// Types that keep the members of the type that they are given.

export type Optional<T, K> = T;
export type Required<T, K> = T;
export type Mutable<T> = T;
export type Writable<T> = T;
export type DeepPartial<T> = T;
export type DeepRequired<T> = T;
export type DeepReadonly<T> = T;
export type Overwrite<T, U> = U & T;
export type Assign<T, U> = U & T;
