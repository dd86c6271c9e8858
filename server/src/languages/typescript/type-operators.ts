import { typeParametersOf, type Decl, type Expr } from '../../facts/facts';
import { doubtfulCost, type Evaluation } from '../kit/evaluation';
import {
  alternativesOf,
  external,
  sameType,
  substitute,
  union,
  unknown,
  type Env,
  type Instance,
  type Type,
} from '../kit/types';
import { indexName } from './flags';

// TypeScript's types that are computed from other types.

export function typeNamedBy(expr: Expr, ev: Evaluation): Type | undefined {
  if (expr.kind !== 'special') return undefined;
  const language = ev.languageOf(expr.owner.file);
  return expr.name === 'is' ? ev.standard(language, 'Boolean') : ev.elementOf(ev.typeNamedBy(expr.target), language);
}

/** Works out `T[K]` or `T extends U ? A : B`, now that their type parameters are known. */
export function reduce({ decl, env }: Instance, ev: Evaluation): Type {
  const [subject, ...rest] = decl.values;
  const given = substitute(ev.typeNamedBy(subject), env);
  if (rest.length === 1) {
    const keys = alternativesOf(ev.bound(substitute(ev.typeNamedBy(rest[0]), env)));
    return union(keys.map((key) => propertyType(given, key, ev)));
  }
  const named = ev.typeNamedBy(subject);
  // A bare type parameter is tested for each type of its union.
  if (named.is !== 'variable') return branchFor(decl, given, env, ev);
  return union(alternativesOf(given).map((part) => branchFor(decl, part, new Map(env).set(named.decl, part), ev)));
}

/** The type of the member that a key's value names, or of what an index signature or an array holds. */
export function propertyType(holder: Type, key: Type, ev: Evaluation): Type {
  const type = ev.bound(holder);
  const literal = key.is === 'instance' ? key.literal : undefined;
  if (type.is === 'union') return union(type.of.map((part) => propertyType(part, key, ev)));
  if (type.is === 'tuple') return type.of.at(Number(literal ?? Infinity)) ?? union(type.of);
  const named = literal === undefined ? undefined : ev.memberOf(type, literal, 'value');
  if (named && named.members.length > 0) return ev.typeOfResolution(named);
  if (type.is !== 'instance') return type.is === 'external' ? external(type.path, true, type.args) : unknown;
  const members = ev.isStandard(type.decl) ? [] : ev.allMembers(type.decl).filter(({ kind }) => kind === 'field');
  const computed = members.find(
    ({ bases }) => literal !== undefined && bases.length > 0 && sameType(ev.typeOf(bases[0]), key),
  );
  if (computed) return substitute(ev.typeOfDecl(computed), type.env);
  const index = ev.memberOf(type, indexName, 'call')?.members.at(0);
  if (index) {
    const [mapped] = typeParametersOf(index.decl);
    return ev.returnTypeOf(mapped ? { decl: index.decl, env: new Map(index.env).set(mapped, key) } : index);
  }
  if (literal !== undefined || members.length === 0 || members.length > maxKeyedMembers) return unknown;
  ev.markInferred();
  return union(members.map((member) => substitute(ev.typeOfDecl(member), type.env)));
}

/** An unknown key may name any member, which is worth following only in a small table. */
const maxKeyedMembers = 24;

function branchFor(conditional: Decl, subject: Type, outer: Env, ev: Evaluation): Type {
  const [, test, whenTrue, whenFalse] = conditional.values;
  const inferred = typeParametersOf(conditional);
  const env = new Map([...outer].filter(([key]) => !inferred.includes(key)));
  const wanted = substitute(ev.typeNamedBy(test), env);
  const bindings = new Map<Decl, Type>();
  if (inferred.length > 0) ev.unify(wanted, subject, bindings);
  for (const parameter of inferred) env.set(parameter, bindings.get(parameter) ?? unknown);
  const side = (branch: Expr): Type => substitute(ev.typeNamedBy(branch), env);
  const verdict = inferred.some((parameter) => bindings.has(parameter)) || passes(subject, wanted, test, ev);
  if (verdict !== undefined) return side(verdict ? whenTrue : whenFalse);
  return union([side(whenTrue), side(whenFalse)]);
}

/** Undefined where it cannot be told. */
function passes(subject: Type, wanted: Type, test: Expr, ev: Evaluation): boolean | undefined {
  if (test.kind === 'unknown') return true;
  const known = ev.bound(subject);
  if (known.is === 'null' || wanted.is === 'null') return known.is === 'unknown' ? undefined : known.is === wanted.is;
  const cost = ev.conversionCost(known, wanted, ev.languageOf(test.owner.file));
  if (cost < doubtfulCost) return true;
  return cost === Infinity && subject.is !== 'variable' ? false : undefined;
}

/** The types of a union that are left after comparing their tag with a value. */
export function narrowByTag(test: Expr, ev: Evaluation): Type | undefined {
  const [comparison] = test.args;
  if (comparison.kind !== 'special' || !comparison.target || !test.target) return undefined;
  const original = ev.typeOf(test.target);
  const known = ev.bound(original);
  const value = known.is === 'union' ? ev.typeOf(comparison.args[0]) : unknown;
  if (value.is !== 'instance' || value.literal === undefined) return original;
  const tagName = comparison.target.name;
  const left = alternativesOf(known).filter((part) => {
    const tags = alternativesOf(ev.typeOfResolution(ev.memberOf(part, tagName, 'value')));
    return tags.some(
      (tag) =>
        tag.is !== 'instance' || tag.literal === undefined || (tag.literal === value.literal) !== (test.name === '!'),
    );
  });
  return left.length > 0 ? union(left) : original;
}
