// Angular's signals, as far as they pass a program's own types along.

export interface Signal<T> {
  (): T;
}
export interface WritableSignal<T> extends Signal<T> {
  set(value: T): void;
  update(change: (value: T) => T): void;
  asReadonly(): Signal<T>;
}
export interface InputSignal<T> extends Signal<T> {}

export declare function signal<T = any>(value: T, options?: any): WritableSignal<T>;
export declare function computed<T = any>(compute: () => T, options?: any): Signal<T>;
export declare function input<T = any>(value?: T, options?: any): Signal<T>;
export declare function model<T = any>(value?: T, options?: any): WritableSignal<T>;
export declare namespace input {
  export function required<T = any>(options?: any): Signal<T>;
}
export declare namespace model {
  export function required<T = any>(options?: any): WritableSignal<T>;
}
