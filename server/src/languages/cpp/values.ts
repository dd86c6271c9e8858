import { Flag, has, isCallable, parametersOf, type Expr } from '../../facts/facts';
import { CFlag } from '../c/flags';
import type { Evaluation } from '../kit/evaluation';
import { external, unknown, type Type } from '../kit/types';

// Pointers and references count as the type that they lead to, so `*`, `->` and `[]` matter only where they are overloaded.

const Cost = { arithmetic: 5, text: 10, userDefined: 35, pointerToBool: 38 } as const;
const primitive = /^#(int|double|bool|char|text|(std\.)?(s?size_t|u?int\d+_t))$/;
/** `operator->` may give something that has one too. */
const maxArrows = 4;

function isPointer(expr: Expr, evaluation: Evaluation): boolean {
  if (expr.kind === 'this' || (expr.kind === 'special' && expr.name === '&')) return true;
  const decl =
    expr.kind === 'name' || expr.kind === 'member' ? evaluation.resolve(expr)?.members.at(0)?.decl : undefined;
  return decl !== undefined && has(decl, CFlag.Pointer);
}

function throughOperator(type: Type, operator: string, evaluation: Evaluation): Type | undefined {
  const members = evaluation.memberOf(type, `operator${operator}`, 'call')?.members ?? [];
  const member = members.find(({ decl }) => operator === '[]' || parametersOf(decl).length === 0);
  return member && evaluation.returnTypeOf(member);
}

function typeOfAccess(operator: string, operand: Expr, evaluation: Evaluation): Type {
  let type = evaluation.typeOf(operand);
  if (operator === '&' || isPointer(operand, evaluation)) return type;
  // A library's template that is dereferenced is a smart pointer to its argument.
  if (type.is === 'external' && type.args?.length === 1) {
    evaluation.markInferred();
    return type.args[0];
  }
  for (let step = 0; step < (operator === '->' ? maxArrows : 1); step++) {
    const next = throughOperator(type, operator, evaluation);
    if (!next) break;
    type = next;
  }
  return type;
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, name, target } = expr;
  if (kind === 'string' || kind === 'template') return external('#text');
  if (!target) return undefined;
  if (kind === 'special')
    return name === 'primitive' ? evaluation.typeNamedBy(target) : typeOfAccess(name, target, evaluation);
  if (kind === 'index') return typeOfAccess('[]', target, evaluation);
  if (kind === 'new') return evaluation.typeNamedBy(target);
  if (kind !== 'element' && kind !== 'part' && kind !== 'call') return undefined;
  const whole = evaluation.typeOf(target);
  if (kind === 'call') {
    const macro =
      whole.is === 'function' && whole.overloads[0].decl.kind === 'macro' ? whole.overloads[0].decl : undefined;
    return macro && evaluation.typeNamedBy(macro.type);
  }
  if (kind === 'part') {
    const fields =
      whole.is === 'instance'
        ? evaluation.allMembers(whole.decl).filter((decl) => decl.kind === 'field' && !has(decl, Flag.Static))
        : [];
    const decl = fields.at(Number(name));
    return decl && whole.is === 'instance'
      ? evaluation.typeOfResolution({ members: [{ decl, env: whole.env }] })
      : unknown;
  }
  const begin = isPointer(target, evaluation) ? undefined : evaluation.memberOf(whole, 'begin', 'call')?.members.at(0);
  if (!begin) return whole.is === 'external' ? unknown : whole;
  const iterator = evaluation.returnTypeOf(begin);
  return throughOperator(iterator, '*', evaluation) ?? iterator;
}

const isPrimitive = (type: Type): boolean =>
  (type.is === 'external' && primitive.test(type.path)) || (type.is === 'instance' && type.decl.kind === 'enum');

function isSameKind(given: Type, wanted: Type): boolean {
  if (given.is === 'instance' || wanted.is === 'instance')
    return given.is === 'instance' && wanted.is === 'instance' && given.decl === wanted.decl;
  return (
    given.is === 'external' &&
    wanted.is === 'external' &&
    (given.path === '#text' ? wanted.path === '#char' : isPrimitive(given) && isPrimitive(wanted))
  );
}

export function conversionCost(argument: Type, parameter: Type, evaluation: Evaluation): number | undefined {
  const isText = argument.is === 'external' && (argument.path === '#text' || argument.path === '#char');
  if (isPrimitive(argument) && parameter.is === 'external' && isPrimitive(parameter)) {
    if (argument.is === 'external' && argument.path === '#text')
      return parameter.path === '#char' ? 0 : parameter.path === '#bool' ? Cost.pointerToBool : Infinity;
    return argument.is === 'external' && argument.path === parameter.path ? 0 : Cost.arithmetic;
  }
  if (parameter.is === 'external')
    return argument.is === 'instance' && isPrimitive(parameter) && parameter.path !== '#bool' ? Infinity : undefined;
  if (parameter.is !== 'instance' || (argument.is !== 'instance' && !isPrimitive(argument))) return undefined;
  if (evaluation.isStandard(parameter.decl)) {
    return argument.is === 'instance'
      ? undefined
      : isText && parameter.decl.name.startsWith('string')
        ? Cost.text
        : Infinity;
  }
  if (argument.is === 'instance' && evaluation.ancestry(argument).some((ancestor) => isSameKind(ancestor, parameter)))
    return undefined;
  const converts = evaluation.ownMembers(parameter.decl, parameter.decl.name).some((constructor) => {
    const [first, second] = isCallable(constructor.kind) ? parametersOf(constructor) : [];
    return first && (!second || has(second, Flag.Optional)) && isSameKind(argument, evaluation.typeNamedBy(first.type));
  });
  return converts ? Cost.userDefined : undefined;
}
