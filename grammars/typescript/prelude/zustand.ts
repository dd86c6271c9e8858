// Zustand's stores and middleware, as far as they pass the type of the state along.

export interface StoreApi<T> {
  getState(): T;
  getInitialState(): T;
  setState(next: ((state: T) => T) | T): void;
  subscribe(listener: (state: T, previous: T) => void): () => void;
}
export interface BoundStore<T> extends StoreApi<T> {
  (): T;
  <U>(selector: (state: T) => U, isSame?: any): U;
}
export type StateCreator<T, Before = any, After = any, Part = T> = (
  set: (next: ((state: T) => T) | T) => void,
  get: () => T,
  store: StoreApi<T>,
) => Part;

export declare function create<T>(): (creator: StateCreator<T>) => BoundStore<T>;
export declare function create<T>(creator: StateCreator<T>, isSame?: any): BoundStore<T>;
// `create()` without a type argument leaves the state to the creator.
export declare function createUntyped(): <T>(creator: StateCreator<T>) => BoundStore<T>;
export declare const createStore: typeof create;
export declare const createWithEqualityFn: typeof create;
export declare function useStore<T>(store: StoreApi<T>): T;
export declare function useStore<T, U>(store: StoreApi<T>, selector: (state: T) => U): U;
export declare function useShallow<T, U>(selector: (state: T) => U): (state: T) => U;

export declare function persist<T>(creator: StateCreator<T>, options?: any): StateCreator<T>;
export declare const devtools: typeof persist;
export declare const immer: typeof persist;
export declare const subscribeWithSelector: typeof persist;
export declare function combine<T, U>(state: T, creator: StateCreator<T, any, any, U>): StateCreator<U & T>;
