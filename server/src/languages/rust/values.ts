import { enclosing, Flag, has, isCallable, parametersOf, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { instance, unknown, type Resolution, type Type } from '../kit/types';
import { RustFlag } from './flags';
import { expectedType, inputsOf, resultOf, typeOfField } from './inference';
import { structAt } from './meanings';
import { dereferenced, dereferences } from './methods';
import { preludeItem } from './standard';
import { fits, instantiated, projection, proofsOf, standardProjection, type Proof } from './traits';
import {
  argumentsOf,
  futureOf,
  hasGaps,
  isReference,
  merged,
  openEnv,
  standard,
  standardName,
  withoutReferences,
} from './types';

// The types of values.

/** Expressions after a variable in which a use may tell more of its type. */
const maxLookAhead = 600;
const comparisons = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);
const adders = new Set(['push', 'push_back', 'push_front', 'insert']);

const mergedTypes = (exprs: readonly Expr[], evaluation: Evaluation): Type =>
  exprs
    .slice(0, 8)
    .reduce<Type>(
      (type, expr) => (type.is === 'null' || hasGaps(type) ? merged(type, evaluation.typeOf(expr), evaluation) : type),
      unknown,
    );

function typeOfFound({ members, type }: Resolution, site: Expr, evaluation: Evaluation): Type {
  const { decl, env } = members.at(0) ?? {};
  if (!decl || !env) return type ?? unknown;
  if (isCallable(decl.kind)) return { is: 'function', overloads: members };
  if (decl.kind === 'variable' || decl.kind === 'parameter') return evaluation.typeOfDecl(decl);
  const made = decl.parent?.kind === 'enum' ? decl.parent : decl.kind === 'struct' ? decl : undefined;
  if (made) return instance(made, new Map([...openEnv(made), ...env]));
  return instantiated(evaluation.typeNamedBy(decl.type), env, site.owner, evaluation);
}

/** Matching a borrowed value borrows its parts. */
function borrowedLike(whole: Type, part: Type, evaluation: Evaluation): Type {
  return isReference(whole, evaluation) && part.is !== 'unknown' ? standard(whole.decl.name, evaluation, part) : part;
}

function typeOfPatternField({ args: [path, name], owner }: Expr, subject: Type, evaluation: Evaluation): Type {
  const whole = withoutReferences(subject, evaluation);
  const { members = [], type } = evaluation.resolve(path) ?? {};
  const decl = members.at(0)?.decl;
  if (decl?.parent?.kind !== 'enum') {
    const struct =
      whole.is === 'unknown' || (type?.is === 'external' && whole.is !== 'external')
        ? structAt(path, evaluation)
        : whole;
    return borrowedLike(subject, typeOfField(struct, name.name, owner, evaluation), evaluation);
  }
  // What an external call gives is unwrapped in name only.
  if (whole.is === 'external') return evaluation.isStandard(decl) && decl.name !== 'Err' ? whole : unknown;
  const env = whole.is === 'instance' && whole.decl === decl.parent ? whole.env : openEnv(decl.parent);
  const field = evaluation.ownMembers(decl, name.name).at(0);
  return borrowedLike(subject, instantiated(evaluation.typeNamedBy(field?.type), env, owner, evaluation), evaluation);
}

function unwrapped(type: Type, evaluation: Evaluation): Type {
  const name = standardName(type, evaluation);
  const [content] = argumentsOf(type);
  if (name === 'Poll') return standard(name, evaluation, unwrapped(content, evaluation));
  return name === 'Result' || name === 'Option' ? content : type.is === 'external' ? type : unknown;
}

