import { oneOf } from '../../frameworks/kit/spelling';
import { item } from './shape';

// How libraries hand a value on. Promises, observables and tasks count as the values in them.

/** A step to a value that templates, and plain reads, may leave out: Vue's `.value`, and the call of a signal. */
export const refValue = 'value?';

/** Methods whose callback is given the receiver's value, and that give the callback's result. */
export const continuations = oneOf('then thenApply thenAccept thenCompose');
/** Methods whose callback is given the value, and that give it too. */
export const observers = oneOf('subscribe done success tap doOnNext let also');
/** Operators in `pipe(…)` that give their callback's result. */
export const mappingOperators = oneOf('map switchMap mergeMap concatMap exhaustMap');
/** Operators that give what they get. */
export const passingOperators = oneOf(
  'catchError finalize take\\w* first share\\w* retry\\w* timeout delay distinct\\w* debounce\\w*',
);
/** Methods that give their receiver's value. */
export const transparentMethods =
  oneOf(`catch finally toPromise asObservable asReadonly block join getBody unwrap expect
  orElseThrow ConfigureAwait`);
/** Functions that give their argument's value. */
export const transparentFunctions =
  /^(Promise\.(resolve|all)|asyncio\.gather|(first|last)ValueFrom|forkJoin|combineLatest|from|of|structuredClone|(_\.)?cloneDeep|reactive|toRaw|unref|Object\.freeze)$/;
export const refMakers = oneOf('ref shallowRef signal toSignal');

/** Methods of a list whose callback is given each item, at this position. */
export const itemCallbacks: [RegExp, position: number][] = [
  [oneOf('map flatMap forEach filter find findLast findIndex some every sort toSorted each Select Where ForEach'), 0],
  [oneOf('reduce'), 1],
];
export const listKeepers = oneOf('filter slice sort toSorted reverse toReversed stream Where ToList');
export const itemGetters = oneOf('find findLast at pop shift First FirstOrDefault');

/** Hooks that run a function, and where their result has that function's. */
export const queryHooks: [RegExp, around: string[]][] = [
  [/^use\w*InfiniteQuery$/, ['data', refValue, 'pages', item]],
  [
    /^(use(Suspense)?Query|useMutation|createQuery|injectQuery|useSWR(Immutable)?|use(Lazy)?AsyncData)$/,
    ['data', refValue],
  ],
  [/^(fetchQuery|ensureQueryData|useMemo)$/, []],
  [/^computed$/, [refValue]],
];

/** Methods and functions that decode a body without a type. */
export const decodingMethods = oneOf('json get_json');
export const decodingFunctions = /^(JSON\.(parse|load)|(or|u)?json\.loads?|json_decode)$/;
/** Calls that decode a body into the type of a type argument, of a class that they are given, or of a variable. */
export const typedDecoders =
  oneOf(`Decode Unmarshal readValue fromJson decodeFromString Deserialize\\w* ReadFromJsonAsync
  GetFromJsonAsync bodyToMono toEntity body json from_(str|slice) (get|post|patch)For(Object|Entity) exchange readEntity`);
/** What a response or a message has besides its body. */
export const metadata =
  /^(status\w*|Status\w*|ok|[hH]eaders?|url|cookies|config|topic|key|properties|fields|err(or)?)$/;
