import {
  childrenNamed,
  dottedName,
  enclosing,
  Flag,
  has,
  isCallable,
  parametersOf,
  type Decl,
  type Expr,
} from '../../facts/facts';
import { unconditional } from '../../languages/kit/appending';
import type { Values } from '.';
import { isSkipped, setInChain } from './builders';
import {
  callStep,
  hasUnknownOrigin,
  isKnown,
  isOutside,
  memberStep,
  suppliedBy,
  textOf,
  unknownValue,
  type Frame,
  type Instance,
  type Outside,
  type Value,
} from './model';
import { withGivenParts } from './optional-parts';
import { viewsOf } from './tables';
import { inherits, selfIn, valueOfType } from './types';
import { assignmentsIn, calleeOf, callsIn, maxWrites, superCallIn, writtenName } from './usage';

// What parameters, variables and fields hold.

/** Assignments of a shared variable that are told apart even if some are unknown. */
const maxVaried = 4;

export function valueOfVariable(
  values: Values,
  decl: Decl,
  use: Expr,
  frame: Frame | undefined,
  self?: Value,
): Value[] {
  const injected = values.conventions.injected(values, decl, use);
  if (injected) return injected;
  const held =
    decl.kind === 'parameter' ? argumentsFor(values, decl, frame) : assignedTo(values, decl, use, frame, self);
  return withDeclaredType(values, decl, held);
}

const isSelf = (values: Values, parameter: Decl): boolean =>
  has(parameter, Flag.Receiver) && !values.evaluation.languageOf(parameter.file).receiverIsArgument;

function argumentsFor(values: Values, parameter: Decl, frame: Frame | undefined): Value[] {
  const callee = parameter.parent as Decl;
  if (isSelf(values, parameter)) return selfIn(values, callee, frame);
  let own = frame;
  while (own && own.callee !== callee) own = own.outer;
  if (own) return passedIn(values, parameter, own.call, own.caller);
  const loop = callee.expr?.parent?.kind === 'call' ? callee.expr.parent.target : undefined;
  const lists = loop && values.intrinsicOf(`.${loop.name}`, callee) === 'each' ? values.of(loop.target, frame) : [];
  if (loop && lists[0]?.is === 'list' && parametersOf(callee)[0] === parameter) return eachOf(values, loop, lists);
  const handedTo = receiverOfLambda(values, callee, frame);
  if (handedTo) return handedTo.map((call) => memberStep(call, `callback${parametersOf(callee).indexOf(parameter)}`));
  const assumed = values.context.callOf(callee, 'parameter');
  if (!assumed) return [{ ...unknownValue(parameter.name), parameterOf: callee }];
  return passedIn(values, parameter, assumed, undefined).map((value) => suppliedBy(value, assumed));
}

/**
 * One item of a loop over `source`, or its key. Records are taken one at a time, so that the fields read from one stay
 * together.
 */
export function eachOf(values: Values, source: Expr, lists: readonly Value[], part: 'item' | 'key' = 'item'): Value[] {
  const entries = (viewsOf(lists, 'keys') ?? lists).flatMap((list): { key?: string; item: Value }[] =>
    list.is === 'list'
      ? list.items.flatMap((written) => {
          const key = written.kind === 'keyword' ? written.name : undefined;
          return values.of(written, list.frame).map((item) => ({ key, item }));
        })
      : [{ item: unknownValue('') }],
  );
  const isOverRecords = entries.some(({ key, item }) => key !== undefined || item.is !== 'text');
  const chosen = values.context.itemOf(source, isOverRecords ? entries.length : 1);
  return (chosen === undefined ? entries : entries.slice(chosen, chosen + 1)).map(({ key, item }) =>
    part === 'item' ? item : key ? textOf(key) : unknownValue(''),
  );
}

