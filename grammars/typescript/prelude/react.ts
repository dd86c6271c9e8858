// React's hooks and wrappers, as far as they pass a program's own types along.

export interface Context<T> {
  Provider: (props: { value: T }) => any;
}
export interface RefObject<T> {
  current: T;
}
export type MutableRefObject<T> = RefObject<T>;
export type FC<P> = (props: P) => any;
export type FunctionComponent<P> = FC<P>;
export type PropsWithChildren<P> = P;

export declare class Component<P, S> {
  props: P;
  state: S;
}
export declare class PureComponent<P, S> extends Component<P, S> {}

export declare function createContext<T = any>(value: T): Context<T>;
export declare function createRef<T>(): RefObject<T>;
export declare function useContext<T = any>(context: Context<T>): T;
export declare function use<T = any>(source: Context<T> | Promise<T>): T;
export declare function useState<T>(start?: (() => T) | T): [T, (next: (previous: T) => T) => void];
export declare function useRef<T>(start?: T): RefObject<T>;
export declare function useMemo<T>(compute: () => T, dependencies: any[]): T;
export declare function useCallback<T>(callback: T, dependencies: any[]): T;
export declare function memo<T>(component: T, isSame?: any): T;
export declare function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => any): FC<P>;
