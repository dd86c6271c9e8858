import { childrenNamed, enclosing, isClassLike, type Decl } from '../../facts/facts';
import { alternativesOf, instance, type Type } from '../../languages/kit/types';
import type { Values } from '.';
import { outsideValue, suppliedBy, unknownValue, type Frame, type Outside, type Value } from './model';
import { calleeOf } from './usage';

// The values that a type stands for, where no expression gives a better one.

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

export const inherits = ({ evaluation }: Values, type: Decl, base: Decl | undefined): boolean =>
  base?.kind === 'extension' ||
  evaluation.ancestry(instance(type)).some((one) => one.is === 'instance' && one.decl === base);

/** `this` in a declaration. */
export function selfIn(values: Values, owner: Decl, frame: Frame | undefined): Value[] {
  const holdsMembers = (decl: Decl): boolean =>
    isClassLike(decl.kind) || decl.kind === 'object' || decl.kind === 'extension';
  const method = enclosing(owner, (decl) => decl.name !== '' && decl.parent !== undefined && holdsMembers(decl.parent));
  for (let outer = frame; outer; outer = outer.outer) if (outer.self) return [...outer.self];
  const assumed = method && values.context.callOf(method, 'receiver');
  const receiver = assumed && calleeOf(assumed);
  // A call through a base class says less of the receiver than the method's own class does.
  const isOwn = (value: Value): boolean => value.is === 'instance' && inherits(values, value.decl, method?.parent);
  const given = receiver?.kind === 'member' ? values.of(receiver.target).filter(isOwn) : [];
  // A builder's chain is where its address is given.
  if (given.length > 0)
    return given.map((one) => suppliedBy(one, one.is === 'instance' && one.steps ? assumed : undefined));
  if (method?.parent?.kind === 'object') return [{ is: 'decl', decl: method.parent, frame }];
  return [valueOfType(values, values.evaluation.selfType(owner)) ?? unknownValue('this')];
}

export const standardValue = (decl: Decl): Outside => {
  const stem = decl.file.path.replace(/^.*\/|\.\w+$/g, '');
  const names: string[] = [];
  for (let part: Decl | undefined = decl; part?.parent; part = part.parent) names.unshift(part.name);
  return outsideValue(`${stem === 'global' ? '' : stem}#${names.join('.')}`);
};
