import { classAround, Flag, has, parametersOf, type Decl, type Expr } from '../../facts/facts';
import { acceptsCount, callOf } from '../kit/calls';
import type { Evaluation } from '../kit/evaluation';
import type { Hooks } from '../kit/language';
import { namesType } from '../kit/scope';
import { external, externalStep, resolvedToType, unknown, type Resolution, type Type } from '../kit/types';
import { extensionMemberOf } from './extension-methods';
import { CSharpFlag } from './flags';
import { chooseOverload, conversionCost } from './overloads';
import { choosePackageMembers, throughGlobalUsings } from './scopes';

/** Library methods whose result is their type argument, or a task of it. */
const givesTypeArgument =
  /^(Get(Required)?(Keyed)?Service|Resolve|Deserialize\w*|\w+FromJsonAsync|Get|GetValue|GetComponent|CreateInstance|Map|For|Of)$/;

const foundClass = (type: Type): Resolution =>
  type.is === 'instance'
    ? { members: [{ decl: type.decl, env: type.env }] }
    : resolvedToType(type.is === 'external' ? type : unknown);

/** `new(...)`, `base(...)` and `this(...)` name their class by a keyword. */
function classOfKeyword(site: Expr, evaluation: Evaluation): Resolution | undefined {
  if (site.name === 'new') return foundClass(site.parent ? evaluation.expectedType(site.parent) : unknown);
  const own = classAround(site.owner);
  if (site.name === 'this') return foundClass(evaluation.bound(evaluation.selfType(site.owner)));
  return site.name === 'base' ? foundClass(evaluation.typeNamedBy(own?.bases.at(0))) : undefined;
}

function resolve(site: Expr, evaluation: Evaluation): Resolution | undefined {
  const call = site.use === 'new' ? undefined : callOf(site);
  if (site.kind === 'member' && site.target && call && site.use === 'call') {
    const receiver = evaluation.typeOf(site.target);
    return (
      extensionMemberOf(receiver, site, call, evaluation) ??
      unlessUnfit(evaluation.memberOf(receiver, site.name, 'call', site), call, evaluation)
    );
  }
  if (site.kind === 'member' && site.target && (site.use === 'read' || site.use === 'write'))
    return extensionMemberOf(evaluation.typeOf(site.target), site, undefined, evaluation);
  if (site.kind !== 'name' || site.decl) return undefined;
  // A property often has the name of its class.
  if (site.use === 'new' && evaluation.lookUp(site.name, site.owner, 'value')?.members.at(0)?.decl.kind === 'field') {
    const type = evaluation.lookUp(site.name, site.owner, 'type');
    return type?.members.length ? type : missingName(site, evaluation);
  }
  if (site.use === 'type' && call) {
    const name = `${site.name}Attribute`;
    const attribute = evaluation.lookUp(name, site.owner, 'type');
    return attribute && attribute.members.length > 0 ? attribute : throughGlobalUsings(name, site, evaluation);
  }
  return (
    classOfKeyword(site, evaluation) ??
    (call && unlessUnfit(evaluation.lookUp(site.name, site.owner, 'call'), call, evaluation))
  );
}

/** A type or the head of a qualified name is far more often a library's than a member of a base class out of view. */
function missingName(site: Expr, evaluation: Evaluation): Resolution | undefined {
  const isTypeOrHead = namesType(site) || site.use === 'new' || site.parent?.kind === 'member';
  return (
    throughGlobalUsings(site.name, site, evaluation) ??
    (isTypeOrHead ? resolvedToType({ is: 'package', name: site.name }, true) : undefined)
  );
}

/** A library hands its callbacks its own objects, or the workspace's. */
function typeOfDecl(decl: Decl, evaluation: Evaluation): Type | undefined {
  const call = decl.kind === 'parameter' && !decl.type ? decl.parent?.expr?.parent : undefined;
  const callee =
    call?.kind === 'call' && call.target ? evaluation.asInstance(evaluation.typeOf(call.target)) : undefined;
  return callee?.is === 'external' ? externalStep({ ...callee, args: undefined }, decl.name, true) : undefined;
}

/**
 * A class does not inherit its interfaces' methods, and a method that cannot take the call is not the one that is
 * meant. In both cases a base class out of view has another.
 */