/** The library call that a lambda is an argument of. */
function receiverOfLambda(values: Values, lambda: Decl, frame: Frame | undefined): Outside[] | undefined {
  const call = lambda.expr?.parent?.kind === 'keyword' ? lambda.expr.parent.parent : lambda.expr?.parent;
  if (!call?.target || (call.kind !== 'call' && call.kind !== 'new') || call.target === lambda.expr) return undefined;
  // A wrapper gives the function back, so its arguments come from whoever calls that.
  if (values.intrinsicOf(writtenName(calleeOf(call)), lambda) === 'identity') return undefined;
  const callees = values.of(call.target, frame).filter(isOutside);
  return callees.length > 0 ? callees.map((callee) => callStep(callee, call, frame)) : undefined;
}

/** A static extension method that is called on a value gets that value first. */
function extensionReceiver(values: Values, method: Decl, call: Expr): Expr[] {
  const receiver = parametersOf(method).some((one) => has(one, Flag.Receiver) && !isSelf(values, one))
    ? calleeOf(call)?.target
    : undefined;
  return receiver && values.evaluation.typeOf(receiver).is !== 'static' ? [receiver] : [];
}

/** What a call gives a parameter: one argument, none, or for a rest parameter all that it takes. */
export function argumentsOf(values: Values, parameter: Decl, call: Expr): Expr[] {
  const parameters = parametersOf(parameter.parent as Decl).filter((one) => !isSelf(values, one));
  const positional = [
    ...extensionReceiver(values, parameter.parent as Decl, call),
    ...call.args.filter((arg) => arg.kind !== 'keyword'),
  ];
  const position = parameters.indexOf(parameter);
  if (has(parameter, Flag.Rest)) {
    const isExtra = (arg: Expr): boolean => arg.kind === 'keyword' && !parameters.some(({ name }) => name === arg.name);
    return has(parameter, Flag.Keyword) ? call.args.filter(isExtra) : positional.slice(position);
  }
  const argument =
    call.args.find((arg) => arg.kind === 'keyword' && arg.name === parameter.name) ?? positional.at(position);
  return argument ? [argument] : [];
}

function passedIn(values: Values, parameter: Decl, call: Expr, frame: Frame | undefined): Value[] {
  const items = argumentsOf(values, parameter, call);
  if (has(parameter, Flag.Rest)) return [{ is: 'list', items, frame }];
  const argument = items.at(0);
  return argument
    ? values.of(argument, frame)
    : parameter.values.slice(0, 1).flatMap((value) => values.of(value, undefined));
}

function assignedTo(values: Values, decl: Decl, use: Expr, frame: Frame | undefined, self: Value | undefined): Value[] {
  const isLocal = has(decl, Flag.Local);
  let writes: Expr[];
  if (isLocal) {
    const all = assignmentsIn(decl.file, decl);
    const isLater = (one: Expr): boolean => one.owner === use.owner && one.index > use.index;
    const later = new Set(all.filter(isLater).map((one) => one.args[0]));
    const earlier = all.filter((one) => !isLater(one));
    const last = earlier.findLastIndex(({ name }) => name === unconditional);
    writes = [...(last < 0 ? decl.values : []), ...earlier.slice(Math.max(last, 0)).map((one) => one.args[0])];
    writes = writes.filter((value) => !later.has(value));
  } else if (decl.kind === 'constant' || decl.parent?.kind === 'object') writes = [...decl.values];
  else
    writes = [...decl.values, ...values.usage.writesOf(decl).filter((value) => !isSetBySubclass(values, decl, value))];

  const instance = self?.is === 'instance' ? self : undefined;
  const chained = instance && setInChain(values, instance, writes, use);
  if (chained) return chained;
  writes = writes.filter((write) => !isSkipped(instance, write));
  // Without a constructor, as in a struct or a data class, the arguments are the fields.
  const args = instance?.call?.args ?? [];
  const position = args.length > 0 ? decl.parent?.children.filter(({ kind }) => kind === 'field').indexOf(decl) : -1;
  const given = args.find((arg, i) =>
    arg.kind === 'keyword' ? arg.name === decl.name : i === position && decl.parent === instance?.decl,
  );
  if (given && !constructorOf(instance?.decl)) return values.of(given, instance?.frame);
  const frameFor = (value: Expr): Frame | undefined => {
    const around = enclosing(value.owner, (one) => isCallable(one.kind));
    return instance && around && isConstructor(around) ? constructionFrame(around, instance) : frame;
  };
  const all = [...new Set([...writes, ...mergedInto(values, decl)])].slice(0, maxWrites);
  const held = all.flatMap((value) => values.of(value, frameFor(value)));
  const texts = held.filter((value) => value.is === 'text');
  // What is assigned in many ways at run time is unknown, and its alternatives would multiply into nonsense.
  if (!isLocal && all.length > maxVaried && !texts.every(isKnown)) return [unknownValue(decl.name)];
  if (held.length > 0 || decl.kind !== 'field') return isLocal ? withGivenParts(held) : held;

  // A primary constructor, or a parameter that declares a field.
  const constructor = constructorOf(decl.parent);
  const parameter = constructor && childrenNamed(constructor, decl.name).find(({ kind }) => kind === 'parameter');
  return parameter ? valueOfVariable(values, parameter, use, instance && constructionFrame(constructor, instance)) : [];
}

