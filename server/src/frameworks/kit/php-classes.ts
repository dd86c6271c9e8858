import { addExpr } from '../../facts/create';
import { childrenNamed, lastName, none, parametersOf, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../../languages/kit/evaluation';
import { inOneRepo, nearest } from '../../languages/kit/paths';

// How PHP's frameworks name classes and methods in their configuration.

export const itemsOf = (expr: Expr | undefined): readonly Expr[] =>
  !expr ? none : expr.name === '__Array' ? expr.args : [expr];

export const entriesIn = (array: Expr | undefined): Expr[] => itemsOf(array).filter(({ kind }) => kind === 'keyword');

/** What a class's own property starts as. */
export const propertyOf = (type: Decl, name: string): Expr | undefined =>
  childrenNamed(type, name)
    .find(({ kind }) => kind === 'field')
    ?.values.at(0);

export const attributesOf = (decl: Decl, name: string): Expr[] =>
  decl.decorators.filter((one) => one.kind === 'call' && lastName(one) === name);

/** The classes that a function's first parameter takes. */
export function takenBy(method: Decl): readonly Expr[] {
  const type = parametersOf(method).at(0)?.type;
  return (type?.kind === 'union' ? type.args : type ? [type] : none).filter(
    ({ kind }) => kind === 'name' || kind === 'member',
  );
}

/** An expression for a member that no code names, as a listener's `handle`. It makes no edge of its own. */
export const memberExpr = (target: Expr, name: string): Expr =>
  Object.assign(addExpr(target.owner, 'member', name, target.line, target.at), { target });

/** An expression for the class that `Boat::class` or `'Pier\Boat'` names. */
export function classExpr(written: Expr, text = written.name): Expr {
  if (written.kind !== 'string') return written;
  const steps = text.split('\\').filter(Boolean);
  const namespace = addExpr(written.owner, 'module', steps.slice(0, -1).join('.') || '.', written.line, written.at);
  return memberExpr(namespace, steps.at(-1) ?? '');
}

/** The only class near a file that has this name, with as much of its namespace as is written, and passes the test. */
export function classNamed(
  written: string,
  from: FileFacts,
  ev: Evaluation,
  test?: (decl: Decl) => boolean,
): Decl | undefined {
  const steps = written.split('\\').filter(Boolean);
  const all = ev
    .symbolsNamed(ev.languageOf(from), steps.at(-1) ?? '')
    .flatMap((one) => (one.kind === 'class' && inOneRepo(one.key, from.path) && one.load()) || [])
    .filter(
      (decl) =>
        `.${decl.parent?.name || decl.file.namespace}.${decl.name}`.endsWith(`.${steps.join('.')}`) &&
        (test?.(decl) ?? true),
    );
  const closest = nearest(all, from.path, ({ file }) => file.path);
  return closest.length === 1 ? closest[0] : undefined;
}

/** The registered items of a file's own repository, or else all. */
export function inOwnRepo<Item extends { value: Expr }>(items: Item[], from: FileFacts): Item[] {
  const own = items.filter(({ value }) => inOneRepo(value.owner.file.path, from.path));
  return own.length > 0 ? own : items;
}
