import { enclosing, Flag, has, isCallable, isClassLike, parametersOf, type Decl } from '../facts/facts';
import {
  functionOf,
  instance,
  isDeferred,
  noEnv,
  nullType,
  staticOf,
  substitute,
  union,
  unknown,
  type Resolution,
  type Member,
  type Type,
} from '../languages/kit/types';
import { asStatic } from './annotations';
import { packageInside } from './containers';
import type { Evaluator } from './evaluator';
import { expectedSignature } from './expected-types';
import { parameterType } from './overloads';

// The types of declarations.

const isAccessor = (decl: Decl): boolean => has(decl, Flag.Getter | Flag.Setter);
const isFunction = ({ decl }: Member): boolean => isCallable(decl.kind) && !isAccessor(decl);

export function typeOfResolution(ev: Evaluator, found: Resolution | undefined): Type {
  if (!found) return unknown;
  const own = found.type ?? typeOfMembers(ev, found);
  return found.others ? union([own, ...found.others.map((other) => typeOfResolution(ev, other))]) : own;
}

function typeOfMembers(ev: Evaluator, { members, receiver }: Resolution): Type {
  if (members.length === 0) return unknown;
  if (members.length === 1 && !isFunction(members[0]))
    return substitute(ev.typeOfDecl(members[0].decl), members[0].env);
  const overloads = members.length === 1 ? members : members.filter(isFunction);
  const types: Type[] = [];
  if (overloads.length > 0) {
    for (const { decl } of overloads) ev.project.useSignature(decl);
    const special = ev.languageOf(overloads[0].decl.file).typeOfDecl?.(overloads[0].decl, ev);
    types.push(special ? substitute(special, overloads[0].env) : functionOf(overloads, receiver));
  }
  if (overloads.length === members.length) return types[0];
  const kinds = new Set<string>();
  for (const member of members) {
    const { decl, env } = member;
    const kind = isClassLike(decl.kind) ? 'class' : decl.kind === 'namespace' ? decl.kind : 'value';
    if (overloads.includes(member) || kinds.has(kind)) continue;
    kinds.add(kind);
    types.push(substitute(ev.typeOfDecl(decl), env));
  }
  // A namespace may share its name with a class, a function or a variable.
  return types.length === 1 ? types[0] : { is: 'intersection', of: types };
}

export function typeOfDecl(ev: Evaluator, decl: Decl): Type {
  const language = ev.languageOf(decl.file);
  if (isCallable(decl.kind)) ev.project.useSignature(decl);
  const special = language.typeOfDecl?.(decl, ev);
  if (special) return special;
  const { kind } = decl;
  if (isClassLike(kind)) return has(decl, Flag.Singleton) ? instance(decl) : staticOf(decl);
  if (has(decl, Flag.Getter)) return ev.returnTypeOf({ decl, env: noEnv });
  if (has(decl, Flag.Setter)) return ev.typeNamedBy(parametersOf(decl).at(-1)?.type);
  if (isCallable(kind)) return functionOf([{ decl, env: noEnv }]);
  switch (kind) {
    case 'module':
      return staticOf(decl);
    case 'namespace': {
      const name = packageInside(decl, language);
      return name === undefined ? staticOf(decl) : { is: 'package', name };
    }
    case 'object':
      return instance(decl);
    case 'type':
    case 'extension':
      return asStatic(ev.typeNamedBy(decl.type));
    case 'typeParameter':
      return { is: 'variable', decl };
    case 'import':
    case 'export':
      return ev.typeOfResolution(ev.importedBy(decl));
    case 'parameter':
      return typeOfParameter(ev, decl);
    default:
      return decl.type ? ev.typeNamedBy(decl.type) : typeOfValues(ev, decl);
  }
}

export function typeOfValues(ev: Evaluator, decl: Decl): Type {
  if (decl.values.length === 0) return unknown;
  if (decl.values.length > 1 || !ev.languageOf(decl.file).staticallyTyped) ev.markInferred();
  const type = union(decl.values.map((value) => ev.typeOf(value)));
  // A variable that starts as null is probably assigned somewhere that was not followed, so its type is unknown.
  return type.is === 'null' ? unknown : type;
}

