import { childrenNamed, enclosing, Flag, has, isClassLike, type Decl, type Expr } from '../../facts/facts';
import { alternativesOf, type Resolution, type Type } from '../../languages/kit/types';
import type { Values } from '.';
import { resultOf } from './expressions';
import { outsideValue, suppliedBy, unknownValue, type Frame, type Outside, type Value } from './model';
import { calleeOf } from './usage';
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
  const held = valueOfVariable(values, decl, use, frame, self);
  const isBlank =
    decl.kind === 'field' &&
    held.every((value) => (value.is === 'outside' ? !value.previous : value.is === 'instance' && !value.call));
  const overrides = isBlank && self?.is === 'instance' && !self.call ? overridesOf(values, decl, use) : [];
  return overrides.length > 0 ? overrides : held;
}

export function valueOfType(values: Values, whole: Type): Value | undefined {
  for (const type of alternativesOf(whole)) {
    if (type.is === 'external') return outsideValue(type.path);
    if (type.is === 'package') return outsideValue(`#${type.name}`);
    if (type.is === 'function')
      return values.isLibrary(type.overloads[0].decl)
        ? standardValue(type.overloads[0].decl)
        : { is: 'decl', decl: type.overloads[0].decl };
    if (type.is !== 'instance' && type.is !== 'static' && type.is !== 'variable') continue;
    const [content] =
      type.is === 'instance' && values.intrinsicOf(type.decl.name, type.decl) === 'wrapper' ? type.env.values() : [];
    if (values.isLibrary(type.decl)) return (content && valueOfType(values, content)) ?? standardValue(type.decl);
    if (type.decl.kind === 'typeParameter') continue;
    values.reads.files.add(type.decl.file.path);
    // `module.exports = value`
    const whole = type.decl.kind === 'module' ? childrenNamed(type.decl, '=').at(-1) : undefined;
    return (
      (whole && values.of(whole.values[0]).at(0)) ?? { is: type.is === 'static' ? 'decl' : 'instance', decl: type.decl }
    );
  }
  return undefined;
}

/** `this` in a declaration. */
export function selfIn(values: Values, owner: Decl, frame: Frame | undefined): Value[] {
  const holdsMembers = (decl: Decl): boolean =>
    isClassLike(decl.kind) || decl.kind === 'object' || decl.kind === 'extension';
  const method = enclosing(owner, (decl) => decl.name !== '' && decl.parent !== undefined && holdsMembers(decl.parent));
  for (let outer = frame; outer; outer = outer.outer) if (outer.self) return [...outer.self];
  const assumed = method && values.context.callOf(method, 'receiver');
  const receiver = assumed && calleeOf(assumed);
  const given = receiver?.kind === 'member' ? values.of(receiver.target).filter(({ is }) => is === 'instance') : [];
  if (given.length > 0) return given;
  if (method?.parent?.kind === 'object') return [{ is: 'decl', decl: method.parent, frame }];
  return [valueOfType(values, values.evaluation.selfType(owner)) ?? unknownValue('this')];
}

/** What the subclasses give a member that their base only declares, as with `abstract subject`. */
export function overridesOf(values: Values, member: Decl, use: Expr): Value[] {
  if (!member.parent || !isClassLike(member.parent.kind)) return [];
  return values.usage
    .subtypesOf(member.parent)
    .flatMap((subtype) =>
      childrenNamed(subtype, member.name).flatMap((override) =>
        override.values.flatMap((value) =>
          value === use ? [] : values.of(value, undefined).map((one) => suppliedBy(one, value)),
        ),
      ),
    );
}

const standardValue = (decl: Decl): Outside => {
  const stem = decl.file.path.replace(/^.*\/|\.\w+$/g, '');
  const names: string[] = [];
  for (let part: Decl | undefined = decl; part?.parent; part = part.parent) names.unshift(part.name);
  return outsideValue(`${stem === 'global' ? '' : stem}#${names.join('.')}`);
};
