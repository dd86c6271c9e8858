import { Flag, has, isCallable, parametersOf, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { sameType, substitute, type Member, type Type } from '../kit/types';

const numbers = [
  'Char',
  'SByte',
  'Byte',
  'Int16',
  'UInt16',
  'Int32',
  'UInt32',
  'Int64',
  'UInt64',
  'Single',
  'Double',
  'Decimal',
];
/** An inferred type argument fits exactly, so only a parameter of that very type beats it. */
const Cost = { inferred: 0.5, widening: 2, anonymous: 5, narrowedLiteral: 15, userDefined: 35 } as const;

const isCollectionExpression = (type: Type): boolean =>
  type.is === 'instance' && type.decl.name === 'CollectionExpression';

export function conversionCost(argument: Type, parameter: Type, evaluation: Evaluation): number | undefined {
  const isInferred =
    parameter.is === 'variable' && !parameter.decl.type && isCallable(parameter.decl.parent?.kind ?? 'type');
  if (isCollectionExpression(argument)) {
    const isCollection = parameter.is === 'external' || evaluation.argumentsAs(parameter, 'IEnumerable') !== undefined;
    return isCollection && !isInferred ? Cost.anonymous : Infinity;
  }
  if (isInferred && argument.is !== 'unknown') return argument.is === 'null' ? Infinity : Cost.inferred;
  const isTuple = (type: Type): boolean => type.is === 'tuple' || (type.is === 'instance' && type.decl.name === '');
  if (isTuple(argument) && isTuple(parameter)) return Cost.anonymous;
  if (argument.is !== 'instance' || parameter.is !== 'instance' || argument.decl === parameter.decl) return undefined;
  const [from, to] = [argument, parameter].map(({ decl }) =>
    evaluation.isStandard(decl) ? numbers.indexOf(decl.name) : -1,
  );
  if (from >= 0 && to > 0)
    return to > from ? Cost.widening + to - from : argument.decl.name === 'Int32' ? Cost.narrowedLiteral : Infinity;
  const isRelated = evaluation
    .ancestry(argument)
    .some((ancestor) => ancestor.is === 'instance' && ancestor.decl === parameter.decl);
  const converts = [argument, parameter].some(
    ({ decl }) => evaluation.ownMembers(decl, 'implicit operator').length > 0,
  );
  return converts && !isRelated && parameter.decl.name !== 'Object' ? Cost.userDefined : undefined;
}

/** An array that is passed for `params` is the array itself, which fits better than anything else. */
export function chooseOverload(overloads: readonly Member[], call: Expr, evaluation: Evaluation): Member | undefined {
  const last = call.args.at(-1);
  const openParameters = ({ decl }: Member) => parametersOf(decl).filter((parameter) => !has(parameter, Flag.Receiver));
  const candidates = overloads.filter((overload) => {
    const parameters = openParameters(overload);
    return last && parameters.length === call.args.length && has(parameters[parameters.length - 1], Flag.Rest);
  });
  if (!last || candidates.length === 0) return undefined;
  const given = evaluation.typeOf(last);
  const item = evaluation.argumentsAs(given, 'Array')?.at(0);
  const language = evaluation.languageOf(call.owner.file);
  return candidates.find((overload) =>
    openParameters(overload).every((parameter, i) => {
      const wanted = substitute(evaluation.typeNamedBy(parameter.type), overload.env);
      if (has(parameter, Flag.Rest))
        return isCollectionExpression(given) || (item !== undefined && sameType(item, wanted));
      return evaluation.conversionCost(evaluation.typeOf(call.args[i]), wanted, language) < Infinity;
    }),
  );
}
