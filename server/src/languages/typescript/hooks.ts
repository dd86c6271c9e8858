import {
  componentOf,
  enclosing,
  Flag,
  has,
  isCallable,
  isClassLike,
  lastName,
  parametersOf,
  type Decl,
  type Expr,
  type FileFacts,
} from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import type { Hooks } from '../kit/language';
import { baseNameOf, inOneRepo, nearest, repoOf } from '../kit/paths';
import {
  alternativesOf,
  external,
  externalStep,
  resolvedToDecls,
  resolvedToType,
  functionOf,
  instance,
  noEnv,
  staticOf,
  substitute,
  union,
  unknown,
} from '../kit/types';
import type { Resolution, Type } from '../kit/types';
import { resolveInTemplate } from './components';
import { otherParts } from './declared-modules';
import { AmbientModule, Expanded, indexName, OwnThis, Wrapped } from './flags';
import { scriptNamespace } from './statements';
import { narrowByTag, propertyType, reduce, typeNamedBy } from './type-operators';

/** Methods by which dependency containers give an instance of the class or token that they are asked for. */
const providers = new Set(['get', 'getNamed', 'getAsync', 'resolve', 'inject', 'createInstance']);

const isEmptyObject = (expr: Expr | undefined): boolean =>
  expr?.kind === 'decl' && expr.decl?.kind === 'object' && expr.decl.children.length + expr.decl.bases.length === 0;

function typeOfCall(call: Expr, ev: Evaluation): Type | undefined {
  const callee = call.target?.kind === 'apply' ? call.target.target : call.target;
  const name = lastName(callee);
  const receiver = callee?.kind === 'member' ? callee.target : undefined;
  const language = ev.languageOf(call.owner.file);
  if (receiver && (name === 'bind' || name === 'call' || name === 'apply')) {
    const type = ev.typeOf(receiver);
    if (type.is === 'function') return name === 'bind' ? type : ev.resultOf(type);
  }
  const [first] = call.args;
  // `createContext({})` says nothing of what its providers give.
  if (name === 'createContext' && callee === call.target && isEmptyObject(first))
    return ev.standard(language, 'react.Context', [unknown]);
  if (
    name === 'all' &&
    receiver?.name === 'Promise' &&
    first?.kind === 'literal' &&
    !first.args.some(({ kind }) => kind === 'spread')
  ) {
    return ev.standard(language, 'Promise', [
      { is: 'tuple', of: first.args.map((item) => ev.awaited(ev.typeOf(item), language)) },
    ]);
  }
  if (
    !callee ||
    !providers.has(name) ||
    (first?.kind !== 'name' && first?.kind !== 'member') ||
    !/^[A-Z]/.test(first.name)
  )
    return undefined;
  if ((ev.resolve(callee)?.members.length ?? 0) > 0) return undefined;
  const asked = call.target?.kind === 'apply' ? ev.typeNamedBy(call.target.args[0]) : namesakeType(first, ev);
  if (asked.is !== 'instance') return undefined;
  ev.markInferred();
  return asked;
}

/** A token is often a constant with the name of its interface. */
function namesakeType(token: Expr, ev: Evaluation): Type {
  const found = token.kind === 'name' && !token.decl ? ev.lookUp(token.name, token.owner, 'type') : ev.resolve(token);
  const decl = found?.members.find((member) => isClassLike(member.decl.kind))?.decl;
  return decl ? instance(decl) : unknown;
}

function typeOfThis(expr: Expr, ev: Evaluation): Type | undefined {
  // A framework has tied it to an object of options, and builds the instance from those.
  if (expr.decl) return unknown;
  const method = enclosing(expr.owner, (decl) => has(decl, OwnThis) || decl.kind === 'method' || decl.kind === 'class');
  if (!method || method.kind === 'class') return undefined;
  const receiverOf = (decl: Decl): Decl | undefined =>
    parametersOf(decl).find((parameter) => has(parameter, Flag.Receiver));
  const declared = receiverOf(method);
  if (declared) return ev.typeOfDecl(declared);
  if (method.parent && has(method.parent, Expanded) && method.kind === 'method') return ev.typeOfDecl(method.parent);
  if (!has(method, OwnThis)) return undefined;
  const expected = method.expr && ev.signaturesOf(ev.expectedType(method.expr)).at(0);
  const given = expected && receiverOf(expected.decl);
  if (given) return substitute(ev.typeOfDecl(given), expected.env);
  const user = method.expr?.parent;
  const binder = user?.kind === 'member' && user.name === 'bind' ? user.parent?.args.at(0) : undefined;
  return binder ? ev.typeOf(binder) : unknown;
}