function typeOfParameter(ev: Evaluator, decl: Decl): Type {
  const language = ev.languageOf(decl.file);
  if (has(decl, Flag.Rest)) {
    const { list } = language.standard;
    return list && !has(decl, Flag.Keyword) ? ev.standard(language, list, [ev.typeNamedBy(decl.type)]) : unknown;
  }
  if (decl.type) return ev.typeNamedBy(decl.type);
  if (has(decl, Flag.Receiver))
    return has(decl, Flag.Static) ? asStatic(bound(ev, selfType(ev, decl))) : selfType(ev, decl);
  const signature = decl.parent && expectedSignature(ev, decl.parent);
  if (signature && decl.parent) {
    const given = (owner: Decl): Decl[] => parametersOf(owner).filter((parameter) => !has(parameter, Flag.Receiver));
    const offered = given(signature.decl);
    const last = offered.at(-1);
    const source = offered[given(decl.parent).indexOf(decl)] ?? (last && has(last, Flag.Rest) ? last : undefined);
    if (!language.staticallyTyped) ev.markInferred();
    if (source) return substitute(parameterType(ev, source), signature.env);
  }
  const byDefault = typeOfValues(ev, decl);
  return language.staticallyTyped ? byDefault : union([byDefault, unknown]);
}

export function returnTypeOf(ev: Evaluator, decl: Decl): Type {
  const language = ev.languageOf(decl.file);
  if (decl.kind === 'constructor' && !decl.type) return ev.asInstance(selfType(ev, decl));
  if (!decl.type && has(decl, Flag.Generator | Flag.Abstract)) return unknown;
  // A library's function bodies are not used, so its return types are not inferred.
  if (!decl.type && decl.name !== '' && ev.isInstalled(decl)) return unknown;
  if (!decl.type && decl.name !== '') ev.markInferred();
  const returned = (): Type =>
    decl.values.length > 0 ? union(decl.values.map((value) => ev.typeOf(value))) : nullType;
  const type = decl.type ? ev.typeNamedBy(decl.type) : returned();
  const { promise } = language.standard;
  if (!has(decl, Flag.Async) || has(decl, Flag.Generator) || !promise) return type;
  return ev.standard(language, promise, [ev.awaited(type, language)]);
}

export function selfType(ev: Evaluator, from: Decl): Type {
  let member = from;
  for (let holder: Decl | undefined = from; holder; member = holder, holder = holder.parent) {
    if (holder.kind === 'extension') return ev.typeNamedBy(holder.type);
    // Only an object's methods have it as `this`; its other values are made outside it.
    if (holder.kind === 'object' && (holder === from || member.kind === 'method')) return instance(holder);
    if (isClassLike(holder.kind)) return { is: 'variable', decl: holder };
  }
  return unknown;
}

/** The type of `this`, which in a static member is the class itself. */
export function typeOfThis(ev: Evaluator, from: Decl): Type {
  const self = selfType(ev, from.kind === 'object' && from.parent ? from.parent : from);
  const member = self.is === 'variable' ? enclosing(from, ({ parent }) => parent === self.decl) : undefined;
  return member && self.is === 'variable' && has(member, Flag.Static) ? staticOf(self.decl) : self;
}

/** Constraints may form a cycle. */
const maxBoundSteps = 8;

export function bound(ev: Evaluator, type: Type): Type {
  for (let step = 0; type.is === 'variable' || isDeferred(type); step++) {
    if (isClassLike(type.decl.kind)) return instance(type.decl);
    if (step === maxBoundSteps) return unknown;
    if (type.is === 'instance') {
      type = ev.reduced(type);
      continue;
    }
    type = ev.typeNamedBy(type.decl.type);
    if ('of' in type) type = { is: type.is, of: type.of.map((part) => (part.is === 'variable' ? unknown : part)) };
  }
  return type;
}
