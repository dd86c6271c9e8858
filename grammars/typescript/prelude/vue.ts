// Vue's reactivity and compiler macros, as far as they pass a program's own types along.

export interface Reference<T> {
  value: T;
}
/** Templates, stores and component instances unwrap a reference, so it also has the members of its value. */
export type Ref<T> = Reference<T> & T;
export type ShallowRef<T> = Ref<T>;
export type ComputedRef<T> = Ref<T>;
export type WritableComputedRef<T> = Ref<T>;
export interface InjectionKey<T> {}
export type PropType<T> = () => T;

export declare function ref<T = any>(value?: T): Ref<T>;
export declare function shallowRef<T = any>(value?: T): Ref<T>;
export declare function useTemplateRef<T = any>(name: string): Ref<T>;
export declare function computed<T = any>(compute: () => T): Ref<T>;
export declare function unref<T = any>(value: Reference<T>): T;
export declare function reactive<T = any>(value: T): T;
export declare function shallowReactive<T = any>(value: T): T;
export declare function readonly<T = any>(value: T): T;
export declare function markRaw<T = any>(value: T): T;
export declare function toRaw<T = any>(value: T): T;
export declare function toRefs<T = any>(value: T): T;
export declare function inject<T = any>(key: InjectionKey<T>, fallback?: any): T;
export declare function provide<T>(key: InjectionKey<T>, value: T): void;

export declare function defineProps<T = any>(options?: T): T;
export declare function withDefaults<T = any>(props: T, defaults: any): T;
export declare function defineModel<T = any>(name?: any, options?: any): Ref<T>;
