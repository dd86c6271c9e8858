import type { Decl, Expr } from '../../facts/facts';
import { languageNamed } from '../../languages';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';
import { instance, type Type } from '../../languages/kit/types';

/** A class and its bases in the workspace, in the order in which members are looked up. */
export const classesOf = (decl: Decl, ev: Evaluation): Decl[] =>
  ev.ancestry(instance(decl)).flatMap((one) => (one.is === 'instance' && !ev.isStandard(one.decl) ? one.decl : []));

/** The class that a value is, or is an instance of. */
export function classOf(type: Type, ev: Evaluation): Decl | undefined {
  const known = ev.bound(type);
  return (known.is === 'static' || known.is === 'instance') && known.decl.kind === 'class' ? known.decl : undefined;
}

export const memberNamed = (holder: Decl, name: string, ev: Evaluation): Decl | undefined =>
  ev.memberOf(instance(holder), name)?.members.find(({ decl }) => !ev.isStandard(decl))?.decl;

/** What a class, or the nearest of its bases, sets an attribute to. */
export const attributeOf = (holder: Decl | undefined, name: string, ev: Evaluation): Expr | undefined => {
  const member = holder && memberNamed(holder, name, ev);
  return member?.kind === 'field' ? member.values.at(0) : undefined;
};

/** The one class of a name that passes a test and is nearest to a file of the same repository. */
export function classNamed(name: string, from: Decl, test: (decl: Decl) => boolean, ev: Evaluation): Decl | undefined {
  const { path } = from.file;
  const classes = ev
    .symbolsNamed(languageNamed('python'), name)
    .filter(({ kind, key }) => kind === 'class' && inOneRepo(key, path))
    .flatMap((one) => one.load() ?? [])
    .filter(test);
  const closest = nearest(classes, path, ({ file }) => file.path);
  return closest.length === 1 ? closest[0] : undefined;
}

/** A base that more files use is not searched for its subclasses. */
const maxFiles = 200;

/** The classes that derive from one, at any depth. */
export function subclassesOf(ev: Evaluation, base: Decl): Decl[] {
  const found = new Set([base]);
  for (const parent of found) {
    for (const key of ev.project.filesUsing(parent.name, maxFiles) ?? []) {
      for (const decl of ev.project.facts(key)?.decls[0].children ?? []) {
        const named = decl.bases.find((one) => one.name === parent.name);
        if (named) ev.project.useBody(decl);
        if (named && ev.resolve(named)?.members.at(0)?.decl === parent) found.add(decl);
      }
    }
  }
  return [...found].slice(1);
}