function unlessUnfit(found: Resolution | undefined, call: Expr, evaluation: Evaluation): Resolution | undefined {
  const receiver = found?.receiver && evaluation.bound(found.receiver);
  const isClass = receiver?.is === 'instance' && receiver.decl.kind === 'class' && !has(receiver.decl, Flag.Abstract);
  const isUnfit = ({ decl }: { decl: Decl }): boolean => {
    if (decl.kind !== 'method' || has(decl, CSharpFlag.ExtensionMethod)) return false;
    return !acceptsCount(decl, call) || (isClass && decl.parent?.kind === 'interface' && !evaluation.isStandard(decl));
  };
  const first = found?.members.at(0);
  return first && found?.members.every(isUnfit) ? resolvedToType(external(`#${first.decl.name}`, true)) : undefined;
}

function typeOf(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { kind, name, target } = expr;
  if (kind === 'special')
    return name === 'initializer' && target ? evaluation.typeOf(target) : evaluation.expectedType(expr);
  if (kind === 'new' && target?.name === 'new') return evaluation.expectedType(expr);
  if (kind === 'literal' && name === 'IGrouping') {
    return evaluation.standard(
      evaluation.languageOf(expr.owner.file),
      name,
      expr.args.map((part) => evaluation.typeOf(part)),
    );
  }
  if (kind === 'operator' && /^[-+|&^]$/.test(name)) {
    const left = evaluation.typeOf(expr.args[0]);
    return left.is === 'instance' && left.decl.kind === 'enum' ? left : undefined;
  }
  if (kind === 'part' && target) return partOf(evaluation.typeOf(target), Number(name), evaluation);
  const generic = kind === 'call' && target?.kind === 'apply' && target.args.length === 1 ? target : undefined;
  if (
    !generic?.target ||
    !givesTypeArgument.test(generic.target.name) ||
    evaluation.resolve(generic.target)?.members.length
  )
    return undefined;
  evaluation.markInferred();
  return evaluation.typeNamedBy(generic.args[0]);
}

/** Deconstructs a tuple with names, a pair or a record. */
function partOf(whole: Type, position: number, evaluation: Evaluation): Type | undefined {
  if (whole.is !== 'instance') return undefined;
  const field = evaluation
    .allMembers(whole.decl)
    .filter(({ kind }) => kind === 'field')
    .at(position);
  const deconstruct = evaluation.ownMembers(whole.decl, 'Deconstruct').at(0);
  const decl = deconstruct ? parametersOf(deconstruct).at(position) : field;
  return decl ? evaluation.typeOfResolution({ members: [{ decl, env: whole.env }] }) : unknown;
}

function expectedType(expr: Expr, evaluation: Evaluation): Type | undefined {
  const { parent } = expr;
  if (expr.kind === 'new' && parent?.kind === 'member') {
    // An initialiser's first property took the place of the `new`'s parent.
    const { exprs } = expr.owner.file;
    let at = parent.index;
    while (
      at < exprs.length &&
      exprs[at].owner.index >= expr.owner.index &&
      !(exprs[at].kind === 'special' && exprs[at].target === expr)
    )
      at++;
    return exprs.at(at)?.target === expr ? evaluation.expectedType(exprs[at]) : undefined;
  }
  if (parent?.kind !== 'special' || parent.name !== 'initializer') return undefined;
  if (parent.target === expr) return evaluation.expectedType(parent);
  return evaluation.elementOf(evaluation.typeOf(parent), evaluation.languageOf(expr.owner.file));
}

/** The written member that a generated one stands for; any other declaration as it is. */
export const originOf = (decl: Decl): Decl =>
  (has(decl, CSharpFlag.Generated) && decl.parent?.children.find(({ at }) => at === decl.at)) || decl;

export const hooks: Hooks = {
  packageOf: (_, namespace) => namespace,
  resolveModule: (name) => ({ is: 'package', name }),
  choosePackageMembers,
  missingName,
  typeOfDecl,
  resolve,
  typeOf,
  expectedType,
  conversionCost,
  chooseOverload,
  edgeTarget: originOf,
  // An expression tree is written like the delegate that it describes.
  typeNamedBy: ({ kind, target, args }, evaluation) =>
    kind === 'apply' && target?.name === 'Expression' && args[0].kind === 'apply'
      ? evaluation.typeNamedBy(args[0])
      : undefined,
};
