import { Flag, has, isCallable, isClassLike, none, parametersOf, type Decl, type Expr } from '../facts/facts';
import {
  external,
  externalStep,
  instance,
  substitute,
  union,
  unknown,
  type External,
  type Instance,
  type Signature,
  type Type,
} from '../languages/kit/types';
import { asInstance } from './annotations';
import { mayHoldOwnValues } from './contents';
import type { Evaluator } from './evaluator';
import { isModule, wholeExportOf } from './modules';
import { calleeOf, chooseOverload, matchArguments, parameterType, passesReceiver } from './overloads';

// How values are called, and what calls give.

const maxNesting = 4;

export const isLambda = (expr: Expr): boolean =>
  expr.kind === 'keyword' && expr.target
    ? isLambda(expr.target)
    : expr.kind === 'decl' && expr.decl !== undefined && isCallable(expr.decl.kind);

export function signaturesOf(ev: Evaluator, callee: Type, depth = 0): readonly Signature[] {
  const type = ev.bound(callee);
  if (depth > maxNesting) return none;
  switch (type.is) {
    case 'function':
      return type.receiver
        ? type.overloads.map(({ decl, env }) => ({ decl, env, receiver: type.receiver }))
        : type.overloads;
    case 'static':
      if (isClassLike(type.decl.kind)) return constructorsOf(ev, instance(type.decl, type.env));
      return signaturesOf(ev, ev.typeOfResolution(wholeExportOf(ev, type.decl)), depth + 1);
    case 'instance':
      return instanceSignatures(ev, type, depth);
    case 'union':
    case 'intersection':
      return (
        type.of.map((part) => signaturesOf(ev, part, depth + 1)).find((signatures) => signatures.length > 0) ?? none
      );
    default:
      return none;
  }
}

function instanceSignatures(ev: Evaluator, type: Instance, depth: number): readonly Signature[] {
  const language = ev.languageOf(type.decl.file);
  const operator = language.protocols?.call && ev.memberOf(type, language.protocols.call, 'call');
  if (operator && operator.members.length > 0) return signaturesOf(ev, ev.typeOfResolution(operator), depth + 1);
  const isFunctional = language.functionalInterfaces && (type.decl.kind === 'interface' || type.decl.kind === 'trait');
  for (const ancestor of ev.ancestry(type)) {
    if (ancestor.is === 'function') return ancestor.overloads;
    if (!isFunctional || ancestor.is !== 'instance') continue;
    const isRequired = (decl: Decl): boolean =>
      decl.kind === 'method' && has(decl, Flag.Abstract) && !objectMethods.has(decl.name);
    const required = ev.allMembers(ancestor.decl).filter(isRequired);
    if (required.length > 0) return required.length === 1 ? [{ decl: required[0], env: ancestor.env }] : none;
  }
  return none;
}

/** Every object has these, so an interface that repeats them still fits a lambda. */
const objectMethods = new Set(['equals', 'hashCode', 'toString']);

function constructorsOf(ev: Evaluator, type: Instance): readonly Signature[] {
  const { overloads } = ev.languageOf(type.decl.file);
  const signatures: Signature[] = [];
  const generic = new Map([
    ...ev.typeParametersOf(type.decl).map((decl) => [decl, { is: 'variable', decl }] as const),
    ...type.env,
  ]);
  for (const ancestor of ev.ancestry(type)) {
    if (ancestor.is !== 'instance') continue;
    // Where constructors are overloaded they are not inherited.
    if (overloads ? ancestor.decl.name !== type.decl.name : signatures.length > 0) continue;
    const env = ancestor === type ? type.env : (substitute(ancestor, generic) as Instance).env;
    for (const decl of ev.allMembers(ancestor.decl)) {
      if (decl.kind === 'constructor' && !has(decl, Flag.Static)) signatures.push({ decl, env, receiver: type });
    }
  }
  return signatures;
}

export function inferredSignature(ev: Evaluator, call: Expr): Signature | undefined {
  const signature = ev.overloadOf(call);
  return signature && withInferredArguments(ev, signature, call);
}

/** The class or function whose type parameters a call infers. */
function genericsOf(ev: Evaluator, { decl, env, receiver }: Signature): readonly Decl[] {
  const made = decl.kind === 'constructor' && receiver?.is === 'instance' ? ev.typeParametersOf(receiver.decl) : none;
  const own = ev.typeParametersOf(decl);
  return own.length + made.length === 0 ? none : [...own, ...made].filter((parameter) => !env.has(parameter));
}

/** The remaining arguments that decide the type of them all. */
const maxRestArguments = 8;

/** In `listOf(Circle(), Square())` the first item's class is not that of the rest. */
function typeOfRest(ev: Evaluator, call: Expr, first: number): Type {
  const own = ev.typeOf(call.args[first]);
  const { commonType } = ev.languageOf(call.owner.file);
  if (!commonType || own.is !== 'instance' || ev.isStandard(own.decl)) return own;
  const others = call.args
    .slice(first + 1, first + maxRestArguments)
    .filter((argument) => !isLambda(argument) && argument.kind !== 'keyword' && argument.kind !== 'spread')
    .map((argument) => ev.queries.ignoringInference(() => ev.typeOf(argument)))
    .filter((type) => type.is === 'instance' && type.decl !== own.decl);
  return others.length > 0 ? commonType(union([own, ...others]), call.owner, ev) : own;
}

