import { enclosing, Flag, has, type Decl, type Expr } from '../../facts/facts';
import { callOf } from '../kit/calls';
import type { Evaluation } from '../kit/evaluation';
import { namesType } from '../kit/scope';
import {
  external,
  externalStep,
  instance,
  noEnv,
  resolvedToType,
  staticOf,
  unknown,
  type Resolution,
  type Type,
} from '../kit/types';
import { applied } from './annotations';
import { expectedType } from './inference';
import { externalGlobOf, isBinding, isDecl, itemAt, type Item, type Namespace } from './items';
import { associatedOf, fieldOf, fittingArguments, methodOf, throughProof } from './methods';
import { isModule } from './modules';
import { isPath } from './paths';
import { isOtherStandardName } from './standard';
import { associatedTypeOf, proofsOf, traitOf, traitsUp } from './traits';
import { argumentsOf, isReference, openEnv } from './types';

// What a name, a path or a member means where it stands.

function namespacesOf(site: Expr): Namespace[] {
  if (site.parent?.kind === 'special' && site.parent.name === 'macro' && site.parent.target === site) return ['macro'];
  if (site.use === 'import' || site.kind === 'module') return ['type', 'value', 'macro'];
  return namesType(site) || site.use === 'new' ? ['type'] : ['value'];
}

function foundItem(item: Item): Resolution {
  if (!isDecl(item)) return resolvedToType(item);
  return item.kind === 'module' ? resolvedToType(staticOf(item)) : { members: [{ decl: item, env: noEnv }] };
}

/** `Trait::f(x)` and `<T as Trait>::f(x)`: the impl's function if the type is known, else the trait's. */
function inTrait(trait: Decl, self: Type | undefined, site: Expr, evaluation: Evaluation): Resolution {
  const declared = traitsUp(trait, evaluation)
    .flatMap((holder) => evaluation.ownMembers(holder, site.name))
    .at(0);
  const holder = declared?.parent;
  if (!declared || !holder)
    return resolvedToType(evaluation.isStandard(trait) ? external(`#${trait.name}.${site.name}`) : unknown);
  const call = callOf(site);
  const takesSelf = declared.kind === 'method' && !has(declared, Flag.Static);
  let type = self ?? unknown;
  if (!self && call && takesSelf && call.args.length > 0) {
    type = evaluation.typeOf(call.args[0]);
    const borrows = evaluation.typeNamedBy(declared.children.find((child) => has(child, Flag.Receiver))?.type);
    if (isReference(borrows, evaluation) && isReference(type, evaluation)) type = argumentsOf(type)[0];
  } else if (!self && call && declared.type?.name === 'Self') type = expectedType(call, evaluation);
  const members = proofsOf(type, holder, site.owner, evaluation).map((proof) =>
    throughProof(declared, type, proof, evaluation),
  );
  const fitting = fittingArguments(members, call, 0, evaluation);
  return { members: fitting.length === 1 ? fitting : [{ decl: declared, env: openEnv(holder).set(holder, type) }] };
}

/** `Trait::f(x)` for a trait outside the workspace, such as `Display::fmt(x, f)`. */
function inExternalTrait(path: string, site: Expr, evaluation: Evaluation): Resolution | undefined {
  const call = callOf(site);
  if (!call?.args.length || !/[#.][A-Z]\w*$/.test(path)) return undefined;
  const isOfTrait = (impl: Decl | undefined): boolean =>
    impl?.bases.length === 1 && path.endsWith(impl.bases[0].name || (impl.bases[0].target?.name ?? '?'));
  const member = associatedOf(
    withoutOneReference(evaluation.typeOf(call.args[0]), evaluation),
    site,
    undefined,
    evaluation,
    site.target?.name,
  );
  return isOfTrait(member.members.at(0)?.decl.parent) ? member : undefined;
}

const withoutOneReference = (type: Type, evaluation: Evaluation): Type =>
  isReference(type, evaluation) ? argumentsOf(type)[0] : type;

function afterType(site: Expr, head: Expr, evaluation: Evaluation): Resolution {
  const namedTrait = traitOf(
    head.kind === 'special' ? head.args[0] : head.name === 'Self' ? undefined : head,
    evaluation,
  );
  if (namesType(site) && !namedTrait) {
    const associated = associatedTypeOf(head, site.name, evaluation);
    if (associated) return foundItem(associated);
  }
  if (namedTrait)
    return inTrait(namedTrait, head.kind === 'special' ? evaluation.typeNamedBy(head) : undefined, site, evaluation);
  const item = head.kind === 'name' || head.kind === 'member' ? itemAt(head, 'type', evaluation) : undefined;
  if (isDecl(item) && isModule(item)) return resolvedToType(unknown);
  const isInferred = isDecl(item) && head.name !== 'Self' && item.kind !== 'type';
  const type = isInferred ? applied(item, [], evaluation, false) : evaluation.typeNamedBy(head);
  const variant =
    type.is === 'instance' && type.decl.kind === 'enum' ? evaluation.ownMembers(type.decl, site.name).at(0) : undefined;
  if (variant && type.is === 'instance') return { members: [{ decl: variant, env: type.env }] };
  return associatedOf(type, site, callOf(site), evaluation);
}

/** The struct or variant whose fields `Path { ... }` names. */
export function structAt(path: Expr, evaluation: Evaluation): Type {
  const named = evaluation.resolve(path.kind === 'apply' && path.target ? path.target : path)?.members.at(0);
  return named?.decl.parent?.kind === 'enum'
    ? instance(named.decl, openEnv(named.decl.parent))
    : evaluation.typeNamedBy(path);
}

export function resolve(site: Expr, evaluation: Evaluation): Resolution | undefined {
  const { kind, target, name, owner, decl } = site;
  if (kind === 'member' && target && !isPath(site)) {
    const receiver = evaluation.typeOf(target);
    return site.use === 'call'
      ? methodOf(receiver, site, callOf(site), evaluation)
      : fieldOf(receiver, name, owner, evaluation);
  }
  if (kind !== 'name' && kind !== 'member' && kind !== 'module') return undefined;
  if (decl && isBinding(decl)) return foundItem(decl);
  if (name === 'Self' && enclosing(owner, (holder) => holder.kind === 'extension') === undefined)
    return { members: [] };
  const items = namespacesOf(site).map((namespace) => itemAt(site, namespace, evaluation));
  const item = items.find(isDecl) ?? items.find(Boolean);
  if (isDecl(item)) return foundItem(item);
  if (item && target && site.use === 'call') {
    const head = itemAt(target, 'type', evaluation);
    const own =
      head && !isDecl(head)
        ? (inExternalTrait(head.path, site, evaluation) ??
          associatedOf(evaluation.typeNamedBy(target), site, callOf(site), evaluation))
        : undefined;
    if (own && own.members.length > 0) return own;
  }
  if (item) return resolvedToType(item);
  if (target && kind === 'member') return afterType(site, target, evaluation);
  if (name === 'Self') return { members: [] };
  const glob = externalGlobOf(owner, evaluation);
  return resolvedToType(isOtherStandardName(name) ? external(`#${name}`) : glob ? externalStep(glob, name) : unknown);
}

/** The trait's function that an impl's function stands for. */
export function overridden(decl: Decl, evaluation: Evaluation): readonly Decl[] {
  const trait =
    decl.kind === 'method' && decl.parent?.kind === 'extension' ? traitOf(decl.parent.bases[0], evaluation) : undefined;
  return trait ? evaluation.ownMembers(trait, decl.name).filter(({ kind }) => kind === 'method') : [];
}
