import { lastName, parametersOf, type Decl, type Expr } from '../facts/facts';
import type { Evaluation } from '../languages/kit/evaluation';
import { unknown, type Type } from '../languages/kit/types';
import type { Framework, Provider } from './kit/framework';
import { calleeOf, externalPathOf } from './kit/libraries';
import { carrying } from './kit/options';
import { oneOf } from './kit/spelling';

// A stream stays external, and its type argument is the type of its values.

const keepsValues =
  oneOf(`filter tap first last take takeUntil takeUntilDestroyed takeWhile skip skipWhile delay timeout
  debounceTime throttleTime distinctUntilChanged share shareReplay retry finalize`);
const flattens = oneOf('switchMap mergeMap concatMap exhaustMap');
const takesValue = oneOf('map filter tap first last takeWhile skipWhile switchMap mergeMap concatMap exhaustMap');
/** Later operators of a longer pipe are not followed. */
const maxOperators = 20;

const isStream = /^(rxjs[\w/]*#|@angular\/common\/http#HttpClient)/;
const valuesIn = (stream: Type): Type | undefined =>
  stream.is === 'external' && isStream.test(stream.path) ? stream.args?.at(0) : undefined;
const valuesOf = (stream: Expr | undefined, ev: Evaluation): Type | undefined => stream && valuesIn(ev.typeOf(stream));

/** The values that leave a pipe's first operators. */
function valuesAfter(pipe: Expr, count: number, ev: Evaluation): Type | undefined {
  if (count > maxOperators) return undefined;
  const last = pipe.args.slice(0, count).findLast((operator) => !keepsValues.test(lastName(operator)));
  if (!last) return valuesOf(pipe.target?.target, ev);
  const name = last.kind === 'call' && last.args.length === 1 ? lastName(last) : '';
  const result = name === 'map' || flattens.test(name) ? ev.resultOf(ev.typeOf(last.args[0])) : unknown;
  return name === 'map' ? result : valuesIn(result);
}

/** What a function is called with, as a subscriber, as an observer's `next` or by an operator. */
function valuesGivenTo(callback: Decl, ev: Evaluation): Type | undefined {
  const argument = callback.name === 'next' ? callback.parent?.expr : callback.expr;
  const call = argument?.parent;
  if (call?.kind !== 'call' || call.args[0] !== argument) return undefined;
  if (call.target?.name === 'subscribe') return valuesOf(call.target.target, ev);
  const pipe = call.parent;
  return takesValue.test(lastName(call)) && pipe?.target?.name === 'pipe'
    ? valuesAfter(pipe, pipe.args.indexOf(call), ev)
    : undefined;
}

/** `inject(HttpClient)` is a client, as a constructor's parameter of that type is. */
const injectedClients: Provider = {
  typeOf({ kind, target, args }, ev) {
    const isClient = kind === 'call' && target?.name === 'inject' && args.at(0)?.name === 'HttpClient';
    return isClient ? ev.asInstance(ev.typeOf(args[0])) : undefined;
  },
};

const streams: Provider = {
  typeOfDecl(decl, ev) {
    const callback = decl.kind === 'parameter' && !decl.type ? decl.parent : undefined;
    return callback && parametersOf(callback)[0] === decl ? valuesGivenTo(callback, ev) : undefined;
  },
  typeOf(expr, ev, found) {
    if (found.is !== 'external' || !isStream.test(found.path)) return undefined;
    const { kind, target, args, owner } = expr;
    const { name, target: receiver } = (kind === 'call' ? calleeOf(expr) : expr) ?? expr;
    const stream = (values: Type | undefined): Type | undefined => values && carrying(found, values);
    if (kind === 'member') return name === 'value' ? valuesOf(receiver, ev) : undefined;
    if (kind !== 'call') return undefined;
    if (name === 'getValue') return valuesOf(receiver, ev);
    if (name === 'asObservable') return stream(valuesOf(receiver, ev));
    if (name === 'pipe') return stream(valuesAfter(expr, args.length, ev));
    if (name === 'of' && args.length === 1) return stream(ev.typeOf(args[0]));
    const awaited = /^(first|last)ValueFrom$/.test(name) ? valuesOf(args.at(0), ev) : undefined;
    if (awaited) return ev.standard(ev.languageOf(owner.file), 'Promise', [awaited]);
    // With `observe`, a request gives responses or events in place of their bodies.
    const isRequest =
      target?.kind === 'apply' && /HttpClient.*\.(get|post|put|patch|delete)$/.test(externalPathOf(target.target, ev));
    const observes = args.some(({ decl }) => decl?.children.some((option) => option.name === 'observe'));
    return isRequest && !observes ? stream(ev.typeNamedBy(target.args[0])) : undefined;
  },
};

export const rxjs: Framework = { name: 'rxjs', languages: ['typescript'], providers: [injectedClients, streams] };
