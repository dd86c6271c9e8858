import { Flag, has, type Decl, type Expr } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { alternativesOf } from '../../languages/kit/types';
import { declNamedBy, returnedBy } from './constants';
import { typeOfValue } from './options';

const maxSteps = 8;

/** Where a value comes from. */
export interface Origin {
  /** The last variable, field or parameter that held it. */
  holder?: Decl;
  /** The expression that made it, if that is known. */
  made?: Expr;
}

/** Follows a value back through aliases, getters, and functions that only hand out a shared object. */
export function originOf(expr: Expr, ev: Evaluation): Origin {
  let holder: Decl | undefined;
  let value: Expr | undefined = expr;
  for (let step = 0; value && step < maxSteps; step++) {
    if (value.kind === 'cast' || value.kind === 'await' || value.kind === 'assign') value = value.target;
    else if (value.kind === 'name' || value.kind === 'member') {
      const decl = declNamedBy(value, ev);
      if (!decl) return { holder: holder ?? exportOf(value, ev), made: value };
      holder = decl;
      value = decl.kind === 'parameter' ? undefined : onlyValueOf(decl);
    } else {
      const shared: Expr | undefined = value.kind === 'call' ? sharedResultOf(value, ev) : undefined;
      if (!shared) return { holder, made: value };
      value = shared;
    }
  }
  return { holder };
}

function onlyValueOf({ values }: Decl): Expr | undefined {
  const given = values.filter(({ kind }) => kind !== 'null');
  return given.length === 1 ? given[0] : undefined;
}

function sharedResultOf(call: Expr, ev: Evaluation): Expr | undefined {
  const result = returnedBy(call, ev);
  const isShared = (result?.kind === 'name' && !result.decl) || result?.kind === 'member' || result?.kind === 'this';
  return isShared ? result : undefined;
}

/** The module behind an import of `export default new Bus()` or `module.exports = new Bus()`, which has no variable. */
function exportOf(name: Expr, ev: Evaluation): Decl | undefined {
  const declared = name.decl ?? ev.ownMembers(name.owner.file.decls[0], name.name).at(0);
  const imported = name.kind === 'name' && declared?.kind === 'import' ? declared.values.at(0) : name;
  const specifier = imported?.kind === 'member' ? imported.target : imported;
  const module = specifier && ev.resolve(specifier)?.type;
  if (module?.is !== 'static' || module.decl.kind !== 'module') return undefined;
  return (imported?.kind === 'member' ? ev.ownMembers(module.decl, imported.name).at(0) : undefined) ?? module.decl;
}

/** A constructor's parameter and the field that it declares are one thing. */
export const isSameHolder = (a: Decl | undefined, b: Decl | undefined): boolean =>
  a !== undefined && a.file === b?.file && a.at === b.at && has(a, Flag.Static) === has(b, Flag.Static);

/** The paths of a value's type and of its ancestors, as far as they are outside the workspace. */
export function externalTypesOf(expr: Expr, ev: Evaluation): string[] {
  return alternativesOf(ev.bound(typeOfValue(expr, ev)))
    .flatMap((type) => (type.is === 'intersection' ? type.of : type))
    .flatMap((type) => (type.is === 'instance' ? ev.ancestry(type) : type))
    .flatMap((type) => (type.is === 'external' ? type.path : []));
}
