import { Flag, has, isCallable, isClassLike, type Decl, type Expr } from '../../facts/facts';
import type { Resolution } from '../../languages/kit/types';
import type { Values } from '.';
import { afterStep } from './builders';
import { unknownValue, type Frame, type Value } from './model';
import { withGivenParts } from './optional-parts';
import { standardValue, valueOfType } from './types';
import { valueOfVariable } from './variables';

export function valueOfResolution(
  values: Values,
  found: Resolution | undefined,
  use: Expr,
  frame: Frame | undefined,
  self?: Value,
): Value[] | undefined {
  if (!found) return undefined;
  if (found.members.length === 0) {
    const value = found.type && valueOfType(values, found.type);
    return value && [value];
  }
  const call =
    found.members.length > 1 && use.parent?.kind === 'call' && use.parent.target === use ? use.parent : undefined;
  const chosen = call && values.evaluation.signatureOf(call)?.decl;
  const decls = found.members.map(({ decl }) => decl);
  const decl = chosen?.values.length ? chosen : (decls.findLast((one) => one.values.length > 0) ?? decls[0]);
  return valueOfDecl(values, decl, use, frame, self);
}

export function valueOfDecl(values: Values, decl: Decl, use: Expr, frame: Frame | undefined, self?: Value): Value[] {
  if (values.isLibrary(decl)) return [standardValue(decl)];
  values.reads.files.add(decl.file.path);
  if (decl.kind === 'import' || decl.kind === 'export') return decl.values.flatMap((value) => values.of(value));
  const holdsValue =
    decl.kind === 'variable' || decl.kind === 'constant' || decl.kind === 'field' || decl.kind === 'parameter';
  if (!holdsValue) {
    const value: Value = { is: 'decl', decl, frame, self: self && [self] };
    return has(decl, Flag.Getter) && use.use !== 'call' ? resultOf(values, value, use, frame) : [value];
  }
  return valueOfVariable(values, decl, use, frame, self);
}

/** What calling a function gives. */
export function resultOf(
  values: Values,
  callee: Value & { is: 'decl' },
  call: Expr,
  frame: Frame | undefined,
): Value[] {
  const { decl } = callee;
  if (isClassLike(decl.kind)) return [{ is: 'instance', decl, call, frame }];
  if (decl.kind === 'constructor' && decl.parent) return [{ is: 'instance', decl: decl.parent, call, frame }];
  if (decl.kind === 'type')
    return call.kind === 'new' ? [{ is: 'list', items: call.args, frame }] : values.of(call.args[0], frame);
  const inner: Frame = { callee: decl, call, caller: frame, outer: callee.frame, self: callee.self };
  const results = isCallable(decl.kind)
    ? withGivenParts(decl.values.flatMap((value) => values.of(value, inner)).map((result) => afterStep(result, inner)))
    : [];
  const isVague = results.every((result) => result.is === 'outside' && result.path.startsWith('?'));
  const declared = isVague && decl.type ? valueOfType(values, values.evaluation.typeOf(call)) : undefined;
  if (results.length > 0)
    return declared && (declared.is !== 'outside' || !declared.path.startsWith('#')) ? [declared] : results;
  return [valueOfType(values, values.evaluation.typeOf(call)) ?? unknownValue(decl.name)];
}
