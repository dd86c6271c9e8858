import { Flag, has, isCallable, isClassLike, none, type Decl, type Expr } from '../facts/facts';
import {
  external,
  functionOf,
  instance,
  joinEnvs,
  noEnv,
  nullType,
  staticOf,
  substitute,
  union,
  unknown,
  withEnv,
} from '../languages/kit/types';
import type { Env, Resolution, Type } from '../languages/kit/types';
import type { Evaluator } from './evaluator';
import { isModule } from './modules';
import { isTypeDecl } from './resolutions';

// The types that annotations name.

export function typeNamedBy(ev: Evaluator, expr: Expr): Type {
  const language = ev.languageOf(expr.owner.file);
  const special = language.typeNamedBy?.(expr, ev);
  if (special) return special;
  const parts = (): Type[] => expr.args.map((part) => ev.typeNamedBy(part));
  switch (expr.kind) {
    case 'name':
    case 'member':
    case 'module':
      return typeMeant(ev, ev.resolve(expr), none);
    case 'apply': {
      const { target } = expr;
      const isNamed = target?.kind === 'name' || target?.kind === 'member';
      const chosen = isNamed && language.typeNamedBy?.(target, ev);
      if (isNamed && !chosen) return typeMeant(ev, ev.resolve(target), parts());
      return applyArguments(ev, chosen || ev.typeNamedBy(target), parts());
    }
    case 'builtin':
    case 'literal':
      return ev.standard(language, expr.name);
    case 'string':
    case 'template':
      return ev.standard(language, language.standard.string);
    case 'null':
      return nullType;
    case 'union':
      return union(parts());
    case 'intersection':
    case 'tuple':
      return { is: expr.kind, of: parts() };
    case 'this':
      return asInstance(ev.selfType(expr.owner));
    case 'typeof':
      return expr.target ? ev.typeOf(expr.target) : unknown;
    case 'decl':
      if (!expr.decl) return unknown;
      return isCallable(expr.decl.kind) ? ev.typeOfDecl(expr.decl) : instance(expr.decl);
    case 'call':
    case 'cast':
      // A base class that is computed, as a mixin is.
      return constructed(ev, ev.typeOf(expr));
    default:
      return unknown;
  }
}

function typeMeant(ev: Evaluator, found: Resolution | undefined, typeArguments: readonly Type[]): Type {
  if (!found) return unknown;
  const { members } = found;
  const types =
    members.length === 1 && isTypeDecl(members[0].decl) ? members : members.filter(({ decl }) => isTypeDecl(decl));
  // Some languages allow types of one name that differ in their number of type parameters.
  const byArity =
    types.length > 1 && types.find(({ decl }) => ev.typeParametersOf(decl).length === typeArguments.length);
  const member = byArity || types.at(0);
  if (!member && found.members.at(0)?.decl.parent?.kind === 'enum') return ev.typeOfResolution(found);
  if (!member) return applyArguments(ev, constructed(ev, ev.typeOfResolution(found)), typeArguments);
  const { decl } = member;
  if (decl.kind === 'typeParameter') return { is: 'variable', decl };
  const env = bindArguments(ev, decl, typeArguments, member.env);
  if (decl.kind !== 'type') return instance(decl, env);
  return substitute(ev.typeNamedBy(decl.type), joinEnvs(member.env, env));
}

/** The instances of a class that is given as a value. */
function constructed(ev: Evaluator, type: Type): Type {
  if (type.is === 'intersection') return { is: 'intersection', of: type.of.map((part) => constructed(ev, part)) };
  if (type.is === 'union') return union(type.of.map((part) => constructed(ev, part)));
  if (type.is === 'static' && isModule(type.decl)) return ev.resultOf(type);
  if (type.is === 'static' || type.is === 'external' || type.is === 'package') return asInstance(type);
  const signature = ev.signaturesOf(type).find(({ decl }) => decl.kind === 'constructor');
  const made = signature ? ev.returnTypeOf(signature) : unknown;
  // A mixin's base is whatever class its caller gives.
  return signature && type.is === 'variable' ? { is: 'intersection', of: [type, made] } : made;
}

export function asInstance(type: Type): Type {
  if (type.is === 'package') return external(`#${type.name}`);
  if (type.is === 'union') return union(type.of.map(asInstance));
  return type.is === 'static' && isClassLike(type.decl.kind) ? instance(type.decl, type.env) : type;
}

export const asStatic = (type: Type): Type =>
  type.is === 'instance' && !has(type.decl, Flag.Deferred) ? staticOf(type.decl, type.env) : type;

/** A declaration's type parameters bound to the arguments given, or to their defaults. */
export function bindArguments(ev: Evaluator, decl: Decl, typeArguments: readonly Type[], outer: Env = noEnv): Env {
  const parameters = ev.typeParametersOf(decl);
  // A nested type may use the type parameters of the one around it.
  const inherited = outer.size > 0 ? [...outer].filter(([key]) => key.kind === 'typeParameter') : none;
  if (parameters.length === 0 && inherited.length === 0) return noEnv;
  const env = new Map<Decl, Type>(inherited);
  parameters.forEach((parameter, i) => {
    const fallback = parameter.kind === 'typeParameter' ? parameter.values.at(0) : undefined;
    if (i < typeArguments.length) env.set(parameter, typeArguments[i]);
    else if (fallback) env.set(parameter, substitute(ev.typeNamedBy(fallback), env));
  });
  return env;
}

export function applyArguments(ev: Evaluator, type: Type, typeArguments: readonly Type[]): Type {
  if (typeArguments.length === 0) return type;
  switch (type.is) {
    case 'instance':
    case 'static':
      return withEnv(type, bindArguments(ev, type.decl, typeArguments, type.env));
    case 'function': {
      const bind = ({ decl, env }: { decl: Decl; env: Env }) => ({
        decl,
        env: joinEnvs(env, bindArguments(ev, decl, typeArguments)),
      });
      return functionOf(type.overloads.map(bind), type.receiver);
    }
    case 'package':
      return external(`#${type.name}`, false, typeArguments);
    case 'external':
      return external(type.path, type.open, typeArguments);
    case 'intersection':
      return { is: 'intersection', of: type.of.map((part) => applyArguments(ev, part, typeArguments)) };
    default:
      return type;
  }
}
