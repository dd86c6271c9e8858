import { Flag, has, lastName, type Expr } from '../../facts/facts';
import type { Values } from '.';
import { resultOf, valueOfDecl, valueOfResolution } from './declarations';
import { calledThrough, isBlank } from './inheritance';
import { libraryCall } from './library';
import { assignedNearby, memberOf, valueOfIndex, valueOfMember } from './members';
import { callStep, suppliedBy, textOf, unknownValue, type Frame, type Value } from './model';
import { withGivenParts } from './optional-parts';
import { concatenate, format, isNumber, nameOf } from './strings';
import { selfIn, valueOfType } from './types';
import { writtenName } from './usage';
import { eachOf } from './variables';

export function evaluate(values: Values, expr: Expr, frame: Frame | undefined): Value[] {
  const { target, args } = expr;
  switch (expr.kind) {
    case 'template':
      return concatenate(values, args, frame);
    case 'operator':
      return valueOfOperator(values, expr, frame);
    case 'union':
      return withGivenParts(args.flatMap((arg) => values.of(arg, frame)));
    case 'null':
      return [];
    case 'literal':
    case 'tuple':
      if (args.length > 0) return [{ is: 'list', items: args, frame }];
      return [/^\d+$/.test(target?.name ?? '') ? { ...unknownValue(''), digits: target?.name } : unknownValue('')];
    case 'decl':
      return expr.decl ? valueOfDecl(values, expr.decl, expr, frame) : [];
    case 'this':
    case 'super':
      // A framework may make `this` of several objects, which only its type describes.
      return expr.kind === 'this' && expr.decl ? [unknownValue('this')] : selfIn(values, expr.owner, frame);
    case 'name':
    case 'module':
      return expr.flow ? valueOfFlow(values, expr, frame) : valueOfName(values, expr, frame);
    case 'member':
      if (values.intrinsicOf(writtenName(expr), expr.owner) === 'empty') return [textOf('')];
      return expr.flow
        ? valueOfFlow(values, expr, frame)
        : (values.conventions.valueOf(values, expr, frame) ?? valueOfMember(values, expr, frame));
    case 'index':
      return (
        assignedNearby(values, expr, frame) ??
        values.conventions.valueOf(values, expr, frame) ??
        valueOfIndex(values, expr, frame)
      );
    case 'call':
    case 'new':
      return (
        values.conventions.valueOf(values, expr, frame) ??
        libraryCall(values, expr, frame) ??
        valueOfCall(values, expr, frame)
      );
    case 'element':
      return target ? eachOf(values, target, values.of(target, frame)) : [];
    case 'part':
      return values.of(target, frame).flatMap((value): Value[] => {
        if (value.is === 'list') return values.of(value.items[Number(expr.name)], value.frame);
        return expr.name === '0' ? [value] : [unknownValue('')];
      });
    case 'assign':
      return values.of(args[0], frame);
    case 'cast':
      return values
        .of(target, frame)
        .map((value) =>
          value.is === 'outside' ? { ...value, aliases: [...value.aliases, lastName(args[0])] } : value,
        );
    case 'instance':
      return [valueOfType(values, values.evaluation.typeOf(expr)) ?? unknownValue(lastName(expr))];
    default:
      if (target && values.intrinsicOf(expr.name, expr.owner) === 'key')
        return eachOf(values, target, values.of(target, frame), 'key');
      return target || args.length === 1 ? values.of(target ?? args[0], frame) : [unknownValue('')];
  }
}

/** A variable whose latest assignment is known. */
function valueOfFlow(values: Values, expr: Expr, frame: Frame | undefined): Value[] {
  const tested = expr.flow?.kind === 'narrow' || expr.flow?.kind === 'guard';
  return values
    .of(expr.flow, frame)
    .map((value) => (value.is === 'outside' && !tested ? { ...value, aliases: [...value.aliases, expr.name] } : value));
}

function valueOfName(values: Values, expr: Expr, frame: Frame | undefined): Value[] {
  const found = values.evaluation.resolve(expr);
  const member = expr.kind === 'name' ? found?.members.at(0)?.decl : undefined;
  const isImplicitMember = member && (member.kind === 'field' || has(member, Flag.Abstract));
  const self = isImplicitMember ? selfIn(values, expr.owner, frame).at(0) : undefined;
  const own = valueOfResolution(values, found, expr, frame, self);
  const meanings =
    (self?.is === 'instance' && own && isBlank(own) && memberOf(values, self, expr.name, expr, frame)) || own;
  return meanings ?? assignedNearby(values, expr, frame) ?? [unknownValue(expr.name)];
}

function valueOfCall(values: Values, call: Expr, frame: Frame | undefined): Value[] {
  // A literal of a built-in type, such as a slice or a map, is written like a construction.
  if (call.kind === 'new' && call.target?.target?.kind === 'builtin') return [{ is: 'list', items: call.args, frame }];
  return values.of(call.target, frame).flatMap((callee): Value[] => {
    if (callee.is === 'outside') return [callStep(callee, call, frame)];
    const called = callee.is === 'instance' ? calledThrough(values, callee) : callee;
    if (called?.is !== 'decl') return [unknownValue(nameOf(call))];
    const results = resultOf(values, called, call, frame);
    return called.isInherited ? results.map((result) => suppliedBy(result, called.from)) : results;
  });
}

const joiners = new Set(['+', '.', '..', '<>', '+=', '.=']);
const choosers = new Set(['||', '??', 'or', '?:']);

function valueOfOperator(values: Values, { name, args }: Expr, frame: Frame | undefined): Value[] {
  if (args.length === 1) return name === '&' || name === '*' ? values.of(args[0], frame) : [unknownValue('')];
  if (choosers.has(name)) return args.flatMap((arg) => values.of(arg, frame));
  if (name === '&&' || name === 'and') return values.of(args[1], frame);
  if (name === '%' && args.length === 2)
    return format(values, values.texts(args[0], frame), args[1].kind === 'tuple' ? args[1].args : [args[1]], frame);
  if (!joiners.has(name)) return [unknownValue('')];
  const operands = (expr: Expr): readonly Expr[] =>
    expr.kind === 'operator' && expr.name === name && expr.args.length === 2 ? expr.args.flatMap(operands) : [expr];
  const texts = concatenate(values, args.flatMap(operands), frame);
  return texts.length > 0 && texts.every(isNumber) ? [unknownValue('')] : texts;
}