/**
 * Binds type parameters from the arguments, lambdas last. With `before`, it leaves out that argument and the lambdas
 * after it, whose types depend on the result.
 */
export function withInferredArguments(ev: Evaluator, signature: Signature, call: Expr, before?: Expr): Signature {
  const generics = genericsOf(ev, signature);
  if (generics.length === 0) return signature;
  const env = new Map<Decl, Type>();
  const isDone = (): boolean => generics.every((parameter) => env.has(parameter));
  const self = parametersOf(signature.decl).find((parameter) => has(parameter, Flag.Receiver));
  if (self?.type && signature.receiver && (has(self, Flag.Static) || !passesReceiver(signature, call)))
    ev.unify(ev.typeNamedBy(self.type), signature.receiver, env);
  const parameters = matchArguments(signature, call) ?? [];
  const limit = before ? call.args.indexOf(before) : call.args.length;
  const language = ev.languageOf(call.owner.file);
  for (const lambdas of [false, true]) {
    call.args.forEach((argument, i) => {
      const parameter = parameters[i];
      if (!parameter || argument === before || isLambda(argument) !== lambdas || (lambdas && i > limit) || isDone())
        return;
      const given = has(parameter, Flag.Rest) ? typeOfRest(ev, call, i) : ev.typeOf(argument);
      const pattern = substitute(parameterType(ev, parameter), signature.env);
      // Where functions are overloaded, an array may stand for all the remaining arguments.
      const isAll =
        language.overloads && has(parameter, Flag.Rest) && parameters.indexOf(parameter) === call.args.length - 1;
      const content =
        isAll && language.standard.list ? ev.argumentsAs(given, language.standard.list)?.at(0) : undefined;
      ev.unify(pattern, argument.kind === 'spread' ? ev.elementOf(given, language) : (content ?? given), env);
    });
  }
  if (before && !isDone()) {
    const made =
      signature.decl.kind === 'constructor' && signature.receiver?.is === 'instance'
        ? signature.receiver.decl
        : undefined;
    const variables =
      made && new Map(ev.typeParametersOf(made).map((decl) => [decl, { is: 'variable', decl } as const]));
    ev.unify(made ? instance(made, variables) : ev.returnTypeOf(signature), ev.expectedType(call), env);
  }
  const bindings = new Map<Decl, Type>();
  for (const parameter of generics) {
    const fallback = parameter.kind === 'typeParameter' ? parameter.values.at(0) : undefined;
    const type =
      env.get(parameter) ?? (fallback && substitute(substitute(ev.typeNamedBy(fallback), bindings), signature.env));
    if (type) bindings.set(parameter, type);
  }
  const inherited = [...signature.env].map(
    ([key, value]) => [key, signature.decl.kind === 'constructor' ? substitute(value, bindings) : value] as const,
  );
  return { decl: signature.decl, env: new Map([...inherited, ...bindings]), receiver: signature.receiver };
}

export function resultOf(ev: Evaluator, callee: Type, call?: Expr): Type {
  const type = ev.bound(callee);
  if (type.is === 'union') return union(type.of.map((part) => resultOf(ev, part, call)));
  if (type.is === 'static' && isModule(type.decl)) {
    const whole = ev.typeOfResolution(wholeExportOf(ev, type.decl));
    return whole.is === 'static' && isModule(whole.decl) ? unknown : resultOf(ev, whole, call);
  }
  if (type.is === 'package' || type.is === 'external') return externalResult(ev, asInstance(type) as External, call);
  const made = (type.is === 'intersection' ? type.of : [type]).find(
    (part) => part.is === 'static' && isClassLike(part.decl.kind),
  );
  if (made?.is === 'static' && ev.typeParametersOf(made.decl).every((parameter) => made.env.has(parameter)))
    return asInstance(made);
  const signature = signatureFor(ev, callee, call);
  if (made?.is === 'static') {
    const inferred = ev
      .typeParametersOf(made.decl)
      .map((parameter) => [parameter, signature?.env.get(parameter) ?? made.env.get(parameter)] as const);
    return instance(
      made.decl,
      new Map(inferred.flatMap(([parameter, value]) => (value ? [[parameter, value] as const] : []))),
    );
  }
  if (signature?.decl.kind === 'constructor' && !signature.decl.type && signature.receiver) return signature.receiver;
  return signature ? ev.returnTypeOf(signature) : unknown;
}

function signatureFor(ev: Evaluator, callee: Type, call?: Expr): Signature | undefined {
  if (call && (call.kind === 'call' || call.kind === 'new') && calleeOf(ev, call) === callee)
    return ev.signatureOf(call);
  const signatures = signaturesOf(ev, callee);
  if (!call) return signatures.at(0);
  const chosen = chooseOverload(ev, signatures, call);
  return chosen && withInferredArguments(ev, chosen, call);
}

function externalResult(ev: Evaluator, callee: External, call?: Expr): Type {
  if (call?.kind === 'new') {
    const args = callee.args ?? ev.queries.ignoringInference(() => call.args.map((argument) => ev.typeOf(argument)));
    return external(externalStep(callee, '()').path, callee.open, args);
  }
  const isHandedOwn = (): boolean => call?.args.some((argument) => mayHoldOwnValues(ev, ev.typeOf(argument))) ?? false;
  return externalStep(callee, '()', mayHoldOwnValues(ev, callee) || ev.queries.ignoringInference(isHandedOwn));
}
