import { enclosing, Flag, has, lastName, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Hooks } from '../kit/language';
import { baseNameOf } from '../kit/paths';
import {
  external,
  resolvedToType,
  instance,
  noEnv,
  staticOf,
  substitute,
  unionOfFirst,
  unknown,
  type Resolution,
  type Member,
  type Type,
} from '../kit/types';
import { typeNamedBy, typeParametersOf } from './annotations';
import { passedType } from './callers';
import { decoratedObject, suppliedType } from './decorators';
import { recordName } from './expressions';
import { submodule } from './modules';

/** Values of a dictionary that decide its type. */
const maxValues = 16;

function classOf(value: Type, ev: Evaluation): Type {
  const type = ev.bound(value);
  return type.is === 'instance' ? staticOf(type.decl, type.env) : unknown;
}

/** What calling one of a value's special methods gives; undefined if it has none that is known. */
function specialResult(type: Type, method: string, ev: Evaluation): Type | undefined {
  const found = ev.memberOf(type, method, 'call');
  return found && found.members.length > 0 ? ev.resultOf(ev.typeOfResolution(found)) : undefined;
}

const operatorMethods: Partial<Record<string, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'truediv',
  '|': 'or',
  '&': 'and',
  '@': 'matmul',
  '**': 'pow',
};

function typeOf(expr: Expr, ev: Evaluation): Type | undefined {
  const { kind, name, target, args } = expr;
  if (kind === 'special' && name === recordName && target) {
    const constructor = ev.signatureOf(target)?.decl;
    return !constructor || ev.isStandard(constructor) ? ev.typeOf(target) : external('#parameters');
  }
  if (kind === 'special' && target) {
    const manager = ev.typeOf(target);
    // A context manager from outside the workspace usually gives itself.
    return ev.awaited(specialResult(manager, name, ev) ?? manager, ev.languageOf(expr.owner.file));
  }
  if (kind === 'member' && name === '__class__' && target) return classOf(ev.typeOf(target), ev);
  if (kind === 'operator' && args.length === 2 && operatorMethods[name])
    return specialResult(ev.typeOf(args[0]), `__${operatorMethods[name]}__`, ev);
  if (kind === 'call' && target?.kind === 'name' && target.name === 'type' && args.length === 1)
    return classOf(ev.typeOf(args[0]), ev);
  if (kind === 'call' && target?.name === '__new__' && args.length > 0) return ev.asInstance(ev.typeOf(args[0]));
  if (kind !== 'index' || !target) return undefined;
  const indexed = ev.typeOf(target);
  if (indexed.is === 'static') return classOf(ev.typeNamedBy(expr), ev);
  const isRecord = indexed.is === 'instance' && indexed.decl.bases.some((base) => lastName(base) === 'TypedDict');
  return isRecord && args[0]?.kind === 'string' ? ev.typeOfResolution(ev.memberOf(indexed, args[0].name)) : undefined;
}

function typeOfDecl(decl: Decl, ev: Evaluation): Type | undefined {
  const language = ev.languageOf(decl.file);
  if (decl.kind === 'object') {
    const values = unionOfFirst(
      decl.children.map(({ values }) => values[0]),
      maxValues,
      (value) => ev.typeOf(value),
    );
    return ev.standard(language, 'dict', [ev.standard(language, 'str'), values]);
  }
  if (decl.kind === 'parameter' && has(decl, Flag.Rest) && has(decl, Flag.Keyword)) {
    return ev.standard(language, 'dict', [ev.standard(language, 'str'), ev.typeNamedBy(decl.type)]);
  }
  if (decl.kind === 'parameter' && has(decl, Flag.Receiver) && !has(decl, Flag.Static) && decl.type?.kind === 'name') {
    // `self: T` still has the members of its class.
    return { is: 'intersection', of: [ev.typeNamedBy(decl.type), ev.selfType(decl)] };
  }
  if (decl.kind === 'parameter') return passedType(decl, ev) ?? suppliedType(decl, ev);
  if (decl.kind !== 'field' || decl.type || decl.parent?.kind !== 'class') return undefined;
  if (decl.parent.bases.some((base) => /(Enum|Flag)$/.test(lastName(base))) && decl.values[0]?.owner === decl)
    return instance(decl.parent);
  // A base class may say what a field holds.
  for (const base of ev.ancestry(instance(decl.parent, noEnv)).slice(1)) {
    const declared = base.is === 'instance' ? ev.ownMembers(base.decl, decl.name).find(({ type }) => type) : undefined;
    if (declared?.kind === 'field' && base.is === 'instance') return substitute(ev.typeOfDecl(declared), base.env);
  }
  return undefined;
}

