import { childrenNamed, Flag, has, isCallable, type Decl, type Expr } from '../../facts/facts';
import { instance } from '../../languages/kit/types';
import type { Values } from '.';
import { callStep, outsideValue, spell, suppliedBy, type Instance, type Outside, type Value } from './model';
import { standardValue } from './types';
import { assignmentsIn, superCallIn } from './usage';
import { constructionFrame, constructorOf } from './variables';

// What an instance gets from its bases, and what a base's code gets from its subclasses.

/** Each is a file to unpack. */
const maxSubclasses = 200;

/** An instance as the library's object that it also is, made with what its constructor passes on. */
export function libraryValueOf(values: Values, self: Instance): Outside | undefined {
  const ancestry = values.evaluation.ancestry(instance(self.decl));
  const isOutside = ancestry.map((type) => type.is !== 'instance' || values.isLibrary(type.decl));
  const base = ancestry[isOutside.indexOf(true)] as (typeof ancestry)[number] | undefined;
  if (base?.is !== 'external' && base?.is !== 'instance') return undefined;
  const made = base.is === 'external' ? outsideValue(base.path.replace(/\(\)$/, '')) : standardValue(base.decl);
  const last = ancestry
    .flatMap((type, i) => (!isOutside[i] && type.is === 'instance' && constructorOf(type.decl)) || [])
    .at(-1);
  const passing = last && superCallIn(last);
  if (last && passing) return callStep(made, passing, constructionFrame(last, self));
  return self.call ? callStep(made, self.call, self.frame) : made;
}

/** The method that runs when an instance is called. */
export function calledThrough(values: Values, self: Instance): Value | undefined {
  const decl = values.evaluation.signaturesOf(instance(self.decl)).at(0)?.decl;
  return decl && !values.isLibrary(decl) ? { is: 'decl', decl, self: [self] } : undefined;
}

/** Whether a member says nothing itself, as `abstract path` and `path = ''` do. */
export const isBlank = (held: readonly Value[]): boolean =>
  held.every((value) => {
    if (value.is === 'text') return spell(value) === '';
    if (value.is === 'outside') return !value.previous;
    if (value.is !== 'decl') return value.is === 'instance' && !value.call;
    return isCallable(value.decl.kind) && (has(value.decl, Flag.Abstract) || value.decl.values.length === 0);
  });

/**
 * The subclasses that give a value to a member which their base leaves blank. They are taken one at a time, so that the
 * members read from one stay together.
 */
export function subclassesGiving(values: Values, base: Decl, name: string): readonly Decl[] {
  const all = new Set([base]);
  for (const type of all)
    for (const subtype of values.usage.subtypesOf(type)) if (all.size <= maxSubclasses) all.add(subtype);
  const subclasses = [...all].slice(1);
  const gives = (type: Decl): boolean =>
    childrenNamed(type, name).some((member) => member.values.length > 0) || setByConstructorOf(type, name).length > 0;
  if (!subclasses.some(gives)) return [];
  const chosen = values.context.itemOf(base, subclasses.length);
  return chosen === undefined ? subclasses.filter(gives) : subclasses.slice(chosen, chosen + 1);
}

/** What a class's constructor assigns to a field of its instance. */
export const setByConstructorOf = (type: Decl, name: string): Expr[] =>
  assignmentsIn(type.file, `this.${name}`).flatMap(({ owner, args }) =>
    owner.kind === 'constructor' && owner.parent === type ? args : [],
  );

/** Notes that a subclass's member supplied a value to the code of its base. */
export const inheritedFrom = (value: Value, given: Expr | undefined): Value =>
  suppliedBy(value.is === 'decl' ? { ...value, isInherited: true } : value, given);