/** What a component takes as JSX attributes. */
function propsOf(component: Type, ev: Evaluation): Type {
  if (component.is === 'external') return component;
  if (component.is === 'static') return ev.typeOfResolution(ev.memberOf(ev.asInstance(component), 'props'));
  const signature = ev.signaturesOf(component).at(0);
  const [props] = signature ? parametersOf(signature.decl) : [];
  return signature && props ? substitute(ev.typeOfDecl(props), signature.env) : unknown;
}

/** Strings, small numbers and booleans are types of their own. */
function literalType(expr: Expr, ev: Evaluation): Type | undefined {
  const literal = expr.kind === 'string' ? expr.name : expr.target?.name;
  const type =
    literal === undefined
      ? undefined
      : ev.standard(ev.languageOf(expr.owner.file), expr.kind === 'string' ? 'String' : expr.name);
  return type?.is === 'instance' ? instance(type.decl, type.env, literal) : undefined;
}

/** A hook that ends in `return [value, change]` gives a tuple, whether or not it says so. */
function returnedPart({ target, name }: Expr, ev: Evaluation): Type | undefined {
  const signature = target?.kind === 'call' ? ev.signatureOf(target) : undefined;
  if (!signature || signature.decl.type || signature.decl.values.length !== 1 || has(signature.decl, Flag.Async))
    return undefined;
  const [{ kind, args }] = signature.decl.values;
  const part = kind === 'literal' && args.every((item) => item.kind !== 'spread') ? args.at(Number(name)) : undefined;
  if (!part || ev.isInstalled(signature.decl)) return undefined;
  ev.markInferred();
  return substitute(ev.typeOf(part), signature.env);
}

/** A call of a local runs the one named function that it is known to hold, as after `const save = useSave()`. */
function heldFunction(decl: Decl, { use }: Expr, ev: Evaluation): Decl | undefined {
  const isLocal =
    (has(decl, Flag.Local) || componentOf(decl.file) !== undefined) &&
    (decl.kind === 'constant' || decl.kind === 'variable');
  const type = isLocal && !decl.type && (use === 'call' || use === 'render') ? ev.typeOfDecl(decl) : unknown;
  const held = type.is === 'function' ? type.overloads[0].decl : undefined;
  if (!held || has(held, Flag.Hidden) || held.file.origin !== 'workspace') return undefined;
  ev.markInferred();
  return held;
}

function typeOf(expr: Expr, ev: Evaluation): Type | undefined {
  const { target } = expr;
  switch (expr.kind) {
    case 'call':
      return typeOfCall(expr, ev);
    case 'this':
      return typeOfThis(expr, ev);
    case 'part':
      return returnedPart(expr, ev);
    case 'narrow':
      return narrowByTag(expr, ev);
    case 'index': {
      const holder = target ? ev.typeOf(target) : unknown;
      return holder.is === 'external' ? undefined : propertyType(holder, ev.typeOf(expr.args[0]), ev);
    }
    case 'string':
    case 'literal':
      return literalType(expr, ev);
    case 'special':
      if (expr.name === 'props' && target) return propsOf(ev.typeOf(target), ev);
      return expr.name === 'exports' ? staticOf(expr.owner.file.decls[0]) : target && ev.typeOf(target);
    default:
      return undefined;
  }
}

function missingMember(type: Type, name: string, ev: Evaluation, site?: Expr): Resolution | undefined {
  const isModule = type.is === 'static' && (type.decl.kind === 'module' || has(type.decl, AmbientModule));
  // A default import of a CommonJS module is the module.
  if (name === 'default' && (isModule || (type.is === 'external' && !type.path.includes('#'))))
    return resolvedToType(type);
  if (isModule)
    return ev.isStandard(type.decl)
      ? resolvedToType(external(`${baseNameOf(type.decl.file.path)}#${name}`))
      : undefined;
  if (type.is === 'function' || (type.is === 'static' && type.decl.kind === 'class')) {
    if (name === 'prototype') return type.is === 'static' ? resolvedToType(instance(type.decl)) : undefined;
    if (functionMembers.has(name)) return resolvedToType(externalStep(external('#Function', true), name));
    return type.is === 'function' ? addedByWrapper(type.overloads[0].decl, name, ev) : undefined;
  }
  if (type.is !== 'instance' || !site || name === indexName) return undefined;
  if (functionMembers.has(name) && ev.signaturesOf(type).length > 0)
    return resolvedToType(external(`#Function.${name}`, true));
  const isDictionary = !ev.isStandard(type.decl) || type.decl.name === 'Record';
  const index = isDictionary ? ev.memberOf(type, indexName, 'call') : undefined;
  const isOwn = index?.members.some(({ decl }) => !ev.isStandard(decl) || decl.parent?.name === 'Record');
  // The value may still be an object's method of that name.
  const key = ev.standard(ev.languageOf(site.owner.file), 'String');
  if (!isOwn || key.is !== 'instance') return undefined;
  return resolvedToType(propertyType(type, instance(key.decl, key.env, name), ev), false, external('', true));
}

