import { childrenNamed, classAround, type Decl, type Expr } from '../../facts/facts';
import { instance, staticOf } from '../../languages/kit/types';
import type { Values } from '.';
import { valueOfDecl, valueOfResolution } from './declarations';
import { inheritedFrom, isBlank, libraryValueOf, setByConstructorOf, subclassesGiving } from './inheritance';
import { memberStep, suppliedBy, unknownValue, type Frame, type Value } from './model';
import { maxAlternatives, nameOf } from './strings';
import { inherits } from './types';
import { assignmentsIn, spellingOf } from './usage';
import { constructionFrame } from './variables';

export function ownProperty(values: Values, holder: Value, name: string): Value[] {
  if (holder.is === 'text') return [];
  if (holder.is === 'decl') {
    const own = childrenNamed(holder.decl, name).at(-1);
    if (own && holder.decl.kind === 'object')
      return valueOfDecl(values, own, holder.decl.expr as Expr, holder.frame, holder);
    const spread =
      holder.decl.kind === 'object' ? holder.decl.bases.flatMap((base) => values.of(base, holder.frame)) : [];
    const given = spread.flatMap((value) => values.property(value, name));
    return given.length === 0 && values.conventions.isDecisive(name) && spread.some(({ is }) => is === 'outside')
      ? [unknownValue(name)]
      : given;
  }
  if (
    holder.is === 'outside' &&
    holder.call?.kind === 'call' &&
    values.intrinsicOf(holder.name, holder.call.owner) !== 'record'
  )
    return [];
  const items = holder.is === 'list' ? holder.items : (holder.call?.args ?? []);
  const item = items.find((one) => one.kind === 'keyword' && one.name === name);
  // A tag's attributes are often on lines of their own.
  return values.of(item, holder.frame).map((value) => suppliedBy(value, item?.use === 'render' ? item : undefined));
}

export function valueOfMember(values: Values, expr: Expr, frame: Frame | undefined): Value[] {
  const holders = values.of(expr.target, frame);
  if (holders.length === 0 && expr.target?.decl?.kind === 'parameter') return [];
  const found = holders.flatMap((holder) =>
    (memberOf(values, holder, expr.name, expr, frame) ?? []).map((value) => suppliedBy(value, holder.from)),
  );
  if (found.length > 0) return found;
  const isLiteral = (holder: Value): boolean => holder.is === 'decl' && holder.decl.kind === 'object';
  if (expr.use !== 'call' && holders.length > 0 && holders.every(isLiteral))
    return assignedNearby(values, expr, frame) ?? [];
  const resolved = values.evaluation.resolve(expr);
  return (
    valueOfResolution(values, resolved, expr, undefined) ??
    assignedNearby(values, expr, frame) ?? [memberStep(unknownValue(nameOf(expr.target)), expr.name)]
  );
}

export function memberOf(
  values: Values,
  holder: Value,
  name: string,
  use: Expr,
  frame: Frame | undefined,
): Value[] | undefined {
  if (holder.is === 'text') return values.intrinsicOf(`.${name}`, use.owner) === 'content' ? [holder] : undefined;
  if (holder.is === 'list') return values.property(holder, name);
  if (holder.is === 'outside') {
    const resolved = holder.path.startsWith('?') || !holder.previous ? values.evaluation.resolve(use) : undefined;
    const declared = resolved?.members.length ? valueOfResolution(values, resolved, use, undefined) : undefined;
    const given = holder.call?.kind === 'new' && use.use !== 'call' ? values.property(holder, name) : [];
    if (declared && !values.isLibrary(resolved?.members[0].decl as Decl)) return declared;
    return given.length > 0 ? given : (assignedNearby(values, use, frame) ?? [memberStep(holder, name)]);
  }
  if (holder.decl.kind === 'object') return values.property(holder, name);
  if (holder.is === 'decl' && holder.decl.kind === 'module') return undefined;
  const own = memberOfClass(values, holder, name, use, frame);
  if (holder.is !== 'instance' || holder.call || (own && !isBlank(own))) return own;
  const subclasses = subclassesGiving(values, holder.decl, name);
  const given = subclasses.map((decl) => memberOfClass(values, { is: 'instance', decl }, name, use, frame) ?? []);
  return subclasses.length > 0 ? given.filter((held) => !isBlank(held)).flat() : own;
}

function memberOfClass(
  values: Values,
  holder: Value & { is: 'instance' | 'decl' },
  name: string,
  use: Expr,
  frame: Frame | undefined,
): Value[] | undefined {
  const type = holder.is === 'instance' ? instance(holder.decl) : staticOf(holder.decl);
  const found = values.evaluation.memberOf(type, name, use.use === 'call' ? 'call' : 'value', use);
  const member = found?.members.at(0)?.decl;
  if (found && (!member || values.isLibrary(member))) {
    const base = holder.is === 'instance' ? libraryValueOf(values, holder) : undefined;
    const inherited = base?.call && !member ? [memberStep(base, name)] : undefined;
    return assignedNearby(values, use, frame) ?? inherited ?? valueOfResolution(values, found, use, undefined);
  }
  const isInherited = holder.is === 'instance' && member?.kind === 'field' && member.parent !== holder.decl;
  const [set] = isInherited ? setByConstructorOf(holder.decl, name) : [];
  const held =
    set && holder.is === 'instance'
      ? values.of(set, constructionFrame(set.owner, holder))
      : valueOfResolution(values, found, use, undefined, holder);
  const [from, around] = [set ? holder.decl : member?.parent, classAround(use.owner)];
  const isOfSubclass = from && around && from !== around && inherits(values, from, around);
  return isOfSubclass ? held?.map((value) => inheritedFrom(value, set ?? member?.values.at(0))) : held;
}

/** What the same file assigns to something that nobody declares, such as `app.config['URL']`. */
export function assignedNearby(values: Values, expr: Expr, frame: Frame | undefined): Value[] | undefined {
  const assignments = expr.use === 'call' ? [] : assignmentsIn(expr.owner.file, spellingOf(expr));
  const found = assignments.slice(0, maxAlternatives).flatMap((assignment) => values.of(assignment.args[0], frame));
  return found.length > 0 ? found : undefined;
}

export function valueOfIndex(values: Values, expr: Expr, frame: Frame | undefined): Value[] {
  const [key] = expr.args;
  const names = key?.kind === 'literal' ? [key.target?.name ?? ''] : values.strings(key, frame);
  const found = values
    .of(expr.target, frame)
    .flatMap((holder) =>
      names.flatMap((name) =>
        holder.is === 'list' && /^\d+$/.test(name)
          ? values.of(holder.items[Number(name)], holder.frame)
          : (memberOf(values, holder, name, expr, frame) ?? []),
      ),
    );
  return found.length > 0 ? found : [unknownValue(nameOf(expr))];
}