function missingMember(type: Type, name: string, ev: Evaluation, site?: Expr): Resolution | undefined {
  if (type.is === 'package') return resolvedToType(submodule(ev.project, type.name, name) ?? unknown);
  if (type.is === 'static' && type.decl.kind === 'module') {
    const { path } = type.decl.file;
    if (ev.isStandard(type.decl))
      return resolvedToType(external(`${baseNameOf(path).replace('global', 'typing')}#${name}`));
    const inner = /^(.*)\/__init__\.pyi?$/.exec(path);
    const found = inner && submodule(ev.project, inner[1], name);
    return found ? resolvedToType(found) : undefined;
  }
  if (type.is === 'function') {
    const object = type.overloads.length === 1 ? decoratedObject(type.overloads[0].decl, ev) : undefined;
    return object && ev.memberOf(object, name, 'any', site);
  }
  const [made] = (type.is === 'instance' && type.decl.name === 'type' && ev.argumentsAs(type, 'type')) || [];
  if (made) return ev.memberOf(classOf(made, ev), name, 'any', site) ?? resolvedToType(unknown);
  return undefined;
}

/** `__all__` decides if it is a plain list; otherwise every public name comes along. */
function wildcardBrings(module: Decl, name: string, ev: Evaluation): boolean {
  const lists = ev.ownMembers(module, '__all__').flatMap(({ values }) => values);
  if (lists.some((list) => list.args.some((item) => item.name === name))) return true;
  const isPlain = (list: Expr): boolean =>
    (list.kind === 'literal' || list.kind === 'tuple') &&
    list.args.length > 0 &&
    list.args.every(({ kind }) => kind === 'string');
  return !name.startsWith('_') && (lists.length === 0 || !lists.every(isPlain));
}

/** `super().name` goes on in the order in which the class looks members up. */
function resolve(expr: Expr, ev: Evaluation): Resolution | undefined {
  const holder = expr.target?.kind === 'super' ? enclosing(expr.owner, ({ kind }) => kind === 'class') : undefined;
  const named = holder && expr.target?.args.at(0) && ev.typeOf(expr.target.args[0]);
  const start = named?.is === 'static' ? named.decl : holder;
  if (!holder || (holder.bases.length < 2 && start === holder)) return undefined;
  const ancestry = ev.ancestry(instance(holder));
  const later = ancestry.slice(ancestry.findIndex((type) => type.is === 'instance' && type.decl === start) + 1);
  // A base from outside the workspace is sure to have only a constructor.
  const declares = (type: Type): boolean =>
    type.is === 'instance'
      ? ev.ownMembers(type.decl, expr.name).length > 0
      : type.is === 'external' && expr.name === '__init__';
  const base = later.find(declares);
  const found = base && ev.memberOf(base, expr.name);
  const onSelf = ({ decl, env }: Member): Member => ({
    decl,
    env: new Map(env).set(decl.parent ?? decl, ev.selfType(holder)),
  });
  return found ? { ...found, members: found.members.map(onSelf) } : resolvedToType(unknown);
}

/** A call of a local or a parameter runs the function, class or callable object that it holds. */
function edgeTarget(decl: Decl, site: Expr, ev: Evaluation): Decl | undefined {
  const isLocal = has(decl, Flag.Hidden) && (decl.kind === 'variable' || decl.kind === 'parameter');
  if (site.use !== 'call' || !isLocal) return undefined;
  const held = ev.bound(ev.typeOf(site));
  const callee = held.is === 'static' ? held.decl : held.is === 'union' ? undefined : ev.signaturesOf(held).at(0)?.decl;
  if (!callee || ev.isStandard(callee) || has(callee, Flag.Hidden)) return undefined;
  ev.markInferred();
  return callee;
}

/** A class that inherits a method of a standard type may have subclasses that override it, and no edge says so. */
function hasConditionalVariants(decl: Decl, { target }: Expr, ev: Evaluation): boolean {
  if (!ev.isStandard(decl) || decl.kind !== 'method' || !target || target.kind === 'super') return false;
  const receiver = ev.bound(ev.typeOf(target));
  return receiver.is === 'instance' && !ev.isStandard(receiver.decl);
}

export const hooks: Hooks = {
  edgeTarget,
  hasConditionalVariants,
  resolve,
  typeOf,
  typeOfDecl,
  typeNamedBy,
  typeParametersOf,
  missingMember,
  wildcardBrings,
};