/** A member such as `cancel`, which a debounced function has. */
function addedByWrapper(inner: Decl, name: string, ev: Evaluation): Resolution | undefined {
  const call = has(inner, Wrapped) ? inner.expr?.parent : undefined;
  return call && ev.memberOf(ev.typeOf(call), name, 'value');
}

const functionMembers = new Set(['call', 'apply', 'bind', 'name', 'length', 'toString']);

/** Globals that scripts declare, without those that add to the standard ones. */
function globalsFor(candidates: readonly Decl[], from: string, ev: Evaluation): Decl[] {
  const prelude = ev.project.prelude('typescript', 'global')?.decls[0];
  if (candidates.length === 0 || (prelude && ev.ownMembers(prelude, candidates[0].name).length > 0)) return [];
  return nearest(candidates, from, ({ file }) => file.path);
}

/** What a repository's declaration files and `declare global` blocks say is global. */
function ambient(name: string, from: FileFacts, ev: Evaluation): Decl[] {
  return ev.symbolsNamed(ev.languageOf(from), name).flatMap((symbol) => {
    const { key, holder } = symbol;
    const isCandidate = inOneRepo(key, from.path) && (holder === 'global' || (holder === '' && key.endsWith('.d.ts')));
    // A plugin's list of automatic imports only repeats what other files declare.
    const decl = isCandidate && !key.endsWith('/auto-imports.d.ts') ? symbol.load() : undefined;
    return decl && (holder !== '' || ev.project.facts(key)?.namespace === scriptNamespace) ? [decl] : [];
  });
}

export const hooks: Hooks = {
  resolve: resolveInTemplate,
  typeOf,
  typeNamedBy: (expr, ev) =>
    expr.kind === 'string' || expr.kind === 'literal' ? literalType(expr, ev) : typeNamedBy(expr, ev),
  reduce,
  missingMember,
  edgeTarget: heldFunction,
  installedParts: otherParts,
  packageOf: (key, namespace) => (namespace === scriptNamespace && repoOf(key) !== '' ? repoOf(key) : undefined),
  choosePackageMembers(candidates, from, ev) {
    const own = candidates.filter(({ file }) => file === from);
    if (own.length > 0 && own[0].kind !== 'namespace') return own;
    ev.markInferred();
    return globalsFor(candidates, from.path, ev);
  },
  missingName({ name, use, owner: { file } }, ev) {
    const isValue = use === 'read' || use === 'call' || use === 'new' || use === 'render';
    const fits = ({ kind }: Decl): boolean => !isValue || (kind !== 'interface' && kind !== 'type');
    if (name !== 'window') return resolvedToDecls(globalsFor(ambient(name, file, ev).filter(fits), file.path, ev));
    const additions = ambient('Window', file, ev).filter(({ kind }) => kind === 'interface');
    return additions.length > 0
      ? resolvedToType({ is: 'intersection', of: [...additions.map((decl) => instance(decl)), external('#window')] })
      : undefined;
  },
  wildcardBrings: (_, name) => name !== 'default',
  typeOfDecl(decl, ev) {
    if (decl.parent?.kind === 'enum')
      return instance(decl.parent, noEnv, decl.values[0]?.kind === 'string' ? decl.values[0].name : decl.name);
    if (!has(decl, Expanded)) return undefined;
    const own: Type = isCallable(decl.kind)
      ? functionOf([{ decl, env: noEnv }])
      : union(decl.values.map((value) => ev.typeOf(value)));
    return { is: 'intersection', of: [instance(decl), ...alternativesOf(own)] };
  },
  expectedType: ({ parent }, ev) =>
    parent?.kind === 'special' && parent.name === 'satisfies' ? ev.typeNamedBy(parent.args[0]) : undefined,
  invokes: ({ parent }) =>
    parent?.kind === 'member' && parent.use === 'call' && (parent.name === 'call' || parent.name === 'apply'),
};