/** What a constructor merges into a field, as with `Object.assign(this.paths, paths)`. */
function mergedInto(values: Values, field: Decl): Expr[] {
  const constructor = field.kind === 'field' ? constructorOf(field.parent) : undefined;
  return (constructor ? callsIn(constructor) : []).flatMap((call) =>
    dottedName(call.args.at(0)) === `this.${field.name}` &&
    values.intrinsicOf(writtenName(calleeOf(call)), field) === 'merge'
      ? call.args.slice(1)
      : [],
  );
}

/** Such a value holds for that subclass alone. */
function isSetBySubclass(values: Values, field: Decl, value: Expr): boolean {
  const type = isConstructor(value.owner) && value.parent?.target?.target?.kind === 'this' && value.owner.parent;
  return type ? type !== field.parent && inherits(values, type, field.parent) : false;
}

const isConstructor = (decl: Decl): boolean => decl.kind === 'constructor';
export const constructorOf = (type: Decl | undefined): Decl | undefined => type?.children.find(isConstructor);

/** The frame in which a constructor ran for an instance, directly or through `super(...)`. */
export function constructionFrame(constructor: Decl, instance: Instance): Frame | undefined {
  const own = constructorOf(instance.decl) ?? constructor;
  const made = instance.call && { callee: own, call: instance.call, caller: instance.frame, self: [instance] };
  if (own === constructor) return made;
  const call = superCallIn(own);
  return call && { callee: constructor, call, caller: made, self: [instance] };
}

/** A declared type says where a value is from when nothing else does. */
function withDeclaredType(values: Values, decl: Decl, held: Value[]): Value[] {
  const aliases = [decl.name, ...typeNamesIn(decl.type)];
  const isVague = (value: Value): boolean => value.is === 'outside' && hasUnknownOrigin(value);
  if (held.length === 0 && (decl.kind === 'parameter' || (!decl.type && decl.values.length > 0))) return [];
  const type =
    held.length === 0 || held.some(isVague) ? valueOfType(values, values.evaluation.typeOfDecl(decl)) : undefined;
  return (held.length > 0 ? held : [unknownValue(decl.name)]).map((value) => {
    if (value.is !== 'outside') return value;
    if (isVague(value) && type?.is === 'instance') return type;
    const path = isVague(value) && type?.is === 'outside' ? type.path : value.path;
    return { ...value, path, aliases: [...value.aliases, ...aliases] };
  });
}

/** `Map`, `Key` and `Value` for `Map<Key, Value>`. */
export function typeNamesIn(type: Expr | undefined): string[] {
  if (!type) return [];
  const own = type.kind === 'name' || type.kind === 'member' ? [type.name] : typeNamesIn(type.target);
  return [...own, ...type.args.flatMap(typeNamesIn)];
}