function typeOfMacro(macro: Expr, values: readonly Expr[], evaluation: Evaluation): Type {
  if (macro.name === 'matches') return standard('bool', evaluation);
  const decl = evaluation.resolve(macro)?.members.at(0)?.decl;
  const passesOn = /^(dbg|pin|ready|r#try)$/.test(macro.name) || (decl && has(decl, RustFlag.Unwraps));
  const given = passesOn && values.length > 0 ? evaluation.typeOf(values[0]) : unknown;
  if (macro.name === 'ready') return standardName(given, evaluation) === 'Poll' ? argumentsOf(given)[0] : unknown;
  return macro.name === 'dbg' || macro.name === 'pin' ? given : unwrapped(given, evaluation);
}

function typeOfSpecial(expr: Expr, evaluation: Evaluation): Type {
  const { name, target, owner } = expr;
  if (!target) return unknown;
  if (name === 'fields') return structAt(target, evaluation);
  const operand = evaluation.typeOf(target);
  if (name === 'field') return typeOfPatternField(expr, operand, evaluation);
  if (name === '&' || name === '&mut') return standard(name === '&' ? 'Ref' : 'RefMut', evaluation, operand);
  if (operand.is === 'external') return operand.args?.length === 1 && name === '*' ? operand.args[0] : operand;
  if (name === '?') return unwrapped(operand, evaluation);
  const inner = dereferenced(operand, owner, evaluation);
  // `ref x` and `as_deref` lose track of a reference, never of what is behind it.
  return inner.is === 'unknown' && !isReference(operand, evaluation) && argumentsOf(operand).length === 0
    ? operand
    : inner;
}

function typeOfIndex({ target, args, owner }: Expr, evaluation: Evaluation): Type {
  const trait = preludeItem('Index', evaluation);
  const isRange = args[0]?.kind === 'literal' && args[0].name.startsWith('Range');
  for (const step of target ? dereferences(evaluation.typeOf(target), owner, evaluation) : []) {
    if (isRange && /^(slice|str)$/.test(standardName(step, evaluation))) return step;
    const proofs = trait ? proofsOf(step, trait, owner, evaluation) : [];
    const takesKey = (proof: Proof): boolean =>
      fits(argumentsOf(proof.trait)[0], evaluation.typeOf(args[0]), new Map(), evaluation);
    const fitting = proofs.length > 1 ? proofs.filter(takesKey) : proofs;
    if (trait && proofs.length > 0)
      return fitting.length === 1 ? projection(step, trait.children[1], owner, evaluation, fitting[0]) : unknown;
  }
  return unknown;
}

function typeOfLiteral(expr: Expr, evaluation: Evaluation): Type {
  const items = expr.args.slice(0, expr.name.startsWith('Range') ? 2 : 1).map((item) => evaluation.typeOf(item));
  const item = items.reduce((a, b) => merged(a, b, evaluation), unknown);
  return expr.name === 'Future' ? futureOf(item, evaluation) : standard(expr.name, evaluation, item);
}

export function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, target, args, owner } = expr;
  const operand = (): Type => (target ? evaluation.typeOf(target) : unknown);
  switch (kind) {
    case 'name':
    case 'member': {
      const found = evaluation.resolve(expr);
      return found ? typeOfFound(found, expr, evaluation) : unknown;
    }
    case 'this': {
      const receiver = enclosing(owner, (decl) => decl.kind === 'method')?.children.find((child) =>
        has(child, Flag.Receiver),
      );
      return evaluation.typeNamedBy(receiver?.type);
    }
    case 'call':
    case 'new':
      return target?.kind === 'special' && target.name === 'macro' && target.target
        ? typeOfMacro(target.target, args, evaluation)
        : resultOf(expr, evaluation);
    case 'apply':
      return operand();
    case 'special':
      return typeOfSpecial(expr, evaluation);
    case 'part': {
      const part = typeOfField(operand(), expr.name, owner, evaluation);
      // `pair.0` is the part itself, while a pattern borrows it.
      const isPattern = expr.holder?.at === expr.at || expr.parent?.kind === 'part';
      return isPattern && !isReference(part, evaluation) ? borrowedLike(operand(), part, evaluation) : part;
    }
    case 'index':
      return typeOfIndex(expr, evaluation);
    case 'element':
      return standardProjection(operand(), 'IntoIterator', owner, evaluation);
    case 'await': {
      const future = operand();
      const output = standardProjection(future, 'Future', owner, evaluation);
      return output.is === 'unknown' && (future.is === 'external' || standardName(future, evaluation) === 'MutexGuard')
        ? future
        : output;
    }
    case 'string':
      return standard('Ref', evaluation, standard('str', evaluation));
    case 'template':
      return standard('String', evaluation);
    case 'literal':
      return typeOfLiteral(expr, evaluation);
    case 'union':
      return mergedTypes(args, evaluation);
    case 'cast':
      return merged(evaluation.typeNamedBy(args[0]), operand(), evaluation);
    case 'operator': {
      if (comparisons.has(expr.name)) return standard('bool', evaluation);
      const left = withoutReferences(evaluation.typeOf(args[0]), evaluation);
      // An operator nearly always gives the type of its left side.
      if (standardName(left, evaluation) === '') evaluation.markInferred();
      return left;
    }
    default:
      return undefined;
  }
}

/** `Vec::new()` says nothing of its items until they are pushed, passed on or returned. */
function refinedByUses(variable: Decl, type: Type, evaluation: Evaluation): Type {
  const { exprs } = variable.file;
  const first = variable.values.at(0)?.index ?? exprs.length;
  for (let i = first; i < Math.min(exprs.length, first + maxLookAhead) && hasGaps(type); i++) {
    const use = exprs[i];
    if (use.decl !== variable) continue;
    const call = use.parent?.kind === 'member' ? use.parent.parent : undefined;
    const name = standardName(type, evaluation);
    if (call?.kind === 'call' && call.target === use.parent && adders.has(use.parent?.name ?? '') && name !== '') {
      const given = call.args.slice(-argumentsOf(type).length).map((argument) => evaluation.typeOf(argument));
      type = merged(type, standard(name, evaluation, ...given), evaluation);
    } else if (use.parent?.kind !== 'member') type = merged(type, concrete(expectedType(use, evaluation)), evaluation);
  }
  return type;
}

/** A bound or a trait object says less than the type that is passed for it. */
const concrete = (type: Type): Type =>
  type.is === 'instance' && type.decl.kind !== 'trait' && type.decl.kind !== 'type' ? type : unknown;

export function typeOfDecl(decl: Decl, evaluation: Evaluation): Type | undefined {
  if (decl.kind !== 'variable' && decl.kind !== 'parameter') return undefined;
  const declared = evaluation.typeNamedBy(decl.type);
  if (!hasGaps(declared)) return declared;
  if (decl.kind === 'parameter') {
    const inputs = decl.parent?.name === '' ? evaluation.remember(inputsOf, decl.parent, []) : [];
    return merged(declared, (decl.parent && inputs[parametersOf(decl.parent).indexOf(decl)]) ?? unknown, evaluation);
  }
  const type = merged(declared, mergedTypes(decl.values, evaluation), evaluation);
  const isEmptyCollection =
    /^(Vec|VecDeque|\w+Map|\w+Set|Option)$/.test(standardName(type, evaluation)) &&
    argumentsOf(type).at(-1)?.is === 'unknown';
  return isEmptyCollection || (type.is === 'unknown' && decl.values[0]?.kind === 'call')
    ? refinedByUses(decl, type, evaluation)
    : type;
}
