import { isCallable, isClassLike, parametersOf, type Decl, type FileFacts } from '../../facts/facts';
import { languageNamed } from '../../languages';
import { capitalised, originOf } from '../../languages/jvm/generated';
import { choosePackageMembers } from '../../languages/jvm/packages';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { external, instance, substitute, type Type } from '../../languages/kit/types';
import type { ClassModel } from './class-sites';

/** A class by its qualified name, with `$` or a dot before a nested one. */
export function classNamed(qualified: string, from: FileFacts, ev: Evaluation): Decl | undefined {
  const steps = qualified.split(/[.$]/);
  const capital = steps.findIndex((step) => /^\p{Lu}/u.test(step));
  const top = capital < 0 ? steps.length - 1 : capital;
  const isClass = ({ kind }: Decl): boolean => isClassLike(kind);
  const namesakes = ev.packageMembers(languageNamed('java'), steps.slice(0, top).join('.'), steps[top]).filter(isClass);
  let found = namesakes.length > 0 ? choosePackageMembers(namesakes, from, ev).at(0) : undefined;
  for (const step of steps.slice(top + 1)) found = found && ev.ownMembers(found, step).find(isClass);
  return found;
}

/** The nearest class of the repository whose qualified name ends in this, if only one is that near. */
export function classEndingIn(ending: string, from: FileFacts, ev: Evaluation): Decl | undefined {
  const candidates = ev
    .symbolsNamed(languageNamed('java'), ending.slice(ending.lastIndexOf('.') + 1))
    .flatMap((one) => (isClassLike(one.kind) && one.holder === '' && inOneRepo(one.key, from.path) && one.load()) || [])
    .filter(({ file, name }) => `.${file.namespace}.${name}`.endsWith(ending));
  const closest = nearest(candidates, from.path, ({ file }) => file.path);
  return closest.length === 1 ? closest[0] : undefined;
}

export const instanceOf = (decl: Decl | undefined): Type => (decl ? instance(decl) : external(''));

const methods: ClassModel['methods'] = (type, name, ev) =>
  ev.memberOf(type, name, 'call')?.members.filter(({ decl }) => isCallable(decl.kind)) ?? [];

/** Classes as reflection sees them: a property is its accessor, and else its field. */
export const javaBeans: ClassModel = {
  typeNamed: (name, from, ev) => instanceOf(classNamed(name, from, ev)),
  methods,
  property(type, name, writes, ev) {
    const accessor = (writes ? ['set'] : ['get', 'is'])
      .flatMap((prefix) => methods(type, prefix + capitalised(name), ev))
      .find(({ decl }) => parametersOf(decl).length === Number(writes));
    if (accessor) return { decl: originOf(accessor.decl), type: ev.returnTypeOf(accessor) };
    const field = ev.memberOf(type, name, 'value')?.members.find(({ decl }) => decl.kind === 'field');
    return field && { decl: originOf(field.decl), type: substitute(ev.typeOfDecl(field.decl), field.env) };
  },
};
