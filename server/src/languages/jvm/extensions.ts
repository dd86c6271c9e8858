import { Flag, has, type Expr } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { substitute, type Resolution, type Member, type Type } from '../kit/types';
import { fit, Fit } from './conversions';
import { choose, receiverParameterOf } from './overloads';
import { callAt, foundBy } from './sites';

/** An extension with the type parameters that its receiver settles, unless it cannot take this receiver. */
function boundTo(member: Member, receiver: Type, site: Expr, evaluation: Evaluation): Member[] {
  const self = receiverParameterOf(member.decl);
  if (!self) return [];
  const wanted = substitute(evaluation.typeNamedBy(self.type), member.env);
  const passing = { evaluation, from: site.owner, boxes: true, callee: member.decl };
  const rating = fit(receiver, wanted, passing);
  // A receiver of unknown type may have a member of this name, and a member would win.
  const isFirm = evaluation.isStandard(member.decl) || evaluation.bound(receiver).is === 'unknown';
  if (rating < (isFirm ? Fit.yes : Fit.unlikely) || (receiver.is === 'unknown' && !evaluation.isStandard(member.decl)))
    return [];
  const env = new Map(member.env);
  evaluation.unify(wanted, receiver, env);
  // `List<Order>.total()` does not extend a list of anything else.
  const given = wanted.is === 'instance' ? new Map<typeof self, Type>() : undefined;
  if (given && wanted.is === 'instance') {
    const open = new Map([...wanted.env.keys()].map((decl) => [decl, { is: 'variable', decl } as const]));
    evaluation.unify({ ...wanted, env: open }, receiver, given);
    const clashes = ([parameter, type]: [typeof self, Type]): boolean => {
      const other = wanted.env.get(parameter);
      return other?.is === 'instance' && fit(type, other, passing) + fit(other, type, passing) === Fit.no;
    };
    if ([...given].some(clashes)) return [];
  }
  if (rating < Fit.yes) evaluation.markInferred();
  return [{ decl: member.decl, env }];
}

/** The extension function or property that a site means on this receiver. */
export function chooseExtension(
  candidates: readonly Member[],
  receiver: Type,
  site: Expr,
  evaluation: Evaluation,
): Resolution | undefined {
  const members = candidates.flatMap((member) => boundTo(member, receiver, site, evaluation));
  const call = callAt(site);
  const functions = call ? members.filter(({ decl }) => !has(decl, Flag.Getter)) : [];
  const choice = call && choose(functions, call, evaluation, receiver);
  if (choice) return foundBy(choice, functions, receiver, evaluation);
  const isNamed = ({ decl }: Member): boolean => has(decl, Flag.Getter) || (!call && site.parent?.name === '::');
  const typeOfReceiver = ({ decl }: Member): Type => evaluation.typeNamedBy(receiverParameterOf(decl)?.type);
  const isNarrower = (a: Member, b: Member): boolean =>
    fit(typeOfReceiver(b), typeOfReceiver(a), { evaluation, from: b.decl, boxes: true, callee: a.decl }) === Fit.no;
  const named = members.filter(isNamed);
  return named.length > 0
    ? { members: [named.reduce((best, next) => (isNarrower(next, best) ? next : best))], receiver }
    : undefined;
}
