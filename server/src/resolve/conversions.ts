import { Flag, has, parametersOf, type Decl } from '../facts/facts';
import { doubtfulCost } from '../languages/kit/evaluation';
import type { Language } from '../languages/kit/language';
import { externalStep, isDeferred, type Instance, type Type } from '../languages/kit/types';
import type { Evaluator } from './evaluator';

// What it costs to pass an argument for a parameter. A subtype costs its distance in the ancestry.

const Cost = {
  null: 1,
  lambda: 1,
  variable: 25,
  root: 30,
  unknown: doubtfulCost,
  outside: 45,
  structural: 50,
} as const;
const maxDistance = 20;

export function conversionCost(ev: Evaluator, argument: Type, parameter: Type, language: Language): number {
  const special = language.conversionCost?.(argument, parameter, ev);
  if (special !== undefined) return special;
  const cost = (given: Type, wanted: Type): number => conversionCost(ev, given, wanted, language);
  if (isDeferred(argument)) return cost(ev.bound(argument), parameter);
  if (isDeferred(parameter)) return Cost.unknown;
  if (argument.is === 'unknown' || parameter.is === 'unknown') return Cost.unknown;
  if (argument.is === 'null') return Cost.null;
  if (argument.is === 'variable' && parameter.is === 'variable' && argument.decl === parameter.decl) return 0;
  if (argument.is === 'union') return Math.min(...argument.of.map((part) => cost(part, parameter)));
  if (parameter.is === 'union') return Math.min(...parameter.of.map((part) => cost(argument, part)));
  if (parameter.is === 'intersection') return Math.max(...parameter.of.map((part) => cost(argument, part)));
  if (parameter.is === 'variable') {
    const constraint = ev.bound(parameter);
    return constraint.is === 'unknown' ? Cost.variable : cost(argument, constraint) + 1;
  }
  const isRoot =
    parameter.is === 'instance' &&
    ev.isStandard(parameter.decl) &&
    language.standard.root?.endsWith(parameter.decl.name);
  if (isRoot) return argument.is === 'instance' && argument.decl === parameter.decl ? 0 : Cost.root;
  if (argument.is === 'variable') return cost(ev.bound(argument), parameter);
  if (argument.is === 'intersection') return Math.min(...argument.of.map((part) => cost(part, parameter)));
  const isOutside = parameter.is === 'external' || (parameter.is === 'instance' && ev.isStandard(parameter.decl));
  switch (argument.is) {
    case 'instance':
      return instanceCost(ev, argument, parameter, isOutside, language);
    case 'function':
      return functionCost(ev, argument.overloads[0].decl, parameter, language);
    case 'external':
      // A library's types are known only by their paths, and `Url(...)` is a `Url`.
      if (
        parameter.is === 'external' &&
        [parameter, externalStep(parameter, '()')].some(({ path }) => path === argument.path)
      )
        return 0;
      return isOutside ? Cost.outside : argument.open || language.structuralTypes ? Cost.structural : Infinity;
    case 'tuple':
      return parameter.is === 'tuple' ? Cost.null : isOutside ? Cost.outside : Infinity;
    default:
      return Cost.structural;
  }
}

function instanceCost(
  ev: Evaluator,
  argument: Instance,
  parameter: Type,
  isOutside: boolean,
  language: Language,
): number {
  const ancestry = [argument, ...ev.mro(argument.decl)];
  const distance = ancestry.findIndex((ancestor) =>
    ancestor.is === 'external'
      ? parameter.is === 'external' && parameter.path === ancestor.path
      : ancestor.is === 'instance' && parameter.is === 'instance' && ancestor.decl === parameter.decl,
  );
  if (distance === 0 && parameter.is === 'instance' && parameter.literal !== undefined) {
    return argument.literal === parameter.literal ? 0 : Infinity;
  }
  if (distance === 0 && parameter.is === 'instance' && !language.structuralTypes)
    return contentCost(ev, argument, parameter, language);
  if (distance >= 0) return Math.min(distance, maxDistance);
  if (parameter.is === 'function') return ev.signaturesOf(argument).length > 0 ? Cost.lambda : Infinity;
  if (ancestry.some((ancestor) => ancestor.is === 'unknown')) return Cost.structural;
  const isStandard = ev.isStandard(argument.decl);
  if (parameter.is === 'external' && (isStandard || ancestry.some((ancestor) => ancestor.is === 'external')))
    return Cost.outside;
  if (isOutside && ancestry.some((ancestor) => ancestor.is === 'external')) return Cost.structural;
  if (!language.structuralTypes) return Infinity;
  if (parameter.is === 'instance' && !isStandard && !isOutside)
    return hasRequiredMembers(ev, argument, parameter) ? Cost.structural : Infinity;
  return parameter.is === 'external' || (parameter.is === 'tuple' && isStandard) ? Cost.structural : Infinity;
}

/** Arrays of different things are different types; other generic types are told apart only as a last resort. */
function contentCost(ev: Evaluator, argument: Instance, parameter: Instance, language: Language): number {
  const [first] = ev.typeParametersOf(argument.decl);
  const [given, wanted] = [argument.env.get(first), parameter.env.get(first)];
  if (!given || !wanted || !language.standard.list?.endsWith(argument.decl.name) || given.is === 'variable') return 0;
  return wanted.is === 'variable' ? 1 : conversionCost(ev, given, wanted, language);
}

function hasRequiredMembers(ev: Evaluator, argument: Instance, parameter: Instance): boolean {
  const isRequired = (decl: Decl): boolean =>
    (decl.kind === 'field' || decl.kind === 'method') && !has(decl, Flag.Optional | Flag.Static);
  return ev
    .allMembers(parameter.decl)
    .every((member) => !isRequired(member) || ev.memberOf(argument, member.name) !== undefined);
}

function functionCost(ev: Evaluator, given: Decl, parameter: Type, language: Language): number {
  if (parameter.is === 'external') return Cost.outside;
  const wanted = ev.signaturesOf(parameter).at(0)?.decl;
  if (!wanted)
    return parameter.is === 'instance' && ev.mro(parameter.decl).some(({ is }) => is === 'external')
      ? Cost.structural
      : Infinity;
  if (!language.overloads) return Cost.lambda;
  const surplus = Math.abs(parametersOf(given).length - parametersOf(wanted).length);
  if (surplus === 0) return Cost.lambda;
  // A method that is passed by name may have overloads, or take its receiver as an argument.
  return given.name === '' && language.functionalInterfaces ? Infinity : Cost.lambda + surplus;
}
