import { enclosing, Flag, has, none, parametersOf, type Decl, type Expr, type FileFacts } from '../../facts/facts';
import type { Evaluation } from '../kit/evaluation';
import { inOneRepo } from '../kit/paths';

// Modules by their names, and the quoted code that `use` puts into them.

/** A function that a behaviour asks for with `@callback`. */
export const CallbackFlag = Flag.FirstOfLanguage;

/** The directives in a module or a function are its `decorators`. `defimpl` counts as a `behaviour`. */
export type Directive = 'use' | 'import' | 'alias' | 'behaviour' | 'unquote';

export const directivesOf = (holder: Decl, kind: Directive): Expr[] =>
  holder.decorators.filter(({ name }) => name === kind);

export const moduleName = (decl: Decl | undefined): string =>
  !decl ? '' : [moduleName(decl.parent), decl.kind === 'namespace' ? decl.name : ''].filter(Boolean).join('.');

export const moduleAround = (decl: Decl): Decl | undefined => enclosing(decl, ({ kind }) => kind === 'namespace');

/** Its `name` is the module's, with the file's own aliases written out. */
export const isModuleName = (expr: Expr | undefined): boolean =>
  expr?.kind === 'member' && expr.target?.kind === 'module' && expr.target.name === '.';

/** The atom that a message or a pattern is, or that its tuple starts with. */
export function tagOf(expr: Expr | undefined): Expr | undefined {
  const head = expr?.kind === 'tuple' ? expr.args.at(0) : expr;
  return head?.kind === 'string' ? head : undefined;
}

/** The tag that a clause asks of its first argument. */
export const clauseTag = (clause: Decl): string | undefined => parametersOf(clause).at(0)?.values.at(0)?.name;

/** The value under a key in the keyword list among the arguments. */
export function optionOf({ args }: Expr, key: string): Expr | undefined {
  const lists = args.flatMap((arg) => (arg.name === 'List' ? arg.args : arg));
  return lists
    .findLast(({ kind, name }) => kind === 'literal' && name === 'Keyword')
    ?.args.find(({ name }) => name === key)?.target;
}

export function takesCount(callee: Decl, count: number): boolean {
  const parameters = parametersOf(callee);
  return count <= parameters.length && count >= parameters.filter((one) => !has(one, Flag.Optional)).length;
}

/** What a module itself declares under a name; in the file's own repository, if that has it. */
export function declaredIn(module: string, name: string, from: FileFacts, ev: Evaluation): readonly Decl[] {
  const all = ev.packageMembers(ev.languageOf(from), module, name);
  const own = all.filter(({ file }) => inOneRepo(file.path, from.path));
  return own.length > 0 ? own : all;
}

/** A module may be written whole, or inside any module whose name starts its own. */
export function moduleNamed(name: string, from: FileFacts, ev: Evaluation): Decl | undefined {
  const parts = name.split('.');
  for (let cut = 0; cut < parts.length; cut++) {
    const found = declaredIn(parts.slice(0, cut).join('.'), parts.slice(cut).join('.'), from, ev).at(0);
    if (found?.kind === 'namespace') return found;
  }
  return undefined;
}

/** The functions whose quoted code one `use` or `unquote` stands for. */
function expand({ name: kind, target, args, owner }: Expr, ev: Evaluation): readonly Decl[] {
  if (!target) return none;
  if (kind === 'unquote') {
    const module = target.kind === 'member' ? (target.target?.name ?? '') : moduleName(owner);
    return declaredIn(module, target.name, owner.file, ev);
  }
  const module = kind === 'use' && isModuleName(target) ? moduleNamed(target.name, owner.file, ev) : undefined;
  if (!module) return none;
  const which = tagOf(args.at(0))?.name;
  const clauses = ev.ownMembers(module, '__using__').filter((clause) => (clauseTag(clause) ?? which) === which);
  // `use Web, :controller` hands over to the function of that name.
  return [...clauses, ...(which && clauses.length > 0 ? ev.ownMembers(module, which) : none)];
}

function findExpansions(ev: Evaluation, holder: Decl): readonly Decl[] {
  const found = new Set([holder]);
  for (const one of found)
    for (const directive of one.decorators) for (const next of expand(directive, ev)) found.add(next);
  return [...found];
}

/** A module or function, and then the functions whose quoted code it takes in, however indirectly. */
export const expansionsOf = (holder: Decl, ev: Evaluation): readonly Decl[] =>
  holder.decorators.length === 0 ? [holder] : ev.remember(findExpansions, holder, none);

/** Whether a module has a `use` or a `@behaviour` of one that matches, however indirectly. */
export const adopts = (module: Decl, pattern: RegExp, ev: Evaluation): boolean =>
  expansionsOf(module, ev).some(({ decorators }) =>
    decorators.some(({ name, target }) => (name === 'use' || name === 'behaviour') && pattern.test(target?.name ?? '')),
  );

const isDefinition = (decl: Decl): boolean =>
  (decl.kind === 'function' || decl.kind === 'macro') && !has(decl, CallbackFlag);

/** The clauses of a module's function: its own, or else those that `use` gives it. */
export function clausesOf(module: Decl, name: string, ev: Evaluation): readonly Decl[] {
  for (const holder of expansionsOf(module, ev)) {
    const clauses = ev.ownMembers(holder, name).filter(isDefinition);
    if (clauses.length > 0) return clauses;
  }
  return none;
}
