import { none, type Expr } from '../facts/facts';
import type { Language } from '../languages/kit/language';
import {
  external,
  externalStep,
  isDeferred,
  substitute,
  union,
  unknown,
  type External,
  type Type,
} from '../languages/kit/types';
import type { Evaluator } from './evaluator';

// What containers, tuples and promises hold.

const maxNesting = 4;

/** Whether code outside the workspace that is handed this could give back one of the workspace's own values. */
export function mayHoldOwnValues(ev: Evaluator, type: Type, depth = 0): boolean {
  switch (type.is) {
    case 'null':
    case 'package':
      return false;
    case 'external':
      return type.open || anyMayHold(ev, type.args ?? none, depth);
    case 'instance':
    case 'static':
      return (
        !ev.isStandard(type.decl) ||
        anyMayHold(
          ev,
          ev.typeParametersOf(type.decl).map((parameter) => type.env.get(parameter) ?? unknown),
          depth,
        )
      );
    case 'union':
    case 'intersection':
    case 'tuple':
      return anyMayHold(ev, type.of, depth);
    default:
      return true;
  }
}

function anyMayHold(ev: Evaluator, parts: readonly Type[], depth: number): boolean {
  if (depth >= maxNesting) return true;
  for (const part of parts) if (mayHoldOwnValues(ev, part, depth + 1)) return true;
  return false;
}

const contentOf = (ev: Evaluator, type: External): Type =>
  type.element ?? externalStep(type, '()', mayHoldOwnValues(ev, type));

/** The type behind a named one, as in Go's `type List []Item`. */
function underlying(ev: Evaluator, type: Type): Type | undefined {
  if (type.is !== 'instance' || !type.decl.type) return undefined;
  const behind = substitute(ev.typeNamedBy(type.decl.type), type.env);
  return behind.is === 'instance' ? undefined : behind;
}

export function elementOf(ev: Evaluator, container: Type, language: Language): Type {
  const type = ev.bound(container);
  if (type.is === 'tuple') return union(type.of);
  if (type.is === 'union') return union(type.of.map((part) => elementOf(ev, part, language)));
  if (type.is === 'external') return contentOf(ev, type);
  for (const name of language.standard.iterables ?? []) {
    const element = ev.argumentsAs(type, name)?.at(0);
    if (element) return element;
  }
  const steps = language.protocols?.iterate;
  if (!steps || type.is === 'unknown') return unknown;
  let current: Type = type;
  for (const [i, step] of steps.entries()) {
    const method = ev.memberOf(current, step, 'call');
    if (!method || method.assumed) return unknown;
    const result = ev.resultOf(ev.typeOfResolution(method));
    const named =
      i < steps.length - 1 &&
      language.standard.iterables?.map((name) => ev.argumentsAs(result, name)?.at(0)).find(Boolean);
    if (named) return named;
    current = result;
  }
  return current;
}

export function partOf(ev: Evaluator, whole: Type, position: number, language: Language): Type {
  const type = ev.bound(whole);
  if (type.is === 'tuple') return type.of.at(position) ?? unknown;
  if (type.is === 'union') return union(type.of.map((part) => partOf(ev, part, position, language)));
  return type.is === 'external' ? external(type.path, mayHoldOwnValues(ev, type)) : elementOf(ev, type, language);
}

export function indexed(ev: Evaluator, container: Type, index: Expr, language: Language): Type {
  const known = ev.bound(container);
  const type = underlying(ev, known) ?? known;
  const [key] = index.args;
  if (type.is === 'union') return union(type.of.map((part) => indexed(ev, part, index, language)));
  if (type.is === 'external') return contentOf(ev, type);
  if (type.is === 'tuple') {
    const position = key?.kind === 'literal' ? Number(key.target?.name) : NaN;
    return (Number.isInteger(position) ? type.of.at(position) : undefined) ?? union(type.of);
  }
  const operator = language.protocols?.index && ev.memberOf(type, language.protocols.index, 'call');
  if (operator && operator.members.length > 0) return ev.resultOf(ev.typeOfResolution(operator), index);
  const { list } = language.standard;
  return (list && ev.argumentsAs(type, list)?.at(0)) || unknown;
}

export function awaited(ev: Evaluator, type: Type, language: Language, depth = 0): Type {
  const { promise } = language.standard;
  if (!promise || depth > maxNesting) return type;
  if (isDeferred(type)) return awaited(ev, ev.bound(type), language, depth + 1);
  if (type.is === 'union') return union(type.of.map((part) => awaited(ev, part, language, depth + 1)));
  const content = ev.argumentsAs(type, promise)?.at(0);
  return content ? awaited(ev, content, language, depth + 1) : type;
}
