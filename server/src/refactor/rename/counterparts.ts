/** The value whose members an object's keys name, though no type says so: one that it is compared with or copied onto. */
import { lastName, type Expr } from '../../facts/facts';
import type { Evaluator } from '../../resolve/evaluator';
import { heldBy, heldByAll, heldInElements, heldInMember, type Held } from './held-types';

/** The `cart` of `expect(cart).not.toEqual(…)`. */
export function subjectOf(assertion: Expr): Expr | undefined {
  let start = assertion.target?.target;
  while (start?.kind === 'member' && /^(?:not|to|be|have|deep)$/.test(start.name)) start = start.target;
  return start?.kind === 'call' && start.target?.name === 'expect' ? start.args.at(0) : undefined;
}

export function counterpartOf(ev: Evaluator, expr: Expr): Held {
  const { parent, holder } = expr;
  if (!parent) {
    const object = holder?.kind === 'field' && holder.parent?.kind === 'object' ? holder.parent.expr : undefined;
    // The keys of a descriptor are not those of the value that it describes.
    if (lastName(object?.parent?.target) === 'defineProperties') return undefined;
    return holder && object && heldInMember(ev, counterpartOf(ev, object), holder.name);
  }
  if (parent.kind === 'literal' && parent.name === 'Array') return heldInElements(ev, counterpartOf(ev, parent));
  if (parent.kind !== 'call' || !parent.args.includes(expr)) return undefined;
  const [name, receiver] = [lastName(parent.target), lastName(parent.target?.target)];
  const others = parent.args.filter((one) => one !== expr);
  if (receiver === 'Object' && name === 'assign')
    return heldByAll(expr === parent.args[0] ? others : [parent.args[0]], (other) => heldBy(ev, other));
  if (receiver === 'Object' && name === 'defineProperties') return heldBy(ev, others[0]);
  if (receiver === 'expect' && /^(?:object|array)Containing$/.test(name)) return counterpartOf(ev, parent);
  if (/^(?:toMatchObject|to(?:Strict)?Equal|eql)$/.test(name)) return heldBy(ev, subjectOf(parent));
  if (name === 'toContainEqual') return heldInElements(ev, heldBy(ev, subjectOf(parent)));
  return /^deep(?:Strict)?Equal$/.test(name) && expr === parent.args[1] ? heldBy(ev, parent.args[0]) : undefined;
}
